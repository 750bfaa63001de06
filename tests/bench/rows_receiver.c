/* The two rules, and reading the map in integers. */
#include "rows.h"
#include "scene.h"

#include <stdio.h>

enum { SIDE = 256, SPAN = 64, SAMPLES = 128 };

static uint16_t map[SIDE * SIDE];
static qs_vec3 points[SPAN];
static const qs_vec3 normal = {0, F16(0.8), F16(0.6)};
static fix16_t results[SPAN], center, diameter;
static qs_map_point projected;
static const qs_bias_policy policy = {
    .constant_steps = F16(2), .slope_scale = F16(1.5), .depth_bits = 16, .clamp_steps = F16(400)};
static qs_bias_terms terms;
static qs_q30 dzdx, dzdy;
static bool separates;

static void pick_numbers(int index)
{
    const uint32_t key = 4 * (uint32_t)index;
    center = scene_random(key, F16(200));
    diameter = F16(266) + scene_random(key + 1, F16(246));
    dzdx = scene_random(key + 2, QS_Q30_ONE / 200);
    dzdy = scene_random(key + 3, QS_Q30_ONE / 200);
}

static qs_status snap(void)
{
    return qs_snap(results, center, diameter, 2048);
}

static qs_status bias_evaluate(void)
{
    return qs_bias_evaluate(&terms, &policy, dzdx, dzdy);
}

static qs_status bias_separates(void)
{
    return qs_bias_separates(&separates, &terms, diameter);
}

/* On the view axis, and so inside the window, where no early way out is taken. */
static qs_vec3 point_ahead(int index)
{
    const qs_view *view = &camera.fixed;
    const fix16_t depth = F16(100) + scene_random((uint32_t)index, F16(99));
    const qs_vec3 point = {view->eye.x + fix16_mul(view->forward.x, depth),
                           view->eye.y + fix16_mul(view->forward.y, depth),
                           view->eye.z + fix16_mul(view->forward.z, depth)};
    return point;
}

static void pick_point(int index)
{
    scene_update(index);
    points[0] = point_ahead(index);
}

static void pick_span(int index)
{
    scene_update(index);
    for (int i = 0; i < SPAN; i++)
        points[i] = point_ahead(index * SPAN + i);
}

static fix16_t visibility(void)
{
    return qs_visibility(&shadow, 0, map, SIDE, points, &normal);
}

static qs_status visibility_span(void)
{
    return qs_visibility_span(results, &shadow, 0, map, SIDE, points, SPAN, &normal);
}

static qs_status project(void)
{
    return qs_project(&projected, &shadow, 0, points);
}

static qs_status weights(void)
{
    return qs_cascade_weights(results, &shadow, points);
}

static void lookups(int filter, const char *label)
{
    char name[80];
    qs_config config = scene_config(1);
    config.backend = &qs_backend_software;
    config.resolution = SIDE;
    config.filter = filter;
    scene_start(&config);
    snprintf(name, sizeof name, "`qs_visibility`, %s", label);
    count_answers(name, pick_point, visibility, SAMPLES);
    snprintf(name, sizeof name, "`qs_visibility_span`, %s, each of %d", label, SPAN);
    count_batches(name, pick_span, visibility_span, 8, SPAN);
}

void rows_receiver(void)
{
    count_section("Rules and lookups");
    count_calls("`qs_snap`", pick_numbers, snap, SAMPLES);
    count_calls("`qs_bias_evaluate`", pick_numbers, bias_evaluate, SAMPLES);
    count_calls("`qs_bias_separates`", pick_numbers, bias_separates, SAMPLES);

    /* Noise, so that nearly every lookup is on a shadow's edge. */
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        map[i] = (uint16_t)scene_random(i, fix16_one);
    lookups(QS_FILTER_NEAREST, "nearest");
    lookups(QS_FILTER_2X2, "2x2");
    lookups(QS_FILTER_3X3, "3x3");
    lookups(QS_FILTER_3X3_SMOOTH, "smooth 3x3");
    count_calls("`qs_project`", pick_point, project, SAMPLES);

    qs_config config = scene_config(4);
    config.blend = F16(0.1);
    scene_start(&config);
    count_calls("`qs_cascade_weights`, four cascades", pick_point, weights, SAMPLES);
}
