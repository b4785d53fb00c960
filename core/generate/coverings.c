/* The rules by which rugs, rails, water and the like are laid in a room. */
#include "furnish.h"

#define BRIDGE_SPACING 9

static gboolean
is_uncovered(const MwRoomFloor *floor, MwPoint at)
{
    return (mw_floor_flags(floor, at) & (MW_SPOT_OPEN | MW_SPOT_COVERED)) == MW_SPOT_OPEN;
}

static void
keep_open(MwRoomFloor *floor, MwRect cells)
{
    MW_FOR_CELLS (at, cells)
        if (mw_floor_flags(floor, at) & MW_SPOT_FLOOR)
            mw_floor_change(floor, at, MW_SPOT_KEPT, 0);
}

static gboolean
is_liquid(const MwProp *prop)
{
    return prop->blocks || prop->pieces[0]->meaning == MW_MEANING_SHALLOWS;
}

/* The largest rectangle in the middle that keeps the margin. */
static int
cover_floor(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    int margin = arrangement->margin < 0 ? MAX(1, (MIN(floor->width, floor->length) + 1) / 4)
                                         : arrangement->margin;

    for (int more = 0; more < 3; more++) {
        MwRect cells = mw_rect_grow(mw_floor_area(floor), -margin - more);
        MwFloorMark mark = mw_floor_mark(floor);

        if (MIN(cells.width, cells.height) < 1)
            break;
        if (mw_floor_stage_carpet(floor, &arrangement->carpet, cells, MW_NORTH) &&
            mw_floor_settle(floor, mark, cells, 0)) {
            if (is_liquid(arrangement->carpet.middle))
                keep_open(floor, cells);
            floor->last = cells;
            return 1;
        }
    }
    return 0;
}

const MwProp *
mw_track_piece(const MwProp *track, MwDirection from, MwDirection to, MwDirection *back)
{
    char name[64];

    *back = from % 2;
    if (from == mw_opposite(to))
        return track;
    g_snprintf(name, sizeof name, "%s-%s", track->name, from == to ? "end" : "bend");

    const MwProp *piece = mw_prop_find(name);

    if (!piece)
        return track;
    /* An end is left by its south side, and a bend by its east and south. */
    *back = mw_opposite((from + 1) % 4 == to ? to : from);
    return piece;
}

/* Lays a straight line from a cell for as far as the floor is open and uncovered. Unless it starts
 * at a door, it has an end at its start too. */
static int
lay_line(MwRoomFloor *floor, const MwProp *track, MwPoint start, MwDirection heading, int least,
         gboolean runs_on)
{
    int length = 0;

    while (is_uncovered(floor, mw_point_step(start, heading, length)))
        length++;
    if (length < least || mw_floor_bans(floor, track))
        return 0;

    MwPoint last = mw_point_step(start, heading, length - 1);
    gboolean meets = mw_floor_has(floor, last, heading, MW_SPOT_COVERED) ||
                     (runs_on && mw_floor_flags(floor, last) & MW_SPOT_CLEAR &&
                      !mw_floor_has(floor, last, heading, MW_SPOT_WALL | MW_SPOT_FLOOR));

    for (int i = 0; i < length; i++) {
        MwDirection from = i == 0 && !runs_on ? heading : mw_opposite(heading);
        MwDirection to = i == length - 1 && !meets ? mw_opposite(heading) : heading;
        MwPoint at = mw_point_step(start, heading, i);
        MwDirection back;
        const MwProp *piece = mw_track_piece(track, from, to, &back);

        mw_floor_stage(floor, piece, at, back);
        mw_floor_change(floor, at, MW_SPOT_KEPT, 0);
    }
    floor->last = (MwRect){last.x, last.y, 1, 1};
    return 1;
}

/* Down the axis from the near wall, to what stands at the far end. */
static int
cover_aisle(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    MwRect last = floor->last;
    MwRect cells = {(floor->width - 1) / 2, floor->length, 2 - floor->width % 2, 0};
    MwCarpet carpet = arrangement->carpet;
    int laid = 0;

    while (cells.y > floor->length - 3 && !is_uncovered(floor, (MwPoint){cells.x, cells.y - 1}))
        cells.y--;
    if (cells.width == 1 && !carpet.edge) {
        laid = lay_line(floor, carpet.middle, (MwPoint){cells.x, cells.y - 1}, MW_NORTH, 2, FALSE);
        floor->last = last;
        return laid;
    }
    /* A runner is one cell wide, so a room of even width gets a long rug. */
    if (carpet.middle == mw_prop_find("runner"))
        mw_carpet_read("rug", &carpet, NULL);
    while (is_uncovered(floor, (MwPoint){cells.x, cells.y - 1}) &&
           is_uncovered(floor, (MwPoint){cells.x + cells.width - 1, cells.y - 1})) {
        cells.y--;
        cells.height++;
    }
    if (cells.width == 1)
        cells = (MwRect){cells.x - 1, cells.y, 3, cells.height};
    if (cells.height < 2 || !mw_floor_stage_carpet(floor, &carpet, cells, MW_NORTH))
        return 0;
    keep_open(floor, cells);
    return 1;
}

static int
cover_tracks(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    int most = arrangement->most ? mw_rng_range(&floor->rng, arrangement->fewest, arrangement->most)
                                 : G_MAXINT;
    int laid = 0;

    for (guint i = 0; i < floor->ways->len && laid < most; i++) {
        MwSpot way = g_array_index(floor->ways, MwSpot, i);

        laid += lay_line(floor, arrangement->carpet.middle, way.at, mw_opposite(way.back), 1, TRUE);
    }
    return laid;
}

/* A band across a room. It runs along `along`, and in a cavern it winds. */
typedef struct {
    const MwProp *liquid;
    gboolean upright;
    int offset, width, span;
    int bends[MW_FLOOR_REACH];
} Channel;

static MwPoint
channel_cell(const Channel *channel, int along, int across)
{
    across += channel->offset + channel->bends[along];
    return channel->upright ? (MwPoint){across, along} : (MwPoint){along, across};
}

static gboolean
has_banks(const MwRoomFloor *floor, const Channel *channel, int along)
{
    for (int across = -1; across <= channel->width; across++)
        if (!(mw_floor_flags(floor, channel_cell(channel, along, across)) & MW_SPOT_OPEN))
            return FALSE;
    return TRUE;
}

static void
stage_bridge(MwRoomFloor *floor, const Channel *channel, int along)
{
    for (int across = -1; across <= channel->width; across++) {
        MwPoint at = channel_cell(channel, along, across);

        if (across >= 0 && across < channel->width) {
            mw_floor_change(floor, at, MW_SPOT_OPEN, MW_SPOT_FRESH | MW_SPOT_TAKEN);
            mw_floor_stage(floor, mw_prop_find("planks"), at,
                           channel->upright ? MW_WEST : MW_NORTH);
        }
        mw_floor_change(floor, at, MW_SPOT_KEPT, 0);
    }
}

/* Returns where along the channel a bridge best lies: before a door, or else near the middle; or
 * -1.
 */
static int
find_crossing(const MwRoomFloor *floor, const Channel *channel)
{
    for (guint i = 0; i < floor->ways->len; i++) {
        MwSpot way = g_array_index(floor->ways, MwSpot, i);
        int along = channel->upright ? way.at.y : way.at.x;

        if ((int)way.back % 2 == channel->upright && has_banks(floor, channel, along))
            return along;
    }
    for (int i = 0; i < channel->span; i++) {
        int along = channel->span / 2 + (i % 2 ? -(i + 1) / 2 : i / 2);

        if (has_banks(floor, channel, along))
            return along;
    }
    return -1;
}

static gboolean
stage_water(MwRoomFloor *floor, const Channel *channel)
{
    for (int along = 0; along < channel->span; along++)
        for (int across = 0; across < channel->width; across++) {
            MwPoint at = channel_cell(channel, along, across);

            if (!(mw_floor_flags(floor, at) & MW_SPOT_FLOOR))
                continue;
            if (!mw_floor_stage(floor, channel->liquid, at, MW_NORTH))
                return FALSE;
            mw_floor_change(floor, at, MW_SPOT_KEPT, 0);
        }
    return TRUE;
}

static gboolean
dig_channel(MwRoomFloor *floor, const Channel *channel)
{
    MwFloorMark mark = mw_floor_mark(floor);
    int crossing = find_crossing(floor, channel);
    int second = crossing + (2 * crossing < channel->span ? 1 : -1) * (channel->span / 2 - 1);
    gboolean has_second =
        crossing >= 0 && channel->span > BRIDGE_SPACING && has_banks(floor, channel, second);

    if (crossing < 0 || !stage_water(floor, channel)) {
        mw_floor_roll_back(floor, mark);
        return FALSE;
    }
    stage_bridge(floor, channel, crossing);
    if (has_second)
        stage_bridge(floor, channel, second);
    return mw_floor_settle(floor, mark, mw_floor_area(floor), 0);
}

static int
cover_channel(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    gboolean winds = floor->room->shape == MW_SHAPE_CAVERN;
    gboolean upright = floor->length > floor->width + 1;

    if (MAX(floor->width, floor->length) > MW_FLOOR_REACH)
        return 0;
    for (int attempt = 0; attempt < 10; attempt++) {
        Channel channel = {arrangement->carpet.middle, upright != attempt % 2};
        int depth = channel.upright ? floor->width : floor->length;

        channel.span = channel.upright ? floor->length : floor->width;
        channel.width = winds       ? 2 + (depth > 13)
                        : depth < 6 ? 1
                        : depth % 2 ? 1 + 2 * (depth > 8)
                                    : 2;
        channel.offset =
            (depth - channel.width) / 2 + (attempt + 2) / 4 * (attempt / 2 % 2 ? -1 : 1);
        for (int i = 1; i < channel.span && winds; i++) {
            int bend = channel.bends[i - 1] + (i % 2 ? 0 : mw_rng_range(&floor->rng, -1, 1));

            channel.bends[i] = CLAMP(bend, -2, 2);
        }
        if (dig_channel(floor, &channel))
            return 1;
    }
    return 0;
}

/* Returns how far out a cell is, where 100 is the rim of the oval of those radii. */
static int
oval_distance(MwPoint twice_middle, MwPoint radii, MwPoint at)
{
    gint64 x = 2 * at.x - twice_middle.x;
    gint64 y = 2 * at.y - twice_middle.y;

    return (int)(100 * x * x / ((gint64)radii.x * radii.x) +
                 100 * y * y / ((gint64)radii.y * radii.y));
}

/* An oval with a ragged rim. Deep water has a shore of shallows. */
static int
cover_pool(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    const MwProp *liquid = arrangement->carpet.middle;
    const MwProp *shore = liquid == mw_prop_find("deep-water") ? mw_prop_find("shallows") : NULL;
    const MwRect area = mw_floor_area(floor);
    int margin =
        arrangement->margin < 0 ? 1 + MIN(area.width, area.height) / 8 : arrangement->margin;
    MwPoint radii = {MAX(area.width - 2 * margin, 2), MAX(area.height - 2 * margin, 2)};
    MwPoint middle = {area.width - 1, area.height - 1};
    int laid = 0;

    if (!floor->formal)
        middle = (MwPoint){middle.x + mw_rng_range(&floor->rng, -2, 2),
                           middle.y + mw_rng_range(&floor->rng, -2, 2)};
    MW_FOR_CELLS (at, area) {
        int distance = oval_distance(middle, radii, at);
        MwFloorMark mark = mw_floor_mark(floor);
        MwRect cell = {at.x, at.y, 1, 1};

        if (distance > (floor->formal ? 95 : mw_rng_range(&floor->rng, 80, 115)) ||
            !is_uncovered(floor, at))
            continue;
        if (((!shore || distance < 40) && mw_floor_stage(floor, liquid, at, MW_NORTH) &&
             mw_floor_settle(floor, mark, cell, 0)) ||
            (shore && mw_floor_stage(floor, shore, at, MW_NORTH))) {
            if (is_liquid(liquid))
                keep_open(floor, cell);
            laid = 1;
        }
    }
    return laid;
}

int
mw_floor_cover(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    static int (*const rules[])(MwRoomFloor *, const MwArrangement *) = {
        [MW_AT_FLOOR] = cover_floor,     [MW_AT_AISLE] = cover_aisle, [MW_AT_TRACKS] = cover_tracks,
        [MW_AT_CHANNEL] = cover_channel, [MW_AT_POOL] = cover_pool,
    };
    int laid = rules[arrangement->at](floor, arrangement);

    mw_floor_commit(floor);
    return laid;
}
