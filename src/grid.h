/* The snapped grid as exact linear functions of a world point. Every export and lookup starts here.
 */
#ifndef QSHADOW_GRID_H
#define QSHADOW_GRID_H

#include "plan.h"

/* cells(p) = (dot(direction, p) + residue) * scale + offset, in Q32.32. */
typedef struct qs_axis {
    int64_t offset;
    qs_q30 direction[3];
    uint32_t residue;
    int32_t scale; /* negative once flipped */
} qs_axis;

/* NULL is the world's origin. */
QS_HOT int64_t qs_axis_at(const qs_axis *axis, const qs_vec3 *point)
{
    return qs_mul_q32((point ? qs_dot_point(axis->direction, point) : 0) + axis->residue,
                      axis->scale) +
           axis->offset;
}

/* Makes the axis count down from span. */
static inline void qs_axis_flip(qs_axis *axis, int64_t span)
{
    axis->scale = -axis->scale;
    axis->offset = span - axis->offset;
}

/* The cells across a window, or from its near plane to its far one. */
int64_t qs_axis_span(const qs_plan *plan, int axis);

/* Texels from the corner at clip (-1, -1), or depth steps from the near plane. */
void qs_window_axis(qs_axis *out, const qs_shadow *shadow, int cascade, int axis);

/* What a caster is drawn at: the same with y counting the texture's rows, and depth as stored. */
void qs_caster_axis(qs_axis *out, const qs_shadow *shadow, int cascade, int axis);

/* What a receiver looks up: the texture's rows, texel centres at 1/2, depth from the near plane. */
void qs_receiver_axis(qs_axis *out, const qs_shadow *shadow, int cascade, int axis);

/* A window's share per world unit is gain * 2^-shift, with gain in [2^29, 2^30). Returns gain. */
int32_t qs_gain(int *shift, const qs_plan *plan, int32_t scale, int axis);

/* Texels that the window has moved since it was drawn, along the texture's axis. */
int32_t qs_scroll(const qs_shadow *shadow, int cascade, int axis);

/* The tile's texel that holds the window's first one; 0 unless QS_CACHE_WRAP. */
int32_t qs_wrap(const qs_shadow *shadow, int cascade, int axis);

/* The unit vector along which view depth grows. */
static inline const qs_q30 *qs_view_forward(const qs_shadow *shadow)
{
    return shadow->plan.traits & QS_TRAIT_OFF_CENTER ? shadow->forward : shadow->aim;
}

#endif
