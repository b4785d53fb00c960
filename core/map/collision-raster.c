/* Scanline filling by the even-odd rule, in axial coordinates. There the middles of the cells are
 * the whole numbers, whatever the projection. */
#include "collision-raster.h"

#include <mapwright/collisions.h>

#include <math.h>

/* A shape blocks a cell if it comes this near to the middle. So half a tile blocks, and a rectangle
 * that was drawn a few pixels too wide takes no second cell. */
#define CORE 0.2
/* Far past any cell, and small enough to calculate with. */
#define FARTHEST 1e13

/* No outline then passes through a middle, or lies just between two. */
static const MwVertex nudge = {0.000013, 0.000029};

typedef struct {
    const MwProjection *projection;
    MwRect area;
    /* The axial cells that hold the area. */
    MwVertex least, most;
    MwGrid *marks;
    gint64 *budget;
} Raster;

static gboolean
spend(const Raster *raster, double cells)
{
    *raster->budget -= (gint64)MAX(cells, 0);
    return *raster->budget >= 0;
}

static MwPoint
cell_of(const Raster *raster, double x, double y)
{
    return mw_projection_from_axial(raster->projection, (MwPoint){(int)x, (int)y});
}

static void
add_marks(const Raster *raster, MwPoint at, guint marks)
{
    if (mw_rect_contains(raster->area, at))
        mw_grid_set(raster->marks, at.x, at.y, mw_grid_get(raster->marks, at.x, at.y) | marks);
}

static void
block_row(const Raster *raster, gint64 y, double from, double to)
{
    double first = ceil(MAX(from, raster->least.x)), last = floor(MIN(to, raster->most.x));

    if (spend(raster, 1 + MAX(last - first, 0)))
        for (gint64 x = (gint64)first; x <= (gint64)last; x++)
            add_marks(raster, cell_of(raster, (double)x, (double)y), MW_COLLISION_BLOCKED);
}

static double
x_at(MwVertex a, MwVertex b, double y)
{
    return a.x + (b.x - a.x) * CLAMP((y - a.y) / (b.y - a.y), 0, 1);
}

static void
block_along(const Raster *raster, MwVertex a, MwVertex b)
{
    gint64 last = (gint64)floor(MIN(MAX(a.y, b.y) + CORE, raster->most.y));

    for (gint64 y = (gint64)ceil(MAX(MIN(a.y, b.y) - CORE, raster->least.y));
         y <= last && *raster->budget >= 0; y++) {
        double p = a.y == b.y ? a.x : x_at(a, b, (double)y - CORE);
        double q = a.y == b.y ? b.x : x_at(a, b, (double)y + CORE);

        block_row(raster, y, MIN(p, q) - CORE, MAX(p, q) + CORE);
    }
}

static int
compare_crossings(gconstpointer a, gconstpointer b)
{
    const MwVertex *p = a, *q = b;

    return p->y != q->y ? (p->y > q->y) - (p->y < q->y) : (p->x > q->x) - (p->x < q->x);
}

static void
block_within(const Raster *raster, const MwVertex *points, guint count)
{
    g_autoptr(GArray) crossings = g_array_new(FALSE, FALSE, sizeof(MwVertex));

    for (guint i = 0; i < count; i++) {
        MwVertex a = points[i], b = points[(i + 1) % count];
        double first = ceil(MAX(MIN(a.y, b.y), raster->least.y));
        double end = MIN(ceil(MAX(a.y, b.y)), raster->most.y + 1);

        /* A crossing takes the memory of four cells. */
        if (!spend(raster, 4 * (end - first)))
            return;
        for (gint64 y = (gint64)first; y < (gint64)end; y++)
            g_array_append_vals(crossings, &(MwVertex){x_at(a, b, (double)y), (double)y}, 1);
    }
    g_array_sort(crossings, compare_crossings);
    for (guint i = 0; i + 1 < crossings->len; i += 2) {
        const MwVertex *pair = &g_array_index(crossings, MwVertex, i);

        block_row(raster, (gint64)pair[0].y, pair[0].x, pair[1].x);
    }
}

static gboolean
is_blocked(const Raster *raster, MwPoint at)
{
    return !mw_rect_contains(raster->area, at) ||
           mw_grid_get(raster->marks, at.x, at.y) & MW_COLLISION_BLOCKED;
}

/* The steps in one direction, which run along the lines on which `normal` gives a whole number. */
typedef struct {
    MwVertex step, normal;
    MwDirection side;
} Steps;

/* Where cells have no fences, the nearer one is blocked. */
static void
bar_step(const Raster *raster, const Steps *steps, MwVertex at)
{
    double along = steps->step.x != 0 ? at.x : at.y;
    double part = along - floor(along);
    MwVertex from = {round(at.x - part * steps->step.x), round(at.y - part * steps->step.y)};

    if (from.x < raster->least.x || from.x > raster->most.x || from.y < raster->least.y ||
        from.y > raster->most.y)
        return;

    MwPoint ends[] = {cell_of(raster, from.x, from.y),
                      cell_of(raster, from.x + steps->step.x, from.y + steps->step.y)};
    guint nearer = part > 0.5;

    if (!is_blocked(raster, ends[0]) && !is_blocked(raster, ends[1]))
        add_marks(raster, ends[nearer],
                  mw_projection_is_staggered(raster->projection)
                      ? MW_COLLISION_BLOCKED
                      : 1U << (steps->side + 2 * nearer) % 4);
}

static double
dot(MwVertex a, MwVertex b)
{
    return a.x * b.x + a.y * b.y;
}

static void
bar_along(const Raster *raster, MwVertex a, MwVertex b)
{
    static const Steps all[] = {
        {{1, 0}, {0, 1}, MW_EAST}, {{0, 1}, {1, 0}, MW_SOUTH}, {{1, -1}, {1, 1}, MW_NORTH}};

    for (int i = 0; i < mw_projection_sides(raster->projection) / 2; i++) {
        double from = dot(a, all[i].normal), to = dot(b, all[i].normal);
        double first = ceil(MAX(MIN(from, to), dot(raster->least, all[i].normal)));
        double end = MIN(ceil(MAX(from, to)), dot(raster->most, all[i].normal) + 1);

        if (!spend(raster, end - first))
            return;
        for (gint64 line = (gint64)first; line < (gint64)end; line++) {
            double part = ((double)line - from) / (to - from);

            bar_step(raster, &all[i],
                     (MwVertex){a.x + part * (b.x - a.x), a.y + part * (b.y - a.y)});
        }
    }
}

static MwVertex
axial_middle(const MwProjection *projection, int x, int y)
{
    return mw_projection_middle(projection, mw_projection_from_axial(projection, (MwPoint){x, y}));
}

static double
bounded(double value)
{
    return fmax(fmin(value, FARTHEST), -FARTHEST);
}

/* Returns a new array. */
static MwVertex *
to_axial(const MwProjection *projection, const GArray *pixels)
{
    MwVertex origin = axial_middle(projection, 0, 0);
    MwVertex u = axial_middle(projection, 1, 0), v = axial_middle(projection, 0, 1);
    MwVertex *points = g_new(MwVertex, pixels->len);

    u = (MwVertex){u.x - origin.x, u.y - origin.y};
    v = (MwVertex){v.x - origin.x, v.y - origin.y};
    for (guint i = 0; i < pixels->len; i++) {
        double x = g_array_index(pixels, MwVertex, i).x - origin.x;
        double y = g_array_index(pixels, MwVertex, i).y - origin.y;
        double area = u.x * v.y - u.y * v.x;

        points[i] = (MwVertex){bounded((x * v.y - y * v.x) / area + nudge.x),
                               bounded((y * u.x - x * u.y) / area + nudge.y)};
    }
    return points;
}

static void
bound_area(Raster *raster)
{
    MwRect area = raster->area;

    for (int corner = 0; corner < 4; corner++) {
        MwPoint at = mw_projection_to_axial(raster->projection,
                                            (MwPoint){area.x + corner % 2 * (area.width - 1),
                                                      area.y + corner / 2 * (area.height - 1)});

        raster->least = (MwVertex){MIN(raster->least.x, at.x - 1), MIN(raster->least.y, at.y - 1)};
        raster->most = (MwVertex){MAX(raster->most.x, at.x + 1), MAX(raster->most.y, at.y + 1)};
    }
}

void
mw_outlines_mark(const GArray *outlines, const MwProjection *projection, MwRect area, MwGrid *marks,
                 gint64 *budget)
{
    Raster raster = {projection, area, {FARTHEST, FARTHEST}, {-FARTHEST, -FARTHEST}, marks};

    raster.budget = budget;
    bound_area(&raster);
    /* The edges of what blocks cells are no fences, so those come second. */
    for (guint i = 0; i < 2 * outlines->len && *budget >= 0; i++) {
        const MwOutline *outline = &g_array_index(outlines, MwOutline, i % outlines->len);
        guint count = outline->points->len;
        g_autofree MwVertex *points = to_axial(projection, outline->points);

        if (i < outlines->len && outline->closed)
            block_within(&raster, points, count);
        for (guint j = 0; j + !outline->closed < count; j++)
            (i < outlines->len ? block_along : bar_along)(&raster, points[j],
                                                          points[(j + 1) % count]);
    }
}
