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
QS_HOT int place_bits(const qs_plan *plan, int axis)
{
    const int bits = plan->config.fraction_bits;
    if (axis == 2)
        return bits ? (int)fix16_min(bits, 16) : 14;
    return bits ? bits - qs_tile_bits(&plan->config, 0) : plan->backend.float_bits - 1;
}

/* Low bits of a linear part, scaled as qs_gain's result, that the format loses. */
QS_HOT int lost_bits(const qs_plan *plan, int gain_shift, int axis)
{
    const int bits = plan->config.fraction_bits;
    if (!bits)
        return 30 - plan->backend.float_bits;
    return (int)fix16_max(qs_unit_shift(plan, axis) + gain_shift - bits +
                              (axis < 2 && qs_tile_bits(&plan->config, axis)),
                          LEAST_LOST_BITS);
}

static void plan_rounding(rounding *out, const qs_plan *plan, const qs_fit *fit, int cascade,
                          int axis)
{
    int shift;
    out->gain = qs_gain(&shift, fit->scale[QS_PAIR(axis)], plan->unit[QS_PAIR(axis)]);
    out->inverse = qs_quotient(INT64_C(1) << 59, out->gain);
    out->lost_bits = lost_bits(plan, shift, axis);
    /* Depth is also distorted by the way across the window; and x and y by the way along it, when
     * its depth is the scene's and so not centred on the slice. */
    fix16_t other = 0;
    if (axis == 2 || (plan->pinned >> cascade & 1)) {
        const int32_t width = (int32_t)fit->size[QS_ACROSS];
        const int32_t range = qs_quotient(INT64_C(1) << 48, fit->scale[QS_ALONG]);
        other = axis == 2 ? qs_ratio((uint32_t)width, range) : qs_ratio((uint32_t)range, width);
    }
    /* Three entries, each off by half a place: sqrt 3 / 2 of a place, taken as 7/8. */
    out->shrink = out->lost_bits > 27 || other == INT32_MAX
                      ? QS_Q30_ONE
                      : ((out->inverse >> (29 - out->lost_bits)) + 1) / 8 * 7 + 8;
    /* Six places more, for the translation's rounding and the constant bias's. */
    out->shrink = qs_add(qs_mul_up(out->shrink, qs_add(fix16_one, other)),
                         6 * (QS_Q30_ONE >> place_bits(plan, axis)));
    /* The constant bias does not shrink, so the rest of the range must give up more. */
    if (axis == 2)
        out->shrink = qs_quotient((int64_t)out->shrink << 30,
                                  fix16_max(QS_Q30_ONE - qs_applied_constant(plan, fit), 1));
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
        return QS_ERR_SCROLL;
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
static qs_status check_fit(const qs_plan *plan, const qs_fit *fit, int cascade)
{
    for (int axis = 0; axis < 3; axis += 2) {
        rounding format;
        plan_rounding(&format, plan, fit, cascade, axis);
        if (format.shrink > MAX_SHRINK)
            return QS_ERR_FORMAT;
    }
    return QS_OK;
}

/* Nearest multiple of 2^bits, ties up, of a linear part's entry. */
static int32_t round_entry(int32_t entry, int bits)
{
    return (entry + (1 << bits >> 1)) & -(1 << bits);
}

/* The part of an axis's rounding that holds wherever the window is. */
static void round_axis(qs_coarse_axis *out, const qs_shadow *shadow, int cascade, int axis)
{
    const qs_plan *plan = &shadow->plan;
    rounding format;
    qs_axis line;
    plan_rounding(&format, plan, &shadow->cascades[cascade].fit, cascade, axis);
    qs_exact_axis(&line, shadow, cascade, axis);
    const int32_t gain = format.gain - qs_mul_high(format.gain, format.shrink * 4);
    for (int i = 0; i < 3; i++) {
        const int32_t entry =
            round_entry((int32_t)(qs_mul(line.direction[i], gain) >> 30), format.lost_bits);
        out->direction[i] = (qs_q30)(qs_mul(entry, format.inverse) >> 29);
    }
    for (int i = 0; i < 3; i++)
        out->along[i] = qs_cosine(out->direction, shadow->basis[i]);
    /* The two grids agree at the pivot, so a turning light turns both about it. */
    out->phase = (uint32_t)(qs_axis_at(&line, &shadow->pivot) -
                            qs_mul_q32(qs_dot_point(out->direction, &shadow->pivot), line.scale));
}

static void make_memos(qs_shadow *shadow)
{
    for (int i = 0; i < shadow->plan.config.cascade_count; i++)
        for (int axis = 0; axis < 3; axis++)
            round_axis(&shadow->cascades[i].memo.coarse[axis], shadow, i, axis);
}

/* The format's stand-in for qs_exact_axis. */
static void coarsen(qs_axis *out, const qs_shadow *shadow, int cascade, int axis)
{
    const qs_plan *plan = &shadow->plan;
    const qs_cascade *window = &shadow->cascades[cascade];
    qs_coarse_axis fresh;
    const qs_coarse_axis *rounded = &window->memo.coarse[axis];
    if (shadow->stage != QS_STAGE_STEADY) {
        round_axis(&fresh, shadow, cascade, axis);
        rounded = &fresh;
    }
    QS_UNROLL
    for (int i = 0; i < 3; i++)
        out->direction[i] = rounded->direction[i];
    out->residue = 0;
    out->scale = window->fit.scale[QS_PAIR(axis)];

    /* Where the middle of the exact window falls on the new axis. */
    int64_t middle = qs_mul_q32(qs_dot_xyz(rounded->along, qs_anchor(window, 0),
                                           qs_anchor(window, 1), qs_anchor(window, 2)),
                                out->scale) *
                     4;
    if (axis < 2) {
        out->offset = rounded->phase - ((middle + rounded->phase + QS_Q32_ONE / 2) & -QS_Q32_ONE);
    } else {
        /* Depth shrinks about the middle of what the constant bias leaves. */
        const int32_t steps = (plan->span - qs_applied_constant(plan, &window->fit)) >> 15;
        middle += qs_mul(steps - window->fit.front, rounded->along[2]) * 4 - steps * QS_Q32_ONE;
        const int64_t share = qs_round_to(qs_mul_q32(middle, plan->unit[QS_ALONG]),
                                          QS_STEP_SHIFT - place_bits(plan, axis));
        out->offset = qs_mul((int32_t)(share >> 30), -plan->span) * 4;
    }
}

/* Rounds a row to what the format keeps. A translation first goes to a fixed place, so that its
 * rounding is the same wherever the window is. */
QS_HOT qs_status fit_format(qs_row *row, const qs_plan *plan, int axis)
{
    const int lost = lost_bits(plan, row->linear_shift - row->translation_shift, axis);
    QS_UNROLL
    for (int i = 0; i < 3; i++)
        row->linear[i] = round_entry(row->linear[i], lost);
    const int bits = plan->config.fraction_bits;
    const int places = bits && axis == 2 ? bits : place_bits(plan, axis);
    const int64_t placed = qs_round_to(row->translation, qs_unit_shift(plan, axis) - places);
    row->translation = placed;
    if (bits)
        return QS_OK;
    const int excess =
        qs_bit_length((uint64_t)(placed < 0 ? -placed : placed)) - plan->backend.float_bits;
    if (excess <= 0)
        return QS_OK;

    /* A short float may lose up to 1/16 texel more, and no depth. */
    row->translation = qs_round_to(placed, excess);
    const uint32_t error = qs_magnitude(qs_saturate(row->translation - placed));
    return error > (axis < 2 ? (uint32_t)plan->unit[QS_ACROSS] / 16 : 0) ? QS_ERR_ORIGIN : QS_OK;
}

static qs_status fit_rows(qs_row *rows, const qs_plan *plan)
{
    qs_status status = QS_OK;
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++)
        status |= fit_format(&rows[axis], plan, axis);
    return status;
}

static qs_status export_f32(float out[16], const qs_shadow *shadow, int cascade,
                            const qs_vec3 *origin, int kind)
{
    const qs_request request = {shadow, origin, cascade, kind};
    qs_row rows[3];
    const qs_status status = qs_make_rows(rows, &request);
    if (status == QS_OK)
        qs_store_rows(out, shadow->plan.backend.layout, rows);
    return status;
}

const qs_rounding qs_coarse_rounding = {check_format, check_fit, spare_slope, pad_constant,
                                        make_memos,   coarsen,   fit_rows,    export_f32};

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
