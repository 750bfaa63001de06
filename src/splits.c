/* Where cascades begin and end along the view. */
#include "plan.h"

/* Q1.31. */
static fix16_t shrink(fix16_t length, int32_t factor)
{
    return (fix16_t)(qs_mul(length, factor) >> 31);
}

/* The Q1.31 factor that takes last to first in count steps. libfixmath's exp and log would bring in
 * 32 KiB of cache and vary with its options. */
static int32_t step_factor(fix16_t first, fix16_t last, int count)
{
    int32_t factor = 0;
    for (int32_t bit = 1 << 30; bit >= 1 << 10; bit >>= 1) {
        fix16_t reached = last;
        for (int i = 0; i < count; i++)
            reached = shrink(reached, factor + bit);
        if (reached < first)
            factor += bit;
    }
    return factor;
}

qs_status qs_split(fix16_t ends[QS_MAX_CASCADES], const qs_config *config)
{
    const fix16_t first = config->view_near, last = config->shadow_distance;
    const int count = (int)config->cascade_count;
    if (!(config->tan_half_x | config->half_width) || !(config->tan_half_y | config->half_height))
        return QS_ERR_LENS;
    if (qs_magnitude(config->tan_center_x) > F16(16) ||
        qs_magnitude(config->tan_center_y) > F16(16))
        return QS_ERR_LENS_CENTER;
    if (last <= 0 || last <= first)
        return QS_ERR_DISTANCE;
    if (config->split_mode > QS_SPLIT_MANUAL)
        return QS_ERR_SPLIT_MODE;

    const fix16_t share = config->split_mode == QS_SPLIT_BLENDED       ? config->split_blend
                          : config->split_mode == QS_SPLIT_LOGARITHMIC ? fix16_one
                                                                       : 0;
    /* A logarithmic series cannot start at or behind the eye. */
    const int32_t factor =
        share && count > 1 ? step_factor(first > 0 ? first : last >> 10, last, count) : 0;
    const fix16_t stride = qs_quotient((int64_t)last - first, count);
    fix16_t uniform = last, logarithmic = last;
    ends[count - 1] = last;
    for (int i = count - 2; i >= 0; i--) {
        uniform -= stride;
        logarithmic = shrink(logarithmic, factor);
        ends[i] = config->split_mode == QS_SPLIT_MANUAL ? config->splits[i]
                  : share == fix16_one                  ? logarithmic
                                       : fix16_lerp16(uniform, logarithmic, (uint16_t)share);
        if (ends[i] >= ends[i + 1] || ends[i] <= first)
            return QS_ERR_SPLITS;
    }
    return QS_OK;
}

fix16_t qs_band_start(fix16_t begin, fix16_t end, fix16_t share)
{
    return share == fix16_one ? begin : fix16_lerp16(end, begin, (uint16_t)share);
}

static fix16_t first_depth(const qs_plan *plan)
{
    return plan->traits & QS_TRAIT_FOCUS ? 0 : plan->config.view_near;
}

fix16_t qs_handover(const qs_shadow *shadow, int cascade)
{
    const qs_config *config = &shadow->plan.config;
    return qs_band_start(cascade ? shadow->cascades[cascade - 1].fit.end
                                 : first_depth(&shadow->plan),
                         shadow->cascades[cascade].fit.end,
                         cascade + 1 < config->cascade_count ? config->blend : config->fade);
}

fix16_t qs_cascade_start(const qs_shadow *shadow, int cascade)
{
    if (qs_check(shadow, QS_STAGE_CONFIGURED, cascade) != QS_OK)
        return 0;
    return cascade ? qs_handover(shadow, cascade - 1) : first_depth(&shadow->plan);
}

fix16_t qs_cascade_end(const qs_shadow *shadow, int cascade)
{
    if (qs_check(shadow, QS_STAGE_CONFIGURED, cascade) != QS_OK)
        return 0;
    return shadow->cascades[cascade].fit.end;
}
