/* Moves each key that cannot be reached before its lock to the lock's near side. */
#include "repair.h"

/* How many of a region's cells are weighed for one key. */
#define SAMPLES 64
/* In steps from the door. */
#define ROOM_BONUS 1000

/* Returns a new table with a GArray of the free floor cells of each region that has any. */
static GHashTable *
list_free_cells(const Repair *repair)
{
    GHashTable *lists = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_auto(MwGridIter) it = mw_grid_iter(repair->cells);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        gpointer region = GUINT_TO_POINTER(access_region(repair->access, at));

        if (!(it.cell & IS_PLAIN) || is_pinned(repair, at))
            continue;
        if (!g_hash_table_contains(lists, region))
            g_hash_table_insert(lists, region, g_array_new(FALSE, FALSE, sizeof(MwPoint)));
        g_array_append_val(g_hash_table_lookup(lists, region), at);
    }
    return lists;
}

/* A key should take some finding: it goes in a room, far from its door. The last cell is shared. */
static MwPoint
take_cell(const Repair *repair, GArray *cells, MwPoint door)
{
    gint64 best_rating = -1;
    guint best = 0;

    for (guint i = 0; i < cells->len; i += 1 + cells->len / SAMPLES) {
        MwPoint at = g_array_index(cells, MwPoint, i);
        gint64 rating = mw_projection_steps(&repair->projection, at, door) +
                        (holds(repair, at, MW_HOLDS_ROOM) ? ROOM_BONUS : 0);

        best = rating > best_rating ? i : best;
        best_rating = MAX(best_rating, rating);
    }

    MwPoint chosen = g_array_index(cells, MwPoint, best);

    if (cells->len > 1)
        g_array_remove_index_fast(cells, best);
    return chosen;
}

gboolean
keys_move_before_locks(Repair *repair, GError **error)
{
    gboolean checked;
    g_autoptr(GArray) stuck = mw_find_stuck_locks(&(MwFloor){repair->map}, 1, &checked, error);

    if (!stuck || !stuck->len)
        return stuck != NULL;
    if (!access_survey(repair, error))
        return FALSE;

    g_autoptr(GHashTable) lists = list_free_cells(repair);
    g_autoptr(GHashTable) moved = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < stuck->len; i++) {
        MwStuckLock lock = g_array_index(stuck, MwStuckLock, i);
        JsonObject *key = mw_map_find_feature(repair->map, mw_json_peek_string(lock.door, "key"));
        MwPoint at = lock.near;

        /* A locked outer door has no near side. */
        if (!key || mw_feature_kind(key) != MW_FEATURE_KEY ||
            mw_walk_door(repair->walk, at) == lock.door || !g_hash_table_add(moved, key))
            continue;

        GArray *cells =
            g_hash_table_lookup(lists, GUINT_TO_POINTER(access_region(repair->access, at)));

        mw_json_set_point(key, cells ? take_cell(repair, cells, at) : at);
        features_note(repair, key, "moved", "lock");
    }
    return TRUE;
}
