/* Realms spread from their seats by the cost of travel (Dijkstra's search from all at once, with a
 * ring of buckets for its queue), so they meet at ranges and rivers. */
#include "../spread.h"
#include "realms.h"

#include <math.h>

#define SIDE_PER_REALM 11.0
#define USUAL_MOST_REALMS 12
#define MOST_REALMS 1000
/* The area of a realm when only their number is limited, and the least of an island that is one. */
#define SMALL_REALM 80
#define SMALL_ISLAND 12
/* The square of the radius of a realm's heart, in hundredths of its area. */
#define HEART_SHARE 13
#define RIVER_COST 60
#define WANDER_SIZE 5
/* More than the dearest step. */
#define BUCKETS 256

static const guint8 step_costs[BIOMES] = {
    [GRASS] = 6,   [FARMLAND] = 6, [FOREST] = 9, [HILLS] = 13,
    [DESERT] = 10, [SNOW] = 9,     [SWAMP] = 13, [MOUNTAIN] = 36,
};

static guint
mass_size(const World *world, guint mass)
{
    return g_array_index(world->masses.sizes, guint, mass);
}

/* Returns a new count of realms for each land mass. */
static guint *
count_realms(const World *world)
{
    const Land *land = world->land;
    JsonObject *options = mw_job_options(land->job);
    guint *counts = g_new0(guint, world->masses.sizes->len);
    int most = (int)mw_json_peek_int(options, "regions", USUAL_MOST_REALMS);
    double area = 0;

    for (guint mass = 1; mass < world->masses.sizes->len; mass++)
        area += mass_size(world, mass);
    area /= CLAMP(land->side / SIDE_PER_REALM, 1, USUAL_MOST_REALMS);
    if (mw_json_member(options, "regions"))
        area = MIN(area, SMALL_REALM);
    area = MAX(1, mw_json_peek_number(options, "regionCells", area));

    gint64 least = mw_json_peek_int(options, "islandCells", MAX(SMALL_ISLAND, (int)area / 4));

    for (guint mass = 1, total = 0; mass < world->masses.sizes->len; mass++) {
        int count = round_off(mass_size(world, mass) / area);

        if (mass == world->masses.largest ||
            (mass_size(world, mass) >= least && total < MOST_REALMS))
            total += counts[mass] = CLAMP(count, 1, most);
    }
    return counts;
}

static void
add_realm(World *world, MwPoint seat, gboolean island)
{
    Realm realm = {seat, .island = island, .neighbours = g_array_new(FALSE, FALSE, sizeof(guint))};

    world->owners[land_index(world->land, seat)] = world->realms->len;
    g_array_append_val(world->realms, realm);
}

/* Takes the best of a mass's `cells` that keep a gap, which narrows until there are enough. */
static void
seat_realms(World *world, const GArray *cells, guint count, gboolean island)
{
    const Land *land = world->land;
    guint first = world->realms->len;

    for (double gap = 1.1 * sqrt((double)cells->len / count); world->realms->len < first + count;
         gap *= 0.88) {
        for (guint i = 0; i < cells->len && world->realms->len < first + count; i++) {
            guint cell = g_array_index(cells, guint, i);
            MwPoint at = land_point(land, cell);
            gboolean is_far = !world->owners[cell] && (world->room[cell] || gap < 1);

            for (guint k = first; is_far && k < world->realms->len; k++) {
                MwPoint off = {at.x - realm_at(world, k)->seat.x,
                               at.y - realm_at(world, k)->seat.y};

                is_far = off.x * off.x + off.y * off.y >= gap * gap;
            }
            if (is_far)
                add_realm(world, at, island);
        }
    }
}

/* The continent's come first. */
static void
choose_seats(World *world)
{
    const Areas *masses = &world->masses;
    g_autofree guint *counts = count_realms(world);
    g_autofree GArray **cells = g_new0(GArray *, masses->sizes->len);

    for (guint mass = 1; mass < masses->sizes->len; mass++)
        cells[mass] = counts[mass] ? g_array_new(FALSE, FALSE, sizeof(guint)) : NULL;
    for (guint i = 0; i < world->order->len; i++) {
        guint cell = g_array_index(world->order, guint, i);

        if (cells[masses->labels[cell]])
            g_array_append_val(cells[masses->labels[cell]], cell);
    }
    for (guint turn = 0; turn < masses->sizes->len; turn++) {
        guint mass = turn ? turn : masses->largest;

        if (cells[mass])
            seat_realms(world, cells[mass], MIN(counts[mass], cells[mass]->len),
                        turn && counts[mass] == 1);
        g_clear_pointer(&cells[mass], g_array_unref);
    }
}

/* Returns the new cost of a step onto each cell, which is 0 on water. Noise bends the borders that
 * no range or river holds. */
static guint8 *
price_steps(const Land *land)
{
    MwRng rng = mw_rng(mw_job_seed(land->job), "borders");
    g_autofree float *noise =
        mw_noise_new(&rng, land->bounds.width, land->bounds.height, WANDER_SIZE, 1);
    guint8 *costs = g_malloc(land_area(land));

    for (gsize i = 0; i < land_area(land); i++)
        costs[i] = (int)((float)step_costs[class_of(&land->cells[i])] *
                         (0.35F + 2.2F * noise[i] * noise[i])) +
                   (land->cells[i].river ? RIVER_COST : 0);
    return costs;
}

typedef struct {
    World *world;
    const guint8 *costs;
    /* For each cell, the cost of the cheapest way to it so far; 0 until there is one. */
    guint *best;
    /* For each realm, in sixteenths of the usual cost. Some are stronger than others. */
    guint *paces;
    /* Of cells, by their cost modulo BUCKETS; and how many there are in all. */
    GArray *buckets[BUCKETS];
    guint waiting;
} Search;

static void
reach(Search *search, guint cell, guint realm, guint cost)
{
    GArray **bucket = &search->buckets[cost % BUCKETS];

    if (search->best[cell] && search->best[cell] <= cost)
        return;
    search->best[cell] = cost;
    search->world->owners[cell] = realm;
    *bucket = *bucket ? *bucket : g_array_sized_new(FALSE, FALSE, sizeof(guint), 32);
    g_array_append_val(*bucket, cell);
    search->waiting++;
}

/* Steps go by sides, so that a realm is all of a piece. One that rounds a corner is priced as a
 * diagonal, or else borders would run straight along the grid. */
static void
step_from(Search *search, guint cell)
{
    const Land *land = search->world->land;
    const guint *owners = search->world->owners;
    MwPoint at = land_point(land, cell);
    guint cost = search->best[cell];
    /* The cheapest settled neighbour in the realm: north or south, and east or west. */
    guint beside[2] = {cost, cost};
    guint next[4];

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint to = mw_point_step(at, side, 1);

        next[side] = land_holds(land, to) ? land_index(land, to) : cell;
        if (owners[next[side]] == owners[cell] && search->best[next[side]])
            beside[side % 2] = MIN(beside[side % 2], search->best[next[side]]);
    }
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        guint price = search->costs[next[side]] * search->paces[owners[cell]] / 16;
        guint diagonal = beside[1 - side % 2] + 3 * price / 2;
        guint total = land->cells[next[side]].river ? cost + price : MIN(cost + price, diagonal);

        if (search->costs[next[side]])
            reach(search, next[side], owners[cell], MAX(total, cost + 1));
    }
}

static void
spread_over_land(World *world, const guint8 *costs)
{
    const Land *land = world->land;
    MwRng rng = mw_rng(mw_job_seed(land->job), "strength");
    g_autofree guint *best = g_new0(guint, land_area(land));
    g_autofree guint *paces = g_new0(guint, world->realms->len);
    Search search = {world, costs, best, paces};

    for (guint realm = 1; realm < world->realms->len; realm++) {
        paces[realm] = mw_rng_range(&rng, 13, 20);
        reach(&search, land_index(land, realm_at(world, realm)->seat), realm, 1);
    }
    for (guint cost = 1; search.waiting; cost++) {
        GArray *bucket = search.buckets[cost % BUCKETS];

        if (!bucket || bucket->len == 0)
            continue;
        for (guint i = 0; i < bucket->len; i++)
            if (best[g_array_index(bucket, guint, i)] == cost)
                step_from(&search, g_array_index(bucket, guint, i));
        search.waiting -= bucket->len;
        g_array_set_size(bucket, 0);
    }
    for (int i = 0; i < BUCKETS; i++)
        g_clear_pointer(&search.buckets[i], g_array_unref);
}

/* Seats that keep far apart end up on the outermost coasts. So each moves to the best cell in the
 * heart of the land that it has won, unless it is there already. */
static void
move_seats_inward(World *world)
{
    const Land *land = world->land;
    g_autofree struct {
        gint64 x, y, cells;
        gboolean moved;
    } *sums = g_malloc0_n(world->realms->len, sizeof *sums);

    MW_FOR_CELLS (at, land->bounds) {
        guint owner = owner_at(world, at);

        sums[owner].x += at.x;
        sums[owner].y += at.y;
        sums[owner].cells++;
    }
    for (guint i = 0; i < world->order->len; i++) {
        guint cell = g_array_index(world->order, guint, i);
        guint owner = world->owners[cell];

        if (!owner || sums[owner].moved || !world->room[cell])
            continue;

        MwPoint at = land_point(land, cell);
        gint64 cells = MAX(sums[owner].cells, 1);
        MwPoint off = {at.x - (int)(sums[owner].x / cells), at.y - (int)(sums[owner].y / cells)};

        sums[owner].moved = (gint64)100 * (off.x * off.x + off.y * off.y) <= HEART_SHARE * cells;
        if (sums[owner].moved)
            realm_at(world, owner)->seat = at;
    }
}

/* An island without a seat goes, whole, to the realm that is nearest to its best cell. */
static void
annex_islands(World *world)
{
    const Land *land = world->land;
    g_autofree guint *by_mass = g_new0(guint, world->masses.sizes->len);

    world->nearest = g_memdup2(world->owners, land_area(land) * sizeof(guint));
    labels_spread(land, world->nearest, NULL);
    for (guint i = 0; i < world->order->len; i++) {
        guint cell = g_array_index(world->order, guint, i);
        guint *owner = &by_mass[world->masses.labels[cell]];

        if (world->owners[cell])
            continue;
        *owner = *owner ? *owner : world->nearest[cell];
        world->owners[cell] = world->nearest[cell] = *owner;
    }
}

static void
meet(const World *world, guint one, guint other)
{
    GArray *known = realm_at(world, one)->neighbours;

    for (guint i = 0; i < known->len; i++)
        if (g_array_index(known, guint, i) == other)
            return;
    g_array_append_val(known, other);
    g_array_append_val(realm_at(world, other)->neighbours, one);
}

/* A realm has the water along its shores, so that its own map shows them. */
static void
claim_water(World *world, MwPoint shore)
{
    const Land *land = world->land;
    MwRect window = land_window(land, shore, 1);
    guint owner = owner_at(world, shore);

    MW_FOR_CELLS (at, window) {
        gsize i = land_index(land, at);

        if (is_water(&land->cells[i]) && (!world->owners[i] || mw_steps_between(at, shore) == 1))
            world->owners[i] = owner;
    }
}

static void
measure_realms(World *world)
{
    const Land *land = world->land;

    MW_FOR_CELLS (at, land->bounds) {
        const Cell *cell = land_at(land, at);
        guint owner = owner_at(world, at);
        Realm *realm = realm_at(world, owner);

        if (is_water(cell))
            continue;
        realm->cells++;
        realm->by_biome[cell->biome]++;
        realm->shore_cells += cell->shore != 0;
        if (cell->shore)
            claim_water(world, at);
        for (MwDirection side = MW_EAST; side <= MW_SOUTH; side++) {
            MwPoint next = mw_point_step(at, side, 1);

            if (land_holds(land, next) && !is_water(land_at(land, next)) &&
                owner_at(world, next) != owner)
                meet(world, owner, owner_at(world, next));
        }
    }
    MW_FOR_CELLS (at, land->bounds) {
        MwRect *box = &realm_at(world, owner_at(world, at))->box;

        if (!mw_rect_contains(*box, at))
            *box = mw_rect_union(*box, (MwRect){at.x, at.y, 1, 1});
    }
}

void
world_grow_realms(World *world)
{
    g_autofree guint8 *costs = price_steps(world->land);

    choose_seats(world);
    spread_over_land(world, costs);
    move_seats_inward(world);
    spread_over_land(world, costs);
    annex_islands(world);
    measure_realms(world);
}
