/* An integer scanline rasteriser. It samples pixel centres, as qs_backend_software expects. */
#ifndef FIRMWARE_RASTER_H
#define FIRMWARE_RASTER_H

#include <stdint.h>

enum { RASTER_ONE = 1 << 12, RASTER_VALUES = 4 };

typedef struct raster_vertex {
    int32_t x, y;                  /* Q20.12 pixels; a triangle spans at most 256 pixels */
    int32_t values[RASTER_VALUES]; /* interpolated linearly; they differ by less than 2^28 */
} raster_vertex;

/* A run of pixels in one row, with the values at its first and their change per pixel. */
typedef struct raster_span {
    int x, y, count;
    int64_t values[RASTER_VALUES], per_x[RASTER_VALUES], per_y[RASTER_VALUES];
} raster_span;

typedef struct raster_target {
    int width, height;
    void (*fill)(const raster_span *span, const void *context);
    const void *context;
} raster_target;

void raster_quad(const raster_target *target, const raster_vertex corners[4]);

#endif
