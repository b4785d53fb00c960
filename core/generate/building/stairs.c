/* Where stairs stand: with their back to a wall, and in nobody's way. */
#include "draft.h"

/* The score of stairs from the corner of a hall to a corridor. Each point less is a fault. */
#define GOOD_STAIRS 58
/* For each wall beside them, up to two. */
#define BY_WALL 6
/* Stairs would leave a room of so few cells bare. */
#define SMALL_ROOM 6

static gboolean
is_floor(const Draft *draft, MwPoint at)
{
    guint32 cell = *draft_cell(draft, at);

    return cell && !(cell & DRAFT_STAIRS);
}

/* Returns whether the floor beside a cell hangs together without it. */
static gboolean
leaves_way_round(const Draft *draft, MwPoint at)
{
    int pieces = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwDirection next = (side + 1) % 4;
        MwPoint beside = mw_point_step(at, side, 1);

        pieces += is_floor(draft, beside) && !(is_floor(draft, mw_point_step(beside, next, 1)) &&
                                               is_floor(draft, mw_point_step(at, next, 1)));
    }
    return pieces <= 1;
}

/* Returns how many walls stand beside stairs on that cell, or 0 if they cannot be there. */
static int
try_stairs(const Draft *draft, MwPoint at, MwStairwell *stairs)
{
    const DraftRoom *room = draft_room_at(draft, at);
    gboolean backed = FALSE;
    int walls = 0;

    if (!is_floor(draft, at) || room->rule->access == ACCESS_NONE ||
        (has_exact_door(draft) && mw_steps_between(at, draft_door(draft)) <= 2))
        return 0;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        guint32 beside = *draft_cell(draft, mw_point_step(at, side, 1));

        if (beside & DRAFT_STAIRS)
            return 0;
        walls += !beside;
        if (!beside && !backed && is_floor(draft, mw_point_step(at, side, -1))) {
            *stairs = (MwStairwell){at, side, room->rule->spiral};
            backed = TRUE;
        }
    }
    return backed && leaves_way_round(draft, at) ? walls : 0;
}

static void
put_stairs(Draft *draft, MwStairwell stairs)
{
    draft->stairs = stairs;
    *draft_cell(draft, stairs.at) |= DRAFT_STAIRS;
}

static int
rate_rooms(const DraftRoom *from, const DraftRoom *to, gboolean down)
{
    if (!from || !to || from->rule->access < ACCESS_THROUGH ||
        (to->demand && to->rule->access == ACCESS_PRIVATE))
        return G_MININT / 2;
    return 4 * (2 * (down ? from->rule->cellar : from->rule->stairs) + to->rule->stairs) -
           (to->rule->access == ACCESS_PRIVATE ? MIN(to->cells / 4, 6) : 0) + 6;
}

/* Stairs in the open, or in the middle of a room's wall, would take the place of its hearth or
 * throne; so a corner is best. Of equal places, the one nearest to the front is taken, but
 * in a round tower not at its front or back. Returns the score, or 0 if there is no place. */
static int
find_stairs(const Draft *from, const Draft *to, gboolean down, MwStairwell *best)
{
    int highest = 0;

    for (MwPoint at = {0, from->height - 2}; at.y > 0; at.y--) {
        for (at.x = 1; at.x < from->width - 1; at.x++) {
            int score = rate_rooms(draft_room_at(from, at), draft_room_at(to, at), down);
            MwStairwell stairs[2];

            if (from->round)
                score -= at.y > from->height - 4 || at.y < 2 ? 5 : 0;

            int walls = score + 2 * BY_WALL > highest ? try_stairs(from, at, &stairs[0]) : 0;

            if (!walls || !try_stairs(to, at, &stairs[1]) ||
                (score += BY_WALL * MIN(walls, 2)) <= highest)
                continue;
            highest = score;
            best[0] = stairs[0];
            best[1] = stairs[1];
        }
    }
    return highest;
}

gboolean
mw_draft_join_floors(Draft *ground, Draft *upper)
{
    MwStairwell best[2] = {0};
    int score = find_stairs(ground, upper, FALSE, best);

    if (!score)
        return FALSE;
    put_stairs(ground, best[0]);
    put_stairs(upper, best[1]);
    ground->faults += MAX(0, GOOD_STAIRS - score);
    return TRUE;
}

gboolean
mw_draft_stack_floors(Draft *from, Draft *to, gboolean down, MwStairwell *leading)
{
    MwStairwell best[2] = {0};
    int score = find_stairs(from, to, down, best);

    if (!score)
        return FALSE;
    *leading = best[0];
    *draft_cell(from, leading->at) |= DRAFT_STAIRS;
    put_stairs(to, best[1]);
    from->faults += MAX(0, GOOD_STAIRS - score);
    return TRUE;
}

gboolean
mw_draft_put_stairs(Draft *draft, MwPoint at)
{
    MwStairwell stairs = {at};

    /* In a floor of one room they may stand free. */
    if (!try_stairs(draft, at, &stairs) && draft->rooms->len > 1)
        return FALSE;
    put_stairs(draft, stairs);
    return TRUE;
}

MwStairwell
mw_draft_take_stairwell(Draft *draft, const MwFloorPlan *plan, gboolean down)
{
    MwStairwell best = {0};
    int highest = 0;

    for (guint32 id = 1; id <= draft->rooms->len; id++) {
        const DraftRoom *room = draft_room(draft, id);
        const RoomRule *rule = room->rule;
        int worth = down ? rule->cellar : id == draft->entrance;

        /* Not behind a lock, and only in a bedroom if nowhere else will do. */
        if (rule->locked || rule->secret || rule->opening == OPENING_BARS)
            continue;
        worth = room->cells > SMALL_ROOM ? 4 * (worth + 2 + (rule->access >= ACCESS_THROUGH)) : 4;
        /* It would take the place of the counter. */
        if (down && rule->counter)
            worth = 0;
        if (draft->stairs.at.x && draft_room_at(draft, draft->stairs.at) == room)
            worth /= 2;
        if (worth + 2 <= highest)
            continue;
        MW_FOR_CELLS (at, room->box) {
            MwStairwell stairs;
            int walls = *draft_cell(draft, at) == id && !mw_plan_cell(plan, at)->marks
                            ? MIN(try_stairs(draft, at, &stairs), 2)
                            : 0;

            if (walls && worth + walls > highest) {
                highest = worth + walls;
                best = stairs;
            }
        }
    }
    if (highest)
        *draft_cell(draft, best.at) |= DRAFT_STAIRS;
    return best;
}

void
mw_building_put_stairs(MwFloorPlan *plan, MwStairwell stairs, gboolean up)
{
    static const char *const props[][2] = {{"stairs-down", "stairs-up"},
                                           {"wooden-stairs-down", "wooden-stairs-up"},
                                           {"spiral-down", "spiral-up"}};
    int style = stairs.spiral ? 2 : g_str_equal(plan->floor, "interior-boards");

    if (stairs.at.x)
        mw_plan_put_stairs(plan, mw_prop_find(props[style][up]), stairs.at, stairs.back);
}
