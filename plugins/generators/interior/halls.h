/* Interiors that are built, and fill their map. */
#pragma once

#include "furnish.h"

/* The least side of a building that has room for a fixed plan. */
#define SMALLEST_PLAN 8

/* split.c */

#define LEAST_ROOM_OPTION(usual)                                                                   \
    {                                                                                              \
        "leastRoom", MW_OPTION_INT, .fallback = (usual), .min = 2, .max = 20,                      \
                                    .help = "The shortest side of a room that a wall may leave"    \
    }

/* Lays a floor over the whole level, in a ring of wall. */
void level_raise_shell(Level *level, Code floor);
/* As level_enter(), with the door in the middle of the south wall. */
void level_enter_from_south(Level *level, MwPoint landing);
/* Draws a wall, one cell thick, with a door `door` cells along it. */
void level_raise_wall(Level *level, MwRect wall, int door);
/* Divides `area` by walls with doors, and adds the parts to the level's rooms. If `percent` is not
 * 0, the part at the middle of its south side is a main room, with about that share of it. Returns
 * the main room, which is valid until more are added, or NULL. */
const Room *level_split(Level *level, MwRect area, int percent);

/* plans.c */

/* A floor plan covers this much of the level, walls included; the rest is wings. */
typedef struct {
    MwRect area;
    /* The row of the wall before the back rooms, and of an inn's stairs. */
    int wall_row, stairs_row;
} Frame;

Frame level_frame(const Level *level);

/* A plan is built first, and furnished when the trapdoor has its place. */
typedef struct {
    void (*build)(Level *level, Frame frame);
    void (*furnish)(Level *level, Frame frame);
} Plan;

extern const Plan inn_plan, shop_plan, tavern_plan;

/* Walls off what the frame leaves of the level, and splits it into rooms. */
void level_add_wings(Level *level, Frame frame);

/* guest-floor.c: lays out the rooms over an inn, and the way in. */
void level_lay_guest_floor(Level *level);

/* environs.c */

typedef struct {
    Code floor;
    /* What the room behind the door is, and its percentage of the floor. */
    Role main_role;
    int main_share;
    Role roles[7];
    /* May be NULL. */
    const Plan *plan;
} Environ;

/* "castle", then those of buildings, then NULL. */
extern const char *const environ_names[];

/* Returns the static entry for one of those names. */
const Environ *environ_find(const char *name);
