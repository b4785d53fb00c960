/* Reads the file of a job's skin. */
#include "host.h"

#include <mapwright/art.h>

#include <string.h>

#define NOT_A_SKIN                                                                                 \
    "%s is not a skin. A skin is a Tiled tileset whose tiles each have a picture and a \"name\" "  \
    "property"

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
    MwMap *source = path ? load_source(job, path, error) : NULL;

    if (path && !source)
        return NULL;

    MwSkin *skin = mw_skin_new(map, source);

    return skin ? skin : mw_fail_null(error, MW_ERROR_INVALID_INPUT, NOT_A_SKIN, path);
}
