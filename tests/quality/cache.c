/* What caching saves on three paths, and whether the cached maps equal fresh ones. */
#define _POSIX_C_SOURCE 200809L
#include "replay.h"

#include <GLES3/gl3.h>
#include <time.h>

#define FULL_REPLAY 600 /* frames */

typedef struct cache_setup {
    const char *name;
    int cache;
    double slack;
    unsigned contents;
    int viewport_side; /* as in shadow_map */
    bool staggered;    /* periods of 1, 2 and 4 frames */
} cache_setup;

typedef struct replay_score {
    pass_cost cached, fresh;
    double wrong_texels;
    double worst_share; /* of all texels, drawn in one frame after the first */
    double cached_seconds, fresh_seconds;
} replay_score;

/* Processor time, with the driver's queue emptied. */
static double finished_at(void)
{
    struct timespec now;
    glFinish();
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int wrong_in_run(const uint16_t *cached, const uint16_t *fresh, int count)
{
    int wrong = 0;
    for (int i = 0; i < count; i++) {
        uint16_t a = cached[i], b = fresh[i], apart = (uint16_t)(a > b ? a - b : b - a);
        wrong += (apart > 1) | ((a == UINT16_MAX) != (b == UINT16_MAX));
    }
    return wrong;
}

/* The cached map is unwrapped as the receiver shader would do it. */
static double wrong_texels(shadow_map *cached, shadow_map *fresh)
{
    qs_uniforms uniforms;
    MUST(qs_uniforms_f32(&uniforms, &cached->shadow, NULL));
    shadow_map_read(cached);
    shadow_map_read(fresh);
    int size = (int)cached->config.resolution, wrong = 0;
    for (int cascade = 0; cascade < cached->config.cascade_count; cascade++) {
        const float *tile = uniforms.vectors[QS_UNIFORM_VECTORS(cascade) + 3];
        const uint16_t *kept = shadow_map_tile(cached, cascade);
        const uint16_t *wanted = shadow_map_tile(fresh, cascade);
        int wrap_x = (int)tile[2], wrap_y = (int)tile[3];
        for (int y = 0; y < size; y++, wanted += fresh->width) {
            const uint16_t *row = kept + (y + wrap_y) % size * cached->width;
            wrong += wrong_in_run(row + wrap_x, wanted, size - wrap_x) +
                     wrong_in_run(row, wanted + size - wrap_x, wrap_x);
        }
    }
    return wrong;
}

static qs_config config_for(const cache_setup *setup)
{
    /* An array, because the fourth tile of an atlas would be read back for nothing. */
    qs_config config = street_config(QS_FILTER_2X2, false);
    config.backend = &qs_backend_gles3;
    config.atlas = false;
    config.cache = (uint8_t)setup->cache;
    config.slack = fix16_from_dbl(setup->slack);
    for (int cascade = 0; setup->staggered && cascade < config.cascade_count; cascade++)
        config.periods[cascade] = (uint8_t)(1 << cascade);
    return config;
}

/* Frames before checked are compared with a fresh render. */
static replay_score run_replay(const cache_setup *setup, int path, int frames, int checked)
{
    qs_config config = config_for(setup);
    double all_texels = (double)config.cascade_count * config.resolution * config.resolution;
    shadow_map cached, fresh;
    shadow_map_open(&cached, &config, false);
    shadow_map_open(&fresh, &config, false);
    cached.viewport_side = fresh.viewport_side = setup->viewport_side;
    replay run = replay_start(path, setup->contents, &cached, 1);
    replay_score score = {.wrong_texels = 0};
    for (int frame = 0; frame < frames; frame++) {
        double texels_before = cached.cost.texels, start = finished_at();
        replay_frame(&run, frame, &cached, 1);
        shadow_map_redraw(&cached, &run.world);
        double middle = finished_at();
        if (frame > 0)
            score.worst_share =
                fmax(score.worst_share, (cached.cost.texels - texels_before) / all_texels);
        if (frame >= checked)
            continue;
        shadow_map_draw_fresh(&fresh, &cached.shadow, &run.world);
        /* The first frame compiles shaders. */
        if (frame > 0) {
            score.cached_seconds += middle - start;
            score.fresh_seconds += finished_at() - middle;
        }
        score.wrong_texels += wrong_texels(&cached, &fresh);
    }
    score.cached = cached.cost;
    score.fresh = fresh.cost;
    score.fresh.texels = all_texels * frames;
    scene_free(&run.world);
    shadow_map_close(&cached);
    shadow_map_close(&fresh);
    return score;
}

/* Against the same settings without caching, in the worst cascade. */
static void measure_coarsening(const cache_setup *setup)
{
    qs_config config = config_for(setup), plain = config_for(&(cache_setup){.cache = QS_CACHE_OFF});
    qs_shadow with, without;
    MUST(qs_init(&with, &config));
    MUST(qs_init(&without, &plain));
    double texel = 0, step = 0;
    for (int cascade = 0; cascade < config.cascade_count; cascade++) {
        qs_report coarse = shadow_report(&with, cascade), fine = shadow_report(&without, cascade);
        texel = fmax(texel, (double)coarse.texel_size / fine.texel_size);
        step = fmax(step, (double)coarse.depth_range / fine.depth_range);
    }
    figure(texel, "%s_texel_size_ratio", setup->name);
    figure(step, "%s_depth_step_ratio", setup->name);
}

static void measure_wrap(int frames, int checked)
{
    static const cache_setup wrap = {
        .name = "wrap", .cache = QS_CACHE_WRAP, .contents = WITH_MOVERS};
    double least_ratio = INFINITY, wrong = 0;
    for (int path = 0; path < PATH_COUNT; path++) {
        const char *name = path_names[path];
        replay_score score = run_replay(&wrap, path, frames, checked);
        double ratio = score.fresh.texels / score.cached.texels;
        least_ratio = fmin(least_ratio, ratio);
        wrong += score.wrong_texels;
        figure(ratio, "%s_redraw_ratio", name);
        figure(100 * score.worst_share, "%s_worst_frame_percent", name);
        figure(round(score.cached.triangles / frames), "%s_triangles_cached", name);
        figure(round(score.fresh.triangles / checked), "%s_triangles_uncached", name);
        figure(round(score.cached.draws / frames), "%s_draw_calls_cached", name);
        figure(round(score.fresh.draws / checked), "%s_draw_calls_uncached", name);
        figure(score.fresh_seconds / score.cached_seconds, "%s_pass_time_ratio", name);
    }
    figure_within(least_ratio, 30, INFINITY, "redraw_ratio");
    figure_within(wrong, 0, 0, "cached_wrong_texels");
    measure_coarsening(&wrap);
}

static void measure_other(const cache_setup *setup, int frames, int checked)
{
    double wrong = 0;
    for (int path = 0; path < PATH_COUNT; path++) {
        replay_score score = run_replay(setup, path, frames, checked);
        wrong += score.wrong_texels;
        /* In a short replay, the first frame would outweigh what is kept. */
        if (frames == FULL_REPLAY || setup->staggered)
            figure_within(score.fresh.texels / score.cached.texels, 1.2, INFINITY,
                          "%s_%s_redraw_ratio", setup->name, path_names[path]);
    }
    figure_within(wrong, 0, 0, "%s_wrong_texels", setup->name);
    measure_coarsening(setup);
}

/* An edge that leaves the viewport is clipped, and then rounds differently as the window moves. */
static void measure_long_edges(void)
{
    cache_setup islands = {.cache = QS_CACHE_WRAP, .contents = WITH_LONG_EDGES};
    figure(run_replay(&islands, PATH_DRIVE, 300, 300).wrong_texels, "long_edges_wrong_texels");
    islands.viewport_side = 16384;
    figure_within(run_replay(&islands, PATH_DRIVE, 300, 300).wrong_texels, 0, 0,
                  "long_edges_wide_viewport_wrong_texels");
}

void measure_caching(bool quick)
{
    static const cache_setup scroll = {
        .name = "scroll", .cache = QS_CACHE_SCROLL, .contents = WITH_MOVERS};
    /* A moving caster would redraw a held cascade whole on every frame. */
    static const cache_setup hold = {.name = "hold", .cache = QS_CACHE_HOLD, .slack = 0.25};
    /* Nothing moves, so a skipped cascade must still match its matrices. */
    static const cache_setup stagger = {.name = "stagger", .slack = 0.1, .staggered = true};
    if (quick) {
        measure_wrap(150, 40);
        measure_other(&scroll, 8, 8);
        measure_other(&hold, 8, 8);
        measure_other(&stagger, 8, 8);
    } else {
        measure_wrap(FULL_REPLAY, FULL_REPLAY);
        measure_other(&scroll, 60, 60);
        measure_other(&hold, FULL_REPLAY, 60);
        measure_other(&stagger, 120, 60);
        measure_long_edges();
    }
}
