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

/* How a use of the grid counts an axis. With neither, x and y count from the window's centre and z
 * from its near plane. */
typedef struct qs_counting {
    int32_t start; /* the value there, Q18.14 cells */
    bool backward;
} qs_counting;

/* Makes it count down from span. */
QS_HOT void qs_count_back(qs_counting *counting, int32_t span)
{
    counting->start = span - counting->start;
    counting->backward = !counting->backward;
}

/* Texels of the tile, in the texture's orientation; z is left alone. */
QS_HOT qs_counting qs_count_texels(const qs_plan *plan, int axis)
{
    const qs_counting counting = {axis < 2 ? (int32_t)plan->config.resolution * (QS_STEP / 2) : 0,
                                  axis == 1 && plan->backend.v_flipped};
    return counting;
}

/* What a receiver looks up: the same with texel centres at 1/2 wherever the backend samples. */
QS_HOT qs_counting qs_count_lookups(const qs_plan *plan, int axis)
{
    qs_counting counting = qs_count_texels(plan, axis);
    if (axis < 2)
        counting.start += (6 - plan->backend.pixel_center) * (QS_STEP * 16 / 12) >> 4;
    return counting;
}

void qs_grid_axis(qs_axis *out, const qs_shadow *shadow, int cascade, int axis,
                  const qs_counting *counting);

/* A window's share per world unit is gain * 2^-(unit_shift + shift), with gain in [2^29, 2^30).
 * Returns gain. */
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
