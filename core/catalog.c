/* Reads the tiles and themes that are compiled in from data/catalog. */
#include "resource.h"

#include <mapwright/catalog.h>
#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/text.h>

/* The theme entry for every tile that has none of its own. */
#define UNKNOWN "?"

static const char *
own_or_model(JsonObject *entry, JsonObject *model, const char *field)
{
    return mw_json_peek_string(mw_json_member(entry, field) ? entry : model, field);
}

static gpointer
load_tiles(gpointer unused G_GNUC_UNUSED)
{
    g_autoptr(JsonObject) source = mw_resource_json("catalog/tiles.json");
    g_autoptr(GList) names = json_object_get_members(source);
    GHashTable *tiles = g_hash_table_new(g_str_hash, g_str_equal);

    for (GList *name = names; name; name = name->next) {
        JsonObject *entry = mw_json_peek_object(source, name->data);
        const char *like = mw_json_peek_string(entry, "like");
        JsonObject *model = like ? mw_json_peek_object(source, like) : entry;
        MwCatalogTile *tile = g_new(MwCatalogTile, 1);

        tile->name = g_intern_string(name->data);
        tile->gemap = g_intern_string(like ? like : tile->name);
        tile->meaning = mw_meaning_parse(own_or_model(entry, model, "meaning"));
        tile->glyph = g_intern_string(own_or_model(entry, model, "glyph"));
        tile->id = (int)g_hash_table_size(tiles);
        g_hash_table_insert(tiles, (gpointer)tile->name, tile);
    }
    return tiles;
}

static GHashTable *
all_tiles(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_tiles, NULL);
}

const MwCatalogTile *
mw_catalog_find(const char *name)
{
    return name ? g_hash_table_lookup(all_tiles(), name) : NULL;
}

GPtrArray *
mw_catalog_names(void)
{
    g_autoptr(GList) sorted =
        g_list_sort(g_hash_table_get_keys(all_tiles()), (GCompareFunc)g_strcmp0);
    GPtrArray *names = g_ptr_array_new();

    for (GList *name = sorted; name; name = name->next)
        g_ptr_array_add(names, name->data);
    return names;
}

static gpointer
load_themes(gpointer unused G_GNUC_UNUSED)
{
    return mw_resource_json("catalog/themes.json");
}

const MwTheme *
mw_theme_find(const char *id, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    JsonObject *themes = g_once(&once, load_themes, NULL);
    JsonObject *theme = mw_json_peek_object(themes, id);

    if (theme)
        return (const MwTheme *)theme;

    g_autoptr(GList) ids = json_object_get_members(themes);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (GList *each = ids; each; each = each->next)
        g_ptr_array_add(names, each->data);

    g_autofree char *known = mw_text_join(names);

    return mw_fail_null(error, MW_ERROR_INVALID_PARAMS, "there is no theme \"%s\"; choose from %s",
                        id, known);
}

MwTileColors
mw_theme_colors(const MwTheme *theme, const char *tile)
{
    JsonArray *pair = tile ? mw_json_peek_array((JsonObject *)theme, tile) : NULL;
    MwTileColors colors = {0};

    if (!pair)
        pair = mw_json_peek_array((JsonObject *)theme, UNKNOWN);
    mw_color_parse(json_array_get_string_element(pair, 0), &colors.foreground);
    mw_color_parse(json_array_get_string_element(pair, 1), &colors.background);
    return colors;
}
