/* Rooms joined by corridors, on one level or several. */
#include "level.h"

/* A room of three by three, in which stairs or a chest can be walked round, and its wall. */
#define SMALLEST_SIDE 5
#define USUAL_WIDTH 48
#define USUAL_HEIGHT 32
#define CELLS_PER_ROOM 230

static void
level_clear(Level *level)
{
    g_free(level->codes);
    g_array_unref(level->rooms);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Level, level_clear)

static MwRng
level_stream(MwJob *job, const char *purpose, int number)
{
    g_autofree char *name = g_strdup_printf("%s %d", purpose, number);

    return mw_rng(mw_job_seed(job), name);
}

static gboolean
make_level(MwJob *job, MwMap *const *maps, int number, MwRect size, GError **error)
{
    int asked = mw_job_int(job, "rooms");
    g_auto(Level) level = {
        .width = size.width,
        .height = size.height,
        .codes = g_malloc0((gsize)size.width * size.height),
        .rooms = g_array_new(FALSE, FALSE, sizeof(Room)),
        .layout = level_stream(job, "layout", number),
        .looks = level_stream(job, "looks", number),
    };

    level_place_rooms(&level, asked ? asked : 3 + size.width * size.height / CELLS_PER_ROOM);
    if (level.rooms->len < (guint)asked)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "only %u of the %d rooms found a place in %dx%d cells; ask for a larger "
                       "size or fewer rooms",
                       level.rooms->len, asked, size.width, size.height);
    level_join_rooms(&level);

    MwRect first = level_room(&level, 0)->floor;

    if (number == 0)
        level_cut_entrance(&level);
    else
        level.way_in = (MwPoint){first.x + first.width / 2, first.y + first.height / 2};
    level_wrap_walls(&level);
    level_hang_doors(&level, mw_job_int(job, "doors"));
    level_draw(&level, maps[number], number ? maps[number - 1]->name : NULL,
               maps[number + 1] ? maps[number + 1]->name : NULL);
    return TRUE;
}

static gboolean
dungeon_generate(MwJob *job, MwMap *map, GError **error)
{
    int levels = mw_job_int(job, "levels");
    g_autofree MwMap **maps = g_new0(MwMap *, levels + 1);
    MwRect size = {0, 0, USUAL_WIDTH, USUAL_HEIGHT};

    mw_job_size(job, &size.width, &size.height);
    if (MIN(size.width, size.height) < SMALLEST_SIDE)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "%dx%d is too small: one room and its walls need at least %dx%d cells",
                       size.width, size.height, SMALLEST_SIDE, SMALLEST_SIDE);
    maps[0] = map;
    for (int i = 1; i < levels; i++) {
        g_autofree char *name = g_strdup_printf("%s-level-%d", map->name, i + 1);

        maps[i] = mw_job_add_map(job, name);
    }
    for (int i = 0; i < levels; i++) {
        mw_job_progress(job, (double)i / levels, "digging");
        if (!make_level(job, maps, i, size, error))
            return FALSE;
    }
    return TRUE;
}

static const MwOption options[] = {
    {"levels", MW_OPTION_INT, .fallback = "1", .min = 1, .max = 10,
     .help = "Levels, joined by stairs; each is a map"},
    {"rooms", MW_OPTION_INT, .min = 1, .max = 100000,
     .help = "Rooms on each level; by default they follow the area"},
    {"doors", MW_OPTION_INT, .fallback = "0", .max = 100,
     .help = "The percentage of the rooms' doorways that get a door"},
    {0},
};

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "dungeon",
    .version = 1,
    .summary = "Rooms joined by corridors, from 5x5 cells up (default: 48x32)",
    .options = options,
    .generate = dungeon_generate,
};

MW_MODULE(&plugin);
