#include "scene.h"

#include <math.h>
#include <string.h>

/* Far outside any picture, and well inside an int. */
#define FAR 1e8

typedef struct {
    const Scene *scene;
    const Plane *plane;
    MwImage *band;
    int top;
} Pen;

/* In the map's own pixels, before the layer's offset. */
typedef struct {
    double x, y, width, height;
} Box;

static int
to_pixel(const Scene *scene, double position)
{
    return (int)floor(CLAMP(position * scene->zoom, -FAR, FAR) + 0.5);
}

static void
paint(const Pen *pen, MwBlit blit, Box box)
{
    const Scene *scene = pen->scene;
    const MwColor *tint = &pen->plane->tint;
    double x = box.x + pen->plane->offset_x - scene->left;
    double y = box.y + pen->plane->offset_y - scene->top;

    blit.to.x = to_pixel(scene, x);
    blit.to.y = to_pixel(scene, y);
    blit.to.width = to_pixel(scene, x + box.width) - blit.to.x;
    blit.to.height = to_pixel(scene, y + box.height) - blit.to.y;
    blit.to.y -= pen->top;
    blit.tint = (tint->r & tint->g & tint->b & tint->a) == 255 ? NULL : tint;
    if (blit.to.width > 0 && blit.to.height > 0)
        mw_image_blit(pen->band, &blit);
}

/* A tile stands on the bottom left corner of its cell. */
static void
draw_cell(const Pen *pen, int x, int y, MwCell cell)
{
    const MwMap *map = pen->scene->map;
    const Sprite *sprite = &pen->scene->sprites[MW_CELL_INDEX(cell)];
    MwBlit blit = sprite->blit;
    gboolean turned = (cell & MW_CELL_FLIP_DIAGONAL) != 0;
    Box box = {
        .width = turned ? blit.from.height : blit.from.width,
        .height = turned ? blit.from.width : blit.from.height,
    };

    if (!blit.source)
        return;
    blit.flips = cell & MW_CELL_FLAGS;
    box.x = (double)x * map->tile_width + sprite->tileset->offset.x;
    box.y = (y + 1.0) * map->tile_height - box.height + sprite->tileset->offset.y;
    paint(pen, blit, box);
}

static int
row_at(const Pen *pen, int pixel)
{
    double y = pixel / pen->scene->zoom + pen->scene->top - pen->plane->offset_y;

    return (int)CLAMP(floor(y / pen->scene->map->tile_height), -MW_MAX_COORDINATE,
                      MW_MAX_COORDINATE);
}

static void
draw_cells(const Pen *pen)
{
    const char *order = pen->scene->map->render_order;
    gboolean leftwards = order && g_str_has_prefix(order, "left");
    gboolean upwards = order && g_str_has_suffix(order, "up");
    MwRect bounds = pen->plane->bounds;
    int first = MAX(bounds.y, row_at(pen, pen->top) - pen->scene->reach - 1);
    int last = MIN(bounds.y + bounds.height - 1,
                   row_at(pen, pen->top + pen->band->height) + pen->scene->reach + 1);
    g_autofree MwCell *row = first <= last ? g_new(MwCell, bounds.width) : NULL;

    for (int i = 0; row && i <= last - first; i++) {
        int y = upwards ? last - i : first + i;

        mw_grid_read_row(pen->plane->layer->cells, bounds.x, y, bounds.width, row);
        for (int j = 0; j < bounds.width; j++) {
            int x = leftwards ? bounds.width - 1 - j : j;

            if (row[x])
                draw_cell(pen, bounds.x + x, y, row[x]);
        }
    }
}

static JsonObject *
tiled_part(JsonObject *carried)
{
    return mw_json_peek_object(carried, "tiled");
}

static double
or_else(double value, double fallback)
{
    return isnan(value) || value == 0 ? fallback : value;
}

static void
draw_object(const Pen *pen, const MwObject *object)
{
    const Sprite *sprite = &pen->scene->sprites[MW_CELL_INDEX(object->cell)];
    MwBlit blit = sprite->blit;

    if (!blit.source || !mw_json_peek_bool(tiled_part(object->carried), "visible", TRUE))
        return;

    const char *anchor =
        mw_json_peek_string(tiled_part(sprite->tileset->carried), "objectalignment");
    Box box = {or_else(object->x, 0), or_else(object->y, 0),
               or_else(object->width, blit.from.width), or_else(object->height, blit.from.height)};

    if (!anchor || g_str_equal(anchor, "unspecified"))
        anchor = "bottomleft";
    if (!strstr(anchor, "left"))
        box.x -= strstr(anchor, "right") ? box.width : box.width / 2;
    if (!strstr(anchor, "top"))
        box.y -= strstr(anchor, "bottom") ? box.height : box.height / 2;
    box.x += sprite->tileset->offset.x * box.width / blit.from.width;
    box.y += sprite->tileset->offset.y * box.height / blit.from.height;
    blit.flips = object->cell & MW_CELL_FLAGS;
    paint(pen, blit, box);
}

static int
compare_heights(gconstpointer a, gconstpointer b)
{
    double p = or_else((*(const MwObject *const *)a)->y, 0);
    double q = or_else((*(const MwObject *const *)b)->y, 0);

    return (p > q) - (p < q);
}

static void
draw_objects(const Pen *pen)
{
    const MwLayer *layer = pen->plane->layer;
    g_autoptr(GPtrArray) objects = g_ptr_array_new();

    g_ptr_array_extend(objects, layer->objects, NULL, NULL);
    if (g_strcmp0(mw_json_peek_string(tiled_part(layer->carried), "draworder"), "index") != 0)
        g_ptr_array_sort(objects, compare_heights);
    for (guint i = 0; i < objects->len; i++)
        draw_object(pen, objects->pdata[i]);
}

static void
draw_image(const Pen *pen)
{
    const MwLayer *layer = pen->plane->layer;
    const MwImage *image = layer->image;
    MwBlit blit = {.source = image, .from = {0, 0, image->width, image->height}};
    MwColor key;

    if (mw_color_parse(mw_json_peek_string(tiled_part(layer->carried), "transparentcolor"), &key))
        blit.key = &key;
    paint(pen, blit, (Box){0, 0, image->width, image->height});
}

void
scene_draw(const Scene *scene, MwImage *band, int top)
{
    for (guint i = 0; i < scene->planes->len; i++) {
        Pen pen = {scene, &g_array_index(scene->planes, Plane, i), band, top};

        if (pen.plane->layer->kind == MW_LAYER_TILES)
            draw_cells(&pen);
        else if (pen.plane->layer->kind == MW_LAYER_OBJECTS)
            draw_objects(&pen);
        else if (pen.plane->layer->image)
            draw_image(&pen);
    }
}
