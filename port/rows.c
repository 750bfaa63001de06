#include "rows.h"

#include "../src/ieee.h"

qs_status qs_check_request(const qs_request *request)
{
    const qs_status status = qs_check(request->shadow, QS_STAGE_VIEWED, request->cascade);
    if (status != QS_OK || request->kind == QS_CASTER)
        return status;
    const qs_config *config = &request->shadow->plan.config;
    return config->cache == QS_CACHE_WRAP && qs_tile_bits(config, 0) ? QS_ERR_CACHE : QS_OK;
}

/* Returns the scale, as qs_output_axis does. */
QS_HOT int count_depth(qs_counting *out, const qs_request *request)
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
    return clip == QS_CLIP_MINUS_ONE_TO_ONE;
}

int qs_output_axis(qs_axis *out, const qs_request *request, int axis)
{
    const qs_shadow *shadow = request->shadow;
    const qs_config *config = &shadow->plan.config;
    qs_counting counting = {0, false};
    int scale_bits = 1;
    if (axis == 2) {
        scale_bits = count_depth(&counting, request);
    } else if (request->kind == QS_SAMPLE) {
        counting = qs_count_lookups(&shadow->plan, axis);
        counting.start += (qs_tile_corner(config, request->cascade, axis) +
                           qs_wrap(shadow, request->cascade, axis)) *
                          QS_STEP;
        scale_bits = -qs_tile_bits(config, axis);
    }
    qs_grid_axis(out, shadow, request->cascade, axis, &counting);
    return scale_bits;
}

void qs_make_translation(qs_row *out, qs_axis *line, const qs_request *request, int axis)
{
    const qs_plan *plan = &request->shadow->plan;
    out->translation_shift =
        (uint8_t)(plan->unit_shift[QS_PAIR(axis)] - qs_output_axis(line, request, axis));
    out->translation = qs_mul_q32(qs_axis_at(line, request->origin), plan->unit[QS_PAIR(axis)]);
}

void qs_make_row(qs_row *out, const qs_request *request, int axis)
{
    qs_axis line;
    int shift;
    qs_make_translation(out, &line, request, axis);
    const int32_t gain = qs_gain(&shift, &request->shadow->plan, fix16_abs(line.scale), axis);
    out->backward = line.scale < 0;
    out->linear_shift = (uint8_t)(out->translation_shift + shift);
    QS_UNROLL
    for (int i = 0; i < 3; i++) {
        const int32_t entry = (int32_t)(qs_mul(line.direction[i], gain) >> 30);
        out->linear[i] = out->backward ? -entry : entry;
    }
}

void qs_store_row(float out[16], int layout, int axis, const qs_row *row)
{
    float *cell = &out[qs_cell(layout, axis, 0)];
    const int step = qs_cell(layout, 0, 1) - qs_cell(layout, 0, 0);
    QS_UNROLL
    for (int i = 0; i < 3; i++, cell += step)
        qs_store_word(cell, row->linear[i], row->linear_shift);
    qs_store_float(cell, row->translation, row->translation_shift);
    cell = &out[qs_cell(layout, 3, 0)];
    qs_store_bits(cell + axis * step, 0);
    qs_store_bits(cell + 3 * step, QS_FLOAT_ONE_BITS);
}

void qs_store_rows(float out[16], int layout, const qs_row rows[3])
{
    for (int axis = 0; axis < 3; axis++)
        qs_store_row(out, layout, axis, &rows[axis]);
}

void qs_store_axis(float out[4], const qs_axis *axis, int64_t at_origin, int32_t factor, int shift)
{
    for (int i = 0; i < 3; i++)
        qs_store_float(&out[i], qs_mul_q32(qs_mul(axis->direction[i], axis->scale), factor),
                       shift + 16);
    qs_store_float(&out[3], qs_mul_q32(at_origin, factor), shift);
}
