#include <mapwright/room-maker.h>

void
mw_plan_stock(MwFloorPlan *plan, int danger G_GNUC_UNUSED)
{
    for (guint i = 0; i < plan->links->len; i++) {
        MwPlanLink *link = plan->links->pdata[i];

        if (link->key_room && !link->key)
            link->key = mw_plan_add_find(plan, MW_FEATURE_KEY, mw_rect_middle(link->key_room->box));
    }
    if (plan->goal && !plan->levels_beyond)
        mw_plan_add_find(plan, MW_FEATURE_TREASURE, mw_rect_middle(plan->goal->box));
}

void
mw_plan_write_key(MwFloorPlan *plan G_GNUC_UNUSED, MwMap *map G_GNUC_UNUSED)
{
}
