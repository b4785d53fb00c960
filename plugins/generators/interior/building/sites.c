/* A building's title, and the floors above and below it that are sites. */
#include "building.h"

gboolean
building_has_floor_below(const Building *building)
{
    MwRng rng = mw_rng(mw_job_seed(building->job), "cellar");

    return building->is_castle ? mw_job_int(building->job, "dungeon") > 0
                               : mw_rng_chance(&rng, mw_job_int(building->job, "cellar"), 100);
}

/* Takes over `options`. */
static void
add_floor(const Building *building, MwPoint at, const char *archetype, JsonObject *options,
          const char *label)
{
    const MwFloorPlan *plan = building->plan;
    MwWay way = mw_steps_between(at, building->stairs.up.at) ? MW_WAY_DOWN : MW_WAY_UP;
    const MwSitePlan site = {archetype, plan->width, plan->height, options, way, label};

    floor_pass_on(plan, at, options);
    mw_map_add_link(building->map, at, mw_job_add_site(building->job, building->map, &site));
    json_object_unref(options);
}

void
building_add_upper_floor(const Building *building)
{
    MwJob *job = building->job;
    JsonObject *options = json_object_new();

    json_object_set_string_member(options, "environ", building->kind);
    if (mw_job_string(job, "setting"))
        json_object_set_string_member(options, "setting", mw_job_string(job, "setting"));
    for (const char *const *name = (const char *const[]){"footprint", "door", NULL}; *name; name++)
        if (mw_json_member(mw_job_options(job), *name))
            json_object_set_member(options, *name,
                                   json_node_copy(mw_json_member(mw_job_options(job), *name)));
    json_object_set_int_member(options, "attempt", building->stairs.attempt);
    json_object_set_int_member(options, "leastRoom", mw_job_int(job, "leastRoom"));
    json_object_set_int_member(options, "danger", mw_job_int(job, "danger"));
    add_floor(building, building->stairs.up.at, "upper-floor", options, "upper floor");
}

/* What is counted is all in the floors above. */
static void
rule_out_counted(const MwContents *contents, JsonObject *options)
{
    JsonObject *features = json_object_new();

    for (guint i = 0; i < contents->things->len; i++) {
        const MwWantedThing *wanted = &g_array_index(contents->things, MwWantedThing, i);

        if (wanted->amount == MW_AMOUNT_EXACT)
            json_object_set_int_member(features, wanted->name, 0);
    }
    json_object_set_object_member(options, "features", features);
}

static void
keep_under_roof(const Building *building, JsonObject *options)
{
    const MwFloorPlan *plan = building->plan;
    MwRect block = mw_footprint_block_at(building->footprint, plan->width, plan->height,
                                         building->stairs.down.at);
    const int sides[] = {block.x, block.y, block.width, block.height};
    JsonArray *list = mw_json_add_array(options, "under");

    for (guint i = 0; i < G_N_ELEMENTS(sides); i++)
        json_array_add_int_element(list, sides[i]);
}

void
building_add_floor_below(const Building *building)
{
    const char *archetype = building->is_castle ? "dungeon" : "cellar";
    JsonObject *options = json_object_new();
    const MwContents *contents = building->plan->contents;
    int danger = building->plan->ruined || (contents && contents->creatures->len)
                     ? 0
                     : mw_job_int(building->job, "danger");

    if (building->is_castle) {
        json_object_set_string_member(options, "setting", "prison");
        json_object_set_int_member(options, "levels", mw_job_int(building->job, "dungeon"));
    }
    if (!building->is_castle && building->footprint)
        keep_under_roof(building, options);
    if (contents)
        rule_out_counted(contents, options);
    /* Little lurks under a house that is lived in. */
    json_object_set_int_member(options, "danger", building->is_castle ? danger : danger * 3 / 10);
    add_floor(building, building->stairs.down.at, archetype, options, archetype);
}

/* From the list in data/names.json that names such a place. */
void
building_set_title(const Building *building)
{
    static const char *const lists[][2] = {
        {"smithy", "blacksmith"}, {"stable", "stables"}, {"mill", "watermill"}};
    const char *list = building->kind;

    for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
        if (g_str_equal(building->kind, lists[i][0]))
            list = lists[i][1];
    mw_job_title(building->job, building->map, list);
}
