/* Raster bias tuned by search, for the derived bias to be held against. */
#ifndef QUALITY_RIVAL_H
#define QUALITY_RIVAL_H

#include "score.h"

typedef struct bias_pair {
    double constant, slope; /* depth steps, texels */
} bias_pair;

/* For each cascade, the pair with the least gap behind the walls among those that darken no probe
 * of the lit specimens. One pair for all cascades could only do worse. */
void search_rival(bias_pair best[SPECIMEN_CASCADES], int filter, const specimen *lit, int lit_count,
                  specimen *walls, bool quick);

#endif
