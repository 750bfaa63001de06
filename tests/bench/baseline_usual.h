/* The cascade update that engines commonly use, on cglm: everything is rebuilt on every frame. */
#ifndef QS_BENCH_BASELINE_USUAL_H
#define QS_BENCH_BASELINE_USUAL_H

#include <cglm/types.h>

enum { USUAL_CASCADES = 4 };

typedef struct usual_cascade {
    mat4 caster;    /* world to GL clip space */
    mat4 sample;    /* world to texture coordinates and depth, 0..1 */
    vec4 planes[6]; /* normalised, for culling */
} usual_cascade;

typedef struct usual_shadow {
    /* Set by the caller. */
    float splits[USUAL_CASCADES + 1]; /* 0 at the camera's near plane, 1 at its far plane */
    float resolution;
    vec3 travel; /* unit; the way light travels */
    vec3 up;     /* unit; not parallel to travel */

    usual_cascade cascades[USUAL_CASCADES];
} usual_shadow;

/* The camera's matrix is taken as given, since a renderer has it already. */
void usual_update(usual_shadow *shadow, mat4 view_projection);

#endif
