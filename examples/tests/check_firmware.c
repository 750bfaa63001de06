/* Compares the firmware's picture, on standard input, with a ray tracer in double precision. */
#include "firmware/world.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FACES = 128, NOTHING = -1 };
static face faces[MOST_FACES];
static int face_count;

typedef struct vector {
    double x, y, z;
} vector;

static vector real(qs_vec3 v)
{
    return (vector){fix16_to_dbl(v.x), fix16_to_dbl(v.y), fix16_to_dbl(v.z)};
}

static vector along(vector from, vector direction, double t)
{
    return (vector){from.x + t * direction.x, from.y + t * direction.y, from.z + t * direction.z};
}

static double volume(vector a, vector b, vector c)
{
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
           a.z * (b.x * c.y - b.y * c.x);
}

/* The nearest face that a ray enters from the front. */
static int cast(vector *hit, vector from, vector direction)
{
    int nearest = NOTHING;
    double least = 1e9;
    for (int index = 0; index < face_count; index++) {
        vector c[4];
        for (int i = 0; i < 4; i++)
            c[i] = along(real(faces[index].corners[i]), from, -1);
        bool inside = true;
        for (int i = 0; i < 4 && inside; i++)
            inside = volume(c[i], c[(i + 1) % 4], direction) <= 1e-12;
        vector first = along(c[2], c[0], -1), second = along(c[3], c[1], -1);
        double facing = volume(first, second, direction);
        if (!inside || facing >= 0)
            continue;
        double t = volume(first, second, c[0]) / facing;
        if (t > 1e-3 && t < least) {
            least = t;
            nearest = index;
        }
    }
    *hit = along(from, direction, least);
    return nearest;
}

/* Twice the face seen at a pixel, plus 1 if nothing stands between it and the sun. */
static int trace(double x, double y)
{
    vector from = along(real(world_camera.eye), real(world_camera.right),
                        (x + 0.5 - SCREEN_WIDTH / 2.0) / PIXELS_PER_UNIT);
    from = along(from, real(world_camera.up), (SCREEN_HEIGHT / 2.0 - y - 0.5) / PIXELS_PER_UNIT);
    vector point, blocker, to_sun = along((vector){0, 0, 0}, real(world_sunlight), -1);
    int index = cast(&point, from, real(world_camera.forward));
    if (index == NOTHING)
        return NOTHING;
    return 2 * index + (cast(&blocker, point, to_sun) == NOTHING);
}

static int traced[SCREEN_HEIGHT][SCREEN_WIDTH];

/* The filter and the contact gap move an edge by a few texels, and a texel is about a pixel. */
enum { EDGE_PIXELS = 3 };

/* Near the edge of a shadow, or on the very edge of a face. Lit creases, where acne starts, are
 * not. */
static bool near_an_edge(int x, int y)
{
    for (int corner = 0; corner < 4; corner++)
        if (trace(x + (corner & 1 ? 0.1 : -0.1), y + (corner & 2 ? 0.1 : -0.1)) != traced[y][x])
            return true;
    for (int row = y - EDGE_PIXELS; row <= y + EDGE_PIXELS; row++)
        for (int column = x - EDGE_PIXELS; column <= x + EDGE_PIXELS; column++)
            if (traced[row][column] % 2 != traced[y][x] % 2)
                return true;
    return false;
}

int main(void)
{
    static uint8_t screen[SCREEN_HEIGHT][SCREEN_WIDTH][3];
    char header[32], line[32];
    size_t length = (size_t)sprintf(header, "P6\n%d %d\n255\n", SCREEN_WIDTH, SCREEN_HEIGHT);
    if (!fread(line, length, 1, stdin) || memcmp(line, header, length) != 0 ||
        !fread(screen, sizeof screen, 1, stdin)) {
        puts("the picture is not a PPM file of the screen's size");
        return 1;
    }
    while (face_count < MOST_FACES && world_face(&faces[face_count], face_count))
        face_count++;
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++)
            traced[y][x] = trace(x, y);

    int checked[2] = {0, 0}, wrong = 0;
    for (int y = EDGE_PIXELS; y < SCREEN_HEIGHT - EDGE_PIXELS; y++) {
        for (int x = EDGE_PIXELS; x < SCREEN_WIDTH - EDGE_PIXELS; x++) {
            if (traced[y][x] == NOTHING || near_an_edge(x, y))
                continue;
            int lit = traced[y][x] % 2;
            uint8_t expected[3];
            world_shade(expected, &faces[traced[y][x] / 2], lit * fix16_one);
            checked[lit]++;
            if (memcmp(expected, screen[y][x], 3) != 0 && wrong++ < 10)
                printf("pixel (%d, %d) should be %s\n", x, y, lit ? "lit" : "shadowed");
        }
    }
    printf("lit_pixels %d\nshadowed_pixels %d\nwrong_pixels %d\n", checked[1], checked[0], wrong);
    return wrong > 0 || checked[1] < 3000 || checked[0] < 300;
}
