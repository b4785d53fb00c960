/* The manifest of version 3. */
#include "voxels.h"

/* Returns a new table of the new name of each id's tile, or NULL. `former` has the tiles that
 * blocks were made from. */
static GHashTable *
read_registry(JsonObject *registry, JsonObject *former, GError **error)
{
    g_autoptr(GHashTable) tiles = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) keys = json_object_get_members(registry);

    if (g_strcmp0(mw_json_peek_string(registry, "0"), GEMAP_AIR) != 0) {
        mw_json_set_mismatch(error, "block 0", mw_json_member(registry, "0"), GEMAP_AIR);
        return NULL;
    }
    for (GList *key = keys; key; key = key->next) {
        const char *block = mw_json_peek_string(registry, key->data);
        gint64 id;

        if (!gemap_parse_key(key->data, 1, &id) || id < 0 || id > G_MAXUINT32)
            return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                                "a block's id is \"%.40s\"; expected a plain number from 0 to %u",
                                (char *)key->data, G_MAXUINT32);
        if (!block || !gemap_is_block_name(block)) {
            mw_json_set_mismatch(error, key->data, mw_json_member(registry, key->data),
                                 "namespace:path in lower case");
            g_prefix_error(error, "block ");
            return NULL;
        }
        if (!g_hash_table_add(seen, (gpointer)block))
            return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "two blocks are called %.200s",
                                block);

        const char *tile = mw_json_peek_string(former, block);

        g_hash_table_insert(tiles, GUINT_TO_POINTER((guint32)id),
                            g_strdup(tile && *tile ? tile : gemap_tile_of_block(block)));
    }
    return g_steal_pointer(&tiles);
}

static void
drop_if_empty(JsonObject *parent, const char *name)
{
    JsonObject *member = mw_json_peek_object(parent, name);

    if (member && json_object_get_size(member) == 0)
        json_object_remove_member(parent, name);
}

/* Takes the title, the theme and our member out of the manifest. */
static gboolean
read_header(MwMap *map, JsonObject *manifest, JsonObject **notes, GError **error)
{
    JsonObject *world = gemap_need_object(manifest, "world", error);
    const char *name = mw_json_peek_string(world, "name");
    JsonObject *metadata = mw_json_peek_object(manifest, "metadata");
    JsonObject *appearance = mw_json_peek_object(metadata, "appearance");

    if (!world || !gemap_check_manifest(manifest, error))
        return FALSE;
    if (!name || !*name)
        return mw_json_mismatch(error, "world.name", mw_json_member(world, "name"), "some text");
    if (json_object_has_member(manifest, "metadata") &&
        !gemap_need_object(manifest, "metadata", error))
        return FALSE;
    if (!mw_file_version_check(mw_json_peek_object(metadata, GEMAP_NOTES), error))
        return mw_fail_in(error, "metadata: " GEMAP_NOTES ": ");
    map->title = g_strdup(name);
    json_object_remove_member(world, "name");
    map->theme = g_strdup(mw_json_peek_string(appearance, "themeId"));
    if (map->theme)
        json_object_remove_member(appearance, "themeId");
    if (mw_json_peek_object(metadata, GEMAP_NOTES)) {
        *notes = json_object_ref(mw_json_peek_object(metadata, GEMAP_NOTES));
        json_object_remove_member(metadata, GEMAP_NOTES);
    }
    drop_if_empty(metadata, "appearance");
    drop_if_empty(manifest, "metadata");
    drop_if_empty(manifest, "world");
    return TRUE;
}

/* Levels that were made from layers become those layers again. */
static gboolean
restore_layers(MwJob *job, MwMap *map, JsonArray *layers, GError **error)
{
    for (guint i = 0; i < mw_json_length(layers); i++) {
        MwFields fields = {.object = json_array_get_object_element(layers, i), .error = error};
        int z = 0;
        int wanted;

        mw_fields_int(&fields, "z", G_MININT, G_MAXINT, &z);
        if (!fields.failed && gemap_wanted_level(job, &wanted) && z != wanted)
            continue;
        if (fields.failed || !gemap_read_layer(gemap_level_layer(map, z), fields.object, error))
            return mw_fail_in(error, "layers[%u]: ", i);
    }
    return TRUE;
}

/* Levels are floors, which would make no sense drawn over each other. */
static void
show_one_level(MwJob *job, MwMap *map)
{
    int home = gemap_home_level(map);
    MwLayer **layers = (MwLayer **)map->layers->pdata;
    guint count = map->layers->len;

    for (guint i = 0; i < count; i++)
        layers[i]->visible = layers[i]->z == home;
    if (count > 1)
        mw_job_warn(job,
                    "it has %u levels, from %d to %d; level %d is shown and the rest are hidden "
                    "layers; --z N reads one alone",
                    count, layers[0]->z, layers[count - 1]->z, home);
}

static gboolean
read_levels(MwJob *job, MwMap *map, JsonObject *notes, GError **error)
{
    MwFields fields = {.object = notes, .error = error};
    g_autoptr(JsonArray) layers = NULL;
    g_autoptr(JsonObject) rest = json_object_new();

    mw_fields_objects(&fields, "layers", &layers);
    mw_fields_object(&fields, "members", &rest);
    mw_fields_int(&fields, "tileSize", 1, MW_MAX_TILE_SIDE, &map->tile_width);
    map->tile_height = map->tile_width;
    if (fields.failed || !restore_layers(job, map, layers, error))
        return FALSE;
    if (!layers)
        show_one_level(job, map);
    if (map->layers->len == 0)
        gemap_level_layer(map, mw_job_int(job, "z"));
    if (!gemap_read_under(map, notes, error) || !gemap_read_notes(job, map, notes, rest, error))
        return FALSE;
    gemap_move_ground_down(map);
    mw_carry(&map->carried, GEMAP_FAMILY, rest);

    MwLayer *first = map->layers->pdata[0];

    if (!layers && map->layers->len == 1 && first->z == 0) {
        mw_set_string(&first->name, GEMAP_FLAT_LAYER);
        mw_set_string(&first->key, NULL);
    }
    return gemap_read_hidden(job, map, notes, error);
}

gboolean
gemap_read_voxels(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    g_autoptr(GHashTable) entries = gemap_unzip(bytes, gemap_limits(job), error);
    g_autoptr(JsonObject) notes = NULL;
    int z;

    if (!entries)
        return FALSE;

    g_autoptr(JsonObject) manifest =
        gemap_parse_entry(entries, GEMAP_MANIFEST, GEMAP_MANIFEST_CONSTANTS, error);
    JsonObject *regions = manifest ? gemap_need_object(manifest, "regions", error) : NULL;
    JsonObject *registry = regions ? gemap_need_object(manifest, "blockRegistry", error) : NULL;
    g_autoptr(GHashTable) tiles =
        registry && read_header(map, manifest, &notes, error)
            ? read_registry(registry, mw_json_peek_object(notes, "blocks"), error)
            : NULL;

    if (!tiles)
        return mw_fail_in(error, GEMAP_MANIFEST ": ");
    if (gemap_as_renderer(job) && !gemap_wanted_level(job, &z))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "a version 3 map is drawn one level at a time, so z is required");
    if (!gemap_read_regions(job, map, entries, regions, tiles, error))
        return FALSE;
    if (map->layers->len == 0 && gemap_wanted_level(job, &z))
        mw_job_warn(job, "it has nothing on level %d", z);
    json_object_remove_member(manifest, "regions");
    json_object_remove_member(manifest, "blockRegistry");
    if (!notes)
        notes = json_object_new();
    json_object_set_object_member(notes, "manifest", json_object_ref(manifest));
    return read_levels(job, map, notes, error) ||
           mw_fail_in(error, GEMAP_MANIFEST ": metadata: " GEMAP_NOTES ": ");
}
