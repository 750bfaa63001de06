/* What the latest answers of a specimen's probes come to. */
#ifndef QUALITY_SCORE_H
#define QUALITY_SCORE_H

#include "specimen.h"

typedef struct acne_score {
    double lit[SPECIMEN_CASCADES];      /* points on faces tilted up to 85 degrees */
    double darkened[SPECIMEN_CASCADES]; /* of those, by any amount */
    double darkened_kind[KIND_COUNT];
    double at_edge;                                 /* darkened by a true shadow edge; not above */
    double grazing, grazing_darkened, grazing_loss; /* steeper points; the worst loss times N.L */
} acne_score;

/* Whether the probe is on a face tilted up to 85 degrees, and shading would show it lit. */
bool probe_must_be_lit(const probe *at, vec travel);

/* Adds to score. */
void score_acne(acne_score *score, const specimen *subject, const shadow_map *map);

/* In texels of each cascade. */
typedef struct ramp_score {
    double mean_half[SPECIMEN_CASCADES]; /* to half shadow, over tilts of 15 to 75 degrees */
    double last_lit[SPECIMEN_CASCADES];  /* the farthest probe with any light, at any tilt */
} ramp_score;

ramp_score score_ramps(const specimen *subject, const shadow_map *map);

double cascade_sum(const double values[SPECIMEN_CASCADES]);
double cascade_max(const double values[SPECIMEN_CASCADES]);

#endif
