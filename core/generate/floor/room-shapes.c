/* Which cells of its box a room's shape covers. */
#include <mapwright/floor-plan.h>

/* `x` and `y` are twice the distance from the middle. The rim is wide enough that a circle ends in
 * at least three cells, which take a door. */
static gboolean
is_in_ellipse(gint64 x, gint64 y, gint64 width, gint64 height)
{
    return 100 * (x * x * height * height + y * y * width * width) <=
           (width <= 5 ? 90 : 98) * width * width * height * height;
}

/* `across` counts from the left of someone who comes in, and `along` from their wall. */
static gboolean
shape_covers(MwRoomShape shape, int across, int along, int width, int length)
{
    int x = ABS(2 * across - (width - 1));
    int y = ABS(2 * along - (length - 1));
    int from_side = MIN(across, width - 1 - across);
    int from_end = MIN(along, length - 1 - along);
    int least = MIN(width, length);

    switch (shape) {
    case MW_SHAPE_ROUND:
    case MW_SHAPE_CAVERN:
        return least < 4 || MIN(x, y) <= 1 || is_in_ellipse(x, y, width, length);
    case MW_SHAPE_OCTAGON:
        return from_side + from_end >= (least - 1) / 3;
    case MW_SHAPE_CROSS:
        return from_side >= (width + 1) / 4 || from_end >= (length + 1) / 4;
    case MW_SHAPE_APSE:
        along -= length - width;
        return 2 * along < width || is_in_ellipse(x, 2 * along - (width - 1), width, width);
    case MW_SHAPE_ALCOVES:
        return from_side > 0 || along % 2 == 1;
    case MW_SHAPE_L:
        return across < (width + 1) / 2 || along >= length / 2;
    case MW_SHAPE_T:
        return from_side >= (width + 1) / 4 || along >= length / 2;
    default:
        return TRUE;
    }
}

gboolean
mw_room_covers(const MwPlanRoom *room, MwPoint at)
{
    MwRect box = room->box;
    int x = at.x - box.x;
    int y = at.y - box.y;

    if (!mw_rect_contains(box, at))
        return FALSE;
    switch (room->heading) {
    case MW_NORTH:
        return shape_covers(room->shape, x, box.height - 1 - y, box.width, box.height);
    case MW_EAST:
        return shape_covers(room->shape, y, x, box.height, box.width);
    case MW_SOUTH:
        return shape_covers(room->shape, box.width - 1 - x, y, box.width, box.height);
    default:
        return shape_covers(room->shape, box.height - 1 - y, box.width - 1 - x, box.height,
                            box.width);
    }
}
