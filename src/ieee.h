/* IEEE 754 single floats, read and built with integers so that no soft float is linked. */
#ifndef QSHADOW_IEEE_H
#define QSHADOW_IEEE_H

#include <qshadow/status.h>

#include "wide.h"

typedef union qs_float {
    float value;
    uint32_t bits;
} qs_float;

#define QS_FLOAT_ONE_BITS UINT32_C(0x3F800000)

QS_HOT void qs_store_bits(float *out, uint32_t bits)
{
    qs_float word;
    word.bits = bits;
    *out = word.value;
}

/* The bits of the float nearest value * 2^-shift, ties away from zero. shift is -60 to 120, which
 * keeps the result normal. */
QS_HOT uint32_t qs_float_bits(int64_t value, int shift)
{
    const uint64_t size = value < 0 ? 0U - (uint64_t)value : (uint64_t)value;
    uint32_t high = (uint32_t)(size >> 32), low = (uint32_t)size;
    if (high == 0) {
        if (low == 0)
            return 0;
        high = low;
        low = 0;
        shift += 32;
    }
    const int zeros = qs_clz(high);
    const uint32_t top = high << zeros | low >> 1 >> (31 - zeros);
    /* The mantissa's leading one, and any carry from rounding, add to the exponent. */
    return ((uint32_t)qs_high(value) & UINT32_C(0x80000000)) +
           ((uint32_t)(189 - shift - zeros) << 23) + (((top >> 7) + 1) >> 1);
}

/* Stores that float. */
void qs_store_float(float *out, int64_t value, int shift);

/* The same for a 32-bit value, which takes half the work. */
QS_HOT void qs_store_word(float *out, int32_t value, int shift)
{
#ifdef __OPTIMIZE_SIZE__
    qs_store_float(out, value, shift);
#else
    qs_store_bits(out, qs_float_bits(value * QS_Q32_ONE, shift + 32));
#endif
}

/* Nearest integer to value * 2^shift, ties away from zero. shift is -200 to 200. */
qs_status qs_load_float(int32_t *out, const float *value, int shift);

/* floor(log2 |value|) for a normal float; -127 for zero and subnormals, 128 when not finite. */
int qs_float_exponent(const float *value);

#endif
