/* The rules that look at several floors of a place: stairs, ids, room numbers and locks. */
#include "findings.h"
#include "lock-graph.h"

#include <mapwright/json.h>
#include <mapwright/walking.h>

static gboolean
uses_meaning(const MwMap *map, MwMeaning meaning)
{
    g_autoptr(MwMap) flat = mw_map_flatten(map, MW_FLATTEN_MEANINGS);
    g_auto(MwGridIter) it = mw_grid_iter(((const MwLayer *)flat->layers->pdata[0])->cells);

    while (mw_grid_next(&it))
        if (mw_map_tile(flat, it.cell)->meaning == meaning)
            return TRUE;
    return FALSE;
}

static void
check_far_end(MwReport *report, const MwLink *link, gboolean down, MwMapFinder find, gpointer user)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MwMap) beyond = find(link->target, user, &error);

    if (error)
        mw_report_add(report, TRUE, "stairs", link->at,
                      "they lead to a map that cannot be read: %s", error->message);
    else if (!beyond)
        mw_report_add(report, FALSE, "stairs", link->at,
                      "they lead to \"%s\", which is not at hand", link->target);
    else if (!uses_meaning(beyond, down ? MW_MEANING_STAIRS_UP : MW_MEANING_STAIRS_DOWN))
        mw_report_add(report, TRUE, "stairs", link->at,
                      "they lead to \"%s\", which has no stairs %s", link->target,
                      down ? "up" : "down");
}

void
mw_validate_stack(MwReport *findings, const MwMap *map, MwMapFinder find, gpointer user)
{
    g_autoptr(MwMap) flat = map->links->len ? mw_map_flatten(map, MW_FLATTEN_MEANINGS) : NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < map->links->len; i++) {
        const MwLink *link = map->links->pdata[i];
        const MwGrid *cells = ((const MwLayer *)flat->layers->pdata[0])->cells;
        MwMeaning meaning = mw_map_tile(flat, mw_grid_get(cells, link->at.x, link->at.y))->meaning;

        if (mw_meaning_is_stairs(meaning) &&
            g_hash_table_add(seen, g_strdup_printf("%d %s", meaning, link->target)))
            check_far_end(findings, link, meaning == MW_MEANING_STAIRS_DOWN, find, user);
    }
}

typedef struct {
    /* The features of all the floors by id. Of two, the first. */
    GHashTable *by_id;
    /* Whether stairs lead to a floor that is not among them. */
    gboolean incomplete;
    /* The first door that needs a key. */
    MwSubject first_lock;
} Place;

static void
index_feature(Place *place, MwSubject subject)
{
    const char *id = mw_feature_id(subject.feature);

    if (g_hash_table_contains(place->by_id, id))
        mw_report_feature(subject, TRUE, "feature-id", "has the id of a feature on another floor");
    else
        g_hash_table_insert(place->by_id, (gpointer)id, subject.feature);
    if (!place->first_lock.feature && mw_feature_needs_key(subject.feature))
        place->first_lock = subject;
}

static void
check_key(const Place *place, MwSubject door)
{
    const char *id = mw_json_peek_string(door.feature, "key");
    JsonObject *key = id ? g_hash_table_lookup(place->by_id, id) : NULL;

    if (!id && mw_feature_is_locked(door.feature))
        mw_report_feature(door, FALSE, "lock",
                          "is locked and has no key, so it must be picked or forced");
    else if (id && !key && place->incomplete)
        mw_report_feature(door, FALSE, "lock", "needs the key \"%s\", which is on no floor at hand",
                          id);
    else if (id && !key)
        mw_report_feature(door, TRUE, "lock", "needs the key \"%s\", which does not exist", id);
    else if (key && mw_feature_kind(key) != MW_FEATURE_KEY)
        mw_report_feature(door, TRUE, "lock", "needs the key \"%s\", whose kind is %s", id,
                          mw_json_peek_string(key, "kind"));
}

static int
room_number(JsonObject *feature)
{
    return mw_feature_kind(feature) == MW_FEATURE_ROOM ? (int)mw_json_peek_int(feature, "number", 0)
                                                       : 0;
}

static gboolean
has_first_room(const MwMap *map)
{
    for (guint i = 0; i < map->features->len; i++)
        if (room_number(map->features->pdata[i]) == 1)
            return TRUE;
    return FALSE;
}

/* A floor with a room 1 is numbered apart. The numbers of any other go on from the rest, and must
 * not repeat them. */
static void
check_numbers(MwReport *report, const MwFloor *floors, guint count)
{
    g_autoptr(GHashTable) all = g_hash_table_new(NULL, NULL);

    for (int apart = 1; apart >= 0; apart--) {
        for (guint i = 0; i < count; i++) {
            g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
            guint length =
                has_first_room(floors[i].map) == apart ? floors[i].map->features->len : 0;

            for (guint j = 0; j < length; j++) {
                JsonObject *room = floors[i].map->features->pdata[j];
                gpointer number = GINT_TO_POINTER(room_number(room));
                JsonObject *other = g_hash_table_lookup(apart ? own : all, number);

                if (number && other)
                    mw_report_feature((MwSubject){report, i, room}, FALSE, "room-number",
                                      "is number %d, and so is \"%s\"", room_number(room),
                                      mw_feature_id(other));
                g_hash_table_insert(own, number, room);
                g_hash_table_insert(all, number, room);
            }
        }
    }
}

static gboolean
leads_to_absent_floor(const MwFloor *floor)
{
    for (guint i = 0; i < floor->map->links->len; i++) {
        const MwLink *link = floor->map->links->pdata[i];

        if (mw_map_link_way(floor->map, link) != MW_WAY_IN &&
            !(floor->targets && g_hash_table_lookup(floor->targets, link->target)))
            return TRUE;
    }
    return FALSE;
}

gboolean
mw_validate_floors(MwReport *report, const MwFloor *floors, guint count, GError **error)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    gboolean checked;
    g_autoptr(GArray) stuck = mw_find_stuck_locks(floors, count, &checked, error);
    Place place = {by_id};

    if (!stuck)
        return FALSE;
    for (guint i = 0; i < count; i++) {
        place.incomplete |= leads_to_absent_floor(&floors[i]);
        for (guint j = 0; j < floors[i].map->features->len; j++)
            index_feature(&place, (MwSubject){report, i, floors[i].map->features->pdata[j]});
    }
    for (guint i = 0; i < count; i++)
        for (guint j = 0; j < floors[i].map->features->len; j++)
            if (mw_feature_kind(floors[i].map->features->pdata[j]) == MW_FEATURE_DOOR)
                check_key(&place, (MwSubject){report, i, floors[i].map->features->pdata[j]});
    check_numbers(report, floors, count);
    for (guint i = 0; i < stuck->len; i++) {
        MwStuckLock lock = g_array_index(stuck, MwStuckLock, i);

        mw_report_feature((MwSubject){report, lock.floor, lock.door}, TRUE, "lock",
                          "needs the key \"%s\", which cannot be reached before it",
                          mw_json_peek_string(lock.door, "key"));
    }
    if (!checked)
        mw_report_feature(place.first_lock, FALSE, "lock",
                          "and any other locks were not checked: there is no start, outer door or "
                          "stairs to walk from");
    return TRUE;
}
