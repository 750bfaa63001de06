/* The bias that the settings ask for, shared out among the places a backend can apply it. */

#include "derived_bias.h"
#include "plan.h"

#define MAX_CONSTANT (8192 * QS_STEP)
#define HALF_ROOT_TWO 46341

fix16_t qs_receiver_slope(const qs_config *config)
{
    return config->manual_bias ? config->receiver_slope : QS_DERIVED_RECEIVER_SLOPE;
}

/* No unit of float depth holds across the range, so its constant always goes in the matrix. */
static bool hardware_takes_constant(const qs_plan *plan)
{
    return plan->config.hardware_constant && plan->config.depth_format != QS_DEPTH_32F;
}

qs_status qs_bias_plan(qs_bias_rest *out, qs_plan *plan)
{
    const qs_config *config = &plan->config;
    const qs_backend *backend = &plan->backend;
    if (hardware_takes_constant(plan) && !backend->steps_per_unit &&
        backend->bias_type != QS_BIAS_ABSOLUTE)
        return QS_ERR_BIAS_UNIT;

    fix16_t slope = config->filter * fix16_one + QS_DERIVED_SLOPE_SPARE;

    if (plan->traits & QS_TRAIT_COARSE)
        slope += backend->rounding->spare_slope(plan);
    out->constant =
        (config->depth_format == QS_DEPTH_16 ? QS_DERIVED_CONSTANT_D16 : QS_DERIVED_CONSTANT_DEEP) /
        4;
    if (config->manual_bias) {
        qs_bias_terms terms;
        const qs_status status = qs_bias_evaluate(&terms, &config->bias, 0, 0);
        if (status != QS_OK)
            return status;
        slope = config->bias.slope_scale;
        out->constant = terms.total;
        if (terms.total > MAX_CONSTANT)
            return QS_ERR_BIAS_RANGE;
        plan->clamp = fix16_min(
            qs_mul_up(config->bias.clamp_steps, QS_Q30_ONE >> config->bias.depth_bits), QS_Q30_ONE);
    } else if (!backend->max_slope) {
        /* A constant need only match the gradient's length, not twice its larger component. */
        slope = qs_mul_up(slope, HALF_ROOT_TWO);
    }

    plan->slope = fix16_min(slope, backend->max_slope * fix16_one);
    out->texels = qs_mul_up(slope - plan->slope, config->steepest_slope);
    if (backend->whole_slope)
        plan->slope = fix16_ceil(plan->slope);
    return out->texels == INT32_MAX ? QS_ERR_BIAS_RANGE : QS_OK;
}

int32_t qs_matrix_constant(const qs_plan *plan, const qs_fit *fit)
{
    const int32_t constant = hardware_takes_constant(plan) ? 0 : fit->constant;
    return plan->traits & QS_TRAIT_COARSE ? plan->backend.rounding->pad_constant(plan, constant)
                                          : constant;
}

int32_t qs_applied_constant(const qs_plan *plan, const qs_fit *fit)
{
    return qs_matrix_constant(plan, fit) + (hardware_takes_constant(plan) ? fit->constant : 0);
}

fix16_t qs_applied_slope(const qs_plan *plan, const qs_fit *fit)
{
    return plan->clamp && qs_applied_constant(plan, fit) >= plan->clamp ? 0 : plan->slope;
}

fix16_t qs_cells_length(int32_t cells, int32_t scale)
{
    return qs_add(qs_quotient((int64_t)cells << 20, scale), cells != 0);
}

fix16_t qs_contact_gap(const qs_plan *plan, const qs_fit *fit)
{
    const qs_config *config = &plan->config;
    /* A tap lies up to reach * sqrt 2 down the slope. A hardware reference retreats as far again.
     */
    const fix16_t share = qs_receiver_slope(config);
    const fix16_t reaches =
        config->hardware_compare ? fix16_one + share : fix16_max(fix16_one, share);
    const fix16_t texels = qs_applied_slope(plan, fit) + config->normal_offset +
                           qs_mul_up(reaches, config->filter * HALF_ROOT_TWO);
    return qs_add(qs_cells_length(qs_applied_constant(plan, fit) + QS_STEP, fit->scale[QS_ALONG]),
                  qs_cells_length(texels >> 2, fit->scale[QS_ACROSS]));
}

qs_status qs_bias_fit(qs_fit *fit, const qs_plan *plan, const qs_bias_rest *rest, int32_t length)
{
    const qs_config *config = &plan->config;
    int32_t constant = rest->constant + (int32_t)(qs_mul(length, fit->scale[QS_ALONG]) >> 18);
    if (plan->clamp)
        constant = fix16_min(constant, plan->clamp);
    if (constant && hardware_takes_constant(plan) && plan->backend.bias_type == QS_BIAS_INTEGER) {
        const int32_t unit = qs_bias_unit(plan);
        constant = (qs_quotient(constant - 1, unit) + 1) * unit;
    }
    fit->constant = constant;

    if (config->manual_bias && config->bias.max_slope) {
        qs_bias_terms terms;
        const qs_q30 gradient = qs_quotient(
            qs_mul(config->steepest_slope, fit->scale[QS_ALONG]) >> 2, fit->scale[QS_ACROSS]);
        const qs_status status = qs_bias_evaluate(&terms, &config->bias, gradient, 0);
        if (status != QS_OK)
            return status;
    }
    return config->max_gap && qs_contact_gap(plan, fit) > config->max_gap ? QS_ERR_GAP : QS_OK;
}
