/* Times the skinning of generated maps in this process, and prints the median seconds:
 *
 *     bench-skin MODULE ARCHETYPE SIDE SEEDS TILED_MODULE SKIN
 *
 * The skin's file is read and decoded beforehand. All else is timed anew for each map: the lookup,
 * the matching, the tiles, and the art that the skin lacks. */
#include "core/draw/skin/terrain-skin.h"
#include "core/host/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void
ignore(const char *event G_GNUC_UNUSED, JsonObject *details G_GNUC_UNUSED,
       gpointer user G_GNUC_UNUSED)
{
}

static int
compare_times(gconstpointer a, gconstpointer b)
{
    return (*(const clock_t *)a > *(const clock_t *)b) -
           (*(const clock_t *)a < *(const clock_t *)b);
}

static const MwPlugin *
find_plugin(const char *path, const char *id)
{
    const MwModule *module = mw_module_open(path, NULL);

    for (guint i = 0; module && module->plugins[i]; i++)
        if (g_str_equal(module->plugins[i]->id, id))
            return module->plugins[i];
    g_error("%s has no plugin %s", path, id);
}

/* Returns a new map with its sheets decoded. */
static MwMap *
read_skin(MwRequestContext *context, const MwPlugin *loader, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = mw_context_read(context, path, FALSE, &error);
    MwMap *map = mw_map_new("skin");
    MwJob job;
    gboolean done = bytes && mw_job_begin(&job, context, loader, NULL, &error);

    job.path = path;
    done = done && loader->read(&job, bytes, map, &error);
    for (guint i = 0; done && i < map->tilesets->len; i++)
        done = mw_job_decode(&job, ((MwTileset *)map->tilesets->pdata[i])->image, &error);
    if (!done || !mw_job_end(&job, done, path, &error))
        g_error("%s", error->message);
    return map;
}

static clock_t
time_one(char **argv, int seed)
{
    const MwPlugin *generator = find_plugin(argv[1], argv[2]);
    const MwHost host = {.notify = ignore};
    g_autoptr(MwRequestContext) context = mw_context_new(&host);
    g_autoptr(GError) error = NULL;
    MwMap *source = read_skin(context, find_plugin(argv[5], "tiled-tmx"), argv[6]);
    MwJob job;

    context->seed = seed;
    context->width = context->height = (int)strtol(argv[3], NULL, 10);
    if (!mw_job_begin(&job, context, generator, NULL, &error) ||
        !mw_job_end(&job, generator->generate(&job, mw_job_first_map(&job), &error), "", &error))
        g_error("%s", error->message);

    clock_t start = clock();
    g_autoptr(MwTerrainSkin) skin = mw_terrain_skin_new(source, NULL, &error);
    g_autoptr(MwMap) map =
        skin ? mw_terrain_skin_apply(skin, context->maps->pdata[0], NULL, &error) : NULL;

    if (!map)
        g_error("%s", error->message);
    return clock() - start;
}

int
main(int argc, char **argv)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(clock_t));

    for (int seed = argc == 7 ? (int)strtol(argv[4], NULL, 10) : 0; seed > 0; seed--) {
        clock_t time = time_one(argv, seed);

        g_array_append_val(times, time);
    }
    if (!times->len)
        return EXIT_FAILURE;
    g_array_sort(times, compare_times);

    clock_t median = g_array_index(times, clock_t, times->len / 2);

    printf("%f\n", (double)median / CLOCKS_PER_SEC);
    return EXIT_SUCCESS;
}
