#define _XOPEN_SOURCE 700
#include "common/egl.h"
#include "quality.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int missed;

void figure(double value, const char *name_format, ...)
{
    va_list arguments;
    va_start(arguments, name_format);
    vprintf(name_format, arguments);
    va_end(arguments);
    printf(value == floor(value) ? " %.0f\n" : " %.4g\n", value);
}

void figure_within(double value, double least, double most, const char *name_format, ...)
{
    char name[128];
    va_list arguments;
    va_start(arguments, name_format);
    vsnprintf(name, sizeof name, name_format, arguments);
    va_end(arguments);
    figure(value, "%s", name);
    if (!(value >= least && value <= most)) {
        fprintf(stderr, "MISSED: %s is %g, outside %g to %g\n", name, value, least, most);
        missed++;
    }
}

void must_succeed(qs_status status, const char *call)
{
    if (status != QS_OK) {
        fprintf(stderr, "%s: %s\n", call, qs_status_text(status));
        exit(EXIT_FAILURE);
    }
}

double uniform(double low, double high)
{
    static unsigned short state[3] = {1, 2, 3};
    return low + (high - low) * erand48(state);
}

int main(int argc, char **argv)
{
    const char *part = argc == 3 ? argv[1] : "";
    bool quick = argc == 3 && !strcmp(argv[2], "quick");
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (!egl_open(CONTEXT_ES3))
        return EXIT_FAILURE;

    if (!strcmp(part, "bias")) {
        measure_bias(quick);
    } else if (!strcmp(part, "examples")) {
        measure_worked_examples();
        measure_blending();
    } else if (!strcmp(part, "cache")) {
        measure_caching(quick);
    } else if (!strcmp(part, "seam")) {
        measure_seam(quick);
    } else if (!strcmp(part, "sun")) {
        measure_moving_sun(quick);
    } else if (!strcmp(part, "picture")) {
        missed += !draw_comparison(argv[2]);
    } else {
        fputs("usage: quality bias|examples|cache|seam|sun quick|full\n"
              "       quality picture FILE.png\n",
              stderr);
        missed++;
    }
    egl_close();
    return missed ? EXIT_FAILURE : EXIT_SUCCESS;
}
