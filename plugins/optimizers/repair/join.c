/* Joins the walkable areas. All of them spread at once through what blocks; wherever two meet there
 * is a way between them, and the cheapest ways that join anything are opened. */
#include "repair.h"

/* How far areas spread at first. Longer ways are looked for only if the short ones do not do. */
#define FIRST_REACH 4
#define VOID_REACH 256
#define LONGEST_REACH 16384
/* The empty cells that a search may cover, beyond VOID_PER_TILE for each filled one. */
#define MOST_VOID (1 << 21)
#define VOID_PER_TILE 8
/* How often ways are sought with regard to locks: until so many cells have been gone over, which
 * keeps the time linear. */
#define PASS_CELLS 100000
#define FEWEST_PASSES 3
/* More than a cell has sides. */
#define TRAIL_STEP 8

/* What opening a cell costs, in tenths of a change. NONE is also for empty cells, and for
 * tiles whose traits belie their meaning. */
static const int costs[MEANINGS] = {
    [MW_MEANING_NONE] = 10, [MW_MEANING_WALL] = 10,  [MW_MEANING_OBSTACLE] = 9,
    [MW_MEANING_TREE] = 8,  [MW_MEANING_WATER] = 10, [MW_MEANING_DEEP_WATER] = 12,
    [MW_MEANING_LAVA] = 14,
};
/* Indoors, for each empty side that may then need a wall. */
#define BARE_SIDE_COST 5
/* For a wall that could not hold a door, or is beside a door or stairs. */
#define AWKWARD_COST 3
/* For a door in a free wall, for a cell that holds a thing, and for a way that begins behind a
 * lock. */
#define BARRIER_COST 10
#define THING_COST 5
#define BEHIND_LOCK_COST 15
#define SEALED_COST 60

/* Where ways may begin, in a map with locked or secret doors. */
typedef enum {
    FROM_UNSEALED,
    /* And from behind the locks of the main area. What lies behind others then hides no front. */
    FROM_FRONTS,
    /* From any region, so long as no door ends up with a way round it. */
    FROM_ANY_REGION,
    FROM_ANYWHERE,
} Care;

/* Two neighbouring cells that different areas reached. */
typedef struct {
    guint cost;
    guint areas[2];
    MwPoint at;
    int side;
} Meeting;

typedef struct {
    Repair *repair;
    MwRect box;
    int reach;
    Care care;
    /* Whether a longer reach would have covered more. */
    gboolean cut_short;
    guint areas;
    gssize void_left;
    /* For each cell: the area that reached it; its steps from there, times TRAIL_STEP, plus the
     * side that they came from; and what they cost. */
    MwGrid *owner, *trail, *cost;
    /* Of MwPoint: the cells of areas that have a side to spread from. */
    GArray *borders;
    GArray *meetings;
} Search;

static void
search_clear(Search *search)
{
    mw_grid_free(search->owner);
    mw_grid_free(search->trail);
    mw_grid_free(search->cost);
    g_array_unref(search->borders);
    g_array_unref(search->meetings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static guint
get(const MwGrid *grid, MwPoint at)
{
    return mw_grid_get(grid, at.x, at.y);
}

static int
trail_side(const Search *search, MwPoint at)
{
    return (int)(get(search->trail, at) % TRAIL_STEP);
}

/* Returns the cell that is a step nearer to the area that reached `at`. */
static MwPoint
follow_trail(const Search *search, MwPoint at)
{
    return mw_projection_neighbour(&search->repair->projection, at, trail_side(search, at));
}

static gboolean
is_off_limits(const Search *search, MwPoint at)
{
    Access *access = search->repair->access;
    Standing standing = search->care >= FROM_ANY_REGION ? IN_FRONT : access_standing(access, at);

    return standing == SEALED || (standing == BEHIND_LOCK && search->care == FROM_FRONTS &&
                                  !access_is_in_main_area(access, at));
}

static gboolean
has_barrier(const Repair *repair, MwPoint at)
{
    MW_FOR_SIDES (side, &repair->projection)
        if (is_barred(repair, at, side))
            return TRUE;
    return FALSE;
}

static gboolean
claim(MwPoint at, int distance, gpointer user)
{
    Search *search = user;
    const Repair *repair = search->repair;

    if (!cell_is(repair, at, IS_OPEN) || get(search->owner, at) ||
        (distance && repair->walk &&
         !mw_walk_enters(repair->walk, search->owner, search->areas, at, NULL)))
        return FALSE;
    mw_grid_set(search->owner, at.x, at.y, search->areas);
    if ((count_sides(repair, at, IS_OPEN) == mw_projection_sides(&repair->projection) &&
         !has_barrier(repair, at)) ||
        is_off_limits(search, at))
        return TRUE;
    g_array_append_val(search->borders, at);
    if (access_standing(repair->access, at) != IN_FRONT)
        mw_grid_set(search->cost, at.x, at.y,
                    access_standing(repair->access, at) == SEALED ? SEALED_COST : BEHIND_LOCK_COST);
    return TRUE;
}

static void
find_areas(Search *search)
{
    g_auto(MwGridIter) it = mw_grid_iter(search->repair->cells);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};

        if (!(it.cell & IS_WALKABLE) || get(search->owner, at))
            continue;
        search->areas++;
        mw_projection_flood(&search->repair->projection, at, claim, search);
    }
}

static int
cost_of(const Repair *repair, MwPoint at, int from)
{
    int cost = costs[cell_meaning(repair, at)] + THING_COST * holds(repair, at, MW_HOLDS_THING) +
               BARRIER_COST * is_barred(repair, at, from);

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

    MW_FOR_SIDES (side, &search->repair->projection) {
        MwPoint from = mw_projection_neighbour(&search->repair->projection, at, side);
        guint owner = get(search->owner, from);
        guint trail = get(search->trail, from);

        if (!owner || trail / TRAIL_STEP != distance - 1)
            continue;

        /* A bend costs a little, which keeps corridors straight. */
        guint cost = get(search->cost, from) + cost_of(search->repair, at, side) +
                     (distance > 1 && (int)(trail % TRAIL_STEP) != side);

        if (cost >= least)
            continue;
        least = cost;
        mw_grid_set(search->owner, at.x, at.y, owner);
        mw_grid_set(search->trail, at.x, at.y, TRAIL_STEP * distance + side);
        mw_grid_set(search->cost, at.x, at.y, cost);
    }
}

static void
meet_neighbours(Search *search, MwPoint at)
{
    guint own = get(search->owner, at);
    int half = mw_projection_sides(&search->repair->projection) / 2;

    MW_FOR_SIDES (side, &search->repair->projection) {
        MwPoint next = mw_projection_neighbour(&search->repair->projection, at, side);
        guint other = get(search->owner, next);

        if (!other || other == own || is_off_limits(search, next))
            continue;

        Meeting meeting = {get(search->cost, at) + get(search->cost, next) +
                               BARRIER_COST * is_barred(search->repair, at, side) +
                               (trail_side(search, at) % half != side % half),
                           {MIN(own, other), MAX(own, other)},
                           at,
                           side};

        g_array_append_val(search->meetings, meeting);
    }
}

static gboolean
may_open(const Search *search, MwPoint at)
{
    for (int side = 0;
         search->care < FROM_ANY_REGION && side < mw_projection_sides(&search->repair->projection);
         side++)
        if (is_off_limits(search, mw_projection_neighbour(&search->repair->projection, at, side)))
            return FALSE;
    return !cell_is(search->repair, at, IS_WINDOW);
}

static gboolean
spread(MwPoint at, int distance, gpointer user)
{
    Search *search = user;

    /* Two areas lie side by side only where a free wall parts them. */
    if (distance == 0 && has_barrier(search->repair, at))
        meet_neighbours(search, at);
    if (distance == 0)
        return TRUE;
    if (!mw_rect_contains(search->box, at) || get(search->owner, at) || !may_open(search, at))
        return FALSE;
    search->cut_short |= distance > search->reach;
    if (distance > search->reach)
        return FALSE;
    if (cell_is(search->repair, at, IS_VOID) && (distance > VOID_REACH || --search->void_left < 0))
        return FALSE;
    adopt(search, at, distance);

    meet_neighbours(search, at);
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

/* Opens the cells from `at` back to the area that reached it. */
static void
open_trail(const Search *search, MwPoint at)
{
    Repair *repair = search->repair;

    for (guint trail; (trail = get(search->trail, at)); at = follow_trail(search, at)) {
        /* An earlier way came through here, and goes on to the same area. */
        if (cell_is(repair, at, IS_WALKABLE))
            return;
        features_open_barrier(repair, at, trail_side(search, at));
        if (!cell_is(repair, at, IS(NONE)))
            open_cell(repair, at, trail_side(search, at), trail / TRAIL_STEP == 1);
    }
}

/* Returns FALSE, and opens nothing, if the way would go round a lock or into a secret room. */
static gboolean
open_way(const Search *search, const Meeting *way)
{
    const MwPoint ends[] = {
        way->at, mw_projection_neighbour(&search->repair->projection, way->at, way->side)};
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    for (int i = 0; i < 2 && search->care != FROM_ANYWHERE; i++) {
        MwPoint at = ends[i];

        for (g_array_append_val(cells, at); get(search->trail, at); g_array_append_val(cells, at))
            at = follow_trail(search, at);
    }
    if (cells->len && !access_admit_way(search->repair->access, (MwPoint *)cells->data, cells->len,
                                        search->care < FROM_ANY_REGION))
        return FALSE;
    search->repair->forced_way |= search->repair->access && search->care >= FROM_ANY_REGION;
    features_open_barrier(search->repair, way->at, way->side);
    open_trail(search, ends[0]);
    open_trail(search, ends[1]);
    return TRUE;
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

        guint a = mw_find_root(parents, meetings[first].areas[0]);
        guint b = mw_find_root(parents, meetings[first].areas[1]);
        guint count = end - first;

        /* The middle one of equals puts a door in the middle of its wall. */
        for (guint i = 0; a != b && i < count; i++) {
            if (open_way(search, &meetings[first + (count / 2 + i) % count])) {
                parents[a] = b;
                left--;
                break;
            }
        }
    }
    return left;
}

typedef enum {
    SEARCH_FAILED,
    /* There is one area, or no tile to join any with. */
    SEARCH_DONE,
    SEARCH_CUT_SHORT,
    SEARCH_EXHAUSTED,
} Outcome;

static Outcome
search_once(Repair *repair, int reach, Care care, GError **error)
{
    gssize most_void = MOST_VOID + VOID_PER_TILE * (gssize)mw_grid_count(repair->cells);
    g_auto(Search) search = {
        .repair = repair,
        .box = mw_grid_bounds(repair->cells),
        .reach = reach,
        .care = care,
        .void_left = most_void,
        .owner = mw_grid_new(),
        .trail = mw_grid_new(),
        .cost = mw_grid_new(),
        .borders = g_array_new(FALSE, FALSE, sizeof(MwPoint)),
        .meetings = g_array_new(FALSE, FALSE, sizeof(Meeting)),
    };

    if (!access_survey(repair, error))
        return SEARCH_FAILED;
    find_areas(&search);
    if (search.areas < 2)
        return SEARCH_DONE;
    if (!repair->collisions && !tiles_have(repair, MW_MEANING_FLOOR) &&
        !tiles_have(repair, MW_MEANING_GROUND)) {
        repair->lacking |= IS(FLOOR);
        return SEARCH_DONE;
    }
    mw_projection_flood_from(&repair->projection, (MwPoint *)search.borders->data,
                             search.borders->len, spread, &search, NULL);
    if (search.void_left < 0) {
        mw_error_set(error, MW_ERROR_LIMIT,
                     "the map's %u areas are too scattered to join: the search for ways "
                     "between them covers more than %zd empty cells",
                     search.areas, most_void);
        return SEARCH_FAILED;
    }
    if (open_cheapest(&search) == 1)
        return SEARCH_DONE;
    return search.cut_short ? SEARCH_CUT_SHORT : SEARCH_EXHAUSTED;
}

/* Searches ever farther, with each Care from `first` to `last`. */
static Outcome
search_outwards(Repair *repair, Care first, Care last, GError **error)
{
    Outcome outcome = SEARCH_CUT_SHORT;

    for (int reach = FIRST_REACH; reach <= LONGEST_REACH && outcome == SEARCH_CUT_SHORT; reach *= 8)
        for (Care care = first; care <= last && outcome > SEARCH_DONE; care++)
            outcome = search_once(repair, reach, care, error);
    return outcome;
}

gboolean
join_areas(Repair *repair, GError **error)
{
    Outcome outcome = SEARCH_EXHAUSTED;
    gsize passes = MAX(FEWEST_PASSES, PASS_CELLS / (mw_grid_count(repair->cells) + 1));
    gsize writes = G_MAXSIZE;

    /* One way may make another possible. */
    while (repair->access && outcome > SEARCH_DONE && writes != repair->writes && passes-- > 0) {
        writes = repair->writes;
        outcome = search_outwards(repair, FROM_UNSEALED, FROM_FRONTS, error);
    }
    if (repair->access && outcome > SEARCH_DONE)
        outcome = search_outwards(repair, FROM_ANY_REGION, FROM_ANY_REGION, error);
    if (outcome > SEARCH_DONE)
        outcome = search_outwards(repair, FROM_ANYWHERE, FROM_ANYWHERE, error);
    return outcome != SEARCH_FAILED;
}
