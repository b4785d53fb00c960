/* Universal VTT: one picture, with the walls, doors and lights on it. */
#pragma once

#include <mapwright/plugin.h>

/* What a cell is to a line of sight. */
typedef enum {
    /* Nothing is there, as beyond the map's edge. */
    UVTT_VOID,
    UVTT_OPEN,
    UVTT_DOOR,
    UVTT_WALL,
} UvttKind;

/* players.c */

/* A map without its traps, undiscovered points and hidden layers, other than those that count for
 * the rules. It borrows from the GM's map, which must outlive it. */
typedef struct {
    MwMap map;
    /* Private: its copies of the GM's layers, and a tile for a map that has no floor. */
    GPtrArray *copies;
    MwTile floor;
} UvttView;

/* Returns a new view. */
UvttView *uvtt_view_new(const MwMap *map);
void uvtt_view_free(UvttView *view);

/* plan.c. Its cells count from the picture's top-left corner. */

typedef struct {
    MwRect extent;
    /* The map's tiles that have meanings, and the UvttKind of each cell. */
    MwMap *flat;
    guint8 *kinds;
} UvttPlan;

/* Returns a new plan, or NULL. */
UvttPlan *uvtt_plan_new(MwJob *job, const MwMap *map, GError **error);
void uvtt_plan_free(UvttPlan *plan);

static inline MwRect
uvtt_cells(const UvttPlan *plan)
{
    return (MwRect){0, 0, plan->extent.width, plan->extent.height};
}

static inline UvttKind
uvtt_kind(const UvttPlan *plan, MwPoint at)
{
    return mw_rect_contains(uvtt_cells(plan), at)
               ? plan->kinds[(gsize)at.y * plan->extent.width + at.x]
               : UVTT_VOID;
}

/* Returns the tile, which the plan owns, that gives a cell its meaning. */
const MwTile *uvtt_tile(const UvttPlan *plan, MwPoint at);

/* list.c */

/* The side of a square, in the unit that points are given in. */
#define SQUARE 100

/* A JSON list that is being written. */
typedef struct {
    MwSink *sink;
    gboolean begun;
} UvttList;

/* Begins the next item. */
void uvtt_list_next(UvttList *list);

/* Writes {"x", "y"} for a place given in hundredths of a square. */
void uvtt_write_point(MwSink *sink, gint64 x, gint64 y);

/* Writes a closed outline round a cell's centre: a square, whose corners may be cut off. */
void uvtt_write_outline(UvttList *list, MwPoint at, int radius, int cut);

/* Each of these writes the items of one list. */

/* walls.c */
void uvtt_write_walls(const UvttPlan *plan, UvttList *list);
void uvtt_write_portals(const UvttPlan *plan, UvttList *list);

/* objects.c */
void uvtt_write_objects(const UvttPlan *plan, UvttList *list);
void uvtt_write_lights(const UvttPlan *plan, UvttList *list);

/* picture.c */

/* Returns the new bytes of a PNG of just the plan's cells, or NULL. */
GBytes *uvtt_draw(MwJob *job, const MwMap *map, const UvttPlan *plan, int scale, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(UvttPlan, uvtt_plan_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UvttView, uvtt_view_free)
