/* Help. What it says of plugins comes from the daemon, so it covers those added a moment ago. */
#include "cli.h"

#include <string.h>

static void
append_choices(GString *out, JsonArray *choices)
{
    for (guint i = 0; i < mw_json_length(choices); i++)
        g_string_append_printf(out, "%s%s", i ? "|" : "",
                               json_array_get_string_element(choices, i));
}

/* Returns a new string that shows what may follow `--set NAME=`. */
static char *
describe_value(JsonObject *schema)
{
    static const char *const words[][2] = {
        {"boolean", "true|false"}, {"integer", "N"},    {"number", "N"},
        {"array", "A,B,..."},      {"object", "{...}"}, {"string", "TEXT"},
    };
    GString *out = g_string_new(NULL);

    append_choices(out, mw_json_peek_array(schema, "enum"));
    if (mw_json_member(schema, "maximum"))
        g_string_append_printf(out, "%.16g..%.16g", mw_json_peek_number(schema, "minimum", 0),
                               mw_json_peek_number(schema, "maximum", 0));
    if (mw_json_member(schema, "format"))
        g_string_append(out, "PATH");
    for (guint i = 0; !out->len && i < G_N_ELEMENTS(words); i++)
        if (g_strcmp0(mw_json_peek_string(schema, "type"), words[i][0]) == 0)
            g_string_append(out, words[i][1]);
    if (!out->len)
        g_string_append(out, "VALUE");
    return g_string_free(out, FALSE);
}

static void
print_options(JsonObject *schema, const char *prefix)
{
    JsonObject *options = mw_json_peek_object(schema, "properties");
    g_autoptr(GList) names = options ? json_object_get_members(options) : NULL;

    for (GList *name = names; name; name = name->next) {
        JsonObject *option = mw_json_peek_object(options, name->data);

        if (mw_json_peek_bool(option, "x-internal", FALSE))
            continue;

        JsonNode *fallback = mw_json_member(option, "default");
        const char *help = mw_json_peek_string(option, "description");
        g_autofree char *value = describe_value(option);
        g_autofree char *usual = fallback ? mw_json_text(fallback) : NULL;
        g_autofree char *inner = g_strconcat(prefix, name->data, ".", NULL);

        print_line(stdout, "    %s%s=%s%s%s%s", prefix, (const char *)name->data, value,
                   usual ? "  (default: " : "", usual ? usual : "", usual ? ")" : "");
        if (help)
            print_line(stdout, "        %s", help);
        print_options(option, inner);
    }
}

/* With an `only` that is the id of such a plugin, leaves out the others. */
static void
print_plugins(Session *session, const char *kind, const char *only)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) result = session_call(session, "plugins.list", NULL, &error);
    JsonArray *plugins = mw_json_peek_array(result, "plugins");
    g_autoptr(GPtrArray) shown = g_ptr_array_new();

    for (guint i = 0; i < mw_json_length(plugins); i++) {
        JsonObject *plugin = json_array_get_object_element(plugins, i);

        if (!g_str_equal(mw_json_peek_string(plugin, "kind"), kind))
            continue;
        if (g_strcmp0(mw_json_peek_string(plugin, "id"), only) == 0) {
            g_ptr_array_set_size(shown, 0);
            g_ptr_array_add(shown, plugin);
            break;
        }
        g_ptr_array_add(shown, plugin);
    }
    if (error) {
        print_line(stderr, "mapwright: cannot list the plugins: %s", error->message);
        return;
    }
    if (g_str_equal(kind, "generator"))
        puts("Archetypes, and their options for --set:");
    else
        printf("%c%ss:\n", g_ascii_toupper(*kind), kind + 1);
    for (guint i = 0; i < shown->len; i++) {
        print_line(stdout, "  %s: %s", mw_json_peek_string(shown->pdata[i], "id"),
                   mw_json_peek_string(shown->pdata[i], "summary"));
        print_options(mw_json_peek_object(shown->pdata[i], "options"), "");
    }
}

static void
print_ops(Session *session, const char *only)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) document = session_call(session, "rpc.discover", NULL, &error);
    JsonArray *ops = mw_json_peek_array(document, "x-ops");

    if (error) {
        print_line(stderr, "mapwright: cannot list the ops: %s", error->message);
        return;
    }
    puts(only ? "Its keys, of which null removes an optional one:"
              : "Ops (mapwright campaign edit ID OP --help lists an op's keys):");
    for (guint i = 0; i < mw_json_length(ops); i++) {
        JsonObject *op = json_array_get_object_element(ops, i);
        const char *name = mw_json_peek_string(op, "name");

        if (!only || g_str_equal(only, name))
            print_line(stdout, "  %-16s %s", name, mw_json_peek_string(op, "summary"));
        if (only && g_str_equal(only, name))
            print_options(mw_json_peek_object(op, "schema"), "");
    }
}

void
help_print_overview(Session *session)
{
    puts("Usage: mapwright COMMAND [--json] [--help] ...\n\nCommands:");
    for (const Command *command = commands; command->name; command++) {
        g_autofree char *usage = g_strconcat(command->name, " ", command->usage, NULL);

        printf("  %-41s %s\n", usage, command->summary);
    }
    puts("\nExample:\n  mapwright generate dungeon --seed 7 --size 80x48 -o d.gemap -o d.png\n");
    print_plugins(session, "generator", NULL);
}

void
help_print_command(Session *session)
{
    const Command *command = session->command;
    guint count = g_strv_length(session->arguments.words);
    const char *last = count ? session->arguments.words[count - 1] : NULL;
    Arguments unused = {0};
    g_autoptr(GOptionContext) context = arguments_context(command, &unused);
    g_autofree char *text = g_option_context_get_help(context, TRUE, NULL);

    /* GLib's own first paragraph knows nothing of commands. */
    printf("Usage: mapwright %s %s\n\n%s.%s", command->name, command->usage, command->summary,
           strstr(text, "\n\n"));
    if (g_strcmp0(command->plugin_kind, "op") == 0)
        print_ops(session, count == 2 ? last : NULL);
    else if (command->plugin_kind)
        print_plugins(session, command->plugin_kind,
                      command->plugin_id ? command->plugin_id : last);
}
