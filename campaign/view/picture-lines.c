#include "picture-lines.h"

#include <math.h>

/* So many places along a piece are looked at, this far to each side of it, in cells. */
#define PROBES 8
#define JUST_BESIDE 0.004
#define BISECTIONS 10
/* A shorter end stays, so that the walls of a sharp corner still meet. */
#define LEAST_TRIMMED 0.03

typedef struct {
    const MwSeenNode *shown;
    const MwCellOwners *owners;
    MwVertex from, along;
    double length;
} Piece;

static MwVertex
point_at(const Piece *piece, double part, double aside)
{
    aside /= piece->length;
    return (MwVertex){piece->from.x + part * piece->along.x + aside * piece->along.y,
                      piece->from.y + part * piece->along.y - aside * piece->along.x};
}

static MwBorder
border_at(const Piece *piece, double part)
{
    MwBorder border = MW_BORDERS_NOTHING;
    MwPoint owner;

    for (int side = -1; side <= 1 && border != MW_BORDERS_SEEN; side += 2)
        if (mw_point_find_owner(piece->owners, point_at(piece, part, side * JUST_BESIDE), &owner))
            border = mw_seen_is_revealed(piece->shown, owner) ? MW_BORDERS_SEEN : MW_BORDERS_HIDDEN;
    return border;
}

/* Returns where the seen ground at `seen` stops on the way to `end`, which is 0 or 1. */
static double
find_end(const Piece *piece, double seen, double end)
{
    double margin = MIN(LEAST_TRIMMED / piece->length, fabs(end - seen));
    double unseen = end > seen ? end - margin : end + margin;

    if (border_at(piece, unseen) == MW_BORDERS_SEEN)
        return end;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (seen + unseen) / 2;

        *(border_at(piece, middle) == MW_BORDERS_SEEN ? &seen : &unseen) = middle;
    }
    return seen;
}

static gboolean
is_near_revealed(const MwSeenNode *shown, MwVertex point)
{
    MwRect near = {(int)floor(point.x) - 2, (int)floor(point.y) - 2, 5, 5};

    MW_FOR_CELLS (at, near)
        if (mw_seen_is_revealed(shown, at))
            return TRUE;
    return FALSE;
}

MwBorder
mw_seen_trim_piece(const MwSeenNode *shown, const MwCellOwners *owners, MwSegment *segment)
{
    MwVertex along = {segment->to.x - segment->from.x, segment->to.y - segment->from.y};
    Piece piece = {shown, owners, segment->from, along, hypot(along.x, along.y)};
    MwBorder most = MW_BORDERS_NOTHING;
    double first = 1;
    double last = 0;

    if (!is_near_revealed(shown, piece.from))
        return MW_BORDERS_HIDDEN;
    for (int i = 0; i < PROBES; i++) {
        double part = (i + 0.5) / PROBES;
        MwBorder border = border_at(&piece, part);

        most = MAX(most, border);
        if (border == MW_BORDERS_SEEN) {
            first = MIN(first, part);
            last = part;
        }
    }
    if (most == MW_BORDERS_SEEN)
        *segment = (MwSegment){point_at(&piece, find_end(&piece, first, 0), 0),
                               point_at(&piece, find_end(&piece, last, 1), 0)};
    return most;
}
