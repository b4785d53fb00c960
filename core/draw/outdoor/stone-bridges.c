/* Stone bridges: a paved way between parapets, on piers that point into the stream. */
#include "decks.h"

#define TONES 5
#define SETTS_TO_A_CELL 3
#define PARAPET 0.3
/* The way rises over so many cells from each end. */
#define RAMP_CELLS 2

#define SETTS ((Ramp){{119, 111, 104, 255}, {168, 159, 145, 255}, {208, 199, 180, 255}})
#define COPING ((Ramp){{112, 108, 114, 255}, {160, 155, 158, 255}, {204, 199, 194, 255}})

static gboolean
is_stone(const View *view, MwPoint at, MwDirection side, int steps)
{
    return mw_view_deck(view, mw_point_step(at, side, steps)) == DECK_STONE_BRIDGE;
}

static void
add_setts(const View *view, GPtrArray *tones, MwPoint at)
{
    const double size = 1.0 / SETTS_TO_A_CELL;

    for (int row = at.y * SETTS_TO_A_CELL; row < (at.y + 1) * SETTS_TO_A_CELL; row++) {
        double stagger = row % 2 ? 0.25 : 0;

        for (int i = stagger > 0 && !is_stone(view, at, MW_WEST, 1) ? -1 : 0; i < 2; i++) {
            double left = MAX(at.x, at.x + i * 0.5 + stagger);
            double right =
                MIN(at.x + 1 + is_stone(view, at, MW_EAST, 1), at.x + (i + 1) * 0.5 + stagger);
            MwPoint seed = {at.x * 2 + i, row};
            MwPointF corners[] = {{left, row * size},
                                  {right, row * size},
                                  {right, (row + 1) * size},
                                  {left, (row + 1) * size}};

            for (guint j = 0; j < 4; j++)
                corners[j] = jitter(corners[j], seed, 321 + 2 * j, 0.012);
            mw_view_polygon(view, tones->pdata[(int)(chance(seed, 320) * TONES)], corners, 4);
        }
    }
}

/* Darkens the ends of the way, in steps, so that its middle seems to rise. */
static void
add_camber(const View *view, const GArray *cells)
{
    g_autoptr(GArray) path = mw_path_new();

    for (int step = 1; step <= RAMP_CELLS * SETTS_TO_A_CELL; step++) {
        double reach = (double)step / SETTS_TO_A_CELL;

        for (guint i = 0; i < cells->len; i++) {
            MwPoint at = g_array_index(cells, MwPoint, i);

            for (MwDirection end = MW_NORTH; end <= MW_SOUTH; end += 2) {
                int far = 0;

                while (far < RAMP_CELLS && is_stone(view, at, end, far + 1))
                    far++;

                double depth = MIN(1, reach - far);

                if (depth > 0)
                    mw_view_box(
                        view, path,
                        (MwRectF){at.x, end == MW_NORTH ? at.y : at.y + 1 - depth, 1, depth});
            }
        }
        mw_brush_fill(view->interior, path, (MwColor){50, 40, 34, 8});
    }
}

static void
add_cutwaters(const View *view, const GArray *cells)
{
    g_autoptr(GPtrArray) faces = mw_brush_paths(2);
    g_autoptr(GArray) wash = mw_path_new();

    for (guint i = 0; i < cells->len; i++) {
        for (MwDirection side = MW_EAST; side <= MW_WEST; side += 2) {
            MwPoint at = g_array_index(cells, MwPoint, i);
            MwPointF out = side_vector(side);
            MwPointF root = point_add(cell_middle(at), out, 0.6);
            MwPointF tip = point_add(root, out, 0.62);

            if (at.y % 3 || !deck_is_open(view, at, side) ||
                !mw_view_has_water(view, mw_point_step(at, side, 1)))
                continue;
            for (int half = -1; half <= 1; half += 2) {
                MwPointF shoulder = {root.x, root.y + half * 0.42};

                mw_view_polygon(view, faces->pdata[half * view->shade.y > 0],
                                (MwPointF[]){root, tip, shoulder}, 3);
                mw_view_line(view, wash, point_add(tip, out, 0.14),
                             (MwPointF){root.x, root.y + half * 0.54});
            }
        }
    }
    mw_brush_stroke(view->interior, wash, FOAM, 0.07);
    mw_view_paint(view, faces->pdata[0], COPING.mid);
    mw_view_paint(view, faces->pdata[1], COPING.dark);
}

static void
add_parapets(const View *view, const GArray *cells)
{
    g_autoptr(GPtrArray) tones = mw_brush_paths(TONES);
    g_autoptr(GPtrArray) paths = mw_brush_paths(5);
    GArray *shadow = paths->pdata[0];
    GArray *outline = paths->pdata[1];
    GArray *edges = paths->pdata[2];
    GArray *pillars = paths->pdata[3];
    GArray *caps = paths->pdata[4];

    for (guint i = 0; i < cells->len; i++) {
        for (MwDirection side = MW_EAST; side <= MW_WEST; side += 2) {
            MwPoint at = g_array_index(cells, MwPoint, i);
            double middle = at.x + 0.5 + side_vector(side).x * 0.54;
            double x = middle - PARAPET / 2;

            if (!deck_is_open(view, at, side))
                continue;
            mw_view_box(view, shadow,
                        (MwRectF){x - 0.05 + view->shade.x * 0.16, at.y, PARAPET + 0.1, 1});
            mw_view_box(
                view, outline,
                (MwRectF){x - view_line_width(view), at.y, PARAPET + 2 * view_line_width(view), 1});
            for (int j = 0; j < 2; j++) {
                MwPoint seed = {at.x * 4 + (int)side, at.y * 2 + j};
                double y = at.y + j * 0.5;
                double lit = middle - view->shade.x * 0.17;

                mw_view_box(view, tones->pdata[(int)(chance(seed, 330) * TONES)],
                            (MwRectF){x, y, PARAPET, 0.5});
                mw_view_line(view, edges, (MwPointF){lit, y + 0.05}, (MwPointF){lit, y + 0.45});
                if (is_stone(view, at, j ? MW_SOUTH : MW_NORTH, 1))
                    continue;
                mw_view_box(view, pillars, (MwRectF){middle - 0.25, y, 0.5, 0.5});
                mw_view_box(view, caps, (MwRectF){middle - 0.16, y + 0.09, 0.32, 0.32});
            }
        }
    }
    mw_brush_fill(view->interior, shadow, DECK_SHADOW);
    mw_brush_fill(view->interior, outline, DECK_INK);
    mw_view_paint_tones(view, tones, COPING, 0.02, FALSE);
    mw_brush_stroke(view->interior, edges, COPING.light, 0.035);
    mw_view_paint(view, pillars, mw_color_between(COPING.dark, COPING.mid, 0.5));
    mw_view_paint(view, caps, COPING.light);
}

void
mw_stone_bridges_add(const View *view, const GArray *cells)
{
    g_autoptr(GPtrArray) tones = mw_brush_paths(TONES);
    g_autoptr(GArray) bed = mw_path_new();

    add_cutwaters(view, cells);
    for (guint i = 0; i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);

        mw_view_box(view, bed, (MwRectF){at.x, at.y, 1, 1});
        add_setts(view, tones, at);
    }
    mw_brush_fill(view->interior, bed, SETTS.dark);
    mw_view_paint_tones(view, tones, SETTS, 0.014, TRUE);
    add_camber(view, cells);
    add_parapets(view, cells);
}
