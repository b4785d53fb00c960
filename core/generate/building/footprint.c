/* Checks a footprint and its door, and turns them to the south. */
#include "footprint.h"

#include <mapwright/error.h>
#include <mapwright/floor-plan.h>
#include <mapwright/search.h>

#include <math.h>
#include <string.h>

/* Marks of the floods, which no courtyard's number reaches. */
#define UNSEEN_BUILT G_MAXUINT16
#define UNSEEN_OPEN (G_MAXUINT16 - 1)

typedef struct {
    MwFootprint *footprint;
    int from, to;
} Flood;

static MwRect
bounds_of(const MwFootprint *footprint)
{
    return (MwRect){0, 0, footprint->columns, footprint->rows};
}

static gboolean
measure_shape(const char *const *shape, MwRect *bounds, GError **error)
{
    gsize rows = g_strv_length((char **)shape);
    gsize columns = rows ? strlen(shape[0]) : 0;

    for (gsize y = 0; y < rows; y++) {
        if (shape[y][strspn(shape[y], "#.")])
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "footprint[%zu] has a letter other than # and .", y);
        if (strlen(shape[y]) != columns)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "footprint[%zu] has %zu letters, and the first row has %zu", y,
                           strlen(shape[y]), columns);
    }
    if (MAX(rows, columns) > MW_MAX_FOOTPRINT_SIDE)
        return mw_fail(error, MW_ERROR_LIMIT, "footprint is %zux%zu; the most is %d a side",
                       columns, rows, MW_MAX_FOOTPRINT_SIDE);
    *bounds = (MwRect){0, 0, (int)columns, (int)rows};

    MwRect built = {0};

    MW_FOR_CELLS (at, *bounds)
        if (shape[at.y][at.x] == '#')
            built = mw_rect_union(built, (MwRect){at.x, at.y, 1, 1});
    if (!built.width)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "footprint has no #");
    if (built.width < bounds->width || built.height < bounds->height)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "footprint has a row or a column without # at its edge");
    return TRUE;
}

/* Returns where a cell of the shape as it was given lies in the footprint. */
static MwPoint
face_south(const MwFootprint *footprint, MwRect given, MwPoint at)
{
    MwRect cell = mw_rect_turn((MwRect){at.x, at.y, 1, 1}, given.width, given.height,
                               (4 - footprint->back) % 4);

    return (MwPoint){cell.x, cell.y};
}

static gboolean
relabel(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    const Flood *flood = user;

    if (footprint_plot(flood->footprint, at) != flood->from)
        return FALSE;
    flood->footprint->plots[at.y * flood->footprint->columns + at.x] = (guint16)flood->to;
    return TRUE;
}

/* Open cells that cannot be reached from the edge are courtyards. */
static gboolean
read_plots(MwFootprint *footprint, const char *const *shape, MwRect given, GError **error)
{
    const MwRect bounds = bounds_of(footprint);
    gboolean is_full = TRUE;
    int pieces = 0;

    for (int y = 0; y < given.height; y++)
        is_full &= !strchr(shape[y], '.');
    if (is_full)
        return TRUE;
    footprint->plots = g_new0(guint16, (gsize)given.width * given.height);
    MW_FOR_CELLS (at, given) {
        MwPoint to = face_south(footprint, given, at);

        footprint->plots[to.y * bounds.width + to.x] =
            shape[at.y][at.x] == '#' ? UNSEEN_BUILT : UNSEEN_OPEN;
    }
    MW_FOR_CELLS (at, bounds)
        if (footprint_plot(footprint, at) == UNSEEN_OPEN &&
            !mw_rect_contains(mw_rect_grow(bounds, -1), at))
            mw_flood(at, relabel, &(Flood){footprint, UNSEEN_OPEN, PLOT_OUTSIDE}, NULL);
    MW_FOR_CELLS (at, bounds) {
        int plot = footprint_plot(footprint, at);

        pieces += plot == UNSEEN_BUILT;
        if (plot == UNSEEN_BUILT)
            mw_flood(at, relabel, &(Flood){footprint, plot, PLOT_BUILT}, NULL);
        else if (plot == UNSEEN_OPEN)
            mw_flood(at, relabel, &(Flood){footprint, plot, FIRST_COURT + footprint->courts++},
                     NULL);
    }
    return pieces == 1 ||
           mw_fail(error, MW_ERROR_INVALID_PARAMS,
                   "footprint is in %d pieces; every # must join the rest by a side", pieces);
}

/* Of the cells at the very front, the one nearest to the middle. */
static MwPoint
choose_door(const MwFootprint *footprint)
{
    MwPoint best = {-footprint->columns, footprint->rows - 1};

    for (MwPoint at = {0, best.y}; at.x < footprint->columns; at.x++)
        if (footprint_plot(footprint, at) == PLOT_BUILT &&
            ABS(2 * at.x + 1 - footprint->columns) < ABS(2 * best.x + 1 - footprint->columns))
            best = at;
    return best;
}

static gboolean
read_door(MwFootprint *footprint, const MwFootprintRequest *request, MwRect given, GError **error)
{
    int at = request->at;

    footprint->exact = at >= 0;
    if (!footprint->exact) {
        footprint->door = choose_door(footprint);
        return TRUE;
    }
    if (at >= given.width * given.height)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "door: at is %d, but a footprint of %dx%d has the cells 0 to %d", at,
                       given.width, given.height, given.width * given.height - 1);
    footprint->door = face_south(footprint, given, (MwPoint){at % given.width, at / given.width});

    int beyond = footprint_plot(footprint, mw_point_step(footprint->door, MW_SOUTH, 1));

    if (footprint_plot(footprint, footprint->door) != PLOT_BUILT)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "door: cell %d of the footprint is not part of the building", at);
    return beyond == PLOT_OUTSIDE ||
           mw_fail(error, MW_ERROR_INVALID_PARAMS,
                   "door: the %s side of cell %d of the %dx%d footprint %s",
                   mw_side_names[request->side], at, given.width, given.height,
                   beyond == PLOT_BUILT ? "is not an outer wall" : "faces a closed courtyard");
}

MwFootprint *
mw_footprint_new(const MwFootprintRequest *request, GError **error)
{
    g_autoptr(MwFootprint) footprint = g_new0(MwFootprint, 1);
    MwRect given = {0, 0, request->columns, request->rows};

    if (request->shape && !measure_shape(request->shape, &given, error))
        return NULL;
    footprint->back = (request->side + 2) % 4;
    footprint->columns = request->side % 2 ? given.height : given.width;
    footprint->rows = request->side % 2 ? given.width : given.height;
    footprint->allows_back_door = request->allows_back_door;
    if ((request->shape && !read_plots(footprint, request->shape, given, error)) ||
        !read_door(footprint, request, given, error))
        return NULL;
    mw_footprint_find_massings(footprint);
    return g_steal_pointer(&footprint);
}

void
mw_footprint_free(MwFootprint *footprint)
{
    for (int i = 0; i < footprint->massing_count; i++)
        g_free(footprint->massings[i].blocks);
    g_free(footprint->plots);
    g_free(footprint);
}

void
mw_footprint_least_size(const MwFootprint *footprint, int *size)
{
    size[footprint->back % 2] = MW_FOOTPRINT_PITCH * footprint->columns + 1;
    size[1 - footprint->back % 2] = MW_FOOTPRINT_PITCH * footprint->rows + 1;
}

void
mw_footprint_suit_size(const MwFootprint *footprint, int *size)
{
    const MwRect bounds = bounds_of(footprint);
    int front = size[0];
    int depth = size[1];
    int built = 0;

    MW_FOR_CELLS (at, bounds)
        built += footprint_plot(footprint, at) == PLOT_BUILT;
    /* One cell says nothing of proportions. */
    if (built > 1) {
        int pitch = (int)lround(sqrt((double)(front - 1) * (depth - 1) / built));

        front = MAX(pitch, MW_FOOTPRINT_PITCH) * bounds.width + 1;
        depth = MAX(pitch, MW_FOOTPRINT_PITCH) * bounds.height + 1;
    }
    size[footprint->back % 2] = front;
    size[1 - footprint->back % 2] = depth;
}
