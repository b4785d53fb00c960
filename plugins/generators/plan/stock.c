/* The traps, treasure, keys and creatures of each level. */
#include "plan.h"

static gboolean
is_counted(const Plan *plan, const MwPlanRoom *room, Tile tile)
{
    return plan->constraints[tile].amount == AMOUNT_EXACT ||
           (room && ((const Room *)room->user)->constraints[tile].amount == AMOUNT_EXACT);
}

/* A blueprint's chest is only furniture, unless the plan asks for treasure. */
static void
add_finds(const Plan *plan, MwFloorPlan *floor, const Room *room)
{
    for (guint i = 0; i < room->made->props->len; i++) {
        const MwPlanProp *placed = room_prop(room->made, i);
        Tile tile = tile_of_prop(placed->prop);

        if ((tile == TILE_TRAP || tile == TILE_TREASURE) &&
            (!room->made->blueprint || room->constraints[tile].amount ||
             plan->constraints[tile].amount))
            mw_plan_add_find(floor, tile == TILE_TRAP ? MW_FEATURE_TRAP : MW_FEATURE_TREASURE,
                             (MwPoint){placed->cells.x, placed->cells.y});
    }
}

/* What stocking adds to an exact count is taken back. */
static void
stock_level(const Plan *plan, const Level *level)
{
    MwFloorPlan *floor = level->graph.plan;
    guint finds = floor->finds->len;
    guint props[MOST_ROOMS];

    for (guint i = 0; i < level->rooms->len; i++)
        props[i] = mw_plan_room(floor, i)->props->len;
    mw_plan_stock(floor, mw_job_int(plan->job, "danger"));
    for (guint i = floor->finds->len; i-- > finds;) {
        const MwPlanFind *find = floor->finds->pdata[i];

        if ((find->kind == MW_FEATURE_TRAP && is_counted(plan, find->room, TILE_TRAP)) ||
            (find->kind == MW_FEATURE_TREASURE && is_counted(plan, find->room, TILE_TREASURE)))
            g_ptr_array_remove_index(floor->finds, i);
    }
    for (guint i = 0; i < level->rooms->len; i++) {
        MwPlanRoom *room = mw_plan_room(floor, i);

        while (room->props->len > props[i] && is_counted(plan, room, TILE_TREASURE))
            room_take(floor, room, room->props->len - 1);
    }
}

void
plan_stock(const Plan *plan)
{
    for (guint i = 0; i < plan->rooms->len; i++)
        add_finds(plan, room_floor(plan, room_at(plan->rooms, i)), room_at(plan->rooms, i));
    plan_add_keys(plan);
    for (guint i = 0; i < plan->levels->len && plan->setting; i++)
        stock_level(plan, plan->levels->pdata[i]);
}
