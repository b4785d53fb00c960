#include "cell-owners.h"

#include <mapwright/walking.h>

#include <math.h>

/* A line this near a cell's edge lies on the edge. */
#define EDGE 1e-4
/* Past so many stretches in all cells, every cell counts as split and no point has an owner. */
#define MAX_ENTRIES (1 << 22)

typedef struct {
    MwVertex from, to;
} Stretch;

struct MwCellOwners {
    MwRect area, bounds;
    /* For each cell that lines touch, its place from 1 in `lists`, of GArray of Stretch. */
    MwGrid *touched, *split;
    GPtrArray *lists;
    gint64 entries;
};

static void
add_to_cell(MwCellOwners *owners, MwPoint cell, Stretch stretch)
{
    MwCell number = mw_grid_get(owners->touched, cell.x, cell.y);

    if (!number) {
        g_ptr_array_add(owners->lists, g_array_new(FALSE, FALSE, sizeof(Stretch)));
        mw_grid_set(owners->touched, cell.x, cell.y, number = owners->lists->len);
    }
    g_array_append_val(owners->lists->pdata[number - 1], stretch);
    owners->entries++;
}

/* Returns the cells of a row that a stretch meets, if each is taken as `margin` larger. */
static MwRect
cells_in_row(Stretch stretch, int y, double margin, MwRect area)
{
    MwVertex p = stretch.from;
    MwVertex q = stretch.to;
    double top = MAX(MIN(p.y, q.y), y - margin);
    double bottom = MIN(MAX(p.y, q.y), y + 1 + margin);

    if (top > bottom)
        return (MwRect){0};

    double one = p.y == q.y ? p.x : p.x + (q.x - p.x) * (top - p.y) / (q.y - p.y);
    double other = p.y == q.y ? q.x : p.x + (q.x - p.x) * (bottom - p.y) / (q.y - p.y);
    double first = MAX(floor(MIN(one, other) - margin), area.x);
    double last = MIN(floor(MAX(one, other) + margin), area.x + area.width - 1);

    return first <= last ? (MwRect){(int)first, y, (int)(last - first) + 1, 1} : (MwRect){0};
}

static void
add_stretch(MwCellOwners *owners, Stretch stretch)
{
    MwRect area = owners->area;
    int first = (int)MAX(floor(MIN(stretch.from.y, stretch.to.y) - EDGE), area.y);
    int last = (int)MIN(floor(MAX(stretch.from.y, stretch.to.y) + EDGE), area.y + area.height - 1);

    for (int y = first; y <= last && owners->entries <= MAX_ENTRIES; y++) {
        MwRect touched = cells_in_row(stretch, y, EDGE, area);

        MW_FOR_CELLS (cell, touched)
            add_to_cell(owners, cell, stretch);
        mw_grid_fill(owners->split, cells_in_row(stretch, y, -EDGE, area), 1);
    }
}

MwCellOwners *
mw_cell_owners_new(const GPtrArray *features, MwRect area, MwRect bounds)
{
    MwCellOwners *owners = g_new(MwCellOwners, 1);

    *owners = (MwCellOwners){mw_rect_grow(area, 1), bounds, mw_grid_new(), mw_grid_new(),
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    for (guint i = 0; i < features->len; i++) {
        g_autoptr(GArray) points =
            mw_feature_is_line(features->pdata[i]) ? mw_feature_points(features->pdata[i]) : NULL;

        for (guint j = 1; points && j < points->len; j++)
            add_stretch(owners, (Stretch){g_array_index(points, MwVertex, j - 1),
                                          g_array_index(points, MwVertex, j)});
    }
    return owners;
}

void
mw_cell_owners_free(MwCellOwners *owners)
{
    mw_grid_free(owners->touched);
    mw_grid_free(owners->split);
    g_ptr_array_unref(owners->lists);
    g_free(owners);
}

gboolean
mw_cell_is_split(const MwCellOwners *owners, MwPoint cell)
{
    return owners->entries > MAX_ENTRIES || mw_grid_get(owners->split, cell.x, cell.y);
}

/* A cell with the eight around it. */
typedef struct {
    MwVertex middles[MW_NO_OWNER];
    gboolean may_own[MW_NO_OWNER];
    /* Of Stretch; each may be NULL. */
    const GArray *lists[MW_NO_OWNER];
} Neighbourhood;

static Neighbourhood
look_around(const MwCellOwners *owners, MwPoint cell)
{
    Neighbourhood around;

    for (int i = 0; i < MW_NO_OWNER; i++) {
        MwPoint at = mw_owner_cell(cell, i);
        MwCell number = mw_grid_get(owners->touched, at.x, at.y);

        around.middles[i] = mw_cell_middle(at);
        around.may_own[i] = owners->entries <= MAX_ENTRIES && mw_rect_contains(owners->bounds, at);
        around.lists[i] = number ? owners->lists->pdata[number - 1] : NULL;
    }
    return around;
}

static gboolean
is_left_of(MwVertex from, MwVertex to, MwVertex point)
{
    return (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x);
}

/* An end counts for one side of the ray, so no ray slips between two stretches that share it. */
static gboolean
crosses_any(const GArray *list, MwVertex from, MwVertex to)
{
    for (guint i = 0; list && i < list->len; i++) {
        Stretch line = g_array_index(list, Stretch, i);

        if (is_left_of(line.from, line.to, from) != is_left_of(line.from, line.to, to) &&
            is_left_of(from, to, line.from) != is_left_of(from, to, line.to))
            return TRUE;
    }
    return FALSE;
}

/* The way from a point of the middle cell to a corner's cell may cut the two beside both. */
static gboolean
sees(const Neighbourhood *around, MwVertex point, int other)
{
    const int passed[] = {MW_OWN_CELL, other, 3 + other % 3, other / 3 * 3 + 1};
    int count = other == MW_OWN_CELL ? 1 : other % 2 ? 2 : 4;

    for (int i = 0; i < count; i++)
        if (crosses_any(around->lists[passed[i]], point, around->middles[other]))
            return FALSE;
    return TRUE;
}

static guint8
find_owner(const Neighbourhood *around, MwVertex point)
{
    guint8 best = MW_NO_OWNER;
    double least = INFINITY;

    if (around->may_own[MW_OWN_CELL] && sees(around, point, MW_OWN_CELL))
        return MW_OWN_CELL;
    for (guint8 i = 0; i < MW_NO_OWNER; i++) {
        MwVertex off = {around->middles[i].x - point.x, around->middles[i].y - point.y};
        double distance = off.x * off.x + off.y * off.y;

        if (i != MW_OWN_CELL && around->may_own[i] && distance < least && sees(around, point, i)) {
            least = distance;
            best = i;
        }
    }
    return best;
}

gboolean
mw_cells_are_parted(const MwCellOwners *owners, MwPoint cell, MwPoint other)
{
    Neighbourhood around = look_around(owners, cell);

    return !sees(&around, around.middles[MW_OWN_CELL],
                 MW_OWN_CELL + 3 * (other.y - cell.y) + other.x - cell.x);
}

void
mw_cell_find_owners(const MwCellOwners *owners, MwPoint cell, const double *places, int count,
                    guint8 *found)
{
    Neighbourhood around = look_around(owners, cell);

    for (int y = 0; y < count; y++)
        for (int x = 0; x < count; x++)
            *found++ = find_owner(&around, (MwVertex){cell.x + places[x], cell.y + places[y]});
}

gboolean
mw_point_find_owner(const MwCellOwners *owners, MwVertex point, MwPoint *owner)
{
    MwPoint cell = {(int)floor(point.x), (int)floor(point.y)};
    Neighbourhood around = look_around(owners, cell);
    int found = find_owner(&around, point);

    *owner = mw_owner_cell(cell, found);
    return found != MW_NO_OWNER;
}
