/* Streets grow as a tree: each door is joined to the nearest road that reaches the entrance. Turns
 * cost, so they run straight; so does running beside another road, so they do not smear. */
#include "layout.h"

#include <math.h>

enum {
    COST_STEP = 10,
    COST_TURN = 70,
    COST_CROWDED = 25,
    COST_NEAR_ROAD = 40,
    COST_IN_ELEMENT = 100,
};

/* Where a street starts: at an instance's gate, or at an opening's tip. */
typedef struct {
    const Instance *instance;
    const Opening *opening;
    MwPoint at;
    MwDirection side;
    /* From the map's centre, squared. */
    gint64 distance;
} Door;

typedef struct {
    Layout *layout;
    int path_size;
    gboolean through_elements;
    /* The box of the instance that is being joined; or empty. */
    MwRect home;
    /* For each cell, the horizon less its steps to the nearest road, or 0; and where road has been
     * laid since that was worked out. */
    gint16 *nearness;
    int horizon;
    MwRect fresh;
} Streets;

static int
smear(const Streets *streets)
{
    return 2 * streets->path_size + 1;
}

static void
pave(Streets *streets, MwRect rect, guint marks)
{
    layout_mark(streets->layout, rect, MARK_ROAD | marks);
    layout_mark(streets->layout, mw_rect_grow(rect, smear(streets)), MARK_NEAR_ROAD);
    streets->fresh = mw_rect_union(streets->fresh, rect);
}

static void
pave_opening(Streets *streets, const Opening *opening, gboolean with_approach)
{
    MwPoint tip = opening_tip(streets->layout, opening);
    MwPoint foot = opening_cell(opening, opening->width / 2, opening->depth);
    /* As in Reldens, the road is drawn across a frame that stays closed; but not up a wall. */
    int first = opening->depth > 1 && !opening->target ? opening->depth : 0;

    pave(streets, opening_rows(opening, first, MAX(opening->depth, opening->target != NULL)),
         MARK_TRAIL | MARK_MOUTH);
    if (!with_approach)
        return;
    pave(streets, rect_span(foot, tip), MARK_TRAIL | MARK_MOUTH);
    layout_unmark(streets->layout, rect_span(tip, tip), MARK_MOUTH);
}

static void
crowd(Layout *layout, MwRect rect, guint8 crowding)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwRect line =
            side % 2
                ? (MwRect){rect.x + (side == MW_EAST) * (rect.width - 1), rect.y, 1, rect.height}
                : (MwRect){rect.x, rect.y + (side == MW_SOUTH) * (rect.height - 1), rect.width, 1};

        line = mw_rect_intersect(line, layout->area);
        MW_FOR_CELLS (at, line)
            layout_site(layout, at)->crowding = MAX(layout_site(layout, at)->crowding, crowding);
    }
}

/* A street keeps its own width away from things where it can, and otherwise takes the middle. */
static void
measure_crowding(const Streets *streets)
{
    Layout *layout = streets->layout;

    for (int step = 0; step < streets->path_size; step++) {
        guint8 crowding = streets->path_size - step;

        crowd(layout, mw_rect_grow(layout->open, -step), crowding);
        for (guint i = 0; i < layout->instances->len; i++)
            if (layout_instance(layout, i)->box.width)
                crowd(layout, mw_rect_grow(layout_instance(layout, i)->box, step + 1), crowding);
    }
}

static int
step_cost(MwPoint to, MwDirection heading G_GNUC_UNUSED, gpointer user)
{
    const Streets *streets = user;
    const Site *site = layout_site(streets->layout, to);
    gboolean at_home = mw_rect_contains(streets->home, to);

    /* Joining an opening anywhere but at the tip of its approach would skirt the edge. */
    if (site->marks & MARK_ROAD)
        return site->marks & MARK_MOUTH ? 4 * COST_TURN : COST_STEP;
    if (at_home && site->marks & MARK_OWN_PATH)
        return 1;
    if (site->bans || site->marks & MARK_SOLID || !layout_may_lay(streets->layout, to) ||
        (site->marks & MARK_BODY && !at_home &&
         (!streets->through_elements || site->marks & MARK_ART)))
        return 0;
    return COST_STEP + site->crowding * COST_CROWDED +
           (site->marks & MARK_BODY ? COST_IN_ELEMENT : 0) +
           (site->marks & MARK_NEAR_ROAD ? COST_NEAR_ROAD : 0);
}

/* A cave's lane is its own. */
static gboolean
meets_road(MwPoint at, gpointer user)
{
    return (layout_marks(((const Streets *)user)->layout, at) & (MARK_ROAD | MARK_CAVE)) ==
           MARK_ROAD;
}

/* Along the rows and then along the columns, each both ways. */
static void
measure_nearness(Streets *streets)
{
    MwRect area = streets->layout->area;
    MwRect fresh = mw_rect_intersect(streets->fresh, area);
    MwRect window = mw_rect_intersect(mw_rect_grow(fresh, streets->horizon), area);
    gint16 *corner = streets->nearness + (gsize)window.y * area.width + window.x;

    MW_FOR_CELLS (at, fresh)
        if (meets_road(at, streets))
            streets->nearness[(gsize)at.y * area.width + at.x] = (gint16)streets->horizon;
    for (int y = fresh.y - window.y; y < fresh.y - window.y + fresh.height; y++) {
        gint16 *row = corner + (gsize)y * area.width;

        for (int x = 1; x < window.width; x++)
            row[x] = (gint16)MAX(row[x], row[x - 1] - 1);
        for (int x = window.width - 1; x-- > 0;)
            row[x] = (gint16)MAX(row[x], row[x + 1] - 1);
    }
    for (int turn = 1; turn < 2 * window.height - 1; turn++) {
        gboolean down = turn < window.height;
        gint16 *row = corner + (gsize)(down ? turn : 2 * window.height - 2 - turn) * area.width;
        const gint16 *before = down ? row - area.width : row + area.width;

        for (int x = 0; x < window.width; x++)
            row[x] = (gint16)MAX(row[x], before[x] - 1);
    }
    streets->fresh = (MwRect){0};
}

static int
estimate_cost(MwPoint at, gpointer user)
{
    const Streets *streets = user;
    int steps =
        streets->horizon - streets->nearness[(gsize)at.y * streets->layout->area.width + at.x];

    return steps * COST_STEP + CLAMP(steps - 1, 0, smear(streets)) * COST_NEAR_ROAD;
}

static gboolean
pave_own_path(MwPoint at, int distance, gpointer user)
{
    Streets *streets = user;
    guint marks = layout_marks(streets->layout, at);

    if (distance == 0)
        pave(streets, rect_span(at, at), MARK_TRAIL);
    else if (marks & MARK_ROAD || !(marks & MARK_OWN_PATH))
        return FALSE;
    else
        layout_mark(streets->layout, rect_span(at, at), MARK_ROAD);
    return TRUE;
}

static gboolean
join(Streets *streets, MwRouter *router, const Door *door)
{
    MwRouteQuery query = {.start = door->at,
                          .heading = door->side,
                          .cost = step_cost,
                          .is_goal = meets_road,
                          .estimate = estimate_cost,
                          .turn_cost = COST_TURN,
                          .user = streets};

    measure_nearness(streets);
    streets->home = door->instance ? door->instance->box : (MwRect){0};
    if (door->instance)
        layout_ban_paths(streets->layout, door->instance, -1);

    g_autoptr(GArray) route = mw_router_find(router, &query);

    if (door->instance)
        layout_ban_paths(streets->layout, door->instance, 1);
    else
        pave_opening(streets, door->opening, TRUE);
    for (guint i = 0; route && i < route->len; i++)
        mw_flood(g_array_index(route, MwPoint, i), pave_own_path, streets, NULL);
    return route != NULL;
}

/* With no main path, the first door is the root. */
static void
take_root(Streets *streets, const Door *door)
{
    MwPoint at = door->at;

    if (door->opening) {
        pave_opening(streets, door->opening, TRUE);
        return;
    }
    mw_flood(at, pave_own_path, streets, NULL);
    while (layout_marks(streets->layout, at) & MARK_CAVE) {
        at = mw_point_step(at, door->side, 1);
        pave(streets, rect_span(at, at), MARK_TRAIL);
    }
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
    const Opening *openings[] = {&layout->gap, &layout->exit, &layout->entrance};
    GArray *doors = g_array_new(FALSE, FALSE, sizeof(Door));

    for (guint i = 0; i < layout->instances->len; i++) {
        const Instance *instance = layout_instance(layout, i);

        for (guint j = 0; j < instance->element->gates->len; j++) {
            const Gate *gate = &g_array_index(instance->element->gates, Gate, j);
            MwPoint at = point_in(instance->box, gate->cell);
            gint64 dx = at.x - layout->area.width / 2;
            gint64 dy = at.y - layout->area.height / 2;
            Door door = {instance, NULL, at, gate->side, dx * dx + dy * dy};

            g_array_append_val(doors, door);
        }
    }
    /* The street from the entrance to the most central door becomes the trunk. */
    if (option_flag(layout->options, "sortPositionsRelativeToTheMapCenter"))
        g_array_sort(doors, compare_doors);
    for (guint i = 0; i < G_N_ELEMENTS(openings); i++) {
        Door door = {NULL, openings[i], opening_tip(layout, openings[i]),
                     (openings[i]->edge + 2) % 4, 0};

        if (openings[i]->width)
            g_array_prepend_val(doors, door);
    }
    return doors;
}

const char *
layout_lay_streets(Layout *layout)
{
    g_autoptr(GArray) doors = list_doors(layout);
    Streets streets = {
        .layout = layout,
        .path_size = option_int(layout->options, "pathSize"),
        .through_elements = option_flag(layout->options, "allowPlacePathOverElementsFreeArea"),
    };

    if (!layout->recipe->kit->path_tile)
        return NULL;
    if (!layout->recipe->has_streets || doors->len < 2) {
        for (guint i = 0; i < doors->len; i++) {
            const Door *door = &g_array_index(doors, Door, i);

            if (door->instance)
                take_root(&streets, door);
            else if (door->opening != &layout->gap)
                pave_opening(&streets, door->opening, FALSE);
        }
        return NULL;
    }

    g_autoptr(MwRouter) router = mw_router_new(layout->area.width, layout->area.height);
    g_autofree gint16 *nearness = g_new0(gint16, (gsize)layout->area.width * layout->area.height);

    streets.nearness = nearness;
    /* Twice as far as doors lie apart. */
    streets.horizon = 2 * (int)sqrt((double)layout->area.width * layout->area.height / doors->len);
    measure_crowding(&streets);
    take_root(&streets, &g_array_index(doors, Door, 0));
    for (guint i = 1; i < doors->len; i++) {
        const Door *door = &g_array_index(doors, Door, i);

        mw_job_progress(layout->recipe->job, (double)i / doors->len, "laying streets");
        if (!join(&streets, router, door))
            return door->instance ? door->instance->element->name : "the way out";
    }
    return NULL;
}
