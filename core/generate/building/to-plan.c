/* From the draft that was chosen to a floor plan. */
#include "draft.h"

#include <mapwright/room-maker.h>

/* By how many corners of its bounds it lacks. */
static MwRoomShape
shape_of(const Draft *draft, const DraftRoom *room)
{
    static const MwRoomShape shapes[] = {MW_SHAPE_RECTANGLE, MW_SHAPE_L, MW_SHAPE_T, MW_SHAPE_L,
                                         MW_SHAPE_CROSS};
    MwRect box = room->box;
    int missing = 0;

    for (int i = 0; i < 4; i++)
        missing += draft_room_at(draft, (MwPoint){box.x + i % 2 * (box.width - 1),
                                                  box.y + i / 2 * (box.height - 1)}) != room;
    return room->shape ? room->shape : shapes[missing];
}

static MwRoomRole
role_of(const RoomRule *rule)
{
    switch (rule->access) {
    case ACCESS_NONE:
        return MW_ROLE_PASSAGE;
    case ACCESS_PUBLIC:
        return MW_ROLE_HALL;
    case ACCESS_PASSAGE:
        return MW_ROLE_GALLERY;
    default:
        return MW_ROLE_CHAMBER;
    }
}

static gboolean
is_main(const Draft *draft, const RoomRule *rule)
{
    return rule == area_rules(draft->programme, 'M')->rules[0] ||
           rule == area_rules(draft->programme, 'N')->rules[0];
}

static gboolean
add_rooms(const Draft *draft, MwFloorPlan *plan, GError **error)
{
    const MwBlueprint *blueprints[RULE_SPACE] = {0};

    for (guint32 id = 1; id <= draft->rooms->len; id++) {
        const DraftRoom *drafted = draft_room(draft, id);
        const RoomRule *rule = drafted->rule;
        MwPlanRoom *room = mw_plan_add_room(plan, role_of(rule), drafted->box);

        room->user = (gpointer)rule;
        if (rule->access == ACCESS_NONE)
            continue;
        if (!blueprints[rule->index])
            blueprints[rule->index] = mw_blueprint_find(plan->setting, rule->blueprint);
        if (!blueprints[rule->index])
            return mw_fail(error, MW_ERROR_INVALID_INPUT,
                           "setting \"%s\": building: room \"%s\": there is no blueprint \"%s\"",
                           plan->setting->name, rule->id, rule->blueprint);
        room->placed = TRUE;
        if (!plan->main_room && is_main(draft, rule))
            plan->main_room = room;
        room->shape = shape_of(draft, drafted);
        mw_plan_assign(plan, room, blueprints[rule->index]);
        room->name = rule->name ? rule->name : room->name;
        room->lit = !rule->secret && (!draft->buried || rule->access != ACCESS_PRIVATE);
    }
    return TRUE;
}

/* A wall is thin if it stands between rooms that are under the roof and not of masonry. In a round
 * tower all are, since a thick one would break its ring. */
static gboolean
is_partition(const Draft *draft, const MwFloorPlan *plan, MwPoint at)
{
    const MwRect around = {at.x - 1, at.y - 1, 3, 3};

    MW_FOR_CELLS (near, around) {
        const DraftRoom *room = draft_room_at(draft, near);

        if (room ? !draft->round && (room->rule->outdoor || room->rule->masonry)
                 : !mw_plan_use(plan, near))
            return FALSE;
    }
    return draft->round || !draft->buried;
}

static void
raise_walls(const Draft *draft, MwFloorPlan *plan)
{
    const MwRect area = mw_plan_area(plan);
    const MwCatalogTile *drop = mw_catalog_find("interior-drop");

    MW_FOR_CELLS (at, area) {
        guint32 id = *draft_cell(draft, at) & ~DRAFT_STAIRS;

        if (id)
            *mw_plan_cell(plan, at) = (MwPlanCell){MW_USE_ROOM, .room = id};
    }
    mw_plan_wrap_walls(plan);
    MW_FOR_CELLS (at, area)
        if (mw_plan_cell(plan, at)->use == MW_USE_WALL && is_partition(draft, plan, at))
            mw_plan_cell(plan, at)->marks |= MW_MARK_PARTITION;
    MW_FOR_CELLS (at, area) {
        const DraftRoom *room = draft_room_at(draft, at);

        if (room && room->rule->access == ACCESS_NONE)
            *mw_plan_cell(plan, at) = (MwPlanCell){
                .ground = mw_plan_tile(drop ? drop : mw_catalog_find("interior-chasm"), MW_NORTH)};
    }
}

void
mw_draft_turn_plan(const Draft *draft, MwFloorPlan *plan, MwStairwells *stairs)
{
    MwDirection back = draft->footprint ? draft->footprint->back : MW_NORTH;
    MwStairwell *const wells[] = {&stairs->back, &stairs->up, &stairs->down};

    if (back == MW_NORTH)
        return;
    for (guint i = 0; i < G_N_ELEMENTS(wells); i++) {
        MwPoint at = wells[i]->at;
        MwRect cell = mw_rect_turn((MwRect){at.x, at.y, 1, 1}, plan->width, plan->height, back);

        wells[i]->at = at.x ? (MwPoint){cell.x, cell.y} : at;
        wells[i]->back = (wells[i]->back + back) % 4;
    }
    mw_plan_turn(plan, back);
}

MwFloorPlan *
mw_draft_to_plan(Draft *draft, const MwPlanSetting *setting, const MwBuildingRequest *request,
                 GError **error)
{
    g_autoptr(MwFloorPlan) plan = mw_floor_plan_new(draft->width, draft->height, request->seed);

    plan->setting = setting;
    plan->floor = draft->buried ? "interior-cobbles" : setting->floor;
    plan->story_seed = request->story_seed;
    if (!add_rooms(draft, plan, error))
        return NULL;
    plan->entrance = mw_plan_room(plan, draft->entrance - 1);
    plan->entrance->role = MW_ROLE_ENTRANCE;
    raise_walls(draft, plan);
    mw_draft_cut_openings(draft, plan, !request->by_stairs);
    return g_steal_pointer(&plan);
}
