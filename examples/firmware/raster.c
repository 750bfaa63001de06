#include "raster.h"

/* The first pixel whose centre is not before a coordinate, kept within 0 to limit. */
static int first_pixel(int32_t coordinate, int limit)
{
    int pixel = (coordinate + RASTER_ONE / 2 - 1) / RASTER_ONE;
    return pixel < 0 ? 0 : pixel > limit ? limit : pixel;
}

/* Where the edge from upper to lower is at height y. */
static int32_t crossing(const raster_vertex *upper, const raster_vertex *lower, int32_t y)
{
    return upper->x +
           (int32_t)((int64_t)(y - upper->y) * (lower->x - upper->x) / (lower->y - upper->y));
}

static void order(const raster_vertex **upper, const raster_vertex **lower)
{
    const raster_vertex *first = *upper;
    if (first->y > (*lower)->y) {
        *upper = *lower;
        *lower = first;
    }
}

static void triangle(const raster_target *target, const raster_vertex *a, const raster_vertex *b,
                     const raster_vertex *c)
{
    order(&a, &b);
    order(&b, &c);
    order(&a, &b);
    int64_t bx = b->x - a->x, by = b->y - a->y, cx = c->x - a->x, cy = c->y - a->y;
    int64_t area = bx * cy - cx * by;
    /* Under 1/32 of a pixel, the gradients could overflow. */
    if ((area < 0 ? -area : area) < RASTER_ONE * RASTER_ONE / 16)
        return;

    raster_span span;
    for (int i = 0; i < RASTER_VALUES; i++) {
        int64_t to_b = b->values[i] - a->values[i], to_c = c->values[i] - a->values[i];
        span.per_x[i] = (to_b * cy - to_c * by) * RASTER_ONE / area;
        span.per_y[i] = (to_c * bx - to_b * cx) * RASTER_ONE / area;
    }

    int end = first_pixel(c->y, target->height);
    for (span.y = first_pixel(a->y, target->height); span.y < end; span.y++) {
        int32_t y = span.y * RASTER_ONE + RASTER_ONE / 2;
        int one = first_pixel(crossing(a, c, y), target->width);
        int other = first_pixel(y < b->y ? crossing(a, b, y) : crossing(b, c, y), target->width);
        span.x = one < other ? one : other;
        span.count = one + other - 2 * span.x;
        int32_t x = span.x * RASTER_ONE + RASTER_ONE / 2;
        for (int i = 0; i < RASTER_VALUES; i++)
            span.values[i] = a->values[i] +
                             (span.per_x[i] * (x - a->x) + span.per_y[i] * (y - a->y)) / RASTER_ONE;
        if (span.count > 0)
            target->fill(&span, target->context);
    }
}

void raster_quad(const raster_target *target, const raster_vertex corners[4])
{
    triangle(target, &corners[0], &corners[1], &corners[2]);
    triangle(target, &corners[0], &corners[2], &corners[3]);
}
