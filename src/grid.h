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

/* How a use of the grid counts an axis. */
typedef struct qs_counting {
    int32_t start; /* the value at the exact axis's 0, Q18.14 cells */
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

/* As a format without rounding has it: x and y from the window's centre, z from its near plane. */
QS_HOT void qs_exact_axis(qs_axis *out, const qs_shadow *shadow, int cascade, int axis)
{
    const qs_cascade *window = qs_window(shadow, cascade);
    const int32_t whole = (axis < 2 ? 0 : window->fit.front) - window->index[axis];
    QS_UNROLL
    for (int i = 0; i < 3; i++)
        out->direction[i] = shadow->basis[axis][i];
    out->residue = shadow->residue[axis];
    out->scale = window->fit.scale[QS_PAIR(axis)];
    /* Less the one half that the phase holds. */
    out->offset = whole * QS_Q32_ONE + (int32_t)(window->phase[axis] ^ UINT32_C(0x80000000));
}

QS_HOT void qs_recount(qs_axis *axis, const qs_counting *counting)
{
    if (counting->backward) {
        axis->scale = -axis->scale;
        axis->offset = -axis->offset;
    }
    axis->offset += counting->start * (INT64_C(1) << 18);
}

/* The axis in the settings' matrix format. */
QS_HOT void qs_grid_axis(qs_axis *out, const qs_shadow *shadow, int cascade, int axis,
                         const qs_counting *counting)
{
    if (shadow->plan.traits & QS_TRAIT_COARSE) {
        qs_axis rounded;
        shadow->plan.backend.rounding->coarsen(&rounded, shadow, cascade, axis);
        *out = rounded;
    } else {
        qs_exact_axis(out, shadow, cascade, axis);
    }
    qs_recount(out, counting);
}

/* scale * unit is gain * 2^(18 - shift), with gain in [2^29, 2^30). scale > 0, and unit is in
 * [2^30, 2^31). Returns gain. */
QS_HOT int32_t qs_gain(int *shift, int32_t scale, int32_t unit)
{
    const int zeros = qs_clz((uint32_t)scale);
    const int64_t product = qs_mul(scale << (zeros - 1), unit);
    const int carry = (int)(product >> 61);
    *shift = zeros - carry - 14;
    return (int32_t)(product >> 31) >> carry;
}

/* Texels that the window has moved since it was drawn, along the texture's axis. */
QS_HOT int32_t qs_scroll(const qs_shadow *shadow, int cascade, int axis)
{
    const qs_cascade *window = qs_window(shadow, cascade);
    const uint32_t moved = (uint32_t)window->index[axis] - (uint32_t)window->drawn[axis];
    return (int32_t)(axis == 1 && shadow->plan.backend.v_flipped ? 0U - moved : moved);
}

/* The tile's texel that holds the window's first one; 0 unless QS_CACHE_WRAP. */
QS_HOT int32_t qs_wrap(const qs_shadow *shadow, int cascade, int axis)
{
    const qs_config *config = &shadow->plan.config;
    if (config->cache != QS_CACHE_WRAP)
        return 0;
    /* After a longer move nothing is kept, and any wrap will do. */
    const int32_t size = (int32_t)config->resolution, moved = qs_scroll(shadow, cascade, axis);
    const int32_t wrap = shadow->cascades[cascade].wrap[axis] +
                         (qs_magnitude(moved) < config->resolution ? moved : 0);
    return wrap < 0 ? wrap + size : wrap >= size ? wrap - size : wrap;
}

/* The unit vector along which view depth grows. */
static inline const qs_q30 *qs_view_forward(const qs_shadow *shadow)
{
    return shadow->plan.traits & QS_TRAIT_OFF_CENTER ? shadow->forward : shadow->aim;
}

#endif
