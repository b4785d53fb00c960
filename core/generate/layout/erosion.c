/* Gives caverns natural outlines. Noise warps the floor and a cellular automaton frays its edge,
 * which gives the shape to aim for. The floor then moves towards that one cell at a time, by simple
 * points alone (cells whose change keeps the topology), so no way opens or closes. */
#include <mapwright/layout.h>
#include <mapwright/noise.h>
#include <mapwright/search.h>

/* How far the warp moves a cell at most, and the cells to one of its waves. */
#define WARP 3
#define WAVE 6
#define PASSES 3
/* The eight cells round one are bits, clockwise from the north; these are its sides. */
#define SIDES 0x55U
/* What a step through another room or passage costs when a link's path is found again. */
#define ASTRAY 20

typedef enum {
    AIM_OPEN,
    AIM_ROCK,
    /* The automaton leaves it as it is. */
    AIM_FIXED,
} Aim;

typedef struct {
    MwFloorPlan *plan;
    /* For each cell: its Aim, whether it must stay as it is, and the number of its link from 1. */
    guint8 *aims, *frozen;
    guint32 *links;
    int ring[8];
    /* The link whose path is being found, and its number. */
    const MwPlanLink *link;
    guint32 number;
} Eroder;

static gsize
index_of(const MwFloorPlan *plan, MwPoint at)
{
    return (gsize)at.y * plan->width + at.x;
}

static void
freeze_round(const Eroder *eroder, MwPoint at)
{
    const MwRect around =
        mw_rect_intersect((MwRect){at.x - 1, at.y - 1, 3, 3}, mw_plan_area(eroder->plan));

    MW_FOR_CELLS (near, around)
        eroder->frozen[index_of(eroder->plan, near)] = TRUE;
}

/* What is built stays, and so do doors, stairs, the way in and the middle of each cavern. */
static void
freeze(const Eroder *eroder)
{
    const MwFloorPlan *plan = eroder->plan;
    const MwRect area = mw_plan_area(plan);

    MW_FOR_CELLS (at, area) {
        const MwPlanCell *cell = mw_plan_cell(plan, at);

        if (cell->use != MW_USE_VOID && cell->marks != MW_MARK_NATURAL)
            freeze_round(eroder, at);
    }
    for (guint i = 0; i < plan->rooms->len; i++) {
        MwRect box = mw_plan_room(plan, i)->box;
        MwRect core = mw_rect_grow(box, -MIN(WARP, (MIN(box.width, box.height) - 1) / 2));

        MW_FOR_CELLS (at, core)
            freeze_round(eroder, at);
    }
    for (guint i = 0; i < plan->links->len; i++) {
        const MwPlanLink *link = plan->links->pdata[i];

        for (guint j = 0; j < link->path->len; j++) {
            MwPoint at = g_array_index(link->path, MwPoint, j);

            eroder->links[index_of(plan, at)] = i + 1;
            if (link->doors[0] != MW_DOOR_ARCH || link->doors[1] != MW_DOOR_ARCH)
                freeze_round(eroder, at);
        }
    }
}

/* Returns which of the eight cells round one are floor. */
static guint
floor_ring(const Eroder *eroder, gsize index)
{
    guint ring = 0;

    for (int i = 0; i < 8; i++)
        ring |= (guint)(eroder->plan->cells[index + eroder->ring[i]].use != MW_USE_VOID) << i;
    return ring;
}

static gboolean
touches_room(const Eroder *eroder, gsize index)
{
    guint32 rooms = 0;

    for (int i = 0; i < 8; i++)
        rooms |= eroder->plan->cells[index + eroder->ring[i]].room;
    return rooms != 0;
}

static void
sow(const Eroder *eroder, MwRng *rng, int rock)
{
    const MwFloorPlan *plan = eroder->plan;
    const MwRect inside = mw_rect_grow(mw_plan_area(plan), -1);
    g_autofree float *across = mw_noise_new(rng, plan->width, plan->height, WAVE, 1);
    g_autofree float *down = mw_noise_new(rng, plan->width, plan->height, WAVE, 1);

    for (gsize i = 0; i < (gsize)plan->width * plan->height; i++)
        eroder->aims[i] = AIM_ROCK | AIM_FIXED;
    MW_FOR_CELLS (at, inside) {
        gsize index = index_of(plan, at);
        MwPoint from = {at.x - WARP + (int)(across[index] * (2 * WARP + 1)),
                        at.y - WARP + (int)(down[index] * (2 * WARP + 1))};
        gsize source = index_of(plan, mw_rect_clamp(inside, from));
        guint ring = floor_ring(eroder, source);

        if (!ring && plan->cells[source].use != MW_USE_CORRIDOR)
            continue;
        if (plan->cells[source].use == MW_USE_CORRIDOR || (ring & SIDES) == SIDES)
            eroder->aims[index] = AIM_OPEN | AIM_FIXED;
        else if (touches_room(eroder, source) || (ring & 1U << 2 * MW_EAST) ||
                 (ring & 1U << 2 * MW_SOUTH))
            eroder->aims[index] = mw_rng_chance(rng, rock, 100) ? AIM_ROCK : AIM_OPEN;
    }
}

static void
smooth(const Eroder *eroder, const MwErosion *erosion)
{
    gsize count = (gsize)eroder->plan->width * eroder->plan->height;

    for (int round = 0; round < erosion->rounds; round++) {
        g_autofree guint8 *before = g_memdup2(eroder->aims, count);

        for (gsize i = 0; i < count; i++) {
            int rock = 0;

            if (before[i] & AIM_FIXED)
                continue;
            for (int j = 0; j < 8; j++)
                rock += before[i + eroder->ring[j]] & AIM_ROCK;
            eroder->aims[i] = rock >= erosion->closes || (before[i] && rock > erosion->opens);
        }
    }
}

/* Returns whether the floor round a cell is one unbroken run, with floor and rock on its sides. */
static gboolean
is_simple(guint ring)
{
    guint starts = ring & ~(ring << 1 | ring >> 7) & 0xff;

    return (ring & SIDES) && (ring & SIDES) != SIDES && !(starts & (starts - 1));
}

/* The cell joins the room or the passage beside it, unless it would bring two of them together. */
static void
open_cell(const Eroder *eroder, gsize index)
{
    MwPlanCell *cells = eroder->plan->cells;
    guint32 room = 0;
    guint32 link = 0;
    gboolean beside_room = FALSE;

    for (int i = 0; i < 8; i++) {
        gsize near = index + eroder->ring[i];

        if ((room && cells[near].room && cells[near].room != room) ||
            (link && eroder->links[near] && eroder->links[near] != link))
            return;
        room = MAX(room, cells[near].room);
        link = MAX(link, eroder->links[near]);
        beside_room |= i % 2 == 0 && cells[near].room;
    }
    if (beside_room && link)
        beside_room = mw_rect_contains(
            mw_plan_room(eroder->plan, room - 1)->box,
            (MwPoint){(int)(index % eroder->plan->width), (int)(index / eroder->plan->width)});
    cells[index] = (MwPlanCell){beside_room ? MW_USE_ROOM : MW_USE_CORRIDOR, MW_MARK_NATURAL,
                                .room = beside_room ? room : 0};
    eroder->links[index] = beside_room ? 0 : link;
}

/* Returns a new array of the indices of the cells that are to be opened, or else of those that are
 * to be closed. */
static GArray *
list_changes(const Eroder *eroder, gboolean opens)
{
    const MwRect inside = mw_rect_grow(mw_plan_area(eroder->plan), -1);
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(guint32));

    MW_FOR_CELLS (at, inside) {
        guint32 index = (guint32)index_of(eroder->plan, at);

        if ((eroder->aims[index] & AIM_ROCK) != opens && !eroder->frozen[index] &&
            (eroder->plan->cells[index].use == MW_USE_VOID) == opens)
            g_array_append_val(changes, index);
    }
    return changes;
}

/* Each pass runs the other way from the last, so that nothing drifts. */
static void
move_floor(const Eroder *eroder, const GArray *changes, gboolean opens, gboolean backward)
{
    for (guint i = 0; i < changes->len; i++) {
        gsize index = g_array_index(changes, guint32, backward ? changes->len - 1 - i : i);
        MwPlanCell *cell = &eroder->plan->cells[index];

        if ((cell->use == MW_USE_VOID) != opens || !is_simple(floor_ring(eroder, index)))
            continue;
        if (opens) {
            open_cell(eroder, index);
        } else {
            *cell = (MwPlanCell){0};
            eroder->links[index] = 0;
        }
    }
}

typedef struct {
    const MwFloorPlan *plan;
    guint32 room;
    guint8 *joined;
} RoomFlood;

static gboolean
join(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    const RoomFlood *flood = user;
    guint8 *joined = &flood->joined[index_of(flood->plan, at)];

    if (*joined || mw_plan_cell(flood->plan, at)->room != flood->room)
        return FALSE;
    return *joined = TRUE;
}

/* A nook that has lost touch with its room becomes part of the passage that it opens onto. */
static void
give_up_nooks(MwFloorPlan *plan)
{
    gsize count = (gsize)plan->width * plan->height;
    g_autofree guint8 *joined = g_malloc0(count);

    for (guint i = 0; i < plan->rooms->len; i++)
        if (mw_plan_room(plan, i)->shape == MW_SHAPE_CAVERN)
            mw_flood(mw_rect_middle(mw_plan_room(plan, i)->box), join,
                     &(RoomFlood){plan, i + 1, joined}, NULL);
    for (gsize i = 0; i < count; i++) {
        MwPlanCell *cell = &plan->cells[i];

        if (cell->room && !joined[i] && cell->marks == MW_MARK_NATURAL)
            *cell = (MwPlanCell){MW_USE_CORRIDOR, MW_MARK_NATURAL};
    }
}

static void
measure_rooms(MwFloorPlan *plan)
{
    const MwRect area = mw_plan_area(plan);
    g_autofree MwRect *boxes = g_new0(MwRect, plan->rooms->len + 1);

    MW_FOR_CELLS (at, area) {
        guint32 room = mw_plan_cell(plan, at)->room;

        if (room)
            boxes[room] = mw_rect_union(boxes[room], (MwRect){at.x, at.y, 1, 1});
    }
    for (guint i = 0; i < plan->rooms->len; i++)
        mw_plan_room(plan, i)->box = boxes[i + 1];
}

static int
step_cost(MwPoint to, MwDirection heading G_GNUC_UNUSED, gpointer user)
{
    const Eroder *eroder = user;
    const MwPlanRoom *room = mw_plan_room_at(eroder->plan, to);

    if (mw_plan_use(eroder->plan, to) == MW_USE_VOID)
        return 0;
    return room == eroder->link->ends[0] || room == eroder->link->ends[1] ||
                   eroder->links[index_of(eroder->plan, to)] == eroder->number
               ? 1
               : ASTRAY;
}

static gboolean
is_arrived(MwPoint at, gpointer user)
{
    const Eroder *eroder = user;

    return mw_plan_room_at(eroder->plan, at) == eroder->link->ends[1];
}

/* Finds the path of a link that may have moved. The middles of rooms have not. */
static void
find_path(Eroder *eroder, MwRouter *router, MwPlanLink *link)
{
    eroder->link = link;

    g_autoptr(GArray) route = mw_router_find(
        router, &(MwRouteQuery){mw_rect_middle(link->ends[0]->box), .cost = step_cost,
                                .is_goal = is_arrived, .user = eroder});
    guint first = route->len - 1;

    while (mw_plan_room_at(eroder->plan, g_array_index(route, MwPoint, first - 1)) != link->ends[0])
        first--;
    g_array_set_size(link->path, 0);
    g_array_append_vals(link->path, &g_array_index(route, MwPoint, first), route->len - 1 - first);
}

void
mw_plan_erode(MwFloorPlan *plan, const MwErosion *erosion)
{
    gsize count = (gsize)plan->width * plan->height;
    int row = plan->width;
    g_autofree guint8 *aims = g_malloc(count);
    g_autofree guint8 *frozen = g_malloc0(count);
    g_autofree guint32 *links = g_new0(guint32, count);
    g_autoptr(MwRouter) router = mw_router_new_plain(plan->width, plan->height);
    MwRng rng = mw_rng(plan->seed, "erosion");
    Eroder eroder = {
        plan, aims, frozen, links, {-row, 1 - row, 1, row + 1, row, row - 1, -1, -row - 1}};

    freeze(&eroder);
    sow(&eroder, &rng, erosion->rock);
    smooth(&eroder, erosion);

    g_autoptr(GArray) to_open = list_changes(&eroder, TRUE);
    g_autoptr(GArray) to_close = list_changes(&eroder, FALSE);

    for (int pass = 0; pass < 2 * PASSES; pass++)
        move_floor(&eroder, pass % 2 ? to_close : to_open, pass % 2 == 0, pass / 2 % 2);
    give_up_nooks(plan);
    for (guint i = 0; i < plan->links->len; i++) {
        MwPlanLink *link = plan->links->pdata[i];

        eroder.number = i + 1;
        if (link->doors[0] == MW_DOOR_ARCH && link->doors[1] == MW_DOOR_ARCH &&
            (link->ends[0]->shape == MW_SHAPE_CAVERN || link->ends[1]->shape == MW_SHAPE_CAVERN))
            find_path(&eroder, router, link);
    }
    measure_rooms(plan);
}
