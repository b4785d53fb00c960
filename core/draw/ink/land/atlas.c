/* A world or a region in ink. */
#include "../../atlas/page.h"
#include "land.h"

#define COAST_LINE 0.062
/* A map of more cells a side is printed smaller, and so has lines up to so many times as wide. */
#define USUAL_SIDE 48.0
#define WIDEST_NIB 2.2

static double
nib_of(const MwScene *scene)
{
    return CLAMP(MAX(scene->extent.width, scene->extent.height) / USUAL_SIDE, 1, WIDEST_NIB);
}

/* Returns the width of a line in cells, or that of so many pixels if it is more. */
static double
line_width(const Page *page, double cells, double pixels)
{
    return page_width(page, cells * nib_of(page->canvas.scene), pixels);
}

static void
add_farmland(const Page *page)
{
    g_autoptr(GPtrArray) paths = mw_farmland_trace(page, page->detail >= 20);

    /* Two of the crops are left out, so that the patchwork has gaps. */
    for (int i = 2; i < CROPS; i++)
        ink_draw(&page->canvas, paths->pdata[i], i % 2 ? INK_PALE : (MwColor){0}, 0.012);
    ink_stroke(&page->canvas, paths->pdata[CROPS], 0.01);
}

/* Lines follow the coast, further apart and more broken as they go out. */
static void
add_ripples(const Page *page, const Field *offshore)
{
    static const struct {
        double level, gaps;
    } ripples[] = {{1, 0}, {2.3, 0.18}, {4, 0.52}};
    g_autoptr(GArray) path = mw_path_new();
    double step = MIN(line_width(page, 0.15, 3), 0.55);

    /* The open sea is bare paper. */
    mw_field_fill(&page->canvas, offshore, step * ripples[1].level, INK_WHITE);
    for (guint i = 0; i < G_N_ELEMENTS(ripples); i++)
        mw_ink_contour(&page->canvas, path, offshore, step * ripples[i].level, ripples[i].gaps,
                       NULL);
    ink_stroke(&page->canvas, path, line_width(page, 0.015, 0));
}

static void
add_waters(Page *page)
{
    const Interior *canvas = &page->canvas;
    g_autofree Field *offshore = mw_offshore_measure(page);
    g_autoptr(GArray) coast = mw_coast_trace(page, offshore);
    g_autoptr(GArray) banks = mw_path_new();
    g_autoptr(GArray) rivers = mw_path_new();

    mw_rivers_trace(page, line_width(page, 0.05, 1.4), banks, rivers);
    mw_brush_fill(canvas, banks, INK_BLACK);
    ink_draw(canvas, coast, INK_PALE,
             line_width(page, COAST_LINE, MIN(2, 0.6 + page->detail / 12)));
    add_ripples(page, offshore);
    mw_brush_fill(canvas, rivers, INK_PALE);
}

static void
add_roads(Page *page)
{
    const Interior *canvas = &page->canvas;
    g_auto(Roads) roads = mw_roads_trace(page, TRUE);
    double width = line_width(page, 0.045, MIN(2, 0.5 + page->detail / 14));

    mw_brush_stroke(canvas, roads.verges, INK_WHITE, 2.6 * width);
    ink_stroke(canvas, roads.dashes, width);
    mw_brush_fill(canvas, roads.decks, INK_WHITE);
    ink_stroke(canvas, roads.parapets, page_width(page, 0.035, 1));
}

static void
add_figures(Page *page)
{
    /* Trees are fewer and larger than painted ones, so that each keeps its white. */
    static const Lattice lattices[] = {{16, 2, 2, 1.25}, {11, 1, 2, 1.6}, {0, 1, 1, 2.15}};

    mw_markers_place(page);
    for (guint i = 0; i < page->figures->len; i++) {
        Figure *marker = &g_array_index(page->figures, Figure, i);

        marker->symbol = mw_ink_land_symbol(marker->symbol->name);
    }
    mw_relief_place(page);
    mw_symbols_strew(page, lattices, G_N_ELEMENTS(lattices));
    mw_figures_add(&page->canvas, page->detail, page->figures, mw_ink_relief_add, &page->canvas);
}

void
mw_ink_atlas_add(const MwScene *scene, const Area *area)
{
    Legend legend = *scene->atlas->legend;
    Page page;

    for (guint i = 1; i < legend.terrain_count; i++) {
        const Surface *surface = mw_ink_surface("atlas", legend.terrains[i].name);

        for (guint j = 0; j < MOST_STREWN; j++)
            legend.terrains[i].strewn[j] = surface ? surface->strewn[j] : (Strewn){0};
    }
    mw_page_init(&page, scene, area, &legend);
    add_farmland(&page);
    add_waters(&page);
    add_roads(&page);

    g_autoptr(GArray) blanks = mw_blanks_trace(&page);

    mw_brush_fill(&page.canvas, blanks, INK_WHITE);
    add_figures(&page);
    mw_page_finish(&page);
}

/* Draws a path of dots on the layer of regions, each in a white rim. */
static void
add_dots(const Area *area, GArray *path, double size)
{
    mw_display_list_add_path(area->list, MW_DRAW_REGIONS,
                             &(MwPathItem){path, {0}, INK_WHITE, 2 * size});
    mw_display_list_add_path(area->list, MW_DRAW_REGIONS,
                             &(MwPathItem){path, {0}, INK_BLACK, size});
}

void
mw_ink_realm_add(const MwScene *scene, const Group *group, const Area *area)
{
    Interior canvas = {scene, area};
    g_autoptr(GArray) steps = mw_realm_trace(scene, group, area);
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(LinePoint));
    g_autoptr(GArray) path = mw_path_new();
    double size = MAX(0.125 * nib_of(scene) * scene->options.scale, 2);
    int dots = (int)MAX(1, lround(0.8 * scene->options.scale / (1.9 * size)));

    for (guint i = 0; i < steps->len; i++) {
        const BorderStep *step = &g_array_index(steps, BorderStep, i);

        g_array_append_vals(g_array_set_size(line, 0), step->ends, 2);
        for (int j = 0; j < dots && step->has_line; j++)
            mw_ink_stipple(&canvas, path, mw_line_at(line, (j + 0.5) / dots).at);
    }
    add_dots(area, path, size);
}
