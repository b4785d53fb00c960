/* Which change a client's undo or redo means, and whose later changes it must respect. A redo is
 * the taking back of an undo, and can itself be undone. */
#include "campaign/ops/revert.h"
#include "store.h"

#define SELECT_UNDO(player)                                                                        \
    "SELECT revision FROM log WHERE NOT undone AND action IN ('edit', 'redo')"                     \
    " AND iif(" player ", NOT ?, client = ?) ORDER BY 1 DESC LIMIT 1"

gint64
store_find_undo(Store *store, const char *client, gboolean own)
{
    return db_number(store->db, store->outdated ? SELECT_UNDO("0") : SELECT_UNDO("player"), "it",
                     (gint64)own, client);
}

/* A new edit of the client's ends what it could redo. A player's ends only the redo of moves. */
static gint64
find_redo(Store *store, const char *client, gboolean own)
{
    Db *db = store->db;
    g_autoptr(Rows) rows = db_query(db,
                                    "SELECT revision, action = 'undo', player FROM log"
                                    " WHERE (action = 'edit' OR (action = 'undo' AND NOT undone))"
                                    " AND (client = ? OR player) ORDER BY 1 DESC",
                                    "t", client);

    for (gboolean moves_too = !own; db_step(db, rows);) {
        gboolean undo = sqlite3_column_int(rows, 1);

        if (!sqlite3_column_int(rows, 2) || (undo && moves_too))
            return undo ? sqlite3_column_int64(rows, 0) : 0;
        moves_too &= undo;
    }
    return 0;
}

/* A player may go by the same client name as a GM, and is another all the same. */
static void
gather_claims(Store *store, const Entry *revert, const char *author, MwClaims *claims)
{
    g_autoptr(Rows) rows =
        db_query(store->db,
                 "SELECT delta FROM log WHERE revision > ? AND NOT undone"
                 " AND action IN ('edit', 'redo') AND (client != ? OR player != ?)",
                 "iti", revert->target, author, (gint64)revert->player);

    while (db_step(store->db, rows)) {
        g_autoptr(MwDelta) delta = store_read_delta(store, rows, 0);

        if (delta)
            mw_claims_add(claims, delta);
    }
}

gboolean
store_revert(Store *store, Entry *entry, RevertOptions options, char **label, gint64 *kept,
             GError **error)
{
    gboolean redo = g_str_equal(entry->action, "redo");
    gint64 target = entry->target
                        ? entry->target
                        : (redo ? find_redo : store_find_undo)(store, entry->client, options.own);
    g_autoptr(MwClaims) claims = mw_claims_new();
    g_autoptr(Rows) rows =
        db_query(store->db,
                 "SELECT client, label, action, undone, delta, player FROM log WHERE revision = ?",
                 "i", target);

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

    entry->target = target;
    entry->player = sqlite3_column_int(rows, 5);
    gather_claims(store, entry, db_text(rows, 0), claims);
    *label = g_strdup(db_text(rows, 1));
    if (!db_check(store->db, error))
        return FALSE;
    return mw_campaign_revert(store->campaign, delta, claims, options.force, kept, error) ||
           mw_fail_in(error, "cannot %s \"%s\": ", entry->action, *label);
}
