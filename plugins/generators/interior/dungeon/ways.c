/* The way into a level, and the stairs on to the next. */
#include "dungeon.h"

#include <mapwright/search.h>

#define LONGEST_TUNNEL 3
/* The cells of map to leave beyond the first room before any go to a tunnel. */
#define ROOM_TO_SPARE 14

/* Turns a draft to its heading, and cuts it to fit the map. A room that is alone fills it. */
static MwPlanRoom *
add_entrance(Dungeon *dungeon, MwDirection heading)
{
    const Brief *brief = dungeon->brief;
    MwPlanRoom draft =
        dungeon_draft_room(dungeon, brief->rooms > 1 ? MW_ROLE_ENTRANCE : MW_ROLE_HALL, 0);
    MwRect box = {0, 0, heading % 2 ? draft.box.height : draft.box.width,
                  heading % 2 ? draft.box.width : draft.box.height};
    MwPlanRoom *room = mw_plan_add_room(dungeon->plan, MW_ROLE_ENTRANCE, box);

    if (brief->rooms == 1) {
        room->box.width = MAX(box.width, 2 * SMALLEST_ROOM + 1);
        room->box.height = MAX(box.height, 2 * SMALLEST_ROOM + 1);
    }
    room->box.width = MIN(room->box.width, brief->width - 2);
    room->box.height = MIN(room->box.height, brief->height - 2);
    room->heading = heading;
    if (draft.shape == MW_SHAPE_CAVERN ||
        (room->box.width == box.width && room->box.height == box.height))
        room->shape = draft.shape;
    dungeon->plan->entrance = room;
    dungeon->rooms = 1;
    return room;
}

/* Moves a room so that the middle of the wall behind someone who enters it lies at `at`, or as near
 * as the map allows. Returns whether it does. */
static gboolean
put_behind(const Dungeon *dungeon, MwPlanRoom *room, MwPoint at)
{
    MwRect *box = &room->box;
    MwDirection back = mw_opposite(room->heading);
    MwPoint own = mw_rect_beside(*box, back, mw_rect_side_length(*box, back) / 2);
    MwPoint wanted = {box->x + at.x - own.x, box->y + at.y - own.y};

    box->x = CLAMP(wanted.x, 1, dungeon->plan->width - 1 - box->width);
    box->y = CLAMP(wanted.y, 1, dungeon->plan->height - 1 - box->height);
    return box->x == wanted.x && box->y == wanted.y;
}

static void
enter_by_door(Dungeon *dungeon)
{
    static const MwDirection sides[] = {MW_SOUTH, MW_SOUTH, MW_SOUTH, MW_WEST,
                                        MW_WEST,  MW_EAST,  MW_NORTH};
    MwFloorPlan *plan = dungeon->plan;
    MwRng *rng = &dungeon->rng;
    MwDirection side = sides[mw_rng_range(rng, 0, G_N_ELEMENTS(sides) - 1)];

    /* A straight route takes the longer way across, and so does any in a long map. */
    if ((dungeon->brief->formal && plan->width != plan->height) ||
        MAX(plan->width, plan->height) > 2 * MIN(plan->width, plan->height))
        side = plan->width > plan->height ? MW_WEST : MW_SOUTH;

    MwPlanRoom *room = add_entrance(dungeon, mw_opposite(side));
    MwRect inside = mw_rect_grow(mw_plan_area(plan), -1);
    int length = mw_rect_side_length(inside, side);
    int spare = mw_rect_side_length(inside, (side + 1) % 4) -
                mw_rect_side_length(room->box, (side + 1) % 4);
    int tunnel = spare < ROOM_TO_SPARE ? 1 : LONGEST_TUNNEL;
    int offset = dungeon->brief->formal ? length / 2 : mw_rng_range(rng, length / 8, length / 3);

    offset = mw_rng_chance(rng, 1, 2) ? offset : length - 1 - offset;
    put_behind(dungeon, room,
               mw_point_step(mw_rect_beside(inside, side, offset), side, 1 - tunnel));
    mw_layout_carve(dungeon->layout, room);

    MwCorridor corridor = {
        mw_rect_beside(room->box, side, mw_rect_side_length(room->box, side) / 2),
        {side},
        {tunnel}};

    mw_layout_dig(dungeon->layout, NULL, &corridor);
    plan->start = mw_corridor_end(&corridor);
    for (int i = -1; i < tunnel; i++)
        mw_plan_cell(plan, mw_point_step(corridor.start, side, i))->marks |=
            MW_MARK_CLEAR | (room->shape == MW_SHAPE_CAVERN ? MW_MARK_NATURAL : 0);
    mw_plan_add_door(plan, room, side, plan->start,
                     room->shape == MW_SHAPE_CAVERN ? MW_DOOR_OPEN : MW_DOOR_CLOSED, NULL);
}

/* The stairs stand in the middle of a wall, and face the middle of the map. */
static void
enter_by_stairs(Dungeon *dungeon)
{
    MwFloorPlan *plan = dungeon->plan;
    MwPoint at = dungeon->brief->landing;
    MwPoint middle = mw_rect_middle(mw_plan_area(plan));
    MwPoint to = {middle.x - at.x, middle.y - at.y};
    MwDirection heading =
        ABS(to.x) > ABS(to.y) ? (to.x > 0 ? MW_EAST : MW_WEST) : (to.y > 0 ? MW_SOUTH : MW_NORTH);
    MwPlanRoom *room = add_entrance(dungeon, heading);
    gboolean natural = room->shape == MW_SHAPE_CAVERN;

    if (!put_behind(dungeon, room, mw_point_step(at, heading, -1)) || natural ||
        room->shape == MW_SHAPE_L)
        room->shape = MW_SHAPE_RECTANGLE;
    mw_layout_carve(dungeon->layout, room);
    if (natural) {
        room->shape = MW_SHAPE_CAVERN;
        MW_FOR_CELLS (cell, room->box)
            mw_plan_cell(plan, cell)->marks = MW_MARK_NATURAL;
    }
    plan->start = at;
    mw_plan_put_stairs(
        plan, mw_prop_find(dungeon->brief->way == MW_WAY_DOWN ? "stairs-up" : "stairs-down"), at,
        mw_opposite(heading));
}

void
dungeon_enter(Dungeon *dungeon)
{
    if (dungeon->brief->way == MW_WAY_IN)
        enter_by_door(dungeon);
    else
        enter_by_stairs(dungeon);
}

typedef struct {
    const MwFloorPlan *plan;
    const MwPlanRoom *room;
    MwGrid *seen;
} RoomFlood;

static gboolean
step_onto(MwPoint at, int distance, gpointer user)
{
    const RoomFlood *flood = user;

    if (mw_grid_get(flood->seen, at.x, at.y) ||
        (distance > 0 && (mw_plan_room_at(flood->plan, at) != flood->room ||
                          mw_plan_cell(flood->plan, at)->marks & MW_MARK_BLOCKED)))
        return FALSE;
    mw_grid_set(flood->seen, at.x, at.y, 1);
    return TRUE;
}

/* They face the way in from the far wall. Beside other stairs they take the farthest cell, through
 * which no shortest way leads. */
void
dungeon_descend(Dungeon *dungeon)
{
    MwFloorPlan *plan = dungeon->plan;
    const MwPlanRoom *room = plan->goal;
    MwDirection far = room->heading;
    MwPoint at = mw_rect_beside(room->box, far, mw_rect_side_length(room->box, far) / 2);

    at = mw_point_step(at, far, -1);
    if (room == plan->entrance && dungeon->brief->way != MW_WAY_IN) {
        g_autoptr(MwGrid) seen = mw_grid_new();

        mw_flood(plan->start, step_onto, &(RoomFlood){plan, room, seen}, &at);
    }
    dungeon->stairs = at;
    mw_plan_put_stairs(plan, mw_prop_find("stairs-down"), at, far);
}
