/* A wall's piece shows which of its neighbours are walls, so a T would point to a room behind it.
 * Beside the fog, players get the piece that follows from the revealed cells alone. */
#include "seen.h"

#define BIT(side) (1U << (side))

/* Sets of sides. One beyond the node's edge is in none. */
typedef struct {
    guint fogged, open, walls, secret_doors;
} Sides;

static gboolean
carries_wall(const GArray *stack)
{
    for (guint i = 0; i < stack->len; i++) {
        const MwSeenTile *tile = mw_stack_tile(stack, i);
        MwNetwork joins = tile->traits->joins;

        if ((tile->meaning == MW_MEANING_DOOR || !tile->traits->hidden_until_found) &&
            (joins == MW_NETWORK_WALL ||
             (joins == MW_NETWORK_RAMPART && tile->meaning == MW_MEANING_WALL)))
            return TRUE;
    }
    return FALSE;
}

static Sides
read_sides(const MwSeenNode *shown, MwPoint at)
{
    Sides sides = {0};

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_arm_neighbour(&shown->node->projection, at, side);

        if (!mw_seen_is_revealed(shown, next)) {
            sides.fogged |= mw_rect_contains(shown->node->bounds, next) ? BIT(side) : 0;
            continue;
        }
        mw_stack_read(shown->node, next, shown->scratch);
        if (mw_stack_is_secret_door(shown->scratch, shown->node, next))
            sides.secret_doors |= BIT(side);
        if (sides.secret_doors & BIT(side) || carries_wall(shown->scratch))
            sides.walls |= BIT(side);
        else
            sides.open |= BIT(side);
    }
    return sides;
}

/* A wall is taken to run on into the fog along each face that has been seen. */
static guint
guess_arms(Sides sides)
{
    guint along = (sides.open & MW_ARMS_DOWN ? MW_ARMS_ACROSS : 0) |
                  (sides.open & MW_ARMS_ACROSS ? MW_ARMS_DOWN : 0);

    return sides.walls | (sides.fogged & along);
}

void
mw_seen_join_wall(const MwSeenNode *shown, MwPoint at, GArray *stack)
{
    for (guint i = 0; i < stack->len; i++) {
        MwSeenTile *tile = mw_stack_tile(stack, i);
        guint arms;
        const MwFamily *family =
            tile->meaning == MW_MEANING_WALL ? mw_family_of(tile->piece, &arms) : NULL;

        if (!family || family->network != MW_NETWORK_WALL)
            continue;

        Sides sides = read_sides(shown, at);

        /* A secret door's wall comes without arms. */
        if (sides.fogged || !arms)
            tile->piece = family->pieces[guess_arms(sides)];
        else if (sides.secret_doors & ~arms)
            tile->piece = family->pieces[arms | sides.secret_doors];
    }
}
