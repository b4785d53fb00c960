/* Rooms by binary space partition. */
#include "halls.h"

/* In cells; a larger building has more rooms, not larger ones. */
#define LARGEST_MAIN_ROOM 200
#define LONGEST_ROOM 8

typedef struct {
    Level *level;
    /* Of a room's sides. */
    int least, longest;
    /* The main room holds this cell, and keeps this many cells and this short a side. */
    MwPoint entry;
    int main_cells, main_side;
    guint main_room;
} Splitter;

/* A wall across a room, and what lies on each side of it. */
typedef struct {
    MwRect wall, first, second;
} Cut;

void
level_raise_shell(Level *level, Code floor)
{
    level_fill(level, level_area(level), CODE_WALL);
    level_fill(level, level_inside(level), floor);
}

void
level_enter_from_south(Level *level, MwPoint landing)
{
    level_enter(level, (MwPoint){level->width / 2, level->height - 1}, landing);
}

void
level_raise_wall(Level *level, MwRect wall, int door)
{
    level_fill(level, wall, CODE_WALL);
    level_put(level,
              mw_point_step((MwPoint){wall.x, wall.y}, wall.width > 1 ? MW_EAST : MW_SOUTH, door),
              CODE_DOOR);
}

static Cut
make_cut(MwRect room, gboolean upright, int offset)
{
    int rest = (upright ? room.width : room.height) - offset - 1;

    if (upright)
        return (Cut){{room.x + offset, room.y, 1, room.height},
                     {room.x, room.y, offset, room.height},
                     {room.x + offset + 1, room.y, rest, room.height}};
    return (Cut){{room.x, room.y + offset, room.width, 1},
                 {room.x, room.y, room.width, offset},
                 {room.x, room.y + offset + 1, room.width, rest}};
}

static gboolean
ends_at_door(const Level *level, MwRect wall, gboolean upright)
{
    MwPoint start = {wall.x, wall.y};
    MwDirection along = upright ? MW_SOUTH : MW_EAST;

    return level_at(level, mw_point_step(start, along, -1)) == CODE_DOOR ||
           level_at(level, mw_point_step(start, along, wall.width * wall.height)) == CODE_DOOR;
}

static gboolean
spares_main_room(const Splitter *splitter, Cut cut, gboolean upright)
{
    MwRect kept = mw_rect_contains(cut.first, splitter->entry) ? cut.first : cut.second;

    return kept.width * kept.height >= splitter->main_cells &&
           (upright ? kept.width : kept.height) >= splitter->main_side &&
           (!upright || ABS(cut.wall.x - splitter->entry.x) > (splitter->main_side - 2) / 2);
}

static gboolean
find_cut(const Splitter *splitter, MwRect room, gboolean upright, Cut *cut)
{
    gboolean is_main = mw_rect_contains(room, splitter->entry);
    int length = upright ? room.width : room.height;
    /* No slivers, but for what is pared off the main room. */
    int least = MAX(splitter->least, is_main ? 0 : length / 3);
    int places = length - 2 * least;

    if (places < 1)
        return FALSE;

    int start = mw_rng_range(&splitter->level->layout, 0, places - 1);

    for (int i = 0; i < places; i++) {
        *cut = make_cut(room, upright, least + (start + i) % places);
        if (!ends_at_door(splitter->level, cut->wall, upright) &&
            (!is_main || spares_main_room(splitter, *cut, upright)))
            return TRUE;
    }
    return FALSE;
}

static void
split(Splitter *splitter, MwRect room)
{
    Level *level = splitter->level;
    gboolean is_main = mw_rect_contains(room, splitter->entry);
    gboolean upright =
        room.width == room.height ? mw_rng_chance(&level->layout, 1, 2) : room.width > room.height;
    int allowed = splitter->longest - mw_rng_range(&level->layout, 0, 1);
    Cut cut;

    if ((is_main || MAX(room.width, room.height) > allowed) &&
        (find_cut(splitter, room, upright, &cut) ||
         (is_main && find_cut(splitter, room, !upright, &cut)))) {
        level_raise_wall(level, cut.wall,
                         mw_rng_range(&level->layout, 0, cut.wall.width * cut.wall.height - 1));
        split(splitter, cut.first);
        split(splitter, cut.second);
        return;
    }
    if (is_main)
        splitter->main_room = level->rooms->len;
    level_add_room(level, room, ROLE_END);
}

const Room *
level_split(Level *level, MwRect area, int percent)
{
    int least = mw_job_int(level->job, "leastRoom");
    Splitter splitter = {
        .level = level,
        .least = least,
        .longest = MAX(2 * least + 1, MIN(MIN(level->width, level->height) / 3 + 3, LONGEST_ROOM)),
        /* A corner of the map is in no room. */
        .entry = percent ? (MwPoint){level->width / 2, area.y + area.height - 1} : (MwPoint){0},
        .main_cells = (int)MIN((gint64)area.width * area.height * percent / 100, LARGEST_MAIN_ROOM),
        .main_side = MAX(least, 3),
    };

    /* About four fifths of the side of a square, so that it is no corridor. */
    while ((splitter.main_side + 1) * (splitter.main_side + 1) * 3 <= splitter.main_cells * 2)
        splitter.main_side++;
    split(&splitter, area);
    return percent ? level_room(level, splitter.main_room) : NULL;
}
