/* The generator: a map for each level of a plan. */
#include "plan.h"

#include <mapwright/recorder.h>

static void
draw_level(const Plan *plan, Level *level, const char *theme)
{
    MwMap *map = level->map;
    MwRect extent = mw_grid_bounds(level->tiles);
    MwRect size = plan->bound.width ? plan->bound : extent;
    MwLayer *ground = mw_map_add_layer(map, MW_LAYER_TILES, "ground");
    MwLayer *things = mw_map_add_layer(map, MW_LAYER_TILES, "furnishings");
    MwPoint by = {(size.width - extent.width) / 2 - extent.x,
                  (size.height - extent.height) / 2 - extent.y};

    level_move(level, by);

    g_auto(MwGridIter) it = mw_grid_iter(level->tiles);

    while (mw_grid_next(&it))
        map_draw_tile(map, ground, things, (MwPoint){it.x, it.y}, it.cell);
    map->width = size.width;
    map->height = size.height;
    map->setting = MW_SETTING_INDOOR;
    map->has_start = TRUE;
    map->start = room_to_level(level->gate, level->way_in);
    mw_set_string(&map->environ, "dungeon");
    mw_set_string(&map->theme, theme);
    level_name_rooms(level);
}

static MwMap *
add_level_map(MwJob *job, const MwMap *top, int number)
{
    g_autofree char *name = g_strdup_printf("%s-level-%d", top->name, number);
    MwMap *map = mw_job_add_map(job, name);

    map->title = g_strdup_printf("%s (level %d)", top->title, number);
    return map;
}

static void
record_levels(const Plan *plan)
{
    const MwApproach *approach = mw_job_approach(plan->job);
    g_autofree char *top = mw_floor_name(approach->way, approach->level, mw_job_seed(plan->job));
    int number = 0;

    for (guint i = 0; i < plan->levels->len; i++) {
        Level *level = plan->levels->pdata[i];

        level->floor =
            i ? g_strdup_printf("%s%slevel%d", top ? top : "", top ? "-" : "", level->number)
              : g_strdup(top);
        level_record(plan, level, &number);
    }
    plan_record_locks(plan);
}

static int
upper_level(const Link *link)
{
    return MIN(link->ends[0]->level, link->ends[1]->level);
}

/* Returns whether another staircase leaves the same level, so that their ends could be confused. */
static gboolean
has_twin(const Plan *plan, const Link *link)
{
    for (guint i = 0; i < plan->links->len; i++) {
        const Link *other = link_at(plan->links, i);

        if (other != link && link_is_stairs(other) && upper_level(other) == upper_level(link))
            return TRUE;
    }
    return FALSE;
}

static void
link_stairs(const Plan *plan)
{
    const Level *top = plan_level(plan, 1);
    const char *parent = mw_job_approach(plan->job)->parent;

    if (parent && tile_is_stairs(plan->way_in))
        mw_map_add_link(top->map, top->map->start, parent);
    for (guint i = 0; i < plan->links->len; i++) {
        const Link *link = link_at(plan->links, i);

        for (int end = 0; end < 2 && link_is_stairs(link); end++) {
            MwMap *map = plan_level(plan, link->ends[end]->level)->map;
            MwPoint at = room_to_level(link->ends[end], link->stairs[end]);

            mw_map_add_link(map, at, plan_level(plan, link->ends[!end]->level)->map->name);
            if (has_twin(plan, link))
                json_object_set_int_member(mw_map_cell_notes(map, at), "stairway", i + 1);
        }
    }
}

gboolean
plan_generate(MwJob *job, MwMap *map, GError **error)
{
    static const Tile ways_in[] = {
        [MW_WAY_IN] = TILE_DOOR, [MW_WAY_DOWN] = TILE_STAIRS_UP, [MW_WAY_UP] = TILE_STAIRS_DOWN};
    g_autoptr(Plan) plan = plan_new(job, mw_job_seed(job));
    const char *theme = mw_job_string(job, "theme");
    const char *title = mw_job_string(job, "title");

    if (!mw_job_size_name(job))
        mw_job_size(job, &plan->bound.width, &plan->bound.height);
    plan->rises = mw_json_peek_bool(mw_job_options(job), "rises", FALSE);
    plan->way_in = ways_in[mw_job_approach(job)->way];
    if (!plan_check_version(job, error) || !mw_theme_find(theme, error) || !plan_build(plan, error))
        return FALSE;
    if (title)
        mw_set_string(&map->title, title);
    mw_job_title(job, map, "dungeon");
    for (guint i = 0; i < plan->levels->len; i++) {
        Level *level = plan->levels->pdata[i];

        level->map = i ? add_level_map(job, map, level->number) : map;
        draw_level(plan, level, theme);
    }
    link_stairs(plan);
    record_levels(plan);
    plan_report(plan);
    return TRUE;
}
