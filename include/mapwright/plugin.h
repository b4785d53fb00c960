/* The plugin ABI, and the one header that a plugin needs. */
#pragma once

#include <mapwright/autotile.h>
#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/map.h>
#include <mapwright/noise.h>
#include <mapwright/option.h>
#include <mapwright/rng.h>
#include <mapwright/search.h>
#include <mapwright/text.h>

G_BEGIN_DECLS

#define MW_ABI_VERSION 1

/* One call of a plugin: its options, and its way to the host. Valid until the call returns. */
typedef struct MwJob MwJob;

typedef enum {
    MW_PLUGIN_LOADER,
    MW_PLUGIN_GENERATOR,
    MW_PLUGIN_OPTIMIZER,
    MW_PLUGIN_RENDERER,
} MwPluginKind;

/* A generator may be called on several threads at once, and beside others. It then changes no
 * global, takes no reference to a part of its options, and has the host run no other plugin. */
#define MW_PLUGIN_REENTRANT 1U
/* An optimizer changes no tileset and no object, so they may stay in the files that they are in. */
#define MW_PLUGIN_CELLS_ONLY 2U
/* Players see what a writer makes, whoever asks for it. It is given each map with traps and secret
 * doors disguised and with only public features; its only hidden layers are those that mark walls.
 */
#define MW_PLUGIN_SHOWN_TO_PLAYERS 4U
/* A writer puts many maps into one file, as a key or a booklet does. A map from a file comes with
 * its place's other floors, and one from a campaign without the tokens and fog of play. */
#define MW_PLUGIN_BINDS_MAPS 8U
/* A writer has glyphs, and no place for a picture. If it writes any of a request's outputs, a
 * loader that declares the option `forGlyphs` gets that as true. */
#define MW_PLUGIN_GLYPHS_ONLY 16U

/* Write it with designated initializers. Later releases fill the reserved slots, where NULL will
 * mean what leaving the feature out means. */
typedef struct {
    MwPluginKind kind;
    /* A generator's rises whenever a seed's result changes. */
    int version;
    /* Lower-case letters, digits and hyphens. */
    const char *id;
    const char *summary;
    const MwOption *options;
    /* Loaders and renderers: lower-case file extensions without the dot, ending in NULL. */
    const char *const *extensions;

    /* A loader has the first two, the third, or all. */
    gboolean (*recognise)(GBytes *bytes);
    gboolean (*read)(MwJob *job, GBytes *bytes, MwMap *map, GError **error);
    gboolean (*write)(MwJob *job, const MwMap *map, MwSink *sink, GError **error);

    /* Fills in an empty map, which comes named "ID-SEED". */
    gboolean (*generate)(MwJob *job, MwMap *map, GError **error);

    gboolean (*optimize)(MwJob *job, MwMap *map, GError **error);

    gboolean (*render)(MwJob *job, const MwMap *map, MwSink *sink, GError **error);
    /* Optional. Of the renderers for an extension, the highest rating draws; without it, 1. */
    int (*rate)(const MwMap *map);

    /* MW_PLUGIN_ flags. */
    gsize flags;

    /* Optional, for a loader that declares `z`: puts `level`, which it has read alone and which may
     * have been changed since, back into `whole`, which it has read from the same file. */
    void (*put_level)(MwMap *whole, const MwMap *level, int z);

    gconstpointer reserved[6];
} MwPlugin;

typedef struct {
    int abi_version;
    /* Ends in NULL. */
    const MwPlugin *const *plugins;
} MwModule;

#define MW_MODULE_SYMBOL "mapwright_module"

/* Defines the one symbol that a plugin file exports: MW_MODULE(&first_plugin, &second_plugin); */
#define MW_MODULE(...)                                                                             \
    static const MwPlugin *const mw_module_plugins[] = {__VA_ARGS__, NULL};                        \
    __attribute__((visibility("default")))                                                         \
    const MwModule mapwright_module = {MW_ABI_VERSION, mw_module_plugins}

/* Returns the checked options, which the job owns, with every default filled in. */
JsonObject *mw_job_options(MwJob *job);

/* Return one declared option; 0, FALSE or NULL if it has no value. The job owns the string. */
int mw_job_int(MwJob *job, const char *name);
double mw_job_number(MwJob *job, const char *name);
gboolean mw_job_bool(MwJob *job, const char *name);
const char *mw_job_string(MwJob *job, const char *name);

/* Tells the client how far the work is, from 0 to 1. */
void mw_job_progress(MwJob *job, double fraction, const char *stage);

/* Adds a warning to the result. A conversion that must lose something says so here. */
void mw_job_warn(MwJob *job, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns an object, which the job owns, that the client gets as the result's `report`. That of a
 * sub-map's job is dropped. */
JsonObject *mw_job_report(MwJob *job);

/* Adds a line for people to the result's `summary`. */
void mw_job_tell(MwJob *job, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For generators. */

guint64 mw_job_seed(MwJob *job);

/* Returns how many levels of optional sub-maps were asked for. */
int mw_job_depth(MwJob *job);

/* Returns whether a size was asked for, and if so stores it. */
gboolean mw_job_size(MwJob *job, int *width, int *height);

/* Returns the preset that the size was asked for by, such as "large"; or NULL. */
const char *mw_job_size_name(MwJob *job);

/* Returns a new empty map, which the job owns and outputs after the first. */
MwMap *mw_job_add_map(MwJob *job, const char *name);

/* Has `text` written as the file `name` into each folder that gets maps of the job. */
void mw_job_add_file(MwJob *job, const char *name, const char *text);

/* Has another generator fill in `map`, with the job's seed, report and summary. With a width of 0
 * it gets no size, and `options` may be NULL. */
gboolean mw_job_generate(MwJob *job, const char *archetype, MwMap *map, int width, int height,
                         JsonObject *options, GError **error);

/* Likewise with another seed, for a generator that keeps the best of several attempts. */
gboolean mw_job_generate_seeded(MwJob *job, const char *archetype, guint64 seed, MwMap *map,
                                int width, int height, JsonObject *options, GError **error);

/* Empties `map`, and drops the maps, report, summary and warnings that the job has made since. */
void mw_job_discard(MwJob *job, MwMap *map);

/* Generates the floors that the job's stairs lead to now, and not when it ends. Returns the job's
 * own array of all its MwMap, or NULL. */
const GPtrArray *mw_job_floors(MwJob *job, GError **error);

/* For generators whose maps open into others. The host generates those, with any archetype. */

/* What a generator with sites may declare, for the host to read. */
#define MW_NESTING_OPTIONS                                                                         \
    {"budget", MW_OPTION_INT, .fallback = "300", .max = 100000,                                    \
     .help = "The most sub-maps to make; other places can be expanded later"},                     \
    {                                                                                              \
        "threads", MW_OPTION_INT,                                                                  \
            .min = 1, .max = 256,                                                                  \
            .help = "Sub-maps made at once, by default one for each core; the result is the same"  \
    }

/* Returns the side of "small", "medium", "large", "huge" or "vast"; 0 for any other word. */
int mw_preset_side(const char *preset);

/* Returns how many cells of a guided map lie along each cell of a guide of that size: 3, but more
 * for a small guide and 2 for a vast one. */
int mw_guided_factor(int width, int height);

/* The most cells along a side of a guide. */
#define MW_LONGEST_GUIDE 96

/* Returns how many cells of a box each cell of its guide stands for, each way. Past 1 a guide is
 * sampled, and has no rivers, which that would break up. */
static inline int
mw_guide_stride(MwRect box)
{
    return (MAX(box.width, box.height) - 1) / MW_LONGEST_GUIDE + 1;
}

typedef struct {
    const char *archetype;
    int width, height;
    /* May be NULL. The site takes a reference, so it must not be changed afterwards. */
    JsonObject *options;
    /* A site behind stairs always gets its map. Any other does as depth and budget allow. */
    MwWay way;
    /* Behind stairs, what its title adds to the stack's, such as "level 2". Otherwise the kind of
     * place that it is named as, such as "inn". */
    const char *label;
    /* A preset such as "large" in place of a width and height, or NULL. */
    const char *size_name;
    /* What people call it, in place of a name that is drawn for its label; or NULL. */
    const char *title;
    gconstpointer reserved[2];
} MwSitePlan;

/* Adds a site, with a seed and names that follow from the job's seed and the sites before it.
 * Returns the target to link its cells to, which the map owns. */
const char *mw_job_add_site(MwJob *job, MwMap *map, const MwSitePlan *plan);

/* How the job's map is reached. Its stairs back should link to `parent`. */
typedef struct {
    /* The name of the map that holds it; NULL for a top map. */
    const char *parent;
    MwWay way;
    int level;
} MwApproach;

/* Returns the approach, which the job owns. */
const MwApproach *mw_job_approach(MwJob *job);

/* Titles the map as that kind of place, unless it has a title. */
void mw_job_title(MwJob *job, MwMap *map, const char *kind);

/* For loaders. Their options serve both reading and writing. One that declares `z` is told in it
 * which level the request asks for, if it asks for one. */

/* Returns another map of the job, which then counts as written; or NULL. */
const MwMap *mw_job_take_map(MwJob *job, const char *name);

/* Returns a new path for `reference` as it stands in the file at `from`; if `from` is NULL, in the
 * file being read. Backslashes count as slashes. */
char *mw_job_resolve(MwJob *job, const char *from, const char *reference);

/* Has the image written beside the file being written. Returns its file name, which the job owns;
 * for an image whose file is missing, the relative path to where that should be. */
const char *mw_job_attach(MwJob *job, MwImage *image, GError **error);

/* Returns a new path that leads from the file being written to where the relative `reference` leads
 * from the request's input. It stays as it is unless both are files on the disk. */
char *mw_job_redirect(MwJob *job, const char *reference);

/* Returns whether the file being written is the one that was read, and only cells have changed. It
 * should then go on referring to the files that it referred to. */
gboolean mw_job_updates_input(MwJob *job);

/* Returns whether the request's maps are for players. Their secrets are gone by then. */
gboolean mw_job_is_for_players(MwJob *job);

/* Warns of whatever `map` carries for formats other than `family`. */
void mw_job_warn_uncarried(MwJob *job, const MwMap *map, const char *family);

/* For renderers of glyphs, which declare MW_THEME_OPTION. */

#define MW_THEME_OPTION                                                                            \
    {                                                                                              \
        "theme", MW_OPTION_ANY,                                                                    \
            .help = "ansi-16, cogmind, fortress-pixel, or your own as a JSON file or object; "     \
                    "by default the map's own, or ansi-16"                                         \
    }

/* Returns the theme to draw `map` in, which lasts as long as the job; or NULL. */
const MwTheme *mw_job_theme(MwJob *job, const MwMap *map, GError **error);

/* What any plugin may ask of the host. `options` may be NULL. A plugin reaches files only through
 * these, because a browser's job has no disk: just the files that came with it. */

/* Returns whether there is a file to read at `path`. */
gboolean mw_job_finds(MwJob *job, const char *path);

/* Returns the new bytes of a file, or NULL. No output of the job will then replace it unasked. */
GBytes *mw_job_read(MwJob *job, const char *path, GError **error);

/* Reads and decodes an image from a file, unless that has been done. Its pixels are shared with
 * other jobs, and must not be changed. */
gboolean mw_job_decode(MwJob *job, MwImage *image, GError **error);

/* Returns a new map read by whichever loader recognises the file, or NULL. */
MwMap *mw_job_load(MwJob *job, const char *path, GError **error);

gboolean mw_job_optimize(MwJob *job, const char *optimizer, MwMap *map, JsonObject *options,
                         GError **error);

/* Returns the new bytes that a renderer makes of `map`, or NULL. */
GBytes *mw_job_render(MwJob *job, const char *renderer, const MwMap *map, JsonObject *options,
                      GError **error);

G_END_DECLS
