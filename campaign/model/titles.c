/* Generators title a floor or an interior after the map that holds it. */
#include "node.h"

#include <string.h>

char *
mw_title_follow(const char *title, const char *old, const char *name)
{
    const char *rest = title && name && g_str_has_prefix(title, old) ? title + strlen(old) : "";

    if (g_str_has_prefix(rest, " (") || g_str_has_prefix(rest, " - "))
        return g_strconcat(name, rest, NULL);
    return NULL;
}

/* Returns whether the member has changed. */
static gboolean
retitle(const MwSlot *slot, const char *member, const char *old, const char *name)
{
    g_autofree char *title = mw_title_follow(mw_json_peek_string(slot->record, member), old, name);

    if (title)
        mw_campaign_put_member(slot->campaign, slot->key, member, mw_json_string(title));
    return title != NULL;
}

static void
retitle_sites(const MwCampaign *campaign, const char *id, const char *old, const char *name)
{
    g_autoptr(GPtrArray) sites = mw_campaign_list(campaign, MW_TABLE_SITES, id);

    for (guint i = 0; i < sites->len; i++)
        retitle(sites->pdata[i], "title", old, name);
}

void
mw_node_retitle_below(MwNode *node, const char *old)
{
    g_autofree char *name = g_strdup(mw_node_text(node, "name"));

    if (g_str_equal(name, old))
        return;

    g_autoptr(GPtrArray) below = mw_campaign_descendants(node->campaign, node->id);

    retitle_sites(node->campaign, node->id, old, name);
    for (guint i = 0; i < below->len; i++) {
        const MwSlot *slot = below->pdata[i];

        retitle_sites(node->campaign, slot->key.scope, old, name);
        /* Its files go by its name from now on, as those of a renamed node do. */
        if (retitle(slot, "name", old, name))
            mw_campaign_put_member(node->campaign, slot->key, "file", NULL);
    }
}
