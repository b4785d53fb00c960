/* The corridors that make loops. Open ones stay within a zone, so that none leads round a lock. A
 * short cut leads from deep in the dungeon back towards the entrance, and is secret or locked. */
#include "dungeon.h"

#define LONGEST_LOOP 7
#define LONGEST_SHORT_CUT 14
#define ROOMS_PER_SHORT_CUT 24
#define BUSY 4

static gboolean
takes_loops(const Dungeon *dungeon, const MwPlanRoom *room)
{
    return room->role != MW_ROLE_SECRET && room->role != MW_ROLE_CELL &&
           room != dungeon->plan->goal;
}

/* Dead ends are joined first, and small rooms do not become all doors. */
static int
worth_of_loop(const MwPlanRoom *a, const MwPlanRoom *b, gpointer user)
{
    if (a->zone != b->zone || !takes_loops(user, a) || !takes_loops(user, b))
        return -1;
    return MAX(0, 4 * BUSY - 2 * (int)(a->links->len + b->links->len));
}

static gboolean
hides_door(const MwPlanRoom *room)
{
    return room->role != MW_ROLE_PASSAGE &&
           (!mw_shape_has_rim(room->shape) || room->shape == MW_SHAPE_CAVERN);
}

static int
worth_of_short_cut(const MwPlanRoom *a, const MwPlanRoom *b, gpointer user)
{
    if (!takes_loops(user, a) || !takes_loops(user, b) || !hides_door(a) || !hides_door(b))
        return -1;
    return LONGEST_SHORT_CUT * MIN(ABS(a->zone - b->zone), 1);
}

static void
add_short_cuts(Dungeon *dungeon)
{
    const Brief *brief = dungeon->brief;
    GPtrArray *links = dungeon->plan->links;
    int count =
        MIN(1 + dungeon->rooms / ROOMS_PER_SHORT_CUT, (brief->loops - dungeon->loops + 1) / 2);
    guint first = links->len;

    if (!brief->secrets)
        return;
    dungeon->loops += mw_layout_add_loops(
        dungeon->layout, &(MwLoopQuery){count, LONGEST_SHORT_CUT, 4, worth_of_short_cut, dungeon});
    for (guint i = first; i < links->len; i++) {
        MwPlanLink *link = links->pdata[i];

        link->short_cut = TRUE;
        link->doors[0] = link->doors[1] = MW_DOOR_SECRET;
    }
}

void
dungeon_add_loops(Dungeon *dungeon)
{
    /* The longest corridor and the least links apart, from the best loops to the poorest. */
    static const int rounds[][2] = {
        {LONGEST_LOOP, 3}, {2 * LONGEST_LOOP - 2, 3}, {LONGEST_LOOP, 2}};

    add_short_cuts(dungeon);
    for (guint i = 0; i < G_N_ELEMENTS(rounds) && dungeon->loops < dungeon->brief->loops; i++)
        dungeon->loops += mw_layout_add_loops(
            dungeon->layout, &(MwLoopQuery){dungeon->brief->loops - dungeon->loops, rounds[i][0],
                                            rounds[i][1], worth_of_loop, dungeon});
}
