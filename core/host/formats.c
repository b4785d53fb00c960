/* Picks the plugin that writes an output. */
#include "host.h"

#define FOLDER_FORMAT "tiled-json"

static const char *
ability(const MwOutputs *outputs)
{
    return outputs->renderers_only ? "renders" : "writes";
}

gboolean
mw_context_is_folder(const MwRequestContext *context, const char *path)
{
    return path &&
           (g_str_has_suffix(path, "/") || mw_context_test(context, path, G_FILE_TEST_IS_DIR));
}

static JsonObject *
find_id(const GPtrArray *descriptions, const char *id)
{
    for (guint i = 0; i < descriptions->len; i++)
        if (g_str_equal(mw_json_peek_string(descriptions->pdata[i], "id"), id))
            return descriptions->pdata[i];
    return NULL;
}

static gboolean
format_suits(MwRequestContext *context, const char *format, JsonObject *output)
{
    const char *path = mw_json_peek_string(output, "path");

    if (!path || mw_context_is_folder(context, path))
        return TRUE;

    g_autoptr(GPtrArray) claimants =
        mw_host_select(context->host, "writes", mw_text_extension(path));

    return claimants->len == 0 || find_id(claimants, format);
}

/* The request's format is for the outputs that it suits, or for all if it suits none. */
static const char *
named_format(MwRequestContext *context, const MwOutputs *outputs, JsonObject *output)
{
    const char *own = mw_json_peek_string(output, "format");

    if (own || !outputs->format || format_suits(context, outputs->format, output))
        return own ? own : outputs->format;
    for (guint i = 0; i < json_array_get_length(outputs->outputs); i++)
        if (format_suits(context, outputs->format,
                         json_array_get_object_element(outputs->outputs, i)))
            return NULL;
    return outputs->format;
}

GPtrArray *
mw_context_find_writers(MwRequestContext *context, const MwOutputs *outputs, JsonObject *output,
                        GError **error)
{
    const char *path = mw_json_peek_string(output, "path");
    const char *format = named_format(context, outputs, output);

    if (!format && !path)
        format = outputs->fallback;
    else if (!format && mw_context_is_folder(context, path))
        format = outputs->renderers_only ? "png" : FOLDER_FORMAT;

    /* A format is a plugin's id, or else an extension. */
    g_autoptr(GPtrArray) all = mw_host_select(context->host, ability(outputs), NULL);
    g_autoptr(GPtrArray) found =
        mw_host_select(context->host, ability(outputs), format ? format : mw_text_extension(path));
    JsonObject *chosen = format ? find_id(all, format) : NULL;

    if (!chosen && outputs->preferred)
        chosen = find_id(found, outputs->preferred);
    if (chosen) {
        g_ptr_array_set_size(found, 0);
        g_ptr_array_add(found, chosen);
    }
    if (found->len)
        return g_steal_pointer(&found);

    g_autofree char *known = mw_host_name_all(context->host, ability(outputs));

    if (format)
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                            "there is no format \"%s\"; choose from %s", format, known);
    return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                        "%s: the extension names none of these formats: %s", path, known);
}

const MwPlugin *
mw_context_choose_writer(MwRequestContext *context, const GPtrArray *writers, const MwMap *map,
                         GError **error)
{
    const MwPlugin *best = NULL;
    int best_rating = G_MININT;

    for (guint i = 0; i < writers->len; i++) {
        const MwPlugin *plugin = mw_context_open(context, writers->pdata[i], error);

        if (!plugin)
            return NULL;

        const char *caller = mw_context_enter(context, plugin->id);
        int rating = plugin->rate ? plugin->rate(map) : 1;

        mw_context_enter(context, caller);
        if (!best || rating > best_rating) {
            best = plugin;
            best_rating = rating;
        }
    }
    return best;
}
