/* Joins the walkable areas. All of them spread at once through what blocks; wherever two meet there
 * is a way between them, and the cheapest ways that join anything are opened. */
#include "repair.h"

#include <string.h>

/* How far areas spread at first. Longer ways are looked for only if the short ones do not do. */
#define FIRST_REACH 4
#define VOID_REACH 256
#define LONGEST_REACH 16384
/* The empty cells that a search may cover, beyond VOID_PER_TILE for each filled one. */
#define MOST_VOID (1 << 21)
#define VOID_PER_TILE 8

/* What opening a cell costs, in tenths of a change. NONE is also for empty cells. */
static const int costs[MEANINGS] = {
    [MW_MEANING_NONE] = 10, [MW_MEANING_WALL] = 10,  [MW_MEANING_OBSTACLE] = 9,
    [MW_MEANING_TREE] = 8,  [MW_MEANING_WATER] = 10, [MW_MEANING_DEEP_WATER] = 12,
    [MW_MEANING_LAVA] = 14,
};
/* Indoors, for each empty side that may then need a wall. */
#define BARE_SIDE_COST 5
/* For a wall that could not hold a door, or is beside a door or stairs. */
#define AWKWARD_COST 3

/* Two neighbouring cells that different areas reached. */
typedef struct {
    guint cost;
    guint areas[2];
    MwPoint at;
    MwDirection side;
} Meeting;

typedef struct {
    Repair *repair;
    MwRect box;
    int reach;
    /* Whether a longer reach would have covered more. */
    gboolean cut_short;
    guint areas;
    gssize void_left;
    /* For each cell: the area that reached it; its steps from there, times 4, plus the side that
     * they came from; and what they cost. */
    MwGrid *owner, *trail, *cost;
    /* Of MwPoint: the cells of areas that have a side to spread from. */
    GArray *shores;
    GArray *meetings;
} Search;

static void
search_clear(Search *search)
{
    mw_grid_free(search->owner);
    mw_grid_free(search->trail);
    mw_grid_free(search->cost);
    g_array_unref(search->shores);
    g_array_unref(search->meetings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static guint
get(const MwGrid *grid, MwPoint at)
{
    return mw_grid_get(grid, at.x, at.y);
}

static gboolean
claim(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Search *search = user;

    if (!cell_is(search->repair, at, IS_OPEN) || get(search->owner, at))
        return FALSE;
    mw_grid_set(search->owner, at.x, at.y, search->areas);
    if (count_sides(search->repair, at, IS_OPEN) < 4)
        g_array_append_val(search->shores, at);
    return TRUE;
}

static void
find_areas(Search *search)
{
    g_auto(MwGridIter) it = mw_grid_iter(search->repair->meanings);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};

        if (!(IS_WALKABLE >> it.cell & 1) || get(search->owner, at))
            continue;
        search->areas++;
        mw_flood(at, claim, search, NULL);
    }
}

static int
cost_of(const Repair *repair, MwPoint at, MwDirection from)
{
    guint held = get(repair->meanings, at);
    int cost = costs[held ? held - 1 : MW_MEANING_NONE];

    if (repair->indoors)
        cost += BARE_SIDE_COST * count_sides(repair, at, IS_VOID);
    if (cell_is(repair, at, IS(WALL)) &&
        (!is_between(repair, at, from, IS(WALL)) || count_sides(repair, at, IS(DOOR) | IS_STAIRS)))
        cost += AWKWARD_COST;
    return cost;
}

/* Has the cheapest of the neighbours that are a step nearer to their areas take the cell. */
static void
adopt(Search *search, MwPoint at, guint distance)
{
    guint least = G_MAXUINT;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint from = mw_point_step(at, side, 1);
        guint owner = get(search->owner, from);
        guint trail = get(search->trail, from);

        if (!owner || trail / 4 != distance - 1)
            continue;

        /* A bend costs a little, which keeps corridors straight. */
        guint cost = get(search->cost, from) + cost_of(search->repair, at, side) +
                     (distance > 1 && trail % 4 != side);

        if (cost >= least)
            continue;
        least = cost;
        mw_grid_set(search->owner, at.x, at.y, owner);
        mw_grid_set(search->trail, at.x, at.y, 4 * distance + side);
        mw_grid_set(search->cost, at.x, at.y, cost);
    }
}

static gboolean
spread(MwPoint at, int distance, gpointer user)
{
    Search *search = user;

    if (distance == 0)
        return TRUE;
    if (!mw_rect_contains(search->box, at) || get(search->owner, at))
        return FALSE;
    search->cut_short |= distance > search->reach;
    if (distance > search->reach)
        return FALSE;
    if (cell_is(search->repair, at, IS_VOID) && (distance > VOID_REACH || --search->void_left < 0))
        return FALSE;
    adopt(search, at, distance);

    guint own = get(search->owner, at);

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);
        guint other = get(search->owner, next);

        if (!other || other == own)
            continue;

        Meeting meeting = {get(search->cost, at) + get(search->cost, next) +
                               (get(search->trail, at) % 2 != side % 2),
                           {MIN(own, other), MAX(own, other)},
                           at,
                           side};

        g_array_append_val(search->meetings, meeting);
    }
    return TRUE;
}

static int
compare_offers(gconstpointer first, gconstpointer second)
{
    const Meeting *a = first;
    const Meeting *b = second;

    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;

    int which = a->areas[0] == b->areas[0];

    return (a->areas[which] > b->areas[which]) - (a->areas[which] < b->areas[which]);
}

/* A door needs a wall to stand in, and is out of place in rock or between two lawns. */
static gboolean
suits_door(Repair *repair, MwPoint at, MwDirection inwards)
{
    g_autofree char *name = tiles_name(repair, at);

    return cell_is(repair, at, IS(WALL)) && !strstr(name, "cave") &&
           is_between(repair, at, inwards, IS(WALL)) && side_is(repair, at, inwards + 2, IS_OPEN) &&
           !count_sides(repair, at, IS(DOOR)) &&
           (repair->indoors || count_sides(repair, at, IS(FLOOR))) &&
           tiles_have(repair, MW_MEANING_DOOR);
}

static MwMeaning
choose_footing(Repair *repair, MwPoint at)
{
    gboolean built = repair->indoors || count_sides(repair, at, IS(FLOOR));

    if (cell_is(repair, at, IS_LIQUID) && tiles_have(repair, MW_MEANING_BRIDGE))
        return MW_MEANING_BRIDGE;
    if (!tiles_have(repair, MW_MEANING_GROUND))
        return MW_MEANING_FLOOR;
    return built && tiles_have(repair, MW_MEANING_FLOOR) ? MW_MEANING_FLOOR : MW_MEANING_GROUND;
}

/* Opens the cells from `at` back to the area that reached it. */
static void
open_trail(const Search *search, MwPoint at)
{
    Repair *repair = search->repair;

    for (guint trail; (trail = get(search->trail, at)); at = mw_point_step(at, trail % 4, 1)) {
        if (cell_is(repair, at, IS(NONE)))
            continue;
        /* An earlier way came through here, and goes on to the same area. */
        if (cell_is(repair, at, IS_OPEN))
            return;

        gboolean door = trail / 4 == 1 && suits_door(repair, at, trail % 4);

        tiles_put(repair, at, door ? MW_MEANING_DOOR : choose_footing(repair, at), "connectivity");
    }
}

/* Returns how many areas are left. */
static guint
open_cheapest(Search *search)
{
    g_autofree guint *parents = g_new(guint, search->areas + 1);
    guint left = search->areas;

    for (guint i = 0; i <= search->areas; i++)
        parents[i] = i;
    /* The sort is stable, so equal offers stay in the order of the search. */
    g_array_sort(search->meetings, compare_offers);

    const Meeting *meetings = (const Meeting *)search->meetings->data;

    for (guint first = 0, end = 0; first < search->meetings->len; first = end) {
        while (end < search->meetings->len && !compare_offers(&meetings[first], &meetings[end]))
            end++;

        /* The middle one of equals puts a door in the middle of its wall. */
        const Meeting *way = &meetings[(first + end) / 2];
        guint a = mw_find_root(parents, way->areas[0]);
        guint b = mw_find_root(parents, way->areas[1]);

        if (a == b)
            continue;
        parents[a] = b;
        left--;
        open_trail(search, way->at);
        open_trail(search, mw_point_step(way->at, way->side, 1));
    }
    return left;
}

gboolean
join_areas(Repair *repair, GError **error)
{
    gssize most_void = MOST_VOID + VOID_PER_TILE * (gssize)mw_grid_count(repair->meanings);
    MwRect box = mw_grid_bounds(repair->meanings);

    for (int reach = FIRST_REACH; reach <= LONGEST_REACH; reach *= 8) {
        g_auto(Search) search = {
            .repair = repair,
            .box = box,
            .reach = reach,
            .void_left = most_void,
            .owner = mw_grid_new(),
            .trail = mw_grid_new(),
            .cost = mw_grid_new(),
            .shores = g_array_new(FALSE, FALSE, sizeof(MwPoint)),
            .meetings = g_array_new(FALSE, FALSE, sizeof(Meeting)),
        };

        find_areas(&search);
        if (search.areas < 2)
            break;
        if (!tiles_have(repair, MW_MEANING_FLOOR) && !tiles_have(repair, MW_MEANING_GROUND)) {
            repair->lacking |= IS(FLOOR);
            break;
        }
        mw_flood_from((MwPoint *)search.shores->data, search.shores->len, spread, &search, NULL);
        if (search.void_left < 0)
            return mw_fail(error, MW_ERROR_LIMIT,
                           "the map's %u areas are too scattered to join: the search for ways "
                           "between them covers more than %zd empty cells",
                           search.areas, most_void);
        if (open_cheapest(&search) == 1 || !search.cut_short)
            break;
    }
    return TRUE;
}
