/* A caster's bounds as a box in light space, and its test against the windows. */
#ifndef QSHADOW_BOUNDS_H
#define QSHADOW_BOUNDS_H

#include "internal.h"

/* Up to 3 short on each side, which the culling boxes allow for. */
typedef struct qs_bounds {
    int32_t high[3];
    uint32_t size[3];
} qs_bounds;

/* radius >= 0. */
QS_HOT void qs_sphere_bounds(qs_bounds *out, const qs_shadow *shadow, const qs_vec3 *center,
                             fix16_t radius)
{
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        out->high[axis] = qs_high(qs_dot_point(shadow->basis[axis], center)) + (radius >> 2);
        out->size[axis] = (uint32_t)(radius >> 2) * 2;
    }
}

/* The greatest dot(row, p) over a box's corners, exact. */
QS_HOT int64_t qs_box_support(const qs_q30 row[3], const qs_vec3 *low, const qs_vec3 *high)
{
    return qs_dot_xyz(row, row[0] < 0 ? low->x : high->x, row[1] < 0 ? low->y : high->y,
                      row[2] < 0 ? low->z : high->z);
}

/* box is valid. */
QS_HOT void qs_box_bounds(qs_bounds *out, const qs_shadow *shadow, const qs_box *box)
{
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const qs_q30 *row = shadow->basis[axis];
        out->high[axis] = qs_high(qs_box_support(row, &box->low, &box->high));
        out->size[axis] =
            (uint32_t)(out->high[axis] - qs_high(qs_box_support(row, &box->high, &box->low)));
    }
}

/* One unsigned comparison tests both faces. The sizes' sum is under 2^32, so nothing is missed. */
QS_HOT bool qs_overlaps(const qs_bounds *bounds, const qs_cascade *cascade, int axis)
{
    return (uint32_t)bounds->high[axis] - cascade->low[axis] <=
           cascade->fit.size[QS_PAIR(axis)] + bounds->size[axis];
}

QS_HOT uint32_t qs_bounds_mask(const qs_bounds *bounds, const qs_shadow *shadow)
{
    uint32_t mask = 0;
    QS_UNROLL
    for (int i = 0; i < QS_MAX_CASCADES; i++) {
        const qs_cascade *cascade = &shadow->cascades[i];
        if (qs_overlaps(bounds, cascade, 0) && qs_overlaps(bounds, cascade, 1) &&
            qs_overlaps(bounds, cascade, 2))
            mask |= 1U << i;
    }
    return mask & qs_cascade_mask(shadow);
}

#endif
