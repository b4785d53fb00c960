/* A dungeon, a cave or a cellar, while its route is designed and laid out. */
#pragma once

#include "../floor-job.h"
#include "request.h"

#include <mapwright/layout.h>

/* A room of three by three, in which stairs or a chest can be walked round. */
#define SMALLEST_ROOM 3
/* The cells of map to a room at which rooms have their full sizes. */
#define USUAL_SPACE 110
/* A map with this many cells to a room holds only the smallest, and with fewer has closets too. */
#define LEAST_SPACE 30
/* A small map holds more rooms than its area says, since they shrink. */
#define SPARE_CELLS 175
#define MOST_LEVELS 10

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
    guint64 seed;
    /* May be NULL. With one, which of its levels this is. */
    const Request *request;
    int level;
    /* If it takes only a part of its map: the map, as seen from that part's corner. */
    MwRect map;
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
    /* For each of the request's rooms, the one that it is here, or NULL. */
    MwPlanRoom **included;
    /* One that found no room, or NULL; and by how many cells the others are too narrow. */
    const Included *missing;
    int cramped;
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

/* include.c */

/* Returns the largest room of the request that a new one of that role should be made for; or NULL.
 */
const Included *dungeon_next_included(const Dungeon *dungeon, MwRoomRole role);
void dungeon_match_rooms(Dungeon *dungeon);
/* Gives the rooms that were matched their blueprints, and puts what stands before their doors. */
gboolean dungeon_assign_rooms(const Dungeon *dungeon, GError **error);

/* locks.c: what hangs in each doorway, and where the keys lie. */
void dungeon_choose_doors(Dungeon *dungeon);

/* brief.c */

/* Reads the job's options. `title` is the map's, if it has one yet. The brief borrows `request`. */
gboolean dungeon_read_brief(MwJob *job, const char *archetype, const char *title, Brief *brief,
                            Request *request, GError **error);
/* Raises a level's locks and secrets to those that its included rooms need. */
gboolean dungeon_count_guards(MwJob *job, Brief *brief, GError **error);
MwDressing dungeon_dressing(MwJob *job);

/* search.c */

/* Stores the best layout of a level in `best`, which must be cleared even if it fails. */
gboolean dungeon_find_layout(MwJob *job, const Brief *brief, Dungeon *best, GError **error);
void dungeon_clear(Dungeon *dungeon);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dungeon, dungeon_clear)
void dungeon_crop(Dungeon *dungeon, MwRect area);
/* Gives a finished level's map its goal, environ and title. */
void dungeon_label_map(MwJob *job, const Dungeon *dungeon, MwMap *map, const char *archetype);

/* generate.c */
gboolean dungeon_generate(MwJob *job, MwMap *map, const char *archetype, GError **error);

/* levels.c: for a brief that has a request. */
gboolean dungeon_generate_levels(MwJob *job, const Brief *brief, Request *request, MwMap *map,
                                 const char *archetype, GError **error);
