/* Draws the layers of a projected map in Tiled's order, and a game's own tiles as Tiled does. */
#include "../pictures.h"
#include "projected.h"

#include <mapwright/picture.h>

/* In tile widths. A wider tile may be a picture of several cells, so fog must cut it off. */
#define WIDEST_UNCUT 4
/* In tile widths. Art that lies farther from its cell may be left out. */
#define FARTHEST_REACH 256

static gboolean
is_own(const MwSprite *sprite)
{
    return sprite->art.tileset && !sprite->built_in;
}

static gboolean
is_part_of_picture(const MwSprite *sprite)
{
    return sprite->name && g_str_has_prefix(sprite->name, MW_PICTURE_TILE);
}

/* In the map's own pixels. */
static MwVertex
offset_of(const TileLayer *layer)
{
    MwVertex offset = {0};

    for (const MwLayer *each = layer->source; each; each = each->parent)
        offset = (MwVertex){offset.x + each->offset_x, offset.y + each->offset_y};
    return offset;
}

/* Returns how many squares a sprite may reach beyond its cell's box, however it is turned. */
static double
overhang_of(const MwScene *scene, const MwSprite *sprite)
{
    double tall = (double)scene->projection.tile_height / scene->projection.tile_width;
    MwRectF box = sprite->box;

    return hypot(box.width, box.height * tall) - MIN(1, tall) +
           MAX(fabs(box.x), fabs(box.y + box.height - 1) * tall);
}

void
mw_projected_tiles_survey(MwScene *scene)
{
    const MwProjection *projection = &scene->projection;
    /* A built-in tile stands less high than this. */
    double reach = MAX(1, (double)projection->tile_height / projection->tile_width);
    double moved = 0;

    g_free(scene->stances);
    scene->stances = g_new0(MwStance, scene->map->palette->len);
    scene->has_wide_tiles = FALSE;
    scene->has_own_tiles = mw_scene_has_picture(scene);
    for (MwCell cell = 1; cell < scene->map->palette->len; cell++) {
        const MwSprite *sprite = &scene->sprites[cell];

        if (!sprite->used || is_part_of_picture(sprite))
            continue;
        if (is_own(sprite)) {
            reach = MAX(reach, overhang_of(scene, sprite));
            scene->has_own_tiles = TRUE;
            scene->has_wide_tiles |= sprite->box.width > WIDEST_UNCUT;
        } else {
            scene->stances[cell] =
                sprite->built_in ? mw_tile_stance(sprite->built_in) : MW_STANCE_BADGE;
        }
    }
    for (guint i = 0; i < scene->layers->len; i++) {
        MwVertex offset = offset_of(scene_layer(scene, i));

        if (!scene_layer(scene, i)->source->image)
            moved = fmax(moved, fmax(fabs(offset.x), fabs(offset.y)) / projection->tile_width);
    }
    scene->reach = (int)ceil(fmin(reach + moved, FARTHEST_REACH));
}

/* A tile stands on the bottom left corner of its cell's box. */
static void
add_own_tile(const MwScene *scene, const TileLayer *layer, const Area *area, MwCell cell,
             MwRectF box)
{
    const MwProjection *projection = &scene->projection;
    MwRectF share = scene->sprites[MW_CELL_INDEX(cell)].box;
    double across = scene->options.scale;
    double down = across * projection->tile_height / projection->tile_width;
    double angle = mw_projection_take_turn(projection, &cell);
    MwPointF size = {share.width * across, share.height * down};
    MwPointF foot = {box.x + share.x * across,
                     box.y + box.height + (share.y + share.height - 1) * down};
    /* Art that is scaled has soft edges, which would show the backdrop between two tiles. */
    double lap = across == projection->tile_width || layer->opacity < 1 ? 0 : 1;

    if (cell & MW_CELL_FLIP_DIAGONAL)
        size = (MwPointF){size.y, size.x};
    box = (MwRectF){floor(foot.x + 0.5 - lap / 2), floor(foot.y - size.y + 0.5 - lap / 2),
                    ceil(size.x + lap - 1e-6), ceil(size.y + lap - 1e-6)};
    mw_display_list_add_image(area->list, MW_DRAW_TILES,
                              &(MwImageItem){cell, box, angle, layer->opacity});
}

/* An image layer lies in Tiled's pixels, whose isometric maps begin at their left corner. */
static void
add_picture(const MwScene *scene, const TileLayer *layer, const Area *area)
{
    const MwProjection *projection = &scene->projection;
    g_auto(MwGridIter) it = mw_grid_iter(layer->source->cells);
    MwPicture picture = mw_layer_picture(scene->map, layer->source);
    MwRectF cells = mw_picture_box(&picture);
    double zoom = scene->options.scale / projection->tile_width;

    if (projection->kind == MW_PROJECTION_ISOMETRIC)
        cells.x -= scene->map->height / 2.0;

    MwPointF corner = mw_plane_pixel(
        scene, (MwVertex){cells.x * projection->tile_width, cells.y * projection->tile_height});
    MwRect box = round_box((MwRectF){corner.x, corner.y, cells.width * scene->options.scale,
                                     cells.height * projection->tile_height * zoom});

    if (mw_grid_next(&it))
        mw_display_list_add_image(
            area->list, MW_DRAW_TILES,
            &(MwImageItem){it.cell, mw_rectf(box), .opacity = layer->opacity});
}

static void
add_cells(const MwScene *scene, const TileLayer *layer, const Area *area, const MwPoint *cells,
          guint count, const Placer *placer)
{
    double zoom = scene->options.scale / scene->projection.tile_width;
    MwVertex offset = offset_of(layer);

    if (layer->source->image) {
        add_picture(scene, layer, area);
        return;
    }
    if (!mw_grid_count(layer->source->cells) ||
        !(fabs(offset.x) + fabs(offset.y) < FARTHEST_REACH * scene->projection.tile_width))
        return;
    for (guint i = 0; i < count; i++) {
        MwPoint at = cells[i];
        MwCell cell = mw_grid_get(layer->source->cells, at.x, at.y);

        if (cell && layer->stand_in)
            cell = layer->stand_in;

        const MwSprite *sprite = &scene->sprites[MW_CELL_INDEX(cell)];

        if (!cell || is_part_of_picture(sprite) ||
            (placer && !placer->place(placer->user, placer->layer, at, cell, &(MwPointF){0})))
            continue;

        MwRectF box = mw_cell_box(scene, at);

        box.x += offset.x * zoom;
        box.y += offset.y * zoom;
        if (is_own(sprite))
            add_own_tile(scene, layer, area, cell, box);
        else
            mw_projected_built_in_add(scene, layer, area, at, cell, box);
    }
}

static GArray *
cells_in_reach(const MwScene *scene, const Area *area)
{
    return mw_cells_near(scene, area->pixels, scene->reach * scene->options.scale + 2);
}

void
mw_projected_layer_add(const MwScene *scene, const TileLayer *layer, const Area *area,
                       const Placer *placer)
{
    g_autoptr(GArray) cells = cells_in_reach(scene, area);

    add_cells(scene, layer, area, (const MwPoint *)cells->data, cells->len, placer);
}

/* Tiled finishes each layer before the next. Built-in tiles go row by row through all layers, so
 * that a wall hides what lies behind it in a higher one. */
static gboolean
is_drawn_by_rows(const MwScene *scene)
{
    return scene->projection.kind != MW_PROJECTION_HEX && !scene->has_own_tiles;
}

void
mw_projected_tiles_add(const MwScene *scene, const Area *area, gboolean above_fog)
{
    g_autoptr(GArray) cells = cells_in_reach(scene, area);
    const MwPoint *all = (const MwPoint *)cells->data;
    gboolean by_rows = is_drawn_by_rows(scene);

    /* An image layer may show where there is no cell. */
    for (guint i = 0; !cells->len && !above_fog && i < scene->own_layers; i++)
        add_cells(scene, scene_layer(scene, i), area, NULL, 0, NULL);
    for (guint first = 0, end = 0; first < cells->len; first = end) {
        double top = mw_projection_origin(&scene->projection, all[first]).y;

        end = by_rows ? first + 1 : cells->len;
        while (end < cells->len && mw_projection_origin(&scene->projection, all[end]).y == top)
            end++;
        for (guint i = 0; i < scene->layers->len; i++)
            if (scene_layer(scene, i)->above_fog == above_fog)
                add_cells(scene, scene_layer(scene, i), area, all + first, end - first, NULL);
    }
}
