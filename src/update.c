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
        qs_high(qs_mul_add(cascade->phase[axis], center, cascade->fit.scale[QS_PAIR(axis)]));
    cascade->low[axis] = (uint32_t)center - cascade->fit.lead[QS_PAIR(axis)];
}

QS_HOT void hold(qs_cascade *cascade, int axis, int32_t center)
{
    place(cascade, axis, center);
    cascade->held[axis] = (uint32_t)center - cascade->fit.play[QS_PAIR(axis)] / 2;
}

QS_HOT bool strays(const qs_cascade *cascade, int axis, int32_t center)
{
    return (uint32_t)center - cascade->held[axis] > cascade->fit.play[QS_PAIR(axis)];
}

QS_HOT bool must_move(const ray *view, const qs_cascade *cascade)
{
    return strays(cascade, 0, wanted_center(view, cascade, 0)) ||
           strays(cascade, 1, wanted_center(view, cascade, 1)) ||
           strays(cascade, 2, wanted_center(view, cascade, 2));
}

static int32_t scene_depth(const qs_shadow *shadow)
{
    qs_vec3 middle, half;
    qs_box_halves(&middle, &half, &shadow->plan.config.scene);
    return qs_light_space(shadow, 2, &middle);
}

QS_HOT void move_held(qs_shadow *shadow, const ray *view, int i, bool forced)
{
    qs_cascade *cascade = &shadow->cascades[i];
    int32_t center[3];
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++)
        center[axis] = wanted_center(view, cascade, axis);

    hold(cascade, 0, center[0]);
    hold(cascade, 1, center[1]);
    if (shadow->plan.pinned >> i & 1) {
        if (forced)
            hold(cascade, 2, scene_depth(shadow));
    } else if (forced || !(shadow->plan.traits & QS_TRAIT_SCROLLS) ||
               strays(cascade, 2, center[2])) {
        hold(cascade, 2, center[2]);
    }
    /* A coarse grid is snapped from the anchor, so it may move when the index does not. */
    if (shadow->plan.traits & QS_TRAIT_COARSE)
        shadow->stale = (uint8_t)(shadow->stale | 1 << i);
}

/* Without slack every window moves, so there is nothing to test. */
QS_HOT void follow_all(qs_shadow *shadow, const ray *view)
{
    const int32_t count = shadow->plan.config.cascade_count;
    QS_UNROLL
    for (int i = 0; i < QS_MAX_CASCADES; i++) {
        if (i > 0 && i == count)
            break;
        QS_UNROLL
        for (int axis = 0; axis < 3; axis++)
            place(&shadow->cascades[i], axis, wanted_center(view, &shadow->cascades[i], axis));
    }
}

void qs_follow(qs_shadow *shadow, uint32_t forced)
{
    ray view;
    project_view(&view, shadow);
    if (QS_FAST_PATHS && !(shadow->plan.traits & QS_TRAIT_HOLDS)) {
        follow_all(shadow, &view);
        return;
    }
    for (int i = 0; i < shadow->plan.config.cascade_count; i++)
        if ((forced >> i & 1) || must_move(&view, &shadow->cascades[i]))
            move_held(shadow, &view, i, forced >> i & 1);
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

/* Takes forward as it is if its length is within 2^-14 of 1. */
QS_HOT bool take_unit(qs_q30 aim[3], const qs_vec3 *forward)
{
    const fix16_t x = forward->x, y = forward->y, z = forward->z;
    const uint64_t square =
        (uint64_t)qs_mul(x, x) + (uint64_t)qs_mul(y, y) + (uint64_t)qs_mul(z, z);
    if (QS_RARELY((square - (uint64_t)(QS_Q32_ONE - (1 << 19))) >> 20))
        return false;
    aim[0] = x * (1 << 14);
    aim[1] = y * (1 << 14);
    aim[2] = z * (1 << 14);
    return true;
}

static QS_COLD qs_status update_any(qs_shadow *shadow, const qs_vec3 *eye, const qs_vec3 *forward)
{
    const qs_status status = eye && forward ? qs_check(shadow, QS_STAGE_LIT, 0) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    if (shadow->plan.traits & QS_TRAIT_OFF_CENTER)
        return QS_ERR_OFF_CENTER;
    if (!take_unit(shadow->aim, forward) &&
        !qs_normalize(shadow->aim, forward->x, forward->y, forward->z))
        return QS_ERR_FORWARD;
    qs_accept_view(shadow, eye);
    return QS_OK;
}

/* The usual frame, under a steady or a turning light, makes no call. */
qs_status qs_update(qs_shadow *shadow, const qs_vec3 *eye, const qs_vec3 *forward)
{
    if (QS_RARELY(
            !QS_FAST_PATHS || !shadow || !eye || !forward ||
            (QS_RARELY(shadow->stage != QS_STAGE_STEADY) && shadow->stage != QS_STAGE_TURNED) ||
            (shadow->plan.traits & QS_TRAIT_OFF_CENTER) || !take_unit(shadow->aim, forward)))
        return update_any(shadow, eye, forward);
    if (QS_RARELY(shadow->stage == QS_STAGE_TURNED))
        shadow->stage = QS_STAGE_SETTLING;

    /* Field by field, which keeps them in registers. */
    const qs_vec3 at = {eye->x, eye->y, eye->z};
    shadow->eye.x = at.x;
    shadow->eye.y = at.y;
    shadow->eye.z = at.z;
    ray view;
    project_view(&view, shadow);
    if (!(shadow->plan.traits & QS_TRAIT_HOLDS)) {
        follow_all(shadow, &view);
        return QS_OK;
    }
    QS_UNROLL
    for (int i = 0; i < QS_MAX_CASCADES; i++) {
        if (QS_RARELY(must_move(&view, &shadow->cascades[i]))) {
            /* An unused cascade has no play, so the count need only be tested here. */
            if (i > 0 && i >= shadow->plan.config.cascade_count)
                break;
            move_held(shadow, &view, i, false);
        }
    }
    return QS_OK;
}
