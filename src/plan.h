/* From settings to per-cascade constants: all the slow work. Lengths are Q18.14 unless stated. */
#ifndef QSHADOW_PLAN_H
#define QSHADOW_PLAN_H

#include "internal.h"

/* Depth steps in Q18.14, which equals normalised depth in Q2.30. */
#define QS_STEP (1 << 14)

/* The scale of qs_plan.unit[QS_ALONG], and of the unit of any axis. */
#define QS_STEP_SHIFT 46
QS_HOT int qs_unit_shift(const qs_plan *plan, int axis)
{
    return axis < 2 ? plan->texel_shift : QS_STEP_SHIFT;
}

struct qs_axis;
struct qs_row;

/* Reached through qs_plan.backend.rounding, under QS_TRAIT_COARSE. port/coarse.c describes them. */
struct qs_rounding {
    qs_status (*check_format)(const qs_plan *plan);
    qs_status (*check_fit)(const qs_plan *plan, const qs_fit *fit, int cascade);
    fix16_t (*spare_slope)(const qs_plan *plan);
    int32_t (*pad_constant)(const qs_plan *plan, int32_t constant);
    void (*make_memos)(qs_shadow *shadow);
    void (*coarsen)(struct qs_axis *out, const qs_shadow *shadow, int cascade, int axis);
    qs_status (*fit_rows)(struct qs_row *rows, const qs_plan *plan);
    qs_status (*export_f32)(float out[16], const qs_shadow *shadow, int cascade,
                            const qs_vec3 *origin, int kind);
};

qs_status qs_config_check(const qs_config *config);

/* Q16.16 view depths. */
qs_status qs_split(fix16_t ends[QS_MAX_CASCADES], const qs_config *config);

/* Where the last share of a cascade's interval, begin to end, starts; Q16.16. */
fix16_t qs_band_start(fix16_t begin, fix16_t end, fix16_t share);

/* The same for a cascade's blend band, or the last one's fade. */
fix16_t qs_handover(const qs_shadow *shadow, int cascade);

/* A cascade's end, rounded up: a wide lens magnifies what rounding down would lose. */
static inline int32_t qs_far_depth(const qs_fit *fit)
{
    return ((fit->end - 1) >> 2) + 1;
}

/* Half the width (axis 0) or height (axis 1) of the view at a view depth. */
int32_t qs_half_view(const qs_config *config, int axis, int32_t depth);

/* 0 when no scene is given. */
int32_t qs_scene_radius(const qs_box *scene);

/* Fills plan, whose config and backend are set, and a fit per cascade. */
qs_status qs_plan_build(qs_plan *plan, qs_fit fits[QS_MAX_CASCADES]);

/* The bias that the settings ask for, less what goes in qs_plan.slope and qs_plan.clamp. */
typedef struct qs_bias_rest {
    int32_t constant; /* depth steps, Q18.14 */
    fix16_t texels;   /* slope bias that the backend lacks, as a constant depth in texels */
} qs_bias_rest;

qs_status qs_bias_plan(qs_bias_rest *out, qs_plan *plan);

/* Sets fit->constant, given the length of rest->texels, and applies the settings' limits. */
qs_status qs_bias_fit(qs_fit *fit, const qs_plan *plan, const qs_bias_rest *rest, int32_t length);

/* The part of the constant that the caster matrix carries. */
int32_t qs_matrix_constant(const qs_plan *plan, const qs_fit *fit);

/* The whole constant, wherever it is applied. */
int32_t qs_applied_constant(const qs_plan *plan, const qs_fit *fit);

/* 0 once the constant alone has reached the clamp. */
fix16_t qs_applied_slope(const qs_plan *plan, const qs_fit *fit);

/* One unit of the API's constant, in the same steps; at least 1. */
static inline int32_t qs_bias_unit(const qs_plan *plan)
{
    return fix16_max(
        plan->backend.steps_per_unit >> (plan->config.depth_format == QS_DEPTH_16 ? 2 : 10), 1);
}

fix16_t qs_receiver_slope(const qs_config *config);

/* Q16.16. */
fix16_t qs_contact_gap(const qs_plan *plan, const qs_fit *fit);

/* World length of a Q18.14 count of cells, in Q16.16, rounded up and saturated. */
fix16_t qs_cells_length(int32_t cells, int32_t scale);

/* log2 of the atlas's tiles along an axis. */
static inline int qs_tile_bits(const qs_config *config, int axis)
{
    return config->atlas && config->cascade_count > axis + 1;
}

/* No sampler repeats one tile, so only a receiver that addresses texels itself can. */
static inline bool qs_wraps_in_atlas(const qs_config *config)
{
    return config->cache == QS_CACHE_WRAP && qs_tile_bits(config, 0);
}

/* The texel at which a cascade's tile starts. */
static inline int32_t qs_tile_corner(const qs_config *config, int cascade, int axis)
{
    return config->atlas && (cascade >> axis & 1) ? (int32_t)config->resolution : 0;
}

#endif
