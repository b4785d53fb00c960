/* What the travellers see now. */
#include "play.h"

void
mw_campaign_find_sight(MwCampaign *campaign)
{
    g_autoptr(GPtrArray) planes = mw_campaign_list(campaign, MW_TABLE_SIGHT, NULL);
    g_autoptr(GArray) all = mw_campaign_travellers(campaign);

    for (guint i = 0; i < planes->len; i++)
        mw_slot_clear(planes->pdata[i]);
    for (guint i = 0; i < all->len; i++) {
        MwPlace place = g_array_index(all, MwTraveller, i).place;
        int radius = mw_node_sight(place.node);
        MwRect square = {-radius, -radius, 2 * radius + 1, 2 * radius + 1};

        MW_FOR_CELLS (off, square) {
            MwPoint at = {place.at.x + off.x, place.at.y + off.y};

            if (off.x * off.x + off.y * off.y <= radius * radius &&
                mw_rect_contains(place.node->bounds, at))
                mw_plane_set(place.node->sight, at, 1);
        }
    }
}

void
mw_campaign_look(MwCampaign *campaign)
{
    mw_campaign_find_sight(campaign);
}
