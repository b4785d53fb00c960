/* Axial coordinates follow Amit Patel's "Hexagonal Grids". */
#include <mapwright/neighbours.h>

const char *
mw_projection_side_name(const MwProjection *projection, int side)
{
    static const char *const diamond[] = {"north-east", "south-east", "south-west", "north-west"};
    static const char *const pointed[] = {"north-west", "north-east", "east",
                                          "south-east", "south-west", "west"};
    static const char *const flat[] = {"north", "north-east", "south-east",
                                       "south", "south-west", "north-west"};

    if (projection->kind == MW_PROJECTION_HEX)
        return projection->stagger_columns ? flat[side] : pointed[side];
    return projection->kind == MW_PROJECTION_STAGGERED ? diamond[side] : mw_side_names[side];
}

MwPoint
mw_projection_to_axial(const MwProjection *projection, MwPoint cell)
{
    if (!mw_projection_is_staggered(projection))
        return cell;

    /* In half cells, counted so that x + y is even. */
    gint64 x = cell.x, y = cell.y;
    int even = projection->stagger_even != 0;

    if (projection->stagger_columns)
        y = 2 * y + mw_projection_shift(projection, cell.x) - even;
    else
        x = 2 * x + mw_projection_shift(projection, cell.y) - even;
    if (projection->kind == MW_PROJECTION_STAGGERED)
        return (MwPoint){(int)((x + y) / 2), (int)((y - x) / 2)};
    return projection->stagger_columns ? (MwPoint){cell.x, (int)((y - x) / 2)}
                                       : (MwPoint){(int)((x - y) / 2), cell.y};
}

MwPoint
mw_projection_from_axial(const MwProjection *projection, MwPoint axial)
{
    if (!mw_projection_is_staggered(projection))
        return axial;

    gint64 x = axial.x, y = axial.y;
    int even = projection->stagger_even != 0;

    if (projection->kind == MW_PROJECTION_STAGGERED) {
        x -= axial.y;
        y += axial.x;
    } else if (projection->stagger_columns) {
        y = 2 * y + x;
    } else {
        x = 2 * x + y;
    }
    if (projection->stagger_columns)
        y = (y + even - mw_projection_shift(projection, (int)x)) / 2;
    else
        x = (x + even - mw_projection_shift(projection, (int)y)) / 2;
    return (MwPoint){(int)x, (int)y};
}

MwPoint
mw_projection_axial_step(const MwProjection *projection, int side)
{
    static const MwPoint hex_steps[] = {{0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}};

    return projection->kind == MW_PROJECTION_HEX ? hex_steps[side]
                                                 : mw_point_step((MwPoint){0}, side, 1);
}

MwPoint
mw_projection_step_staggered(const MwProjection *projection, MwPoint cell, int side, int steps)
{
    MwPoint axial = mw_projection_to_axial(projection, cell);
    MwPoint step = mw_projection_axial_step(projection, side);

    return mw_projection_from_axial(projection,
                                    (MwPoint){axial.x + steps * step.x, axial.y + steps * step.y});
}

int
mw_projection_side_to(const MwProjection *projection, MwPoint cell, MwPoint other)
{
    MW_FOR_SIDES (side, projection) {
        MwPoint next = mw_projection_neighbour(projection, cell, side);

        if (next.x == other.x && next.y == other.y)
            return side;
    }
    return -1;
}

MwAround
mw_projection_around(const MwProjection *projection, MwPoint cell)
{
    int left = cell.x - 1, right = cell.x + 1, top = cell.y - 1, bottom = cell.y + 1;

    if (!mw_projection_is_staggered(projection))
        return (MwAround){{{left, top},
                           {cell.x, top},
                           {right, top},
                           {left, cell.y},
                           cell,
                           {right, cell.y},
                           {left, bottom},
                           {cell.x, bottom},
                           {right, bottom}},
                          9};

    MwPoint axial = mw_projection_to_axial(projection, cell);
    MwAround around = {0};

    /* Two corners of a square of axial coordinates are two hexes away. */
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            if (projection->kind != MW_PROJECTION_HEX || x * y != 1)
                around.cells[around.count++] =
                    mw_projection_from_axial(projection, (MwPoint){axial.x + x, axial.y + y});
    return around;
}

gint64
mw_projection_steps(const MwProjection *projection, MwPoint a, MwPoint b)
{
    MwPoint from = mw_projection_to_axial(projection, a);
    MwPoint to = mw_projection_to_axial(projection, b);
    gint64 steps = mw_steps_between(from, to);

    if (projection->kind != MW_PROJECTION_HEX)
        return steps;
    return (steps + ABS((gint64)to.x - from.x + to.y - from.y)) / 2;
}

double
mw_projection_distance_squared(const MwProjection *projection, MwPoint a, MwPoint b)
{
    if (projection->kind == MW_PROJECTION_HEX) {
        double steps = (double)mw_projection_steps(projection, a, b);

        return steps * steps;
    }

    MwPoint from = mw_projection_to_axial(projection, a);
    MwPoint to = mw_projection_to_axial(projection, b);
    double x = (double)to.x - from.x, y = (double)to.y - from.y;

    return x * x + y * y;
}

MwRect
mw_projection_reach(const MwProjection *projection, MwRect area, int radius)
{
    MwRect reach = mw_rect_grow(area, radius);

    if (projection->kind != MW_PROJECTION_STAGGERED)
        return reach;
    /* Past a diamond's corner lies the row or column after the next. */
    return projection->stagger_columns
               ? (MwRect){reach.x - radius, reach.y, reach.width + 2 * radius, reach.height}
               : (MwRect){reach.x, reach.y - radius, reach.width, reach.height + 2 * radius};
}
