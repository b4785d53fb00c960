/* A stamp's cells and doorways, and its floor on a plan. */
#include <mapwright/stamp.h>

MwStamp *
mw_stamp_new(const MwStamp *like, int width, int height)
{
    MwStamp *stamp = g_malloc0(sizeof(MwStamp) + sizeof(MwStampCell) * width * height);

    *stamp = *like;
    stamp->width = width;
    stamp->height = height;
    return stamp;
}

void
mw_stamp_wrap_walls(MwStamp *stamp)
{
    MW_FOR_CELLS (at, mw_stamp_inside(stamp))
        for (int i = 0; i < 9 && mw_stamp_tile(stamp, at) >= MW_STAMP_FLOOR; i++) {
            MwStampCell *near = mw_stamp_cell(stamp, (MwPoint){at.x + i % 3 - 1, at.y + i / 3 - 1});

            near->tile = MAX(near->tile, MW_STAMP_WALL);
        }
}

MwStamp *
mw_stamp_of_shape(const MwStamp *like, MwRoomShape shape, int width, int height)
{
    MwStamp *stamp = mw_stamp_new(like, width, height);
    const MwPlanRoom model = {.shape = shape, .box = mw_stamp_inside(stamp)};

    MW_FOR_CELLS (at, mw_stamp_area(stamp)) {
        if (mw_room_covers(&model, at))
            mw_stamp_cell(stamp, at)->tile = MW_STAMP_FLOOR;
        else if (at.x == width / 2 || at.y == height / 2)
            mw_stamp_cell(stamp, at)->marks = MW_STAMP_DOORWAY;
    }
    mw_stamp_wrap_walls(stamp);
    return stamp;
}

void
mw_stamp_mirror(MwStamp **stamp, gboolean across, gboolean down, gboolean diagonal)
{
    g_autofree MwStamp *old = *stamp;

    *stamp = diagonal ? mw_stamp_new(old, old->height, old->width)
                      : mw_stamp_new(old, old->width, old->height);
    MW_FOR_CELLS (at, mw_stamp_area(old)) {
        int x = across ? old->width - 1 - at.x : at.x;
        int y = down ? old->height - 1 - at.y : at.y;

        *mw_stamp_cell(*stamp, diagonal ? (MwPoint){y, x} : (MwPoint){x, y}) =
            *mw_stamp_cell(old, at);
    }
}

int
mw_stamp_count(const MwStamp *stamp, guint32 tiles)
{
    int count = 0;

    for (int i = 0; i < stamp->width * stamp->height; i++)
        count += tiles >> stamp->cells[i].tile & 1;
    return count;
}

gboolean
mw_stamp_has_mark(const MwStamp *stamp, MwStampMark mark)
{
    MW_FOR_CELLS (at, mw_stamp_area(stamp))
        if (mw_stamp_cell(stamp, at)->marks & mark)
            return TRUE;
    return FALSE;
}

gboolean
mw_stamp_touches_void(const MwStamp *stamp, MwPoint at)
{
    const MwRect around = {at.x - 1, at.y - 1, 3, 3};

    MW_FOR_CELLS (near, around)
        if (mw_stamp_tile(stamp, near) == MW_STAMP_VOID)
            return TRUE;
    return FALSE;
}

gboolean
mw_stamp_takes_door(const MwStamp *stamp, MwPoint at, MwDirection *side)
{
    if (mw_rect_contains(mw_stamp_inside(stamp), at) || mw_stamp_tile(stamp, at) != MW_STAMP_WALL)
        return FALSE;
    *side = at.y == 0 ? MW_NORTH : at.x == 0 ? MW_WEST : MW_EAST;
    if (at.y == stamp->height - 1)
        *side = MW_SOUTH;
    return mw_stamp_tile(stamp, mw_point_step(at, *side, -1)) >= MW_STAMP_FLOOR &&
           (!stamp->passage || mw_stamp_cell(stamp, at)->marks & MW_STAMP_DOORWAY);
}

int
mw_stamp_count_doorways(const MwStamp *stamp)
{
    MwPoint last[4] = {{-2, -2}, {-2, -2}, {-2, -2}, {-2, -2}};
    MwDirection side;
    int count = 0;

    MW_FOR_CELLS (at, mw_stamp_area(stamp)) {
        if (mw_stamp_takes_door(stamp, at, &side) && mw_steps_between(at, last[side]) > 1) {
            last[side] = at;
            count++;
        }
    }
    return count;
}

/* Walls within a room are no part of its outline. */
static MwRoomShape
nearest_shape(const MwPlanRoom *room, const MwStamp *stamp)
{
    MwPlanRoom model = *room;
    MwRoomShape best = MW_SHAPE_RECTANGLE;
    int least = G_MAXINT;

    for (int i = 0; i < 4 * MW_SHAPE_CAVERN && least > 0; i++) {
        int misses = 0;

        model.shape = i / 4;
        model.heading = i % 4;
        MW_FOR_CELLS (at, mw_stamp_inside(stamp))
            misses += mw_room_covers(&model, mw_stamp_to_plan(room, at)) ==
                      mw_stamp_touches_void(stamp, at);
        /* A curved wall must be just that, as it is drawn so. */
        if (misses < least &&
            (!misses || (model.shape != MW_SHAPE_APSE && model.shape != MW_SHAPE_ALCOVES))) {
            least = misses;
            best = model.shape;
        }
    }
    return best;
}

void
mw_plan_carve_stamp(MwFloorPlan *plan, MwPlanRoom *room, const MwStamp *stamp)
{
    guint8 marks = stamp->natural ? MW_MARK_NATURAL : 0;

    room->placed = TRUE;
    room->shape = stamp->natural   ? MW_SHAPE_CAVERN
                  : stamp->passage ? MW_SHAPE_RECTANGLE
                                   : nearest_shape(room, stamp);
    MW_FOR_CELLS (at, mw_stamp_inside(stamp)) {
        MwPlanCell *cell = mw_plan_cell(plan, mw_stamp_to_plan(room, at));

        if (mw_stamp_tile(stamp, at) >= MW_STAMP_FLOOR)
            *cell = (MwPlanCell){MW_USE_ROOM, marks, .room = room->index + 1};
        else if (!mw_stamp_touches_void(stamp, at))
            *cell = (MwPlanCell){MW_USE_WALL, marks};
    }
}
