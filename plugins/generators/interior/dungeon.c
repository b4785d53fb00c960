/* Rooms joined by corridors: a dungeon's levels, and cellars. */
#include "furnish.h"

#define USUAL_WIDTH 48
#define USUAL_HEIGHT 32
#define CELLS_PER_ROOM 230
#define SMALLEST_HALL 7

static gboolean
dig_out(Level *level, GError **error)
{
    int asked = mw_job_int(level->job, "rooms");

    level_place_rooms(level, asked ? asked : 3 + level->width * level->height / CELLS_PER_ROOM,
                      mw_job_int(level->job, "round"));
    if (level->rooms->len < (guint)asked)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "only %u of the %d rooms found a place in %dx%d cells; ask for a larger "
                       "size or fewer rooms",
                       level->rooms->len, asked, level->width, level->height);
    level_join_rooms(level, mw_job_int(level->job, "roomsPerLoop"));

    const Room *first = level_room(level, 0);
    MwRect floor = first->floor;

    level_enter_by_tunnel(level, first->hub,
                          (MwPoint){floor.x + floor.width / 2, floor.y + floor.height / 2});
    level_wrap_walls(level);
    return TRUE;
}

static void
raise_pillars(Level *level, int percent)
{
    for (guint i = 0; i < level->rooms->len; i++) {
        const Room *room = level_room(level, i);
        MwRect floor = room->floor;

        if (room->round || MIN(floor.width, floor.height) < SMALLEST_HALL ||
            !mw_rng_chance(&level->looks, percent, 100))
            continue;
        /* In from both ends, so that the rows are symmetrical. */
        for (int left = 1, right = floor.width - 2; left <= right && left + 1 != right;
             left += 2, right -= 2) {
            for (int corner = 0; corner < 4; corner++)
                level_try(level,
                          (MwPoint){floor.x + (corner % 2 ? right : left),
                                    floor.y + (corner / 2 ? floor.height - 2 : 1)},
                          THING_PILLAR);
        }
    }
}

/* By the thing in it that a party would notice most. */
static Role
role_of(const Level *level, const Room *room)
{
    Role role = room->round ? ROLE_ROUND_CHAMBER : ROLE_CHAMBER;

    if (mw_rect_contains(room->floor, level->landing))
        return ROLE_ENTRANCE;
    MW_FOR_CELLS (at, room->floor) {
        Thing thing = level_at(level, at) == CODE_ROOM ? level_thing(level, at) : THING_NONE;

        if (thing == THING_CHEST)
            return ROLE_TREASURE_ROOM;
        if (thing == THING_STAIRS_DOWN)
            return ROLE_STAIR_ROOM;
        if (thing == THING_PILLAR)
            role = ROLE_PILLARED_HALL;
    }
    return role;
}

static gboolean
dungeon_generate(MwJob *job, MwMap *map, GError **error)
{
    g_auto(Level) level = {.width = USUAL_WIDTH, .height = USUAL_HEIGHT};

    if (!level_begin(&level, job, map, SMALLEST_SIDE, error) || !dig_out(&level, error))
        return FALSE;
    mw_job_title(job, map, "dungeon");
    level_descend(&level, "dungeon");
    level_hang_doors(&level, mw_job_int(job, "doors"));
    raise_pillars(&level, mw_job_int(job, "pillars"));
    if (mw_job_int(job, "levels") == 1)
        level_hide_treasure(&level);
    level_scatter(&level, THING_RUBBLE, mw_job_int(job, "rubble"), 1);
    for (guint i = 0; i < level.rooms->len; i++)
        level_room(&level, i)->role = role_of(&level, level_room(&level, i));
    level_draw(&level, "dungeon");
    level_record(&level);
    return TRUE;
}

static gboolean
cellar_generate(MwJob *job, MwMap *map, GError **error)
{
    g_auto(Level) level = {0};

    if (!level_begin(&level, job, map, SMALLEST_SIDE, error) || !dig_out(&level, error))
        return FALSE;
    mw_job_title(job, map, "cellar");
    level_hang_doors(&level, mw_job_int(job, "doors"));
    level_hide_treasure(&level);
    level_furnish_rooms(&level, NULL, ROLE_END, (const Role[]){ROLE_STOREROOM, ROLE_END});
    level_scatter(&level, THING_RUBBLE, mw_job_int(job, "rubble"), 1);
    level_draw(&level, "cellar");
    level_record(&level);
    return TRUE;
}

/* A cellar has those from CELLAR_OPTIONS on. */
#define CELLAR_OPTIONS 2

static const MwOption options[] = {
    LEVELS_OPTION,
    {"pillars", MW_OPTION_INT, .fallback = "50", .max = 100,
     .help = "The percentage of large square rooms that get pillars"},
    [CELLAR_OPTIONS] = {"rooms", MW_OPTION_INT, .min = 1, .max = 100000,
                        .help = "Rooms on each level; by default they follow the area"},
    {"doors", MW_OPTION_INT, .fallback = "0", .max = 100,
     .help = "The percentage of the rooms' doorways that get a door"},
    {"round", MW_OPTION_INT, .fallback = "33", .max = 100,
     .help = "The percentage of rooms of 5x5 cells or more that are round"},
    {"roomsPerLoop", MW_OPTION_INT, .fallback = "7", .max = 1000,
     .help = "One more corridor, which makes a loop, for this many rooms; 0 for none"},
    RUBBLE_OPTION,
    {0},
};

const MwPlugin dungeon_plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "dungeon",
    .version = 3,
    .summary = "Rooms joined by corridors, from 5x5 cells up (default: 48x32)",
    .options = options,
    .generate = dungeon_generate,
    .flags = MW_PLUGIN_REENTRANT,
};

const MwPlugin cellar_plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "cellar",
    .version = 2,
    .summary = "Storerooms under a building, from 5x5 cells up",
    .options = &options[CELLAR_OPTIONS],
    .generate = cellar_generate,
    .flags = MW_PLUGIN_REENTRANT,
};
