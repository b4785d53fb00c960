/* Writes version 2. */
#include "gemap.h"

static void
write_table(MwSink *sink, const MwMap *plain, const MwGrid *cells)
{
    g_autoptr(GPtrArray) quoted = g_ptr_array_new_with_free_func(g_free);
    g_auto(MwGridIter) it = mw_grid_iter(cells);
    int row = G_MININT;

    g_ptr_array_set_size(quoted, (int)plain->palette->len);
    mw_sink_puts(sink, "{");
    while (mw_grid_next(&it)) {
        if (!quoted->pdata[MW_CELL_INDEX(it.cell)]) {
            const char *name = mw_map_tile(plain, it.cell)->name;
            const MwCatalogTile *known = mw_catalog_find(name);
            g_autoptr(JsonNode) text = mw_json_string(known ? known->gemap : name);

            quoted->pdata[MW_CELL_INDEX(it.cell)] = mw_json_text(text);
        }
        /* A line to a row. */
        mw_sink_printf(sink, "%s%s\"%d,%d\":%s", row == G_MININT ? "" : ",",
                       row == it.y ? "" : "\n", it.x, it.y,
                       (const char *)quoted->pdata[MW_CELL_INDEX(it.cell)]);
        row = it.y;
    }
    mw_sink_puts(sink, "\n}");
}

static JsonObject *
make_notes(const MwMap *map, const MwMap *plain)
{
    JsonObject *notes = gemap_write_notes(map, plain, !gemap_needs_layers(map));
    JsonObject *levels = gemap_has_levels(plain) ? mw_json_add_object(notes, "layerZ") : NULL;

    for (guint i = 0; levels && i < plain->layers->len; i++) {
        const MwLayer *layer = plain->layers->pdata[i];

        json_object_set_int_member(levels, layer->key, layer->z);
    }
    /* Even an empty one says that its unknown tiles are blocks already. */
    if (gemap_source(map) == 3 && !mw_json_member(notes, "manifest"))
        mw_json_add_object(notes, "manifest");
    mw_file_version_write(notes);
    return notes;
}

static void
describe_layers(JsonArray *list, const MwMap *plain)
{
    for (guint i = 0; i < plain->layers->len; i++)
        gemap_describe_layer(mw_json_push_object(list), plain->layers->pdata[i]);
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
    g_autoptr(MwMap) plain = gemap_reduce(map);
    g_autoptr(MwMap) flat = mw_map_flatten(plain, MW_FLATTEN_LOOKS);
    g_autoptr(JsonObject) header = json_object_new();
    g_autoptr(JsonObject) notes = make_notes(map, plain);

    gemap_warn_of_losses(job, map);
    json_object_set_int_member(header, "version", 2);
    json_object_set_string_member(header, "worldName", map->title ? map->title : map->name);
    json_object_set_string_member(header, "themeId", map->theme ? map->theme : MW_DEFAULT_THEME);
    json_object_set_int_member(header, "tileSize", map->tile_width);
    mw_json_merge(header, mw_json_peek_object(map->carried, GEMAP_FAMILY));
    if (json_object_get_size(notes))
        json_object_set_object_member(header, GEMAP_NOTES, g_steal_pointer(&notes));
    if (gemap_needs_layers(map))
        describe_layers(mw_json_add_array(header, "layers"), plain);

    mw_sink_puts(sink, "{");
    mw_json_append_members(mw_sink_buffer(sink), header);
    /* As GlyphWeave saves: the flat table too, for readers that know no layers. */
    mw_sink_puts(sink, ",\n\"tiles\":");
    write_table(sink, flat, ((const MwLayer *)flat->layers->pdata[0])->cells);
    if (gemap_needs_layers(map))
        write_layer_tables(sink, plain);
    mw_sink_puts(sink, "}\n");
    return TRUE;
}
