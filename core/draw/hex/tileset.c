/* The tilesets of hex maps, which tools/hex_sheets.py draws for the build. */
#include "core/map/resource.h"

#include <mapwright/hex-art.h>

#define PIECES (1 << MW_MAX_SIDES)

static const char *const titles[] = {"mapwright-hexes-flat", "mapwright-hexes-pointy"};

typedef struct {
    MwTileset *tileset;
    /* Each tile's id plus one, by its name. */
    GHashTable *ids;
} HexSheet;

/* Takes over the name. */
static void
add_tile(HexSheet *sheet, char *name, MwMeaning meaning)
{
    int id = (int)g_hash_table_size(sheet->ids);
    GPtrArray *properties = mw_tileset_info(sheet->tileset, id)->properties;

    mw_properties_add(properties, "name", NULL, mw_json_string(name));
    mw_properties_add(properties, "meaning", NULL, mw_json_string(mw_meaning_name(meaning)));
    g_hash_table_insert(sheet->ids, name, GINT_TO_POINTER(id + 1));
}

static gpointer
load_sheet(gpointer data)
{
    gboolean pointy = GPOINTER_TO_INT(data);
    MwProjection projection = mw_hex_projection(pointy);
    g_autoptr(JsonObject) layout = mw_resource_json("art/hex-tiles.json");
    JsonArray *names = mw_json_peek_array(layout, "names");
    g_autofree char *file = g_strconcat(titles[pointy], ".png", NULL);
    MwTileset *tileset =
        mw_tileset_new(titles[pointy], projection.tile_width, projection.tile_height);
    HexSheet sheet = {tileset, g_hash_table_new(g_str_hash, g_str_equal)};

    for (MwNetwork network = 0; network < MW_HEX_NETWORKS; network++)
        for (guint arms = 0; arms < PIECES; arms++)
            add_tile(&sheet, mw_hex_piece_name(&projection, network, arms),
                     mw_hex_piece_meaning(network));
    for (guint i = 0; i < mw_json_length(names); i++) {
        const MwCatalogTile *tile = mw_catalog_find(json_array_get_string_element(names, i));

        add_tile(&sheet, g_strdup(tile->name), tile->meaning);
    }

    int columns = tileset->columns = (int)mw_json_peek_int(layout, "columns", 1);
    int rows = ((int)g_hash_table_size(sheet.ids) + columns - 1) / columns;
    int margin = tileset->margin = (int)mw_json_peek_int(layout, "margin", 0);
    int spacing = tileset->spacing = (int)mw_json_peek_int(layout, "spacing", 0);

    tileset->tile_count = columns * rows;
    tileset->image_width = columns * (tileset->tile_width + spacing) - spacing + 2 * margin;
    tileset->image_height = rows * (tileset->tile_height + spacing) - spacing + 2 * margin;
    tileset->image = mw_image_new_for_path(file);
    tileset->image->bytes =
        mw_resource_bytes(pointy ? "art/hexes-pointy.png" : "art/hexes-flat.png");
    return g_memdup2(&sheet, sizeof sheet);
}

static const HexSheet *
hex_sheet(gboolean pointy)
{
    static GOnce once[] = {G_ONCE_INIT, G_ONCE_INIT};

    return g_once(&once[pointy != 0], load_sheet, GINT_TO_POINTER(pointy != 0));
}

const MwTileset *
mw_hex_tileset(gboolean pointy)
{
    return hex_sheet(pointy)->tileset;
}

const MwTileset *
mw_hex_tileset_named(const MwTileset *tileset)
{
    for (int pointy = FALSE; pointy <= TRUE; pointy++)
        if (g_strcmp0(tileset->name, titles[pointy]) == 0)
            return mw_hex_tileset(pointy);
    return NULL;
}

MwArt
mw_hex_art(const MwProjection *projection, const char *name)
{
    if (projection->kind != MW_PROJECTION_HEX || !name)
        return (MwArt){0};

    const HexSheet *sheet = hex_sheet(!projection->stagger_columns);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(sheet->ids, name));

    return number ? (MwArt){sheet->tileset, number - 1} : (MwArt){0};
}
