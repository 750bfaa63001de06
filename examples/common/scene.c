#include "scene.h"

#include "allocated.h"

#include <cglm/vec3.h>
#include <math.h>

/* Room for one more element. An array's capacity is the power of two that holds its count. */
static void *grown(void *array, size_t count, size_t size)
{
    bool full = (count & (count - 1)) == 0;
    return full ? allocated(realloc(array, (count ? 2 * count : 1) * size)) : array;
}

void scene_free(scene *world)
{
    free(world->vertices);
    free(world->objects);
    *world = (scene){0};
}

void scene_begin(scene *world, float x, float y, float z, float yaw)
{
    world->objects = grown(world->objects, world->object_count, sizeof *world->objects);
    world->objects[world->object_count++] =
        (scene_object){.origin = {x, y, z}, .first = world->vertex_count};
    world->yaw = yaw;
}

void scene_paint(scene *world, unsigned rgb)
{
    for (int i = 0; i < 3; i++)
        world->color[i] = powf((float)(rgb >> (16 - 8 * i) & 255) / 255, 2.2f);
}

static void turn(float out[3], const float in[3], float yaw)
{
    out[0] = cosf(yaw) * in[0] + sinf(yaw) * in[2];
    out[1] = in[1];
    out[2] = cosf(yaw) * in[2] - sinf(yaw) * in[0];
}

void scene_add_vertex(scene *world, const float position[3], const float normal[3])
{
    world->vertices = grown(world->vertices, world->vertex_count, sizeof *world->vertices);
    scene_vertex *vertex = &world->vertices[world->vertex_count++];
    turn(vertex->position, position, world->yaw);
    turn(vertex->normal, normal, world->yaw);
    glm_vec3_copy(world->color, vertex->color);

    scene_object *object = &world->objects[world->object_count - 1];
    if (object->count++ == 0) {
        glm_vec3_copy(vertex->position, object->low);
        glm_vec3_copy(vertex->position, object->high);
    }
    glm_vec3_minv(object->low, vertex->position, object->low);
    glm_vec3_maxv(object->high, vertex->position, object->high);
}

void scene_triangle(scene *world, const float a[3], const float b[3], const float c[3])
{
    vec3 ab = {b[0] - a[0], b[1] - a[1], b[2] - a[2]};
    vec3 ac = {c[0] - a[0], c[1] - a[1], c[2] - a[2]};
    vec3 normal;
    glm_vec3_cross(ab, ac, normal);
    float length = glm_vec3_norm(normal);
    if (length == 0)
        return;
    glm_vec3_divs(normal, length, normal);
    scene_add_vertex(world, a, normal);
    scene_add_vertex(world, b, normal);
    scene_add_vertex(world, c, normal);
}

void scene_quad(scene *world, const float a[3], const float b[3], const float c[3],
                const float d[3])
{
    scene_triangle(world, a, b, c);
    scene_triangle(world, a, c, d);
}

/* Corners, counter-clockwise from above. */
static void rectangle(vec3 out[4], float x, float y, float z, float width, float depth)
{
    for (int i = 0; i < 4; i++) {
        out[i][0] = x + (i < 2 ? -width : width) / 2;
        out[i][1] = y;
        out[i][2] = z + (i == 1 || i == 2 ? depth : -depth) / 2;
    }
}

void scene_floor(scene *world, float x, float y, float z, float width, float depth)
{
    vec3 corners[4];
    rectangle(corners, x, y, z, width, depth);
    scene_quad(world, corners[0], corners[1], corners[2], corners[3]);
}

/* A box whose top may be narrower along Z. */
static void prism(scene *world, float x, float y, float z, float width, float height, float depth,
                  float top_depth)
{
    vec3 base[4], top[4];
    rectangle(base, x, y, z, width, depth);
    rectangle(top, x, y + height, z, width, top_depth);
    scene_quad(world, base[3], base[2], base[1], base[0]);
    scene_quad(world, top[0], top[1], top[2], top[3]);
    for (int i = 0; i < 4; i++)
        scene_quad(world, base[i], base[(i + 1) % 4], top[(i + 1) % 4], top[i]);
}

void scene_box(scene *world, float x, float y, float z, float width, float height, float depth)
{
    prism(world, x, y, z, width, height, depth, depth);
}

void scene_roof(scene *world, float x, float y, float z, float width, float height, float depth)
{
    prism(world, x, y, z, width, height, depth, 0);
}

void scene_cone(scene *world, float x, float y, float z, float radius, float height, int sides)
{
    for (int side = 0; side < sides; side++) {
        vec3 rim[2];
        for (int i = 0; i < 2; i++) {
            float angle = 2 * GLM_PIf * (float)((side + i) % sides) / (float)sides;
            glm_vec3_copy((vec3){x + radius * sinf(angle), y, z + radius * cosf(angle)}, rim[i]);
        }
        scene_triangle(world, rim[0], rim[1], (vec3){x, y + height, z});
        scene_triangle(world, rim[1], rim[0], (vec3){x, y, z});
    }
}

static void sphere_normal(vec3 out, int ring, int sector, int rings)
{
    float polar = GLM_PIf * (float)ring / (float)rings;
    float around = GLM_PIf * (float)(sector % (2 * rings)) / (float)rings;
    float across = ring == rings ? 0 : sinf(polar);
    glm_vec3_copy((vec3){across * sinf(around), cosf(polar), across * cosf(around)}, out);
}

void scene_sphere(scene *world, float x, float y, float z, float radius, int rings, bool smooth)
{
    static const int steps[2][3][2] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}};
    for (int facet = 0; facet < 2 * rings * rings; facet++) {
        int ring = facet / (2 * rings), sector = facet % (2 * rings);
        /* A facet at a pole is one triangle. */
        for (int half = ring == rings - 1; half < (ring == 0 ? 1 : 2); half++) {
            vec3 normals[3], points[3];
            for (int i = 0; i < 3; i++) {
                const int *step = steps[half][i];
                sphere_normal(normals[i], ring + step[0], sector + step[1], rings);
                glm_vec3_copy((vec3){x, y, z}, points[i]);
                glm_vec3_muladds(normals[i], radius, points[i]);
                if (smooth)
                    scene_add_vertex(world, points[i], normals[i]);
            }
            if (!smooth)
                scene_triangle(world, points[0], points[1], points[2]);
        }
    }
}
