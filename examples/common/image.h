/* RGB pictures: labels and PNG files. Link with -lpng. */
#ifndef EXAMPLE_IMAGE_H
#define EXAMPLE_IMAGE_H

#include <stdbool.h>
#include <stdint.h>

/* Three bytes a pixel, top row first. Colours below are 0xRRGGBB. Drawing is clipped. */
typedef struct image {
    int width, height;
    uint8_t *pixels;
} image;

image image_new(int width, int height, unsigned rgb);
void image_free(image *picture);

uint8_t *image_pixel(const image *picture, int x, int y);
void image_fill(image *picture, int x, int y, int width, int height, unsigned rgb);

/* Copies source to (x, y), averaging each square of shrink by shrink pixels into one. */
void image_paste(image *picture, int x, int y, const image *source, int shrink);

/* ASCII, with its top left at (x, y). A line is 12 * scale pixels high. */
void image_text(image *picture, int x, int y, int scale, unsigned rgb, const char *text);

/* Prints the reason when it fails. */
bool image_write_png(const image *picture, const char *path);

#endif
