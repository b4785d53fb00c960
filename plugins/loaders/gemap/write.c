#include "gemap.h"

/* Makes a copy of the map that holds only what the format can, and then writes that. */

static gboolean
is_mere_art(const MwLayer *layer, const MwTile *tile)
{
    return !layer->meaning && !tile->meaning && !tile->name && !tile->glyph;
}

/* Where some tiles mean something, the rest would only hide them under question marks. */
static gboolean
has_more_than_art(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        while (mw_grid_next(&it))
            if (!is_mere_art(layer, mw_map_tile(map, it.cell)))
                return TRUE;
    }
    return FALSE;
}

static char *
choose_id(const MwLayer *layer, GHashTable *taken)
{
    char *id = g_strdup(layer->key);

    for (guint number = g_hash_table_size(taken) + 1; !id || g_hash_table_contains(taken, id);
         number++) {
        g_free(id);
        id = g_strdup_printf("layer-%u", number);
    }
    g_hash_table_add(taken, id);
    return id;
}

static MwMap *
reduce(const MwMap *map)
{
    MwMap *plain = mw_map_new(map->name);
    g_autofree MwCell *known = g_new0(MwCell, map->palette->len);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    gboolean drop_art = has_more_than_art(map);

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        if (layer->kind != MW_LAYER_TILES)
            continue;

        MwLayer *copy = mw_map_add_layer(plain, MW_LAYER_TILES, layer->name);
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        copy->key = choose_id(layer, ids);
        copy->visible = mw_layer_is_shown(layer);
        copy->locked = layer->locked;
        copy->carried = layer->carried ? json_object_ref(layer->carried) : NULL;
        while (mw_grid_next(&it))
            if (!drop_art || !is_mere_art(layer, mw_map_tile(map, it.cell)))
                mw_grid_set(copy->cells, it.x, it.y,
                            mw_map_name_cell(plain, map, layer, it.cell, known));
    }
    return plain;
}

static void
warn_of_losses(MwJob *job, const MwMap *map)
{
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    gboolean others = FALSE;
    gboolean looks = FALSE;
    gboolean properties = map->properties->len > 0;

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        others |= layer->kind != MW_LAYER_TILES;
        looks |= layer->opacity != 1 || layer->offset_x != 0 || layer->offset_y != 0;
        properties |= layer->properties->len > 0;
    }
    if (map->tilesets->len)
        g_ptr_array_add(lost, "tile art");
    if (others)
        g_ptr_array_add(lost, "object, image and group layers");
    if (looks)
        g_ptr_array_add(lost, "layer opacity and offsets");
    if (properties)
        g_ptr_array_add(lost, "custom properties");
    if (map->orientation)
        g_ptr_array_add(lost, "the orientation");

    g_autofree char *list = mw_text_join(lost);

    if (lost->len)
        mw_job_warn(job, "a .gemap has no place for: %s", list);
    mw_job_warn_uncarried(job, map, GEMAP_FAMILY);
}

static void
write_table(MwSink *sink, const MwMap *plain, const MwGrid *cells)
{
    g_autoptr(GPtrArray) quoted = g_ptr_array_new_with_free_func(g_free);
    g_auto(MwGridIter) it = mw_grid_iter(cells);
    int row = G_MININT;

    g_ptr_array_set_size(quoted, (int)plain->palette->len);
    mw_sink_puts(sink, "{");
    while (mw_grid_next(&it)) {
        if (!quoted->pdata[it.cell]) {
            const char *name = mw_map_tile(plain, it.cell)->name;
            const MwCatalogTile *known = mw_catalog_find(name);
            g_autoptr(JsonNode) text = mw_json_string(known ? known->gemap : name);

            quoted->pdata[it.cell] = mw_json_text(text);
        }
        /* A line to a row. */
        mw_sink_printf(sink, "%s%s\"%d,%d\":%s", row == G_MININT ? "" : ",",
                       row == it.y ? "" : "\n", it.x, it.y, (const char *)quoted->pdata[it.cell]);
        row = it.y;
    }
    mw_sink_puts(sink, "\n}");
}

static gboolean
needs_layers(const MwMap *map)
{
    const MwLayer *only = map->layers->len == 1 ? map->layers->pdata[0] : NULL;

    return !only || only->key || !g_str_equal(only->name, GEMAP_FLAT_LAYER) || !only->visible;
}

static JsonObject *
make_notes(const MwMap *map, const MwMap *plain)
{
    JsonObject *notes = mw_map_write_notes(map);
    g_autoptr(JsonObject) tiles = json_object_new();
    MwRect filled = mw_map_extent(plain);

    if (map->width &&
        (filled.x || filled.y || filled.width != map->width || filled.height != map->height)) {
        json_object_set_int_member(notes, "width", map->width);
        json_object_set_int_member(notes, "height", map->height);
    }
    for (guint i = 1; i < plain->palette->len; i++) {
        const MwTile *tile = mw_map_tile(plain, i);
        const MwCatalogTile *known = mw_catalog_find(tile->name);
        gboolean own_meaning = tile->meaning && !known;

        if (!tile->glyph && !own_meaning)
            continue;

        JsonObject *entry = mw_json_add_object(tiles, tile->name);

        if (own_meaning)
            json_object_set_string_member(entry, "meaning", mw_meaning_name(tile->meaning));
        if (tile->glyph)
            json_object_set_string_member(entry, "glyph", tile->glyph);
    }
    if (json_object_get_size(tiles))
        json_object_set_object_member(notes, "tiles", g_steal_pointer(&tiles));
    gemap_write_names(notes, plain, !needs_layers(map));
    return notes;
}

static void
describe_layers(JsonArray *list, const MwMap *plain)
{
    for (guint i = 0; i < plain->layers->len; i++) {
        const MwLayer *layer = plain->layers->pdata[i];
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "id", layer->key);
        json_object_set_string_member(entry, "name", layer->name);
        json_object_set_boolean_member(entry, "visible", layer->visible);
        json_object_set_boolean_member(entry, "locked", layer->locked);
        mw_json_merge(entry, mw_json_peek_object(layer->carried, GEMAP_FAMILY));
    }
}

static void
write_layer_tables(MwSink *sink, const MwMap *plain)
{
    mw_sink_puts(sink, ",\n\"layerTiles\":{");
    for (guint i = 0; i < plain->layers->len; i++) {
        const MwLayer *layer = plain->layers->pdata[i];

        mw_sink_puts(sink, i ? ",\n" : "\n");
        mw_json_append_string(mw_sink_buffer(sink), layer->key);
        mw_sink_puts(sink, ":");
        write_table(sink, plain, layer->cells);
    }
    mw_sink_puts(sink, "}");
}

gboolean
gemap_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error G_GNUC_UNUSED)
{
    g_autoptr(MwMap) plain = reduce(map);
    g_autoptr(MwMap) flat = mw_map_flatten(plain, MW_FLATTEN_LOOKS);
    g_autoptr(JsonObject) header = json_object_new();
    g_autoptr(JsonObject) notes = make_notes(map, plain);

    warn_of_losses(job, map);
    json_object_set_int_member(header, "version", 2);
    json_object_set_string_member(header, "worldName", map->title ? map->title : map->name);
    json_object_set_string_member(header, "themeId", map->theme ? map->theme : MW_DEFAULT_THEME);
    json_object_set_int_member(header, "tileSize", map->tile_width);
    mw_json_merge(header, mw_json_peek_object(map->carried, GEMAP_FAMILY));
    if (json_object_get_size(notes))
        json_object_set_object_member(header, GEMAP_NOTES, g_steal_pointer(&notes));
    if (needs_layers(map))
        describe_layers(mw_json_add_array(header, "layers"), plain);

    mw_sink_puts(sink, "{");
    mw_json_append_members(mw_sink_buffer(sink), header);
    /* As GlyphWeave saves: the flat table too, for readers that know no layers. */
    mw_sink_puts(sink, ",\n\"tiles\":");
    write_table(sink, flat, ((const MwLayer *)flat->layers->pdata[0])->cells);
    if (needs_layers(map))
        write_layer_tables(sink, plain);
    mw_sink_puts(sink, "}\n");
    return TRUE;
}
