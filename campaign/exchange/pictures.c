#include "pictures.h"

#include <mapwright/draw.h>

#include <math.h>

/* Where a bundle of the players' node has it. No other data goes into a bundle of nodes. */
#define ART_SOURCE_KEY MW_KEY(DATA, "art", "source")

static const MwNodeLayer *
group_of(const MwNode *node, const MwNodeLayer *layer)
{
    const char *id = mw_json_peek_string(layer->record, "group");

    for (guint i = 0; id && i < node->layers->len; i++)
        if (g_str_equal(mw_node_layer(node, i)->id, id))
            return mw_node_layer(node, i);
    return NULL;
}

JsonObject *
mw_node_art_source(const MwNode *node)
{
    JsonObject *source = json_object_new();
    JsonArray *pictures = mw_json_add_array(source, "pictures");

    mw_json_copy_member(source, node->record, "details");
    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        double opacity = 1;

        if (!layer->shown || !layer->holds_picture)
            continue;

        JsonObject *picture = mw_json_push_object(pictures);
        JsonArray *ids = mw_json_add_array(picture, "layers");

        for (; layer; layer = group_of(node, layer)) {
            json_array_add_string_element(ids, layer->id);
            opacity *= CLAMP(mw_json_peek_number(layer->record, "opacity", 1), 0, 1);
        }
        json_object_set_double_member(picture, "opacity", opacity);
    }
    return source;
}

void
mw_delta_add_own_art(MwDelta *delta, const MwNode *truth, GHashTable *assets)
{
    JsonObject *entry = json_object_new();

    for (guint i = 0; i < delta->len; i++) {
        MwChange *change = delta->pdata[i];

        if (change->key.table != MW_TABLE_NODES || !g_str_equal(change->key.scope, truth->id))
            continue;

        g_autoptr(JsonObject) seen = change->after;

        change->after = mw_json_clone(seen);
        mw_json_copy_member(change->after, truth->record, "tilesets");
        mw_json_copy_member(change->after, truth->record, "images");
    }
    json_object_set_object_member(entry, "value", mw_node_art_source(truth));
    mw_delta_add(delta, ART_SOURCE_KEY)->after = entry;
    mw_record_gather_assets(truth->record, assets);
}

static void
picture_clear(gpointer picture)
{
    g_clear_pointer(&((MwPicture *)picture)->image, mw_image_unref);
}

static GArray *
pictures_new(void)
{
    GArray *pictures = g_array_new(FALSE, FALSE, sizeof(MwPicture));

    g_array_set_clear_func(pictures, picture_clear);
    return pictures;
}

static int
whole_pixels(double length)
{
    return (int)fmax(-MW_MAX_COORDINATE, fmin(round(length), MW_MAX_COORDINATE));
}

static MwPicture
picture_of(const MwLayer *layer)
{
    JsonObject *rest = mw_json_peek_object(layer->carried, "tiled");
    MwPicture picture = {layer->image ? mw_image_ref(layer->image) : NULL, .opacity = 1,
                         .repeats_across = mw_json_peek_bool(rest, "repeatx", FALSE),
                         .repeats_down = mw_json_peek_bool(rest, "repeaty", FALSE)};
    MwPointF offset = {0};

    picture.has_key = mw_color_parse(mw_json_peek_string(rest, "transparentcolor"), &picture.key);
    for (; layer; layer = layer->parent) {
        offset = (MwPointF){offset.x + layer->offset_x, offset.y + layer->offset_y};
        picture.opacity *= CLAMP(layer->opacity, 0, 1);
    }
    picture.offset = (MwPoint){whole_pixels(offset.x), whole_pixels(offset.y)};
    return picture;
}

/* `ids` are those of its layer and of the groups around that. */
static MwPicture
read_picture(MwDetails *details, JsonObject *layers, JsonArray *ids)
{
    g_autoptr(GPtrArray) chain = g_ptr_array_new_with_free_func((GDestroyNotify)mw_layer_free);
    MwLayer *layer = NULL;

    for (guint i = mw_json_length(ids); i-- > 0;) {
        MwLayer *group = layer;

        g_ptr_array_add(chain, layer = mw_layer_new(MW_LAYER_IMAGE, ""));
        layer->parent = group;
        mw_details_read(details, MW_DETAILS_LAYER, layer,
                        mw_json_peek_object(layers, json_array_get_string_element(ids, i)));
    }
    return layer ? picture_of(layer) : (MwPicture){0};
}

static gboolean
is_picture(const MwLayer *layer)
{
    return layer->kind == MW_LAYER_IMAGE && mw_layer_is_shown(layer);
}

/* Returns a new array of MwPicture. */
static GArray *
list_pictures(const MwMap *map)
{
    GArray *pictures = pictures_new();

    for (guint i = 0; i < map->layers->len; i++) {
        if (is_picture(map->layers->pdata[i])) {
            MwPicture picture = picture_of(map->layers->pdata[i]);

            g_array_append_val(pictures, picture);
        }
    }
    return pictures;
}

GArray *
mw_details_read_art(MwDetails *details, JsonObject *source)
{
    JsonArray *listed = mw_json_peek_array(source, "pictures");
    g_autoptr(JsonObject) rest =
        mw_details_parse_asset(details, mw_json_peek_string(source, "details"));
    GArray *pictures = pictures_new();
    MwMap *map = details->map;

    map->tile_width = (int)mw_json_peek_int(rest, "tileWidth", map->tile_width);
    map->tile_height = (int)mw_json_peek_int(rest, "tileHeight", map->tile_height);
    for (guint i = 0; i < mw_json_length(listed); i++) {
        JsonObject *entry = json_array_get_object_element(listed, i);
        MwPicture picture = read_picture(details, mw_json_peek_object(rest, "layers"),
                                         mw_json_peek_array(entry, "layers"));

        picture.opacity = mw_json_peek_number(entry, "opacity", 1);
        g_array_append_val(pictures, picture);
    }
    return pictures;
}

MwRect
mw_picture_cells(const MwPicture *picture, const MwMap *map, MwRect within)
{
    if (!picture->image || !picture->image->width)
        return (MwRect){0};

    MwPointF side = {map->tile_width, map->tile_height};
    MwRect cells = {(int)floor(picture->offset.x / side.x), (int)floor(picture->offset.y / side.y)};

    cells.width = (int)ceil((picture->offset.x + picture->image->width) / side.x) - cells.x;
    cells.height = (int)ceil((picture->offset.y + picture->image->height) / side.y) - cells.y;
    if (picture->repeats_across)
        cells = (MwRect){within.x, cells.y, within.width, cells.height};
    if (picture->repeats_down)
        cells = (MwRect){cells.x, within.y, cells.width, within.height};
    return mw_rect_intersect(cells, within);
}

/* Returns where a cell begins in a picture, along one axis. */
static int
position_in(gint64 pixel, int length, gboolean repeats)
{
    return (int)(repeats ? (pixel % length + length) % length : pixel);
}

/* Copies a cell's part of a picture to a box of the sheet. */
static void
copy_cell(const MwPicture *picture, MwPoint at, MwImage *sheet, MwRect box)
{
    const MwImage *image = picture->image;
    MwColor tint = {255, 255, 255, (guint8)lround(picture->opacity * 255)};
    int left = position_in((gint64)at.x * box.width - picture->offset.x, image->width,
                           picture->repeats_across);
    int top = position_in((gint64)at.y * box.height - picture->offset.y, image->height,
                          picture->repeats_down);
    MwRect copies = {0, 0, picture->repeats_across ? (left + box.width - 1) / image->width + 1 : 1,
                     picture->repeats_down ? (top + box.height - 1) / image->height + 1 : 1};

    MW_FOR_CELLS (copy, copies) {
        MwRect from = {left - copy.x * image->width, top - copy.y * image->height, box.width,
                       box.height};

        mw_image_blit(sheet,
                      &(MwBlit){image, from, box, .key = picture->has_key ? &picture->key : NULL,
                                .tint = &tint});
    }
}

/* Replaces each filled cell of a layer with a tile of a new sheet, which has no other pixels. */
static gboolean
cut(MwMap *map, const MwPicture *picture, MwLayer *layer, GError **error)
{
    MwRect cells = mw_grid_bounds(layer->cells);
    MwPoint side = {map->tile_width, map->tile_height};

    if (!cells.width)
        return TRUE;

    g_autoptr(MwImage) sheet =
        mw_image_new((gint64)cells.width * side.x, (gint64)cells.height * side.y, error);

    if (!sheet)
        return FALSE;

    MwTileset *tileset = mw_tileset_new("picture", side.x, side.y);
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

    g_ptr_array_add(map->tilesets, tileset);
    mw_tileset_set_sheet(tileset, sheet);
    while (mw_grid_next(&it)) {
        MwPoint place = {it.x - cells.x, it.y - cells.y};

        copy_cell(picture, (MwPoint){it.x, it.y}, sheet,
                  (MwRect){place.x * side.x, place.y * side.y, side.x, side.y});
        mw_grid_set(layer->cells, it.x, it.y,
                    mw_map_art_cell(map, tileset, place.y * cells.width + place.x));
    }
    return TRUE;
}

/* Moves the cells of the players' layers that hold the tile `name` to new layers of that name, each
 * under its own; or drops them, outside `area`. */
static void
part_layers(MwMap *map, const char *name, MwRect area)
{
    MwCell tile = mw_map_named_cell(map, name);

    for (guint i = 0; i < map->layers->len; i++) {
        MwGrid *cells = ((MwLayer *)map->layers->pdata[i])->cells;
        g_auto(MwGridIter) it = mw_grid_iter(cells);
        MwLayer *part = NULL;

        while (mw_grid_next(&it)) {
            if (it.cell != tile)
                continue;
            if (!part)
                g_ptr_array_insert(map->layers, (int)i++,
                                   part = mw_layer_new(MW_LAYER_TILES, name));
            mw_grid_set(part->cells, it.x, it.y, mw_rect_contains(area, (MwPoint){it.x, it.y}));
            mw_grid_set(cells, it.x, it.y, 0);
        }
    }
}

/* Hides the map's first picture, and puts a layer of that name with the cells of `area` there. */
static void
replace_layer(MwMap *map, const char *name, MwRect area)
{
    for (guint i = 0; i < map->layers->len; i++) {
        MwLayer *layer = map->layers->pdata[i];

        if (!is_picture(layer))
            continue;

        MwLayer *tiles = mw_layer_new(MW_LAYER_TILES, name);

        mw_grid_fill(tiles->cells, area, 1);
        g_ptr_array_insert(map->layers, (int)i, tiles);
        layer->visible = FALSE;
        return;
    }
}

gboolean
mw_map_cut_pictures(MwMap *map, MwBundle *bundle, MwRect area, MwRequestContext *context,
                    GError **error)
{
    JsonObject *given =
        mw_json_peek_object(mw_campaign_get(bundle->campaign, ART_SOURCE_KEY), "value");
    g_autoptr(GHashTable) images =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mw_image_unref);
    MwDetails details = {context, bundle, map, .images = images};
    g_autoptr(GArray) pictures = given ? mw_details_read_art(&details, given) : list_pictures(map);

    for (guint i = 0; i < pictures->len && !details.error; i++) {
        const MwPicture *picture = &g_array_index(pictures, MwPicture, i);
        g_autofree char *name = g_strdup_printf(MW_PICTURE_TILE "%u", i);

        /* An image that cannot be read leaves its cells blank, and the rest can still be played. */
        if (picture->image && area.width &&
            !mw_job_decode(&(MwJob){.context = context}, picture->image, NULL))
            mw_job_warn(&(MwJob){.context = context}, "an image layer is no PNG, and was left out");
        (given ? part_layers : replace_layer)(map, name, mw_picture_cells(picture, map, area));
        for (guint j = 0; j < map->layers->len && !details.error; j++)
            if (g_str_equal(((MwLayer *)map->layers->pdata[j])->name, name))
                cut(map, picture, map->layers->pdata[j], &details.error);
    }
    if (details.error)
        g_propagate_error(error, details.error);
    return details.error == NULL;
}

/* Objects without a tile are shapes, which mark things for a game and are no part of the scenery.
 */
static gboolean
has_tiled_effects(const MwLayer *layer)
{
    for (guint i = 0; i < layer->objects->len; i++)
        if (((const MwObject *)layer->objects->pdata[i])->cell)
            return mw_layer_is_shown(layer);
    return layer->kind != MW_LAYER_IMAGE && layer->kind != MW_LAYER_OBJECTS &&
           mw_layer_has_effects(layer);
}

gboolean
mw_map_needs_tiled_picture(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (has_tiled_effects(map->layers->pdata[i]))
            return mw_map_has_own_art(map);
    return FALSE;
}
