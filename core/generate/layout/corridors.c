/* Finds a corridor between two rooms that are placed: straight, or with one turn. */
#include <mapwright/layout.h>

#define TURN 3

typedef struct {
    const MwLayout *layout;
    const MwPlanRoom *from, *to;
    int longest, least_cost;
    MwCorridor *best;
} Search;

/* Returns the steps from one cell to another in a direction, which may be negative. */
static int
steps_towards(MwPoint from, MwPoint to, MwDirection heading)
{
    MwPoint unit = mw_point_step((MwPoint){0}, heading, 1);

    return (to.x - from.x) * unit.x + (to.y - from.y) * unit.y;
}

static int
off_middle(MwRect box, MwDirection side, MwPoint door)
{
    MwPoint middle = mw_rect_middle(box);

    return ABS(side % 2 ? door.y - middle.y : door.x - middle.x);
}

static void
consider(Search *search, MwCorridor corridor)
{
    int length = corridor.lengths[0] + corridor.lengths[1];
    MwDirection out = corridor.headings[0];
    MwDirection in = mw_opposite(corridor.headings[corridor.lengths[1] > 0]);
    MwPoint end = mw_corridor_end(&corridor);
    int cost =
        length + (corridor.lengths[1] ? TURN : 0) +
        TURN * (corridor.lengths[1] && MIN(corridor.lengths[0] - 1, corridor.lengths[1]) < 2) +
        off_middle(search->from->box, out, corridor.start) + off_middle(search->to->box, in, end);

    if (length > search->longest || cost >= search->least_cost ||
        !mw_layout_takes_door(search->layout, search->from, out, corridor.start) ||
        !mw_layout_takes_door(search->layout, search->to, in, end) ||
        !mw_layout_corridor_is_free(search->layout, &corridor))
        return;
    search->least_cost = cost;
    *search->best = corridor;
}

/* Each leg has two cells or more, so that the turn touches neither room. */
static void
consider_turns(Search *search, MwPoint start, MwDirection out, MwDirection onward)
{
    MwRect box = search->to->box;
    MwDirection side = mw_opposite(onward);
    int second = steps_towards(start, mw_rect_beside(box, side, 0), onward);

    for (int i = 0; second >= 1 && second < search->longest && i < mw_rect_side_length(box, side);
         i++) {
        int first = steps_towards(start, mw_rect_beside(box, side, i), out) + 1;

        if (first >= 2)
            consider(search, (MwCorridor){start, {out, onward}, {first, second}});
    }
}

gboolean
mw_layout_find_corridor(const MwLayout *layout, const MwPlanRoom *from, const MwPlanRoom *to,
                        int longest, MwCorridor *corridor)
{
    Search search = {layout, from, to, longest, G_MAXINT, corridor};

    if (mw_rect_gap(from->box, to->box) > longest)
        return FALSE;
    for (MwDirection out = MW_NORTH; out <= MW_WEST; out++) {
        MwPoint first = mw_rect_beside(from->box, out, 0);
        int straight = steps_towards(first, mw_rect_beside(to->box, mw_opposite(out), 0), out) + 1;

        if (steps_towards(first, mw_rect_beside(to->box, out, 0), out) < 2)
            continue;
        for (int i = 0; i < mw_rect_side_length(from->box, out); i++) {
            MwPoint start = mw_rect_beside(from->box, out, i);

            if (straight >= 1)
                consider(&search, (MwCorridor){start, {out}, {straight}});
            consider_turns(&search, start, out, (out + 1) % 4);
            consider_turns(&search, start, out, (out + 3) % 4);
        }
    }
    return search.least_cost < G_MAXINT;
}
