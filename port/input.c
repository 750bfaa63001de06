/* Positions, directions and cameras from other number formats. */
#include "../src/ieee.h"
#include "rows.h"

/* How far a view matrix may be from a rotation: its error times the distance moves the eye. */
#define ROTATION_TOLERANCE (QS_Q30_ONE >> 12)

static void set_vector(qs_vec3 *out, const int32_t value[3])
{
    out->x = value[0];
    out->y = value[1];
    out->z = value[2];
}

/* value * 2^-shift to nearest, ties away from zero; shift is -16 to 62. */
static qs_status rescale(qs_vec3 *out, const int64_t value[3], int shift)
{
    int32_t scaled[3];
    for (int i = 0; i < 3; i++) {
        const int64_t size = value[i] < 0 ? -value[i] : value[i];
        const int64_t rounded = shift < 0 ? size << -shift : qs_round_to(size, shift) >> shift;
        const int64_t result = value[i] < 0 ? -rounded : rounded;
        scaled[i] = qs_saturate(result);
        if (scaled[i] != result)
            return QS_ERR_RANGE;
    }
    set_vector(out, scaled);
    return QS_OK;
}

static void set_unit(qs_vec3 *out, const qs_q30 unit[3], int sign)
{
    const int64_t value[3] = {(int64_t)sign * unit[0], (int64_t)sign * unit[1],
                              (int64_t)sign * unit[2]};
    (void)rescale(out, value, 14);
}

static qs_status load_vector(qs_vec3 *out, const float value[3], int shift)
{
    int32_t loaded[3];
    qs_status status = QS_OK;
    for (int i = 0; status == QS_OK && i < 3; i++)
        status = qs_load_float(&loaded[i], &value[i], shift);
    if (status == QS_OK)
        set_vector(out, loaded);
    return status;
}

qs_status qs_fix16_from_f32(fix16_t *out, float value)
{
    return out ? qs_load_float(out, &value, 16) : QS_ERR_NULL;
}

qs_status qs_vec3_from_f32(qs_vec3 *out, const float value[3])
{
    return out && value ? load_vector(out, value, 16) : QS_ERR_NULL;
}

qs_status qs_vec3_from_fixed(qs_vec3 *out, int32_t x, int32_t y, int32_t z, int fraction_bits)
{
    const int64_t value[3] = {x, y, z};
    if (!out)
        return QS_ERR_NULL;
    return fraction_bits < 0 || fraction_bits > 31 ? QS_ERR_FRACTION_BITS
                                                   : rescale(out, value, fraction_bits - 16);
}

qs_status qs_direction_from_f32(qs_vec3 *out, const float value[3])
{
    qs_vec3 direction;
    if (!out || !value)
        return QS_ERR_NULL;
    int32_t exponent = -127;
    for (int i = 0; i < 3; i++)
        exponent = fix16_max(exponent, qs_float_exponent(&value[i]));
    const qs_status status = load_vector(&direction, value, 29 - (int)exponent);
    if (status != QS_OK)
        return status;
    if (!(direction.x | direction.y | direction.z))
        return QS_ERR_LIGHT;
    *out = direction;
    return QS_OK;
}

qs_status qs_forward_from_target(qs_vec3 *out, const qs_vec3 *eye, const qs_vec3 *target)
{
    if (!out || !eye || !target)
        return QS_ERR_NULL;
    const int64_t way[3] = {(int64_t)target->x - eye->x, (int64_t)target->y - eye->y,
                            (int64_t)target->z - eye->z};
    qs_vec3 forward;
    qs_q30 unit[3];
    if (rescale(&forward, way, 0) != QS_OK)
        (void)rescale(&forward, way, 2);
    if (!qs_normalize(unit, forward.x, forward.y, forward.z))
        return QS_ERR_FORWARD;
    set_unit(out, unit, 1);
    return QS_OK;
}

/* The rotation in Q2.30 and the translation in Q17.15, which holds that of any eye in range. */
static qs_status load_view(qs_q30 rotation[3][3], int32_t translation[3], const float matrix[16],
                           int layout)
{
    for (int row = 3; row >= 0; row--) {
        for (int column = 0; column < 4; column++) {
            const bool moves = row < 3 && column == 3;
            int32_t value = 0;
            const qs_status status =
                qs_load_float(&value, &matrix[qs_cell(layout, row, column)], moves ? 15 : 30);
            if (status == QS_ERR_NOT_FINITE || (moves && status != QS_OK))
                return status;
            if (moves)
                translation[row] = value;
            else if (status != QS_OK ||
                     (row < 3 ? qs_magnitude(value) > QS_Q30_ONE + ROTATION_TOLERANCE
                              : qs_magnitude(
                                    qs_saturate((int64_t)value - (column == 3 ? QS_Q30_ONE : 0))) >
                                    ROTATION_TOLERANCE))
                return QS_ERR_VIEW_MATRIX;
            else if (row < 3)
                rotation[row][column] = value;
        }
    }
    return QS_OK;
}

static bool is_rotation(qs_q30 rows[3][3])
{
    for (int i = 0; i < 3; i++)
        for (int j = 0; j <= i; j++)
            if (qs_magnitude(qs_saturate((qs_dot(rows[i], rows[j]) >> 30) -
                                         (i == j ? QS_Q30_ONE : 0))) > ROTATION_TOLERANCE)
                return false;
    return true;
}

qs_status qs_view_from_matrix_f32(qs_view *out, const float matrix[16], int layout,
                                  bool left_handed)
{
    qs_q30 rotation[3][3];
    int32_t translation[3];
    if (!out || !matrix)
        return QS_ERR_NULL;
    if (layout < QS_LAYOUT_COLUMN_MAJOR || layout > QS_LAYOUT_PICA)
        return QS_ERR_LAYOUT;
    qs_status status = load_view(rotation, translation, matrix, layout);
    if (status != QS_OK)
        return status;
    if (!is_rotation(rotation))
        return QS_ERR_VIEW_MATRIX;

    int64_t eye[3];
    for (int i = 0; i < 3; i++)
        eye[i] = -qs_dot_xyz(translation, rotation[0][i], rotation[1][i], rotation[2][i]);
    status = rescale(&out->eye, eye, 29);
    if (status == QS_OK) {
        set_unit(&out->right, rotation[0], 1);
        set_unit(&out->up, rotation[1], 1);
        set_unit(&out->forward, rotation[2], left_handed ? 1 : -1);
    }
    return status;
}
