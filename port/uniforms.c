/* Float constants for the shipped shaders, and for a region's draw. */
#include <string.h>

#include "../src/ieee.h"
#include "rows.h"

/* The largest viewport that common GPUs take. */
#define MAX_VIEWPORT 16384

/* An axis as a vec4 that gives cells, each times factor * 2^-shift. at_origin is Q32.32. */
static void store_axis(float out[4], const qs_axis *axis, int64_t at_origin, int32_t factor,
                       int shift)
{
    for (int i = 0; i < 3; i++)
        qs_store_float(&out[i], qs_mul_q32(qs_mul(axis->direction[i], axis->scale), factor),
                       shift + 16);
    qs_store_float(&out[3], qs_mul_q32(at_origin, factor), shift);
}

/* 2^bits / value, for 0 < value < 2^32. */
static void store_inverse(float *out, uint32_t value, int bits)
{
    const int length = qs_bit_length(value);
    const int32_t top = (int32_t)(((uint64_t)value << 31) >> length);
    qs_store_float(out, qs_quotient(INT64_C(1) << 60, top), 29 + length - bits);
}

static void store_view(float out[4][4], const qs_shadow *shadow, const qs_vec3 *origin)
{
    const qs_plan *plan = &shadow->plan;
    const qs_config *config = &plan->config;
    const qs_vec3 *eye = &shadow->eye;
    if (plan->traits & QS_TRAIT_FOCUS) {
        qs_store_float(&out[1][0], (int64_t)eye->x - origin->x, 16);
        qs_store_float(&out[1][1], (int64_t)eye->y - origin->y, 16);
        qs_store_float(&out[1][2], (int64_t)eye->z - origin->z, 16);
        qs_store_bits(&out[1][3], QS_FLOAT_ONE_BITS);
    } else {
        const qs_q30 *forward = qs_view_forward(shadow);
        for (int i = 0; i < 3; i++)
            qs_store_float(&out[0][i], forward[i], 30);
        qs_store_float(&out[0][3], qs_dot_point(forward, origin) - qs_dot_point(forward, eye), 46);
    }
    qs_store_float(&out[2][0], config->resolution, 0);
    for (int axis = 0; axis < 2; axis++)
        qs_store_float(&out[2][1 + axis], plan->unit[QS_ACROSS],
                       plan->unit_shift[QS_ACROSS] + qs_tile_bits(config, axis));
    qs_store_float(&out[2][3], qs_receiver_slope(config), 16);
    qs_store_float(&out[3][0], config->reversed_z, 0);
    qs_store_float(&out[3][1], config->reversed_z ? -1 : 1, 0);
    qs_store_float(&out[3][2], config->normal_offset, 16);
}

static void store_cascade(float out[5][4], const qs_shadow *shadow, int cascade,
                          const qs_vec3 *origin)
{
    const qs_plan *plan = &shadow->plan;
    const qs_fit *fit = &shadow->cascades[cascade].fit;
    for (int axis = 0; axis < 3; axis++) {
        qs_axis line;
        qs_receiver_axis(&line, shadow, cascade, axis);
        store_axis(out[axis], &line, qs_axis_at(&line, origin),
                   axis < 2 ? QS_Q30_ONE : plan->unit[QS_ALONG],
                   axis < 2 ? 30 : plan->unit_shift[QS_ALONG]);
    }
    for (int axis = 0; axis < 2; axis++) {
        qs_store_float(&out[3][axis], qs_tile_corner(&plan->config, cascade, axis), 0);
        qs_store_float(&out[3][2 + axis], qs_wrap(shadow, cascade, axis), 0);
    }
    store_inverse(&out[4][0], (uint32_t)fit->scale[QS_ACROSS], 18);
    store_inverse(&out[4][1], (uint32_t)fit->scale[QS_ALONG], 18 + 16);
    qs_store_float(&out[4][2], fit->end, 16);
    /* No band is one too short for any float depth to fall in. */
    const uint32_t band = (uint32_t)fit->end - (uint32_t)qs_handover(shadow, cascade);
    store_inverse(&out[4][3], band ? band : 1, band ? 16 : 40);
}

qs_status qs_uniforms_f32(qs_uniforms *out, const qs_shadow *shadow, const qs_vec3 *origin)
{
    static const qs_vec3 world_origin = {0, 0, 0};
    const qs_status status = out ? qs_check(shadow, QS_STAGE_VIEWED, 0) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    const qs_config *config = &shadow->plan.config;
    if (config->cascade_count > 1 && !config->atlas && !shadow->plan.backend.array_textures)
        return QS_ERR_ATLAS;
    memset(out, 0, sizeof *out);
    store_view(out->vectors, shadow, origin ? origin : &world_origin);
    for (int i = 0; i < config->cascade_count; i++)
        store_cascade(&out->vectors[QS_UNIFORM_VECTORS(i)], shadow, i, origin);
    return QS_OK;
}

qs_status qs_plane_f32(float out[4], const qs_plane *plane, const qs_vec3 *origin)
{
    if (!out || !plane)
        return QS_ERR_NULL;
    for (int i = 0; i < 3; i++)
        qs_store_float(&out[i], plane->normal[i], 30);
    qs_store_float(&out[3],
                   plane->distance + (origin ? qs_dot_point(plane->normal, origin) >> 30 : 0), 16);
    return QS_OK;
}

static qs_status check_region(const void *out, const qs_shadow *shadow, const qs_region *region)
{
    const qs_status status =
        out && region ? qs_check(shadow, QS_STAGE_VIEWED, (int)region->cascade) : QS_ERR_NULL;
    if (status == QS_OK && (qs_magnitude(region->shift_x) > shadow->plan.config.resolution ||
                            qs_magnitude(region->shift_y) > shadow->plan.config.resolution))
        return QS_ERR_RANGE;
    return status;
}

/* Along clip x or y. */
static int32_t clip_shift(const qs_shadow *shadow, const qs_region *region, int axis)
{
    return axis == 0                        ? region->shift_x
           : shadow->plan.backend.v_flipped ? -region->shift_y
                                            : region->shift_y;
}

qs_status qs_region_matrix_f32(float out[16], const qs_shadow *shadow, const qs_region *region,
                               const qs_vec3 *origin)
{
    qs_row rows[3];
    qs_status status = check_region(out, shadow, region);
    if (status != QS_OK)
        return status;
    const qs_request request = {shadow, origin, (int)region->cascade, QS_CASTER};
    status = qs_make_rows(rows, &request);
    if (status != QS_OK)
        return status;
    for (int axis = 0; axis < 2; axis++)
        rows[axis].translation +=
            qs_mul(clip_shift(shadow, region, axis), shadow->plan.unit[QS_ACROSS]);
    qs_store_rows(out, shadow->plan.backend.layout, rows);
    return QS_OK;
}

qs_status qs_region_exact_f32(qs_exact_caster *out, const qs_shadow *shadow,
                              const qs_region *region, const qs_vec3 *origin)
{
    const qs_status status = check_region(out, shadow, region);
    if (status != QS_OK)
        return status;
    const qs_plan *plan = &shadow->plan;
    const qs_request request = {shadow, origin, (int)region->cascade, QS_CASTER};
    const int32_t size = (int32_t)plan->config.resolution;
    /* A power of two, so that scaling to clip space and back is exact. */
    const int32_t side = fix16_min(INT32_C(2) << qs_bit_length((uint32_t)size - 1), MAX_VIEWPORT);
    memset(out, 0, sizeof *out);
    out->viewport.x = qs_tile_corner(&plan->config, request.cascade, 0) + size / 2 - side / 2;
    out->viewport.y = qs_tile_corner(&plan->config, request.cascade, 1) + size / 2 - side / 2;
    out->viewport.width = out->viewport.height = side;

    for (int axis = 0; axis < 3; axis++) {
        qs_axis line;
        const int scale_bits = qs_output_axis(&line, &request, axis);
        int64_t cells = qs_axis_at(&line, origin);
        if (axis < 2) {
            /* An odd window's middle is half a texel past the viewport's. */
            const int32_t half = axis == 1 && plan->backend.v_flipped ? -(size & 1) : size & 1;
            cells += (2 * clip_shift(shadow, region, axis) + half) * (QS_Q32_ONE / 2);
            store_inverse(&out->vectors[4][axis], (uint32_t)side, 1);
        } else {
            qs_store_float(&out->vectors[4][axis], plan->unit[QS_ALONG],
                           plan->unit_shift[QS_ALONG] - scale_bits);
        }
        store_axis(out->vectors[axis], &line, (uint32_t)cells, QS_Q30_ONE, 30);
        qs_store_float(&out->vectors[3][axis], qs_high(cells), 0);
    }
    return QS_OK;
}
