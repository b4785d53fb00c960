/* Times generators in this process: generate MODULE SIDE SEEDS prints each one's median seconds. */
#include "core/host/host.h"

#include <stdio.h>
#include <stdlib.h>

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
time_one(const MwPlugin *plugin, int side, int seed)
{
    gint64 start = g_get_monotonic_time();
    MwRequestContext *context = mw_context_new(&(MwHost){.notify = ignore});
    g_autoptr(GError) error = NULL;
    MwJob job;

    context->seed = seed;
    context->width = context->height = side;
    if (!mw_job_begin(&job, context, plugin, NULL, &error) ||
        !mw_job_end(&job, plugin->generate(&job, mw_job_first_map(&job), &error), "", &error))
        g_error("%s", error->message);
    mw_context_free(context);
    return g_get_monotonic_time() - start;
}

int
main(int argc, char **argv)
{
    const MwModule *module = argc == 4 ? mw_module_open(argv[1], NULL) : NULL;

    if (!module)
        return EXIT_FAILURE;
    for (guint i = 0; module->plugins[i]; i++) {
        g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(gint64));

        for (int seed = (int)strtol(argv[3], NULL, 10); seed > 0; seed--) {
            gint64 time = time_one(module->plugins[i], (int)strtol(argv[2], NULL, 10), seed);

            g_array_append_val(times, time);
        }
        g_array_sort(times, compare_times);

        gint64 median = g_array_index(times, gint64, times->len / 2);

        printf("%s %f\n", module->plugins[i]->id, (double)median / G_USEC_PER_SEC);
    }
    return EXIT_SUCCESS;
}
