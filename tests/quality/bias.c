/* Acne, hover, contact gap and leaks of the derived bias, beside hand-set pairs. */

#include "rival.h"

#include <stdio.h>

typedef struct receiver {
    const char *name;
    bool in_shader, packed, hardware_compare;
    double most_hover; /* texels, with the 2x2 filter */
} receiver;

static const receiver receivers[] = {{"cpu", false, false, false, 1.5},
                                     {"taps", true, false, false, 1.5},
                                     {"packed", true, true, false, 1.5},
                                     {"hardware", true, false, true, 2.2}};
static const char *const filter_names[] = {"", "nearest", "2x2", "3x3", "smooth"};
static const char *const kind_names[KIND_COUNT] = {"planes",       "valleys",        "ridges",
                                                   "flat_spheres", "smooth_spheres", "village"};
static const double sun_heights[] = {5, 90, 45, 10, 20, 30, 60, 75};

/* Each sun has creases, spheres and the village. Hand-set pairs meet only the first two specimens,
 * which is kinder to them. */
#define PAIR_SPECIMENS 2
typedef struct test_set {
    specimen lit[3 * COUNT(sun_heights)], cards, walls;
    int lit_count;
} test_set;

typedef struct agreement {
    double compared, differing;
} agreement;

/* Leaves the map open. */
static void receive(shadow_map *map, specimen *subject, const qs_config *config, const receiver *by)
{
    specimen_render(map, subject, config, by->packed);
    if (by->in_shader) {
        probes_in_shader(&subject->probes, map, subject->eye);
    } else {
        shadow_map_read(map);
        probes_on_cpu(&subject->probes, map);
    }
}

static void compare_with_cpu(agreement *tally, shadow_map *map, const probes *list)
{
    shadow_map_read(map);
    for (size_t i = 0; i < list->count; i++)
        tally->differing +=
            fabs(list->items[i].visibility - probe_on_cpu(&list->items[i], map)) > 1.0 / 32;
    tally->compared += (double)list->count;
}

/* tally may be NULL. It is fed only where some probes are in shadow. */
static acne_score acne_of(specimen *lit, int count, const qs_config *config, const receiver *by,
                          agreement *tally)
{
    acne_score score = {0};
    for (int i = 0; i < count; i++) {
        shadow_map map;
        receive(&map, &lit[i], config, by);
        score_acne(&score, &lit[i], &map);
        if (tally && lit[i].probes.items->kind == KIND_VILLAGE)
            compare_with_cpu(tally, &map, &lit[i].probes);
        shadow_map_close(&map);
    }
    return score;
}

static ramp_score ramps_of(specimen *subject, const qs_config *config, const receiver *by,
                           agreement *tally)
{
    shadow_map map;
    receive(&map, subject, config, by);
    ramp_score score = score_ramps(subject, &map);
    if (tally)
        compare_with_cpu(tally, &map, &subject->probes);
    shadow_map_close(&map);
    return score;
}

static void measure_pair(test_set *set, const char *name, bias_pair pair)
{
    qs_config config = with_manual_bias(gles_config(SPECIMEN_CASCADES, QS_FILTER_2X2, false),
                                        pair.constant, pair.slope);
    acne_score acne = acne_of(set->lit, PAIR_SPECIMENS, &config, receivers, NULL);
    /* These show that the measure can see acne. */
    figure_within(100 * cascade_sum(acne.darkened) / cascade_sum(acne.lit), 0.1, 100,
                  "%s_darkened_percent", name);
    figure(cascade_max(ramps_of(&set->cards, &config, receivers, NULL).mean_half),
           "%s_hover_texels", name);
    figure(cascade_max(ramps_of(&set->walls, &config, receivers, NULL).mean_half), "%s_gap_texels",
           name);
}

/* Each winner of the search is rendered as a real policy. */
static void measure_rival(double gaps[SPECIMEN_CASCADES], test_set *set, int filter, bool quick)
{
    bias_pair best[SPECIMEN_CASCADES];
    double darkened = 0;
    search_rival(best, filter, set->lit, PAIR_SPECIMENS, &set->walls, quick);
    for (int cascade = 0; cascade < SPECIMEN_CASCADES; cascade++) {
        qs_config config = with_manual_bias(gles_config(SPECIMEN_CASCADES, filter, false),
                                            best[cascade].constant, best[cascade].slope);
        darkened += acne_of(set->lit, PAIR_SPECIMENS, &config, receivers, NULL).darkened[cascade];
        gaps[cascade] = ramps_of(&set->walls, &config, receivers, NULL).mean_half[cascade];
        figure(best[cascade].constant, "best_pair_%s_cascade%d_constant", filter_names[filter],
               cascade);
        figure(best[cascade].slope, "best_pair_%s_cascade%d_slope", filter_names[filter], cascade);
        figure(gaps[cascade], "best_pair_%s_cascade%d_gap_texels", filter_names[filter], cascade);
    }
    figure_within(darkened, 0, 0, "best_pair_%s_darkened", filter_names[filter]);
}

static void report_acne(const acne_score *acne, const char *name)
{
    double fewest = INFINITY;
    for (int cascade = 0; cascade < SPECIMEN_CASCADES; cascade++)
        fewest = fmin(fewest, acne->lit[cascade]);
    figure_within(fewest > 0 ? cascade_sum(acne->lit) : 0, 1e5, INFINITY, "%s_lit_points", name);
    figure_within(cascade_sum(acne->darkened), 0, 0, "%s_darkened", name);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (acne->darkened_kind[kind] > 0)
            figure(acne->darkened_kind[kind], "%s_darkened_on_%s", name, kind_names[kind]);
    figure(acne->at_edge, "%s_points_at_shadow_edges", name);
    figure(100 * acne->grazing_darkened / acne->grazing, "%s_grazing_darkened_percent", name);
    figure(acne->grazing_loss, "%s_grazing_worst_loss", name);
}

/* rival_gaps may be NULL. */
static void measure_receiver(test_set *set, int filter, const receiver *by,
                             const double *rival_gaps)
{
    char name[32];
    snprintf(name, sizeof name, "%s_%s", by->name, filter_names[filter]);
    qs_config config = gles_config(SPECIMEN_CASCADES, filter, by->hardware_compare);
    agreement tally = {0}, *against_cpu = by->in_shader ? &tally : NULL;
    acne_score acne = acne_of(set->lit, set->lit_count, &config, by, against_cpu);
    ramp_score hover = ramps_of(&set->cards, &config, by, against_cpu);
    ramp_score gap = ramps_of(&set->walls, &config, by, against_cpu);

    qs_shadow shadow;
    MUST(qs_init(&shadow, &config));
    double gap_ratio = 0, worst_share = 0, mean_share = 0;
    for (int cascade = 0; cascade < SPECIMEN_CASCADES; cascade++) {
        qs_report report = shadow_report(&shadow, cascade);
        double reported = (double)report.contact_gap / report.texel_size;
        worst_share = fmax(worst_share, hover.last_lit[cascade] / reported);
        mean_share = fmax(mean_share, hover.mean_half[cascade] / reported);
        if (rival_gaps)
            gap_ratio = fmax(gap_ratio, gap.mean_half[cascade] / rival_gaps[cascade]);
    }

    report_acne(&acne, name);
    figure_within(cascade_max(hover.mean_half), 0,
                  filter == QS_FILTER_2X2 ? by->most_hover : INFINITY, "%s_hover_texels", name);
    figure(cascade_max(gap.mean_half), "%s_gap_texels", name);
    if (rival_gaps)
        figure_within(gap_ratio, 0, 0.5, "%s_gap_over_best_pair", name);
    figure_within(worst_share, 0.5, 1, "%s_worst_hover_over_reported_gap", name);
    figure_within(mean_share, 0, 0.5, "%s_mean_hover_over_reported_gap", name);
    figure(cascade_max(gap.last_lit), "%s_leak_texels", name);
    if (by->in_shader)
        figure_within(100 * tally.differing / tally.compared, 0, 0.05, "%s_unlike_cpu_percent",
                      name);
}

void measure_bias(bool quick)
{
    test_set set = {.lit_count = 0};
    for (int sun = 0; sun < (quick ? 1 : COUNT(sun_heights)); sun++) {
        vec travel = sun_travel(sun_heights[sun] * DEGREE, (200 + 47 * sun) * DEGREE);
        set.lit[set.lit_count++] = specimen_creases(travel);
        set.lit[set.lit_count++] = specimen_spheres(travel);
        set.lit[set.lit_count++] = specimen_village(travel);
    }
    set.cards = specimen_cards(sun_travel(40 * DEGREE, 1));
    set.walls = specimen_walls(sun_travel(65 * DEGREE, 2));

    for (int filter = QS_FILTER_NEAREST; filter <= QS_FILTER_3X3_SMOOTH; filter++) {
        double rival_gaps[SPECIMEN_CASCADES];
        bool searched = !quick || filter == QS_FILTER_2X2;
        if (searched)
            measure_rival(rival_gaps, &set, filter, quick);
        for (const receiver *by = receivers; by < receivers + COUNT(receivers); by++)
            measure_receiver(&set, filter, by, searched ? rival_gaps : NULL);
    }
    measure_pair(&set, "pair_2_0.5", (bias_pair){2, 0.5});
    if (!quick) {
        measure_pair(&set, "pair_64_0", (bias_pair){64, 0});
        measure_pair(&set, "pair_1.25_1.75", (bias_pair){1.25, 1.75});
    }

    for (int i = 0; i < set.lit_count; i++)
        specimen_free(&set.lit[i]);
    specimen_free(&set.cards);
    specimen_free(&set.walls);
}
