/* Which places a town's key lists, and in what order. */
#include "key-parts.h"

#include <math.h>

#define FEWEST_PLACES 4
#define MOST_PLACES 60

/* The list `order` names a kind once for each place of that kind, the most wanted first. */
static void
take_most_wanted(Key *key, guint count)
{
    const MwWordList *order = mw_words_find(key_words(), "order");
    g_autoptr(GHashTable) queues =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);

    for (guint i = 0; i < key->buildings->len; i++) {
        Building *building = &g_array_index(key->buildings, Building, i);
        GQueue *queue = g_hash_table_lookup(queues, building->tile);

        if (!queue)
            g_hash_table_insert(queues, (gpointer)building->tile, queue = g_queue_new());
        if (queue->length < count)
            g_queue_push_tail(queue, building);
    }
    for (guint i = 0; i < order->count && key->places->len < count; i++) {
        GQueue *queue = g_hash_table_lookup(queues, order->entries[i].text);

        if (queue && queue->length)
            g_ptr_array_add(key->places, g_queue_pop_head(queue));
    }
}

/* Returns how fit `place` is to have the number after `last`; the lower the fitter. A district is
 * finished before the next is begun, and what lies in none comes last. */
static gint64
detour(const Building *last, const Building *place)
{
    gint64 rank = place->district == last->district ? 0 : place->district >= 0 ? 1 : 2;

    return rank * G_MAXINT + key_square_distance(last->door, place->door);
}

/* A nearest-neighbour tour from the middle of the first district. */
static void
put_in_walking_order(Key *key)
{
    Building **places = (Building **)key->places->pdata;
    Building start = {.door = {key->map->width / 2, key->map->height / 2}, .district = -1};
    const Building *last = &start;

    for (guint i = 0; i < key->places->len; i++)
        if ((guint)places[i]->district < (guint)start.district)
            start.district = places[i]->district;
    if (key_district(key, &start))
        start.door = key_district(key, &start)->middle;
    for (guint i = 0; i < key->places->len; last = places[i++]) {
        for (guint j = i + 1; j < key->places->len; j++) {
            Building *other = places[j];

            if (detour(last, other) < detour(last, places[i])) {
                places[j] = places[i];
                places[i] = other;
            }
        }
    }
}

/* The castle is built before there are districts, and its own is then laid round it. */
static void
adopt_district(const Key *key, Building *place)
{
    for (guint i = 0; place->district < 0 && i < key->districts->len; i++) {
        const District *district = &g_array_index(key->districts, District, i);

        if (district->name && mw_rect_contains(place->box, district->middle))
            place->district = (int)i;
    }
}

void
key_choose_places(Key *key)
{
    /* 4 of 8 buildings, 15 of 80, and 30 of 300. */
    guint count = (guint)sqrt(3.0 * key->buildings->len);

    take_most_wanted(key, CLAMP(count, FEWEST_PLACES, MOST_PLACES));
    for (guint i = 0; i < key->places->len; i++)
        adopt_district(key, key->places->pdata[i]);
    put_in_walking_order(key);
}
