#include "tracer.h"

triangle triangle_of(const scene *world, const scene_object *object, size_t first)
{
    triangle face = {.vertices = world->vertices + object->first + first};
    for (int i = 0; i < 3; i++)
        face.corners[i] =
            vec_step(vec_load(object->origin), vec_load(face.vertices[i].position), 1);
    return face;
}

vec triangle_face_normal(const triangle *face)
{
    const vec *corners = face->corners;
    return vec_unit(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
}

static vec mix(vec a, vec b, vec c, double u, double v)
{
    return vec_step(vec_step(vec_scale(a, 1 - u - v), b, u), c, v);
}

vec triangle_point(const triangle *face, double u, double v)
{
    return mix(face->corners[0], face->corners[1], face->corners[2], u, v);
}

vec triangle_shading_normal(const triangle *face, double u, double v)
{
    const scene_vertex *at = face->vertices;
    return vec_unit(
        mix(vec_load(at[0].normal), vec_load(at[1].normal), vec_load(at[2].normal), u, v));
}

static bool meets_bounds(const scene_object *object, vec from, vec direction)
{
    const double start[3] = {from.x, from.y, from.z};
    const double rate[3] = {direction.x, direction.y, direction.z};
    double enter = 0, leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        double local = start[i] - object->origin[i];
        double low = (object->low[i] - 1e-6 - local) / rate[i];
        double high = (object->high[i] + 1e-6 - local) / rate[i];
        enter = fmax(enter, fmin(low, high));
        leave = fmin(leave, fmax(low, high));
    }
    return enter <= leave;
}

/* Cramer's rule. A ray in the triangle's plane gives NaN or infinity, and so misses. */
static bool meets_triangle(ray_hit *hit, vec from, vec direction)
{
    const vec *corners = hit->face.corners;
    vec along_u = vec_sub(corners[1], corners[0]), along_v = vec_sub(corners[2], corners[0]);
    vec offset = vec_sub(from, corners[0]);
    vec normal = vec_cross(along_u, along_v), moment = vec_cross(offset, direction);
    double scale = -1 / vec_dot(direction, normal);
    hit->u = vec_dot(along_v, moment) * scale;
    hit->v = -vec_dot(along_u, moment) * scale;
    hit->distance = vec_dot(offset, normal) * scale;
    return hit->u >= 0 && hit->v >= 0 && hit->u + hit->v <= 1 && hit->distance > 0;
}

bool trace(ray_hit *out, const scene *world, vec from, vec direction)
{
    out->distance = INFINITY;
    for (size_t i = 0; i < world->object_count; i++) {
        const scene_object *object = &world->objects[i];
        if (!meets_bounds(object, from, direction))
            continue;
        for (size_t first = 0; first < object->count; first += 3) {
            ray_hit hit;
            hit.face = triangle_of(world, object, first);
            if (meets_triangle(&hit, from, direction) && hit.distance < out->distance)
                *out = hit;
        }
    }
    return out->distance < INFINITY;
}

bool trace_lit(const scene *world, vec point, vec face_normal, vec travel)
{
    /* The lift clears the rounding of a point to Q16.16. */
    ray_hit hit;
    return vec_dot(face_normal, travel) < 0 &&
           !trace(&hit, world, vec_step(point, face_normal, 3e-5), vec_scale(travel, -1));
}
