/* Picks the piece that meets its neighbours. */
#pragma once

#include <mapwright/grid.h>

G_BEGIN_DECLS

/* Returns whether a cell belongs to the wall, road or region being drawn. */
typedef gboolean (*MwRegionFunc)(MwPoint at, gpointer user);

/* Returns the sides of `at` that touch the region, as bits `1 << MwDirection`. */
guint mw_autotile_arms(MwPoint at, MwRegionFunc inside, gpointer user);

/* Returns the static name of the piece with those arms: "h", "v", "cross", "corner-ne" (its two
 * open sides), "tee-n" (the branch side) and so on. A lone arm gives the straight piece. */
const char *mw_autotile_connector(guint arms);

/* Likewise for roads and rivers, where a lone arm gives "end-n" (its open side) and so on. */
const char *mw_autotile_path(guint arms);

typedef enum {
    MW_CORNER_NE = 1,
    MW_CORNER_SE = 2,
    MW_CORNER_SW = 4,
    MW_CORNER_NW = 8,
    MW_CORNER_ALL = 15,
} MwCorner;

/* Returns the corners of `at` that the region touches: what a terrain set calls its wet corners. */
guint mw_autotile_corners(MwPoint at, MwRegionFunc inside, gpointer user);

G_END_DECLS
