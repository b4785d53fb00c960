/* A keep's ground floor, and the upper floors of keeps and inns. */
#include "halls.h"

/* Leaves the throne, the door and three staircases out of each other's way. */
#define SMALLEST_CASTLE 7

/* Where the stairs between the two floors are. No inner wall or door comes near a corner of the
 * shell, so stairs there cut nothing off. */
static const MwPoint stairwell = {1, 1};

static const Room *
find_largest(const Level *level)
{
    const Room *largest = level_room(level, 0);

    for (guint i = 1; i < level->rooms->len; i++) {
        const Room *room = level_room(level, i);

        if (room->floor.width * room->floor.height > largest->floor.width * largest->floor.height)
            largest = room;
    }
    return largest;
}

/* In the last room, which holds the shell's south-east corner, and in a corner if one will do. */
static MwPoint
find_dungeon_stairs(const Level *level)
{
    MwRect room = level_room(level, level->rooms->len - 1)->floor;

    for (int corner = 3; corner >= 0; corner--) {
        MwPoint at = {room.x + corner % 2 * (room.width - 1),
                      room.y + corner / 2 * (room.height - 1)};

        if (level_fits(level, at, THING_STAIRS_DOWN))
            return at;
    }
    return level_find_farthest(level);
}

static void
add_floors(Level *level)
{
    g_autoptr(JsonObject) above = json_object_new();
    g_autoptr(JsonObject) below = json_object_new();
    int levels = mw_job_int(level->job, "dungeon");

    json_object_set_int_member(above, "leastRoom", mw_job_int(level->job, "leastRoom"));
    json_object_set_int_member(below, "levels", levels);
    level_add_stairs(level, stairwell, THING_STAIRS_UP,
                     (MwSitePlan){"upper-floor", .options = above, .label = "upper floor"});
    if (levels > 0)
        level_add_stairs(level, find_dungeon_stairs(level), THING_STAIRS_DOWN,
                         (MwSitePlan){"dungeon", .options = below, .label = "dungeon"});
}

static gboolean
castle_generate(MwJob *job, MwMap *map, GError **error)
{
    const Environ *castle = environ_find("castle");
    g_auto(Level) level = {.lit = TRUE};

    if (!level_begin(&level, job, map, SMALLEST_CASTLE, error))
        return FALSE;
    mw_job_title(job, map, "castle");
    level_raise_shell(&level, castle->floor);
    level_enter_from_south(&level, (MwPoint){1, level.height - 2});
    level_split(&level, level_inside(&level), castle->main_share);
    add_floors(&level);
    level_furnish_rooms(&level, find_largest(&level), castle->main_role, castle->roles);
    level_draw(&level, "castle");
    level_record(&level);
    return TRUE;
}

static gboolean
upper_floor_generate(MwJob *job, MwMap *map, GError **error)
{
    static const Role chambers[] = {ROLE_BEDROOM, ROLE_BEDROOM,   ROLE_BEDROOM, ROLE_LIBRARY,
                                    ROLE_DINING,  ROLE_STOREROOM, ROLE_CHAPEL,  ROLE_END};
    static const Role guest_rooms[] = {ROLE_GUEST_ROOM, ROLE_END};
    const char *kind = mw_job_string(job, "environ");
    gboolean inn = g_str_equal(kind, "inn");
    g_auto(Level) level = {.lit = TRUE};

    if (!level_begin(&level, job, map, inn ? SMALLEST_PLAN : SMALLEST_SIDE, error))
        return FALSE;
    mw_job_title(job, map, "upper-floor");
    if (inn) {
        level_lay_guest_floor(&level);
    } else {
        level_raise_shell(&level, environ_find(kind)->floor);
        level_enter_from_south(&level, stairwell);
        level_split(&level, level_inside(&level), 0);
    }
    level_furnish_rooms(&level, NULL, ROLE_END, inn ? guest_rooms : chambers);
    level_draw(&level, kind);
    level_record(&level);
    return TRUE;
}

static const MwOption castle_options[] = {
    LEAST_ROOM_OPTION("3"),
    {"dungeon", MW_OPTION_INT, .fallback = "1", .max = 9, .help = "Levels of dungeon below it"},
    {0},
};

static const MwOption upper_floor_options[] = {
    {"environ", .fallback = "castle", .choices = environ_names,
     .help = "What it is the upper floor of; an inn's has guest rooms along a corridor"},
    LEAST_ROOM_OPTION("3"),
    {0},
};

const MwPlugin castle_plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "castle",
    .version = 2,
    .summary = "A keep with a throne room, an upper floor and a dungeon, from 7x7 cells up",
    .options = castle_options,
    .generate = castle_generate,
    .flags = MW_PLUGIN_REENTRANT,
};

const MwPlugin upper_floor_plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "upper-floor",
    .version = 2,
    .summary = "A castle's chambers, from 5x5 cells up, or an inn's guest rooms, from 8x8",
    .options = upper_floor_options,
    .generate = upper_floor_generate,
    .flags = MW_PLUGIN_REENTRANT,
};
