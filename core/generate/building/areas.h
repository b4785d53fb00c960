/* A floor as a list of lettered rectangles with a wall between each two. The letters are those of a
 * layout. */
#pragma once

#include "draft.h"

#define ANY_SUITE 'x'

typedef struct {
    MwRect cells;
    char letter;
} Area;

static inline gint64
rect_area(MwRect rect)
{
    return (gint64)rect.width * rect.height;
}

static inline Area *
area_at(const GArray *areas, guint index)
{
    return &g_array_index(areas, Area, index);
}

/* areas.c */

/* Returns a new array of Area with a suite for each block of a massing from `first` on. */
GArray *mw_areas_new(const Draft *draft, const Massing *massing, int first);

/* Returns the suite that has a cell, or NULL; and the largest suite, or NULL. */
Area *mw_areas_find(const GArray *areas, MwPoint at);
Area *mw_areas_largest(const GArray *areas);

/* Makes a room of `cells` in a suite, and suites of the rest. The room takes any strip that would
 * be narrower than `least`. The suites to its west and east are as deep as the whole if `flanked`,
 * and otherwise as the room. Returns the room's cells. Pointers into `areas` are then stale. */
MwRect mw_areas_carve(GArray *areas, Area *suite, Area room, int least, gboolean flanked);

/* Gives a draft the rooms of the areas, and uses them up. */
void mw_areas_draft(GArray *areas, Draft *draft);

/* Adds a room that has all the cells of one kind in the draft's footprint. */
void mw_draft_paint_plots(Draft *draft, int plot, const RoomRule *rule);

/* free-plan.c */

/* Returns the new areas of a floor that follows no layout. `rng` must be the same for all floors.
 */
GArray *mw_free_plan(const Outline *outline, const Draft *draft, FloorKind kind, MwRng rng);
