/* How nodes hang together. */
#include "node.h"
#include "order.h"

#include <errno.h>
#include <sys/random.h>

const char *
mw_campaign_parent(const MwCampaign *campaign, const char *id)
{
    return mw_json_peek_string(mw_campaign_get(campaign, MW_KEY(NODES, id, "")), "parent");
}

int
mw_campaign_depth(const MwCampaign *campaign, const char *id)
{
    int depth = 0;

    while (depth < MW_MAX_NESTING && (id = mw_campaign_parent(campaign, id)))
        depth++;
    return depth;
}

/* Each family is taken out as it is visited, so that even a cycle ends. */
static void
add_family(GPtrArray *found, GHashTable *families, const char *parent)
{
    g_autoptr(GPtrArray) children = NULL;

    g_hash_table_steal_extended(families, parent, NULL, (gpointer *)&children);
    for (guint i = 0; children && i < children->len; i++) {
        g_ptr_array_add(found, children->pdata[i]);
        add_family(found, families, ((const MwSlot *)children->pdata[i])->key.scope);
    }
}

GPtrArray *
mw_campaign_descendants(const MwCampaign *campaign, const char *top)
{
    g_autoptr(GPtrArray) all = mw_campaign_list_by_name(campaign, MW_TABLE_NODES);
    g_autoptr(GHashTable) families =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    GPtrArray *found = g_ptr_array_new();

    for (guint i = 0; i < all->len; i++) {
        const char *parent = mw_json_peek_string(((const MwSlot *)all->pdata[i])->record, "parent");
        gpointer key = (gpointer)(parent ? parent : "");

        if (!g_hash_table_contains(families, key))
            g_hash_table_insert(families, key, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(families, key), all->pdata[i]);
    }
    add_family(found, families, top ? top : "");
    return found;
}

GPtrArray *
mw_campaign_subtree(const MwCampaign *campaign, const char *top, gint64 depth)
{
    GPtrArray *chosen = top ? mw_campaign_list(campaign, MW_TABLE_NODES, top) : g_ptr_array_new();
    g_autoptr(GPtrArray) below = depth || !top ? mw_campaign_descendants(campaign, top) : NULL;

    if (!top && below->len)
        top = ((const MwSlot *)below->pdata[0])->key.scope;

    gint64 deepest = top ? mw_campaign_depth(campaign, top) + depth : 0;

    for (guint i = 0; below && i < below->len; i++)
        if (mw_campaign_depth(campaign, ((const MwSlot *)below->pdata[i])->key.scope) <= deepest)
            g_ptr_array_add(chosen, below->pdata[i]);
    return chosen;
}

/* From the kernel, since the ids that players get must not let them work out a generator's state.
 */
static guint32
random_word(void)
{
    guint32 word = 0;

    while (getrandom(&word, sizeof word, 0) != sizeof word)
        if (errno != EINTR)
            g_error("getrandom: %s", g_strerror(errno));
    return word;
}

char *
mw_campaign_new_id(MwCampaign *campaign, char prefix)
{
    for (;;) {
        g_autofree char *id = g_strdup_printf("%c%06x", prefix, random_word() >> 8);

        if (!g_hash_table_contains(campaign->numbers, id)) {
            mw_campaign_symbol(campaign, id);
            return g_steal_pointer(&id);
        }
    }
}

void
mw_node_unlink(MwNode *node, const char *target)
{
    MwCell symbol = mw_campaign_symbol(node->campaign, target);
    g_auto(MwGridIter) it = mw_grid_iter(node->links->cells);

    while (mw_grid_next(&it))
        if (it.cell == symbol)
            mw_plane_set(node->links, (MwPoint){it.x, it.y}, 0);
}
