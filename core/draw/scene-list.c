/* Makes the display list of an area, layer by layer. */
#include "atlas/atlas.h"
#include "atlas/legend.h"
#include "hex/hex.h"
#include "ink/ink.h"
#include "pictures.h"
#include "projected/projected.h"

/* A larger list has its walls as plain tiles. */
#define MOST_OUTLINED_CELLS (1 << 22)
/* And this one its town or atlas. */
#define MOST_PAINTED_CELLS (1 << 17)
#define VEIL_ALPHA 96
#define ATLAS_GRID ((MwColor){59, 47, 38, 44})
#define ATLAS_POINT ((MwColor){176, 52, 40, 255})
#define ATLAS_POINT_RIM ((MwColor){251, 243, 220, 255})
#define GRID ((MwColor){20, 16, 20, 72})
#define POINT ((MwColor){255, 226, 140, 150})

static gboolean
is_atlas(const MwScene *scene, const Area *area)
{
    return scene_style(scene) == STYLE_ATLAS &&
           (gint64)area->cells.width * area->cells.height <= MOST_PAINTED_CELLS;
}

static gboolean
is_outlined(const MwScene *scene, const Area *area)
{
    return scene->interior_reach &&
           (scene->options.ink || scene->options.scale >= SMALLEST_LINED) &&
           (gint64)area->cells.width * area->cells.height <= MOST_OUTLINED_CELLS;
}

static void
add_layers(const MwScene *scene, const Area *area, gboolean above_fog)
{
    for (guint i = 0; i < scene->layers->len; i++) {
        if (scene_layer(scene, i)->above_fog != above_fog)
            continue;
        mw_layer_cells_add(scene, scene_layer(scene, i), area, NULL);
        mw_large_tiles_add(scene, scene_layer(scene, i), area);
    }
}

/* Where an atlas is too small to be drawn, its tiles lie on parchment and under a veil of it. That
 * brings their colours near its own. */
static void
add_veiled_layers(const MwScene *scene, const Area *area)
{
    g_autoptr(GArray) path = mw_path_new();
    MwPathItem sheet = {path, mw_atlas_legend()->colors[COLOR_PARCHMENT]};

    mw_path_box(path, mw_rectf(scene_pixels(scene, mw_rectf(area->cells))), 0);
    mw_display_list_add_path(area->list, MW_DRAW_TILES, &sheet);
    add_layers(scene, area, FALSE);
    sheet.fill.a = VEIL_ALPHA;
    mw_display_list_add_path(area->list, MW_DRAW_TILES, &sheet);
}

static void
add_tiles_under_fog(const MwScene *scene, const Area *area)
{
    gboolean ink = scene->options.ink;

    if (is_outlined(scene, area))
        (ink ? mw_ink_interior_add : mw_interior_add)(scene, area);
    else if (scene_style(scene) == STYLE_TOWN &&
             (gint64)area->cells.width * area->cells.height <= MOST_PAINTED_CELLS)
        (ink ? mw_ink_town_add : mw_town_add)(scene, area);
    else if (is_atlas(scene, area))
        (ink ? mw_ink_atlas_add : mw_atlas_add)(scene, area);
    else if (scene->style == STYLE_ATLAS && !scene->options.plain && !ink)
        add_veiled_layers(scene, area);
    else if (!ink || !mw_ink_land_tiles_add(scene, area))
        add_layers(scene, area, FALSE);
}

/* In ink, the grid of a map of built-in tiles lies on the floor, under what stands there. */
static gboolean
is_grid_on_floor(const MwScene *scene)
{
    return scene->options.ink && scene->projected && !scene->has_own_tiles &&
           scene->style == STYLE_TILES;
}

static void
add_projected_tiles(const MwScene *scene, const Area *area)
{
    if (area->has_grid && is_grid_on_floor(scene))
        mw_projected_grid_add(scene, area, MW_DRAW_TILES, GRID);
    if (scene->stage)
        mw_projected_fog_add_under(scene, area);
    if (scene_style(scene) == STYLE_HEXES)
        mw_hex_add(scene, area);
    else
        mw_projected_tiles_add(scene, area, FALSE);
    if (!scene->stage)
        return;
    mw_feature_lines_add(scene, area);
    mw_projected_fog_add_over(scene, area);
    mw_projected_tiles_add(scene, area, TRUE);
}

static void
add_tiles(const MwScene *scene, const Area *area)
{
    mw_pictures_add(scene, area, PICTURE_UNDER_TILES);
    add_tiles_under_fog(scene, area);
    mw_pictures_add(scene, area, PICTURE_OVER_TILES);
    if (!scene->stage)
        return;
    mw_feature_lines_add(scene, area);
    mw_fog_add(scene, area);
    add_layers(scene, area, TRUE);
}

/* A line takes the first pixels of the cell after it. */
static void
add_grid(const MwScene *scene, const Area *area)
{
    MwRect extent = scene->extent;
    MwRect cells = area->cells;
    MwRect all = scene_pixels(scene, mw_rectf(extent));
    double width = MAX(1, round(scene->options.scale / MW_ART_SIDE));
    g_autoptr(GArray) path = mw_path_new();

    for (int x = MAX(cells.x, extent.x + 1); x < cells.x + cells.width; x++)
        mw_path_box(path, (MwRectF){scene_corner(scene, x, extent.y).x, all.y, width, all.height},
                    0);
    for (int y = MAX(cells.y, extent.y + 1); y < cells.y + cells.height; y++)
        mw_path_box(path, (MwRectF){all.x, scene_corner(scene, extent.x, y).y, all.width, width},
                    0);
    mw_display_list_add_path(
        area->list, MW_DRAW_GRID,
        &(MwPathItem){path, scene_style(scene) == STYLE_ATLAS ? ATLAS_GRID : GRID});
}

/* An outline lies above the fog, so it must not run out over hidden cells. */
static gboolean
is_known(const MwScene *scene, MwRect cells)
{
    const MwGrid *known = scene->stage ? scene->stage->known : NULL;

    if (!known)
        return TRUE;
    MW_FOR_CELLS (at, cells)
        if (!mw_grid_get(known, at.x, at.y))
            return FALSE;
    return TRUE;
}

static void
add_points(const MwScene *scene, const Area *area)
{
    gboolean as_dots = scene_style(scene) == STYLE_ATLAS;
    double width = MAX(1, round(scene->options.scale / 40));
    g_autoptr(GArray) path = mw_path_new();
    MwPathItem dots = {path, ATLAS_POINT, ATLAS_POINT_RIM, MAX(0.6, scene->options.scale / 48)};

    for (guint i = 0; i < scene->places->len; i++) {
        const Place *place = &g_array_index(scene->places, Place, i);
        MwRect box = scene->projected ? round_box(mw_cell_box(scene, place->at))
                                      : scene_pixels(scene, mw_rectf(place->cells));

        if (!place->is_point || (place->rank == RANK_HOME && !scene->options.outline_homes) ||
            !mw_rect_intersect(area->pixels, box).width || !is_known(scene, place->cells))
            continue;
        if (scene_style(scene) == STYLE_HEXES && mw_hex_place_box(scene, place->at).width > 0)
            continue;
        if (as_dots)
            mw_atlas_point_add(scene, place->cells, path);
        else if (scene->projected)
            mw_cell_trace(scene, path, place->at, width);
        else
            mw_path_box(path,
                        (MwRectF){box.x + width / 2, box.y + width / 2, box.width - width,
                                  box.height - width},
                        scene->options.scale * 0.2);
    }
    if (scene->options.ink)
        dots = (MwPathItem){path, INK_BLACK, INK_WHITE, MAX(INK_THINNEST, dots.width)};
    mw_display_list_add_path(
        area->list, MW_DRAW_POINTS,
        as_dots ? &dots : &(MwPathItem){path, {0}, scene->options.ink ? INK_BLACK : POINT, width});
}

/* Returns the cells in and next to some pixels. */
static MwRect
cells_around(const MwScene *scene, MwRect pixels)
{
    MwRect all = scene->extent;
    double scale = scene->options.scale;
    double x = (double)pixels.x - scene->options.origin.x;
    double y = (double)pixels.y - scene->options.origin.y;
    int left = (int)CLAMP(floor((x - 1) / scale), 0, all.width - 1);
    int top = (int)CLAMP(floor((y - 1) / scale), 0, all.height - 1);
    int right = (int)CLAMP(floor((x + pixels.width + 1) / scale), 0, all.width - 1);
    int bottom = (int)CLAMP(floor((y + pixels.height + 1) / scale), 0, all.height - 1);

    return (MwRect){all.x + left, all.y + top, right - left + 1, bottom - top + 1};
}

MwDisplayList *
mw_scene_list(MwScene *scene, MwRect pixels, guint layers)
{
    gboolean lined = scene->options.scale >= SMALLEST_LINED;
    Area area = {mw_display_list_new(pixels), pixels,
                 (scene->projected ? mw_cells_around : cells_around)(scene, pixels),
                 lined && layers & MW_DRAW_BIT(MW_DRAW_GRID)};
    gboolean tiles_have_grid =
        scene->options.ink && layers & MW_DRAW_BIT(MW_DRAW_TILES) &&
        (is_outlined(scene, &area) || is_grid_on_floor(scene) || scene_style(scene) == STYLE_HEXES);

    if (layers & MW_DRAW_BIT(MW_DRAW_UNDERCOAT) && !scene->options.ink && !scene->projected &&
        !is_atlas(scene, &area))
        mw_undercoat_add(scene, &area);
    if (scene->options.hex_margin && scene_style(scene) == STYLE_HEXES)
        mw_hex_key_add(scene, &area);
    if (layers & MW_DRAW_BIT(MW_DRAW_TILES))
        (scene->projected ? add_projected_tiles : add_tiles)(scene, &area);
    if (area.has_grid && !tiles_have_grid && scene->projected)
        mw_projected_grid_add(scene, &area, MW_DRAW_GRID, GRID);
    else if (area.has_grid && !tiles_have_grid)
        add_grid(scene, &area);
    if (layers & MW_DRAW_BIT(MW_DRAW_REGIONS))
        mw_regions_add(scene, &area);
    if (layers & MW_DRAW_BIT(MW_DRAW_POINTS) && lined && scene_style(scene) != STYLE_TOWN)
        add_points(scene, &area);
    if (layers & MW_DRAW_BIT(MW_DRAW_NAMES))
        mw_labels_add(scene, &area);
    if (layers & MW_DRAW_BIT(MW_DRAW_NAMES) && scene->stage) {
        mw_room_numbers_add(scene, &area);
        mw_token_names_add(scene, &area);
    }
    if (layers & MW_DRAW_BIT(MW_DRAW_COORDINATES))
        mw_coordinates_add(scene, &area);
    return area.list;
}
