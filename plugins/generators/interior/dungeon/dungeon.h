/* A dungeon, a cave or a cellar, while its route is designed and laid out. */
#pragma once

#include "../floor-job.h"

#include <mapwright/layout.h>

/* A room of three by three, in which stairs or a chest can be walked round. */
#define SMALLEST_ROOM 3
/* The cells of map to a room at which rooms have their full sizes. */
#define USUAL_SPACE 110
/* A map with this many cells to a room holds only the smallest, and with fewer has closets too. */
#define LEAST_SPACE 30
/* A small map holds more rooms than its area says, since they shrink. */
#define SPARE_CELLS 175
/* Of MwErosion. */
#define USUAL_ROCK 45
#define USUAL_ROUNDS 4
#define USUAL_CLOSES 5
#define USUAL_OPENS 3

/* What is asked for, by the options or else by the setting and the size. */
typedef struct {
    const MwPlanSetting *setting;
    int width, height;
    /* The map is cut down to what it holds. */
    gboolean crops;
    int rooms, loops, locks, secrets;
    /* In percent. */
    int doors, round, caverns;
    /* The cells of map to a room. */
    int space;
    int levels;
    /* How it is reached, and if by stairs where those back are. */
    MwWay way;
    MwPoint landing;
    /* Its way in is a cave's mouth, and it has no doors. */
    gboolean natural;
    /* The route runs straight, and most rooms off it come in pairs. */
    gboolean formal;
    /* Its rooms are rectangles, unless they are round. */
    gboolean plain;
    MwErosion erosion;
} Brief;

typedef struct {
    const Brief *brief;
    MwFloorPlan *plan;
    MwLayout *layout;
    MwRng rng;
    /* The rooms from the entrance to the goal, and the links between them that are locked. */
    GPtrArray *route, *gates;
    /* What it has so far. Passages are no rooms. */
    int rooms, loops, locks, secrets;
    /* The stairs to the next level. */
    MwPoint stairs;
} Dungeon;

/* rooms.c */

/* Returns a room for that role that is not yet in the plan, with a shape and a size. `squeeze` runs
 * from 0, for its full size, to MOST_SQUEEZE, for the least. */
MwPlanRoom dungeon_draft_room(Dungeon *dungeon, MwRoomRole role, int squeeze);
#define MOST_SQUEEZE 3

/* Returns a query for the spots of a draft, with the corridors that suit the two rooms. */
MwSpotQuery dungeon_spot_query(const Dungeon *dungeon, const MwPlanRoom *draft,
                               const MwPlanRoom *parent, int squeeze);

/* Adds the draft to the plan at a spot, in the zone of its parent, and returns it. */
MwPlanRoom *dungeon_settle(Dungeon *dungeon, const MwPlanRoom *draft, MwPlanRoom *parent,
                           const MwSpot *spot);

/* Takes the last room out again. */
void dungeon_undo(Dungeon *dungeon);

/* Returns the link by which a room was added; NULL for the entrance. */
static inline MwPlanLink *
room_way_in(const MwPlanRoom *room)
{
    return room->index ? room->links->pdata[0] : NULL;
}

/* The stages, in their order. */

/* ways.c: the first room with the way in, and the stairs on from the last of the route. */
void dungeon_enter(Dungeon *dungeon);
void dungeon_descend(Dungeon *dungeon);

/* route.c: the rooms from the entrance to the goal, their zones, and a long way round. */
void dungeon_lay_route(Dungeon *dungeon);

/* wings.c: all other rooms, the secret ones too. */
void dungeon_add_wings(Dungeon *dungeon);

/* loops.c */
void dungeon_add_loops(Dungeon *dungeon);

/* locks.c: what hangs in each doorway, and where the keys lie. */
void dungeon_choose_doors(Dungeon *dungeon);

/* brief.c: reads the job's options. `title` is the map's, if it has one yet. */
gboolean dungeon_read_brief(MwJob *job, const char *archetype, const char *title, Brief *brief,
                            GError **error);

/* generate.c */
gboolean dungeon_generate(MwJob *job, MwMap *map, const char *archetype, GError **error);
