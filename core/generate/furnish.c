#include <mapwright/room-maker.h>

void
mw_plan_assign(MwFloorPlan *plan G_GNUC_UNUSED, MwPlanRoom *room, const MwBlueprint *blueprint)
{
    room->blueprint = blueprint;
    room->type = blueprint->kind;
    room->name = blueprint->name;
}

const MwBlueprint *
mw_blueprint_find(const MwPlanSetting *setting G_GNUC_UNUSED, const char *kind G_GNUC_UNUSED)
{
    static const MwBlueprint room = {"room", "Room"};

    return &room;
}

void
mw_plan_choose_rooms(MwFloorPlan *plan)
{
    for (guint i = 0; i < plan->rooms->len; i++)
        if (!mw_plan_room(plan, i)->blueprint)
            mw_plan_assign(plan, mw_plan_room(plan, i), mw_blueprint_find(plan->setting, "room"));
}

void
mw_plan_furnish(MwFloorPlan *plan G_GNUC_UNUSED, const MwDressing *dressing G_GNUC_UNUSED)
{
}

gboolean
mw_plan_fits(const MwFloorPlan *plan, const MwProp *prop G_GNUC_UNUSED, MwPoint corner,
             MwDirection back G_GNUC_UNUSED)
{
    return mw_plan_use(plan, corner) == MW_USE_ROOM && !mw_plan_cell(plan, corner)->marks;
}
