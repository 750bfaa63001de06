/* The one scene that the library and the baselines are given, each in its own number format. */
#ifndef QS_BENCH_SCENE_H
#define QS_BENCH_SCENE_H

#include "baseline_lean.h"
#include "baseline_usual.h"
#include "count.h"

#include <qshadow/qshadow.h>

enum { VIEWS = 32, WALK_FRAMES = 720 };

typedef struct scene_camera {
    vec3 eye, forward;
    mat4 view, view_projection;
    qs_view fixed;
} scene_camera;

/* Steps take their arguments from fixed addresses, so that none pays for indexing. */
extern scene_camera camera;
extern qs_shadow shadow;
extern lean_shadow lean;
extern usual_shadow usual;

/* Sets up the views and both baselines. */
void scene_init(void);

/* The baselines' lens, distances and resolution. */
qs_config scene_config(int cascades);

/* Brings shadow to a steady light and the last view. */
void scene_start(const qs_config *config);

/* Each sets camera. The views are far apart, so that every window moves from one to the next. */
void scene_view(int index);
void scene_walk(int frame);

/* scene_view, then qs_update. */
void scene_update(int index);

/* Uniform in -limit..limit. The same key gives the same value. */
fix16_t scene_random(uint32_t key, fix16_t limit);

/* An object on the ground within spread of the camera, and the box round it. */
qs_sphere scene_object(int index, fix16_t spread);
qs_box scene_box(const qs_sphere *sphere);

#endif
