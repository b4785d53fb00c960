/* The command line: a thin client that turns arguments into requests and results into text. */
#pragma once

#include "wire.h"

#include <mapwright/client.h>
#include <mapwright/text.h>

#include <stdio.h>

/* What was typed. Each flag is NULL or FALSE unless it was given. */
typedef struct {
    /* The words that are not flags, after the command's name. */
    GStrv words;
    GStrv outputs, settings, read_settings, matches, answers;
    char *seed, *size, *depth, *options_file, *format;
    char *grid, *cell, *offset;
    char *hex_size, *hex_top;
    char *scale, *style, *paper, *layout, *folder, *theme, *padding, *skin, *factor, *extrude,
        *optimizer, *setting;
    char *name, *parent, *at, *replace, *layer, *client, *role;
    char *key, *if_revision, *label, *revision, *since, *limit;
    char *tile_size, *margin, *spacing, *background, *add_to;
    char *campaign, *character, *view, *address;
    char *from, *z, *collisions, *plan, *seeds, *features_file, *engine;
    gboolean preview, stay, enter, deleted, no_fog, hex, painted;
    gboolean force, own, remove, overlay, join, snapshot, json, help;
} Arguments;

typedef struct {
    const char *name;
    char letter;
    GOptionArg type;
    /* Of its field in Arguments. */
    glong offset;
    const char *value;
    const char *help;
    /* What commands call it, where several flags have one name. */
    const char *id;
} Flag;

typedef struct Command Command;

typedef struct {
    const Command *command;
    Arguments arguments;
    /* NULL until the first call. */
    MwClient *client;
    /* Whether a progress line stands on the terminal. */
    gboolean progress_shown;
    gint64 started;
} Session;

struct Command {
    /* One word or two. */
    const char *name;
    const char *usage;
    const char *summary;
    guint min_words, max_words;
    /* The long names of its flags, between spaces. */
    const char *flags;
    /* FALSE without an error is a failure that the output has explained. */
    gboolean (*run)(Session *session, GError **error);
    /* The kind of plugin whose options its help lists, "op" for the ops, or NULL. */
    const char *plugin_kind;
    /* The one plugin of that kind that it uses, or NULL. */
    const char *plugin_id;
};

/* commands.c */

/* Ends with an entry whose name is NULL. */
extern const Command commands[];

/* Returns the command that `words` begin with, or NULL; and stores how many of them its name takes.
 */
const Command *commands_find(char **words, guint *taken, GError **error);

/* arguments.c */

void arguments_each_flag(const Command *command, void (*visit)(const Flag *flag));

/* Returns a new parser that stores the command's flags in `arguments`. */
GOptionContext *arguments_context(const Command *command, Arguments *arguments);

/* `argv[0]` is the last word of the command's name. */
gboolean arguments_parse(Arguments *arguments, const Command *command, char **argv, GError **error);
void arguments_clear(Arguments *arguments);

/* Sets the member of `options` that "KEY=VALUE" names. Dots in KEY lead into objects. */
gboolean arguments_apply_setting(JsonObject *options, const char *setting, GError **error);

/* session.c */

/* Calls a method, and starts a daemon if need be. Returns the new result, or NULL. */
JsonObject *session_call(Session *session, const char *method, JsonObject *params, GError **error);

/* Adds the working folder to `params`. */
gboolean session_add_cwd(JsonObject *params, GError **error);

/* Does nothing if `text` is NULL. */
void set_text_if_given(JsonObject *object, const char *name, const char *text);

/* files.c */

/* Returns whether `path` is "-", a pipe or a device, which only this process can reach. */
gboolean files_is_stream(const char *path);

/* Returns the new bytes of such a stream, or NULL. */
GBytes *files_read_stream(const char *path, GError **error);

/* Fills in the {path} or {data} of a request's input. */
gboolean files_describe_input(JsonObject *input, const char *path, GError **error);

/* Adds the `outputs` of a request. */
void files_add_outputs(JsonObject *params, const char *const *paths);

/* Writes the files that came back in `result` to those of `paths` that are streams. */
gboolean files_deliver(JsonObject *result, const char *const *paths, GError **error);

/* job.c */

/* These add --set; that and --options; and those and the rest of a generator's flags. */
gboolean job_add_skin(JsonObject *options, const Arguments *arguments, GError **error);
gboolean job_add_settings(JsonObject *options, const Arguments *arguments, GError **error);
gboolean job_add_options(JsonObject *params, const Arguments *arguments, GError **error);
void job_add_hexes(JsonObject *params, const Arguments *arguments);
gboolean job_add_recipe(JsonObject *params, const char *archetype, const Arguments *arguments,
                        GError **error);

/* Adds the `input`, with the flags that say how to read it. */
gboolean job_add_input(JsonObject *params, const char *path, const Arguments *arguments,
                       GError **error);

/* Called before standard input is read, so that a slip of the hand does not wait for it. */
gboolean job_require_output(const Arguments *arguments, GError **error);

/* Like session_call(), with progress and warnings. */
JsonObject *job_call(Session *session, const char *method, JsonObject *params, GError **error);

/* Calls a method with the outputs that the flags ask for, and reports its files. */
gboolean job_write_maps(Session *session, const char *method, JsonObject *params, GError **error);

/* Likewise, and returns the new result or NULL. */
JsonObject *job_write(Session *session, const char *method, JsonObject *params, GError **error);

/* command-campaign.c */

/* Returns new parameters: the words under these names, and the flags that go as they are. */
JsonObject *campaign_params(const Session *session, const char *first, const char *second);

typedef void (*Printer)(JsonObject *result);

/* Prints a result, or with --json its JSON. Takes over `result`, which may be NULL. So may `print`.
 */
gboolean campaign_report(const Session *session, JsonObject *result, Printer print);

/* Calls a method with campaign_params(), and reports its result. */
gboolean campaign_call(Session *session, const char *method, const char *first, const char *second,
                       Printer print, GError **error);

/* Adds the members that "X,Y" or "X,Y,W,H" gives. */
gboolean campaign_add_area(JsonObject *object, const char *text, GError **error);

/* campaign-print.c */

/* Return a member, or "" or 0. */
const char *text_of(JsonObject *object, const char *name);
long long number_of(JsonObject *object, const char *name);

/* Prints each object of a list, if there is one. */
void print_each(JsonObject *result, const char *name, void (*print)(JsonObject *item));

/* Each prints a method's result for people. */
void print_unfinished(JsonObject *result);
void print_campaign_id(JsonObject *result);
void print_campaigns(JsonObject *result);
void print_campaign(JsonObject *result);
void print_node(JsonObject *result);
void print_change(JsonObject *result);
void print_history(JsonObject *result);
void print_checkpoints(JsonObject *result);
void print_presence(JsonObject *result);
void print_data(JsonObject *result);
void print_export(JsonObject *result);

/* print.c */

/* Prints one line, with any control characters in it spelt out. */
void print_line(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints a text after `lead`, with its further lines under the first. */
void print_text(const char *lead, const char *text);

void print_json(JsonObject *object);
void print_warnings(JsonObject *result);
void print_summary(FILE *stream, JsonObject *result);

/* seeds.c */

/* Runs map.generate with `params` for each of --seeds. */
gboolean seeds_generate(Session *session, JsonObject *params, GError **error);

/* complete.c, manual.c and help.c */

/* The last of `words` is the one being typed. */
void complete_words(char **words);
void manual_print_commands(void);
void help_print_overview(Session *session);
void help_print_command(Session *session);

/* command-*.c */

gboolean command_generate(Session *session, GError **error);
gboolean command_expand(Session *session, GError **error);
gboolean command_convert(Session *session, GError **error);
gboolean command_render(Session *session, GError **error);
gboolean command_optimize(Session *session, GError **error);
gboolean command_validate(Session *session, GError **error);
gboolean command_describe(Session *session, GError **error);
gboolean command_extend(Session *session, GError **error);
gboolean command_repair(Session *session, GError **error);
gboolean command_explain(Session *session, GError **error);
gboolean command_features(Session *session, GError **error);
gboolean command_tileset_detect(Session *session, GError **error);
gboolean command_tileset_build(Session *session, GError **error);
gboolean command_tileset_merge(Session *session, GError **error);
gboolean command_kit_list(Session *session, GError **error);
gboolean command_kit_show(Session *session, GError **error);
gboolean command_kit_create(Session *session, GError **error);
gboolean command_kit_import(Session *session, GError **error);
gboolean command_kit_export(Session *session, GError **error);
gboolean command_kit_generate(Session *session, GError **error);
gboolean command_kit_set(Session *session, GError **error);
gboolean command_kit_apply(Session *session, GError **error);
gboolean command_kit_rename(Session *session, GError **error);
gboolean command_kit_undo(Session *session, GError **error);
gboolean command_kit_redo(Session *session, GError **error);
gboolean command_kit_delete(Session *session, GError **error);
gboolean command_kit_undelete(Session *session, GError **error);
gboolean command_plugins_list(Session *session, GError **error);
gboolean command_plugins_load(Session *session, GError **error);
gboolean command_plugins_unload(Session *session, GError **error);
gboolean command_call(Session *session, GError **error);
gboolean command_mcp(Session *session, GError **error);
gboolean command_serve(Session *session, GError **error);
gboolean command_web(Session *session, GError **error);
gboolean command_access_create(Session *session, GError **error);
gboolean command_access_invite(Session *session, GError **error);
gboolean command_access_list(Session *session, GError **error);
gboolean command_access_revoke(Session *session, GError **error);
gboolean command_status(Session *session, GError **error);
gboolean command_stop(Session *session, GError **error);
gboolean command_campaign_create(Session *session, GError **error);
gboolean command_campaign_list(Session *session, GError **error);
gboolean command_campaign_show(Session *session, GError **error);
gboolean command_campaign_delete(Session *session, GError **error);
gboolean command_campaign_undelete(Session *session, GError **error);
gboolean command_campaign_generate(Session *session, GError **error);
gboolean command_campaign_scene(Session *session, GError **error);
gboolean command_campaign_preview(Session *session, GError **error);
gboolean command_campaign_expand(Session *session, GError **error);
gboolean command_campaign_add(Session *session, GError **error);
gboolean command_campaign_write(Session *session, GError **error);
gboolean command_campaign_edit(Session *session, GError **error);
gboolean command_campaign_apply(Session *session, GError **error);
gboolean command_campaign_paint(Session *session, GError **error);
gboolean command_campaign_room(Session *session, GError **error);
gboolean command_campaign_note(Session *session, GError **error);
gboolean command_campaign_undo(Session *session, GError **error);
gboolean command_campaign_redo(Session *session, GError **error);
gboolean command_campaign_history(Session *session, GError **error);
gboolean command_campaign_checkpoint(Session *session, GError **error);
gboolean command_campaign_restore(Session *session, GError **error);
gboolean command_campaign_export(Session *session, GError **error);
gboolean command_campaign_import(Session *session, GError **error);
gboolean command_campaign_who(Session *session, GError **error);
gboolean command_campaign_ping(Session *session, GError **error);
gboolean command_campaign_data(Session *session, GError **error);
gboolean command_watch(Session *session, GError **error);
gboolean command_campaign_warnings(Session *session, GError **error);
gboolean command_party_show(Session *session, GError **error);
gboolean command_party_move(Session *session, GError **error);
gboolean command_party_exits(Session *session, GError **error);
gboolean command_party_leave(Session *session, GError **error);
gboolean command_party_teleport(Session *session, GError **error);
gboolean command_party_split(Session *session, GError **error);
gboolean command_party_regroup(Session *session, GError **error);
gboolean command_render_node(Session *session, GError **error);
