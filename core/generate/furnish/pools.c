/* Pools of water, which spread over rooms and corridors alike. */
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
    MwRng rng;
    /* For the pool that is rising: its Shore, and its MwPoint. */
    GArray *shore, *pool;
    /* By cell: the number of the last pool that reached it. */
    guint16 *reached;
    guint16 pools;
    /* By room: it stays dry, unless there is nowhere else for the water. */
    gboolean *spared;
} Flood;

static gboolean
is_wet(const Flood *flood, MwPoint at)
{
    const MwCatalogTile *tile = mw_plan_is_floor(flood->plan, at)
                                    ? mw_plan_tile_entry(mw_plan_cell(flood->plan, at)->covering)
                                    : NULL;

    return tile && (tile == flood->setting->water->pieces[0] || mw_tile_is_water(tile));
}

/* Value noise in whole numbers, from 0 to 255. */
static int
lie_of_floor(const Flood *flood, MwPoint at)
{
    int sum = 0;

    for (int i = 0; i < 4; i++) {
        MwRng corner = {flood->plan->seed + ((guint64)(at.x / SWELL + i % 2) << 32) + at.y / SWELL +
                        i / 2};

        sum += (int)(mw_rng_next(&corner) & 0xff) * (i % 2 ? at.x % SWELL : SWELL - at.x % SWELL) *
               (i / 2 ? at.y % SWELL : SWELL - at.y % SWELL);
    }
    return sum / (SWELL * SWELL);
}

static gboolean
is_washed_over(const MwProp *covering)
{
    static const char *const names[] = {"cracks", "moss",  "pebbles", "puddle",
                                        "stain",  "straw", "grate",   NULL};

    return g_strv_contains(names, covering->name);
}

/* Water would spoil the goal, a room that is lit or boarded, and one with a rug, rails, a pit or a
 * pool of its own. */
static gboolean
is_spared(const MwPlanRoom *room)
{
    for (guint i = 0; i < room->props->len; i++) {
        const MwProp *prop = g_array_index(room->props, MwPlanProp, i).prop;

        if (prop->covering ? !is_washed_over(prop)
                           : prop->pieces[0]->traits.crossing == MW_CROSSING_FLY)
            return TRUE;
    }
    return room->lit || room->role == MW_ROLE_GOAL ||
           g_strcmp0(room->floor, "interior-boards") == 0;
}

static gboolean
can_flood(const Flood *flood, MwPoint at, gboolean spares)
{
    const MwPlanRoom *room = mw_plan_room_at(flood->plan, at);

    if (mw_plan_use(flood->plan, at) < MW_USE_DOOR ||
        (room && spares && flood->spared[room->index]))
        return FALSE;

    const MwPlanCell *cell = mw_plan_cell(flood->plan, at);
    const MwCatalogTile *prop = mw_plan_tile_entry(cell->prop);

    if (cell->marks & MW_MARK_STAIRS || cell->ground ||
        (prop && (prop->traits.light_radius || prop->traits.crossing == MW_CROSSING_FLY)))
        return FALSE;
    return !cell->covering || is_wet(flood, at) ||
           is_washed_over(mw_prop_of_tile(mw_plan_tile_entry(cell->covering)));
}

static void
reach(Flood *flood, MwPoint source, MwPoint at, gboolean spares)
{
    if (!can_flood(flood, at, spares))
        return;

    guint16 *reached = &flood->reached[(gsize)at.y * flood->plan->width + at.x];
    int x = ABS(at.x - source.x);
    int y = ABS(at.y - source.y);
    Shore shore = {at, 24 * MAX(x, y) + 10 * MIN(x, y) + lie_of_floor(flood, at) / 2};

    if (*reached != flood->pools)
        g_array_append_val(flood->shore, shore);
    *reached = flood->pools;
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

static gboolean
is_far_out(const Flood *flood, MwPoint at)
{
    const MwRect around = {at.x - 1, at.y - 1, 3, 3};

    MW_FOR_CELLS (near, around)
        if (!is_wet(flood, near) || mw_plan_cell(flood->plan, near)->prop)
            return FALSE;
    return TRUE;
}

/* The middle of a wide pool in a cavern is deep. */
static void
deepen(const Flood *flood)
{
    const MwProp *depths = flood->setting->depths;

    for (guint i = 0; depths && i < flood->pool->len; i++) {
        MwPoint at = g_array_index(flood->pool, MwPoint, i);
        guint sides = 0;

        if (!(mw_plan_cell(flood->plan, at)->marks & MW_MARK_NATURAL) || !is_far_out(flood, at))
            continue;
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            sides |= (guint)is_far_out(flood, mw_point_step(at, side, 1)) << side % 2;
        if (sides == 3 && mw_plan_fits(flood->plan, depths, at, MW_NORTH))
            mw_plan_put_prop(flood->plan, depths, at, MW_NORTH);
    }
}

/* Water rises from a source, to the lowest cell of its shore each time, and seeps under doors.
 * Returns how many cells it covers. */
static int
fill_pool(Flood *flood, MwPoint source, int size, gboolean spares)
{
    flood->pools = flood->pools % G_MAXUINT16 + 1;
    g_array_set_size(flood->shore, 0);
    g_array_set_size(flood->pool, 0);
    reach(flood, source, source, spares);
    for (int steps = 0; flood->shore->len && (int)flood->pool->len < size && steps < 2 * size;
         steps++) {
        MwPoint at = take_lowest(flood->shore);

        if (mw_plan_is_floor(flood->plan, at) && !is_wet(flood, at)) {
            mw_plan_put_prop(flood->plan, flood->setting->water, at, MW_NORTH);
            g_array_append_val(flood->pool, at);
        }
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            reach(flood, source, mw_point_step(at, side, 1), spares);
    }
    deepen(flood);
    return (int)flood->pool->len;
}

void
mw_plan_fill_pools(MwFloorPlan *plan, const GArray *floor, const MwDressing *dressing)
{
    g_autoptr(GArray) shore = g_array_new(FALSE, FALSE, sizeof(Shore));
    g_autoptr(GArray) pool = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    Flood flood = {plan, mw_setting_data(plan->setting), mw_rng(plan->seed, "pools"), shore, pool};
    gboolean is_stated = dressing->pools >= 0;
    int left = mw_draw_share(
        &flood.rng, (gint64)floor->len * (is_stated ? dressing->pools : flood.setting->pools), 100);

    /* Left to itself, one place is far wetter than the next. */
    if (!is_stated)
        left = (int)((gint64)left * mw_rng_range(&flood.rng, 30, 170) / 100);

    int least = is_stated ? 1 : SMALLEST_POOL / 2;

    if (left < least)
        return;

    g_autofree guint16 *reached = g_new0(guint16, (gsize)plan->width * plan->height);
    g_autofree gboolean *spared = g_new(gboolean, plan->rooms->len);

    flood.reached = reached;
    flood.spared = spared;
    for (guint i = 0; i < plan->rooms->len; i++)
        spared[i] = is_spared(mw_plan_room(plan, i));
    for (int misses = 0; left >= least && misses < (is_stated ? 4 * TRIES : TRIES);) {
        MwPoint source = mw_draw_cell(&flood.rng, floor);
        int size = mw_rng_range(&flood.rng, 2 * SMALLEST_POOL, LARGEST_POOL);
        int filled = 0;

        if (!is_wet(&flood, source))
            filled = fill_pool(&flood, source, left - size < SMALLEST_POOL ? left : size,
                               misses < TRIES);
        left -= filled;
        misses = filled ? misses / TRIES * TRIES : misses + 1;
    }
}
