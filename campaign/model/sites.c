#include "sites.h"

gboolean
mw_campaign_leads(const MwCampaign *campaign, const char *id, const char *target)
{
    return mw_campaign_get(campaign, MW_KEY(NODES, target, "")) ||
           mw_campaign_get(campaign, MW_KEY(SITES, id, target));
}

const MwSlot *
mw_node_find_site(const MwNode *node, const char *word, GError **error)
{
    g_autoptr(GPtrArray) sites = mw_campaign_list(node->campaign, MW_TABLE_SITES, node->id);
    const MwSlot *found = NULL;
    MwPoint at;
    const char *id = mw_cell_parse(word, &at)
                         ? mw_campaign_name(node->campaign, mw_plane_get(node->links, at))
                         : word;

    for (guint i = 0; i < sites->len; i++) {
        const MwSlot *site = sites->pdata[i];

        if (g_strcmp0(site->key.name, id) == 0)
            return site;
        if (g_strcmp0(mw_json_peek_string(site->record, "title"), word) != 0)
            continue;
        if (found)
            return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                                "several sites are called \"%s\"; give an id or X,Y", word);
        found = site;
    }
    if (!found)
        mw_error_set(error, MW_ERROR_NOT_FOUND, "\"%s\" has no site \"%s\" that lacks a map",
                     mw_node_text(node, "name"), word);
    return found;
}

JsonObject *
mw_site_new_place(const MwSlot *site)
{
    JsonObject *place = json_object_new();

    json_object_set_string_member(place, "parent", site->key.scope);
    json_object_set_object_member(place, "site", json_object_ref(site->record));
    return place;
}

MwWay
mw_node_way_at(MwNode *node, MwPoint at)
{
    return mw_meaning_way(mw_node_meaning(node, at));
}

gboolean
mw_site_is_region(JsonObject *site)
{
    return mw_json_member(mw_json_peek_object(site, "options"), "guide") != NULL;
}
