#include "plot-shape.h"

/* How far a side may stray from the cells' edge, and how far inside that it is drawn. */
#define TOLERANCE 0.62
#define HEADLAND 0.14

/* Appends the points after `first`, up to `last`, that Douglas and Peucker's method keeps. */
static void
simplify(const GArray *points, guint first, guint last, GArray *kept)
{
    MwPointF from = stretch_at(points, first)->at;
    MwPointF normal = left_normal(from, stretch_at(points, last)->at);
    double most = last - first == points->len ? -1 : TOLERANCE;
    guint farthest = first;

    for (guint i = first + 1; i < last; i++) {
        MwPointF at = stretch_at(points, i)->at;
        double gap = last - first == points->len ? point_distance(at, from)
                                                 : fabs(point_dot(point_add(at, from, -1), normal));

        if (gap > most) {
            most = gap;
            farthest = i;
        }
    }
    if (farthest == first) {
        g_array_append_vals(kept, stretch_at(points, last), 1);
        return;
    }
    simplify(points, first, farthest, kept);
    simplify(points, farthest, last, kept);
}

/* Returns a new loop of Stretch. The corners of a staircase are not kept, but all others are. */
static GArray *
straighten(const GArray *edges)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Stretch));
    GArray *loop = g_array_new(FALSE, FALSE, sizeof(Stretch));

    for (guint i = edges->len; i < 2 * edges->len; i++) {
        Edge edge = edge_at(edges, i);
        MwDirection before = edge_at(edges, i - 1).side;

        if (before != edge.side && edge_at(edges, i - 2).side != edge.side &&
            edge_at(edges, i + 1).side != before)
            g_array_append_vals(points, &(Stretch){mw_edge_start(edge)}, 1);
        g_array_append_vals(points, &(Stretch){edge_middle(edge)}, 1);
    }
    simplify(points, 0, points->len, loop);
    mw_loop_find_normals(loop);
    for (guint i = 0; i < loop->len; i++)
        stretch_at(loop, i)->at =
            point_add(stretch_at(loop, i)->at, stretch_at(loop, i)->out, -HEADLAND);
    return loop;
}

/* Returns the way of the longest side that runs roughly as the tiles' furrows do. */
static MwPointF
find_rows(const GArray *loop, gboolean turned)
{
    MwPointF best = {!turned, turned};

    for (guint i = 0; i < loop->len; i++) {
        MwPointF side = point_add(stretch_at(loop, i + 1)->at, stretch_at(loop, i)->at, -1);

        if ((fabs(side.y) > fabs(side.x)) == turned &&
            point_dot(side, side) > point_dot(best, best))
            best = side;
    }
    return point_unit(best);
}

static int
compare_numbers(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Returns a new array of the values of x, in order, at which a row crosses the outline. */
static GArray *
cross_row(const Plot *plot, double y)
{
    GArray *crossings = g_array_new(FALSE, FALSE, sizeof(double));

    for (guint i = 0; i < plot->loops->len; i++) {
        const GArray *loop = plot->loops->pdata[i];

        for (guint j = 0; j < loop->len; j++) {
            MwPointF from = point_add(stretch_at(loop, j)->at, plot->frame.at, -1);
            MwPointF to = point_add(stretch_at(loop, j + 1)->at, plot->frame.at, -1);
            double before = point_dot(from, plot->frame.y) - y;
            double after = point_dot(to, plot->frame.y) - y;

            if ((before < 0) != (after < 0))
                g_array_append_vals(
                    crossings,
                    &(double){point_dot(point_between(from, to, before / (before - after)),
                                        plot->frame.x)},
                    1);
        }
    }
    g_array_sort(crossings, compare_numbers);
    return crossings;
}

void
mw_plot_sketch_rows(const Plot *plot, double spacing, double offset)
{
    int count = (int)(plot->reach / spacing);

    for (int row = -count; row <= count; row++) {
        double y = row * spacing + offset;
        g_autoptr(GArray) xs = cross_row(plot, y);

        for (guint i = 0; i + 1 < xs->len; i += 2) {
            double from = g_array_index(xs, double, i) + 0.08 +
                          0.1 * chance(part_seed(plot->seed, row, 0), 1);
            double to = g_array_index(xs, double, i + 1) - 0.08 -
                        0.1 * chance(part_seed(plot->seed, row, 0), 2);

            if (from < to)
                mw_sketch_line(plot->town, frame_point(plot->frame, from, y),
                               frame_point(plot->frame, to, y));
        }
    }
}

static gboolean
holds(const GArray *crossings, double from, double to)
{
    for (guint i = 0; i + 1 < crossings->len; i += 2)
        if (g_array_index(crossings, double, i) <= from &&
            to <= g_array_index(crossings, double, i + 1))
            return TRUE;
    return FALSE;
}

GArray *
mw_plot_spots(const Plot *plot, MwPointF spacing, double room, double share)
{
    GArray *spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    int rows = (int)(plot->reach / spacing.y) + 1;
    int columns = (int)(plot->reach / spacing.x) + 1;
    /* So that a plot of one or two cells has its share. */
    MwPointF phase = plot->reach > 1.2 ? (MwPointF){0.5, 0.5} : (MwPointF){0};

    for (int row = -rows; row <= rows; row++) {
        double y = (row + phase.y) * spacing.y;
        g_autoptr(GArray) above = cross_row(plot, y - room);
        g_autoptr(GArray) below = cross_row(plot, y + room);

        for (int column = -columns; column <= columns && above->len; column++) {
            double x = (column + phase.x) * spacing.x;
            Spot spot = {frame_moved(plot->frame, x, y), part_seed(plot->seed, column, row)};

            if (chance(spot.seed, 0) < share && holds(above, x - room, x + room) &&
                holds(below, x - room, x + room) && town_shows(plot->town, spot.frame.at, 1.5) &&
                is_bare(town_cell(plot->town, cell_of(spot.frame.at))))
                g_array_append_val(spots, spot);
        }
    }
    return spots;
}

Plot
mw_plot_shape(const Town *town, const Patch *patch, gboolean turned)
{
    g_autoptr(GPtrArray) contours = mw_patch_contours(patch);
    GPtrArray *loops = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    MwRect box = patch->box;
    MwPointF middle = {box.x + box.width / 2.0, box.y + box.height / 2.0};

    for (guint i = 0; i < contours->len; i++)
        g_ptr_array_add(loops, straighten(contours->pdata[i]));
    return (Plot){town, loops, frame_along(middle, find_rows(loops->pdata[0], turned)),
                  hypot(box.width, box.height) / 2, patch->first};
}
