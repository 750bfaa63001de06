/* What the firmware draws: a few blocks, the sun and an orthographic camera, all in Q16.16. */
#ifndef FIRMWARE_WORLD_H
#define FIRMWARE_WORLD_H

#include <qshadow/qshadow.h>

enum { SCREEN_WIDTH = 240, SCREEN_HEIGHT = 160, PIXELS_PER_UNIT = 18 };

/* Flat and convex; two corners may coincide. */
typedef struct face {
    qs_vec3 corners[4], normal;
    uint8_t color[3];
} face;

/* Every direction has unit length. */
extern const qs_view world_camera;
extern const qs_vec3 world_sunlight;
extern const uint8_t world_sky[3];

/* False past the last face. */
bool world_face(face *out, int index);

/* visibility runs from 0, shadowed, to fix16_one. */
void world_shade(uint8_t rgb[3], const face *surface, fix16_t visibility);

fix16_t dot(const qs_vec3 *a, const qs_vec3 *b);
qs_vec3 difference(const qs_vec3 *a, const qs_vec3 *b);

#endif
