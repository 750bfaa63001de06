/* The matrices in fixed point, and the caster matrix as a view and a projection. */
#include <string.h>

#include "rows.h"

/* Exact: qs_make_rows has rounded the value to the format already. A shift is negative only
 * for a linear part, which has 31 bits. False if the result does not fit. */
static bool to_fixed(int32_t *out, int64_t value, int shift)
{
    value = shift < 0 ? value * (INT64_C(1) << -shift) : value >> shift;
    *out = qs_saturate(value);
    return *out == value;
}

static qs_status convert_rows(int32_t out[16], const qs_plan *plan, const qs_row rows[3])
{
    const int bits = plan->config.fraction_bits, layout = plan->backend.layout;
    if (!bits)
        return QS_ERR_FRACTION_BITS;
    memset(out, 0, 16 * sizeof *out);
    out[qs_cell(layout, 3, 3)] = INT32_C(1) << bits;
    for (int axis = 0; axis < 3; axis++) {
        const qs_row *row = &rows[axis];
        for (int i = 0; i < 3; i++)
            if (!to_fixed(&out[qs_cell(layout, axis, i)], row->linear[i], row->linear_shift - bits))
                return QS_ERR_FORMAT;
        if (!to_fixed(&out[qs_cell(layout, axis, 3)], row->translation,
                      row->translation_shift - bits))
            return QS_ERR_ORIGIN;
    }
    return QS_OK;
}

static qs_status export_fixed(int32_t out[16], const qs_request *request)
{
    qs_row rows[3];
    int32_t cells[16];
    qs_status status = out ? qs_make_rows(rows, request) : QS_ERR_NULL;
    if (status == QS_OK)
        status = convert_rows(cells, &request->shadow->plan, rows);
    if (status == QS_OK)
        memcpy(out, cells, sizeof cells);
    return status;
}

qs_status qs_caster_matrix_fixed(int32_t out[16], const qs_shadow *shadow, int cascade,
                                 const qs_vec3 *origin)
{
    const qs_request request = {shadow, origin, cascade, QS_CASTER};
    return export_fixed(out, &request);
}

qs_status qs_sample_matrix_fixed(int32_t out[16], const qs_shadow *shadow, int cascade,
                                 const qs_vec3 *origin)
{
    const qs_request request = {shadow, origin, cascade, QS_SAMPLE};
    return export_fixed(out, &request);
}

/* The projection's scales are powers of two, so the product loses nothing in any format. */
static qs_status split_rows(qs_row view[3], qs_row projection[3], const qs_shadow *shadow,
                            int cascade, const qs_vec3 *origin)
{
    const qs_request request = {shadow, origin, cascade, QS_CASTER};
    const qs_status status = qs_make_rows(view, &request);
    for (int axis = 0; status == QS_OK && axis < 3; axis++) {
        projection[axis] = view[axis];
        for (int i = 0; i < 3; i++)
            projection[axis].linear[i] = i == axis;
        view[axis].translation = 0;
        view[axis].linear_shift = (uint8_t)fix16_min(view[axis].linear_shift, 30);
        projection[axis].linear_shift =
            (uint8_t)(projection[axis].linear_shift - view[axis].linear_shift);
    }
    return status;
}

qs_status qs_caster_split_f32(float view[16], float projection[16], const qs_shadow *shadow,
                              int cascade, const qs_vec3 *origin)
{
    qs_row rows[2][3];
    const qs_status status =
        view && projection ? split_rows(rows[0], rows[1], shadow, cascade, origin) : QS_ERR_NULL;
    if (status == QS_OK) {
        qs_store_rows(view, shadow->plan.backend.layout, rows[0]);
        qs_store_rows(projection, shadow->plan.backend.layout, rows[1]);
    }
    return status;
}

qs_status qs_caster_split_fixed(int32_t view[16], int32_t projection[16], const qs_shadow *shadow,
                                int cascade, const qs_vec3 *origin)
{
    qs_row rows[2][3];
    int32_t cells[2][16];
    qs_status status =
        view && projection ? split_rows(rows[0], rows[1], shadow, cascade, origin) : QS_ERR_NULL;
    for (int i = 0; status == QS_OK && i < 2; i++)
        status = convert_rows(cells[i], &shadow->plan, rows[i]);
    if (status == QS_OK) {
        memcpy(view, cells[0], sizeof cells[0]);
        memcpy(projection, cells[1], sizeof cells[1]);
    }
    return status;
}
