/* Grids for matrix formats that cannot hold the exact one: fixed point, and 24-bit floats.
 *
 * The linear part is rounded first, after shrinking it by as much as the rounding can distort the
 * window, so the slice still fits. The window is then snapped again on that rounded grid. */
#include "rows.h"

/* Beyond this share, too much resolution is lost and shadows fall visibly askew. */
#define MAX_SHRINK (QS_Q30_ONE / 8)

/* The rounded direction is good to 2^-28, so the last bits cannot be recovered from it. */
#define LEAST_LOST_BITS 6

typedef struct rounding {
    int32_t gain;
    int32_t inverse; /* 2^59 / gain */
    int lost_bits;
    qs_q30 shrink;
} rounding;

/* Fraction bits of the window that the translations of both matrices keep. */
static int place_bits(const qs_plan *plan, int axis)
{
    const int bits = plan->config.fraction_bits;
    if (axis == 2)
        return bits ? (int)fix16_min(bits, 16) : 14;
    return bits ? bits - qs_tile_bits(&plan->config, 0) : plan->backend.float_bits - 1;
}

/* Low bits of a linear part, scaled as qs_gain's result, that the format loses. */
static int lost_bits(const qs_plan *plan, int gain_shift, int axis)
{
    const int bits = plan->config.fraction_bits;
    if (!bits)
        return 30 - plan->backend.float_bits;
    return (int)fix16_max(plan->unit_shift[QS_PAIR(axis)] + gain_shift - bits +
                              (axis < 2 && qs_tile_bits(&plan->config, axis)),
                          LEAST_LOST_BITS);
}

static void plan_rounding(rounding *out, const qs_plan *plan, const qs_fit *fit, int axis)
{
    int shift;
    out->gain = qs_gain(&shift, plan, fit->scale[QS_PAIR(axis)], axis);
    out->inverse = qs_quotient(INT64_C(1) << 59, out->gain);
    out->lost_bits = lost_bits(plan, shift, axis);
    /* Three entries, each off by half a place: sqrt 3 / 2 of a place, taken as 7/8. */
    out->shrink = out->lost_bits > 27 ? QS_Q30_ONE
                                      : ((out->inverse >> (29 - out->lost_bits)) + 1) / 8 * 7 + 8;
    /* Depth is also distorted by the way across the window. */
    if (axis == 2)
        out->shrink = qs_mul_up(
            out->shrink,
            fix16_one + fix16_min(qs_ratio(fit->size[QS_ACROSS],
                                           qs_quotient(INT64_C(1) << 48, fit->scale[QS_ALONG])),
                                  QS_Q30_ONE));
}

static bool is_fraction_bits(int bits)
{
    return bits == 0 || (bits >= 8 && bits <= 30);
}

static qs_status check_format(const qs_plan *plan)
{
    const uint32_t size = plan->config.resolution;
    if (!is_fraction_bits(plan->config.fraction_bits))
        return QS_ERR_FRACTION_BITS;
    if (plan->traits & QS_TRAIT_SCROLLS)
        return QS_ERR_CACHE;
    /* A whole texel must be a whole number of the format's places. */
    if ((size & (size - 1)) || (size - 1) >> place_bits(plan, 0) ||
        (plan->config.fraction_bits && plan->backend.float_bits < 24))
        return QS_ERR_FORMAT;
    return QS_OK;
}

/* Translations rounded from two origins disagree by up to a place along each axis. */
static fix16_t spare_slope(const qs_plan *plan)
{
    return (fix16_t)(plan->config.resolution << 17 >> place_bits(plan, 0));
}

/* Whole places of the format, and one more for the rounding of two translations. */
static int32_t pad_constant(const qs_plan *plan, int32_t constant)
{
    const int32_t place = QS_Q30_ONE >> place_bits(plan, 2);
    return (constant + 2 * place - 1) & -place;
}

/* Whether the format can hold this cascade under every light. */
static qs_status check_fit(const qs_plan *plan, const qs_fit *fit)
{
    for (int axis = 0; axis < 3; axis += 2) {
        rounding format;
        plan_rounding(&format, plan, fit, axis);
        if (format.shrink > MAX_SHRINK)
            return QS_ERR_FORMAT;
    }
    return QS_OK;
}

/* Turns an exact axis into the format's. */
static void coarsen(qs_axis *out, const qs_shadow *shadow, int cascade, int axis)
{
    const qs_plan *plan = &shadow->plan;
    const qs_cascade *window = &shadow->cascades[cascade];
    const int places = place_bits(plan, axis);
    rounding format;
    plan_rounding(&format, plan, &window->fit, axis);
    /* Room for the translation's rounding, and for the constant bias's. */
    format.shrink += 6 * (QS_Q30_ONE >> places);

    /* The two grids agree at the pivot, so a turning light turns both about it. */
    const int64_t at_pivot = qs_axis_at(out, &shadow->pivot);
    const int32_t gain = format.gain - qs_mul_high(format.gain, format.shrink * 4);
    for (int i = 0; i < 3; i++) {
        const int32_t entry =
            (int32_t)qs_round_to(qs_mul(out->direction[i], gain) >> 30, format.lost_bits);
        out->direction[i] = (qs_q30)(qs_mul(entry, format.inverse) >> 29);
    }
    out->residue = 0;
    out->offset = 0;

    /* Where the middle of the exact window falls on the new axis. */
    qs_q30 along[3];
    for (int i = 0; i < 3; i++)
        along[i] = qs_cosine(out->direction, shadow->basis[i]);
    int64_t middle = qs_mul_q32(qs_dot_xyz(along, qs_anchor(window, 0), qs_anchor(window, 1),
                                           qs_anchor(window, 2)),
                                out->scale) *
                     4;

    if (axis < 2) {
        const int64_t phase = (uint32_t)(at_pivot - qs_axis_at(out, &shadow->pivot));
        out->offset = phase - ((middle + phase + QS_Q32_ONE / 2) & -QS_Q32_ONE);
    } else {
        middle += qs_mul(32768 - window->fit.front, along[2]) * 4 - plan->span * (INT64_C(1) << 17);
        const int64_t share = qs_round_to(qs_mul_q32(middle, plan->unit[QS_ALONG]), 46 - places);
        out->offset = qs_mul((int32_t)(share >> 30), -plan->span) * 4;
    }
}

/* Rounds a row to what the format keeps. A translation first goes to a fixed place, so that its
 * rounding is the same wherever the window is. */
static qs_status fit_format(qs_row *row, const qs_plan *plan, int axis)
{
    const int lost = lost_bits(plan, row->linear_shift - row->translation_shift, axis);
    for (int i = 0; i < 3; i++)
        row->linear[i] = (int32_t)qs_round_to(row->linear[i], lost);
    const int bits = plan->config.fraction_bits;
    const int places = bits && axis == 2 ? bits : place_bits(plan, axis);
    const int64_t placed = qs_round_to(row->translation, plan->unit_shift[QS_PAIR(axis)] - places);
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

qs_status qs_make_rows(qs_row rows[3], const qs_request *request)
{
    qs_status status = qs_check_request(request);
    for (int axis = 0; status == QS_OK && axis < 3; axis++) {
        const qs_plan *plan = &request->shadow->plan;
        qs_make_row(&rows[axis], request, axis);
        if (plan->traits & QS_TRAIT_COARSE)
            status = fit_format(&rows[axis], plan, axis);
    }
    return status;
}

static qs_status export_f32(float out[16], const qs_request *request)
{
    qs_row rows[3];
    const qs_status status = qs_make_rows(rows, request);
    if (status == QS_OK)
        qs_store_rows(out, request->shadow->plan.backend.layout, rows);
    return status;
}

const qs_rounding qs_coarse_rounding = {check_format, check_fit, spare_slope,
                                        pad_constant, coarsen,   export_f32};

qs_status qs_config_set_fixed(qs_config *config, int fraction_bits)
{
    if (!config)
        return QS_ERR_NULL;
    if (!is_fraction_bits(fraction_bits))
        return QS_ERR_FRACTION_BITS;
    config->fraction_bits = (uint8_t)fraction_bits;
    config->rounding = &qs_coarse_rounding;
    return QS_OK;
}
