/* Draws an area of a hex map, stage by stage. */
#include "page.h"

#include <string.h>

/* In pixels from side to side. A list of more hexes has neither, or it would be too long. */
#define LEAST_WITH_SYMBOLS 9
#define LEAST_NUMBERED 40
/* Paper has finer dots than a screen. */
#define LEAST_NUMBERED_ON_SHEET 16
#define MOST_DETAILED_HEXES (1 << 16)
#define NUMBER_SIZE 0.165

gboolean
mw_scene_is_hex_map(const MwScene *scene)
{
    return scene_style(scene) == STYLE_HEXES;
}

static void
add_numbers(const HexPage *page)
{
    const MwScene *scene = page->scene;
    double lift = scene->projection.stagger_columns ? 0.325 : 0.285;

    MW_FOR_CELLS (at, page->near) {
        MwPointF middle = mw_cell_center(scene, at);
        g_autofree char *number = mw_hex_number(scene->extent, at);
        MwColor color = page->look->colors[hex_has_water(page, at) ? HEX_SEA_NUMBER : HEX_NUMBER];

        if (hex_cell(page, at)->is_shown)
            mw_display_list_add_text(
                page->area->list, MW_DRAW_TILES,
                &(MwText){number,
                          {SANS ", regular", 0, color, page->look->colors[HEX_VERGE],
                           hex_cell(page, at)->place ? MW_HALO_WIDTH : 0},
                          NUMBER_SIZE * page->unit * MIN(1, 4.8 / (double)strlen(number)),
                          {middle.x, middle.y - lift * page->unit}});
    }
}

typedef struct {
    const HexPage *page;
    const MwHexWays *ways;
} Rest;

static gboolean
is_left_as_tile(gconstpointer user, guint layer, MwPoint at, MwCell cell,
                MwPointF *shift G_GNUC_UNUSED)
{
    const Rest *rest = user;
    const MwScene *scene = rest->page->scene;

    if (layer >= scene->own_layers)
        return TRUE;
    return layer >= hex_cell(rest->page, at)->buried_layers &&
           !mw_hex_ways_of_tile(rest->ways, cell) &&
           (!scene->atlas->tiles[MW_CELL_INDEX(cell)].is_drawn ||
            scene_layer(scene, layer)->opacity < 1);
}

void
mw_hex_add(const MwScene *scene, const Area *area)
{
    g_autoptr(MwHexWays) ways = mw_hex_ways_new(scene->map);
    g_autoptr(GArray) strands = g_array_new(FALSE, FALSE, sizeof(Strand));
    g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(Figure));
    gboolean is_vast = (gint64)area->cells.width * area->cells.height > MOST_DETAILED_HEXES;
    HexPage page = {scene,
                    area,
                    mw_hex_look(scene->options.ink),
                    hex_unit(scene),
                    is_vast ? 0 : hex_unit(scene),
                    mw_rect_intersect(scene->extent, mw_rect_grow(area->cells, 1)),
                    mw_rect_intersect(scene->extent, mw_rect_grow(area->cells, 3)),
                    .strands = strands};

    mw_hex_page_survey(&page, ways);
    mw_hex_grounds_add(&page);
    mw_hex_strands_trace(&page);
    if (page.detail >= LEAST_WITH_SYMBOLS)
        mw_hex_terrains_place(&page, figures);
    mw_hex_figures_add(&page, figures);
    mw_hex_ways_add(&page);
    MW_FOR_CELLS (at, page.near)
        if (hex_cell(&page, at)->place)
            mw_hex_place_place(&page, figures, hex_cell(&page, at)->place,
                               mw_cell_center(scene, at));
    mw_hex_figures_add(&page, figures);
    if (page.detail >= (scene->options.hex_margin ? LEAST_NUMBERED_ON_SHEET : LEAST_NUMBERED) &&
        !scene->options.without_hex_numbers)
        add_numbers(&page);
    for (guint i = 0; i < scene->layers->len; i++)
        if (!scene_layer(scene, i)->above_fog)
            mw_projected_layer_add(scene, scene_layer(scene, i), area,
                                   &(Placer){is_left_as_tile, &(Rest){&page, ways}, i});
    g_free(page.cells);
}
