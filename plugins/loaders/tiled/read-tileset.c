#include "tiled.h"

#define MAX_OFFSET (1 << 20)

static const char *const about_the_file[] = {"type",     "version", "tiledversion",
                                             "firstgid", "source",  "editorsettings"};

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

/* On a tile that has neither of our properties, a trait's name may be a game's own word. */
static void
warn_of_wrong_traits(Reader *reader, const MwTileset *tileset, const MwTileInfo *info)
{
    if (!mw_properties_get(info->properties, "meaning") &&
        !mw_properties_get(info->properties, "name"))
        return;
    for (const MwOption *trait = mw_trait_fields; trait->name; trait++) {
        JsonNode *value = mw_properties_get(info->properties, trait->name);

        if (!value)
            continue;

        g_autoptr(JsonObject) stated = json_object_new();
        g_autoptr(GError) fault = NULL;

        json_object_set_member(stated, trait->name, json_node_copy(value));

        g_autoptr(JsonObject) checked = mw_traits_check(stated, &fault);

        if (!checked)
            mw_job_warn(reader->job, "tileset \"%s\": tile %d: %s, so it has no effect",
                        tileset->name, info->id, fault->message);
    }
}

static gboolean
read_tile(Reader *reader, MwTileset *tileset, JsonObject *entry, int id, GError **error)
{
    MwTileInfo *info = mw_tileset_info(tileset, id);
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
        !tiled_normalise_values(entry, (const char *const[]){"probability", NULL}, error) ||
        !tiled_read_properties(reader, entry, info->properties, error))
        return FALSE;
    warn_of_wrong_traits(reader, tileset, info);
    if (!info->part.height)
        info->part.width = 0;
    if (image && *image && !info->image)
        info->image = tiled_find_image(reader, image);
    if (shapes && !info->shapes) {
        info->shapes = mw_layer_new(MW_LAYER_OBJECTS, "");
        if (!tiled_read_layer(reader, shapes, info->shapes, error))
            return mw_fail_in(error, "objectgroup: ");
    }
    tiled_rename_class(entry);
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
read_tiles(Reader *reader, MwTileset *tileset, JsonObject *entry, GError **error)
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
        if (!read_tile(reader, tileset, tile.object, id, error))
            return mw_fail_in(error, "tile %d: ", id);
    }
    return !fields.failed;
}

static gboolean
read_sheet(Reader *reader, MwTileset *tileset, JsonObject *entry, GError **error)
{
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
        tileset->image = tiled_find_image(reader, image);
    tileset->has_color_key = mw_color_parse(key, &tileset->color_key);
    if (!fields.failed && key && *key && !tileset->has_color_key)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "transparentcolor is \"%s\"; expected #RRGGBB", key);
    return !fields.failed;
}

/* Takes the property that says how many of its first tiles are the catalog's, and returns that. */
static int
take_catalog_count(MwTileset *tileset)
{
    JsonNode *stated = mw_properties_get(tileset->properties, TILED_CATALOG_TILES);
    const MwTileset *usual = stated ? mw_art_tileset(1) : NULL;
    gint64 count = 0;

    /* On a sheet of another width, the ids stand for other tiles. */
    if (!stated || !mw_json_to_int(stated, &count) || tileset->columns != usual->columns)
        return 0;
    mw_properties_remove(tileset->properties, TILED_CATALOG_TILES);
    return (int)CLAMP(count, 0, MIN(g_tree_nnodes(usual->tiles), tileset->tile_count));
}

/* An export lists only the tiles that its map had. Any other may have been painted since. */
static void
name_catalog_tiles(MwTileset *tileset)
{
    for (int id = take_catalog_count(tileset); id-- > 0;) {
        const MwTileInfo *usual = mw_tileset_find_info(mw_art_tileset(1), id);
        GPtrArray *properties = mw_tileset_info(tileset, id)->properties;

        if (!usual || mw_properties_get(properties, "name"))
            continue;
        for (guint i = 0; i < usual->properties->len; i++) {
            const MwProperty *property = usual->properties->pdata[i];

            if (!mw_properties_get(properties, property->name))
                mw_properties_add(properties, property->name, NULL,
                                  mw_json_string(mw_json_to_string(property->value)));
        }
    }
}

static gboolean
read_body(Reader *reader, JsonObject *entry, gpointer into, GError **error)
{
    MwTileset *tileset = into;

    if (mw_json_member(entry, "source"))
        return mw_json_mismatch(error, "source", mw_json_member(entry, "source"),
                                "none, as a tileset's file cannot stand for another");
    if (!read_sheet(reader, tileset, entry, error) || !read_tiles(reader, tileset, entry, error) ||
        !tiled_read_terrains(reader, entry, tileset, error) ||
        !tiled_read_properties(reader, entry, tileset->properties, error))
        return FALSE;
    name_catalog_tiles(tileset);
    for (guint i = 0; i < G_N_ELEMENTS(about_the_file); i++)
        json_object_remove_member(entry, about_the_file[i]);
    mw_carry(&tileset->carried, TILED_FAMILY, entry);
    return TRUE;
}

gboolean
tiled_read_tileset(Reader *reader, JsonObject *entry, GArray *ranges, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autofree char *reference = NULL;
    int first_gid = 1;

    mw_fields_int(&fields, "firstgid", 1, MW_MAX_TILE_ID, &first_gid);
    mw_fields_string(&fields, "source", &reference);
    if (fields.failed)
        return FALSE;

    g_autofree char *identity = reference ? tiled_identify(reader, reference) : NULL;
    MwTileset *tileset = identity ? g_hash_table_lookup(reader->tilesets, identity) : NULL;

    if (!tileset) {
        tileset = mw_tileset_new("", reader->map->tile_width, reader->map->tile_height);
        g_ptr_array_add(reader->map->tilesets, tileset);
        tileset->source = reference ? tiled_rebase(reader, reference) : NULL;
        if (identity)
            g_hash_table_insert(reader->tilesets, g_steal_pointer(&identity), tileset);
        if (!(reference ? tiled_read_file(reader, reference, "tileset", read_body, tileset, error)
                        : read_body(reader, entry, tileset, error)))
            return FALSE;
    }
    tileset->first_gid = first_gid;
    g_array_append_vals(ranges, &(GidRange){first_gid, tileset}, 1);
    return TRUE;
}
