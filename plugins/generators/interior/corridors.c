/* A dungeon's corridors, and the doors in them. */
#include "level.h"

/* Loops are drawn from this many times as many of the shortest spare links. */
#define LOOP_CHOICE 3
#define FIRST_REACH 48

typedef struct {
    int length;
    guint from, to;
} Link;

typedef struct {
    MwPoint hub;
    guint room;
    /* Rooms are sorted into bands of rows, so that only those close by are compared. */
    int band;
} Stop;

static int
compare_stops(gconstpointer a, gconstpointer b)
{
    const Stop *first = a;
    const Stop *second = b;

    return first->band != second->band ? first->band - second->band : first->hub.x - second->hub.x;
}

static int
compare_links(gconstpointer a, gconstpointer b)
{
    return ((const Link *)a)->length - ((const Link *)b)->length;
}

/* Links `a` to those within reach, from `b` on in one band. */
static void
link_band(GArray *links, const Stop *a, const Stop *b, const Stop *end, int band, int reach)
{
    for (; b < end && b->band == band && b->hub.x - a->hub.x <= reach; b++) {
        Link link = {ABS(b->hub.x - a->hub.x) + ABS(b->hub.y - a->hub.y), a->room, b->room};

        if (link.length <= reach)
            g_array_append_val(links, link);
    }
}

/* Returns a new array of every link up to `reach` long, shortest first. GLib's sort is stable. */
static GArray *
find_links(const Level *level, int reach)
{
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(Stop));
    GArray *links = g_array_new(FALSE, FALSE, sizeof(Link));

    for (guint i = 0; i < level->rooms->len; i++) {
        MwPoint hub = level_room(level, i)->hub;

        g_array_append_vals(stops, &(Stop){hub, i, hub.y / reach}, 1);
    }
    g_array_sort(stops, compare_stops);

    const Stop *end = (const Stop *)stops->data + stops->len;
    const Stop *below = (const Stop *)stops->data;

    for (const Stop *a = below; a < end; a++) {
        Stop first = {{a->hub.x - reach}, .band = a->band + 1};

        while (below < end && compare_stops(below, &first) < 0)
            below++;
        link_band(links, a, a + 1, end, a->band, reach);
        link_band(links, a, below, end, a->band + 1, reach);
    }
    g_array_sort(links, compare_links);
    return links;
}

/* Kruskal's method. Returns whether the links were enough to join every room. */
static gboolean
span(const Level *level, int reach, GArray *tree, GArray *spare)
{
    g_autoptr(GArray) links = find_links(level, reach);
    g_autofree guint *parents = g_new0(guint, level->rooms->len);

    g_array_set_size(tree, 0);
    g_array_set_size(spare, 0);
    for (guint i = 0; i < level->rooms->len; i++)
        parents[i] = i;
    for (guint i = 0; i < links->len; i++) {
        Link link = g_array_index(links, Link, i);
        guint from = mw_find_root(parents, link.from);
        guint to = mw_find_root(parents, link.to);

        parents[from] = to;
        g_array_append_val(from == to ? spare : tree, link);
    }
    return tree->len + 1 == level->rooms->len;
}

void
level_join_rooms(Level *level, int rooms_per_loop)
{
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    g_autoptr(GArray) spare = g_array_new(FALSE, FALSE, sizeof(Link));
    guint loops = rooms_per_loop ? (level->rooms->len + rooms_per_loop / 2) / rooms_per_loop : 0;

    for (int reach = FIRST_REACH; !span(level, reach, links, spare);)
        reach *= 2;
    g_array_set_size(spare, MIN(spare->len, loops * LOOP_CHOICE));
    mw_rng_shuffle(&level->layout, spare);
    g_array_append_vals(links, spare->data, MIN(spare->len, loops));
    for (guint i = 0; i < links->len; i++) {
        MwPoint from = level_room(level, g_array_index(links, Link, i).from)->hub;
        MwPoint to = level_room(level, g_array_index(links, Link, i).to)->hub;
        MwPoint bend =
            mw_rng_chance(&level->layout, 1, 2) ? (MwPoint){to.x, from.y} : (MwPoint){from.x, to.y};

        level_dig(level, from, bend);
        level_dig(level, bend, to);
    }
}

/* A corridor cell that leaves a room between two walls. */
static gboolean
is_doorway(const Level *level, MwPoint at)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (level_at(level, mw_point_step(at, side, 1)) == CODE_ROOM &&
            level_at(level, mw_point_step(at, side, -1)) > CODE_DOOR &&
            level_at(level, mw_point_step(at, (side + 1) % 4, 1)) == CODE_WALL &&
            level_at(level, mw_point_step(at, (side + 1) % 4, -1)) == CODE_WALL)
            return TRUE;
    return FALSE;
}

void
level_hang_doors(Level *level, int percent)
{
    const MwRect inside = level_inside(level);

    MW_FOR_CELLS (at, inside)
        if (level_at(level, at) == CODE_CORRIDOR && is_doorway(level, at) &&
            level_thing(level, at) == THING_NONE && !level_is_by_way(level, at) &&
            mw_rng_chance(&level->looks, percent, 100))
            level_put(level, at, CODE_DOOR);
}
