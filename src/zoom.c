/* A lens that changes: windows resize in a few fixed steps, never continuously. */
#include "plan.h"

#define LEAST_LEVEL (-18)
#define GREATEST_LEVEL 18

/* 2^(level / 3). */
static fix16_t level_size(int level)
{
    static const fix16_t thirds[3] = {1024, 1290, 1625};
    const unsigned steps = (unsigned)(level - LEAST_LEVEL), octaves = steps * 43 >> 7; /* / 3 */
    return thirds[steps - 3 * octaves] << octaves;
}

void qs_zoomed_config(qs_config *out, const qs_shadow *shadow, int level)
{
    const fix16_t size = level_size(level);
    *out = shadow->plan.config;
    /* Beside a tangent, a half width is the distance between eyes, which does not zoom. */
    fix16_t *const x = out->tan_half_x ? &out->tan_half_x : &out->half_width;
    fix16_t *const y = out->tan_half_y ? &out->tan_half_y : &out->half_height;
    *x = qs_mul_up(*x, size);
    *y = qs_mul_up(*y, size);
    for (int i = 0; i < QS_MAX_CASCADES; i++)
        out->focus_diameters[i] = qs_mul_up(out->focus_diameters[i], size);
}

static qs_status resize(qs_shadow *shadow, int level)
{
    const qs_config declared = shadow->plan.config;
    qs_config zoomed;
    qs_zoomed_config(&zoomed, shadow, level);
    zoomed.backend = &shadow->plan.backend;
    qs_status status = qs_config_check(&zoomed);
    if (status == QS_OK && zoomed.focus_diameters[zoomed.cascade_count - 1] == INT32_MAX)
        status = QS_ERR_EXTENT;
    if (status == QS_OK)
        status = qs_commit(shadow, &zoomed, zoomed.backend);
    if (status == QS_OK) {
        shadow->plan.config = declared;
        shadow->plan.zoom_level = (int8_t)level;
    }
    return status;
}

qs_status qs_set_zoom(bool *resized, qs_shadow *shadow, fix16_t zoom)
{
    qs_status status = qs_check(shadow, QS_STAGE_CONFIGURED, 0);
    if (status != QS_OK)
        return status;
    if (zoom < level_size(LEAST_LEVEL) || zoom > level_size(GREATEST_LEVEL))
        return QS_ERR_ZOOM;

    const int active = (int)shadow->plan.zoom_level;
    int level = active;
    while (level_size(level) < zoom)
        level++;
    while (level > LEAST_LEVEL && level_size(level - 1) >= zoom)
        level--;

    const bool changes =
        level > active || (level < active && shadow->zoom_wait + 1 >= QS_ZOOM_PATIENCE);
    if (changes)
        status = resize(shadow, level);
    else
        shadow->zoom_wait = (uint8_t)(level < active ? shadow->zoom_wait + 1 : 0);
    if (resized && status == QS_OK)
        *resized = changes;
    return status;
}
