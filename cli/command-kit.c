/* The commands on kits. The first word of most is the kit's id or name. */
#include "cli.h"

#include <string.h>

static void
print_id(JsonObject *result)
{
    print_line(stdout, "%s", text_of(result, "kit"));
}

static void
print_entry(JsonObject *kit)
{
    print_line(stdout, "%-8s %s (sheets: %lld, revision %lld)", text_of(kit, "kit"),
               text_of(kit, "name"), number_of(kit, "sheets"), number_of(kit, "revision"));
}

static void
print_list(JsonObject *result)
{
    print_each(result, "kits", print_entry);
}

static void
print_revision(JsonObject *result)
{
    print_line(stdout, "revision %lld", number_of(result, "revision"));
    if (number_of(result, "kept"))
        print_line(stdout, "parts left alone, since they were changed later: %lld",
                   number_of(result, "kept"));
}

static void
print_sheet(JsonObject *sheet)
{
    print_line(stdout, "  %s: tiles of %lldx%lld pixels; elements: %u, spots: %u",
               text_of(sheet, "filename"), number_of(sheet, "tileWidth"),
               number_of(sheet, "tileHeight"),
               mw_json_length(mw_json_peek_array(sheet, "elements")),
               mw_json_length(mw_json_peek_array(sheet, "spots")));
}

static void
print_kit(JsonObject *result)
{
    JsonObject *content = mw_json_peek_object(result, "content");
    JsonObject *size = mw_json_peek_object(content, "size");
    long long width = number_of(size, mw_json_member(size, "width") ? "width" : "height");
    g_autofree char *options = mw_json_object_text(mw_json_peek_object(content, "options"));

    print_entry(result);
    print_each(mw_json_peek_object(content, "state"), "tilesets", print_sheet);
    print_line(stdout, "seed %lld", number_of(content, "seed"));
    if (width)
        print_line(stdout, "size %lldx%lld", width,
                   (long long)mw_json_peek_int(size, "height", width));
    print_line(stdout, "options %s", options);
    print_line(stdout, "hand edits: %u", mw_json_length(mw_json_peek_array(content, "edits")));
}

#define PLAIN_COMMAND(name, ...)                                                                   \
    gboolean command_kit_##name(Session *session, GError **error)                                  \
    {                                                                                              \
        return campaign_call(session, __VA_ARGS__, error);                                         \
    }

PLAIN_COMMAND(list, "kit.list", NULL, NULL, print_list)
PLAIN_COMMAND(show, "kit.get", "kit", NULL, print_kit)
PLAIN_COMMAND(create, "kit.create", "name", NULL, print_id)
PLAIN_COMMAND(rename, "kit.rename", "kit", "name", print_revision)
PLAIN_COMMAND(undo, "kit.undo", "kit", NULL, print_revision)
PLAIN_COMMAND(redo, "kit.redo", "kit", NULL, print_revision)
PLAIN_COMMAND(delete, "kit.delete", "kit", NULL, NULL)
PLAIN_COMMAND(undelete, "kit.undelete", "kit", NULL, NULL)

gboolean
command_kit_import(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, NULL, NULL);

    return job_add_options(params, &session->arguments, error) &&
           files_describe_input(mw_json_add_object(params, "input"), session->arguments.words[0],
                                error) &&
           campaign_report(session, job_call(session, "kit.import", params, error), print_id);
}

gboolean
command_kit_export(Session *session, GError **error)
{
    const char *path = session->arguments.words[1];
    gboolean is_stream = files_is_stream(path);
    g_autoptr(JsonObject) params = campaign_params(session, "kit", is_stream ? NULL : "path");
    g_autoptr(JsonObject) result = job_call(session, "kit.export", params, error);

    if (!result)
        return FALSE;
    if (session->arguments.json)
        print_json(result);
    else if (is_stream)
        return files_deliver(result, (const char *const[]){path, NULL}, error);
    else
        print_line(stdout, "wrote %s", path);
    return TRUE;
}

gboolean
command_kit_generate(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, "kit", NULL);

    return job_require_output(&session->arguments, error) &&
           job_write_maps(session, "kit.generate", params, error);
}

/* Makes an op of "KEY=VALUE". A value that is not JSON is text, and none removes the member. */
static gboolean
add_setting(JsonArray *ops, const char *setting, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);

    if (g_strv_length(parts) != 2 || !*parts[0])
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "\"%s\" is not KEY=VALUE", setting);

    g_auto(GStrv) steps = g_strsplit(parts[0], ".", -1);
    JsonNode *value = mw_json_parse(parts[1], strlen(parts[1]), NULL);
    JsonObject *op = mw_json_push_object(ops);
    JsonArray *path = mw_json_add_array(op, "path");

    set_text_if_given(op, "op", "set");
    for (guint i = 0; steps[i]; i++)
        json_array_add_string_element(path, steps[i]);
    if (value || *parts[1])
        json_object_set_member(op, "value", value ? value : mw_json_string(parts[1]));
    return TRUE;
}

gboolean
command_kit_set(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, "kit", NULL);
    JsonArray *ops = mw_json_add_array(params, "ops");

    json_object_set_boolean_member(params, "force", TRUE);
    for (guint i = 1; session->arguments.words[i]; i++)
        if (!add_setting(ops, session->arguments.words[i], error))
            return FALSE;
    return campaign_report(session, session_call(session, "kit.apply", params, error),
                           print_revision);
}

gboolean
command_kit_apply(Session *session, GError **error)
{
    const char *path = session->arguments.words[1];
    g_autoptr(JsonObject) params = campaign_params(session, "kit", NULL);
    g_autoptr(GBytes) bytes = files_read_stream(path, error);
    JsonNode *ops = bytes ? mw_json_parse_any_file(bytes, error) : NULL;

    if (!ops)
        return bytes && mw_fail_in(error, "%s: ", path);
    json_object_set_member(params, "ops", ops);
    return campaign_report(session, session_call(session, "kit.apply", params, error),
                           print_revision);
}
