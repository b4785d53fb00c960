/* What the stages share that make a hex map. A cell is one of the source's, and a hex one of the
 * new map's. */
#pragma once

#include <mapwright/hexes.h>
#include <mapwright/search.h>

/* A kind of ground: a family of the catalog, or a tile of the map's own. */
typedef struct {
    /* A tile of it in the source, or 0 for one that only the hexes have; and its name. */
    MwCell tile;
    const char *name;
    gboolean is_water, is_walkable;
    /* What a cell of it counts for when a hex's ground is chosen. */
    double weight;
} Ground;

typedef struct {
    /* Its place among the grounds; 0 for an empty cell. */
    guint16 ground;
    /* For a river and a road, a bit for each MwDirection. */
    guint8 arms[MW_HEX_NETWORKS];
    /* The numbers of its island, lake or sea, and of the area that can be walked from it; or 0. */
    guint body, reach;
} Cell;

typedef struct {
    guint16 ground;
    guint8 arms[MW_HEX_NETWORKS];
    /* The cell that it stands for, and the one that it would if land and water changed places. Each
     * may be NULL. */
    const Cell *cell, *other;
    /* How much of it was land. */
    float land;
    /* It holds a place, or is all that is left of an island or a lake. */
    gboolean is_kept, has_place;
    /* The number of its link's target, or 0. */
    guint target;
    /* Its place's tile in the source, or 0. */
    MwCell marker;
} Hex;

typedef struct {
    const MwMap *source;
    MwRect extent;
    Cell *cells;
    /* Of Ground; and for each body, how many cells it has (guint). The first of each is unused. */
    GArray *grounds, *body_sizes;
    /* The topmost tile of each cell that is no ground, river or road. */
    MwGrid *markers;

    MwProjection projection;
    MwRect bounds;
    /* Cells from hex to hex; the new map's pixels to a cell, and the pixel of the cell 0,0. */
    double size, zoom;
    MwVertex shift;
    Hex *hexes;
    MwRouter *router;

    /* The names of the links' targets, after a NULL; and for each cell of a place, the place of its
     * hex among all, plus one. */
    GPtrArray *targets;
    MwGrid *placed;
} Hexing;

/* survey.c */

/* Reads the source's cells. */
void mw_hexing_survey(Hexing *hexing);

/* Returns the place among the grounds of a built-in tile's family, which it adds if need be. */
guint16 mw_hexing_built_in_ground(Hexing *hexing, const MwCatalogTile *tile);

/* layout.c */

/* Chooses the size of the hexes, lays them over the source and sets the map's size and scale. */
gboolean mw_hexing_lay_out(Hexing *hexing, const MwHexOptions *options, MwMap *map, GError **error);

/* Convert between a point of the source, in cells, and a hex. The first returns one of the map. */
MwPoint mw_hexing_hex_at(const Hexing *hexing, MwVertex point);
MwVertex mw_hexing_middle(const Hexing *hexing, MwPoint hex);

/* Returns where a point of the source lies in the plane of the hex map's lines and labels. */
MwVertex mw_hexing_line_point(const Hexing *hexing, MwVertex point);

/* Returns a new array of the hexes under a line of cells. Each touches the next, and no other. */
GArray *mw_hexing_trace(const Hexing *hexing, const GArray *cells);

/* The stages, in their order. */

void mw_hexing_vote(Hexing *hexing);
void mw_hexing_shape_coasts(Hexing *hexing);
gboolean mw_hexing_put_places(Hexing *hexing, GError **error);
void mw_hexing_lay_roads(Hexing *hexing);
void mw_hexing_lay_rivers(Hexing *hexing);
void mw_hexing_join_shallows(Hexing *hexing);

/* ways.c */

/* Returns whether a river or road leads from a cell to the next one. */
gboolean mw_hexing_leads(const Hexing *hexing, MwNetwork network, MwPoint cell, MwDirection side);

/* Adds the arms between two hexes that touch. A river has none in the water. */
void mw_hexing_join(Hexing *hexing, MwNetwork network, MwPoint from, MwPoint to);

/* If a cell's river or road runs off the source, gives the hex an arm that does so too. */
void mw_hexing_lead_off(Hexing *hexing, MwNetwork network, MwPoint cell, MwPoint hex);

/* Beyond the source, a cell is empty. */
static inline const Cell *
cell_at(const Hexing *hexing, MwPoint at)
{
    static const Cell nothing;
    MwRect all = hexing->extent;

    return mw_rect_contains(all, at)
               ? &hexing->cells[(gsize)(at.y - all.y) * all.width + (at.x - all.x)]
               : &nothing;
}

static inline gsize
hex_index(const Hexing *hexing, MwPoint at)
{
    return (gsize)at.y * hexing->bounds.width + at.x;
}

/* `at` must be on the map. */
static inline Hex *
hex_at(const Hexing *hexing, MwPoint at)
{
    return &hexing->hexes[hex_index(hexing, at)];
}

static inline const Ground *
ground_at(const Hexing *hexing, guint16 ground)
{
    return &g_array_index(hexing->grounds, Ground, ground);
}

static inline gboolean
hex_is_empty(const Hexing *hexing, MwPoint at)
{
    return !mw_rect_contains(hexing->bounds, at) || !hex_at(hexing, at)->ground;
}

static inline gboolean
hex_is_water(const Hexing *hexing, MwPoint at)
{
    return !hex_is_empty(hexing, at) && ground_at(hexing, hex_at(hexing, at)->ground)->is_water;
}

static inline gboolean
hex_is_land(const Hexing *hexing, MwPoint at)
{
    return !hex_is_empty(hexing, at) && !hex_is_water(hexing, at);
}

static inline MwPoint
hex_beside(const Hexing *hexing, MwPoint at, int side)
{
    return mw_projection_neighbour(&hexing->projection, at, side);
}

static inline MwVertex
cell_middle(MwPoint at)
{
    return (MwVertex){at.x + 0.5, at.y + 0.5};
}

/* Returns the hex of a cell's place, or else the one that the cell lies in. */
static inline MwPoint
hex_of_cell(const Hexing *hexing, MwPoint cell)
{
    int number = (int)mw_grid_get(hexing->placed, cell.x, cell.y);
    int width = hexing->bounds.width;

    return number ? (MwPoint){(number - 1) % width, (number - 1) / width}
                  : mw_hexing_hex_at(hexing, cell_middle(cell));
}

/* Makes a hex stand for another cell. */
static inline void
hex_become(Hex *hex, const Cell *cell)
{
    hex->other = hex->cell;
    hex->cell = cell;
    hex->ground = cell->ground;
}

static inline gboolean
same_point(MwPoint a, MwPoint b)
{
    return a.x == b.x && a.y == b.y;
}
