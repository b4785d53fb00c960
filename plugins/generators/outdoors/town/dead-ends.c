/* Streets are laid before it is known which will have houses. Those that lead nowhere go again. */
#include "town.h"

/* Taking an arm from a junction moves the drawn street this many cells round it. */
#define DISTURBED 3

static gboolean
is_dead_end(const Plot *plot)
{
    return plot->street && !(plot->street & (plot->street - 1)) &&
           !(plot->is & (IS_DESTINATION | IS_SQUARE));
}

/* Returns whether a junction would become a bend without that arm, with a house inside the bend.
 * The picture rounds bends off, so the street would then run under the house. */
static gboolean
pins_a_bend(const Town *town, MwPoint junction, MwDirection arm)
{
    guint rest = town_holds(town, junction) ? town_at(town, junction)->street & ~ARM(arm) : 0;
    MwPoint inside = mw_point_step(junction, rest & ARM(MW_EAST) ? MW_EAST : MW_WEST, 1);

    inside = mw_point_step(inside, rest & ARM(MW_SOUTH) ? MW_SOUTH : MW_NORTH, 1);
    return __builtin_popcount(rest) == 2 && rest & NORTH_SOUTH && rest & EAST_WEST &&
           town_holds(town, inside) &&
           (town_at(town, inside)->lot || town_is(town, inside, IS_COVERED));
}

/* Returns the cell at which it stops. */
static MwPoint
take_up(Town *town, MwPoint at)
{
    while (town_holds(town, at) && is_dead_end(town_at(town, at))) {
        Plot *plot = town_at(town, at);
        MwDirection side = g_bit_nth_lsf(plot->street, -1);

        if (pins_a_bend(town, mw_point_step(at, side, 1), OPPOSITE(side)))
            break;
        plot->street = 0;
        plot->is &= ~(IS_STREET | IS_PAVED);
        at = mw_point_step(at, side, 1);
        if (town_holds(town, at))
            town_at(town, at)->street &= ~ARM(OPPOSITE(side));
    }
    return at;
}

void
town_prune_streets(Town *town)
{
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    for (guint i = 0; i < town->lots->len; i++) {
        const Lot *lot = town_lot(town, i);

        if (lot->shape && !lot->is_removed)
            town_at(town, mw_point_step(lot->door, lot->facing, 1))->is |= IS_DESTINATION;
    }
    for (guint i = 0; i < town->street_cells->len; i++)
        if (is_dead_end(town_at(town, CELL_AT(town->street_cells, i))))
            g_array_append_vals(stops, (MwPoint[]){take_up(town, CELL_AT(town->street_cells, i))},
                                1);
    if (stops->len)
        town_relax_streets(town);
    for (guint i = 0; i < stops->len; i++) {
        MwRect window = land_window(town->land, CELL_AT(stops, i), DISTURBED);
        guint last = 0;

        MW_FOR_CELLS (at, window) {
            if (town_at(town, at)->lot && town_at(town, at)->lot != last) {
                last = town_at(town, at)->lot;
                town_nudge_lot(town, town_lot(town, last - 1));
            }
        }
    }
}
