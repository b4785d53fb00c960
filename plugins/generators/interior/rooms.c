/* A dungeon's rooms. They and the corridors keep to a lattice of every other cell, so that a
 * corridor never shaves the wall off a room. On a side of even length, one line of the lattice is
 * two cells wide. */
#include "level.h"

#define TRIES_PER_ROOM 60
/* In lattice lines, so 13 cells. */
#define LONGEST_ROOM 7
/* On a lattice this wide, rooms keep a line between them for a corridor. */
#define ROOMY 8
#define SMALLEST_ROUND 5

typedef struct {
    int lines;
    /* The line that is two cells wide; `lines` if none is. */
    int wide;
} Axis;

static Axis
make_axis(MwRng *rng, int cells)
{
    int lines = (cells - 1) / 2;

    return (Axis){lines, cells % 2 ? lines : mw_rng_range(rng, 0, lines - 1)};
}

static int
first_cell(Axis axis, int line)
{
    return 1 + 2 * line + (line > axis.wide);
}

static int
count_cells(Axis axis, int line, int lines)
{
    return first_cell(axis, line + lines) - 1 - first_cell(axis, line);
}

static gboolean
claim(MwGrid *taken, MwRect slot, int gap)
{
    MwRect around = mw_rect_grow(slot, gap);

    for (int y = around.y; y < around.y + around.height; y++)
        for (int x = around.x; x < around.x + around.width; x++)
            if (mw_grid_get(taken, x, y))
                return FALSE;
    for (int y = slot.y; y < slot.y + slot.height; y++)
        for (int x = slot.x; x < slot.x + slot.width; x++)
            mw_grid_set(taken, x, y, 1);
    return TRUE;
}

static void
scatter(Level *level, Axis across, Axis down, int wanted)
{
    g_autoptr(MwGrid) taken = mw_grid_new();
    MwRng *rng = &level->layout;
    int gap = MIN(across.lines, down.lines) >= ROOMY;
    int longest = CLAMP(MIN(level->width, level->height) / 8 + 1 + gap, 2, LONGEST_ROOM);
    gint64 tries = (gint64)MIN(wanted, across.lines * down.lines) * TRIES_PER_ROOM;

    for (gint64 try = 0; try < tries && level->rooms->len < (guint)wanted; try++) {
        /* Large rooms have had their chance by half time. The first must have room for stairs. */
        int most = try < tries / 2 ? longest : 2;
        int least = gap || level->rooms->len == 0 ? 2 : 1;
        Room room = {0};
        MwRect *slot = &room.slot;

        slot->width = mw_rng_range(rng, least, MIN(most, across.lines));
        slot->height = mw_rng_range(rng, least, MIN(MAX(most * 3 / 4, 2), down.lines));
        slot->x = mw_rng_range(rng, 0, across.lines - slot->width);
        slot->y = mw_rng_range(rng, 0, down.lines - slot->height);
        if (count_cells(across, slot->x, slot->width) > 1 &&
            count_cells(down, slot->y, slot->height) > 1 && claim(taken, *slot, gap))
            g_array_append_val(level->rooms, room);
    }
}

/* Moves the outermost rooms to both ends of an axis, so that the dungeon is as large as was asked.
 * No other room can be in their way. */
static void
reach_ends(Level *level, Axis axis, gboolean horizontal)
{
    struct {
        int *start, *length;
    } first = {0}, last = {0};

    for (guint i = 0; i < level->rooms->len; i++) {
        MwRect *slot = &level_room(level, i)->slot;
        int *start = horizontal ? &slot->x : &slot->y;
        int *length = horizontal ? &slot->width : &slot->height;

        if (!first.start || *start < *first.start) {
            first.start = start;
            first.length = length;
        }
        if (!last.start || *start + *length > *last.start + *last.length) {
            last.start = start;
            last.length = length;
        }
    }
    if (!first.start || !last.start)
        return;
    /* A room of one line is wide enough only where it is, so it stretches instead. */
    if (*first.length == 1 || first.start == last.start)
        *first.length += *first.start;
    *first.start = 0;
    if (*last.length == 1 || first.start == last.start)
        *last.length = axis.lines - *last.start;
    *last.start = axis.lines - *last.length;
}

static void
carve(Level *level, const Room *room)
{
    MwRect floor = room->floor;
    int trim = room->round ? MAX(1, (MIN(floor.width, floor.height) - 3) / 2) : 0;

    for (int y = 0; y < floor.height; y++)
        for (int x = 0; x < floor.width; x++)
            if (MIN(x, floor.width - 1 - x) + MIN(y, floor.height - 1 - y) >= MIN(trim, 3))
                level_put(level, (MwPoint){floor.x + x, floor.y + y}, CODE_ROOM);
}

void
level_place_rooms(Level *level, int wanted, int percent_round)
{
    Axis across = make_axis(&level->layout, level->width);
    Axis down = make_axis(&level->layout, level->height);

    scatter(level, across, down, wanted);
    reach_ends(level, across, TRUE);
    reach_ends(level, down, FALSE);
    for (guint i = 0; i < level->rooms->len; i++) {
        Room *room = level_room(level, i);
        MwRect slot = room->slot;

        room->floor = (MwRect){first_cell(across, slot.x), first_cell(down, slot.y),
                               count_cells(across, slot.x, slot.width),
                               count_cells(down, slot.y, slot.height)};
        room->hub = (MwPoint){first_cell(across, slot.x + slot.width / 2),
                              first_cell(down, slot.y + slot.height / 2)};
        room->round = MIN(room->floor.width, room->floor.height) >= SMALLEST_ROUND &&
                      mw_rng_chance(&level->layout, percent_round, 100);
        carve(level, room);
    }
}
