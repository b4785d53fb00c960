/* Adds loops: of the pairs of rooms that lie close together, those that save the longest walk for
 * the shortest corridor come first. */
#include <mapwright/layout.h>

/* Rooms that are more links apart than this count as this far. */
#define FAR 6
#define WORTH_OF_LINK 3
#define NOISE 4
/* No room but a passage fits between the cells that are looked at. */
#define STRIDE 2

typedef struct {
    MwPlanRoom *a, *b;
    int score;
} Pair;

typedef struct {
    MwLayout *layout;
    const MwLoopQuery *query;
    /* For each room, the last search that met it. */
    guint *met, search;
    GPtrArray *queue;
} Looper;

static gboolean
meet(Looper *looper, const MwPlanRoom *room)
{
    gboolean is_new = looper->met[room->index] != looper->search;

    looper->met[room->index] = looper->search;
    return is_new;
}

/* Returns how many links part two rooms, up to `most`. */
static int
links_apart(Looper *looper, MwPlanRoom *from, const MwPlanRoom *to, int most)
{
    GPtrArray *queue = looper->queue;
    guint next = 0;

    looper->search++;
    meet(looper, from);
    g_ptr_array_set_size(queue, 0);
    g_ptr_array_add(queue, from);
    for (int links = 1; links < most; links++) {
        for (guint end = queue->len; next < end; next++) {
            const MwPlanRoom *room = queue->pdata[next];

            for (guint i = 0; i < room->links->len; i++) {
                MwPlanRoom *other = mw_link_beyond(room->links->pdata[i], room);

                if (other == to && (links == 1 || !mw_link_is_secret(room->links->pdata[i])))
                    return links;
                if (!mw_link_is_secret(room->links->pdata[i]) && meet(looper, other))
                    g_ptr_array_add(queue, other);
            }
        }
    }
    return most;
}

/* Adds a pair for each earlier room within reach. */
static void
add_pairs(Looper *looper, MwPlanRoom *room, GArray *pairs)
{
    const MwFloorPlan *plan = looper->layout->plan;
    const MwLoopQuery *query = looper->query;
    MwRect reach =
        mw_rect_intersect(mw_rect_grow(room->box, query->longest + 1), mw_plan_area(plan));

    looper->search++;
    for (int y = reach.y; y < reach.y + reach.height; y += STRIDE) {
        for (int x = reach.x + y / STRIDE % STRIDE; x < reach.x + reach.width; x += STRIDE) {
            guint32 other = mw_plan_cell(plan, (MwPoint){x, y})->room;

            if (!other || other > room->index || !meet(looper, mw_plan_room(plan, other - 1)))
                continue;

            Pair pair = {mw_plan_room(plan, other - 1), room};

            if (mw_rect_gap(pair.a->box, room->box) <= query->longest &&
                (pair.score = query->worth(pair.a, room, query->user)) >= 0)
                g_array_append_val(pairs, pair);
        }
    }
}

static int
compare_pairs(gconstpointer a, gconstpointer b)
{
    return ((const Pair *)b)->score - ((const Pair *)a)->score;
}

int
mw_layout_add_loops(MwLayout *layout, const MwLoopQuery *query)
{
    MwFloorPlan *plan = layout->plan;
    g_autofree guint *met = g_new0(guint, plan->rooms->len);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    Looper looper = {layout, query, met, 0, queue};
    int added = 0;

    for (guint i = 0; i < plan->rooms->len && query->count > 0; i++)
        if (mw_plan_room(plan, i)->placed)
            add_pairs(&looper, mw_plan_room(plan, i), pairs);
    for (guint i = 0; i < pairs->len; i++) {
        Pair *pair = &g_array_index(pairs, Pair, i);

        pair->score += WORTH_OF_LINK * links_apart(&looper, pair->a, pair->b, FAR) -
                       2 * mw_rect_gap(pair->a->box, pair->b->box) +
                       mw_rng_range(layout->rng, 0, NOISE);
    }
    g_array_sort(pairs, compare_pairs);
    for (guint i = 0; i < pairs->len && added < query->count; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        MwCorridor corridor;

        if (links_apart(&looper, pair->a, pair->b, query->apart) < query->apart ||
            query->worth(pair->a, pair->b, query->user) < 0 ||
            !mw_layout_find_corridor(layout, pair->a, pair->b, query->longest, &corridor))
            continue;
        mw_layout_dig(layout, mw_plan_add_link(plan, pair->a, pair->b, MW_DOOR_ARCH), &corridor);
        added++;
    }
    return added;
}
