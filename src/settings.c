/* All-or-nothing changes of settings. */
#include <string.h>

#include "plan.h"

qs_status qs_diagnose(const qs_shadow *shadow, uint32_t stage, int cascade)
{
    if (!qs_reached(shadow, QS_STAGE_CONFIGURED))
        return QS_ERR_NO_INIT;
    if (shadow->stage < stage)
        return shadow->stage == QS_STAGE_LIT ? QS_ERR_NO_VIEW : QS_ERR_NO_LIGHT;
    return (uint32_t)cascade < (uint32_t)shadow->plan.config.cascade_count ? QS_OK : QS_ERR_CASCADE;
}

/* Light straight down a Y-up world; qs_set_light turns this basis to the real one. */
static void reset(qs_shadow *shadow)
{
    memset(shadow, 0, sizeof *shadow);
    shadow->stage = QS_STAGE_CONFIGURED;
    shadow->basis[0][0] = QS_Q30_ONE;
    shadow->basis[1][2] = shadow->basis[2][1] = -QS_Q30_ONE;
    for (int i = 0; i < QS_MAX_CASCADES; i++)
        for (int axis = 0; axis < 3; axis++)
            shadow->cascades[i].phase[axis] = UINT32_C(1) << 31;
}

static qs_status commit(qs_shadow *shadow, const qs_config *config, const qs_backend *backend,
                        bool fresh)
{
    struct {
        qs_plan plan;
        qs_fit fits[QS_MAX_CASCADES];
    } next;
    memset(&next, 0, sizeof next);
    next.plan.config = *config;
    next.plan.backend = *backend;
    const qs_status status = qs_plan_build(&next.plan, next.fits);
    if (status != QS_OK)
        return status;

    if (fresh)
        reset(shadow);
    const qs_plan *old = &shadow->plan;
    if (shadow->stage > QS_STAGE_LIT && ((old->traits | next.plan.traits) & QS_TRAIT_OFF_CENTER) &&
        (((old->traits ^ next.plan.traits) & QS_TRAIT_OFF_CENTER) ||
         old->config.tan_center_x != config->tan_center_x ||
         old->config.tan_center_y != config->tan_center_y))
        shadow->stage = QS_STAGE_LIT;

    shadow->plan = next.plan;
    for (int i = 0; i < QS_MAX_CASCADES; i++) {
        qs_cascade *cascade = &shadow->cascades[i];
        cascade->fit = next.fits[i];
        cascade->wrap[0] = cascade->wrap[1] = 0;
    }
    shadow->stale = QS_ALL_CASCADES;
    shadow->dirty_in = 0;
    shadow->memo_count = shadow->zoom_wait = 0;
    if (shadow->stage > QS_STAGE_LIT) {
        qs_follow(shadow, QS_ALL_CASCADES);
        qs_make_memos(shadow);
    }
    return QS_OK;
}

qs_status qs_commit(qs_shadow *shadow, const qs_config *config, const qs_backend *backend)
{
    return commit(shadow, config, backend, false);
}

qs_status qs_init(qs_shadow *shadow, const qs_config *config)
{
    const qs_status status = shadow && config ? qs_config_check(config) : QS_ERR_NULL;
    return status == QS_OK ? commit(shadow, config, config->backend, true) : status;
}

qs_status qs_configure(qs_shadow *shadow, const qs_config *config)
{
    qs_status status = config ? qs_check(shadow, QS_STAGE_CONFIGURED, 0) : QS_ERR_NULL;
    if (status == QS_OK)
        status = config->revision > shadow->plan.config.revision ? qs_config_check(config)
                                                                 : QS_ERR_REVISION;
    return status == QS_OK ? qs_commit(shadow, config, config->backend) : status;
}
