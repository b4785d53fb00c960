/* A map stamped from the elements of a user's own tileset, as Reldens describes them. */
#include "layout.h"
#include "options.h"

static gboolean
composite_generate(MwJob *job, MwMap *map, GError **error)
{
    g_autofree char *by_seed = g_strdup_printf("random-map-%" G_GUINT64_FORMAT, mw_job_seed(job));
    const char *name = mw_job_string(job, "mapName");
    g_autoptr(Kit) kit = kit_load(job, error);
    g_autoptr(Layout) layout = kit ? layout_new(job, kit, error) : NULL;

    if (!layout)
        return FALSE;
    if (!kit->path && mw_job_int(job, "mainPathSize"))
        mw_job_warn(job, "no path was laid; give a tile the property \"key\" with the value "
                         "\"pathTile\", or add a terrain set called \"path\"");
    mw_set_string(&map->name, name && *name ? name : by_seed);
    mw_set_string(&map->title, mw_job_string(job, "mapTitle"));
    mw_set_string(&map->background, mw_job_string(job, "mapBackgroundColor"));
    layout_draw(layout, map);
    return TRUE;
}

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "composite",
    .version = 1,
    .summary = "A town stamped from your own tileset; --options takes a Reldens config file",
    .options = composite_options,
    .generate = composite_generate,
};

MW_MODULE(&plugin);
