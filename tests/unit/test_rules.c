/* qs_snap and the bias rule. */
#include "support/reference.h"

static int64_t floor_divide(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

static fix16_t snap(double center, double diameter, uint32_t resolution)
{
    fix16_t out = 0;
    assert_ok(qs_snap(&out, to_fix(center), to_fix(diameter), resolution));
    return out;
}

static qs_q30 depth(double value)
{
    return (qs_q30)round_down(ldexp(value, 30) + 0.5);
}

TEST(snap_gives_the_worked_figures)
{
    assert_int_equal(snap(0.04, 80, 2048), F16(0.0390625));
    assert_int_equal(snap(12.001, 80, 2048), F16(11.9921875));
    assert_int_equal(snap(12.010, 80, 2048), F16(11.9921875));
    assert_int_equal(snap(1300, 80, 2048), F16(1300));
    assert_int_equal(snap(600, 32, 2048), F16(600));
}

TEST(snap_sends_ties_up_on_both_sides_of_zero)
{
    for (int texel = -5; texel <= 5; texel++) {
        const double tie = (texel + 0.5) * 0.0390625;
        assert_int_equal(snap(tie, 80, 2048), to_fix((texel + 1) * 0.0390625));
        assert_int_equal(snap(tie - 1 / 65536.0, 80, 2048), to_fix(texel * 0.0390625));
    }
}

TEST(snap_equals_rational_arithmetic)
{
    for (int i = 0; i < ROUNDS(200000); i++) {
        const int64_t center = random_edgy(), diameter = (random_edgy() & INT32_MAX) | (i & 1);
        const int64_t resolution = 2 + ((uint32_t)random_edgy() >> 2);
        if (diameter == 0)
            continue;
        const int64_t texel = floor_divide(2 * center * resolution + diameter, 2 * diameter);
        const int64_t wanted = floor_divide(2 * texel * diameter + resolution, 2 * resolution);
        fix16_t out = 7;
        const qs_status status =
            qs_snap(&out, (fix16_t)center, (fix16_t)diameter, (uint32_t)resolution);
        const bool fits = wanted >= INT32_MIN && wanted <= INT32_MAX;
        assert_int_equal(status, fits ? QS_OK : QS_ERR_RANGE);
        assert_int_equal(out, fits ? wanted : 7);
    }
}

TEST(snap_refuses_bad_input)
{
    fix16_t out = 7;
    assert_int_equal(qs_snap(NULL, 0, 1, 2), QS_ERR_NULL);
    assert_int_equal(qs_snap(&out, 0, 0, 2), QS_ERR_DIAMETER);
    assert_int_equal(qs_snap(&out, 0, INT32_MIN, 2), QS_ERR_DIAMETER);
    assert_int_equal(qs_snap(&out, 0, 1, 1), QS_ERR_RESOLUTION);
    assert_int_equal(qs_snap(&out, INT32_MAX, F16(64), 2048), QS_ERR_RANGE);
    assert_ok(qs_snap(&out, INT32_MIN, INT32_MAX, UINT32_MAX));
    assert_int_equal(out, INT32_MIN);
}

TEST(bias_gives_the_worked_figures)
{
    static const struct {
        double constant, slope, dzdx, dzdy, error, total;
        bool separates;
    } rows[] = {
        {2, 0, 0.00002, -0.00001, 0.000025, 0.000030517578125, true},
        {2, 0, 0.00125, 0.0004, 0.00045, 0.000030517578125, false},
        {29, 0, 0.00125, 0.0004, 0.00045, 29 / 65536.0, false},
        {30, 0, 0.00125, 0.0004, 0.00045, 30 / 65536.0, true},
        {2, 0.5, 0.0004, -0.00125, 0.00045, 0.000655517578125, true},
        {64, 0, 0.00002, -0.00001, 0.000025, 0.0009765625, true},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        const qs_bias_policy policy = {
            to_fix(rows[i].constant), to_fix(rows[i].slope), 16, 0, 0, 0};
        qs_bias_terms terms;
        bool separates = !rows[i].separates;
        assert_ok(qs_bias_evaluate(&terms, &policy, depth(rows[i].dzdx), depth(rows[i].dzdy)));
        assert_int_equal(terms.total, depth(rows[i].total));
        assert_int_equal(terms.constant, depth(rows[i].constant / 65536));
        assert_int_equal(terms.slope, terms.total - terms.constant);
        assert_ok(qs_bias_separates(&separates, &terms, depth(rows[i].error)));
        assert_int_equal(separates, rows[i].separates);
        assert_ok(qs_bias_separates(&separates, &terms, terms.total));
        assert_true(separates);
    }
}

TEST(bias_rounds_up_or_refuses)
{
    for (int i = 0; i < ROUNDS(100000); i++) {
        qs_bias_policy policy = {0, 0, 0, 0, 0, 0};
        policy.constant_steps = random_edgy() & INT32_MAX;
        policy.slope_scale = (random_edgy() & INT32_MAX) >> 10;
        policy.depth_bits = 8 + random_below(23);
        const qs_q30 dzdx = random_edgy(), dzdy = random_edgy();
        const double constant = round_up(ldexp(policy.constant_steps, 14 - (int)policy.depth_bits));
        const double slope =
            round_up(from_fix(policy.slope_scale) * fmax(fabs((double)dzdx), fabs((double)dzdy)));
        qs_bias_terms terms = {0, 0, -1};
        const bool fits = constant + slope < INT32_MAX;
        assert_int_equal(qs_bias_evaluate(&terms, &policy, dzdx, dzdy),
                         fits ? QS_OK : QS_ERR_BIAS_RANGE);
        assert_true(terms.total == (fits ? constant + slope : -1));
    }
}

TEST(bias_clamps_and_refuses)
{
    static const struct {
        qs_bias_policy policy;
        qs_status status;
    } rows[] = {
        {{-1, 0, 16, 0, 0, 0}, QS_ERR_BIAS_CONSTANT},
        {{0, -1, 16, 0, 0, 0}, QS_ERR_BIAS_SLOPE},
        {{0, 0, 7, 0, 0, 0}, QS_ERR_BIAS_BITS},
        {{0, 0, 31, 0, 0, 0}, QS_ERR_BIAS_BITS},
        {{0, 0, 16, -1, 0, 0}, QS_ERR_BIAS_CLAMP},
        {{0, 0, 16, 0, -1, 0}, QS_ERR_BIAS_LIMIT},
        {{0, 0, 16, 0, 0, -1}, QS_ERR_BIAS_LIMIT},
        {{F16(64), 0, 16, 0, 1 << 19, 0}, QS_ERR_CONSTANT_LIMIT},
        {{F16(2), F16(1), 16, 0, 1 << 19, 1 << 19}, QS_ERR_SLOPE_LIMIT},
        {{F16(2), F16(0.5), 16, F16(10), 1 << 15, 1 << 19}, QS_OK},
    };
    qs_bias_terms terms;
    for (size_t i = 0; i < COUNT(rows); i++)
        assert_int_equal(qs_bias_evaluate(&terms, &rows[i].policy, 1 << 20, 0), rows[i].status);
    assert_int_equal(terms.total, 10 << 14);
    assert_int_equal(terms.slope, 1 << 19);

    bool separates;
    assert_int_equal(qs_bias_evaluate(NULL, &rows[0].policy, 0, 0), QS_ERR_NULL);
    assert_int_equal(qs_bias_evaluate(&terms, NULL, 0, 0), QS_ERR_NULL);
    assert_int_equal(qs_bias_separates(&separates, &terms, -1), QS_ERR_RECEIVER_ERROR);
    assert_int_equal(qs_bias_separates(NULL, &terms, 0), QS_ERR_NULL);
    assert_int_equal(qs_bias_separates(&separates, NULL, 0), QS_ERR_NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snap_gives_the_worked_figures),
        cmocka_unit_test(snap_sends_ties_up_on_both_sides_of_zero),
        cmocka_unit_test(snap_equals_rational_arithmetic),
        cmocka_unit_test(snap_refuses_bad_input),
        cmocka_unit_test(bias_gives_the_worked_figures),
        cmocka_unit_test(bias_rounds_up_or_refuses),
        cmocka_unit_test(bias_clamps_and_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
