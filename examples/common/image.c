#include "image.h"

#include "allocated.h"

#include <png.h>
#include <stb/stb_easy_font.h>
#include <string.h>

image image_new(int width, int height, unsigned rgb)
{
    image picture = {width, height, allocated(malloc((size_t)width * height * 3))};
    image_fill(&picture, 0, 0, width, height, rgb);
    return picture;
}

void image_free(image *picture)
{
    free(picture->pixels);
    *picture = (image){0};
}

uint8_t *image_pixel(const image *picture, int x, int y)
{
    return picture->pixels + ((size_t)y * picture->width + x) * 3;
}

static void put(image *picture, int x, int y, unsigned rgb)
{
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height)
        return;
    for (int i = 0; i < 3; i++)
        image_pixel(picture, x, y)[i] = (uint8_t)(rgb >> (16 - 8 * i));
}

void image_fill(image *picture, int x, int y, int width, int height, unsigned rgb)
{
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            put(picture, column, row, rgb);
}

static unsigned average(const image *source, int x, int y, int side)
{
    unsigned rgb = 0, count = (unsigned)(side * side);
    for (int channel = 0; channel < 3; channel++) {
        unsigned sum = count / 2;
        for (int i = 0; i < side * side; i++)
            sum += image_pixel(source, x + i % side, y + i / side)[channel];
        rgb = rgb << 8 | sum / count;
    }
    return rgb;
}

void image_paste(image *picture, int x, int y, const image *source, int shrink)
{
    for (int row = 0; row < source->height / shrink; row++)
        for (int column = 0; column < source->width / shrink; column++)
            put(picture, x + column, y + row,
                average(source, column * shrink, row * shrink, shrink));
}

void image_text(image *picture, int x, int y, int scale, unsigned rgb, const char *text)
{
    /* The font gives upright rectangles as four corners of x, y, z and a colour. */
    size_t size = (strlen(text) + 1) * 1024;
    float(*quads)[4][4] = allocated(malloc(size));
    int count = stb_easy_font_print(0, 0, (char *)text, NULL, quads, (int)size);
    for (int i = 0; i < count; i++) {
        const float *low = quads[i][0], *high = quads[i][2];
        image_fill(picture, x + (int)low[0] * scale, y + (int)low[1] * scale,
                   (int)(high[0] - low[0]) * scale, (int)(high[1] - low[1]) * scale, rgb);
    }
    free(quads);
}

bool image_write_png(const image *picture, const char *path)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)picture->width,
                     .height = (png_uint_32)picture->height,
                     .format = PNG_FORMAT_RGB};
    if (png_image_write_to_file(&png, path, 0, picture->pixels, 0, NULL))
        return true;
    fprintf(stderr, "cannot write %s: %s\n", path, png.message);
    return false;
}
