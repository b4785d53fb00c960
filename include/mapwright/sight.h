/* The one field of view. */
#pragma once

#include <mapwright/neighbours.h>

G_BEGIN_DECLS

#define MW_MAX_SIGHT_RADIUS 16384

/* Bits of a sight map's cells. The others are its owner's. */
#define MW_SIGHT_KNOWN 1
#define MW_SIGHT_OPAQUE 2

/* A byte for each cell of `area`, in reading order. */
typedef struct {
    MwRect area;
    guint8 *cells;
    /* Fills in at least that cell, which lacks MW_SIGHT_KNOWN. May be NULL if none does. */
    void (*fill)(MwPoint at, gpointer user);
    gpointer user;
    MwProjection projection;
} MwSightMap;

/* `at` must lie in the map's area. */
static inline guint8 *
mw_sight_cell(const MwSightMap *map, MwPoint at)
{
    return map->cells + (gssize)(at.y - map->area.y) * map->area.width + (at.x - map->area.x);
}

/* Appends an MwPoint to `seen` for each cell that can be seen from `from`, up to `radius` steps
 * away by sides or corners, and no more than MW_MAX_SIGHT_RADIUS. Opaque cells are seen too. Of two
 * cells that are not opaque, each sees the other or neither does. A cell on an axis or a diagonal
 * may come twice. */
void mw_shadowcast(const MwSightMap *map, MwPoint from, int radius, GArray *seen);

G_END_DECLS
