/* Can the corridors of a level be drawn without crossing? This is the left-right criterion of de
 * Fraysseix and Rosenstiehl, applied pair by pair, which is quick enough for a plan. */
#include "plan.h"

/* A link, in the direction that a depth-first search took it. */
typedef struct {
    int from, to;
    gboolean taken, leads_back;
    /* The least depth that it, or a link below it, leads back to. */
    int low;
} Arc;

typedef struct {
    const Level *level;
    guint count;
    Arc *arcs;
    /* For each room: its depth from 1, and the span of the search's clock that it was open for. */
    int depth[MOST_ROOMS], opened[MOST_ROOMS], closed[MOST_ROOMS];
    int clock;
    /* For mw_find_root(): arc i lies left (2i) or right (2i + 1). */
    guint *sides;
} Search;

static int
descend(Search *search, int room, int depth)
{
    int low = depth;

    search->depth[room] = depth;
    search->opened[room] = search->clock++;
    for (guint i = 0; i < search->count; i++) {
        const Room *next =
            link_beyond(link_at(search->level->links, i), room_at(search->level->rooms, room));
        Arc *arc = &search->arcs[i];

        if (!next || arc->taken)
            continue;
        *arc = (Arc){room, (int)next->index, TRUE, search->depth[next->index] != 0};
        arc->low = arc->leads_back ? search->depth[arc->to] : descend(search, arc->to, depth + 1);
        low = MIN(low, arc->low);
    }
    search->closed[room] = search->clock;
    return low;
}

/* Whether `back` returns from `branch` to below the fork, but not as deep as `rival` does. */
static gboolean
is_hemmed_in(const Search *search, const Arc *back, const Arc *branch, const Arc *rival)
{
    int opened = search->opened[back->from];
    int depth = search->depth[back->to];

    return back->leads_back && depth > rival->low && depth < search->depth[branch->from] &&
           (back == branch || (!branch->leads_back && opened >= search->opened[branch->to] &&
                               opened < search->closed[branch->to]));
}

/* What each branch of a fork hems in of the other lies on one side, and the two sides differ. */
static void
part_fork(Search *search, const Arc *one, const Arc *other)
{
    guint first = G_MAXUINT;

    for (guint i = 0; i < search->count; i++) {
        gboolean right = is_hemmed_in(search, &search->arcs[i], other, one);

        if (!right && !is_hemmed_in(search, &search->arcs[i], one, other))
            continue;
        if (first == G_MAXUINT)
            first = 2 * i + right;
        for (guint flip = 0; flip < 2; flip++) {
            guint root = mw_find_root(search->sides, (2 * i + right) ^ flip);

            search->sides[root] = mw_find_root(search->sides, first ^ flip);
        }
    }
}

/* Of the level's first `count` links. */
static gboolean
is_planar(const Level *level, guint count)
{
    g_autofree Arc *arcs = g_new0(Arc, count);
    g_autofree guint *sides = g_new(guint, 2 * count);
    Search search = {level, count, arcs, .sides = sides};

    for (guint i = 0; i < count; i++) {
        sides[2 * i] = 2 * i;
        sides[2 * i + 1] = 2 * i + 1;
    }
    for (guint i = 0; i < level->rooms->len; i++)
        if (!search.depth[i])
            descend(&search, (int)i, 1);
    for (guint i = 0; i < count; i++)
        for (guint j = 0; j < i; j++)
            if (arcs[i].from == arcs[j].from)
                part_fork(&search, &arcs[i], &arcs[j]);
    for (guint i = 0; i < count; i++)
        if (mw_find_root(sides, 2 * i) == mw_find_root(sides, 2 * i + 1))
            return FALSE;
    return TRUE;
}

const Link *
level_find_crossing(const Level *level)
{
    guint good = 0;
    guint bad = level->links->len;

    if (is_planar(level, bad))
        return NULL;
    while (bad - good > 1) {
        guint middle = (good + bad) / 2;

        *(is_planar(level, middle) ? &good : &bad) = middle;
    }
    return link_at(level->links, good);
}
