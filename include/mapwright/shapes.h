/* The built-in art as vector shapes, which the build compiles from data/art. */
#pragma once

#include <mapwright/display-list.h>

G_BEGIN_DECLS

/* A path that is painted as a display list's is, but whose line may have round ends or dashes. */
typedef struct {
    MwPathItem item;
    gboolean round_caps;
    /* The lengths of dashes and gaps in turn, from the start of each figure. */
    const double *dashes;
    int dash_count;
} MwShape;

/* The shape and all that it points to last only for the call. */
typedef void (*MwShapeFunc)(const MwShape *shape, gpointer user);

/* Gives `draw` each shape of a catalog tile, from the bottom. They draw it in a square of
 * MW_ART_SIDE, and need clipping to that. */
void mw_shapes_play(const MwCatalogTile *tile, MwShapeFunc draw, gpointer user);

/* Appends the same shapes as SVG elements. */
void mw_shapes_append_svg(GString *out, const MwCatalogTile *tile);

G_END_DECLS
