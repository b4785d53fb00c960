/* `mapwright features`: prints the features of a file or of a campaign's node, or puts them in. */
#include "cli.h"

/* Adds what an edited copy of --json's output says. Its list alone will do too. */
static gboolean
add_edit(JsonObject *edit, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = files_read_stream(path, error);

    if (!bytes)
        return FALSE;

    g_autoptr(JsonNode) root = mw_json_parse_any_file(bytes, error);

    if (!root)
        return mw_fail_in(error, "%s: ", path);

    JsonObject *object = JSON_NODE_HOLDS_OBJECT(root) ? json_node_get_object(root) : NULL;
    JsonNode *list = object ? mw_json_member(object, "features") : root;

    if (!list || !JSON_NODE_HOLDS_ARRAY(list)) {
        mw_json_set_mismatch(error, "features", list,
                             "a list, as `mapwright features --json` prints");
        return mw_fail_in(error, "%s: ", path);
    }
    json_object_set_member(edit, "features", json_node_copy(list));
    mw_json_copy_member(edit, object, "title");
    mw_json_copy_member(edit, object, "story");
    if (object && json_object_has_member(object, "story") && !mw_json_member(object, "story"))
        json_object_set_string_member(edit, "story", "");
    return TRUE;
}

static gboolean
print_features(Session *session, const char *method, JsonObject *params, GError **error)
{
    json_object_set_boolean_member(params, "text", !session->arguments.json);

    g_autoptr(JsonObject) result = job_call(session, method, params, error);
    g_autoptr(JsonObject) shown = json_object_new();

    if (!result)
        return FALSE;
    mw_json_copy_member(shown, result, "title");
    mw_json_copy_member(shown, result, "story");
    mw_json_copy_member(shown, result, "features");
    if (session->arguments.json)
        print_json(shown);
    else
        print_summary(stdout, result);
    return TRUE;
}

static gboolean
run_on_node(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();

    if (arguments->outputs || arguments->z)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "with --campaign, IN is a node, which takes neither -o nor --z");
    set_text_if_given(params, "campaign", arguments->campaign);
    set_text_if_given(params, "node", arguments->words[0]);
    if (!arguments->features_file)
        return print_features(session, "node.features", params, error);
    if (!add_edit(mw_json_add_object(params, "edit"), arguments->features_file, error))
        return FALSE;

    g_autoptr(JsonObject) planned = job_call(session, "node.features", params, error);
    g_autoptr(JsonObject) change = campaign_params(session, NULL, NULL);

    if (!planned)
        return FALSE;
    if (!mw_json_length(mw_json_peek_array(planned, "ops")))
        return campaign_report(session, g_steal_pointer(&planned), print_change);
    set_text_if_given(change, "campaign", arguments->campaign);
    mw_json_copy_member(change, planned, "ops");
    return campaign_report(session, session_call(session, "campaign.apply", change, error),
                           print_change);
}

gboolean
command_features(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    const char *edited = arguments->features_file;
    g_autoptr(JsonObject) params = json_object_new();

    if (arguments->campaign)
        return run_on_node(session, error);
    if (!edited && arguments->outputs)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "-o needs --from FILE, with the features to put in the map");
    if (!edited)
        return job_add_input(params, arguments->words[0], arguments, error) &&
               print_features(session, "map.features", params, error);
    if (g_str_equal(edited, "-") && g_str_equal(arguments->words[0], "-"))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "IN and --from cannot both be standard input");
    return job_require_output(arguments, error) && add_edit(params, edited, error) &&
           job_add_input(params, arguments->words[0], arguments, error) &&
           job_write_maps(session, "map.annotate", params, error);
}
