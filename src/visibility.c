/* The receiver in integers. port/shaders/qshadow_receiver.glsl is the same lookup for GPUs. */
#include "grid.h"

/* Texel coordinates and depth steps are Q20.12 here. */
#define FRACTION 12
#define ONE (1 << FRACTION)
#define UNIT_NORMAL (1 << 14)

typedef struct lookup {
    qs_axis axes[3];
    const uint16_t *tile;
    size_t stride;
    int32_t size, taps, wrap[2];
    uint32_t flip; /* xor that makes a stored depth count from the light */
    /* The receiver's plane: at (dx, dy) texels from the point, its depth has changed by
     * dot(rise, (dx, dy)) / facing. Tests multiply through by facing, so nothing is divided. */
    int32_t facing, rise[2];
    bool one_reference;
} lookup;

static void set_plane(lookup *out, const qs_shadow *shadow, int cascade, const qs_vec3 *normal)
{
    const qs_config *config = &shadow->plan.config;
    const qs_fit *fit = &shadow->cascades[cascade].fit;
    int32_t along[3];
    for (int axis = 0; axis < 3; axis++)
        along[axis] = fix16_clamp(qs_high(qs_dot_point(out->axes[axis].direction, normal)),
                                  -UNIT_NORMAL, UNIT_NORMAL);
    if (config->normal_offset) {
        const int32_t offset = qs_ratio((uint32_t)config->normal_offset, fit->scale[QS_ACROSS]);
        for (int axis = 0; axis < 3; axis++)
            out->axes[axis].offset +=
                qs_mul((int32_t)(qs_mul(along[axis], offset) >> 14), out->axes[axis].scale);
    }
    /* A face turned from the light has no plane term; one that rounds to edge-on keeps it. */
    if (along[2] >= UNIT_NORMAL / 1024)
        return;

    /* Both scales lose the same bits, leaving the larger with 30. */
    const int spare = qs_clz((uint32_t)(fit->scale[QS_ACROSS] | fit->scale[QS_ALONG])) - 1;
    const int32_t depth_scale = fit->scale[QS_ALONG] << spare;
    const int32_t share = qs_receiver_slope(config) >> 1;
    out->facing = 1 + qs_mul_high(fix16_max(-along[2], UNIT_NORMAL / 64) << 15,
                                  fit->scale[QS_ACROSS] << spare);
    for (int axis = 0; axis < 2; axis++)
        out->rise[axis] =
            qs_mul_high((out->axes[axis].scale < 0 ? -share : share) * along[axis], depth_scale);
}

static qs_status prepare(lookup *out, const qs_shadow *shadow, int cascade, const uint16_t *map,
                         size_t stride, const qs_vec3 *normal)
{
    const qs_status status = map ? qs_check(shadow, QS_STAGE_VIEWED, cascade) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    const qs_config *config = &shadow->plan.config;
    if (stride < (size_t)config->resolution << qs_tile_bits(config, 0))
        return QS_ERR_STRIDE;

    for (int axis = 0; axis < 3; axis++) {
        qs_counting counting = qs_count_lookups(&shadow->plan, axis);
        /* To the filter's first texel; and a deeper format's top bits are up to a step short. */
        counting.start -= axis < 2 ? (config->filter - 1) * (QS_STEP / 2)
                          : config->depth_format == QS_DEPTH_16 ? 0
                                                                : QS_STEP;
        qs_grid_axis(&out->axes[axis], shadow, cascade, axis, &counting);
    }
    for (int axis = 0; axis < 2; axis++) {

        out->wrap[axis] = qs_wrap(shadow, cascade, axis);
        out->rise[axis] = 0;
    }

    out->tile = map + (size_t)qs_tile_corner(config, cascade, 1) * stride +
                qs_tile_corner(config, cascade, 0);
    out->stride = stride;
    out->size = (int32_t)config->resolution;
    out->taps = config->filter;
    out->flip = config->reversed_z ? UINT16_MAX : 0;
    out->facing = 1;
    out->one_reference = config->hardware_compare;
    if (normal)
        set_plane(out, shadow, cascade, normal);
    return QS_OK;
}

/* An even filter is bilinear: its first and last taps share one tap's weight. */
QS_HOT int32_t tap_weight(int32_t taps, int32_t tap, int32_t fraction)
{
    return taps & 1 ? ONE : tap == 0 ? ONE - fraction : tap == taps - 1 ? fraction : ONE;
}

QS_HOT size_t address(const lookup *map, int axis, int32_t texel)
{
    const int32_t kept = texel + map->wrap[axis];
    return (size_t)(kept < map->size ? kept : kept - map->size);
}

/* From the point to the texel farthest up the plane. As in the shader, one within 1/32 counts. */
QS_HOT int32_t uphill_offset(int32_t taps, int32_t rise, int32_t part)
{
    const int32_t texel = rise < 0 ? taps - 1 + (part >= ONE - ONE / 32) : -(part < ONE / 32);
    return (2 - taps) * (ONE / 2) + texel * ONE - part;
}

/* Whether a texel that is nearer than the point by gap is also nearer than the point's plane. */
QS_HOT bool is_above_plane(const lookup *map, int32_t gap, int32_t dx, int32_t dy)
{
    return qs_mul(gap, map->facing) + qs_mul(dx, map->rise[0]) + qs_mul(dy, map->rise[1]) > 0;
}

/* corner is that of the filter's square, less half a texel. */
QS_HOT fix16_t filter(const lookup *map, int32_t taps, const int32_t corner[2], int32_t depth)
{
    const int32_t part_x = corner[0] & (ONE - 1), part_y = corner[1] & (ONE - 1);
    const int32_t first = (2 - taps) * (ONE / 2);
    int32_t shade = 0;
    for (int32_t y = 0; y < taps; y++) {
        const uint16_t *row =
            map->tile + address(map, 1, (corner[1] >> FRACTION) + y) * map->stride;
        for (int32_t x = 0; x < taps; x++) {
            const uint32_t stored = row[address(map, 0, (corner[0] >> FRACTION) + x)] ^ map->flip;
            const int32_t gap = depth - (int32_t)(stored << FRACTION);
            if (gap > 0 &&
                (map->one_reference
                     ? is_above_plane(map, gap, uphill_offset(taps, map->rise[0], part_x),
                                      uphill_offset(taps, map->rise[1], part_y))
                     : is_above_plane(map, gap, first + x * ONE - part_x,
                                      first + y * ONE - part_y)))
                shade += tap_weight(taps, x, part_x) * tap_weight(taps, y, part_y);
        }
    }
    /* The weights sum to 2^24, or to nine times that. */
    return fix16_one - (taps <= 2 ? shade >> 8 : qs_mul_high(shade, (1 << 24) / 9 + 1));
}

static fix16_t look_up(const lookup *map, const qs_vec3 *point)
{
    int32_t spot[3];
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int64_t cells = qs_axis_at(&map->axes[axis], point);
        if ((uint32_t)qs_high(cells) >
            (uint32_t)(axis < 2 ? map->size - map->taps : UINT16_MAX - 1))
            return fix16_one;
        spot[axis] = (int32_t)(cells >> (32 - FRACTION));
    }
    /* The default filter is worth its own copy, with the loops unrolled. */
    return map->taps == 2 ? filter(map, 2, spot, spot[2]) : filter(map, map->taps, spot, spot[2]);
}

fix16_t qs_visibility(const qs_shadow *shadow, int cascade, const uint16_t *map, size_t stride,
                      const qs_vec3 *point, const qs_vec3 *normal)
{
    lookup prepared;
    if (!point || prepare(&prepared, shadow, cascade, map, stride, normal) != QS_OK)
        return fix16_one;
    return look_up(&prepared, point);
}

qs_status qs_visibility_span(fix16_t *out, const qs_shadow *shadow, int cascade,
                             const uint16_t *map, size_t stride, const qs_vec3 *points,
                             size_t count, const qs_vec3 *normal)
{
    lookup prepared;
    const qs_status status = count && (!out || !points)
                                 ? QS_ERR_NULL
                                 : prepare(&prepared, shadow, cascade, map, stride, normal);
    for (size_t i = 0; status == QS_OK && i < count; i++)
        out[i] = look_up(&prepared, &points[i]);
    return status;
}

qs_status qs_project(qs_map_point *out, const qs_shadow *shadow, int cascade, const qs_vec3 *point)
{
    const qs_status status =
        out && point ? qs_check(shadow, QS_STAGE_VIEWED, cascade) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    const qs_plan *plan = &shadow->plan;
    int32_t spot[3];
    for (int axis = 0; axis < 3; axis++) {
        qs_axis line;
        qs_counting counting = qs_count_texels(plan, axis);
        if (axis == 2) {
            counting.start = qs_matrix_constant(plan, &shadow->cascades[cascade].fit);
            if (plan->config.reversed_z)
                qs_count_back(&counting, plan->span);
        }
        qs_grid_axis(&line, shadow, cascade, axis, &counting);
        const int64_t cells = qs_axis_at(&line, point) >> (32 - FRACTION);
        spot[axis] = qs_saturate(cells);
        if (spot[axis] != cells)
            return QS_ERR_RANGE;
    }
    out->x = spot[0];
    out->y = spot[1];
    out->depth = spot[2];
    return QS_OK;
}
