/* Grids for matrix formats that cannot hold the exact one: fixed point, and 24-bit floats.
 *
 * The linear part is rounded first, after shrinking it by as much as the rounding can distort the
 * window, so the slice still fits. The window is then snapped again on that rounded grid. */
#ifndef QSHADOW_COARSE_H
#define QSHADOW_COARSE_H

#include "grid.h"

/* Fraction bits of the window that the translations of both matrices keep. */
int qs_coarse_place_bits(const qs_plan *plan, int axis);

/* Low bits of a matrix's linear part, scaled as qs_gain's result, that the format loses. */
int qs_coarse_lost_bits(const qs_plan *plan, int gain_shift, int axis);

/* Whether the format can hold this cascade under every light. */
qs_status qs_coarse_check(const qs_plan *plan, const qs_fit *fit);

/* Turns an exact window axis into the format's. */
void qs_coarsen(qs_axis *out, const qs_shadow *shadow, int cascade, int axis);

#endif
