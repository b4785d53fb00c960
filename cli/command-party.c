/* The commands of play. The first word of each is the campaign's id. */
#include "cli.h"

#include <unistd.h>

static JsonObject *
gather(const Session *session)
{
    JsonObject *params = campaign_params(session, "campaign", NULL);

    set_text_if_given(params, "character", session->arguments.character);
    set_text_if_given(params, "view", session->arguments.view);
    return params;
}

static JsonObject *
ask(Session *session, const char *method, GError **error)
{
    g_autoptr(JsonObject) params = gather(session);

    return session_call(session, method, params, error);
}

static void
print_exit(JsonObject *exit)
{
    const char *name = mw_json_peek_string(exit, "name");

    print_line(stdout, "%-9s %s%s%s%s", text_of(exit, "exit"), text_of(exit, "label"),
               !name                                       ? ""
               : mw_json_peek_bool(exit, "crosses", FALSE) ? ", into "
                                                           : ", to ",
               text_of(exit, "name"), mw_json_peek_bool(exit, "inReach", TRUE) ? "" : " (far off)");
}

static void
print_cue(JsonObject *cue)
{
    print_line(stdout, "A hidden handout lies here: %s (%s)", text_of(cue, "name"),
               text_of(cue, "id"));
}

static void
print_notice(JsonObject *notice)
{
    const char *feature = mw_json_peek_string(notice, "feature");

    print_line(stdout, "%s  [%s%s%lld,%lld]", text_of(notice, "message"),
               text_of(notice, "feature"), feature ? " at " : "", number_of(notice, "x"),
               number_of(notice, "y"));
    print_text("   ", text_of(notice, "text"));
    print_text("   Note: ", text_of(notice, "note"));
}

static void
print_apart(JsonObject *character)
{
    print_line(stdout, "%s is at %lld,%lld in %s", text_of(character, "name"),
               number_of(character, "x"), number_of(character, "y"), text_of(character, "node"));
}

static void
print_standing(JsonObject *party)
{
    static const char *const watches[] = {"Dawn",      "Morning", "Midday",
                                          "Afternoon", "Dusk",    "Night"};
    JsonObject *clock = mw_json_peek_object(party, "clock");

    print_line(stdout, "%s, at %lld,%lld. Day %lld, %s and %lld minutes.", text_of(party, "name"),
               number_of(party, "x"), number_of(party, "y"), number_of(clock, "day"),
               watches[CLAMP(number_of(clock, "watch"), 0, 5)], number_of(clock, "minutes"));
    print_each(party, "apart", print_apart);
    print_each(party, "cues", print_cue);
}

gboolean
command_party_exits(Session *session, GError **error)
{
    g_autoptr(JsonObject) result = ask(session, "party.exits", error);

    if (result && session->arguments.json)
        print_json(result);
    else if (result && !mw_json_length(mw_json_peek_array(result, "exits")))
        print_line(stdout, "No way out is known.");
    else
        print_each(result, "exits", print_exit);
    return result != NULL;
}

gboolean
command_party_show(Session *session, GError **error)
{
    g_autoptr(JsonObject) party = ask(session, "party.get", error);

    if (!party || session->arguments.json) {
        if (party)
            print_json(party);
        return party != NULL;
    }

    if (!session->arguments.view)
        session->arguments.view = g_strdup("players");

    g_autoptr(JsonObject) params = gather(session);

    set_text_if_given(params, "format", "text");
    json_object_set_boolean_member(params, "color", isatty(STDOUT_FILENO));

    g_autoptr(JsonObject) picture = session_call(session, "node.render", params, error);

    if (!picture || !files_deliver(picture, (const char *const[]){"-", NULL}, error))
        return FALSE;
    print_standing(party);
    return command_party_exits(session, error);
}

static void
print_question(JsonObject *question)
{
    JsonArray *choices = mw_json_peek_array(question, "choices");

    print_line(stdout, "%s", text_of(question, "text"));
    for (guint i = 0; i < mw_json_length(choices); i++) {
        JsonObject *choice = json_array_get_object_element(choices, i);

        print_line(stdout, "  --answer %s=%-9s %s", text_of(question, "id"),
                   text_of(choice, "answer"), text_of(choice, "label"));
    }
}

/* It fails while a question stands. */
static gboolean
travel(Session *session, const char *method, JsonObject *params, GError **error)
{
    const Arguments *arguments = &session->arguments;
    JsonObject *answers = mw_json_add_object(params, "answers");

    for (guint i = 0; arguments->answers && arguments->answers[i]; i++)
        if (!arguments_apply_setting(answers, arguments->answers[i], error))
            return FALSE;
    if (arguments->preview)
        json_object_set_boolean_member(params, "preview", TRUE);

    g_autoptr(JsonObject) result = session_call(session, method, params, error);
    guint cells = mw_json_length(mw_json_peek_array(result, "path"));

    if (result && arguments->json) {
        print_json(result);
    } else if (mw_json_member(result, "questions")) {
        print_each(result, "questions", print_question);
    } else if (result) {
        print_line(stdout, "%s %lld,%lld in %s, after %u steps and %lld minutes",
                   arguments->preview ? "Would be at" : "Now at", number_of(result, "x"),
                   number_of(result, "y"), text_of(result, "name"), MAX(cells, 1) - 1,
                   number_of(result, "minutes"));
        if (mw_json_member(result, "stopped") && !mw_json_member(result, "notices"))
            print_line(stdout, "%s",
                       g_str_equal(text_of(result, "stopped"), "locked")
                           ? "The way is locked."
                           : "The walk has stopped here.");
        print_each(result, "notices", print_notice);
        print_each(result, "cues", print_cue);
    }
    return result && (arguments->preview || !mw_json_member(result, "questions"));
}

gboolean
command_party_move(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = gather(session);

    if (session->arguments.stay)
        json_object_set_boolean_member(params, "enter", FALSE);
    return campaign_add_area(params, session->arguments.words[1], error) &&
           travel(session, "party.move", params, error);
}

gboolean
command_party_leave(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = gather(session);

    set_text_if_given(params, "exit", session->arguments.words[1]);
    return travel(session, "party.leave", params, error);
}

gboolean
command_party_teleport(Session *session, GError **error)
{
    char **words = session->arguments.words;
    g_autoptr(JsonObject) params = gather(session);

    set_text_if_given(params, "node", words[1]);
    return (!words[2] || campaign_add_area(params, words[2], error)) &&
           travel(session, "party.teleport", params, error);
}

gboolean
command_party_split(Session *session, GError **error)
{
    const char *word = session->arguments.words[1];
    g_autoptr(JsonObject) params = gather(session);

    if (!g_strv_contains((const char *const[]){"on", "off", NULL}, word))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "\"%s\" is neither on nor off", word);
    json_object_set_boolean_member(params, "split", g_str_equal(word, "on"));
    return travel(session, "party.split", params, error);
}

gboolean
command_party_regroup(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = gather(session);

    return travel(session, "party.regroup", params, error);
}

gboolean
command_render_node(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = campaign_params(session, "node", NULL);

    set_text_if_given(params, "campaign", arguments->campaign);
    set_text_if_given(params, "view", arguments->view ? arguments->view : "gm");
    return job_add_settings(mw_json_add_object(params, "outputOptions"), arguments, error) &&
           job_write_maps(session, "node.export", params, error);
}
