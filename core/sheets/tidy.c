/* Respells a state, so that an editor need know only one of the ways to say each thing. */
#include "stages.h"

static JsonNode *
write_index(Tile tile, gpointer user G_GNUC_UNUSED)
{
    return tile.sheet ? mw_json_int(tile_id(tile)) : json_node_new(JSON_NODE_NULL);
}

static void
tidy_element(const Element *element)
{
    JsonArray *layers = mw_json_add_array(element->item.raw, "layers");

    for (guint i = 0; i < element->layers->len; i++) {
        const ElementLayer *layer = element->layers->pdata[i];
        JsonObject *entry = mw_json_push_object(layers);

        json_object_set_string_member(entry, "type", layer->type);

        JsonArray *tiles = mw_json_add_array(entry, "tiles");
        g_auto(MwGridIter) it = mw_grid_iter(layer->tiles);

        while (mw_grid_next(&it))
            state_add_pair(tiles, (MwPoint){it.x, it.y});
        if (json_object_get_size(layer->properties))
            json_object_set_object_member(entry, "properties", json_object_ref(layer->properties));
    }
}

static void
tidy_spot(const Spot *spot)
{
    JsonObject *raw = spot->item.raw;

    picks_write(&spot->picks, raw, write_index, NULL);
    json_object_remove_member(raw, "bordersTiles");
    json_object_remove_member(raw, "borderCornersTiles");
    json_object_set_member(raw, "spotTile", write_index(spot_fill(spot), NULL));

    JsonObject *ring = mw_json_add_object(raw, "surroundingTiles");

    for (Place place = 0; place < PLACES; place++) {
        Tile tile =
            place == CENTER ? picks_get(&spot->picks, PICK_RING, place) : spot_ring(spot, place);

        if (tile.sheet)
            json_object_set_int_member(ring, row_columns[place], tile_id(tile));
    }
}

static void
tidy_animation(const Animation *animation)
{
    g_autoptr(GArray) frames = animation_frames(animation);
    JsonArray *list = mw_json_add_array(animation->raw, "frames");

    json_object_set_member(animation->raw, "baseTile", write_index(animation->base, NULL));
    for (guint i = 0; i < frames->len; i++) {
        const Frame *frame = &g_array_index(frames, Frame, i);
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_member(entry, "tile", write_index(frame->tile, NULL));
        if (frame->milliseconds != animation->milliseconds)
            json_object_set_int_member(entry, "duration", frame->milliseconds);
    }
}

static int
count_by_picture(Tile tile, const char **file G_GNUC_UNUSED, gpointer user G_GNUC_UNUSED)
{
    return tile_id(tile);
}

Session *
session_tidy(const Session *old, GError **error)
{
    g_autoptr(Session) next = session_new_after(old->host, old, NULL);

    for (guint i = 0; i < old->sheets->len; i++) {
        const Sheet *sheet = old->sheets->pdata[i];

        grid_describe(sheet->tileset, sheet->raw);
        picks_write(&sheet->picks, mw_json_add_object(sheet->raw, "tileOptions"), write_index,
                    NULL);
        for (guint j = 0; j < sheet->elements->len; j++)
            tidy_element(sheet->elements->pdata[j]);
        for (guint j = 0; j < sheet->spots->len; j++)
            tidy_spot(sheet->spots->pdata[j]);
        for (guint j = 0; j < sheet->animations->len; j++)
            tidy_animation(sheet->animations->pdata[j]);
        session_keep_sheet(next, sheet);
    }
    session_keep_globals(next, old, count_by_picture, NULL);
    return session_read(next, next->raw, error) ? g_steal_pointer(&next) : NULL;
}
