#include "cli.h"

#include <errno.h>
#include <string.h>

#define EXIT_USAGE 2

static gboolean
asks_for_help(const char *word)
{
    return g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, word);
}

static gboolean
run(Session *session, char **words, GError **error)
{
    guint taken;

    for (guint i = 0; words[i]; i++)
        if (!g_utf8_validate(words[i], -1, NULL))
            return mw_fail(error, MW_ERROR_INVALID_PARAMS, "argument %u is not UTF-8 text", i + 1);
    if (words[0] && g_str_equal(words[0], "--json")) {
        session->arguments.json = TRUE;
        words++;
    }
    if (!words[0])
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "a command is needed");
    if (g_str_equal(words[0], "--version")) {
        puts("mapwright " MW_VERSION);
        return TRUE;
    }
    if (g_str_equal(words[0], "--complete")) {
        complete_words(words + 1);
        return TRUE;
    }
    if (g_str_equal(words[0], "--manual")) {
        manual_print_commands();
        return TRUE;
    }
    if (g_str_equal(words[0], "help") && words[1]) {
        session->arguments.help = TRUE;
        words++;
    }
    session->command = commands_find(words, &taken, error);
    if (!session->command && (asks_for_help(words[0]) || (words[1] && asks_for_help(words[1])))) {
        g_clear_error(error);
        help_print_overview(session);
        return TRUE;
    }
    if (!session->command ||
        !arguments_parse(&session->arguments, session->command, words + taken - 1, error))
        return FALSE;
    if (!session->arguments.help || !session->command->flags)
        return session->command->run(session, error);
    help_print_command(session);
    return TRUE;
}

static void
report(const Session *session, const GError *error)
{
    print_line(stderr, "mapwright: %s", error->message);
    if (error->code == MW_ERROR_INVALID_PARAMS && !session->client)
        print_line(stderr, "Try: mapwright %s%s--help",
                   session->command ? session->command->name : "", session->command ? " " : "");
    if (!session->arguments.json)
        return;

    g_autoptr(JsonObject) reply = json_object_new();
    JsonObject *details = mw_json_add_object(reply, "error");

    json_object_set_string_member(details, "kind", mw_error_kind(error));
    json_object_set_string_member(details, "message", error->message);
    print_json(reply);
}

int
main(int argc G_GNUC_UNUSED, char **argv)
{
    Session session = {.started = g_get_monotonic_time()};
    g_autoptr(GError) error = NULL;

    g_set_prgname("mapwright");

    gboolean done = run(&session, argv + 1, &error);

    if (done && (fflush(stdout) != 0 || ferror(stdout)))
        done = mw_fail_errno(&error, "standard output");
    if (error)
        report(&session, error);
    g_clear_pointer(&session.client, mw_client_free);
    arguments_clear(&session.arguments);
    if (done)
        return EXIT_SUCCESS;
    return g_error_matches(error, MW_ERROR, MW_ERROR_INVALID_PARAMS) ? EXIT_USAGE : EXIT_FAILURE;
}
