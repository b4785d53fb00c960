/* The roads that a guided map takes from its parent. Each of the parent's road cells has a waypoint
 * here, and the cheapest routes join those. */
#include "wilds.h"

#define NOWHERE ((MwPoint){-1, -1})

typedef struct {
    Country *country;
    Roads *roads;
    Areas areas;
    /* For each cell of the guide. */
    MwPoint *waypoints;
} Highways;

static gboolean
is_painted(const Cell *cell)
{
    return cell && !cell->blank;
}

static guint
area_at(const Highways *highways, MwPoint at)
{
    const Land *land = highways->country->land;

    return land_holds(land, at) ? highways->areas.labels[land_index(land, at)] : 0;
}

/* Returns the cell of a block that lies on one of its sides, in line with `middle`. */
static MwPoint
side_cell(MwRect block, MwPoint middle, MwDirection side)
{
    return mw_rect_clamp(block, mw_point_step(middle, side, MAX(block.width, block.height)));
}

/* A bend cuts its corner, so that the parent's staircase becomes a slope, and a straight stretch
 * sways. A junction, a bridge and a way out stay in the middle. */
static MwPoint
find_ideal(const Land *land, MwPoint parent)
{
    const Cell *cell = land_at(land->guide, parent);
    MwRect block = guide_block(land, parent);
    MwPoint middle = guide_middle(land, parent);
    MwPoint ideal = middle;
    int reach = (MIN(block.width, block.height) + 1) / 4;

    if (__builtin_popcount(cell->road) != 2 || cell->river)
        return middle;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        if (!(cell->road & ARM(side)))
            continue;
        if (!is_painted(land_find(land->guide, mw_point_step(parent, side, 1))))
            return middle;
        ideal = mw_point_step(ideal, side, reach);
    }
    if (cell->road == NORTH_SOUTH || cell->road == EAST_WEST) {
        static const int sways[] = {0, 1, 1, 0, -1, -1, 0};

        ideal = mw_point_step(ideal, cell->road == EAST_WEST ? MW_SOUTH : MW_EAST,
                              reach * sways[(parent.x + parent.y) % G_N_ELEMENTS(sways)]);
    }
    return mw_rect_clamp(block, ideal);
}

/* Returns the cell nearest to the ideal in the largest area that roads can reach there. */
static MwPoint
find_waypoint(const Highways *highways, MwPoint parent)
{
    const Land *land = highways->country->land;
    MwRect block = guide_block(land, parent);
    MwPoint ideal = find_ideal(land, parent);
    MwPoint best = NOWHERE;
    guint largest = 0;
    gint64 least = 0;

    MW_FOR_CELLS (at, block) {
        const Cell *cell = land_at(land, at);
        guint size = g_array_index(highways->areas.sizes, guint, area_at(highways, at));
        gint64 cost = 2 * mw_steps_between(at, ideal) + (cell->shore ? 3 : 0) +
                      (class_of(cell) == MOUNTAIN ? 3 : 0) + (cell->river ? 1 : 0);

        if (size > largest || (size && size == largest && cost < least)) {
            largest = size;
            least = cost;
            best = at;
        }
    }
    return best;
}

static void
find_waypoints(Highways *highways)
{
    const Country *country = highways->country;
    Land *land = country->land;
    const Land *guide = land->guide;

    MW_FOR_CELLS (at, guide->bounds) {
        const Cell *cell = land_at(guide, at);

        highways->waypoints[land_index(guide, at)] =
            cell->road && !cell->blank ? find_waypoint(highways, at) : NOWHERE;
    }
    for (guint i = 0; i < country->inherited; i++) {
        const Place *place = place_at(country->places, i);
        MwPoint parent;

        if (mw_feature_cell(place->source, &parent) && land_at(guide, parent)->road)
            highways->waypoints[land_index(guide, parent)] = place->at;
    }
}

static gboolean
link_within_area(Highways *highways, MwPoint from, MwPoint to)
{
    return area_at(highways, from) && area_at(highways, from) == area_at(highways, to) &&
           roads_link(highways->roads, from, to);
}

/* A road leaves by the middle of its cell's side, where the neighbour's comes in; or failing that
 * as near to it as it can. */
static void
lead_out(Highways *highways, MwPoint parent, MwDirection side)
{
    Country *country = highways->country;
    Land *land = country->land;
    MwRect block = guide_block(land, parent);
    MwPoint middle = side_cell(block, guide_middle(land, parent), side);
    MwPoint from = highways->waypoints[land_index(land->guide, parent)];
    MwRect window = land_window(land, middle, MAX(block.width, block.height));
    MwPoint exit = NOWHERE;
    gint64 least = G_MAXINT;

    MW_FOR_CELLS (at, window) {
        if (mw_steps_between(at, middle) < least &&
            area_at(highways, at) == area_at(highways, from) &&
            roads_open_sides(highways->roads, land_at(land, at)) & ARM(side) &&
            !is_painted(land_find(land, mw_point_step(at, side, 1)))) {
            least = mw_steps_between(at, middle);
            exit = at;
        }
    }
    if (!link_within_area(highways, from, exit))
        return;
    land_at(land, exit)->road |= ARM(side);
    if (!country->has_exit)
        land->map->start = exit;
    country->has_exit = TRUE;
}

static void
follow_arms(Highways *highways, MwPoint parent)
{
    const Land *guide = highways->country->land->guide;
    MwPoint from = highways->waypoints[land_index(guide, parent)];

    for (MwDirection side = MW_NORTH; from.x >= 0 && side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(parent, side, 1);

        if (!(land_at(guide, parent)->road & ARM(side)))
            continue;
        if (!is_painted(land_find(guide, next)))
            lead_out(highways, parent, side);
        else if (side == MW_EAST || side == MW_SOUTH ||
                 !(land_at(guide, next)->road & ARM(OPPOSITE(side))))
            link_within_area(highways, from, highways->waypoints[land_index(guide, next)]);
    }
}

static gboolean
has_one_arm(const Cell *cell)
{
    return cell->road && !(cell->road & (cell->road - 1));
}

/* Takes up a stub that only leads to a waypoint off the best line. */
static void
prune(Land *land, MwPoint at)
{
    for (Cell *cell; (cell = land_find(land, at)) && has_one_arm(cell) && !cell->taken;) {
        MwDirection side = g_bit_nth_lsf(cell->road, -1);

        at = mw_point_step(at, side, 1);
        if (!is_painted(land_find(land, at)))
            return;
        cell->road = 0;
        land_at(land, at)->road &= ~ARM(OPPOSITE(side));
    }
}

void
wilds_follow_roads(Country *country, Roads *roads)
{
    Land *land = country->land;
    const Land *guide = land->guide;

    if (!country->has_parent)
        return;
    roads_allow_passes(roads);

    g_auto(Areas) areas = roads_find_areas(roads);
    g_autofree MwPoint *waypoints = g_new0(MwPoint, land_area(guide));
    Highways highways = {country, roads, areas, waypoints};

    find_waypoints(&highways);
    MW_FOR_CELLS (at, guide->bounds)
        follow_arms(&highways, at);
    for (gsize i = 0; i < land_area(guide); i++)
        if (waypoints[i].x >= 0 && !has_one_arm(&guide->cells[i]))
            prune(land, waypoints[i]);
    roads_cut_passes(roads);
    for (gsize i = 0; i < land_area(land); i++)
        land->cells[i].highway = land->cells[i].road != 0;
}
