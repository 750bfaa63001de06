/* Views with a roll, which an off-centre lens needs. */
#include "internal.h"

/* Sines under this leave too few bits to tell a direction. */
#define LEAST_SINE (QS_Q30_ONE / 64)

qs_status qs_view_frame(qs_q30 out[3][3], const qs_view *view)
{
    qs_q30 right[3], up[3], across[3];
    if (!qs_normalize(out[2], view->forward.x, view->forward.y, view->forward.z))
        return QS_ERR_FORWARD;
    if (!qs_normalize(right, view->right.x, view->right.y, view->right.z) ||
        !qs_normalize(up, view->up.x, view->up.y, view->up.z))
        return QS_ERR_ORIENTATION;
    qs_cross(across, right, out[2]);
    const qs_q30 volume = qs_cosine(across, up);
    if (qs_magnitude(volume) < LEAST_SINE)
        return QS_ERR_ORIENTATION;

    (void)qs_normalize(out[1], across[0], across[1], across[2]);
    qs_cross(out[0], out[2], out[1]);
    for (int i = 0; volume < 0 && i < 3; i++)
        out[1][i] = -out[1][i];
    return QS_OK;
}

qs_status qs_update_view(qs_shadow *shadow, const qs_view *view)
{
    qs_q30 frame[3][3];
    qs_status status = view ? qs_check(shadow, QS_STAGE_LIT, 0) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    if (!(shadow->plan.traits & QS_TRAIT_OFF_CENTER))
        return qs_update(shadow, &view->eye, &view->forward);
    status = qs_view_frame(frame, view);
    if (status != QS_OK)
        return status;

    const qs_config *config = &shadow->plan.config;
    const int32_t lean[3] = {config->tan_center_x, config->tan_center_y, fix16_one};
    int32_t aim[3];
    for (int i = 0; i < 3; i++) {
        aim[i] = (int32_t)(qs_dot_xyz(lean, frame[0][i], frame[1][i], frame[2][i]) >> 20);
        shadow->forward[i] = frame[2][i];
    }
    (void)qs_normalize(shadow->aim, aim[0], aim[1], aim[2]);
    qs_accept_view(shadow, &view->eye);
    return QS_OK;
}
