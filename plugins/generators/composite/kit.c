#include "kit.h"

void
kit_free(Kit *kit)
{
    g_clear_pointer(&kit->map, mw_map_free);
    g_array_unref(kit->grounds);
    g_array_unref(kit->variations);
    g_ptr_array_unref(kit->elements);
    g_free(kit);
}

/* Reldens looks for a sheet in the root folder, by the last part of its path. */
static void
find_sheets(MwMap *map, const char *root)
{
    for (guint i = 0; i < map->tilesets->len; i++) {
        MwTileset *tileset = map->tilesets->pdata[i];
        const char *path = tileset->image ? tileset->image->path : NULL;

        if (!path || g_file_test(path, G_FILE_TEST_EXISTS))
            continue;

        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *nearby = g_build_filename(root, name, NULL);

        if (g_file_test(nearby, G_FILE_TEST_EXISTS)) {
            mw_image_unref(tileset->image);
            tileset->image = mw_image_new_for_path(nearby);
        }
    }
}

static gboolean
pack_sheets(MwJob *job, MwMap *map, GError **error)
{
    g_autoptr(JsonObject) options = json_object_new();

    json_object_set_int_member(options, "factor", mw_job_int(job, "factor"));
    return mw_job_optimize(job, "pack", map, options, error);
}

Kit *
kit_load(MwJob *job, GError **error)
{
    const char *root = mw_job_string(job, "rootFolder");
    g_autofree char *beside = g_build_filename(root, "options", NULL);
    g_autofree char *path =
        mw_job_resolve(job, beside, mw_job_string(job, "compositeElementsFile"));
    g_autoptr(Kit) kit = g_new0(Kit, 1);

    kit->grounds = g_array_new(FALSE, FALSE, sizeof(MwCell));
    kit->variations = g_array_new(FALSE, FALSE, sizeof(MwCell));
    kit->elements = g_ptr_array_new_with_free_func((GDestroyNotify)element_free);
    kit->map = mw_job_load(job, path, error);
    if (!kit->map)
        return NULL;
    find_sheets(kit->map, root);
    if (pack_sheets(job, kit->map, error) && kit_read_roles(kit, error) &&
        kit_read_elements(kit, job, error))
        return g_steal_pointer(&kit);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}
