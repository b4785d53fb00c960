/* What spreads over rooms and corridors alike: tracks, pools and litter. */
#include "furnish.h"

#define SMALLEST_POOL 14
#define LARGEST_POOL 70
/* The side of a square over which the lie of the floor changes. */
#define SWELL 4
#define TRIES 24

typedef struct {
    MwPoint at;
    int height;
} Shore;

typedef struct {
    MwFloorPlan *plan;
    const MwSettingData *setting;
    const MwDressing *dressing;
    MwRng rng;
    /* Of MwPoint: all floor, and that of corridors. */
    GArray *floor, *corridors;
    const MwProp *shallows, *rubble;
    /* For a pool that is growing: its Shore, and its MwPoint. */
    GArray *shore, *pool;
    /* By cell: the number of the last pool that reached it. */
    guint16 *reached;
    guint16 pools;
} Dresser;

static gboolean
is_floor(const MwFloorPlan *plan, MwPoint at)
{
    return mw_plan_use(plan, at) > MW_USE_DOOR;
}

static gboolean
is_wet(const Dresser *dresser, MwPoint at)
{
    const MwCatalogTile *tile = is_floor(dresser->plan, at)
                                    ? mw_plan_tile_entry(mw_plan_cell(dresser->plan, at)->covering)
                                    : NULL;

    return tile && (tile->meaning == MW_MEANING_SHALLOWS || tile->meaning == MW_MEANING_DEEP_WATER);
}

static MwPoint
draw_cell(Dresser *dresser, const GArray *cells)
{
    return g_array_index(cells, MwPoint, mw_rng_next(&dresser->rng) % cells->len);
}

/* Returns `cells` over `per`, with the remainder decided by lot. */
static int
draw_share(Dresser *dresser, gint64 cells, int per)
{
    return (int)((cells + mw_rng_range(&dresser->rng, 0, per - 1)) / per);
}

static MwDirection
side_towards(MwPoint from, MwPoint to)
{
    if (from.x != to.x)
        return from.x < to.x ? MW_EAST : MW_WEST;
    return from.y < to.y ? MW_SOUTH : MW_NORTH;
}

static void
lay_track(const Dresser *dresser, const GArray *path)
{
    for (guint i = 0; i < path->len; i++) {
        MwPoint at = g_array_index(path, MwPoint, i);
        const MwPlanCell *cell = mw_plan_cell(dresser->plan, at);
        MwDirection to =
            side_towards(at, g_array_index(path, MwPoint, i + 1 < path->len ? i + 1 : i - 1));
        MwDirection from =
            i ? side_towards(at, g_array_index(path, MwPoint, i - 1)) : mw_opposite(to);
        MwDirection back;

        if (cell->use != MW_USE_CORRIDOR || cell->covering || cell->marks & MW_MARK_BLOCKED)
            continue;

        const MwProp *piece = mw_track_piece(dresser->setting->track, from,
                                             i + 1 < path->len ? to : mw_opposite(from), &back);

        mw_plan_put_prop(dresser->plan, piece, at, piece == dresser->shallows ? MW_NORTH : back);
    }
}

/* None leads to a secret door, which it would give away. */
static void
lay_tracks(Dresser *dresser)
{
    const MwProp *track = dresser->setting->track;

    if (!track || (track == dresser->shallows && dresser->dressing->pools == 0))
        return;
    for (guint i = 0; i < dresser->plan->links->len; i++) {
        const MwPlanLink *link = dresser->plan->links->pdata[i];

        if (link->path && link->path->len > 1 && !mw_link_is_secret(link) &&
            mw_rng_chance(&dresser->rng, dresser->setting->tracks, 100))
            lay_track(dresser, link->path);
    }
}

/* Value noise in whole numbers, from 0 to 255. */
static int
lie_of_floor(const Dresser *dresser, MwPoint at)
{
    int sum = 0;

    for (int i = 0; i < 4; i++) {
        MwRng corner = {dresser->plan->seed + ((guint64)(at.x / SWELL + i % 2) << 32) +
                        at.y / SWELL + i / 2};

        sum += (int)(mw_rng_next(&corner) & 0xff) * (i % 2 ? at.x % SWELL : SWELL - at.x % SWELL) *
               (i / 2 ? at.y % SWELL : SWELL - at.y % SWELL);
    }
    return sum / (SWELL * SWELL);
}

static gboolean
is_washed_over(MwPlanTile covering)
{
    static const char *const names[] = {"cracks", "moss", "pebbles", "puddle", "stain", "straw", "grate", NULL};

    return g_strv_contains(names, mw_prop_of_tile(mw_plan_tile_entry(covering))->name);
}

/* Takes from each room's props the coverings that water has replaced. */
static void
forget_drowned(const MwFloorPlan *plan)
{
    for (guint i = 0; i < plan->rooms->len; i++) {
        GArray *props = mw_plan_room(plan, i)->props;
        guint kept = 0;

        for (guint j = 0; j < props->len; j++) {
            MwPlanProp placed = g_array_index(props, MwPlanProp, j);
            MwPlanTile shown = mw_plan_cell(plan, (MwPoint){placed.cells.x, placed.cells.y})->covering;

            if (!placed.prop->covering || placed.cells.width * placed.cells.height > 1 || !shown ||
                mw_plan_tile_entry(shown) == placed.prop->pieces[0])
                g_array_index(props, MwPlanProp, kept++) = placed;
        }
        g_array_set_size(props, kept);
    }
}

/* Nobody keeps a fire or a lamp in a flooded room, unless there is nowhere else for the water. */
static gboolean
can_flood(const Dresser *dresser, MwPoint at, gboolean spares_lit)
{
    const MwPlanRoom *room = mw_plan_room_at(dresser->plan, at);

    if (mw_plan_use(dresser->plan, at) < MW_USE_DOOR || (room && room->lit && spares_lit))
        return FALSE;

    const MwPlanCell *cell = mw_plan_cell(dresser->plan, at);
    const MwCatalogTile *prop = mw_plan_tile_entry(cell->prop);

    if (cell->marks & MW_MARK_STAIRS || cell->ground || (prop && prop->traits.light_radius))
        return FALSE;
    return !cell->covering || is_wet(dresser, at) || is_washed_over(cell->covering);
}

static void
reach(Dresser *dresser, MwPoint source, MwPoint at, gboolean spares_lit)
{
    if (!can_flood(dresser, at, spares_lit))
        return;

    guint16 *reached = &dresser->reached[(gsize)at.y * dresser->plan->width + at.x];
    int x = ABS(at.x - source.x);
    int y = ABS(at.y - source.y);
    Shore shore = {at, 24 * MAX(x, y) + 10 * MIN(x, y) + lie_of_floor(dresser, at) / 2};

    if (*reached != dresser->pools)
        g_array_append_val(dresser->shore, shore);
    *reached = dresser->pools;
}

static MwPoint
take_lowest(GArray *shore)
{
    guint lowest = 0;

    for (guint i = 1; i < shore->len; i++)
        if (g_array_index(shore, Shore, i).height < g_array_index(shore, Shore, lowest).height)
            lowest = i;

    MwPoint at = g_array_index(shore, Shore, lowest).at;

    g_array_remove_index_fast(shore, lowest);
    return at;
}

/* The middle of a wide pool in a cavern is deep. */
static void
deepen(const Dresser *dresser)
{
    const MwProp *depths = dresser->setting->depths;

    for (guint i = 0; depths && i < dresser->pool->len; i++) {
        MwPoint at = g_array_index(dresser->pool, MwPoint, i);
        const MwRect around = {at.x - 1, at.y - 1, 3, 3};
        gboolean is_deep = (mw_plan_cell(dresser->plan, at)->marks & MW_MARK_NATURAL) != 0;

        MW_FOR_CELLS (near, around)
            is_deep = is_deep && is_wet(dresser, near) && !mw_plan_cell(dresser->plan, near)->prop;
        if (is_deep && mw_plan_fits(dresser->plan, depths, at, MW_NORTH))
            mw_plan_put_prop(dresser->plan, depths, at, MW_NORTH);
    }
}

/* Water rises from a source, to the lowest cell of its shore each time, and seeps under doors.
 * Returns how many cells it covers. */
static int
fill_pool(Dresser *dresser, MwPoint source, int size, gboolean spares_lit)
{
    dresser->pools = dresser->pools % G_MAXUINT16 + 1;
    g_array_set_size(dresser->shore, 0);
    g_array_set_size(dresser->pool, 0);
    reach(dresser, source, source, spares_lit);
    for (int steps = 0; dresser->shore->len && (int)dresser->pool->len < size && steps < 2 * size;
         steps++) {
        MwPoint at = take_lowest(dresser->shore);

        if (is_floor(dresser->plan, at) && !is_wet(dresser, at)) {
            mw_plan_put_prop(dresser->plan, dresser->shallows, at, MW_NORTH);
            g_array_append_val(dresser->pool, at);
        }
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            reach(dresser, source, mw_point_step(at, side, 1), spares_lit);
    }
    deepen(dresser);
    return (int)dresser->pool->len;
}

static void
fill_pools(Dresser *dresser)
{
    int stated = dresser->dressing->pools;
    int left = draw_share(
        dresser, (gint64)dresser->floor->len * (stated < 0 ? dresser->setting->pools : stated),
        100);

    /* Left to itself, one place is far wetter than the next. */
    if (stated < 0)
        left = (int)((gint64)left * mw_rng_range(&dresser->rng, 30, 170) / 100);
    if (left < (stated < 0 ? SMALLEST_POOL / 2 : 1))
        return;
    dresser->reached = g_new0(guint16, (gsize)dresser->plan->width * dresser->plan->height);
    for (int misses = 0; left > 0 && misses < (stated < 0 ? TRIES : 4 * TRIES);) {
        MwPoint source = draw_cell(dresser, dresser->floor);
        int size = mw_rng_range(&dresser->rng, 2 * SMALLEST_POOL, LARGEST_POOL);
        int filled = 0;

        if (!is_wet(dresser, source))
            filled = fill_pool(dresser, source, left - size < SMALLEST_POOL ? left : size,
                               misses < TRIES);
        left -= filled;
        misses = filled ? misses / TRIES * TRIES : misses + 1;
    }
    g_free(dresser->reached);
    forget_drowned(dresser->plan);
}

static const MwProp *
draw_prop(Dresser *dresser, const MwChoice *choice)
{
    const MwPiece *piece = choice->groups[mw_rng_next(&dresser->rng) % choice->count]->pieces;

    return piece->props[mw_rng_next(&dresser->rng) % piece->count];
}

static gboolean
drop(Dresser *dresser, const MwProp *prop, MwPoint at, MwDirection back)
{
    if ((prop == dresser->rubble && dresser->dressing->rubble == 0) ||
        (prop == dresser->shallows && dresser->dressing->pools == 0) ||
        !mw_plan_fits(dresser->plan, prop, at, back) || mw_plan_cell(dresser->plan, at)->covering)
        return FALSE;
    mw_plan_put_prop(dresser->plan, prop, at, back);
    if (mw_prop_is_solid(prop)) {
        const MwRect cells = mw_prop_cells(prop, at, back);

        MW_FOR_CELLS (cell, cells)
            mw_plan_cell(dresser->plan, cell)->marks |= MW_MARK_BLOCKED;
    }
    return TRUE;
}

/* Returns how many cells a short random walk from `at` strews. With `prop`, it strews only that. */
static int
strew(Dresser *dresser, const MwChoice *choice, const MwProp *prop, MwPoint at, int size)
{
    guint32 room = mw_plan_cell(dresser->plan, at)->room;
    int strewn = 0;

    for (int steps = 0; steps < 3 * size && strewn < size; steps++) {
        MwDirection side = mw_rng_next(&dresser->rng) % 4;
        MwPoint next = mw_point_step(at, side, 1);

        strewn += drop(dresser, prop && !strewn ? prop : draw_prop(dresser, choice), at, side);
        if (is_floor(dresser->plan, next) && mw_plan_cell(dresser->plan, next)->room == room)
            at = next;
    }
    return strewn;
}

static gboolean
has_wall(const MwFloorPlan *plan, MwPoint at, MwDirection side)
{
    return mw_plan_use(plan, mw_point_step(at, side, 1)) == MW_USE_WALL;
}

/* A room that is lived in is swept, and a small one has no floor to spare. */
static gboolean
invites_rubble(const MwFloorPlan *plan, MwPoint at)
{
    const MwPlanRoom *room = mw_plan_room_at(plan, at);

    return (!room || (!room->lit && room->box.width * room->box.height > 16)) &&
           (has_wall(plan, at, MW_NORTH) || has_wall(plan, at, MW_EAST) ||
            has_wall(plan, at, MW_SOUTH) || has_wall(plan, at, MW_WEST));
}

/* A stated share is all rubble. The setting's is falls of rubble amid its other litter. */
static void
strew_rubble(Dresser *dresser)
{
    int stated = dresser->dressing->rubble;
    int left = draw_share(
        dresser, (gint64)dresser->floor->len * (stated < 0 ? dresser->setting->rubble : stated),
        100);
    MwPiece piece = {&dresser->rubble, 1};
    const MwGroup *group = &(MwGroup){1, 1, &piece, 1};
    const MwChoice only = {&group, 1};

    for (int misses = 0; left > 0 && misses < (stated < 0 ? TRIES : 4 * TRIES);) {
        MwPoint at = draw_cell(dresser, dresser->floor);
        int size = mw_rng_range(&dresser->rng, 2, 6);
        int strewn = 0;

        if (misses >= TRIES || invites_rubble(dresser->plan, at))
            strewn = strew(dresser, stated < 0 ? &dresser->setting->litter : &only, dresser->rubble,
                           at, MIN(size, left));
        left -= strewn;
        misses = strewn ? misses / TRIES * TRIES : misses + 1;
    }
}

static int
dress_corridor(Dresser *dresser, const MwArrangement *arrangement, int left)
{
    MwPoint at = draw_cell(dresser, dresser->corridors);
    guint first = mw_rng_next(&dresser->rng) % 4;

    if (arrangement->at == MW_AT_PATCH)
        return strew(dresser, &arrangement->put, NULL, at, MIN(left, 3));
    for (guint i = 0; i < 4; i++) {
        MwDirection back = (first + i) % 4;

        if (has_wall(dresser->plan, at, back) &&
            (arrangement->at == MW_AT_WALL || has_wall(dresser->plan, at, (back + 3) % 4)))
            return drop(dresser, draw_prop(dresser, &arrangement->put), at, back);
    }
    return 0;
}

static void
dress_corridors(Dresser *dresser)
{
    const MwArrangements *list = &dresser->setting->corridors;

    for (guint i = 0; i < list->count && dresser->corridors->len; i++) {
        int left = draw_share(dresser, dresser->corridors->len, list->items[i].per);

        if (!mw_rng_chance(&dresser->rng, list->items[i].chance, 100))
            continue;
        for (int tries = 6 * left; left > 0 && tries > 0; tries--)
            left -= dress_corridor(dresser, &list->items[i], left);
    }
}

void
mw_plan_dress(MwFloorPlan *plan, const MwSettingData *setting, const MwDressing *dressing)
{
    const MwRect area = mw_plan_area(plan);
    g_autoptr(GArray) floor = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    g_autoptr(GArray) corridors = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    g_autoptr(GArray) shore = g_array_new(FALSE, FALSE, sizeof(Shore));
    g_autoptr(GArray) pool = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    Dresser dresser = {plan,
                       setting,
                       dressing,
                       mw_rng(plan->seed, "dressing"),
                       floor,
                       corridors,
                       mw_prop_find("shallows"),
                       mw_prop_find("rubble"),
                       shore,
                       pool};

    MW_FOR_CELLS (at, area) {
        MwCellUse use = mw_plan_cell(plan, at)->use;

        if (use > MW_USE_DOOR)
            g_array_append_val(floor, at);
        if (use == MW_USE_CORRIDOR)
            g_array_append_val(corridors, at);
    }
    if (!floor->len)
        return;
    lay_tracks(&dresser);
    fill_pools(&dresser);
    strew_rubble(&dresser);
    dress_corridors(&dresser);
}
