/* The turned view of the map that bridges, piers and ships are read from and drawn in. */
#include "../ink/ink.h"
#include "decks.h"

/* A map that lies this many cells out gets an origin near it, so that planks can be numbered. */
#define FAR (1 << 20)

View
mw_view_new(const Interior *interior, MwDirection ahead)
{
    MwPointF right = side_vector(right_of(ahead));
    MwPointF down = side_vector(opposite_of(ahead));
    MwPointF shade = {0.6 * right.x + 0.8 * right.y, 0.6 * down.x + 0.8 * down.y};
    MwRect map = interior->scene->extent;
    MwPoint origin = {map.x - map.x % FAR, map.y - map.y % FAR};

    return (View){interior, ahead, origin, right, down, shade};
}

MwRect
mw_view_near(const View *view, int margin)
{
    MwRect cells = interior_near(view->interior, margin);

    cells.x -= view->origin.x;
    cells.y -= view->origin.y;
    for (MwDirection turn = MW_NORTH; turn < view->ahead; turn++)
        cells = (MwRect){cells.y, -cells.x - cells.width, cells.height, cells.width};
    return cells;
}

DeckKind
mw_view_deck(const View *view, MwPoint at)
{
    MwCell tile = view_cell(view, at)->outdoor.deck;
    DeckKind kind = kind_of(view->interior, tile);

    if (view->wrecks != (kind == DECK_WRECKED))
        return DECK_NONE;
    /* A bridge is the same from either end. */
    return view_back_of(view, tile) % (kind < DECK_MAIN ? 2 : 4) == 0 ? kind : DECK_NONE;
}

gboolean
mw_view_has_prop(const View *view, MwPoint at, const char *name)
{
    MwCell tile = view_cell(view, at)->furniture;

    return tile && g_str_equal(interior_tile(view->interior, tile)->name, name);
}

gboolean
mw_view_has_water(const View *view, MwPoint at)
{
    MwCell tile = view_cell(view, at)->outdoor.terrain;

    return tile && interior_tile(view->interior, tile)->traits.joins == MW_NETWORK_RIVER;
}

static MwPointF
view_pixel(const View *view, MwPointF at)
{
    return mw_brush_pixel(view->interior, view_to_map(view, at));
}

void
mw_view_polygon(const View *view, GArray *path, const MwPointF *corners, guint count)
{
    for (guint i = 0; i < count; i++)
        (i ? mw_path_line : mw_path_move)(path, view_pixel(view, corners[i]));
    mw_path_close(path);
}

void
mw_view_box(const View *view, GArray *path, MwRectF box)
{
    double right = box.x + box.width;
    double bottom = box.y + box.height;

    mw_view_polygon(view, path,
                    (MwPointF[]){{box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}},
                    4);
}

void
mw_view_disc(const View *view, GArray *path, MwPointF middle, double radius)
{
    MwPointF at = view_pixel(view, middle);
    double r = radius * view->interior->scene->options.scale;

    mw_path_box(path, (MwRectF){at.x - r, at.y - r, 2 * r, 2 * r}, r);
}

void
mw_view_line(const View *view, GArray *path, MwPointF from, MwPointF to)
{
    mw_brush_line(view->interior, path, view_to_map(view, from), view_to_map(view, to));
}

MwColor
mw_view_color(const View *view, MwColor color)
{
    int grey = (2 * color.r + 3 * color.g + color.b) / 6;
    MwColor faded = {grey * 84 / 100, grey * 84 / 100, grey * 76 / 100, color.a};

    return view->wrecks ? mw_color_between(color, faded, 0.68) : color;
}

/* Draws a path and keeps it. */
static void
draw(const View *view, GArray *path, MwColor fill, MwColor stroke, double width)
{
    const Interior *interior = view->interior;

    mw_display_list_add_path(interior->area->list, MW_DRAW_TILES,
                             &(MwPathItem){path, mw_view_color(view, fill),
                                           mw_view_color(view, stroke),
                                           width * interior->scene->options.scale});
}

void
mw_view_paint(const View *view, GArray *path, MwColor fill)
{
    draw(view, path, fill, DECK_INK, view_line_width(view));
    g_array_set_size(path, 0);
}

void
mw_view_rods(const View *view, GArray *path, Ramp ramp, double width)
{
    draw(view, path, (MwColor){0}, DECK_INK, width + 1.6 * view_line_width(view));
    if (width > 0.08 && view->interior->detailed) {
        draw(view, path, (MwColor){0}, ramp.dark, width);
        draw(view, path, (MwColor){0}, ramp.mid, width * 0.7);
        draw(view, path, (MwColor){0}, ramp.light, width * 0.26);
    } else {
        draw(view, path, (MwColor){0}, ramp.light, width);
    }
    g_array_set_size(path, 0);
}

static void
add_discs(const View *view, GArray *path, const GArray *places, double radius, double shift)
{
    for (guint i = 0; i < places->len; i++)
        mw_view_disc(view, path, point_add(g_array_index(places, MwPointF, i), view->shade, shift),
                     radius);
}

void
mw_view_posts(const View *view, GArray *places, Ramp ramp, double radius)
{
    g_autoptr(GArray) path = mw_path_new();

    add_discs(view, path, places, radius * 1.15, radius * 0.7);
    mw_brush_fill(view->interior, path, DECK_SHADOW);
    add_discs(view, path, places, radius, 0);
    mw_view_paint(view, path, ramp.dark);
    add_discs(view, path, places, radius * 0.72, -radius * 0.08);
    mw_brush_fill(view->interior, path, mw_view_color(view, ramp.light));
    if (view->interior->detailed) {
        add_discs(view, path, places, radius * 0.38, -radius * 0.08);
        mw_brush_stroke(view->interior, path, ramp.mid, 0.016);
    }
    g_array_set_size(places, 0);
}

void
mw_view_paint_tones(const View *view, GPtrArray *paths, Ramp ramp, double joint, gboolean is_floor)
{
    MwColor seam = mw_color_between(ramp.dark, DECK_INK, 0.55);

    for (guint i = 0; i < paths->len; i++) {
        double tone = (i + 0.5) / paths->len - 0.5;
        MwColor fill = mw_color_between(ramp.mid, tone < 0 ? ramp.dark : ramp.light, fabs(tone));

        if (view->interior->scene->options.ink)
            mw_display_list_add_path(
                view->interior->area->list, MW_DRAW_TILES,
                &(MwPathItem){paths->pdata[i], INK_WHITE, is_floor ? INK_GREY : INK_BLACK,
                              INK_GRID * view->interior->scene->options.scale});
        else
            draw(view, paths->pdata[i], fill, view->interior->detailed ? seam : fill, joint);
        g_array_set_size(paths->pdata[i], 0);
    }
}
