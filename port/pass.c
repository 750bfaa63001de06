/* Bias and pass state in the backend's units and signs. */
#include "../src/ieee.h"
#include "../src/plan.h"

/* In the API's units, Q48.16 and rounded up, or in 0..1 depth times 2^60; not yet signed. */
typedef struct raster_terms {
    int64_t constant, clamp;
    int constant_shift;
    fix16_t slope;
} raster_terms;

static void find_terms(raster_terms *out, const qs_plan *plan, const qs_fit *fit)
{
    const int32_t in_matrix = qs_matrix_constant(plan, fit);
    const int32_t constant = qs_applied_constant(plan, fit) - in_matrix;
    const int32_t step = plan->unit[QS_ALONG];
    out->slope = qs_applied_slope(plan, fit);
    /* The API clamps only what it adds itself. */
    out->clamp = plan->clamp && plan->backend.bias_clamp && out->slope
                     ? qs_mul(plan->clamp - in_matrix, step)
                     : 0;
    out->constant = qs_mul(constant, step);
    out->constant_shift = 60;
    if (constant && plan->backend.bias_type != QS_BIAS_ABSOLUTE) {
        const int32_t unit = qs_bias_unit(plan), whole = qs_quotient(constant, unit);
        const int32_t rest = constant - whole * unit;
        out->constant =
            ((int64_t)whole << 16) + qs_quotient(((int64_t)rest << 16) + unit - 1, unit);
        out->constant_shift = 16;
    }
}

static void store_terms(qs_raster_bias *out, const raster_terms *terms, bool reversed)
{
    qs_store_float(&out->constant, reversed ? -terms->constant : terms->constant,
                   terms->constant_shift);
    qs_store_word(&out->slope, reversed ? -terms->slope : terms->slope, 16);
    qs_store_float(&out->clamp, reversed ? -terms->clamp : terms->clamp, 60);
}

qs_status qs_raster_bias_f32(qs_raster_bias *out, const qs_shadow *shadow, int cascade)
{
    raster_terms terms;
    const qs_status status = out ? qs_check(shadow, QS_STAGE_CONFIGURED, cascade) : QS_ERR_NULL;
    if (status == QS_OK) {
        find_terms(&terms, &shadow->plan, &shadow->cascades[cascade].fit);
        store_terms(out, &terms, shadow->plan.config.reversed_z);
    }
    return status;
}

static int32_t to_integer(int64_t value, int shift, const qs_plan *plan)
{
    const int dropped = plan->backend.bias_type == QS_BIAS_Q16 ? shift - 16 : shift;
    const int32_t size = qs_saturate(-(-value >> dropped));
    return plan->config.reversed_z ? -size : size;
}

qs_status qs_pass_state(qs_pass *out, const qs_shadow *shadow, int cascade)
{
    const qs_status status = out ? qs_check(shadow, QS_STAGE_CONFIGURED, cascade) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    const qs_plan *plan = &shadow->plan;
    const qs_config *config = &plan->config;
    const int32_t size = (int32_t)config->resolution;
    const bool reversed = config->reversed_z;
    const bool range_reversed = reversed && plan->backend.reversal == QS_REVERSE_PSP_RANGE;

    raster_terms terms;
    find_terms(&terms, plan, &shadow->cascades[cascade].fit);
    store_terms(&out->bias, &terms, reversed);
    out->integer_constant = to_integer(terms.constant, terms.constant_shift, plan);
    out->integer_slope = to_integer(terms.slope, 16, plan);

    out->texture_width = size << qs_tile_bits(config, 0);
    out->texture_height = size << qs_tile_bits(config, 1);
    out->viewport.x = qs_tile_corner(config, cascade, 0);
    out->viewport.y = qs_tile_corner(config, cascade, 1);
    out->viewport.width = out->viewport.height = size;
    qs_store_word(&out->depth_range_near, range_reversed, 0);
    qs_store_word(&out->depth_range_far, !range_reversed, 0);
    qs_store_word(&out->clear_depth, !reversed, 0);
    qs_store_word(&out->border_depth, !reversed, 0);
    out->depth_test = out->sampler_compare =
        reversed ? QS_COMPARE_GREATER_EQUAL : QS_COMPARE_LESS_EQUAL;
    out->linear_filter = config->hardware_compare && config->filter % 2 == 0;
    out->repeat = config->cache == QS_CACHE_WRAP && config->hardware_compare;
    out->depth_clamp = config->depth_clamp || plan->backend.depth_clamp == QS_DEPTH_CLAMP_ALWAYS;
    out->mirrored = plan->backend.y_down != config->left_handed;
    return QS_OK;
}
