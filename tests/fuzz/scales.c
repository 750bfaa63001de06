/* Arithmetic fails at extremes of scale, which take no branch of their own. These counters make
 * libFuzzer keep an input that reaches a new scale with a new mix of features. */
#include "fuzz.h"

enum { FEATURES = 6, MEASURES = 6, SCALES = 8 };

static uint8_t reached[1 << FEATURES][MEASURES][SCALES]
    __attribute__((used, section("__libfuzzer_extra_counters")));

void note_scales(int cascade)
{
    const qs_config *config = &model.config;
    qs_report report;
    REQUIRE(qs_describe(&report, &memory.shadow, cascade) == QS_OK);
    const int features = is_coarse() | has_scene(config) << 1 | has_focus(config) << 2 |
                         (config->cache >= QS_CACHE_SCROLL) << 3 | (config->slack > 0) << 4 |
                         (config->tan_center_x || config->tan_center_y) << 5;
    const double measures[MEASURES] = {report.texel_size,
                                       report.depth_range,
                                       report.constant_bias,
                                       length(model.view.eye) * 32768,
                                       fmax(config->tan_half_x, config->tan_half_y),
                                       (double)config->resolution * config->resolution};
    for (int i = 0; i < MEASURES; i++)
        reached[features][i][ilogb(measures[i] + 1) / 4] = 1;
}
