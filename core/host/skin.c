/* Reads the file of a skin, and lays its terrains on a request's maps. */
#include "host.h"

#include "core/draw/skin/terrain-skin.h"

#include <mapwright/art.h>

#include <string.h>

#define NOT_A_SKIN                                                                                 \
    "%s is not a skin. A skin is a Tiled tileset that has terrains, or whose tiles have a "        \
    "\"name\" property"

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
        mw_context_borrow(job->context, holder ? "skin" : path, holder ? holder : bytes, error);

    if (!map && (*error)->code == MW_ERROR_INVALID_INPUT)
        explain_refusal(path, bytes, holder || looks_like_map(path, bytes), error);
    return map;
}

MwSkin *
mw_job_skin(MwJob *job, const MwMap *map, GError **error)
{
    const char *path = mw_job_string(job, "skin");
    MwMap *source = path ? load_source(job, path, error) : NULL;

    if (path && !source)
        return NULL;

    MwSkin *skin = mw_skin_new(map, source);

    return skin ? skin : mw_fail_null(error, MW_ERROR_INVALID_INPUT, NOT_A_SKIN, path);
}

static gboolean
decode_tileset(MwJob *job, const MwTileset *tileset, GError **error)
{
    g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);
    gboolean done = !tileset->image || mw_job_decode(job, tileset->image, error);

    for (guint i = 0; done && i < infos->len; i++) {
        const MwTileInfo *info = infos->pdata[i];

        done = !info->image || mw_job_decode(job, info->image, error);
    }
    return done || mw_fail_in(error, "tileset \"%s\": ", tileset->name);
}

/* Takes over `source`. Returns a new skin, or NULL. */
static MwTerrainSkin *
open_terrains(MwJob *job, MwMap *source, JsonObject *options, GError **error)
{
    const MwOption fields[] = {
        {"match", MW_OPTION_OBJECT, .items = &(const MwOption){.type = MW_OPTION_STRING}}, {0}};
    g_autoptr(MwMap) owned = source;
    g_autoptr(JsonObject) given = json_object_new();

    mw_json_copy_member(given, options, "match");

    g_autoptr(JsonObject) checked = mw_options_check(fields, given, &(MwOptionRules){0}, error);

    if (!checked)
        return NULL;
    for (guint i = 0; i < source->tilesets->len; i++) {
        const MwTileset *tileset = source->tilesets->pdata[i];

        /* The others are needed only for the tiles that they name. */
        if (!decode_tileset(job, tileset, tileset->terrains->len ? error : NULL) &&
            tileset->terrains->len)
            return NULL;
    }
    return mw_terrain_skin_new(g_steal_pointer(&owned), mw_json_peek_object(checked, "match"),
                               error);
}

/* Returns a new map, or NULL. */
static MwMap *
skin_map(MwJob *job, MwTerrainSkin *skin, const MwMap *map, MwSecretFinder find_secrets,
         GError **error)
{
    g_autoptr(MwGrid) secret = find_secrets(map, error);

    if (!secret)
        return NULL;
    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(map, cell);
        MwImage *image = tile->tileset ? mw_tileset_image(tile->tileset, tile->art) : NULL;

        if (image && !mw_catalog_find(tile->name) && !mw_job_decode(job, image, error))
            return NULL;
    }
    for (guint i = 0; i < map->layers->len; i++)
        if (((const MwLayer *)map->layers->pdata[i])->image)
            mw_context_warn(job->context,
                            "the skin's terrains take the place of the picture \"%s\"",
                            ((const MwLayer *)map->layers->pdata[i])->name);
    return mw_terrain_skin_apply(skin, map, secret, error);
}

static void
report_matches(MwRequestContext *context, const MwTerrainSkin *skin)
{
    g_autoptr(GPtrArray) lines = mw_terrain_skin_summary(skin);

    if (mw_json_member(context->report, "skin"))
        return;
    json_object_set_object_member(context->report, "skin", mw_terrain_skin_report(skin));
    for (guint i = 0; i < lines->len; i++)
        json_array_add_string_element(context->summary, lines->pdata[i]);
}

/* Names serve if they cover the whole map, or if some do and no terrain is of use. */
static gboolean
goes_by_names(const MwTerrainSkin *skin, const MwMap *map, JsonObject *options)
{
    guint unnamed;

    return !mw_json_member(options, "match") && mw_terrain_skin_count_named(skin, map, &unnamed) &&
           (!unnamed || !mw_terrain_skin_check(skin, NULL));
}

gboolean
mw_context_skin(MwRequestContext *context, JsonObject *options, MwSecretFinder find_secrets,
                GPtrArray **skinned, GError **error)
{
    const char *path = mw_json_peek_string(options, "skin");
    MwJob job = {.context = context};
    g_autoptr(MwMap) source = path ? load_source(&job, path, error) : NULL;

    *skinned = NULL;
    if (!source || !mw_map_has_terrains(source))
        return source || !path;

    g_autoptr(MwTerrainSkin) skin = open_terrains(&job, g_steal_pointer(&source), options, error);
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func((GDestroyNotify)mw_map_free);

    if (skin && goes_by_names(skin, context->maps->pdata[0], options))
        return TRUE;
    if (!skin || !mw_terrain_skin_check(skin, error))
        return mw_fail_in(error, "%s: ", path);
    for (guint i = 0; i < context->maps->len; i++) {
        MwMap *map = skin_map(&job, skin, context->maps->pdata[i], find_secrets, error);

        if (!map)
            return mw_fail_in(error, "%s: ", path);
        g_ptr_array_add(maps, map);
        mw_context_progress(context, (double)i / context->maps->len, "laying terrains");
    }
    report_matches(context, skin);
    g_hash_table_add(context->taken_options, "skin");
    g_hash_table_add(context->taken_options, "match");
    *skinned = g_steal_pointer(&maps);
    return TRUE;
}
