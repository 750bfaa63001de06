/* Turns the basis with the light, about the viewer. */
#include "internal.h"

/* Two unit vectors closer than this are one direction: normalising is good to 2^-27. */
#define SAME_LIGHT 16

static bool is_within_step(const qs_shadow *shadow, const qs_q30 light[3])
{
    int32_t half_chord[3];
    QS_UNROLL
    for (int i = 0; i < 3; i++)
        half_chord[i] = (light[i] >> 1) - (shadow->basis[2][i] >> 1);
    /* Half the chord of an angle a is a/2 - a^3/48, to 0.01% at one radian. */
    int32_t limit = shadow->plan.config.light_step * (1 << 13);
    limit = limit ? limit - qs_mul_high(qs_mul_high(limit, limit), limit / 8 * 21) : SAME_LIGHT;
    return qs_dot(half_chord, half_chord) < qs_mul(limit, limit);
}

/* The new x axis is the old one, flattened across the light, so the grid never spins. Only a jump
 * can bring the light near the old x axis; then the y axis is kept instead. */
static void carry_basis(qs_q30 basis[3][3], const qs_q30 light[3])
{
    qs_q30 up[3];
    if (qs_magnitude(qs_cosine(basis[0], light)) > QS_Q30_ONE / 4 * 3)
        qs_cross(basis[0], light, basis[1]);
    qs_cross(up, basis[0], light);
    (void)qs_normalize(basis[1], up[0], up[1], up[2]);
    qs_cross(basis[0], light, basis[1]);
    QS_UNROLL
    for (int i = 0; i < 3; i++)
        basis[2][i] = light[i];
}

qs_status qs_set_light(qs_shadow *shadow, const qs_vec3 *travel)
{
    qs_q30 light[3];
    const qs_status status = travel ? qs_check(shadow, QS_STAGE_CONFIGURED, 0) : QS_ERR_NULL;
    if (status != QS_OK)
        return status;
    if (!qs_normalize(light, travel->x, travel->y, travel->z))
        return QS_ERR_LIGHT;
    if (shadow->stage != QS_STAGE_CONFIGURED && is_within_step(shadow, light))
        return QS_OK;

    int64_t before[3];
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++)
        before[axis] = qs_dot_point(shadow->basis[axis], &shadow->eye);
    carry_basis(shadow->basis, light);

    /* The eye keeps its place within its cell. */
    QS_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int64_t moved = before[axis] - qs_dot_point(shadow->basis[axis], &shadow->eye);
        const uint32_t whole = (uint32_t)qs_carry_residue(shadow, axis, moved);
        QS_UNROLL
        for (int i = 0; i < QS_MAX_CASCADES; i++) {
            qs_cascade *cascade = &shadow->cascades[i];
            cascade->phase[axis] += whole * (uint32_t)cascade->fit.scale[QS_PAIR(axis)];
        }
    }
    shadow->pivot = shadow->eye;
    shadow->stale = QS_ALL_CASCADES;
    shadow->memo_count = 0;

    if (shadow->stage > QS_STAGE_LIT) {
        shadow->stage = QS_STAGE_TURNED;
        qs_follow(shadow, QS_ALL_CASCADES);
    } else {
        shadow->stage = QS_STAGE_LIT;
    }
    return QS_OK;
}
