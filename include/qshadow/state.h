/* The layout of qs_shadow. It is public so that callers can own the memory; its fields are not API.
 *
 * Light space has axes across (x, y) and along (z) the light, in Q18.14 world units. The grid
 * counts texels in x and y and 16-bit depth steps in z. Pairs hold the value for x and y, then for
 * z. */
#ifndef QSHADOW_STATE_H
#define QSHADOW_STATE_H

#include <qshadow/config.h>

#define QS_MAX_DIRTY 8

/* One cascade's constants, from the settings alone. */
typedef struct qs_fit {
    fix16_t distance; /* from the eye to the window's centre */
    int32_t scale[2]; /* grid cells per world unit, Q14.18 */
    uint32_t lead[2]; /* from the culling box's low corner to the centre */
    uint32_t size[2]; /* of the culling box */
    uint32_t play[2]; /* twice the way that the wanted centre may stray before the window moves */
    fix16_t end;
    int32_t front;    /* depth steps from the near plane to the centre */
    int32_t constant; /* constant bias in depth steps, Q18.14 */
} qs_fit;

/* Everything else that follows from the settings. */
typedef struct qs_plan {
    uint8_t traits;
    uint8_t pinned; /* bit per cascade: the depth range is the scene's and never moves */
    uint8_t texel_shift;
    int8_t zoom_level;
    int32_t unit[2]; /* one grid cell as a share of the window, times 2^texel_shift and 2^46 */
    int32_t span;    /* the depth range in steps, Q18.14 */
    qs_config config;
    qs_backend backend;
    fix16_t slope; /* raster slope scale */
    int32_t clamp; /* cap on the whole bias, as qs_fit.constant; 0 = none */
} qs_plan;

/* One axis of a grid that has been rounded to a coarse matrix format. */
typedef struct qs_coarse_axis {
    qs_q30 direction[3]; /* in the world */
    qs_q30 along[3];     /* the same in light space */
    uint32_t phase;
} qs_coarse_axis;

/* What exports need that depends on the light and not on the window's position. */
typedef union qs_memo {
    struct {
        int64_t offsets[2][3]; /* of the caster and sampling matrices, at index 0 */
        float cells[2][11];    /* column-major, up to the last that is not constant */
    } matrices;
    qs_coarse_axis coarse[3];
} qs_memo;

/* What one cell of index adds to a translation, and how that becomes a float. */
typedef struct qs_memo_step {
    int32_t unit;
    uint32_t scale;
} qs_memo_step;

typedef struct qs_cascade {
    qs_fit fit;
    uint32_t low[3];   /* the culling box's corner in light space, modulo 2^32 */
    uint32_t held[3];  /* likewise, of the box that the wanted centre may wander in */
    int32_t index[3];  /* the grid cell at the window's centre */
    uint32_t phase[3]; /* the grid's offset plus one half, Q0.32 cells */
    int32_t drawn[3];  /* index when the map was last drawn */
    uint16_t wrap[2];  /* the map texel that then held the window's first texel */
    qs_memo memo;
} qs_cascade;

/* A caller-owned value with no pointer into itself: a copy is a snapshot. */
typedef struct qs_shadow {
    uint32_t stage;
    uint8_t memo_count; /* cascades whose matrix memos are current */
    uint8_t stale;      /* bit per cascade: nothing in the map is usable */
    uint8_t drawing;    /* bit per cascade: between qs_redraw_begin and qs_redraw_end */
    uint8_t zoom_wait;
    qs_q30 basis[3][3];
    uint32_t residue[3]; /* light space's offset, in 2^-32 of its last place */
    qs_vec3 eye;
    qs_q30 aim[3]; /* unit vector from the eye through the windows' centres */
    qs_memo_step memo_steps[2][3];
    qs_cascade cascades[QS_MAX_CASCADES];
    qs_plan plan;
    qs_q30 forward[3];              /* off-centre lenses only */
    qs_vec3 pivot;                  /* the eye when the light last changed */
    int32_t dirty[QS_MAX_DIRTY][4]; /* light space: low x, low y, high x, high y */
    uint32_t dirty_in;              /* bit 8 * cascade + entry: the cascade has yet to redraw it */
    uint8_t age[QS_MAX_CASCADES];   /* frames since the last redraw */
} qs_shadow;

#endif
