/* A matrix's rows in the backend's conventions, as wide numbers that any format is rounded from. */
#ifndef QSHADOW_ROWS_H
#define QSHADOW_ROWS_H

#include "../src/grid.h"
#include "../src/ieee.h"

enum { QS_CASTER, QS_SAMPLE };

typedef struct qs_row {
    int64_t translation; /* times 2^translation_shift */
    int32_t linear[3];   /* times 2^linear_shift */
    int translation_shift, linear_shift;
} qs_row;

/* Which matrix. */
typedef struct qs_request {
    const qs_shadow *shadow;
    const qs_vec3 *origin;
    int cascade;
    int kind;
} qs_request;

/* Cell (row, column) of a 4x4 matrix is at first + row * down + column * across. */
typedef struct qs_strides {
    int first, down, across;
} qs_strides;

QS_HOT qs_strides qs_strides_of(int layout)
{
    qs_strides strides = {0, 4, 1};
    if (layout == QS_LAYOUT_COLUMN_MAJOR) {
        strides.down = 1;
        strides.across = 4;
    } else if (layout == QS_LAYOUT_PICA) {
        strides.first = 3;
        strides.across = -1;
    }
    return strides;
}

QS_HOT int qs_cell(const qs_strides *strides, int row, int column)
{
    return strides->first + row * strides->down + column * strides->across;
}

QS_HOT qs_status qs_check_request(const qs_request *request)
{
    const qs_status status = qs_check(request->shadow, QS_STAGE_VIEWED, request->cascade);
    if (status != QS_OK || request->kind == QS_CASTER)
        return status;
    return qs_wraps_in_atlas(&request->shadow->plan.config) ? QS_ERR_WRAP_ATLAS : QS_OK;
}

QS_HOT int qs_count_depth(qs_counting *out, const qs_request *request)
{
    const qs_plan *plan = &request->shadow->plan;
    const bool caster = request->kind == QS_CASTER;
    const int clip = caster ? plan->backend.clip_z : QS_CLIP_ZERO_TO_ONE;
    const int32_t span = plan->span;
    if (caster)
        out->start = qs_matrix_constant(plan, &request->shadow->cascades[request->cascade].fit);
    if (plan->config.reversed_z && !(caster && plan->backend.reversal == QS_REVERSE_PSP_RANGE))
        qs_count_back(out, span);
    if (clip == QS_CLIP_ZERO_TO_MINUS_ONE)
        qs_count_back(out, 0);
    else if (clip != QS_CLIP_ZERO_TO_ONE)
        out->start -= clip == QS_CLIP_MINUS_ONE_TO_ONE ? span >> 1 : span;
    return QS_STEP_SHIFT - (clip == QS_CLIP_MINUS_ONE_TO_ONE);
}

/* Counts an axis from where the matrix's output is 0. Returns shift: a cell is plan.unit * 2^-shift
 * of output. */
QS_HOT int qs_count_output(qs_counting *out, const qs_request *request, int axis)
{
    const qs_plan *plan = &request->shadow->plan;
    out->start = 0;
    out->backward = false;
    if (axis == 2)
        return qs_count_depth(out, request);
    if (request->kind == QS_CASTER)
        return plan->texel_shift - 1;
    *out = qs_count_lookups(plan, axis);
    out->start += (qs_tile_corner(&plan->config, request->cascade, axis) +
                   qs_wrap(request->shadow, request->cascade, axis)) *
                  QS_STEP;
    return plan->texel_shift + qs_tile_bits(&plan->config, axis);
}

/* The parts of a row that gives unit * 2^-shift for each cell of line. unit is in [2^30, 2^31).
 * The translation is times 2^shift, and a linear entry times 2^(shift + qs_gain's). */
QS_HOT int64_t qs_translation(const qs_axis *line, const qs_vec3 *origin, int32_t unit)
{
    return qs_mul_q32(qs_axis_at(line, origin), unit);
}

QS_HOT int32_t qs_linear_entry(const qs_axis *line, int i, int32_t gain)
{
    return (qs_sign(line->scale) | 1) *
           (int32_t)(qs_mul(qs_opaque(line->direction[i]), gain) >> 30);
}

QS_HOT void qs_store_linear(float *first, int stride, const qs_axis *line, int32_t unit, int shift)
{
    int gain_shift;
    const int32_t gain = qs_gain(&gain_shift, fix16_abs(line->scale), unit);
    QS_UNROLL
    for (int i = 0; i < 3; i++, first += stride)
        qs_store_word(first, qs_linear_entry(line, i, gain), shift + gain_shift);
}

/* The matrix's last row: 0, 0, 0, 1. */
QS_HOT void qs_store_last_row(float out[16], const qs_strides *strides)
{
    QS_UNROLL
    for (int i = 0; i < 4; i++)
        qs_store_bits(&out[qs_cell(strides, 3, i)], i < 3 ? 0 : QS_FLOAT_ONE_BITS);
}

/* Checks the request, and makes the rows for x, y and z as the matrix's number format holds them.
 */
qs_status qs_make_rows(qs_row rows[3], const qs_request *request);

void qs_store_rows(float out[16], int layout, const qs_row rows[3]);

#endif
