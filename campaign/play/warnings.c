/* What is unfinished about a node, in the order that it must be put right. */
#include "play.h"

typedef struct {
    const char *kind, *message;
} Warning;

static Warning
judge(MwNode *node)
{
    MwBlock block = mw_block_find(mw_node_parent(node), node->id);

    if (!block.box.width)
        return (Warning){"unlinked", "no cell of its parent leads here, so players never will"};

    g_autoptr(GArray) exits = mw_find_tile_exits(node, FALSE);
    MwMeaning stairs = mw_node_stairs_back(node);

    if (exits->len || (mw_node_is_outdoors(node) && mw_block_open_sides(&block, FALSE)))
        return (Warning){0};
    if (mw_node_is_outdoors(node))
        return (Warning){"stranded", "there is nothing to walk off onto; paint ground in its "
                                     "parent, beside the cells that lead here"};
    if (!stairs)
        return (Warning){"sealed", "it has no way out; paint a door on its outer wall"};
    return (Warning){"sealed", stairs == MW_MEANING_STAIRS_UP
                                   ? "it has no way out; paint stairs up"
                                   : "it has no way out; paint stairs down"};
}

JsonArray *
mw_campaign_warnings(MwCampaign *campaign)
{
    g_autoptr(GPtrArray) slots = mw_campaign_descendants(campaign, NULL);
    JsonArray *list = json_array_new();

    for (guint i = 0; i < slots->len; i++) {
        MwNode *node = mw_campaign_node(campaign, ((const MwSlot *)slots->pdata[i])->key.scope);
        Warning warning = mw_node_parent(node) ? judge(node) : (Warning){0};
        JsonObject *entry = warning.kind ? mw_json_push_object(list) : NULL;

        if (!entry)
            continue;
        json_object_set_string_member(entry, "node", node->id);
        json_object_set_string_member(entry, "name", mw_node_text(node, "name"));
        json_object_set_string_member(entry, "kind", warning.kind);
        json_object_set_string_member(entry, "message", warning.message);
    }
    return list;
}
