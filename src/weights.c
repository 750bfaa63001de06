/* Which cascades a point reads, as the shaders choose them. */
#include "grid.h"

/* Q16.16; distance from the focus in focus mode. */
static int64_t view_depth(const qs_shadow *shadow, const qs_vec3 *point)
{
    const qs_vec3 *eye = &shadow->eye;
    if (shadow->plan.traits & QS_TRAIT_FOCUS) {
        const int32_t away[3] = {qs_saturate((int64_t)point->x - eye->x),
                                 qs_saturate((int64_t)point->y - eye->y),
                                 qs_saturate((int64_t)point->z - eye->z)};
        return qs_length(away);
    }
    const qs_q30 *forward = qs_view_forward(shadow);
    return (qs_dot_point(forward, point) - qs_dot_point(forward, eye)) >> 30;
}

qs_status qs_cascade_weights(fix16_t out[QS_MAX_CASCADES], const qs_shadow *shadow,
                             const qs_vec3 *point)
{
    const qs_status status = out && point ? qs_check(shadow, QS_STAGE_VIEWED, 0) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    const int64_t depth = view_depth(shadow, point);
    fix16_t unclaimed = fix16_one;
    for (int i = 0; i < QS_MAX_CASCADES; i++) {
        const int64_t end = shadow->cascades[i].fit.end;
        out[i] = 0;
        if (unclaimed && i < shadow->plan.config.cascade_count && depth < end) {
            const int64_t band = end - qs_handover(shadow, i);
            out[i] = end - depth >= band
                         ? unclaimed
                         : qs_quotient(qs_mul((int32_t)((end - depth) / 2), unclaimed),
                                       (int32_t)(band / 2));
        }
        unclaimed -= out[i];
    }
    return QS_OK;
}
