/* The colours of glyphs: the themes of data/catalog, and users' own in GlyphWeave's form. */
#include "resource.h"

#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/map.h>
#include <mapwright/text.h>

#include <string.h>

/* The entry of a built-in theme for every tile that has none of its own. */
#define UNKNOWN "?"

struct MwTheme {
    char *id;
    /* MwTileColors by the name of the tile. */
    GHashTable *colors;
    /* Its keys but UNKNOWN, in the order given. */
    GPtrArray *tiles;
    JsonObject *source;
};

static MwTheme *
theme_new(const char *id)
{
    MwTheme *theme = g_new0(MwTheme, 1);

    theme->id = g_strdup(id);
    theme->colors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    theme->tiles = g_ptr_array_new_with_free_func(g_free);
    return theme;
}

void
mw_theme_free(MwTheme *theme)
{
    g_free(theme->id);
    g_hash_table_unref(theme->colors);
    g_ptr_array_unref(theme->tiles);
    g_clear_pointer(&theme->source, json_object_unref);
    g_free(theme);
}

static void
set_colors(MwTheme *theme, const char *tile, MwTileColors colors)
{
    if (!mw_theme_has(theme, tile) && !g_str_equal(tile, UNKNOWN))
        g_ptr_array_add(theme->tiles, g_strdup(tile));
    g_hash_table_insert(theme->colors, g_strdup(tile), g_memdup2(&colors, sizeof colors));
}

static gpointer
load_themes(gpointer unused G_GNUC_UNUSED)
{
    g_autoptr(JsonObject) source = mw_resource_json("catalog/themes.json");
    g_autoptr(GList) ids = json_object_get_members(source);
    GPtrArray *themes = g_ptr_array_new();

    for (GList *id = ids; id; id = id->next) {
        JsonObject *pairs = mw_json_peek_object(source, id->data);
        g_autoptr(GList) tiles = json_object_get_members(pairs);
        MwTheme *theme = theme_new(id->data);

        for (GList *tile = tiles; tile; tile = tile->next) {
            JsonArray *pair = mw_json_peek_array(pairs, tile->data);
            MwTileColors colors = {0};

            mw_color_parse(json_array_get_string_element(pair, 0), &colors.foreground);
            mw_color_parse(json_array_get_string_element(pair, 1), &colors.background);
            set_colors(theme, tile->data, colors);
        }
        g_ptr_array_add(themes, theme);
    }
    return themes;
}

const MwTheme *
mw_theme_find(const char *id, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    const GPtrArray *themes = g_once(&once, load_themes, NULL);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();

    for (guint i = 0; i < themes->len; i++) {
        const MwTheme *theme = themes->pdata[i];

        if (g_str_equal(theme->id, id))
            return theme;
        g_ptr_array_add(ids, theme->id);
    }

    g_autofree char *known = mw_text_join(ids);

    return mw_fail_null(error, MW_ERROR_INVALID_PARAMS, "there is no theme \"%s\"; choose from %s",
                        id, known);
}

/* Eight digits are refused, as CSS and Tiled disagree on which two are the alpha. */
static gboolean
read_color(JsonObject *entry, const char *name, gboolean required, MwColor *out, GError **error)
{
    JsonNode *node = mw_json_member(entry, name);
    const char *given = mw_json_to_string(node);
    g_autofree char *text = g_strstrip(g_strdup(given ? given : ""));
    const char *hex = text + (*text == '#');

    if (!node && !required)
        return TRUE;
    if (strlen(hex) == 3 &&
        mw_color_parse((char[]){hex[0], hex[0], hex[1], hex[1], hex[2], hex[2], 0}, out))
        return TRUE;
    return (strlen(hex) == 6 && mw_color_parse(hex, out)) ||
           mw_json_mismatch(error, name, node, "a colour such as \"#a0c0ff\" or \"#acf\"");
}

static gboolean
read_tile(MwTheme *theme, JsonObject *table, const char *tile, GError **error)
{
    JsonObject *entry = mw_json_peek_object(table, tile);
    gboolean is_new = !mw_theme_has(theme, tile);
    MwTileColors colors = mw_theme_colors(theme, tile);

    if (!entry)
        return mw_json_mismatch(error, tile, mw_json_member(table, tile),
                                "an object with \"fgColor\" and \"bgColor\"");
    if (!read_color(entry, "fgColor", is_new, &colors.foreground, error) ||
        !read_color(entry, "bgColor", is_new, &colors.background, error))
        return mw_fail_in(error, "%s: ", tile);
    set_colors(theme, tile, colors);
    return TRUE;
}

static gboolean
inherit(MwTheme *theme, JsonNode *id, GError **error)
{
    if (!mw_json_to_string(id))
        return mw_json_mismatch(error, "base", id, "the id of a built-in theme");

    const MwTheme *base = mw_theme_find(mw_json_to_string(id), error);

    if (!base)
        return mw_fail_in(error, "base: ");
    for (guint i = 0; i < base->tiles->len; i++)
        set_colors(theme, base->tiles->pdata[i], mw_theme_colors(base, base->tiles->pdata[i]));
    return TRUE;
}

static gboolean
read_theme(MwTheme *theme, JsonObject *source, GError **error)
{
    JsonObject *table = mw_json_peek_object(source, "colors");
    g_autoptr(GList) tiles = table ? json_object_get_members(table) : NULL;

    if (!table)
        return mw_json_mismatch(error, "colors", mw_json_member(source, "colors"),
                                "an object with the colours of each tile");
    if (mw_json_member(source, "base") && !inherit(theme, mw_json_member(source, "base"), error))
        return FALSE;
    for (GList *tile = tiles; tile; tile = tile->next)
        if (mw_json_member(table, tile->data) && !read_tile(theme, table, tile->data, error))
            return mw_fail_in(error, "colors: ");
    return TRUE;
}

MwTheme *
mw_theme_read(JsonObject *source, GError **error)
{
    const char *id = mw_json_peek_string(source, "id");
    g_autoptr(MwTheme) theme = theme_new(id && *id ? id : "custom");

    theme->source = json_object_ref(source);
    return read_theme(theme, source, error) ? g_steal_pointer(&theme) : NULL;
}

const char *
mw_theme_id(const MwTheme *theme)
{
    return theme->id;
}

JsonObject *
mw_theme_source(const MwTheme *theme)
{
    return theme->source;
}

const GPtrArray *
mw_theme_tiles(const MwTheme *theme)
{
    return theme->tiles;
}

gboolean
mw_theme_has(const MwTheme *theme, const char *tile)
{
    return tile && g_hash_table_contains(theme->colors, tile);
}

MwTileColors
mw_theme_colors(const MwTheme *theme, const char *tile)
{
    if (!mw_theme_has(theme, tile))
        tile = UNKNOWN;
    if (!mw_theme_has(theme, tile))
        theme = mw_theme_find(MW_DEFAULT_THEME, NULL);
    return *(const MwTileColors *)g_hash_table_lookup(theme->colors, tile);
}

MwTileColors
mw_tile_colors(const MwTile *tile, const MwTheme *theme)
{
    /* A .gemap tile that was given another meaning looks like what it means. */
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    gboolean by_name =
        mw_theme_has(theme, tile->name) && (!known || known->meaning == tile->meaning);

    return mw_theme_colors(theme, by_name ? tile->name : mw_tile_gemap(tile));
}
