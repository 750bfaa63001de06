/* The demo's command line: the picture to write, then NAME=value options. */
#ifndef EXAMPLE_OPTIONS_H
#define EXAMPLE_OPTIONS_H

#include "shadows.h"

typedef struct demo_options {
    const char *output;
    const char *model_path; /* NULL for the village */
    shadow_settings shadows;
    float azimuth, elevation; /* of the sun, degrees */
} demo_options;

/* Prints what is wrong when it fails. */
bool options_parse(demo_options *out, int count, char **arguments);

#endif
