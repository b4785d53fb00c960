/* The steps between cells that a free wall or a door lies across. They are found in axial
 * coordinates, where the steps across each side form straight rows. */
#include <mapwright/walking.h>

#include <math.h>

/* Steps join points a little off the cells' middles, so that a diagonal wall never passes through
 * one and every cell lies on one side of it. */
static const MwVertex middle = {0.500013, 0.500029};

MwVertex
mw_cell_middle(MwPoint at)
{
    return (MwVertex){at.x + middle.x, at.y + middle.y};
}

/* The steps across one side. */
typedef struct {
    const MwProjection *projection;
    int side;
    /* In axial coordinates. */
    MwPoint step;
    MwRect extent;
    MwStepFunc visit;
    gpointer user;
} StepRows;

/* Returns how far along its row of steps an axial point is, and as y which row that is. */
static MwVertex
place_in_rows(const StepRows *rows, MwVertex at)
{
    return rows->step.x ? (MwVertex){at.x, at.y - rows->step.y * at.x} : (MwVertex){at.y, at.x};
}

static MwPoint
cell_in_rows(const StepRows *rows, int along, gint64 row)
{
    return mw_projection_from_axial(
        rows->projection, rows->step.x ? (MwPoint){along, (int)(row + (gint64)rows->step.y * along)}
                                       : (MwPoint){(int)row, along});
}

static MwVertex
place_point(const StepRows *rows, MwVertex point)
{
    MwVertex at = mw_projection_line_to_axial(rows->projection, point);

    return place_in_rows(rows, (MwVertex){at.x - middle.x, at.y - middle.y});
}

/* Narrows the rows from `*first` up to `*end` to those that pass through the extent. */
static void
keep_to_extent(const StepRows *rows, gint64 *first, gint64 *end)
{
    MwRect extent = rows->extent;
    /* A corner of a staggered map may be half a cell short. */
    int slack = mw_projection_is_staggered(rows->projection);
    gint64 least = G_MAXINT64, most = G_MININT64;

    for (int i = 0; i < 4; i++) {
        MwPoint corner = mw_projection_to_axial(rows->projection,
                                                (MwPoint){extent.x + i % 2 * (extent.width - 1),
                                                          extent.y + i / 2 * (extent.height - 1)});
        gint64 row = (gint64)place_in_rows(rows, (MwVertex){corner.x, corner.y}).y;

        least = MIN(least, row - slack);
        most = MAX(most, row + slack);
    }
    *first = MAX(*first, least);
    *end = MIN(*end, most + 1);
}

/* Visits the steps that one stretch of a line crosses. Returns how many rows it crosses, and visits
 * none if they are more than `budget`. */
static gint64
cross_steps(const StepRows *rows, const MwVertex *ends, gint64 budget)
{
    MwVertex from = place_point(rows, ends[0]), to = place_point(rows, ends[1]);
    gint64 first = (gint64)ceil(MIN(from.y, to.y)), end = (gint64)ceil(MAX(from.y, to.y));

    keep_to_extent(rows, &first, &end);
    for (gint64 row = first; row < end && end - first <= budget; row++) {
        double part = ((double)row - from.y) / (to.y - from.y);

        rows->visit(cell_in_rows(rows, (int)floor(from.x + part * (to.x - from.x)), row),
                    rows->side, rows->user);
    }
    return MAX(0, end - first);
}

void
mw_line_cross_steps(const MwProjection *projection, const GArray *points, MwRect extent,
                    gint64 *budget, MwStepFunc visit, gpointer user)
{
    for (guint i = 0; extent.width > 0 && i + 1 < points->len; i++) {
        for (int side = 1; mw_projection_leads_on(projection, side); side++) {
            StepRows rows = {projection, side,  mw_projection_axial_step(projection, side),
                             extent,     visit, user};

            *budget -= cross_steps(&rows, &g_array_index(points, MwVertex, i), *budget);
        }
    }
}
