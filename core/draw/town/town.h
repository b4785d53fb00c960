/* What the stages share that paint a town from above. They measure in cells, and use the brush of
 * interiors and the fields of battle maps. All that they choose follows from the cells within
 * TOWN_REACH and from hashes of places, so the lists of two areas agree where they meet.
 * docs/art.md describes the look. */
#pragma once

#include "../lines.h"
#include "../outdoor/terrain.h"
#include "palette.h"

/* A building, a field or a straight run of wall is at most this many cells across. */
#define PATCH_SIDE 18
/* With its pose and its shadow, it shows up to this far from its cells. */
#define PATCH_SPILL (TOWN_REACH - PATCH_SIDE - 1)
/* At fewer pixels to a cell, a wood is only its colour. */
#define SMALLEST_WOODED 6
#define OUTLINE ((MwColor){44, 32, 34, 235})
#define SHADOW with_alpha(SHADE, 84)

/* What a built-in tile is to a town. */
typedef enum {
    ROLE_NONE,
    /* Grounds. */
    ROLE_LAND,
    ROLE_PLAZA,
    ROLE_WATER,
    ROLE_DEEP_WATER,
    /* Grounds that are laid out in plots. */
    ROLE_WHEAT,
    ROLE_GREENS,
    ROLE_FALLOW,
    ROLE_FARMLAND,
    ROLE_GARDEN,
    ROLE_ORCHARD,
    ROLE_PASTURE,
    ROLE_GRAVES,
    ROLE_SHORE,
    /* Pieces that join. */
    ROLE_ROAD,
    ROLE_STREET,
    ROLE_BRIDGE,
    ROLE_RIVER_BRIDGE,
    ROLE_FORD,
    ROLE_GATE,
    ROLE_QUAY,
    ROLE_WATER_GATE,
    ROLE_RIVER,
    ROLE_WALL,
    ROLE_HEDGE,
    ROLE_PIER,
    /* The parts of a building. The last says what it is. */
    ROLE_ROOF,
    ROLE_DOOR,
    ROLE_KIND,
    /* What stands on one cell. */
    ROLE_TOWER,
    ROLE_TREE,
    ROLE_BOAT,
    ROLE_WELL,
    ROLE_FOUNTAIN,
    ROLE_MARKET,
    ROLE_GRAVEYARD,
    /* It is drawn as its tile, a little turned. */
    ROLE_PROP,
} Role;

/* A cell's tiles, as far as the stages draw them. */
typedef struct {
    /* Values of Role. `way` is the piece that carries a road. */
    guint8 ground, way, wall, thing;
    /* For ROLE_LAND, its place in mw_town_lands(). */
    guint8 land;
    /* The sides on which each goes on, as bits. */
    guint8 road_arms, river_arms, wall_arms, hedge_arms, roof_arms;
    guint8 has_tiles : 1, has_river : 1, has_hedge : 1, has_pier : 1, has_door : 1;
    /* Its furrows run north to south. */
    guint8 turned : 1;
    /* The MwDirection that its door faces; and that of its pier, from a quay or along itself. */
    guint8 door_side, pier_side;
    /* How many of the scene's layers its ground hides; and how many lie under what is drawn. */
    guint16 buried_layers, low_layers;
    /* Without flips, but for the last. */
    MwCell roof_tile, kind_tile, thing_tile;
} TownCell;

typedef enum {
    TREE_BROADLEAF,
    TREE_CONIFER,
    TREE_PALM,
    TREE_FRUIT,
    TREE_SPECIES,
} Species;

typedef struct {
    MwPointF at;
    double radius;
    Species species;
    MwPoint seed;
} Tree;

#define TREE_TIERS 3

/* Trees on cells that touch by a side are in different tiers. */
static inline guint
tree_tier(const Tree *tree)
{
    return (guint)(((gint64)tree->seed.x + 2LL * tree->seed.y) % TREE_TIERS + TREE_TIERS) %
           TREE_TIERS;
}

typedef struct RoofStyle RoofStyle;

typedef struct {
    const MwScene *scene;
    const Interior *canvas;
    /* The area's cells, and all that have a say in them. Ground runs on beyond the map's edge. */
    MwRect window;
    TownCell *cells;
    /* The Role of each palette entry. */
    guint8 *roles;
    /* The land that covers most of the map. */
    const Land *climate;
    Tones stone;
    /* It has only the noises, and the window that shapes are traced in. */
    Terrain terrain;
    /* The distances into water, into paving and into lanes. */
    Field *shore, *paved, *lanes;
    /* Of Tree. The stages plant them, and the last draws them. */
    GArray *trees;
    /* What the functions of sketch.h add to. */
    GArray *path;
    /* The width of a fine outline, in cells. */
    double hair;
    const RoofStyle *roofs;
} Town;

static inline gsize
town_index(const Town *town, MwPoint at)
{
    return (gsize)(at.y - town->window.y) * town->window.width + (at.x - town->window.x);
}

/* Beyond the window, all is empty. */
static inline const TownCell *
town_cell(const Town *town, MwPoint at)
{
    static const TownCell nothing;

    return mw_rect_contains(town->window, at) ? &town->cells[town_index(town, at)] : &nothing;
}

static inline const TownCell *
town_beside(const Town *town, MwPoint at, MwDirection side)
{
    return town_cell(town, mw_point_step(at, side, 1));
}

/* Returns the area's cells and `margin` more. */
static inline MwRect
town_near(const Town *town, int margin)
{
    return mw_rect_grow(town->canvas->area->cells, margin);
}

/* Returns whether anything within `reach` of a place lies in the area. */
static inline gboolean
town_shows(const Town *town, MwPointF at, double reach)
{
    MwRect area = town->canvas->area->cells;

    return at.x + reach > area.x && at.x - reach < area.x + area.width && at.y + reach > area.y &&
           at.y - reach < area.y + area.height;
}

/* Returns whether the picture has at least so many pixels to a cell. */
static inline gboolean
town_has_room(const Town *town, double scale)
{
    return town->canvas->detailed && town->scene->options.scale >= scale;
}

/* Returns a paint; or in ink, which keeps only what is as dark as an outline, that colour. */
static inline MwColor
dark_in_ink(const Town *town, MwColor paint)
{
    return town->scene->options.ink ? OUTLINE : paint;
}

static inline gboolean
is_wet(const TownCell *cell)
{
    return cell->ground == ROLE_WATER || cell->ground == ROLE_DEEP_WATER;
}

/* Returns whether nothing lies or stands on a cell's ground. */
static inline gboolean
is_bare(const TownCell *cell)
{
    return cell->has_tiles && !cell->way && !cell->wall && !cell->thing && !cell->roof_tile &&
           !cell->has_river && !cell->has_pier;
}

/* Returns a seed for the parts of a thing, by two numbers. */
static inline MwPoint
part_seed(MwPoint seed, int first, int second)
{
    return (MwPoint){(int)((guint)seed.x * 131 + (guint)first),
                     (int)((guint)seed.y * 137 + (guint)second)};
}

/* Returns a number from -1 to 1, as chance() does. */
static inline double
swing(MwPoint seed, guint question)
{
    return 2 * chance(seed, question) - 1;
}

/* town.c */

Interior mw_town_canvas(const MwScene *scene, const Area *area);

/* Surveys the canvas's area. */
void mw_town_init(Town *town, const Interior *canvas, const RoofStyle *roofs);

/* Draws the tiles that the stages leave as they are: those under the streets, or the rest. */
void mw_town_tiles_add(const Town *town, gboolean low);

/* Covers empty cells with a colour, draws the tiles on top, and frees what the town holds. */
void mw_town_finish(Town *town, MwColor backdrop);

/* survey.c: sets `roles` and `cells`. */
void mw_town_survey(Town *town);

/* patches.c */

/* Cells that are joined by their sides. */
typedef struct {
    MwRect box;
    /* The first in reading order. */
    MwPoint first;
    /* A bit for each cell of the box, from the west. */
    guint32 rows[PATCH_SIDE];
} Patch;

static inline gboolean
patch_has(const Patch *patch, MwPoint at)
{
    return mw_rect_contains(patch->box, at) &&
           patch->rows[at.y - patch->box.y] >> (at.x - patch->box.x) & 1;
}

/* Returns a new array of the patches that may show, in reading order. One that would be too large
 * is cut into blocks. `joins` is asked only about two members. */
GArray *mw_patches_find(const Town *town, gboolean (*is_member)(const TownCell *cell),
                        gboolean (*joins)(const TownCell *cell, const TownCell *next,
                                          MwDirection side));

/* Returns a new array of the loops round a patch, each a GArray of Edge. The outer one is first. */
GPtrArray *mw_patch_contours(const Patch *patch);

/* The shapes that both styles draw. */

/* Returns a bit for each land near the area; and a new field of the distance into one. */
guint mw_town_lands_near(const Town *town);
Field *mw_town_land_measure(const Town *town, guint land);

/* Sets `shore`. */
void mw_town_shore_measure(Town *town);

/* Then sets `paved` and `lanes`. `doors` is an array of Frame, each of which gets a path. */
void mw_town_ways_measure(Town *town, const GArray *doors);

/* Returns a new array of lines; and one of the Tree that are the bushes along those. The second
 * also adds to `trees`. */
GPtrArray *mw_town_hedges_trace(const Town *town);
GArray *mw_town_hedges_plant(const Town *town, const GPtrArray *lines);

/* Adds woods and single trees to `trees`. */
void mw_town_trees_plant(const Town *town);

/* The painted stages, from the bottom. */

void mw_town_land_add(const Town *town);
void mw_town_plots_add(const Town *town);
void mw_town_water_add(const Town *town);
void mw_town_ways_add(const Town *town);
void mw_town_waterside_add(const Town *town);
void mw_town_props_add(const Town *town);
void mw_town_hedges_add(const Town *town);
void mw_town_trees_add(const Town *town);
void mw_town_walls_add(const Town *town);
