#include "rows.h"

#include "../src/coarse.h"
#include "../src/ieee.h"

int qs_cell(int layout, int row, int column)
{
    return layout == QS_LAYOUT_COLUMN_MAJOR
               ? 4 * column + row
               : 4 * row + (layout == QS_LAYOUT_PICA ? 3 - column : column);
}

int qs_output_axis(qs_axis *out, const qs_request *request, int axis)
{
    const qs_shadow *shadow = request->shadow;
    const qs_plan *plan = &shadow->plan;
    const int64_t span = qs_axis_span(plan, axis);
    if (request->kind == QS_SAMPLE) {
        qs_receiver_axis(out, shadow, request->cascade, axis);
        if (axis < 2) {
            out->offset += (qs_tile_corner(&plan->config, request->cascade, axis) +
                            qs_wrap(shadow, request->cascade, axis)) *
                           QS_Q32_ONE;
            return -qs_tile_bits(&plan->config, axis);
        }
        if (plan->config.reversed_z)
            qs_axis_flip(out, span);
        return 0;
    }

    /* The viewport does these two flips, so the matrix undoes them. */
    qs_caster_axis(out, shadow, request->cascade, axis);
    if (axis == 2 ? plan->config.reversed_z && plan->backend.reversal == QS_REVERSE_PSP_RANGE
                  : axis == 1 && plan->backend.v_flipped)
        qs_axis_flip(out, span);
    const int clip = axis < 2 ? QS_CLIP_MINUS_ONE_TO_ONE : plan->backend.clip_z;
    if (clip == QS_CLIP_ZERO_TO_MINUS_ONE)
        qs_axis_flip(out, 0);
    else if (clip != QS_CLIP_ZERO_TO_ONE)
        out->offset -= clip == QS_CLIP_MINUS_ONE_TO_ONE ? span / 2 : span;
    return clip == QS_CLIP_MINUS_ONE_TO_ONE;
}

/* Rounds a row to what the format keeps. A translation first goes to a fixed place, so that its
 * rounding is the same wherever the window is. */
static qs_status fit_format(qs_row *row, const qs_plan *plan, int axis, int gain_shift)
{
    const int lost_bits = qs_coarse_lost_bits(plan, gain_shift, axis);
    for (int i = 0; i < 3; i++)
        row->linear[i] = (int32_t)qs_round_to(row->linear[i], lost_bits);
    const int bits = plan->config.fraction_bits;
    const int place_bits = bits && axis == 2 ? bits : qs_coarse_place_bits(plan, axis);
    const int64_t placed =
        qs_round_to(row->translation, plan->unit_shift[QS_PAIR(axis)] - place_bits);
    row->translation = placed;
    const int excess =
        qs_bit_length((uint64_t)(placed < 0 ? -placed : placed)) - plan->backend.float_bits;
    if (bits || excess <= 0)
        return QS_OK;

    /* A short float may lose up to 1/16 texel more, and no depth. */
    row->translation = qs_round_to(placed, excess);
    const uint32_t error = qs_magnitude(qs_saturate(row->translation - placed));
    return error > (axis < 2 ? (uint32_t)plan->unit[QS_ACROSS] / 16 : 0) ? QS_ERR_ORIGIN : QS_OK;
}

static qs_status make_row(qs_row *row, const qs_request *request, int axis)
{
    const qs_plan *plan = &request->shadow->plan;
    qs_axis line;
    int gain_shift;
    const int scale_bits = qs_output_axis(&line, request, axis);
    const int32_t gain = qs_gain(&gain_shift, plan, fix16_abs(line.scale), axis);
    QS_UNROLL
    for (int i = 0; i < 3; i++) {
        const int32_t entry = (int32_t)(qs_mul(line.direction[i], gain) >> 30);
        row->linear[i] = line.scale < 0 ? -entry : entry;
    }
    row->linear_shift = (int16_t)(gain_shift - scale_bits);
    row->translation = qs_mul_q32(qs_axis_at(&line, request->origin), plan->unit[QS_PAIR(axis)]);
    row->translation_shift = (int16_t)(plan->unit_shift[QS_PAIR(axis)] - scale_bits);
    return plan->traits & QS_TRAIT_COARSE ? fit_format(row, plan, axis, gain_shift) : QS_OK;
}

qs_status qs_make_rows(qs_row rows[3], const qs_request *request)
{
    qs_status status = qs_check(request->shadow, QS_STAGE_VIEWED, request->cascade);
    if (status == QS_OK && request->kind == QS_SAMPLE &&
        request->shadow->plan.config.cache == QS_CACHE_WRAP &&
        qs_tile_bits(&request->shadow->plan.config, 0))
        return QS_ERR_CACHE;
    for (int axis = 0; status == QS_OK && axis < 3; axis++)
        status = make_row(&rows[axis], request, axis);
    return status;
}

void qs_store_rows(float out[16], int layout, const qs_row rows[3])
{
    for (int column = 0; column < 4; column++) {
        for (int axis = 0; axis < 3; axis++) {
            const qs_row *row = &rows[axis];
            qs_store_float(&out[qs_cell(layout, axis, column)],
                           column < 3 ? row->linear[column] : row->translation,
                           column < 3 ? row->linear_shift : row->translation_shift);
        }
        qs_store_bits(&out[qs_cell(layout, 3, column)], column < 3 ? 0 : QS_FLOAT_ONE_BITS);
    }
}

void qs_store_axis(float out[4], const qs_axis *axis, int64_t at_origin, int32_t factor, int shift)
{
    for (int i = 0; i < 3; i++)
        qs_store_float(&out[i], qs_mul_q32(qs_mul(axis->direction[i], axis->scale), factor),
                       shift + 16);
    qs_store_float(&out[3], qs_mul_q32(at_origin, factor), shift);
}
