/* A subscriber learns what is in sight from the changes to it, and the changes of format version 1
 * have none. So the last of those is replayed with all that was in sight after it. */
#include "store.h"

gint64
store_last_old_revision(Store *store)
{
    Db *db = store->db;

    if (store->outdated)
        return store->campaign->revision;
    /* They come first, so most logs need no search. */
    if (db_number(db, "SELECT players_revision FROM log ORDER BY revision LIMIT 1", ""))
        return 0;
    return db_number(
        db, "SELECT revision FROM log WHERE players_revision IS NULL ORDER BY 1 DESC LIMIT 1", "");
}

static MwDelta *
all_in_sight(const MwCampaign *campaign)
{
    MwDelta *delta = mw_delta_new();
    g_autoptr(GPtrArray) planes = mw_campaign_list(campaign, MW_TABLE_SIGHT, NULL);

    for (guint i = 0; i < planes->len; i++)
        mw_delta_add_slot(delta, planes->pdata[i], (MwRect){0});
    return delta;
}

static void
take_back_sight(MwCampaign *campaign, const MwChange *change)
{
    MwSlot *plane = mw_campaign_plane(campaign, change->key);

    for (guint i = 0; i < change->cell_runs->len; i++) {
        MwCellRun run = g_array_index(change->cell_runs, MwCellRun, i);

        for (; run.length > 0; run.length--, run.at.x++)
            mw_plane_set(plane, run.at, run.before);
    }
}

MwDelta *
store_sight_at(Store *store, gint64 revision)
{
    g_autoptr(MwCampaign) then = mw_campaign_new();
    g_autoptr(MwDelta) now = all_in_sight(store->campaign);
    g_autoptr(Rows) rows =
        db_query(store->db, "SELECT delta FROM log WHERE revision > ? ORDER BY revision DESC", "i",
                 revision);

    mw_campaign_write(then, now, store->campaign);
    while (db_step(store->db, rows)) {
        g_autoptr(MwDelta) later = store_read_delta(store, rows, 0);

        for (guint i = 0; later && i < later->len; i++)
            if (((const MwChange *)later->pdata[i])->key.table == MW_TABLE_SIGHT)
                take_back_sight(then, later->pdata[i]);
    }
    return all_in_sight(then);
}
