/* What the stages share that find a map's geometry. */
#pragma once

#include "geometry.h"

#include <mapwright/drawn-walls.h>
#include <mapwright/walking.h>

/* What a cell is to a line of sight. */
typedef enum {
    /* Nothing is there, as beyond the map's edge. */
    CELL_VOID,
    CELL_OPEN,
    CELL_DOOR,
    CELL_WALL,
    /* It is under a building that has an outline of its own. */
    CELL_ROOFED,
} CellKind;

/* Its cells count from the top-left corner of the extent. */
typedef struct {
    MwRect extent;
    /* The map's tiles that have meanings, the traits of each, and the CellKind of each cell. */
    MwMap *flat;
    MwTraits *traits;
    guint8 *kinds;
    /* Of VttFitting; and for each cell of a door, its place among those, plus one. */
    GArray *fittings;
    MwGrid *fitting_at;
    /* These are borrowed, and in the map's own cells. `drawn` may be NULL. */
    GPtrArray *features;
    const MwDrawnWalls *drawn;
    /* Whether secret doors are doors and not walls, and locked ones are locked. */
    gboolean with_secrets;
} VttPlan;

/* plan.c */

/* Returns a new plan of a disguised map, or NULL. */
VttPlan *vtt_plan_new(MwJob *job, const MwMap *map, gboolean with_secrets, GError **error);
void vtt_plan_free(VttPlan *plan);

/* Has the geometry follow the walls of a picture. They must outlive the plan. */
void vtt_plan_follow(VttPlan *plan, const MwDrawnWalls *drawn);

static inline MwRect
vtt_cells(const VttPlan *plan)
{
    return (MwRect){0, 0, plan->extent.width, plan->extent.height};
}

static inline CellKind
vtt_kind(const VttPlan *plan, MwPoint at)
{
    return mw_rect_contains(vtt_cells(plan), at)
               ? plan->kinds[(gsize)at.y * plan->extent.width + at.x]
               : CELL_VOID;
}

/* Returns where a place of the map lies in the plan. */
static inline MwVertex
vtt_place(const VttPlan *plan, double x, double y)
{
    return (MwVertex){x - plan->extent.x, y - plan->extent.y};
}

/* Returns the tile, which the plan owns, that gives a cell its meaning. */
const MwTile *vtt_tile(const VttPlan *plan, MwPoint at);
const MwTraits *vtt_traits(const VttPlan *plan, MwPoint at);

/* Return a cell's anchor in the picture, or NULL; and where that is, or else the cell's middle. */
const MwWallAnchor *vtt_find_anchor(const VttPlan *plan, MwPoint at);
MwVertex vtt_anchor(const VttPlan *plan, MwPoint at);

/* Returns what a door feature is, as far as the plan may tell. */
VttFitting vtt_fitting_of(const VttPlan *plan, JsonObject *door, VttState usual);

/* The stages, each in the file of its name. */

void vtt_add_cell_walls(const VttPlan *plan, VttGeometry *geometry);
void vtt_add_line_walls(const VttPlan *plan, VttGeometry *geometry);
void vtt_add_obstacles(const VttPlan *plan, VttGeometry *geometry);
void vtt_add_lights(const VttPlan *plan, VttGeometry *geometry);

/* obstacles.c: adds an outline round a point: a square, whose corners may be cut off. Sizes are in
 * hundredths of a cell. */
void vtt_add_outline(GArray *segments, MwVertex middle, int radius, int cut);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VttPlan, vtt_plan_free)
