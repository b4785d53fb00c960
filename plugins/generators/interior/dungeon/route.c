/* The route from the entrance to the goal. It is designed as a list of roles and laid along a curve
 * across the map. Locks then divide it into zones, and a longer way is led round part of it. */
#include "dungeon.h"

#define MOST_GATES 4
#define ROOMS_PER_GATE 18
#define ROOMS_PER_LONG_WAY 28
#define BACKTRACKS 12
/* About the cells from a room to the next. */
#define STRIDE 7
#define STRAIGHT_ON 10
#define CLOSED_LOOP 40

typedef struct {
    Dungeon *dungeon;
    /* The cell to come near; or the room, and how many more rooms are to lie before it. */
    MwPoint point;
    const MwPlanRoom *room;
    int between;
    /* That of the room before, and whether to keep to it. */
    MwDirection heading;
    gboolean straight;
} Target;

static int
square_root(int number)
{
    int root = 0;

    while ((root + 1) * (root + 1) <= number)
        root++;
    return root;
}

/* Returns a new array of MwRoomRole, from the room after the entrance to the goal. */
static GArray *
design_route(Dungeon *dungeon)
{
    const Brief *brief = dungeon->brief;
    GArray *roles = g_array_new(FALSE, FALSE, sizeof(MwRoomRole));
    int free = brief->rooms - brief->secrets;
    /* It crosses a long map from end to end. */
    int across = brief->crops ? 0 : ABS(brief->width - brief->height) / STRIDE;
    int count = MIN(free - (free > 3),
                    square_root(brief->rooms * (brief->formal ? 5 : 7) / 4) + 1 + across * 3 / 4) -
                1;
    int hall = mw_rng_range(&dungeon->rng, 0, 1);

    for (int i = 0; i < count; i++) {
        MwRoomRole role =
            i % 3 == hall % MAX(count - 2, 1) && free > 4 ? MW_ROLE_HALL : MW_ROLE_CHAMBER;
        MwRoomRole passage = MW_ROLE_PASSAGE;

        if (i == count - 1)
            role = brief->levels > 1 ? MW_ROLE_STAIRS : MW_ROLE_GOAL;
        else if (i == count - 2 && count > 2)
            role = MW_ROLE_ANTECHAMBER;
        else if (!brief->natural && !brief->formal && brief->space > USUAL_SPACE / 2 &&
                 mw_rng_chance(&dungeon->rng, 1, 4))
            g_array_append_val(roles, passage);
        g_array_append_val(roles, role);
    }
    return roles;
}

static int
cost_to_point(const MwPlanRoom *room, const MwSpot *spot, gpointer user)
{
    const Target *target = user;
    gboolean stately = target->dungeon->brief->formal || room->role >= MW_ROLE_GOAL;

    if (target->straight) {
        MwPoint middle = mw_rect_middle(room->box);
        MwPoint door = spot->corridor.start;
        MwPoint axis = mw_rect_middle(target->dungeon->plan->entrance->box);

        return room->heading % 2 ? STRAIGHT_ON * (ABS(middle.y - axis.y) + ABS(door.y - axis.y))
                                 : STRAIGHT_ON * (ABS(middle.x - axis.x) + ABS(door.x - axis.x));
    }
    return (int)mw_steps_between(mw_rect_middle(room->box), target->point) -
           (stately && room->heading == target->heading ? STRAIGHT_ON : 0);
}

/* Returns the corner or the side that lies opposite the entrance, less the space for a room. */
static MwPoint
far_end(const Dungeon *dungeon)
{
    MwRect area = mw_plan_area(dungeon->plan);
    MwPoint from = mw_rect_middle(dungeon->plan->entrance->box);
    MwPoint middle = mw_rect_middle(area);
    MwPoint to = {2 * middle.x - from.x, 2 * middle.y - from.y};

    if (dungeon->brief->way != MW_WAY_IN)
        to = (MwPoint){from.x < middle.x ? area.width : 0, from.y < middle.y ? area.height : 0};
    return mw_rect_clamp(mw_rect_grow(area, -MIN(STRIDE, MIN(area.width, area.height) / 3)), to);
}

/* Returns the point `step` of `steps` along a parabola, which bulges by `bulge` percent. */
static MwPoint
point_on_curve(MwPoint from, MwPoint to, int bulge, gint64 step, gint64 steps)
{
    MwPoint run = {to.x - from.x, to.y - from.y};
    gint64 aside = 4 * step * (steps - step) * bulge;

    return (MwPoint){from.x + (int)(run.x * step / steps - run.y * aside / (100 * steps * steps)),
                     from.y + (int)(run.y * step / steps + run.x * aside / (100 * steps * steps))};
}

/* Returns a room that it added beside `parent`, as large as there is space for; or NULL. */
static MwPlanRoom *
add_towards(Target *target, MwPlanRoom *parent, MwRoomRole role, int most_squeeze,
            int (*cost)(const MwPlanRoom *, const MwSpot *, gpointer))
{
    Dungeon *dungeon = target->dungeon;

    target->heading = parent->heading;
    for (int squeeze = 0; squeeze <= most_squeeze; squeeze++) {
        MwPlanRoom draft = dungeon_draft_room(dungeon, role, squeeze);
        MwSpotQuery query = dungeon_spot_query(dungeon, &draft, parent, squeeze);
        MwSpot spot;

        query.tries = squeeze == MOST_SQUEEZE ? 0 : 2 * query.tries;
        query.sides = target->straight ? 1U << parent->heading : 0;
        query.cost = cost;
        query.user = target;
        if (mw_layout_find_spot(dungeon->layout, &query, &spot))
            return dungeon_settle(dungeon, &draft, parent, &spot);
    }
    return NULL;
}

static MwPlanRoom *
route_room(const Dungeon *dungeon, guint index)
{
    return dungeon->route->pdata[index];
}

static void
take_back(Dungeon *dungeon)
{
    dungeon_undo(dungeon);
    g_ptr_array_set_size(dungeon->route, (int)dungeon->route->len - 1);
}

/* Where a room finds no place, those before it are laid again. Only then do rooms shrink. */
static void
lay_roles(Dungeon *dungeon, const GArray *roles)
{
    GPtrArray *route = dungeon->route;
    MwPoint from = mw_rect_middle(dungeon->plan->entrance->box);
    MwPoint to = far_end(dungeon);
    int bulge = dungeon->brief->formal ? 0 : mw_rng_range(&dungeon->rng, -35, 35);
    int backtracks = BACKTRACKS + (int)roles->len / 2;

    while (route->len <= roles->len) {
        Target target = {dungeon, point_on_curve(from, to, bulge, route->len, roles->len)};

        target.straight = dungeon->brief->formal && backtracks > BACKTRACKS - 3;

        MwPlanRoom *room = add_towards(
            &target, route_room(dungeon, route->len - 1),
            g_array_index(roles, MwRoomRole, route->len - 1),
            backtracks > BACKTRACKS / 2 ? 0 : MOST_SQUEEZE - (backtracks > 2), cost_to_point);

        if (room) {
            g_ptr_array_add(route, room);
            continue;
        }
        if (backtracks-- == 0)
            break;
        for (int i = mw_rng_range(&dungeon->rng, 1, 2); i > 0 && route->len > 1; i--)
            take_back(dungeon);
    }
    while (route_room(dungeon, route->len - 1)->role == MW_ROLE_PASSAGE)
        take_back(dungeon);
    dungeon->plan->goal = route_room(dungeon, route->len - 1);
    if (route->len > 1)
        dungeon->plan->goal->role = g_array_index(roles, MwRoomRole, roles->len - 1);
}

/* The last gate is before the antechamber or the goal, and the others divide the rest evenly. */
static void
divide_into_zones(Dungeon *dungeon)
{
    const Brief *brief = dungeon->brief;
    int last = (int)dungeon->route->len - 1;

    last -= last > 4 && mw_rng_chance(&dungeon->rng, 1, 2);

    int gates =
        MIN(MIN(brief->locks, MOST_GATES), MIN(1 + brief->rooms / ROOMS_PER_GATE, (last + 1) / 3));

    gates = MAX(gates, brief->locks && last > 0);
    for (int i = 1, zone = 0; i < (int)dungeon->route->len; i++) {
        MwPlanRoom *room = route_room(dungeon, i);

        if (zone < gates && room->role != MW_ROLE_PASSAGE &&
            i >= last - (gates - 1 - zone) * last / gates) {
            g_ptr_array_add(dungeon->gates, room_way_in(room));
            zone++;
        }
        room->zone = zone;
    }
}

static int
cost_to_room(const MwPlanRoom *room, const MwSpot *spot G_GNUC_UNUSED, gpointer user)
{
    const Target *target = user;
    int gap = mw_rect_gap(room->box, target->room->box);
    MwCorridor corridor;

    if (target->between)
        return 2 * ABS(gap - STRIDE * target->between);
    return gap -
           (mw_layout_find_corridor(target->dungeon->layout, room, target->room, STRIDE, &corridor)
                ? CLOSED_LOOP
                : 0);
}

/* Leaves the route at one room and comes back to it further on. If it cannot, its rooms stay as a
 * dead end. */
static void
lead_round(Dungeon *dungeon, MwPlanRoom *from, MwPlanRoom *to, int count)
{
    Target target = {dungeon, .room = to};
    MwPlanRoom *last = from;
    MwCorridor corridor;

    for (target.between = count - 1; target.between >= 0 && last; target.between--)
        last = add_towards(&target, last, MW_ROLE_CHAMBER, 1, cost_to_room);
    if (!last || !mw_layout_find_corridor(dungeon->layout, last, to, STRIDE, &corridor))
        return;
    mw_layout_dig(dungeon->layout, mw_plan_add_link(dungeon->plan, last, to, MW_DOOR_ARCH),
                  &corridor);
    dungeon->loops++;
}

static void
add_long_ways(Dungeon *dungeon)
{
    const Brief *brief = dungeon->brief;

    int most = MIN(brief->loops, 1 + brief->rooms / ROOMS_PER_LONG_WAY);

    for (guint i = 0; i + 2 < dungeon->route->len && brief->rooms > 4 && dungeon->loops < most;
         i++) {
        MwPlanRoom *from = route_room(dungeon, i);
        guint span =
            i + 3 < dungeon->route->len && route_room(dungeon, i + 2)->zone == from->zone ? 2 : 1;
        int spare = brief->rooms - brief->secrets - dungeon->rooms;
        int drawn = (int)span + mw_rng_range(&dungeon->rng, 0, 1);
        int count = MIN(drawn, (spare + 2) / 3);

        if (count > 0 && route_room(dungeon, i + span)->zone == from->zone) {
            lead_round(dungeon, from, route_room(dungeon, i + span), count);
            i += span + 1;
        }
    }
}

void
dungeon_lay_route(Dungeon *dungeon)
{
    g_autoptr(GArray) roles = design_route(dungeon);

    g_ptr_array_add(dungeon->route, dungeon->plan->entrance);
    lay_roles(dungeon, roles);
    if (dungeon->brief->levels > 1)
        dungeon_descend(dungeon);
    divide_into_zones(dungeon);
    /* A formal dungeon's long ways lead through its wings. */
    if (!dungeon->brief->formal)
        add_long_ways(dungeon);
}
