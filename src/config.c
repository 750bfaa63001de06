/* Default settings, and the checks that need no geometry. */
#include "plan.h"

qs_config qs_config_default(void)
{
    const qs_config config = {
        .backend = &qs_backend_software,
        .revision = 1,
        .resolution = 1024,
        .cascade_count = 1,
        .filter = QS_FILTER_2X2,
        .tan_half_x = 67267,
        .tan_half_y = 37838,
        .view_near = F16(0.1),
        .shadow_distance = F16(50),
        .caster_reach = F16(100),
        .split_blend = F16(0.75),
        .fade = F16(0.1),
        .bias = {.depth_bits = 16},
        .steepest_slope = F16(11.4301),
        .depth_format = QS_DEPTH_16,
    };
    return config;
}

/* A 32-bit field that may be 0 to 2^bits, or a byte that may be low to high. */
typedef struct word_range {
    uint8_t offset, bits, status;
} word_range;

typedef struct byte_range {
    uint8_t offset, low, high;
} byte_range;

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static qs_status check_words(const qs_config *config)
{
    static const word_range ranges[] = {
        {offsetof(qs_config, tan_half_x), 28, QS_ERR_LENS},
        {offsetof(qs_config, tan_half_y), 28, QS_ERR_LENS},
        {offsetof(qs_config, half_width), 31, QS_ERR_LENS},
        {offsetof(qs_config, half_height), 31, QS_ERR_LENS},
        {offsetof(qs_config, caster_reach), 31, QS_ERR_REACH},
        {offsetof(qs_config, split_blend), 16, QS_ERR_SPLIT_MODE},
        {offsetof(qs_config, blend), 16, QS_ERR_BLEND},
        {offsetof(qs_config, fade), 16, QS_ERR_BLEND},
        {offsetof(qs_config, light_step), 16, QS_ERR_LIGHT_STEP},
        {offsetof(qs_config, receiver_slope), 17, QS_ERR_RECEIVER_BIAS},
        {offsetof(qs_config, normal_offset), 22, QS_ERR_RECEIVER_BIAS},
        {offsetof(qs_config, steepest_slope), 22, QS_ERR_RECEIVER_BIAS},
        {offsetof(qs_config, max_gap), 31, QS_ERR_GAP},
        {offsetof(qs_config, slack), 16, QS_ERR_SLACK},
    };
    for (const word_range *range = ranges; range < ranges + COUNT(ranges); range++) {
        const fix16_t value =
            *(const fix16_t *)(const void *)((const char *)config + range->offset);
        if (value < 0 || (uint32_t)value > UINT32_C(1) << range->bits)
            return range->status;
    }
    return QS_OK;
}

static bool backend_is_valid(const qs_backend *backend)
{
    static const byte_range ranges[] = {
        {offsetof(qs_backend, layout), 0, QS_LAYOUT_PICA},
        {offsetof(qs_backend, clip_z), 0, QS_CLIP_MINUS_ONE_TO_ZERO},
        {offsetof(qs_backend, depth_formats), 1, QS_DEPTH_16 | QS_DEPTH_24 | QS_DEPTH_32F},
        {offsetof(qs_backend, reversal), 0, QS_REVERSE_PSP_RANGE},
        {offsetof(qs_backend, float_bits), 16, 24},
        {offsetof(qs_backend, pixel_center), 0, 12},
        {offsetof(qs_backend, bias_type), 0, QS_BIAS_ABSOLUTE},
        {offsetof(qs_backend, depth_clamp), 0, QS_DEPTH_CLAMP_ALWAYS},
        {offsetof(qs_backend, sampler), 0, QS_SAMPLER_ANY_COMPARE},
    };
    for (const byte_range *range = ranges; range < ranges + COUNT(ranges); range++) {
        const uint8_t value = ((const uint8_t *)backend)[range->offset];
        if (value < range->low || value > range->high)
            return false;
    }
    return (backend->rounding || backend->float_bits == 24) && backend->max_size <= 16384 &&
           (uint32_t)backend->steps_per_unit <= (uint32_t)F16(64);
}

static qs_status check_map(const qs_config *config, const qs_backend *backend)
{
    const uint32_t size = config->resolution;
    const unsigned format = config->depth_format;
    if (size < 2)
        return QS_ERR_RESOLUTION;
    if ((size & (size - 1)) && (!config->allow_npot || backend->pot_only))
        return QS_ERR_NPOT;
    if (config->cascade_count < 1 || config->cascade_count > QS_MAX_CASCADES)
        return QS_ERR_CASCADE_COUNT;
    if (size > (uint32_t)backend->max_size >> qs_tile_bits(config, 0))
        return QS_ERR_OVERSIZE;
    if ((format & (format - 1)) || !(format & backend->depth_formats))
        return QS_ERR_DEPTH_FORMAT;
    if (config->filter < QS_FILTER_NEAREST || config->filter > QS_FILTER_3X3_SMOOTH)
        return QS_ERR_FILTER;
    if (config->fraction_bits && !config->rounding)
        return QS_ERR_FRACTION_BITS;
    return config->cache > QS_CACHE_WRAP ? QS_ERR_CACHE : QS_OK;
}

static qs_status check_features(const qs_config *config, const qs_backend *backend)
{
    if (backend->mediump_only)
        return QS_ERR_PRECISION;
    if (config->hardware_compare && backend->sampler == QS_SAMPLER_NO_COMPARE)
        return QS_ERR_HARDWARE_COMPARE;
    if (config->hardware_compare && qs_wraps_in_atlas(config))
        return QS_ERR_WRAP_ATLAS;
    if (config->reversed_z &&
        (backend->reversal == QS_REVERSE_NEVER ||
         (config->hardware_compare && backend->sampler == QS_SAMPLER_FORWARD_ONLY)))
        return QS_ERR_REVERSED_Z;
    if (config->depth_clamp && backend->depth_clamp == QS_DEPTH_CLAMP_NONE)
        return QS_ERR_DEPTH_CLAMP;
    return qs_box_is_valid(&config->scene) ? QS_OK : QS_ERR_SCENE;
}

qs_status qs_config_check(const qs_config *config)
{
    if (!config->backend || !backend_is_valid(config->backend))
        return QS_ERR_BACKEND;
    qs_status status = check_map(config, config->backend);
    if (status == QS_OK)
        status = check_features(config, config->backend);
    return status == QS_OK ? check_words(config) : status;
}
