/* What the library's files share about the state. qshadow/state.h defines light space and the grid.
 */
#ifndef QSHADOW_INTERNAL_H
#define QSHADOW_INTERNAL_H

#include <qshadow/qshadow.h>

#include "wide.h"

/* qs_shadow.stage. Unlikely values, so that memory qs_init has not seen is recognised. The matrix
 * memos are dropped when the light turns, and made again once it has held still for a frame. */
#define QS_STAGE_CONFIGURED 0x51000000U
#define QS_STAGE_LIT 0x52000000U
#define QS_STAGE_TURNED 0x53000000U
#define QS_STAGE_SETTLING 0x54000000U
#define QS_STAGE_STEADY 0x55000000U
#define QS_STAGE_VIEWED QS_STAGE_TURNED /* the first stage with a view */

/* qs_plan.traits */
enum {
    QS_TRAIT_HOLDS = 1,   /* a window may stay where it is */
    QS_TRAIT_SCROLLS = 2, /* and keeps its depth when it moves across the light */
    QS_TRAIT_OFF_CENTER = 4,
    QS_TRAIT_COARSE = 8, /* matrices are fixed point or short floats */
    QS_TRAIT_FOCUS = 16
};

enum { QS_ALL_CASCADES = (1 << QS_MAX_CASCADES) - 1 };

/* What rounding can add up to in light space. */
#define QS_ROUNDING 8

/* A culling box also holds what a float matrix draws at the edge of the world: 1/128 unit more. */
#define QS_CULL_SPARE (128 + QS_ROUNDING)

/* Index into the state's pairs: 0 across the light, 1 along it. */
#define QS_PAIR(axis) ((axis) >> 1)
enum { QS_ACROSS, QS_ALONG };

QS_HOT bool qs_reached(const qs_shadow *shadow, uint32_t stage)
{
    return shadow && shadow->stage << 8 == 0 && shadow->stage - stage <= QS_STAGE_STEADY - stage;
}

QS_HOT uint32_t qs_cascade_mask(const qs_shadow *shadow)
{
    return (1U << shadow->plan.config.cascade_count) - 1;
}

/* &shadow->cascades[cascade], in a form whose address GCC does not work out again for each field.
 */
QS_HOT const qs_cascade *qs_window(const qs_shadow *shadow, int cascade)
{
    return (const qs_cascade *)(const void *)((const char *)shadow->cascades +
                                              (unsigned)cascade * sizeof(qs_cascade));
}

/* qs_shadow.dirty_in has a byte for each cascade. */
QS_HOT uint32_t qs_dirty_entries(const qs_shadow *shadow, int cascade)
{
    return shadow->dirty_in >> 8 * cascade & 0xFF;
}

/* Whether shadow, which is not NULL, has come as far as stage, and has this cascade. */
qs_status qs_diagnose(const qs_shadow *shadow, uint32_t stage, int cascade);

/* The same for any pointer, without a call when all is well. */
QS_HOT qs_status qs_check(const qs_shadow *shadow, uint32_t stage, int cascade)
{
    if (QS_RARELY(!QS_FAST_PATHS || !qs_reached(shadow, stage) ||
                  (uint32_t)cascade >= (uint32_t)shadow->plan.config.cascade_count))
        return shadow ? qs_diagnose(shadow, stage, cascade) : QS_ERR_NULL;
    return QS_OK;
}

/* Rounded down. */
QS_HOT int32_t qs_light_space(const qs_shadow *shadow, int axis, const qs_vec3 *point)
{
    return qs_high(qs_dot_point(shadow->basis[axis], point) + shadow->residue[axis]);
}

/* Adds delta (Q18.46) to light space. The residue takes the fraction; the caller must move the grid
 * by the whole part, which is returned. */
QS_HOT int32_t qs_carry_residue(qs_shadow *shadow, int axis, int64_t delta)
{
    const int64_t sum = delta + shadow->residue[axis];
    shadow->residue[axis] = (uint32_t)sum;
    return qs_high(sum);
}

/* Where the window was centred before snapping, in light space. */
QS_HOT int32_t qs_anchor(const qs_cascade *cascade, int axis)
{
    return (int32_t)(cascade->low[axis] + cascade->fit.lead[QS_PAIR(axis)]);
}

/* box is valid. Both round down. */
QS_HOT void qs_box_halves(qs_vec3 *center, qs_vec3 *half, const qs_box *box)
{
    half->x = (fix16_t)(((uint32_t)box->high.x - (uint32_t)box->low.x) >> 1);
    half->y = (fix16_t)(((uint32_t)box->high.y - (uint32_t)box->low.y) >> 1);
    half->z = (fix16_t)(((uint32_t)box->high.z - (uint32_t)box->low.z) >> 1);
    center->x = box->low.x + half->x;
    center->y = box->low.y + half->y;
    center->z = box->low.z + half->z;
}

QS_HOT bool qs_box_is_valid(const qs_box *box)
{
    return box->low.x <= box->high.x && box->low.y <= box->high.y && box->low.z <= box->high.z;
}

/* Places the windows for the stored view. Those in the mask forced are centred even if held. */
void qs_follow(qs_shadow *shadow, uint32_t forced);

/* Stores a view, whose aim the caller has written, and follows it. */
void qs_accept_view(qs_shadow *shadow, const qs_vec3 *eye);

/* A view's unit right, up and forward, made orthogonal. */
qs_status qs_view_frame(qs_q30 out[3][3], const qs_view *view);

/* Commits settings that qs_config_check has passed, or changes nothing. */
qs_status qs_commit(qs_shadow *shadow, const qs_config *config, const qs_backend *backend);

/* The active settings with the lens at a zoom level. */
void qs_zoomed_config(qs_config *out, const qs_shadow *shadow, int level);

/* In port/: works out the cascades' memos, and makes the stage steady. */
void qs_make_memos(qs_shadow *shadow);

#endif
