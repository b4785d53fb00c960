#include "tiled.h"

static gboolean
place_cells(Reader *reader, const Gids *gids, MwRect area, MwGrid *cells, GError **error)
{
    const guint32 *words = (const guint32 *)gids->words->data;
    gint64 index = 0;
    MwCell cell = 0;

    if (gids->count != (gint64)area.width * area.height)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "data has %" G_GINT64_FORMAT " cells; expected %dx%d", gids->count,
                       area.width, area.height);
    for (guint i = 0, previous = 0; i < gids->words->len; i++) {
        if (words[i] == 0) {
            index += words[++i];
            continue;
        }
        if (words[i] != previous &&
            !tiled_find_cell(reader, reader->ranges, words[i], &cell, error))
            return FALSE;
        previous = words[i];
        mw_grid_set(cells, area.x + (int)(index % area.width), area.y + (int)(index / area.width),
                    cell);
        index++;
    }
    return TRUE;
}

/* A few bytes of compressed data can stand for a great many cells. */
static Gids *
decode_block(Reader *reader, const char *text, const char *compression, gint64 count,
             GError **error)
{
    reader->decoded_cells += MIN(count, TILED_MAX_ENCODED_CELLS);
    if (reader->decoded_cells > TILED_MAX_CELLS)
        return mw_fail_null(error, MW_ERROR_LIMIT,
                            "the layers have more than %" G_GINT64_FORMAT " cells in all",
                            TILED_MAX_CELLS);
    return gids_decode(text, compression, count, &reader->decoded_tiles, error);
}

/* Reads the data of a layer or of one chunk. */
static gboolean
read_block(Reader *reader, JsonObject *block, const char *compression, MwGrid *cells,
           GError **error)
{
    enum {
        FAR = MW_MAX_COORDINATE / 2
    };
    MwFields fields = {.object = block, .error = error};
    MwRect area = {0, 0, reader->map->width, reader->map->height};
    JsonNode *data = mw_json_member(block, "data");
    g_autoptr(Gids) decoded = NULL;

    mw_fields_int(&fields, "x", -FAR, FAR, &area.x);
    mw_fields_int(&fields, "y", -FAR, FAR, &area.y);
    mw_fields_int(&fields, "width", 0, FAR, &area.width);
    mw_fields_int(&fields, "height", 0, FAR, &area.height);
    if (fields.failed)
        return FALSE;

    gint64 count = (gint64)area.width * area.height;

    if (mw_json_to_string(data))
        decoded = decode_block(reader, mw_json_to_string(data), compression, count, error);
    else if (!g_hash_table_contains(reader->streamed, data))
        return mw_json_mismatch(error, "data", data, "a list of tile numbers, or base64");

    const Gids *gids = decoded ? decoded : g_hash_table_lookup(reader->streamed, data);

    return gids && place_cells(reader, gids, area, cells, error);
}

static gboolean
read_cells(Reader *reader, JsonObject *entry, MwLayer *layer, GError **error)
{
    static const char *const restated[] = {"data",   "encoding", "startx",
                                           "starty", "width",    "height"};
    MwFields fields = {.object = entry, .error = error};
    g_autofree char *compression = NULL;
    g_autoptr(JsonArray) chunks = NULL;

    mw_fields_string(&fields, "compression", &compression);
    mw_fields_objects(&fields, "chunks", &chunks);
    if (fields.failed)
        return FALSE;
    for (guint i = 0; i < mw_json_length(chunks); i++)
        if (!read_block(reader, json_array_get_object_element(chunks, i), compression, layer->cells,
                        error))
            return mw_fail_in(error, "chunks[%u]: ", i);
    if (!chunks && !read_block(reader, entry, compression, layer->cells, error))
        return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(restated); i++)
        json_object_remove_member(entry, restated[i]);
    layer->meaning =
        mw_meaning_parse(mw_json_to_string(mw_properties_get(layer->properties, "meaning")));
    if (!layer->meaning)
        layer->meaning = mw_meaning_of_layer(layer->name);
    return TRUE;
}

static gboolean
read_contents(Reader *reader, JsonObject *entry, MwLayer *layer, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autofree char *image = NULL;

    switch (layer->kind) {
    case MW_LAYER_TILES:
        return read_cells(reader, entry, layer, error);
    case MW_LAYER_OBJECTS:
        return tiled_read_objects(reader, entry, layer, error);
    case MW_LAYER_GROUP:
        return tiled_read_layers(reader, entry, layer, error);
    default:
        mw_fields_string(&fields, "image", &image);
        layer->image = image && *image ? tiled_find_image(reader, image) : NULL;
        if (layer->image)
            tiled_read_layer_image(reader, layer, entry);
        return !fields.failed;
    }
}

gboolean
tiled_read_layer(Reader *reader, JsonObject *entry, MwLayer *layer, GError **error)
{
    static const char *const carried[] = {"parallaxx", "parallaxy", "repeatx", "repeaty", NULL};
    MwFields fields = {.object = entry, .error = error};
    g_autofree char *tint = NULL;

    mw_fields_string(&fields, "name", &layer->name);
    mw_fields_int(&fields, "id", 0, G_MAXINT / 2, &layer->id);
    mw_fields_bool(&fields, "visible", &layer->visible);
    mw_fields_bool(&fields, "locked", &layer->locked);
    mw_fields_number(&fields, "opacity", &layer->opacity);
    mw_fields_number(&fields, "offsetx", &layer->offset_x);
    mw_fields_number(&fields, "offsety", &layer->offset_y);
    mw_fields_string(&fields, "tintcolor", &tint);
    if (fields.failed || !tiled_normalise_values(entry, carried, error))
        return FALSE;
    if (tint && !mw_color_parse(tint, &layer->tint))
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "tintcolor is \"%s\"; expected #RRGGBB or #AARRGGBB", tint);
    if (!tiled_read_properties(reader, entry, layer->properties, error) ||
        !read_contents(reader, entry, layer, error))
        return FALSE;
    json_object_remove_member(entry, "type");
    if (mw_json_peek_number(entry, "x", 0) == 0)
        json_object_remove_member(entry, "x");
    if (mw_json_peek_number(entry, "y", 0) == 0)
        json_object_remove_member(entry, "y");
    mw_carry(&layer->carried, TILED_FAMILY, entry);
    return TRUE;
}

static gboolean
find_kind(JsonObject *entry, MwLayerKind *kind, GError **error)
{
    const char *type = mw_json_peek_string(entry, "type");

    for (*kind = MW_LAYER_TILES; *kind <= MW_LAYER_GROUP; ++*kind)
        if (g_strcmp0(type, tiled_layer_types[*kind]) == 0)
            return TRUE;
    *kind = MW_LAYER_TILES;
    return (!type && mw_json_member(entry, "data")) ||
           mw_json_mismatch(error, "type", mw_json_member(entry, "type"),
                            "tilelayer, objectgroup, imagelayer or group");
}

gboolean
tiled_read_layers(Reader *reader, JsonObject *owner, MwLayer *parent, GError **error)
{
    MwFields fields = {.object = owner, .error = error};
    g_autoptr(JsonArray) list = NULL;

    mw_fields_objects(&fields, "layers", &list);
    for (guint i = 0; i < mw_json_length(list); i++) {
        JsonObject *entry = json_array_get_object_element(list, i);
        MwLayerKind kind;

        if (!find_kind(entry, &kind, error))
            return mw_fail_in(error, "layers[%u]: ", i);

        MwLayer *layer = mw_map_add_layer(reader->map, kind, "");

        layer->parent = parent;
        if (!tiled_read_layer(reader, entry, layer, error))
            return mw_fail_in(error, "layer \"%s\": ", layer->name);
    }
    return !fields.failed;
}
