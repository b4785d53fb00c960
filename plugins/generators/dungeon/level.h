/* One level of a dungeon, on its way from rooms to tiles.
 *
 * Rooms and corridors keep to a lattice of every other cell, so that a corridor never shaves the
 * wall off a room. On a side of even length, one line of the lattice is two cells wide. */
#pragma once

#include <mapwright/plugin.h>

typedef enum {
    CODE_VOID,
    CODE_WALL,
    CODE_DOOR,
    CODE_CORRIDOR,
    CODE_ROOM,
} Code;

typedef struct {
    /* On the lattice, and in cells. */
    MwRect slot, floor;
    /* The cell that corridors aim for. */
    MwPoint hub;
    gboolean round;
} Room;

typedef struct {
    int width, height;
    /* Of Code, row after row. */
    guint8 *codes;
    /* Of Room. The first holds the way in. */
    GArray *rooms;
    /* Furnishings draw on their own stream, so that changing them moves no wall. */
    MwRng layout, looks;
    /* The door in the border, or the stairs up. */
    MwPoint way_in;
} Level;

static inline Code
level_at(const Level *level, MwPoint at)
{
    return mw_rect_contains((MwRect){0, 0, level->width, level->height}, at)
               ? level->codes[(gsize)at.y * level->width + at.x]
               : CODE_VOID;
}

static inline void
level_put(Level *level, MwPoint at, Code code)
{
    level->codes[(gsize)at.y * level->width + at.x] = code;
}

static inline Room *
level_room(const Level *level, guint index)
{
    return &g_array_index(level->rooms, Room, index);
}

/* rooms.c: places up to `wanted` rooms, and at least one. */
void level_place_rooms(Level *level, int wanted);

/* corridors.c */
void level_join_rooms(Level *level);
void level_cut_entrance(Level *level);

/* finish.c */
void level_wrap_walls(Level *level);
void level_hang_doors(Level *level, int percent);

/* Draws and furnishes the level. `above` and `below` name the levels that stairs lead to, if any.
 */
void level_draw(Level *level, MwMap *map, const char *above, const char *below);
