/* The symbols of terrains and places. */
#include "page.h"

/* A place is enlarged up to the first, as far as it then fits the others. */
#define LARGEST_PLACE 1.0
#define WIDEST_PLACE 1.42
#define TALLEST_PLACE 0.8
#define TALLEST_CAPITAL 0.98
/* How far the middle of a small symbol keeps from a river or a road, and from another. */
#define CLEARANCE 0.2
#define SPACING 0.27
/* The atlas's trees have their finest coats from 80 pixels, which a hex has no room for. */
#define MOST_DETAIL 70

static Figure
figure_at(const HexPage *page, HexFigure part, MwPointF middle, MwPoint seed, double order)
{
    return (Figure){point_add(part.foot, middle, 1 / page->unit), part.symbol, .size = part.size,
                    .seed = seed, .order = order};
}

static MwPoint
seed_of(MwPoint at, int index)
{
    return (MwPoint){(int)((guint)at.x * MOST_FIGURES + (guint)index), at.y};
}

/* Those of one rank in a row of hexes never overlap, so they can share their paths. */
static double
order_of(MwPoint at, int rank)
{
    return (double)at.y * MOST_FIGURES + rank;
}

void
mw_hex_terrain_place(const HexPage *page, GArray *figures, const HexTerrain *terrain,
                     MwPointF middle, MwPoint seed)
{
    double mirror = chance(seed, 430) < 0.5 ? -1 : 1;

    for (int i = 0; i < MOST_FIGURES && terrain->figures[i].symbol; i++) {
        HexFigure part = terrain->figures[i];

        part.foot =
            jitter((MwPointF){part.foot.x * mirror, part.foot.y}, seed_of(seed, i), 432, 0.018);

        Figure figure = figure_at(page, part, middle, seed_of(seed, i), order_of(seed, i));

        g_array_append_val(figures, figure);
    }
}

static HexFigure
fit_place(const Symbol *place)
{
    MwRectF box = place->box;
    double tallest = g_str_equal(place->name, "capital") ? TALLEST_CAPITAL : TALLEST_PLACE;
    double size = MIN(LARGEST_PLACE, MIN(WIDEST_PLACE / box.width, tallest / box.height));

    return (HexFigure){place, {0, 0.12 - (box.y + box.height / 2) * size}, size};
}

void
mw_hex_place_place(const HexPage *page, GArray *figures, const Symbol *place, MwPointF middle)
{
    Figure figure = figure_at(page, fit_place(place), middle, (MwPoint){0}, INFINITY);

    g_array_append_val(figures, figure);
}

MwRectF
mw_hex_place_box(const MwScene *scene, MwPoint at)
{
    const Symbol *place = mw_hex_place_at(scene, at);

    if (!place)
        return (MwRectF){0};

    HexFigure fit = fit_place(place);
    double unit = hex_unit(scene);
    MwPointF middle = mw_cell_center(scene, at);
    double half = 0.44 * place->box.width * fit.size * unit;
    double foot = fit.foot.y + 0.1;

    /* Up to the hex's number. */
    return (MwRectF){middle.x - half, middle.y - 0.47 * unit, 2 * half, (foot + 0.47) * unit};
}

static gboolean
is_clear(const HexPage *page, const HexCell *cell, MwPointF pixel)
{
    for (guint i = 0; i < cell->strands; i++) {
        const Strand *strand = &g_array_index(page->strands, Strand, cell->first_strand + i);

        for (const MwPointF *at = strand->points; at < strand->points + STRAND_POINTS; at++)
            if (hypot(at->x - pixel.x, at->y - pixel.y) < CLEARANCE * page->unit)
                return FALSE;
    }
    return TRUE;
}

/* Beside a river or a road, small symbols take what room is left. */
static void
place_small(const HexPage *page, GArray *figures, MwPoint at)
{
    static const MwPointF spots[] = {{-0.22, -0.15}, {0.22, -0.15}, {0, -0.11},    {-0.33, 0.03},
                                     {0.33, 0.03},   {-0.15, 0.08}, {0.15, 0.08},  {-0.24, 0.22},
                                     {0.24, 0.22},   {0, 0.3},      {-0.15, 0.32}, {0.15, 0.32}};
    const HexCell *cell = hex_cell(page, at);
    MwPointF middle = mw_cell_center(page->scene, at);
    HexFigure part = cell->terrain->small;
    MwPointF taken[G_N_ELEMENTS(spots)];
    int count = 0;

    for (const MwPointF *spot = spots; spot < spots + G_N_ELEMENTS(spots); spot++) {
        gboolean is_free = is_clear(page, cell, point_add(middle, *spot, page->unit));

        for (int i = 0; i < count; i++)
            is_free &= hypot(taken[i].x - spot->x, taken[i].y - spot->y) >= SPACING;
        if (!is_free)
            continue;
        part.foot = (MwPointF){spot->x, spot->y - part.symbol->box.y * part.size / 2};

        Figure figure = figure_at(page, part, middle, seed_of(at, count), order_of(at, count));

        g_array_append_val(figures, figure);
        taken[count++] = *spot;
    }
}

void
mw_hex_terrains_place(const HexPage *page, GArray *figures)
{
    MW_FOR_CELLS (at, page->near) {
        const HexCell *cell = hex_cell(page, at);

        if (!cell->terrain || cell->place || chance(at, 431) >= cell->terrain->share)
            continue;
        if (!cell->strands)
            mw_hex_terrain_place(page, figures, cell->terrain, mw_cell_center(page->scene, at), at);
        else if (cell->terrain->small.symbol)
            place_small(page, figures, at);
    }
}

void
mw_hex_figures_add(const HexPage *page, GArray *figures)
{
    /* Figures stand on square cells, so these are as wide as a hex and begin at the pixel 0,0. */
    MwScene squares = {.options = {.scale = page->unit, .ink = page->look->ink}};

    mw_figures_add(&(Interior){&squares, page->area}, MIN(page->detail * 0.7, MOST_DETAIL), figures,
                   NULL, NULL);
    g_array_set_size(figures, 0);
}
