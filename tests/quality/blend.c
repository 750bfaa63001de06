/* Blend bands and the distance fade, on a line of ground that lies wholly in shadow. */
#include "probe.h"

#include <stdlib.h>

static const vec eye = {0, 1.6, 0}, travel = {0.35, -1, -0.35};

static double falling(double depth, double from, double to)
{
    return fmin(1, fmax(0, (to - depth) / (to - from)));
}

/* A fifth of each cascade blends into the next, and a tenth of the last fades. */
static double wanted_weight(const qs_shadow *shadow, int cascade, double depth)
{
    double unclaimed = 1, weight = 0;
    for (int i = 0; i <= cascade; i++) {
        double end = fix16_to_dbl(qs_cascade_end(shadow, i));
        double start = i < 2 ? fix16_to_dbl(qs_cascade_start(shadow, i + 1)) : 150 - 11;
        weight = unclaimed * falling(depth, start, end);
        unclaimed -= weight;
    }
    return weight;
}

/* Slabs 5 up, each its own object so that culling can lose it, shade the line x = 0. */
static scene slabs(void)
{
    scene world = {0};
    for (int depth = -2; depth < 160; depth++) {
        scene_begin(&world, -5 * 0.35f, 5, 5 * 0.35f - (float)depth, 0);
        scene_floor(&world, 0, 0, 0, 4, 1.1f);
    }
    return world;
}

/* The worst error in shade when only the cascades in the mask hold the slabs. */
static double shade_error(shadow_map *map, const scene *world, probes *line, unsigned mask)
{
    const scene nothing = {0};
    for (int cascade = 0; cascade < 3; cascade++)
        shadow_map_draw_cascade(map, mask >> cascade & 1 ? world : &nothing, cascade);
    probes_in_shader(line, map, eye);
    double worst = 0;
    for (size_t i = 0; i < line->count; i++) {
        const probe *at = &line->items[i];
        fix16_t weights[QS_MAX_CASCADES];
        MUST(qs_cascade_weights(weights, &map->shadow, &at->point));
        double wanted = 0, on_cpu = 0;
        for (int cascade = 0; cascade < 3; cascade++) {
            if (mask >> cascade & 1) {
                wanted += wanted_weight(&map->shadow, cascade, -fix16_to_dbl(at->point.z));
                on_cpu += fix16_to_dbl(weights[cascade]);
            }
        }
        worst = fmax(worst, fmax(fabs(1 - at->visibility - wanted), fabs(on_cpu - wanted)));
    }
    return worst;
}

void measure_blending(void)
{
    qs_config config = street_config(QS_FILTER_2X2, false);
    config.blend = fix16_from_dbl(0.2);
    scene world = slabs();
    probes line = {0};
    for (int centimetres = 300; centimetres < 15500; centimetres++)
        probes_add(&line, (vec){0, 0, -centimetres / 100.0}, (vec){0, 1, 0}, 0);
    shadow_map map;
    shadow_map_open(&map, &config, false);
    shadow_set_light(&map.shadow, travel);
    shadow_set_view(&map.shadow, eye, (vec){0, 0, -1});

    figure_within(fix16_to_dbl(qs_cascade_start(&map.shadow, 1)), 7.99, 8.03, "blend_band_start");
    figure_within(shade_error(&map, &world, &line, 7), 0, 0.001, "blend_and_fade_worst_error");
    for (int cascade = 0; cascade < 3; cascade++)
        figure_within(shade_error(&map, &world, &line, 1u << cascade), 0, 0.001,
                      "blend_cascade%d_weight_worst_error", cascade);
    shadow_map_close(&map);
    free(line.items);
    scene_free(&world);
}
