/* What each graphics API is documented to do with a matrix and a bias, in double precision. It
 * reads no field of a qs_backend, so a wrong descriptor cannot agree with it. */
#ifndef TESTS_SUPPORT_PIPELINE_H
#define TESTS_SUPPORT_PIPELINE_H

#include <qshadow/qshadow.h>

enum {
    PIPELINE_ROWS = 1 << 0,          /* matrices are row-major */
    PIPELINE_BACKWARD_ROWS = 1 << 1, /* and each row is w, z, y, x */
    PIPELINE_TOP_ROW_FIRST = 1 << 2, /* clip y = +1 is row 0 */
    PIPELINE_Y_DOWN = 1 << 3,        /* clip y = +1 is the bottom of the picture */
    PIPELINE_Q16 = 1 << 4,           /* matrices and bias are Q16.16 */
    PIPELINE_SPLIT = 1 << 5,         /* a 3x4 view matrix, then a projection */
    PIPELINE_SIX_ENTRIES = 1 << 6,   /* of which only the diagonal and translation are read */
    PIPELINE_PSP_RANGE = 1 << 7,     /* the depth range is two integers */
    PIPELINE_FORWARD_ONLY = 1 << 8,
    PIPELINE_WHOLE_CONSTANT = 1 << 9,
    PIPELINE_ABSOLUTE = 1 << 10, /* the constant is in 0..1 depth */
    PIPELINE_NO_SLOPE = 1 << 11,
    PIPELINE_WHOLE_SLOPE = 1 << 12,
    PIPELINE_CLAMP = 1 << 13 /* the bias has a clamp, without any extension */
};

typedef struct pipeline {
    const char *name;
    const qs_backend *backend;
    double z_at_0, z_at_1; /* clip z at the two ends of the depth range */
    double pixel_center;
    double steps_per_unit; /* 0 where the documentation gives none */
    int float_bits;        /* significant bits left by truncation */
    unsigned traits;       /* PIPELINE_ */
} pipeline;

/* Ends with a NULL name. */
extern const pipeline pipelines[];

/* 2 where Z can be reversed, else 1. */
int pipeline_directions(const pipeline *api);

/* The first pipeline that uses this descriptor. */
const pipeline *pipeline_of(const qs_backend *backend);

/* Whether its matrices barely resolve a 16-bit depth step. */
bool pipeline_coarse(const pipeline *api);

/* Default settings in the pipeline's number format, with a manual bias of zero. */
qs_config pipeline_config(const pipeline *api);

/* Texel i holds what was drawn at i + 1/2. Depth is 0..1. */
typedef struct pipeline_spot {
    double x, y, depth;
} pipeline_spot;

/* One cascade's state as the API holds it; matrices are [row][column]. */
typedef struct pipeline_state {
    const pipeline *api;
    qs_pass pass;
    double view[4][4], projection[4][4], sample[4][4];
} pipeline_state;

qs_status pipeline_load(pipeline_state *out, const pipeline *api, const qs_shadow *shadow,
                        int cascade, const qs_vec3 *origin);

/* Where the shadow pass puts a point of a surface that faces the light, with the constant bias. */
pipeline_spot pipeline_draw(const pipeline_state *state, const double point[3]);

/* Where a receiver looks for it. */
pipeline_spot pipeline_sample(const pipeline_state *state, const double point[3]);

/* As the picture is seen, which is how an API judges a triangle. */
bool pipeline_clockwise(const pipeline_state *state, const double a[3], const double b[3],
                        const double c[3]);

#endif
