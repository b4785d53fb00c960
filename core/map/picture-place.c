/* Where the picture of an image layer lies. */
#include <mapwright/json.h>
#include <mapwright/picture.h>

#include <math.h>

/* In cells: what rounding may add to a length. */
#define SLACK 1e-6

gboolean
mw_layer_is_picture(const MwLayer *layer)
{
    return layer->image && mw_layer_is_shown(layer);
}

gboolean
mw_map_shows_picture(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (mw_layer_is_picture(map->layers->pdata[i]))
            return TRUE;
    return FALSE;
}

static MwPointF
offset_of(const MwLayer *layer)
{
    MwPointF offset = {0};

    for (; layer; layer = layer->parent)
        offset = (MwPointF){offset.x + layer->offset_x, offset.y + layer->offset_y};
    return offset;
}

MwPicture
mw_layer_picture(const MwMap *map, const MwLayer *layer)
{
    JsonObject *rest = mw_json_peek_object(layer->carried, "tiled");
    MwPointF offset = offset_of(layer);
    MwPointF tile = {MAX(map->tile_width, 1), MAX(map->tile_height, 1)};
    MwPicture picture = {layer->image,
                         layer->image ? layer->image->width : 0,
                         layer->image ? layer->image->height : 0,
                         {offset.x / tile.x, offset.y / tile.y},
                         {tile.x / layer->image_scale_x, tile.y / layer->image_scale_y},
                         .opacity = 1,
                         .repeats_across = mw_json_peek_bool(rest, "repeatx", FALSE),
                         .repeats_down = mw_json_peek_bool(rest, "repeaty", FALSE)};

    picture.has_key = mw_color_parse(mw_json_peek_string(rest, "transparentcolor"), &picture.key);
    for (; layer; layer = layer->parent)
        picture.opacity *= CLAMP(layer->opacity, 0, 1);
    return picture;
}

/* Takes off what arithmetic has added to a round number. */
static double
tidy(double value, double precision)
{
    return round(value * precision) / precision + 0.0;
}

void
mw_layer_place_picture(const MwMap *map, MwLayer *layer, const MwPicture *picture)
{
    MwPointF groups = offset_of(layer->parent);

    layer->offset_x = tidy(picture->corner.x * map->tile_width - groups.x, 1e6);
    layer->offset_y = tidy(picture->corner.y * map->tile_height - groups.y, 1e6);
    layer->image_scale_x = tidy(map->tile_width / picture->cell.x, 1e12);
    layer->image_scale_y = tidy(map->tile_height / picture->cell.y, 1e12);
}

MwRectF
mw_picture_box(const MwPicture *picture)
{
    return (MwRectF){picture->corner.x, picture->corner.y, picture->width / picture->cell.x,
                     picture->height / picture->cell.y};
}

static int
coordinate(double cells)
{
    return (int)fmax(-MW_MAX_COORDINATE, fmin(cells, MW_MAX_COORDINATE));
}

MwRect
mw_picture_cells(const MwPicture *picture, MwRect within)
{
    MwRectF box = mw_picture_box(picture);
    MwRect cells = {coordinate(floor(box.x + SLACK)), coordinate(floor(box.y + SLACK))};

    cells.width = coordinate(ceil(box.x + box.width - SLACK)) - cells.x;
    cells.height = coordinate(ceil(box.y + box.height - SLACK)) - cells.y;
    if (picture->repeats_across)
        cells = (MwRect){within.x, cells.y, within.width, cells.height};
    if (picture->repeats_down)
        cells = (MwRect){cells.x, within.y, cells.width, within.height};
    return mw_rect_intersect(cells, within);
}

JsonObject *
mw_picture_write(const MwPicture *picture)
{
    JsonObject *object = json_object_new();

    json_object_set_int_member(object, "width", picture->width);
    json_object_set_int_member(object, "height", picture->height);
    json_object_set_double_member(object, "x", tidy(picture->corner.x, 1e10));
    json_object_set_double_member(object, "y", tidy(picture->corner.y, 1e10));
    json_object_set_double_member(object, "cellWidth", tidy(picture->cell.x, 1e10));
    json_object_set_double_member(object, "cellHeight", tidy(picture->cell.y, 1e10));
    return object;
}

gboolean
mw_picture_read(MwPicture *picture, JsonObject *object)
{
    *picture = (MwPicture){
        .width = (int)mw_json_peek_int(object, "width", 0),
        .height = (int)mw_json_peek_int(object, "height", 0),
        .corner = {mw_json_peek_number(object, "x", 0), mw_json_peek_number(object, "y", 0)},
        .cell = {mw_json_peek_number(object, "cellWidth", 0),
                 mw_json_peek_number(object, "cellHeight", 0)},
        .opacity = 1};
    return picture->cell.x > 0 && picture->cell.y > 0;
}
