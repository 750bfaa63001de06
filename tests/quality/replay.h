/* A viewer's path through a row of villages, at 60 frames a second, with four moving casters. */
#ifndef QUALITY_REPLAY_H
#define QUALITY_REPLAY_H

#include "shadow_map.h"

enum { PATH_WALK, PATH_DRIVE, PATH_ORBIT, PATH_COUNT };
extern const char *const path_names[PATH_COUNT];

/* WITH_LONG_EDGES parts the ground into islands 78 across: three times the first window. */
enum { WITH_MOVERS = 1, WITH_LONG_EDGES = 2 };

typedef struct replay {
    scene world; /* the moving casters are its first objects */
    int path, movers;
    vec eye, forward;
} replay;

/* Lights the maps too. Free world after. */
replay replay_start(int path, unsigned contents, shadow_map *maps, int map_count);

/* Moves the viewer and the casters, and tells each map's state. */
void replay_frame(replay *run, int frame, shadow_map *maps, int map_count);

#endif
