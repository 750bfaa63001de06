/* Typed values from the fuzzer's bytes. */
#include "fuzz.h"

static const uint8_t *next;
static size_t left;

void input_start(const uint8_t *data, size_t size)
{
    next = data;
    left = size;
}

bool input_left(void)
{
    return left > 0;
}

uint32_t take_bits(int bytes)
{
    uint32_t bits = 0;
    for (int i = 0; i < bytes && left > 0; i++, left--)
        bits |= (uint32_t)*next++ << 8 * i;
    return bits;
}

int take_below(int limit)
{
    return (int)take_bits(1) % limit;
}

bool take_rarely(void)
{
    return take_below(32) == 21;
}

int32_t take_size(int bits)
{
    const int64_t most = bits < 31 ? INT64_C(1) << bits : INT32_MAX;
    const int kind = take_below(128);
    if (kind >= 112)
        return (int32_t)(kind & 4 ? most - kind % 4 : kind % 4);
    const int64_t power = INT64_C(1) << (kind + 16) % bits;
    return (int32_t)(kind >= 96 ? power : power + (take_bits(4) & (power - 1)));
}

int32_t take_int(void)
{
    const int32_t size = take_size(31);
    const int sign = take_below(4);
    return sign < 2 ? size : sign == 2 ? -size : -size - 1;
}

float take_float(void)
{
    if (take_below(2) == 0)
        return (float)from_fix(take_int());
    const uint32_t bits = take_bits(4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double take_share(void)
{
    return fmin(fmax((take_below(256) - 64) / 128.0, 0), 1);
}

qs_vec3 take_vector(void)
{
    qs_vec3 vector;
    const bool anywhere = take_below(4) == 3;
    vector.x = anywhere ? (int32_t)take_bits(4) : take_int();
    vector.y = anywhere ? (int32_t)take_bits(4) : take_int();
    vector.z = anywhere ? (int32_t)take_bits(4) : take_int();
    return vector;
}

static fix16_t clamped(double value)
{
    return to_fix(fmin(fmax(value, from_fix(INT32_MIN)), from_fix(INT32_MAX)));
}

qs_vec3 take_near(vec place)
{
    const double scale = ldexp(1, -take_below(4) * 5);
    const vec point = add_scaled(place, from_vec3(take_vector()), scale);
    const qs_vec3 result = {clamped(point.x), clamped(point.y), clamped(point.z)};
    return result;
}

/* Half of them are near unit length, on either side of the limit of the fast path. */
qs_vec3 take_direction(void)
{
    const qs_vec3 vector = take_vector();
    const int kind = take_below(32);
    if (kind >= 16 || !(vector.x | vector.y | vector.z))
        return vector;
    return to_vec3(
        add_scaled(make_vec(0, 0, 0), unit(from_vec3(vector)), 1 + (kind - 8) / 65536.0));
}

qs_box take_box(vec place)
{
    const qs_vec3 a = take_near(place), b = take_near(place);
    const qs_box box = {{fix16_min(a.x, b.x), fix16_min(a.y, b.y), fix16_min(a.z, b.z)},
                        {fix16_max(a.x, b.x), fix16_max(a.y, b.y), fix16_max(a.z, b.z)}};
    const qs_box unsorted = {a, b};
    return take_rarely() ? unsorted : box;
}
