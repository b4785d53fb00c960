/* Times generators in this process, and prints each one's median seconds:
 *
 *     bench-generate MODULE SIZE SEEDS [ARCHETYPE OPTIONS]
 *
 * SIZE is a preset, the side of a square, or 0 for the archetype's own. OPTIONS is JSON. */
#include "core/host/host.h"

#include <mapwright/json.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void
ignore(const char *event G_GNUC_UNUSED, JsonObject *details G_GNUC_UNUSED,
       gpointer user G_GNUC_UNUSED)
{
}

static int
compare_times(gconstpointer a, gconstpointer b)
{
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

/* One map, from checking its options to freeing it, without the maps behind its stairs. */
static gint64
time_one(const MwPlugin *plugin, const char *size, JsonObject *options, int seed)
{
    gint64 start = g_get_monotonic_time();
    MwRequestContext *context = mw_context_new(&(MwHost){.notify = ignore});
    g_autoptr(GError) error = NULL;
    MwJob job;

    context->seed = seed;
    context->size_name = mw_preset_side(size) ? g_intern_string(size) : NULL;
    context->width = context->size_name ? mw_preset_side(size) : (int)strtol(size, NULL, 10);
    context->height = context->width;
    if (!mw_job_begin(&job, context, plugin, options, &error) ||
        !mw_job_end(&job, plugin->generate(&job, mw_job_first_map(&job), &error), "", &error))
        g_error("%s", error->message);
    mw_context_free(context);
    return g_get_monotonic_time() - start;
}

int
main(int argc, char **argv)
{
    const MwModule *module = argc == 4 || argc == 6 ? mw_module_open(argv[1], NULL) : NULL;
    g_autoptr(JsonObject) options =
        argc == 6 ? mw_json_parse_own(argv[5], strlen(argv[5]), NULL) : NULL;

    if (!module || (argc == 6 && !options))
        return EXIT_FAILURE;
    for (guint i = 0; module->plugins[i]; i++) {
        if (options && !g_str_equal(module->plugins[i]->id, argv[4]))
            continue;

        g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(gint64));

        for (int seed = (int)strtol(argv[3], NULL, 10); seed > 0; seed--) {
            gint64 time = time_one(module->plugins[i], argv[2], options, seed);

            g_array_append_val(times, time);
        }
        g_array_sort(times, compare_times);

        gint64 median = g_array_index(times, gint64, times->len / 2);

        printf("%s %f\n", module->plugins[i]->id, (double)median / G_USEC_PER_SEC);
    }
    return EXIT_SUCCESS;
}
