/* Where land meets water. */
#include "land.h"

#define SHOAL_COST 8

const char *
coast_piece(guint corners)
{
    static const char *const pieces[16] = {
        [MW_CORNER_NE] = "inner-ne",
        [MW_CORNER_SE] = "inner-se",
        [MW_CORNER_SW] = "inner-sw",
        [MW_CORNER_NW] = "inner-nw",
        [MW_CORNER_NW | MW_CORNER_NE] = "n",
        [MW_CORNER_NE | MW_CORNER_SE] = "e",
        [MW_CORNER_SE | MW_CORNER_SW] = "s",
        [MW_CORNER_SW | MW_CORNER_NW] = "w",
        [MW_CORNER_ALL & ~MW_CORNER_SW] = "corner-ne",
        [MW_CORNER_ALL & ~MW_CORNER_NW] = "corner-se",
        [MW_CORNER_ALL & ~MW_CORNER_NE] = "corner-sw",
        [MW_CORNER_ALL & ~MW_CORNER_SE] = "corner-nw",
    };

    return pieces[corners];
}

static gboolean
is_wet(MwPoint at, gpointer land)
{
    return is_water(land_find(land, at));
}

/* A piece draws water along each side whose two corners are wet, so water must lie there. */
static gboolean
fits_a_piece(Land *land, MwPoint at, guint corners)
{
    guint sides = corners & (corners << 1 | corners >> 3);

    return coast_piece(corners) && sides == mw_autotile_arms(at, is_wet, land);
}

/* Tells the cells around a water cell which of their corners it wets. */
static void
wet_around(Land *land, MwPoint at, GArray *doubtful)
{
    static const guint8 corners[3][3] = {
        {MW_CORNER_SE, MW_CORNER_SE | MW_CORNER_SW, MW_CORNER_SW},
        {MW_CORNER_NE | MW_CORNER_SE, 0, MW_CORNER_NW | MW_CORNER_SW},
        {MW_CORNER_NE, MW_CORNER_NE | MW_CORNER_NW, MW_CORNER_NW},
    };
    MwRect window = land_window(land, at, 1);

    land_at(land, at)->shore = land_at(land, at)->river = 0;
    MW_FOR_CELLS (near, window) {
        Cell *cell = land_at(land, near);

        if (is_water(cell))
            continue;
        cell->shore |= corners[near.y - at.y + 1][near.x - at.x + 1];
        if (doubtful)
            g_array_append_val(doubtful, near);
    }
}

/* Returns how many cells went under. */
static gsize
smooth_from(Land *land, MwPoint at, GArray *doubtful)
{
    gsize flooded = 0;

    for (;; g_array_set_size(doubtful, doubtful->len - 1)) {
        Cell *cell = land_at(land, at);

        if (cell->shore && !fits_a_piece(land, at, cell->shore)) {
            cell->biome = WATER;
            wet_around(land, at, doubtful);
            flooded++;
        }
        if (doubtful->len == 0)
            return flooded;
        at = g_array_index(doubtful, MwPoint, doubtful->len - 1);
    }
}

gsize
coast_smooth(Land *land)
{
    g_autoptr(GArray) doubtful = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    gsize water = 0;

    for (gsize i = 0; i < land_area(land); i++)
        land->cells[i].shore = 0;
    MW_FOR_CELLS (at, land->bounds) {
        if (is_water(land_at(land, at))) {
            wet_around(land, at, NULL);
            water++;
        }
    }
    MW_FOR_CELLS (at, land->bounds)
        if (land_at(land, at)->shore)
            water += smooth_from(land, at, doubtful);
    return water;
}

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
    guint group = crossing->areas->labels[land_index(crossing->land, at)];

    while (crossing->groups[group] != group)
        group = crossing->groups[group] = crossing->groups[crossing->groups[group]];
    return group;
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
    Crossing crossing = {land, areas, groups};

    for (guint i = 0; i < areas->sizes->len; i++)
        groups[i] = i;
    MW_FOR_CELLS (at, land->bounds) {
        crossing.own = areas->labels[land_index(land, at)];
        if (!crossing.own || crossing.own == areas->largest || groups[crossing.own] != crossing.own)
            continue;

        g_autoptr(GArray) route = mw_router_find(
            land_router(land),
            &(MwRouteQuery){at, .cost = wading_cost, .is_goal = is_other_shore, .user = &crossing});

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
    MW_FOR_CELLS (at, land->bounds) {
        MwRect window = land_at(land, at)->shore ? land_window(land, at, 1) : (MwRect){0};

        MW_FOR_CELLS (near, window)
            if (is_water(land_at(land, near)))
                land_at(land, near)->biome = WATER;
    }

    g_auto(Areas) areas = land_areas(land, is_walkable);

    if (areas.sizes->len > 2)
        join_islands(land, &areas);
}
