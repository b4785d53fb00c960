/* `mapwright --complete WORD...` prints what may follow those words, for a shell to filter. It
 * prints nothing where a file's name belongs, and never starts a daemon. */
#include "cli.h"

#include <string.h>

static void
offer_commands(const char *group)
{
    for (const Command *command = commands; command->name; command++) {
        g_auto(GStrv) words = g_strsplit(command->name, " ", 2);

        if (!group)
            puts(words[0]);
        else if (g_str_equal(words[0], group) && words[1])
            puts(words[1]);
    }
}

/* Prints one member of each item in a list of the daemon's, where `key` has that `value`. */
static void
offer_listed(const char *method, const char *list, const char *member, const char *key,
             const char *value)
{
    g_autoptr(MwClient) client = mw_client_connect(NULL, NULL);
    g_autoptr(JsonObject) result = client ? mw_client_call(client, method, NULL, NULL) : NULL;
    JsonArray *items = mw_json_peek_array(result, list);

    for (guint i = 0; i < mw_json_length(items); i++) {
        JsonObject *item = json_array_get_object_element(items, i);

        if (!key || g_str_equal(text_of(item, key), value))
            print_line(stdout, "%s", text_of(item, member));
    }
}

static void
offer_word(const Command *command, guint index)
{
    g_auto(GStrv) usage = g_strsplit(command->usage, " ", -1);
    const char *wanted = index < g_strv_length(usage) ? usage[index] : "";

    if (g_str_equal(wanted, "ARCHETYPE"))
        offer_listed("plugins.list", "plugins", "id", "kind", "generator");
    else if (g_str_equal(wanted, "METHOD"))
        offer_listed("rpc.discover", "methods", "name", NULL, NULL);
    else if (g_str_equal(wanted, "OP"))
        offer_listed("rpc.discover", "x-ops", "name", NULL, NULL);
    else if (g_str_equal(wanted, "ID") && g_str_has_prefix(command->name, "plugins"))
        offer_listed("plugins.list", "plugins", "id", NULL, NULL);
    else if (g_str_equal(wanted, "ID") || strstr(wanted, "CAMPAIGN"))
        offer_listed("campaign.list", "campaigns", "campaign", NULL, NULL);
}

static void
offer_flag(const Flag *flag)
{
    printf("--%s\n", flag->name);
}

void
complete_words(char **words)
{
    guint count = g_strv_length(words);
    guint taken = 0;
    const Command *command = count > 1 ? commands_find(words, &taken, NULL) : NULL;

    if (!command || taken == count) {
        if (count <= 2)
            offer_commands(count == 2 ? words[0] : NULL);
    } else if (words[count - 1][0] == '-') {
        arguments_each_flag(command, offer_flag);
    } else if (words[count - 2][0] != '-') {
        offer_word(command, count - 1 - taken);
    }
}
