/* The way in, and the ways on to other maps. */
#include "level.h"

gboolean
level_is_behind_stairs(const Level *level)
{
    return mw_job_approach(level->job)->way != MW_WAY_IN;
}

void
level_enter(Level *level, MwPoint door, MwPoint landing)
{
    const MwApproach *approach = mw_job_approach(level->job);

    if (!level_is_behind_stairs(level)) {
        level->way_in = door;
        level_put(level, door, CODE_DOOR);
        return;
    }
    level->way_in = landing;
    level_set_thing(level, landing,
                    approach->way == MW_WAY_DOWN ? THING_STAIRS_UP : THING_STAIRS_DOWN);
    if (approach->parent)
        mw_map_add_link(level->map, landing, approach->parent);
}

void
level_enter_by_tunnel(Level *level, MwPoint from, MwPoint landing)
{
    const int distances[] = {
        [MW_NORTH] = from.y,
        [MW_EAST] = level->width - 1 - from.x,
        [MW_SOUTH] = level->height - 1 - from.y,
        [MW_WEST] = from.x,
    };
    MwDirection nearest = MW_NORTH;

    for (MwDirection side = MW_EAST; side <= MW_WEST; side++)
        if (distances[side] < distances[nearest])
            nearest = side;

    MwPoint door = mw_point_step(from, nearest, distances[nearest]);

    level->landing = level_is_behind_stairs(level) ? landing : from;
    if (!level_is_behind_stairs(level))
        level_dig(level, from, door);
    level_enter(level, door, landing);
}

void
level_add_stairs(Level *level, MwPoint at, Thing thing, MwSitePlan plan)
{
    if (!plan.width) {
        plan.width = level->width;
        plan.height = level->height;
    }
    plan.way = thing == THING_STAIRS_UP ? MW_WAY_UP : MW_WAY_DOWN;
    level_set_thing(level, at, thing);
    mw_map_add_link(level->map, at, mw_job_add_site(level->job, level->map, &plan));
}

void
level_descend(Level *level, const char *archetype)
{
    int below = mw_job_int(level->job, "levels") - 1;

    if (below == 0)
        return;

    g_autoptr(GList) names = json_object_get_members(mw_job_options(level->job));
    g_autoptr(JsonObject) options = json_object_new();
    g_autofree char *label = g_strdup_printf("level %d", mw_job_approach(level->job)->level + 1);

    /* By value, since threads may share no node. They are all whole numbers. */
    for (const GList *name = names; name; name = name->next)
        json_object_set_int_member(options, name->data, mw_job_int(level->job, name->data));
    json_object_set_int_member(options, "levels", below);
    level_add_stairs(level, level_find_farthest(level), THING_STAIRS_DOWN,
                     (MwSitePlan){archetype, .options = options, .label = label});
}
