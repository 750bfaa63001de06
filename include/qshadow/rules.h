/* The two rules alone, for a renderer that keeps its own light matrix. */
#ifndef QSHADOW_RULES_H
#define QSHADOW_RULES_H

#include <qshadow/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/* floor(center / step + 1/2) * step, with step = diameter / resolution and center in light space.
 * The texel is exact and ties go up on both sides of zero; its position is rounded to the nearest
 * Q16.16 value, ties up. diameter > 0, resolution >= 2. */
qs_status qs_snap(fix16_t *out, fix16_t center, fix16_t diameter, uint32_t resolution);

/* Nothing may be negative. The last three fields are off at 0. */
typedef struct qs_bias_policy {
    fix16_t constant_steps; /* in steps of 2^-depth_bits; covers depth quantisation */
    fix16_t slope_scale;    /* in texels; covers the surface's depth change under the filter */
    int32_t depth_bits;     /* 8 to 30 */
    fix16_t clamp_steps;    /* caps the total */
    qs_q30 max_constant;    /* a larger constant term is refused */
    qs_q30 max_slope;       /* a larger slope term is refused */
} qs_bias_policy;

typedef struct qs_bias_terms {
    qs_q30 constant, slope, total;
} qs_bias_terms;

/* dzdx and dzdy are depth change per texel. Terms round up; a sum of 2 or more is refused. */
qs_status qs_bias_evaluate(qs_bias_terms *out, const qs_bias_policy *policy, qs_q30 dzdx,
                           qs_q30 dzdy);

/* Whether total >= receiver_error. receiver_error >= 0. */
qs_status qs_bias_separates(bool *out, const qs_bias_terms *terms, qs_q30 receiver_error);

#ifdef __cplusplus
}
#endif

#endif
