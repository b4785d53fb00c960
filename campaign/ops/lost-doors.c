/* A door feature goes with its tile. One that never had a door's tile, such as a window in a wall,
 * stays. */
#include "campaign/model/features.h"
#include "invariants.h"

static gboolean
means_door(JsonObject *record)
{
    return mw_meaning_parse(mw_json_peek_string(record, "meaning")) == MW_MEANING_DOOR;
}

/* The change may have removed the records of the tile and of its layer. */
static gboolean
was_door(MwNode *node, const MwRepaintedDoor *repaint)
{
    const MwCampaign *campaign = node->campaign;
    const char *name = mw_campaign_name(campaign, repaint->old);

    return name && (mw_node_tile_meaning(node, repaint->old) == MW_MEANING_DOOR ||
                    means_door(mw_campaign_get_before(campaign, MW_KEY(TILES, node->id, name))) ||
                    means_door(mw_campaign_get_before(
                        campaign, MW_KEY(LAYERS, node->id, repaint->plane->key.name))));
}

static gboolean
has_lost_door(MwNode *node, const MwRepaintedDoor *repaint)
{
    gboolean covered = FALSE;

    for (guint i = node->layers->len; i-- > 0;) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        MwCell cell = mw_plane_get(layer->paint, repaint->at);

        if (!cell)
            continue;
        if (layer->meaning == MW_MEANING_DOOR ||
            mw_node_tile_meaning(node, cell) == MW_MEANING_DOOR)
            return covered;
        /* A shelf may stand before a secret door, but a wall over it is the end of it. */
        covered |= layer->shown && mw_node_tile_traits(node, layer, cell)->joins == MW_NETWORK_WALL;
    }
    return was_door(node, repaint);
}

static void
remove_doors(MwNode *node, MwPoint at)
{
    g_autoptr(GPtrArray) features =
        mw_feature_index_find(node->features, (MwRect){at.x, at.y, 1, 1});
    MwPoint cell;

    for (guint i = 0; i < features->len; i++)
        if (mw_feature_kind(features->pdata[i]) == MW_FEATURE_DOOR &&
            mw_feature_cell(features->pdata[i], &cell) && mw_points_equal(cell, at))
            mw_campaign_remove_feature(node->campaign, node->id, mw_feature_id(features->pdata[i]));
}

void
mw_campaign_remove_lost_doors(MwCampaign *campaign)
{
    for (guint i = 0; i < campaign->repainted_doors->len; i++) {
        const MwRepaintedDoor *repaint =
            &g_array_index(campaign->repainted_doors, MwRepaintedDoor, i);
        MwNode *node = mw_campaign_node(campaign, repaint->plane->key.scope);

        if (node && has_lost_door(node, repaint))
            remove_doors(node, repaint->at);
    }
    g_array_set_size(campaign->repainted_doors, 0);
}
