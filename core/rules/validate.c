#include "setting.h"

#include <mapwright/error.h>
#include <mapwright/search.h>
#include <mapwright/validate.h>

/* A tile without a meaning may be either walkable or blocking, so no finding rests on one. */
typedef enum {
    VOID,
    WALKABLE,
    BLOCKING,
    UNKNOWN,
} Footing;

typedef struct {
    const MwMap *flat;
    const MwGrid *cells;
    MwReport *report;
    GPtrArray *warnings;
    /* The cells that a flood has reached, and how many of the last one's were walkable. */
    MwGrid *reached;
    gsize walkable;
} Check;

static void
finding_free(gpointer data)
{
    g_free(((MwFinding *)data)->message);
    g_free(data);
}

void
mw_report_free(MwReport *report)
{
    g_ptr_array_unref(report->findings);
    g_free(report);
}

G_GNUC_PRINTF(5, 6)
static void
report(Check *check, gboolean is_error, const char *rule, MwPoint at, const char *format, ...)
{
    gsize *count = is_error ? &check->report->errors : &check->report->warnings;
    va_list args;

    if (++*count > MW_MAX_FINDINGS)
        return;

    MwFinding *finding = g_new(MwFinding, 1);

    va_start(args, format);
    *finding = (MwFinding){rule, is_error, at, g_strdup_vprintf(format, args)};
    va_end(args);
    g_ptr_array_add(is_error ? check->report->findings : check->warnings, finding);
}

static Footing
footing_of(const Check *check, MwCell cell)
{
    MwMeaning meaning = mw_map_tile(check->flat, cell)->meaning;

    if (meaning == MW_MEANING_NONE)
        return cell ? UNKNOWN : VOID;
    return mw_meaning_blocks(meaning) ? BLOCKING : WALKABLE;
}

static Footing
footing_at(const Check *check, MwPoint at)
{
    return footing_of(check, mw_grid_get(check->cells, at.x, at.y));
}

/* How many of a cell's four sides have each footing. */
typedef struct {
    int count[UNKNOWN + 1];
} Sides;

static Sides
look_around(const Check *check, MwPoint at)
{
    Sides sides = {0};

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        sides.count[footing_at(check, mw_point_step(at, side, 1))]++;
    return sides;
}

static gboolean
reach(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Check *check = user;
    Footing footing = footing_at(check, at);

    if (footing == VOID || footing == BLOCKING || mw_grid_get(check->reached, at.x, at.y))
        return FALSE;
    mw_grid_set(check->reached, at.x, at.y, 1);
    check->walkable += footing == WALKABLE;
    return TRUE;
}

typedef struct {
    MwPoint first;
    gsize size;
} Area;

static void
check_connectivity(Check *check)
{
    g_autoptr(GArray) areas = g_array_new(FALSE, FALSE, sizeof(Area));
    g_auto(MwGridIter) it = mw_grid_iter(check->cells);
    Area largest = {0};

    while (mw_grid_next(&it)) {
        Area area = {.first = {it.x, it.y}};

        if (footing_of(check, it.cell) != WALKABLE || mw_grid_get(check->reached, it.x, it.y))
            continue;
        check->walkable = 0;
        mw_flood(area.first, reach, check, NULL);
        area.size = check->walkable;
        g_array_append_val(areas, area);
        if (area.size > largest.size)
            largest = area;
    }
    for (guint i = 0; i < areas->len; i++) {
        Area area = g_array_index(areas, Area, i);

        if (area.first.x != largest.first.x || area.first.y != largest.first.y)
            report(check, TRUE, "connectivity", area.first,
                   "an area of %zu walkable cell%s is cut off from the main one at %d,%d",
                   area.size, area.size == 1 ? "" : "s", largest.first.x, largest.first.y);
    }
}

/* Stairs that link to another map have their other end there. */
static void
check_stairs(Check *check, const MwMap *map)
{
    g_autoptr(MwGrid) linked = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(check->cells);
    g_autoptr(GArray) unlinked = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    gboolean up = FALSE;
    gboolean down = FALSE;

    for (guint i = 0; i < map->links->len; i++)
        mw_grid_fill(linked, mw_link_area(map->links->pdata[i]), 1);
    while (mw_grid_next(&it)) {
        MwMeaning meaning = mw_map_tile(check->flat, it.cell)->meaning;

        if (!mw_meaning_is_stairs(meaning))
            continue;
        *(meaning == MW_MEANING_STAIRS_UP ? &up : &down) = TRUE;
        if (!mw_grid_get(linked, it.x, it.y))
            g_array_append_vals(unlinked, &(MwPoint){it.x, it.y}, 1);
    }
    for (guint i = 0; up != down && i < unlinked->len; i++)
        report(check, TRUE, "stairs", g_array_index(unlinked, MwPoint, i),
               "the map has stairs %s but none %s", up ? "up" : "down", up ? "down" : "up");
}

static void
check_door(Check *check, MwPoint at, Sides sides)
{
    int open = sides.count[WALKABLE] + sides.count[UNKNOWN];

    if (open == 0)
        report(check, TRUE, "door", at, "the door has no walkable cell on any side");
    else if (open == 1 && sides.count[BLOCKING] == 0)
        report(check, TRUE, "door", at, "the door stands in no wall and leads into the void");
}

static gboolean
void_at_corner(const Check *check, MwPoint at)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (footing_at(check, mw_point_step(mw_point_step(at, side, 1), (side + 1) % 4, 1)) == VOID)
            return TRUE;
    return FALSE;
}

static void
check_cell(Check *check, MwPoint at, MwCell cell)
{
    const MwTile *tile = mw_map_tile(check->flat, cell);
    gboolean enclosed = !check->report->open_air;
    gboolean liquid = tile->meaning == MW_MEANING_WATER || tile->meaning == MW_MEANING_DEEP_WATER ||
                      tile->meaning == MW_MEANING_LAVA;

    if (!liquid && footing_of(check, cell) != WALKABLE)
        return;

    Sides sides = look_around(check, at);

    if (tile->meaning == MW_MEANING_DOOR)
        check_door(check, at, sides);
    else if (enclosed && sides.count[VOID])
        report(check, TRUE, liquid ? "liquid" : "enclosure", at, "%s lies open to the void",
               tile->name);
    else if (enclosed && !liquid && void_at_corner(check, at))
        report(check, FALSE, "enclosure", at, "the wall around %s lacks a corner", tile->name);

    /* A nook with stairs or a feature in it is meant to be there. */
    if ((tile->meaning == MW_MEANING_FLOOR || tile->meaning == MW_MEANING_BRIDGE) &&
        sides.count[WALKABLE] == 1 && sides.count[UNKNOWN] == 0)
        report(check, FALSE, "dead-end", at, "%s has only one walkable neighbour", tile->name);
}

static void
check_cells(Check *check, const MwMap *map)
{
    g_autofree gboolean *mentioned = g_new0(gboolean, check->flat->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(check->cells);

    while (mw_grid_next(&it)) {
        check_cell(check, (MwPoint){it.x, it.y}, it.cell);
        /* In a tileset most tiles are plain art, which is no news. */
        if (footing_of(check, it.cell) == UNKNOWN && !map->tilesets->len && !mentioned[it.cell])
            report(check, FALSE, "unknown-tile", (MwPoint){it.x, it.y},
                   "\"%s\" has no meaning, so the rules pass over it",
                   mw_map_tile(check->flat, it.cell)->name);
        mentioned[it.cell] = TRUE;
    }
}

MwReport *
mw_validate(const MwMap *map, MwSetting setting, GError **error)
{
    g_autoptr(MwMap) flat = mw_map_flatten(map, MW_FLATTEN_MEANINGS);

    if (flat->palette->len > 1 && !mw_flat_has_meanings(flat))
        return mw_fail_null(error, MW_ERROR_UNSUPPORTED,
                            "no tile has a meaning, so there is nothing to check; give tiles a "
                            "\"meaning\" property such as floor or wall");

    g_autoptr(MwGrid) reached = mw_grid_new();
    Check check = {
        .flat = flat,
        .cells = ((const MwLayer *)flat->layers->pdata[0])->cells,
        .report = g_new0(MwReport, 1),
        .warnings = g_ptr_array_new(),
        .reached = reached,
    };

    if (setting == MW_SETTING_UNKNOWN)
        setting = map->setting;
    check.report->findings = g_ptr_array_new_with_free_func(finding_free);
    check.report->open_air = setting == MW_SETTING_UNKNOWN ? mw_flat_seems_open_air(flat)
                                                           : setting == MW_SETTING_OPEN_AIR;
    check_connectivity(&check);
    check_stairs(&check, map);
    check_cells(&check, map);
    g_ptr_array_extend_and_steal(check.report->findings, check.warnings);
    return check.report;
}

static gboolean
uses_meaning(const MwMap *map, MwMeaning meaning)
{
    g_autoptr(MwMap) flat = mw_map_flatten(map, MW_FLATTEN_MEANINGS);
    g_auto(MwGridIter) it = mw_grid_iter(((const MwLayer *)flat->layers->pdata[0])->cells);

    while (mw_grid_next(&it))
        if (mw_map_tile(flat, it.cell)->meaning == meaning)
            return TRUE;
    return FALSE;
}

static void
check_far_end(Check *check, const MwLink *link, gboolean down, MwMapFinder find, gpointer user)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MwMap) beyond = find(link->target, user, &error);

    if (error)
        report(check, TRUE, "stairs", link->at, "they lead to a map that cannot be read: %s",
               error->message);
    else if (!beyond)
        report(check, FALSE, "stairs", link->at, "they lead to \"%s\", which is not at hand",
               link->target);
    else if (!uses_meaning(beyond, down ? MW_MEANING_STAIRS_UP : MW_MEANING_STAIRS_DOWN))
        report(check, TRUE, "stairs", link->at, "they lead to \"%s\", which has no stairs %s",
               link->target, down ? "up" : "down");
}

void
mw_validate_stack(MwReport *findings, const MwMap *map, MwMapFinder find, gpointer user)
{
    g_autoptr(MwMap) flat = map->links->len ? mw_map_flatten(map, MW_FLATTEN_MEANINGS) : NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Check check = {.report = findings, .warnings = g_ptr_array_new()};

    /* The warnings stay after the errors. */
    for (gsize count = MIN(findings->warnings, MW_MAX_FINDINGS); count > 0; count--)
        g_ptr_array_add(check.warnings, g_ptr_array_steal_index(findings->findings,
                                                                findings->findings->len - count));
    for (guint i = 0; i < map->links->len; i++) {
        const MwLink *link = map->links->pdata[i];
        const MwGrid *cells = ((const MwLayer *)flat->layers->pdata[0])->cells;
        MwMeaning meaning = mw_map_tile(flat, mw_grid_get(cells, link->at.x, link->at.y))->meaning;

        if (mw_meaning_is_stairs(meaning) &&
            g_hash_table_add(seen, g_strdup_printf("%d %s", meaning, link->target)))
            check_far_end(&check, link, meaning == MW_MEANING_STAIRS_DOWN, find, user);
    }
    g_ptr_array_extend_and_steal(findings->findings, check.warnings);
}
