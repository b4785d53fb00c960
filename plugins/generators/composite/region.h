/* A floor, and the rings and walls that follow from it. */
#pragma once

#include "kit.h"

/* A wall's face is this many rows high. */
#define FACE_ROWS 2

typedef enum {
    REGION_NONE,
    /* Two cells from the floor, where there is a second ring; and one cell from it. */
    REGION_OUTER,
    REGION_RING,
    REGION_FLOOR,
} RegionKind;

typedef struct {
    /* From 0,0. */
    MwRect area;
    /* A RegionKind for each cell. */
    guint8 *kinds;
    gboolean has_outer;
    /* Filling closes gaps of up to this many cells along a row, and along a column. */
    MwPoint gap;
    /* Cells where the rings are cut through; or empty. */
    MwRect doorway;
} Region;

/* Returns a new region with no floor. `smooth` has narrow gaps closed, beyond what the ring needs.
 */
Region *region_new(MwRect area, gboolean has_outer, gboolean smooth);
void region_free(Region *region);

/* Makes a cell floor, and returns whether it was not. */
gboolean region_add(Region *region, MwPoint at);

RegionKind region_kind(const Region *region, MwPoint at);

/* Returns the wet corners, which choose the tile of a cell in either ring. */
guint region_corners(const Region *region, MwPoint at);

/* Returns which piece of a wall's face hangs on a cell from the ring of that kind; 0 for none. */
guint region_face(const Region *region, MwPoint at, RegionKind ring);

/* Adds floor, where `allowed`, until the 13 ring tiles can draw every cell. Returns how much. */
int region_fill_gaps(Region *region, MwRegionFunc allowed, gpointer user);

/* surface.c */

/* The layers of a surface, bottom first. */
typedef enum {
    PIECE_FLOOR,
    PIECE_VARIATION,
    PIECE_INNER,
    PIECE_RING,
    PIECE_OUTER,
    PIECES,
} Piece;

typedef struct {
    MwCell tiles[PIECES];
} Pieces;

Pieces surface_pieces(const Surface *surface, const Region *region, MwPoint at, MwCell fill,
                      gboolean ringed);

/* Returns the tile for row 0 or 1 of an inner wall. */
MwCell wall_tile(const Ring *wall, int row, gboolean left_end, gboolean right_end);

/* Returns the new name of the layer for one piece of a spot's instance. */
char *spot_layer_name(const Spot *spot, int number, Piece piece);
gboolean spot_splits_ring(const Spot *spot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Region, region_free)
