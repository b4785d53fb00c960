#include "voxels.h"

#include <string.h>

typedef struct {
    const guint32 *ids;
    GHashTable *entries;
    /* The JsonObject of each region, by its key. */
    JsonObject *regions;
    Chunk chunk;
} Writer;

/* The levels of one height of chunks; NULL for one that is all air. */
typedef struct {
    int z;
    const MwGrid *planes[CHUNK_SIDE];
} Slab;

static JsonObject *
find_region(Writer *writer, MwPoint at)
{
    g_autofree char *key = g_strdup_printf("%d,%d", at.x, at.y);
    JsonObject *region = mw_json_peek_object(writer->regions, key);

    if (!region) {
        region = mw_json_add_object(writer->regions, key);
        mw_json_add_object(region, "sections");
        mw_json_add_object(region, "chunks");
    }
    return region;
}

static void
describe_chunk(JsonObject *record, const Chunk *chunk, const char *name)
{
    JsonArray *palette = mw_json_add_array(record, "palette");

    for (guint i = 0; i < chunk->count; i++)
        json_array_add_int_element(palette, chunk->palette[i]);
    json_object_set_int_member(record, "bits", chunk_bits(chunk->count));
    json_object_set_string_member(record, "data", name);
}

/* `at` is in chunks. */
static void
write_section(Writer *writer, const Slab *slab, MwPoint at)
{
    guint32 blocks[CHUNK_CELLS] = {0};
    char id[BLAKE3_HEX_SIZE];

    for (int row = 0; row < CHUNK_PLANE; row++)
        if (slab->planes[row / CHUNK_SIDE])
            mw_grid_read_row(slab->planes[row / CHUNK_SIDE], at.x * CHUNK_SIDE,
                             at.y * CHUNK_SIDE + row % CHUNK_SIDE, CHUNK_SIDE,
                             blocks + (gsize)row * CHUNK_SIDE);
    for (int i = 0; i < CHUNK_CELLS; i++)
        blocks[i] = writer->ids[MW_CELL_INDEX(blocks[i])];

    g_autoptr(GBytes) data = chunk_pack(&writer->chunk, blocks);

    chunk_id(&writer->chunk, data, id);

    MwPoint place = {at.x >> REGION_SHIFT, at.y >> REGION_SHIFT};
    JsonObject *region = find_region(writer, place);
    g_autofree char *name = g_strconcat("chunks/", id, ".bin", NULL);
    g_autofree char *key =
        g_strdup_printf("%d,%d,%d", slab->z, at.x & (REGION_SIDE - 1), at.y & (REGION_SIDE - 1));

    json_object_set_string_member(mw_json_peek_object(region, "sections"), key, id);
    if (g_hash_table_insert(writer->entries,
                            g_strdup_printf(GEMAP_REGION_FOLDER "%s", place.x, place.y, name),
                            g_bytes_ref(data)))
        describe_chunk(mw_json_add_object(mw_json_peek_object(region, "chunks"), id),
                       &writer->chunk, name);
}

static gboolean
write_slab(Writer *writer, const Slab *slab, GError **error)
{
    g_autoptr(MwGrid) filled = mw_grid_new();

    for (int i = 0; i < CHUNK_SIDE; i++) {
        if (!slab->planes[i])
            continue;

        g_auto(MwGridIter) cell = mw_grid_iter(slab->planes[i]);

        while (mw_grid_next(&cell))
            mw_grid_set(filled, cell.x >> CHUNK_SHIFT, cell.y >> CHUNK_SHIFT, 1);
    }

    g_auto(MwGridIter) it = mw_grid_iter(filled);

    while (mw_grid_next(&it)) {
        write_section(writer, slab, (MwPoint){it.x, it.y});
        if (g_hash_table_size(writer->entries) + json_object_get_size(writer->regions) >=
            gemap_default_limits.entries)
            return mw_fail(error, MW_ERROR_LIMIT,
                           "the map needs more than the %u entries that a version 3 archive may "
                           "have; --format gemap writes version 2",
                           gemap_default_limits.entries);
    }
    return TRUE;
}

/* Moves each region to its entry, and leaves the entry's name in its place. */
static void
file_regions(JsonObject *regions, GHashTable *entries)
{
    g_autoptr(GList) keys = json_object_get_members(regions);

    for (GList *each = keys; each; each = each->next) {
        MwPoint at;

        mw_cell_parse(each->data, &at);

        g_autofree char *constants = g_strdup_printf(GEMAP_REGION_CONSTANTS, at.x, at.y);
        g_autofree char *path = g_strdup_printf(GEMAP_REGION_FOLDER "region.json", at.x, at.y);

        gemap_add_entry(entries, path, constants, mw_json_peek_object(regions, each->data));
        json_object_set_string_member(regions, each->data, path);
    }
}

gboolean
gemap_write_regions(const MwMap *levels, const guint32 *ids, GHashTable *entries,
                    JsonObject *regions, GError **error)
{
    Writer writer = {ids, entries, regions};
    MwLayer *const *layers = (MwLayer **)levels->layers->pdata;

    for (guint i = 0; i < levels->layers->len;) {
        Slab slab = {layers[i]->z >> CHUNK_SHIFT};

        for (; i < levels->layers->len && layers[i]->z >> CHUNK_SHIFT == slab.z; i++)
            slab.planes[layers[i]->z & (CHUNK_SIDE - 1)] = layers[i]->cells;
        if (!write_slab(&writer, &slab, error))
            return FALSE;
    }
    file_regions(regions, entries);
    return TRUE;
}
