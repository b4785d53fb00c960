#include "session.h"

static void
item_init(Item *item, Sheet *sheet, JsonObject *raw, JsonObject *values)
{
    item->sheet = sheet;
    item->name = g_strstrip(g_strdup(mw_json_peek_string(values, "name")));
    item->raw = json_object_ref(raw);
    item->values = json_object_ref(values);
}

static void
item_clear(Item *item)
{
    g_free(item->name);
    g_free(item->key);
    json_object_unref(item->raw);
    json_object_unref(item->values);
}

static void
layer_free(gpointer data)
{
    ElementLayer *layer = data;

    g_free(layer->type);
    mw_grid_free(layer->tiles);
    json_object_unref(layer->properties);
    g_free(layer);
}

static void
element_free(gpointer data)
{
    Element *element = data;

    item_clear(&element->item);
    g_ptr_array_unref(element->layers);
    g_free(element);
}

static void
spot_free(gpointer data)
{
    Spot *spot = data;

    item_clear(&spot->item);
    picks_clear(&spot->picks);
    g_free(spot);
}

static void
animation_free(gpointer data)
{
    Animation *animation = data;

    json_object_unref(animation->raw);
    g_array_unref(animation->frames);
    g_free(animation);
}

static void
sheet_free(gpointer data)
{
    Sheet *sheet = data;

    json_object_unref(sheet->raw);
    json_object_unref(sheet->values);
    g_clear_pointer(&sheet->tileset, mw_tileset_free);
    picks_clear(&sheet->picks);
    g_ptr_array_unref(sheet->elements);
    g_ptr_array_unref(sheet->spots);
    g_ptr_array_unref(sheet->animations);
    g_free(sheet);
}

Session *
session_new(SheetsHost host, const char *name)
{
    Session *session = g_new0(Session, 1);

    session->host = host;
    session->name = name;
    session->images =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mw_image_unref);
    session->sheets = g_ptr_array_new_with_free_func(sheet_free);
    picks_init(&session->picks);
    return session;
}

void
session_free(Session *session)
{
    g_free(session->folder);
    g_hash_table_unref(session->images);
    g_clear_pointer(&session->raw, json_object_unref);
    g_ptr_array_unref(session->sheets);
    picks_clear(&session->picks);
    g_free(session);
}

Sheet *
session_add_sheet(Session *session, JsonObject *raw, JsonObject *values)
{
    Sheet *sheet = g_new0(Sheet, 1);

    sheet->raw = json_object_ref(raw);
    sheet->values = json_object_ref(values);
    sheet->name = mw_json_peek_string(values, "filename");
    picks_init(&sheet->picks);
    sheet->elements = g_ptr_array_new_with_free_func(element_free);
    sheet->spots = g_ptr_array_new_with_free_func(spot_free);
    sheet->animations = g_ptr_array_new_with_free_func(animation_free);
    g_ptr_array_add(session->sheets, sheet);
    return sheet;
}

Element *
sheet_add_element(Sheet *sheet, JsonObject *raw, JsonObject *values)
{
    Element *element = g_new0(Element, 1);

    item_init(&element->item, sheet, raw, values);
    element->layers = g_ptr_array_new_with_free_func(layer_free);
    g_ptr_array_add(sheet->elements, element);
    return element;
}

Spot *
sheet_add_spot(Sheet *sheet, JsonObject *raw, JsonObject *values)
{
    Spot *spot = g_new0(Spot, 1);

    item_init(&spot->item, sheet, raw, values);
    picks_init(&spot->picks);
    g_ptr_array_add(sheet->spots, spot);
    return spot;
}

Animation *
sheet_add_animation(Sheet *sheet, JsonObject *raw)
{
    Animation *animation = g_new0(Animation, 1);

    animation->raw = json_object_ref(raw);
    animation->frames = g_array_new(FALSE, FALSE, sizeof(Frame));
    g_ptr_array_add(sheet->animations, animation);
    return animation;
}

ElementLayer *
element_add_layer(Element *element, const char *type)
{
    ElementLayer *layer = g_new0(ElementLayer, 1);

    layer->type = g_strdup(type);
    layer->tiles = mw_grid_new();
    layer->properties = json_object_new();
    g_ptr_array_add(element->layers, layer);
    return layer;
}

MwGrid *
element_tiles(const Element *element)
{
    MwGrid *tiles = mw_grid_new();

    for (guint i = 0; i < element->layers->len; i++) {
        g_auto(MwGridIter) it = mw_grid_iter(((ElementLayer *)element->layers->pdata[i])->tiles);

        while (mw_grid_next(&it))
            mw_grid_set(tiles, it.x, it.y, 1);
    }
    return tiles;
}

GArray *
animation_frames(const Animation *animation)
{
    GArray *frames = g_array_copy(animation->frames);
    Frame base = {animation->base, animation->milliseconds};

    if (frames->len && base.tile.sheet &&
        tile_id(g_array_index(frames, Frame, 0).tile) != tile_id(base.tile))
        g_array_prepend_val(frames, base);
    return frames;
}

int
tile_id(Tile tile)
{
    return tile.at.y * tile.sheet->tileset->columns + tile.at.x;
}
