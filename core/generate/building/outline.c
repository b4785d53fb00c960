/* Stretches a layout over a building's size, and turns its areas into rooms and suites. */
#include "draft.h"

#include <string.h>

/* A narrower track is for a corridor or a projection, and `leastRoom` leaves it alone. */
#define NARROWEST_ROOM_TRACK 4
#define SMALLEST_ROUND 5

/* Tracks that grow together. */
typedef struct {
    const Track *track;
    int size, most;
    /* How many columns and rows. */
    int counts[2];
} Group;

typedef struct {
    int count;
    Group groups[2 * MOST_TRACKS];
    int group_of[2][MOST_TRACKS];
    /* Cells yet to give out, across and down. */
    int slack[2];
} Sizing;

typedef struct {
    MwRect area;
    char letter;
    gint64 rank;
} Suite;

static int
least_size(const Track *track, const Draft *draft)
{
    return track->most >= NARROWEST_ROOM_TRACK && track->least >= 2
               ? MAX(track->least, draft->least_room)
               : track->least;
}

int
mw_outline_stretch(const Layout *layout, MwRect frame, const Draft *draft)
{
    int stretch = 0;

    for (int axis = 0; axis < 2; axis++) {
        int floor = (axis ? frame.height : frame.width) - layout->counts[axis] - 1;
        int least = 0;
        int most = 0;
        gboolean stretches = FALSE;

        for (int i = 0; i < layout->counts[axis]; i++) {
            const Track *track = &layout->tracks[axis][i];

            least += least_size(track, draft);
            most += MAX(track->most, least_size(track, draft));
            stretches |= track->stretches;
        }
        if (floor < least || (floor > most && !stretches))
            return -1;
        stretch += MAX(0, floor - most);
    }
    return stretch;
}

static void
group_tracks(Sizing *sizing, const Layout *layout, MwRect frame, const Draft *draft)
{
    for (int axis = 0; axis < 2; axis++) {
        sizing->slack[axis] = (axis ? frame.height : frame.width) - layout->counts[axis] - 1;
        for (int i = 0; i < layout->counts[axis]; i++) {
            const Track *track = &layout->tracks[axis][i];
            int least = least_size(track, draft);
            int found = track->group ? 0 : sizing->count;

            while (found < sizing->count && sizing->groups[found].track->group != track->group)
                found++;
            if (found == sizing->count)
                sizing->groups[sizing->count++] = (Group){track, least, MAX(least, track->most)};
            sizing->groups[found].counts[axis]++;
            sizing->group_of[axis][i] = found;
            sizing->slack[axis] -= least;
        }
    }
}

static gboolean
can_grow(const Sizing *sizing, const Group *group)
{
    return group->counts[0] <= sizing->slack[0] && group->counts[1] <= sizing->slack[1];
}

static void
grow(Sizing *sizing, Group *group, int cells)
{
    group->size += cells;
    for (int axis = 0; axis < 2; axis++)
        sizing->slack[axis] -= cells * group->counts[axis];
}

/* Gives one cell to a group, with odds by how far it is from its widest. */
static gboolean
grow_at_random(Sizing *sizing, MwRng *rng)
{
    int ends[2 * MOST_TRACKS];
    int total = 0;

    for (int i = 0; i < sizing->count; i++) {
        const Group *group = &sizing->groups[i];

        ends[i] = total += can_grow(sizing, group) ? group->most - group->size : 0;
    }

    int draw = total ? mw_rng_range(rng, 1, total) : 1;

    for (int i = 0; i < sizing->count; i++) {
        if (ends[i] >= draw) {
            grow(sizing, &sizing->groups[i], 1);
            return TRUE;
        }
    }
    return FALSE;
}

/* What is left goes to the tracks that stretch, and an odd cell to the widest that has no twin. */
static void
give_out_rest(Sizing *sizing, int axis)
{
    int stretching = 0;
    Group *widest = NULL;

    for (Group *group = sizing->groups; group < sizing->groups + sizing->count; group++)
        stretching += group->track->stretches && !group->counts[!axis] ? group->counts[axis] : 0;

    int share = stretching ? sizing->slack[axis] / stretching : 0;

    for (Group *group = sizing->groups; group < sizing->groups + sizing->count; group++) {
        if (group->track->stretches && !group->counts[!axis])
            grow(sizing, group, share);
        if (group->counts[axis] == 1 && !group->counts[!axis] &&
            (!widest || group->size > widest->size))
            widest = group;
    }
    if (widest && sizing->slack[axis] <= MAX(1, stretching))
        grow(sizing, widest, sizing->slack[axis]);
}

gboolean
mw_outline_fit(Outline *outline, const Draft *draft, MwRng *rng)
{
    const Layout *layout = outline->layout;
    Sizing sizing = {0};

    group_tracks(&sizing, layout, outline->frame, draft);
    while (grow_at_random(&sizing, rng))
        ;
    outline->mirrored = mw_rng_chance(rng, 1, 2);
    for (int axis = 0; axis < 2; axis++) {
        give_out_rest(&sizing, axis);
        outline->starts[axis][0] = 1;
        for (int i = 0; i < layout->counts[axis]; i++)
            outline->starts[axis][i + 1] =
                outline->starts[axis][i] + sizing.groups[sizing.group_of[axis][i]].size + 1;
    }
    return !sizing.slack[0] && !sizing.slack[1];
}

/* Returns the cells of a block of the layout's grid, with the walls between its tracks. */
static MwRect
block_cells(const Outline *outline, MwRect block)
{
    const int *xs = outline->starts[0];
    const int *ys = outline->starts[1];
    MwRect cells = {xs[block.x], ys[block.y], xs[block.x + block.width] - xs[block.x] - 1,
                    ys[block.y + block.height] - ys[block.y] - 1};

    if (outline->mirrored)
        cells.x = xs[outline->layout->counts[0]] - cells.x - cells.width;
    cells.x += outline->frame.x;
    cells.y += outline->frame.y;
    return cells;
}

typedef char Areas[MOST_TRACKS][MOST_TRACKS];

static gboolean
is_all(const Layout *layout, const Areas areas, MwRect block, char letter)
{
    if (block.x < 0 || block.y < 0 || block.x + block.width > layout->counts[0] ||
        block.y + block.height > layout->counts[1])
        return FALSE;
    MW_FOR_CELLS (at, block)
        if (areas[at.y][at.x] != letter)
            return FALSE;
    return TRUE;
}

/* Paints the part of the grid that has one letter and hangs together, and strikes it off `left`. */
static void
paint_area(const Outline *outline, gboolean upper, Areas left, MwPoint at, Draft *draft, guint32 id)
{
    const Layout *layout = outline->layout;
    char letter = left[at.y][at.x];

    left[at.y][at.x] = '.';
    for (int i = 0; i < 4; i++) {
        MwRect block = {at.x, at.y, 1 + i % 2, 1 + i / 2};

        if (is_all(layout, layout->areas[upper], block, letter))
            mw_draft_paint(draft, id, block_cells(outline, block));
    }
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);

        if (is_all(layout, left, (MwRect){next.x, next.y, 1, 1}, letter))
            paint_area(outline, upper, left, next, draft, id);
    }
}

static void
cut_shape(const Outline *outline, char letter, Draft *draft, guint32 id)
{
    const Layout *layout = outline->layout;
    DraftRoom *room = draft_room(draft, id);
    MwPlanRoom shaped = {.box = room->box, .heading = MW_NORTH};

    if (layout->apse && strchr(layout->apse, letter))
        shaped.shape = MW_SHAPE_APSE;
    else if (outline->round && layout->round && strchr(layout->round, letter) &&
             MIN(room->box.width, room->box.height) >= SMALLEST_ROUND)
        shaped.shape = MW_SHAPE_ROUND;
    if (shaped.shape == MW_SHAPE_RECTANGLE)
        return;
    room->shape = shaped.shape;
    MW_FOR_CELLS (at, room->box) {
        if (*draft_cell(draft, at) == id && !mw_room_covers(&shaped, at)) {
            *draft_cell(draft, at) = 0;
            room->cells--;
        }
    }
}

/* Takes the widest block that begins at `at`, and as many rows of it as there are. */
static Suite
take_suite(const Outline *outline, Areas left, MwPoint at, MwRng *rng)
{
    char letter = left[at.y][at.x];
    MwRect block = {at.x, at.y, 1, 1};

    while (is_all(outline->layout, left, (MwRect){at.x + block.width, at.y, 1, 1}, letter))
        block.width++;
    while (
        is_all(outline->layout, left, (MwRect){at.x, at.y + block.height, block.width, 1}, letter))
        block.height++;
    MW_FOR_CELLS (cell, block)
        left[cell.y][cell.x] = '.';

    MwRect area = block_cells(outline, block);

    gint64 rank = (gint64)area.width * area.height * mw_rng_range(rng, 4, 7);

    return (Suite){area, letter, letter == 'k' ? G_MAXINT64 : rank};
}

/* A suite `k` is filled first, and then as a rule the larger ones, so they get the rooms that
 * matter most. */
gboolean
mw_outline_divide(const Outline *outline, gboolean upper, Draft *draft)
{
    const MwRect grid = {0, 0, outline->layout->counts[0], outline->layout->counts[1]};
    Suite suites[MOST_TRACKS * MOST_TRACKS];
    int count = 0;
    Areas left;

    memcpy(left, outline->layout->areas[upper], sizeof left);
    MW_FOR_CELLS (at, grid) {
        char letter = left[at.y][at.x];

        if (g_ascii_isupper(letter)) {
            guint32 id = mw_draft_add_fixed(draft, letter);

            paint_area(outline, upper, left, at, draft, id);
            cut_shape(outline, letter, draft, id);
        } else if (letter != '.') {
            Suite suite = take_suite(outline, left, at, &draft->rng);
            int place = count++;

            if (suite.area.width < 1 || suite.area.height < 1)
                return FALSE;

            for (; place && suites[place - 1].rank < suite.rank; place--)
                suites[place] = suites[place - 1];
            suites[place] = suite;
        }
    }
    for (int i = 0; i < count; i++)
        mw_draft_fill_suite(draft, suites[i].area, suites[i].letter);
    return TRUE;
}
