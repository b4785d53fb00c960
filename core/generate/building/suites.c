/* Divides an area into rows of rooms. Where it is too deep for one row, a corridor is driven into
 * it, and each side of that is divided in the same way. */
#include "draft.h"

#define DEEPEST_ROW 5
/* A row of large rooms, or of small ones two deep, may be this much deeper. */
#define EXTRA_DEPTH 3
#define LARGE_ROOM 22
#define SMALL_ROOM 7
/* A longer row is made in parts. */
#define MOST_STRIPS 32
/* Corridors that meet are one room, up to this length. */
#define LONGEST_CORRIDOR 48
#define LONGEST_NARROW_CORRIDOR 30

/* An area as seen from the side that it is entered by: `length` along that side, and `depth` away
 * from it. */
typedef struct {
    Draft *draft;
    char letter;
    MwRect area;
    MwDirection front;
    int length, depth;
} Suite;

/* A room the whole depth of a row, or two with one behind the other. */
typedef struct {
    const RoomRule *front, *back;
    int width;
} Strip;

static void fill(const Suite *suite);

static Suite
suite_new(Draft *draft, char letter, MwRect area, MwDirection front)
{
    return (Suite){draft,
                   letter,
                   area,
                   front,
                   front % 2 ? area.height : area.width,
                   front % 2 ? area.width : area.height};
}

/* Returns the cells that begin `along` the front and `in` from it. */
static MwRect
part(const Suite *suite, int along, int length, int in, int depth)
{
    MwRect area = suite->area;

    if (suite->front == MW_SOUTH || suite->front == MW_EAST)
        in = suite->depth - in - depth;
    return suite->front % 2 ? (MwRect){area.x + in, area.y + along, depth, length}
                            : (MwRect){area.x + along, area.y + in, length, depth};
}

static void
fill_part(const Suite *suite, MwRect area, MwDirection front)
{
    const Suite inner = suite_new(suite->draft, suite->letter, area, front);

    fill(&inner);
}

/* Returns the number of the room across the front wall at that place, or 0. */
static guint32
facing(const Suite *suite, int along)
{
    MwRect cell = part(suite, along, 1, -2, 1);

    return *draft_cell(suite->draft, (MwPoint){cell.x, cell.y});
}

static int
facing_access(const Suite *suite, int along)
{
    guint32 id = facing(suite, along);

    return id ? draft_room(suite->draft, id)->rule->access : ACCESS_NONE;
}

/* Returns the room that is next to be placed, of those that could make do with that many cells. */
static const RoomRule *
next_rule(const Suite *suite, gint64 cells)
{
    Draft *draft = suite->draft;
    const FloorProgramme *programme = draft->programme;
    const RuleList *own = area_rules(programme, suite->letter);
    int wing = suite->letter == 's' || suite->letter == 'k' ? WING_SERVICE
               : suite->letter == 'p'                       ? WING_PRIVATE
                                                            : WING_ANY;

    if (own->count)
        return own->rules[draft->taken[suite->letter - 'A']++ % own->count];
    for (int strict = 1; strict >= 0; strict--) {
        for (int i = 0; i < programme->rooms.count; i++) {
            const RoomRule *rule = programme->rooms.rules[i];

            if (draft->unplaced >> i & 1 && (rule->area <= 2 * cells || i == 0) &&
                (!strict || !wing || !rule->wing || rule->wing == wing)) {
                draft->unplaced &= ~(1U << i);
                return rule;
            }
        }
    }
    for (int i = 0; i < programme->more.count; i++) {
        const RoomRule *rule = programme->more.rules[draft->more_taken++ % programme->more.count];

        if (rule->area <= 2 * cells)
            return rule;
    }
    return programme->more.rules[0];
}

/* A room that would be a slit gets another before or behind it. */
static Strip
next_strip(const Suite *suite, int room)
{
    Draft *draft = suite->draft;
    int least = draft->least_room;
    int depth = suite->depth;
    Strip strip = {next_rule(suite, (gint64)room * depth)};
    int area = strip.front->area;

    if (depth > 2 * least && 5 * area <= 2 * depth * MAX(least, (depth + 1) / 2) + 4) {
        strip.back = next_rule(suite, (gint64)MIN(room, 3) * (depth - least - 1));
        if (strip.back->access > strip.front->access || opens_off(strip.front, strip.back))
            strip = (Strip){strip.back, strip.front};
        area = strip.front->area + strip.back->area;
        depth--;
    }
    if (draft->unplaced)
        area = area * draft->thrift / 100;
    strip.width = (area + mw_rng_range(&draft->rng, depth / 4, depth)) / depth;
    strip.width = MIN(strip.width, 2 * suite->depth + 1);
    strip.width =
        MAX(strip.width, strip.back || area < SMALL_ROOM ? least : MAX(least, (depth + 1) / 2));
    /* The first room gives way rather than have the row to itself. */
    if (draft->unplaced && draft->thrift < 100 && room == suite->length && room > 2 * least + 1)
        room -= least + 1;
    strip.width = MIN(strip.width, room);
    return strip;
}

static void
add_room(Draft *draft, const RoomRule *rule, MwRect area)
{
    guint32 unplaced = draft->unplaced;

    mw_draft_paint(draft, mw_draft_add_room(draft, rule), area);
    /* It was struck off when it was chosen. */
    draft->unplaced = unplaced;
}

static void
add_strip(const Suite *suite, const Strip *strip, int along)
{
    int least = suite->draft->least_room;
    int depth = suite->depth;

    if (strip->back) {
        int both = MAX(1, strip->front->area + strip->back->area);

        depth = ((depth - 1) * strip->front->area + both / 2) / both;
        depth = CLAMP(depth, least, suite->depth - 1 - least);
        add_room(suite->draft, strip->back,
                 part(suite, along, strip->width, depth + 1, suite->depth - depth - 1));
    }
    add_room(suite->draft, strip->front, part(suite, along, strip->width, 0, depth));
}

/* Returns the strip that is smallest for what it holds. */
static Strip *
find_tightest(Strip *strips, int count)
{
    Strip *tightest = strips;

    for (Strip *strip = strips; strip < strips + count; strip++)
        if (strip->front->area * tightest->width > tightest->front->area * strip->width)
            tightest = strip;
    return tightest;
}

/* Each strip joins one end of those before it, so rooms that follow each other in the programme are
 * often neighbours. */
static void
fill_row(const Suite *suite)
{
    Draft *draft = suite->draft;
    int narrowest = MAX(draft->least_room, suite->depth > DEEPEST_ROW ? 3 : 2);

    for (int along = 0; along < suite->length;) {
        Strip strips[2 * MOST_STRIPS];
        int first = MOST_STRIPS;
        int end = MOST_STRIPS;
        int room = suite->length - along;

        do {
            Strip strip = next_strip(suite, room);

            strips[mw_rng_chance(&draft->rng, 1, 2) ? --first : end++] = strip;
            room -= strip.width + 1;
        } while (room >= narrowest && end - first < MOST_STRIPS);
        for (; room >= 0 && room < narrowest; room--)
            find_tightest(&strips[first], end - first)->width++;
        for (int i = first; i < end; along += strips[i++].width + 1)
            add_strip(suite, &strips[i], along);
    }
}

static void
add_corridor(const Suite *suite, int along, int width)
{
    Draft *draft = suite->draft;
    const RoomRule *rule = area_rules(draft->programme, 'C')->rules[0];
    guint32 id = facing(suite, along);
    MwRect joined = part(suite, along, width, -1, suite->depth + 1);

    if (id && id == facing(suite, along + width - 1) && draft_room(draft, id)->rule == rule) {
        MwRect box = mw_rect_union(draft_room(draft, id)->box, joined);

        if (MAX(box.width, box.height) <= LONGEST_CORRIDOR) {
            mw_draft_paint(draft, id, joined);
            return;
        }
    }
    add_room(draft, rule, part(suite, along, width, 0, suite->depth));
}

/* Returns where along the front a corridor meets a way in and leaves rooms of a good depth. */
static int
place_corridor(const Suite *suite, int width)
{
    int least = MAX(3, suite->draft->least_room);
    int best = 0;
    gint64 highest = G_MININT64;

    for (int along = 0; along + width <= suite->length; along++) {
        int before = along - 1;
        int after = suite->length - along - width - 1;
        gint64 score = (gint64)MIN(facing_access(suite, along), ACCESS_PUBLIC) * 4 * suite->length -
                       ABS(before - after) + mw_rng_range(&suite->draft->rng, 0, 2);

        if ((before < 0 || before >= least) && (after < 0 || after >= least) && score > highest) {
            highest = score;
            best = along;
        }
    }
    return best;
}

static void
drive_corridor(const Suite *suite)
{
    int width = MIN(suite->depth, suite->length) > LONGEST_NARROW_CORRIDOR ? 2 : 1;
    int along = place_corridor(suite, width);
    int after = along + width + 1;

    add_corridor(suite, along, width);
    if (along > 0)
        fill_part(suite, part(suite, 0, along - 1, 0, suite->depth),
                  suite->front % 2 ? MW_SOUTH : MW_EAST);
    if (after < suite->length)
        fill_part(suite, part(suite, after, suite->length - after, 0, suite->depth),
                  suite->front % 2 ? MW_NORTH : MW_WEST);
}

static gboolean
wants_large_room(const Suite *suite)
{
    const RuleList *rooms = &suite->draft->programme->rooms;

    for (int i = 0; i < rooms->count; i++)
        if (suite->draft->unplaced >> i & 1 && rooms->rules[i]->area >= LARGE_ROOM)
            return TRUE;
    return FALSE;
}

static int
count_served(const Suite *suite)
{
    int served = 0;

    for (int along = 0; along < suite->length; along++)
        served += facing_access(suite, along) >= ACCESS_PUBLIC;
    return served;
}

static void
fill(const Suite *suite)
{
    Draft *draft = suite->draft;
    int least = MAX(3, draft->least_room);
    int deepest = MAX(DEEPEST_ROW, least + 2);
    int unserved = suite->length - count_served(suite);
    gboolean shallow =
        suite->depth <= deepest || (suite->depth <= deepest + EXTRA_DEPTH &&
                                    (suite->length < least + 2 || wants_large_room(suite) ||
                                     mw_rng_chance(&draft->rng, 1, 4)));

    if (shallow && suite->depth >= least + 2 && unserved > mw_rng_range(&draft->rng, 3, 8)) {
        add_room(draft, area_rules(draft->programme, 'C')->rules[0],
                 part(suite, 0, suite->length, 0, 1));
        fill_part(suite, part(suite, 0, suite->length, 2, suite->depth - 2), suite->front);
    } else if (shallow) {
        fill_row(suite);
    } else if (suite->length < least + 2) {
        const Suite turned = suite_new(draft, suite->letter, suite->area, (suite->front + 1) % 4);

        fill_row(&turned);
    } else if (!unserved && suite->length > 3 * deepest + 2 && suite->depth < 4 * deepest) {
        int half = suite->length / 2;

        fill_part(suite, part(suite, 0, half, 0, suite->depth), suite->front);
        fill_part(suite, part(suite, half + 1, suite->length - half - 1, 0, suite->depth),
                  suite->front);
    } else {
        drive_corridor(suite);
    }
}

/* Its front is the side with the most corridor or hall beyond it. With none, it needs a corridor of
 * its own, which runs the long way. */
void
mw_draft_fill_suite(Draft *draft, MwRect area, char letter)
{
    static const int weights[] = {
        [ACCESS_PRIVATE] = 1, [ACCESS_THROUGH] = 2, [ACCESS_PUBLIC] = 64, [ACCESS_PASSAGE] = 128};
    Suite best = suite_new(draft, letter, area, area.width > area.height ? MW_WEST : MW_SOUTH);
    int highest = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        const Suite suite = suite_new(draft, letter, area, side);
        int score = 0;

        for (int along = 0; along < suite.length; along++)
            score += weights[facing_access(&suite, along)];
        if (score > highest) {
            highest = score;
            best = suite;
        }
    }
    if (!highest && best.length >= MAX(3, draft->least_room) + 2)
        drive_corridor(&best);
    else
        fill(&best);
}
