/* Convex volumes: a window's, and the tests against any. */
#include "volume.h"

#include "ieee.h"

void qs_rect_volume(qs_volume *out, const qs_shadow *shadow, int cascade, const qs_rect *rect)
{
    const qs_cascade *window = qs_window(shadow, cascade);
    const int32_t size = (int32_t)shadow->plan.config.resolution;
    const int32_t above = size - rect->y - rect->height;
    const bool flipped = shadow->plan.backend.v_flipped;
    /* Texels cut from the low and the high side of each axis. */
    const int32_t cuts[3][2] = {{rect->x, size - rect->x - rect->width},
                                {flipped ? above : rect->y, flipped ? rect->y : above},
                                {0, 0}};
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int64_t low = (int64_t)qs_anchor(window, axis) - window->fit.lead[QS_PAIR(axis)];
        QS_UNROLL
        for (int high = 0; high < 2; high++) {
            const int32_t texels = cuts[axis][high];
            const int32_t cut = texels ? qs_ratio_q32(texels, window->fit.scale[QS_ACROSS]) : 0;
            qs_plane *plane = &out->planes[2 * axis + high];
            QS_UNROLL
            for (int i = 0; i < 3; i++)
                plane->normal[i] = high ? -shadow->basis[axis][i] : shadow->basis[axis][i];
            plane->distance = ((high ? low + window->fit.size[QS_PAIR(axis)] : -low) - cut) * 4;
        }
    }

    out->count = 6;
}

qs_status qs_window_volume(qs_volume *out, const qs_shadow *shadow, int cascade)
{
    const qs_status status = out ? qs_check(shadow, QS_STAGE_VIEWED, cascade) : QS_ERR_NULL;
    if (status == QS_OK) {
        const int32_t size = (int32_t)shadow->plan.config.resolution;
        const qs_rect whole = {0, 0, size, size};
        qs_rect_volume(out, shadow, cascade, &whole);
    }
    return status;
}

static bool volume_is_valid(const qs_volume *volume)
{
    return volume && (uint32_t)volume->count <= QS_MAX_PLANES;
}

/* reach is how far along the plane's normal a caster extends, Q18.46. */
QS_HOT bool is_outside(const qs_plane *plane, int64_t reach, fix16_t radius)
{
    return plane->distance < -((reach >> 30) + radius + 1);
}

bool qs_volume_keeps_sphere(const qs_volume *volume, const qs_vec3 *center, fix16_t radius)
{
    if (!volume_is_valid(volume) || !center || radius < 0)
        return true;
    for (const qs_plane *plane = volume->planes; plane < volume->planes + volume->count; plane++)
        if (is_outside(plane, qs_dot_point(plane->normal, center), radius))
            return false;
    return true;
}

/* The greatest dot(row, p) over a box's corners, exact. */
QS_HOT int64_t box_support(const qs_q30 row[3], const qs_box *box)
{
    return qs_dot_xyz(row, row[0] < 0 ? box->low.x : box->high.x,
                      row[1] < 0 ? box->low.y : box->high.y, row[2] < 0 ? box->low.z : box->high.z);
}

bool qs_volume_keeps_box(const qs_volume *volume, const qs_box *box)
{
    if (!volume_is_valid(volume) || !box || !qs_box_is_valid(box))
        return true;
    for (const qs_plane *plane = volume->planes; plane < volume->planes + volume->count; plane++)
        if (is_outside(plane, box_support(plane->normal, box), 0))
            return false;
    return true;
}

qs_status qs_plane_f32(float out[4], const qs_plane *plane, const qs_vec3 *origin)
{
    if (!out || !plane)
        return QS_ERR_NULL;
    QS_UNROLL
    for (int i = 0; i < 3; i++)
        qs_store_word(&out[i], plane->normal[i], 30);
    qs_store_float(&out[3],
                   plane->distance + (origin ? qs_dot_point(plane->normal, origin) >> 30 : 0), 16);
    return QS_OK;
}
