/* Makes one floor of a building or a castle, stage by stage. */
#include "building.h"

#define SMALLEST_BUILDING 5
/* Leaves the throne, the gate and three staircases out of each other's way. */
#define SMALLEST_CASTLE 7

static int
castle_side(const char *preset)
{
    static const struct {
        const char *name;
        int side;
    } presets[] = {{"small", 23}, {"medium", 35}, {"large", 43}, {"huge", 51}, {"vast", 63}};
    guint i = 0;

    while (i + 1 < G_N_ELEMENTS(presets) && g_ascii_strcasecmp(preset, presets[i].name) != 0)
        i++;
    return presets[i].side;
}

static gboolean
read_size(const Building *building, MwBuildingRequest *request, GError **error)
{
    gboolean sized = mw_job_size(building->job, &request->width, &request->height);
    const char *preset = sized ? mw_job_size_name(building->job) : "medium";
    gboolean keep = building->is_castle && !request->upper;
    int least = keep ? SMALLEST_CASTLE : SMALLEST_BUILDING;

    if (preset)
        request->width = request->height = keep ? castle_side(preset) : mw_preset_side(preset);
    if (MIN(request->width, request->height) < least)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "%dx%d is too small: one room and its walls need at least %dx%d cells",
                       request->width, request->height, least, least);
    return TRUE;
}

/* Sites that release 0.1.0 stored have no `landing`. This is where it put the stairs below. */
static MwPoint
usual_landing(const Building *building, int width, int height)
{
    if (!g_str_equal(building->kind, "inn"))
        return (MwPoint){1, 1};
    return (MwPoint){width - 2, height > 48 ? height - 13 : height / 2};
}

static gboolean
read_request(const Building *building, MwBuildingRequest *request, GError **error)
{
    MwJob *job = building->job;

    request->seed = mw_job_seed(job);
    request->story_seed = floor_story_seed(job);
    request->least_room = mw_job_int(job, "leastRoom");
    request->least_plan = floor_option(job, "leastPlan", USUAL_LEAST_PLAN);
    request->attempt = floor_option(job, "attempt", 0);
    request->by_stairs = mw_job_approach(job)->way != MW_WAY_IN;
    request->alone = request->by_stairs && !mw_json_member(mw_job_options(job), "storySeed");
    if (!read_size(building, request, error))
        return FALSE;
    if (request->alone)
        request->landing = usual_landing(building, request->width, request->height);
    return floor_read_landing(job, (MwRect){1, 1, request->width - 2, request->height - 2},
                              &request->landing, error);
}

static const MwPlanSetting *
find_setting(const Building *building, GError **error)
{
    const char *name = mw_job_string(building->job, "setting");

    /* The setting `temple` is a dungeon's. */
    if (!name)
        name = g_str_equal(building->kind, "temple") ? "temple-building" : building->kind;
    return mw_job_plan_setting(building->job, name, error);
}

/* The way down is there while the rooms are furnished, so that having it moves no furniture. */
static void
furnish(const Building *building, gboolean below)
{
    MwFloorPlan *plan = building->plan;
    MwStairwell down = building->stairs.down;

    mw_building_put_stairs(plan, building->stairs.back,
                           mw_job_approach(building->job)->way == MW_WAY_DOWN);
    mw_building_put_stairs(plan, building->stairs.up, TRUE);
    if (building->is_castle)
        mw_building_put_stairs(plan, down, FALSE);
    else if (down.at.x)
        mw_plan_put_stairs(plan, mw_prop_find("trapdoor"), down.at, down.back);

    MwPlanRoom *room = mw_plan_room_at(plan, down.at);
    guint index = room ? room->props->len - 1 : 0;

    mw_building_put_counters(plan);
    mw_plan_furnish(plan, &(MwDressing){-1, -1, -1});
    if (room && !below) {
        g_array_remove_index(room->props, index);
        mw_plan_cell(plan, down.at)->prop = 0;
        mw_plan_cell(plan, down.at)->marks = MW_MARK_CLEAR;
    }
}

gboolean
building_generate(MwJob *job, MwMap *map, const char *kind, gboolean upper, GError **error)
{
    Building building = {job, map, kind, g_str_equal(kind, "castle")};
    MwBuildingRequest request = {.upper = upper};
    const MwPlanSetting *setting =
        read_request(&building, &request, error) ? find_setting(&building, error) : NULL;
    g_autoptr(MwProgramme) programme = setting ? mw_programme_get(setting, error) : NULL;
    g_autoptr(MwFootprint) footprint = NULL;

    if (!programme || !floor_check_keeper(job, error) ||
        (building_has_footprint(job) &&
         !(footprint = building_read_footprint(job, programme, &request, error))))
        return FALSE;
    building.footprint = footprint;
    if (!upper && (building_is_requested(job) || mw_programme_has_levels(programme)))
        return building_generate_floors(&building, setting, &request, error);

    g_autoptr(MwFloorPlan) plan = mw_building_lay_out(programme, &request, &building.stairs, error);

    if (!plan)
        return FALSE;
    building.plan = plan;
    plan->keeper = floor_keeper(job);

    gboolean below = !upper && building_has_floor_below(&building);

    if (below && !building.stairs.down.at.x)
        return mw_fail(
            error, MW_ERROR_INVALID_INPUT,
            "%dx%d cells leave no place for the way down; ask for a larger size, or for %s=0",
            plan->width, plan->height, building.is_castle ? "dungeon" : "cellar");

    furnish(&building, below);
    mw_plan_stock(plan, mw_job_int(job, "danger"));
    if (upper)
        mw_job_title(job, map, "upper-floor");
    else
        building_set_title(&building);
    mw_set_string(&map->environ, kind);
    floor_finish(job, plan, map);
    if (building.stairs.up.at.x)
        building_add_upper_floor(&building);
    if (below)
        building_add_floor_below(&building);
    return TRUE;
}
