/* Draws a band of the picture, pass by pass from the bottom. */
#include "scene.h"

/* At fewer pixels to a cell than these, a border or a line would be lost or be all that shows. */
#define SMALLEST_BORDERED 8
#define SMALLEST_LINED 4

#define GRID ((MwColor){20, 16, 20, 72})
#define POINT ((MwColor){255, 226, 140, 150})
#define TINT_ALPHA 16
#define GLOW_ALPHA 40
#define RIM_ALPHA 205

typedef struct {
    const Scene *scene;
    Pen *pen;
    /* The band, and the rows of cells in and next to it. */
    MwRect pixels, cells;
} View;

static gboolean
shows(const View *view, MwRect pixels)
{
    return mw_rect_intersect(view->pixels, pixels).width > 0;
}

/* In reading order, so that a tall tile stands before those above it. */
static void
draw_cells(const View *view, const Plane *plane)
{
    const Scene *scene = view->scene;
    MwRect cells = mw_rect_intersect(
        scene->extent, (MwRect){view->cells.x, view->cells.y - scene->reach, view->cells.width,
                                view->cells.height + 2 * scene->reach});
    g_autofree MwCell *row = g_new(MwCell, cells.width);
    g_autofree MwCell *covered = g_new(MwCell, cells.width);

    for (int y = cells.y; y < cells.y + cells.height; y++) {
        mw_grid_read_row(plane->layer->cells, cells.x, y, cells.width, row);
        mw_grid_read_row(plane->covered, cells.x, y, cells.width, covered);
        for (int i = 0; i < cells.width; i++) {
            if (!row[i] || covered[i])
                continue;

            const Sprite *sprite = &scene->sprites[MW_CELL_INDEX(row[i])];
            MwRect to = scene_pixels(scene, sprite_place(sprite, row[i], cells.x + i, y));

            if (shows(view, to))
                view->pen->tile(view->pen, row[i], to, plane->opacity);
        }
    }
}

static void
draw_plane(const View *view, const Plane *plane)
{
    const Scene *scene = view->scene;

    draw_cells(view, plane);
    if (mw_job_bool(scene->job, "blend") && scene->scale >= SMALLEST_BORDERED &&
        plane->opacity == 1)
        for (int i = 0; i < view->cells.height; i++)
            borders_draw(scene, plane, view->cells.y + i, view->pen);
    for (guint i = 0; i < plane->blocks->len; i++) {
        const Block *block = &g_array_index(plane->blocks, Block, i);

        if (shows(view, block->pixels))
            view->pen->tile(view->pen, block->cell, block->pixels, plane->opacity);
    }
}

/* A line takes the first pixels of the cell after it. */
static void
draw_grid(const View *view)
{
    const Scene *scene = view->scene;
    MwRect all = scene_pixels(scene, box_of(scene->extent));
    double width = MAX(1, round(scene->scale / MW_ART_SIDE));
    g_autoptr(GArray) path = path_new();

    for (int i = 1; i < scene->extent.width; i++)
        path_box(path,
                 (Box){scene_corner(scene, scene->extent.x + i, scene->extent.y).x, all.y, width,
                       all.height},
                 0);
    for (int y = MAX(view->cells.y, scene->extent.y + 1); y < view->cells.y + view->cells.height;
         y++)
        path_box(path, (Box){all.x, scene_corner(scene, scene->extent.x, y).y, all.width, width},
                 0);
    view->pen->fill(view->pen, path, GRID);
}

static MwColor
thinned(MwColor color, guint8 alpha)
{
    return (MwColor){color.r, color.g, color.b, alpha};
}

static void
draw_territories(const View *view)
{
    const Scene *scene = view->scene;
    Pen *pen = view->pen;

    for (guint i = 0; i < scene->groups->len; i++) {
        const Group *group = scene->groups->pdata[i];
        MwColor hue = scene_target(scene, group)->hue;

        if (!group->edge ||
            !shows(view, mw_rect_grow(scene_pixels(scene, box_of(group->bounds)), 1)))
            continue;
        pen->fill(pen, group->edge, thinned(hue, TINT_ALPHA));
        if (scene->scale >= SMALLEST_BORDERED)
            pen->stroke(pen, group->glow, thinned(hue, GLOW_ALPHA), outline_glow_width(scene));
        pen->stroke(pen, group->rim, thinned(hue, RIM_ALPHA), outline_rim_width(scene));
    }
}

static void
draw_points(const View *view)
{
    const Scene *scene = view->scene;
    double width = MAX(1, round(scene->scale / 40));
    g_autoptr(GArray) path = path_new();

    for (guint i = 0; i < scene->places->len; i++) {
        const Place *place = &g_array_index(scene->places, Place, i);
        MwRect area = scene_pixels(scene, box_of(place->cells));

        if (place->outlined && shows(view, area))
            path_box(path,
                     (Box){area.x + width / 2, area.y + width / 2, area.width - width,
                           area.height - width},
                     scene->scale * 0.2);
    }
    if (path->len)
        view->pen->stroke(view->pen, path, POINT, width);
}

static void
draw_texts(const View *view)
{
    for (guint i = 0; i < view->scene->texts->len; i++) {
        const Text *text = &g_array_index(view->scene->texts, Text, i);
        int reach = (int)ceil(text->size * 2);

        if (shows(view, (MwRect){0, (int)text->at.y - reach, view->scene->width, 2 * reach}))
            view->pen->text(view->pen, text);
    }
}

void
scene_draw(const Scene *scene, MwRect band, Pen *pen)
{
    MwRect all = scene->extent;
    int first = (int)floor((band.y - scene->origin.y - 1) / scene->scale);
    int last = (int)floor((band.y + band.height - scene->origin.y + 1) / scene->scale);
    View view = {
        scene, pen, band,
        mw_rect_intersect(all, (MwRect){all.x, all.y + first, all.width, last - first + 1})};

    for (guint i = 0; i < scene->planes->len; i++)
        draw_plane(&view, &g_array_index(scene->planes, Plane, i));
    if (mw_job_bool(scene->job, "grid") && scene->scale >= SMALLEST_LINED)
        draw_grid(&view);
    draw_territories(&view);
    if (mw_job_bool(scene->job, "points") && scene->scale >= SMALLEST_LINED)
        draw_points(&view);
    draw_texts(&view);
}
