/* What a composite offers: tiles with roles, elements to stamp, and spots to grow. */
#pragma once

#include "options.h"

/* The nine places of a block of three by three, in reading order. */
typedef enum {
    TOP_LEFT,
    TOP,
    TOP_RIGHT,
    LEFT,
    MIDDLE,
    RIGHT,
    BOTTOM_LEFT,
    BOTTOM,
    BOTTOM_RIGHT,
    PLACES,
} Place;

#define NE MW_CORNER_NE
#define SE MW_CORNER_SE
#define SW MW_CORNER_SW
#define NW MW_CORNER_NW
#define WET MW_CORNER_ALL

static inline gboolean
is_concave(guint corners)
{
    return __builtin_popcount(corners) == 3;
}

/* The tiles around a region, or of a wall, by their wet corners; 0 where there is none. */
typedef struct {
    MwCell by_corners[WET + 1];
} Ring;

/* A ring and its walls. Each key names a terrain set, and is NULL for a part that is not drawn. */
typedef struct {
    Ring ring, inner, outer;
    char *key, *inner_key, *outer_key;
} Surface;

typedef struct {
    const char *name;
    JsonObject *options;
    /* 0 for the map's ground. */
    MwCell fill;
    gboolean ringed;
    Surface surface;
    GArray *variations;
} Spot;

typedef struct {
    const MwLayer *source;
    /* What follows the element's name in the layer's, such as "-collisions". */
    const char *suffix;
    gboolean is_path, is_door, is_return, blocks_paths;
} Part;

/* Where an element meets the street. Points count from the element's top left cell. */
typedef struct {
    MwPoint cell;
    /* The nearest side of the element, and the cells beyond it that must stay free. */
    MwDirection side;
    MwRect apron;
} Gate;

typedef struct {
    char *name;
    /* Where it lies in the composite. */
    MwRect box;
    /* Of Part, bottom first, and of Gate. */
    GArray *parts, *gates;
    /* Where a player stands who comes out of its door, if it has one. */
    gboolean has_door;
    MwPoint arrival;
    const char *facing;
} Stamp;

typedef struct {
    /* The composite, and its file. Cells below are of its palette. */
    MwMap *map;
    char *path;
    JsonObject *options;
    /* Of MwCell. One ground tile is drawn for each map. */
    GArray *grounds, *variations;
    MwCell path_tile;
    Surface road;
    MwCell border[PLACES], border_ends[PLACES];
    Ring border_wall;
    /* Of Stamp and of Spot, in the files' order. */
    GPtrArray *stamps, *spots;
} Kit;

#define BORDER_WALL "map-border-inner-walls"

/* kit.c */

/* Returns a new table of kits, which spares loading one composite for each of its maps. */
GHashTable *kits_new(void);

/* Returns the kit that `options` describe, which `kits` owns; or NULL. */
const Kit *kit_find(GHashTable *kits, MwJob *job, JsonObject *options, GError **error);

/* files.c */

/* Returns a new path for a file that the options name. */
char *kit_resolve(MwJob *job, JsonObject *options, const char *name);

/* Makes the kit's map and stamps from a sheet and a file for each element. */
gboolean kit_read_files(Kit *kit, MwJob *job, GError **error);

/* roles.c */
gboolean kit_read_roles(Kit *kit, MwJob *job, GError **error);
void spot_free(Spot *spot);
void surface_clear(Surface *surface);

/* stamps.c */

/* Returns a new stamp with no parts, which the kit owns. */
Stamp *kit_add_stamp(Kit *kit, const char *name);
/* The layer's name must start with the stamp's. */
void stamp_add_part(Stamp *stamp, const Kit *kit, const MwLayer *layer);
void stamp_free(Stamp *stamp);
void kit_group_layers(Kit *kit, MwJob *job);

/* gates.c */

/* Finds a whole stamp's gates and its arrival. */
void stamp_survey(Stamp *stamp);
/* Returns a gate at `cell` that faces `side` of a box of that size. */
Gate gate_new(MwRect box, MwPoint cell, MwDirection side, int reach, int depth);
/* Finds a part's first cell in reading order, counted from the stamp's top left. */
gboolean part_first_cell(const Stamp *stamp, const Part *part, MwPoint *at);

static inline MwRect
rect_span(MwPoint a, MwPoint b)
{
    return mw_rect_union((MwRect){a.x, a.y, 1, 1}, (MwRect){b.x, b.y, 1, 1});
}

static inline MwPoint
point_in(MwRect box, MwPoint at)
{
    return (MwPoint){box.x + at.x, box.y + at.y};
}

static inline MwRect
rect_in(MwRect box, MwRect rect)
{
    return (MwRect){box.x + rect.x, box.y + rect.y, rect.width, rect.height};
}
