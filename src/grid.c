#include "grid.h"

void qs_grid_axis(qs_axis *out, const qs_shadow *shadow, int cascade, int axis,
                  const qs_counting *counting)
{
    const qs_cascade *window = &shadow->cascades[cascade];
    const int32_t whole = (axis < 2 ? 0 : window->fit.front) - window->index[axis];
    QS_UNROLL
    for (int i = 0; i < 3; i++)
        out->direction[i] = shadow->basis[axis][i];
    out->residue = shadow->residue[axis];
    out->scale = window->fit.scale[QS_PAIR(axis)];
    /* Less the one half that the phase holds. */
    out->offset = whole * QS_Q32_ONE + (int32_t)(window->phase[axis] ^ UINT32_C(0x80000000));
    if (shadow->plan.traits & QS_TRAIT_COARSE)
        shadow->plan.backend.rounding->coarsen(out, shadow, cascade, axis);
    if (counting->backward) {
        out->scale = -out->scale;
        out->offset = -out->offset;
    }
    out->offset += counting->start * (INT64_C(1) << 18);
}

int32_t qs_gain(int *shift, const qs_plan *plan, int32_t scale, int axis)
{
    const int zeros = qs_clz((uint32_t)scale);
    const int64_t product = qs_mul(scale << (zeros - 1), plan->unit[QS_PAIR(axis)]);
    const int carry = (int)(product >> 61);
    *shift = zeros - carry - 14;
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
