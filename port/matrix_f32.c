/* The two float matrices. Under a steady light only their translations change, so the rest is kept
 * ready in the state. A build for size does without those memos; the results are the same. */
#include "../src/ieee.h"
#include "rows.h"

#ifdef __OPTIMIZE_SIZE__
#define USE_MEMOS false
#else
#define USE_MEMOS true
#endif

typedef struct memo_cells {
    float cells[12];
} memo_cells;

static void make_memo(qs_shadow *shadow, int cascade, int kind)
{
    const qs_request request = {shadow, NULL, cascade, kind};
    const qs_plan *plan = &shadow->plan;
    qs_cascade *window = &shadow->cascades[cascade];
    qs_matrix_memo *memo = &window->memo[kind];
    float cells[16];
    for (int axis = 0; axis < 3; axis++) {
        qs_row row;
        qs_make_row(&row, &request, axis);
        qs_store_row(cells, plan->backend.layout, axis, &row);
        const int32_t unit = row.backward ? plan->unit[QS_PAIR(axis)] : -plan->unit[QS_PAIR(axis)];
        memo->offset[axis] = row.translation - qs_mul(window->index[axis], unit);
        shadow->memo_unit[kind][axis] = unit;
        shadow->memo_shift[kind][axis] = row.translation_shift;
        shadow->translation_at[axis] = (uint8_t)qs_cell(plan->backend.layout, axis, 3);
    }
    *(memo_cells *)memo->cells = *(const memo_cells *)cells;
}

void qs_make_memos(qs_shadow *shadow)
{
    const qs_plan *plan = &shadow->plan;
    shadow->stage = QS_STAGE_STEADY;
    shadow->memo_count = 0;
    /* A memo's last four cells are taken to be 0, 0, 0, 1, and its translation to follow the index.
     */
    if (!USE_MEMOS || (plan->traits & QS_TRAIT_COARSE) || plan->backend.layout == QS_LAYOUT_PICA ||
        plan->config.cache == QS_CACHE_WRAP)
        return;
    for (int i = 0; i < 2 * plan->config.cascade_count; i++)
        make_memo(shadow, i / 2, i % 2);
    shadow->memo_count = (uint8_t)plan->config.cascade_count;
}

QS_HOT bool has_memo(const float *out, const qs_shadow *shadow, int cascade)
{
    return USE_MEMOS && out && shadow && shadow->stage == QS_STAGE_STEADY &&
           (unsigned)cascade < shadow->memo_count;
}

QS_HOT void copy_memo(float out[16], const qs_matrix_memo *memo)
{
    *(memo_cells *)out = *(const memo_cells *)memo->cells;
    QS_UNROLL
    for (int i = 12; i < 16; i++)
        qs_store_bits(&out[i], i < 15 ? 0 : QS_FLOAT_ONE_BITS);
}

QS_HOT qs_status build(float out[16], const qs_shadow *shadow, int cascade, const qs_vec3 *origin,
                       int kind)
{
    const qs_request request = {shadow, origin, cascade, kind};
    qs_row row;
    if (has_memo(out, shadow, cascade)) {
        copy_memo(out, &shadow->cascades[cascade].memo[kind]);
        for (int axis = 0; axis < 3; axis++) {
            qs_axis line;
            qs_make_translation(&row, &line, &request, axis);
            qs_store_float(&out[shadow->translation_at[axis]], row.translation,
                           row.translation_shift);
        }
        return QS_OK;
    }

    const qs_status status = out && shadow ? qs_check_request(&request) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    if (shadow->plan.traits & QS_TRAIT_COARSE)
        return shadow->plan.backend.rounding->export_f32(out, &request);
    for (int axis = 0; axis < 3; axis++) {
        qs_make_row(&row, &request, axis);
        qs_store_row(out, shadow->plan.backend.layout, axis, &row);
    }
    return QS_OK;
}

/* Four arguments each, so that the fast path needs no stack to reach them. */
static QS_COLD qs_status build_caster(float out[16], const qs_shadow *shadow, int cascade,
                                      const qs_vec3 *origin)
{
    return build(out, shadow, cascade, origin, QS_CASTER);
}

static QS_COLD qs_status build_sample(float out[16], const qs_shadow *shadow, int cascade,
                                      const qs_vec3 *origin)
{
    return build(out, shadow, cascade, origin, QS_SAMPLE);
}

QS_HOT qs_status recall(float out[16], const qs_shadow *shadow, int cascade, int kind)
{
    const qs_cascade *window = &shadow->cascades[cascade];
    const qs_matrix_memo *memo = &window->memo[kind];
    copy_memo(out, memo);
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int64_t translation =
            memo->offset[axis] + qs_mul(window->index[axis], shadow->memo_unit[kind][axis]);
        qs_store_bits(&out[shadow->translation_at[axis]],
                      qs_float_bits(translation, shadow->memo_shift[kind][axis]));
    }
    return QS_OK;
}

qs_status qs_caster_matrix_f32(float out[16], const qs_shadow *shadow, int cascade,
                               const qs_vec3 *origin)
{
    if (!origin && has_memo(out, shadow, cascade))
        return recall(out, shadow, cascade, QS_CASTER);
    return build_caster(out, shadow, cascade, origin);
}

qs_status qs_sample_matrix_f32(float out[16], const qs_shadow *shadow, int cascade,
                               const qs_vec3 *origin)
{
    if (!origin && has_memo(out, shadow, cascade))
        return recall(out, shadow, cascade, QS_SAMPLE);
    return build_sample(out, shadow, cascade, origin);
}
