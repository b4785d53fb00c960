/* Loads a composite and packs its sheets, once for all the maps that are made from it. */
#include "kit.h"

/* With kit_option_names, these tell one kit from another. */
static const char *const shaping_options[] = {
    "compositeElementsFile",
    "rootFolder",
    "factor",
    "transparentColor",
    "collisionLayersForPaths",
    "expandElementsSize",
    "applyPathsInnerWalls",
    "applyPathsOuterWalls",
    "pathsInnerWallsTilesKey",
    "pathsOuterWallsTilesKey",
    NULL,
};

static void
kit_free(Kit *kit)
{
    g_clear_pointer(&kit->map, mw_map_free);
    g_free(kit->path);
    json_object_unref(kit->options);
    g_array_unref(kit->grounds);
    g_array_unref(kit->variations);
    surface_clear(&kit->road);
    g_ptr_array_unref(kit->stamps);
    g_ptr_array_unref(kit->spots);
    g_free(kit);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Kit, kit_free)

GHashTable *
kits_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)kit_free);
}

/* Reldens looks for a sheet in the root folder, by the last part of its path. */
static void
find_sheets(MwJob *job, MwMap *map, const char *root)
{
    for (guint i = 0; i < map->tilesets->len; i++) {
        MwTileset *tileset = map->tilesets->pdata[i];
        const char *path = tileset->image ? tileset->image->path : NULL;

        if (!path || mw_job_finds(job, path))
            continue;

        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *nearby = g_build_filename(root, name, NULL);

        if (mw_job_finds(job, nearby)) {
            mw_image_unref(tileset->image);
            tileset->image = mw_image_new_for_path(nearby);
        }
    }
}

static gboolean
pack_sheets(const Kit *kit, MwJob *job, GError **error)
{
    g_autoptr(JsonObject) options = json_object_new();

    mw_json_copy_member(options, kit->options, "factor");
    mw_json_copy_member(options, kit->options, "transparentColor");
    return mw_job_optimize(job, "pack", kit->map, options, error);
}

static gboolean
read_composite(Kit *kit, MwJob *job, const char *name, GError **error)
{
    kit->path = kit_resolve(job, kit->options, name);
    kit->map = mw_job_load(job, kit->path, error);
    if (!kit->map)
        return FALSE;
    find_sheets(job, kit->map, mw_json_peek_string(kit->options, "rootFolder"));
    kit_group_layers(kit, job);
    return (kit_read_roles(kit, job, error) && pack_sheets(kit, job, error)) ||
           mw_fail_in(error, "%s: ", kit->path);
}

static gboolean
read_kit(Kit *kit, MwJob *job, GError **error)
{
    const char *composite = option_text(kit->options, "compositeElementsFile");

    if (composite)
        return read_composite(kit, job, composite, error);
    if (!mw_json_member(kit->options, "layerElementsFiles"))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "compositeElementsFile is missing: name a composite, or give "
                       "layerElementsFiles and tileSheetPath");
    /* Gids stay those of the sheet, unless it is to be enlarged. */
    return kit_read_files(kit, job, error) && kit_read_roles(kit, job, error) &&
           (option_int(kit->options, "factor") == 1 || pack_sheets(kit, job, error));
}

static char *
make_key(JsonObject *options)
{
    g_autoptr(JsonObject) key = json_object_new();

    for (const char *const *name = kit_option_names; *name; name++)
        mw_json_copy_member(key, options, *name);
    for (const char *const *name = shaping_options; *name; name++)
        mw_json_copy_member(key, options, *name);
    return mw_json_object_text(key);
}

const Kit *
kit_find(GHashTable *kits, MwJob *job, JsonObject *options, GError **error)
{
    g_autofree char *key = make_key(options);

    if (g_hash_table_contains(kits, key))
        return g_hash_table_lookup(kits, key);

    g_autoptr(Kit) kit = g_new0(Kit, 1);

    kit->options = mw_json_clone(options);
    kit->grounds = g_array_new(FALSE, FALSE, sizeof(MwCell));
    kit->variations = g_array_new(FALSE, FALSE, sizeof(MwCell));
    kit->stamps = g_ptr_array_new_with_free_func((GDestroyNotify)stamp_free);
    kit->spots = g_ptr_array_new_with_free_func((GDestroyNotify)spot_free);
    if (!read_kit(kit, job, error))
        return NULL;
    for (guint i = 0; i < kit->stamps->len; i++) {
        Stamp *stamp = kit->stamps->pdata[i];

        if (stamp->box.width)
            stamp->box = mw_rect_grow(stamp->box, option_int(options, "expandElementsSize"));
        stamp_survey(stamp);
    }
    g_hash_table_insert(kits, g_steal_pointer(&key), kit);
    return g_steal_pointer(&kit);
}
