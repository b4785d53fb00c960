/* What is made of a session. */
#pragma once

#include "session.h"

/* detect.c */

typedef struct {
    /* Of MwPoint, in reading order. */
    GArray *tiles;
    /* Some of its tiles do not join smoothly, so it may be several things. */
    gboolean is_cluster;
} Find;

/* Returns a new array of Find, in reading order. `background` may be NULL. */
GArray *detect_elements(const MwTileset *tileset, const MwColor *background);

/* Returns whether a pixel is part of something drawn. `back` may be NULL. */
gboolean detect_is_ink(MwColor pixel, const MwColor *back);

/* blocking.c */

/* From the bottom. */
typedef enum {
    FOOTING_FLAT,
    FOOTING_BLOCKS,
    FOOTING_OVERHEAD,
    FOOTINGS,
} Footing;

/* Returns a new array with a guess for each of `tiles` (MwPoint), which are one thing. */
Footing *blocking_guess(const MwTileset *tileset, const MwColor *background, const GArray *tiles);

/* add.c */

/* Returns a new session with the sheets of `old` (which may be NULL) and `pictures` (of MwImage),
 * whose elements are found; or NULL. `figures` has the grid, `bgColor` and `mapName`. */
Session *session_add_pictures(SheetsHost host, const Session *old, const GPtrArray *pictures,
                              JsonObject *figures, GError **error);

/* shelf-pack.c */

/* Moves the boxes into rows, in order and `gap` apart, in about a square. Returns their bounds. */
MwRect shelf_pack(MwRect *boxes, guint count, int gap);

/* merge.c */

/* Returns a new session in which `sheets` are one, with the tile size of `figures`; or NULL. */
Session *session_merge(const Session *old, const GPtrArray *sheets, const char *name,
                       JsonObject *figures, GError **error);

/* tidy.c */

/* Returns a new session that means the same, in the usual spelling; or NULL. */
Session *session_tidy(const Session *old, GError **error);

/* annotate.c, font.c */

/* Returns a new picture of the sheet with its indexes and elements marked, or NULL. */
MwImage *sheet_annotate(const Sheet *sheet, GError **error);

#define FONT_ADVANCE 4
#define FONT_HEIGHT 5

/* Returns a new strip of white glyphs. */
MwImage *font_new(void);

/* Draws ASCII letters, digits and hyphens from a top left corner; anything else is a dot. */
void font_draw(const MwImage *font, MwImage *target, MwPoint at, int scale, const char *text,
               MwColor color);

/* composite.c, gids.c, marks.c, config.c */

/* Sheets that make one composite. */
typedef struct {
    const Session *session;
    /* Of Sheet, and of their Element that can be placed and their Spot. */
    GPtrArray *sheets, *elements, *spots;
    /* Of MwTileset: one for each sheet, all of one tile size. */
    GPtrArray *tilesets;
    /* The sheets' picks, and the global ones where those leave gaps. */
    Picks picks;
    /* The composite, whose tilesets are in the order of `sheets`. */
    MwMap *map;
} Group;

/* Returns the tileset of the composite that a tile is in. */
MwTileset *group_tileset(const Group *group, Tile tile);

/* Returns what the composite's layers call a tile. */
int group_gid(const Group *group, Tile tile);

/* A path layer needs a path to reach it, whatever allowPathsInFreeSpace says. */
gboolean element_allows_paths(const Element *element);

gboolean group_draw_composite(Group *group, GError **error);

/* Returns a new map that holds one element alone. */
MwMap *element_draw_map(const Group *group, const Element *element);

/* Writes the picks as tile properties and terrain sets. Returns a new array of those Tile. */
GArray *group_mark_picks(Group *group);

/* Animates the tiles that the composite's layers hold. */
void group_mark_animations(Group *group);

/* Returns a new config for the composite called `file`, with `options` (or NULL) laid over it. */
JsonObject *config_for_composite(const Group *group, const char *file, JsonObject *options);

/* Returns a new config for one sheet's element files, given as a file name by element key. */
JsonObject *config_for_elements(const Group *group, Sheet *sheet, JsonObject *files);

/* advice.c */

/* Returns the sheet with the ground on it, or NULL. */
const Sheet *group_ground(const Group *group);

/* Warns of what the composite lacks for a good map. */
void group_advise(const Group *group);
