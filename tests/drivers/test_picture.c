/* The village through the shipped receiver, in both Z directions and beside a ray tracer. */
#include "suite.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double eye[3] = {1, 5, 14}, to_sun[3] = {-0.8, 0.48, -0.36};

/* What the camera sees. A pixel counts if it is near enough and its surface faces the sun. */
static scene_vertex points[PICTURE_PIXELS];
static enum { IGNORED, SHADOWED, LIT } truth[PICTURE_PIXELS];

static double clearance[PICTURE_PIXELS]; /* from the surface to what shades it; infinite if lit */

typedef uint8_t picture[PICTURE_PIXELS][4];

static double triple(const double a[3], const double b[3], const double c[3])
{
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

/* The first vertex of the nearest triangle along a ray, or NULL. */
static const scene_vertex *trace(double *distance, const double from[3], const double along[3])
{
    const scene *world = village();
    const scene_vertex *nearest = NULL;
    *distance = INFINITY;
    for (const scene_vertex *v = world->vertices; v < world->vertices + world->vertex_count;
         v += 3) {
        double a[3], b[3], c[3];
        for (int axis = 0; axis < 3; axis++) {
            a[axis] = v[0].position[axis] - from[axis];
            b[axis] = v[1].position[axis] - from[axis];
            c[axis] = v[2].position[axis] - from[axis];
        }
        double ab = triple(along, a, b), bc = triple(along, b, c);
        if (ab * bc < 0)
            continue;
        double ca = triple(along, c, a), reach = triple(a, b, c) / (ab + bc + ca);
        if (ca * (ab + bc) >= 0 && reach > 1e-4 && reach < *distance) {
            *distance = reach;
            nearest = v;
        }
    }
    return nearest;
}

static void trace_picture(void)
{
    for (int i = 0; i < PICTURE_PIXELS; i++) {
        int row = i / PICTURE_WIDTH;
        double x = (i % PICTURE_WIDTH + 0.5) * 2 / PICTURE_WIDTH - 1;
        double y = (row + 0.5) * 2 / PICTURE_HEIGHT - 1;
        /* The lower part of the default lens, to leave out the sky. */
        const double along[3] = {x, 0.3 * y - 0.27, -1};
        double depth, hit[3], facing = 0;
        points[i].color[0] = (float)x;
        points[i].color[1] = (float)y;
        const scene_vertex *seen = trace(&depth, eye, along);
        if (!seen || depth > 32)
            continue;
        for (int axis = 0; axis < 3; axis++) {
            hit[axis] = eye[axis] + depth * along[axis];
            points[i].position[axis] = (float)hit[axis];
            points[i].normal[axis] = seen->normal[axis];
            facing += seen->normal[axis] * to_sun[axis];
        }
        if (facing > 0.1) {
            truth[i] = trace(&depth, hit, to_sun) ? SHADOWED : LIT;
            clearance[i] = depth * facing;
        }
    }
}

/* extra_units and slope_sign tamper with the pass; 0 and 1 leave it alone. */
static void shade(picture out, const qs_config *config, float extra_units, float slope_sign)
{
    qs_shadow shadow;
    qs_pass pass = {0};
    qs_uniforms uniforms;
    start(&shadow, config, vector(-to_sun[0], -to_sun[1], -to_sun[2]),
          vector(eye[0], eye[1], eye[2]));
    for (int cascade = 0; cascade < config->cascade_count; cascade++) {
        float matrix[16];
        assert_ok(qs_pass_state(&pass, &shadow, cascade));
        assert_ok(qs_caster_matrix_f32(matrix, &shadow, cascade, NULL));
        if (cascade == 0)
            driver_new_map(config, &pass);
        pass.bias.constant += extra_units;
        pass.bias.slope *= slope_sign;
        driver_draw(&pass, cascade, matrix, village()->vertices, village()->vertex_count, false);
    }
    char receiver[64];
    snprintf(receiver, sizeof receiver, "probe-%d-%s%s.frag", (int)config->filter,
             config->atlas ? "atlas" : "array", config->hardware_compare ? "-compare" : "");
    assert_ok(qs_uniforms_f32(&uniforms, &shadow, NULL));
    driver_shade(out, receiver, config, &pass, &uniforms, points);
}

/* Pixels more than one level of 255 apart. */
static int differences(picture a, picture b)
{
    int count = 0;
    for (int i = 0; i < PICTURE_PIXELS; i++)
        count += truth[i] != IGNORED && abs(a[i][0] - b[i][0]) > 1;
    return count;
}

/* The share of one kind of pixel on the right side of half lit, away from its edges and from
 * casters within the contact gap. */
static double agreement(picture shaded, unsigned kind, double gap)
{
    int right = 0, all = 0;
    for (int i = PICTURE_WIDTH + 1; i < PICTURE_PIXELS - PICTURE_WIDTH - 1; i++) {
        bool inner = clearance[i] > gap;
        for (int k = 0; k < 9; k++)
            inner &= truth[i + (k / 3 - 1) * PICTURE_WIDTH + k % 3 - 1] == kind;
        all += inner;
        right += inner && (shaded[i][0] > 127) == (kind == LIT);
    }
    assert_true(all > 100);
    return (double)right / all;
}

static void check_both_directions(qs_config config, bool with_control)
{
    static picture forward, reversed;
    config.reversed_z = false;
    shade(forward, &config, 0, 1);
    config.reversed_z = true;
    shade(reversed, &config, 0, 1);
    int differing = differences(forward, reversed);
    qs_shadow shadow;
    qs_report report;
    assert_ok(qs_init(&shadow, &config));
    assert_ok(qs_describe(&report, &shadow, config.cascade_count - 1));
    double gap = fix16_to_dbl(report.contact_gap);
    double lit = agreement(reversed, LIT, gap), shadowed = agreement(reversed, SHADOWED, gap);
    print_message("picture  %s  filter %d, %s, %-7s: %d pixels differ from forward Z; "
                  "%.1f%% of lit and %.1f%% of shadowed match the ray tracer\n",
                  format_name(&config), (int)config.filter, config.atlas ? "atlas" : "array",
                  config.hardware_compare ? "compare" : "taps", differing, 100 * lit,
                  100 * shadowed);
    if (driver.truncates && config.depth_format == QS_DEPTH_16) {
        /* Forward Z is cut toward the light and reversed Z away from it: one step, or half a unit.
         */
        config.reversed_z = false;
        shade(forward, &config, 0.5F, 1);
        config.reversed_z = true;
    }
    assert_int_equal(differences(forward, reversed), 0);
    assert_true(lit > 0.98 && shadowed > 0.98);

    if (with_control) {
        /* The usual mistake, reversing Z but not the slope bias, must show. */
        shade(reversed, &config, 0, -1);
        assert_true(differences(forward, reversed) > PICTURE_PIXELS / 4);
    }
}

void reversed_z_shades_the_same_picture(void **unused)
{
    (void)unused;
    trace_picture();
    bool es2 = !driver.backend.array_textures;
    qs_config config;
    for (int index = 0; next_format(&config, &index);) {
        if (config.reversed_z)
            continue;
        for (int variant = 0; variant < 4; variant++) {
            config.atlas = es2 || variant & 1;
            config.hardware_compare = !es2 && variant & 2;
            /* The receivers are built with as many cascades as the filter is wide. */
            config.filter = 1 + (variant + index / 2) % 4;
            if (config.filter == 1 && !config.atlas)
                config.filter = 2;
            config.cascade_count = config.filter;
            config.resolution = 512;
            config.shadow_distance = F16(36);
            config.blend = F16(0.1);
            check_both_directions(config, index == 1 && variant == 0);
        }
    }
}
