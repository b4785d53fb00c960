/* One plugin of each kind that does as it is told, good or bad. It is built once for each EDITION,
 * and everything that it makes says which edition made it. */
#include <mapwright/plugin.h>

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define MARK "edition-" G_STRINGIFY(EDITION)
#define MAGIC "PUPPET "

/* Takes 512 MiB and no more, so that a limit that fails costs a test and not the machine. */
static void
hog(void)
{
    g_autoptr(GPtrArray) hoard = g_ptr_array_new_with_free_func(g_free);

    while (hoard->len < 32)
        g_ptr_array_add(hoard, memset(g_malloc(1 << 24), 1, 1 << 24));
}

/* An act that starts with a slash names a pipe: the plugin waits until its writer closes it. */
static gboolean
perform(MwJob *job, const char *act, GError **error)
{
    FILE *gate = *act == '/' ? fopen(act, "r") : NULL;

    if (gate) {
        mw_job_progress(job, 0.5, "waiting");
        fgetc(gate);
        fclose(gate);
    }
    if (g_str_equal(act, "crash"))
        raise(SIGSEGV);
    if (g_str_equal(act, "exit"))
        _exit(3);
    for (volatile gboolean spinning = g_str_equal(act, "spin"); spinning;)
        continue;
    if (g_str_equal(act, "hog"))
        hog();
    for (int step = 1; g_str_equal(act, "report") && step <= 3; step++) {
        g_usleep(60 * G_TIME_SPAN_MILLISECOND);
        mw_job_progress(job, step / 4.0, "reporting");
    }
    if (g_str_equal(act, "fail"))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "it was told to fail");
    return !g_str_equal(act, "sulk");
}

static gboolean
stamp(MwJob *job, const char *act, MwMap *map, GError **error)
{
    MwLayer *layer = mw_map_add_layer(map, MW_LAYER_TILES, MARK);

    mw_grid_set(layer->cells, 0, 0, mw_map_named_cell(map, MARK));
    /* A kind of its own is whole as it comes. A door lacks its place. */
    if (g_str_has_prefix(act, "add-"))
        json_object_set_int_member(mw_map_add_feature(map, act + strlen("add-"), NULL), "tempo",
                                   90);
    return perform(job, act, error);
}

static gboolean
change(MwJob *job, MwMap *map, GError **error)
{
    return stamp(job, mw_job_string(job, "act"), map, error);
}

static gboolean
recognise(GBytes *bytes)
{
    return g_bytes_get_size(bytes) >= strlen(MAGIC) &&
           memcmp(g_bytes_get_data(bytes, NULL), MAGIC, strlen(MAGIC)) == 0;
}

static gboolean
read_map(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

    return stamp(job, recognise(bytes) ? text + strlen(MAGIC) : "fail", map, error);
}

/* Enough is written first for part of it to reach the disk. */
static gboolean
render(MwJob *job, const MwMap *map G_GNUC_UNUSED, MwSink *sink, GError **error)
{
    for (int i = mw_job_int(job, "lines"); i > 0; i--)
        mw_sink_puts(sink, MARK "\n");
    return perform(job, mw_job_string(job, "act"), error);
}

static const MwOption options[] = {
    {"act", .fallback = "behave", .help = "What to do"},
    {"lines", MW_OPTION_INT, .fallback = "1", .max = 1e7, .help = "How much to write"},
    {0},
};

#define PUPPET(what, name, ...)                                                                    \
    static const MwPlugin name = {.kind = (what),                                                  \
                                  .id = "puppet-" #name,                                           \
                                  .version = EDITION,                                              \
                                  .summary = "Does as it is told",                                 \
                                  .options = options,                                              \
                                  __VA_ARGS__}

PUPPET(MW_PLUGIN_LOADER, loader, .extensions = (const char *const[]){"puppet", NULL},
       .recognise = recognise, .read = read_map);
PUPPET(MW_PLUGIN_GENERATOR, generator, .generate = change);
PUPPET(MW_PLUGIN_OPTIMIZER, optimizer, .optimize = change);
PUPPET(MW_PLUGIN_RENDERER, renderer, .extensions = (const char *const[]){"show", NULL},
       .render = render);

MW_MODULE(&loader, &generator, &optimizer, &renderer);
