/* Object layers: their order, and where each object goes. */
#include "scene.h"

#include <string.h>

/* In the map's own pixels. */
static MwPointF
position_of(const Scene *scene, const MwObject *object)
{
    cairo_matrix_t slant = scene_slant(scene);
    MwPointF at = {or_else(object->x, 0), or_else(object->y, 0)};

    cairo_matrix_transform_point(&slant, &at.x, &at.y);
    return (MwPointF){at.x + scene_plane_origin(scene).x, at.y};
}

/* Returns what takes an object's own pixels, which start at its position, to the picture's. */
static cairo_matrix_t
object_matrix(const Scene *scene, const Plane *plane, const MwObject *object)
{
    cairo_matrix_t matrix = plane_matrix(scene, plane);
    double degrees = mw_json_peek_number(tiled_part(object->carried), "rotation", 0);
    MwPointF at = position_of(scene, object);

    cairo_matrix_translate(&matrix, at.x, at.y);
    if (degrees != 0)
        cairo_matrix_rotate(&matrix, degrees * G_PI / 180);
    return matrix;
}

/* Returns where a tile object's picture goes, in the object's own pixels. */
static Box
place_tile(const Scene *scene, const Sprite *sprite, const MwObject *object)
{
    const char *anchor =
        mw_json_peek_string(tiled_part(sprite->tileset->carried), "objectalignment");
    Box box = {0, 0, or_else(object->width, sprite->size.x),
               or_else(object->height, sprite->size.y)};

    if (!anchor || g_str_equal(anchor, "unspecified"))
        anchor = scene->projection.kind == MW_PROJECTION_ISOMETRIC ? "bottom" : "bottomleft";
    if (!strstr(anchor, "left"))
        box.x -= strstr(anchor, "right") ? box.width : box.width / 2;
    if (!strstr(anchor, "top"))
        box.y -= strstr(anchor, "bottom") ? box.height : box.height / 2;
    return sprite_place(sprite, object->cell, box);
}

static int
compare_heights(gconstpointer a, gconstpointer b)
{
    double p = or_else(((const Figure *)a)->object->y, 0);
    double q = or_else(((const Figure *)b)->object->y, 0);

    return (p > q) - (p < q);
}

GArray *
objects_lay_out(MwJob *job, const Scene *scene, const Plane *plane)
{
    const MwLayer *layer = plane->layer;
    GArray *figures = g_array_new(FALSE, FALSE, sizeof(Figure));
    gboolean shapes = mw_job_bool(job, "shapes");

    for (guint i = 0; i < layer->objects->len; i++) {
        const MwObject *object = layer->objects->pdata[i];
        const Sprite *sprite = &scene->sprites[MW_CELL_INDEX(object->cell)];
        cairo_matrix_t matrix = object_matrix(scene, plane, object);
        Figure figure = {object};

        if (!mw_json_peek_bool(tiled_part(object->carried), "visible", TRUE))
            continue;
        if (sprite->blit.source)
            figure.area = box_area(scene, &matrix, place_tile(scene, sprite, object));
        else if (!object->cell && shapes)
            figure.area = box_area(scene, &(cairo_matrix_t){.xx = 1, .yy = 1},
                                   shape_measure(scene, plane, object, &matrix));
        if (figure.area.width)
            g_array_append_val(figures, figure);
    }
    if (g_strcmp0(mw_json_peek_string(tiled_part(layer->carried), "draworder"), "index") != 0)
        g_array_sort(figures, compare_heights);
    return figures;
}

static void
draw_tile(const Pen *pen, const Figure *figure, cairo_matrix_t matrix)
{
    const MwObject *object = figure->object;
    const Sprite *sprite = &pen->scene->sprites[MW_CELL_INDEX(object->cell)];
    MwBlit blit = sprite->blit;
    Box box = place_tile(pen->scene, sprite, object);

    blit.flips = object->cell & MW_CELL_FLAGS;
    if (mw_json_peek_number(tiled_part(object->carried), "rotation", 0) != 0 ||
        box.width != blit.from.width || box.height != blit.from.height) {
        paint_pattern(pen, blit, box, matrix, figure->area, FALSE, FALSE);
        return;
    }
    box.x += position_of(pen->scene, object).x;
    box.y += position_of(pen->scene, object).y;
    paint(pen, blit, box);
}

void
objects_draw(const Pen *pen)
{
    for (guint i = 0; i < pen->plane->figures->len; i++) {
        const Figure *figure = &g_array_index(pen->plane->figures, Figure, i);
        MwRect area = pen_clip(pen, figure->area);

        if (!area.width)
            continue;

        const MwObject *object = figure->object;
        double opacity =
            CLAMP(mw_json_peek_number(tiled_part(object->carried), "opacity", 1), 0, 1);
        cairo_matrix_t matrix = object_matrix(pen->scene, pen->plane, object);
        Plane faded = *pen->plane;
        Pen own = {pen->scene, &faded, pen->band, pen->top};

        faded.opacity *= opacity;
        faded.tint.a = lround(faded.tint.a * opacity);
        if (object->cell)
            draw_tile(&own, figure, matrix);
        else
            shape_draw(&own, object, &matrix, area);
    }
}
