/* Smooths a network of cells by relaxation, and follows it as Catmull-Rom curves. */
#include "lines.h"

typedef struct {
    MwPoint cell;
    MwPointF at, next;
    /* Its arms; the two that are one line through it, or 0; and those not yet followed. */
    guint8 arms, through, left;
    gboolean fixed;
} Knot;

typedef struct {
    MwRect window;
    GArray *knots;
    /* For each cell, its knot's place plus one. */
    guint *numbers;
} Knots;

static guint *
number_at(const Knots *all, MwPoint at)
{
    return &all->numbers[(gsize)(at.y - all->window.y) * all->window.width + at.x - all->window.x];
}

static Knot *
knot_at(const Knots *all, guint index)
{
    return &g_array_index(all->knots, Knot, index);
}

/* Returns the knot that answers an arm, or NULL. */
static Knot *
knot_beside(const Knots *all, const Knot *knot, MwDirection side)
{
    MwPoint at = mw_point_step(knot->cell, side, 1);
    guint number = mw_rect_contains(all->window, at) ? *number_at(all, at) : 0;

    return number && knot_at(all, number - 1)->arms & 1U << opposite_of(side)
               ? knot_at(all, number - 1)
               : NULL;
}

static MwPointF
place_beside(const Knots *all, const Knot *knot, MwDirection side)
{
    const Knot *other = knot_beside(all, knot, side);

    return other ? other->at : edge_middle((Edge){knot->cell, side});
}

static MwDirection
first_side(guint arms)
{
    return (MwDirection)g_bit_nth_lsf(arms, -1);
}

static void
find_knots(const Network *network, Knots *all)
{
    MW_FOR_CELLS (at, network->window) {
        guint arms = network->arms(network->user, at);
        int count = __builtin_popcount(arms);

        if (!arms)
            continue;

        Knot knot = {at, cell_middle(at), .arms = (guint8)arms, .left = (guint8)arms};

        if (count == 2)
            knot.through = knot.arms;
        else if (count > 2 && network->through)
            knot.through = (guint8)(network->through(network->user, at) & arms);
        if (__builtin_popcount(knot.through) != 2)
            knot.through = 0;
        knot.fixed = !knot.through || (network->is_fixed && network->is_fixed(network->user, at));
        g_array_append_val(all->knots, knot);
        *number_at(all, at) = all->knots->len;
    }
}

static void
relax(const Knots *all)
{
    for (guint i = 0; i < all->knots->len; i++) {
        Knot *knot = knot_at(all, i);

        knot->next = knot->at;
        for (MwDirection side = MW_NORTH; side <= MW_WEST && !knot->fixed; side++)
            if (knot->through & 1U << side)
                knot->next = point_add(
                    knot->next, point_add(place_beside(all, knot, side), knot->at, -1), 0.25);
    }
    for (guint i = 0; i < all->knots->len; i++)
        knot_at(all, i)->at = knot_at(all, i)->next;
}

/* Returns a knot's point on a line that leaves it by a side; or with `sign` -1, that comes in. */
static LinePoint
point_of(const Knots *all, const Knot *knot, MwDirection side, double sign)
{
    gboolean passes = knot->through & 1U << side;
    MwPointF behind =
        passes ? place_beside(all, knot, first_side(knot->through & ~(1U << side))) : knot->at;
    MwPointF way = point_add(place_beside(all, knot, side), behind, -1);

    return (LinePoint){knot->at, point_add((MwPointF){0}, way, passes ? sign / 2 : sign),
                       knot->cell};
}

static LinePoint
loose_end(const Knot *knot, MwDirection side, double sign)
{
    return (LinePoint){edge_middle((Edge){knot->cell, side}),
                       point_add((MwPointF){0}, side_vector(side), sign / 2),
                       mw_point_step(knot->cell, side, 1)};
}

/* Appends the points from a knot on, leaving by a side. */
static void
follow(const Knots *all, Knot *knot, MwDirection side, GArray *line)
{
    g_array_append_vals(line, (LinePoint[]){point_of(all, knot, side, 1)}, 1);
    while (knot->left & 1U << side) {
        Knot *next = knot_beside(all, knot, side);
        MwDirection back = opposite_of(side);

        knot->left &= ~(1U << side);
        g_array_append_vals(
            line, (LinePoint[]){next ? point_of(all, next, back, -1) : loose_end(knot, side, 1)},
            1);
        if (!next)
            return;
        next->left &= ~(1U << back);
        if (!(next->through & 1U << back))
            return;
        knot = next;
        side = first_side(next->through & ~(1U << back));
    }
}

/* Begins a line on an arm if one ends there; or, for `loops`, in any case. */
static void
begin_line(const Knots *all, Knot *knot, MwDirection side, gboolean loops, GPtrArray *lines)
{
    gboolean passes = knot->through & 1U << side;
    gboolean is_loose = passes && !knot_beside(all, knot, side);

    if (!(knot->left & 1U << side) || (passes && !is_loose && !loops))
        return;

    GArray *line = g_array_new(FALSE, FALSE, sizeof(LinePoint));

    if (is_loose) {
        g_array_append_vals(line, (LinePoint[]){loose_end(knot, side, -1)}, 1);
        knot->left &= ~(1U << side);
        side = first_side(knot->through & ~(1U << side));
    }
    follow(all, knot, side, line);
    g_ptr_array_add(lines, line);
}

GPtrArray *
mw_lines_trace(const Network *network)
{
    MwRect window = network->window;
    g_autoptr(GArray) knots = g_array_new(FALSE, FALSE, sizeof(Knot));
    g_autofree guint *numbers = g_new0(guint, (gsize)window.width * window.height);
    Knots all = {window, knots, numbers};
    GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    find_knots(network, &all);
    for (int i = 0; i < network->passes; i++)
        relax(&all);
    for (guint i = 0; i < knots->len; i++)
        if (!knot_at(&all, i)->fixed)
            knot_at(&all, i)->at =
                jitter(knot_at(&all, i)->at, knot_at(&all, i)->cell, 90, network->wander);
    for (int loops = 0; loops < 2; loops++)
        for (guint i = 0; i < knots->len; i++)
            for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
                begin_line(&all, knot_at(&all, i), side, loops, lines);
    return lines;
}

LinePoint
mw_line_at(const GArray *line, double place)
{
    guint index = (guint)CLAMP(place, 0, line->len - 2);
    const LinePoint *from = line_point(line, index);
    const LinePoint *to = from + 1;
    double t = place - index;
    MwPointF step = point_add(to->at, from->at, -1);
    /* The cubic's terms in t squared and t cubed. */
    MwPointF cube = point_add(point_add(from->way, to->way, 1), step, -2);
    MwPointF square = point_add(point_add(step, from->way, -1), cube, -1);

    return (LinePoint){
        point_add(from->at, point_add(from->way, point_add(square, cube, t), t), t),
        point_add(point_add(from->way, square, 2 * t), cube, 3 * t * t),
        t < 0.5 ? from->cell : to->cell,
    };
}

void
mw_line_add_part(const Interior *canvas, GArray *path, const GArray *line, double from, double to)
{
    LinePoint start = mw_line_at(line, from);

    mw_path_move(path, mw_brush_pixel(canvas, start.at));
    while (from < to) {
        double next = MIN(to, floor(from) + 1);
        LinePoint end = mw_line_at(line, next);

        mw_path_curve(path,
                      mw_brush_pixel(canvas, point_add(start.at, start.way, (next - from) / 3)),
                      mw_brush_pixel(canvas, point_add(end.at, end.way, (from - next) / 3)),
                      mw_brush_pixel(canvas, end.at));
        start = end;
        from = next;
    }
}
