#include "grid.h"

#include "coarse.h"

int64_t qs_axis_span(const qs_plan *plan, int axis)
{
    return axis < 2 ? (int64_t)plan->config.resolution << 32 : (int64_t)qs_depth_span(plan) << 24;
}

void qs_window_axis(qs_axis *out, const qs_shadow *shadow, int cascade, int axis)
{
    const qs_cascade *window = &shadow->cascades[cascade];
    /* In half cells: the centre's place in the window, less the half that the phase holds. */
    const int32_t center =
        (axis < 2 ? (int32_t)shadow->plan.config.resolution : 2 * window->fit.front) - 1;
    QS_UNROLL
    for (int i = 0; i < 3; i++)
        out->direction[i] = shadow->basis[axis][i];
    out->residue = shadow->residue[axis];
    out->scale = window->fit.scale[QS_PAIR(axis)];
    out->offset = (center - 2 * window->index[axis]) * (QS_Q32_ONE / 2) + window->phase[axis];
    if (shadow->plan.traits & QS_TRAIT_COARSE)
        qs_coarsen(out, shadow, cascade, axis);
}

void qs_caster_axis(qs_axis *out, const qs_shadow *shadow, int cascade, int axis)
{
    const qs_plan *plan = &shadow->plan;
    qs_window_axis(out, shadow, cascade, axis);
    if (axis == 2)
        out->offset += (int64_t)qs_matrix_constant(plan, &shadow->cascades[cascade].fit) << 18;
    if (axis == 2 ? plan->config.reversed_z : axis == 1 && plan->backend.v_flipped)
        qs_axis_flip(out, qs_axis_span(plan, axis));
}

void qs_receiver_axis(qs_axis *out, const qs_shadow *shadow, int cascade, int axis)
{
    const qs_plan *plan = &shadow->plan;
    qs_window_axis(out, shadow, cascade, axis);
    if (axis == 1 && plan->backend.v_flipped)
        qs_axis_flip(out, qs_axis_span(plan, axis));
    if (axis < 2)
        out->offset += qs_mul(6 - plan->backend.pixel_center, (int32_t)(QS_Q32_ONE / 12));
}

int32_t qs_gain(int *shift, const qs_plan *plan, int32_t scale, int axis)
{
    const int zeros = qs_clz((uint32_t)scale);
    const int64_t product = qs_mul(scale << (zeros - 1), plan->unit[QS_PAIR(axis)]);
    const int carry = (int)(product >> 61);
    *shift = plan->unit_shift[QS_PAIR(axis)] + zeros - carry - 14;
    return (int32_t)(product >> 31) >> carry;
}

int32_t qs_scroll(const qs_shadow *shadow, int cascade, int axis)
{
    const qs_cascade *window = &shadow->cascades[cascade];
    const uint32_t moved = (uint32_t)window->index[axis] - (uint32_t)window->drawn[axis];
    return (int32_t)(axis == 1 && shadow->plan.backend.v_flipped ? 0U - moved : moved);
}

int32_t qs_wrap(const qs_shadow *shadow, int cascade, int axis)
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
