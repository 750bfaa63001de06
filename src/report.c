#include "plan.h"

qs_status qs_describe(qs_report *out, const qs_shadow *shadow, int cascade)
{
    const qs_status status = out ? qs_check(shadow, QS_STAGE_CONFIGURED, cascade) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    const qs_plan *plan = &shadow->plan;
    const qs_config *config = &plan->config;
    const qs_fit *fit = &shadow->cascades[cascade].fit;
    const int32_t across = fit->scale[QS_ACROSS], along = fit->scale[QS_ALONG];
    const bool d16 = config->depth_format == QS_DEPTH_16;

    out->texel_size = qs_cells_length(QS_STEP, across);
    out->depth_step = qs_cells_length(d16 ? QS_STEP : QS_STEP / 256, along);
    out->depth_range = qs_cells_length(plan->span, along);
    out->constant_bias = qs_cells_length(qs_applied_constant(plan, fit), along);
    out->slope_scale = qs_applied_slope(plan, fit);
    out->bias_clamp =
        plan->backend.bias_clamp || !out->slope_scale ? qs_cells_length(plan->clamp, along) : 0;
    out->receiver_slope = qs_receiver_slope(config);
    out->normal_offset = qs_cells_length(config->normal_offset >> 2, across);
    out->contact_gap = qs_contact_gap(plan, fit);
    out->map_bytes = config->resolution * config->resolution * (d16 ? 2 : 4);
    return QS_OK;
}
