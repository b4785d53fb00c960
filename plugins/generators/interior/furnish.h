/* How the furniture of rooms is set out. */
#pragma once

#include "level.h"

typedef struct Piece Piece;

/* Sets out up to `count` of a piece, and returns how many found a place. */
typedef int Arrangement(Level *level, MwRect room, const Piece *piece, int count);

/* One line of a role. */
struct Piece {
    Arrangement *arrange;
    Thing thing;
    /* One for each `per` cells of the room, within these bounds; or `most` if `per` is 0. Where
     * the arrangement falls short of `least`, any wall will do. */
    int least, most, per;
    /* For rows: the cells in each, and between it and the next, across and down. */
    int length;
    MwPoint gap;
};

/* arrange.c */
Arrangement at_head, mid_wall, mid_sides, by_any_wall, lining_walls, lining_sides, spaced_on_walls,
    in_corners, in_middle, in_rows, in_colonnade;

/* Puts a row that runs east from `at`, if all of it fits. */
gboolean level_try_row(Level *level, MwPoint at, int length, Thing thing);
/* Drops `thing` in patches of up to `patch` cells, on about `percent` of the floor. Returns whether
 * any fell. */
gboolean level_scatter(Level *level, Thing thing, int percent, int patch);

#define RUBBLE_OPTION                                                                              \
    {                                                                                              \
        "rubble", MW_OPTION_INT, .fallback = "3", .max = 100,                                      \
                                 .help = "The percentage of the floor that gets rubble"            \
    }

/* roles.c */
void level_furnish(Level *level, MwRect room, Role role);
/* Furnishes the rooms that have no role yet: `main_room`, which may be NULL, as `main_role`; the
 * first of the others by the first of `roles`, and the rest by any. `roles` ends in ROLE_END. */
void level_furnish_rooms(Level *level, const Room *main_room, Role main_role, const Role *roles);
