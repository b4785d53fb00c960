/* A room that is drawn cell by cell, with its walls. It may change between releases. */
#pragma once

#include <mapwright/floor-plan.h>

G_BEGIN_DECLS

#define MW_LONGEST_STAMP 63

/* What a cell holds. A front end numbers its own things on from these, up to 31. */
enum {
    MW_STAMP_VOID,
    MW_STAMP_WALL,
    MW_STAMP_FLOOR,
};

typedef enum {
    /* A wall that is offered for a door. */
    MW_STAMP_DOORWAY = 1,
    /* Floor that is offered for stairs. */
    MW_STAMP_UP = 2,
    MW_STAMP_DOWN = 4,
} MwStampMark;

typedef struct {
    guint8 tile, marks;
} MwStampCell;

/* What a front end's things are like, with a bit for each. */
typedef struct {
    /* They stretch with a room; and of those, the ones that other things stand in, as in grass. */
    guint32 areas, patches;
    guint32 blocking;
    /* What a way through a blocking area is made of. */
    guint8 bridge;
} MwLegend;

typedef struct {
    int width, height;
    const MwLegend *legend;
    /* A piece of corridor: it opens only at its doorways, and has no doors of its own. */
    gboolean passage;
    /* It is a cave. */
    gboolean natural;
    MwStampCell cells[];
} MwStamp;

static inline MwRect
mw_stamp_area(const MwStamp *stamp)
{
    return (MwRect){0, 0, stamp->width, stamp->height};
}

static inline MwRect
mw_stamp_inside(const MwStamp *stamp)
{
    return mw_rect_grow(mw_stamp_area(stamp), -1);
}

/* `at` must be on the stamp. */
static inline MwStampCell *
mw_stamp_cell(const MwStamp *stamp, MwPoint at)
{
    return (MwStampCell *)&stamp->cells[at.y * stamp->width + at.x];
}

static inline guint
mw_stamp_tile(const MwStamp *stamp, MwPoint at)
{
    return mw_rect_contains(mw_stamp_area(stamp), at) ? mw_stamp_cell(stamp, at)->tile
                                                      : MW_STAMP_VOID;
}

/* Returns the cell of the plan on which one of a room's stamp lies. */
static inline MwPoint
mw_stamp_to_plan(const MwPlanRoom *room, MwPoint at)
{
    return (MwPoint){at.x + room->box.x - 1, at.y + room->box.y - 1};
}

static inline MwPoint
mw_stamp_from_plan(const MwPlanRoom *room, MwPoint at)
{
    return (MwPoint){at.x - room->box.x + 1, at.y - room->box.y + 1};
}

/* Returns a new void stamp that is otherwise `like` another, to be freed with g_free(). */
MwStamp *mw_stamp_new(const MwStamp *like, int width, int height);

/* Returns a new bare one of that shape, with a doorway in the middle of each side. */
MwStamp *mw_stamp_of_shape(const MwStamp *like, MwRoomShape shape, int width, int height);

/* Returns a new one at another size. It stretches, or else `repeats` its middle. */
MwStamp *mw_stamp_resized(const MwStamp *drawn, int width, int height, gboolean repeats);

/* Replaces the stamp with its mirror image: left for right, top for bottom, then x for y. */
void mw_stamp_mirror(MwStamp **stamp, gboolean across, gboolean down, gboolean diagonal);

/* Counts the cells that hold one of a set of tiles. */
int mw_stamp_count(const MwStamp *stamp, guint32 tiles);
gboolean mw_stamp_has_mark(const MwStamp *stamp, MwStampMark mark);
gboolean mw_stamp_touches_void(const MwStamp *stamp, MwPoint at);

/* Makes wall of the void that touches floor. */
void mw_stamp_wrap_walls(MwStamp *stamp);

/* Returns whether a door could be at `at`, and if so stores the side that it would face. */
gboolean mw_stamp_takes_door(const MwStamp *stamp, MwPoint at, MwDirection *side);

/* Returns how many doors it could have at once. */
int mw_stamp_count_doorways(const MwStamp *stamp);

/* Clears a way to each part of the floor that things or walls cut off. */
void mw_stamp_reconnect(MwStamp *stamp);

/* Gives a room the floor of a stamp, and the shape that is most like it. Its things are left to the
 * front end. */
void mw_plan_carve_stamp(MwFloorPlan *plan, MwPlanRoom *room, const MwStamp *stamp);

G_END_DECLS
