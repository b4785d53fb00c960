/* Reads versions 1 and 2. */
#include "gemap.h"

#include <string.h>

typedef struct {
    MwMap *map;
    gboolean as_renderer;
    /* The keys that it passed over. */
    gsize odd_keys;
    /* The MwGrid of each table of tiles, by the node that stands in for it. */
    GHashTable *tables;
    MwGrid *current;
    GString *name;
} Reader;

static JsonNode *
claim_table(const char *const *keys, guint depth, gboolean is_object, gpointer user)
{
    Reader *reader = user;

    if (!is_object || depth < 1 || depth > 2 ||
        g_strcmp0(keys[0], depth == 1 ? "tiles" : "layerTiles") != 0)
        return NULL;

    JsonNode *node = mw_json_string("a table");

    reader->current = mw_grid_new();
    g_hash_table_insert(reader->tables, json_node_ref(node), reader->current);
    return node;
}

static MwCell
name_cell(MwMap *map, const char *name)
{
    return *name && !g_str_equal(name, "void") ? mw_map_named_cell(map, name) : 0;
}

static gboolean
take_tile(const char *key, const MwJsonScalar *value, gpointer user, GError **error)
{
    Reader *reader = user;
    MwPoint at;

    if (!gemap_parse_cell(key, &at, reader->as_renderer ? NULL : error)) {
        reader->odd_keys++;
        return reader->as_renderer;
    }
    if (value->type != MW_JSON_STRING && value->type != MW_JSON_NULL)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "cell %s is %.*s; expected the name of a tile, or null", key,
                       (int)MIN(value->length, 40), value->text);
    g_string_truncate(reader->name, 0);
    if (value->type == MW_JSON_STRING)
        g_string_append_len(reader->name, value->text, (gssize)value->length);
    mw_grid_set(reader->current, at.x, at.y, name_cell(reader->map, reader->name->str));
    return TRUE;
}

/* Gives the layer the table that `node` stands for. */
static gboolean
fill_layer(Reader *reader, MwLayer *layer, const char *name, JsonNode *node, GError **error)
{
    MwGrid *cells = node ? g_hash_table_lookup(reader->tables, node) : NULL;

    if (!cells)
        return !node || mw_json_mismatch(error, name, node, "an object of \"x,y\": \"tile\" pairs");
    mw_grid_free(layer->cells);
    layer->cells = cells;
    g_hash_table_steal(reader->tables, node);
    json_node_unref(node);
    return TRUE;
}

static gboolean
declare_layer(MwMap *map, JsonObject *entry, GHashTable *by_id, GError **error)
{
    MwLayer *layer = mw_map_add_layer(map, MW_LAYER_TILES, NULL);

    return gemap_read_layer(layer, entry, error) &&
           (g_hash_table_insert(by_id, layer->key, layer) ||
            mw_fail(error, MW_ERROR_INVALID_INPUT, "an earlier layer has the id \"%s\" too",
                    layer->key));
}

/* A table that `layers` leaves out goes on top, in the order of the ids; the renderer skips it. */
static gboolean
fill_layers(Reader *reader, JsonObject *tables, GHashTable *by_id, GError **error)
{
    g_autoptr(GList) ids = g_list_sort(json_object_get_members(tables), (GCompareFunc)g_strcmp0);

    for (GList *id = ids; id; id = id->next) {
        MwLayer *layer = g_hash_table_lookup(by_id, id->data);

        if (!layer && reader->as_renderer)
            continue;
        if (!layer) {
            layer = mw_map_add_layer(reader->map, MW_LAYER_TILES, id->data);
            layer->key = g_strdup(id->data);
        }
        if (!fill_layer(reader, layer, id->data, mw_json_member(tables, id->data), error))
            return mw_fail_in(error, "layerTiles: ");
    }
    return TRUE;
}

/* Beside `layerTiles`, `tiles` is meant to be their flattened copy. */
static void
warn_of_strays(MwJob *job, const MwMap *map, const MwGrid *copy)
{
    g_autoptr(MwMap) flat = mw_map_flatten(map, MW_FLATTEN_LOOKS);
    const MwGrid *seen = ((const MwLayer *)flat->layers->pdata[0])->cells;
    g_auto(MwGridIter) it = mw_grid_iter(copy);
    gsize strays = 0;

    while (mw_grid_next(&it))
        strays += !mw_grid_get(seen, it.x, it.y);
    if (strays)
        mw_job_warn(job,
                    "\"layerTiles\" overrides \"tiles\", so %zu cell%s that only \"tiles\" fills "
                    "%s left out",
                    strays, strays == 1 ? "" : "s", strays == 1 ? "is" : "are");
}

/* To the renderer, an object with neither table is itself one. */
static void
read_bare_table(Reader *reader, JsonObject *root)
{
    MwGrid *cells = mw_map_add_layer(reader->map, MW_LAYER_TILES, GEMAP_FLAT_LAYER)->cells;
    g_autoptr(GList) keys = json_object_get_members(root);

    for (GList *key = keys; key; key = key->next) {
        const char *name = mw_json_peek_string(root, key->data);
        MwPoint at;

        if (!gemap_parse_cell(key->data, &at, NULL))
            continue;
        mw_grid_set(cells, at.x, at.y, name_cell(reader->map, name ? name : ""));
        json_object_remove_member(root, key->data);
    }
}

static gboolean
read_layers(MwJob *job, Reader *reader, JsonObject *root, GError **error)
{
    MwMap *map = reader->map;
    MwFields fields = {.object = root, .error = error};
    JsonNode *flat = mw_json_member(root, "tiles");
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(JsonObject) tables = NULL;
    g_autoptr(JsonArray) layers = NULL;

    mw_fields_object(&fields, "layerTiles", &tables);
    mw_fields_objects(&fields, "layers", &layers);
    if (fields.failed)
        return FALSE;
    if (reader->as_renderer && !flat && !tables) {
        read_bare_table(reader, root);
        return TRUE;
    }
    /* The renderer heeds either only if it has both. */
    if (reader->as_renderer && !(tables && layers))
        return fill_layer(reader, mw_map_add_layer(map, MW_LAYER_TILES, GEMAP_FLAT_LAYER), "tiles",
                          flat, error);
    if (!flat && !tables)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "it has neither \"tiles\" nor \"layerTiles\", so it is no .gemap");
    for (guint i = 0; i < mw_json_length(layers); i++)
        if (!declare_layer(map, json_array_get_object_element(layers, i), by_id, error))
            return mw_fail_in(error, "layers[%u]: ", i);
    if (!tables || (json_object_get_size(tables) == 0 && !reader->as_renderer)) {
        if (map->layers->len == 0)
            mw_map_add_layer(map, MW_LAYER_TILES, GEMAP_FLAT_LAYER);
        return fill_layer(reader, map->layers->pdata[0], "tiles", flat, error);
    }
    if (!fill_layers(reader, tables, by_id, error))
        return FALSE;
    if (g_hash_table_contains(reader->tables, flat))
        warn_of_strays(job, map, g_hash_table_lookup(reader->tables, flat));
    return TRUE;
}

static gboolean
read_levels(MwMap *map, JsonObject *notes, GError **error)
{
    MwFields fields = {.object = mw_json_peek_object(notes, "layerZ"), .error = error};

    for (guint i = 0; fields.object && i < map->layers->len; i++) {
        MwLayer *layer = map->layers->pdata[i];

        /* One that was added since belongs with the layer under it. */
        if (i > 0)
            layer->z = ((const MwLayer *)map->layers->pdata[i - 1])->z;
        if (layer->key)
            mw_fields_int(&fields, layer->key, G_MININT, G_MAXINT, &layer->z);
    }
    return !fields.failed || mw_fail_in(error, "layerZ: ");
}

static gboolean
read_header(MwJob *job, MwMap *map, JsonObject *root, GError **error)
{
    MwFields fields = {.object = root, .error = error};
    g_autoptr(JsonObject) notes = NULL;
    int version = 1;

    mw_fields_int(&fields, "version", 1, 2, &version);
    mw_fields_string(&fields, "worldName", &map->title);
    mw_fields_string(&fields, "themeId", &map->theme);
    mw_fields_int(&fields, "tileSize", 1, MW_MAX_TILE_SIDE, &map->tile_width);
    mw_fields_object(&fields, GEMAP_NOTES, &notes);
    map->tile_height = map->tile_width;
    if (fields.failed)
        return FALSE;
    gemap_set_source(map, version);
    return !notes ||
           (read_levels(map, notes, error) && gemap_read_notes(job, map, notes, root, error)) ||
           mw_fail_in(error, GEMAP_NOTES ": ");
}

gboolean
gemap_read(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    static const MwJsonStream stream = {claim_table, take_tile};
    g_autoptr(GHashTable) tables = g_hash_table_new_full(
        NULL, NULL, (GDestroyNotify)json_node_unref, (GDestroyNotify)mw_grid_free);
    g_autoptr(GString) name = g_string_new(NULL);
    Reader reader = {map, gemap_as_renderer(job), .tables = tables, .name = name};
    guint megabytes = gemap_limits(job)->json_megabytes;

    if (megabytes && g_bytes_get_size(bytes) > megabytes << 20)
        return mw_fail(error, MW_ERROR_LIMIT, "larger than %u MiB", megabytes);

    g_autoptr(JsonObject) root = mw_json_parse_file(bytes, &stream, &reader, error);

    if (root && !mw_file_version_check(mw_json_peek_object(root, GEMAP_NOTES), error))
        return mw_fail_in(error, GEMAP_NOTES ": ");
    if (!root || !read_layers(job, &reader, root, error) || !read_header(job, map, root, error))
        return FALSE;
    if (reader.odd_keys)
        mw_job_warn(job, "cells that are not called \"x,y\" were left out: %zu", reader.odd_keys);
    json_object_remove_member(root, "tiles");
    mw_carry(&map->carried, GEMAP_FAMILY, root);
    return TRUE;
}
