/* An editor session (session-editor-state.json): sheets, and what their tiles are for. */
#pragma once

#include "sheets-host.h"

#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/map.h>
#include <mapwright/search.h>
#include <mapwright/text.h>

#define STATE_FILE "session-editor-state.json"
#define MAX_SHEETS 64
#define MAX_SHEET_TILES 65536
#define MAX_SHEET_SIDE 2048
#define MAX_ELEMENTS 4096
#define MAX_SPOTS 256
#define USUAL_MILLISECONDS 200

typedef struct Sheet Sheet;

/* `at` is its column and row. With no sheet, it is no tile. */
typedef struct {
    Sheet *sheet;
    MwPoint at;
} Tile;

/* The cells of the editor's three by three grids. */
typedef enum {
    TOP_LEFT,
    TOP,
    TOP_RIGHT,
    LEFT,
    CENTER,
    RIGHT,
    BOTTOM_LEFT,
    BOTTOM,
    BOTTOM_RIGHT,
    PLACES,
} Place;

/* What tiles can be picked for. */
typedef enum {
    /* By a map. */
    PICK_GROUND,
    PICK_GROUNDS,
    PICK_PATH,
    PICK_BORDER,
    PICK_GROUND_VARIATIONS,
    PICK_BORDER_INNER_CORNERS,
    PICK_BORDER_WALLS,
    /* By a map or a spot. */
    PICK_RING,
    PICK_RING_CORNERS,
    PICK_BORDER_SIDES,
    PICK_BORDER_CORNERS,
    /* By a spot. */
    PICK_FILL,
    PICK_FILL_VARIATIONS,
    PICK_INNER_WALLS,
    PICK_INNER_WALL_CORNERS,
    PICK_OUTER_WALLS,
    PICK_OUTER_WALL_CORNERS,
    PICKS,
} Pick;

/* Arrays of Tile: a list's tiles, or one for each Place of a grid, or a single one. */
typedef struct {
    GArray *of[PICKS];
} Picks;

/* What elements and spots have in common. */
typedef struct {
    Sheet *sheet;
    /* As it was given, and as a composite knows it, where no two are alike. */
    char *name, *key;
    gboolean is_renumbered;
    /* As the file has it, and with its values checked and its defaults filled in. */
    JsonObject *raw, *values;
} Item;

typedef struct {
    char *type;
    /* Filled at the columns and rows of its tiles. */
    MwGrid *tiles;
    JsonObject *properties;
} ElementLayer;

typedef struct {
    Item item;
    /* Of ElementLayer, none of them empty. */
    GPtrArray *layers;
    MwRect box;
} Element;

typedef struct {
    Item item;
    Picks picks;
} Spot;

typedef struct {
    Tile tile;
    int milliseconds;
} Frame;

typedef struct {
    JsonObject *raw;
    Tile base;
    /* Of Frame, as the file lists them. */
    GArray *frames;
    /* For a frame that gives no duration. */
    int milliseconds;
} Animation;

struct Sheet {
    JsonObject *raw, *values;
    /* What the state calls it; `values` owns it. */
    const char *name;
    /* The picture, and its tiles as Tiled counts them. */
    MwTileset *tileset;
    int rows;
    /* What the state's indexes count by. It outlasts a widening of the picture. */
    int columns;
    Picks picks;
    /* Of Element, Spot and Animation. */
    GPtrArray *elements, *spots, *animations;
};

typedef struct {
    SheetsHost host;
    /* The state's path, for messages; NULL for a state that we made, which warns of nothing. */
    const char *name;
    /* Where sheets are looked for; with NULL no file is read. */
    char *folder;
    /* MwImage by file name: sheets that are at hand. */
    GHashTable *images;
    JsonObject *raw;
    GPtrArray *sheets;
    /* globalTileOptions. */
    Picks picks;
} Session;

/* session.c */

/* Returns a new session without sheets. */
Session *session_new(SheetsHost host, const char *name);
void session_free(Session *session);

/* Return a new part of a session, which its parent owns. */
Sheet *session_add_sheet(Session *session, JsonObject *raw, JsonObject *values);
Element *sheet_add_element(Sheet *sheet, JsonObject *raw, JsonObject *values);
Spot *sheet_add_spot(Sheet *sheet, JsonObject *raw, JsonObject *values);
Animation *sheet_add_animation(Sheet *sheet, JsonObject *raw);
ElementLayer *element_add_layer(Element *element, const char *type);

/* `sheet` may be NULL. */
void session_warn(const Session *session, const Sheet *sheet, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Warns in words that fit the editor too. `remedy` is in the state's keys, and so is added only for
 * a state that is a file. */
void session_advise(const Session *session, const Sheet *sheet, const char *remedy,
                    const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Returns the first sheet called `name`, or NULL with an error that lists them. */
Sheet *session_find_sheet(const Session *session, const char *name, GError **error);

/* Returns a new grid with the tiles of all of an element's layers. */
MwGrid *element_tiles(const Element *element);

/* Returns a new array of the Frame that play. The base tile leads, unless there are none. */
GArray *animation_frames(const Animation *animation);

/* Returns a tile's id in a Tiled tileset. */
int tile_id(Tile tile);

/* grid.c */

/* Returns a new tileset of `image`, cut as the `tileWidth`, `tileHeight`, `margin` and `spacing` of
 * `figures` say; or NULL. */
MwTileset *grid_new(MwImage *image, JsonObject *figures, GError **error);

gboolean grid_check_size(gint64 columns, gint64 rows, GError **error);

/* Sets the members of a state's sheet that describe its grid. */
void grid_describe(const MwTileset *tileset, JsonObject *sheet);

/* Returns the pixels that a tile takes up. */
MwRect grid_area(const MwTileset *tileset, MwPoint tile);

/* Draws the tile at `tile` of a sheet over `to`. */
void grid_draw(const MwTileset *tileset, MwPoint tile, MwImage *target, MwRect to);

/* Draws all the tiles of a sheet side by side, with the first over `first`. */
void grid_draw_all(const MwTileset *tileset, MwImage *target, MwRect first);

/* Returns a new tileset, or NULL. Its picture has no name, gutters or background, and has the same
 * tiles at another size, scaled by nearest neighbour. */
MwTileset *grid_scale(const MwTileset *tileset, int width, int height, GError **error);

static inline MwColor
grid_pixel(const MwTileset *tileset, int x, int y)
{
    return tileset->image->pixels[(gsize)y * tileset->image_width + x];
}

/* Reads a `bgColor`, which may be "#RGB". Returns FALSE for anything but a colour. */
gboolean grid_parse_color(const char *text, MwColor *out);

/* pictures.c */

/* Returns the new decoded picture of `bytes`, or for NULL of the file `name`; or NULL. */
MwImage *picture_open(SheetsHost host, const char *name, GBytes *bytes, GError **error);

/* Returns a new reference to the picture that a state's sheet names, or NULL. */
MwImage *picture_find(Session *session, JsonObject *sheet, GError **error);

/* picks.c */

/* "top-left", "top-center" and so on; "top-left", "top" and so on; "-1,-1", "-1,0" and so on. */
extern const char *const ring_names[PLACES];
extern const char *const side_names[PLACES];
extern const char *const row_columns[PLACES];

void picks_init(Picks *picks);
void picks_clear(Picks *picks);

/* Returns a single pick (at index 0), or a place of a grid. */
Tile picks_get(const Picks *picks, Pick pick, guint index);

gboolean picks_has(const Picks *picks, Pick pick);

/* Reads the index of a tile of `sheet`. `name` is what an error calls the value. */
gboolean tile_read(Sheet *sheet, const char *name, JsonNode *node, Tile *out, GError **error);

/* Reads the members of `values` that pick tiles of `sheet`; for NULL, tiles of any sheet. */
gboolean picks_read(Picks *picks, const Session *session, Sheet *sheet, JsonObject *values,
                    GError **error);

/* Returns a new node that stands for a tile, or NULL to leave it out. */
typedef JsonNode *(*TileWriter)(Tile tile, gpointer user);

/* Sets a member of `into` for each pick that has tiles. */
void picks_write(const Picks *picks, JsonObject *into, TileWriter write, gpointer user);

/* Takes each pick from the first of `sheets` that makes it, and warns of those that lose. */
void picks_gather(Picks *picks, const Session *session, const GPtrArray *sheets);

/* Fills the gaps of `picks` from the session's global ones, where those lie on `sheets`. */
void picks_add_global(Picks *picks, const Session *session, const GPtrArray *sheets);

/* Returns a place of a spot's ring, from whichever of its picks gives it. */
Tile spot_ring(const Spot *spot, Place place);

/* Returns its spotTile, or else the centre of its ring. */
Tile spot_fill(const Spot *spot);

/* state-fields.c, state-read.c, state-write.c */

extern const MwOption state_fields[];

/* Checks a state, finds its pictures and adds its sheets. */
gboolean session_read(Session *session, JsonObject *state, GError **error);

/* Returns a new session to make a state in: that of `old` without its sheets, or for NULL a fresh
 * one called `id`. When its `raw` is complete, session_read() finishes it. */
Session *session_new_after(SheetsHost host, const Session *old, const char *id);

/* Adds a sheet to the state, under the name of a file that is free there. */
void session_put_sheet(Session *next, JsonObject *sheet, const char *name, MwImage *image);

/* Adds a sheet of the old session as it is. */
void session_keep_sheet(Session *next, const Sheet *sheet);

/* Returns a tile's index and, in `*file`, its sheet's name in the new state; -1 if it has not
 * moved. */
typedef int (*TileMover)(Tile tile, const char **file, gpointer user);

/* Writes the old global picks, once their sheets are in the state. `move` may be NULL. */
void session_keep_globals(Session *next, const Session *old, TileMover move, gpointer user);

/* Appends a tile as [row, column]. */
void state_add_pair(JsonArray *tiles, MwPoint tile);

/* Reads such a pair. Returns FALSE unless it is a tile of `sheet`. */
gboolean state_read_pair(const Sheet *sheet, JsonNode *node, MwPoint *out);

/* names.c */

/* Gives a key to every element and spot of `sheets`. */
void names_assign_keys(const Session *session, const GPtrArray *sheets);

/* Returns a new name STEM.png, or STEM-a.png and so on, that is not a key of `taken`. Its extension
 * is that of the picture's `bytes`. */
char *names_free_picture(GHashTable *taken, const char *stem, GBytes *bytes);

/* Returns the new name that it tries after this many others. */
char *names_picture(const char *stem, GBytes *bytes, int tries);

/* Returns a new string: a sheet's file name without its folders and extension. */
char *sheet_stem(const char *file);

/* Returns a new string: the sheet's mapName, or else one made from its file name. */
char *sheet_map_name(const Sheet *sheet);

/* Return new strings: "old-town" and "Old Town" for "Old_Town.png". */
char *names_map_name(const char *file);
char *names_map_title(const char *map_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picks, picks_clear)
