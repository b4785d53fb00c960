/* The ink style: black on white with two flat greys, in paths and text alone. It uses the survey,
 * outline and brush of interiors, and keeps their rules. docs/ink.md describes the look. */
#pragma once

#include "../interior/interior.h"

#define INK_BLACK ((MwColor){0, 0, 0, 255})
#define INK_WHITE ((MwColor){255, 255, 255, 255})
/* For shadows and the band under hatching; and for water and the like. */
#define INK_PALE ((MwColor){230, 230, 230, 255})
#define INK_GREY ((MwColor){204, 204, 204, 255})

/* The widths of lines, in cells. */
#define INK_WALL 0.125
#define INK_OUTLINE 0.045
#define INK_DETAIL 0.025
#define INK_GRID 0.02
/* In pixels. */
#define INK_THINNEST 0.7

/* Returns the pixels of a line that is `width` cells wide, at `scale` pixels to a cell. */
static inline double
ink_width(double scale, double width)
{
    return MAX(INK_THINNEST, scale * width);
}

/* Fills a path, which may be with no colour, strokes it in black, and empties it. */
static inline void
ink_draw(const Interior *interior, GArray *path, MwColor fill, double width)
{
    mw_display_list_add_path(
        interior->area->list, MW_DRAW_TILES,
        &(MwPathItem){path, fill, INK_BLACK, ink_width(interior->scene->options.scale, width)});
    g_array_set_size(path, 0);
}

static inline void
ink_stroke(const Interior *interior, GArray *path, double width)
{
    ink_draw(interior, path, (MwColor){0}, width);
}

/* props.c */

/* Adds a built-in tile to the list's layer of tiles, where `place` would put its image. Of the
 * cell there, only the flips count. `scale` is the pixels to a cell, for the widths of lines. */
void mw_ink_prop_add(MwDisplayList *list, const MwCatalogTile *tile, const MwImageItem *place,
                     double scale);

/* Returns whether the layer's tile at `at`, which has that `place`, is a piece of a large prop that
 * has all its pieces. If so it needs no more drawing: one of them adds the whole prop. */
gboolean mw_ink_large_prop_add(const MwScene *scene, const TileLayer *layer, const Area *area,
                               MwPoint at, const MwImageItem *place);

/* land/ */

/* The stages of a scene that `has_outdoors`. The first is the terrain, under all else. The second
 * is bridges and hulls, over pools and under walls. The last is rigging and trees, over props. */
void mw_ink_terrain_add(const Interior *interior);
void mw_ink_decks_add(const Interior *interior);
void mw_ink_canopy_add(const Interior *interior);

/* Each draws all the layers that lie under the fog. */
void mw_ink_town_add(const MwScene *scene, const Area *area);
void mw_ink_atlas_add(const MwScene *scene, const Area *area);

/* Likewise for land that is too small or too vast for those or for its tiles' symbols. Returns
 * FALSE, and draws nothing, for any other map. */
gboolean mw_ink_land_tiles_add(const MwScene *scene, const Area *area);

/* Draws a territory's borders on an atlas. */
void mw_ink_realm_add(const MwScene *scene, const Group *group, const Area *area);

/* Draws all the layers under the fog of a scene that has an `interior_reach`. */
void mw_ink_interior_add(const MwScene *scene, const Area *area);
