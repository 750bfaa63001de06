/* The demo's pictures. Each prints its figures as `name value` lines, and returns a picture that is
 * SUPERSAMPLING times the width asked for. */
#ifndef EXAMPLE_PANELS_H
#define EXAMPLE_PANELS_H

#include "renderer.h"

#include <string.h>

/* The ground, with whatever changes during a walk of 9 mm steps in red. Unless snapped, the window
 * and the bias are the same but the window slides with the walker. */
image shimmer_panel(long *changed, const scene *world, const shadow_settings *settings,
                    const float sunlight[3], int width, bool snapped);

/* Adds the character that caching_panel moves, as the scene's last object. */
void add_character(scene *world);

/* The last frame of the character's walk, with cached shadows. */
image caching_panel(double *saving, scene *world, const shadow_settings *settings,
                    const float sunlight[3], int width);

static inline bool pixels_differ(const image *a, const image *b, int x, int y)
{
    return memcmp(image_pixel(a, x, y), image_pixel(b, x, y), 3) != 0;
}

#endif
