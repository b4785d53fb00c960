/* What laying rivers and laying roads have in common. */
#include "hexing.h"

/* A road need not run on under a marker. */
static gboolean
carries(const Hexing *hexing, MwNetwork network, MwPoint at)
{
    const Cell *cell = cell_at(hexing, at);

    if (network == MW_NETWORK_RIVER)
        return cell->arms[network] && !ground_at(hexing, cell->ground)->is_water;
    return cell->arms[network] || mw_grid_get(hexing->placed, at.x, at.y);
}

gboolean
mw_hexing_leads(const Hexing *hexing, MwNetwork network, MwPoint cell, MwDirection side)
{
    MwPoint next = mw_point_step(cell, side, 1);

    return (cell_at(hexing, cell)->arms[network] >> side & 1 ||
            cell_at(hexing, next)->arms[network] >> (side + 2) % 4 & 1) &&
           carries(hexing, network, cell) && carries(hexing, network, next);
}

void
mw_hexing_join(Hexing *hexing, MwNetwork network, MwPoint from, MwPoint to)
{
    for (int side = 0; side < MW_MAX_SIDES; side++) {
        if (!same_point(hex_beside(hexing, from, side), to))
            continue;
        if (hex_is_land(hexing, from))
            hex_at(hexing, from)->arms[network] |= (guint8)(1U << side);
        if (hex_is_land(hexing, to))
            hex_at(hexing, to)->arms[network] |= (guint8)(1U << (side + 3) % 6);
    }
}

void
mw_hexing_lead_off(Hexing *hexing, MwNetwork network, MwPoint cell, MwPoint hex)
{
    for (MwDirection way = MW_NORTH; way <= MW_WEST; way++) {
        MwPoint step = mw_point_step((MwPoint){0}, way, 1);
        MwVertex from = mw_hexing_middle(hexing, hex);
        MwPoint best = hex;
        double most = -0.1;

        if (!(cell_at(hexing, cell)->arms[network] >> way & 1) ||
            cell_at(hexing, mw_point_step(cell, way, 1))->ground)
            continue;
        for (int side = 0; side < MW_MAX_SIDES; side++) {
            MwPoint next = hex_beside(hexing, hex, side);
            MwVertex to = mw_hexing_middle(hexing, next);
            double ahead = (to.x - from.x) * step.x + (to.y - from.y) * step.y;

            if (hex_is_empty(hexing, next) && ahead > most + 1e-6) {
                most = ahead;
                best = next;
            }
        }
        mw_hexing_join(hexing, network, hex, best);
    }
}
