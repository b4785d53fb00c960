/* Where a party can walk: a map's tiles by their traits, with its doors, windows and free walls. */
#pragma once

#include <mapwright/projection.h>

G_BEGIN_DECLS

/* The most rows and columns that a map's free walls and doors may cross, all together. */
#define MW_MAX_WALL_LENGTH (1 << 24)

typedef enum {
    MW_FOOTING_VOID,
    MW_FOOTING_WALKABLE,
    MW_FOOTING_BLOCKING,
    /* A tile without a meaning, or a cell of a picture. It is walked over, but proves nothing. */
    MW_FOOTING_UNKNOWN,
} MwFooting;

/* A snapshot: it does not follow changes to the map. */
typedef struct {
    const MwMap *map;
    /* Sides are numbered as it has them. */
    MwProjection projection;
    /* What the rules see of the map, its one layer, and the traits of its palette. */
    MwMap *flat;
    const MwGrid *cells;
    MwTraits *traits;
    /* The stated size with all the cells. */
    MwRect extent;
    /* Whether the map has features and a size but no tiles, as one made from a picture has. */
    gboolean is_picture;
    /* Private. */
    GPtrArray *barriers;
    MwGrid *doors, *edges[MW_MAX_SIDES / 2];
    gboolean has_lines;
} MwWalkMap;

/* Returns a new snapshot, which `map` must outlast; or NULL if its walls pass the limit. */
MwWalkMap *mw_walk_map_new(const MwMap *map, GError **error);
void mw_walk_map_free(MwWalkMap *walk);

static inline const MwTile *
mw_walk_tile(const MwWalkMap *walk, MwPoint at)
{
    return mw_map_tile(walk->flat, mw_grid_get(walk->cells, at.x, at.y));
}

static inline const MwTraits *
mw_walk_traits(const MwWalkMap *walk, MwPoint at)
{
    return &walk->traits[mw_grid_get(walk->cells, at.x, at.y)];
}

/* A window blocks. Any other door is a way, even if it is locked or secret. */
MwFooting mw_walk_footing(const MwWalkMap *walk, MwPoint at);

/* Returns whether the footing is walkable or unknown. */
gboolean mw_walk_is_open(const MwWalkMap *walk, MwPoint at);

/* Returns whether the void lies on a side of a cell. */
gboolean mw_walk_borders_void(const MwWalkMap *walk, MwPoint at);

/* Returns the recorded door or window on a cell, or NULL. */
JsonObject *mw_walk_door(const MwWalkMap *walk, MwPoint at);

/* Returns the free wall, door or window that lies across the step from a cell's middle to its
 * neighbour's, or NULL. A door comes before a wall that it is drawn over. */
JsonObject *mw_walk_barrier(const MwWalkMap *walk, MwPoint at, int side);

/* Returns whether a wall or a window lies across that step. */
gboolean mw_walk_is_barred(const MwWalkMap *walk, MwPoint at, int side);

/* Returns whether a barrier stops a flood. */
typedef gboolean (*MwBarrierFunc)(JsonObject *barrier);

/* For an MwFloodFunc past its first cell: returns whether `at` has a neighbour that holds `mark` in
 * `reached`, with nothing between them that `stops`. If that is NULL, walls and windows do. */
gboolean mw_walk_enters(const MwWalkMap *walk, const MwGrid *reached, MwCell mark, MwPoint at,
                        MwBarrierFunc stops);

/* Returns a new grid that numbers the open cells by region, from 1 to `*count`. Regions end at
 * whatever `stops`, which is also asked about NULL. A door cell that does is a region of its own.
 */
MwGrid *mw_walk_regions(const MwWalkMap *walk, MwBarrierFunc stops, guint *count);

typedef enum {
    MW_HOLDS_ROOM = 1,
    MW_HOLDS_DOOR = 2,
    /* Any other feature that has a cell. */
    MW_HOLDS_THING = 4,
} MwHolds;

/* Returns a new grid with the MwHolds bits of each cell. */
MwGrid *mw_map_feature_cells(const MwMap *map);

/* Finds the map's start; or else, indoors, an outer door, stairs up or stairs down. */
gboolean mw_walk_find_entrance(const MwWalkMap *walk, MwPoint *entrance);

/* Returns the map's own setting, or else the one that it seems to be in. */
MwSetting mw_walk_setting(const MwWalkMap *walk);

/* Returns where steps and lines of sight begin and end: so little off a cell's middle that no wall
 * passes through it. */
MwVertex mw_cell_middle(MwPoint at);

/* Is given the step from a cell across a side of which mw_projection_leads_on() is true. */
typedef void (*MwStepFunc)(MwPoint at, int side, gpointer user);

/* Visits the steps in `extent` that a line of MwVertex lies across. The rows and columns that it
 * crosses are taken from `*budget`, and it visits no more once that is spent. */
void mw_line_cross_steps(const MwProjection *projection, const GArray *points, MwRect extent,
                         gint64 *budget, MwStepFunc visit, gpointer user);

/* These take any feature, or NULL. The first is true of a free wall and of a window. */
gboolean mw_feature_stops_walking(JsonObject *feature);
gboolean mw_feature_is_locked(JsonObject *feature);
gboolean mw_feature_is_secret(JsonObject *feature);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwWalkMap, mw_walk_map_free)

G_END_DECLS
