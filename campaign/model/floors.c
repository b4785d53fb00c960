/* Which nodes are the floors of one place, and so share one set of features' ids. */
#include "features.h"

static gboolean
is_interior(JsonObject *node)
{
    return g_strcmp0(mw_json_peek_string(node, "kind"), "interior") == 0;
}

/* Returns a new table of the array of floors of each node. */
static GHashTable *
group_floors(const MwCampaign *campaign)
{
    g_autoptr(GPtrArray) nodes = mw_campaign_descendants(campaign, NULL);
    GHashTable *places =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);

    for (guint i = 0; i < nodes->len; i++) {
        const MwSlot *node = nodes->pdata[i];
        const char *parent = mw_json_peek_string(node->record, "parent");
        gboolean is_floor = is_interior(node->record) &&
                            is_interior(mw_campaign_get(campaign, MW_KEY(NODES, parent, "")));
        GPtrArray *floors =
            is_floor ? g_ptr_array_ref(g_hash_table_lookup(places, parent)) : g_ptr_array_new();

        g_ptr_array_add(floors, (gpointer)node->key.scope);
        g_hash_table_insert(places, (gpointer)node->key.scope, floors);
    }
    return places;
}

const GPtrArray *
mw_campaign_floors(MwCampaign *campaign, const char *node)
{
    if (!campaign->floors)
        campaign->floors = group_floors(campaign);
    return g_hash_table_lookup(campaign->floors, node);
}

const char *
mw_campaign_find_feature_floor(MwCampaign *campaign, const char *node, const char *id)
{
    const GPtrArray *floors = mw_campaign_floors(campaign, node);

    for (guint i = 0; floors && i < floors->len; i++) {
        g_autoptr(JsonObject) feature = mw_campaign_get_feature(campaign, floors->pdata[i], id);

        if (feature)
            return floors->pdata[i];
    }
    return NULL;
}
