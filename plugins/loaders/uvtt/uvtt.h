/* Universal VTT: one picture, with the walls, doors and lights on it. */
#pragma once

#include <mapwright/plugin.h>
#include <mapwright/walking.h>

/* What a cell is to a line of sight. */
typedef enum {
    /* Nothing is there, as beyond the map's edge. */
    UVTT_VOID,
    UVTT_OPEN,
    UVTT_DOOR,
    UVTT_WALL,
} UvttKind;

/* plan.c. Its cells count from the picture's top-left corner. */

/* The values of `openings`: a window, and a gap that has no door. */
enum {
    UVTT_WINDOW = 1,
    UVTT_NO_LEAF
};

typedef struct {
    MwRect extent;
    /* The map's tiles that have meanings, the traits of each, and the UvttKind of each cell. */
    MwMap *flat;
    MwTraits *traits;
    guint8 *kinds;
    /* 0 for a door that opens and shuts. */
    MwGrid *openings;
    /* In the map's own cells. */
    const GPtrArray *features;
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
const MwTraits *uvtt_traits(const UvttPlan *plan, MwPoint at);

/* Returns whether a feature has a cell on the picture, and if so stores it. */
gboolean uvtt_locate(const UvttPlan *plan, JsonObject *feature, MwPoint *at);

/* Importers make a window, which cannot be opened, of each portal that is not closed. So every
 * other door is written closed. */
gboolean uvtt_door_is_window(JsonObject *door);

/* list.c */

/* A JSON list that is being written. */
typedef struct {
    MwSink *sink;
    gboolean begun;
} UvttList;

/* Begins the next item. */
void uvtt_list_next(UvttList *list);

void uvtt_write_number(MwSink *sink, double value);

/* Writes {"x", "y"}. */
void uvtt_write_vertex(MwSink *sink, MwVertex at);

/* Writes a portal between two `ends`. */
void uvtt_write_portal(UvttList *list, const MwVertex *ends, gboolean closed,
                       gboolean freestanding);

/* Writes a closed outline round a cell's centre: a square, whose corners may be cut off. Sizes are
 * in hundredths of a cell. */
void uvtt_write_outline(UvttList *list, MwPoint at, int radius, int cut);

/* Each of these writes the items of one list. */

/* walls.c */
void uvtt_write_walls(const UvttPlan *plan, UvttList *list);
void uvtt_write_portals(const UvttPlan *plan, UvttList *list);

/* lines.c, for the two above. */
void uvtt_write_line_walls(const UvttPlan *plan, UvttList *list);
void uvtt_write_line_doors(const UvttPlan *plan, UvttList *list);

/* objects.c */
void uvtt_write_objects(const UvttPlan *plan, UvttList *list);

/* lights.c */
void uvtt_write_lights(const UvttPlan *plan, UvttList *list);

/* picture.c */

/* Returns the new bytes of a PNG of just the plan's cells, or NULL. */
GBytes *uvtt_draw(MwJob *job, const MwMap *map, const UvttPlan *plan, int scale, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(UvttPlan, uvtt_plan_free)
