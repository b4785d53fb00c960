/* Which change a client's undo or redo means, and whose later changes it must respect. A redo is
 * the taking back of an undo, and can itself be undone. */
#include "campaign/ops/revert.h"
#include "store.h"

static gint64
find_next(Db *db, const char *client, gboolean redo)
{
    if (!redo)
        return db_number(db,
                         "SELECT revision FROM log WHERE client = ? AND NOT undone"
                         " AND action IN ('edit', 'redo') ORDER BY 1 DESC LIMIT 1",
                         "t", client);
    /* A new edit ends what could be redone. */
    return db_number(db,
                     "SELECT revision * (action = 'undo') FROM log WHERE client = ?"
                     " AND (action = 'edit' OR (action = 'undo' AND NOT undone))"
                     " ORDER BY revision DESC LIMIT 1",
                     "t", client);
}

static void
gather_claims(Store *store, gint64 target, const char *author, MwClaims *claims)
{
    g_autoptr(Rows) rows =
        db_query(store->db,
                 "SELECT delta FROM log WHERE revision > ? AND client != ? AND NOT undone"
                 " AND action IN ('edit', 'redo')",
                 "it", target, author);

    while (db_step(store->db, rows)) {
        g_autoptr(MwDelta) delta = store_read_delta(store, rows, 0);

        if (delta)
            mw_claims_add(claims, delta);
    }
}

gboolean
store_revert(Store *store, Entry *entry, gboolean force, char **label, gint64 *kept, GError **error)
{
    gboolean redo = g_str_equal(entry->action, "redo");
    gint64 target = entry->target ? entry->target : find_next(store->db, entry->client, redo);
    g_autoptr(MwClaims) claims = mw_claims_new();
    g_autoptr(Rows) rows = db_query(
        store->db, "SELECT client, label, action, undone, delta FROM log WHERE revision = ?", "i",
        target);

    if (!db_step(store->db, rows) && !target)
        return db_check(store->db, error) &&
               mw_fail(error, MW_ERROR_NOT_FOUND, "this client has nothing to %s", entry->action);
    if (!sqlite3_data_count(rows))
        return db_check(store->db, error) &&
               mw_fail(error, MW_ERROR_NOT_FOUND, "revision %" G_GINT64_FORMAT " is not in the log",
                       target);
    if (sqlite3_column_int(rows, 3))
        return mw_fail(error, MW_ERROR_CONFLICT,
                       "revision %" G_GINT64_FORMAT " has been taken back already", target);
    if (g_str_equal(db_text(rows, 2), "create") || g_str_equal(db_text(rows, 2), "undo") != redo)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "revision %" G_GINT64_FORMAT " is not %s",
                       target, redo ? "an undo" : "an edit");

    g_autoptr(MwDelta) delta = store_read_delta(store, rows, 4);

    gather_claims(store, target, db_text(rows, 0), claims);
    entry->target = target;
    *label = g_strdup(db_text(rows, 1));
    if (!db_check(store->db, error))
        return FALSE;
    return mw_campaign_revert(store->campaign, delta, claims, force, kept, error) ||
           mw_fail_in(error, "cannot %s \"%s\": ", entry->action, *label);
}
