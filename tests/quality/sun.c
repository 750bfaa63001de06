/* Flicker under a sun that turns 0.01 rad/s at 60 frames a second, 1,400 units from the origin. */
#include "common/allocated.h"
#include "probe.h"

typedef struct sun_setup {
    const char *name;
    bool origin_pivot;
    double light_step;
} sun_setup;

typedef struct flicker {
    double slip;           /* the grid's worst move under the viewer in a frame, in texels */
    double jumps;          /* probes a frame whose visibility changes by over 1/8 */
    double back_and_forth; /* a probe's changes, summed, less its net change; mean a second */
    double changed_frames;
} flicker;

static const vec home = {990, 0, 990};

static void place_windows(shadow_map *map, const sun_setup *setup, int frame, vec eye, vec forward)
{
    /* A new state has no viewer to turn about. */
    if (setup->origin_pivot)
        MUST(qs_init(&map->shadow, &map->config));
    /* 0.006 upward and 0.008 across the sky, in radians a second. */
    shadow_set_light(&map->shadow,
                     sun_travel(40 * DEGREE + 0.006 * frame / 60, 2 + 0.0104 * frame / 60));
    shadow_set_view(&map->shadow, eye, forward);
}

/* The viewer's texel coordinates in the first cascade: from the window's corner, or from the
 * world's origin when that is the pivot. */
static void viewer_spot(double out[2], const qs_shadow *shadow, const sun_setup *setup, vec eye)
{
    qs_vec3 origin = vec_to_fixed(eye);
    qs_uniforms uniforms;
    MUST(qs_uniforms_f32(&uniforms, shadow, &origin));
    for (int i = 0; i < 2; i++) {
        const float *row = uniforms.vectors[QS_UNIFORM_VECTORS(0) + i];
        out[i] = setup->origin_pivot ? vec_dot(vec_load(row), eye) : row[3];
    }
}

static flicker measure_flicker(const sun_setup *setup, const scene *world, probes *ground, vec eye,
                               int frames)
{
    qs_config config = gles_config(1, QS_FILTER_2X2, false);
    config.shadow_distance = fix16_from_int(10);
    config.light_step = fix16_from_dbl(setup->light_step);
    shadow_map map;
    shadow_map_open(&map, &config, false);
    float(*history)[2] = allocated(calloc(ground->count, sizeof *history)); /* first, previous */
    flicker result = {0};
    double spot[2], last_spot[2];
    for (int frame = 0; frame <= frames; frame++) {
        place_windows(&map, setup, frame, eye, (vec){0, 0, -1});
        shadow_map_draw(&map, world);
        probes_in_shader(ground, &map, eye);
        viewer_spot(spot, &map.shadow, setup, eye);
        for (int i = 0; i < 2; i++) {
            /* The window's corner scrolls by whole texels, which is no slip. */
            double moved = frame > 0 ? spot[i] - last_spot[i] : 0;
            result.slip =
                fmax(result.slip, fabs(setup->origin_pivot ? moved : remainder(moved, 1)));
            last_spot[i] = spot[i];
        }
        bool changed = false;
        for (size_t i = 0; i < ground->count; i++) {
            float now = ground->items[i].visibility;
            if (frame == 0)
                history[i][0] = history[i][1] = now;
            double change = fabsf(now - history[i][1]);
            result.jumps += change > 0.125;
            result.back_and_forth += change - (frame == frames ? fabsf(now - history[i][0]) : 0);
            changed |= change > 0;
            history[i][1] = now;
        }
        result.changed_frames += changed;
    }
    result.jumps /= frames;
    result.back_and_forth *= 60.0 / frames;
    free(history);
    shadow_map_close(&map);
    return result;
}

void measure_moving_sun(bool quick)
{
    static const sun_setup setups[] = {
        {"viewer_pivot", false, 0}, {"origin_pivot", true, 0}, {"light_step", false, 0.002}};
    int frames = quick ? 24 : 240;
    vec eye = vec_step(home, (vec){0, 1.6, 7}, 1);
    scene world = {0};
    scene_village(&world);
    for (size_t i = 0; i < world.object_count; i++)
        vec_store(world.objects[i].origin, vec_step(vec_load(world.objects[i].origin), home, 1));
    probes ground = {0};
    while (ground.count < 30000) {
        vec offset = {uniform(-9, 9), -1.6, uniform(-9, -2)};
        if (fabs(offset.x) < -offset.z)
            probes_add(&ground, vec_step(eye, offset, 1), (vec){0, 1, 0}, 0);
    }

    flicker results[COUNT(setups)];
    for (int i = 0; i < COUNT(setups); i++) {
        const char *name = setups[i].name;
        results[i] = measure_flicker(&setups[i], &world, &ground, eye, frames);
        bool slips = setups[i].origin_pivot;
        figure_within(results[i].slip, slips ? 2 : 0, slips ? INFINITY : 0.1, "sun_%s_slip_texels",
                      name);
        figure(results[i].jumps, "sun_%s_jumps_per_frame", name);
        figure(results[i].back_and_forth, "sun_%s_back_and_forth", name);
        figure_within(100 * results[i].changed_frames / frames, 1,
                      setups[i].light_step > 0 ? 10 : 100, "sun_%s_changed_frames_percent", name);
    }
    figure_within(results[1].back_and_forth / results[0].back_and_forth, 2, INFINITY,
                  "sun_flicker_origin_over_viewer");
    free(ground.items);
    scene_free(&world);
}
