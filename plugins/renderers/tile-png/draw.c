/* Draws a band of the picture, layer by layer. */
#include "scene.h"

/* A tile stands on the bottom left corner of its cell. */
static void
draw_cell(const Pen *pen, int x, int y, MwCell cell)
{
    const MwMap *map = pen->scene->map;
    const Sprite *sprite = &pen->scene->sprites[MW_CELL_INDEX(cell)];
    MwBlit blit = sprite->blit;
    MwPoint size = sprite->cell_size;
    Box box = {(double)x * map->tile_width, (y + 1.0) * map->tile_height - size.y, size.x, size.y};

    blit.flips = cell & MW_CELL_FLAGS;
    if (blit.source)
        paint(pen, blit, sprite_place(sprite, cell, box));
}

static int
cell_at(double position, int side)
{
    return (int)CLAMP(floor(position / side), -MW_MAX_COORDINATE, MW_MAX_COORDINATE);
}

/* Returns the cells whose tiles may touch the band. */
static MwRect
cells_in_reach(const Pen *pen)
{
    const Scene *scene = pen->scene;
    MwPoint side = {scene->map->tile_width, scene->map->tile_height};
    double left = scene->left - pen->plane->offset_x;
    double top = scene->top - pen->plane->offset_y + pen->top / scene->zoom;
    MwPoint first = {cell_at(left - scene->reach, side.x), cell_at(top - scene->reach, side.y)};
    MwPoint last = {cell_at(left + pen->band->width / scene->zoom + scene->reach, side.x),
                    cell_at(top + pen->band->height / scene->zoom + scene->reach, side.y)};

    return mw_rect_intersect(
        pen->plane->bounds, (MwRect){first.x, first.y, last.x - first.x + 1, last.y - first.y + 1});
}

static void
draw_cells(const Pen *pen)
{
    const char *order = pen->scene->map->render_order;
    gboolean leftwards = order && g_str_has_prefix(order, "left");
    gboolean upwards = order && g_str_has_suffix(order, "up");
    const MwGrid *spanned = pen->plane->spanned;
    MwRect area = cells_in_reach(pen);
    g_autofree MwCell *row = g_new(MwCell, area.width);

    for (int i = 0; i < area.height; i++) {
        int y = area.y + (upwards ? area.height - 1 - i : i);

        mw_grid_read_row(pen->plane->layer->cells, area.x, y, area.width, row);
        for (int j = 0; j < area.width; j++) {
            int x = leftwards ? area.width - 1 - j : j;

            if (row[x] && !(spanned && mw_grid_get(spanned, area.x + x, y)))
                draw_cell(pen, area.x + x, y, row[x]);
        }
    }
}

static void
draw_spans(const Pen *pen)
{
    const GArray *spans = pen->plane->spans;
    double across = pen->scene->map->tile_width;
    double down = pen->scene->map->tile_height;

    for (guint i = 0; spans && i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        MwRect area = span->area;

        paint(pen, span->blit,
              (Box){area.x * across, area.y * down, area.width * across, area.height * down});
    }
}

static void
draw_image(const Pen *pen)
{
    const MwImage *image = pen->plane->image;
    JsonObject *rest = tiled_part(pen->plane->layer->carried);
    gboolean repeat_x = mw_json_peek_bool(rest, "repeatx", FALSE);
    gboolean repeat_y = mw_json_peek_bool(rest, "repeaty", FALSE);
    MwBlit blit = {.source = image, .from = {0, 0, image->width, image->height}};
    Box box = {0, 0, pen->plane->image_width, pen->plane->image_height};
    MwColor key;

    if (mw_color_parse(mw_json_peek_string(rest, "transparentcolor"), &key))
        blit.key = &key;
    if (repeat_x || repeat_y)
        paint_pattern(pen, blit, box, plane_matrix(pen->scene, pen->plane),
                      (MwRect){0, 0, (int)pen->scene->width, (int)pen->scene->height}, repeat_x,
                      repeat_y);
    else
        paint(pen, blit, box);
}

static void
draw_plane(const Pen *pen)
{
    if (pen->plane->layer->kind == MW_LAYER_TILES)
        (pen->scene->projection.kind ? projected_cells_draw : draw_cells)(pen);
    else if (pen->plane->layer->kind == MW_LAYER_OBJECTS)
        objects_draw(pen);
    else if (pen->plane->layer->image)
        draw_image(pen);
    draw_spans(pen);
}

void
scene_draw(const Scene *scene, MwImage *band, int top)
{
    for (guint i = 0; i < scene->planes->len; i++) {
        const Plane *plane = &g_array_index(scene->planes, Plane, i);
        g_autoptr(MwImage) apart = plane->blend == CAIRO_OPERATOR_OVER
                                       ? NULL
                                       : mw_image_new(band->width, band->height, NULL);

        draw_plane(&(Pen){scene, plane, apart ? apart : band, top});
        if (apart)
            blend_onto(band, apart, plane->blend);
    }
}
