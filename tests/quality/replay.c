#include "replay.h"

#define MOVERS 4

const char *const path_names[PATH_COUNT] = {"walk", "drive", "orbit"};

/* Far enough out that a float cannot place a vertex to 1/256 texel. */
static const vec home = {2000, 0, -3000};

static void add_copy(scene *world, size_t original, vec offset)
{
    scene_object copy = world->objects[original];
    vec_store(copy.origin, vec_step(vec_load(copy.origin), offset, 1));
    scene_begin(world, 0, 0, 0, 0);
    world->objects[world->object_count - 1] = copy;
}

/* Villages 80 apart, sharing their vertices. The originals stay out of sight at the origin. */
static void add_villages(scene *world, float ground_size)
{
    size_t ground = world->object_count;
    scene_village(world);
    size_t tile = world->object_count;
    scene_begin(world, 0, 0, 0, 0);
    scene_floor(world, 0, 0, 0, ground_size, ground_size);
    for (int row = -7; row <= 4; row++)
        for (int column = -4; column <= 4; column++)
            for (size_t original = ground + 1; original <= tile; original++)
                add_copy(world, original, vec_step(home, (vec){column, 0, row}, 80));
}

replay replay_start(int path, unsigned contents, shadow_map *maps, int map_count)
{
    replay run = {.path = path, .movers = contents & WITH_MOVERS ? MOVERS : 0};
    for (int i = 0; i < run.movers; i++) {
        scene_begin(&run.world, 0, 0, 0, 0);
        if (i < MOVERS - 1) {
            scene_box(&run.world, 0, 0, 0, 0.6f, 1.5f, 0.4f);
            scene_sphere(&run.world, 0, 1.65f, 0, 0.15f, 4, false);
        } else {
            scene_box(&run.world, 0, 0.2f, 0, 1.8f, 1.3f, 4.2f);
        }
    }
    add_villages(&run.world, contents & WITH_LONG_EDGES ? 78 : 80);
    for (int i = 0; i < map_count; i++)
        shadow_set_light(&maps[i].shadow, (vec){0.35, -1, -0.35});
    return run;
}

static vec heading(double yaw, double pitch)
{
    return (vec){sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)};
}

/* Returns the point on the ground that the viewer follows. */
static vec move_viewer(replay *run, double seconds)
{
    vec spot = vec_step(home, (vec){0, 0, 8}, 1);
    if (run->path == PATH_WALK) {
        spot = vec_step(spot, heading(0.2, 0), 1.4 * seconds);
        run->forward = heading(90 * DEGREE * sin(seconds), 0.15 * sin(1.7 * seconds) - 0.1);
        run->eye = vec_step(spot, (vec){0, 1, 0}, 1.6 + 0.03 * sin(12 * seconds));
    } else if (run->path == PATH_DRIVE) {
        /* A bend of radius 400. */
        double yaw = 20 * seconds / 400;
        spot = vec_step(spot, (vec){1 - cos(yaw), 0, -sin(yaw)}, 400);
        run->forward = heading(yaw, -0.05);
        run->eye = vec_step(spot, (vec){0, 1, 0}, 1.6);
    } else {
        run->forward = heading(60 * DEGREE * seconds, -20 * DEGREE);
        run->eye = vec_step(vec_step(spot, (vec){0, 1, 0}, 1), run->forward, -6);
    }
    return spot;
}

static void invalidate(shadow_map *maps, int map_count, const scene_object *object)
{
    qs_box bounds = object_bounds(object);
    for (int i = 0; i < map_count; i++)
        MUST(qs_invalidate_box(&maps[i].shadow, &bounds));
}

void replay_frame(replay *run, int frame, shadow_map *maps, int map_count)
{
    /* Three people and a car circle points that keep up with the viewer. */
    static const vec centers[MOVERS] = {{0, 0, -3}, {4, 0, -7}, {-9, 0, -14}, {3, 0, -22}};
    static const double radii[MOVERS] = {1, 2, 3, 10}, speeds[MOVERS] = {1.4, 1.4, 1.4, 8};
    double seconds = frame / 60.0;
    vec spot = move_viewer(run, seconds);
    for (int i = 0; i < map_count; i++)
        shadow_set_view(&maps[i].shadow, run->eye, run->forward);
    for (int i = 0; i < run->movers; i++) {
        scene_object *mover = &run->world.objects[i];
        vec around = heading(i + speeds[i] * seconds / radii[i], 0);
        invalidate(maps, map_count, mover);
        vec_store(mover->origin, vec_step(vec_step(spot, centers[i], 1), around, radii[i]));
        invalidate(maps, map_count, mover);
    }
}
