/* The commands on campaigns. The first word of most is the campaign's id. */
#include "cli.h"

#include <stdlib.h>
#include <string.h>

JsonObject *
campaign_params(const Session *session, const char *first, const char *second)
{
    const Arguments *arguments = &session->arguments;
    const char *const flags[][2] = {
        {"name", arguments->name},         {"parent", arguments->parent},
        {"node", arguments->replace},      {"key", arguments->key},
        {"label", arguments->label},       {"ifRevision", arguments->if_revision},
        {"revision", arguments->revision}, {"since", arguments->since},
        {"limit", arguments->limit},
    };
    JsonObject *params = json_object_new();

    if (first)
        set_text_if_given(params, first, arguments->words[0]);
    if (second)
        set_text_if_given(params, second, arguments->words[1]);
    for (guint i = 0; i < G_N_ELEMENTS(flags); i++)
        set_text_if_given(params, flags[i][0], flags[i][1]);
    if (arguments->force)
        json_object_set_boolean_member(params, "force", TRUE);
    if (arguments->own)
        json_object_set_boolean_member(params, "own", TRUE);
    if (arguments->deleted)
        json_object_set_boolean_member(params, "deleted", TRUE);
    if (arguments->snapshot)
        json_object_set_boolean_member(params, "snapshot", TRUE);
    return params;
}

gboolean
campaign_report(const Session *session, JsonObject *result, Printer print)
{
    g_autoptr(JsonObject) own = result;

    if (own && (session->arguments.json || print))
        (session->arguments.json ? print_json : print)(own);
    return own != NULL;
}

gboolean
campaign_call(Session *session, const char *method, const char *first, const char *second,
              Printer print, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, first, second);

    return (!mw_json_member(params, "path") || session_add_cwd(params, error)) &&
           campaign_report(session, session_call(session, method, params, error), print);
}

#define PLAIN_COMMAND(name, ...)                                                                   \
    gboolean command_campaign_##name(Session *session, GError **error)                             \
    {                                                                                              \
        return campaign_call(session, __VA_ARGS__, error);                                         \
    }

PLAIN_COMMAND(create, "campaign.create", "name", NULL, print_campaign_id)
PLAIN_COMMAND(list, "campaign.list", NULL, NULL, print_campaigns)
PLAIN_COMMAND(delete, "campaign.delete", "campaign", NULL, NULL)
PLAIN_COMMAND(undelete, "campaign.undelete", "campaign", NULL, print_campaign_id)
PLAIN_COMMAND(undo, "campaign.undo", "campaign", NULL, print_change)
PLAIN_COMMAND(redo, "campaign.redo", "campaign", NULL, print_change)
PLAIN_COMMAND(history, "campaign.history", "campaign", NULL, print_history)
PLAIN_COMMAND(restore, "checkpoint.restore", "campaign", "name", print_change)
PLAIN_COMMAND(export, "campaign.export", "campaign", "path", print_export)
PLAIN_COMMAND(warnings, "campaign.warnings", "campaign", NULL, print_unfinished)
PLAIN_COMMAND(who, "presence.list", "campaign", NULL, print_presence)
PLAIN_COMMAND(data, "data.get", "campaign", "namespace", print_data)

gboolean
command_campaign_import(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, "path", NULL);

    return campaign_report(session, job_call(session, "campaign.import", params, error),
                           print_campaign_id);
}

gboolean
command_campaign_show(Session *session, GError **error)
{
    if (session->arguments.words[1])
        return campaign_call(session, "node.get", "campaign", "node", print_node, error);
    return campaign_call(session, "campaign.get", "campaign", NULL, print_campaign, error);
}

gboolean
command_campaign_checkpoint(Session *session, GError **error)
{
    if (session->arguments.remove)
        return campaign_call(session, "checkpoint.delete", "campaign", "name", NULL, error);
    if (session->arguments.words[1])
        return campaign_call(session, "checkpoint.create", "campaign", "name", print_change, error);
    return campaign_call(session, "checkpoint.list", "campaign", NULL, print_checkpoints, error);
}

gboolean
campaign_add_area(JsonObject *object, const char *text, GError **error)
{
    static const char *const names[] = {"x", "y", "width", "height"};
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);

    if (g_strv_length(parts) != 2 && g_strv_length(parts) != 4)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "the place is \"%s\"; expected X,Y or X,Y,W,H", text);
    for (guint i = 0; parts[i] && i < G_N_ELEMENTS(names); i++)
        set_text_if_given(object, names[i], parts[i]);
    return TRUE;
}

gboolean
command_campaign_ping(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, "campaign", "node");

    return campaign_add_area(params, session->arguments.words[2], error) &&
           campaign_report(session, session_call(session, "campaign.ping", params, error), NULL);
}

static gboolean
add_link_area(const Session *session, JsonObject *params, GError **error)
{
    const char *at = session->arguments.at;

    return !at || campaign_add_area(mw_json_add_object(params, "at"), at, error);
}

static gboolean
add_nodes(Session *session, const char *method, JsonObject *params, GError **error)
{
    return add_link_area(session, params, error) &&
           job_add_skin(params, &session->arguments, error) &&
           campaign_report(session, job_call(session, method, params, error), print_change);
}

/* Says what of the user's went with a node that was generated anew, and how to get it back. */
static void
print_losses(JsonObject *result, const char *campaign)
{
    JsonArray *phrases = mw_json_peek_array(mw_json_peek_object(result, "replaced"), "phrases");

    for (guint i = 0; i < mw_json_length(phrases); i++)
        print_line(stderr, "mapwright: removed %s", json_array_get_string_element(phrases, i));
    if (mw_json_length(phrases))
        print_line(stderr,
                   "mapwright: to bring that back: mapwright campaign undo %s --revision %lld",
                   campaign, number_of(result, "revision"));
}

/* Without options of its own, a node that is replaced keeps those that it has. */
static gboolean
add_recipe(const Session *session, JsonObject *params, GError **error)
{
    if (!job_add_recipe(params, session->arguments.words[1], &session->arguments, error))
        return FALSE;
    if (!session->arguments.settings && !session->arguments.options_file)
        json_object_remove_member(params, "options");
    job_add_hexes(params, &session->arguments);
    return add_link_area(session, params, error);
}

gboolean
command_campaign_generate(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, "campaign", NULL);
    JsonObject *result =
        add_recipe(session, params, error) && job_add_skin(params, &session->arguments, error)
            ? job_call(session, "node.generate", params, error)
            : NULL;

    print_losses(result, session->arguments.words[0]);
    return campaign_report(session, result, print_change);
}

static gboolean
add_scene_place(Session *session, JsonObject *params, GError **error)
{
    char **words = session->arguments.words;
    JsonObject *at = mw_json_add_object(params, "at");

    if (words[1]) {
        set_text_if_given(params, "parent", words[1]);
        return campaign_add_area(at, words[2] ? words[2] : "", error);
    }

    g_autoptr(JsonObject) asked = json_object_new();

    set_text_if_given(asked, "campaign", words[0]);

    g_autoptr(JsonObject) party = session_call(session, "party.get", asked, error);

    set_text_if_given(params, "parent", mw_json_peek_string(party, "node"));
    mw_json_copy_member(at, party, "x");
    mw_json_copy_member(at, party, "y");
    return party != NULL;
}

static gboolean
enter_node(Session *session, JsonObject *made, GError **error)
{
    g_autoptr(JsonObject) params = json_object_new();

    set_text_if_given(params, "campaign", session->arguments.words[0]);
    mw_json_copy_member(params, made, "node");

    g_autoptr(JsonObject) result = session_call(session, "party.teleport", params, error);

    return result != NULL;
}

gboolean
command_campaign_scene(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, "campaign", NULL);

    if (!job_add_recipe(params, "scene", &session->arguments, error) ||
        !job_add_skin(params, &session->arguments, error) ||
        !add_scene_place(session, params, error))
        return FALSE;

    g_autoptr(JsonObject) made = job_call(session, "node.generate", params, error);

    return made && campaign_report(session, json_object_ref(made), print_change) &&
           (!session->arguments.enter || enter_node(session, made, error));
}

gboolean
command_campaign_preview(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, "campaign", NULL);

    return job_require_output(&session->arguments, error) && add_recipe(session, params, error) &&
           job_write_maps(session, "node.preview", params, error);
}

gboolean
command_campaign_expand(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, "campaign", "node");

    set_text_if_given(params, "site", session->arguments.words[2]);
    return job_add_recipe(params, NULL, &session->arguments, error) &&
           add_nodes(session, "node.expand", params, error);
}

gboolean
command_campaign_add(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, "campaign", NULL);

    return job_add_input(params, session->arguments.words[1], &session->arguments, error) &&
           add_nodes(session, "node.import", params, error);
}

/* No node lies deeper. */
#define WHOLE_BRANCH 256

/* Returns whether every output is a booklet or a key, which are of a whole branch. */
static gboolean
wants_branch(const Arguments *arguments, JsonObject *options)
{
    static const char *const formats[] = {"pdf", "md", "key", NULL};
    const char *layout =
        arguments->layout ? arguments->layout : mw_json_peek_string(options, "layout");

    for (char **path = arguments->outputs; *path; path++) {
        g_autofree char *format =
            g_ascii_strdown(arguments->format ? arguments->format : mw_text_extension(*path), -1);

        if (!g_strv_contains(formats, format))
            return FALSE;
    }
    return !layout || g_str_equal(layout, "adventure");
}

gboolean
command_campaign_write(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = campaign_params(session, "campaign", "node");
    JsonObject *options = mw_json_add_object(params, "outputOptions");

    if (!job_require_output(arguments, error) || !job_add_settings(options, arguments, error))
        return FALSE;
    if (arguments->no_fog)
        json_object_set_boolean_member(params, "fog", FALSE);
    if (wants_branch(arguments, options))
        json_object_set_int_member(params, "depth", WHOLE_BRANCH);
    set_text_if_given(params, "depth", arguments->depth);
    return job_write_maps(session, "node.export", params, error);
}

static JsonObject *
add_op(JsonObject *params, const char *name)
{
    JsonObject *op = mw_json_push_object(mw_json_add_array(params, "ops"));

    set_text_if_given(op, "op", name);
    return op;
}

static gboolean
apply(Session *session, JsonObject *params, GError **error)
{
    JsonObject *result = session_call(session, "campaign.apply", params, error);

    print_warnings(result);
    return campaign_report(session, result, print_change);
}

static gboolean
apply_to_cell(Session *session, const char *name, const char *field, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = campaign_params(session, "campaign", NULL);
    JsonObject *op = add_op(params, name);

    set_text_if_given(op, "node", arguments->words[1]);
    if (field)
        set_text_if_given(op, field, arguments->words[3]);
    set_text_if_given(op, "layer", arguments->layer);
    if (arguments->overlay)
        json_object_set_boolean_member(op, "overlay", TRUE);
    if (arguments->join)
        json_object_set_boolean_member(op, "join", TRUE);
    return job_add_settings(op, arguments, error) &&
           campaign_add_area(op, arguments->words[2], error) && apply(session, params, error);
}

gboolean
command_campaign_paint(Session *session, GError **error)
{
    const char *place = session->arguments.words[2];

    return apply_to_cell(session, strchr(place, ',') == strrchr(place, ',') ? "paint" : "rect",
                         "tile", error);
}

gboolean
command_campaign_room(Session *session, GError **error)
{
    return apply_to_cell(session, "room", NULL, error);
}

gboolean
command_campaign_note(Session *session, GError **error)
{
    return apply_to_cell(session, "note", "text", error);
}

gboolean
command_campaign_edit(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, "campaign", NULL);
    JsonObject *op = add_op(params, session->arguments.words[1]);

    for (char **word = session->arguments.words + 2; *word; word++) {
        const char *equals = strchr(*word, '=');

        if (!equals || equals == *word)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS, "\"%s\" is not KEY=VALUE", *word);

        g_autofree char *key = g_strndup(*word, equals - *word);
        /* These have no type for the daemon to turn their text into. */
        gboolean literal =
            g_str_equal(equals, "=null") || g_str_equal(key, "value") || g_str_equal(key, "data");
        JsonNode *value = literal ? mw_json_parse(equals + 1, strlen(equals + 1), NULL) : NULL;

        if (value)
            json_object_set_member(op, key, value);
        else if (!arguments_apply_setting(op, *word, error))
            return FALSE;
    }
    return apply(session, params, error);
}

gboolean
command_campaign_apply(Session *session, GError **error)
{
    const char *path = session->arguments.words[1];
    g_autoptr(JsonObject) params = campaign_params(session, "campaign", NULL);
    g_autoptr(GBytes) bytes = files_read_stream(path, error);

    if (!bytes)
        return FALSE;

    JsonNode *ops = mw_json_parse_any_file(bytes, error);

    if (!ops)
        return mw_fail_in(error, "%s: ", path);
    if (JSON_NODE_HOLDS_ARRAY(ops))
        json_object_set_member(params, "ops", ops);
    else
        json_array_add_element(mw_json_add_array(params, "ops"), ops);
    return apply(session, params, error);
}

static void
on_notification(const char *method, JsonObject *params, gpointer revision)
{
    if (g_str_equal(method, "campaign.closed")) {
        print_line(stderr, "mapwright: %s", mw_json_peek_string(params, "reason"));
        exit(EXIT_FAILURE);
    }
    if (!g_str_equal(method, "campaign.changed"))
        return;
    print_json(params);
    if (fflush(stdout) != 0)
        exit(EXIT_FAILURE);
    if (!mw_json_member(params, "more"))
        *(gint64 *)revision = mw_json_peek_int(params, "revision", 0);
}

gboolean
command_watch(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, "campaign", NULL);
    g_autoptr(JsonObject) result = session_call(session, "campaign.subscribe", params, error);
    gint64 revision = mw_json_peek_int(params, "since", mw_json_peek_int(result, "revision", 0));

    if (!result)
        return FALSE;
    mw_client_on_notify(session->client, on_notification, &revision);
    mw_client_listen(session->client);
    mw_client_on_notify(session->client, NULL, NULL);
    return mw_fail(error, MW_ERROR_UNAVAILABLE,
                   "the daemon has stopped; --since %" G_GINT64_FORMAT " goes on from here",
                   revision);
}
