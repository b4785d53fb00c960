/* Makes one level of a dungeon, a cave or a cellar, stage by stage. */
#include "dungeon.h"

#include <mapwright/graph-layout.h>

/* The next level has this one's size and options, and its stairs back lie under these. */
static void
add_next_level(MwJob *job, MwMap *map, const Dungeon *dungeon, const char *archetype)
{
    const MwFloorPlan *plan = dungeon->plan;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *label = g_strdup_printf("level %d", plan->level + 1);

    mw_json_append_object(text, mw_job_options(job));

    /* A copy, since threads may share no node. */
    g_autoptr(JsonObject) options = mw_json_parse_own(text->str, text->len, NULL);

    json_object_set_int_member(options, "levels", plan->levels_beyond);
    if (g_str_equal(archetype, "dungeon") && !mw_json_member(options, "setting"))
        json_object_set_string_member(options, "setting", plan->setting->name);
    floor_pass_on(plan, dungeon->stairs, options);
    if (dungeon->brief->crops && !mw_json_member(options, "rooms"))
        json_object_set_int_member(options, "cellsPerRoom",
                                   (plan->width * plan->height + SPARE_CELLS) / dungeon->rooms);
    mw_map_add_link(map, dungeon->stairs,
                    mw_job_add_site(job, map,
                                    &(MwSitePlan){archetype, plan->width, plan->height, options,
                                                  MW_WAY_DOWN, label}));
}

gboolean
dungeon_generate(MwJob *job, MwMap *map, const char *archetype, GError **error)
{
    g_auto(Request) request = {0};
    g_auto(Dungeon) dungeon = {0};
    MwDressing dressing = dungeon_dressing(job);
    Brief brief = {0};

    if (!dungeon_read_brief(job, archetype, map->title, &brief, &request, error))
        return FALSE;
    if (brief.request)
        return dungeon_generate_levels(job, &brief, &request, map, archetype, error);
    if (!dungeon_find_layout(job, &brief, &dungeon, error))
        return FALSE;

    MwFloorPlan *plan = dungeon.plan;

    if (brief.crops)
        dungeon_crop(&dungeon, mw_plan_extent(plan));
    if (brief.map.width)
        mw_plan_reframe(plan, brief.map);
    mw_plan_choose_rooms(plan);
    mw_plan_furnish(plan, &dressing);
    mw_plan_stock(plan, mw_job_int(job, "danger"));
    floor_finish(job, plan, map);
    dungeon_label_map(job, &dungeon, map, archetype);
    if (plan->levels_beyond)
        add_next_level(job, map, &dungeon, archetype);
    return TRUE;
}
