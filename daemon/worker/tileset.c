/* The methods that lead from a sheet to a composite. */
#include "daemon/tilesets/tilesets.h"
#include "operations.h"

#include <mapwright/codec.h>

static gboolean
read_tile_size(const char *text, JsonObject *figures, GError **error)
{
    g_autofree char *square = g_strconcat(text, "x", text, NULL);
    guint64 width;
    guint64 height;

    if (!(parse_sides(text, &width, &height) || parse_sides(square, &width, &height)) ||
        MAX(width, height) > MW_MAX_TILE_SIDE)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "tileSize is \"%s\"; expected N or WxH in pixels from 1 to %d, such as 32",
                       text, MW_MAX_TILE_SIDE);
    json_object_set_int_member(figures, "tileWidth", (gint64)width);
    json_object_set_int_member(figures, "tileHeight", (gint64)height);
    return TRUE;
}

/* Returns a new array of the pictures, each with its name as its path; or NULL. */
static GPtrArray *
read_pictures(MwRequestContext *context, JsonArray *sheets, GError **error)
{
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)mw_image_unref);

    if (mw_json_length(sheets) > MAX_SHEETS)
        return mw_fail_null(error, MW_ERROR_LIMIT, "there are %u sheets; the most is %d",
                            mw_json_length(sheets), MAX_SHEETS);
    for (guint i = 0; i < mw_json_length(sheets); i++) {
        JsonObject *sheet = json_array_get_object_element(sheets, i);
        const char *name = mw_json_peek_string(sheet, "name");
        g_autofree char *parameter = g_strdup_printf("sheets[%u]", i);
        g_autoptr(GBytes) bytes = input_read(context, sheet, parameter, FALSE, error);
        MwImage *picture =
            bytes ? picture_open(sheets_host(context), name ? name : input_name(sheet, "sheet.png"),
                                 bytes, error)
                  : NULL;

        if (!picture)
            return NULL;
        g_ptr_array_add(pictures, picture);
    }
    return g_steal_pointer(&pictures);
}

Session *
tileset_read_state(MwRequestContext *context, JsonObject *input, gboolean may_replace,
                   GError **error)
{
    g_autoptr(Session) session = session_new(sheets_host(context), input_name(input, "state"));

    if (mw_image_format_of_name(session->name))
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                            "%s: expected an editor state; tileset detect makes one of a picture",
                            session->name);

    g_autoptr(GBytes) bytes = input_read(context, input, "state", may_replace, error);
    g_autoptr(JsonObject) state = bytes ? mw_json_parse_file(bytes, NULL, NULL, error) : NULL;
    g_autoptr(GPtrArray) pictures =
        state ? read_pictures(context, mw_json_peek_array(input, "sheets"), error) : NULL;

    if (bytes && !state)
        g_prefix_error(error, "%s: ", session->name);
    if (!pictures)
        return NULL;
    if (mw_json_member(input, "path"))
        session->folder = g_path_get_dirname(session->name);
    for (guint i = 0; i < pictures->len; i++) {
        MwImage *picture = pictures->pdata[i];

        g_hash_table_insert(session->images, g_path_get_basename(picture->path),
                            mw_image_ref(picture));
    }
    if (session_read(session, state, error))
        return g_steal_pointer(&session);
    g_prefix_error(error, "%s: ", session->name);
    return NULL;
}

static Session *
open_state(MwRequestContext *context, JsonObject *params, gboolean may_replace, GError **error)
{
    return tileset_read_state(context, mw_json_peek_object(params, "state"), may_replace, error);
}

static gboolean
deliver(const Session *session, FileSet *file_set, JsonObject *result, GError **error)
{
    JsonArray *sheets = mw_json_add_array(result, "sheets");

    for (guint i = 0; i < session->sheets->len; i++) {
        const Sheet *sheet = session->sheets->pdata[i];
        JsonObject *entry = mw_json_push_object(sheets);
        int clusters = 0;

        for (guint j = 0; j < sheet->elements->len; j++)
            clusters += g_str_equal(
                mw_json_peek_string(((const Item *)sheet->elements->pdata[j])->values, "type"),
                "cluster");
        json_object_set_string_member(entry, "filename", sheet->name);
        json_object_set_int_member(entry, "tileWidth", sheet->tileset->tile_width);
        json_object_set_int_member(entry, "tileHeight", sheet->tileset->tile_height);
        json_object_set_int_member(entry, "columns", sheet->tileset->columns);
        json_object_set_int_member(entry, "rows", sheet->rows);
        json_object_set_int_member(entry, "elements", sheet->elements->len);
        json_object_set_int_member(entry, "clusters", clusters);
    }
    json_object_set_array_member(result, "files", json_array_ref(file_set->context->files));
    return file_set_deliver(file_set, error);
}

/* Writes a state with its sheets beside it, so that the folder can be moved. */
static gboolean
save(MwRequestContext *context, const Session *session, JsonObject *params, JsonObject *result,
     GError **error)
{
    g_auto(FileSet) file_set = file_set_new(context, mw_json_peek_string(params, "folder"));

    file_set_add_json(&file_set, FILE_SOURCE, STATE_FILE, session->raw);
    for (guint i = 0; i < session->sheets->len; i++) {
        const Sheet *sheet = session->sheets->pdata[i];

        mw_context_progress(context, (double)i / session->sheets->len, "annotating");
        file_set_add_sheet(&file_set, FILE_SOURCE, sheet, sheet->name);
    }
    return deliver(session, &file_set, result, error);
}

static gboolean
read_grid(JsonObject *params, JsonObject *figures, GError **error)
{
    const char *background = mw_json_peek_string(params, "background");
    MwColor color;

    if (background && !grid_parse_color(background, &color))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "background is \"%s\"; expected a colour such as ff00ff", background);

    g_autofree char *text =
        background ? g_strdup_printf("#%02x%02x%02x", color.r, color.g, color.b) : NULL;

    json_object_set_string_member(figures, "bgColor", text);
    json_object_set_string_member(figures, "mapName", mw_json_peek_string(params, "name"));
    mw_json_copy_member(figures, params, "margin");
    mw_json_copy_member(figures, params, "spacing");
    return read_tile_size(mw_json_peek_string(params, "tileSize"), figures, error);
}

gboolean
tileset_detect(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    g_autoptr(JsonObject) figures = json_object_new();
    g_autoptr(GPtrArray) pictures =
        read_grid(params, figures, error)
            ? read_pictures(context, mw_json_peek_array(params, "sheets"), error)
            : NULL;
    g_autoptr(Session) old = NULL;

    if (!pictures)
        return FALSE;
    if (pictures->len == 0)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "sheets is empty");
    if (mw_json_member(params, "state") && !(old = open_state(context, params, TRUE, error)))
        return FALSE;

    g_autoptr(Session) session =
        session_add_pictures(sheets_host(context), old, pictures, figures, error);

    return session && save(context, session, params, result, error);
}

gboolean
tileset_open(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    g_autoptr(Session) old = open_state(context, params, context->force, error);
    g_autoptr(Session) session = old ? session_tidy(old, error) : NULL;

    return session && save(context, session, params, result, error);
}

JsonObject *
tileset_read_options(MwRequestContext *context, JsonObject *params, GError **error)
{
    const MwPlugin *generator = mw_context_find(context, MW_PLUGIN_GENERATOR, "composite", error);
    g_autoptr(JsonObject) given =
        generator ? options_gather(context, generator, params, error) : NULL;
    g_autoptr(GPtrArray) unknown = g_ptr_array_new_with_free_func(g_free);
    const MwOptionRules rules = {.warnings = unknown, .partial = TRUE};

    if (!given)
        return NULL;
    /* A config names the composite beside it, wherever its options came from. */
    json_object_remove_member(given, "rootFolder");
    json_object_remove_member(given, "compositeElementsFile");

    JsonObject *options = mw_options_check(generator->options, given, &rules, error);

    for (guint i = 0; i < unknown->len; i++)
        mw_context_warn(context, "%s", (const char *)unknown->pdata[i]);
    return options;
}

gboolean
tileset_build(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    g_autoptr(JsonObject) options = tileset_read_options(context, params, error);
    g_autoptr(Session) session = options ? open_state(context, params, FALSE, error) : NULL;
    g_auto(FileSet) file_set = file_set_new(context, mw_json_peek_string(params, "folder"));

    return session &&
           session_build(session, options, &file_set, mw_json_add_array(result, "configs"),
                         error) &&
           deliver(session, &file_set, result, error);
}

/* Returns a new array of the sheets that `only` names, or all, in the session's order; or NULL. */
static GPtrArray *
choose_sheets(const Session *session, JsonArray *only, GError **error)
{
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < mw_json_length(only); i++) {
        Sheet *sheet = session_find_sheet(session, json_array_get_string_element(only, i), error);

        if (!sheet)
            return NULL;
        g_hash_table_add(named, sheet);
    }

    GPtrArray *sheets = g_ptr_array_new();

    for (guint i = 0; i < session->sheets->len; i++)
        if (mw_json_length(only) == 0 || g_hash_table_contains(named, session->sheets->pdata[i]))
            g_ptr_array_add(sheets, session->sheets->pdata[i]);
    return sheets;
}

static gboolean
share_tile_size(const GPtrArray *sheets, JsonObject *figures, GError **error)
{
    const Sheet *first = sheets->pdata[0];

    if (sheets->len == 1)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "there is nothing to merge \"%s\" with, and no tile size to scale it to",
                       first->name);
    for (guint i = 1; i < sheets->len; i++) {
        const Sheet *other = sheets->pdata[i];

        if (other->tileset->tile_width != first->tileset->tile_width ||
            other->tileset->tile_height != first->tileset->tile_height)
            return mw_fail(error, MW_ERROR_INVALID_INPUT,
                           "\"%s\" has tiles of %dx%d and \"%s\" of %dx%d; say what to scale them "
                           "to with --tile-size",
                           first->name, first->tileset->tile_width, first->tileset->tile_height,
                           other->name, other->tileset->tile_width, other->tileset->tile_height);
    }
    mw_json_copy_member(figures, first->values, "tileWidth");
    mw_json_copy_member(figures, first->values, "tileHeight");
    return TRUE;
}

gboolean
tileset_merge(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    const char *size = mw_json_peek_string(params, "tileSize");
    g_autoptr(JsonObject) figures = json_object_new();
    g_autoptr(Session) old = !size || read_tile_size(size, figures, error)
                                 ? open_state(context, params, context->force, error)
                                 : NULL;

    if (!old)
        return FALSE;

    g_autoptr(GPtrArray) sheets = choose_sheets(old, mw_json_peek_array(params, "only"), error);
    g_autoptr(Session) session =
        sheets && (size || share_tile_size(sheets, figures, error))
            ? session_merge(old, sheets, mw_json_peek_string(params, "name"), figures, error)
            : NULL;

    return session ? save(context, session, params, result, error)
                   : mw_fail_in(error, "%s: ", old->name);
}
