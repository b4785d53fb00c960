/* One attempt at a floor of a building. Many are drafted and scored, and the best becomes a plan.
 */
#pragma once

#include "footprint.h"
#include "programme.h"

/* Cells of nothing round the map, so that a look past a wall needs no check. */
#define DRAFT_MARGIN 2
/* Set in the cell that stairs stand on. */
#define DRAFT_STAIRS 0x80000000U

/* The share of buildings whose towers are round, in percent. */
#define ROUND_TOWERS 65

/* A room with less floor than this for each door has no place left for furniture. */
#define CELLS_PER_DOOR 5

typedef struct {
    const RoomRule *rule;
    MwRect box;
    MwRoomShape shape;
    /* Its floor, and the rooms that are entered from it. */
    int cells, branches;
    /* Indices of walls, plus one: the first of its list, and the one that it is entered by. */
    guint32 first_wall, way_in;
    gboolean reached, daylit;
    /* It is an area of the layout, and no room of a suite. */
    gboolean fixed;
    /* What it has been claimed for, or NULL. */
    const Demand *demand;
} DraftRoom;

/* A straight stretch of wall in which a door or a window could be. */
typedef struct {
    /* Those to its north and south, or to its west and east. 0 is the outside. */
    guint32 rooms[2];
    MwPoint start;
    int length;
    gboolean upright;
    /* The next wall of each room, and the next in the queue of mw_draft_connect(). */
    guint32 next[2], queued;
} DraftWall;

typedef struct {
    const FloorProgramme *programme;
    /* May be NULL. */
    const MwFootprint *footprint;
    int width, height, least_room;
    /* Each cell's room, counted from 1, or 0. */
    guint32 *cells;
    /* Of DraftRoom and of DraftWall. */
    GArray *rooms, *walls;
    MwRng rng;
    /* Bits by place in the programme's `rooms`: those that this building has, and has yet to place.
     */
    guint32 wanted, unplaced;
    /* The percentage of its area that a room gets while others are waiting. */
    int thrift;
    /* How many rooms have been taken from `more`, and from each area's list. */
    guint more_taken, taken['z' - 'A' + 1];
    MwStairwell stairs;
    /* The room that one comes into, and the wall with the front door or 0. */
    guint32 entrance, front_wall;
    /* The lower, the better. */
    gint64 faults;
    /* It lies under the ground; it is one circle. */
    gboolean buried, round;
} Draft;

/* A plan for all floors, but for the rooms of their suites. */
typedef struct {
    /* Without one, each floor is a tower's. */
    const Layout *layout;
    /* What it is stretched over, with the walls. */
    MwRect frame;
    /* Where its columns and rows begin in the frame. The last of each is the frame's side. */
    int starts[2][MOST_TRACKS + 1];
    gboolean mirrored;
    /* The rooms that may be round are. */
    gboolean round;
    /* In a footprint: how that is cut up, the floor that the main room should have, whether the
     * trade has areas of its own, and the luck of a free plan. */
    const Massing *massing;
    int main_cells;
    gboolean special;
    MwRng rng;
} Outline;

static inline guint32 *
draft_cell(const Draft *draft, MwPoint at)
{
    return &draft->cells[(gsize)(at.y + DRAFT_MARGIN) * (draft->width + 2 * DRAFT_MARGIN) + at.x +
                         DRAFT_MARGIN];
}

static inline DraftRoom *
draft_room(const Draft *draft, guint32 id)
{
    return &g_array_index(draft->rooms, DraftRoom, id - 1);
}

static inline DraftWall *
draft_wall(const Draft *draft, guint32 id)
{
    return &g_array_index(draft->walls, DraftWall, id - 1);
}

/* Returns the room that has a cell, or NULL. */
static inline DraftRoom *
draft_room_at(const Draft *draft, MwPoint at)
{
    guint32 id = *draft_cell(draft, at) & ~DRAFT_STAIRS;

    return id ? draft_room(draft, id) : NULL;
}

static inline MwPoint
wall_cell(const DraftWall *wall, int along)
{
    return mw_point_step(wall->start, wall->upright ? MW_SOUTH : MW_EAST, along);
}

/* Returns the side of one of its two rooms on which a wall lies. */
static inline MwDirection
wall_side(const DraftWall *wall, guint32 room)
{
    if (wall->upright)
        return wall->rooms[0] == room ? MW_EAST : MW_WEST;
    return wall->rooms[0] == room ? MW_SOUTH : MW_NORTH;
}

static inline guint32
wall_beyond(const DraftWall *wall, guint32 room)
{
    return wall->rooms[wall->rooms[0] == room];
}

static inline gboolean
is_in_border(const Draft *draft, const DraftWall *wall)
{
    return !mw_rect_contains((MwRect){1, 1, draft->width - 2, draft->height - 2}, wall->start);
}

/* Returns where cells of the map that is asked for lie in its drafts. */
static inline MwRect
face_south(const MwBuildingRequest *request, MwRect cells)
{
    return mw_rect_turn(cells, request->width, request->height,
                        request->footprint ? (4 - request->footprint->back) % 4 : MW_NORTH);
}

/* Returns the floor of a block of the draft's footprint. */
static inline MwRect
draft_block(const Draft *draft, MwRect block)
{
    return footprint_floor(draft->footprint, draft->width, draft->height, block);
}

/* Returns the cell of the wall where the draft's footprint has its door. */
static inline MwPoint
draft_door(const Draft *draft)
{
    MwPoint plot = draft->footprint->door;
    MwRect floor = draft_block(draft, (MwRect){plot.x, plot.y, 1, 1});

    return (MwPoint){floor.x + floor.width / 2, floor.y + floor.height};
}

static inline gboolean
has_exact_door(const Draft *draft)
{
    return draft->footprint && draft->footprint->exact;
}

/* Returns whether a door that was asked for may lead into such a room: the main one, or a hall. */
static inline gboolean
takes_front_door(const Draft *draft, const RoomRule *rule)
{
    return rule == area_rules(draft->programme, 'M')->rules[0] ||
           (rule->access >= ACCESS_PUBLIC && rule->front_door > 2);
}

/* draft.c */

/* The size is that with the front to the south. */
void mw_draft_init(Draft *draft, const FloorProgramme *programme, const MwFootprint *footprint,
                   int width, int height, int least_room);
void mw_draft_clear(Draft *draft);

/* Draws which of its programme's rooms it has. */
void mw_draft_choose_rooms(Draft *draft, MwRng *rng);

/* Empties it for another attempt. */
void mw_draft_reset(Draft *draft, MwRng rng);

/* Adds a room with no floor yet, and returns its number. */
guint32 mw_draft_add_room(Draft *draft, const RoomRule *rule);

/* Likewise for the next room of a capital letter's list. */
guint32 mw_draft_add_fixed(Draft *draft, char letter);

void mw_draft_paint(Draft *draft, guint32 id, MwRect area);

/* Returns the faults for the programme's rooms that have not been placed. The draft will have at
 * least these. */
int mw_draft_count_missing(const Draft *draft);

/* Adds to the faults for rooms that are missing, dark or out of proportion. Returns FALSE if one is
 * too narrow. */
gboolean mw_draft_judge(Draft *draft);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, mw_draft_clear)

/* outline.c */

/* Returns by how many cells a layout must stretch to fill a frame, or -1 if it cannot. */
int mw_outline_stretch(const Layout *layout, MwRect frame, const Draft *draft);

/* Sizes the columns and rows of an outline that has its layout and frame, at random. Returns FALSE
 * if they do not come out even. */
gboolean mw_outline_fit(Outline *outline, const Draft *draft, MwRng *rng);

/* Fills the draft with the rooms of one floor of the outline. Returns FALSE if a suite has no
 * cells. */
gboolean mw_outline_divide(const Outline *outline, gboolean upper, Draft *draft);

/* doorway.c */

/* Brings the entrance of a fitted outline to the door of the draft's footprint, or returns FALSE.
 */
gboolean mw_outline_meet_door(Outline *outline, const Draft *draft);

/* candidates.c */

/* The most that luck adds to a layout's handicap. */
#define LAYOUT_LUCK 100

/* Besides the plain layouts: the programme's own, and those that leave gaps in their rectangle. */
enum {
    ALLOW_OWN = 1,
    ALLOW_GAPS = 2
};

typedef struct {
    const Layout *layout;
    const Massing *massing;
    int handicap;
} Candidate;

/* Returns the new list of the candidates that fit a draft, with the least handicap first. */
GArray *mw_rank_candidates(const MwProgramme *programme, const Draft *draft, guint allowed,
                           MwRng *rng);

/* Makes an outline of a candidate at random, or returns FALSE. */
gboolean mw_candidate_fit(Outline *outline, const MwProgramme *programme, Candidate candidate,
                          const Draft *draft, MwRng *rng);

/* Fills the draft with the rooms of one floor of such an outline, or returns FALSE. */
gboolean mw_candidate_divide(const Outline *outline, FloorKind kind, Draft *draft);

/* Makes the draft one room. */
void mw_draft_leave_undivided(Draft *draft);

/* suites.c */

/* Divides an area into rooms of the programme, with corridors where it is too deep for one row. */
void mw_draft_fill_suite(Draft *draft, MwRect area, char letter);

/* stairs.c */

/* Puts stairs on one cell of both floors, or returns FALSE. */
gboolean mw_draft_join_floors(Draft *ground, Draft *upper);

/* Likewise for any two floors, of which the first may have stairs already, and stores where they
 * leave from. */
gboolean mw_draft_stack_floors(Draft *from, Draft *to, gboolean down, MwStairwell *leading);

/* Puts the stairs on that cell, or returns FALSE. */
gboolean mw_draft_put_stairs(Draft *draft, MwPoint at);

/* Takes a place for further stairs that is clear of the plan's doors: for the way down, or else in
 * the entrance room if it has one. */
MwStairwell mw_draft_take_stairwell(Draft *draft, const MwFloorPlan *plan, gboolean down);

/* access.c */

/* Finds the walls, and the one by which each room is entered, beginning at a front door or else at
 * the stairs. Returns FALSE if some room cannot be reached. */
gboolean mw_draft_connect(Draft *draft, gboolean by_door);

/* openings.c */

/* Hangs the doors and windows of a plan that has the draft's rooms, and locks some. */
void mw_draft_cut_openings(Draft *draft, MwFloorPlan *plan, gboolean outer_doors);

/* to-plan.c */

/* Turns a plan and its stairwells from the draft's front to the side that was asked for. */
void mw_draft_turn_plan(const Draft *draft, MwFloorPlan *plan, MwStairwells *stairs);

/* Returns the new plan of a connected draft, or NULL if a blueprint is missing. */
MwFloorPlan *mw_draft_to_plan(Draft *draft, const MwPlanSetting *setting,
                              const MwBuildingRequest *request, GError **error);
