/* The host's side of the plugin ABI. Workers use it; it is not installed, and makes no promise. */
#pragma once

#include "paths.h"

#include <mapwright/names.h>
#include <mapwright/plugin.h>

#include <sys/types.h>

/* module.c */

/* Loads a plugin file for good, and checks what it exports. Returns its static table, or NULL. */
const MwModule *mw_module_open(const char *path, GError **error);

/* Returns a new object that describes a plugin as `plugins.list` does. */
JsonObject *mw_plugin_describe(const MwPlugin *plugin);

const char *mw_plugin_kind_name(MwPluginKind kind);

/* host.c */

/* Gets "plugin" {id} when other code takes over, "staged" {path} before a temporary file is made,
 * and "progress" {fraction, stage}. */
typedef void (*MwHostNotify)(const char *event, JsonObject *details, gpointer user);

/* The plugins that a worker can run. A file is loaded when one of its plugins is first needed. */
typedef struct {
    /* Descriptions, by falling priority, each with a `module`: the path to load it from. */
    JsonArray *plugins;
    MwHostNotify notify;
    gpointer user;
    /* How much it may keep of decoded sheets. */
    gsize cache_bytes;
} MwHost;

/* Returns the descriptions, in a new array, of the plugins with a true `ability`: "reads", "writes"
 * or "renders". With an `extension`, only of those that claim it. */
GPtrArray *mw_host_select(const MwHost *host, const char *ability, const char *extension);

/* Returns a new list of the ids of such plugins, for a message. */
char *mw_host_name_all(const MwHost *host, const char *ability);

/* job.c */

/* All the work of one request. */
typedef struct {
    const MwHost *host;
    guint64 seed;
    int depth;
    /* 0 unless asked for. */
    int width, height;
    /* The preset that they were asked for by, or NULL. Interned. */
    const char *size_name;
    /* What the first generated map is called, or NULL; and how it is reached. Not owned. */
    const char *name, *title;
    MwApproach approach;
    /* Of MwMap, the top one first. */
    GPtrArray *maps;
    /* The text of each file that goes with them into a folder, by name. */
    JsonObject *extras;
    GPtrArray *warnings;
    JsonObject *report;
    JsonArray *summary;
    /* The names of the request's shared options that a plugin has taken, and the maps that the
     * writer of the present output has taken along. */
    GHashTable *taken_options, *taken_maps;
    /* Whether the file being read only lends its tiles, as a skin does. What such files name is
     * kept as an absolute path, and the table has the text that each of those was. */
    gboolean is_borrowing;
    GHashTable *borrowed_references;
    /* The plugin that is running, and the one that failed; or NULL. */
    const char *running, *blamed;
    gint64 last_progress;
    /* NULL, unless the context is sealed: it then touches no disk, reads only these GBytes by their
     * paths, and sends back what it would have written. */
    GHashTable *given;
    /* Where a sealed context puts large outputs, for the client to fetch in pieces; or NULL. Not
     * owned. */
    const char *transfer_file;
    /* The path of the map that the request has read, if that is a file; or NULL. Not owned. */
    const char *input_path;
    /* Of MwInputFile. */
    GArray *inputs;
    /* The files that stage.c has begun. */
    GPtrArray *staged;
    /* The real paths that are spoken for, each with the GBytes of its image or NULL. */
    GHashTable *claimed;
    /* Whether a file under a name of our choosing may be replaced although it holds other work. */
    gboolean force;
    /* What ledger.c and dependents.c have read, or NULL. */
    GBytes *ledger;
    GHashTable *folder_uses;
    /* Whether the request gave a folder to start from. */
    gboolean has_cwd;
    /* Whether its maps have been replaced by those for players. */
    gboolean for_players;
    /* The result's list of what was written. */
    JsonArray *files;
    /* Whether a plugin that is not reentrant has had a hand in its maps, which may then hold values
     * that the plugin keeps. */
    gboolean maps_may_share;
    /* The name of the campaign that its maps are all of, or NULL. Not owned. */
    const char *title_of_all;
} MwRequestContext;

typedef struct {
    dev_t device;
    ino_t inode;
    /* The map that the request named, which an output may name again. */
    gboolean is_subject;
    /* Of the name that it was read by, which differs if that is a link. */
    ino_t name_inode;
} MwInputFile;

struct MwJob {
    MwRequestContext *context;
    const MwPlugin *plugin;
    JsonObject *options;
    const char *caller;
    /* The file being read or written, which others lie beside. */
    const char *path;
    /* While writing: what to call made images, and the file name given to each MwImage. */
    const char *sheet_name;
    GHashTable *attached;
    /* While writing: the map before any disguise. */
    const MwMap *undisguised;
    /* Images are not written, and go by their paths. */
    gboolean images_in_place;
    /* Whether it writes a file on the disk, and one that mw_job_updates_input() holds for. */
    gboolean is_on_disk, updates_input;
    /* Its output is to have the first map and no other. */
    gboolean is_alone;
    /* Those of the request, while it writes one of them. */
    const struct MwOutputs *outputs;
    /* How many of its sites have each name, as far as that has been taken. */
    GHashTable *site_names;
    /* NULL until a name is asked for. */
    MwNamer *namer;
    /* Of MwTheme: the custom ones that it has asked for. */
    GSList *themes;
    /* Of MwPlanSetting: the user's own that it has asked for. */
    GSList *plan_settings;
    /* How many of each the context had when the job began. */
    guint earlier_maps, earlier_warnings, earlier_summary;
};

MwRequestContext *mw_context_new(const MwHost *host);
/* Also removes whatever is staged and not committed. */
void mw_context_free(MwRequestContext *context);

void mw_context_warn(MwRequestContext *context, const char *format, ...) G_GNUC_PRINTF(2, 3);
void mw_context_progress(MwRequestContext *context, double fraction, const char *stage);

/* Says that plugin `id` (or, for NULL, the host) runs from now on. Returns the one before. */
const char *mw_context_enter(MwRequestContext *context, const char *id);

/* Returns the id that this thread last entered, or NULL. It is safe in a signal handler. */
const char *mw_plugin_of_thread(void);

/* Return a static plugin, loaded if need be, or NULL. */
const MwPlugin *mw_context_open(MwRequestContext *context, JsonObject *description, GError **error);
const MwPlugin *mw_context_find(MwRequestContext *context, MwPluginKind kind, const char *id,
                                GError **error);

/* Returns a new object with those of the `shared` options that the plugin declares. */
JsonObject *mw_context_share_options(MwRequestContext *context, const MwPlugin *plugin,
                                     JsonObject *shared);

/* Checks the options and enters the plugin. Unless it fails, mw_job_end() must follow. */
gboolean mw_job_begin(MwJob *job, MwRequestContext *context, const MwPlugin *plugin,
                      JsonObject *options, GError **error);

/* Leaves the plugin, and returns `done`. If that is FALSE, the error is put down to `culprit`. */
gboolean mw_job_end(MwJob *job, gboolean done, const char *culprit, GError **error);

/* Returns the context's first map, new and empty, for a generator to fill in. */
MwMap *mw_job_first_map(MwJob *job);

gboolean mw_context_optimize(MwRequestContext *context, const MwPlugin *optimizer, MwMap *map,
                             JsonObject *options, GError **error);

/* sub-maps.c */

/* Runs a generator, and those of its sites as far as the context's depth. Their maps become the
 * context's.
 */
gboolean mw_context_generate(MwRequestContext *context, const MwPlugin *generator,
                             JsonObject *options, GError **error);

/* disk.c: every look at a file goes through these, so that a sealed context sees no disk. */

/* Seals the context, if it is not yet. With `bytes`, which it takes over, gives it a file. */
void mw_context_give(MwRequestContext *context, const char *path, GBytes *bytes);

/* Returns the new bytes of a file, or NULL. */
GBytes *mw_context_read(MwRequestContext *context, const char *path, gboolean is_subject,
                        GError **error);

/* Notes a file that no output may replace. */
void mw_context_protect(MwRequestContext *context, const char *path);

/* Returns whether there is something to read at `path`. */
gboolean mw_context_finds(const MwRequestContext *context, const char *path);

/* Tests what lies at the place of an output. */
gboolean mw_context_test(const MwRequestContext *context, const char *path, GFileTest test);

/* Returns the new bytes that lie at the place of an output, or NULL. They count as no input. */
GBytes *mw_context_peek(const MwRequestContext *context, const char *path);

/* Returns whether an output's place has a file with just these bytes. */
gboolean mw_context_holds(const MwRequestContext *context, const char *path, GBytes *bytes);

/* Returns a new path: where a write to `path` really lands, on the disk or in this context. */
char *mw_context_real_path(const MwRequestContext *context, const char *path);

/* Returns the context's record of the file at `path` if the context has read it, or NULL. */
const MwInputFile *mw_context_find_input(const MwRequestContext *context, const char *path);

/* ledger.c: the files that were written under names of our own choosing. */

/* Adds the entry for `contents` at the real path `place` to `entries`, for mw_ledger_append(). */
void mw_ledger_add_entry(GString *entries, const char *place, GBytes *contents);
void mw_ledger_append(const GString *entries);

/* Returns whether the file at the real path `place` is such a file, and is as it was written. */
gboolean mw_context_wrote(MwRequestContext *context, const char *place);

/* dependents.c */

/* Returns whether a file beside the real path `place`, which the context does not write, has it as
 * a sheet or links to it. */
gboolean mw_context_is_in_use(MwRequestContext *context, const char *place);

/* Returns the path, which the context owns, of such a file that is the user's; or NULL. The
 * context's input does not count, nor what is left of an earlier run, since that can be made again.
 */
const char *mw_context_find_dependent(MwRequestContext *context, const char *place);

/* floors.c */

/* Names the context's first map `stem`, and the floors that its stairs lead to "STEM-2", "STEM-3"
 * and so on, in their links too. Returns a new table of each new name's old one, for
 * mw_context_rename().
 */
GHashTable *mw_context_name_floors(MwRequestContext *context, const char *stem);

/* Renames the context's maps, and their links and sites, by a table from name to name. */
void mw_context_rename(MwRequestContext *context, GHashTable *names);

/* load.c */

/* How a request wants its input read. */
typedef struct {
    /* Its `format`, `options` and `z`; and options for whichever plugin has them, or NULL. */
    JsonObject *input, *shared;
    /* What it will be written as, or NULL. */
    const struct MwOutputs *outputs;
    /* Gets the static loader. */
    const MwPlugin *loader;
} MwReading;

/* Returns a new map from the bytes of the file at `path`, or NULL. `reading` may be NULL. */
MwMap *mw_context_load(MwRequestContext *context, const char *path, GBytes *bytes,
                       MwReading *reading, GError **error);

/* Likewise for a file that is not the request's input. */
MwMap *mw_context_borrow(MwRequestContext *context, const char *path, GBytes *bytes,
                         GError **error);

/* stage.c */

/* Returns a sink, which the context owns, for a temporary file that is to become `path`; or NULL.
 * Only a path that the request has `named` is written through a link. */
MwSink *mw_context_stage(MwRequestContext *context, const char *path, gboolean named,
                         GError **error);

/* Completes the file of that sink, which must not be used again. */
gboolean mw_context_seal(MwRequestContext *context, MwSink *sink, GError **error);

/* Stages a whole file. */
gboolean mw_context_stage_bytes(MwRequestContext *context, const char *path, gboolean named,
                                GBytes *bytes, GError **error);

/* The message that refuses an output, given its path. */
#define MW_DESTROYS_INPUT                                                                          \
    "%s: this file is one of the job's inputs, and writing would destroy it; choose another "      \
    "output"

#define MW_IS_LINK "%s: a link may lead out of the folder, and is not written through"

/* The message that refuses to replace a file, given its path. */
#define MW_MAY_HOLD_WORK                                                                           \
    "%s: it exists, and may hold your work; choose another output, or replace it with --force"

/* Gives every staged file its name, and makes its folders; in a sealed context, gives it its `data`
 * in the list of files. Fails before any of that if one would replace a file that it must not:
 * - one that the context has read, but for the subject by the name that it was read by;
 * - under a name that the request did not give, anything but our own untouched and unused output.
 */
gboolean mw_context_commit(MwRequestContext *context, GError **error);

/* Puts the bytes into a result's `file`, unless `total`, all that is sent back, is too much. */
gboolean mw_inline_file(JsonObject *file, GBytes *bytes, gsize total, GError **error);

/* skin.c */

/* Returns a new grid of the cells that lie behind a map's secret doors, or NULL. */
typedef MwGrid *(*MwSecretFinder)(const MwMap *map, GError **error);

/* If the `skin` of `options` has terrains, stores a new array of the context's maps as laid with
 * them, going by `match`, and reports the matches. Otherwise stores NULL. */
gboolean mw_context_skin(MwRequestContext *context, JsonObject *options,
                         MwSecretFinder find_secrets, GPtrArray **skinned, GError **error);

/* formats.c */

typedef struct MwOutputs {
    /* The `outputs`, `format` and `outputOptions` of a request; the last two may be NULL. */
    JsonArray *outputs;
    const char *format;
    JsonObject *options;
    /* For an output that has neither a path nor a format. */
    const char *fallback;
    gboolean renderers_only;
    /* The id of the loader that wins among those of an extension, or NULL. */
    const char *preferred;
    /* The context's map differs from its input's file in nothing but cells. */
    gboolean cells_only;
    /* If the context's map is one level of a file: the map of all of that file, with this level put
     * back, for the formats that hold levels. */
    const MwMap *whole;
    /* Whether the request's `view` is "players". */
    gboolean for_players;
    /* The request's parameters, if they ask for a hex map; or NULL. */
    JsonObject *hexes;
    /* Returns what a writer with MW_PLUGIN_SHOWN_TO_PLAYERS is given for a map, or NULL. It lasts
     * until the next call. */
    const MwMap *(*for_table)(MwRequestContext *context, const MwMap *map, gpointer user,
                              GError **error);
    gpointer user;
    MwSecretFinder find_secrets;
} MwOutputs;

/* Returns whether an output's path, which may be NULL, is a folder for every map. */
gboolean mw_context_is_folder(const MwRequestContext *context, const char *path);

/* Returns a new array of the descriptions of the plugins that could write `output`, or NULL. */
GPtrArray *mw_context_find_writers(MwRequestContext *context, const MwOutputs *outputs,
                                   JsonObject *output, GError **error);

/* Returns the static plugin among such `writers` that suits the map best, or NULL. */
const MwPlugin *mw_context_choose_writer(MwRequestContext *context, const GPtrArray *writers,
                                         const MwMap *map, GError **error);

/* output.c */

/* Refuses, before any work is done, outputs that no plugin could write or no file may take. */
gboolean mw_context_check_outputs(MwRequestContext *context, const MwOutputs *outputs,
                                  GError **error);

/* Stages the context's maps for every output. */
gboolean mw_context_write(MwRequestContext *context, const MwOutputs *outputs, GError **error);

/* Returns the new bytes of `map` as the file `name` in a loader's format, or NULL. Its images are
 * for the caller to write, at their paths from that file. */
GBytes *mw_context_encode(MwRequestContext *context, const char *loader, const char *name,
                          const MwMap *map, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwRequestContext, mw_context_free)
