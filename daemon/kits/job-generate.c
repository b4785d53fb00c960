/* From a stored kit to its map, by way of tileset.build and the composite generator. */
#include "jobs.h"

#include <string.h>

GBytes *
job_decode(const char *data)
{
    gsize size;
    guchar *bytes = g_base64_decode(data, &size);

    return g_bytes_new_take(bytes, size);
}

MwRequestContext *
job_sealed_run(const MwRequestContext *context)
{
    MwRequestContext *inner = mw_context_new(context->host);

    mw_context_give(inner, NULL, NULL);
    return inner;
}

void
job_take_warnings(MwRequestContext *context, const MwRequestContext *inner)
{
    for (guint i = 0; i < inner->warnings->len; i++)
        mw_context_warn(context, "%s", (const char *)inner->warnings->pdata[i]);
}

gboolean
job_kit_read(JobKit *kit, JsonObject *params, GError **error)
{
    const char *text = mw_json_peek_string(params, "stored");

    kit->stored = mw_json_parse_own(text, strlen(text), error);
    kit->content = mw_json_peek_object(kit->stored, "content");
    return kit->stored != NULL;
}

void
job_kit_clear(JobKit *kit)
{
    g_clear_pointer(&kit->stored, json_object_unref);
    g_clear_pointer(&kit->built, json_array_unref);
    g_free(kit->config);
}

gboolean
job_kit_build(JobKit *kit, MwRequestContext *context, GError **error)
{
    g_autoptr(MwRequestContext) inner = job_sealed_run(context);
    g_autoptr(JsonObject) params = json_object_new();
    g_autoptr(JsonObject) result = json_object_new();
    g_autofree char *text = mw_json_object_text(mw_json_peek_object(kit->content, "state"));
    g_autofree char *data = g_base64_encode((const guchar *)text, strlen(text));
    JsonObject *state = mw_json_add_object(params, "state");
    JsonArray *sheets = mw_json_add_array(state, "sheets");

    if (mw_json_length(kit_sheets(kit->content)) == 0)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "the kit has no sheet yet");
    /* Messages call it by its path. */
    json_object_set_string_member(state, "path", "the kit");
    json_object_set_string_member(state, "data", data);
    mw_json_copy_member(params, kit->content, "options");
    for (guint i = 0; i < mw_json_length(kit_sheets(kit->content)); i++) {
        const char *name = kit_sheet_filename(kit->content, i);
        JsonObject *sheet = mw_json_push_object(sheets);

        json_object_set_string_member(sheet, "name", name);
        json_object_set_string_member(
            sheet, "data", mw_json_peek_string(mw_json_peek_object(kit->stored, "pictures"), name));
    }
    if (!tileset_build(inner, params, result, error))
        return FALSE;
    job_take_warnings(context, inner);
    kit->built = json_array_ref(mw_json_peek_array(result, "files"));
    kit->config = g_strdup(json_array_get_string_element(mw_json_peek_array(result, "configs"), 0));
    return TRUE;
}

/* Returns the new parameters of map.generate. */
static JsonObject *
recipe_of(const JobKit *kit)
{
    JsonObject *recipe = json_object_new();
    JsonObject *sides = mw_json_peek_object(kit->content, "size");
    int width = (int)mw_json_peek_int(sides, "width", mw_json_peek_int(sides, "height", 0));
    g_autofree char *size =
        g_strdup_printf("%dx%d", width, (int)mw_json_peek_int(sides, "height", width));

    json_object_set_string_member(recipe, "archetype", "composite");
    json_object_set_string_member(recipe, "optionsFile", kit->config);
    json_object_set_string_member(recipe, "size", width ? size : NULL);
    mw_json_copy_member(recipe, kit->content, "seed");
    mw_json_copy_member(mw_json_add_object(recipe, "options"), kit->content, "edits");
    return recipe;
}

/* Moves what was generated to the context that writes it, which has no built files to read. */
static gboolean
take_maps(MwRequestContext *context, MwRequestContext *inner, GError **error)
{
    for (guint i = 0; i < inner->maps->len; i++) {
        const MwMap *map = inner->maps->pdata[i];

        for (guint j = 0; j < map->tilesets->len; j++) {
            MwImage *image = ((const MwTileset *)map->tilesets->pdata[j])->image;

            if (image && !mw_job_decode(&(MwJob){.context = inner}, image, error))
                return FALSE;
        }
    }
    while (inner->maps->len)
        g_ptr_array_add(context->maps, g_ptr_array_steal_index(inner->maps, 0));
    context->seed = inner->seed;
    mw_json_merge(context->extras, inner->extras);
    mw_json_merge(context->report, inner->report);
    job_take_warnings(context, inner);
    return TRUE;
}

gboolean
kit_job_generate(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    MwOutputs outputs = outputs_of(params);
    g_auto(JobKit) kit = {0};

    if (!mw_context_check_outputs(context, &outputs, error) || !job_kit_read(&kit, params, error) ||
        !job_kit_build(&kit, context, error))
        return FALSE;

    g_autoptr(JsonObject) recipe = recipe_of(&kit);
    g_autoptr(MwRequestContext) inner = job_sealed_run(context);

    for (guint i = 0; i < mw_json_length(kit.built); i++) {
        JsonObject *file = json_array_get_object_element(kit.built, i);

        mw_context_give(inner, mw_json_peek_string(file, "name"),
                        job_decode(mw_json_peek_string(file, "data")));
    }
    return recipe_run(inner, recipe, result, error) && take_maps(context, inner, error) &&
           write_outputs(context, &outputs, result, error);
}
