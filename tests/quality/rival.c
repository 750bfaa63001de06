#include "rival.h"

/* A constant pushes casters from the light. Moving the probe toward it is the same, and saves a
 * render for each constant tried. */
static double visibility_with(const probe *at, const shadow_map *map, vec travel, double distance)
{
    probe moved = *at;
    moved.point = vec_to_fixed(vec_step(vec_from_fixed(at->point), travel, -distance));
    return probe_on_cpu(&moved, map);
}

static void render_slope(shadow_map *map, double step_size[SPECIMEN_CASCADES],
                         const specimen *subject, int filter, double slope)
{
    qs_config config = with_manual_bias(gles_config(SPECIMEN_CASCADES, filter, false), 0, slope);
    specimen_render(map, subject, &config, false);
    shadow_map_read(map);
    for (int cascade = 0; cascade < SPECIMEN_CASCADES; cascade++)
        step_size[cascade] = fix16_to_dbl(shadow_report(&map->shadow, cascade).depth_range) / 65536;
}

/* Raises each constant, a step at a time, until the specimen is clean. */
static void raise_constants(double constants[SPECIMEN_CASCADES], const specimen *subject,
                            int filter, double slope)
{
    shadow_map map;
    double step_size[SPECIMEN_CASCADES];
    render_slope(&map, step_size, subject, filter, slope);
    for (size_t i = 0; i < subject->probes.count; i++) {
        const probe *at = &subject->probes.items[i];
        double *constant = &constants[at->cascade];
        if (probe_must_be_lit(at, subject->travel))
            while (visibility_with(at, &map, subject->travel, *constant * step_size[at->cascade]) <
                   1)
                ++*constant;
    }
    shadow_map_close(&map);
}

static ramp_score gaps_with(const double constants[SPECIMEN_CASCADES], specimen *walls, int filter,
                            double slope)
{
    shadow_map map;
    double step_size[SPECIMEN_CASCADES];
    render_slope(&map, step_size, walls, filter, slope);
    for (size_t i = 0; i < walls->probes.count; i++) {
        probe *at = &walls->probes.items[i];
        at->visibility = (float)visibility_with(at, &map, walls->travel,
                                                constants[at->cascade] * step_size[at->cascade]);
    }
    ramp_score score = score_ramps(walls, &map);
    shadow_map_close(&map);
    return score;
}

void search_rival(bias_pair best[SPECIMEN_CASCADES], int filter, const specimen *lit, int lit_count,
                  specimen *walls, bool quick)
{
    /* Times the filter's width. The gap is convex in the slope, so a ladder comes close. */
    static const double slopes[] = {0, 0.125, 0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 12};
    double least_gap[SPECIMEN_CASCADES];
    for (int rung = 0; rung < COUNT(slopes); rung += quick ? 2 : 1) {
        double slope = slopes[rung] * filter, constants[SPECIMEN_CASCADES] = {0};
        for (int i = 0; i < lit_count; i++)
            raise_constants(constants, &lit[i], filter, slope);
        ramp_score gaps = gaps_with(constants, walls, filter, slope);
        for (int cascade = 0; cascade < SPECIMEN_CASCADES; cascade++) {
            if (rung == 0 || gaps.mean_half[cascade] < least_gap[cascade]) {
                least_gap[cascade] = gaps.mean_half[cascade];
                /* One more step, since the map is rounded after a real constant is added. */
                best[cascade] = (bias_pair){constants[cascade] + 1, slope};
            }
        }
    }
}
