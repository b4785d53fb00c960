/* Bars and shop counters. They are built in rather than left to the furnisher, since their place
 * depends on where the doors lead: the keeper's doors belong behind them, and no others. */
#include "programme.h"

#include <mapwright/room-maker.h>

#define LONGEST_COUNTER 6
/* A room this deep has space for stock behind the keeper. */
#define DEEP_ROOM 6

/* A counter that lies along a wall, with a strip for the keeper behind it. One end is open. The
 * other meets a side wall, or has a leg that returns to the wall behind. */
typedef struct {
    MwFloorPlan *plan;
    const MwPlanRoom *room;
    /* The strip's first cell by the wall. */
    MwPoint origin;
    MwDirection back, run;
    int strip, length;
    gboolean has_leg;
    int score;
} Counter;

static MwPoint
cell_at(const Counter *counter, int along, int out)
{
    return mw_point_step(mw_point_step(counter->origin, counter->run, along), counter->back, -out);
}

static gboolean
is_own(const Counter *counter, int along, int out)
{
    return mw_plan_room_at(counter->plan, cell_at(counter, along, out)) == counter->room;
}

/* Returns whether the first `depth` cells out from the wall are open floor. */
static gboolean
is_open(const Counter *counter, int along, int depth)
{
    for (int out = 0; out < depth; out++)
        if (!is_own(counter, along, out) ||
            mw_plan_cell(counter->plan, cell_at(counter, along, out))->marks & MW_MARK_BLOCKED)
            return FALSE;
    return TRUE;
}

static gboolean
takes_counter(const Counter *counter, int along, int out)
{
    MwPoint at = cell_at(counter, along, out);
    const MwRect around = {at.x - 1, at.y - 1, 3, 3};

    MW_FOR_CELLS (near, around)
        if (mw_plan_cell(counter->plan, near)->use == MW_USE_DOOR ||
            mw_plan_cell(counter->plan, near)->marks & MW_MARK_STAIRS)
            return FALSE;
    return !mw_plan_cell(counter->plan, at)->marks;
}

/* Returns how many of the keeper's doors open on one column of the strip, or -1 if another does. */
static int
count_doors(const Counter *counter, int along)
{
    int doors = 0;

    for (int out = 0; out < counter->strip; out++) {
        MwPoint at = cell_at(counter, along, out);

        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
            MwCellUse use = mw_plan_use(counter->plan, mw_point_step(at, side, 1));
            const MwPlanRoom *beyond = mw_plan_room_at(counter->plan, mw_point_step(at, side, 2));

            if (use != MW_USE_DOOR && use != MW_USE_CORRIDOR)
                continue;
            if (!beyond || ((const RoomRule *)beyond->user)->wing != WING_SERVICE)
                return -1;
            doors++;
        }
    }
    return doors;
}

static gboolean
close_end(Counter *counter)
{
    counter->has_leg = is_own(counter, -1, 0);
    if (counter->has_leg &&
        !(is_open(counter, -1, counter->strip + 2) && is_open(counter, -2, counter->strip + 2)))
        return FALSE;
    for (int out = 0; out <= counter->strip; out++)
        if (counter->has_leg ? !takes_counter(counter, -1, out) : is_own(counter, -1, out))
            return FALSE;
    return TRUE;
}

/* Lengthens it as far as it goes, and keeps in `best` the length that scores highest. */
static void
try_counter(Counter counter, Counter *best)
{
    MwRect box = counter.room->box;
    int usual = CLAMP((counter.run % 2 ? box.width : box.height) / 3 + 1, 2, LONGEST_COUNTER);
    int depth = counter.strip + 2;
    int doors = 0;

    if (!is_open(&counter, 0, depth) || !close_end(&counter))
        return;
    for (int along = 0; along < LONGEST_COUNTER; along++) {
        if (is_own(&counter, along, -1) || !is_open(&counter, along + 1, depth) ||
            !takes_counter(&counter, along, counter.strip) || count_doors(&counter, along) < 0)
            return;
        doors += count_doors(&counter, along);
        counter.length = along + 1;
        counter.score = 100 + (doors ? 20 : 10 * (count_doors(&counter, along + 1) > 0)) +
                        8 * (counter.back == counter.room->heading) + 6 * counter.strip -
                        5 * ABS(counter.length - usual) - 4 * counter.has_leg;
        if (counter.score > best->score)
            *best = counter;
    }
}

static Counter
find_place(MwFloorPlan *plan, const MwPlanRoom *room)
{
    Counter best = {0};

    MW_FOR_CELLS (at, room->box) {
        for (MwDirection back = MW_NORTH; back <= MW_WEST; back++) {
            int depth = back % 2 ? room->box.width : room->box.height;

            if (mw_plan_room_at(plan, mw_point_step(at, back, 1)))
                continue;
            for (int i = 0; i < (depth >= DEEP_ROOM ? 4 : 2); i++)
                try_counter((Counter){plan, room, at, back, (back + 1 + i % 2 * 2) % 4, 1 + i / 2},
                            &best);
        }
    }
    return best;
}

static void
put(const Counter *counter, const char *name, int along, int out, MwDirection back)
{
    mw_plan_put_prop(counter->plan, mw_prop_find(name), cell_at(counter, along, out), back);
}

static void
put_if_it_fits(const Counter *counter, const char *name, int along, int out, MwDirection back)
{
    MwPoint at = cell_at(counter, along, out);

    if (!mw_plan_fits(counter->plan, mw_prop_find(name), at, back))
        return;
    put(counter, name, along, out, back);
    if (out == 0)
        mw_plan_cell(counter->plan, at)->marks |= MW_MARK_BLOCKED;
}

static void
build(const Counter *counter, gboolean is_bar)
{
    static const char *const bar_stock[] = {"barrels", "wine-rack", "barrel"};
    gboolean clockwise = counter->run == (counter->back + 1) % 4;
    int last = counter->length - 1;

    for (int along = 0; along < last; along++)
        put(counter, !is_bar && along == last - 1 ? "counter-till" : "counter", along,
            counter->strip, counter->back);
    put(counter, clockwise ? "counter-end-e" : "counter-end-w", last, counter->strip,
        counter->back);
    for (int out = 0; counter->has_leg && out < counter->strip; out++)
        put(counter, "counter", -1, out, counter->run);
    if (counter->has_leg)
        put(counter, "counter-corner", -1, counter->strip,
            ((clockwise ? counter->back : counter->run) + 2) % 4);
    for (int along = 0; along <= counter->length; along++)
        mw_plan_cell(counter->plan, cell_at(counter, along, counter->strip - 1))->marks |=
            MW_MARK_CLEAR;
    for (int along = 0; along <= last; along++) {
        if (counter->strip > 1)
            put_if_it_fits(counter, is_bar ? bar_stock[along % G_N_ELEMENTS(bar_stock)] : "shelf",
                           along, 0, counter->back);
        if (is_bar)
            put_if_it_fits(counter, "stool", along, counter->strip + 1, (counter->back + 2) % 4);
    }
}

/* In the smallest rooms it is one piece, wherever that fits. */
static void
put_stub(MwFloorPlan *plan, const MwPlanRoom *room, const MwProp *prop)
{
    MW_FOR_CELLS (at, room->box) {
        if (mw_plan_room_at(plan, at) == room && mw_plan_fits(plan, prop, at, MW_NORTH)) {
            mw_plan_put_prop(plan, prop, at, MW_NORTH);
            return;
        }
    }
}

void
mw_building_put_counters(MwFloorPlan *plan)
{
    for (guint i = 0; i < plan->rooms->len; i++) {
        const MwPlanRoom *room = mw_plan_room(plan, i);
        const RoomRule *rule = room->user;

        if (!rule->counter || !room->placed)
            continue;

        Counter counter = find_place(plan, room);

        if (counter.score)
            build(&counter, rule->counter == COUNTER_BAR);
        else
            put_stub(plan, room,
                     mw_prop_find(rule->counter == COUNTER_BAR ? "counter" : "counter-till"));
    }
}
