/* Finds the ways out of a key's rooms, and the passages that join them. */
#include <mapwright/room-key.h>

typedef struct {
    MwRoomKey *key;
    /* For each cell, one more than the index of its passage, its door and its link. */
    MwGrid *passage_at, *door_at, *link_at;
    /* What tells apart the ways found so far. */
    GHashTable *known;
} Tracer;

static void
passage_free(gpointer data)
{
    g_ptr_array_unref(((MwKeyPassage *)data)->ways);
    g_free(data);
}

static MwKeyPassage *
add_passage(MwRoomKey *key)
{
    MwKeyPassage *passage = g_new0(MwKeyPassage, 1);

    passage->ways = g_ptr_array_new();
    g_ptr_array_add(key->passages, passage);
    return passage;
}

static gpointer
item_at(const MwGrid *grid, const GPtrArray *items, MwPoint at)
{
    guint index = mw_grid_get(grid, at.x, at.y);

    return index ? items->pdata[index - 1] : NULL;
}

static gboolean
extend_passage(MwPoint at, int distance, gpointer user)
{
    const Tracer *tracer = user;
    const MwRoomKey *key = tracer->key;
    guint mark = key->passages->len;
    MwKeyPassage *passage = key->passages->pdata[mark - 1];

    if (mw_grid_get(tracer->passage_at, at.x, at.y) || mw_room_key_at(key, at)->feature ||
        !mw_walk_is_open(key->walk, at) ||
        (distance && !mw_walk_enters(key->walk, tracer->passage_at, mark, at, NULL)))
        return FALSE;

    gboolean is_door = mw_grid_get(tracer->door_at, at.x, at.y) != 0;

    mw_grid_set(tracer->passage_at, at.x, at.y, mark);
    passage->length += !is_door;
    passage->leads_outside |= mw_walk_tile(key->walk, at)->meaning == MW_MEANING_GROUND;
    passage->leads_outside |= is_door && mw_walk_borders_void(key->walk, at);
    return TRUE;
}

static void
add_way(MwKeyRoom *room, MwKeyPassage *passage, MwKeyWay found)
{
    MwKeyWay *way = g_memdup2(&found, sizeof found);

    way->room = room;
    way->passage = passage;
    g_ptr_array_add(room->ways, way);
    if (passage)
        g_ptr_array_add(passage->ways, way);
}

/* `beyond` is a passage or a room. Openings to it count as one, and so do like doors in a wall. */
static gboolean
is_new(const Tracer *tracer, const MwKeyRoom *room, gconstpointer beyond, const MwKeyWay *way)
{
    return g_hash_table_add(tracer->known, g_strdup_printf("%p %p %d %d %d", (gconstpointer)room,
                                                           beyond, way->door ? way->side : -1,
                                                           mw_feature_is_secret(way->door),
                                                           mw_feature_is_locked(way->door)));
}

static void
try_step(Tracer *tracer, MwKeyRoom *room, MwPoint at, int side)
{
    MwRoomKey *key = tracer->key;
    MwPoint next = mw_projection_neighbour(&key->projection, at, side);
    MwKeyRoom *other = mw_room_key_at(key, next);

    /* Two rooms that meet are dealt with from one of them. */
    if (other == room || (other->feature && !mw_projection_leads_on(&key->projection, side)) ||
        !mw_walk_is_open(key->walk, next) || mw_walk_is_barred(key->walk, at, side))
        return;

    MwKeyWay way = {.at = next, side, mw_walk_barrier(key->walk, at, side)};

    if (!way.door)
        way.door = item_at(tracer->door_at, key->features, next);
    if (!way.door)
        way.door = item_at(tracer->door_at, key->features, at);
    if (other->feature) {
        MwKeyWay back = {.at = at, mw_projection_opposite(&key->projection, side), way.door};

        if (!is_new(tracer, room, other, &way) || !is_new(tracer, other, room, &back))
            return;

        MwKeyPassage *meeting = add_passage(key);

        add_way(room, meeting, way);
        add_way(other, meeting, back);
        return;
    }
    if (!mw_grid_get(tracer->passage_at, next.x, next.y)) {
        add_passage(key);
        mw_projection_flood(&key->projection, next, extend_passage, tracer);
    }

    MwKeyPassage *passage = item_at(tracer->passage_at, key->passages, next);

    if (is_new(tracer, room, passage, &way))
        add_way(room, passage, way);
}

static int
compare_ways(gconstpointer a, gconstpointer b)
{
    const MwKeyWay *first = *(const MwKeyWay *const *)a;
    const MwKeyWay *second = *(const MwKeyWay *const *)b;

    return (first->stairs ? MW_MAX_SIDES : first->side) -
           (second->stairs ? MW_MAX_SIDES : second->side);
}

static void
trace_rooms(Tracer *tracer)
{
    MwRoomKey *key = tracer->key;
    g_auto(MwGridIter) it = mw_grid_iter(key->room_at);

    while (mw_grid_next(&it)) {
        MwKeyRoom *room = key->rooms->pdata[it.cell];
        MwPoint at = {it.x, it.y};
        const MwTile *tile = mw_walk_tile(key->walk, at);

        if (mw_meaning_is_stairs(tile->meaning))
            add_way(room, NULL,
                    (MwKeyWay){.at = at,
                               .stairs = tile,
                               .link = item_at(tracer->link_at, key->map->links, at)});
        for (int side = 0;
             side < mw_projection_sides(&key->projection) && mw_walk_is_open(key->walk, at); side++)
            try_step(tracer, room, at, side);
    }
    for (guint i = 0; i < key->rooms->len; i++)
        g_ptr_array_sort(((MwKeyRoom *)key->rooms->pdata[i])->ways, compare_ways);
}

gboolean
mw_room_key_trace_ways(MwRoomKey *key, GError **error)
{
    g_autoptr(MwGrid) passages = mw_grid_new();
    g_autoptr(MwGrid) doors = mw_grid_new();
    g_autoptr(MwGrid) links = mw_grid_new();
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    MwPoint at;

    key->passages = g_ptr_array_new_with_free_func(passage_free);
    key->walk = mw_walk_map_new(key->map, error);
    if (!key->walk)
        return FALSE;
    for (guint i = 0; i < key->features->len; i++)
        if (mw_feature_kind(key->features->pdata[i]) == MW_FEATURE_DOOR &&
            mw_feature_cell(key->features->pdata[i], &at))
            mw_grid_set(doors, at.x, at.y, i + 1);
    for (guint i = 0; i < key->map->links->len; i++) {
        at = ((const MwLink *)key->map->links->pdata[i])->at;
        mw_grid_set(links, at.x, at.y, i + 1);
    }
    trace_rooms(&(Tracer){key, passages, doors, links, known});
    return TRUE;
}
