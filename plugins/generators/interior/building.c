/* The inside of a town's building, laid out by its environ. */
#include "halls.h"

/* The place is kept either way, so that a cellar moves no furniture. */
static void
cut_trapdoor(Level *level)
{
    MwRng rng = mw_rng(mw_job_seed(level->job), "cellar");
    MwPoint at = level_find_farthest(level);
    int side = mw_preset_side("small");

    if (mw_rng_chance(&rng, mw_job_int(level->job, "cellar"), 100))
        level_add_stairs(level, at, THING_TRAPDOOR, (MwSitePlan){"cellar", side, side});
    else
        level_set_thing(level, at, THING_NO_TRAPDOOR);
}

static void
follow_plan(Level *level, const Environ *kind)
{
    Frame frame = level_frame(level);

    kind->plan->build(level, frame);
    level_add_wings(level, frame);
    cut_trapdoor(level);
    kind->plan->furnish(level, frame);
    level_furnish_rooms(level, NULL, ROLE_END, kind->roles);
}

static void
split_up(Level *level, const Environ *kind)
{
    level_enter_from_south(level, (MwPoint){1, level->height - 2});

    const Room *main_room = level_split(level, level_inside(level), kind->main_share);

    cut_trapdoor(level);
    level_furnish_rooms(level, main_room, kind->main_role, kind->roles);
}

static gboolean
building_generate(MwJob *job, MwMap *map, GError **error)
{
    const char *name = mw_job_string(job, "environ");
    const Environ *kind = environ_find(name);
    g_auto(Level) level = {.lit = TRUE};

    if (!level_begin(&level, job, map, SMALLEST_SIDE, error))
        return FALSE;
    mw_job_title(job, map, name);
    level_raise_shell(&level, kind->floor);
    if (kind->plan && MIN(level.width, level.height) >= mw_job_int(job, "leastPlan"))
        follow_plan(&level, kind);
    else
        split_up(&level, kind);
    level_draw(&level, name);
    level_record(&level);
    return TRUE;
}

static const MwOption options[] = {
    {"environ", .fallback = "house", .choices = &environ_names[1], .help = "The kind of building"},
    {"cellar", MW_OPTION_INT, .fallback = "30", .max = 100,
     .help = "The chance of a cellar, in percent"},
    LEAST_ROOM_OPTION("2"),
    {"leastPlan", MW_OPTION_INT, .fallback = G_STRINGIFY(SMALLEST_PLAN), .min = SMALLEST_PLAN,
     .max = MW_MAX_GENERATED_SIDE,
     .help = "The shortest side at which an inn, a shop or a tavern follows its floor plan"},
    {0},
};

const MwPlugin building_plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "building",
    .version = 2,
    .summary = "The inside of an inn, a shop, a temple, a house or the like, from 5x5 cells up",
    .options = options,
    .generate = building_generate,
    .flags = MW_PLUGIN_REENTRANT,
};
