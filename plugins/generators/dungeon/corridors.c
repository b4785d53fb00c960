#include "level.h"

#define ROOMS_PER_LOOP 7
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
} Stop;

static int
compare_stops(gconstpointer a, gconstpointer b)
{
    return ((const Stop *)a)->hub.x - ((const Stop *)b)->hub.x;
}

static int
compare_links(gconstpointer a, gconstpointer b)
{
    return ((const Link *)a)->length - ((const Link *)b)->length;
}

/* Returns a new array of every link up to `reach` long, shortest first. GLib's sort is stable. */
static GArray *
find_links(const Level *level, int reach)
{
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(Stop));
    GArray *links = g_array_new(FALSE, FALSE, sizeof(Link));

    for (guint i = 0; i < level->rooms->len; i++)
        g_array_append_vals(stops, &(Stop){level_room(level, i)->hub, i}, 1);
    g_array_sort(stops, compare_stops);

    const Stop *end = (const Stop *)stops->data + stops->len;

    for (const Stop *a = (const Stop *)stops->data; a < end; a++) {
        for (const Stop *b = a + 1; b < end && b->hub.x - a->hub.x <= reach; b++) {
            Link link = {b->hub.x - a->hub.x + ABS(b->hub.y - a->hub.y), a->room, b->room};

            if (link.length <= reach)
                g_array_append_val(links, link);
        }
    }
    g_array_sort(links, compare_links);
    return links;
}

static guint
find_root(guint *parents, guint room)
{
    while (parents[room] != room)
        room = parents[room] = parents[parents[room]];
    return room;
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
        guint from = find_root(parents, link.from);
        guint to = find_root(parents, link.to);

        parents[from] = to;
        g_array_append_val(from == to ? spare : tree, link);
    }
    return tree->len + 1 == level->rooms->len;
}

static void
dig(Level *level, MwPoint from, MwPoint to)
{
    for (int y = MIN(from.y, to.y); y <= MAX(from.y, to.y); y++)
        for (int x = MIN(from.x, to.x); x <= MAX(from.x, to.x); x++)
            if (level_at(level, (MwPoint){x, y}) == CODE_VOID)
                level_put(level, (MwPoint){x, y}, CODE_CORRIDOR);
}

void
level_join_rooms(Level *level)
{
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    g_autoptr(GArray) spare = g_array_new(FALSE, FALSE, sizeof(Link));
    guint loops = (level->rooms->len + ROOMS_PER_LOOP / 2) / ROOMS_PER_LOOP;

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

        dig(level, from, bend);
        dig(level, bend, to);
    }
}

void
level_cut_entrance(Level *level)
{
    MwPoint hub = level_room(level, 0)->hub;
    const int distances[] = {
        [MW_NORTH] = hub.y,
        [MW_EAST] = level->width - 1 - hub.x,
        [MW_SOUTH] = level->height - 1 - hub.y,
        [MW_WEST] = hub.x,
    };
    MwDirection nearest = MW_NORTH;

    for (MwDirection side = MW_EAST; side <= MW_WEST; side++)
        if (distances[side] < distances[nearest])
            nearest = side;
    level->way_in = mw_point_step(hub, nearest, distances[nearest]);
    dig(level, hub, level->way_in);
    level_put(level, level->way_in, CODE_DOOR);
}
