/* Draws an area of the atlas, stage by stage. */
#include "page.h"

#include <mapwright/json.h>

/* A list of more cells than this has the detail of the least scale, or it would be too long. */
#define MOST_DETAILED_CELLS (1 << 17)
/* The reach grows in steps, so that painting a river seldom changes it. */
#define REACH_STEP 8

static MwGrid *
find_capitals(const MwMap *map)
{
    MwGrid *capitals = mw_grid_new();

    for (guint i = 0; i < map->features->len; i++) {
        JsonObject *feature = map->features->pdata[i];

        if (g_strcmp0(mw_json_peek_string(feature, "kind"), "place") == 0 &&
            mw_json_peek_bool(feature, "capital", FALSE))
            mw_grid_set(capitals, (int)mw_json_peek_int(feature, "x", 0),
                        (int)mw_json_peek_int(feature, "y", 0), 1);
    }
    return capitals;
}

Atlas *
mw_atlas_new(const MwScene *scene)
{
    Atlas *atlas = g_new(Atlas, 1);

    *atlas = (Atlas){mw_atlas_legend(), mw_atlas_tiles_read(scene),
                     .capitals = find_capitals(scene->map)};
    mw_atlas_flow_find(scene, atlas);
    return atlas;
}

void
mw_atlas_free(Atlas *atlas)
{
    g_free(atlas->tiles);
    mw_grid_free(atlas->flow);
    mw_grid_free(atlas->capitals);
    g_free(atlas);
}

int
mw_atlas_reach(const Atlas *atlas)
{
    return ATLAS_REACH + (atlas->river_span + REACH_STEP - 1) / REACH_STEP * REACH_STEP;
}

static gboolean
is_left_as_tile(gconstpointer user, guint layer, MwPoint at, MwCell cell,
                MwPointF *shift G_GNUC_UNUSED)
{
    const Page *page = user;
    const MwScene *scene = page->canvas.scene;

    if (layer >= scene->own_layers)
        return TRUE;
    return layer >= page_cell(page, at)->buried_layers &&
           (!scene->atlas->tiles[MW_CELL_INDEX(cell)].is_drawn ||
            scene_layer(scene, layer)->opacity < 1);
}

static void
add_other_tiles(const Page *page)
{
    const MwScene *scene = page->canvas.scene;

    for (guint i = 0; i < scene->layers->len; i++) {
        if (scene_layer(scene, i)->above_fog)
            continue;
        mw_layer_cells_add(scene, scene_layer(scene, i), page->canvas.area,
                           &(Placer){is_left_as_tile, page, i});
        mw_large_tiles_add(scene, scene_layer(scene, i), page->canvas.area);
    }
}

static void
add_waters(Page *page)
{
    g_autoptr(GArray) banks = mw_path_new();
    g_autoptr(GArray) rivers = mw_path_new();

    mw_rivers_trace(page, page_width(page, 0.028, 1.3), banks, rivers);
    mw_brush_fill(&page->canvas, banks, page_color(page, COLOR_RIVER, 255));
    mw_sea_add(page);
    mw_brush_fill(&page->canvas, rivers,
                  mw_color_between(page_color(page, COLOR_SHELF, 255),
                                   page_color(page, COLOR_SEA, 255), 0.25));
}

void
mw_page_init(Page *page, const MwScene *scene, const Area *area, const Legend *legend)
{
    gboolean is_vast = (gint64)area->cells.width * area->cells.height > MOST_DETAILED_CELLS;

    *page = (Page){{scene, area},
                   legend,
                   is_vast ? SMALLEST_ATLAS : scene->options.scale,
                   mw_rect_grow(area->cells, ATLAS_REACH),
                   .figures = g_array_new(FALSE, FALSE, sizeof(Figure))};
    mw_page_survey(page);
    page->coast = mw_coast_measure(page);
}

void
mw_page_finish(Page *page)
{
    mw_brush_cover_margin(&page->canvas);
    add_other_tiles(page);
    g_array_unref(page->figures);
    g_free(page->cells);
    g_free(page->coast);
    g_free(page->room);
    g_free(page->height);
}

void
mw_atlas_add(const MwScene *scene, const Area *area)
{
    /* Symbols are fewer and larger at a small scale. */
    static const Lattice lattices[] = {
        {44, 3, 4, 0.76}, {14, 2, 3, 1}, {9, 1, 2, 1.65}, {6, 1, 1, 2.15}};
    Page page;

    mw_page_init(&page, scene, area, scene->atlas->legend);
    mw_washes_add(&page);
    mw_farmland_add(&page);
    add_waters(&page);
    mw_roads_add(&page);
    mw_parchment_add(&page);
    mw_mottling_add(&page);
    mw_markers_place(&page);
    mw_relief_place(&page);
    mw_symbols_strew(&page, lattices, G_N_ELEMENTS(lattices));
    mw_figures_add(&page.canvas, page.detail, page.figures, mw_relief_add, &page);
    mw_page_finish(&page);
}
