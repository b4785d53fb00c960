/* What the stages of a hex map share. Points are in pixels, and sizes in hexes from side to side.
 * All that they choose follows from nearby cells and from hashes of places, so lists agree where
 * they meet. */
#pragma once

#include "../atlas/page.h"
#include "../ink/ink.h"
#include "../projected/projected.h"
#include "hex.h"

#define MOST_FIGURES 8

typedef enum {
    HEX_BLANK,
    HEX_GRID,
    HEX_SEA_GRID,
    HEX_NUMBER,
    HEX_SEA_NUMBER,
    HEX_COAST,
    HEX_SHELF,
    HEX_RIVER,
    HEX_BANK,
    HEX_ROAD,
    HEX_VERGE,
    HEX_BORDER,
    HEX_COLORS,
} HexColor;

typedef struct {
    const Symbol *symbol;
    /* From the middle of its hex. */
    MwPointF foot;
    double size;
} HexFigure;

typedef struct {
    const char *title;
    MwColor color;
    gboolean is_water;
    /* What stands on a hex of it, from the back, and on what share of them; and what stands beside
     * a river or a road. */
    HexFigure figures[MOST_FIGURES];
    double share;
    HexFigure small;
} HexTerrain;

typedef struct {
    MwColor colors[HEX_COLORS];
    /* In the order of the atlas's. */
    HexTerrain terrains[MOST_TERRAINS];
    /* The title of each place by its symbol's name, in the order of a legend. */
    JsonObject *places;
    gboolean ink;
} HexLook;

typedef struct {
    /* NULL without one. */
    const HexTerrain *terrain;
    const Symbol *place;
    guint8 arms[MW_HEX_NETWORKS];
    /* It is on the map, and not under the players' fog. */
    gboolean is_shown;
    guint16 buried_layers;
    /* Its rivers' and roads' strands, in the page's. */
    guint first_strand, strands;
} HexCell;

/* A hex's length of river or road. */
#define STRAND_POINTS 11

typedef struct {
    MwNetwork network;
    MwPointF points[STRAND_POINTS];
    /* At each end, as a share of a river's usual width; and whether it meets open water there. */
    double widths[2];
    gboolean is_mouth[2];
} Strand;

typedef struct {
    const MwScene *scene;
    const Area *area;
    const HexLook *look;
    /* The pixels of a hex from side to side; and those that its detail is chosen for. */
    double unit, detail;
    /* The hexes that are drawn, and those that have a say in them. */
    MwRect near, window;
    HexCell *cells;
    GArray *strands;
} HexPage;

/* look.c */

/* Returns the static look, from data/art/hex.json. */
const HexLook *mw_hex_look(gboolean ink);

/* Returns the static symbol of that name, or NULL. */
const Symbol *mw_hex_symbol(const HexLook *look, const char *name);

/* survey.c */

/* Returns the symbol of a cell's place, or NULL. */
const Symbol *mw_hex_place_at(const MwScene *scene, MwPoint at);
void mw_hex_page_survey(HexPage *page, const MwHexWays *ways);

/* grounds.c: water, land, the coast and the hexes' lines. */
void mw_hex_grounds_add(const HexPage *page);

/* strands.c: fills `strands`. */
void mw_hex_strands_trace(HexPage *page);

/* ways.c: draws them, with bridges. */
void mw_hex_ways_add(const HexPage *page);

/* borders.c: draws a length of border for a legend. */
void mw_hex_border_sample_add(const HexPage *page, MwPointF from, MwPointF to);

/* figures.c. Each adds to an array of Figure, which the last one draws and empties. */

void mw_hex_terrain_place(const HexPage *page, GArray *figures, const HexTerrain *terrain,
                          MwPointF middle, MwPoint seed);
void mw_hex_place_place(const HexPage *page, GArray *figures, const Symbol *place, MwPointF middle);
void mw_hex_terrains_place(const HexPage *page, GArray *figures);
void mw_hex_figures_add(const HexPage *page, GArray *figures);

static inline const HexCell *
hex_cell(const HexPage *page, MwPoint at)
{
    static const HexCell nothing;
    MwRect window = page->window;

    return mw_rect_contains(window, at)
               ? &page->cells[(gsize)(at.y - window.y) * window.width + (at.x - window.x)]
               : &nothing;
}

static inline MwPoint
hex_next(const HexPage *page, MwPoint at, int side)
{
    return mw_projection_neighbour(&page->scene->projection, at, side % MW_MAX_SIDES);
}

static inline gboolean
hex_has_water(const HexPage *page, MwPoint at)
{
    return hex_cell(page, at)->terrain && hex_cell(page, at)->terrain->is_water;
}

static inline gboolean
hex_has_land(const HexPage *page, MwPoint at)
{
    return hex_cell(page, at)->terrain && !hex_cell(page, at)->terrain->is_water;
}

/* Returns the side-to-side size of a regular hex that is as large as the scene's. */
static inline double
hex_unit(const MwScene *scene)
{
    MwPointF first = mw_cell_center(scene, (MwPoint){0, 0});
    MwPointF third = mw_cell_center(scene, (MwPoint){2, 2});

    return sqrt((third.x - first.x) * (third.y - first.y) / (2 * sqrt(3)));
}

/* Returns how far a point of a coast or a river strays from its line. */
static inline MwPointF
hex_stray(const HexPage *page, MwPointF pixel)
{
    MwPointF at =
        point_add((MwPointF){0}, point_add(pixel, mw_cell_center(page->scene, (MwPoint){0}), -1),
                  1 / page->unit);
    MwPointF moved = warp(warp(at, 0.7, 0.055, 400), 0.19, 0.02, 402);

    return point_add((MwPointF){0}, point_add(moved, at, -1), page->unit);
}

/* Each draws a path on the layer of tiles, and leaves it as it is. A line is at least `pixels`
 * wide. */

static inline void
hex_fill(const HexPage *page, GArray *path, MwColor color)
{
    mw_display_list_add_path(page->area->list, MW_DRAW_TILES, &(MwPathItem){path, color});
}

static inline void
hex_stroke(const HexPage *page, GArray *path, MwColor color, double width, double pixels)
{
    mw_display_list_add_path(page->area->list, MW_DRAW_TILES,
                             &(MwPathItem){path, {0}, color, MAX(width * page->unit, pixels)});
}
