/* What the stages of skinning share. apply.c runs them in order. */
#pragma once

#include "pixels.h"
#include "terrain-skin.h"

#include <mapwright/art.h>
#include <mapwright/wang.h>

/* One colour of one Wang set. */
typedef struct {
    /* Its name, with its set's if another has the same. */
    char *label;
    const MwTileset *tileset;
    const MwWangSet *set;
    int color;
    /* What its name or the user says it is, or NULL; and how surely. */
    const SkinKind *kind;
    int fit;
    /* Its rare tiles that show a plant and a rock (ints); NULL until they are asked for. */
    GArray *plants, *rocks;
    /* Its likeliest tile, which is found with those. */
    int plain;
} Terrain;

typedef enum {
    MATCH_OPTION,
    MATCH_NAME,
    MATCH_STAND_IN,
    /* There is no terrain, and a patch is drawn. */
    MATCH_DRAWN,
} MatchReason;

typedef struct {
    const SkinKind *kind;
    Terrain *terrain;
    MatchReason reason;
} Match;

struct MwTerrainSkin {
    MwMap *source;
    /* Its tiles by their `name` property. */
    MwSkin *named;
    MwProjection projection;
    /* The size in pixels at which a cell's art is drawn, before any slant. */
    int width, height;
    GPtrArray *sets, *terrains;
    /* The user's choices: a terrain or none for a kind, and an MwArt for the name of a thing. */
    gboolean is_chosen[SKIN_MAX_KINDS];
    Terrain *chosen[SKIN_MAX_KINDS];
    GHashTable *chosen_tiles;
    SkinPalette *palette;
    /* For the report: each Match so far, and the things that were redrawn and left out. */
    GArray *matches;
    GPtrArray *redrawn, *left_out;
};

typedef enum {
    CELL_FILLED = 1,
    CELL_DOOR = 2,
    CELL_SECRET = 4,
    /* A place on a road, which has the road all round it. */
    CELL_YARD = 8,
    /* A road crosses water here. */
    CELL_CROSSING = 16,
    /* A higher layer of terrain hides it. */
    CELL_COVERED = 32,
    /* A thing stands on it. */
    CELL_TAKEN = 64,
} CellFlag;

typedef struct {
    /* The number of its kind in each role, or 0. */
    guint8 kinds[ROLE_COUNT];
    /* A bit for each role that a terrain shows. */
    guint8 shown;
    guint8 flags;
    /* A bit for each corner that is wall, clockwise from the top right. */
    guint8 wall_corners;
    /* Likewise for the corners that a way is to have, and those that it has; and its kind. */
    guint8 way_corners, way_corners_shown, corner_way;
    /* The source's tile of land. */
    MwCell land;
} SkinCell;

/* A layer of one Wang set's tiles. */
typedef struct {
    /* The first that was put on it. */
    const Terrain *terrain;
    /* The colour of all else, which is not laid unless this is the ground. */
    int background;
    /* The colour of each kind, or -1 if it is not on this layer; and the reverse. */
    int colors[SKIN_MAX_KINDS];
    const SkinKind *kinds[MW_WANG_COLORS];
    /* The terrain of each colour, or NULL. */
    Terrain *terrains[MW_WANG_COLORS];
    /* The colours of each cell's tile. */
    MwWangId *ids;
    MwLayer *layer;
} Coat;

typedef struct MadeSheet MadeSheet;

/* One map that is being skinned. */
typedef struct {
    MwTerrainSkin *skin;
    const MwMap *source;
    /* The source as the rules see it. */
    MwMap *rules;
    MwMap *map;
    MwRect area;
    gboolean indoors;
    guint64 seed;
    SkinCell *cells;
    /* How many cells each kind has. */
    gsize counts[SKIN_MAX_KINDS];
    Match matches[SKIN_MAX_KINDS];
    /* The kind of land that lies wherever no other does. */
    const SkinKind *base;
    /* Of Coat, the ground first. */
    GPtrArray *coats;
    MadeSheet *sheet;
    /* The map's copy of each tileset of the skin or the source. */
    GHashTable *copies;
    /* Each Standing by its key, and the parts of them that lie outside their own cells. */
    GHashTable *standing;
    MwGrid *tops;
} Skinning;

static inline gsize
skin_index(const Skinning *skinning, MwPoint at)
{
    return (gsize)(at.y - skinning->area.y) * skinning->area.width + (at.x - skinning->area.x);
}

/* Beyond the map's edge, its last cells go on. */
static inline SkinCell *
skin_cell(const Skinning *skinning, int x, int y)
{
    MwRect area = skinning->area;

    return &skinning->cells[skin_index(skinning,
                                       (MwPoint){CLAMP(x, area.x, area.x + area.width - 1),
                                                 CLAMP(y, area.y, area.y + area.height - 1)})];
}

/* survey.c: finds the kinds of each cell. */
void mw_skin_survey(Skinning *skinning, const MwGrid *secret);

/* Returns the kind of ground that a tile of the source is laid as, or NULL for a thing. */
const SkinKind *mw_skin_ground_of(const Skinning *skinning, const MwLayer *layer, MwCell cell);

/* match.c: gives each kind its terrain. */
gboolean mw_skin_match(Skinning *skinning, GError **error);

/* points.c: returns a new array with the colours that are wished for each cell of a coat. */
MwWangId *mw_skin_wish(const Skinning *skinning, const Coat *coat);

/* coats.c: lays the terrains. */
void mw_skin_lay_terrains(Skinning *skinning);

/* patches.c: lays the ground that no terrain shows. */
void mw_skin_lay_patches(Skinning *skinning);

/* ways.c: lay the corners of a way that its terrain does not show, and the bridges of roads. */
void mw_skin_mend_way(Skinning *skinning, const SkinKind *kind);
void mw_skin_lay_bridges(Skinning *skinning);

/* strewing.c: lays the plants and peaks of the land. */
void mw_skin_strew(Skinning *skinning);

/* Returns the likeliest tile that is all of a terrain, or -1. */
int mw_terrain_plain_tile(const Terrain *terrain);

/* Puts one of the ground's own tiles of a "plant" or a "rock" on a cell, if there is one to fit. */
gboolean mw_skin_strew_own(Skinning *skinning, MwPoint at, const char *what);

/* things.c: lays all that stands on the ground. */
void mw_skin_lay_things(Skinning *skinning);

/* meanings.c: the first gives the terrains' tiles their meanings, before any is laid. The second
 * marks the cells whose tiles would give them other rules than they had. */
void mw_skin_give_meanings(Skinning *skinning);
void mw_skin_mark_meanings(Skinning *skinning);

/* standing.c */

#define STANDING_PARTS 6
#define STANDING_FOOT 4

/* The cells of a picture that is three wide and two high, in reading order; 0 where it is blank. */
typedef struct {
    MwCell parts[STANDING_PARTS];
} Standing;

/* Takes over a picture, and returns its cells, which are kept under `key`. Its foot has the name
 * and rules of `tile`, which may be NULL. */
const Standing *mw_standing_add(Skinning *skinning, const char *key, MwImage *picture,
                                const MwTile *tile);

/* Lays all but the foot, which it returns. mw_skin_lay_tops() makes a layer of those parts. */
MwCell mw_standing_lay(Skinning *skinning, const Standing *standing, MwPoint at);
void mw_skin_lay_tops(Skinning *skinning);

/* sheet.c */

/* How a picture is put on an isometric cell. */
typedef enum {
    POSE_FLAT,
    POSE_LOW,
    POSE_TALL,
    POSE_UPRIGHT,
} Pose;

MadeSheet *mw_made_sheet_new(void);
void mw_made_sheet_free(MadeSheet *sheet);

/* Returns the cell that was made under `key`, or 0. */
MwCell mw_made_find(const Skinning *skinning, const char *key);

/* Returns a new cell of the map with a picture, which it takes over and which may be NULL for none,
 * and with the name, meaning and traits of `tile`, which may be NULL too. So may `key`. */
MwCell mw_made_add(Skinning *skinning, const char *key, MwImage *picture, Pose pose,
                   const MwTile *tile);

/* Draws the sheet, if it has any tile. */
gboolean mw_made_finish(Skinning *skinning, GError **error);

/* Returns the map's copy of a tileset, which the first use adds. */
MwTileset *mw_skin_tileset(Skinning *skinning, const MwTileset *tileset);

/* Sets a cell of the layer `*layer`, which the first use adds on top as `name`. */
void mw_skin_put(Skinning *skinning, MwLayer **layer, const char *name, MwPoint at, MwCell cell);

/* report.c: adds a name to a list, once. */
void mw_skin_note(GPtrArray *names, const MwTile *tile);
