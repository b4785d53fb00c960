/* A ship from the water up: its wash and shadow, sides, head and stern, deck and gunwale. */
#include "decks.h"

/* How far outside the deck's outline the gunwale ends, and the side meets the water. */
#define GUNWALE 0.17
#define WATERLINE 0.44

/* Returns the point of a stretch that lies `by` outside the deck. */
static MwPointF
outboard(const GArray *loop, guint index, double by)
{
    return point_add(stretch_at(loop, index)->at, stretch_at(loop, index)->out, by);
}

static gboolean
is_sound(const GArray *loop, guint index)
{
    return stretch_at(loop, index)->look == LOOK_WALL;
}

/* Fills the sides that are not broken, between two distances from the deck. */
static void
add_band(const View *view, const Hulls *hulls, double inner, double outer, MwColor color)
{
    g_autoptr(GArray) path = mw_path_new();

    for (guint i = 0; i < hulls->loops->len; i++) {
        const GArray *loop = hulls->loops->pdata[i];

        for (guint j = 0; j < loop->len; j++) {
            if (is_sound(loop, j))
                mw_view_polygon(view, path,
                                (MwPointF[]){outboard(loop, j, outer), outboard(loop, j + 1, outer),
                                             outboard(loop, j + 1, inner),
                                             outboard(loop, j, inner)},
                                4);
        }
    }
    mw_brush_fill(view->interior, path, mw_view_color(view, color));
}

/* Fills whole hulls, grown `by` so much where they are sound, and moved away from the light. */
static void
add_shape(const View *view, const Hulls *hulls, double by, double shift, MwColor color)
{
    g_autoptr(GArray) path = mw_path_new();

    for (guint i = 0; i < hulls->loops->len; i++) {
        const GArray *loop = hulls->loops->pdata[i];
        g_autofree MwPointF *corners = g_new(MwPointF, loop->len);

        for (guint j = 0; j < loop->len; j++) {
            gboolean sound = is_sound(loop, j) || is_sound(loop, j + loop->len - 1);

            corners[j] = point_add(outboard(loop, j, sound ? by : 0), view->shade, shift);
        }
        mw_view_polygon(view, path, corners, loop->len);
    }
    mw_brush_fill(view->interior, path, mw_view_color(view, color));
}

static gboolean
is_afloat(const View *view, MwPointF at)
{
    return mw_view_has_water(view, (MwPoint){(int)floor(at.x), (int)floor(at.y)});
}

/* Returns a number from 0 to 1 that changes slowly along a ship's side. */
static double
swell(MwPointF at, guint question)
{
    return smooth_chance((MwPoint){(int)lround(at.x * 16), (int)lround(at.y * 16)}, 13, question);
}

/* Draws foam along the waterline, and ripples further out that come and go. */
static void
add_wash(const View *view, const Hulls *hulls)
{
    static const struct {
        double from, width, calm;
        guint8 alpha;
    } waves[] = {{0.3, 0.75, -0.5, 34},
                 {0.3, 0.36, -0.5, 130},
                 {0.76, 0.16, 0.42, 130},
                 {1.05, 0.13, 0.55, 84}};
    g_autoptr(GArray) path = mw_path_new();

    for (guint w = 0; w < G_N_ELEMENTS(waves); w++) {
        for (guint i = 0; i < hulls->loops->len; i++) {
            const GArray *loop = hulls->loops->pdata[i];

            for (guint j = 0; j < loop->len; j++) {
                MwPointF corners[4];
                double widths = 0;

                for (guint end = 0; end < 2; end++) {
                    MwPointF at = stretch_at(loop, j + end)->at;
                    double from = waves[w].from + 0.16 * swell(at, 360 + w);
                    double share = (swell(at, 365 + w) - waves[w].calm) / (1 - waves[w].calm);
                    double width = is_afloat(view, outboard(loop, j + end, from + 0.3))
                                       ? MAX(0, share) * waves[w].width
                                       : 0;

                    corners[end] = outboard(loop, j + end, from + width);
                    corners[3 - end] = outboard(loop, j + end, from);
                    widths += width;
                }
                if (widths > 0 && is_sound(loop, j))
                    mw_view_polygon(view, path, corners, 4);
            }
        }
        mw_brush_fill(view->interior, path, (MwColor){FOAM.r, FOAM.g, FOAM.b, waves[w].alpha});
    }
}

/* Draws the dark hold and its bare beams, where the deck is missing. */
static void
add_breaches(const View *view)
{
    g_autoptr(GArray) hold = mw_path_new();
    g_autoptr(GArray) beams = mw_path_new();
    MwRect near = mw_view_near(view, 1);

    MW_FOR_CELLS (at, near) {
        if (mw_hull_contains(view, at) || !mw_hull_is_breach(view, at))
            continue;
        mw_view_box(view, hold, (MwRectF){at.x, at.y - 0.15, 1, 1.3});
        for (guint i = 0; i < 2; i++) {
            double y = at.y + 0.25 + i * 0.5;

            if (chance((MwPoint){at.x / 2, at.y}, 370 + i) < 0.5)
                mw_view_line(view, beams, (MwPointF){at.x - 0.2 * chance(at, 372 + i), y},
                             (MwPointF){at.x + 1 + 0.2 * chance(at, 374 + i), y});
        }
    }
    mw_brush_fill(view->interior, hold, (MwColor){28, 22, 26, 185});
    mw_view_rods(view, beams, OAK, 0.14);
}

/* Draws the heads of the frames inside the gunwale, and the outline of what is broken. */
static void
add_frames(const View *view, const Hulls *hulls)
{
    g_autoptr(GArray) heads = mw_path_new();
    g_autoptr(GArray) breaks = mw_path_new();

    for (guint i = 0; i < hulls->loops->len; i++) {
        const GArray *loop = hulls->loops->pdata[i];

        for (guint j = 0; j < loop->len; j++) {
            const Stretch *here = stretch_at(loop, j);
            MwPointF next = stretch_at(loop, j + 1)->at;
            MwPointF out = left_normal(here->at, next);
            double row = floor(MAX(here->at.y, next.y));

            if (!is_sound(loop, j))
                mw_view_line(view, breaks, here->at, next);
            if (!is_sound(loop, j) || floor(here->at.y) == floor(next.y) || fabs(out.x) < 0.5)
                continue;

            MwPointF at = point_between(here->at, next, (row - here->at.y) / (next.y - here->at.y));

            mw_view_line(view, heads, at, point_add(at, out, -0.19));
        }
    }
    mw_view_rods(view, heads, OAK, 0.11);
    mw_brush_stroke(view->interior, breaks, DECK_INK, 1.5 * view_line_width(view));
}

static void
add_sides(const View *view, const Hulls *hulls)
{
    add_band(view, hulls, 0, WATERLINE + (view->interior->scene->options.ink ? 4 : 1) * INK_WIDTH,
             DECK_INK);
    add_band(view, hulls, 0, WATERLINE - 0.01, WALNUT.dark);
    add_band(view, hulls, 0, 0.35, WALNUT.mid);
    add_band(view, hulls, 0.25, 0.295, GILT);
    add_band(view, hulls, 0, 0.25, PAINT);
}

static void
add_gunwales(const View *view, const Hulls *hulls)
{
    for (int i = 1; i <= 3; i++)
        add_band(view, hulls, -0.12 - 0.1 * i, 0, (MwColor){30, 18, 24, 24});
    add_band(view, hulls, -0.135, 0, OAK.dark);
    add_frames(view, hulls);
    add_band(view, hulls, -0.06 - view_line_width(view), GUNWALE + view_line_width(view), DECK_INK);
    add_band(view, hulls, -0.06, GUNWALE, OAK.mid);
    add_band(view, hulls, 0, GUNWALE - 0.07, OAK.light);
}

void
mw_ships_add(const View *view)
{
    g_autoptr(Hulls) hulls = mw_hulls_trace(view);
    MwRect near = mw_view_near(view, 5);
    MwRect wide = mw_view_near(view, OUTDOOR_REACH - 2);
    ShipEnd end;

    add_shape(view, hulls, WATERLINE + 0.1, 0.75, DECK_SHADOW);
    add_shape(view, hulls, WATERLINE + 0.05, 0.4, DECK_SHADOW);
    if (view->interior->detailed)
        add_wash(view, hulls);
    MW_FOR_CELLS (at, wide) {
        if (mw_hull_find_end(view, at, MW_NORTH, &end) && end.beam >= 5)
            mw_beakhead_add(view, end);
        if (mw_hull_find_end(view, at, MW_SOUTH, &end))
            mw_stern_add(view, end);
    }
    add_breaches(view);
    add_sides(view, hulls);
    add_shape(view, hulls, 0.05, 0, view->wrecks ? WALNUT.dark : OAK.dark);
    mw_ship_planks_add(view, hulls);
    mw_ship_breaks_add(view, hulls);
    add_gunwales(view, hulls);
    mw_gun_ports_add(view, hulls);
    MW_FOR_CELLS (at, wide)
        if (mw_hull_find_end(view, at, MW_SOUTH, &end) && end.beam >= 5 && !view->wrecks)
            mw_stern_lanterns_add(view, end);
    MW_FOR_CELLS (at, near)
        if (mw_hull_find_end(view, at, MW_NORTH, &end) && end.beam >= 3)
            mw_bowsprit_add(view, hulls, end);
}
