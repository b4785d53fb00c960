/* Walls run through the solid cells that border open ones, so players see the near part of a wall's
 * art. Each such cell has an anchor, which is its middle unless the picture has the wall elsewhere,
 * and arms from that to the cells that it joins. Moving an anchor thus opens no gap. A door's arms
 * are its portal, which therefore fills the wall's gap exactly. */
#include "plan.h"

#include <math.h>

#define DIRECTIONS 8
#define AXES 4
#define POST_RADIUS 25

/* One way along each axis, and then the other. */
static const MwPoint steps[DIRECTIONS] = {{1, 0},  {0, 1},  {1, 1},   {-1, 1},
                                          {-1, 0}, {0, -1}, {-1, -1}, {1, -1}};

static MwPoint
moved(MwPoint at, int dx, int dy)
{
    return (MwPoint){at.x + dx, at.y + dy};
}

static MwPoint
beside(MwPoint at, guint direction)
{
    return moved(at, steps[direction].x, steps[direction].y);
}

static gboolean
is_open(const VttPlan *plan, MwPoint at)
{
    return vtt_kind(plan, at) == CELL_OPEN || vtt_kind(plan, at) == CELL_ROOFED;
}

static gboolean
is_flanked_door(const VttPlan *plan, MwPoint at, MwPoint step)
{
    return vtt_kind(plan, at) == CELL_DOOR &&
           vtt_kind(plan, moved(at, step.x, step.y)) == CELL_WALL &&
           vtt_kind(plan, moved(at, -step.x, -step.y)) == CELL_WALL;
}

/* Returns whether a solid cell joins the next. The answer is the same from that one's side. */
static gboolean
joins(const VttPlan *plan, MwPoint at, MwPoint step)
{
    MwPoint next = moved(at, step.x, step.y);
    gboolean of_walls = vtt_kind(plan, at) == CELL_WALL && vtt_kind(plan, next) == CELL_WALL;

    if (is_open(plan, next))
        return FALSE;
    /* Nobody walks between two cells that touch at a corner, so nobody sees through there. */
    if (step.x && step.y)
        return is_open(plan, moved(at, step.x, 0)) && is_open(plan, moved(at, 0, step.y));
    for (int i = 0; i < 4; i++) {
        int side = i % 2 ? 1 : -1;
        MwPoint flank = moved(i < 2 ? at : next, side * step.y, side * step.x);

        /* A doorway in a thick wall needs sides too. */
        if (is_open(plan, flank) || (vtt_kind(plan, flank) == CELL_DOOR && of_walls))
            return TRUE;
    }
    return is_flanked_door(plan, at, step) || is_flanked_door(plan, next, step);
}

/* Returns a bit for each direction in which a solid cell joins another. */
static guint
find_joints(const VttPlan *plan, MwPoint at)
{
    guint joints = 0;

    for (guint i = 0; i < DIRECTIONS; i++)
        joints |= (guint)joins(plan, at, steps[i]) << i;
    return joints;
}

/* A wall that ends in a cell goes on to its far side. */
static guint
arms_of(guint joints)
{
    return joints & (joints - 1) ? joints : (joints | joints << AXES | joints >> AXES) & 0xff;
}

static gboolean
stands_alone(const VttPlan *plan, MwPoint at)
{
    for (guint i = 0; i < DIRECTIONS; i++)
        if (!is_open(plan, beside(at, i)))
            return FALSE;
    return TRUE;
}

/* Returns where an arm leaves its cell. */
static MwVertex
tip(const VttPlan *plan, MwPoint at, guint direction)
{
    const MwWallAnchor *anchor = vtt_find_anchor(plan, at);
    MwVertex from = vtt_anchor(plan, at);
    MwPoint step = steps[direction];
    double lead = anchor ? anchor->along.x * step.x + anchor->along.y * step.y : 0;

    if (fabs(lead) > 0.3 && mw_rect_contains(vtt_cells(plan), beside(at, direction)))
        return (MwVertex){from.x + anchor->along.x * copysign(0.5, lead),
                          from.y + anchor->along.y * copysign(0.5, lead)};
    return (MwVertex){step.x ? at.x + (step.x > 0) : from.x, step.y ? at.y + (step.y > 0) : from.y};
}

/* Returns where a door's portal ends on one side. */
static MwVertex
jamb(const VttPlan *plan, MwPoint at, guint joints, guint direction)
{
    MwPoint next = beside(at, direction);
    MwVertex own = tip(plan, at, direction);

    if (!(arms_of(joints) >> direction & 1))
        return vtt_anchor(plan, at);
    if (joints >> direction & 1 && vtt_kind(plan, next) == CELL_DOOR) {
        MwVertex other = tip(plan, next, direction ^ AXES);

        return (MwVertex){(own.x + other.x) / 2, (own.y + other.y) / 2};
    }
    return own;
}

static void
add_wall(const VttPlan *plan, MwPoint at, GArray *walls)
{
    guint joints = find_joints(plan, at);
    guint arms = arms_of(joints);
    MwVertex anchor = vtt_anchor(plan, at);

    for (guint i = 0; i < DIRECTIONS && arms; i++) {
        MwPoint next = beside(at, i);

        if (!(arms >> i & 1))
            continue;
        if (!(joints >> i & 1) || !mw_rect_contains(vtt_cells(plan), next))
            vtt_add_segment(walls, anchor, tip(plan, at, i));
        else if (vtt_kind(plan, next) == CELL_DOOR)
            vtt_add_segment(walls, anchor, tip(plan, next, i ^ AXES));
        else if (i < AXES)
            vtt_add_segment(walls, anchor, vtt_anchor(plan, next));
    }
    if (!arms && vtt_kind(plan, at) == CELL_WALL && stands_alone(plan, at))
        vtt_add_outline(walls, (MwVertex){at.x + 0.5, at.y + 0.5}, POST_RADIUS, 0);
}

static VttFitting
fitting_at(const VttPlan *plan, MwPoint at)
{
    return g_array_index(plan->fittings, VttFitting, mw_grid_get(plan->fitting_at, at.x, at.y) - 1);
}

/* Returns whether the next cell has another leaf of the same door. */
static gboolean
has_twin(const VttPlan *plan, MwPoint at, guint direction)
{
    MwPoint next = beside(at, direction);

    if (vtt_kind(plan, next) != CELL_DOOR || !joins(plan, at, steps[direction]))
        return FALSE;

    VttFitting own = fitting_at(plan, at);
    VttFitting other = fitting_at(plan, next);

    return own.leaf == other.leaf && own.secret == other.secret;
}

/* Adds the portal that begins in a cell, with all the leaves in line. It is locked if one of them
 * is, and open only if all are. */
static void
add_portal(const VttPlan *plan, MwPoint at, guint joints, guint axis, GArray *portals)
{
    VttPortal portal = {{jamb(plan, at, joints, axis + AXES)}, fitting_at(plan, at)};

    while (has_twin(plan, at, axis)) {
        VttState state = fitting_at(plan, at = beside(at, axis)).state;

        if (state == VTT_LOCKED || portal.fitting.state == VTT_OPEN)
            portal.fitting.state = state;
    }
    portal.ends.to = jamb(plan, at, find_joints(plan, at), axis);
    g_array_append_val(portals, portal);
}

static void
add_door(const VttPlan *plan, MwPoint at, GArray *portals)
{
    guint joints = find_joints(plan, at);

    if (fitting_at(plan, at).leaf == VTT_GAP)
        return;
    for (guint axis = 0; axis < AXES; axis++)
        if (joints >> axis & (1 | 1 << AXES) && !has_twin(plan, at, axis + AXES))
            add_portal(plan, at, joints, axis, portals);
    if (stands_alone(plan, at)) {
        const char *name = vtt_tile(plan, at)->name;
        guint axis = name && g_str_has_suffix(name, "-v");
        VttPortal portal = {{tip(plan, at, axis + AXES), tip(plan, at, axis)},
                            fitting_at(plan, at),
                            .freestanding = TRUE};

        g_array_append_val(portals, portal);
    }
}

void
vtt_add_cell_walls(const VttPlan *plan, VttGeometry *geometry)
{
    MwRect cells = vtt_cells(plan);

    MW_FOR_CELLS (at, cells) {
        if (vtt_kind(plan, at) == CELL_DOOR)
            add_door(plan, at, geometry->portals);
        else if (!is_open(plan, at))
            add_wall(plan, at, geometry->segments[VTT_WALLS]);
    }
}
