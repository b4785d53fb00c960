/* Where everything goes, before any tile is drawn. */
#pragma once

#include "recipe.h"

typedef struct {
    guint32 marks;
    /* How many elements forbid paths here. */
    guint16 bans;
    /* How much nearer to an element or the edge this is than a road would like. */
    guint8 crowding;
} Site;

typedef enum {
    /* Spots, and those that have a set place or need a street. */
    PHASE_BUILDINGS,
    /* After the streets, so that these need not wind round every bush. */
    PHASE_SCENERY,
    PHASE_ZONES,
} Phase;

/* The search for places for one element. Room only ever shrinks, so no cursor need go back. */
typedef struct {
    const Element *element;
    int pending;
    /* For each side of the map, how many places from that side are known to be taken. */
    int taken[4];
    /* Where its sweep of every place starts, and how far it has got. */
    int start, swept;
} PlaceSearch;

typedef struct {
    const Element *element;
    PlaceSearch *search;
    int number;
    /* Its width is 0 until it is placed. */
    MwRect box;
} Instance;

/* A stretch of the map's edge where a main path ends, or the frame has a gap. */
typedef struct {
    MwDirection edge;
    /* Its first cell, on the edge, and its width: 0 if there is no such opening. */
    MwPoint first;
    int width;
    /* The rows between the edge and the ground that streets may use. */
    int depth;
    /* The map that it leads to, or NULL. */
    const char *target;
} Opening;

typedef struct {
    const Recipe *recipe;
    JsonObject *options;
    /* As it is, and as it was before the edges were laid. */
    MwRng rng, first_rng;
    /* The whole map, the part that streets may use, and the part that elements may. */
    MwRect area, open, usable;
    /* The part of the open ground where a street has room for its walls too. */
    MwRect inset;
    /* As they are, and as they were before the first edit; NULL if there was none. */
    Site *sites, *unedited;
    /* Of Instance, by element. */
    GArray *instances;
    /* Of PlaceSearch, largest first; and how many at the start have nothing left to place. */
    GPtrArray *searches;
    guint satisfied;
    Phase phase;
    /* Whether elements are packed in reading order; and if not, whether from the edges inwards. */
    gboolean tight, outwards;
    /* Whether it failed for want of a way for a street. */
    gboolean cut_off;
    /* The cell that last kept an element from fitting. It is likely to at the next place too. */
    MwPoint blocker;
    /* The main path, the one on to the next map, and the gap of entryPosition. */
    Opening entrance, exit, gap;
    /* The floor of the streets and the caves; NULL if there is none. */
    Region *roads;
} Layout;

static inline Site *
layout_site(const Layout *layout, MwPoint at)
{
    return &layout->sites[(gsize)at.y * layout->area.width + at.x];
}

static inline guint
layout_marks(const Layout *layout, MwPoint at)
{
    return mw_rect_contains(layout->area, at) ? layout_site(layout, at)->marks : 0;
}

static inline Instance *
layout_instance(const Layout *layout, guint index)
{
    return &g_array_index(layout->instances, Instance, index);
}

/* Returns the number by which edits and layer names know it. */
static inline int
instance_number(const Instance *instance)
{
    return instance->element->spot ? instance->element->number : instance->number;
}

/* layout.c */

/* Returns a new layout in which everything has its place, or NULL. */
Layout *layout_new(const Recipe *recipe, GError **error);
void layout_free(Layout *layout);

/* sites.c */

/* These pass over whatever lies outside the map. */
void layout_mark(Layout *layout, MwRect rect, guint marks);
void layout_unmark(Layout *layout, MwRect rect, guint marks);
gboolean layout_any(Layout *layout, MwRect rect, guint marks);

/* Returns the part of the map that an element's box must keep within. */
MwRect layout_room(const Layout *layout, const Element *element);
gboolean layout_fits(Layout *layout, const Element *element, MwRect box);
/* Returns whether an element there would cut any open cell off from the rest. */
gboolean layout_would_seal(Layout *layout, const Element *element, MwRect box);
void layout_put(Layout *layout, Instance *instance, MwRect box);
/* Takes each of these Instance off the map again. */
void layout_lift(Layout *layout, GPtrArray *instances);

/* Adds `change` to the ban on paths in an instance's gap, if it has one. */
void layout_ban_paths(Layout *layout, const Instance *instance, int change);

/* find-place.c: these place an instance, and fail only if no place will do. */
gboolean layout_find_place(Layout *layout, Instance *instance);
gboolean layout_find_place_near(Layout *layout, Instance *instance, MwPoint target);

/* edits.c */

/* Refuses an entry of the job's `edits` that no map could take. */
gboolean edits_check(MwJob *job, GError **error);

/* Warns that an entry had no effect, and lists it in the job's report. */
void edits_skip(MwJob *job, guint index, const char *reason);

/* Applies the entries that are for this map, and skips those that it cannot take. */
void layout_edit(Layout *layout, gboolean is_first);

/* place.c */

Phase phase_of(const Element *element);

/* Places those of the layout's phase. Returns the instance that found no place, or NULL. */
const Instance *layout_place(Layout *layout);

/* edges.c */

/* Marks the frame and finds the openings. Returns FALSE if an edge is too short for them. */
gboolean layout_lay_edges(Layout *layout);

/* Return an opening's cells from `near` to `far` rows in from the edge; one of those cells; and the
 * cell where its street, which starts straight, may first turn. */
MwRect opening_rows(const Opening *opening, int near, int far);
MwPoint opening_cell(const Opening *opening, int along, int row);
MwPoint opening_tip(const Layout *layout, const Opening *opening);

/* streets.c: returns the name of what no street can reach, or NULL. */
const char *layout_lay_streets(Layout *layout);

/* roads.c */

/* Returns whether a cell is far enough from the edge for a road and its walls. */
gboolean layout_may_lay(const Layout *layout, MwPoint at);

/* Gives the streets their width, and an outline that their ring can draw. */
void layout_shape_roads(Layout *layout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)
