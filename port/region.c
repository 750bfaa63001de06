/* The caster's transform for one region of a cached map. */
#include "rows.h"

/* log2 of the largest viewport that common GPUs take. */
#define MAX_VIEWPORT_BITS 14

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
        rows[axis].translation = qs_mul_add(
            rows[axis].translation, clip_shift(shadow, region, axis), shadow->plan.unit[QS_ACROSS]);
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
    const int side_bits = (int)fix16_min(33 - qs_clz((uint32_t)size - 1), MAX_VIEWPORT_BITS);
    const int32_t side = INT32_C(1) << side_bits;
    out->viewport.x = qs_tile_corner(&plan->config, request.cascade, 0) + size / 2 - side / 2;
    out->viewport.y = qs_tile_corner(&plan->config, request.cascade, 1) + size / 2 - side / 2;
    out->viewport.width = out->viewport.height = side;

    QS_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        qs_axis line;
        qs_counting counting;
        const int shift = qs_count_output(&counting, &request, axis);
        qs_grid_axis(&line, shadow, request.cascade, axis, &counting);
        int64_t cells = qs_axis_at(&line, origin);
        if (axis < 2) {
            /* An odd window's middle is half a texel past the viewport's. */
            const int32_t half = axis == 1 && plan->backend.v_flipped ? -(size & 1) : size & 1;
            cells += (2 * clip_shift(shadow, region, axis) + half) * (QS_Q32_ONE / 2);
            qs_store_word(&out->vectors[4][axis], 2, side_bits);
        } else {
            qs_store_word(&out->vectors[4][axis], plan->unit[QS_ALONG], shift);
        }
        qs_store_linear(out->vectors[axis], 1, &line, QS_Q30_ONE, 30);
        qs_store_wide(&out->vectors[axis][3], (uint32_t)cells, 32);
        qs_store_word(&out->vectors[3][axis], qs_high(cells), 0);
    }
    qs_store_bits(&out->vectors[3][3], 0);
    qs_store_bits(&out->vectors[4][3], 0);
    return QS_OK;
}
