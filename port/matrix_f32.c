/* The two float matrices. Under a steady light only their translations change, so the rest is kept
 * ready in the state's memos. */
#include "rows.h"

typedef struct memo_cells {
    float cells[11];
} memo_cells;

static void make_memo(qs_shadow *shadow, int cascade, int kind)
{
    const qs_request request = {shadow, NULL, cascade, kind};
    const qs_plan *plan = &shadow->plan;
    qs_cascade *window = &shadow->cascades[cascade];
    qs_row rows[3];
    float cells[16];
    (void)qs_make_rows(rows, &request);
    qs_store_rows(cells, plan->backend.layout, rows);
    *(memo_cells *)window->memo.matrices.cells[kind] = *(const memo_cells *)cells;
    for (int axis = 0; axis < 3; axis++) {
        qs_counting counting;
        const int shift = qs_count_output(&counting, &request, axis);
        const int32_t unit = plan->unit[QS_PAIR(axis)] * (counting.backward ? 1 : -1);
        window->memo.matrices.offsets[kind][axis] =
            qs_mul_add(rows[axis].translation, window->index[axis], -unit);
        shadow->memo_steps[kind][axis].unit = unit;
        shadow->memo_steps[kind][axis].scale = QS_FLOAT_SCALE(shift);
    }
}

void qs_make_memos(qs_shadow *shadow)
{
    const qs_plan *plan = &shadow->plan;
    shadow->stage = QS_STAGE_STEADY;
    shadow->memo_count = 0;
    if (plan->traits & QS_TRAIT_COARSE) {
        plan->backend.rounding->make_memos(shadow);
        return;
    }
    /* A memo's translation must follow the index alone. */
    if (!QS_FAST_PATHS || plan->backend.layout != QS_LAYOUT_COLUMN_MAJOR ||
        plan->config.cache == QS_CACHE_WRAP)
        return;
    for (int i = 0; i < 2 * plan->config.cascade_count; i++)
        make_memo(shadow, i / 2, i % 2);
    shadow->memo_count = (uint8_t)plan->config.cascade_count;
}

QS_HOT bool has_memo(const float *out, const qs_shadow *shadow, int cascade)
{
    return QS_FAST_PATHS && out && shadow && shadow->stage == QS_STAGE_STEADY &&
           (unsigned)cascade < shadow->memo_count;
}

/* All but the translation. */
QS_HOT void copy_memo(float out[16], const float *cells)
{
    *(memo_cells *)out = *(const memo_cells *)cells;
    qs_store_bits(&out[11], 0);
    qs_store_bits(&out[15], QS_FLOAT_ONE_BITS);
}

QS_HOT_OR_APART void store_row(float *first, int stride, const qs_request *request, int axis,
                               bool remembered)
{
    qs_counting counting;
    qs_axis line;
    const int32_t unit = request->shadow->plan.unit[QS_PAIR(axis)];
    const int shift = qs_count_output(&counting, request, axis);
    qs_exact_axis(&line, request->shadow, request->cascade, axis);
    qs_recount(&line, &counting);
    qs_store_wide(first + 3 * (ptrdiff_t)stride, qs_translation(&line, request->origin, unit),
                  shift);
    if (!remembered)
        qs_store_linear(first, stride, &line, unit, shift);
}

/* With constant arguments for kind and remembered, each use keeps only its own work. */
QS_HOT void store_exact(float out[16], const qs_request *request, bool remembered)
{
    const qs_shadow *shadow = request->shadow;
    const qs_strides strides =
        qs_strides_of(remembered ? QS_LAYOUT_COLUMN_MAJOR : shadow->plan.backend.layout);
    if (remembered)
        copy_memo(out, shadow->cascades[request->cascade].memo.matrices.cells[request->kind]);
    else
        qs_store_last_row(out, &strides);
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++)
        store_row(&out[qs_cell(&strides, axis, 0)], strides.across, request, axis, remembered);
}

QS_HOT qs_status build(float out[16], const qs_shadow *shadow, int cascade, const qs_vec3 *origin,
                       int kind)
{
    const qs_request request = {shadow, origin, cascade, kind};
    if (has_memo(out, shadow, cascade)) {
        store_exact(out, &request, true);
        return QS_OK;
    }
    const qs_status status = out ? qs_check_request(&request) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    if (shadow->plan.traits & QS_TRAIT_COARSE)
        return shadow->plan.backend.rounding->export_f32(out, shadow, cascade, origin, kind);
    store_exact(out, &request, false);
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

QS_HOT qs_status recall(float out[16], const qs_shadow *shadow, const qs_cascade *window, int kind)
{
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const qs_memo_step step = shadow->memo_steps[kind][axis];
        const int64_t translation =
            qs_mul_add(window->memo.matrices.offsets[kind][axis], window->index[axis], step.unit);
        qs_store_bits(&out[12 + axis], qs_float_bits(translation, step.scale));
    }
    copy_memo(out, window->memo.matrices.cells[kind]);
    return QS_OK;
}

qs_status qs_caster_matrix_f32(float out[16], const qs_shadow *shadow, int cascade,
                               const qs_vec3 *origin)
{
    if (QS_RARELY(origin || !has_memo(out, shadow, cascade)))
        return build_caster(out, shadow, cascade, origin);
    return recall(out, shadow, qs_window(shadow, cascade), QS_CASTER);
}

qs_status qs_sample_matrix_f32(float out[16], const qs_shadow *shadow, int cascade,
                               const qs_vec3 *origin)
{
    if (QS_RARELY(origin || !has_memo(out, shadow, cascade)))
        return build_sample(out, shadow, cascade, origin);
    return recall(out, shadow, qs_window(shadow, cascade), QS_SAMPLE);
}
