/* The map that a request reads, and the levels and files that go with it. */
#include "operations.h"

const char *
map_name(JsonObject *params)
{
    return input_name(mw_json_peek_object(params, "input"), "input");
}

gboolean
input_load(Input *input, MwRequestContext *context, JsonObject *params, GError **error)
{
    MwOutputs outputs = outputs_of(params);
    MwReading reading = {mw_json_peek_object(params, "input"), outputs.options, &outputs};

    mw_context_progress(context, 0, "reading");
    *input = (Input){context, params, input_read(context, reading.input, "input", TRUE, error)};
    input->map = input->bytes
                     ? mw_context_load(context, map_name(params), input->bytes, &reading, error)
                     : NULL;
    if (!input->map)
        return FALSE;
    g_ptr_array_add(context->maps, input->map);
    input->loader = reading.loader;
    context->input_path = input_has_folder(input) ? map_name(params) : NULL;
    /* A large file's bytes would stay in memory for nothing. */
    if (!input->loader->put_level)
        g_clear_pointer(&input->bytes, g_bytes_unref);
    return TRUE;
}

void
input_clear(Input *input)
{
    g_clear_pointer(&input->bytes, g_bytes_unref);
    g_clear_pointer(&input->whole, mw_map_free);
}

gboolean
input_has_folder(const Input *input)
{
    return !mw_json_member(mw_json_peek_object(input->params, "input"), "data");
}

gboolean
input_is_an_output(const Input *input)
{
    g_autofree char *place = mw_context_real_path(input->context, map_name(input->params));

    return input_has_folder(input) && g_hash_table_contains(input->context->claimed, place);
}

/* The level may be asked for in three places. Returns a new copy of one without it. */
static JsonObject *
take_level(JsonObject *options, gint64 *z)
{
    JsonObject *rest = mw_json_clone(options);

    *z = mw_json_peek_int(options, "z", *z);
    json_object_remove_member(rest, "z");
    return rest;
}

static gboolean
load_other_levels(Input *input, GError **error)
{
    JsonObject *given = mw_json_peek_object(input->params, "input");
    guint warnings = input->context->warnings->len;
    gint64 z = G_MAXINT64;
    g_autoptr(JsonObject) shared =
        take_level(mw_json_peek_object(input->params, "outputOptions"), &z);
    JsonObject *options = take_level(mw_json_peek_object(given, "options"), &z);
    g_autoptr(JsonObject) all = take_level(given, &z);

    json_object_set_object_member(all, "options", options);
    if (z == G_MAXINT64)
        return TRUE;
    input->whole = mw_context_load(input->context, map_name(input->params), input->bytes,
                                   &(MwReading){all, shared}, error);
    if (!input->whole)
        return mw_fail_in(error, "its other levels cannot be kept: ");
    /* They are about what this job does not work on. */
    g_ptr_array_set_size(input->context->warnings, (int)warnings);

    const char *caller = mw_context_enter(input->context, input->loader->id);

    input->loader->put_level(input->whole, input->map, (int)z);
    mw_context_enter(input->context, caller);
    return TRUE;
}

gboolean
input_aim(Input *input, MwOutputs *outputs, gboolean updated, GError **error)
{
    if (input->loader->write)
        outputs->fallback = input->loader->id;
    if (!updated)
        return TRUE;
    outputs->preferred = input->loader->id;
    if (input->loader->put_level && !load_other_levels(input, error))
        return FALSE;
    outputs->whole = input->whole;
    return TRUE;
}

MwMap *
load_beside(MwRequestContext *context, const char *path, const char *target, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *ending = g_strconcat(".", mw_text_extension(path), NULL);
    g_autofree char *name = mw_text_file_name_ending(target, ending);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes =
        mw_context_finds(context, beside) ? mw_context_read(context, beside, FALSE, error) : NULL;
    MwMap *map = bytes ? mw_context_load(context, beside, bytes, NULL, error) : NULL;

    if (map)
        mw_set_string(&map->name, target);
    return map;
}

/* A sub-map is named after the map that holds it, so a link to the start of a map's own name is its
 * way back, and is not followed. */
gboolean
input_load_linked(const Input *input, GError **error)
{
    MwRequestContext *context = input->context;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    g_hash_table_add(seen, input->map->name);
    for (guint i = 0; i < context->maps->len && input_has_folder(input); i++) {
        const MwMap *map = context->maps->pdata[i];

        for (guint j = 0; j < map->links->len; j++) {
            char *target = ((const MwLink *)map->links->pdata[j])->target;

            if (g_str_has_prefix(map->name, target) || !g_hash_table_add(seen, target))
                continue;

            MwMap *linked = load_beside(context, map_name(input->params), target, error);

            if (*error)
                return FALSE;
            if (linked)
                g_ptr_array_add(context->maps, linked);
        }
    }
    return TRUE;
}
