/* Shallow water: beside land, and on the way to each island. */
#include "land.h"

#define SHOAL_COST 8

static gboolean
is_walkable(const Cell *cell)
{
    return cell->biome != DEEP_WATER && !cell->blank;
}

typedef struct {
    const Land *land;
    const Areas *areas;
    /* By area: the one that it has been joined to, or itself. */
    guint *groups;
    guint own;
} Crossing;

static guint
group_at(const Crossing *crossing, MwPoint at)
{
    return mw_find_root(crossing->groups, crossing->areas->labels[land_index(crossing->land, at)]);
}

static int
wading_cost(MwPoint to, MwDirection heading G_GNUC_UNUSED, gpointer user)
{
    const Cell *cell = land_at(((Crossing *)user)->land, to);

    return cell->blank ? 0 : is_walkable(cell) ? 1 : SHOAL_COST;
}

static gboolean
is_other_shore(MwPoint at, gpointer user)
{
    guint group = group_at(user, at);

    return group && group != ((Crossing *)user)->own;
}

/* Joins each group but the main one to its nearest neighbour, until they are all one. */
static void
join_islands(Land *land, const Areas *areas)
{
    g_autofree guint *groups = g_new(guint, areas->sizes->len);
    g_autoptr(MwRouter) router = mw_router_new_plain(land->bounds.width, land->bounds.height);
    Crossing crossing = {land, areas, groups};

    for (guint i = 0; i < areas->sizes->len; i++)
        groups[i] = i;
    MW_FOR_CELLS (at, land->bounds) {
        crossing.own = areas->labels[land_index(land, at)];
        if (!crossing.own || crossing.own == areas->largest || groups[crossing.own] != crossing.own)
            continue;

        g_autoptr(GArray) route =
            mw_router_find(router, &(MwRouteQuery){at, .cost = wading_cost,
                                                   .is_goal = is_other_shore, .user = &crossing});

        for (guint i = 0; route && i < route->len; i++) {
            MwPoint step = g_array_index(route, MwPoint, i);

            if (i + 1 == route->len)
                groups[crossing.own] = group_at(&crossing, step);
            else if (!is_walkable(land_at(land, step)))
                land_at(land, step)->biome = WATER;
        }
    }
}

void
coast_lay_shoals(Land *land)
{
    g_autofree guint8 *near = land_survey(land, 1);
    gboolean any_deep = FALSE;

    for (gsize i = 0, area = land_area(land); i < area; i++) {
        if (land->cells[i].biome == DEEP_WATER && near[i] & NEAR_LAND)
            land->cells[i].biome = WATER;
        any_deep |= land->cells[i].biome == DEEP_WATER;
    }
    if (!any_deep)
        return;

    g_auto(Areas) areas = land_areas(land, is_walkable);

    if (areas.sizes->len > 2)
        join_islands(land, &areas);
}
