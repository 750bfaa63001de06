/* The matrices in fixed point, and the caster matrix as a view and a projection. */
#include "rows.h"

/* Exact: qs_make_rows has rounded each value to the format already. */
static qs_status convert_rows(int32_t out[3][4], const qs_plan *plan, const qs_row rows[3])
{
    const int bits = plan->config.fraction_bits;
    if (!bits)
        return QS_ERR_FRACTION_BITS;
    for (int axis = 0; axis < 3; axis++) {
        const qs_row *row = &rows[axis];
        const int down = row->linear_shift - bits;
        QS_UNROLL
        for (int i = 0; i < 3; i++) {
            const int32_t entry = row->linear[i];
            if (QS_RARELY(down < 0 && qs_magnitude(entry) >> (31 + down)))
                return QS_ERR_FORMAT;
            out[axis][i] = down < 0 ? (int32_t)((uint32_t)entry << -down) : entry >> down;
        }
        const int64_t translation = row->translation >> (row->translation_shift - bits);
        out[axis][3] = qs_saturate(translation);
        if (out[axis][3] != translation)
            return QS_ERR_ORIGIN;
    }
    return QS_OK;
}

static void store_fixed(int32_t out[16], const qs_plan *plan, int32_t rows[3][4])
{
    const qs_strides strides = qs_strides_of(plan->backend.layout);
    QS_UNROLL
    for (int column = 0; column < 4; column++) {
        QS_UNROLL
        for (int row = 0; row < 3; row++)
            out[qs_cell(&strides, row, column)] = rows[row][column];
        out[qs_cell(&strides, 3, column)] =
            column < 3 ? 0 : INT32_C(1) << plan->config.fraction_bits;
    }
}

static qs_status export_fixed(int32_t out[16], const qs_request *request)
{
    qs_row rows[3];
    int32_t cells[3][4];
    qs_status status = out ? qs_make_rows(rows, request) : QS_ERR_NULL;
    if (status == QS_OK)
        status = convert_rows(cells, &request->shadow->plan, rows);
    if (status == QS_OK)
        store_fixed(out, &request->shadow->plan, cells);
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
        projection[axis].translation = view[axis].translation;
        projection[axis].translation_shift = view[axis].translation_shift;
        QS_UNROLL
        for (int i = 0; i < 3; i++)
            projection[axis].linear[i] = i == axis;
        projection[axis].linear_shift = (int)fix16_max(view[axis].linear_shift - 30, 0);
        view[axis].linear_shift -= projection[axis].linear_shift;
        view[axis].translation = 0;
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
    int32_t cells[2][3][4];
    qs_status status =
        view && projection ? split_rows(rows[0], rows[1], shadow, cascade, origin) : QS_ERR_NULL;
    for (int i = 0; status == QS_OK && i < 2; i++)
        status = convert_rows(cells[i], &shadow->plan, rows[i]);
    if (status == QS_OK) {
        store_fixed(view, &shadow->plan, cells[0]);
        store_fixed(projection, &shadow->plan, cells[1]);
    }
    return status;
}
