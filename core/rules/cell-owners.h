/* Which cell a point goes with where free walls and line doors run through cells. Sight and fog go
 * by the middles of cells, so a point is owned by the nearest middle that it can see, among those
 * of its own cell and the eight around: a Voronoi diagram that the lines constrain. Doors part
 * cells whatever their state. */
#pragma once

#include <mapwright/feature.h>

/* An owner is given as its place among those nine cells, in reading order. */
#define MW_OWN_CELL 4
#define MW_NO_OWNER 9

static inline MwPoint
mw_owner_cell(MwPoint cell, int owner)
{
    return (MwPoint){cell.x + owner % 3 - 1, cell.y + owner / 3 - 1};
}

typedef struct MwCellOwners MwCellOwners;

/* Returns a new index of the lines among `features`, for the points in `area`. Only a cell in
 * `bounds` owns any. */
MwCellOwners *mw_cell_owners_new(const GPtrArray *features, MwRect area, MwRect bounds);
void mw_cell_owners_free(MwCellOwners *owners);

/* Returns whether a line runs through a cell. Any other cell owns all of itself. */
gboolean mw_cell_is_split(const MwCellOwners *owners, MwPoint cell);

/* Returns whether a line lies between the middles of a cell and of one of the eight around it. */
gboolean mw_cells_are_parted(const MwCellOwners *owners, MwPoint cell, MwPoint other);

/* Stores the owner of each of a cell's `count` by `count` points in `found`, in reading order.
 * `places` says where they lie along each axis, between 0 and 1. */
void mw_cell_find_owners(const MwCellOwners *owners, MwPoint cell, const double *places, int count,
                         guint8 *found);

/* Returns whether a point has an owner, and if so stores it. */
gboolean mw_point_find_owner(const MwCellOwners *owners, MwVertex point, MwPoint *owner);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwCellOwners, mw_cell_owners_free)
