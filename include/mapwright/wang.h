/* Tiled's terrain (Wang) sets: the lookup from colours to tiles, a filler and a brush.
 *
 * Colours are numbered from 1. Colour 0 is "unset": in an overlay set it is where the layer below
 * shows through, and a cell that is all 0 is empty. */
#pragma once

#include <mapwright/projection.h>

G_BEGIN_DECLS

#define MW_WANG_SLOTS 8
/* The length of a table by colour number. */
#define MW_WANG_COLORS 256

/* A tile's colours, a byte each, clockwise from the top edge in the lowest. Odd slots are corners.
 */
typedef guint64 MwWangId;

#define MW_WANG_EDGES G_GUINT64_CONSTANT(0x00ff00ff00ff00ff)
#define MW_WANG_CORNERS G_GUINT64_CONSTANT(0xff00ff00ff00ff00)

static inline int
mw_wang_id_color(MwWangId id, int slot)
{
    return (int)(id >> 8 * slot & 0xff);
}

/* Returns the id that has one colour in every slot. */
static inline MwWangId
mw_wang_id_all(int color)
{
    return (MwWangId)color * G_GUINT64_CONSTANT(0x0101010101010101);
}

/* Returns the id that has `inside` at `corners`, which are MwCorner bits, and `outside` at the
 * other corners. */
MwWangId mw_wang_id_from_corners(guint corners, int inside, int outside);

/* Returns the colours of a tile as it is drawn with the MW_CELL_FLIP bits of `flips`. */
MwWangId mw_wang_id_flip(MwWangId id, MwCell flips);

typedef struct {
    /* Its id in the tileset, or -1 for an empty cell. */
    int tile;
    /* MW_CELL_FLIP bits. */
    MwCell flips;
} MwWangTile;

typedef struct {
    /* Never NULL. A colour without a name goes by its set's. */
    const char *name;
    double probability;
    /* The tile that stands for it: the one that the set names, or else its likeliest; or -1. */
    int icon;
    /* Whether a tile is all of this colour, so that it can cover an area; and that tile's id. */
    gboolean solid;
    MwWangId fill;
    /* Where it occurs. A mixed set may have some colours only at corners, and others on edges. */
    MwWangId slots;
} MwWangColor;

/* The lookup. It borrows from its tileset, which must outlive it, and is never changed. */
typedef struct {
    const MwTerrain *terrain;
    /* The slots that its tiles use: MW_WANG_CORNERS, MW_WANG_EDGES or both. Ids are 0 in others. */
    MwWangId slots;
    /* Entries 0 to `color_count`. Entry 0 is solid in an overlay set. */
    MwWangColor *colors;
    int color_count;
    /* The ground that the others lie on: the solid colour that is in the most combinations. It may
     * be 0, and is -1 if no colour is solid. */
    int base;
    struct MwWangIndex *index;
} MwWangSet;

/* Returns a new lookup for one of a tileset's terrains, with the flipped and turned tiles that the
 * tileset allows. */
MwWangSet *mw_wang_set_new(const MwTileset *tileset, const MwTerrain *terrain);
void mw_wang_set_free(MwWangSet *set);

/* Likewise, but it goes by the corners alone, whatever the edges are. */
MwWangSet *mw_wang_set_new_by_corners(const MwTileset *tileset, const MwTerrain *terrain);

/* Returns the number of the first colour called `name`, in any letter case; or 0. */
int mw_wang_find_color(const MwWangSet *set, const char *name);

/* Returns whether a tile has exactly these colours. */
gboolean mw_wang_has(const MwWangSet *set, MwWangId id);

/* Returns the tiles with these colours, which the set owns, in the file's order with flipped ones
 * last; and stores how many there are, which may be none. */
const MwWangTile *mw_wang_tiles(const MwWangSet *set, MwWangId id, guint *count);

/* Returns the tile with these colours that has the highest probability: of several, the last in the
 * file that is not flipped. Returns an empty cell if there is none. */
MwWangTile mw_wang_likeliest(const MwWangSet *set, MwWangId id);

/* Returns one of the tiles with these colours, by their probabilities; an empty cell if there is
 * none. The same seed and cell give the same tile. */
MwWangTile mw_wang_pick(const MwWangSet *set, MwWangId id, guint64 seed, MwPoint cell);

/* Stores the colours of a tile. Returns FALSE if it is not in the set. */
gboolean mw_wang_tile_id(const MwWangSet *set, MwWangTile tile, MwWangId *id);

/* Returns how many transitions lead from one colour to another: 1 if they share a tile, and -1 if
 * they can never lie on one layer. The way leads through colour 0 only if there is no other. */
int mw_wang_distance(const MwWangSet *set, int from, int to);

/* Returns the colour that is in the most slots; of several, the one that is not the base. */
int mw_wang_main_color(const MwWangSet *set, MwWangId id);

/* How the filler treats a colour. All zeroes will do. */
typedef struct {
    /* Where two colours meet in a corner set, the heavier takes the corners between them, so that
     * the transition lies in the lighter one's cells. It is also the last to give way. */
    guint8 weight;
    /* Unless 0, the colour keeps its cells: each shows it, and stays joined to those beside it.
     * Colours with the same number may stand in for each other, so give all open ground one number
     * and all walls another. */
    guint8 keep;
} MwWangRule;

typedef struct {
    /* Hexes are taken as a staggered map's diamonds, as in Tiled. */
    MwProjection projection;
    MwRect area;
    /* The colour wished for each cell of the area, in reading order. */
    const guint8 *colors;
    MwWangRule rules[MW_WANG_COLORS];
    guint64 seed;
    /* Unless NULL, it replaces `colors`: each cell's wished corners and edges. Of the rules, only
     * the weights then count. */
    const MwWangId *points;
} MwWangWish;

/* Stores a tile for each cell of the area, and their colours in `ids` unless that is NULL. Every
 * pair of neighbours agrees. Where the set lacks a tile, as little as it can find is changed:
 * colours are put between those that have no transition, and one that cannot be reached at all
 * gives way. Cells are empty only in an overlay set. The time is linear in the area.
 *
 * Returns how many cells could not be kept as the rules ask; or -1, with nothing stored, if the set
 * has no solid colour. */
int mw_wang_fill(const MwWangSet *set, const MwWangWish *wish, MwWangTile *tiles, MwWangId *ids);

/* A layer that is painted on. */
typedef struct {
    MwProjection projection;
    MwRect bounds;
    /* Gives a tile of another tileset an id below -1. */
    MwWangTile (*read)(MwPoint cell, gpointer user);
    void (*write)(MwPoint cell, MwWangTile tile, gpointer user);
    gpointer user;
    /* The most cells that may be looked at. */
    gint64 limit;
} MwWangLayer;

/* What a stroke holds for a cell that it covers. Otherwise it has a bit for each slot to paint. */
#define MW_WANG_WHOLE_CELL 0x100
/* Added to those, it has the stroke give way to what is around it, where a colour must go between.
 */
#define MW_WANG_YIELDS 0x200

/* Paints a stroke in one colour, and changes the tiles around it to fit, as Tiled's terrain brush
 * does. A tile whose colours stay the same is not written. Returns how many cells it looked at; if
 * that is past the limit, nothing was written. */
gint64 mw_wang_paint(const MwWangSet *set, const MwWangLayer *layer, const MwGrid *stroke,
                     int color);

/* Returns a new, yielding stroke that covers the patch of one colour at `start`, or else the cells
 * joined to it that are empty or have the same other tile. It stops when it is past the limit. */
MwGrid *mw_wang_flood(const MwWangSet *set, const MwWangLayer *layer, MwPoint start);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwWangSet, mw_wang_set_free)

G_END_DECLS
