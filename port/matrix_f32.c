/* The two float matrices. Under a steady light only their translations change, so the rest is kept
 * ready in the state. */
#include <string.h>

#include "../src/ieee.h"
#include "rows.h"

typedef struct memo_cells {
    float cells[12];
} memo_cells;

void qs_make_memos(qs_shadow *shadow)
{
    const qs_plan *plan = &shadow->plan;
    const int layout = plan->backend.layout;
    shadow->stage = QS_STAGE_STEADY;
    shadow->memo_count = 0;
    /* A memo's last four cells are taken to be 0, 0, 0, 1, and its translation to follow the index.
     */
    if ((plan->traits & QS_TRAIT_COARSE) || layout == QS_LAYOUT_PICA ||
        plan->config.cache == QS_CACHE_WRAP)
        return;

    qs_request request = {shadow, NULL, 0, QS_CASTER};
    for (; request.cascade < plan->config.cascade_count; request.cascade++) {
        qs_cascade *cascade = &shadow->cascades[request.cascade];
        for (request.kind = QS_CASTER; request.kind <= QS_SAMPLE; request.kind++) {
            qs_matrix_memo *memo = &cascade->memo[request.kind];
            qs_row rows[3];
            float cells[16];
            (void)qs_make_rows(rows, &request);
            qs_store_rows(cells, layout, rows);
            memcpy(memo->cells, cells, sizeof memo->cells);
            for (int axis = 0; axis < 3; axis++) {
                qs_axis line;
                (void)qs_output_axis(&line, &request, axis);
                const int32_t unit =
                    line.scale < 0 ? plan->unit[QS_PAIR(axis)] : -plan->unit[QS_PAIR(axis)];
                memo->offset[axis] = rows[axis].translation - qs_mul(cascade->index[axis], unit);
                shadow->memo_unit[request.kind][axis] = unit;
                shadow->memo_shift[request.kind][axis] = (uint8_t)rows[axis].translation_shift;
                shadow->translation_at[axis] = (uint8_t)qs_cell(layout, axis, 3);
            }
        }
    }
    shadow->memo_count = (uint8_t)plan->config.cascade_count;
}

static QS_COLD qs_status build(float out[16], const qs_shadow *shadow, int cascade,
                               const qs_vec3 *origin, int kind)
{
    const qs_request request = {shadow, origin, cascade, kind};
    qs_row rows[3];
    const qs_status status = out && shadow ? qs_make_rows(rows, &request) : QS_ERR_NULL;
    if (status == QS_OK)
        qs_store_rows(out, shadow->plan.backend.layout, rows);
    return status;
}

QS_HOT qs_status export_matrix(float out[16], const qs_shadow *shadow, int cascade,
                               const qs_vec3 *origin, int kind)
{
    if (origin || !out || !shadow || shadow->stage != QS_STAGE_STEADY ||
        (unsigned)cascade >= shadow->memo_count)
        return build(out, shadow, cascade, origin, kind);
    const qs_cascade *window = &shadow->cascades[cascade];
    const qs_matrix_memo *memo = &window->memo[kind];
    *(memo_cells *)out = *(const memo_cells *)memo->cells;
    QS_UNROLL
    for (int i = 12; i < 16; i++)
        qs_store_bits(&out[i], i < 15 ? 0 : QS_FLOAT_ONE_BITS);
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
    return export_matrix(out, shadow, cascade, origin, QS_CASTER);
}

qs_status qs_sample_matrix_f32(float out[16], const qs_shadow *shadow, int cascade,
                               const qs_vec3 *origin)
{
    return export_matrix(out, shadow, cascade, origin, QS_SAMPLE);
}
