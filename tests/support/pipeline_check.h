/* CMocka assertions that name the pipeline at fault. */
#ifndef TESTS_SUPPORT_PIPELINE_CHECK_H
#define TESTS_SUPPORT_PIPELINE_CHECK_H

#include "support/pipeline.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define expect_near(api, got, wanted, tolerance)                                    \
    do {                                                                            \
        double got_ = (got), wanted_ = (wanted);                                    \
        if (!(fabs(got_ - wanted_) <= (tolerance)))                                 \
            fail_msg("%s: %s is %.9g, not %.9g", (api)->name, #got, got_, wanted_); \
    } while (0)

#define expect_true(api, condition) expect_near(api, (condition) ? 1 : 0, 1, 0)

#define expect_status(api, call, wanted)                                         \
    do {                                                                         \
        qs_status status_ = (call);                                              \
        if (status_ != (wanted))                                                 \
            fail_msg("%s: %s: %s", (api)->name, #call, qs_status_text(status_)); \
    } while (0)

#define expect_ok(api, call) expect_status(api, call, QS_OK)

/* A coarse matrix may add to a constant bias, but never take from it: 2 steps in Q16.16, and 8 in
 * 24-bit floats, with half as much again for the rounding of the two translations. */
#define expect_steps(api, got, wanted)                                                    \
    do {                                                                                  \
        double room_ = !pipeline_coarse(api) ? 0 : (api)->traits & PIPELINE_Q16 ? 3 : 12; \
        expect_near(api, got, (wanted) + room_ / 2, room_ / 2 + 0.05);                    \
    } while (0)

#endif
