/* What the stages of the atlas share. They measure in cells, and use the brush of interiors and the
 * fields of battle maps. All that they choose follows from the cells within ATLAS_REACH, from the
 * rivers' flow and from hashes of places, so the lists of two areas agree where they meet. */
#pragma once

#include "../lines.h"
#include "../outdoor/field.h"
#include "atlas.h"
#include "legend.h"

/* A symbol reaches at most so many cells from its foot. */
#define SYMBOL_REACH 3

typedef enum {
    CROSSING_NONE,
    CROSSING_BRIDGE,
    CROSSING_FORD,
} Crossing;

/* What the atlas draws for a tile, or for all the tiles of a cell. */
typedef struct {
    const Symbol *marker;
    /* Its place in the legend, or 0. */
    guint8 terrain;
    /* Arms, as bits. */
    guint8 river, road;
    guint8 crossing;
    /* For a tile: the atlas draws it. For a cell: it has a tile of any kind, or is under fog. */
    gboolean is_drawn;
    /* For a cell: its terrain is that of one nearby; and how many layers its own terrain hides. */
    gboolean is_borrowed;
    guint16 buried_layers;
} AtlasCell;

struct Atlas {
    const Legend *legend;
    /* One for each sprite. */
    AtlasCell *tiles;
    /* For each cell of a river: its flow, times 16, plus the two arms of the main stream. */
    MwGrid *flow;
    /* The longer side of the box round the largest river with its tributaries. */
    int river_span;
    /* The cells that a `place` feature calls a capital. */
    MwGrid *capitals;
};

/* One area of the atlas while it is drawn. */
typedef struct {
    Interior canvas;
    const Legend *legend;
    /* Pixels to a cell; or fewer, if the area is too large for the detail of that scale. */
    double detail;
    /* The area's cells, and all that have a say in them. Beyond the map, its edge is repeated. */
    MwRect window;
    AtlasCell *cells;
    /* A bit for each terrain near the area. */
    guint32 terrains;
    /* The distance to the coast, which is positive on land; and to a river, a road or a marker. */
    Field *coast, *room;
    /* The terrains' `height`, blurred; one sample to a cell of the window. */
    Field *height;
    /* Of Figure. */
    GArray *figures;
} Page;

/* atlas.c */

/* Surveys an area, and measures its coast. */
void mw_page_init(Page *page, const MwScene *scene, const Area *area, const Legend *legend);

/* Draws the tiles that are no part of the atlas, and frees what the page holds. */
void mw_page_finish(Page *page);

/* tiles.c */

/* Returns a new table for `Atlas.tiles`. */
AtlasCell *mw_atlas_tiles_read(const MwScene *scene);

/* Returns what a cell of the scene has. */
AtlasCell mw_atlas_cell_read(const MwScene *scene, const Atlas *atlas, MwPoint at);

static inline gboolean
atlas_is_land(const MwScene *scene, MwPoint at)
{
    guint terrain = mw_atlas_cell_read(scene, scene->atlas, at).terrain;

    return terrain && !terrain_is_water(&scene->atlas->legend->terrains[terrain]);
}

/* flow.c: sets `flow` and `river_span`. */
void mw_atlas_flow_find(const MwScene *scene, Atlas *atlas);

/* survey.c */

/* Sets `cells`, `terrains` and `height`. */
void mw_page_survey(Page *page);

/* Returns a new field of the window, in which each cell has its terrain's number of `values`,
 * blurred so many times. */
Field *mw_page_spread(const Page *page, const float *values, int blurs);

/* Keeps symbols at least `radius` from a point. */
void mw_page_keep_clear(Page *page, MwPointF at, double radius);

/* Returns a new array of the lines of a network, bent a little, and carried on into water and off
 * the map. */
GPtrArray *mw_page_trace(const Page *page, Network network, double bend);

/* coast.c */

/* Returns a new field for `Page.coast`. */
Field *mw_coast_measure(const Page *page);

/* Returns a new field of the distance out from the coast. */
Field *mw_offshore_measure(const Page *page);

/* The shapes that both styles draw. All that these return is new. */

/* Returns the path round all water. */
GArray *mw_coast_trace(const Page *page, const Field *offshore);

/* Returns the path round the cells that have no tile. */
GArray *mw_blanks_trace(const Page *page);

/* Returns a path of fields for each crop, and then one of furrows. */
GPtrArray *mw_farmland_trace(const Page *page, gboolean furrowed);

/* Adds each river to two paths, with its banks, which are so wide, and without; and keeps symbols
 * off it. */
void mw_rivers_trace(Page *page, double bank, GArray *banks, GArray *water);

/* Paths: each road whole and in dashes, and its bridges. */
typedef struct {
    GArray *verges, *dashes, *decks, *parapets;
} Roads;

/* It keeps symbols off them. Unless `always_dashed`, a road is unbroken at a small scale. */
Roads mw_roads_trace(Page *page, gboolean always_dashed);
void mw_roads_clear(Roads *roads);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roads, mw_roads_clear)

/* A cell's length of a territory's border. */
typedef struct {
    LinePoint ends[2];
    /* At each end, the way into the territory. It is short at the coast, where a band narrows. */
    MwPointF inwards[2];
    /* Of two neighbours, only the later has the line between them. */
    gboolean has_line;
} BorderStep;

/* Returns an array of the BorderStep on land near an area. */
GArray *mw_realm_trace(const MwScene *scene, const Group *group, const Area *area);

/* The painted stages, from the bottom. */

void mw_washes_add(const Page *page);
void mw_farmland_add(const Page *page);
void mw_sea_add(const Page *page);
void mw_mottling_add(const Page *page);
void mw_roads_add(Page *page);
void mw_parchment_add(const Page *page);

/* How many symbols stand on a cell from a scale on, and how much they are enlarged. */
typedef struct {
    double least;
    int columns, rows;
    double size;
} Lattice;

/* These three add to `figures`. The last takes the first lattice that the scale allows. */
void mw_markers_place(Page *page);
void mw_relief_place(Page *page);
void mw_symbols_strew(Page *page, const Lattice *lattices, guint count);

/* peaks.c: paints a hill or a peak on a Page. */
void mw_relief_add(gconstpointer page, const Figure *figure);

/* Returns a hill's or a peak's height, as a share of its width. */
static inline double
relief_steepness(const AtlasTerrain *terrain)
{
    return terrain->kind >= TERRAIN_PEAKS ? 0.62 : 0.34;
}

static inline AtlasCell *
page_cell(const Page *page, MwPoint at)
{
    MwRect window = page->window;
    int x = CLAMP(at.x - window.x, 0, window.width - 1);
    int y = CLAMP(at.y - window.y, 0, window.height - 1);

    return &page->cells[(gsize)y * window.width + x];
}

static inline const AtlasTerrain *
page_terrain(const Page *page, MwPoint at)
{
    return &page->legend->terrains[page_cell(page, at)->terrain];
}

/* Returns the area's cells and so many more. */
static inline MwRect
page_near(const Page *page, int margin)
{
    return mw_rect_grow(page->canvas.area->cells, margin);
}

static inline MwColor
page_color(const Page *page, AtlasColor color, int alpha)
{
    return with_alpha(page->legend->colors[color], alpha);
}

/* Returns a width in cells, or that of so many pixels if it is more. */
static inline double
page_width(const Page *page, double cells, double pixels)
{
    return MAX(cells, pixels / page->canvas.scene->options.scale);
}

/* Like value_noise(), without its creases, and from -1 to 1. */
static inline double
soft_noise(MwPointF at, double period, guint question)
{
    /* Turned, so that it does not line up with the cells. */
    MwPointF place = {(0.8 * at.x + 0.6 * at.y) / period, (0.8 * at.y - 0.6 * at.x) / period};
    MwPointF first = {floor(place.x), floor(place.y)};
    MwPointF share = point_add(place, first, -1);

    share =
        (MwPointF){share.x * share.x * (3 - 2 * share.x), share.y * share.y * (3 - 2 * share.y)};
    return 2 * value_noise(point_add(first, share, 1), question) - 1;
}

/* Moves a point by up to `reach`, much as those near it. It asks two questions. */
static inline MwPointF
warp(MwPointF at, double period, double reach, guint question)
{
    MwPointF way = {soft_noise(at, period, question), soft_noise(at, period, question + 1)};

    return point_add(at, way, reach);
}
