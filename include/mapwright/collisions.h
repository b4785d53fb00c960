/* What blocks on a map that marks it as games do. docs/collisions.md states the rules. */
#pragma once

#include <mapwright/projection.h>

G_BEGIN_DECLS

/* The family under which a map carries the user's choice, and a flat map its report. */
#define MW_COLLISIONS_FAMILY "collisions"

/* The most cells that a map's shapes may cover and cross, all together. */
#define MW_MAX_COLLISION_CELLS (1 << 24)

/* A cell's marks are this bit, and 1 << side for each MwDirection that has a fence. A fence is
 * marked on either of its cells, or both. Staggered and hexagonal maps have none. */
#define MW_COLLISION_BLOCKED 16U

/* What a tile marks, in axial coordinates from its own cell. */
typedef struct {
    MwPoint offset;
    guint marks;
} MwTileMark;

typedef enum {
    /* Its tiles block if they say so. */
    MW_COLLIDES_BY_TILE,
    MW_COLLIDES_ALWAYS,
    MW_COLLIDES_NEVER,
} MwLayerCollides;

/* A snapshot: it does not follow changes to the map. */
typedef struct {
    const MwMap *map;
    MwProjection projection;
    /* The marks of each cell, and those of them that come from objects. */
    MwGrid *cells, *object_cells;
    /* An object for each thing that marks: its `habit`, what it is known `by`, and that `name`. */
    JsonArray *sources;
    /* Whether the map also has meanings of ours. */
    gboolean has_meanings;
    /* Whether the shapes pass MW_MAX_COLLISION_CELLS, so that some are left out. */
    gboolean is_over_limit;
    /* How many cells a tile's marks lie from it at most, in x or y. */
    int reach;
    /* The tile that stands for open ground on a collision layer, or 0. */
    MwCell open_tile;
    /* Private. */
    struct MwCollisionChoice *choice;
    GHashTable *tile_marks;
    gint64 budget;
} MwCollisions;

/* Has the map go by the habits or names in `choice`, such as "objects" or "layer:Walls". Fails if
 * one of them matches nothing. */
gboolean mw_map_choose_collisions(MwMap *map, const char *choice, GError **error);

/* Returns a new snapshot, which `map` must outlast; or NULL if it marks no collisions. */
MwCollisions *mw_map_collisions(const MwMap *map);
void mw_collisions_free(MwCollisions *collisions);

MwLayerCollides mw_collisions_layer(const MwCollisions *collisions, const MwLayer *layer);

/* Returns the array of MwTileMark, which the snapshot owns, for a tile with its flips; or NULL. */
const GArray *mw_collisions_tile(MwCollisions *collisions, MwCell cell);

static inline gboolean
mw_collisions_block(const MwCollisions *collisions, MwPoint at)
{
    return (mw_grid_get(collisions->cells, at.x, at.y) & MW_COLLISION_BLOCKED) != 0;
}

/* Returns whether a grid of marks has a fence on one side of a cell. */
gboolean mw_marks_have_fence(const MwGrid *marks, MwPoint at, MwDirection side);

/* Returns a new array of wall features for the fences between open cells in a grid of marks. */
GPtrArray *mw_marks_to_walls(const MwGrid *marks);

/* Returns a new object with `sources`, `text`, `blockedCount` and `fenceCount`. */
JsonObject *mw_collisions_report(const MwCollisions *collisions);

/* Fails with MW_ERROR_LIMIT if a report, which may be NULL, leaves shapes out. */
gboolean mw_collisions_check_report(JsonObject *report, GError **error);

/* These change the objects of the snapshot's own `map`. The first two cut a cell, or a way across
 * one of its sides, out of every shape; a tile object goes whole. They return whether any was in
 * the way. The last adds rectangles and lines for a grid of marks. */
gboolean mw_collisions_cut_cell(MwCollisions *collisions, MwMap *map, MwPoint at);
gboolean mw_collisions_cut_fence(MwCollisions *collisions, MwMap *map, MwPoint at, int side);
void mw_collisions_add_objects(MwCollisions *collisions, MwMap *map, const MwGrid *marks);

/* flatten.c. For meanings, a flat map has the fences as its features. */

/* Returns the report on the collisions that a flat map has in it, which it owns; or NULL. */
JsonObject *mw_flat_collisions(const MwMap *flat);

/* Returns whether a flat map's tile is ground only because nothing blocks it. */
gboolean mw_flat_tile_is_unmarked(const MwTile *tile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwCollisions, mw_collisions_free)

G_END_DECLS
