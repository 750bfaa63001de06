#include "scene.h"

#include <cglm/cglm.h>

enum { RESOLUTION = 2048, FRAMES_PER_SECOND = 60 };

/* Four cascades under a fixed sun, a 60 degree 16:9 lens, and a camera within 200 of the origin. */
static const float splits[] = {0.5f, 8, 24, 70, 200};
static const float tan_half_y = 0.57735027f, aspect = 16.0f / 9;
static vec3 travel = {0.36f, -0.8f, 0.48f}, up = {0, 1, 0};
static mat4 projection;
static scene_camera views[VIEWS];

scene_camera camera;
qs_shadow shadow;
lean_shadow lean;
usual_shadow usual;

fix16_t scene_random(uint32_t key, fix16_t limit)
{
    for (int round = 0; round < 3; round++)
        key = (key ^ key >> 15) * 1664525u + 1013904223u;
    return (fix16_t)((int64_t)(int32_t)key * limit / (INT64_C(1) << 31));
}

/* Works out the rest from eye and forward. */
static void complete(scene_camera *out)
{
    vec3 right, above;
    glm_vec3_normalize(out->forward);
    glm_vec3_crossn(out->forward, up, right);
    glm_vec3_cross(right, out->forward, above);
    glm_look(out->eye, out->forward, up, out->view);
    glm_mat4_mul(projection, out->view, out->view_projection);
    REQUIRE(qs_vec3_from_f32(&out->fixed.eye, out->eye) == QS_OK);
    REQUIRE(qs_vec3_from_f32(&out->fixed.forward, out->forward) == QS_OK);
    REQUIRE(qs_vec3_from_f32(&out->fixed.right, right) == QS_OK);
    REQUIRE(qs_vec3_from_f32(&out->fixed.up, above) == QS_OK);
}

void scene_init(void)
{
    uint32_t key = 0;
    glm_perspective(2 * atanf(tan_half_y), aspect, splits[0], splits[4], projection);
    for (int i = 0; i < VIEWS; i++) {
        for (int axis = 0; axis < 3; axis++) {
            views[i].eye[axis] = fix16_to_float(scene_random(++key, F16(axis == 1 ? 10 : 140)));
            views[i].forward[axis] = fix16_to_float(scene_random(++key, F16(axis == 1 ? 0.4 : 1)));
        }
        complete(&views[i]);
    }

    /* The float maps are turned about the light as qshadow's are, so that both cull alike. */
    const qs_config config = scene_config(LEAN_CASCADES);
    qs_volume window;
    vec4 map_up;
    scene_start(&config);
    REQUIRE(qs_window_volume(&window, &shadow, 0) == QS_OK);
    REQUIRE(qs_plane_f32(map_up, &window.planes[2], NULL) == QS_OK);

    lean_init(&lean, splits, tan_half_y * aspect, tan_half_y, RESOLUTION, travel, map_up);
    for (int i = 0; i <= USUAL_CASCADES; i++)
        usual.splits[i] = (splits[i] - splits[0]) / (splits[4] - splits[0]);
    usual.resolution = RESOLUTION;
    glm_vec3_copy(travel, usual.travel);
    glm_vec3_copy(map_up, usual.up);
}

qs_config scene_config(int cascades)
{
    qs_config config = qs_config_default();
    config.backend = &qs_backend_gles3;
    config.resolution = RESOLUTION;
    config.cascade_count = cascades;
    config.view_near = fix16_from_float(splits[0]);
    config.shadow_distance = fix16_from_float(splits[4]);
    config.split_mode = QS_SPLIT_MANUAL;
    for (int i = 0; i < cascades - 1; i++)
        config.splits[i] = fix16_from_float(splits[i + 1]);
    return config;
}

void scene_start(const qs_config *config)
{
    qs_vec3 light;
    REQUIRE(qs_vec3_from_f32(&light, travel) == QS_OK);
    REQUIRE(qs_init(&shadow, config) == QS_OK);
    REQUIRE(qs_set_light(&shadow, &light) == QS_OK);
    scene_view(VIEWS - 1);
    REQUIRE(qs_update_view(&shadow, &camera.fixed) == QS_OK);
}

void scene_view(int index)
{
    camera = views[index % VIEWS];
}

void scene_update(int index)
{
    scene_view(index);
    REQUIRE(qs_update(&shadow, &camera.fixed.eye, &camera.fixed.forward) == QS_OK);
}

/* 1.4 units a second; the head turns 45 degrees each way every 6 s and nods 10 every 4 s. */
void scene_walk(int frame)
{
    const float seconds = (float)frame / FRAMES_PER_SECOND, walked = 1.4f * seconds;
    const float yaw = glm_rad(45) * sinf(2 * GLM_PIf * seconds / 6);
    const float pitch = glm_rad(10) * sinf(2 * GLM_PIf * seconds / 4);
    glm_vec3_copy((vec3){37, 1.7f, -52 + walked}, camera.eye);
    glm_vec3_copy((vec3){sinf(yaw), tanf(pitch), cosf(yaw)}, camera.forward);
    complete(&camera);
}

qs_sphere scene_object(int index, fix16_t spread)
{
    const uint32_t key = 1000 + 4 * (uint32_t)index;
    const qs_vec3 *eye = &camera.fixed.eye;
    const qs_sphere sphere = {{eye->x + scene_random(key, spread),
                               eye->y + scene_random(key + 1, F16(10)),
                               eye->z + scene_random(key + 2, spread)},
                              F16(2.5) + scene_random(key + 3, F16(2))};
    return sphere;
}

qs_box scene_box(const qs_sphere *sphere)
{
    const qs_vec3 *center = &sphere->center;
    const fix16_t half = sphere->radius;
    const qs_box box = {{center->x - half, center->y - half, center->z - half},
                        {center->x + half, center->y + half, center->z + half}};
    return box;
}
