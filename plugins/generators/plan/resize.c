/* A preset at another size than it is drawn. Every rule works from the nearer wall, so that a
 * symmetrical room stays so. */
#include "stamp.h"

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
match(MwPoint at, const Stamp *from, const Stamp *to, int (*rule)(int, int, int))
{
    return (MwPoint){rule(at.x, from->width, to->width), rule(at.y, from->height, to->height)};
}

static gboolean
is_shell(const Stamp *stamp, MwPoint at)
{
    return !tile_is_inside(stamp_tile(stamp, at)) && stamp_touches_void(stamp, at);
}

static gboolean
covers_area(Tile tile)
{
    return tile == TILE_FLOOR || tile_info[tile].placement >= PLACEMENT_PATCH;
}

/* What a thing stands in: the patch on two sides of it, or else floor. */
static Tile
ground_at(const Stamp *stamp, MwPoint at)
{
    if (covers_area(stamp_tile(stamp, at)))
        return stamp_tile(stamp, at);
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        Tile beside = stamp_tile(stamp, mw_point_step(at, side, 1));

        for (MwDirection other = MW_NORTH; other < side; other++)
            if (tile_info[beside].placement == PLACEMENT_PATCH &&
                beside == stamp_tile(stamp, mw_point_step(at, other, 1)))
                return beside;
    }
    return TILE_FLOOR;
}

/* A thing stays one cell, and a row of them stays a row. */
static void
scale_thing(const Stamp *drawn, Stamp *stamp, MwPoint at)
{
    Tile tile = stamp_tile(drawn, at);
    MwPoint first = match(at, drawn, stamp, scale);

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);
        MwPoint last = stamp_tile(drawn, next) == tile ? match(next, drawn, stamp, scale) : first;

        for (int steps = 0; steps <= mw_steps_between(first, last); steps++) {
            MwPoint cell = mw_point_step(first, side, steps);

            if (covers_area(stamp_tile(stamp, cell)))
                stamp_spot(stamp, cell)->tile = tile;
        }
    }
}

static void
stretch(const Stamp *drawn, Stamp *stamp, gboolean repeats)
{
    MW_FOR_CELLS (at, stamp_inside(stamp)) {
        MwPoint source = match(at, stamp, drawn, repeats ? repeat : scale);

        if (!is_shell(drawn, source))
            stamp_spot(stamp, at)->tile =
                repeats ? stamp_tile(drawn, source) : ground_at(drawn, source);
    }
    MW_FOR_CELLS (at, stamp_area(drawn)) {
        stamp_spot(stamp, match(at, drawn, stamp, scale))->marks |= stamp_spot(drawn, at)->marks;
        if (!repeats && !is_shell(drawn, at) && !covers_area(stamp_tile(drawn, at)))
            scale_thing(drawn, stamp, at);
    }
    stamp_wall_in(stamp);
}

Stamp *
preset_stamp(const Preset *preset, int width, int height)
{
    const Stamp *drawn = preset->stamp;

    if (width == drawn->width && height == drawn->height)
        return g_memdup2(drawn, sizeof(Stamp) + sizeof(Spot) * width * height);

    Stamp *stamp = stamp_new(width, height);

    stretch(drawn, stamp, preset->resize != RESIZE_SCALE);
    return stamp;
}
