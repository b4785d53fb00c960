/* Streets as the picture draws them, which is where posed buildings must front them. */
#include "town.h"

/* Passes of relaxation, as in core/draw/lines.c. */
#define SMOOTHING 6
/* From a street's line to its edge and to a house's front, in cells. A roof may lap the kerb. */
#define PAVED_EDGE 0.36
#define PAVED_FRONT 0.48
#define ROAD_EDGE 0.26
#define ROAD_FRONT 0.4
/* A house takes its direction from the street this far to either side. */
#define BASELINE 2.2

void
town_add_line(Town *town, StreetRank rank, const GArray *line)
{
    Street street = {rank, line_resample(line, LINE_STEP)};
    MwPoint least = vec_cell(VEC_AT(line, 0));
    MwPoint most = least;

    for (guint i = 1; i < line->len; i++) {
        MwPoint at = vec_cell(VEC_AT(line, i));

        least = (MwPoint){MIN(least.x, at.x), MIN(least.y, at.y)};
        most = (MwPoint){MAX(most.x, at.x), MAX(most.y, at.y)};
    }
    street.cells = (MwRect){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
    g_array_append_val(town->streets, street);
}

void
town_add_street(Town *town, StreetRank rank, const GArray *path)
{
    g_autoptr(GArray) line = g_array_sized_new(FALSE, FALSE, sizeof(Vec), path->len);

    g_array_set_size(line, path->len);
    for (guint i = 0; i < path->len; i++)
        VEC_AT(line, i) = vec_of_cell(CELL_AT(path, i));
    line_smooth(line, SMOOTHING);
    town_add_line(town, rank, line);
}

/* Returns the two arms that are one line through a cell, or 0 if it stays where it is. */
static guint
find_through(const Town *town, MwPoint at)
{
    const Plot *plot = town_at(town, at);

    int count = __builtin_popcount(plot->street);

    if (plot->is & (IS_RIVER | IS_WALL | IS_SQUARE) || count < 2)
        return 0;
    if (count == 2)
        return plot->street;

    guint paved = plot->street & town_sides(town, at, IS_PAVED | IS_RIVER | IS_WALL | IS_DOCK) &
                  ~town_sides(town, at, IS_SQUARE);

    if (__builtin_popcount(paved) == 2)
        return paved;
    if (count == 3)
        return (plot->street & NORTH_SOUTH) == NORTH_SOUTH ? NORTH_SOUTH : EAST_WEST;
    return 0;
}

/* A cell that relaxation moves, in hundredths of a cell from its middle. */
typedef struct {
    Plot *plot;
    /* Its two neighbours on the line, and the sum of the steps to them. */
    const Plot *beside[2];
    MwPoint steps, next;
} Knot;

static Knot
tie_knot(const Town *town, MwPoint at, guint through)
{
    static const Plot nothing;
    Knot knot = {town_at(town, at)};

    for (int i = 0; i < 2; i++, through &= through - 1) {
        MwDirection side = g_bit_nth_lsf(through, -1);
        MwPoint next = mw_point_step(at, side, 1);
        gboolean goes_on =
            town_is(town, next, IS_STREET | IS_DOCK) && !town_is(town, next, IS_SQUARE);

        knot.beside[i] = goes_on ? town_at(town, next) : &nothing;
        knot.steps = mw_point_step(knot.steps, side, goes_on ? 100 : 50);
    }
    return knot;
}

void
town_relax_streets(Town *town)
{
    g_autofree Knot *knots = g_new(Knot, town->street_cells->len);
    Knot *end = knots;

    for (guint i = 0; i < town->street_cells->len; i++) {
        MwPoint at = CELL_AT(town->street_cells, i);
        Plot *plot = town_at(town, at);
        guint through = find_through(town, at);

        plot->disc_x = plot->disc_y = 0;
        if (!(plot->is & (IS_RIVER | IS_WALL | IS_SQUARE)))
            plot->disc_radius = (guint8)(100 * (plot->is & IS_PAVED    ? PAVED_EDGE
                                                : plot->is & IS_STREET ? ROAD_EDGE
                                                                       : 0));
        if (through)
            *end++ = tie_knot(town, at, through);
    }
    for (int pass = 0; pass < SMOOTHING; pass++) {
        for (Knot *knot = knots; knot < end; knot++) {
            const Plot *const *beside = knot->beside;

            knot->next.x =
                knot->steps.x + 2 * knot->plot->disc_x + beside[0]->disc_x + beside[1]->disc_x;
            knot->next.y =
                knot->steps.y + 2 * knot->plot->disc_y + beside[0]->disc_y + beside[1]->disc_y;
        }
        for (Knot *knot = knots; knot < end; knot++) {
            knot->plot->disc_x = (gint8)CLAMP(knot->next.x / 4, G_MININT8, G_MAXINT8);
            knot->plot->disc_y = (gint8)CLAMP(knot->next.y / 4, G_MININT8, G_MAXINT8);
        }
    }
}

double
street_length(const Street *street)
{
    return (street->line->len - 1) * LINE_STEP;
}

static Vec
point_along(const Street *street, double along)
{
    double place = CLAMP(along / LINE_STEP, 0, street->line->len - 1);
    guint index = (guint)place;

    return vec_mix(VEC_AT(street->line, index),
                   VEC_AT(street->line, MIN(index + 1, street->line->len - 1)), place - index);
}

Frontage
town_frontage(const Town *town, int street, double along, int hand)
{
    const Street *own = town_street(town, street);
    Vec way = vec_sub(point_along(own, along + BASELINE), point_along(own, along - BASELINE));
    Frontage frontage = {street, point_along(own, along),
                         vec_scale(vec_right(vec_unit(way)), -hand)};

    if (own->rank != SQUARE_SIDE)
        frontage.setback =
            town_is(town, vec_cell(frontage.at), IS_PAVED) ? PAVED_FRONT : ROAD_FRONT;
    return frontage;
}
