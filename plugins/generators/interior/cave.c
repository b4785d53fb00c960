/* One cavern on each level. */
#include "furnish.h"

#define LARGEST_POOL 4
/* A small cavern would often stay dry at the first. */
#define POOL_TRIES 4

/* Returns the cell of the cavern that is nearest to some point of the border. */
static MwPoint
find_outskirts(Level *level)
{
    const MwRect inside = level_inside(level);
    MwDirection side = mw_rng_range(&level->layout, MW_NORTH, MW_WEST);
    MwPoint aim = {0};
    MwPoint nearest = {0};
    int least = G_MAXINT;

    if (side == MW_NORTH || side == MW_SOUTH) {
        aim.x = mw_rng_range(&level->layout, 0, level->width - 1);
        aim.y = side == MW_NORTH ? 0 : level->height - 1;
    } else {
        aim.x = side == MW_WEST ? 0 : level->width - 1;
        aim.y = mw_rng_range(&level->layout, 0, level->height - 1);
    }
    MW_FOR_CELLS (at, inside) {
        int distance = ABS(at.x - aim.x) + ABS(at.y - aim.y);

        if (distance < least && level_at(level, at) == CODE_ROOM) {
            least = distance;
            nearest = at;
        }
    }
    return nearest;
}

static void
enter(Level *level)
{
    MwPoint at = find_outskirts(level);
    MwPoint landing = {CLAMP(at.x, 2, level->width - 3), CLAMP(at.y, 2, level->height - 3)};

    /* With floor all round them, the stairs cut nothing off. */
    if (level_is_behind_stairs(level))
        level_fill(level, (MwRect){landing.x - 1, landing.y - 1, 3, 3}, CODE_ROOM);
    level_enter_by_tunnel(level, at, landing);
}

static gboolean
cave_generate(MwJob *job, MwMap *map, GError **error)
{
    g_auto(Level) level = {.rough = TRUE};

    if (!level_begin(&level, job, map, SMALLEST_SIDE, error))
        return FALSE;
    mw_job_title(job, map, "cave");
    level_grow_cavern(&level);
    enter(&level);
    level_wrap_walls(&level);
    level_descend(&level, "cave");
    if (mw_job_int(job, "levels") == 1)
        level_hide_treasure(&level);
    for (int i = 0; i < POOL_TRIES; i++)
        if (level_scatter(&level, THING_POOL, mw_job_int(job, "pools"), LARGEST_POOL))
            break;
    level_scatter(&level, THING_RUBBLE, mw_job_int(job, "rubble"), 1);
    level_draw(&level, "cave");
    level_record(&level);
    return TRUE;
}

static const MwOption options[] = {
    LEVELS_OPTION,
    {"rock", MW_OPTION_INT, .fallback = "45", .max = 100,
     .help = "The percentage of cells that start as rock"},
    {"rounds", MW_OPTION_INT, .fallback = "4", .max = 20, .help = "Rounds of smoothing"},
    {"closes", MW_OPTION_INT, .fallback = "5", .min = 1, .max = 9,
     .help = "A cell with this many neighbours of rock, or more, turns to rock"},
    {"opens", MW_OPTION_INT, .fallback = "3", .max = 8,
     .help = "Any other with this many, or fewer, opens"},
    {"cover", MW_OPTION_INT, .fallback = "20", .max = 100,
     .help = "A cavern that covers less than this percentage of the map is grown again"},
    {"tries", MW_OPTION_INT, .fallback = "6", .min = 1, .max = 20,
     .help = "The most caverns to grow; the largest is kept"},
    {"pools", MW_OPTION_INT, .fallback = "4", .max = 100,
     .help = "The percentage of the floor that gets pools"},
    RUBBLE_OPTION,
    {0},
};

const MwPlugin cave_plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "cave",
    .version = 2,
    .summary = "A natural cavern, on one level or several, from 5x5 cells up",
    .options = options,
    .generate = cave_generate,
    .flags = MW_PLUGIN_REENTRANT,
};
