/* Finds art by the names that tilesets give their tiles. */
#include "host.h"

#include <mapwright/art.h>

#include <string.h>

#define NOT_A_SKIN                                                                                 \
    "%s is not a skin. A skin is a Tiled tileset whose tiles each have a picture and a \"name\" "  \
    "property"

struct MwSkin {
    /* Owns the tilesets of the option; NULL without one. */
    MwMap *source;
    /* MwArt by name: from the option, and from the map's own tilesets. */
    GHashTable *given, *own;
};

static gboolean
is_glyph_sheet(const MwTileset *tileset)
{
    return g_strcmp0(tileset->name, MW_GLYPH_TILESET) == 0;
}

static void
index_name(GHashTable *by_name, const char *name, MwArt art)
{
    if (name && *name && art.tileset && !is_glyph_sheet(art.tileset) &&
        !g_hash_table_contains(by_name, name))
        g_hash_table_insert(by_name, (gpointer)name, g_memdup2(&art, sizeof art));
}

/* Of the tiles with one name, the first that the map uses keeps it, or else the first of all. */
static void
index_names(const MwMap *map, GHashTable *by_name)
{
    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(map, cell);

        index_name(by_name, tile->name, (MwArt){tile->tileset, tile->art});
    }
    for (guint i = 0; i < map->tilesets->len; i++) {
        const MwTileset *tileset = map->tilesets->pdata[i];
        g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);

        for (guint j = 0; j < infos->len; j++) {
            const MwTileInfo *info = infos->pdata[j];

            index_name(by_name, mw_json_to_string(mw_properties_get(info->properties, "name")),
                       (MwArt){tileset, info->id});
        }
    }
}

static gboolean
is_tileset_file(const char *path, GBytes *bytes)
{
    const char *extension = mw_text_extension(path);

    if (mw_json_has_key(bytes, (const char *const[]){"tilewidth", NULL}))
        return !mw_json_has_key(bytes, (const char *const[]){"layers", NULL});
    return g_ascii_strcasecmp(extension, "tsx") == 0 || g_ascii_strcasecmp(extension, "tsj") == 0;
}

static gboolean
looks_like_map(const char *path, GBytes *bytes)
{
    return g_ascii_strcasecmp(mw_text_extension(path), "tmx") == 0 ||
           mw_json_has_key(bytes, (const char *const[]){"tilewidth", NULL});
}

/* Loaders read maps, so a tileset is read through an empty map that refers to it. */
static GBytes *
hold_tileset(const char *path)
{
    GString *text = g_string_new("{\"width\":1,\"height\":1,\"tilewidth\":1,\"layers\":[],"
                                 "\"tilesets\":[{\"source\":");

    mw_json_append_string(text, path);
    return g_string_free_to_bytes(g_string_append(text, "}]}"));
}

/* A loader's complaint helps only if the file `is_tiled` at all, or if it finds a slip in JSON. */
static void
explain_refusal(const char *path, GBytes *bytes, gboolean is_tiled, GError **error)
{
    g_autoptr(GError) cause = g_steal_pointer(error);
    g_autofree char *place = g_strconcat(path, ": ", NULL);
    const char *detail = strstr(cause->message, place);

    if (is_tiled || (mw_json_starts_as_object(bytes) && detail &&
                     g_str_has_prefix(detail + strlen(place), "line ")))
        mw_error_set(error, MW_ERROR_INVALID_INPUT, "%s cannot be read as a skin: %s", path,
                     detail ? detail + strlen(place) : cause->message);
    else
        mw_error_set(error, MW_ERROR_INVALID_INPUT, NOT_A_SKIN, path);
}

static MwMap *
load_source(MwJob *job, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = mw_job_read(job, path, error);

    if (!bytes)
        return NULL;

    g_autoptr(GBytes) holder = is_tileset_file(path, bytes) ? hold_tileset(path) : NULL;
    MwMap *map =
        mw_context_load(job->context, holder ? "skin" : path, holder ? holder : bytes, NULL, error);

    if (!map && (*error)->code == MW_ERROR_INVALID_INPUT)
        explain_refusal(path, bytes, holder || looks_like_map(path, bytes), error);
    return map;
}

MwSkin *
mw_job_skin(MwJob *job, const MwMap *map, GError **error)
{
    const char *path = mw_job_string(job, "skin");
    g_autoptr(MwSkin) skin = g_new0(MwSkin, 1);

    skin->given = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    skin->own = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    index_names(map, skin->own);
    if (!path)
        return g_steal_pointer(&skin);
    skin->source = load_source(job, path, error);
    if (!skin->source)
        return NULL;
    index_names(skin->source, skin->given);
    if (g_hash_table_size(skin->given) == 0)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, NOT_A_SKIN, path);
    return g_steal_pointer(&skin);
}

void
mw_skin_free(MwSkin *skin)
{
    g_hash_table_unref(skin->given);
    g_hash_table_unref(skin->own);
    g_clear_pointer(&skin->source, mw_map_free);
    g_free(skin);
}

MwArt
mw_skin_find(const MwSkin *skin, const MwTile *tile)
{
    const MwArt *art = tile->name ? g_hash_table_lookup(skin->given, tile->name) : NULL;

    if (!art && tile->tileset && !(tile->name && is_glyph_sheet(tile->tileset)))
        return (MwArt){tile->tileset, tile->art};
    if (!art && tile->name)
        art = g_hash_table_lookup(skin->own, tile->name);
    return art ? *art : (MwArt){0};
}
