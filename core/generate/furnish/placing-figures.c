/* Rules of placing that make figures in open floor: rows, rings and the like. */
#include "placer.h"

void
mw_place_on_axis(Placer *placer)
{
    const MwRoomFloor *floor = placer->floor;
    MwSpot spot = {
        {(floor->width - placer->group->width) / 2, stated(placer->arrangement->margin, 0)}};

    for (; spot.at.x >= 0 && 2 * spot.at.y + placer->group->depth <= floor->length; spot.at.y++) {
        MwRect cells = mw_group_cells(placer->group, spot);
        gboolean hides_door = FALSE;

        MW_FOR_CELLS (at, cells)
            hides_door |= (mw_floor_flags(floor, at) & MW_SPOT_CLEAR) != 0;
        if (!hides_door && mw_placer_put(placer, spot, 0))
            return;
    }
}

void
mw_place_in_centre(Placer *placer)
{
    static const MwPoint shifts[] = {{0, 0},   {0, -1}, {0, 1},  {-1, 0}, {1, 0},  {0, -2}, {0, 2},
                                     {-1, -1}, {1, -1}, {-1, 1}, {1, 1},  {-2, 0}, {2, 0}};
    const MwRoomFloor *floor = placer->floor;
    MwSpot spot = {.back = lying_back(placer), .mirrored = draw_mirrored(placer)};
    MwRect size = mw_group_cells(placer->group, spot);
    int margin = stated(placer->arrangement->margin, 1);

    for (guint i = 0; i < G_N_ELEMENTS(shifts); i++) {
        spot.at = (MwPoint){(floor->width - size.width) / 2 + shifts[i].x,
                            (floor->length - size.height) / 2 + shifts[i].y};

        MwRect cells = mw_group_cells(placer->group, spot);
        MwRect inner = mw_rect_intersect(mw_rect_grow(mw_floor_area(floor), -margin), cells);

        if ((!floor->formal || !shifts[i].x) && inner.width == cells.width &&
            inner.height == cells.height && mw_placer_put(placer, spot, 0))
            return;
    }
}

/* Like pews: outwards from an aisle, and back from what stands at the far end. */
void
mw_place_in_ranks(Placer *placer)
{
    const MwRoomFloor *floor = placer->floor;
    MwSpot spot = {.back = placer->arrangement->back};
    MwRect size = mw_group_cells(placer->group, spot);
    int margin = stated(placer->arrangement->margin, floor->width >= 2 * size.width + 3);

    int pitch = size.height + stated(placer->arrangement->gap, 1);

    spot.at.y = floor->head + 1;
    for (; spot.at.y + size.height < floor->length; spot.at.y += pitch)
        for (int x = (floor->width - 1) / 2 - size.width; x >= margin; x -= size.width) {
            spot.at.x = x;
            mw_placer_put(placer, spot, MW_STAND_PAIRED);
            spot.at.x = floor->width - x - size.width;
            if (!floor->formal)
                mw_placer_put(placer, spot, 0);
        }
}

void
mw_place_in_rows(Placer *placer)
{
    const MwRoomFloor *floor = placer->floor;
    MwSpot spot = {.back = lying_back(placer)};
    MwRect size = mw_group_cells(placer->group, spot);
    int margin = stated(placer->arrangement->margin, 1);
    int gap = stated(placer->arrangement->gap, 1);
    Spread across = mw_spread(margin, floor->width - 2 * margin, size.width, gap, placer->wanted);
    Spread along = mw_spread(margin, floor->length - 2 * margin, size.height, gap, placer->wanted);

    while (across.count * along.count > placer->wanted)
        if (across.count > along.count)
            across =
                mw_spread(margin, floor->width - 2 * margin, size.width, gap, across.count - 1);
        else
            along =
                mw_spread(margin, floor->length - 2 * margin, size.height, gap, along.count - 1);
    for (int y = 0; y < along.count; y++)
        for (int x = 0; x < across.count; x++) {
            spot.at = (MwPoint){spread_at(across, x), spread_at(along, y)};
            if (is_floor(floor, mw_rect_grow(mw_group_cells(placer->group, spot), MIN(margin, 1))))
                mw_placer_put(placer, spot, MW_STAND_PAIRED);
        }
}

/* Returns how far from the side of a room `span` wide a thing stands that is `share` thousandths of
 * the way from the middle to the margin. */
static int
ring_offset(int span, int size, int margin, int share)
{
    int room = span - size;

    return (room * 1000 - (room - 2 * margin) * share + 999) / 2000;
}

void
mw_place_in_ring(Placer *placer)
{
    /* The sine and cosine of each place in a quarter, for 4, 6, 8, 12 and 16 places. */
    static const MwPoint quarters[][4] = {{{750, 750}},
                                          {{500, 900}, {1000, 0}},
                                          {{400, 930}, {930, 400}},
                                          {{260, 966}, {707, 707}, {966, 260}},
                                          {{195, 981}, {556, 831}, {831, 556}, {981, 195}}};
    const MwRoomFloor *floor = placer->floor;
    int side = MIN(floor->width, floor->length) - 2 * (placer->group->depth - 1);
    int margin = stated(placer->arrangement->margin, 1 + side / 11);
    int most = MIN(placer->wanted, side < 7    ? 4
                                   : side < 9  ? 6
                                   : side < 13 ? 8
                                   : side < 20 ? 12
                                               : 16);

    /* In a cross they stand at the corners of the crossing. */
    if (floor->room->shape == MW_SHAPE_CROSS) {
        most = 4;
        margin = (side + 1) / 4 - 1;
    }

    const MwPoint *places = quarters[(most >= 6) + (most >= 8) + (most >= 12) + (most >= 16)];

    for (int i = 0; i < 4 && places[i].x; i++)
        for (int far = 1; far >= 0; far--) {
            MwSpot spot = {.back = places[i].x > places[i].y ? MW_WEST : far ? MW_NORTH : MW_SOUTH};
            MwRect size = mw_group_cells(placer->group, spot);
            int y = ring_offset(floor->length, size.height, margin, places[i].y);

            spot.at = (MwPoint){ring_offset(floor->width, size.width, margin, places[i].x),
                                far ? y : floor->length - size.height - y};
            if (far || places[i].y)
                mw_placer_put(placer, spot, MW_STAND_PAIRED);
        }
}

void
mw_place_in_columns(Placer *placer)
{
    const MwRoomFloor *floor = placer->floor;
    const MwGroup *group = placer->group;
    int across = is_wide(floor) ? floor->length : floor->width;
    int span = is_wide(floor) ? floor->width : floor->length;
    int margin = stated(placer->arrangement->margin, MAX(1, (across - 1) / 4));
    int gap = stated(placer->arrangement->gap, span > 15 ? 2 : 1);
    Spread line = mw_spread(1, span - 2, group->width, gap, MAX(placer->wanted / 2, 1));

    if (2 * (margin + group->depth) >= across)
        return;
    for (int i = 0; i < line.count; i++) {
        int at = spread_at(line, i);
        MwSpot spots[] = {{{margin, at}, MW_WEST},
                          {{at, margin}, MW_NORTH},
                          {{at, across - margin - group->depth}, MW_SOUTH}};

        for (int j = is_wide(floor); j <= 2 * is_wide(floor); j++)
            if (is_floor(floor, mw_rect_grow(mw_group_cells(group, spots[j]), MIN(margin, 1))))
                mw_placer_put(placer, spots[j], MW_STAND_PAIRED);
    }
}
