/* A ship's planking, and the rails where a raised deck ends. */
#include "decks.h"

#define TONES 5
#define PLANK 0.25
#define PLANK_CELLS 4

#define MAIN_DECK ((Ramp){{140, 100, 60, 255}, {176, 134, 84, 255}, {206, 168, 114, 255}})
#define RAISED_DECK ((Ramp){{168, 128, 80, 255}, {205, 168, 112, 255}, {232, 202, 150, 255}})

/* The hull bulges beyond its cells, so this takes the nearest deck. */
static gboolean
is_raised(const View *view, MwPoint at)
{
    static const MwPoint offsets[] = {{0, 0},  {-1, 0}, {1, 0}, {-2, 0},  {2, 0}, {0, 1},
                                      {0, -1}, {-1, 1}, {1, 1}, {-1, -1}, {1, -1}};

    for (guint i = 0; i < G_N_ELEMENTS(offsets); i++) {
        DeckKind kind = mw_view_deck(view, (MwPoint){at.x + offsets[i].x, at.y + offsets[i].y});

        if (kind >= DECK_MAIN)
            return kind == DECK_RAISED;
    }
    return FALSE;
}

typedef struct {
    const View *view;
    /* For the main deck, and for raised ones. */
    GPtrArray *tones[2];
    GArray *grain, *pegs;
} Planking;

/* Returns which plank of a strake, from the bow, lies on a row. */
static int
plank_number(int strake, int row)
{
    return (int)floor((row + (strake & 3) * 3.0) / PLANK_CELLS);
}

/* Adds the planks of one line from bow to stern, between two places. */
static void
add_strake(const Planking *planking, int strake, double from, double to)
{
    const View *view = planking->view;
    double x = strake * PLANK;
    int column = (int)floor(x);

    for (int row = (int)floor(from); row < to;) {
        MwPoint seed = {strake, plank_number(strake, row)};
        gboolean raised = is_raised(view, (MwPoint){column, row});
        double top = MAX(from, row);

        do {
            MwPoint place = {strake, row++};
            MwPointF streak = {x + PLANK * (0.2 + 0.6 * chance(place, 351)),
                               place.y + 0.3 * chance(place, 352)};

            if (view->interior->detailed && streak.y > from && streak.y + 0.6 < to)
                mw_view_line(view, planking->grain, streak,
                             (MwPointF){streak.x + 0.01, streak.y + 0.6});
        } while (row < to && plank_number(strake, row) == seed.y &&
                 is_raised(view, (MwPoint){column, row}) == raised);
        if (view->wrecks && chance(seed, 353) < 0.025)
            continue;

        mw_view_box(view, planking->tones[raised]->pdata[(int)(chance(seed, 350) * TONES)],
                    (MwRectF){x, top, PLANK, MIN(to, row) - top});
        for (int i = 0; i < 4 && top > from && view->interior->detailed; i++)
            mw_view_box(
                view, planking->pegs,
                (MwRectF){x + (i % 2 ? 0.06 : 0.17), top + (i / 2 ? 0.04 : -0.06), 0.022, 0.022});
    }
}

/* Draws patches of weed on a wreck. */
static void
add_weed(const View *view)
{
    g_autoptr(GArray) path = mw_path_new();
    MwRect near = mw_view_near(view, 1);

    for (guint coat = 0; coat < 2; coat++) {
        MW_FOR_CELLS (at, near) {
            if (mw_view_deck(view, at) != DECK_WRECKED || smooth_chance(at, 2.5, 354) < 0.6)
                continue;
            for (guint i = 0; i < 9; i++) {
                MwPoint seed = {at.x * 9 + (int)i, at.y};

                mw_brush_lump(
                    view->interior, path,
                    view_to_map(view, jitter(cell_middle(at), seed, 355 + 2 * coat, 0.42)),
                    (coat ? 0.1 : 0.24) * (0.3 + chance(seed, 359)), seed);
            }
        }
        mw_brush_fill(view->interior, path, (MwColor){72, 104, 52, coat ? 150 : 90});
    }
}

void
mw_ship_planks_add(const View *view, const Hulls *hulls)
{
    g_autoptr(GPtrArray) low = mw_brush_paths(TONES);
    g_autoptr(GPtrArray) high = mw_brush_paths(TONES);
    g_autoptr(GArray) grain = mw_path_new();
    g_autoptr(GArray) pegs = mw_path_new();
    Planking planking = {view, {low, high}, grain, pegs};
    MwRect near = mw_view_near(view, 1);

    /* A plank's square end may miss the side by half its width, which the gunwale covers. */
    for (int strake = (int)(near.x / PLANK); strake < (near.x + near.width) / PLANK; strake++) {
        g_autoptr(GArray) ends = mw_hulls_cross(hulls, (strake + 0.5) * PLANK, TRUE);

        for (guint i = 0; i + 1 < ends->len; i += 2) {
            double from = MAX(g_array_index(ends, double, i), near.y);
            double to = MIN(g_array_index(ends, double, i + 1), near.y + near.height);

            if (from < to)
                add_strake(&planking, strake, from, to);
        }
    }
    mw_view_paint_tones(view, low, MAIN_DECK, 0.011, TRUE);
    mw_view_paint_tones(view, high, RAISED_DECK, 0.011, TRUE);
    mw_brush_stroke(view->interior, grain, (MwColor){70, 44, 24, 40}, 0.014);
    mw_brush_fill(view->interior, pegs, (MwColor){60, 40, 30, 170});
    if (view->wrecks && view->interior->detailed)
        add_weed(view);
}

static gboolean
has_steps(const View *view, MwPoint at)
{
    return mw_view_has_prop(view, at, "outdoor-wooden-steps") ||
           mw_view_has_prop(view, at, "outdoor-steps");
}

/* Returns whether a raised deck ends on that side of a cell, above the main deck. */
static gboolean
is_break(const View *view, MwPoint at, MwDirection side)
{
    return mw_view_deck(view, at) == DECK_RAISED &&
           mw_view_deck(view, mw_point_step(at, side, 1)) == DECK_MAIN;
}

static gboolean
has_rail(const View *view, MwPoint at, MwDirection side)
{
    return is_break(view, at, side) && !has_steps(view, at) &&
           !has_steps(view, mw_point_step(at, side, 1));
}

typedef struct {
    GPtrArray *shadows;
    GArray *beams, *rails;
    /* Of MwPointF. */
    GArray *balusters, *newels;
} Railing;

static void
add_break(const View *view, const Hulls *hulls, const Railing *railing, Edge edge)
{
    MwPointF out = side_vector(edge.side);
    MwPointF ends[2] = {mw_edge_start(edge)};
    double depth = out.x * view->shade.x + out.y * view->shade.y > 0 ? 0.24 : 0.11;
    gboolean railed = has_rail(view, edge.cell, edge.side);

    ends[1] = point_add(ends[0], side_vector(right_of(edge.side)), 1);
    for (int i = 0; i < 2; i++) {
        MwPoint next = mw_point_step(edge.cell, right_of(edge.side), i ? 1 : -1);
        gboolean at_side = !mw_hull_contains(view, next) ||
                           !mw_hull_contains(view, mw_point_step(next, edge.side, 1));

        if (at_side && edge.side % 2 == 0)
            ends[i].x = mw_hulls_side_near(hulls, ends[i]);
        else if (railed)
            g_array_append_val(
                has_rail(view, next, edge.side) ? railing->balusters : railing->newels, ends[i]);
    }
    for (guint i = 0; i < railing->shadows->len; i++)
        mw_view_polygon(view, railing->shadows->pdata[i],
                        (MwPointF[]){ends[1], ends[0], point_add(ends[0], out, depth * (i + 1)),
                                     point_add(ends[1], out, depth * (i + 1))},
                        4);
    mw_view_line(view, railed ? railing->rails : railing->beams, ends[0], ends[1]);
}

void
mw_ship_breaks_add(const View *view, const Hulls *hulls)
{
    g_autoptr(GPtrArray) shadows = mw_brush_paths(3);
    g_autoptr(GArray) beams = mw_path_new();
    g_autoptr(GArray) rails = mw_path_new();
    g_autoptr(GArray) balusters = g_array_new(FALSE, FALSE, sizeof(MwPointF));
    g_autoptr(GArray) newels = g_array_new(FALSE, FALSE, sizeof(MwPointF));
    Railing railing = {shadows, beams, rails, balusters, newels};
    MwRect near = mw_view_near(view, 2);

    MW_FOR_CELLS (at, near)
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            if (is_break(view, at, side))
                add_break(view, hulls, &railing, (Edge){at, side});
    for (guint i = 0; i < shadows->len; i++)
        mw_brush_fill(view->interior, shadows->pdata[i], (MwColor){30, 18, 24, 36});
    mw_view_rods(view, beams, OAK, 0.07);
    mw_view_rods(view, rails, WALNUT, 0.16);
    mw_view_posts(view, balusters, OAK, 0.075);
    mw_view_posts(view, newels, OAK, 0.12);
}
