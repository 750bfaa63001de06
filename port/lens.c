/* A config's lens from a field of view, or from the eyes that it must hold. */
#include "../src/internal.h"

/* Taylor's series in Q2.30, for an angle up to pi/2 whose square is given in Q3.29: the cosine when
 * last is even, else sine / angle. libfixmath's tangent is 0.35% short at 60 degrees. */
static qs_q30 series(int32_t square, int32_t last)
{
    qs_q30 sum = QS_Q30_ONE;
    for (int32_t power = last; power > 1; power -= 2)
        sum = QS_Q30_ONE - (qs_q30)(qs_mul(square / (power * (power - 1)), sum) >> 29);
    return sum;
}

qs_status qs_config_set_fov(qs_config *config, fix16_t degrees, fix16_t aspect)
{
    if (!config)
        return QS_ERR_NULL;
    if (degrees <= 0 || degrees > F16(179) || aspect <= 0)
        return QS_ERR_FIELD_OF_VIEW;
    /* The factor is pi / 360 * 2^37. Four places more outweigh all the rounding below. */
    const qs_q30 half_angle = (qs_q30)(qs_mul(degrees, 1199381129) >> 23) + 4;
    const int32_t square = (int32_t)(qs_mul(half_angle, half_angle) >> 31);
    const fix16_t tangent =
        qs_quotient(qs_mul(half_angle, series(square, 15)) >> 14, series(square, 16)) + 1;
    const fix16_t across = qs_mul_up(tangent, aspect);
    if (across == INT32_MAX)
        return QS_ERR_RANGE;
    config->tan_half_x = across;
    config->tan_half_y = tangent;
    return QS_OK;
}

static void set_range(fix16_t *center, fix16_t *half, fix16_t low, fix16_t high, bool centered)
{
    *center = centered ? 0 : (low >> 1) + (high >> 1);
    *half = fix16_max(qs_saturate((int64_t)high - *center), qs_saturate((int64_t)*center - low));
}

qs_status qs_config_set_eyes(qs_config *config, const qs_eye *eyes, size_t count)
{
    if (!config || !eyes)
        return QS_ERR_NULL;
    if (count == 0)
        return QS_ERR_LENS;
    qs_eye all = {INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN, 0};
    for (const qs_eye *eye = eyes; eye < eyes + count; eye++) {
        if (eye->tan_left >= eye->tan_right || eye->tan_bottom >= eye->tan_top)
            return QS_ERR_LENS;
        all.tan_left = fix16_min(all.tan_left, eye->tan_left);
        all.tan_right = fix16_max(all.tan_right, eye->tan_right);
        all.tan_bottom = fix16_min(all.tan_bottom, eye->tan_bottom);
        all.tan_top = fix16_max(all.tan_top, eye->tan_top);
        all.offset = fix16_max(all.offset, qs_saturate(qs_magnitude(eye->offset)));
    }
    const bool centered =
        all.tan_left <= 0 && all.tan_right >= 0 && all.tan_bottom <= 0 && all.tan_top >= 0;
    set_range(&config->tan_center_x, &config->tan_half_x, all.tan_left, all.tan_right, centered);
    set_range(&config->tan_center_y, &config->tan_half_y, all.tan_bottom, all.tan_top, centered);
    config->half_width = all.offset;
    config->half_height = 0;
    return QS_OK;
}
