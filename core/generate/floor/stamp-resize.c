/* A stamp at another size than it is drawn. Every rule works from the nearer wall, so that a
 * symmetrical room stays so. */
#include <mapwright/stamp.h>

/* Returns the cell of a side of `to` cells that matches one of a side of `from`. The walls and the
 * cells beside them keep their places. */
static int
scale(int at, int from, int to)
{
    if (2 * at >= from)
        return to - 1 - scale(from - 1 - at, from, to);
    if (2 * at + 1 == from)
        return to / 2;
    return at < 2 ? at : 1 + (2 * at - 1) * (to - 2) / (2 * (from - 2));
}

/* Likewise, where a longer side goes on with the two cells in the middle of the shorter. */
static int
repeat(int at, int from, int to)
{
    if (2 * at >= from)
        return to - 1 - repeat(from - 1 - at, from, to);
    while (at > to / 2)
        at -= to > 4 ? 2 : 1;
    return at;
}

static MwPoint
match(MwPoint at, const MwStamp *from, const MwStamp *to, int (*rule)(int, int, int))
{
    return (MwPoint){rule(at.x, from->width, to->width), rule(at.y, from->height, to->height)};
}

static gboolean
is_shell(const MwStamp *stamp, MwPoint at)
{
    return mw_stamp_tile(stamp, at) < MW_STAMP_FLOOR && mw_stamp_touches_void(stamp, at);
}

static gboolean
covers_area(const MwStamp *stamp, MwPoint at)
{
    return (stamp->legend->areas | 1U << MW_STAMP_FLOOR) >> mw_stamp_tile(stamp, at) & 1;
}

/* What a thing stands in: the patch on two sides of it, or else floor. */
static guint
ground_at(const MwStamp *stamp, MwPoint at)
{
    if (covers_area(stamp, at))
        return mw_stamp_tile(stamp, at);
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        guint beside = mw_stamp_tile(stamp, mw_point_step(at, side, 1));

        for (MwDirection other = MW_NORTH; other < side; other++)
            if (stamp->legend->patches >> beside & 1 &&
                beside == mw_stamp_tile(stamp, mw_point_step(at, other, 1)))
                return beside;
    }
    return MW_STAMP_FLOOR;
}

/* A thing stays one cell, and a row of them stays a row. */
static void
scale_thing(const MwStamp *drawn, MwStamp *stamp, MwPoint at)
{
    guint tile = mw_stamp_tile(drawn, at);
    MwPoint first = match(at, drawn, stamp, scale);

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);
        MwPoint last =
            mw_stamp_tile(drawn, next) == tile ? match(next, drawn, stamp, scale) : first;

        for (int steps = 0; steps <= mw_steps_between(first, last); steps++) {
            MwPoint cell = mw_point_step(first, side, steps);

            if (covers_area(stamp, cell))
                mw_stamp_cell(stamp, cell)->tile = tile;
        }
    }
}

static void
stretch(const MwStamp *drawn, MwStamp *stamp, gboolean repeats)
{
    MW_FOR_CELLS (at, mw_stamp_inside(stamp)) {
        MwPoint source = match(at, stamp, drawn, repeats ? repeat : scale);

        if (!is_shell(drawn, source))
            mw_stamp_cell(stamp, at)->tile =
                repeats ? mw_stamp_tile(drawn, source) : ground_at(drawn, source);
    }
    MW_FOR_CELLS (at, mw_stamp_area(drawn)) {
        mw_stamp_cell(stamp, match(at, drawn, stamp, scale))->marks |=
            mw_stamp_cell(drawn, at)->marks;
        if (!repeats && !is_shell(drawn, at) && !covers_area(drawn, at))
            scale_thing(drawn, stamp, at);
    }
    mw_stamp_wrap_walls(stamp);
}

MwStamp *
mw_stamp_resized(const MwStamp *drawn, int width, int height, gboolean repeats)
{
    if (width == drawn->width && height == drawn->height)
        return g_memdup2(drawn, sizeof(MwStamp) + sizeof(MwStampCell) * width * height);

    MwStamp *stamp = mw_stamp_new(drawn, width, height);

    stretch(drawn, stamp, repeats);
    return stamp;
}
