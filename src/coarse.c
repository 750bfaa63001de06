#include "coarse.h"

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

int qs_coarse_place_bits(const qs_plan *plan, int axis)
{
    const int bits = plan->config.fraction_bits;
    if (axis == 2)
        return bits ? (int)fix16_min(bits, 16) : 14;
    return bits ? bits - qs_tile_bits(&plan->config, 0) : plan->backend.float_bits - 1;
}

int qs_coarse_lost_bits(const qs_plan *plan, int gain_shift, int axis)
{
    const int bits = plan->config.fraction_bits;
    if (!bits)
        return 30 - plan->backend.float_bits;
    return (int)fix16_max(gain_shift - bits + (axis < 2 && qs_tile_bits(&plan->config, axis)),
                          LEAST_LOST_BITS);
}

static void plan_rounding(rounding *out, const qs_plan *plan, const qs_fit *fit, int axis)
{
    int shift;
    out->gain = qs_gain(&shift, plan, fit->scale[QS_PAIR(axis)], axis);
    out->inverse = qs_quotient(INT64_C(1) << 59, out->gain);
    out->lost_bits = qs_coarse_lost_bits(plan, shift, axis);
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

qs_status qs_coarse_check(const qs_plan *plan, const qs_fit *fit)
{
    const qs_config *config = &plan->config;
    const uint32_t size = config->resolution;
    if (plan->traits & QS_TRAIT_SCROLLS)
        return QS_ERR_CACHE;
    /* A whole texel must be a whole number of the format's places. */
    if ((size & (size - 1)) || (size - 1) >> qs_coarse_place_bits(plan, 0) ||
        (config->fraction_bits && plan->backend.float_bits < 24))
        return QS_ERR_FORMAT;
    for (int axis = 0; axis < 3; axis += 2) {
        rounding format;
        plan_rounding(&format, plan, fit, axis);
        if (format.shrink > MAX_SHRINK)
            return QS_ERR_FORMAT;
    }
    return QS_OK;
}

void qs_coarsen(qs_axis *out, const qs_shadow *shadow, int cascade, int axis)
{
    const qs_plan *plan = &shadow->plan;
    const qs_cascade *window = &shadow->cascades[cascade];
    const int place_bits = qs_coarse_place_bits(plan, axis);
    rounding format;
    plan_rounding(&format, plan, &window->fit, axis);
    /* Room for the translation's rounding, and for the constant bias's. */
    format.shrink += 6 * (QS_Q30_ONE >> place_bits);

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
    middle -= qs_axis_span(plan, axis) / 2;

    if (axis < 2) {
        const int64_t phase = (uint32_t)(at_pivot - qs_axis_at(out, &shadow->pivot));
        out->offset = phase - ((middle + phase + QS_Q32_ONE / 2) & -QS_Q32_ONE);
    } else {
        middle += qs_mul(32768 - window->fit.front, along[2]) * 4;
        const int64_t share =
            qs_round_to(qs_mul_q32(middle, plan->unit[QS_ALONG]), 46 - place_bits);
        out->offset = qs_mul((int32_t)(share >> 30), -qs_depth_span(plan)) * 256;
    }
}
