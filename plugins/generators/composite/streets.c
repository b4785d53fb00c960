/* Streets grow as a tree: each door is joined to the nearest road that reaches the entrance. Turns
 * cost, so they run straight; so does running beside another road, so they do not smear. */
#include "layout.h"

enum {
    COST_STEP = 10,
    COST_TURN = 70,
    COST_BESIDE_WALL = 25,
    COST_BESIDE_EDGE = 25,
    COST_NEAR_ROAD = 40,
    COST_IN_ELEMENT = 100,
};

/* The entrance's street starts with this many straight cells. */
#define APPROACH 3

gboolean
layout_is_road(MwPoint at, gpointer layout)
{
    return (layout_marks(layout, at) & MARK_ROAD) != 0;
}

static void
pave(Layout *layout, MwRect rect)
{
    layout_mark(layout, rect, MARK_ROAD);
    layout_mark(layout, mw_rect_grow(rect, 1), MARK_VERGE);
    layout_mark(layout, mw_rect_grow(rect, 3), MARK_NEAR_ROAD);
}

static MwRect
span(MwPoint a, MwPoint b)
{
    return mw_rect_union((MwRect){a.x, a.y, 1, 1}, (MwRect){b.x, b.y, 1, 1});
}

static gboolean
has_doors(const Layout *layout)
{
    for (guint i = 0; i < layout->instances->len; i++)
        if (layout_instance(layout, i)->element->gates->len)
            return mw_job_bool(layout->job, "generateElementsPath");
    return FALSE;
}

gboolean
layout_lay_entrance(Layout *layout)
{
    int length = mw_job_int(layout->job, "mainPathSize");
    MwRect open = layout->open;

    if (!length || !layout->kit->path)
        return TRUE;

    MwDirection edge = mw_rng_range(&layout->rng, MW_NORTH, MW_WEST);
    MwDirection along = edge % 2 ? MW_SOUTH : MW_EAST;
    int slack = (edge % 2 ? open.height : open.width) - length;
    MwPoint corner = {edge == MW_EAST ? open.x + open.width - 1 : open.x,
                      edge == MW_SOUTH ? open.y + open.height - 1 : open.y};

    if (slack < 0 || MIN(open.width, open.height) < 1)
        return FALSE;

    /* Away from the corners, where a road would have to hug the next edge. */
    MwPoint first =
        mw_point_step(corner, along, mw_rng_range(&layout->rng, slack / 5, slack - slack / 5));
    MwPoint last = mw_point_step(first, along, length - 1);
    MwPoint middle = mw_point_step(first, along, length / 2);

    layout->entrance = span(first, last);
    layout->spawn = mw_point_step(first, along, MIN(1, length - 1));
    /* As in Reldens, the road is drawn across the frame, which stays closed. */
    pave(layout, span(mw_point_step(first, edge, 1), last));
    if (!has_doors(layout))
        return TRUE;

    MwPoint tip = mw_point_step(middle, edge, -APPROACH);

    pave(layout, mw_rect_intersect(span(middle, tip), open));
    layout_mark(layout, mw_rect_grow(span(tip, mw_point_step(tip, edge, -1)), 1), MARK_APRON);
    layout->entrance = mw_rect_union(layout->entrance, span(middle, mw_point_step(tip, edge, 1)));
    return TRUE;
}

typedef struct {
    Layout *layout;
    const Instance *instance;
    gboolean through_elements;
} Walk;

static int
step_cost(MwPoint to, MwDirection heading G_GNUC_UNUSED, gpointer user)
{
    const Walk *walk = user;
    const Site *site = layout_site(walk->layout, to);
    gboolean at_home = mw_rect_contains(walk->instance->box, to);
    int cost = COST_STEP;

    if (!mw_rect_contains(walk->layout->open, to))
        return 0;
    /* Joining the entrance anywhere but at the tip of its approach would skirt the edge. */
    if (site->marks & MARK_ROAD)
        return mw_rect_contains(walk->layout->entrance, to) ? 4 * COST_TURN : cost;
    if (at_home && site->marks & MARK_OWN_PATH)
        return 1;
    if (site->bans || site->marks & MARK_SOLID ||
        (site->marks & MARK_BODY && !at_home &&
         (!walk->through_elements || site->marks & MARK_ART)))
        return 0;
    cost += site->marks & MARK_BODY ? COST_IN_ELEMENT : 0;
    cost += site->marks & MARK_NEAR_ROAD ? COST_NEAR_ROAD : 0;
    cost += site->marks & MARK_WALLSIDE ? COST_BESIDE_WALL : 0;
    return cost +
           (mw_rect_contains(mw_rect_grow(walk->layout->open, -1), to) ? 0 : COST_BESIDE_EDGE);
}

static gboolean
meets_road(MwPoint at, gpointer user)
{
    return layout_is_road(at, ((const Walk *)user)->layout);
}

static gboolean
pave_own_path(MwPoint at, int distance, gpointer user)
{
    guint marks = layout_marks(user, at);

    if (distance > 0 && (marks & MARK_ROAD || !(marks & MARK_OWN_PATH)))
        return FALSE;
    pave(user, span(at, at));
    return TRUE;
}

typedef struct {
    const Instance *instance;
    MwPoint at;
    MwDirection side;
    /* From the map's centre, squared. */
    gint64 distance;
} Door;

static gboolean
join(Layout *layout, MwRouter *router, const Door *door)
{
    Walk walk = {layout, door->instance,
                 mw_job_bool(layout->job, "allowPlacePathOverElementsFreeArea")};
    MwRouteQuery query = {.start = door->at,
                          .heading = door->side,
                          .cost = step_cost,
                          .is_goal = meets_road,
                          .turn_cost = COST_TURN,
                          .user = &walk};

    layout_ban_paths(layout, door->instance, -1);

    g_autoptr(GArray) route = mw_router_find(router, &query);

    layout_ban_paths(layout, door->instance, 1);
    for (guint i = 0; route && i < route->len; i++)
        mw_flood(g_array_index(route, MwPoint, i), pave_own_path, layout, NULL);
    return route != NULL;
}

static int
compare_doors(gconstpointer a, gconstpointer b)
{
    gint64 difference = ((const Door *)a)->distance - ((const Door *)b)->distance;

    return (difference > 0) - (difference < 0);
}

static GArray *
list_doors(const Layout *layout)
{
    GArray *doors = g_array_new(FALSE, FALSE, sizeof(Door));

    for (guint i = 0; i < layout->instances->len; i++) {
        const Instance *instance = layout_instance(layout, i);

        for (guint j = 0; j < instance->element->gates->len; j++) {
            const Gate *gate = &g_array_index(instance->element->gates, Gate, j);
            MwPoint at = {instance->box.x + gate->cell.x, instance->box.y + gate->cell.y};
            gint64 dx = at.x - layout->area.width / 2;
            gint64 dy = at.y - layout->area.height / 2;

            g_array_append_vals(doors, &(Door){instance, at, gate->side, dx * dx + dy * dy}, 1);
        }
    }
    /* The street from the entrance to the most central door becomes the trunk. */
    if (mw_job_bool(layout->job, "sortPositionsRelativeToTheMapCenter"))
        g_array_sort(doors, compare_doors);
    return doors;
}

static gboolean
can_pave(const Layout *layout, MwPoint at)
{
    return mw_rect_contains(layout->open, at) && !layout_site(layout, at)->bans &&
           !(layout_site(layout, at)->marks & (MARK_ROAD | MARK_SOLID | MARK_ART));
}

static void
widen(Layout *layout)
{
    g_autoptr(GArray) fresh = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    for (MwPoint at = {0}; at.y < layout->area.height; at.y++)
        for (at.x = 0; at.x < layout->area.width; at.x++)
            if (can_pave(layout, at) && mw_autotile_arms(at, layout_is_road, layout))
                g_array_append_val(fresh, at);
    for (guint i = 0; i < fresh->len; i++)
        pave(layout, span(g_array_index(fresh, MwPoint, i), g_array_index(fresh, MwPoint, i)));
}

/* No ring tile has four wet corners, or two opposite ones. Such a cell becomes road, or where it
 * touches none, a cell beside it does. Returns whether anything changed. */
static gboolean
close_gap(Layout *layout, MwPoint at)
{
    guint corners = mw_autotile_corners(at, layout_is_road, layout);

    if (corners != MW_CORNER_ALL && corners != (MW_CORNER_NE | MW_CORNER_SW) &&
        corners != (MW_CORNER_NW | MW_CORNER_SE))
        return FALSE;
    for (int i = -1; i <= MW_WEST; i++) {
        MwPoint cell = i < 0 ? at : mw_point_step(at, i, 1);

        if (can_pave(layout, cell) && mw_autotile_arms(cell, layout_is_road, layout)) {
            pave(layout, span(cell, cell));
            return TRUE;
        }
    }
    return FALSE;
}

static void
close_gaps(Layout *layout)
{
    for (gboolean changed = TRUE; changed;) {
        changed = FALSE;
        for (MwPoint at = {0}; at.y < layout->area.height; at.y++)
            for (at.x = 0; at.x < layout->area.width; at.x++)
                if (layout_site(layout, at)->marks & MARK_VERGE && can_pave(layout, at))
                    changed |= close_gap(layout, at);
    }
}

const Instance *
layout_lay_streets(Layout *layout)
{
    if (!layout->kit->path || !mw_job_bool(layout->job, "generateElementsPath"))
        return NULL;

    g_autoptr(GArray) doors = list_doors(layout);
    g_autoptr(MwRouter) router = mw_router_new(layout->area.width, layout->area.height);

    if (doors->len && !layout->entrance.width)
        mw_flood(g_array_index(doors, Door, 0).at, pave_own_path, layout, NULL);
    for (guint i = 0; i < doors->len; i++) {
        mw_job_progress(layout->job, (double)i / doors->len, "laying streets");
        if (!join(layout, router, &g_array_index(doors, Door, i)))
            return g_array_index(doors, Door, i).instance;
    }
    for (int i = 1; i < mw_job_int(layout->job, "pathSize"); i++)
        widen(layout);
    close_gaps(layout);
    return NULL;
}
