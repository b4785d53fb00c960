/* Shows a player's or spectator's link as a QR code, on the terminal or in a file. */
#include "cli.h"
#include "paths.h"

#include <string.h>

/* Black on white, whatever the terminal's own colours are. */
#define INK "\033[38;5;16;48;5;231m"
#define PLAIN "\033[0m"

/* Returns the new id of the character with this id or name, or NULL. */
static char *
find_character(Session *session, const char *who, GError **error)
{
    g_autoptr(JsonObject) params = json_object_new();

    json_object_set_string_member(params, "campaign", session->arguments.words[0]);

    g_autoptr(JsonObject) campaign = session_call(session, "campaign.get", params, error);
    JsonArray *markers = mw_json_peek_array(campaign, "markers");
    const char *named = NULL;
    guint namesakes = 0;

    if (!campaign)
        return NULL;
    for (guint i = 0; i < mw_json_length(markers); i++) {
        JsonObject *marker = json_array_get_object_element(markers, i);

        if (!g_str_equal(text_of(marker, "kind"), "character"))
            continue;
        if (g_str_equal(text_of(marker, "id"), who))
            return g_strdup(who);
        if (g_ascii_strcasecmp(text_of(marker, "name"), who) == 0) {
            named = text_of(marker, "id");
            namesakes++;
        }
    }
    if (namesakes > 1)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                            "%u characters are called \"%s\"; give the id", namesakes, who);
    if (!named)
        return mw_fail_null(error, MW_ERROR_NOT_FOUND, "there is no character \"%s\"", who);
    return g_strdup(named);
}

/* Returns a new token, or NULL. One that grants the same under the same label is used again. */
static char *
find_token(Session *session, const char *character, GError **error)
{
    g_autoptr(JsonObject) wanted = json_object_new();

    json_object_set_string_member(wanted, "campaign", session->arguments.words[0]);

    g_autoptr(JsonObject) listed = session_call(session, "access.list", wanted, error);
    JsonArray *grants = mw_json_peek_array(listed, "tokens");
    const char *role = character ? "player" : "spectator";
    const char *label = session->arguments.label;

    if (!listed)
        return NULL;
    for (guint i = 0; i < mw_json_length(grants); i++) {
        JsonObject *grant = json_array_get_object_element(grants, i);

        if (g_str_equal(text_of(grant, "role"), role) &&
            g_strcmp0(mw_json_peek_string(grant, "character"), character) == 0 &&
            g_strcmp0(mw_json_peek_string(grant, "label"), label) == 0)
            return g_strdup(text_of(grant, "token"));
    }
    json_object_set_string_member(wanted, "role", role);
    set_text_if_given(wanted, "character", character);
    set_text_if_given(wanted, "label", label);

    g_autoptr(JsonObject) made = session_call(session, "access.create", wanted, error);

    return g_strdup(mw_json_peek_string(made, "token"));
}

/* Two rows of modules make a line of half blocks, so that the code comes out square. */
static void
print_code(JsonArray *rows)
{
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    guint side = mw_json_length(rows);

    for (guint y = 0; y < side; y += 2) {
        const char *upper = json_array_get_string_element(rows, y);
        const char *lower = y + 1 < side ? json_array_get_string_element(rows, y + 1) : NULL;

        fputs(INK, stdout);
        for (guint x = 0; x < side; x++)
            fputs(blocks[(upper[x] == '1') + 2 * (lower && lower[x] == '1')], stdout);
        puts(PLAIN);
    }
}

static gboolean
check_outputs(const char *const *paths, GError **error)
{
    for (; paths && *paths; paths++)
        if (!files_is_stream(*paths) && g_ascii_strcasecmp(mw_text_extension(*paths), "png") != 0)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "%s: the code is a PNG; expected a name that ends in .png", *paths);
    return TRUE;
}

/* A file is for its owner's eyes only, since the code is as good as the token. */
static gboolean
write_code(const char *path, const char *data, GError **error)
{
    if (files_is_stream(path)) {
        g_autoptr(JsonObject) result = json_object_new();

        json_object_set_string_member(mw_json_push_object(mw_json_add_array(result, "files")),
                                      "data", data);
        return files_deliver(result, (const char *const[]){path, NULL}, error);
    }

    gsize length;
    g_autofree char *bytes = (char *)g_base64_decode(data, &length);
    g_autofree char *place = mw_real_path(path);

    return mw_check_outside_data(path, place, error) &&
           g_file_set_contents_full(place, bytes, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT,
                                    0600, error);
}

/* Returns the new result of access.link, with a code; or NULL. */
static JsonObject *
fetch_link(Session *session, GError **error)
{
    const char *who = session->arguments.words[1];
    g_autofree char *character = who ? find_character(session, who, error) : NULL;
    g_autofree char *token = !who || character ? find_token(session, character, error) : NULL;
    g_autoptr(JsonObject) params = json_object_new();

    if (!token)
        return NULL;
    json_object_set_string_member(params, "token", token);
    json_object_set_boolean_member(params, "qr", TRUE);
    set_text_if_given(params, "address", session->arguments.address);

    g_autoptr(JsonObject) link = session_call(session, "access.link", params, error);
    const char *url = text_of(link, "url");

    if (mw_json_peek_bool(link, "local", FALSE))
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                            "a phone cannot open %.*s, which only this machine reaches; run "
                            "mapwright web --listen 0.0.0.0, or give a proxy's --address",
                            (int)strcspn(url, "#"), url);
    return g_steal_pointer(&link);
}

gboolean
command_access_invite(Session *session, GError **error)
{
    const char *const *paths = (const char *const *)session->arguments.outputs;
    g_autoptr(JsonObject) link = check_outputs(paths, error) ? fetch_link(session, error) : NULL;
    gboolean streamed = FALSE;

    if (!link)
        return FALSE;
    for (guint i = 0; paths && paths[i]; i++) {
        if (!write_code(paths[i], text_of(link, "png"), error))
            return FALSE;
        streamed |= files_is_stream(paths[i]);
    }
    if (streamed)
        return TRUE;
    if (session->arguments.json) {
        print_json(link);
        return TRUE;
    }
    if (!paths)
        print_code(mw_json_peek_array(link, "modules"));
    print_line(stdout, "%s", text_of(link, "url"));
    return TRUE;
}
