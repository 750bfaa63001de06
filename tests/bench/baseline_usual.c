#include "baseline_usual.h"

#include <cglm/cglm.h>

/* The sphere about the centroid of the frustum's slice between two fractions of its length. */
static float bound_slice(vec3 center, vec4 frustum[8], float from, float to)
{
    vec3 corners[8];
    for (int i = 0; i < 4; i++) {
        vec3 edge;
        glm_vec3_sub(frustum[i + 4], frustum[i], edge);
        glm_vec3_copy(frustum[i], corners[i]);
        glm_vec3_copy(frustum[i], corners[i + 4]);
        glm_vec3_muladds(edge, from, corners[i]);
        glm_vec3_muladds(edge, to, corners[i + 4]);
    }

    glm_vec3_zero(center);
    for (int i = 0; i < 8; i++)
        glm_vec3_add(center, corners[i], center);
    glm_vec3_scale(center, 1.0f / 8, center);

    float radius = 0;
    for (int i = 0; i < 8; i++)
        radius = glm_max(radius, glm_vec3_distance(corners[i], center));
    /* Rounded up so that float noise does not change the window's size. */
    return ceilf(radius * 16) / 16;
}

static void fit_cascade(usual_cascade *out, usual_shadow *shadow, vec3 center, float radius)
{
    static mat4 clip_to_texture = {
        {0.5f, 0, 0, 0}, {0, 0.5f, 0, 0}, {0, 0, 0.5f, 0}, {0.5f, 0.5f, 0.5f, 1}};
    mat4 view, projection;
    vec3 position;
    glm_vec3_copy(center, position);
    glm_vec3_muladds(shadow->travel, -radius, position);
    glm_lookat(position, center, shadow->up, view);
    glm_ortho(-radius, radius, -radius, radius, 0, 2 * radius, projection);
    glm_mat4_mul(projection, view, out->caster);

    /* Shift the projection so that the world's origin, the last column, lands on a whole texel. */
    float half = shadow->resolution * 0.5f;
    for (int axis = 0; axis < 2; axis++) {
        float texels = out->caster[3][axis] * half;
        projection[3][axis] += (roundf(texels) - texels) / half;
    }
    glm_mat4_mul(projection, view, out->caster);

    glm_mat4_mul(clip_to_texture, out->caster, out->sample);
    glm_frustum_planes(out->caster, out->planes);
}

void usual_update(usual_shadow *shadow, mat4 view_projection)
{
    mat4 inverse;
    vec4 frustum[8];
    glm_mat4_inv(view_projection, inverse);
    glm_frustum_corners(inverse, frustum);

    for (int i = 0; i < USUAL_CASCADES; i++) {
        vec3 center;
        float radius = bound_slice(center, frustum, shadow->splits[i], shadow->splits[i + 1]);
        fit_cascade(&shadow->cascades[i], shadow, center, radius);
    }
}
