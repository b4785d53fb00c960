/* Bridges and piers of planks, and the shadows of all bridges. */
#include "decks.h"

#define TONES 5
/* How many cells across a plank may be. */
#define LONGEST_PLANK 5
/* A rope bridge narrows by this much at each side, over so many cells from its ends. */
#define PINCH 0.1
#define PINCH_REACH 4

#define DRIFTWOOD ((Ramp){{94, 80, 65, 255}, {150, 128, 98, 255}, {192, 172, 136, 255}})
#define PLANKS ((Ramp){{118, 78, 46, 255}, {170, 122, 74, 255}, {208, 164, 108, 255}})
#define ROPE ((Ramp){{139, 115, 80, 255}, {187, 162, 117, 255}, HEMP})

static gboolean
is_aloft(const View *view, MwPoint at)
{
    MwCell ground = view_cell(view, at)->outdoor.terrain;

    return ground && interior_tile(view->interior, ground)->traits.crossing != MW_CROSSING_WALK;
}

void
mw_bridge_shadows_add(const View *view, const GArray *cells, DeckKind kind)
{
    static const double heights[DECK_MAIN] = {[DECK_RAFT] = 0.15,
                                              [DECK_PIER] = 0.45,
                                              [DECK_BRIDGE] = 0.75,
                                              [DECK_ROPE_BRIDGE] = 0.9,
                                              [DECK_STONE_BRIDGE] = 1};
    double height = heights[kind];
    g_autoptr(GArray) path = mw_path_new();

    for (int coat = kind == DECK_ROPE_BRIDGE; coat < 2 && height > 0; coat++) {
        for (guint i = 0; i < cells->len; i++) {
            MwPoint at = g_array_index(cells, MwPoint, i);
            /* It falls further where the ground drops away. */
            double drop = is_aloft(view, at) ? height : 0.12;
            double top = is_aloft(view, (MwPoint){at.x, at.y - 1}) ? drop : 0.12;
            double foot = is_aloft(view, (MwPoint){at.x, at.y + 1}) ? drop : 0.12;
            double reach = (coat ? 1.2 : 0.75) * view->shade.x;
            MwPointF corners[6];

            for (int j = 0; j < 3; j++) {
                double y = at.y + j / 2.0 + view->shade.y * 0.1;
                double x = at.x + reach * (double[]){top, drop, foot}[j];

                corners[j] = (MwPointF){x + 1.06, y};
                corners[5 - j] = (MwPointF){x - 0.06, y};
            }
            mw_view_polygon(view, path, corners, 6);
        }
        mw_brush_fill(view->interior, path, DECK_SHADOW);
    }
}

/* Returns how far the side of a rope bridge is drawn in at the top of a cell. */
static double
pinch_at(const View *view, MwPoint at)
{
    int reach = 0;

    while (reach < PINCH_REACH &&
           mw_view_deck(view, (MwPoint){at.x, at.y + reach}) == DECK_ROPE_BRIDGE &&
           mw_view_deck(view, (MwPoint){at.x, at.y - 1 - reach}) == DECK_ROPE_BRIDGE)
        reach++;

    double rest = 1 - (double)reach / PINCH_REACH;

    return PINCH * (1 - rest * rest);
}

/* Returns the x of a cell's west or east edge, `share` of the way down it. */
static double
edge_x(const View *view, MwPoint at, MwDirection side, double share)
{
    double top = pinch_at(view, at);
    double pinch = top + (pinch_at(view, (MwPoint){at.x, at.y + 1}) - top) * share;

    return side == MW_WEST ? at.x + pinch : at.x + 1 - pinch;
}

/* Draws what carries the planks, and shows between them and at their ends. */
static void
add_bearers(const View *view, const GArray *cells, DeckKind kind)
{
    g_autoptr(GArray) path = mw_path_new();
    g_autoptr(GArray) beams = mw_path_new();

    for (guint i = 0; i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);

        if (kind == DECK_ROPE_BRIDGE) {
            mw_view_line(view, path, (MwPointF){at.x + 0.26, at.y},
                         (MwPointF){at.x + 0.26, at.y + 1});
            mw_view_line(view, path, (MwPointF){at.x + 0.74, at.y},
                         (MwPointF){at.x + 0.74, at.y + 1});
            continue;
        }
        mw_view_box(view, path, (MwRectF){at.x, at.y, 1, 1});
        if (kind == DECK_BRIDGE && !deck_is_open(view, at, MW_NORTH) && is_aloft(view, at))
            mw_view_box(view, beams, (MwRectF){at.x - 0.28, at.y - 0.08, 1.56, 0.16});
    }
    mw_view_paint(view, beams, WALNUT.light);
    if (kind == DECK_ROPE_BRIDGE)
        mw_view_rods(view, path, ROPE, 0.035);
    else
        mw_brush_fill(view->interior, path, mw_color_between(WALNUT.dark, DECK_INK, 0.7));
}

typedef struct {
    const View *view;
    DeckKind kind;
    int planks_to_a_cell;
    GPtrArray *tones;
    GArray *grain, *nails;
} Planking;

/* Returns the x at which a plank ends, if it goes no further than a cell's side. */
static double
plank_end(const Planking *planking, MwPoint at, int row, MwDirection side)
{
    const View *view = planking->view;
    double share = (row + 0.5) / planking->planks_to_a_cell - at.y;
    double overhang = 0.02 + 0.09 * chance((MwPoint){at.x, row}, 300 + side);

    if (!deck_is_open(view, at, side))
        return at.x + (side == MW_EAST);
    return edge_x(view, at, side, share) + side_vector(side).x * overhang;
}

static gboolean
plank_runs_on(const Planking *planking, MwPoint at, int row)
{
    return mw_view_deck(planking->view, at) == planking->kind &&
           mw_view_deck(planking->view, (MwPoint){at.x - 1, at.y}) == planking->kind &&
           (planking->kind == DECK_ROPE_BRIDGE ? at.x % (2 * LONGEST_PLANK) != 0
                                               : (at.x + row * 2) % LONGEST_PLANK != 0);
}

/* Adds the plank of that row that passes over a cell. */
static void
add_plank(const Planking *planking, MwPoint at, int row)
{
    const View *view = planking->view;
    gboolean slung = planking->kind == DECK_ROPE_BRIDGE;
    MwPoint first = at;
    MwPoint last = at;

    while (plank_runs_on(planking, first, row))
        first.x--;
    while (plank_runs_on(planking, (MwPoint){last.x + 1, last.y}, row))
        last.x++;

    MwPoint seed = {first.x, row};
    double gap = slung ? 0.07 : 0.014;
    double width = 1.0 / planking->planks_to_a_cell - gap;
    double skew = (chance(seed, 305) - 0.5) * (slung ? 0.07 : 0.016);
    double top = row * (width + gap) + gap / 2;
    MwPointF west = {plank_end(planking, first, row, MW_WEST), top - skew};
    MwPointF east = {plank_end(planking, last, row, MW_EAST), top + skew};
    double splinter = 0;

    if (slung && chance(seed, 306) < 0.09) {
        east = point_between(west, east, 0.62);
        splinter = 0.14;
    }
    mw_view_polygon(
        view, planking->tones->pdata[(int)(chance(seed, 307) * TONES)],
        (MwPointF[]){west, east, {east.x - splinter, east.y + width}, {west.x, west.y + width}}, 4);
    for (int x = first.x; x <= last.x && view->interior->detailed; x++) {
        MwPoint place = {x, row};
        MwPointF streak = {x + 0.15 + 0.3 * chance(place, 308),
                           top + width * (0.25 + 0.5 * chance(place, 309))};

        if (splinter == 0)
            mw_view_line(view, planking->grain, streak,
                         (MwPointF){streak.x + 0.38, streak.y + skew / 2});
    }
    for (int i = 0; i < 4 && !slung && view->interior->detailed; i++)
        mw_view_box(view, planking->nails,
                    (MwRectF){i / 2 ? first.x + 0.17 : last.x + 0.8,
                              top + width * (i % 2 ? 0.22 : 0.66), 0.026, 0.026});
}

static void
add_planks(const View *view, const GArray *cells, DeckKind kind)
{
    g_autoptr(GPtrArray) tones = mw_brush_paths(TONES);
    g_autoptr(GArray) grain = mw_path_new();
    g_autoptr(GArray) nails = mw_path_new();
    Planking planking = {view, kind, kind == DECK_ROPE_BRIDGE ? 3 : 4, tones, grain, nails};
    int leftmost = mw_view_near(view, 2).x;

    for (guint i = 0; i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);

        for (int j = 0; j < planking.planks_to_a_cell; j++) {
            int row = at.y * planking.planks_to_a_cell + j;

            if (at.x == leftmost || !plank_runs_on(&planking, at, row))
                add_plank(&planking, at, row);
        }
    }
    mw_view_paint_tones(view, tones, kind == DECK_PIER ? DRIFTWOOD : PLANKS, 0.016,
                        kind == DECK_BRIDGE);
    mw_brush_stroke(view->interior, grain, (MwColor){60, 38, 24, 64}, 0.014);
    mw_brush_fill(view->interior, nails, (MwColor){47, 40, 44, 190});
}

typedef struct {
    GArray *rails, *shadows, *ties;
    /* Of MwPointF. */
    GArray *posts, *end_posts;
} Railing;

/* Returns whether a pile stands at the top of a pier's side. Each end has one of its own. */
static gboolean
has_pile(const View *view, MwPoint at, MwDirection side)
{
    for (int y = at.y - 2; y <= at.y + 1; y++)
        if (mw_view_deck(view, (MwPoint){at.x, y}) != DECK_PIER ||
            !deck_is_open(view, (MwPoint){at.x, y}, side))
            return FALSE;
    return at.y % 2 == 0;
}

static void
add_rail(const View *view, const Railing *railing, MwPoint at, MwDirection side, DeckKind kind)
{
    double out = side_vector(side).x;
    double inset = kind == DECK_BRIDGE ? -0.04 : 0.06;
    MwPointF ends[] = {{edge_x(view, at, side, 0) + out * inset, at.y},
                       {edge_x(view, at, side, 1) + out * inset, at.y + 1}};

    for (int i = 0; i < 2; i++) {
        MwPoint next = {at.x, at.y + (i ? 1 : -1)};
        gboolean stops = mw_view_deck(view, next) != kind || !deck_is_open(view, next, side);

        if (stops) {
            ends[i].y += i ? -0.14 : 0.14;
            g_array_append_val(railing->end_posts, ends[i]);
        } else if (!i && (kind == DECK_BRIDGE || (kind == DECK_PIER && has_pile(view, at, side)))) {
            g_array_append_val(railing->posts, ends[i]);
        }
        if (kind != DECK_ROPE_BRIDGE)
            continue;

        MwPointF knot = point_between(ends[0], ends[1], 0.25 + i * 0.5);

        mw_view_line(view, railing->ties, (MwPointF){knot.x - out * 0.14, knot.y - 0.25}, knot);
        mw_view_line(view, railing->ties, knot, (MwPointF){knot.x - out * 0.14, knot.y + 0.25});
        if (stops)
            mw_view_line(view, railing->ties, ends[i],
                         point_add(ends[i], (MwPointF){out * 0.3, i ? 0.6 : -0.6}, 1));
    }
    if (kind == DECK_PIER)
        return;
    mw_view_line(view, railing->rails, ends[0], ends[1]);
    mw_view_line(view, railing->shadows, point_add(ends[0], view->shade, 0.17),
                 point_add(ends[1], view->shade, 0.17));
}

/* Draws the rings that piles make in the water. */
static void
add_ripples(const View *view, const GArray *piles)
{
    g_autoptr(GArray) path = mw_path_new();

    for (guint i = 0; i < piles->len; i++) {
        MwPointF at = g_array_index(piles, MwPointF, i);

        if (mw_view_has_water(view, (MwPoint){(int)floor(at.x), (int)floor(at.y)}))
            mw_view_disc(view, path, at, 0.27);
    }
    mw_brush_stroke(view->interior, path, FOAM, 0.03);
}

void
mw_timber_bridges_add(const View *view, const GArray *cells, DeckKind kind)
{
    g_autoptr(GPtrArray) paths = mw_brush_paths(3);
    g_autoptr(GArray) posts = g_array_new(FALSE, FALSE, sizeof(MwPointF));
    g_autoptr(GArray) end_posts = g_array_new(FALSE, FALSE, sizeof(MwPointF));
    Railing railing = {paths->pdata[0], paths->pdata[1], paths->pdata[2], posts, end_posts};

    for (MwDirection side = MW_EAST; side <= MW_WEST; side += 2)
        for (guint i = 0; i < cells->len; i++)
            if (deck_is_open(view, g_array_index(cells, MwPoint, i), side))
                add_rail(view, &railing, g_array_index(cells, MwPoint, i), side, kind);
    if (kind == DECK_PIER) {
        add_ripples(view, posts);
        add_ripples(view, end_posts);
    }
    add_bearers(view, cells, kind);
    add_planks(view, cells, kind);
    mw_brush_stroke(view->interior, railing.shadows, DECK_SHADOW,
                    kind == DECK_BRIDGE ? 0.13 : 0.06);
    mw_view_rods(view, railing.ties, ROPE, 0.022);
    if (kind == DECK_ROPE_BRIDGE)
        mw_view_rods(view, railing.rails, ROPE, 0.055);
    else
        mw_view_rods(view, railing.rails, OAK, 0.12);
    mw_view_posts(view, posts, OAK, kind == DECK_PIER ? 0.16 : 0.105);
    mw_view_posts(view, end_posts, OAK, 0.17);
}
