/* Double-precision vectors for the references. */
#ifndef QUALITY_VEC_H
#define QUALITY_VEC_H

#include <math.h>
#include <qshadow/qshadow.h>

#define DEGREE (3.14159265358979323846 / 180)

typedef struct vec {
    double x, y, z;
} vec;

/* a + b * scale */
static inline vec vec_step(vec a, vec b, double scale)
{
    return (vec){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline vec vec_scale(vec a, double scale)
{
    return vec_step((vec){0, 0, 0}, a, scale);
}

static inline vec vec_sub(vec a, vec b)
{
    return vec_step(a, b, -1);
}

static inline double vec_dot(vec a, vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec vec_cross(vec a, vec b)
{
    return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline vec vec_unit(vec a)
{
    return vec_scale(a, 1 / sqrt(vec_dot(a, a)));
}

static inline vec vec_load(const float a[3])
{
    return (vec){a[0], a[1], a[2]};
}

static inline void vec_store(float out[3], vec a)
{
    out[0] = (float)a.x;
    out[1] = (float)a.y;
    out[2] = (float)a.z;
}

static inline qs_vec3 vec_to_fixed(vec a)
{
    return (qs_vec3){fix16_from_dbl(a.x), fix16_from_dbl(a.y), fix16_from_dbl(a.z)};
}

static inline vec vec_from_fixed(qs_vec3 a)
{
    return (vec){fix16_to_dbl(a.x), fix16_to_dbl(a.y), fix16_to_dbl(a.z)};
}

/* The way light travels from a sun at this height and bearing, in radians. */
static inline vec sun_travel(double height, double bearing)
{
    return (vec){cos(height) * sin(bearing), -sin(height), cos(height) * cos(bearing)};
}

#endif
