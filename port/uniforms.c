/* What the shipped receiver shader is given. */
#include "rows.h"

/* 2^bits / value, for value > 0. */
QS_HOT void store_inverse(float *out, uint32_t value, int bits)
{
    const int zeros = qs_clz(value);
    const int32_t top = (int32_t)(value << zeros >> 1);
    qs_store_word(out, qs_quotient(INT64_C(1) << 60, top), 61 - zeros - bits);
}

QS_HOT void store_zeros(float out[4])
{
    QS_UNROLL
    for (int i = 0; i < 4; i++)
        qs_store_bits(&out[i], 0);
}

static void store_view(float out[4][4], const qs_shadow *shadow, const qs_vec3 *origin)
{
    const qs_plan *plan = &shadow->plan;
    const qs_config *config = &plan->config;
    const qs_vec3 *eye = &shadow->eye;
    if (plan->traits & QS_TRAIT_FOCUS) {
        store_zeros(out[0]);
        qs_store_float(&out[1][0], (int64_t)eye->x - origin->x, 16);
        qs_store_float(&out[1][1], (int64_t)eye->y - origin->y, 16);
        qs_store_float(&out[1][2], (int64_t)eye->z - origin->z, 16);
        qs_store_bits(&out[1][3], QS_FLOAT_ONE_BITS);
    } else {
        const qs_q30 *forward = qs_view_forward(shadow);
        QS_UNROLL
        for (int i = 0; i < 3; i++)
            qs_store_word(&out[0][i], forward[i], 30);
        qs_store_float(&out[0][3], qs_dot_point(forward, origin) - qs_dot_point(forward, eye), 46);
        store_zeros(out[1]);
    }
    qs_store_word(&out[2][0], (int32_t)config->resolution, 0);
    for (int axis = 0; axis < 2; axis++)
        qs_store_word(&out[2][1 + axis], plan->unit[QS_ACROSS],
                      plan->texel_shift + qs_tile_bits(config, axis));
    qs_store_word(&out[2][3], qs_receiver_slope(config), 16);
    qs_store_word(&out[3][0], config->reversed_z, 0);
    qs_store_word(&out[3][1], config->reversed_z ? -1 : 1, 0);
    qs_store_word(&out[3][2], config->normal_offset, 16);
    qs_store_bits(&out[3][3], 0);
}

static void store_cascade(float out[5][4], const qs_shadow *shadow, int cascade,
                          const qs_vec3 *origin)
{
    const qs_plan *plan = &shadow->plan;
    const qs_fit *fit = &shadow->cascades[cascade].fit;
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        qs_axis line;
        const qs_counting counting = qs_count_lookups(plan, axis);
        qs_grid_axis(&line, shadow, cascade, axis, &counting);
        const int32_t unit = axis < 2 ? QS_Q30_ONE : plan->unit[QS_ALONG];
        const int shift = axis < 2 ? 30 : QS_STEP_SHIFT;
        qs_store_linear(out[axis], 1, &line, unit, shift);
        qs_store_wide(&out[axis][3], qs_translation(&line, origin, unit), shift);
    }
    QS_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        qs_store_word(&out[3][axis], qs_tile_corner(&plan->config, cascade, axis), 0);
        qs_store_word(&out[3][2 + axis], qs_wrap(shadow, cascade, axis), 0);
    }
    store_inverse(&out[4][0], (uint32_t)fit->scale[QS_ACROSS], 18);
    store_inverse(&out[4][1], (uint32_t)fit->scale[QS_ALONG], 18 + 16);
    qs_store_word(&out[4][2], fit->end, 16);
    /* No band is one too short for any float depth to fall in. */
    const uint32_t band = (uint32_t)fit->end - (uint32_t)qs_handover(shadow, cascade);
    if (band)
        store_inverse(&out[4][3], band, 16);
    else
        qs_store_word(&out[4][3], 1, -40);
}

static bool needs_array(const qs_config *config)
{
    return config->cascade_count > 1 && !config->atlas;
}

static qs_status check_textures(const qs_shadow *shadow, uint32_t stage)
{
    const qs_status status = qs_check(shadow, stage, 0);
    if (status == QS_OK && needs_array(&shadow->plan.config) &&
        !shadow->plan.backend.array_textures)
        return QS_ERR_ATLAS;
    return status;
}

qs_status qs_uniforms_f32(qs_uniforms *out, const qs_shadow *shadow, const qs_vec3 *origin)
{
    static const qs_vec3 world_origin = {0, 0, 0};
    const qs_status status = out ? check_textures(shadow, QS_STAGE_VIEWED) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    const int count = (int)shadow->plan.config.cascade_count;
    store_view(out->vectors, shadow, origin ? origin : &world_origin);
    for (int i = 0; i < count; i++)
        store_cascade(&out->vectors[QS_UNIFORM_VECTORS(i)], shadow, i, origin);
    return QS_OK;
}

static char *append(char *end, const char *text)
{
    while (*text)
        *end++ = *text++;
    *end = '\0';
    return end;
}

qs_status qs_shader_definitions(char out[QS_DEFINITIONS_SIZE], const qs_shadow *shadow)
{
    static const char digits[][3] = {"1\n", "2\n", "3\n", "4\n"};
    const qs_status status = out ? check_textures(shadow, QS_STAGE_CONFIGURED) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    const qs_config *config = &shadow->plan.config;
    char *end = append(append(out, "#define QS_CASCADES "), digits[config->cascade_count - 1]);
    end = append(append(end, "#define QS_FILTER "), digits[config->filter - 1]);
    if (config->hardware_compare)
        end = append(end, "#define QS_HARDWARE_COMPARE\n");
    if (needs_array(config))
        (void)append(end, "#define QS_ARRAY\n");
    return QS_OK;
}
