/* Moves the world's origin under the grid, exactly. */
#include "plan.h"

/* Modulo 2^32; false if any coordinate wrapped. */
static bool move_point(qs_vec3 *point, const qs_vec3 *origin)
{
    const int64_t x = (int64_t)point->x - origin->x, y = (int64_t)point->y - origin->y,
                  z = (int64_t)point->z - origin->z;
    point->x = (fix16_t)(uint32_t)x;
    point->y = (fix16_t)(uint32_t)y;
    point->z = (fix16_t)(uint32_t)z;
    return point->x == x && point->y == y && point->z == z;
}

static void move_axis(qs_shadow *shadow, int axis, const qs_vec3 *origin)
{
    const int32_t length =
        qs_carry_residue(shadow, axis, qs_dot_point(shadow->basis[axis], origin));
    for (int i = 0; i < shadow->plan.config.cascade_count; i++) {
        qs_cascade *cascade = &shadow->cascades[i];
        const int64_t cells =
            qs_mul(length, cascade->fit.scale[QS_PAIR(axis)]) + cascade->phase[axis];
        const uint32_t whole = (uint32_t)qs_high(cells);
        cascade->phase[axis] = (uint32_t)cells;
        cascade->index[axis] = (int32_t)((uint32_t)cascade->index[axis] - whole);
        cascade->drawn[axis] = (int32_t)((uint32_t)cascade->drawn[axis] - whole);
        cascade->low[axis] -= (uint32_t)length;
        cascade->held[axis] -= (uint32_t)length;
    }
    for (int i = 0; axis < 2 && i < QS_MAX_DIRTY; i++)
        for (int side = axis; side < 4; side += 2)
            shadow->dirty[i][side] = qs_saturate((int64_t)shadow->dirty[i][side] - length);
}

qs_status qs_rebase(qs_shadow *shadow, const qs_vec3 *new_origin)
{
    const qs_status status = new_origin ? qs_check(shadow, QS_STAGE_VIEWED, 0) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    const qs_vec3 origin = *new_origin;
    qs_vec3 eye = shadow->eye;
    qs_box scene = shadow->plan.config.scene;
    if (!move_point(&eye, &origin))
        return QS_ERR_RANGE;
    if (qs_scene_radius(&scene) &&
        !(move_point(&scene.low, &origin) && move_point(&scene.high, &origin)))
        return QS_ERR_RANGE;

    shadow->eye = eye;
    shadow->plan.config.scene = scene;
    (void)move_point(&shadow->pivot, &origin);
    for (int axis = 0; axis < 3; axis++)
        move_axis(shadow, axis, &origin);
    /* A coarse format cannot hold the new origin's depth exactly. */
    if (shadow->plan.traits & QS_TRAIT_COARSE)
        shadow->stale = QS_ALL_CASCADES;
    if (shadow->stage == QS_STAGE_STEADY)
        qs_make_memos(shadow);
    return QS_OK;
}
