/* Finds the outer door, and corridors that bend as they must. No two touch, even at a corner. */
#include "graph.h"

/* The cells round the rooms that corridors may use, where there is no bound. */
#define MARGIN 5
/* How far one may stray from its two rooms, and how much further at each try. */
#define DETOUR 7
#define ORDERS_TRIED 6

/* What a corridor pays. */
enum {
    STEP = 2,
    TURN = 7,
    /* There it would take the place of other doors. */
    ALONG_WALL = 2,
    UNMARKED_DOOR = 6,
    DOOR_BY_THING = 24,
    OFF_MIDDLE = 2,
};

typedef struct {
    const MwCanvas *canvas;
    const MwPlanLink *link;
    MwRect area;
} Routing;

static gboolean
takes_door(const MwPlanRoom *room, MwDirection side, MwPoint at, gpointer user)
{
    return mw_canvas_door_cost(user, room, side, at) >= 0;
}

void
mw_canvas_clear(MwCanvas *canvas)
{
    g_clear_pointer(&canvas->layout, mw_layout_free);
    g_clear_pointer(&canvas->router, mw_router_free);
    g_clear_pointer(&canvas->porch, g_array_unref);
}

void
mw_canvas_reset(MwCanvas *canvas, int width, int height)
{
    MwFloorPlan *plan = canvas->graph->plan;

    mw_canvas_clear(canvas);
    g_free(plan->cells);
    plan->cells = g_new0(MwPlanCell, (gsize)width * height);
    plan->width = width;
    plan->height = height;
    for (guint i = 0; i < plan->rooms->len; i++)
        mw_plan_room(plan, i)->placed = FALSE;
    for (guint i = 0; i < plan->links->len; i++)
        g_clear_pointer(&((MwPlanLink *)plan->links->pdata[i])->path, g_array_unref);
    canvas->layout = mw_layout_new(plan, canvas->graph->rng);
    canvas->layout->takes_door = takes_door;
    canvas->layout->user = canvas;
    canvas->centres_doors = TRUE;
}

static void
paint(MwCanvas *canvas, MwPoint at, MwCellUse use)
{
    const MwFloorPlan *plan = canvas->graph->plan;

    *mw_plan_cell(plan, at) = (MwPlanCell){use};
    canvas->layout->taken[(gsize)at.y * plan->width + at.x] = use ? MW_TAKEN_FLOOR : MW_TAKEN_NOT;
}

void
mw_canvas_paint(MwCanvas *canvas, GArray *path, MwPoint by, gboolean dug)
{
    for (guint i = 0; path && i < path->len; i++) {
        MwPoint *at = &g_array_index(path, MwPoint, i);

        *at = (MwPoint){at->x + by.x, at->y + by.y};
        paint(canvas, *at, dug ? MW_USE_CORRIDOR : MW_USE_VOID);
    }
}

MwRect
mw_path_bounds(const GArray *path)
{
    MwRect bounds = {0};

    for (guint i = 0; path && i < path->len; i++)
        bounds = mw_rect_union(bounds, (MwRect){g_array_index(path, MwPoint, i).x,
                                                g_array_index(path, MwPoint, i).y, 1, 1});
    return bounds;
}

MwRect
mw_room_and_paths(const MwPlanRoom *room)
{
    MwRect bounds = room->box;

    for (guint i = 0; i < room->links->len; i++)
        bounds = mw_rect_union(bounds,
                               mw_path_bounds(((const MwPlanLink *)room->links->pdata[i])->path));
    return bounds;
}

void
mw_canvas_erase(MwCanvas *canvas, MwRect area)
{
    MW_FOR_CELLS (at, area)
        paint(canvas, at, MW_USE_VOID);
}

void
mw_canvas_erase_path(MwCanvas *canvas, GArray **path)
{
    mw_canvas_paint(canvas, *path, (MwPoint){0}, FALSE);
    g_clear_pointer(path, g_array_unref);
}

gboolean
mw_canvas_is_clear(const MwCanvas *canvas, MwPoint at, int margin)
{
    const MwFloorPlan *plan = canvas->graph->plan;

    for (int y = MAX(at.y - margin, 0); y <= MIN(at.y + margin, plan->height - 1); y++)
        for (int x = MAX(at.x - margin, 0); x <= MIN(at.x + margin, plan->width - 1); x++)
            if (canvas->layout->taken[(gsize)y * plan->width + x])
                return FALSE;
    return TRUE;
}

int
mw_canvas_door_cost(const MwCanvas *canvas, const MwPlanRoom *room, MwDirection side, MwPoint at)
{
    const MwStamp *stamp = stamp_of(canvas->graph, room);
    const MwFloorPlan *plan = canvas->graph->plan;
    MwPoint own = mw_stamp_from_plan(room, at);
    MwPoint middle = mw_rect_middle(room->box);
    MwDirection faces;

    if (!mw_stamp_takes_door(stamp, own, &faces) || faces != side)
        return -1;
    for (int hand = -1; hand <= 1; hand++) {
        MwPoint beside = mw_point_step(at, (side + 1) % 4, hand);

        if (mw_plan_use(plan, beside) ||
            mw_plan_use(plan, mw_point_step(beside, side, -1)) == MW_USE_CORRIDOR ||
            mw_plan_use(plan, mw_point_step(beside, side, 1)) == MW_USE_CORRIDOR)
            return -1;
    }

    guint32 bare = 1U << MW_STAMP_FLOOR | 1U << stamp->legend->bridge | stamp->legend->patches;
    int cost = bare >> mw_stamp_tile(stamp, mw_point_step(own, side, -1)) & 1 ? 0 : DOOR_BY_THING;

    if (mw_stamp_cell(stamp, own)->marks & MW_STAMP_DOORWAY)
        return cost;
    return cost + UNMARKED_DOOR +
           canvas->centres_doors * OFF_MIDDLE * ABS(side % 2 ? at.y - middle.y : at.x - middle.x);
}

/* A route runs from the middle of one room to the inside of the other. */
static int
cost_of_step(MwPoint to, MwDirection heading, gpointer user)
{
    const Routing *routing = user;
    int cost = STEP;
    gboolean is_door = FALSE;

    if (!mw_rect_contains(routing->area, to))
        return 0;
    for (int end = 0; end < 2; end++) {
        const MwPlanRoom *room = routing->link->ends[end];

        if (mw_rect_contains(room->box, to))
            return 1;
        cost += mw_rect_contains(mw_rect_grow(room->box, 2), to) ? ALONG_WALL : 0;
        if (!mw_rect_contains(walls_of(room), to))
            continue;

        int door = mw_canvas_door_cost(routing->canvas, room, (heading + 2 * end) % 4, to);

        if (door < 0)
            return 0;
        cost += door;
        is_door = TRUE;
    }
    return is_door || mw_canvas_is_clear(routing->canvas, to, 1) ? cost : 0;
}

static int
steps_to_goal(MwPoint at, gpointer user)
{
    return STEP * (int)mw_steps_between(
                      at, mw_rect_clamp(((const Routing *)user)->link->ends[1]->box, at));
}

static gboolean
is_goal(MwPoint at, gpointer user)
{
    return mw_rect_contains(((const Routing *)user)->link->ends[1]->box, at);
}

MwDirection
mw_graph_heading(MwRect from, MwRect to)
{
    MwPoint gaps = wall_gaps(from, to);

    if (gaps.x > gaps.y)
        return to.x > from.x ? MW_EAST : MW_WEST;
    return to.y > from.y ? MW_SOUTH : MW_NORTH;
}

gboolean
mw_canvas_route(MwCanvas *canvas, MwPlanLink *link, int detour)
{
    const MwFloorPlan *plan = canvas->graph->plan;
    MwRect from = link->ends[0]->box;
    MwRect to = link->ends[1]->box;
    Routing routing = {canvas, link,
                       mw_rect_intersect(mw_rect_grow(mw_rect_union(from, to), detour),
                                         mw_rect_grow(mw_plan_area(plan), -1))};
    guint inside = 0;

    if (!canvas->router)
        canvas->router = mw_router_new(plan->width, plan->height);
    link->path = mw_router_find(
        canvas->router, &(MwRouteQuery){mw_rect_middle(from), mw_graph_heading(from, to),
                                        cost_of_step, is_goal, steps_to_goal, TURN, &routing});
    if (!link->path)
        return FALSE;
    for (guint i = 0; i < link->path->len; i++)
        if (mw_rect_contains(from, g_array_index(link->path, MwPoint, i)))
            inside = i + 1;
    g_array_set_size(link->path, link->path->len - 1);
    g_array_remove_range(link->path, 0, inside);
    mw_canvas_paint(canvas, link->path, (MwPoint){0}, TRUE);
    return TRUE;
}

int
mw_canvas_view(const MwCanvas *canvas, MwPoint door, MwDirection side)
{
    for (int steps = 1;; steps++) {
        MwPoint at = mw_point_step(door, side, steps);

        if (!mw_rect_contains(mw_plan_area(canvas->graph->plan), at))
            return G_MAXINT;
        if (!mw_canvas_is_clear(canvas, at, 1))
            return steps - 1;
    }
}

/* The way to it stays free all the way out, or once there is much slack, for one cell. */
gboolean
mw_canvas_add_porch(MwCanvas *canvas, const MwPlanRoom *room, MwDirection *facing)
{
    const MwGraph *graph = canvas->graph;
    const MwFloorPlan *plan = graph->plan;
    MwRect box = room->box;
    MwPoint door = {0};
    MwDirection wanted = *facing;
    int porch =
        graph->slack < MW_MOST_SLACK / 2 || graph->is_wing || room != plan->entrance ? G_MAXINT : 1;
    int least = G_MAXINT;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        for (int i = 0; i < mw_rect_side_length(box, side); i++) {
            MwPoint at = mw_rect_beside(box, side, i);
            int cost = mw_canvas_door_cost(canvas, room, side, at);
            int view = cost < 0 || cost >= least ? 0 : mw_canvas_view(canvas, at, side);

            cost += (side == wanted ? 0 : 100) + (view < G_MAXINT ? 200 : 0);
            if (view >= porch && cost < least) {
                least = cost;
                door = at;
                *facing = side;
            }
        }
    }
    canvas->porch = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    for (MwPoint at = door; least < G_MAXINT && (int)canvas->porch->len <= porch &&
                            mw_rect_contains(mw_plan_area(plan), at);
         at = mw_point_step(at, *facing, 1))
        g_array_append_val(canvas->porch, at);
    mw_canvas_paint(canvas, canvas->porch, (MwPoint){0}, TRUE);
    return least < G_MAXINT;
}

/* Only a square one can take a quarter turn. */
void
mw_graph_turn_room(const MwGraph *graph, const MwPlanRoom *room)
{
    MwStamp **stamp = hints_of(graph, room)->stamp;

    if (!(*stamp)->passage && (room->heading % 2 == 0 || (*stamp)->width == (*stamp)->height))
        mw_stamp_mirror(stamp, FALSE, room->heading == MW_SOUTH || room->heading == MW_EAST,
                        room->heading % 2);
}

/* A room is entered from the neighbour that is nearest to the way in. */
static MwDirection
heading_of(const MwGraph *graph, const MwPlanRoom *room, const int *walks)
{
    const MwPlanRoom *best = room;

    for (guint i = 0; i < room->links->len; i++) {
        const MwPlanRoom *other = mw_link_beyond(room->links->pdata[i], room);

        best = walks[other->index] < walks[best->index] ? other : best;
    }
    return best == room ? mw_opposite(graph->facing) : mw_graph_heading(best->box, room->box);
}

static int
length_of(const MwPlanLink *link)
{
    MwPoint gaps = wall_gaps(link->ends[0]->box, link->ends[1]->box);

    return MAX(gaps.x, gaps.y) + 2 * MAX(MIN(gaps.x, gaps.y) + 3, 0);
}

static int
compare_lengths(gconstpointer a, gconstpointer b)
{
    return length_of(*(MwPlanLink *const *)a) - length_of(*(MwPlanLink *const *)b);
}

/* Short links go first. One that finds no way goes first the next time. */
static const MwPlanLink *
route_links(MwCanvas *canvas)
{
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    MwPlanLink *stuck = NULL;

    g_ptr_array_extend(order, canvas->graph->plan->links, NULL, NULL);
    g_ptr_array_sort(order, compare_lengths);
    for (int tries = 0; tries < ORDERS_TRIED; tries++) {
        guint done = 0;

        canvas->centres_doors = tries < ORDERS_TRIED / 2;
        while (done < order->len &&
               mw_canvas_route(canvas, order->pdata[done], DETOUR * (1 + 2 * canvas->graph->tries)))
            done++;
        if (done == order->len)
            return NULL;
        stuck = g_ptr_array_steal_index(order, done);
        if (done == 0)
            break;
        g_ptr_array_insert(order, 0, stuck);
        for (guint i = 1; i <= done; i++)
            mw_canvas_erase_path(canvas, &((MwPlanLink *)order->pdata[i])->path);
    }
    return stuck;
}

gboolean
mw_canvas_route_all(MwCanvas *canvas, GError **error)
{
    const MwGraph *graph = canvas->graph;
    MwRect area = graph->is_bound ? graph->frame
                                  : mw_rect_grow(mw_graph_extent(graph), MARGIN + 2 * graph->slack);
    int walks[MW_MOST_GRAPH_ROOMS];

    mw_canvas_reset(canvas, area.width, area.height);
    mw_graph_estimate_walks(graph, walks);
    for (guint i = 0; i < graph->plan->rooms->len; i++) {
        mw_plan_room(graph->plan, i)->box.x -= area.x;
        mw_plan_room(graph->plan, i)->box.y -= area.y;
    }
    for (guint i = 0; i < graph->plan->rooms->len; i++) {
        MwPlanRoom *room = mw_plan_room(graph->plan, i);

        room->heading = heading_of(graph, room, walks);
        mw_graph_turn_room(graph, room);
        mw_layout_carve(canvas->layout, room);
    }
    if (graph->has_outer_door &&
        !mw_canvas_add_porch(canvas, graph->plan->entrance, &canvas->graph->facing))
        return mw_fail(error, MW_ERROR_FAILED, "no outer wall was left for the way into \"%s\"",
                       hints_of(graph, graph->plan->entrance)->id);

    const MwPlanLink *stuck = route_links(canvas);

    return !stuck ||
           mw_fail(error, MW_ERROR_FAILED, "no way was left for a corridor from \"%s\" to \"%s\"",
                   hints_of(graph, stuck->ends[0])->id, hints_of(graph, stuck->ends[1])->id);
}
