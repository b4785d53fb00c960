/* Packs the tiles that a map needs into as few sheets as their sizes allow. */
#pragma once

#include <mapwright/plugin.h>

/* A tile of an old tileset, on its way to a new one. */
typedef struct {
    MwTileset *tileset;
    int id;
} Origin;

/* A new tileset. */
typedef struct {
    MwTileset *tileset;
    /* Of Origin, by new id. */
    GArray *origins;
    /* A number for the pixels of each different tile. */
    GHashTable *pictures;
    /* New ids plus one, by a description of the picture and the data. */
    GHashTable *places;
} Sheet;

/* An old tileset. */
typedef struct {
    MwTileset *tileset;
    /* Its tiles that survive: the new id plus one, by the old id. */
    GTree *kept;
    /* NULL for an image collection, which stays one. */
    Sheet *sheet;
} Source;

/* Returns the new id of a tile; -1 stays -1. */
static inline int
source_new_id(const Source *source, int id)
{
    return GPOINTER_TO_INT(g_tree_lookup(source->kept, GINT_TO_POINTER(id))) - 1;
}

/* choose.c */

/* Adds to `source->kept` what the tileset's own data needs, beyond the tiles in it already. */
void pack_keep_needed(Source *source, gboolean keep_annotated);

/* merge.c */

/* Gives each kept tile a place on the source's sheet. Its image must be decoded. */
void pack_assign_ids(MwJob *job, Source *source);

/* sheet.c */

/* Returns the sheet, which `sheets` owns, for the tiles of a tileset; a new one if none suits. */
Sheet *pack_find_sheet(GPtrArray *sheets, const MwTileset *tileset, const char *name);
void pack_sheet_free(Sheet *sheet);

/* Moves tile data, terrain sets and properties to the sheet's tileset, with their new ids. */
void pack_move_data(Source *source);

gboolean pack_draw_sheet(Sheet *sheet, int factor, int extrude, GError **error);

/* Gives the drawn sheet a colour key, unless that would hide any of its pixels. */
void pack_declare_key(MwJob *job, Sheet *sheet, MwColor key);

/* scale.c: multiplies everything that is measured in pixels, but for the sheets themselves. */

gboolean pack_scale(MwJob *job, MwMap *map, int factor, GError **error);
