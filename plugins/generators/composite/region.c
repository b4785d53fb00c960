/* A tile is chosen by its corners. Those that touch the floor are wet, and the next ones out are
 * dry: they are the top of the wall. With a second ring, all beyond those are wet again. */
#include "region.h"

Region *
region_new(MwRect area, gboolean has_outer, gboolean smooth)
{
    Region *region = g_new0(Region, 1);

    region->area = area;
    region->kinds = g_new0(guint8, (gsize)area.width * area.height);
    region->has_outer = has_outer;
    /* Two double walls need four cells between floors, and the upper one's face two more. */
    if (smooth)
        region->gap = has_outer ? (MwPoint){3, 3 + FACE_ROWS} : (MwPoint){2, 2};
    return region;
}

void
region_free(Region *region)
{
    g_free(region->kinds);
    g_free(region);
}

static RegionKind
peek(const Region *region, MwPoint at)
{
    return mw_rect_contains(region->area, at)
               ? region->kinds[(gsize)at.y * region->area.width + at.x]
               : REGION_NONE;
}

RegionKind
region_kind(const Region *region, MwPoint at)
{
    return mw_rect_contains(region->doorway, at) ? REGION_NONE : peek(region, at);
}

gboolean
region_add(Region *region, MwPoint at)
{
    if (!mw_rect_contains(region->area, at) || peek(region, at) == REGION_FLOOR)
        return FALSE;

    MwRect around =
        mw_rect_intersect(mw_rect_grow(rect_span(at, at), 1 + region->has_outer), region->area);

    MW_FOR_CELLS (cell, around) {
        guint8 *kind = &region->kinds[(gsize)cell.y * region->area.width + cell.x];

        *kind = MAX(*kind, REGION_FLOOR - MAX(ABS(cell.x - at.x), ABS(cell.y - at.y)));
    }
    return TRUE;
}

static gboolean
is_floor(MwPoint at, gpointer region)
{
    return peek(region, at) == REGION_FLOOR;
}

static gboolean
is_within_ring(MwPoint at, gpointer region)
{
    return peek(region, at) >= REGION_RING;
}

static gboolean
is_doorway(MwPoint at, gpointer region)
{
    return mw_rect_contains(((const Region *)region)->doorway, at);
}

guint
region_corners(const Region *region, MwPoint at)
{
    gpointer user = (gpointer)region;
    guint corners = peek(region, at) == REGION_RING
                        ? mw_autotile_corners(at, is_floor, user)
                        : WET ^ mw_autotile_corners(at, is_within_ring, user);

    /* A double wall ends in corners beside a doorway. */
    if (region->has_outer && region->doorway.width)
        corners |= mw_autotile_corners(at, is_doorway, user);
    return corners;
}

static gboolean
is_wall(RegionKind kind)
{
    return kind == REGION_RING || kind == REGION_OUTER;
}

guint
region_face(const Region *region, MwPoint at, RegionKind ring)
{
    RegionKind here = region_kind(region, at);

    if (is_wall(here) || (here == REGION_FLOOR && ring == REGION_OUTER))
        return 0;
    for (int row = 1; row <= FACE_ROWS; row++) {
        MwPoint above = {at.x, at.y - row};
        RegionKind kind = region_kind(region, above);

        if (!is_wall(kind))
            continue;

        guint corners = region_corners(region, above);

        if (kind != ring || (corners & (SW | SE)) != (SW | SE) || corners == WET)
            return 0;
        if (row == FACE_ROWS)
            return corners;
        if (corners == (SW | SE))
            return WET;
        /* The first row's ends are named the other way round in the outer set. */
        return (corners == (WET ^ NE)) == (ring == REGION_RING) ? NW | SW : NE | SE;
    }
    return 0;
}

static gboolean
starts_gap(const Region *region, MwPoint at, MwDirection way, int most)
{
    for (int i = 1; i <= most && peek(region, mw_point_step(at, way, -1)) == REGION_FLOOR; i++)
        if (peek(region, mw_point_step(at, way, i)) == REGION_FLOOR)
            return TRUE;
    return FALSE;
}

static gboolean
is_flawed(const Region *region, MwPoint at)
{
    if (!is_wall(peek(region, at)))
        return FALSE;

    guint corners = region_corners(region, at);

    return corners == 0 || corners == WET || corners == (NE | SW) || corners == (NW | SE) ||
           starts_gap(region, at, MW_EAST, region->gap.x) ||
           starts_gap(region, at, MW_SOUTH, region->gap.y);
}

/* Finds the nearest cell that can be added to the floor without touching it only at a corner. */
static gboolean
find_patch(const Region *region, MwPoint flaw, MwRegionFunc allowed, gpointer user, MwPoint *patch)
{
    MwRect around =
        mw_rect_intersect(mw_rect_grow(rect_span(flaw, flaw), 1 + region->has_outer), region->area);
    int best = peek(region, flaw) == REGION_OUTER ? 4 : 2;
    gboolean found = FALSE;

    MW_FOR_CELLS (at, around) {
        int distance = ABS(at.x - flaw.x) + ABS(at.y - flaw.y);

        if (distance < best && peek(region, at) == REGION_RING && allowed(at, user) &&
            mw_autotile_arms(at, is_floor, (gpointer)region)) {
            best = distance;
            *patch = at;
            found = TRUE;
        }
    }
    return found;
}

int
region_fill_gaps(Region *region, MwRegionFunc allowed, gpointer user)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    int added = 0;

    MW_FOR_CELLS (at, region->area)
        if (is_flawed(region, at))
            g_array_append_val(queue, at);
    for (guint i = 0; i < queue->len; i++) {
        MwPoint flaw = g_array_index(queue, MwPoint, i);
        MwPoint patch;

        if (!is_flawed(region, flaw) || !find_patch(region, flaw, allowed, user, &patch))
            continue;
        added += region_add(region, patch);

        MwRect around = mw_rect_grow(rect_span(patch, patch), MAX(3, region->gap.y));

        MW_FOR_CELLS (at, around)
            if (is_flawed(region, at))
                g_array_append_val(queue, at);
    }
    return added;
}
