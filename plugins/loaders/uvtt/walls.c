/* Walls run through the centres of the solid cells that border open ones, so players see the near
 * half of a wall's art. Each solid cell has arms from its centre to the sides and corners where it
 * joins another. A door's arms are its portal, which therefore fills the gap exactly. */
#include "uvtt.h"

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

static gboolean
is_open(const UvttPlan *plan, MwPoint at)
{
    return uvtt_kind(plan, at) == UVTT_OPEN;
}

static gboolean
is_flanked_door(const UvttPlan *plan, MwPoint at, MwPoint step)
{
    return uvtt_kind(plan, at) == UVTT_DOOR &&
           uvtt_kind(plan, moved(at, step.x, step.y)) == UVTT_WALL &&
           uvtt_kind(plan, moved(at, -step.x, -step.y)) == UVTT_WALL;
}

/* Returns whether a solid cell joins the next. The answer is the same from that one's side. */
static gboolean
joins(const UvttPlan *plan, MwPoint at, MwPoint step)
{
    MwPoint next = moved(at, step.x, step.y);
    gboolean of_walls = uvtt_kind(plan, at) == UVTT_WALL && uvtt_kind(plan, next) == UVTT_WALL;

    if (is_open(plan, next))
        return FALSE;
    /* Nobody walks between two cells that touch at a corner, so nobody sees through there. */
    if (step.x && step.y)
        return is_open(plan, moved(at, step.x, 0)) && is_open(plan, moved(at, 0, step.y));
    for (int i = 0; i < 4; i++) {
        int side = i % 2 ? 1 : -1;
        UvttKind beside = uvtt_kind(plan, moved(i < 2 ? at : next, side * step.y, side * step.x));

        /* A doorway in a thick wall needs sides too. */
        if (beside == UVTT_OPEN || (beside == UVTT_DOOR && of_walls))
            return TRUE;
    }
    return is_flanked_door(plan, at, step) || is_flanked_door(plan, next, step);
}

/* Returns a bit for each direction. A wall that ends in a cell goes on to its far side. */
static guint
find_arms(const UvttPlan *plan, MwPoint at)
{
    guint arms = 0;

    if (is_open(plan, at))
        return 0;
    for (guint i = 0; i < DIRECTIONS; i++)
        arms |= (guint)joins(plan, at, steps[i]) << i;
    if (arms && !(arms & (arms - 1)))
        arms |= (arms << AXES | arms >> AXES) & 0xff;
    return arms;
}

static gboolean
stands_alone(const UvttPlan *plan, MwPoint at)
{
    for (guint i = 0; i < DIRECTIONS; i++)
        if (!is_open(plan, moved(at, steps[i].x, steps[i].y)))
            return FALSE;
    return TRUE;
}

/* Returns the end of an arm; or the cell's centre, if `arms` lacks it. */
static MwVertex
tip(MwPoint at, guint arms, guint direction)
{
    double reach = arms >> direction & 1 ? 0.5 : 0;

    return (MwVertex){at.x + 0.5 + reach * steps[direction].x,
                      at.y + 0.5 + reach * steps[direction].y};
}

static guint
arms_at(const UvttPlan *plan, const guint8 *arms, MwPoint at)
{
    return mw_rect_contains(uvtt_cells(plan), at) ? arms[(gsize)at.y * plan->extent.width + at.x]
                                                  : 0;
}

static gboolean
runs_on(const UvttPlan *plan, const guint8 *arms, MwPoint at, guint direction)
{
    MwPoint next = moved(at, steps[direction].x, steps[direction].y);

    return arms_at(plan, arms, at) >> direction & 1 &&
           arms_at(plan, arms, next) >> (direction ^ AXES) & 1;
}

/* Writes the straight run that begins in a cell, if one does. */
static void
write_run(const UvttPlan *plan, const guint8 *arms, MwPoint at, guint axis, UvttList *list)
{
    guint own = arms_at(plan, arms, at);

    if (!(own >> axis & (1 | 1 << AXES)) || runs_on(plan, arms, at, axis + AXES))
        return;
    uvtt_list_next(list);
    mw_sink_puts(list->sink, "[");
    uvtt_write_vertex(list->sink, tip(at, own, axis + AXES));
    while (runs_on(plan, arms, at, axis))
        at = moved(at, steps[axis].x, steps[axis].y);
    mw_sink_puts(list->sink, ",");
    uvtt_write_vertex(list->sink, tip(at, arms_at(plan, arms, at), axis));
    mw_sink_puts(list->sink, "]");
}

void
uvtt_write_walls(const UvttPlan *plan, UvttList *list)
{
    MwRect cells = uvtt_cells(plan);
    g_autofree guint8 *arms = g_malloc0_n(cells.height, cells.width);

    MW_FOR_CELLS (at, cells)
        if (uvtt_kind(plan, at) != UVTT_DOOR)
            arms[(gsize)at.y * cells.width + at.x] = find_arms(plan, at);
    MW_FOR_CELLS (at, cells) {
        for (guint axis = 0; axis < AXES; axis++)
            write_run(plan, arms, at, axis, list);
        if (uvtt_kind(plan, at) == UVTT_WALL && stands_alone(plan, at))
            uvtt_write_outline(list, at, POST_RADIUS, 0);
    }
    uvtt_write_line_walls(plan, list);
}

static void
write_portal(const UvttPlan *plan, UvttList *list, MwPoint at, guint arms, guint axis)
{
    uvtt_write_portal(list, (MwVertex[]){tip(at, arms, axis + AXES), tip(at, arms, axis)},
                      !mw_grid_get(plan->openings, at.x, at.y), stands_alone(plan, at));
}

void
uvtt_write_portals(const UvttPlan *plan, UvttList *list)
{
    MwRect cells = uvtt_cells(plan);

    MW_FOR_CELLS (at, cells) {
        if (uvtt_kind(plan, at) != UVTT_DOOR ||
            mw_grid_get(plan->openings, at.x, at.y) == UVTT_NO_LEAF)
            continue;

        guint arms = find_arms(plan, at);

        for (guint axis = 0; axis < AXES; axis++)
            if (arms >> axis & (1 | 1 << AXES))
                write_portal(plan, list, at, arms, axis);
        if (stands_alone(plan, at)) {
            const char *name = uvtt_tile(plan, at)->name;
            guint axis = name && g_str_has_suffix(name, "-v");

            write_portal(plan, list, at, (1U | 1U << AXES) << axis, axis);
        }
    }
    uvtt_write_line_doors(plan, list);
}
