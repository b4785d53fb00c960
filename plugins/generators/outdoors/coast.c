/* Where land meets water. */
#include "land.h"

#include <string.h>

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

/* A cell's neighbours as bits: the sides, as in a set of arms, and above them the corners. */
static const MwPoint neighbours[8] = {{0, -1}, {1, 0}, {0, 1},  {-1, 0},
                                      {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};

static guint
wet_corners(guint around)
{
    guint sides = around & 15;

    return (around >> 4 | sides | sides >> 1 | sides << 3) & 15;
}

/* A piece draws water along each side whose two corners are wet, so water must lie there. */
static gboolean
fits_a_piece(guint around)
{
    guint corners = wet_corners(around);

    return !corners ||
           (coast_piece(corners) && (around & 15) == (corners & (corners << 1 | corners >> 3)));
}

/* Which cells are water, and which of their neighbours, in planes with a margin of one cell. */
typedef struct {
    gssize stride;
    guint8 *wet, *around;
    /* The margin, which is never flooded. */
    guint8 *outside;
} Sea;

static void
look_around(const Sea *sea, gssize size)
{
    for (int bit = 0; bit < 8; bit++) {
        const guint8 *restrict wet = sea->wet + neighbours[bit].y * sea->stride + neighbours[bit].x;
        guint8 *restrict around = sea->around;
        guint8 mask = 1U << bit;
        gssize end = size - sea->stride - 1;

        for (gssize i = sea->stride + 1; i < end; i++)
            around[i] |= wet[i] & mask;
    }
}

/* Floods a cell that no piece fits, and then each that this leaves without one. */
static void
flood_misfits(const Sea *sea, gssize first, GArray *doubtful)
{
    for (g_array_append_val(doubtful, first); doubtful->len;) {
        gssize i = g_array_index(doubtful, gssize, --doubtful->len);

        if (sea->wet[i] || sea->outside[i] || fits_a_piece(sea->around[i]))
            continue;
        sea->wet[i] = 0xff;
        for (int bit = 0; bit < 8; bit++) {
            gssize near = i - neighbours[bit].y * sea->stride - neighbours[bit].x;

            sea->around[near] |= 1U << bit;
            if (!sea->wet[near] && !fits_a_piece(sea->around[near]))
                g_array_append_val(doubtful, near);
        }
    }
}

gsize
coast_smooth(Land *land)
{
    const MwRect bounds = land->bounds;
    gssize stride = bounds.width + 2;
    gssize size = stride * (bounds.height + 2);
    g_autofree guint8 *planes = g_malloc0(3 * size);
    const Sea sea = {stride, planes, planes + size, memset(planes + 2 * size, 1, size)};
    g_autoptr(GArray) doubtful = g_array_new(FALSE, FALSE, sizeof(gssize));
    Cell *cell = land->cells;
    gsize water = 0;

    for (gssize row = stride + 1; row < size - stride; row += stride) {
        memset(sea.outside + row, 0, bounds.width);
        for (gssize i = row; i < row + bounds.width; i++, cell++)
            sea.wet[i] = cell->biome <= WATER ? 0xff : 0;
    }
    look_around(&sea, size);
    for (gssize i = stride; i < size - stride; i++)
        if (sea.around[i] & ~sea.wet[i] && !fits_a_piece(sea.around[i]))
            flood_misfits(&sea, i, doubtful);
    cell = land->cells;
    for (gssize row = stride + 1; row < size - stride; row += stride) {
        for (gssize i = row; i < row + bounds.width; i++, cell++) {
            cell->shore = sea.around[i] & ~sea.wet[i] ? wet_corners(sea.around[i]) : 0;
            if (sea.wet[i]) {
                cell->biome = MIN(cell->biome, WATER);
                cell->river = 0;
                water++;
            }
        }
    }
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
