/* Makes all floors of a building or a castle in one job, so that what is asked for can be counted
 * over them. */
#include "building.h"

#include <mapwright/recorder.h>

/* How often it is laid out anew for furniture that does not fit. */
#define MOST_TRIES 5

static gboolean
has_cellar(const MwStoreys *storeys)
{
    return storeys->storeys[storeys->count - 1].level == MW_LEVEL_CELLAR;
}

/* A castle's prison is a dungeon of its own, unless rooms are asked for there. */
static gboolean
has_dungeon(const Building *building, const MwStoreys *storeys)
{
    return building->is_castle && building_has_floor_below(building) && !has_cellar(storeys) &&
           storeys->storeys[0].stairs.down.at.x;
}

static void
put_all_stairs(const Building *building, const MwStoreys *storeys, const MwStorey *storey)
{
    const MwStairwells *stairs = &storey->stairs;
    MwFloorPlan *plan = storey->plan;
    gboolean from_above = storey->level == 1 ? mw_job_approach(building->job)->way == MW_WAY_DOWN
                                             : storey->level == MW_LEVEL_CELLAR;

    mw_building_put_stairs(plan, stairs->back, from_above);
    mw_building_put_stairs(plan, stairs->up, TRUE);
    if (has_cellar(storeys) || has_dungeon(building, storeys))
        mw_building_put_stairs(plan, stairs->down, FALSE);
}

static gboolean
furnish(const Building *building, const MwStoreys *storeys, const MwContents *contents,
        GError **error)
{
    MwFloorPlan *plans[MW_MOST_STOREYS];

    for (guint i = 0; i < storeys->count; i++) {
        plans[i] = storeys->storeys[i].plan;
        plans[i]->keeper = floor_keeper(building->job);
        put_all_stairs(building, storeys, &storeys->storeys[i]);
        mw_building_put_counters(plans[i]);
    }
    if (!mw_storeys_hide_doors(storeys, FALSE, error))
        return FALSE;
    for (guint i = 0; i < storeys->count; i++)
        mw_plan_furnish(plans[i], &(MwDressing){-1, -1, -1});
    if (!mw_storeys_hide_doors(storeys, TRUE, error))
        return FALSE;
    for (guint i = 0; i < storeys->count && mw_job_bool(building->job, "ruined"); i++)
        mw_plan_ruin(plans[i]);
    return mw_contents_meet(contents, plans, storeys->count, error);
}

static MwStoreys *
lay_out_and_furnish(const Building *building, const MwPlanSetting *setting,
                    MwStoreysRequest *request, GError **error)
{
    g_autoptr(GError) first = NULL;

    for (; request->try_number < MOST_TRIES; request->try_number++) {
        g_autoptr(MwStoreys) storeys = mw_storeys_lay_out(setting, request, first ? NULL : error);

        if (!storeys && !first)
            return NULL;
        if (storeys && furnish(building, storeys, request->contents, first ? NULL : &first))
            return g_steal_pointer(&storeys);
    }
    g_propagate_error(error, g_steal_pointer(&first));
    return NULL;
}

/* The household keeps out of a ruin, and of a cellar that something else lives in. */
static gboolean
is_deserted(const MwStorey *storey)
{
    for (guint i = 0; i < storey->plan->rooms->len && storey->level == MW_LEVEL_CELLAR; i++) {
        const MwContents *contents = mw_plan_room(storey->plan, i)->contents;

        if (contents && contents->creatures->len)
            return TRUE;
    }
    return storey->plan->ruined;
}

/* Returns a new string: what a floor's title adds to the building's. */
static char *
label_of(const Building *building, const MwStoreys *storeys, const MwStorey *storey)
{
    if (storey->level == MW_LEVEL_CELLAR)
        return g_strdup(building->is_castle ? "dungeon" : "cellar");
    if (storeys->count - has_cellar(storeys) == 2)
        return g_strdup("upper floor");
    return g_strdup_printf("level %d", storey->level);
}

static MwMap *
add_map(const Building *building, const MwStoreys *storeys, const MwStorey *storey)
{
    g_autofree char *label = label_of(building, storeys, storey);
    g_autofree char *ending = g_strdelimit(g_strdup(label), " ", '-');
    g_autofree char *name = g_strconcat(building->map->name, "-", ending, NULL);
    MwMap *map = mw_job_add_map(building->job, name);

    map->title = g_strdup_printf("%s (%s)", building->map->title, label);
    mw_set_string(&map->environ, building->kind);
    mw_plan_draw(storey->plan, map);
    mw_plan_record(storey->plan, map, ending, &(int){0});
    mw_plan_write_key(storey->plan, map);
    return map;
}

static void
report_rooms(MwJob *job, const MwStoreys *storeys, MwMap *const *maps)
{
    JsonArray *list = mw_json_add_array(mw_job_report(job), "rooms");

    for (guint i = 0; i < storeys->requested->len; i++) {
        const MwRequestedRoom *room = &g_array_index(storeys->requested, MwRequestedRoom, i);

        if (!room->room->feature)
            continue;

        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "kind", room->request->kind);
        json_object_set_int_member(entry, "level", room->storey->level);
        json_object_set_string_member(entry, "map", maps[room->storey - storeys->storeys]->name);
        json_object_set_string_member(entry, "id", mw_feature_id(room->room->feature));
    }
}

static void
make_maps(const Building *building, const MwStoreys *storeys)
{
    MwMap *maps[MW_MOST_STOREYS] = {building->map};

    building_set_title(building);
    mw_set_string(&building->map->environ, building->kind);
    floor_finish(building->job, building->plan, building->map);
    for (guint i = 1; i < storeys->count; i++) {
        const MwStorey *storey = &storeys->storeys[i];
        MwMap *before = maps[storey->level == MW_LEVEL_CELLAR ? 0 : i - 1];

        maps[i] = add_map(building, storeys, storey);
        mw_map_add_link(maps[i], storey->plan->start, before->name);
        mw_map_add_link(before, storey->plan->start, maps[i]->name);
    }
    report_rooms(building->job, storeys, maps);
}

gboolean
building_generate_floors(Building *building, const MwPlanSetting *setting,
                         const MwBuildingRequest *sized, GError **error)
{
    MwJob *job = building->job;
    g_autoptr(GArray) rooms = building_read_rooms(job, error);
    g_autoptr(MwContents) contents = rooms ? mw_contents_read(mw_job_options(job), error) : NULL;

    if (!contents)
        return FALSE;

    MwStoreysRequest request = {*sized,
                                mw_job_int(job, "levels"),
                                !building->is_castle && building_has_floor_below(building),
                                (const MwRoomRequest *)rooms->data,
                                rooms->len,
                                contents};

    if (!mw_job_size(job, &(int){0}, &(int){0}))
        request.building.width = request.building.height = 0;
    /* A small house has no place for the stairs to a cellar that was only a chance. */
    else if (MIN(sized->width, sized->height) < USUAL_LEAST_PLAN)
        request.cellar &= floor_option(job, "cellar", 0) == 100;

    g_autoptr(MwStoreys) storeys = lay_out_and_furnish(building, setting, &request, error);

    if (!storeys)
        return FALSE;
    for (guint i = 0; i < storeys->count; i++)
        mw_plan_stock(storeys->storeys[i].plan,
                      is_deserted(&storeys->storeys[i]) ? 0 : mw_job_int(job, "danger"));
    building->plan = storeys->storeys[0].plan;
    building->stairs = storeys->storeys[0].stairs;
    make_maps(building, storeys);
    if (has_dungeon(building, storeys))
        building_add_floor_below(building);
    return TRUE;
}
