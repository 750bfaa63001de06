/* Prints one row of instruction counts for each measured call. */
#include "baseline_lean.h"
#include "baseline_usual.h"
#include "count.h"

#include <cglm/cglm.h>

enum { VIEWS = 32, SPHERES = 128, RESOLUTION = 2048 };

/* Four cascades under a fixed sun, a 60 degree 16:9 lens, and a camera within 200 of the origin. */
static const float splits[] = {0.5f, 8, 24, 70, 200};
static const float tan_half_y = 0.57735027f, aspect = 16.0f / 9;
static vec3 travel = {0.36f, -0.8f, 0.48f}, up = {0, 1, 0};

static struct {
    vec3 eye, forward;
    mat4 view_projection;
} views[VIEWS];
static lean_sphere spheres[SPHERES];
static uint8_t masks[SPHERES];
static usual_shadow usual;
static lean_shadow lean;

/* Uniform in -limit..limit, from a fixed seed. */
static float random_within(float limit)
{
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return limit * ((float)(state >> 8) / (1 << 23) - 1);
}

static void make_scene(void)
{
    mat4 projection, view;
    glm_perspective(2 * atanf(tan_half_y), aspect, splits[0], splits[4], projection);
    for (int i = 0; i < VIEWS; i++) {
        for (int axis = 0; axis < 3; axis++) {
            views[i].eye[axis] = random_within(axis == 1 ? 10 : 140);
            views[i].forward[axis] = random_within(axis == 1 ? 0.4f : 1);
        }
        glm_vec3_normalize(views[i].forward);
        glm_look(views[i].eye, views[i].forward, up, view);
        glm_mat4_mul(projection, view, views[i].view_projection);
    }
    /* Round the last view, which is the one that culling sees. */
    for (int i = 0; i < SPHERES; i++) {
        for (int axis = 0; axis < 3; axis++)
            spheres[i].center[axis] =
                views[VIEWS - 1].eye[axis] + random_within(axis == 1 ? 10 : 200);
        spheres[i].radius = 2.5f + random_within(2);
    }

    lean_init(&lean, splits, tan_half_y * aspect, tan_half_y, RESOLUTION, travel, up);
    for (int i = 0; i <= USUAL_CASCADES; i++)
        usual.splits[i] = (splits[i] - splits[0]) / (splits[4] - splits[0]);
    usual.resolution = RESOLUTION;
    glm_vec3_copy(travel, usual.travel);
    glm_vec3_copy(up, usual.up);
}

static void step_usual_update(int i)
{
    usual_update(&usual, views[i].view_projection);
}

static void step_lean_update(int i)
{
    lean_update(&lean, views[i].eye, views[i].forward);
}

static void step_lean_cull_sphere(int i)
{
    masks[i] = (uint8_t)lean_cull_sphere(&lean, spheres[i].center, spheres[i].radius);
}

static void step_lean_cull_spheres(int i)
{
    (void)i;
    lean_cull_spheres(masks, &lean, spheres, SPHERES);
}

int main(void)
{
    make_scene();
    count_calibrate();
    count_calls("usual_update", NULL, step_usual_update, VIEWS);
    count_calls("lean_update", NULL, step_lean_update, VIEWS);
    count_calls("lean_cull_sphere", NULL, step_lean_cull_sphere, SPHERES);
    count_calls("lean_cull_spheres x128", NULL, step_lean_cull_spheres, 1);
    return 0;
}
