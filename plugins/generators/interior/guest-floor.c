/* An inn's upper floor: a corridor from the stairs, with guest rooms on each side. A deep floor has
 * more such corridors, and a passage in the west that joins them. */
#include "halls.h"

#define NARROWEST_ROOM 3
#define SHALLOWEST_ROOM 3
#define USUAL_DEPTH 4
/* Besides two rows of rooms, a further corridor takes its own row and three of wall. */
#define CORRIDOR_ROWS 4

/* Returns how many further corridors suit the rows on one side of the first. */
static int
count_corridors(int rows)
{
    return MAX(rows >= 3 * SHALLOWEST_ROOM + CORRIDOR_ROWS,
               (rows - USUAL_DEPTH) / (2 * USUAL_DEPTH + CORRIDOR_ROWS));
}

/* Divides `strip` into rooms, each with a door in `door_row`. */
static void
lay_rooms(Level *level, MwRect strip, int door_row)
{
    int count = MAX(1, (strip.width + 1) / (MAX(NARROWEST_ROOM, (strip.height + 2) / 2) + 1));

    for (int i = 0; i < count; i++) {
        int left = (strip.width + 1) * i / count;
        int right = (strip.width + 1) * (i + 1) / count - 1;
        MwRect floor = {strip.x + left, strip.y, right - left, strip.height};
        /* The last cells of the last room are by the stairs. */
        int places = floor.width - (i == count - 1 ? 2 : 0);
        /* In a shallow room, only a door at one end leaves the bed a place. */
        int door = strip.height > 1 ? mw_rng_range(&level->layout, 0, places - 1) : 0;

        level_fill(level, floor, CODE_BOARDS);
        level_put(level, (MwPoint){floor.x + door, door_row}, CODE_DOOR);
        level_add_room(level, floor, ROLE_END);
    }
}

/* Lays out the `rows` rows beyond the wall of the corridor at `row`, northward if `step` is -1 and
 * southward if it is 1. */
static void
lay_side(Level *level, int row, int step, int rows)
{
    int corridors = count_corridors(rows);
    int strips = 2 * corridors + 1;
    int spare = rows - corridors * CORRIDOR_ROWS;
    int near = row + 2 * step;

    for (int i = 0; i < strips; i++) {
        int depth = spare * (i + 1) / strips - spare * i / strips;
        int far = near + (depth - 1) * step;
        /* The passage runs past all but the last. */
        int left = i < strips - 1 ? 3 : 1;
        MwRect strip = {left, MIN(near, far), level->width - 1 - left, depth};
        /* Strips stand back to back, so every other one opens onto the next corridor. */
        gboolean outward = i % 2;
        int corridor = far + 2 * step;

        lay_rooms(level, strip, outward ? far + step : near - step);
        if (outward) {
            level_fill(level, (MwRect){1, corridor, level->width - 2, 1}, CODE_BOARDS);
            level_fill(level, (MwRect){1, MIN(row, corridor), 1, ABS(corridor - row)}, CODE_BOARDS);
            row = corridor;
        }
        near = far + (outward ? CORRIDOR_ROWS : 2) * step;
    }
}

void
level_lay_guest_floor(Level *level)
{
    int row = level_frame(level).stairs_row;

    level_fill(level, level_area(level), CODE_WALL);
    level_fill(level, (MwRect){1, row, level->width - 2, 1}, CODE_BOARDS);
    level_enter(level, (MwPoint){level->width - 1, row}, (MwPoint){level->width - 2, row});
    lay_side(level, row, -1, row - 2);
    lay_side(level, row, 1, level->height - row - 3);
    /* Coming last, it gets the floor that the rooms leave. */
    level_add_room(level, level_inside(level), ROLE_CORRIDOR);
}
