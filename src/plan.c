/* Sizes each cascade's window and depth range. Nothing here depends on the light or the view. */
#include "plan.h"

#define MAX_LENGTH (INT32_C(1) << 29) /* of a radius: 32768 units */

/* Depth steps kept free at the near plane, and at both planes with a hardware constant's rounding.
 */
#define NEAR_STEPS 16
#define SPARE_STEPS 128

static int32_t stretch(int32_t length, fix16_t factor)
{
    return fix16_min(qs_mul_up((int32_t)qs_magnitude(length), factor), MAX_LENGTH);
}

int32_t qs_half_view(const qs_config *config, int axis, int32_t depth)
{
    return ((axis ? config->half_height : config->half_width) >> 2) +
           stretch(depth, axis ? config->tan_half_y : config->tan_half_x);
}

/* From the point of the lens's central ray at view depth center to the farthest corner of the view
 * at depth. Returns its squared length. */
static int64_t corner_offset(int32_t out[3], const qs_config *config, int32_t depth, int32_t center)
{
    out[2] = depth - center;
    for (int axis = 0; axis < 2; axis++) {
        const fix16_t lean = fix16_abs(axis ? config->tan_center_y : config->tan_center_x);
        out[axis] = qs_half_view(config, axis, depth) + stretch(out[2], lean);
    }
    return qs_dot(out, out);
}

/* The smallest sphere round a slice that is centred on the central ray: the centre moves out until
 * the near corners are as far as the far ones. Returns the radius. */
static int32_t fit_sphere(qs_fit *fit, const qs_config *config, fix16_t start)
{
    const int32_t first = start >> 2, last = qs_far_depth(fit);
    int32_t corners[2][3], center = last;
    bool near_is_farther = false;
    for (int32_t round = 0, step = last - first; round < 14; round++) {
        if (round) {
            step -= step >> 1;
            center += near_is_farther ? -step : step;
        }
        near_is_farther = corner_offset(corners[0], config, first, center) >
                          corner_offset(corners[1], config, last, center);
        if (!round && !near_is_farther)
            break;
    }

    const int32_t ray[3] = {config->tan_center_x * 256, config->tan_center_y * 256, 1 << 24};
    const int64_t distance = qs_mul(center, qs_length(ray)) >> 22;
    fit->distance = qs_saturate(distance);
    if (fit->distance != distance)
        return MAX_LENGTH;
    /* A forward vector is taken as a unit one within 2^-14. */
    return fix16_min(qs_length(corners[!near_is_farther]), MAX_LENGTH) +
           (int32_t)(qs_magnitude(fit->distance) >> 15) + QS_ROUNDING;
}

/* Q16.16 texels from the window's centre that the slice may use. The rest is for the filter, the
 * normal offset, snapping, the backend's pixel centre and a float matrix's rounding. */
static fix16_t usable_texels(const qs_plan *plan)
{
    const fix16_t size = (fix16_t)plan->config.resolution;
    return (size - plan->config.filter - 1) * (fix16_one / 2) - plan->config.normal_offset -
           fix16_abs(plan->backend.pixel_center - 6) * (fix16_one / 12 + 1) - size * 64 -
           fix16_one / 16;
}

/* Sets the scale and slack across the light. Returns the slice's radius, or 0 if it is too large.
 */
static int32_t fit_across(qs_fit *fit, const qs_plan *plan, int cascade, fix16_t start)
{
    const qs_config *config = &plan->config;
    const uint32_t usable = (uint32_t)usable_texels(plan);
    int32_t radius, *scale = &fit->scale[QS_ACROSS];
    if (plan->traits & QS_TRAIT_FOCUS) {
        *scale = qs_ratio_q32((int32_t)config->resolution * 4, config->focus_diameters[cascade]);
        radius = qs_ratio((uint32_t)qs_ratio(usable, *scale), fix16_one + config->slack);
        fit->end = (radius - QS_ROUNDING) * 4;
    } else {
        radius = fit_sphere(fit, config, start);
        if (radius >= MAX_LENGTH)
            return 0;
        *scale = qs_ratio(usable, radius + stretch(radius, config->slack));
    }
    fit->play[QS_ACROSS] = 2 * (uint32_t)stretch(radius, config->slack);
    return *scale ? radius : 0;
}

int32_t qs_scene_radius(const qs_box *scene)
{
    qs_vec3 center, half;
    qs_box_halves(&center, &half, scene);
    const int32_t sides[3] = {half.x >> 2, half.y >> 2, half.z >> 2};
    return qs_length(sides);
}

/* From a window's centre to its culling box's face, cells away. */
static uint32_t cull_reach(int32_t cells, int32_t scale)
{
    return (uint32_t)qs_ratio_q32(cells + 1, scale) + QS_CULL_SPARE;
}

static qs_status fit_along(qs_fit *fit, qs_plan *plan, int cascade, int32_t radius,
                           const qs_bias_rest *bias)
{
    const qs_config *config = &plan->config;
    const int32_t reach = config->caster_reach >> 2;

    /* Scrolled maps are redrawn when depth moves, so it has room for any turn and some travel. */
    int32_t slack = (int32_t)(fit->play[QS_ACROSS] / 2);
    if (plan->traits & QS_TRAIT_SCROLLS)
        slack = 2 * fix16_min(radius + (int32_t)(qs_magnitude(fit->distance) >> 2), MAX_LENGTH / 4);
    int32_t behind = radius + slack + (radius >> 9);
    int32_t before = behind + (config->depth_clamp ? 0 : reach);

    const int32_t scene = qs_scene_radius(&config->scene);
    if (scene && scene < (behind >> 1) + (before >> 1)) {
        before = behind = scene + (scene >> 9) + 2 * QS_ROUNDING;
        slack = INT32_MAX; /* so that it never moves */
        plan->pinned = (uint8_t)(plan->pinned | 1 << cascade);
        plan->traits |= QS_TRAIT_HOLDS;
    }
    fit->play[QS_ALONG] = 2 * (uint32_t)slack;

    const int32_t bias_length = qs_ratio((uint32_t)bias->texels, fit->scale[QS_ACROSS]);
    const int32_t steps = 65535 - SPARE_STEPS - (bias->constant >> 14);
    const int32_t scale = qs_ratio_q32(steps, qs_add(qs_add(before, behind), bias_length));
    fit->scale[QS_ALONG] = scale;
    fit->front = qs_mul_high(before, scale) + NEAR_STEPS;

    const qs_status status = qs_bias_fit(fit, plan, bias, bias_length);

    /* A constant in the caster matrix brings that much more inside the near plane. */
    const int32_t drawn = fit->front + (qs_matrix_constant(plan, fit) >> 14) + 1;
    const uint32_t half =
        cull_reach((int32_t)((config->resolution + 1) / 2), fit->scale[QS_ACROSS]);
    const uint32_t lead = cull_reach(drawn, scale) + (config->depth_clamp ? (uint32_t)reach : 0);
    const uint32_t depth = lead + cull_reach(65536 - fit->front, scale);
    if ((half | 2 * half | lead | depth) > INT32_MAX)
        return QS_ERR_EXTENT;
    fit->lead[QS_ACROSS] = half;
    fit->size[QS_ACROSS] = 2 * half;
    fit->lead[QS_ALONG] = lead;
    fit->size[QS_ALONG] = depth;
    return status;
}

/* A step of the grid is 1 of D16's, 256 of D24's, or 2^-16 of float depth. */
static int32_t depth_span(const qs_plan *plan)
{
    const int format = plan->config.depth_format;
    if (plan->backend.reversal == QS_REVERSE_PSP_RANGE)
        return QS_Q30_ONE - (plan->config.reversed_z ? 0 : 2 * QS_STEP);
    return QS_Q30_ONE - (format == QS_DEPTH_16   ? QS_STEP
                         : format == QS_DEPTH_24 ? QS_STEP / 256
                                                 : 0);
}

static void find_traits(qs_plan *plan)
{
    const qs_config *config = &plan->config;
    unsigned traits = config->slack ? QS_TRAIT_HOLDS : 0;
    if (config->cache >= QS_CACHE_SCROLL)
        traits |= QS_TRAIT_HOLDS | QS_TRAIT_SCROLLS;
    if (config->fraction_bits)
        plan->backend.rounding = config->rounding;
    if (config->fraction_bits || plan->backend.float_bits < 24)
        traits |= QS_TRAIT_HOLDS | QS_TRAIT_COARSE;
    if (config->focus_diameters[0] | config->focus_diameters[1] | config->focus_diameters[2] |
        config->focus_diameters[3])
        traits |= QS_TRAIT_FOCUS;
    else if (config->tan_center_x | config->tan_center_y)
        traits |= QS_TRAIT_OFF_CENTER;
    plan->traits = (uint8_t)traits;

    const int shift = 62 - qs_clz(config->resolution - 1);
    plan->texel_shift = (uint8_t)shift;
    plan->unit[QS_ACROSS] = qs_ratio(UINT32_C(1) << (shift - 16), (int32_t)config->resolution);
    plan->span = depth_span(plan);
    plan->unit[QS_ALONG] = qs_quotient(INT64_C(1) << 60, plan->span);
}

qs_status qs_plan_build(qs_plan *plan, qs_fit fits[QS_MAX_CASCADES])
{
    const qs_config *config = &plan->config;
    fix16_t ends[QS_MAX_CASCADES] = {0};
    qs_bias_rest bias;
    find_traits(plan);
    if (usable_texels(plan) <= 0)
        return QS_ERR_MARGIN;
    const bool focus = plan->traits & QS_TRAIT_FOCUS;
    qs_status status = focus ? QS_OK : qs_split(ends, config);
    if (status == QS_OK && (plan->traits & QS_TRAIT_COARSE))
        status = plan->backend.rounding->check_format(plan);
    if (status == QS_OK)
        status = qs_bias_plan(&bias, plan);

    fix16_t begin = config->view_near, start = begin;
    for (int i = 0; status == QS_OK && i < config->cascade_count; i++) {
        qs_fit *fit = &fits[i];
        if (focus && config->focus_diameters[i] <= (i ? config->focus_diameters[i - 1] : 0))
            return QS_ERR_DIAMETER;
        fit->end = ends[i];
        const int32_t radius = fit_across(fit, plan, i, start);
        if (radius == 0)
            return QS_ERR_EXTENT;
        if (focus && fit->end <= 0)
            return QS_ERR_MARGIN;
        status = fit_along(fit, plan, i, radius, &bias);
        if (status == QS_OK && (plan->traits & QS_TRAIT_COARSE))
            status = plan->backend.rounding->check_fit(plan, fit, i);
        start = qs_band_start(begin, fit->end, config->blend);
        begin = fit->end;
    }
    return status;
}
