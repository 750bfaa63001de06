/* The per-frame work: from a view to snapped windows, with multiplications alone. */
#include "internal.h"

/* The eye in light space, and the aim there in Q2.30. */
typedef struct ray {
    int32_t eye[3];
    qs_q30 aim[3];
} ray;

QS_HOT void project_view(ray *out, const qs_shadow *shadow)
{
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        out->eye[axis] = qs_light_space(shadow, axis, &shadow->eye);
        out->aim[axis] = qs_high(qs_dot(shadow->basis[axis], shadow->aim)) * 4;
    }
}

QS_HOT int32_t wanted_center(const ray *view, const qs_cascade *cascade, int axis)
{
    return view->eye[axis] + qs_mul_high(view->aim[axis], cascade->fit.distance);
}

/* The snapping rule; the phase holds its one half. */
QS_HOT void place(qs_cascade *cascade, int axis, int32_t center)
{
    cascade->index[axis] =
        qs_high(qs_mul(center, cascade->fit.scale[QS_PAIR(axis)]) + cascade->phase[axis]);
    cascade->low[axis] = (uint32_t)center - cascade->fit.lead[QS_PAIR(axis)];
}

QS_HOT bool strays(const qs_cascade *cascade, int axis, int32_t center)
{
    const uint32_t slack = cascade->fit.slack[QS_PAIR(axis)];
    return (uint32_t)center - (uint32_t)qs_anchor(cascade, axis) + slack > 2 * slack;
}

void qs_box_center(qs_vec3 *out, const qs_box *box)
{
    out->x = box->low.x + (fix16_t)(((uint32_t)box->high.x - (uint32_t)box->low.x) >> 1);
    out->y = box->low.y + (fix16_t)(((uint32_t)box->high.y - (uint32_t)box->low.y) >> 1);
    out->z = box->low.z + (fix16_t)(((uint32_t)box->high.z - (uint32_t)box->low.z) >> 1);
}

static QS_COLD void move_held(qs_shadow *shadow, int i, const int32_t center[3], bool forced)
{
    qs_cascade *cascade = &shadow->cascades[i];
    place(cascade, 0, center[0]);
    place(cascade, 1, center[1]);
    if (shadow->plan.pinned >> i & 1) {
        qs_vec3 middle;
        qs_box_center(&middle, &shadow->plan.config.scene);
        place(cascade, 2, qs_light_space(shadow, 2, &middle));
    } else if (forced || !(shadow->plan.traits & QS_TRAIT_SCROLLS) ||
               strays(cascade, 2, center[2])) {
        place(cascade, 2, center[2]);
    }
    /* A coarse grid is snapped from the anchor, so it may move when the index does not. */
    if (shadow->plan.traits & QS_TRAIT_COARSE)
        shadow->stale = (uint8_t)(shadow->stale | 1 << i);
}

static QS_COLD void follow_held(qs_shadow *shadow, uint32_t forced)
{
    ray view;
    project_view(&view, shadow);
    for (int i = 0; i < shadow->plan.config.cascade_count; i++, forced >>= 1) {
        const qs_cascade *cascade = &shadow->cascades[i];
        int32_t center[3];
        bool moves = forced & 1;
        QS_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            center[axis] = wanted_center(&view, cascade, axis);
            moves = moves || strays(cascade, axis, center[axis]);
        }
        if (moves)
            move_held(shadow, i, center, forced & 1);
    }
}

void qs_follow(qs_shadow *shadow, uint32_t forced)
{
#ifndef __OPTIMIZE_SIZE__
    /* Without slack every window moves, so there is nothing to test. */
    if (!(shadow->plan.traits & QS_TRAIT_HOLDS)) {
        ray view;
        project_view(&view, shadow);
        qs_cascade *cascade = shadow->cascades;
        const qs_cascade *const end = cascade + shadow->plan.config.cascade_count;
        do {
            QS_UNROLL
            for (int axis = 0; axis < 3; axis++)
                place(cascade, axis, wanted_center(&view, cascade, axis));
        } while (++cascade != end);
        return;
    }
#endif
    follow_held(shadow, forced);
}

void qs_accept_view(qs_shadow *shadow, const qs_vec3 *eye)
{
    shadow->eye = *eye;
    qs_follow(shadow, shadow->stage == QS_STAGE_LIT ? QS_ALL_CASCADES : 0);
    if (shadow->stage == QS_STAGE_TURNED)
        shadow->stage = QS_STAGE_SETTLING;
    else if (shadow->stage != QS_STAGE_STEADY)
        qs_make_memos(shadow);
}

QS_HOT bool aim_along(qs_q30 aim[3], const qs_vec3 *forward)
{
    const fix16_t x = forward->x, y = forward->y, z = forward->z;
    const uint64_t square =
        (uint64_t)qs_mul(x, x) + (uint64_t)qs_mul(y, y) + (uint64_t)qs_mul(z, z);
    if ((square - (uint64_t)(QS_Q32_ONE - (1 << 19))) >> 20)
        return qs_normalize(aim, x, y, z);
    aim[0] = x * (1 << 14);
    aim[1] = y * (1 << 14);
    aim[2] = z * (1 << 14);
    return true;
}

qs_status qs_update(qs_shadow *shadow, const qs_vec3 *eye, const qs_vec3 *forward)
{
    if (!shadow || !eye || !forward)
        return QS_ERR_NULL;
    if (shadow->stage != QS_STAGE_STEADY && !qs_reached(shadow, QS_STAGE_LIT))
        return qs_check(shadow, QS_STAGE_LIT, 0);
    if (shadow->plan.traits & QS_TRAIT_OFF_CENTER)
        return QS_ERR_OFF_CENTER;
    if (!aim_along(shadow->aim, forward))
        return QS_ERR_FORWARD;
    qs_accept_view(shadow, eye);
    return QS_OK;
}
