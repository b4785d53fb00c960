/* The manifest of version 3. */
#include "voxels.h"

#include <string.h>

#define DEFAULT_NAME "Untitled"

static JsonObject *
need_object(JsonObject *parent, const char *name)
{
    JsonObject *object = mw_json_peek_object(parent, name);

    return object ? object : mw_json_add_object(parent, name);
}

/* Returns a new array of the id for each palette entry. The blocks in use are numbered from 1, in
 * the order of their names. */
static guint32 *
register_blocks(const MwMap *levels, GStrv blocks, JsonObject *registry)
{
    g_autofree gboolean *used = mw_map_used_tiles(levels);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    guint32 *ids = g_new0(guint32, levels->palette->len);

    for (guint i = 1; i < levels->palette->len; i++)
        if (used[i])
            g_hash_table_insert(numbers, blocks[i], NULL);

    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(numbers), (GCompareFunc)strcmp);

    json_object_set_string_member(registry, "0", GEMAP_AIR);
    for (GList *name = names; name; name = name->next) {
        guint id = json_object_get_size(registry);
        g_autofree char *key = g_strdup_printf("%u", id);

        json_object_set_string_member(registry, key, name->data);
        g_hash_table_insert(numbers, name->data, GUINT_TO_POINTER(id));
    }
    for (guint i = 1; i < levels->palette->len; i++)
        ids[i] = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, blocks[i]));
    return ids;
}

/* Notes the tiles that became legacy blocks. Returns a new array of their names, sorted. */
static JsonArray *
note_unknown_tiles(const Stack *stack, GStrv blocks)
{
    g_autoptr(GList) names = NULL;
    JsonArray *unknown = json_array_new();

    for (guint i = 1; i < stack->levels->palette->len; i++) {
        char *name = mw_map_tile(stack->levels, i)->name;

        if (mw_catalog_find(name) || g_str_equal(name, blocks[i]))
            continue;
        json_object_set_string_member(need_object(stack->notes, "blocks"), blocks[i], name);
        names = g_list_prepend(names, name);
    }
    names = g_list_sort(names, (GCompareFunc)strcmp);
    for (GList *name = names; name; name = name->next)
        json_array_add_string_element(unknown, name->data);
    return unknown;
}

static void
record_migration(MwJob *job, const Stack *stack, int source, JsonArray *unknown,
                 JsonObject *metadata)
{
    JsonObject *migration = mw_json_add_object(metadata, "migration");
    JsonObject *report = mw_json_add_object(migration, "report");
    g_autofree char *format = g_strdup_printf("gemap-v%d", source);
    gsize voxels = 0;

    for (guint i = 0; i < stack->levels->layers->len; i++)
        voxels += mw_grid_count(((const MwLayer *)stack->levels->layers->pdata[i])->cells);
    json_object_set_string_member(migration, "mode", mw_job_string(job, "mode"));
    json_object_set_string_member(migration, "sourceFormat", format);
    json_object_set_object_member(migration, "layerZ", json_object_ref(stack->layer_z));
    mw_json_copy_member(report, migration, "mode");
    json_object_set_int_member(report, "sourceVersion", source);
    json_object_set_int_member(report, "outputVoxelCount", (gint64)voxels);
    json_object_set_int_member(report, "overwrittenTileCount", (gint64)stack->overwritten);
    json_object_set_array_member(report, "skippedHiddenLayers", json_array_ref(stack->skipped));
    json_object_set_array_member(report, "unknownTileIds", json_array_ref(unknown));
    mw_json_copy_member(mw_job_report(job), metadata, "migration");
}

/* The members of version 2 that version 3 has no place for. */
static void
note_members(const MwMap *map, const Stack *stack)
{
    g_autoptr(JsonObject) members = mw_json_clone(mw_json_peek_object(map->carried, GEMAP_FAMILY));

    json_object_remove_member(members, GEMAP_NOTES);
    if (json_object_get_size(members))
        json_object_set_object_member(stack->notes, "members", g_steal_pointer(&members));
    /* A new map has the default. */
    if (map->tile_width != stack->levels->tile_width)
        json_object_set_int_member(stack->notes, "tileSize", map->tile_width);
}

static void
write_header(MwJob *job, const MwMap *map, const Stack *stack, GStrv blocks, JsonObject *manifest)
{
    int source = gemap_source(map);
    JsonObject *metadata = need_object(manifest, "metadata");
    g_autoptr(JsonArray) unknown = note_unknown_tiles(stack, blocks);
    const char *name = map->title || source ? map->title : map->name;

    json_object_set_string_member(need_object(manifest, "world"), "name",
                                  name && *name ? name : DEFAULT_NAME);
    if (map->theme)
        json_object_set_string_member(need_object(metadata, "appearance"), "themeId", map->theme);
    if (gemap_is_legacy(map))
        record_migration(job, stack, source, unknown, metadata);
    note_members(map, stack);
    mw_file_version_write(stack->notes);
    if (json_object_get_size(stack->notes))
        json_object_set_object_member(metadata, GEMAP_NOTES, json_object_ref(stack->notes));
    if (json_object_get_size(metadata) == 0)
        json_object_remove_member(manifest, "metadata");
}

gboolean
gemap_write_voxels(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    g_auto(Stack) stack = gemap_stack(job, map);
    g_auto(GStrv) blocks = gemap_name_blocks(stack.levels, !gemap_is_legacy(map));
    g_autoptr(GHashTable) entries = gemap_entries_new();
    g_autoptr(JsonObject) manifest = json_object_new();

    gemap_warn_of_losses(job, map);
    mw_json_merge(manifest, mw_json_peek_object(stack.notes, "manifest"));
    json_object_remove_member(stack.notes, "manifest");
    write_header(job, map, &stack, blocks, manifest);

    g_autofree guint32 *ids =
        register_blocks(stack.levels, blocks, mw_json_add_object(manifest, "blockRegistry"));

    if (!gemap_check_manifest(manifest, error) ||
        !gemap_write_regions(stack.levels, ids, entries, mw_json_add_object(manifest, "regions"),
                             error))
        return FALSE;
    gemap_add_entry(entries, GEMAP_MANIFEST, GEMAP_MANIFEST_CONSTANTS, manifest);

    g_autoptr(GBytes) archive = gemap_zip(entries, error);

    if (!archive)
        return FALSE;
    if (!gemap_check_archive(archive, gemap_limits(job), error))
        return mw_fail_in(error, "no reader would take this archive: ");
    mw_sink_write(sink, g_bytes_get_data(archive, NULL), g_bytes_get_size(archive));
    return TRUE;
}
