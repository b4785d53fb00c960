/* The markers that players know. Most of a dungeon's are hidden, and those cost a move nothing. */
#include "seen.h"

static JsonObject *
get_marker(const MwView *view, const char *id)
{
    return mw_campaign_get(view->truth, MW_KEY(MARKERS, id, ""));
}

void
mw_view_note_markers(MwView *view, const MwDelta *delta)
{
    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];

        if (change->key.table != MW_TABLE_MARKERS)
            continue;
        if (change->after && !mw_json_peek_bool(change->after, "hidden", FALSE))
            g_hash_table_add(view->open_markers, g_strdup(change->key.scope));
        else
            g_hash_table_remove(view->open_markers, change->key.scope);
    }
}

gboolean
mw_view_is_occupied(const MwView *view, const char *node)
{
    GHashTableIter it;
    gpointer id;

    g_hash_table_iter_init(&it, view->open_markers);
    while (g_hash_table_iter_next(&it, &id, NULL)) {
        JsonObject *marker = get_marker(view, id);

        if (mw_marker_is(marker, "character") &&
            mw_place_is_in(mw_json_peek_object(marker, "at"), node))
            return TRUE;
    }
    return mw_place_is_in(mw_campaign_get(view->truth, MW_KEY(PARTY, "", "")), node);
}

/* Returns a new record of a marker that is not hidden, or NULL for a creature out of sight. */
static JsonObject *
pick_marker(const MwView *view, JsonObject *marker)
{
    JsonObject *place = mw_json_peek_object(marker, "at");
    const char *node = mw_json_peek_string(place, "node");
    const MwSeenNode *shown = node ? g_hash_table_lookup(view->nodes, node) : NULL;
    gboolean creature = mw_marker_is(marker, "creature");
    gboolean placed =
        shown && mw_plane_get(creature ? shown->sight : shown->revealed, mw_record_point(place));

    if (creature && !placed)
        return NULL;
    return mw_record_pick(marker, placed || mw_marker_is(marker, "character")
                                      ? NAMES("kind", "name", "text", "disposition", "at")
                                      : NAMES("kind", "name", "text"));
}

static void
show_marker(const MwView *view, const char *id)
{
    mw_campaign_put(view->seen, MW_KEY(MARKERS, id, ""),
                    g_hash_table_contains(view->open_markers, id)
                        ? pick_marker(view, get_marker(view, id))
                        : NULL);
}

void
mw_view_show_markers(const MwView *view, const MwDelta *delta)
{
    gboolean all = FALSE;
    GHashTableIter it;
    gpointer id;

    for (guint i = 0; i < delta->len; i++) {
        MwKey key = ((const MwChange *)delta->pdata[i])->key;

        if (key.table == MW_TABLE_MARKERS)
            show_marker(view, key.scope);
        all |= MW_TABLE_IS_MASK(key.table);
    }
    g_hash_table_iter_init(&it, view->open_markers);
    while (all && g_hash_table_iter_next(&it, &id, NULL))
        show_marker(view, id);
}
