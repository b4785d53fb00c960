/* Opens the cells of a way that the search has chosen. */
#include "repair.h"

/* A door needs a wall to stand in, and is out of place in rock or between two lawns. */
static gboolean
suits_door(Repair *repair, MwPoint at, int inwards)
{
    return cell_is(repair, at, IS(WALL)) && !tiles_have_fact(repair, at, "natural") &&
           !holds(repair, at, MW_HOLDS_THING) && is_between(repair, at, inwards, IS(WALL)) &&
           side_is(repair, at, mw_projection_opposite(&repair->projection, inwards), IS_OPEN) &&
           !count_sides(repair, at, IS(DOOR)) &&
           (repair->indoors || count_sides(repair, at, IS(FLOOR))) &&
           tiles_have(repair, MW_MEANING_DOOR);
}

static MwMeaning
choose_footing(Repair *repair, MwPoint at)
{
    gboolean built = repair->indoors || count_sides(repair, at, IS(FLOOR));

    if (cell_is(repair, at, IS_LIQUID) && tiles_have(repair, MW_MEANING_BRIDGE))
        return MW_MEANING_BRIDGE;
    if (!tiles_have(repair, MW_MEANING_GROUND))
        return MW_MEANING_FLOOR;
    return built && tiles_have(repair, MW_MEANING_FLOOR) ? MW_MEANING_FLOOR : MW_MEANING_GROUND;
}

void
open_cell(Repair *repair, MwPoint at, int inwards, gboolean adjoins)
{
    gboolean door = adjoins && suits_door(repair, at, inwards);

    tiles_put(repair, at, door ? MW_MEANING_DOOR : choose_footing(repair, at), "connectivity");
}
