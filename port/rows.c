#include "rows.h"

QS_HOT void make_row(qs_row *out, const qs_axis *line, const qs_vec3 *origin, int32_t unit,
                     int shift)
{
    out->translation = qs_translation(line, origin, unit);
    out->translation_shift = shift;
    const int32_t gain = qs_gain(&out->linear_shift, fix16_abs(line->scale), unit);
    out->linear_shift += shift;
    QS_UNROLL
    for (int i = 0; i < 3; i++)
        out->linear[i] = qs_linear_entry(line, i, gain);
}

qs_status qs_make_rows(qs_row rows[3], const qs_request *request)
{
    const qs_status status = qs_check_request(request);
    if (status != QS_OK)
        return status;
    const qs_plan *plan = &request->shadow->plan;
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        qs_axis line;
        qs_counting counting;
        const int shift = qs_count_output(&counting, request, axis);
        qs_grid_axis(&line, request->shadow, request->cascade, axis, &counting);
        make_row(&rows[axis], &line, request->origin, plan->unit[QS_PAIR(axis)], shift);
    }
    return plan->traits & QS_TRAIT_COARSE ? plan->backend.rounding->fit_rows(rows, plan) : QS_OK;
}

void qs_store_rows(float out[16], int layout, const qs_row rows[3])
{
    const qs_strides strides = qs_strides_of(layout);
    for (int axis = 0; axis < 3; axis++) {
        const qs_row *row = &rows[axis];
        QS_UNROLL
        for (int i = 0; i < 3; i++)
            qs_store_word(&out[qs_cell(&strides, axis, i)], row->linear[i], row->linear_shift);
        qs_store_wide(&out[qs_cell(&strides, axis, 3)], row->translation, row->translation_shift);
    }
    qs_store_last_row(out, &strides);
}
