/* Fixes what validation finds. docs/validation.md says how each rule is met. */
#include "repair.h"

/* One fix can lay bare a fault of another kind, such as stairs that lay under a wall. */
#define MOST_ROUNDS 8

static void
change_clear(gpointer data)
{
    g_free(((Change *)data)->from);
}

static void
repair_clear(Repair *repair)
{
    mw_grid_free(repair->cells);
    mw_grid_free(repair->pinned);
    mw_grid_free(repair->changed);
    mw_grid_free(repair->held);
    g_free(repair->floor_tag);
    g_clear_pointer(&repair->collisions, mw_collisions_free);
    g_clear_pointer(&repair->walk, mw_walk_map_free);
    g_clear_pointer(&repair->access, access_free);
    json_array_unref(repair->feature_changes);
    g_array_unref(repair->changes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Repair, repair_clear)

/* Before the rest, so that a lock whose tile was lost still counts. */
static gboolean
restore_tiles(Repair *repair, GError **error)
{
    if (!access_survey(repair, error))
        return FALSE;
    features_restore_doors(repair);
    if (!access_survey(repair, error))
        return FALSE;
    features_restore_floors(repair);
    return TRUE;
}

static gboolean
run_round(MwJob *job, Repair *repair, GError **error)
{
    fix_lone_doors(repair);
    if (!access_survey(repair, error) || !join_areas(repair, error) ||
        !access_survey(repair, error))
        return FALSE;
    fix_stairs(repair);
    /* After the joining, which may have led a corridor to an opening. */
    if (repair->indoors) {
        fix_gaps(repair);
        fix_enclosure(repair, mw_job_bool(job, "corners"));
    }
    fix_door_frames(repair);
    if (mw_job_bool(job, "deadEnds"))
        fix_dead_ends(repair);
    return TRUE;
}

static MwSetting
choose_setting(MwJob *job, const MwMap *map)
{
    const char *wanted = mw_job_string(job, "setting");

    if (!wanted)
        return mw_map_guess_setting(map);
    return g_str_equal(wanted, "indoor") ? MW_SETTING_INDOOR : MW_SETTING_OPEN_AIR;
}

static gboolean
repair_optimize(MwJob *job, MwMap *map, GError **error)
{
    MwSetting setting = choose_setting(job, map);
    g_auto(Repair) repair = {
        .map = map,
        .projection = mw_map_projection(map),
        .indoors = setting == MW_SETTING_INDOOR,
        .cells = mw_grid_new(),
        .pinned = mw_grid_new(),
        .held = mw_map_feature_cells(map),
        .floor_tag = mw_map_floor_tag(map),
        .feature_changes = json_array_new(),
        .changed = mw_grid_new(),
        .changes = g_array_new(FALSE, FALSE, sizeof(Change)),
    };

    g_array_set_clear_func(repair.changes, change_clear);
    tiles_survey(&repair);
    if (!restore_tiles(&repair, error))
        return FALSE;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        gsize writes = repair.writes;

        mw_job_progress(job, (double)round / MOST_ROUNDS, "repairing");
        if (!run_round(job, &repair, error))
            return FALSE;
        if (repair.writes == writes)
            break;
    }
    tiles_fit(&repair);
    /* New walls and floors must not have the map judged by the other setting's rules. */
    if (repair.writes && mw_map_guess_setting(map) != setting)
        map->setting = setting;
    /* In a map without features, a door's tile says all that there is to say. */
    if (map->features->len) {
        features_follow_tiles(&repair);
        if (!keys_move_before_locks(&repair, error))
            return FALSE;
    }

    g_autoptr(MwReport) after = mw_validate(map, setting, error);

    if (after)
        report_repair(job, &repair, after);
    return after != NULL;
}

static const MwOption options[] = {
    {"corners", MW_OPTION_BOOL, .fallback = "true", .help = "Add the corners that walls lack"},
    {"deadEnds", MW_OPTION_BOOL, .fallback = "false", .help = "Fill in passages that lead nowhere"},
    {"setting", .choices = (const char *const[]){"indoor", "open-air", NULL},
     .help = "The rules to meet; by default those that validation would choose"},
    {0},
};

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_OPTIMIZER,
    .id = "repair",
    .flags = MW_PLUGIN_CELLS_ONLY,
    .version = 1,
    .summary = "Fixes what validation finds with few changes, and lists them",
    .options = options,
    .optimize = repair_optimize,
};

MW_MODULE(&plugin);
