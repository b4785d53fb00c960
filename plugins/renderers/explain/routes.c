/* How the zones connect, and the order in which a party would come to them. */
#include "explain.h"

#define MOST_LOOPS 5
#define LONGEST_LOOP 20

static gboolean
has_mouth(const Zone *room, const Zone *passage, MwPoint at)
{
    /* The two cells of a wide doorway are found one soon after the other. */
    for (guint i = room->mouths->len - MIN(room->mouths->len, 8); i < room->mouths->len; i++) {
        const Mouth *mouth = &g_array_index(room->mouths, Mouth, i);

        if (mouth->passage == passage && mw_steps_between(mouth->at, at) <= 2)
            return TRUE;
    }
    return FALSE;
}

static void
find_mouths(Survey *survey)
{
    g_auto(MwGridIter) it = mw_grid_iter(survey->zone_ids);

    while (mw_grid_next(&it)) {
        Zone *passage = survey->zones->pdata[it.cell];
        MwPoint at = {it.x, it.y};

        for (int side = 0; passage->kind == ZONE_PASSAGE && side < 4; side++) {
            MwPoint next = mw_point_step(at, side, 1);
            Mouth mouth = {zone_at(survey, next), passage, at, (side + 2) % 4};

            if (!passage->has_exit && is_void(survey, next) &&
                meaning_at(survey, at) == MW_MEANING_DOOR) {
                passage->has_exit = TRUE;
                passage->exit = at;
                passage->exit_side = side;
            }
            if (!mouth.room || mouth.room == passage || !is_passable(survey, at) ||
                has_mouth(mouth.room, passage, at))
                continue;
            g_array_append_val(mouth.room->mouths, mouth);
            g_array_append_val(passage->mouths, mouth);
        }
    }
}

/* How likely a cell is to be the way in; 0 if it cannot be. */
static int
rate_entrance(const Survey *survey, MwPoint at)
{
    const Zone *zone = zone_at(survey, at);
    MwMeaning meaning = meaning_at(survey, at);

    if (zone->has_exit && !mw_steps_between(zone->exit, at))
        return 3;
    return meaning == MW_MEANING_STAIRS_UP ? 2 : meaning == MW_MEANING_STAIRS_DOWN;
}

static void
find_entrance(Survey *survey)
{
    g_auto(MwGridIter) it = mw_grid_iter(survey->zone_ids);
    int best = 0;

    survey->entrance = survey->map->start;
    survey->has_entrance = survey->map->has_start && is_passable(survey, survey->entrance);
    if (survey->has_entrance || survey->open_air)
        return;
    while (mw_grid_next(&it)) {
        int rating = rate_entrance(survey, (MwPoint){it.x, it.y});

        if (rating > best)
            survey->entrance = (MwPoint){it.x, it.y};
        best = MAX(best, rating);
    }
    survey->has_entrance = best > 0;
}

const char *
routes_passage_kind(const Zone *passage)
{
    if (passage->doors == passage->cells)
        return "door";

    /* A gap in a wall is as thick as the wall. */
    for (guint i = 0; i < passage->mouths->len; i++) {
        MwDirection side = g_array_index(passage->mouths, Mouth, i).side;

        if ((side % 2 ? passage->box.width : passage->box.height) > 1)
            return "corridor";
    }
    return passage->mouths->len > 1 ? "opening" : "corridor";
}

static void
give_number(Survey *survey, Zone *zone)
{
    GPtrArray *list = zone->kind == ZONE_ROOM ? survey->rooms : survey->corridors;

    if (zone->number || zone->kind == ZONE_OUTSIDE ||
        (zone->kind == ZONE_PASSAGE &&
         (!zone->walkable || !g_str_equal(routes_passage_kind(zone), "corridor"))))
        return;
    g_ptr_array_add(list, zone);
    zone->number = list->len;
}

typedef struct {
    Survey *survey;
    MwGrid *seen;
} Walk;

static gboolean
walk_on(MwPoint at, int distance, gpointer user)
{
    Walk *walk = user;

    if (!is_passable(walk->survey, at) || mw_grid_get(walk->seen, at.x, at.y))
        return FALSE;
    mw_grid_set(walk->seen, at.x, at.y, 1);

    Zone *zone = zone_at(walk->survey, at);

    if (zone->steps >= 0)
        return TRUE;
    zone->steps = distance;
    give_number(walk->survey, zone);
    return TRUE;
}

void
routes_trace(Survey *survey)
{
    g_autoptr(MwGrid) seen = mw_grid_new();

    find_mouths(survey);
    find_entrance(survey);
    if (survey->has_entrance)
        mw_flood(survey->entrance, walk_on, &(Walk){survey, seen}, NULL);
    for (guint i = 1; i < survey->zones->len; i++)
        give_number(survey, survey->zones->pdata[i]);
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

            if (from[other->id] || other == closing->room || other->kind == ZONE_OUTSIDE ||
                (zone == closing->room && other == closing->passage))
                continue;
            from[other->id] = zone;
            g_ptr_array_add(queue, other);
        }
    }
    for (const Zone *zone = closing->passage; zone; zone = from[zone->id])
        if (zone->kind == ZONE_ROOM)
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
