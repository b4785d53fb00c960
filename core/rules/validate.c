/* The rules for one map's tiles. A tile without a meaning may be either walkable or blocking, so no
 * finding rests on one. */
#include "placement.h"
#include "setting.h"

#include <mapwright/error.h>
#include <mapwright/scenery.h>

typedef struct {
    const MwWalkMap *walk;
    MwReport *report;
    /* As from mw_map_feature_cells(). */
    const MwGrid *held;
    /* The cells that a flood has reached, and how many of the last one's were walkable. */
    MwGrid *reached;
    gsize walkable;
} Check;

/* How many of a cell's sides have each footing. */
typedef struct {
    int count[MW_FOOTING_UNKNOWN + 1];
} Sides;

/* A free wall blocks a side, and even a door shuts out the void. */
static MwFooting
footing_beside(const Check *check, MwPoint at, int side)
{
    MwFooting footing =
        mw_walk_footing(check->walk, mw_projection_neighbour(&check->walk->projection, at, side));
    JsonObject *barrier = mw_walk_barrier(check->walk, at, side);

    return barrier && (footing == MW_FOOTING_VOID || mw_feature_stops_walking(barrier))
               ? MW_FOOTING_BLOCKING
               : footing;
}

static Sides
look_around(const Check *check, MwPoint at)
{
    Sides sides = {0};

    MW_FOR_SIDES (side, &check->walk->projection)
        sides.count[footing_beside(check, at, side)]++;
    return sides;
}

static gboolean
reach(MwPoint at, int distance, gpointer user)
{
    Check *check = user;
    MwFooting footing = mw_walk_footing(check->walk, at);

    if (footing == MW_FOOTING_VOID || footing == MW_FOOTING_BLOCKING ||
        mw_grid_get(check->reached, at.x, at.y) ||
        (distance && !mw_walk_enters(check->walk, check->reached, 1, at, NULL)))
        return FALSE;
    mw_grid_set(check->reached, at.x, at.y, 1);
    check->walkable += footing == MW_FOOTING_WALKABLE;
    return TRUE;
}

typedef struct {
    MwPoint first;
    gsize size;
} Area;

/* Gives one warning for all the scenery that has a warp, or for all that has none. */
static void
warn_of_scenery(const Check *check, const MwGrid *scenery, gboolean with_warp)
{
    g_autoptr(GHashTable) areas = g_hash_table_new(NULL, NULL);
    g_auto(MwGridIter) it = mw_grid_iter(scenery);
    MwPoint first = {0};
    gsize cells = 0;

    while (mw_grid_next(&it)) {
        if (((it.cell & MW_SCENERY_HAS_WARP) != 0) != with_warp)
            continue;
        if (!cells++)
            first = (MwPoint){it.x, it.y};
        g_hash_table_add(areas, GUINT_TO_POINTER(it.cell));
    }

    guint count = g_hash_table_size(areas);

    if (count)
        mw_report_add(check->report, FALSE, with_warp ? "warp" : "scenery", first,
                      "%u closed-off area%s of %zu cell%s%s %s", count, count == 1 ? "" : "s",
                      cells, cells == 1 ? "" : "s", count == 1 ? " is" : " in all are",
                      with_warp ? "taken to be reached by a door or warp" : "taken for scenery");
}

/* The floods then pass over it. */
static void
check_scenery(Check *check)
{
    g_autoptr(MwGrid) scenery = mw_walk_find_scenery(check->walk);

    warn_of_scenery(check, scenery, FALSE);
    warn_of_scenery(check, scenery, TRUE);
    mw_grid_fill_masked(check->reached, scenery, 2);
}

static void
check_connectivity(Check *check)
{
    g_autoptr(GArray) areas = g_array_new(FALSE, FALSE, sizeof(Area));
    g_auto(MwGridIter) it = mw_grid_iter(check->walk->cells);
    Area largest = {0};

    while (mw_grid_next(&it)) {
        Area area = {.first = {it.x, it.y}};

        if (mw_grid_get(check->reached, it.x, it.y) ||
            mw_walk_footing(check->walk, area.first) != MW_FOOTING_WALKABLE)
            continue;
        check->walkable = 0;
        mw_projection_flood(&check->walk->projection, area.first, reach, check);
        area.size = check->walkable;
        g_array_append_val(areas, area);
        if (area.size > largest.size)
            largest = area;
    }
    for (guint i = 0; i < areas->len; i++) {
        Area area = g_array_index(areas, Area, i);

        if (area.first.x != largest.first.x || area.first.y != largest.first.y)
            mw_report_add(check->report, TRUE, "connectivity", area.first,
                          "an area of %zu walkable cell%s is cut off from the main one at %d,%d",
                          area.size, area.size == 1 ? "" : "s", largest.first.x, largest.first.y);
    }
}

/* Stairs that link to another map have their other end there. */
static void
check_stairs(Check *check, const MwMap *map)
{
    g_autoptr(MwGrid) linked = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(check->walk->cells);
    g_autoptr(GArray) unlinked = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    gboolean up = FALSE;
    gboolean down = FALSE;

    for (guint i = 0; i < map->links->len; i++)
        mw_grid_fill(linked, mw_link_area(map->links->pdata[i]), 1);
    while (mw_grid_next(&it)) {
        MwMeaning meaning = mw_map_tile(check->walk->flat, it.cell)->meaning;

        if (!mw_meaning_is_stairs(meaning))
            continue;
        *(meaning == MW_MEANING_STAIRS_UP ? &up : &down) = TRUE;
        if (!mw_grid_get(linked, it.x, it.y))
            g_array_append_vals(unlinked, &(MwPoint){it.x, it.y}, 1);
    }
    for (guint i = 0; up != down && i < unlinked->len; i++)
        mw_report_add(check->report, TRUE, "stairs", g_array_index(unlinked, MwPoint, i),
                      "the map has stairs %s but none %s", up ? "up" : "down", up ? "down" : "up");
}

static void
check_door(Check *check, MwPoint at, Sides sides)
{
    int open = sides.count[MW_FOOTING_WALKABLE] + sides.count[MW_FOOTING_UNKNOWN];

    if (open == 0)
        mw_report_add(check->report, TRUE, "door", at, "the door has no walkable cell on any side");
    else if (open == 1 && sides.count[MW_FOOTING_BLOCKING] == 0)
        mw_report_add(check->report, TRUE, "door", at,
                      "the door stands in no wall and leads into the void");
}

/* Hexes that meet at a corner share a side too. */
static gboolean
void_at_corner(const Check *check, MwPoint at)
{
    const MwProjection *projection = &check->walk->projection;

    for (int side = 0; side < 4 && projection->kind != MW_PROJECTION_HEX; side++)
        if (!mw_walk_barrier(check->walk, at, side) &&
            !mw_walk_barrier(check->walk, at, (side + 1) % 4) &&
            footing_beside(check, mw_projection_neighbour(projection, at, side), (side + 1) % 4) ==
                MW_FOOTING_VOID)
            return TRUE;
    return FALSE;
}

static void
check_cell(Check *check, MwPoint at, MwCell cell)
{
    const MwTile *tile = mw_map_tile(check->walk->flat, cell);
    gboolean enclosed = !check->report->open_air;
    gboolean walkable = mw_walk_footing(check->walk, at) == MW_FOOTING_WALKABLE;
    gboolean liquid = !walkable && mw_traits_liquid(&check->walk->traits[cell]);

    if (!liquid && !walkable)
        return;

    Sides sides = look_around(check, at);

    if (tile->meaning == MW_MEANING_DOOR)
        check_door(check, at, sides);
    else if (enclosed && sides.count[MW_FOOTING_VOID])
        mw_report_add(check->report, TRUE, liquid ? "liquid" : "enclosure", at,
                      "%s lies open to the void", tile->name);
    else if (enclosed && !liquid && void_at_corner(check, at))
        mw_report_add(check->report, FALSE, "enclosure", at, "the wall around %s lacks a corner",
                      tile->name);

    /* A nook with stairs or a feature in it is meant to be there. */
    if ((tile->meaning == MW_MEANING_FLOOR || tile->meaning == MW_MEANING_BRIDGE) &&
        sides.count[MW_FOOTING_WALKABLE] == 1 && sides.count[MW_FOOTING_UNKNOWN] == 0 &&
        !mw_grid_get(check->held, at.x, at.y))
        mw_report_add(check->report, FALSE, "dead-end", at, "%s has only one walkable neighbour",
                      tile->name);
}

static void
check_cells(Check *check, const MwMap *map)
{
    g_autofree gboolean *mentioned = g_new0(gboolean, check->walk->flat->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(check->walk->cells);

    while (mw_grid_next(&it)) {
        check_cell(check, (MwPoint){it.x, it.y}, it.cell);
        /* In a tileset most tiles are plain art, which is no news. */
        if (!mentioned[it.cell] && !map->tilesets->len &&
            mw_walk_footing(check->walk, (MwPoint){it.x, it.y}) == MW_FOOTING_UNKNOWN)
            mw_report_add(check->report, FALSE, "unknown-tile", (MwPoint){it.x, it.y},
                          "\"%s\" has no meaning, so the rules pass over it",
                          mw_map_tile(check->walk->flat, it.cell)->name);
        mentioned[it.cell] = TRUE;
    }
}

MwReport *
mw_validate_floor(const MwMap *map, MwSetting setting, GError **error)
{
    g_autoptr(MwWalkMap) walk = mw_walk_map_new(map, error);

    if (!walk)
        return NULL;
    if (walk->flat->palette->len > 1 && !mw_flat_has_meanings(walk->flat) && !map->features->len)
        return mw_fail_null(error, MW_ERROR_UNSUPPORTED,
                            "no tile has a meaning, so there is nothing to check; give tiles a "
                            "\"meaning\" property such as floor or wall, or name the layer, class "
                            "or property that blocks with --collisions");

    g_autoptr(MwGrid) held = mw_map_feature_cells(map);
    g_autoptr(MwGrid) reached = mw_grid_new();
    Check check = {walk, mw_report_new(), held, reached};

    if (setting == MW_SETTING_UNKNOWN)
        setting = map->setting;
    check.report->open_air = setting == MW_SETTING_UNKNOWN ? mw_flat_seems_open_air(walk->flat)
                                                           : setting == MW_SETTING_OPEN_AIR;
    if (mw_flat_collisions(walk->flat))
        check.report->collisions = json_object_ref(mw_flat_collisions(walk->flat));
    check_scenery(&check);
    check_connectivity(&check);
    check_stairs(&check, map);
    check_cells(&check, map);
    mw_check_placement(check.report, walk);
    return check.report;
}

MwReport *
mw_validate(const MwMap *map, MwSetting setting, GError **error)
{
    g_autoptr(MwReport) report = mw_validate_floor(map, setting, error);

    return report && mw_validate_floors(report, &(MwFloor){map}, 1, error)
               ? g_steal_pointer(&report)
               : NULL;
}
