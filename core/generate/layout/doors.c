/* The ends of links, once all are dug: passages are cut back to them, and doors hung in them. */
#include <mapwright/layout.h>

static MwPoint
path_end(const MwPlanLink *link, int end)
{
    return g_array_index(link->path, MwPoint, end ? link->path->len - 1 : 0);
}

static void
trim_passage(MwFloorPlan *plan, MwPlanRoom *room)
{
    MwRect used = {0};

    for (guint i = 0; i < room->links->len; i++) {
        const MwPlanLink *link = room->links->pdata[i];
        MwPoint at = mw_rect_clamp(room->box, path_end(link, link->ends[1] == room));

        used = mw_rect_union(used, (MwRect){at.x, at.y, 1, 1});
    }
    MW_FOR_CELLS (at, room->box) {
        MwPlanCell *cell = mw_plan_cell(plan, at);

        if (!mw_rect_contains(used, at))
            *cell = (MwPlanCell){0};
    }
    room->box = used;
}

void
mw_plan_trim_passages(MwFloorPlan *plan)
{
    for (guint i = 0; i < plan->rooms->len; i++)
        if (mw_plan_room(plan, i)->role == MW_ROLE_PASSAGE)
            trim_passage(plan, mw_plan_room(plan, i));
}

static MwPlanDoor *
hang(MwFloorPlan *plan, MwPlanLink *link, int end, MwDoorKind kind)
{
    MwPoint at = path_end(link, end);
    MwDirection side = MW_NORTH;

    while (side < MW_WEST && mw_plan_room_at(plan, mw_point_step(at, side, -1)) != link->ends[end])
        side++;
    if (kind != MW_DOOR_ARCH)
        mw_plan_cell(plan, at)->marks &= ~MW_MARK_NATURAL;
    return mw_plan_add_door(plan, link->ends[end], side, at, kind, link);
}

/* Two doors never touch: of a path of one or two cells, only the later kind is hung. */
static void
hang_link(MwFloorPlan *plan, MwPlanLink *link)
{
    int chief = link->doors[1] > link->doors[0];
    gboolean locks = link->key_room != NULL;

    for (int end = 0; end < 2; end++) {
        if (link->path->len == 1 && end != chief)
            continue;

        MwPlanDoor *door =
            hang(plan, link, end,
                 link->path->len == 2 && end != chief ? MW_DOOR_ARCH : link->doors[end]);

        door->locked = locks && door->kind != MW_DOOR_ARCH;
        locks = locks && !door->locked;
    }
}

void
mw_plan_hang_doors(MwFloorPlan *plan)
{
    for (guint i = 0; i < plan->links->len; i++)
        if (((const MwPlanLink *)plan->links->pdata[i])->path)
            hang_link(plan, plan->links->pdata[i]);
}
