/* Finding the loader that knows a file. */
#include "output-needs.h"

#include <mapwright/codec.h>
#include <mapwright/collisions.h>

GBytes *
mw_job_read(MwJob *job, const char *path, GError **error)
{
    return mw_context_read(job->context, path, FALSE, error);
}

gboolean
mw_job_finds(MwJob *job, const char *path)
{
    return mw_context_finds(job->context, path);
}

/* Returns a new path with slashes. JSON reads "art\tiles.png" as having a tab in it. */
static char *
from_backslashes(const char *reference)
{
    static const char *const escapes[][2] = {{"\\", "/"},  {"\b", "/b"}, {"\f", "/f"},
                                             {"\n", "/n"}, {"\r", "/r"}, {"\t", "/t"}};
    GString *path = g_string_new(reference);

    for (guint i = 0; i < G_N_ELEMENTS(escapes); i++)
        g_string_replace(path, escapes[i][0], escapes[i][1], 0);
    return g_string_free(path, FALSE);
}

char *
mw_job_resolve(MwJob *job, const char *from, const char *reference)
{
    g_autofree char *path = from_backslashes(reference);
    g_autofree char *folder = g_path_get_dirname(from ? from : job->path ? job->path : "");

    if (g_path_is_absolute(path) || g_str_equal(folder, "."))
        return g_steal_pointer(&path);
    return g_build_filename(folder, path, NULL);
}

/* Sets `*found` to the first of `candidates` that recognises the bytes. */
static gboolean
ask_loaders(MwRequestContext *context, const GPtrArray *candidates, GBytes *bytes,
            const MwPlugin **found, GError **error)
{
    for (guint i = 0; i < candidates->len && !*found; i++) {
        const MwPlugin *loader = mw_context_open(context, candidates->pdata[i], error);

        if (!loader)
            return FALSE;

        const char *caller = mw_context_enter(context, loader->id);

        if (loader->recognise(bytes))
            *found = loader;
        mw_context_enter(context, caller);
    }
    return TRUE;
}

/* Content decides. Loaders that claim the extension are asked first, so that a faulty loader is
 * left out of other formats' jobs, and one of them gets to say what is wrong with a damaged file.
 */
static const MwPlugin *
choose_loader(MwRequestContext *context, const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(GPtrArray) likely = mw_host_select(context->host, "reads", mw_text_extension(path));
    g_autoptr(GPtrArray) all = mw_host_select(context->host, "reads", NULL);
    const MwPlugin *loader = NULL;

    if (!ask_loaders(context, likely, bytes, &loader, error) ||
        !ask_loaders(context, all, bytes, &loader, error))
        return NULL;
    if (loader)
        return loader;
    if (likely->len)
        return mw_context_open(context, likely->pdata[0], error);

    g_autofree char *known = mw_host_name_all(context->host, "reads");

    return mw_fail_null(error, MW_ERROR_UNSUPPORTED, "%s: not in a format that can be read: %s",
                        path, known);
}

static void
protect_image(MwRequestContext *context, const MwImage *image)
{
    /* The path of one that came inside the map's file is only a name for its copies. */
    if (image && image->path && !image->bytes)
        mw_context_protect(context, image->path);
}

/* They are the map's, whether or not this job will read them. */
static void
protect_images(MwRequestContext *context, const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++)
        protect_image(context, ((const MwLayer *)map->layers->pdata[i])->image);
    for (guint i = 0; i < map->tilesets->len; i++) {
        const MwTileset *tileset = map->tilesets->pdata[i];
        g_autoptr(GPtrArray) tiles = mw_tileset_infos(tileset);

        protect_image(context, tileset->image);
        for (guint j = 0; j < tiles->len; j++)
            protect_image(context, ((const MwTileInfo *)tiles->pdata[j])->image);
    }
}

/* A picture that is the whole file goes by that file's path, so that a map beside it needs no copy,
 * and no drawing of the map replaces it. */
static void
name_picture(MwRequestContext *context, const MwMap *map, const char *path, GBytes *bytes)
{
    MwImage *image = map->layers->len ? ((MwLayer *)map->layers->pdata[0])->image : NULL;

    if (!image || image->bytes != bytes)
        return;
    mw_context_protect(context, path);
    if (mw_image_format_of_name(path) == mw_image_format(bytes))
        mw_set_string(&image->path, path);
}

/* Returns whether nothing but glyphs could be written to some output. */
static gboolean
has_glyph_output(MwRequestContext *context, const MwOutputs *outputs)
{
    for (guint i = 0; i < mw_json_length(outputs->outputs); i++)
        if (mw_output_is_glyphs(context, outputs,
                                json_array_get_object_element(outputs->outputs, i)))
            return TRUE;
    return FALSE;
}

static const MwPlugin *
find_loader(MwRequestContext *context, const char *id, GError **error)
{
    const MwPlugin *loader = mw_context_find(context, MW_PLUGIN_LOADER, id, error);

    if (loader && !loader->read)
        return mw_fail_null(error, MW_ERROR_UNSUPPORTED, "%s cannot read maps", id);
    return loader;
}

/* A loader may hide all levels but one, so the one that is asked for is shown if none of it is. */
static void
keep_level(MwRequestContext *context, const char *path, MwMap *map, int z)
{
    gboolean shown = FALSE;

    for (guint i = map->layers->len; i-- > 0;) {
        const MwLayer *layer = map->layers->pdata[i];

        if (layer->z == z)
            shown = shown || layer->visible;
        else
            g_ptr_array_remove_index(map->layers, i);
    }
    for (guint i = 0; i < map->layers->len && !shown; i++)
        ((MwLayer *)map->layers->pdata[i])->visible = TRUE;
    if (map->layers->len == 0)
        mw_context_warn(context, "%s: it has nothing on level %d", path, z);
}

MwMap *
mw_context_load(MwRequestContext *context, const char *path, GBytes *bytes, MwReading *reading,
                GError **error)
{
    JsonObject *input = reading ? reading->input : NULL;
    const char *format = mw_json_peek_string(input, "format");
    const MwPlugin *loader =
        format ? find_loader(context, format, error) : choose_loader(context, path, bytes, error);

    if (!loader)
        return NULL;

    g_autofree char *name = mw_text_stem(path);
    g_autoptr(MwMap) map = mw_map_new(name);
    g_autoptr(JsonObject) options =
        reading ? mw_context_share_options(context, loader, reading->shared) : json_object_new();
    MwJob job;

    mw_json_merge(options, mw_json_peek_object(input, "options"));
    if (mw_options_find(loader->options, "z"))
        mw_json_copy_member(options, input, "z");
    if (reading && reading->outputs && mw_options_find(loader->options, "forGlyphs"))
        json_object_set_boolean_member(options, "forGlyphs",
                                       has_glyph_output(context, reading->outputs));
    if (!mw_job_begin(&job, context, loader, options, error))
        return NULL;
    job.path = path;
    if (!mw_job_end(&job,
                    loader->read(&job, bytes, map, error) && mw_map_check_features(map, error),
                    path, error))
        return NULL;

    JsonObject *asking = mw_options_find(loader->options, "z") ? options : input;

    if (mw_json_member(asking, "z"))
        keep_level(context, path, map, (int)mw_json_peek_int(asking, "z", 0));
    if (mw_json_member(input, "collisions") &&
        !mw_map_choose_collisions(map, mw_json_peek_string(input, "collisions"), error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    protect_images(context, map);
    name_picture(context, map, path, bytes);
    if (reading)
        reading->loader = loader;
    return g_steal_pointer(&map);
}

MwMap *
mw_context_borrow(MwRequestContext *context, const char *path, GBytes *bytes, GError **error)
{
    gboolean was_borrowing = context->is_borrowing;

    context->is_borrowing = TRUE;

    MwMap *map = mw_context_load(context, path, bytes, NULL, error);

    context->is_borrowing = was_borrowing;
    return map;
}

MwMap *
mw_job_load(MwJob *job, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = mw_job_read(job, path, error);

    return bytes ? mw_context_borrow(job->context, path, bytes, error) : NULL;
}
