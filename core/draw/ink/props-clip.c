/* The clipping of Sutherland and Hodgman: one side of the box at a time. */
#include "props-clip.h"

#include "../interior/interior.h"

#define LINES_TO_A_CURVE 24

static MwPointF
curve_point(MwPointF from, const MwPointF *points, double share)
{
    MwPointF middle = point_between(points[0], points[1], share);
    MwPointF first = point_between(point_between(from, points[0], share), middle, share);
    MwPointF second = point_between(middle, point_between(points[1], points[2], share), share);

    return point_between(first, second, share);
}

/* Returns a new path of moves and lines alone. With `closed`, each figure ends where it began. */
static GArray *
flatten(const GArray *path, gboolean closed)
{
    const MwPathStep *steps = (const MwPathStep *)path->data;
    GArray *flat = mw_path_new();
    MwPointF start = {0};
    MwPointF pen = {0};

    for (guint i = 0; i < path->len; i++) {
        const MwPointF *points = steps[i].points;

        for (int j = 1; steps[i].verb == 'C' && j < LINES_TO_A_CURVE; j++)
            mw_path_line(flat, curve_point(pen, points, (double)j / LINES_TO_A_CURVE));
        pen = steps[i].verb == 'Z' ? start : points[mw_step_points(&steps[i]) - 1];
        if (steps[i].verb == 'M')
            start = pen;
        (steps[i].verb == 'M' ? mw_path_move : mw_path_line)(flat, pen);
        if (closed && (i + 1 == path->len || steps[i + 1].verb == 'M'))
            mw_path_line(flat, start);
    }
    return flat;
}

/* Returns how far a point is inside one side of the box. */
static double
depth(MwRectF box, MwDirection side, MwPointF at)
{
    const double depths[] = {at.y - box.y, box.x + box.width - at.x, box.y + box.height - at.y,
                             at.x - box.x};

    return depths[side];
}

/* Returns a new path of what a flat one has inside that side. Where a figure comes back in, a
 * `closed` one goes on along the side, and any other begins anew. */
static GArray *
clip_side(const GArray *flat, MwRectF box, MwDirection side, gboolean closed)
{
    const MwPathStep *steps = (const MwPathStep *)flat->data;
    GArray *kept = mw_path_new();
    gboolean begun = FALSE;

    for (guint i = 1; i < flat->len; i++) {
        MwPointF from = steps[i - 1].points[0];
        MwPointF to = steps[i].points[0];
        double first = depth(box, side, from);
        double last = depth(box, side, to);

        if (steps[i].verb == 'M' || (first < 0 && !closed))
            begun = FALSE;
        if (steps[i].verb == 'M' || (first < 0 && last < 0))
            continue;

        MwPointF crossing = first * last < 0 ? point_between(from, to, first / (first - last))
                            : first < 0      ? to
                                             : from;

        if (!begun || first < 0)
            (begun ? mw_path_line : mw_path_move)(kept, first < 0 ? crossing : from);
        mw_path_line(kept, last < 0 ? crossing : to);
        begun = TRUE;
    }
    return kept;
}

static GArray *
clip(const GArray *path, MwRectF box, gboolean closed)
{
    GArray *kept = NULL;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        g_autoptr(GArray) before = kept;
        g_autoptr(GArray) flat = flatten(before ? before : path, closed);

        kept = clip_side(flat, box, side, closed);
    }
    return kept;
}

GArray *
mw_path_clip_area(const GArray *path, MwRectF box)
{
    return clip(path, box, TRUE);
}

GArray *
mw_path_clip_line(const GArray *path, MwRectF box)
{
    return clip(path, box, FALSE);
}
