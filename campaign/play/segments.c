/* Segments are sorted into sectors round the eye, so that a ray is tried against few of them. */
#include "segments.h"

#include <mapwright/walking.h>

#include <math.h>

#define SECTORS 128
/* How near to a wall an opening must lie, in cells. */
#define OPENING_DEPTH 0.1

/* Of MwSegment as seen from the eye; each may be NULL. */
typedef struct {
    GArray *walls, *openings;
} Sector;

static double
cross(MwVertex a, MwVertex b)
{
    return a.x * b.y - a.y * b.x;
}

/* Returns the sector round the eye that a direction lies in. They follow each other as angles do.
 */
static int
sector_of(MwVertex direction)
{
    double part = direction.y / (fabs(direction.x) + fabs(direction.y) + G_MINDOUBLE);
    double quarters = direction.x < 0 ? 2 - part : part < 0 ? 4 + part : part;

    return (int)(quarters * SECTORS / 4) % SECTORS;
}

/* Adds a segment to each sector that it passes through. */
static void
sort_into_sectors(Sector *sectors, MwSegment segment)
{
    if (cross(segment.from, segment.to) < 0)
        segment = (MwSegment){segment.to, segment.from, segment.opaque};
    for (int i = sector_of(segment.from), last = sector_of(segment.to);; i = (i + 1) % SECTORS) {
        GArray **list = segment.opaque ? &sectors[i].walls : &sectors[i].openings;

        if (!*list)
            *list = g_array_new(FALSE, FALSE, sizeof(MwSegment));
        g_array_append_val(*list, segment);
        if (i == last)
            break;
    }
}

/* Returns how far along the ray to `target` it meets a sorted segment, as a part of the way; or
 * infinity. An end belongs to one side of the ray, so none slips between two that share it. */
static double
meet(const MwSegment *segment, MwVertex target)
{
    double before = cross(segment->from, target);
    double after = cross(target, segment->to);

    return before >= 0 && after > 0 ? cross(segment->from, segment->to) / (before + after)
                                    : INFINITY;
}

static gboolean
has_opening(const GArray *openings, MwVertex target, double part)
{
    for (guint i = 0; openings && i < openings->len; i++) {
        double off = meet(&g_array_index(openings, MwSegment, i), target) - part;

        if (off * off * (target.x * target.x + target.y * target.y) <=
            OPENING_DEPTH * OPENING_DEPTH)
            return TRUE;
    }
    return FALSE;
}

/* A wall that hides one cell mostly hides the next, so it is moved to the front. */
static gboolean
is_hidden(const Sector *sector, MwVertex target)
{
    for (guint i = 0; sector->walls && i < sector->walls->len; i++) {
        MwSegment *walls = (MwSegment *)sector->walls->data;
        MwSegment wall = walls[i];
        double part = meet(&wall, target);

        if (part < 1 && !has_opening(sector->openings, target, part)) {
            walls[i] = walls[0];
            walls[0] = wall;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
lies_beyond(double a, double b, double reach)
{
    return MIN(a, b) > reach || MAX(a, b) < -reach;
}

void
mw_segments_hide(const GArray *segments, MwPoint eye, GArray *cells)
{
    MwVertex middle = mw_cell_middle(eye);
    MwPoint *points = (MwPoint *)cells->data;
    Sector sectors[SECTORS] = {0};
    int reach = 0;
    guint kept = 0;

    for (guint i = 0; i < cells->len; i++)
        reach = MAX(reach, 1 + MAX(ABS(points[i].x - eye.x), ABS(points[i].y - eye.y)));
    for (guint i = 0; i < segments->len; i++) {
        MwSegment each = g_array_index(segments, MwSegment, i);

        each.from = (MwVertex){each.from.x - middle.x, each.from.y - middle.y};
        each.to = (MwVertex){each.to.x - middle.x, each.to.y - middle.y};
        if (!lies_beyond(each.from.x, each.to.x, reach) &&
            !lies_beyond(each.from.y, each.to.y, reach))
            sort_into_sectors(sectors, each);
    }
    for (guint i = 0; i < cells->len; i++) {
        MwVertex target = {points[i].x - eye.x, points[i].y - eye.y};

        if (!is_hidden(&sectors[sector_of(target)], target))
            points[kept++] = points[i];
    }
    g_array_set_size(cells, kept);
    for (int i = 0; i < SECTORS; i++) {
        g_clear_pointer(&sectors[i].walls, g_array_unref);
        g_clear_pointer(&sectors[i].openings, g_array_unref);
    }
}
