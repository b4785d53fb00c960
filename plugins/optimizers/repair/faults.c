/* The faults that are fixed where they lie: doors, stairs, open edges and dead ends. */
#include "repair.h"

/* The cells are listed first, since a grid must not grow while it is read. */
static void
for_each(Repair *repair, guint set, void (*fix)(Repair *repair, MwPoint at))
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    g_auto(MwGridIter) it = mw_grid_iter(repair->cells);

    while (mw_grid_next(&it))
        if (it.cell & set)
            g_array_append_vals(cells, &(MwPoint){it.x, it.y}, 1);
    for (guint i = 0; i < cells->len; i++)
        fix(repair, g_array_index(cells, MwPoint, i));
}

/* A door that one more change would put to use is left to be joined. */
static void
remove_lone_door(Repair *repair, MwPoint at)
{
    if (count_sides(repair, at, IS_OPEN))
        return;
    MW_FOR_SIDES (side, &repair->projection)
        if (side_is(repair, at, side, IS_BLOCKING) &&
            cell_is(repair, mw_projection_step(&repair->projection, at, side, 2), IS_FOOTING))
            return;
    if (is_pinned(repair, at))
        return;
    tiles_put(repair, at, count_sides(repair, at, IS_BLOCKING) ? MW_MEANING_WALL : MW_MEANING_NONE,
              "door");
}

void
fix_lone_doors(Repair *repair)
{
    for_each(repair, IS(DOOR), remove_lone_door);
}

static void
frame_door(Repair *repair, MwPoint at)
{
    int open = count_sides(repair, at, IS_OPEN);

    /* Nothing was there to join it to. */
    if (open == 0 && !holds(repair, at, MW_HOLDS_DOOR) && tiles_have(repair, MW_MEANING_FLOOR)) {
        tiles_put(repair, at, MW_MEANING_NONE, "door");
        tiles_put(repair, at, MW_MEANING_FLOOR, "door");
    }
    if (open != 1 ||
        count_sides(repair, at, IS_VOID) != mw_projection_sides(&repair->projection) - 1)
        return;
    for (int hand = 0, inwards = find_side(repair, at, IS_OPEN); hand < 2; hand++) {
        MwPoint jamb = cell_at_hand(repair, at, inwards, hand);

        if (!holds(repair, jamb, MW_HOLDS_THING))
            tiles_put(repair, jamb, MW_MEANING_WALL, "door");
    }
}

void
fix_door_frames(Repair *repair)
{
    for_each(repair, IS(DOOR), frame_door);
}

typedef struct {
    const Repair *repair;
    MwGrid *seen;
    /* Whether the nearest good place is wanted, and not the farthest. */
    gboolean nearest;
    MwPoint best;
    int merit;
} StairsSearch;

/* Stairs go on bare floor, by choice clear of doors and walls; failing that, in a wall. */
static gboolean
weigh_place(MwPoint at, int distance, gpointer user)
{
    StairsSearch *search = user;
    const Repair *repair = search->repair;
    int merit = !cell_is(repair, at, IS_OPEN) && !is_pinned(repair, at);

    /* Stairs behind a lock or a secret door would be a way round it. */
    if (mw_grid_get(search->seen, at.x, at.y) ||
        (distance && repair->walk &&
         (is_guard(mw_walk_door(repair->walk, at)) ||
          !mw_walk_enters(repair->walk, search->seen, 1, at, divides_regions))))
        return FALSE;
    mw_grid_set(search->seen, at.x, at.y, 1);
    if (cell_is(repair, at, IS_PLAIN) && !is_pinned(repair, at))
        merit = count_sides(repair, at, IS(DOOR) | IS_STAIRS)
                    ? 2
                    : 3 + (count_sides(repair, at, IS_OPEN) >=
                           mw_projection_sides(&repair->projection) - 1);
    if (merit >= search->merit + search->nearest) {
        search->best = at;
        search->merit = merit;
    }
    return cell_is(repair, at, IS_OPEN);
}

/* Links and other levels bear on this rule, so validation is asked. */
static gboolean
find_unpaired_stairs(const Repair *repair, MwPoint *at)
{
    if (!repair->models[MW_MEANING_STAIRS_UP].uses && !repair->models[MW_MEANING_STAIRS_DOWN].uses)
        return FALSE;

    g_autoptr(MwReport) report = mw_validate_floor(repair->map, MW_SETTING_OPEN_AIR, NULL);

    for (guint i = 0; report && i < report->findings->len; i++) {
        const MwFinding *finding = report->findings->pdata[i];

        *at = finding->at;
        if (g_str_equal(finding->rule, "stairs"))
            return TRUE;
    }
    return FALSE;
}

void
fix_stairs(Repair *repair)
{
    MwPoint first;

    if (!find_unpaired_stairs(repair, &first))
        return;

    g_autoptr(MwGrid) seen = mw_grid_new();
    gboolean up = cell_is(repair, first, IS(STAIRS_DOWN));
    /* The way back up belongs where the party comes in. */
    gboolean by_start =
        up && repair->map->has_start && cell_is(repair, repair->map->start, IS_OPEN);
    StairsSearch search = {repair, seen, .nearest = by_start};
    MwPoint entrance;

    if (repair->access && mw_walk_find_entrance(repair->walk, &entrance))
        first = entrance;
    mw_projection_flood(&repair->projection, by_start ? repair->map->start : first, weigh_place,
                        &search);
    if (search.merit)
        tiles_put(repair, search.best, up ? MW_MEANING_STAIRS_UP : MW_MEANING_STAIRS_DOWN,
                  "stairs");
}

/* Whether the void lies on that side, with no free wall or door before it. */
static gboolean
lies_open(const Repair *repair, MwPoint at, int side)
{
    return side_is(repair, at, side, IS_VOID) &&
           !(repair->walk && mw_walk_barrier(repair->walk, at, side));
}

/* Floor in the line of an outer wall is a way in, and one door closes it. */
static void
close_gap(Repair *repair, MwPoint at)
{
    if (holds(repair, at, MW_HOLDS_THING) || access_standing(repair->access, at) != IN_FRONT)
        return;
    MW_FOR_SIDES (side, &repair->projection)
        if (lies_open(repair, at, side) && is_between(repair, at, side, IS(WALL)) &&
            side_is(repair, at, mw_projection_opposite(&repair->projection, side), IS_FOOTING) &&
            tiles_have(repair, MW_MEANING_DOOR))
            tiles_put(repair, at, MW_MEANING_DOOR, "enclosure");
}

void
fix_gaps(Repair *repair)
{
    for_each(repair, IS_PLAIN, close_gap);
}

/* Returns what lies on most sides of an empty cell that is a mere hole in it; otherwise wall. */
static MwMeaning
choose_filling(const Repair *repair, MwPoint at)
{
    int half = mw_projection_sides(&repair->projection) / 2;
    int empty = 0;

    MW_FOR_AROUND (near, &repair->projection, at)
        empty += cell_is(repair, near, IS_VOID);
    for (int side = 0; empty == 1 && side < half; side++) {
        MwPoint next = mw_projection_neighbour(&repair->projection, at, side);
        MwMeaning surface = cell_meaning(repair, next);

        if (surface && cell_is(repair, next, IS_PLAIN | IS_LIQUID) &&
            count_sides(repair, at, 2U << surface) > half)
            return surface;
    }
    return MW_MEANING_WALL;
}

/* A thing gets floor to lie on, and the wall goes round it in the next round. */
static void
fill_void(Repair *repair, MwPoint at, MwMeaning meaning, const char *rule)
{
    if (holds(repair, at, MW_HOLDS_THING) && meaning == MW_MEANING_WALL)
        meaning = MW_MEANING_FLOOR;
    if (mw_meaning_traits(meaning)->walkable && !access_admit_way(repair->access, &at, 1, TRUE))
        meaning = MW_MEANING_WALL;
    tiles_put(repair, at, meaning, rule);
}

static void
enclose_sides(Repair *repair, MwPoint at)
{
    const MwMap *map = repair->map;
    MwRect stated = {0, 0, map->width, map->height};
    gboolean liquid = cell_is(repair, at, IS_LIQUID);

    MW_FOR_SIDES (side, &repair->projection) {
        MwPoint next = mw_projection_neighbour(&repair->projection, at, side);

        if (!lies_open(repair, at, side))
            continue;
        /* Nobody walks there, so the map can keep its size. */
        if (liquid && !is_pinned(repair, at) && mw_rect_contains(stated, at) &&
            !mw_rect_contains(stated, next)) {
            tiles_put(repair, at, MW_MEANING_WALL, "liquid");
            return;
        }
        fill_void(repair, next, choose_filling(repair, next), liquid ? "liquid" : "enclosure");
    }
}

static void
enclose_corners(Repair *repair, MwPoint at)
{
    MW_FOR_SIDES (side, &repair->projection) {
        MwPoint next = mw_projection_neighbour(&repair->projection, at, side);
        MwPoint corner = mw_projection_neighbour(&repair->projection, next, (side + 1) % 4);

        if (lies_open(repair, next, (side + 1) % 4) && !is_barred(repair, at, side) &&
            !is_barred(repair, at, (side + 1) % 4))
            fill_void(repair, corner, MW_MEANING_WALL, "enclosure");
    }
}

void
fix_enclosure(Repair *repair, gboolean corners)
{
    for_each(repair, IS_FOOTING | IS_LIQUID, enclose_sides);
    /* Hexes that meet at a corner share a side too. */
    if (corners && repair->projection.kind != MW_PROJECTION_HEX)
        for_each(repair, IS_FOOTING, enclose_corners);
}

static MwMeaning
choose_plug(const Repair *repair, MwPoint at)
{
    for (int side = 0;
         side < mw_projection_sides(&repair->projection) && cell_is(repair, at, IS(BRIDGE));
         side++) {
        MwPoint next = mw_projection_neighbour(&repair->projection, at, side);

        if (cell_is(repair, next, IS_LIQUID) && cell_meaning(repair, next))
            return cell_meaning(repair, next);
    }
    return MW_MEANING_WALL;
}

/* Whether a door that is a line leads from the cell. */
static gboolean
has_line_door(const Repair *repair, MwPoint at)
{
    for (int side = 0; repair->walk && side < mw_projection_sides(&repair->projection); side++)
        if (mw_walk_barrier(repair->walk, at, side) && !is_barred(repair, at, side))
            return TRUE;
    return FALSE;
}

/* Fills a passage from its end back to where it branches, with a door that it leaves blind. */
static void
fill_dead_end(Repair *repair, MwPoint at)
{
    guint fillable = IS(FLOOR) | IS(BRIDGE);

    while (cell_is(repair, at, fillable) && !is_pinned(repair, at) &&
           !holds(repair, at, MW_HOLDS_ROOM) && !has_line_door(repair, at) &&
           count_sides(repair, at, IS_OPEN) == 1 && count_sides(repair, at, IS_WALKABLE) == 1 &&
           tiles_put(repair, at, choose_plug(repair, at), "dead-end")) {
        at = mw_projection_neighbour(&repair->projection, at, find_side(repair, at, IS_OPEN));
        fillable |= IS(DOOR);
    }
}

void
fix_dead_ends(Repair *repair)
{
    for_each(repair, IS(FLOOR) | IS(BRIDGE), fill_dead_end);
}
