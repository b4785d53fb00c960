#include "collision-outlines.h"
#include "collision-choice.h"

#include <mapwright/json.h>

#include <math.h>
#include <string.h>

/* A quarter of an ellipse is so many lines. */
#define ARC_STEPS 6

static void
outline_clear(gpointer outline)
{
    g_array_unref(((MwOutline *)outline)->points);
}

GArray *
mw_outlines_new(void)
{
    GArray *outlines = g_array_new(FALSE, FALSE, sizeof(MwOutline));

    g_array_set_clear_func(outlines, outline_clear);
    return outlines;
}

GArray *
mw_outlines_add(GArray *outlines, gboolean closed)
{
    MwOutline outline = {g_array_new(FALSE, FALSE, sizeof(MwVertex)), closed};

    g_array_append_val(outlines, outline);
    return outline.points;
}

static double
or_zero(double value)
{
    return isnan(value) ? 0 : value;
}

static JsonObject *
tiled_fields(JsonObject *carried)
{
    return mw_json_peek_object(carried, "tiled");
}

/* An affine map: where it takes the two unit vectors and the origin. */
typedef struct {
    MwVertex x, y, origin;
} Transform;

static MwVertex
apply(Transform transform, MwVertex at)
{
    return (MwVertex){transform.origin.x + at.x * transform.x.x + at.y * transform.y.x,
                      transform.origin.y + at.x * transform.x.y + at.y * transform.y.y};
}

static Transform
then(Transform first, Transform second)
{
    Transform linear = {second.x, second.y};

    return (Transform){apply(linear, first.x), apply(linear, first.y), apply(second, first.origin)};
}

static Transform
moving(double x, double y)
{
    return (Transform){{1, 0}, {0, 1}, {x, y}};
}

static Transform
scaling(double x, double y)
{
    return (Transform){{x, 0}, {0, y}};
}

/* On an isometric grid, objects' coordinates run along its axes, a tile's height to a cell. */
static Transform
grid_plane(gboolean isometric, double width, double height)
{
    double across = width / height / 2;

    return isometric ? (Transform){{across, 0.5}, {-across, 0.5}} : moving(0, 0);
}

static MwVertex
total_offset(const MwLayer *layer)
{
    MwVertex sum = {0};

    for (; layer; layer = layer->parent)
        sum = (MwVertex){sum.x + layer->offset_x, sum.y + layer->offset_y};
    return sum;
}

/* The groups round the lowest tile layer move the grid itself. */
static Transform
layer_plane(const MwMap *map, const MwLayer *layer)
{
    MwVertex offset = total_offset(layer), grid = {0};
    gboolean isometric = mw_map_projection(map).kind == MW_PROJECTION_ISOMETRIC;

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *tiles = map->layers->pdata[i];

        if (tiles->kind == MW_LAYER_TILES) {
            grid = total_offset(tiles->parent);
            break;
        }
    }
    return then(grid_plane(isometric, map->tile_width, map->tile_height),
                moving(offset.x - grid.x, offset.y - grid.y));
}

MwVertex
mw_layer_to_pixels(const MwMap *map, const MwLayer *layer, MwVertex at)
{
    return apply(layer_plane(map, layer), at);
}

MwVertex
mw_pixels_to_layer(const MwMap *map, const MwLayer *layer, MwVertex pixel)
{
    Transform plane = layer_plane(map, layer);
    double area = plane.x.x * plane.y.y - plane.x.y * plane.y.x;
    double x = pixel.x - plane.origin.x, y = pixel.y - plane.origin.y;

    return (MwVertex){(x * plane.y.y - y * plane.y.x) / area,
                      (y * plane.x.x - x * plane.x.y) / area};
}

/* Turns pixels about an object's own place, and moves them there. */
static Transform
placing(const MwObject *object, Transform plane)
{
    double angle = mw_json_peek_number(tiled_fields(object->carried), "rotation", 0) * G_PI / 180;

    return (Transform){{cos(angle), sin(angle)},
                       {-sin(angle), cos(angle)},
                       apply(plane, (MwVertex){or_zero(object->x), or_zero(object->y)})};
}

static void
add_point(GArray *points, Transform transform, double x, double y)
{
    MwVertex at = apply(transform, (MwVertex){x, y});

    g_array_append_val(points, at);
}

/* A box whose corners are quarters of an ellipse. One without area is a line. */
static void
add_box(GArray *outlines, Transform transform, MwVertex size, MwVertex radii)
{
    gboolean has_area = size.x != 0 && size.y != 0;
    GArray *points = mw_outlines_add(outlines, has_area);
    int steps = has_area && radii.x != 0 ? ARC_STEPS : 0;

    for (int corner = 0; corner < 4; corner += has_area ? 1 : 2) {
        double x = corner == 1 || corner == 2 ? size.x - radii.x : radii.x;
        double y = corner >= 2 ? size.y - radii.y : radii.y;

        for (int step = 0; step <= steps; step++) {
            double angle = (corner + 2 + (double)step / ARC_STEPS) * G_PI / 2;

            add_point(points, transform, x + radii.x * cos(angle), y + radii.y * sin(angle));
        }
    }
}

static gboolean
has_outline(const MwObject *shape)
{
    JsonObject *fields = tiled_fields(shape->carried);

    if (shape->points)
        return shape->points->len >= 4;
    return !mw_json_member(fields, "text") && !mw_json_peek_bool(fields, "point", FALSE) &&
           (or_zero(shape->width) != 0 || or_zero(shape->height) != 0);
}

static void
add_shape(GArray *outlines, const MwObject *shape, Transform plane, Transform outer)
{
    JsonObject *fields = tiled_fields(shape->carried);
    Transform transform = then(then((Transform){plane.x, plane.y}, placing(shape, plane)), outer);
    MwVertex size = {or_zero(shape->width), or_zero(shape->height)}, radii = {0};

    if (!has_outline(shape))
        return;
    if (shape->points) {
        GArray *points = mw_outlines_add(outlines, shape->closed);

        for (guint i = 0; i + 1 < shape->points->len; i += 2)
            add_point(points, transform, g_array_index(shape->points, double, i),
                      g_array_index(shape->points, double, i + 1));
        return;
    }
    if (mw_json_peek_bool(fields, "ellipse", FALSE))
        radii = (MwVertex){size.x / 2, size.y / 2};
    else if (mw_json_peek_bool(fields, "capsule", FALSE))
        radii.x = radii.y = MIN(size.x, size.y) / 2;
    add_box(outlines, transform, size, radii);
}

gboolean
mw_tile_has_shapes(const MwTileInfo *info)
{
    for (guint i = 0; info && info->shapes && i < info->shapes->objects->len; i++)
        if (has_outline(info->shapes->objects->pdata[i]) &&
            mw_shape_is_solid(info->shapes->objects->pdata[i]))
            return TRUE;
    return FALSE;
}

static MwVertex
image_size(const MwTile *tile)
{
    const MwTileset *tileset = tile->tileset;
    const MwTileInfo *info = tileset->image ? NULL : mw_tileset_find_info(tileset, tile->art);
    JsonObject *fields = info ? tiled_fields(info->carried) : NULL;

    if (info && info->part.width)
        return (MwVertex){info->part.width, info->part.height};
    return (MwVertex){MAX(1, mw_json_peek_number(fields, "imagewidth", tileset->tile_width)),
                      MAX(1, mw_json_peek_number(fields, "imageheight", tileset->tile_height))};
}

/* From a tile's own pixels to a box of that size from 0,0, with the flips and the tileset's
 * offset. */
static Transform
framing(const MwTile *tile, MwCell flips, MwVertex size)
{
    MwVertex own = image_size(tile);
    MwVertex offset = {tile->tileset->offset.x * size.x / own.x,
                       tile->tileset->offset.y * size.y / own.y};
    Transform transform =
        then(scaling(size.x / own.x, size.y / own.y), moving(-size.x / 2, -size.y / 2));

    /* It keeps its bottom left corner. */
    if (flips & MW_CELL_FLIP_DIAGONAL) {
        transform = then(transform, (Transform){{0, 1}, {1, 0}});
        offset.y += size.y - size.x;
        size = (MwVertex){size.y, size.x};
    }
    transform =
        then(transform, scaling(flips & MW_CELL_FLIP_X ? -1 : 1, flips & MW_CELL_FLIP_Y ? -1 : 1));
    return then(transform, moving(size.x / 2 + offset.x, size.y / 2 + offset.y));
}

static void
add_tile_shapes(GArray *outlines, const MwTile *tile, Transform outer)
{
    const MwTileInfo *info = mw_tileset_find_info(tile->tileset, tile->art);
    JsonObject *grid = mw_json_peek_object(tiled_fields(tile->tileset->carried), "grid");
    gboolean isometric = g_strcmp0(mw_json_peek_string(grid, "orientation"), "isometric") == 0;
    double width = MAX(1, mw_json_peek_number(grid, "width", tile->tileset->tile_width));
    double height = MAX(1, mw_json_peek_number(grid, "height", tile->tileset->tile_height));
    Transform plane = grid_plane(isometric, width, height);

    if (isometric)
        plane.origin = (MwVertex){width / 2, image_size(tile).y - height};
    for (guint i = 0; info && info->shapes && i < info->shapes->objects->len; i++)
        if (mw_shape_is_solid(info->shapes->objects->pdata[i]))
            add_shape(outlines, info->shapes->objects->pdata[i], plane, outer);
}

/* Returns the part of a tile object's width and height at which it is held. */
static MwVertex
anchor_of(const MwMap *map, const MwTileset *tileset)
{
    const char *word = mw_carried_text(tileset->carried, "objectalignment");

    if (!word || g_str_equal(word, "unspecified"))
        word = mw_map_projection(map).kind == MW_PROJECTION_ISOMETRIC ? "bottom" : "bottomleft";
    return (MwVertex){strstr(word, "left")    ? 0
                      : strstr(word, "right") ? 1
                                              : 0.5,
                      strstr(word, "top")      ? 0
                      : strstr(word, "bottom") ? 1
                                               : 0.5};
}

void
mw_outline_object(GArray *outlines, const MwMap *map, const MwLayer *layer, const MwObject *object,
                  gboolean by_shapes)
{
    const MwTile *tile = mw_map_tile(map, object->cell);
    Transform plane = layer_plane(map, layer);

    if (!tile->tileset) {
        add_shape(outlines, object, plane, moving(0, 0));
        return;
    }

    MwVertex own = image_size(tile), anchor = anchor_of(map, tile->tileset);
    MwVertex size = {object->width > 0 ? object->width : own.x,
                     object->height > 0 ? object->height : own.y};
    Transform transform = then(then(framing(tile, object->cell & ~MW_CELL_FLIP_DIAGONAL, size),
                                    moving(-anchor.x * size.x, -anchor.y * size.y)),
                               placing(object, plane));

    if (by_shapes)
        add_tile_shapes(outlines, tile, transform);
    else
        add_box(outlines, transform, own, (MwVertex){0});
}

void
mw_outline_tile(GArray *outlines, const MwMap *map, MwCell cell, MwPoint at)
{
    const MwTile *tile = mw_map_tile(map, cell);
    MwProjection projection = mw_map_projection(map);
    MwVertex corner = mw_projection_origin(&projection, at), size = image_size(tile);

    if (g_strcmp0(mw_carried_text(tile->tileset->carried, "tilerendersize"), "grid") == 0)
        size = (MwVertex){map->tile_width, map->tile_height};

    /* On a hexagonal map, the bits after the two flips turn the tile about its middle. */
    gboolean turns = projection.kind == MW_PROJECTION_HEX;
    double angle = turns ? ((cell >> 29 & 1) + 2 * (cell >> 28 & 1)) * G_PI / 3 : 0;
    Transform transform = framing(tile, turns ? cell & ~MW_CELL_FLIP_DIAGONAL : cell, size);
    Transform turning = {{cos(angle), sin(angle)},
                         {-sin(angle), cos(angle)},
                         {corner.x + size.x / 2, corner.y + map->tile_height - size.y / 2}};

    add_tile_shapes(outlines, tile,
                    then(then(transform, moving(-size.x / 2, -size.y / 2)), turning));
}
