/* The players' view follows every change, whether or not a player is there, since it alone decides
 * whether their revision goes up. */
#include "characters.h"

MwCampaign *
players_view_get(CampaignThread *thread)
{
    if (!thread->view) {
        thread->view = mw_view_new(thread->store->campaign);
        mw_view_campaign(thread->view)->revision = thread->store->players_revision;
        characters_update(thread);
    }
    return mw_view_campaign(thread->view);
}

void
players_view_drop(CampaignThread *thread)
{
    g_clear_pointer(&thread->view, mw_view_free);
    g_clear_pointer(&thread->characters, g_hash_table_unref);
}

/* Players' pictures use a node's own tilesets and images, which the view does not hold. */
static gboolean
changes_known_art(const MwCampaign *known, const MwDelta *delta)
{
    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];

        if (change->key.table == MW_TABLE_NODES && mw_campaign_get(known, change->key) &&
            (!mw_members_equal(change->before, change->after, "tilesets") ||
             !mw_members_equal(change->before, change->after, "images")))
            return TRUE;
    }
    return FALSE;
}

MwDelta *
players_view_follow(CampaignThread *thread, const MwDelta *delta)
{
    g_autoptr(MwDelta) seen = mw_view_follow(thread->view, delta);
    MwCampaign *known = mw_view_campaign(thread->view);
    gboolean visible = seen->len || changes_known_art(known, delta);

    thread->store->players_revision += visible;
    known->revision = thread->store->players_revision;
    if (characters_may_change(delta) || characters_may_change(seen))
        characters_update(thread);
    return visible ? g_steal_pointer(&seen) : NULL;
}
