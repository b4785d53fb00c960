/* The stages that draw a floor plan in ink, from the bottom. */
#pragma once

#include "ink.h"

/* How thick the outer wall of a building is. */
#define INK_MASONRY 0.6

/* Returns whether a wall stands along a stretch. Walls end at the edge of the map. */
static inline gboolean
ink_is_wall(const Interior *interior, const GArray *loop, guint index)
{
    const Stretch *here = stretch_at(loop, index);
    MwPointF middle = point_between(here->at, stretch_at(loop, index + 1)->at, 0.5);

    return here->look && mw_rect_contains(interior->scene->extent,
                                          (MwPoint){(int)floor(middle.x), (int)floor(middle.y)});
}

/* Returns whether the map's masonry stands above the ground, and so is drawn solid. */
static inline gboolean
ink_is_building(const Interior *interior)
{
    return interior->scene->has_windows || interior->scene->has_terrain;
}

/* Returns whether a stretch of the outline has hatched rock behind it. */
static inline gboolean
ink_is_rock(const Interior *interior, const GArray *loop, guint index)
{
    return ink_is_wall(interior, loop, index) &&
           (!ink_is_building(interior) || stretch_at(loop, index)->look == LOOK_CAVE_WALL);
}

void mw_ink_shadows_add(const Interior *interior);
void mw_ink_water_add(const Interior *interior);
void mw_ink_grid_add(const Interior *interior);
/* Lava and chasms, which hide the grid. */
void mw_ink_hazards_add(const Interior *interior);
void mw_ink_bridges_add(const Interior *interior);
void mw_ink_grit_add(const Interior *interior);
void mw_ink_walls_add(const Interior *interior);
void mw_ink_fittings_add(const Interior *interior);

/* Part of the walls. */
void mw_ink_hatching_add(const Interior *interior);
