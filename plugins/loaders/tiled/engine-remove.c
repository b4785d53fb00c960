/* Takes what was made on writing out of a map that is read, and leaves all that people have added.
 */
#include "engine.h"

#include <string.h>

static const char *
mark_of(const GPtrArray *properties)
{
    return mw_json_to_string(mw_properties_get(properties, TILED_MADE));
}

static gboolean
is_made(const MwTileset *tileset)
{
    return tileset && g_strcmp0(mark_of(tileset->properties), TILED_MADE_WHOLE) == 0;
}

/* A spawn that has been moved is the map's new start. */
static void
read_spawn(MwMap *map, JsonObject *header, const MwObject *object, JsonObject *was)
{
    MwPoint at = engine_cell_at(map, header, (MwVertex){object->x, object->y});

    if (at.x != mw_json_peek_int(was, "x", at.x) || at.y != mw_json_peek_int(was, "y", at.y)) {
        map->start = at;
        map->has_start = TRUE;
    }
}

/* Takes out the objects that `record` numbers. Returns their checksum. */
static guint32
remove_objects(MwMap *map, JsonObject *header, MwLayer *layer, JsonObject *record)
{
    GPtrArray *objects = layer->objects;
    gint64 first = mw_json_peek_int(record, "first", 1);
    gint64 last = mw_json_peek_int(record, "last", 0);
    guint32 sum = 0;
    guint kept = 0;

    for (guint i = 0; i < objects->len; i++) {
        MwObject *object = objects->pdata[i];
        JsonObject *entry = mw_json_peek_object(object->carried, TILED_FAMILY);
        gint64 id = mw_json_peek_int(entry, "id", 0);

        if (id < first || id > last) {
            objects->pdata[i] = objects->pdata[kept];
            objects->pdata[kept++] = object;
        } else if (g_strcmp0(mw_json_peek_string(entry, "type"), ENGINE_SPAWN) == 0) {
            read_spawn(map, header, object, mw_json_peek_object(record, ENGINE_SPAWN));
        } else {
            sum += engine_checksum(entry, (MwVertex){object->x, object->y},
                                   (MwVertex){object->width, object->height});
        }
    }
    g_ptr_array_set_size(objects, (int)kept);
    return sum;
}

/* Returns whether the layer itself was made. Lowers `first_id` to that of its first object. */
static gboolean
empty_object_layer(MwJob *job, MwMap *map, JsonObject *header, MwLayer *layer, gint64 *first_id)
{
    const char *text = mark_of(layer->properties);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(JsonObject) record = mw_json_parse_file(bytes, NULL, NULL, NULL);

    *first_id = MIN(*first_id, mw_json_peek_int(record, "first", G_MAXINT64));
    if (remove_objects(map, header, layer, record) != mw_json_peek_int(record, "sum", 0))
        mw_job_warn(job,
                    "layer \"%s\": changes to the objects that Mapwright made are not read, since "
                    "those follow from the tiles and features; change these, or add new objects",
                    layer->name);
    return !mw_json_peek_bool(record, "joined", FALSE);
}

static void
empty_tile_layer(const MwMap *map, MwLayer *layer)
{
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);
    MwGrid *kept = mw_grid_new();

    while (mw_grid_next(&it))
        if (!is_made(mw_map_tile(map, it.cell)->tileset))
            mw_grid_set(kept, it.x, it.y, it.cell);
    mw_grid_free(layer->cells);
    layer->cells = kept;
}

static gint64
remove_layers(MwJob *job, MwMap *map, JsonObject *header)
{
    gint64 first_id = G_MAXINT64;

    for (guint i = map->layers->len; i-- > 0;) {
        MwLayer *layer = map->layers->pdata[i];
        gboolean made = layer->kind == MW_LAYER_TILES;

        if (!mark_of(layer->properties))
            continue;
        if (layer->kind == MW_LAYER_TILES)
            empty_tile_layer(map, layer);
        else if (layer->kind == MW_LAYER_OBJECTS)
            made = empty_object_layer(job, map, header, layer, &first_id);
        mw_properties_remove(layer->properties, TILED_MADE);
        if (made && !layer->objects->len && !mw_grid_count(layer->cells) && !layer->properties->len)
            g_ptr_array_remove_index(map->layers, i);
    }
    return first_id == G_MAXINT64 ? 0 : first_id;
}

/* Gives a tile the art that it stands for, if that is still there. Returns the flips that its cells
 * then need. */
static MwCell
restore_art(MwMap *map, MwCell cell, GHashTable *by_label)
{
    const MwTile *tile = mw_map_tile(map, cell);
    const MwTileInfo *info = mw_tileset_find_info(tile->tileset, tile->art);
    const char *text =
        info ? mw_json_to_string(mw_properties_get(info->properties, TILED_STANDS_FOR)) : NULL;
    const char *colon = text ? strrchr(text, ':') : NULL;
    g_autofree char *label = colon ? g_strndup(text, colon - text) : NULL;
    MwTileset *tileset = label ? g_hash_table_lookup(by_label, label) : NULL;
    gint64 id;
    gint64 flips = 0;

    if (!tileset || !g_ascii_string_to_signed(colon + 1, 10, 0, MW_MAX_TILE_ID, &id, NULL))
        return 0;
    mw_map_set_art(map, cell, tileset, (int)id);
    if (mw_properties_get(info->properties, TILED_DRAWN_FLIPS))
        mw_json_to_int(mw_properties_get(info->properties, TILED_DRAWN_FLIPS), &flips);
    return (MwCell)flips << TILED_FLIPS_SHIFT;
}

static void
restore_flips(MwMap *map, const MwCell *flips)
{
    for (guint i = 0; i < map->layers->len; i++) {
        MwGrid *cells = ((MwLayer *)map->layers->pdata[i])->cells;
        g_auto(MwGridIter) it = mw_grid_iter(cells);

        while (mw_grid_next(&it))
            if (flips[MW_CELL_INDEX(it.cell)])
                mw_grid_set(cells, it.x, it.y, it.cell ^ flips[MW_CELL_INDEX(it.cell)]);
    }
}

/* One that people have painted with stays, as a tileset of their own. */
static void
remove_tilesets(MwMap *map)
{
    g_autofree gboolean *used = mw_map_used_tiles(map);
    g_autoptr(GHashTable) by_label = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree MwCell *flips = g_new0(MwCell, map->palette->len);
    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < map->tilesets->len; i++)
        if (!is_made(map->tilesets->pdata[i]))
            g_hash_table_insert(by_label, tiled_tileset_label(map, map->tilesets->pdata[i]),
                                map->tilesets->pdata[i]);
    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(map, cell);

        if (is_made(tile->tileset))
            flips[cell] = restore_art(map, cell, by_label);
        if (is_made(tile->tileset) && used[cell])
            g_hash_table_add(needed, tile->tileset);
        else if (is_made(tile->tileset))
            mw_map_set_art(map, cell, NULL, 0);
    }
    restore_flips(map, flips);
    for (guint i = map->tilesets->len; i-- > 0;)
        if (is_made(map->tilesets->pdata[i]) &&
            !g_hash_table_contains(needed, map->tilesets->pdata[i]))
            g_ptr_array_remove_index(map->tilesets, i);
}

/* A `collides` that its tile's meaning does not explain is someone's own. */
static void
remove_collides(MwTileset *tileset)
{
    g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);

    for (guint i = 0; i < infos->len; i++) {
        MwTileInfo *info = infos->pdata[i];
        JsonNode *stated = mw_properties_get(info->properties, TILED_COLLIDES);
        gboolean collides = FALSE;

        if (stated && mw_json_to_bool(stated, &collides) && collides &&
            tiled_tile_blocks(tileset, info->id))
            mw_properties_remove(info->properties, TILED_COLLIDES);
    }
    mw_properties_remove(tileset->properties, TILED_MADE);
}

gint64
engine_remove(MwJob *job, MwMap *map, JsonObject *header)
{
    gint64 first_id = remove_layers(job, map, header);

    for (guint i = 0; i < map->tilesets->len; i++)
        if (is_made(map->tilesets->pdata[i])) {
            remove_tilesets(map);
            break;
        }
    for (guint i = 0; i < map->tilesets->len; i++)
        if (mark_of(((MwTileset *)map->tilesets->pdata[i])->properties))
            remove_collides(map->tilesets->pdata[i]);
    return first_id;
}
