/* Draws rivers, roads, and a bridge wherever they cross. */
#include "page.h"

#define RIVER_WIDTH 0.085
#define BANK_WIDTH 0.022
#define ROAD_WIDTH 0.05
#define VERGE_WIDTH 0.11
#define BRIDGE_LENGTH 0.27
#define BRIDGE_WIDTH 0.13
#define LEAST_BRIDGED 20
#define LAST (STRAND_POINTS - 1)

static const Strand *
strand_at(const HexPage *page, guint index)
{
    return &g_array_index(page->strands, Strand, index);
}

/* Adds a river's outline, `more` pixels wider on each side. At a mouth it runs `out` pixels on, and
 * elsewhere it ends in a point that lies in the next strand. */
static void
trace_ribbon(const HexPage *page, GArray *path, const Strand *strand, double more, double out)
{
    const MwPointF *points = strand->points;

    for (int step = 0; step < 2 * STRAND_POINTS; step++) {
        int i = step <= LAST ? step : 2 * LAST + 1 - step;
        MwPointF left = left_normal(points[MAX(i - 1, 0)], points[MIN(i + 1, LAST)]);
        MwPointF onwards = i ? (MwPointF){-left.y, left.x} : (MwPointF){left.y, -left.x};
        double share = strand->widths[0] + (strand->widths[1] - strand->widths[0]) * i / LAST;
        double half = MAX(RIVER_WIDTH * page->unit, 1) * share / 2 + more;
        gboolean is_mouth = i % LAST == 0 && strand->is_mouth[i / LAST];
        MwPointF at = point_add(points[i], onwards, is_mouth ? out : 0);

        mw_path_line(path, point_add(at, left, step <= LAST ? half : -half));
        if (step % STRAND_POINTS == LAST && !is_mouth)
            mw_path_line(path, point_add(at, onwards, half));
    }
    mw_path_close(path);
}

static void
add_rivers(const HexPage *page)
{
    g_autoptr(GArray) banks = mw_path_new();
    g_autoptr(GArray) water = mw_path_new();

    for (guint i = 0; i < page->strands->len; i++) {
        if (strand_at(page, i)->network != MW_NETWORK_RIVER)
            continue;
        trace_ribbon(page, banks, strand_at(page, i), MAX(BANK_WIDTH * page->unit, 0.5), 0);
        trace_ribbon(page, water, strand_at(page, i), 0, 0.04 * page->unit);
    }
    hex_fill(page, banks, page->look->colors[HEX_BANK]);
    hex_fill(page, water, page->look->colors[HEX_RIVER]);
}

static void
add_roads(const HexPage *page)
{
    g_autoptr(GArray) path = mw_path_new();

    for (guint i = 0; i < page->strands->len; i++) {
        const Strand *strand = strand_at(page, i);
        const MwPointF *points = strand->points;

        if (strand->network != MW_NETWORK_ROAD)
            continue;
        /* It overlaps the next a little, so that no crack shows at a bend. */
        mw_path_move(path, point_between(points[0], points[1], -0.15));
        for (int j = 1; j < LAST; j++)
            mw_path_line(path, points[j]);
        mw_path_line(path, point_between(points[LAST], points[LAST - 1], -0.15));
    }
    hex_stroke(page, path, page->look->colors[HEX_VERGE], VERGE_WIDTH, 0);
    hex_stroke(page, path, page->look->colors[HEX_ROAD], ROAD_WIDTH, 1);
}

static double
turn_of(MwPointF from, MwPointF to, MwPointF point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static void
trace_bridge(const HexPage *page, GArray *decks, GArray *parapets, MwPointF at, MwPointF left)
{
    MwPointF along = {-left.y * BRIDGE_LENGTH / 2, left.x * BRIDGE_LENGTH / 2};

    for (int hand = -1; hand <= 1; hand += 2) {
        MwPointF side = point_add(at, left, hand * BRIDGE_WIDTH / 2 * page->unit);

        for (int i = 0; i < 4; i++) {
            double reach = hand * (i < 2 ? -1 : 1) * (i % 3 ? 0.75 : 1) * page->unit;
            MwPointF point = point_add(side, along, reach);

            if (i % 3)
                mw_path_line(decks, point);
            (i ? mw_path_line : mw_path_move)(
                parapets, point_add(point, left, i % 3 ? 0 : hand * 0.035 * page->unit));
        }
    }
    mw_path_close(decks);
}

static void
find_bridge(const HexPage *page, const Strand *road, const Strand *river, GArray *decks,
            GArray *parapets)
{
    for (const MwPointF *a = road->points; a < road->points + LAST; a++)
        for (const MwPointF *b = river->points; b < river->points + LAST; b++) {
            double before = turn_of(b[0], b[1], a[0]);
            double after = turn_of(b[0], b[1], a[1]);

            if (before * after > 0 || before == after ||
                turn_of(a[0], a[1], b[0]) * turn_of(a[0], a[1], b[1]) > 0)
                continue;
            trace_bridge(page, decks, parapets,
                         point_between(a[0], a[1], before / (before - after)),
                         left_normal(a[0], a[1]));
            return;
        }
}

static void
add_bridges(const HexPage *page)
{
    g_autoptr(GArray) decks = mw_path_new();
    g_autoptr(GArray) parapets = mw_path_new();

    MW_FOR_CELLS (at, page->near) {
        const HexCell *cell = hex_cell(page, at);
        guint end = cell->first_strand + cell->strands;

        /* A hex's rivers come before its roads. */
        for (guint i = cell->first_strand; i < end && !cell->place; i++)
            for (guint j = i + 1; j < end; j++)
                if (strand_at(page, i)->network != strand_at(page, j)->network)
                    find_bridge(page, strand_at(page, j), strand_at(page, i), decks, parapets);
    }
    hex_fill(page, decks, page->look->colors[HEX_VERGE]);
    hex_stroke(page, parapets, page->look->ink ? INK_BLACK : mw_atlas_legend()->colors[COLOR_INK],
               0.026, 1);
}

void
mw_hex_ways_add(const HexPage *page)
{
    add_rivers(page);
    add_roads(page);
    if (page->detail >= LEAST_BRIDGED)
        add_bridges(page);
}
