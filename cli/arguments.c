#include "cli.h"

#include <string.h>

/* Every value is taken as a file name, because GLib would recode text from the locale's character
 * set, which in a bare environment is ASCII. Numbers are the daemon's to check. */
#define TEXT G_OPTION_ARG_FILENAME
#define TEXTS G_OPTION_ARG_FILENAME_ARRAY
#define AT(field) G_STRUCT_OFFSET(Arguments, field)

static const Flag flags[] = {
    {"output", 'o', TEXTS, AT(outputs), "OUT", "A file, a folder/ or - for stdout; may repeat"},
    {"seed", 0, TEXT, AT(seed), "N", "The same seed gives the same map (default: drawn)"},
    {"seeds", 0, TEXT, AT(seeds), "A..B", "Every seed of a range; {seed} in OUT stands for each"},
    {"size", 0, TEXT, AT(size), "SIZE", "WxH in cells, or small, medium, large, huge or vast"},
    {"depth", 0, TEXT, AT(depth), "N", "Levels of optional sub-maps (default: 0)"},
    {"options", 0, TEXT, AT(options_file), "FILE", "A JSON file of the options below"},
    {"set", 0, TEXTS, AT(settings), "KEY=VALUE", "One of the options below; may repeat"},
    {"format", 0, TEXT, AT(format), "ID", "The format to write (default: by OUT's extension)"},
    {"from", 0, TEXT, AT(from), "ID", "The format to read (default: by IN's content)"},
    {"from", 0, TEXT, AT(features_file), "FILE",
     "Put in these features: what --json printed, edited", "features-file"},
    {"in-format", 0, TEXT, AT(from), "ID", "The format to read (default: by IN's content)"},
    {"read", 0, TEXTS, AT(read_settings), "KEY=VALUE", "An option of that format; may repeat"},
    {"z", 0, TEXT, AT(z), "N", "The one level to read, of a file that has several"},
    {"collisions", 0, TEXT, AT(collisions), "WHAT",
     "What blocks: layer, objects, property, shapes, a name, or none"},
    {"plan", 0, TEXT, AT(plan), "FILE", "Write the plan too, to edit and give to generate"},
    {"seed", 0, TEXT, AT(seed), "N", "The same seed adds the same rooms", "room-seed"},
    {"scale", 0, TEXT, AT(scale), "PX", "Pixels to a cell in a picture"},
    {"style", 0, TEXT, AT(style), "LOOK", "painted, or ink: black on white, for printing"},
    {"paper", 0, TEXT, AT(paper), "SIZE", "Of a PDF, such as a4 or letter"},
    {"layout", 0, TEXT, AT(layout), "KIND",
     "Of a PDF: adventure, map, or mat at an inch to a cell"},
    {"folder", 0, TEXT, AT(folder), "DIR", "Of a Foundry scene: where in Data its picture goes",
     "data-folder"},
    {"grid", 0, TEXT, AT(grid), "WxH", "The cells across and down a picture that is read"},
    {"cell", 0, TEXT, AT(cell), "PX", "Or its pixels to a cell"},
    {"offset", 0, TEXT, AT(offset), "X,Y", "A corner of its grid, in pixels"},
    {"theme", 0, TEXT, AT(theme), "ID", "Glyph colours: ansi-16, cogmind or fortress-pixel"},
    {"padding", 0, TEXT, AT(padding), "N", "The margin of a picture, in units of 24 pixels"},
    {"skin", 0, TEXT, AT(skin), "FILE",
     "A Tiled tileset whose terrains or named tiles are the art"},
    {"match", 0, TEXTS, AT(matches), "KIND=TERRAIN",
     "The skin's terrain for a kind of ground; may repeat"},
    {"hex", 0, G_OPTION_ARG_NONE, AT(hex), NULL, "Make a world or a region a hex map"},
    {"hex-size", 0, TEXT, AT(hex_size), "SIZE", "Across a hex: such as 6mi, or a number of cells"},
    {"hex-top", 0, TEXT, AT(hex_top), "TOP", "flat (default) or pointy"},
    {"engine", 0, TEXT, AT(engine), "WHEN",
     "Collisions and objects in a Tiled map: auto, always or none"},
    {"painted", 0, G_OPTION_ARG_NONE, AT(painted), NULL,
     "Add the painted picture to a Tiled map, as tiles"},
    {"factor", 0, TEXT, AT(factor), "N", "Enlarge the tiles this many times"},
    {"extrude", 0, TEXT, AT(extrude), "N", "Repeat each tile's edge pixels around it"},
    {"optimizer", 0, TEXT, AT(optimizer), "ID", "The optimizer to run (default: pack)"},
    {"setting", 0, TEXT, AT(setting), "WHERE", "indoor or open-air (default: as the map seems)"},
    {"name", 0, TEXT, AT(name), "NAME", "What to call the node"},
    {"parent", 0, TEXT, AT(parent), "NODE", "The node to put it below"},
    {"at", 0, TEXT, AT(at), "X,Y[,W,H]", "Cells of the parent to link to it"},
    {"replace", 0, TEXT, AT(replace), "NODE", "Replace this node, and all below it"},
    {"replace", 0, TEXT, AT(replace), "NODE",
     "Replace this node's map; keep its notes, fog and children", "revise"},
    {"layer", 0, TEXT, AT(layer), "LAYER", "One layer (default: the cell's whole stack)"},
    {"join", 0, G_OPTION_ARG_NONE, AT(join), NULL, "Fit the walls, roads and shores around it"},
    {"overlay", 0, G_OPTION_ARG_NONE, AT(overlay), NULL, "Lay it over what is there"},
    {"as", 0, TEXT, AT(client), "NAME", "Whose change it is, for undo (default: cli)"},
    {"role", 0, TEXT, AT(role), "ROLE", "gm, player or spectator (default: gm)"},
    {"campaign", 0, TEXT, AT(campaign), "ID", "Draw this campaign's node IN, as it is in play"},
    {"campaign", 0, TEXT, AT(campaign), "ID", "IN is a node of this campaign", "of-campaign"},
    {"view", 0, TEXT, AT(view), "WHOSE", "gm, or players for only what they know"},
    {"character", 0, TEXT, AT(character), "WHO", "One character, instead of the party"},
    {"answer", 0, TEXTS, AT(answers), "QUESTION=ANSWER", "Answers a question"},
    {"preview", 0, G_OPTION_ARG_NONE, AT(preview), NULL, "Say what would happen"},
    {"enter", 0, G_OPTION_ARG_NONE, AT(enter), NULL, "Take the party there"},
    {"stay", 0, G_OPTION_ARG_NONE, AT(stay), NULL, "Do not go through a link or an exit"},
    {"key", 0, TEXT, AT(key), "KEY", "A repeated key changes nothing"},
    {"if-revision", 0, TEXT, AT(if_revision), "N", "Fail unless this is the latest revision"},
    {"label", 0, TEXT, AT(label), "TEXT", "What to call the change in the history"},
    {"label", 0, TEXT, AT(label), "TEXT", "Whose token it is", "whose"},
    {"address", 0, TEXT, AT(address), "URL", "The editor's (default: where it is being served)"},
    {"output", 'o', TEXTS, AT(outputs), "FILE.png", "Write the code there, not on the terminal",
     "code-file"},
    {"revision", 0, TEXT, AT(revision), "N", "Anybody's change (default: your latest)"},
    {"force", 0, G_OPTION_ARG_NONE, AT(force), NULL, "Even if other work must go with it"},
    {"own", 0, G_OPTION_ARG_NONE, AT(own), NULL, "Only your own changes, not players' moves"},
    {"delete", 0, G_OPTION_ARG_NONE, AT(remove), NULL, "Delete the checkpoint"},
    {"deleted", 0, G_OPTION_ARG_NONE, AT(deleted), NULL, "List the deleted ones instead"},
    {"limit", 0, TEXT, AT(limit), "N", "How many changes (default: 50)"},
    {"since", 0, TEXT, AT(since), "N", "Begin after this revision"},
    {"snapshot", 0, G_OPTION_ARG_NONE, AT(snapshot), NULL, "Begin with the whole campaign"},
    {"no-fog", 0, G_OPTION_ARG_NONE, AT(no_fog), NULL,
     "With --view players, keep what is unexplored"},
    {"output", 'o', TEXTS, AT(outputs), "FOLDER", "Where to write; made if need be", "folder"},
    {"tile-size", 0, TEXT, AT(tile_size), "SIZE", "N or WxH in pixels"},
    {"margin", 0, TEXT, AT(margin), "PX", "Pixels around the tiles (default: 0)"},
    {"spacing", 0, TEXT, AT(spacing), "PX", "Pixels between tiles (default: 0)"},
    {"background", 0, TEXT, AT(background), "RRGGBB", "A colour that counts as empty"},
    {"name", 0, TEXT, AT(name), "NAME", "What to call the map (default: as the sheet)", "map-name"},
    {"name", 0, TEXT, AT(name), "NAME", "What to call the sheet (default: merged)", "sheet-name"},
    {"name", 0, TEXT, AT(name), "NAME", "What to call the kit (default: its own name)", "kit-name"},
    {"add-to", 0, TEXT, AT(add_to), "STATE", "Keep the sheets of this editor state"},
    {"force", 0, G_OPTION_ARG_NONE, AT(force), NULL,
     "Replace files beside OUT or in it that may hold work", "overwrite"},
    {"json", 0, G_OPTION_ARG_NONE, AT(json), NULL, "Print the result as JSON"},
    {"help", 'h', G_OPTION_ARG_NONE, AT(help), NULL, "Print this help"},
    {G_OPTION_REMAINING, 0, TEXTS, AT(words), NULL, NULL},
};

static gboolean
has_flag(const Command *command, const Flag *flag)
{
    /* The last, empty name is that of the words. */
    g_autofree char *names = g_strconcat(" ", command->flags, " json help  ", NULL);
    g_autofree char *name = g_strconcat(" ", flag->id ? flag->id : flag->name, " ", NULL);

    return strstr(names, name) != NULL;
}

void
arguments_each_flag(const Command *command, void (*visit)(const Flag *flag))
{
    for (guint i = 0; i < G_N_ELEMENTS(flags) && command->flags; i++)
        if (flags[i].help && has_flag(command, &flags[i]))
            visit(&flags[i]);
}

GOptionContext *
arguments_context(const Command *command, Arguments *arguments)
{
    GOptionContext *context = g_option_context_new(NULL);

    g_option_context_set_help_enabled(context, FALSE);
    for (guint i = 0; i < G_N_ELEMENTS(flags); i++) {
        const GOptionEntry entries[] = {
            {flags[i].name, flags[i].letter, 0, flags[i].type,
             G_STRUCT_MEMBER_P(arguments, flags[i].offset), flags[i].help, flags[i].value},
            G_OPTION_ENTRY_NULL,
        };

        if (has_flag(command, &flags[i]))
            g_option_context_add_main_entries(context, entries, NULL);
    }
    return context;
}

gboolean
arguments_parse(Arguments *arguments, const Command *command, char **argv, GError **error)
{
    /* A command without flags of its own hands its words on as they are. */
    if (!command->flags) {
        arguments->words = arguments->help ? g_strsplit("--help", " ", 1) : g_strdupv(argv + 1);
        return TRUE;
    }

    g_autoptr(GOptionContext) context = arguments_context(command, arguments);
    g_auto(GStrv) rest = g_strdupv(argv);
    g_autoptr(GError) cause = NULL;

    if (!g_option_context_parse_strv(context, &rest, &cause)) {
        arguments->json |= g_strv_contains((const char *const *)argv, "--json");
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s", cause->message);
    }
    if (!arguments->words)
        arguments->words = g_new0(char *, 1);

    guint count = g_strv_length(arguments->words);

    if (!arguments->help && count > command->max_words)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "unexpected argument \"%s\"",
                       arguments->words[command->max_words]);
    if (!arguments->help && count < command->min_words)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "usage: mapwright %s %s", command->name,
                       command->usage);
    return TRUE;
}

void
arguments_clear(Arguments *arguments)
{
    for (guint i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (flags[i].type == TEXTS)
            g_clear_pointer(&G_STRUCT_MEMBER(GStrv, arguments, flags[i].offset), g_strfreev);
        else if (flags[i].type == TEXT)
            g_clear_pointer(&G_STRUCT_MEMBER(char *, arguments, flags[i].offset), g_free);
    }
}

/* Tells JSON with a slip in it from text that begins with a bracket, such as "[draft] Crypt". */
static gboolean
is_meant_as_json(const char *text)
{
    return g_regex_match_simple("^\\s*(\\{\\s*([\"'“‘{]|[^\\s{}]+\\s*[:=])|"
                                "(\\[\\s*)+[\"'“‘{]|\\[[][\\s,.-]*\\d[][\\s\\d,.-]*$)",
                                text, 0, 0);
}

gboolean
arguments_apply_setting(JsonObject *options, const char *setting, GError **error)
{
    const char *equals = strchr(setting, '=');

    if (!equals || equals == setting)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "--set is \"%s\"; expected KEY=VALUE",
                       setting);

    g_autofree char *key = g_strndup(setting, equals - setting);
    g_auto(GStrv) steps = g_strsplit(g_strstrip(key), ".", MW_JSON_MAX_DEPTH / 2);
    const char *text = equals + 1;
    const char *first = text + strspn(text, " \t\r\n");
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(GError) fault = NULL;
    /* Anything else is text, which the daemon turns into the option's type. */
    JsonNode *value = *first == '[' || *first == '{' ? mw_json_parse_any_file(bytes, &fault) : NULL;
    guint last = 0;

    if (fault && g_utf8_validate(text, -1, NULL) && is_meant_as_json(text))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s: %s", key, fault->message);
    for (; steps[last] && steps[last + 1]; last++) {
        JsonObject *inner = mw_json_peek_object(options, steps[last]);

        options = inner ? inner : mw_json_add_object(options, steps[last]);
    }
    json_object_set_member(options, steps[last] ? steps[last] : "",
                           value ? value : mw_json_string(text));
    return TRUE;
}
