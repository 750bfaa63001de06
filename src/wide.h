/* Arithmetic that libfixmath's range or accuracy cannot serve: its products overflow at 182 * 182,
 * and a unit vector in Q16.16 is a texel out after 100 units.
 *
 * Every tuned path gives the same bits as the portable one, which QS_PORTABLE selects. */
#ifndef QSHADOW_WIDE_H
#define QSHADOW_WIDE_H

#include <qshadow/types.h>

/* C99 leaves these two to the compiler; the library relies on both. */
typedef char qs_needs_arithmetic_shift[(INT64_C(-3) >> 1) == -2 ? 1 : -1];
typedef char qs_needs_modular_conversion[(int32_t)UINT32_MAX == -1 ? 1 : -1];

#if !defined(QS_PORTABLE) && defined(__thumb__) && !defined(__thumb2__)
#define QS_SHORT_MULTIPLY 1
#endif
#if !defined(QS_PORTABLE) && defined(__GNUC__) && !defined(QS_SHORT_MULTIPLY) && \
    (!defined(__arm__) || defined(__ARM_FEATURE_CLZ))
#define QS_HARDWARE_CLZ 1
#endif

/* Hints for the per-frame paths; a build for size ignores the first and the last. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define QS_HOT static inline __attribute__((always_inline))
#define QS_UNROLL _Pragma("GCC unroll 4")
#else
#define QS_HOT static inline
#define QS_UNROLL
#endif
#ifdef __GNUC__
#define QS_COLD __attribute__((noinline))
#else
#define QS_COLD
#endif

#define QS_Q32_ONE (INT64_C(1) << 32)

QS_HOT int32_t qs_high(int64_t value)
{
    return (int32_t)(value >> 32);
}

QS_HOT uint32_t qs_magnitude(int32_t value)
{
    return value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
}

/* floor(a * b / 2^32) from four 16-bit products: Thumb-1 has no long multiply, and the compiler's
 * 64 by 64 routine costs three times this. */
QS_HOT int32_t qs_short_mul_high(int32_t a, int32_t b)
{
    const int32_t a_low = a & 0xFFFF, b_low = b & 0xFFFF, a_high = a >> 16, b_high = b >> 16;
    const int32_t first = a_high * b_low + (int32_t)(((uint32_t)a_low * (uint32_t)b_low) >> 16);
    const int32_t second = a_low * b_high + (first & 0xFFFF);
    return a_high * b_high + (first >> 16) + (second >> 16);
}

QS_HOT int64_t qs_short_mul(int32_t a, int32_t b)
{
    return (int64_t)((uint64_t)(uint32_t)qs_short_mul_high(a, b) << 32 |
                     ((uint32_t)a * (uint32_t)b));
}

/* Leading zeros of value > 0, without the instruction. */
QS_HOT int qs_search_clz(uint32_t value)
{
    int zeros = 0;
    QS_UNROLL
    for (int width = 16; width > 1; width >>= 1) {
        if (value >> (32 - width) == 0) {
            value <<= width;
            zeros += width;
        }
    }
    return zeros + 1 - (int)(value >> 31);
}

/* A build for size keeps one copy of each, in wide.c. */
#if defined(QS_SHORT_MULTIPLY) && defined(__OPTIMIZE_SIZE__)
#define QS_SHARED_MULTIPLY 1
int64_t qs_mul(int32_t a, int32_t b);
int qs_clz(uint32_t value);
#else

/* The exact product. */
QS_HOT int64_t qs_mul(int32_t a, int32_t b)
{
#ifdef QS_SHORT_MULTIPLY
    return qs_short_mul(a, b);
#else
    return (int64_t)a * b;
#endif
}

/* Leading zeros of value > 0. */
QS_HOT int qs_clz(uint32_t value)
{
#ifdef QS_HARDWARE_CLZ
    return __builtin_clz(value);
#else
    return qs_search_clz(value);
#endif
}

#endif

/* floor(a * b / 2^32). */
QS_HOT int32_t qs_mul_high(int32_t a, int32_t b)
{
    return qs_high(qs_mul(a, b));
}

/* Exact. row is no longer than 1.1 in Q2.30, so the sum stays under 2^62. */
QS_HOT int64_t qs_dot_inline(const int32_t row[3], int32_t x, int32_t y, int32_t z)
{
    return qs_mul(row[0], x) + qs_mul(row[1], y) + qs_mul(row[2], z);
}

#if defined(QS_SHORT_MULTIPLY) || defined(__OPTIMIZE_SIZE__)
#define QS_SHARED_DOT 1
int64_t qs_dot_xyz(const int32_t row[3], int32_t x, int32_t y, int32_t z);
#else
#define qs_dot_xyz qs_dot_inline
#endif

QS_HOT int64_t qs_dot(const int32_t row[3], const int32_t vector[3])
{
    return qs_dot_xyz(row, vector[0], vector[1], vector[2]);
}

QS_HOT int64_t qs_dot_point(const int32_t row[3], const qs_vec3 *point)
{
    return qs_dot_xyz(row, point->x, point->y, point->z);
}

/* Of two Q2.30 unit vectors, in Q2.30, rounded down. */
QS_HOT qs_q30 qs_cosine(const qs_q30 a[3], const qs_q30 b[3])
{
    return (qs_q30)(qs_dot(a, b) >> 30);
}

/* floor(value * factor / 2^32), exact. */
QS_HOT int64_t qs_mul_q32(int64_t value, int32_t factor)
{
    const int32_t low = (int32_t)(uint32_t)value;
    return qs_mul(qs_high(value), factor) + (qs_mul_high(low, factor) + (low < 0 ? factor : 0));
}

/* Nearest multiple of 2^bits, ties up. bits is 0 to 62 and |value| is under 2^62. */
int64_t qs_round_to(int64_t value, int bits);

int32_t qs_saturate(int64_t value);

/* Of two values that are not negative, saturated. libfixmath's is absent under some options. */
QS_HOT int32_t qs_add(int32_t a, int32_t b)
{
    return a > INT32_MAX - b ? INT32_MAX : a + b;
}

/* a * b / 2^16, rounded up and saturated. */
int32_t qs_mul_up(int32_t a, fix16_t b);

/* floor(numerator / divisor), saturated. numerator >= 0 and divisor > 0. */
int32_t qs_quotient(int64_t numerator, int32_t divisor);

/* The same for numerator * 2^16. */
int32_t qs_ratio(uint32_t numerator, int32_t divisor);

/* And for numerator * 2^32: grid cells over a scale give a length, and over a length a scale. */
QS_HOT int32_t qs_ratio_q32(int32_t numerator, int32_t divisor)
{
    return qs_quotient(numerator * QS_Q32_ONE, divisor);
}

/* Significant bits of value: 0 for 0. */
int qs_bit_length(uint64_t value);

/* The Q2.30 unit vector along any vector, within 2^-27 and without division. False for zero. */
bool qs_normalize(qs_q30 out[3], int32_t x, int32_t y, int32_t z);

/* An upper bound on a vector's length, within 2^-24 of it plus 1, saturated. */
int32_t qs_length(const int32_t vector[3]);

/* Of two Q2.30 unit vectors, rounded down. out is neither of them. */
void qs_cross(qs_q30 out[3], const qs_q30 a[3], const qs_q30 b[3]);

#endif
