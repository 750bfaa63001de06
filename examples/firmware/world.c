#include "world.h"

const qs_view world_camera = {.eye = {F16(4.8), F16(6.4), F16(6.4)},
                              .forward = {F16(-0.48), F16(-0.6), F16(-0.64)},
                              .right = {F16(0.8), 0, F16(-0.6)},
                              .up = {F16(-0.36), F16(0.8), F16(-0.48)}};
const qs_vec3 world_sunlight = {F16(2.0 / 3), F16(-2.0 / 3), F16(-1.0 / 3)};
const uint8_t world_sky[3] = {206, 221, 236};

/* In tenths of a unit: the middle of the base, the height, and half sizes along X and Z. */
static const struct block {
    int8_t x, y, z, height, base[2], top[2];
    uint8_t color[3];
} blocks[] = {
    {0, -4, 0, 4, {45, 45}, {45, 45}, {226, 212, 176}},     /* ground */
    {-20, 0, -20, 16, {12, 10}, {12, 10}, {246, 236, 218}}, /* house */
    {-20, 16, -20, 11, {15, 13}, {15, 0}, {214, 98, 70}},
    {-25, 0, 28, 7, {2, 2}, {2, 2}, {140, 100, 74}}, /* tree */
    {-25, 7, 28, 22, {9, 9}, {0, 0}, {100, 170, 104}},
    {12, 0, 14, 16, {2, 2}, {2, 2}, {90, 176, 180}}, /* gate */
    {12, 0, 32, 16, {2, 2}, {2, 2}, {90, 176, 180}},
    {12, 16, 23, 4, {3, 14}, {3, 14}, {90, 176, 180}},
    {20, 0, -8, 3, {6, 3}, {6, 3}, {240, 200, 110}}, /* stairs */
    {20, 0, -14, 6, {6, 3}, {6, 3}, {240, 200, 110}},
    {20, 0, -20, 9, {6, 3}, {6, 3}, {240, 200, 110}},
};

fix16_t dot(const qs_vec3 *a, const qs_vec3 *b)
{
    return fix16_mul(a->x, b->x) + fix16_mul(a->y, b->y) + fix16_mul(a->z, b->z);
}

qs_vec3 difference(const qs_vec3 *a, const qs_vec3 *b)
{
    return (qs_vec3){a->x - b->x, a->y - b->y, a->z - b->z};
}

/* Corners 0 to 3 go round the base, counter-clockwise from above, and 4 to 7 round the top. */
static qs_vec3 corner(const struct block *block, int index)
{
    const int8_t *half = index < 4 ? block->base : block->top;
    int x = block->x + (index & 2 ? half[0] : -half[0]);
    int y = block->y + (index < 4 ? 0 : block->height);
    int z = block->z + ((index + 1) & 2 ? half[1] : -half[1]);
    return (qs_vec3){x * fix16_one / 10, y * fix16_one / 10, z * fix16_one / 10};
}

bool world_face(face *out, int index)
{
    static const uint8_t sides[6][4] = {{0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6},
                                        {3, 0, 4, 7}, {4, 5, 6, 7}, {3, 2, 1, 0}};
    if (index / 6 >= (int)(sizeof blocks / sizeof *blocks))
        return false;
    const struct block *block = &blocks[index / 6];
    *out = (face){.color = {block->color[0], block->color[1], block->color[2]}};
    for (int i = 0; i < 4; i++)
        out->corners[i] = corner(block, sides[index % 6][i]);

    /* The diagonals' cross product. A face with no area is refused, and keeps a zero normal. */
    qs_vec3 a = difference(&out->corners[2], &out->corners[0]);
    qs_vec3 b = difference(&out->corners[3], &out->corners[1]);
    qs_vec3 cross = {fix16_mul(a.y, b.z) - fix16_mul(a.z, b.y),
                     fix16_mul(a.z, b.x) - fix16_mul(a.x, b.z),
                     fix16_mul(a.x, b.y) - fix16_mul(a.y, b.x)};
    (void)qs_forward_from_target(&out->normal, &(qs_vec3){0, 0, 0}, &cross);
    return true;
}

void world_shade(uint8_t rgb[3], const face *surface, fix16_t visibility)
{
    static const fix16_t ambient[3] = {F16(0.50), F16(0.56), F16(0.68)};
    static const fix16_t sun[3] = {F16(0.74), F16(0.62), F16(0.40)};
    fix16_t facing = fix16_max(-dot(&surface->normal, &world_sunlight), 0);
    fix16_t direct = fix16_mul(facing, visibility);
    for (int i = 0; i < 3; i++) {
        fix16_t light = ambient[i] + surface->normal.y / 16 + fix16_mul(sun[i], direct);
        rgb[i] = (uint8_t)fix16_min(surface->color[i] * light / fix16_one, 255);
    }
}
