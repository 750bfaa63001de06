/* The derived bias policy. docs/bias.md has the reasoning and the measurements. */
#ifndef QSHADOW_DERIVED_BIAS_H
#define QSHADOW_DERIVED_BIAS_H

/* Constant, in 16-bit steps, Q16.16. D16 needs one step for a rasteriser that truncates and half
 * for the receiver's rounding. Deeper formats are limited by float arithmetic instead. */
#define QS_DERIVED_CONSTANT_D16 0x18000
#define QS_DERIVED_CONSTANT_DEEP 0x2000

/* Slope scale beyond twice the filter's reach, Q16.16: vertices may snap to 1/16 texel. */
#define QS_DERIVED_SLOPE_SPARE 0x1000

/* Share of the receiver-plane term, Q16.16, at most 2. */
#define QS_DERIVED_RECEIVER_SLOPE 0x10000

#endif
