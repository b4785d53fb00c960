/* Roads, as dashes on a pale verge, and their bridges. */
#include "page.h"

#define NORTH_SOUTH (1U << MW_NORTH | 1U << MW_SOUTH)
/* A dash takes this share of its part of the line. */
#define DASH 0.72

static guint
road_arms(gconstpointer page, MwPoint at)
{
    return page_cell(page, at)->road;
}

static guint
straight_on(gconstpointer page, MwPoint at)
{
    guint arms = road_arms(page, at);

    return arms == 15 ? 0 : (arms & NORTH_SOUTH) == NORTH_SOUTH ? NORTH_SOUTH : NORTH_SOUTH ^ 15;
}

static gboolean
has_marker(gconstpointer page, MwPoint at)
{
    return page_cell(page, at)->marker != NULL;
}

/* Returns the point of a road, within a step of `index`, that lies in the middle of a river. */
static LinePoint
find_crossing(const Page *page, const GArray *line, guint index)
{
    double sum = 0;
    double weights = 0;

    for (int i = -12; i <= 12; i++) {
        double place = CLAMP(index + i / 12.0, 0, line->len - 1);
        double weight = exp(-30 * mw_field_at(page->room, mw_line_at(line, place).at));

        sum += weight * place;
        weights += weight;
    }
    return mw_line_at(line, sum / weights);
}

/* A deck, between two parapets whose ends turn outwards. */
static void
add_bridge(const Page *page, LinePoint middle, GArray *decks, GArray *parapets)
{
    const MwPointF outline[] = {{-0.27, 0.15}, {-0.19, 0.075}, {0.19, 0.075}, {0.27, 0.15}};
    MwPointF along = point_unit(middle.way);
    MwPointF across = {-along.y, along.x};
    MwPointF corners[2][G_N_ELEMENTS(outline)];

    for (int side = 0; side < 2; side++) {
        for (guint i = 0; i < G_N_ELEMENTS(outline); i++) {
            corners[side][i] = point_add(point_add(middle.at, along, outline[i].x), across,
                                         side ? outline[i].y : -outline[i].y);
            if (i)
                mw_brush_line(&page->canvas, parapets, corners[side][i - 1], corners[side][i]);
        }
    }
    mw_brush_polygon(&page->canvas, decks,
                     (MwPointF[]){corners[0][1], corners[0][2], corners[1][2], corners[1][1]}, 4);
}

static void
add_dashes(const Page *page, const GArray *line, GArray *path)
{
    int parts = page->detail < 14 ? 1 : page->detail < 44 ? 2 : 3;

    for (guint i = 0; i < (line->len - 1) * parts; i++)
        mw_line_add_part(&page->canvas, path, line, (i + 0.5 - DASH / 2) / parts,
                         (i + 0.5 + DASH / 2) / parts);
}

Roads
mw_roads_trace(Page *page, gboolean always_dashed)
{
    const Interior *canvas = &page->canvas;
    g_autoptr(GPtrArray) lines = mw_page_trace(page,
                                               (Network){.arms = road_arms,
                                                         .through = straight_on,
                                                         .is_fixed = has_marker,
                                                         .passes = 3,
                                                         .wander = 0.07},
                                               0.42);
    Roads roads = {mw_path_new(), mw_path_new(), mw_path_new(), mw_path_new()};

    for (guint i = 0; i < lines->len; i++) {
        const GArray *line = lines->pdata[i];

        line_add(canvas, roads.verges, line);
        if (page->detail < 10 && !always_dashed)
            line_add(canvas, roads.dashes, line);
        else
            add_dashes(page, line, roads.dashes);
        for (guint j = 0; j < line->len && page->detail >= 10; j++) {
            const AtlasCell *cell = page_cell(page, line_point(line, j)->cell);

            if (cell->river && cell->road && cell->crossing != CROSSING_FORD)
                add_bridge(page, find_crossing(page, line, j), roads.decks, roads.parapets);
        }
    }
    /* Only now, since bridges are found by the room that rivers take. */
    for (guint i = 0; i < lines->len; i++)
        for (guint j = 0; j <= (((GArray *)lines->pdata[i])->len - 1) * 3; j++)
            mw_page_keep_clear(page, mw_line_at(lines->pdata[i], j / 3.0).at, 0.06);
    return roads;
}

void
mw_roads_clear(Roads *roads)
{
    g_array_unref(roads->verges);
    g_array_unref(roads->dashes);
    g_array_unref(roads->decks);
    g_array_unref(roads->parapets);
}

void
mw_roads_add(Page *page)
{
    const Interior *canvas = &page->canvas;
    g_auto(Roads) roads = mw_roads_trace(page, FALSE);

    mw_brush_stroke(canvas, roads.verges, page_color(page, COLOR_VERGE, 180),
                    page_width(page, 0.15, MIN(5, 1 + page->detail / 6)));
    mw_brush_stroke(canvas, roads.dashes, page_color(page, COLOR_ROAD, 255),
                    page_width(page, 0.048, MIN(2.5, 0.4 + page->detail / 11)));
    mw_brush_fill(canvas, roads.decks, page_color(page, COLOR_VERGE, 255));
    mw_brush_stroke(canvas, roads.parapets, page_color(page, COLOR_INK, 255),
                    page_width(page, 0.03, 1));
}
