/* How the zones connect, and the loops that they form. */
#include "explain.h"

#define MOST_LOOPS 5
#define LONGEST_LOOP 20

static gboolean
has_mouth(const Survey *survey, const Zone *room, const Zone *passage, MwPoint at)
{
    /* The two cells of a wide doorway are found one soon after the other. */
    for (guint i = room->mouths->len - MIN(room->mouths->len, 8); i < room->mouths->len; i++) {
        const Mouth *mouth = &g_array_index(room->mouths, Mouth, i);

        if (mouth->passage == passage &&
            mw_projection_steps(&survey->walk->projection, mouth->at, at) <= 2)
            return TRUE;
    }
    return FALSE;
}

static void
add_mouth(Mouth mouth)
{
    g_array_append_val(mouth.room->mouths, mouth);
    g_array_append_val(mouth.passage->mouths, mouth);
}

static gboolean
can_step(const Survey *survey, MwPoint from, int side)
{
    return mw_walk_is_open(survey->walk, from) && !mw_walk_is_barred(survey->walk, from, side);
}

static void
find_mouths(Survey *survey)
{
    g_auto(MwGridIter) it = mw_grid_iter(survey->zoning->ids);

    while (mw_grid_next(&it)) {
        Zone *passage = survey->zones->pdata[it.cell];
        MwPoint at = {it.x, it.y};

        for (int side = 0; passage->kind == MW_ZONE_PASSAGE &&
                           side < mw_projection_sides(&survey->walk->projection);
             side++) {
            MwPoint next = mw_projection_neighbour(&survey->walk->projection, at, side);
            Mouth mouth = {zone_at(survey, next), passage, at,
                           mw_projection_opposite(&survey->walk->projection, side)};

            if (!passage->has_exit && mw_walk_footing(survey->walk, next) == MW_FOOTING_VOID &&
                meaning_at(survey, at) == MW_MEANING_DOOR) {
                passage->has_exit = TRUE;
                passage->exit = at;
                passage->exit_side = side;
            }
            if (mouth.room && mouth.room != passage && can_step(survey, at, side) &&
                !has_mouth(survey, mouth.room, passage, at))
                add_mouth(mouth);
        }
    }
}

/* Recorded rooms may meet each other, or the outside, with no passage between. They get an empty
 * one, for each pair of zones and each door drawn between them. */
static void
find_open_sides(Survey *survey)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(MwGridIter) it = mw_grid_iter(survey->zoning->ids);

    while (mw_grid_next(&it)) {
        Zone *room = survey->zones->pdata[it.cell];
        MwPoint at = {it.x, it.y};

        for (int side = 0; room->feature && side < mw_projection_sides(&survey->walk->projection);
             side++) {
            MwPoint next = mw_projection_neighbour(&survey->walk->projection, at, side);
            Zone *other = zone_at(survey, next);

            if (!other || other->id >= room->id || other->kind == MW_ZONE_PASSAGE ||
                !can_step(survey, at, side) || !mw_walk_is_open(survey->walk, next) ||
                !g_hash_table_add(seen,
                                  g_strdup_printf("%u %u %p", room->id, other->id,
                                                  (void *)mw_walk_barrier(survey->walk, at, side))))
                continue;

            Zone *passage = survey_add_zone(survey, MW_ZONE_PASSAGE);

            add_mouth((Mouth){room, passage, next, side});
            add_mouth((Mouth){other, passage, at,
                              mw_projection_opposite(&survey->walk->projection, side)});
        }
    }
}

static gboolean
is_deep(const Survey *survey, const Mouth *mouth)
{
    const MwProjection *projection = &survey->walk->projection;
    const Zone *passage = mouth->passage;

    if (!mw_projection_is_staggered(projection))
        return (mouth->side % 2 ? passage->box.width : passage->box.height) > 1;
    return passage->cells > passage->mouths->len ||
           zone_at(survey, mw_projection_neighbour(projection, mouth->at, mouth->side)) == passage;
}

static gboolean
is_corridor(const Survey *survey, const Zone *passage)
{
    if (passage->doors == passage->cells)
        return FALSE;

    /* A gap in a wall is as thick as the wall. */
    for (guint i = 0; i < passage->mouths->len; i++)
        if (is_deep(survey, &g_array_index(passage->mouths, Mouth, i)))
            return TRUE;
    return passage->mouths->len <= 1;
}

static int
compare_numbers(gconstpointer a, gconstpointer b)
{
    return (int)(*(Zone *const *)a)->number - (int)(*(Zone *const *)b)->number;
}

void
routes_trace(Survey *survey)
{
    const GArray *order = survey->zoning->order;

    find_mouths(survey);
    find_open_sides(survey);
    for (guint i = 0; i < order->len; i++) {
        Zone *zone = survey->zones->pdata[g_array_index(order, guint, i)];

        if (zone->kind == MW_ZONE_ROOM)
            g_ptr_array_add(survey->rooms, zone);
        if (zone->kind == MW_ZONE_PASSAGE && zone->walkable && is_corridor(survey, zone)) {
            g_ptr_array_add(survey->corridors, zone);
            zone->number = survey->corridors->len;
        }
    }
    g_ptr_array_sort(survey->rooms, compare_numbers);
}

/* Finds the rooms on a shortest way round from one end of `mouth` to the other. */
static void
write_loop(const Survey *survey, const Mouth *closing, JsonArray *loops)
{
    g_autofree const Zone **from = g_new0(const Zone *, survey->zones->len);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(JsonArray) rooms = json_array_new();

    g_ptr_array_add(queue, closing->room);
    for (guint next = 0; next < queue->len && !from[closing->passage->id]; next++) {
        const Zone *zone = queue->pdata[next];

        for (guint i = 0; i < zone->mouths->len; i++) {
            const Mouth *mouth = &g_array_index(zone->mouths, Mouth, i);
            Zone *other = mouth->room == zone ? mouth->passage : mouth->room;

            if (from[other->id] || other == closing->room || other->kind == MW_ZONE_OUTSIDE ||
                (zone == closing->room && other == closing->passage))
                continue;
            from[other->id] = zone;
            g_ptr_array_add(queue, other);
        }
    }
    for (const Zone *zone = closing->passage; zone; zone = from[zone->id])
        if (zone->kind == MW_ZONE_ROOM)
            json_array_add_int_element(rooms, zone->number);
    if (json_array_get_length(rooms) <= LONGEST_LOOP)
        json_array_add_array_element(loops, g_steal_pointer(&rooms));
}

static gboolean
is_listed(JsonArray *loops, guint last)
{
    JsonArray *loop = json_array_get_array_element(loops, last);

    for (guint i = 0; i < last; i++) {
        JsonArray *other = json_array_get_array_element(loops, i);
        guint shared = 0;

        for (guint j = 0; j < json_array_get_length(loop); j++)
            for (guint k = 0; k < json_array_get_length(other); k++)
                shared +=
                    json_array_get_int_element(loop, j) == json_array_get_int_element(other, k);
        if (shared == json_array_get_length(loop) && shared == json_array_get_length(other))
            return TRUE;
    }
    return FALSE;
}

void
routes_write_loops(const Survey *survey, JsonObject *report)
{
    g_autofree guint *parents = g_new(guint, survey->zones->len);
    /* The last room that each passage was joined to: a second mouth of the same makes no loop. */
    g_autofree const Zone **joined = g_new0(const Zone *, survey->zones->len);
    JsonArray *loops = mw_json_add_array(report, "loops");
    guint count = 0;

    for (guint i = 0; i < survey->zones->len; i++)
        parents[i] = i;
    for (guint i = 0; i < survey->rooms->len; i++) {
        const Zone *room = survey->rooms->pdata[i];

        for (guint j = 0; j < room->mouths->len; j++) {
            const Mouth *mouth = &g_array_index(room->mouths, Mouth, j);
            guint a = mw_find_root(parents, room->id);
            guint b = mw_find_root(parents, mouth->passage->id);
            guint listed = json_array_get_length(loops);

            if (a == b && joined[mouth->passage->id] != room && ++count <= MOST_LOOPS)
                write_loop(survey, mouth, loops);
            if (json_array_get_length(loops) > listed && is_listed(loops, listed))
                json_array_remove_element(loops, listed);
            joined[mouth->passage->id] = room;
            parents[a] = b;
        }
    }
    json_object_set_int_member(report, "loopCount", count);
}
