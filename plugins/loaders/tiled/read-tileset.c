#include "tiled.h"

#define MAX_OFFSET (1 << 20)

typedef struct {
    Reader *reader;
    MwTileset *tileset;
    /* The tileset's own file, or NULL. */
    const char *path;
    /* Where terrains of before Tiled 1.5 go, or NULL. */
    MwTerrain *old_terrain;
} Source;

static gboolean
read_frames(MwTileInfo *info, JsonArray *frames, GError **error)
{
    for (guint i = 0; i < mw_json_length(frames); i++) {
        MwFields fields = {.object = json_array_get_object_element(frames, i), .error = error};
        MwFrame frame = {0};

        mw_fields_int(&fields, "tileid", 0, MW_MAX_TILE_ID, &frame.tile);
        mw_fields_int(&fields, "duration", 0, G_MAXINT, &frame.milliseconds);
        if (fields.failed)
            return mw_fail_in(error, "animation[%u]: ", i);
        g_array_append_val(info->frames, frame);
    }
    return TRUE;
}

static guint8
color_at(JsonArray *list, guint index, int offset)
{
    gint64 color = -offset;

    if (index < mw_json_length(list))
        mw_json_to_int(json_array_get_element(list, index), &color);
    return CLAMP(color + offset, 0, G_MAXUINT8);
}

static void
read_old_corners(const Source *source, JsonObject *entry, int id)
{
    /* Top left, top right, bottom left, bottom right. */
    static const int slots[] = {7, 1, 5, 3};
    JsonArray *corners = mw_json_peek_array(entry, "terrain");
    MwTerrainTile tile = {.tile = id};

    if (!corners || !source->old_terrain)
        return;
    for (guint i = 0; i < G_N_ELEMENTS(slots); i++)
        tile.colors[slots[i]] = color_at(corners, i, 1);
    g_array_append_val(source->old_terrain->tiles, tile);
    json_object_remove_member(entry, "terrain");
}

static gboolean
read_tile(const Source *source, JsonObject *entry, int id, GError **error)
{
    MwTileInfo *info = mw_tileset_info(source->tileset, id);
    MwFields fields = {.object = entry, .error = error};
    g_autoptr(JsonArray) frames = NULL;
    g_autoptr(JsonObject) shapes = NULL;
    g_autofree char *image = NULL;

    mw_fields_objects(&fields, "animation", &frames);
    mw_fields_object(&fields, "objectgroup", &shapes);
    mw_fields_string(&fields, "image", &image);
    mw_fields_int(&fields, "x", 0, MW_IMAGE_MAX_SIDE, &info->part.x);
    mw_fields_int(&fields, "y", 0, MW_IMAGE_MAX_SIDE, &info->part.y);
    mw_fields_int(&fields, "width", 0, MW_IMAGE_MAX_SIDE, &info->part.width);
    mw_fields_int(&fields, "height", 0, MW_IMAGE_MAX_SIDE, &info->part.height);
    if (fields.failed || !read_frames(info, frames, error) ||
        !tiled_read_properties(entry, info->properties, error))
        return FALSE;
    if (!info->part.height)
        info->part.width = 0;
    if (image && !info->image)
        info->image = tiled_find_image(source->reader, source->path, image);
    if (shapes && !info->shapes) {
        info->shapes = mw_layer_new(MW_LAYER_OBJECTS, "");
        if (!tiled_read_layer(source->reader, shapes, info->shapes, error))
            return mw_fail_in(error, "objectgroup: ");
    }
    read_old_corners(source, entry, id);
    mw_carry(&info->carried, TILED_FAMILY, entry);
    return TRUE;
}

/* Before Tiled 1.2, tiles and their properties were objects with the ids as names. */
static void
modernise_tiles(JsonObject *entry)
{
    static const char *const tables[][2] = {
        {"tiles", NULL}, {"tileproperties", "properties"}, {"tilepropertytypes", "propertytypes"}};
    g_autoptr(JsonObject) by_id = json_object_new();

    for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
        JsonObject *table = mw_json_peek_object(entry, tables[i][0]);
        g_autoptr(GList) ids = table ? json_object_get_members(table) : NULL;

        for (GList *id = ids; id; id = id->next) {
            JsonObject *tile = mw_json_peek_object(by_id, id->data);

            if (!tile)
                tile = mw_json_add_object(by_id, id->data);
            json_object_set_string_member(tile, "id", id->data);
            mw_json_merge(tables[i][1] ? mw_json_add_object(tile, tables[i][1]) : tile,
                          mw_json_peek_object(table, id->data));
        }
        if (table)
            json_object_remove_member(entry, tables[i][0]);
    }

    g_autoptr(GList) tiles = json_object_get_values(by_id);
    JsonArray *list = tiles ? mw_json_add_array(entry, "tiles") : NULL;

    for (GList *tile = tiles; tile; tile = tile->next)
        json_array_add_element(list, json_node_copy(tile->data));
}

static gboolean
read_tiles(const Source *source, JsonObject *entry, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autoptr(JsonArray) tiles = NULL;

    modernise_tiles(entry);
    mw_fields_objects(&fields, "tiles", &tiles);
    for (guint i = 0; i < mw_json_length(tiles); i++) {
        MwFields tile = {.object = json_array_get_object_element(tiles, i), .error = error};
        int id = -1;

        mw_fields_int(&tile, "id", 0, MW_MAX_TILE_ID, &id);
        if (id < 0 && !tile.failed)
            mw_json_set_mismatch(error, "id", NULL, "a whole number");
        if (id < 0)
            return mw_fail_in(error, "tiles[%u]: ", i);
        if (!read_tile(source, tile.object, id, error))
            return mw_fail_in(error, "tile %d: ", id);
    }
    return !fields.failed;
}

static gboolean
read_terrain(MwTerrain *terrain, JsonObject *entry, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autoptr(JsonArray) colors = NULL;
    g_autoptr(JsonArray) tiles = NULL;

    mw_fields_string(&fields, "name", &terrain->name);
    mw_fields_int(&fields, "tile", -1, MW_MAX_TILE_ID, &terrain->icon);
    mw_fields_objects(&fields, "colors", &colors);
    mw_fields_objects(&fields, "wangtiles", &tiles);
    for (guint i = 0; i < mw_json_length(colors); i++) {
        int icon = -1;

        fields.object = json_array_get_object_element(colors, i);
        mw_fields_int(&fields, "tile", -1, MW_MAX_TILE_ID, &icon);
        g_array_append_val(terrain->color_icons, icon);
    }
    for (guint i = 0; i < mw_json_length(tiles); i++) {
        g_autoptr(JsonArray) slots = NULL;
        MwTerrainTile tile = {0};

        fields.object = json_array_get_object_element(tiles, i);
        mw_fields_int(&fields, "tileid", 0, MW_MAX_TILE_ID, &tile.tile);
        mw_fields_array(&fields, "wangid", &slots);
        for (guint slot = 0; slot < G_N_ELEMENTS(tile.colors); slot++)
            tile.colors[slot] = color_at(slots, slot, 0);
        g_array_append_val(terrain->tiles, tile);
    }
    if (colors)
        json_object_set_array_member(entry, "colors", g_steal_pointer(&colors));
    mw_carry(&terrain->carried, TILED_FAMILY, entry);
    return !fields.failed;
}

static gboolean
read_terrains(Source *source, JsonObject *entry, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autoptr(JsonArray) sets = NULL;
    g_autoptr(JsonArray) old = NULL;

    mw_fields_objects(&fields, "wangsets", &sets);
    mw_fields_objects(&fields, "terrains", &old);
    for (guint i = 0; i < mw_json_length(sets); i++)
        if (!read_terrain(mw_tileset_add_terrain(source->tileset, ""),
                          json_array_get_object_element(sets, i), error))
            return mw_fail_in(error, "wangsets[%u]: ", i);
    if (fields.failed || mw_json_length(old) == 0)
        return !fields.failed;

    /* As Tiled itself converts them: the colours of one corner set. */
    g_autoptr(JsonObject) set = json_object_new();

    json_object_set_string_member(set, "type", "corner");
    json_object_set_array_member(set, "colors", g_steal_pointer(&old));
    source->old_terrain = mw_tileset_add_terrain(source->tileset, "Terrains");
    return read_terrain(source->old_terrain, set, error) || mw_fail_in(error, "terrains: ");
}

static gboolean
read_sheet(const Source *source, JsonObject *entry, GError **error)
{
    MwTileset *tileset = source->tileset;
    MwFields fields = {.object = entry, .error = error};
    g_autofree char *image = NULL;
    g_autofree char *key = NULL;
    g_autoptr(JsonObject) offset = NULL;

    mw_fields_string(&fields, "name", &tileset->name);
    mw_fields_int(&fields, "tilewidth", 1, MW_MAX_TILE_SIDE, &tileset->tile_width);
    mw_fields_int(&fields, "tileheight", 1, MW_MAX_TILE_SIDE, &tileset->tile_height);
    mw_fields_int(&fields, "margin", 0, MW_IMAGE_MAX_SIDE, &tileset->margin);
    mw_fields_int(&fields, "spacing", 0, MW_IMAGE_MAX_SIDE, &tileset->spacing);
    mw_fields_int(&fields, "imagewidth", 0, MW_IMAGE_MAX_SIDE, &tileset->image_width);
    mw_fields_int(&fields, "imageheight", 0, MW_IMAGE_MAX_SIDE, &tileset->image_height);
    mw_fields_int(&fields, "columns", 0, MW_IMAGE_MAX_SIDE, &tileset->columns);
    mw_fields_int(&fields, "tilecount", 0, MW_MAX_TILE_ID, &tileset->tile_count);
    mw_fields_string(&fields, "image", &image);
    mw_fields_string(&fields, "transparentcolor", &key);
    mw_fields_object(&fields, "tileoffset", &offset);
    if (offset) {
        fields.object = offset;
        mw_fields_int(&fields, "x", -MAX_OFFSET, MAX_OFFSET, &tileset->offset.x);
        mw_fields_int(&fields, "y", -MAX_OFFSET, MAX_OFFSET, &tileset->offset.y);
    }
    if (image && *image)
        tileset->image = tiled_find_image(source->reader, source->path, image);
    tileset->has_color_key = mw_color_parse(key, &tileset->color_key);
    if (!fields.failed && key && *key && !tileset->has_color_key)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "transparentcolor is \"%s\"; expected #RRGGBB", key);
    return !fields.failed;
}

static gboolean
read_body(Source *source, JsonObject *entry, GError **error)
{
    if (!read_sheet(source, entry, error) || !read_terrains(source, entry, error) ||
        !read_tiles(source, entry, error) ||
        !tiled_read_properties(entry, source->tileset->properties, error))
        return FALSE;
    json_object_remove_member(entry, "type");
    json_object_remove_member(entry, "version");
    json_object_remove_member(entry, "tiledversion");
    mw_carry(&source->tileset->carried, TILED_FAMILY, entry);
    return TRUE;
}

static gboolean
read_external(Source *source, const char *reference, GError **error)
{
    g_autofree char *path = mw_job_resolve(source->reader->job, NULL, reference);
    g_autoptr(GBytes) bytes = mw_job_read(source->reader->job, path, error);

    if (!bytes)
        return FALSE;
    if (g_ascii_strcasecmp(mw_text_extension(path), "tsx") == 0)
        return mw_fail(error, MW_ERROR_UNSUPPORTED,
                       "%s: a tileset in XML cannot be read; in Tiled, embed it in the map or "
                       "export it as JSON",
                       path);

    g_autoptr(JsonObject) root = mw_json_parse_file(bytes, NULL, NULL, error);

    source->path = path;
    return (root && read_body(source, root, error)) || mw_fail_in(error, "%s: ", path);
}

gboolean
tiled_read_tileset(Reader *reader, JsonObject *entry, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    Source source = {.reader = reader};
    g_autofree char *reference = NULL;
    int first_gid = 1;

    mw_fields_int(&fields, "firstgid", 1, MW_MAX_TILE_ID, &first_gid);
    mw_fields_string(&fields, "source", &reference);
    if (fields.failed)
        return FALSE;
    source.tileset = mw_tileset_new("", reader->map->tile_width, reader->map->tile_height);
    g_ptr_array_add(reader->map->tilesets, source.tileset);
    if (!(reference ? read_external(&source, reference, error) : read_body(&source, entry, error)))
        return FALSE;
    g_array_append_vals(reader->ranges, &(GidRange){first_gid, source.tileset}, 1);
    return TRUE;
}
