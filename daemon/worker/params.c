/* The parameters that several methods share: paths, inputs, sizes and options. */
#include "operations.h"
#include "worker.h"

#include <string.h>
#include <unistd.h>

#define BASE64 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=\r\n"

gboolean
check_path(const char *path, const char *cwd, GError **error)
{
    if (cwd && !g_path_is_absolute(cwd))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "cwd is \"%s\"; expected an absolute path",
                       cwd);
    if (path && !*path)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "a path is empty");
    if (path && !cwd && !g_path_is_absolute(path))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "%s: a relative path needs the cwd parameter to start from", path);
    return TRUE;
}

/* In a sealed context it is only a name, but one that looks like a place on the disk is a mistake.
 */
static gboolean
check_name(const char *path, GError **error)
{
    g_autofree char *fenced = g_strconcat("/", path, "/", NULL);

    if (path && (g_path_is_absolute(path) || strstr(fenced, "/../")))
        return mw_fail(error, MW_ERROR_FORBIDDEN,
                       "%s: this job has no disk; its paths are plain names among its files", path);
    return check_path(path, "/", error);
}

static gboolean
check_member(JsonObject *params, JsonObject *holder, const char *name, GError **error)
{
    const char *path = mw_json_peek_string(holder, name);

    if (mw_json_member(params, "files"))
        return check_name(path, error);
    /* With data, a path is only a name. */
    return mw_json_member(holder, "data") ||
           check_path(path, mw_json_peek_string(params, "cwd"), error);
}

static gboolean
check_list(JsonObject *params, JsonArray *files, GError **error)
{
    for (guint i = 0; i < mw_json_length(files); i++)
        if (!check_member(params, json_array_get_object_element(files, i), "path", error))
            return FALSE;
    return TRUE;
}

/* Returns the new bytes of one of a job's `files`, or NULL. The daemon has named the `file` of a
 * transfer, so a sealed context may read it. */
static GBytes *
read_given(MwRequestContext *context, JsonObject *given, GError **error)
{
    const char *name = mw_json_peek_string(given, "path");
    const char *file = mw_json_peek_string(given, "file");
    gint64 size = mw_json_peek_int(given, "size", 0);
    g_autofree char *contents = NULL;
    gsize length;

    if (!file == !mw_json_member(given, "data"))
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                            "files: %s needs either data or a transfer", name);
    if (!file)
        return input_read(context, given, "files", FALSE, error);
    if (!g_file_get_contents(file, &contents, &length, NULL))
        return mw_fail_null(error, MW_ERROR_IO, "%s: its transfer cannot be read; send it again",
                            name);
    if ((gint64)length != size)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                            "%s: only %" G_GSIZE_FORMAT " of its %" G_GINT64_FORMAT
                            " bytes have come",
                            name, length, size);
    return g_bytes_new_take(g_steal_pointer(&contents), length);
}

static gboolean
seal(MwRequestContext *context, JsonObject *params, GError **error)
{
    JsonArray *files = mw_json_peek_array(params, "files");

    if (mw_json_member(params, "cwd"))
        return mw_fail(error, MW_ERROR_FORBIDDEN, "this job has no disk, and so no cwd");
    mw_context_give(context, NULL, NULL);
    context->transfer_file = mw_json_peek_string(params, "transferFile");
    for (guint i = 0; i < mw_json_length(files); i++) {
        JsonObject *file = json_array_get_object_element(files, i);
        GBytes *bytes = read_given(context, file, error);

        if (!bytes)
            return FALSE;
        mw_context_give(context, mw_json_peek_string(file, "path"), bytes);
    }
    return check_list(params, files, error) && check_member(params, params, "path", error);
}

gboolean
prepare_files(MwRequestContext *context, JsonObject *params, GError **error)
{
    const char *cwd = mw_json_peek_string(params, "cwd");
    JsonObject *state = mw_json_peek_object(params, "state");

    context->has_cwd = cwd != NULL;
    context->force = mw_json_peek_bool(params, "force", FALSE);
    return (!mw_json_member(params, "files") || seal(context, params, error)) &&
           check_member(params, params, "optionsFile", error) &&
           check_member(params, params, "folder", error) &&
           check_member(params, params, "skin", error) &&
           check_member(params, mw_json_peek_object(params, "input"), "path", error) &&
           check_member(params, state, "path", error) &&
           check_list(params, mw_json_peek_array(state, "sheets"), error) &&
           check_list(params, mw_json_peek_array(params, "sheets"), error) &&
           check_list(params, mw_json_peek_array(params, "outputs"), error) &&
           (!cwd || chdir(cwd) == 0 || mw_fail_errno(error, cwd));
}

const char *
input_name(JsonObject *input, const char *parameter)
{
    const char *path = mw_json_peek_string(input, "path");

    return path ? path : parameter;
}

GBytes *
input_read(MwRequestContext *context, JsonObject *input, const char *parameter, gboolean is_subject,
           GError **error)
{
    const char *data = mw_json_peek_string(input, "data");
    gsize length;

    if (!data && !mw_json_member(input, "path"))
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS, "%s needs a path or data", parameter);
    if (!data)
        return mw_context_read(context, input_name(input, parameter), is_subject, error);
    if (data[strspn(data, BASE64)])
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS, "%s.data is not base64", parameter);

    guchar *decoded = g_base64_decode(data, &length);

    return g_bytes_new_take(decoded, length);
}

gboolean
parse_sides(const char *text, guint64 *width, guint64 *height)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) sides = g_strsplit(lower, strstr(lower, "×") ? "×" : "x", -1);

    return g_strv_length(sides) == 2 &&
           g_ascii_string_to_unsigned(g_strstrip(sides[0]), 10, 1, G_MAXINT64, width, NULL) &&
           g_ascii_string_to_unsigned(g_strstrip(sides[1]), 10, 1, G_MAXINT64, height, NULL);
}

/* Returns the file's options, checked so that a fault is put down to it, as a new object or NULL.
 */
static JsonObject *
read_options_file(MwRequestContext *context, const MwPlugin *plugin, const char *path,
                  GError **error)
{
    g_autoptr(GBytes) bytes = mw_context_read(context, path, FALSE, error);

    if (!bytes)
        return NULL;

    g_autoptr(GPtrArray) unknown = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = g_path_get_dirname(path);
    MwOptionRules rules = {strchr(path, '/') ? folder : NULL, unknown, TRUE};
    g_autoptr(JsonObject) given = mw_json_parse_file(bytes, NULL, NULL, error);
    JsonObject *options = given ? mw_options_check(plugin->options, given, &rules, error) : NULL;

    if (!options) {
        if ((*error)->code == MW_ERROR_INVALID_PARAMS)
            (*error)->code = MW_ERROR_INVALID_INPUT;
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    for (guint i = 0; i < unknown->len; i++)
        mw_context_warn(context, "%s: %s", path, (const char *)unknown->pdata[i]);
    /* A default path, too, starts at the file. */
    for (const MwOption *option = plugin->options; option && option->name; option++) {
        if (option->type != MW_OPTION_PATH || !option->fallback ||
            mw_json_member(options, option->name))
            continue;

        g_autofree char *start = g_str_equal(option->fallback, ".")
                                     ? g_strdup(folder)
                                     : g_build_filename(folder, option->fallback, NULL);

        json_object_set_string_member(options, option->name, start);
    }
    return options;
}

JsonObject *
options_gather(MwRequestContext *context, const MwPlugin *plugin, JsonObject *params,
               GError **error)
{
    const char *path = mw_json_peek_string(params, "optionsFile");
    JsonObject *options =
        path ? read_options_file(context, plugin, path, error) : json_object_new();

    if (options)
        mw_json_merge(options, mw_json_peek_object(params, "options"));
    return options;
}

gboolean
hexes_are_wanted(JsonObject *params)
{
    return mw_json_peek_bool(params, "hex",
                             mw_json_member(params, "hexSize") || mw_json_member(params, "hexTop"));
}

MwOutputs
outputs_of(JsonObject *params)
{
    return (MwOutputs){
        .outputs = mw_json_peek_array(params, "outputs"),
        .format = mw_json_peek_string(params, "format"),
        .options = mw_json_peek_object(params, "outputOptions"),
        .fallback = "text",
        .for_players = g_strcmp0(mw_json_peek_string(params, "view"), "players") == 0,
        .hexes = hexes_are_wanted(params) ? params : NULL,
    };
}
