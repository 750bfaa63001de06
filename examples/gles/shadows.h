/* Sun shadows for a GL ES 2 renderer: the one file to copy. It needs OES_depth_texture. */
#ifndef EXAMPLE_SHADOWS_H
#define EXAMPLE_SHADOWS_H

#include "camera.h"
#include "common/scene.h"

#include <GLES2/gl2.h>
#include <qshadow/qshadow.h>

typedef struct shadow_settings {
    int resolution, cascades, filter;
    float start, end; /* the view depths that get shadows */
    bool cached;      /* keep texels between frames; needs shadows_touch */
} shadow_settings;

typedef struct shadow_map {
    qs_shadow state;
    int cascades;
    GLuint texture, framebuffer, caster_program;
    char defines[QS_DEFINITIONS_SIZE]; /* goes before qshadow_receiver.glsl in a fragment shader */
    long long texels_drawn;
} shadow_map;

/* Any refusal prints its reason and ends the program. */
void shadows_open(shadow_map *map, const shadow_settings *settings);
void shadows_close(shadow_map *map);

/* Call it before and after an object moves. */
void shadows_touch(shadow_map *map, const scene_object *object);

/* Call it when the texture's contents are lost, or a new level starts. */
void shadows_forget(shadow_map *map);

/* Once a frame, with the scene's vertices bound. sunlight is the way the light travels. */
void shadows_draw(shadow_map *map, const scene *world, const camera *view, const float sunlight[3]);

/* Makes program current, ready to call qs_visibility with positions relative to origin. */
void shadows_bind(const shadow_map *map, GLuint program, const float origin[3]);

/* Prints what each cascade resolves, with lengths multiplied by unit. */
void shadows_print_report(const shadow_map *map, double unit);

#endif
