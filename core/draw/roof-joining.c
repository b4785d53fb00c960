#include "roof-joining.h"

#include <string.h>

#define DOOR "town-door"

/* What the rule needs to know of a cell. */
typedef struct {
    const MwFamily *family;
    guint arms;
    /* Places in its stack, or -1. */
    int roof, door;
    gboolean changed, has_road;
} RoofCell;

const MwFamily *
mw_roof_family(const MwStackTile *tile, guint *arms)
{
    const MwFamily *family = mw_family_of(tile->piece, NULL);

    return family && family->roof ? mw_family_of(tile->piece, arms) : NULL;
}

static RoofCell
read_cell(const MwStacks *map, const MwGrid *changed, MwPoint at, GArray *stack)
{
    RoofCell cell = {.roof = -1, .door = -1, .changed = mw_grid_get(changed, at.x, at.y) != 0};

    g_array_set_size(stack, 0);
    if (mw_rect_contains(map->bounds, at))
        map->read(at, stack, map->user);
    for (guint i = 0; i < stack->len; i++) {
        const MwStackTile *tile = &g_array_index(stack, MwStackTile, i);
        const MwFamily *family = mw_roof_family(tile, &cell.arms);

        if (family) {
            cell.family = family;
            cell.roof = (int)i;
        } else if (strcmp(tile->piece.name, DOOR) == 0) {
            cell.door = (int)i;
        } else {
            cell.has_road |= tile->joins == MW_NETWORK_ROAD;
        }
    }
    return cell;
}

/* Turns a door to an outer wall, and to one on a road if there is such. */
static void
turn_door(MwStackTile *door, guint walls, guint roads)
{
    static const MwCell flips[] = {MW_CELL_FLIP_Y, MW_CELL_FLIP_DIAGONAL, 0,
                                   MW_CELL_FLIP_DIAGONAL | MW_CELL_FLIP_X};
    guint best = walls & roads ? walls & roads : walls;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (best & 1U << side && door->piece.flips == flips[side])
            return;
    if (best)
        door->piece.flips = flips[g_bit_nth_lsf(best, -1)];
}

void
mw_roof_fit(const MwStacks *map, const MwGrid *changed, const MwFamily *drawn, MwPoint at,
            GArray *stack, GArray *scratch)
{
    RoofCell here = read_cell(map, changed, at, stack);
    const MwFamily *laid = drawn && drawn->roof ? drawn : NULL;
    const MwFamily *own = laid && here.changed ? laid : here.family;
    gboolean single = laid && mw_grid_count(changed) == 1;
    guint arms = here.arms;
    guint roads = 0;

    if (!own)
        return;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        RoofCell next = read_cell(map, changed, mw_point_step(at, side, 1), scratch);
        guint arm = 1U << side;
        gboolean alike = own == (laid && next.changed ? laid : next.family);

        if (laid && here.changed)
            arms = alike && (next.changed || single || next.arms & 1U << (side + 2) % 4)
                       ? arms | arm
                       : arms & ~arm;
        else if (next.changed)
            arms = alike && (single || arms & arm) ? arms | arm : arms & ~arm;
        roads |= next.has_road ? arm : 0;
    }
    if (own == here.family && arms == here.arms && (here.door < 0 || !here.changed))
        return;
    if (here.door >= 0)
        turn_door(&g_array_index(stack, MwStackTile, here.door), ~arms & 15, roads);

    MwStackTile piece = {own->pieces[arms], MW_MEANING_OBSTACLE, MW_NETWORK_NONE, -1};

    if (here.roof >= 0)
        g_array_index(stack, MwStackTile, here.roof).piece = piece.piece;
    else
        g_array_insert_val(stack, here.door >= 0 ? (guint)here.door : stack->len, piece);
    map->write(at, stack, map->user);
}
