/* The built-in art, which the build compiles in from data/art. */
#include "core/map/resource.h"

#include <mapwright/art.h>

#include <string.h>

/* As tools/art_strips.py lays the tiles out. The sheet has two strips abreast, which keeps it
 * within the 4096 pixels each way of a phone's textures. */
#define COLUMNS 16
#define SHEET_COLUMNS (2 * COLUMNS)

static gpointer
load_tileset(gpointer data)
{
    int zoom = GPOINTER_TO_INT(data);
    int side = zoom * MW_ART_SIDE;
    MwTileset *tileset =
        mw_tileset_new(zoom == 1 ? "mapwright-tiles" : "mapwright-tiles-2x", side, side);
    g_autofree char *file = g_strconcat(tileset->name, ".png", NULL);
    g_autoptr(GPtrArray) names = mw_catalog_names();
    int rows = ((int)names->len + SHEET_COLUMNS - 1) / SHEET_COLUMNS;

    tileset->image = mw_image_new_for_path(file);
    tileset->image->bytes = mw_resource_bytes(zoom == 1 ? "art/sheet-1x.png" : "art/sheet-2x.png");
    tileset->image_width = SHEET_COLUMNS * side;
    tileset->image_height = rows * side;
    tileset->columns = SHEET_COLUMNS;
    tileset->tile_count = SHEET_COLUMNS * rows;
    /* Tiled stands a tile on the bottom of its cell, and a span hangs from the top. */
    tileset->offset.y = side - MW_ART_SIDE;
    for (guint i = 0; i < names->len; i++) {
        const MwCatalogTile *tile = mw_catalog_find(names->pdata[i]);
        GPtrArray *properties = mw_tileset_info(tileset, tile->id)->properties;

        mw_properties_add(properties, "name", NULL, mw_json_string(tile->name));
        mw_properties_add(properties, "meaning", NULL,
                          mw_json_string(mw_meaning_name(tile->meaning)));
    }
    return tileset;
}

const MwTileset *
mw_art_tileset(int zoom)
{
    static GOnce once[] = {G_ONCE_INIT, G_ONCE_INIT};

    g_return_val_if_fail(zoom == 1 || zoom == 2, NULL);
    return g_once(&once[zoom - 1], load_tileset, GINT_TO_POINTER(zoom));
}

/* Returns a new array with a tileset for each row of a sheet, from what tools/art_strips.py wrote.
 */
static gpointer
load_strips(gpointer data)
{
    int side = GPOINTER_TO_INT(data) * MW_ART_SIDE;
    g_autoptr(GBytes) all =
        mw_resource_bytes(side == MW_ART_SIDE ? "art/strips-1x" : "art/strips-2x");
    GPtrArray *strips = g_ptr_array_new();
    guint32 length;

    for (gsize at = 0; at < g_bytes_get_size(all); at += sizeof length + length) {
        MwTileset *strip = mw_tileset_new("mapwright-tiles", side, side);

        memcpy(&length, (const char *)g_bytes_get_data(all, NULL) + at, sizeof length);
        length = GUINT32_FROM_LE(length);
        strip->image = mw_image_new_for_path(NULL);
        strip->image->bytes = g_bytes_new_from_bytes(all, at + sizeof length, length);
        strip->image_width = COLUMNS * side;
        strip->image_height = side;
        strip->columns = strip->tile_count = COLUMNS;
        g_ptr_array_add(strips, strip);
    }
    return strips;
}

/* The small art is quicker to decode, and as good where it is scaled down far or not at all. */
static int
zoom_for(int side)
{
    return side == MW_ART_SIDE || side <= MW_ART_SIDE / 2 ? 1 : 2;
}

MwArt
mw_art_built_in(const MwCatalogTile *tile, int side)
{
    return (MwArt){mw_art_tileset(zoom_for(side)), tile->id};
}

MwArt
mw_art_on_strip(const MwCatalogTile *tile, int side)
{
    static GOnce once[] = {G_ONCE_INIT, G_ONCE_INIT};
    int zoom = zoom_for(side);
    const GPtrArray *strips = g_once(&once[zoom - 1], load_strips, GINT_TO_POINTER(zoom));

    return (MwArt){strips->pdata[tile->id / COLUMNS], tile->id % COLUMNS};
}

static gpointer
load_grounds(gpointer unused G_GNUC_UNUSED)
{
    g_autoptr(JsonObject) source = mw_resource_json("art/grounds.json");
    GHashTable *grounds = g_hash_table_new(g_str_hash, g_str_equal);

    for (int sea = FALSE; sea <= TRUE; sea++) {
        JsonArray *list = mw_json_peek_array(source, sea ? "sea" : "land");

        for (guint rank = 0; rank < mw_json_length(list); rank++) {
            JsonObject *entry = json_array_get_object_element(list, rank);
            MwGround *ground = g_new(MwGround, 1);

            *ground = (MwGround){.rank = (int)rank, .sea = sea};
            mw_color_parse(mw_json_peek_string(entry, "color"), &ground->color);
            g_hash_table_insert(grounds, g_strdup(mw_json_peek_string(entry, "family")), ground);
        }
    }
    return grounds;
}

const MwGround *
mw_art_ground(const MwCatalogTile *tile)
{
    static GOnce once = G_ONCE_INIT;
    const char *variant = strrchr(tile->name, '-');

    if (!variant || !g_ascii_isdigit(variant[1]))
        return NULL;

    g_autofree char *family = g_strndup(tile->name, variant - tile->name);

    return g_hash_table_lookup(g_once(&once, load_grounds, NULL), family);
}

gboolean
mw_tile_needs_art(const MwTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);

    return known && !g_str_equal(known->name, known->gemap);
}
