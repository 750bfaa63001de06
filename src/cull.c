/* Casters against the windows' boxes. */
#include "bounds.h"
#include "wide_neon.h"

static uint32_t keep_in_all(const qs_shadow *shadow)
{
    return qs_reached(shadow, QS_STAGE_CONFIGURED) ? qs_cascade_mask(shadow) : QS_ALL_CASCADES;
}

/* count is the shadow's cascade_count. */
QS_HOT uint32_t sphere_mask(const qs_shadow *shadow, int32_t count, const qs_vec3 *center,
                            fix16_t radius)
{
    qs_bounds bounds;
    if (QS_RARELY(radius >> 2 < 0)) /* the shift is needed anyway, and sets the flags */
        return qs_cascade_mask(shadow);
    qs_sphere_bounds(&bounds, shadow, center, radius);
    return qs_bounds_mask(&bounds, shadow, count);
}

QS_HOT uint32_t box_mask(const qs_shadow *shadow, const qs_box *box)
{
    qs_bounds bounds;
    if (QS_RARELY(!qs_box_is_valid(box)))
        return qs_cascade_mask(shadow);
    qs_box_bounds(&bounds, shadow, box);
    return qs_bounds_mask(&bounds, shadow, shadow->plan.config.cascade_count);
}

uint32_t qs_cull_sphere(const qs_shadow *shadow, const qs_vec3 *center, fix16_t radius)
{
    if (QS_RARELY(!qs_reached(shadow, QS_STAGE_VIEWED) || !center))
        return keep_in_all(shadow);
    return sphere_mask(shadow, shadow->plan.config.cascade_count, center, radius);
}

uint32_t qs_cull_box(const qs_shadow *shadow, const qs_box *box)
{
    return qs_reached(shadow, QS_STAGE_VIEWED) && box ? box_mask(shadow, box) : keep_in_all(shadow);
}

static qs_status check_batch(const uint8_t *masks, const qs_shadow *shadow, const void *first,
                             size_t stride, size_t size, size_t count)
{
    if (count && (!masks || !first))
        return QS_ERR_NULL;
    if (stride < size || stride % sizeof(fix16_t))
        return QS_ERR_STRIDE;
    return qs_check(shadow, QS_STAGE_VIEWED, 0);
}

QS_HOT const void *element(const void *first, size_t stride, size_t i)
{
    return (const char *)first + i * stride;
}

/* left > 0. */
QS_HOT void cull_each(uint8_t *mask, const qs_shadow *shadow, const qs_sphere *sphere,
                      size_t stride, size_t left, int32_t cascades)
{
    for (;; sphere = element(sphere, stride, 1)) {
        *mask++ = (uint8_t)sphere_mask(shadow, cascades, &sphere->center, sphere->radius);
        if (--left == 0)
            return;
    }
}

/* The longest test is worth a loop of its own, with a register more. */
static QS_COLD void cull_each_in_four(uint8_t *masks, const qs_shadow *shadow,
                                      const qs_sphere *first, size_t stride, size_t count)
{
    cull_each(masks, shadow, first, stride, count, QS_MAX_CASCADES);
}

qs_status qs_cull_spheres(uint8_t *masks, const qs_shadow *shadow, const qs_sphere *first,
                          size_t stride, size_t count)
{
    const qs_status status = check_batch(masks, shadow, first, stride, sizeof *first, count);
    if (status != QS_OK)
        return status;
    const size_t done = qs_cull_spheres_by_fours(masks, shadow, first, stride, count);
    const int32_t cascades = shadow->plan.config.cascade_count;
    if (done < count && QS_FAST_PATHS && cascades == QS_MAX_CASCADES)
        cull_each_in_four(masks + done, shadow, element(first, stride, done), stride, count - done);
    else if (done < count)
        cull_each(masks + done, shadow, element(first, stride, done), stride, count - done,
                  cascades);
    return QS_OK;
}

qs_status qs_cull_boxes(uint8_t *masks, const qs_shadow *shadow, const qs_box *first, size_t stride,
                        size_t count)
{
    const qs_status status = check_batch(masks, shadow, first, stride, sizeof *first, count);
    if (status != QS_OK)
        return status;
    for (size_t i = qs_cull_boxes_by_fours(masks, shadow, first, stride, count); i < count; i++)
        masks[i] = (uint8_t)box_mask(shadow, element(first, stride, i));
    return QS_OK;
}

static uint32_t clipped_mask(const qs_bounds *bounds, const qs_shadow *shadow)
{
    const int64_t nearest = (int64_t)bounds->high[2] - bounds->size[2];
    uint32_t mask = 0;
    for (int i = 0; i < shadow->plan.config.cascade_count; i++) {
        const qs_cascade *cascade = &shadow->cascades[i];
        if (!qs_overlaps(bounds, cascade, 0) || !qs_overlaps(bounds, cascade, 1))
            continue;
        /* Past the near plane, or with a depth clamp the place where casters stop being drawn. */
        const int32_t before = qs_saturate(qs_anchor(cascade, 2) - nearest + QS_ROUNDING);
        if (shadow->plan.config.depth_clamp
                ? qs_anchor(cascade, 2) - nearest > cascade->fit.lead[QS_ALONG]
                : qs_mul_high(before, cascade->fit.scale[QS_ALONG]) >= cascade->fit.front - 1)
            mask |= 1U << i;
    }

    return mask;
}

uint32_t qs_clipped_sphere(const qs_shadow *shadow, const qs_vec3 *center, fix16_t radius)
{
    qs_bounds bounds;
    if (!qs_reached(shadow, QS_STAGE_VIEWED) || !center || radius < 0)
        return 0;
    qs_sphere_bounds(&bounds, shadow, center, radius);
    return clipped_mask(&bounds, shadow);
}

uint32_t qs_clipped_box(const qs_shadow *shadow, const qs_box *box)
{
    qs_bounds bounds;
    if (!qs_reached(shadow, QS_STAGE_VIEWED) || !box || !qs_box_is_valid(box))
        return 0;
    qs_box_bounds(&bounds, shadow, box);
    return clipped_mask(&bounds, shadow);
}
