/* The commands for the tokens that browsers show. */
#include "cli.h"

static void
print_token(JsonObject *grant)
{
    static const char *const fields[] = {"role", "campaign", "character", "label"};
    g_autoptr(GString) line = g_string_new(text_of(grant, "token"));

    for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
        if (mw_json_member(grant, fields[i]))
            g_string_append_printf(line, "  %s", text_of(grant, fields[i]));
    print_line(stdout, "%s", line->str);
}

static void
print_tokens(JsonObject *result)
{
    print_each(result, "tokens", print_token);
}

/* `names` are those of the words, and end in NULL. `print` may be NULL. */
static gboolean
call(Session *session, const char *method, const char *const *names,
     void (*print)(JsonObject *result), GError **error)
{
    g_autoptr(JsonObject) params = campaign_params(session, NULL, NULL);

    for (guint i = 0; names[i] && session->arguments.words[i]; i++)
        set_text_if_given(params, names[i], session->arguments.words[i]);

    g_autoptr(JsonObject) result = session_call(session, method, params, error);

    if (result && (session->arguments.json || print))
        (session->arguments.json ? print_json : print)(result);
    return result != NULL;
}

gboolean
command_access_create(Session *session, GError **error)
{
    static const char *const names[] = {"role", "campaign", "character", NULL};

    return call(session, "access.create", names, print_token, error);
}

gboolean
command_access_list(Session *session, GError **error)
{
    return call(session, "access.list", (const char *const[]){"campaign", NULL}, print_tokens,
                error);
}

gboolean
command_access_revoke(Session *session, GError **error)
{
    return call(session, "access.revoke", (const char *const[]){"token", NULL}, NULL, error);
}
