/* The rules by which rugs, rails, water and the like are laid in a room. */
#include "furnish.h"

#define BRIDGE_SPACING 9
#define SMALLEST_POOL 4
#define POOL_REACH 105
#define DEEP_REACH 42

static void
keep_open(MwRoomFloor *floor, MwRect cells)
{
    MW_FOR_CELLS (at, cells)
        if (mw_floor_flags(floor, at) & MW_SPOT_FLOOR)
            mw_floor_change(floor, at, MW_SPOT_KEPT | MW_SPOT_AISLE, 0);
}

static gboolean
is_liquid(const MwProp *prop)
{
    return prop->blocks || prop->pieces[0]->meaning == MW_MEANING_SHALLOWS;
}

/* `at` must be floor. */
static gboolean
is_wet(const MwRoomFloor *floor, MwPoint at)
{
    return mw_tile_is_water(
        mw_plan_tile_entry(mw_plan_cell(floor->plan, mw_floor_to_plan(floor, at))->covering));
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

/* Down the axis from the near wall, to what stands at the far end. */
static int
cover_aisle(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    MwRect last = floor->last;
    MwRect cells = {(floor->width - 1) / 2, floor->length, 2 - floor->width % 2, 0};
    MwCarpet carpet = arrangement->carpet;
    int laid = 0;

    while (cells.y > floor->length - 3 &&
           !mw_floor_is_uncovered(floor, (MwPoint){cells.x, cells.y - 1}))
        cells.y--;
    if (cells.width == 1 && !carpet.edge) {
        laid = mw_floor_lay_line(floor, carpet.middle, (MwSpot){{cells.x, cells.y - 1}, MW_SOUTH},
                                 G_MAXINT, FALSE);
        floor->last = last;
        return laid;
    }
    /* A runner is one cell wide, so a room of even width gets a long rug. */
    if (carpet.middle == mw_prop_find("runner"))
        mw_carpet_read("rug", &carpet, NULL);
    while (mw_floor_is_uncovered(floor, (MwPoint){cells.x, cells.y - 1}) &&
           mw_floor_is_uncovered(floor, (MwPoint){cells.x + cells.width - 1, cells.y - 1})) {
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

/* A band across a room, which winds in a cavern. */
typedef struct {
    const MwProp *liquid;
    gboolean upright;
    int offset, width, span;
    int bends[MW_FLOOR_REACH];
} Channel;

/* Returns the shallows that go with deep water, or NULL. */
static const MwProp *
shore_of(const MwRoomFloor *floor, const MwProp *liquid)
{
    const MwSettingData *setting = mw_setting_data(floor->plan->setting);

    if (!liquid->blocks || !mw_tile_is_water(liquid->pieces[0]))
        return NULL;
    return setting ? setting->water : mw_prop_find("shallows");
}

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

static gboolean
has_wet_bank(const MwRoomFloor *floor, const Channel *channel, int along)
{
    return is_wet(floor, channel_cell(channel, along, -1)) ||
           is_wet(floor, channel_cell(channel, along, channel->width));
}

/* Returns where along the channel a bridge best lies: on a track, before a door, or else near the
 * middle; or -1 if the channel does not cross the room. */
static int
find_crossing(const MwRoomFloor *floor, const Channel *channel)
{
    int best = -1;
    int best_score = G_MININT;
    int banked = 0;

    for (int along = 0; along < channel->span; along++) {
        int score = -ABS(2 * along + 1 - channel->span);

        if (!has_banks(floor, channel, along))
            continue;
        banked++;
        if (mw_floor_flags(floor, channel_cell(channel, along, -1)) & MW_SPOT_TRACK)
            score += 4 * MW_FLOOR_REACH;
        if (has_wet_bank(floor, channel, along))
            score -= 8 * MW_FLOOR_REACH;
        for (guint i = 0; i < floor->ways->len; i++) {
            MwSpot way = g_array_index(floor->ways, MwWayIn, i).spot;

            if ((int)way.back % 2 == channel->upright &&
                along == (channel->upright ? way.at.y : way.at.x))
                score += MW_FLOOR_REACH;
        }
        if (score > best_score) {
            best = along;
            best_score = score;
        }
    }
    return 2 * banked >= channel->span ? best : -1;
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
        mw_floor_change(floor, at, MW_SPOT_KEPT | MW_SPOT_AISLE, 0);
    }
}

/* Water is shallow where it may not be deep. Anything else meets a track only under its bridge. */
static gboolean
stage_band(MwRoomFloor *floor, const Channel *channel, int crossing)
{
    const MwProp *shore = shore_of(floor, channel->liquid);

    for (int i = 0; i < channel->span * channel->width; i++) {
        MwPoint at = channel_cell(channel, i / channel->width, i % channel->width);
        guint flags = mw_floor_flags(floor, at);

        if (!(flags & MW_SPOT_FLOOR))
            continue;
        if (flags & MW_SPOT_TRACK && i / channel->width == crossing)
            mw_floor_change(floor, at, 0, MW_SPOT_COVERED | MW_SPOT_KEPT);
        if (!mw_floor_stage(floor, channel->liquid, at, MW_NORTH) &&
            !(shore && mw_floor_stage(floor, shore, at, MW_NORTH)))
            return FALSE;
        mw_floor_change(floor, at, MW_SPOT_KEPT | MW_SPOT_AISLE, 0);
    }
    return TRUE;
}

static gboolean
dig_channel(MwRoomFloor *floor, const Channel *channel)
{
    MwFloorMark mark = mw_floor_mark(floor);
    int crossing = find_crossing(floor, channel);

    if (crossing < 0)
        return FALSE;

    int second = crossing + (2 * crossing < channel->span ? 1 : -1) * (channel->span / 2 - 1);
    gboolean has_second = channel->span > BRIDGE_SPACING && has_banks(floor, channel, second) &&
                          !has_wet_bank(floor, channel, second);

    if (!stage_band(floor, channel, crossing)) {
        mw_floor_roll_back(floor, mark);
        return FALSE;
    }
    if (channel->liquid->blocks ||
        (floor->room->shape != MW_SHAPE_CAVERN && !has_wet_bank(floor, channel, crossing)))
        stage_bridge(floor, channel, crossing);
    if (channel->liquid->blocks && has_second)
        stage_bridge(floor, channel, second);
    return mw_floor_settle(floor, mark, mw_floor_area(floor), 0);
}

static Channel
draw_channel(MwRoomFloor *floor, const MwProp *liquid, gboolean upright, int shift)
{
    gboolean winds = floor->room->shape == MW_SHAPE_CAVERN;
    int depth = upright ? floor->width : floor->length;
    Channel channel = {liquid, upright, .span = upright ? floor->length : floor->width};

    if (winds)
        channel.width = 2 + (depth > 13);
    else if (depth % 2)
        channel.width = depth > 8 ? 3 : 1;
    else
        channel.width = depth < 6 ? 1 : 2;
    channel.offset = (depth - channel.width) / 2 + shift;
    for (int i = 1; i < channel.span && winds; i++) {
        int bend = channel.bends[i - 1] + (i % 2 ? 0 : mw_rng_range(&floor->rng, -1, 1));

        channel.bends[i] = CLAMP(bend, -1, 1);
    }
    return channel;
}

/* Along the room's longer side and through its middle, if it can. */
static int
cover_channel(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    static const int shifts[] = {0, -1, 1, 0, -2, 2};
    gboolean upright = floor->length > floor->width + 1;

    if (MAX(floor->width, floor->length) > MW_FLOOR_REACH)
        return 0;
    for (guint i = 0; i < 2 * G_N_ELEMENTS(shifts); i++) {
        Channel channel =
            draw_channel(floor, arrangement->carpet.middle, upright != (int)i % 2, shifts[i / 2]);

        if (dig_channel(floor, &channel))
            return 1;
    }
    return 0;
}

/* An oval that may be skewed. Its lengths are in half cells. */
typedef struct {
    MwPoint middle, radii;
    int skew;
} Oval;

/* Returns whether a cell lies within `reach` hundredths of the oval's area. */
static gboolean
is_within(const Oval *oval, MwPoint at, int reach)
{
    gint64 x = 100 * (gint64)(2 * at.x - oval->middle.x) / oval->radii.x;
    gint64 y = 100 * (gint64)(2 * at.y - oval->middle.y) / oval->radii.y;

    return x * x + y * y + oval->skew * x * y / 100 <= 100 * (gint64)reach;
}

/* A cell that would stick out alone is left dry. */
static gboolean
is_in_pool(const Oval *oval, MwPoint at, int reach)
{
    return is_within(oval, at, reach) &&
           (is_within(oval, (MwPoint){at.x - 1, at.y}, reach) ||
            is_within(oval, (MwPoint){at.x + 1, at.y}, reach)) &&
           (is_within(oval, (MwPoint){at.x, at.y - 1}, reach) ||
            is_within(oval, (MwPoint){at.x, at.y + 1}, reach));
}

/* Deep water has a shore of shallows. */
static int
cover_pool(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    const MwProp *liquid = arrangement->carpet.middle;
    const MwProp *shore = shore_of(floor, liquid);
    const MwRect area = mw_floor_area(floor);
    int margin =
        arrangement->margin < 0 ? 1 + MIN(area.width, area.height) / 12 : arrangement->margin;
    Oval oval = {{area.width - 1, area.height - 1},
                 {MAX(area.width - 2 * margin, 2), MAX(area.height - 2 * margin, 2)}};
    MwFloorMark dry = mw_floor_mark(floor);
    int laid = 0;

    if (!floor->formal) {
        oval.middle.x += mw_rng_range(&floor->rng, -1, 1);
        oval.middle.y += mw_rng_range(&floor->rng, -1, 1);
        oval.skew = mw_rng_range(&floor->rng, -70, 70);
    }
    MW_FOR_CELLS (at, area) {
        MwFloorMark mark = mw_floor_mark(floor);
        MwRect cell = {at.x, at.y, 1, 1};

        if (!is_in_pool(&oval, at, POOL_REACH) || !mw_floor_is_uncovered(floor, at))
            continue;
        if (((!shore || is_in_pool(&oval, at, DEEP_REACH)) &&
             mw_floor_stage(floor, liquid, at, MW_NORTH) &&
             mw_floor_settle(floor, mark, cell, 0)) ||
            (shore && mw_floor_stage(floor, shore, at, MW_NORTH))) {
            if (is_liquid(liquid))
                keep_open(floor, cell);
            laid++;
        }
    }
    if (laid < SMALLEST_POOL)
        mw_floor_roll_back(floor, dry);
    return laid >= SMALLEST_POOL;
}

/* Changes the flags of the drains that run through the room. */
static void
flag_drains(MwRoomFloor *floor, guint set, guint unset)
{
    const MwRect area = mw_floor_area(floor);

    MW_FOR_CELLS (at, area)
        if (*mw_floor_cell(floor, at) & MW_SPOT_TRACK && is_wet(floor, at))
            mw_floor_change(floor, at, set, unset);
}

int
mw_floor_cover(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    static int (*const rules[])(MwRoomFloor *, const MwArrangement *) = {
        [MW_AT_FLOOR] = cover_floor,
        [MW_AT_AISLE] = cover_aisle,
        [MW_AT_TRACKS] = mw_floor_cover_tracks,
        [MW_AT_CHANNEL] = cover_channel,
        [MW_AT_POOL] = cover_pool,
    };
    /* A body of water takes in the drains that it meets. */
    gboolean takes_drains =
        arrangement->at != MW_AT_TRACKS && mw_tile_is_water(arrangement->carpet.middle->pieces[0]);

    if (takes_drains)
        flag_drains(floor, 0, MW_SPOT_COVERED | MW_SPOT_KEPT);

    int laid = rules[arrangement->at](floor, arrangement);

    if (takes_drains)
        flag_drains(floor, MW_SPOT_COVERED | MW_SPOT_KEPT, 0);

    mw_floor_commit(floor);
    return laid;
}
