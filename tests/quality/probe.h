/* Points at which a receiver is asked for its visibility. */
#ifndef QUALITY_PROBE_H
#define QUALITY_PROBE_H

#include "shadow_map.h"

enum { KIND_PLANE, KIND_VALLEY, KIND_RIDGE, KIND_FLAT_SPHERE, KIND_SMOOTH_SPHERE, KIND_VILLAGE };
#define KIND_COUNT 6

typedef struct probe {
    qs_vec3 point, normal; /* what the receiver is given */
    float face_normal[3];
    uint8_t cascade, kind;
    float visibility; /* the latest answer */
} probe;

/* Start from {0}; free items. */
typedef struct probes {
    probe *items;
    size_t count, capacity;
} probes;

/* A flat-shaded probe, for the caller to fill further. */
probe *probes_add(probes *list, vec point, vec normal, int cascade);

/* qs_visibility in each probe's own cascade. The map must have been read. */
double probe_on_cpu(const probe *at, const shadow_map *map);
void probes_on_cpu(probes *list, const shadow_map *map);

/* qshadow_receiver.glsl, which chooses the cascade itself: as GLSL ES 1.00 on the GL ES 2 backend,
 * else as 3.00. Positions reach it relative to origin. */
void probes_in_shader(probes *list, const shadow_map *map, vec origin);

#endif
