/* Every region is checked before a cell is set, since sections that share a chunk let a small file
 * ask for any number of cells. */
#include "voxels.h"

#include <string.h>

/* In the 16x16 squares that a layer is made of. */
#define MAX_PLANES (1 << 18)
#define MAX_LEVELS 4096

typedef struct {
    Chunk chunk;
    /* A bit for each of its levels that is not all air. */
    guint planes;
    gboolean used;
} Record;

typedef struct {
    Section at;
    const Record *record;
    /* Those of the record's that are wanted. */
    guint planes;
} Placement;

typedef struct {
    MwJob *job;
    GHashTable *entries, *tiles;
    GPtrArray *records;
    GArray *placements;
    gsize planes;
} Reader;

static gboolean
is_whole(JsonNode *node, gint64 *number)
{
    return node && !mw_json_to_string(node) && mw_json_to_int(node, number);
}

static gboolean
read_palette(const Reader *reader, JsonObject *entry, Chunk *chunk, GError **error)
{
    JsonArray *palette = mw_json_peek_array(entry, "palette");
    gint64 number = -1;

    chunk->count = mw_json_length(palette);
    if (chunk->count < 1 || chunk->count > CHUNK_CELLS)
        return mw_json_mismatch(error, "palette", mw_json_member(entry, "palette"),
                                "a list of 1 to 4096 block ids");
    for (guint i = 0; i < chunk->count; i++) {
        gint64 before = number;

        if (!is_whole(json_array_get_element(palette, i), &number) || number <= before ||
            number > G_MAXUINT32)
            return mw_json_mismatch(error, "palette", mw_json_member(entry, "palette"),
                                    "block ids in rising order");
        chunk->palette[i] = (guint32)number;
        if (!g_hash_table_contains(reader->tiles, GUINT_TO_POINTER(chunk->palette[i])))
            return mw_fail(error, MW_ERROR_INVALID_INPUT, "block %u is not in blockRegistry",
                           chunk->palette[i]);
    }
    if (number == 0)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "it is all air, and so must be left out");
    if (!is_whole(mw_json_member(entry, "bits"), &number) || number != chunk_bits(chunk->count))
        return mw_json_mismatch(error, "bits", mw_json_member(entry, "bits"),
                                "the least width that indexes the palette");
    return TRUE;
}

static gboolean
read_record(const Reader *reader, const char *folder, const char *id, JsonObject *entry,
            Record *record, GError **error)
{
    g_autofree char *name = g_strconcat("chunks/", id, ".bin", NULL);
    g_autofree char *path = g_strconcat(folder, name, NULL);
    GBytes *data = g_hash_table_lookup(reader->entries, path);
    Chunk *chunk = &record->chunk;
    char hash[BLAKE3_HEX_SIZE];

    if (!gemap_ban(entry, (const char *const[]){"refCount", "subpalette", NULL}, error) ||
        !read_palette(reader, entry, chunk, error))
        return FALSE;
    if (g_strcmp0(mw_json_peek_string(entry, "data"), name) != 0)
        return mw_json_mismatch(error, "data", mw_json_member(entry, "data"), "chunks/ID.bin");
    if (!data)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "the archive lacks its data");
    if (!chunk_unpack(chunk, data, error))
        return FALSE;
    chunk_id(chunk, data, hash);
    if (!g_str_equal(hash, id))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "it is damaged: its hash is %s", hash);
    for (guint i = 0; i < CHUNK_CELLS; i++)
        record->planes |= (guint)(chunk->palette[chunk->indexes[i]] != 0) << i / CHUNK_PLANE;
    return TRUE;
}

static gboolean
read_section(Reader *reader, MwPoint region, const char *key, Record *record, GError **error)
{
    const int farthest = MW_MAX_COORDINATE / CHUNK_SIDE;
    gint64 numbers[3];
    int z;

    if (!gemap_parse_key(key, 3, numbers) || numbers[0] < G_MININT / CHUNK_SIDE ||
        numbers[0] > G_MAXINT / CHUNK_SIDE || MIN(numbers[1], numbers[2]) < 0 ||
        MAX(numbers[1], numbers[2]) >= REGION_SIDE)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "expected three plain numbers, the last two from 0 to 31");
    if (!record)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "it names no record of \"chunks\"");

    Section at = {(int)numbers[0], region.x * REGION_SIDE + (int)numbers[1],
                  region.y * REGION_SIDE + (int)numbers[2]};
    Placement placement = {at, record, record->planes};

    if (MIN(at.x, at.y) < -farthest || MAX(at.x, at.y) >= farthest)
        return mw_fail(error, MW_ERROR_LIMIT, "it is more than %d cells from 0,0",
                       MW_MAX_COORDINATE);
    if (gemap_wanted_level(reader->job, &z))
        placement.planes &= z >> CHUNK_SHIFT == at.z ? 1U << (z & (CHUNK_SIDE - 1)) : 0;
    record->used = TRUE;
    reader->planes += __builtin_popcount(placement.planes);
    if (reader->planes > MAX_PLANES)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the levels cover more than %d cells; read them one at a time with --z",
                       MAX_PLANES * CHUNK_PLANE);
    g_array_append_val(reader->placements, placement);
    return TRUE;
}

static gboolean
read_region(Reader *reader, MwPoint at, const char *folder, const char *path, GError **error)
{
    g_autofree char *constants = g_strdup_printf(GEMAP_REGION_CONSTANTS, at.x, at.y);
    g_autoptr(JsonObject) region = gemap_parse_entry(reader->entries, path, constants, error);
    JsonObject *sections = region ? gemap_need_object(region, "sections", error) : NULL;
    JsonObject *chunks = sections ? gemap_need_object(region, "chunks", error) : NULL;

    if (!chunks)
        return FALSE;

    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) ids = json_object_get_members(chunks);
    g_autoptr(GList) keys = json_object_get_members(sections);

    for (GList *id = ids; id; id = id->next) {
        JsonObject *entry = gemap_need_object(chunks, id->data, error);
        Record *record = g_new0(Record, 1);

        g_ptr_array_add(reader->records, record);
        g_hash_table_insert(by_id, id->data, record);
        if (!entry || !read_record(reader, folder, id->data, entry, record, error))
            return mw_fail_in(error, "chunk %.64s: ", (char *)id->data);
    }
    for (GList *key = keys; key; key = key->next) {
        const char *id = mw_json_peek_string(sections, key->data);

        if (!read_section(reader, at, key->data, id ? g_hash_table_lookup(by_id, id) : NULL, error))
            return mw_fail_in(error, "section \"%.40s\": ", (char *)key->data);
    }
    for (GList *id = ids; id; id = id->next)
        if (!((Record *)g_hash_table_lookup(by_id, id->data))->used)
            return mw_fail(error, MW_ERROR_INVALID_INPUT, "chunk %s: no section uses it",
                           (char *)id->data);
    return TRUE;
}

static gboolean
follow_region(Reader *reader, const char *key, JsonNode *value, GError **error)
{
    const int farthest = G_MAXINT / (REGION_SIDE * CHUNK_SIDE);
    gint64 numbers[2];

    if (!gemap_parse_key(key, 2, numbers) || MIN(numbers[0], numbers[1]) < -farthest - 1 ||
        MAX(numbers[0], numbers[1]) > farthest)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       GEMAP_MANIFEST ": a region is called \"%.40s\"; expected two plain numbers "
                                      "from %d to %d",
                       key, -farthest - 1, farthest);

    MwPoint at = {(int)numbers[0], (int)numbers[1]};
    g_autofree char *folder = g_strdup_printf(GEMAP_REGION_FOLDER, at.x, at.y);
    g_autofree char *path = g_strconcat(folder, "region.json", NULL);

    if (g_strcmp0(mw_json_to_string(value), path) != 0) {
        mw_json_set_mismatch(error, key, value, path);
        return mw_fail_in(error, GEMAP_MANIFEST ": regions: ");
    }
    return read_region(reader, at, folder, path, error) || mw_fail_in(error, "%s: ", path);
}

MwLayer *
gemap_level_layer(MwMap *map, int z)
{
    guint low = 0;

    for (guint high = map->layers->len; low < high;) {
        guint middle = (low + high) / 2;
        MwLayer *layer = map->layers->pdata[middle];

        if (layer->z == z)
            return layer;
        if (layer->z < z)
            low = middle + 1;
        else
            high = middle;
    }

    g_autofree char *name = g_strdup_printf("Level %d", z);
    MwLayer *layer = mw_layer_new(MW_LAYER_TILES, name);

    layer->key = g_strdup_printf(GEMAP_LEVEL_ID, z);
    layer->z = z;
    g_ptr_array_insert(map->layers, (int)low, layer);
    return layer;
}

static void
place_plane(const Reader *reader, MwMap *map, const Placement *placement, int plane)
{
    const Chunk *chunk = &placement->record->chunk;
    const guint16 *index = chunk->indexes + (gsize)plane * CHUNK_PLANE;
    Section at = placement->at;
    MwGrid *cells = gemap_level_layer(map, at.z * CHUNK_SIDE + plane)->cells;
    g_autofree MwCell *known = g_new0(MwCell, chunk->count);

    for (int y = 0; y < CHUNK_SIDE; y++) {
        MwCell row[CHUNK_SIDE];

        for (int x = 0; x < CHUNK_SIDE; x++, index++) {
            gpointer block = GUINT_TO_POINTER(chunk->palette[*index]);

            if (block && !known[*index])
                known[*index] = mw_map_named_cell(map, g_hash_table_lookup(reader->tiles, block));
            row[x] = known[*index];
        }
        mw_grid_write_row(cells, at.x * CHUNK_SIDE, at.y * CHUNK_SIDE + y, CHUNK_SIDE, row);
    }
}

gboolean
gemap_read_regions(MwJob *job, MwMap *map, GHashTable *entries, JsonObject *regions,
                   GHashTable *tiles, GError **error)
{
    g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) placements = g_array_new(FALSE, FALSE, sizeof(Placement));
    g_autoptr(GList) keys = json_object_get_members(regions);
    Reader reader = {job, entries, tiles, records, placements};

    for (GList *key = keys; key; key = key->next)
        if (!follow_region(&reader, key->data, mw_json_member(regions, key->data), error))
            return FALSE;
    for (guint i = 0; i < placements->len; i++) {
        const Placement *placement = &g_array_index(placements, Placement, i);

        for (int plane = 0; plane < CHUNK_SIDE; plane++)
            if (placement->planes >> plane & 1)
                place_plane(&reader, map, placement, plane);
        if (map->layers->len > MAX_LEVELS)
            return mw_fail(error, MW_ERROR_LIMIT,
                           "it has more than %d levels; read them one at a time with --z",
                           MAX_LEVELS);
    }
    return TRUE;
}
