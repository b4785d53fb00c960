/* What is made of a session, and the files that it leaves in. */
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
Session *session_add_pictures(MwRequestContext *context, const Session *old,
                              const GPtrArray *pictures, JsonObject *figures, GError **error);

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

/* composite.c, marks.c, config.c */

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

/* file-set.c */

/* The files of a job, which all lie in one folder. */
typedef struct {
    MwRequestContext *context;
    /* NULL to have them sent back. */
    const char *folder;
    GPtrArray *files;
    GHashTable *names;
    /* The first file that could not be made. Later ones are then skipped. */
    GError *error;
} FileSet;

typedef enum {
    /* Made from the inputs, and made again at will unless someone has changed it. */
    FILE_DERIVED,
    /* A state or a sheet, which may hold someone's work. */
    FILE_SOURCE,
} FileKind;

FileSet file_set_new(MwRequestContext *context, const char *folder);
void file_set_clear(FileSet *file_set);

/* Returns a new name for a sheet with these bytes that no other file of the file set has, and no
 * file of the user's in its folder. */
char *file_set_name_sheet(const FileSet *file_set, const char *stem, GBytes *bytes);

/* Each makes `name` safe. A `folder` (which may be NULL) is taken as it is. */
void file_set_add_json(FileSet *file_set, FileKind kind, const char *name, JsonObject *object);
void file_set_add_map(FileSet *file_set, const char *name, const MwMap *map);
void file_set_add_picture(FileSet *file_set, const char *folder, const char *name,
                          const MwImage *image);

/* Adds a picture that has its bytes, under its path. */
void file_set_add_encoded(FileSet *file_set, const MwImage *image);

/* Adds a sheet's picture as `file`, and its annotated picture. */
void file_set_add_sheet(FileSet *file_set, FileKind kind, const Sheet *sheet, const char *file);

/* Writes every file into the folder, or without one into the context's list of files. Unless the
 * context is forced, a FILE_SOURCE replaces no different file, not even one that we wrote. */
gboolean file_set_deliver(FileSet *file_set, GError **error);

/* build.c */

/* Adds everything that a generator needs, and lists the composites' configs, first that of all
 * the sheets together. */
gboolean session_build(const Session *session, JsonObject *options, FileSet *file_set,
                       JsonArray *configs, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileSet, file_set_clear)
