/* Where a scene's picture has its walls, for those who lay lines of sight over it. */
#pragma once

#include <mapwright/draw.h>

G_BEGIN_DECLS

/* The point of a wall's or a door's cell that a line along the drawn wall passes through; or the
 * middle of a piece of furniture. */
typedef struct {
    MwPointF at;
    /* The unit vector along a town's wall. Zero for any other. */
    MwPointF along;
} MwWallAnchor;

/* A straight piece of a building's outline. */
typedef struct {
    MwPointF from, to;
    gboolean is_door;
} MwBuildingSide;

/* All is measured in the map's cells. */
typedef struct {
    /* Of MwWallAnchor; and for each cell that has one, its place among those, plus one. The wall of
     * any other cell passes through its middle. */
    GArray *anchors;
    MwGrid *anchor_at;
    /* Of MwBuildingSide: the outlines of a town's buildings as they are posed. And their cells. */
    GArray *sides;
    MwGrid *roofed;
} MwDrawnWalls;

/* Returns the new walls of a scene whose options are set. They are the same in both styles. */
MwDrawnWalls *mw_drawn_walls_new(const MwScene *scene);
void mw_drawn_walls_free(MwDrawnWalls *walls);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwDrawnWalls, mw_drawn_walls_free)

G_END_DECLS
