/* Bare-metal shadows with no float and no heap. The picture goes out as a PPM file by semihosting,
 * where a device would send it to its display. */
#include "raster.h"
#include "world.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAP_SIZE = 256 };
/* Positions are interpolated this much finer than Q16.16, so a long span stays on its face. */
enum { FINER = 64 };
static const fix16_t view_near = F16(5), view_far = F16(16);

static qs_shadow shadow;
static uint16_t map[MAP_SIZE][MAP_SIZE];
static uint16_t depths[SCREEN_HEIGHT][SCREEN_WIDTH];
static uint8_t screen[SCREEN_HEIGHT][SCREEN_WIDTH][3];

static void check(qs_status status)
{
    if (status != QS_OK) {
        puts(qs_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static void place_shadows(void)
{
    qs_config config = qs_config_default();
    config.resolution = MAP_SIZE;
    config.tan_half_x = config.tan_half_y = 0;
    config.half_width = SCREEN_WIDTH * fix16_one / (2 * PIXELS_PER_UNIT);
    config.half_height = SCREEN_HEIGHT * fix16_one / (2 * PIXELS_PER_UNIT);
    config.view_near = view_near;
    config.shadow_distance = view_far;
    config.caster_reach = F16(10);
    check(qs_init(&shadow, &config));
    check(qs_set_light(&shadow, &world_sunlight));
    check(qs_update(&shadow, &world_camera.eye, &world_camera.forward));
}

/* qs_project has added the constant bias. The slope term is the rasteriser's to add. */
static void fill_map(const raster_span *span, const void *context)
{
    const qs_report *report = context;
    int64_t across = llabs(span->per_x[0]), down = llabs(span->per_y[0]);
    int64_t bias = (across > down ? across : down) * report->slope_scale / fix16_one;
    int64_t depth = span->values[0] + bias + RASTER_ONE / 2;
    uint16_t *texels = &map[span->y][span->x];
    for (int i = 0; i < span->count; i++, depth += span->per_x[0])
        if (depth / RASTER_ONE < texels[i])
            texels[i] = depth < 0 ? 0 : (uint16_t)(depth / RASTER_ONE);
}

static void draw_map(void)
{
    qs_report report;
    check(qs_describe(&report, &shadow, 0));
    memset(map, 0xff, sizeof map);

    face surface;
    for (int index = 0; world_face(&surface, index); index++) {
        raster_vertex corners[4];
        for (int i = 0; i < 4; i++) {
            qs_map_point point;
            check(qs_project(&point, &shadow, 0, &surface.corners[i]));
            corners[i] = (raster_vertex){point.x, point.y, {point.depth}};
        }
        raster_quad(&(raster_target){MAP_SIZE, MAP_SIZE, fill_map, &report}, corners);
    }
}

static int32_t value_at(const raster_span *span, int value, int pixel)
{
    return (int32_t)(span->values[value] + span->per_x[value] * pixel);
}

static void fill_screen(const raster_span *span, const void *context)
{
    static qs_vec3 points[SCREEN_WIDTH];
    static fix16_t visibility[SCREEN_WIDTH];
    const face *surface = context;
    for (int i = 0; i < span->count; i++)
        points[i] = (qs_vec3){value_at(span, 0, i) / FINER, value_at(span, 1, i) / FINER,
                              value_at(span, 2, i) / FINER};
    check(qs_visibility_span(visibility, &shadow, 0, map[0], MAP_SIZE, points, (size_t)span->count,
                             &surface->normal));

    for (int i = 0; i < span->count; i++) {
        int32_t depth = value_at(span, 3, i) / 32; /* 1/2048 unit, so 16 bits reach 32 units */
        if (depth < depths[span->y][span->x + i]) {
            depths[span->y][span->x + i] = (uint16_t)depth;
            world_shade(screen[span->y][span->x + i], surface, visibility[i]);
        }
    }
}

static raster_vertex on_screen(const qs_vec3 *point)
{
    enum { TO_RASTER = 65536 / RASTER_ONE };
    qs_vec3 from_eye = difference(point, &world_camera.eye);
    fix16_t right = dot(&from_eye, &world_camera.right), up = dot(&from_eye, &world_camera.up);
    return (raster_vertex){SCREEN_WIDTH * RASTER_ONE / 2 + right * PIXELS_PER_UNIT / TO_RASTER,
                           SCREEN_HEIGHT * RASTER_ONE / 2 - up * PIXELS_PER_UNIT / TO_RASTER,
                           {point->x * FINER, point->y * FINER, point->z * FINER,
                            dot(&from_eye, &world_camera.forward)}};
}

static void draw_screen(void)
{
    memset(depths, 0xff, sizeof depths);
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++)
            memcpy(screen[y][x], world_sky, sizeof world_sky);

    face surface;
    for (int index = 0; world_face(&surface, index); index++) {
        if (dot(&surface.normal, &world_camera.forward) >= 0)
            continue;
        raster_vertex corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = on_screen(&surface.corners[i]);
        raster_quad(&(raster_target){SCREEN_WIDTH, SCREEN_HEIGHT, fill_screen, &surface}, corners);
    }
}

static bool write_screen(const char *path)
{
    char header[32];
    int length = snprintf(header, sizeof header, "P6\n%d %d\n255\n", SCREEN_WIDTH, SCREEN_HEIGHT);
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    return file >= 0 && write(file, header, (size_t)length) == length &&
           write(file, screen, sizeof screen) == (ssize_t)sizeof screen && close(file) == 0;
}

int main(void)
{
    place_shadows();
    draw_map();
    draw_screen();
    if (write_screen("firmware.ppm"))
        return EXIT_SUCCESS;
    puts("cannot write firmware.ppm");
    return EXIT_FAILURE;
}
