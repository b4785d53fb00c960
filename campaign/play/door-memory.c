#include "door-memory.h"
#include "doorways.h"
#include "free-walls.h"

#include <mapwright/walking.h>

void
mw_door_remember(MwNode *node, JsonObject *door, MwPoint at, gboolean tried)
{
    const char *state = mw_door_state(node, door, at);
    const char *known = mw_door_remembered_state(node, door, at);

    if (g_str_equal(state, "locked") && !tried && !g_str_equal(known, "locked"))
        state = "closed";
    if (g_str_equal(state, known) || mw_door_is_secret(node, door, at))
        return;

    g_autofree char *name = mw_door_place_name(door, at);
    MwKey key = MW_KEY(REMEMBERED, node->id, name);

    if (g_str_equal(state, mw_door_default_state(node, door, at)))
        mw_campaign_put(node->campaign, key, NULL);
    else
        mw_campaign_put_member(node->campaign, key, "state", mw_json_string(state));
}

void
mw_node_remember_free_doors(MwNode *node, const MwGrid *cells)
{
    const GArray *doors = mw_free_doors(node);

    for (guint i = 0; doors && i < doors->len; i++) {
        const MwFreeDoor *door = &g_array_index(doors, MwFreeDoor, i);
        const MwPoint *sides = door->sides;

        if (mw_grid_get(cells, sides[0].x, sides[0].y) ||
            mw_grid_get(cells, sides[1].x, sides[1].y))
            mw_door_remember(node, door->feature, sides[0], FALSE);
    }
}

static void
remember_revealed_doors(MwNode *node)
{
    const MwSlot *revealed = node->revealed;
    g_autoptr(MwGrid) fresh = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(revealed->written);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};

        if (mw_grid_get(revealed->old, at.x, at.y) || !mw_plane_get(revealed, at))
            continue;
        if (node->features->lines)
            mw_grid_set(fresh, at.x, at.y, 1);
        if (mw_grid_get(node->features->doors, at.x, at.y))
            mw_door_remember(node, mw_node_feature_at(node, at, MW_FEATURE_DOOR), at, FALSE);
    }
    mw_node_remember_free_doors(node, fresh);
}

void
mw_campaign_remember_shown_doors(MwCampaign *campaign)
{
    for (guint i = 0, count = campaign->touched->len; i < count; i++) {
        const MwSlot *slot = campaign->touched->pdata[i];
        gboolean refogged = slot->key.table == MW_TABLE_REVEALED;
        gboolean was_secret = slot->key.table == MW_TABLE_FEATURES && slot->record &&
                              mw_feature_is_secret(slot->before);
        MwNode *node = refogged || was_secret ? mw_campaign_node(campaign, slot->key.scope) : NULL;

        if (node && was_secret)
            mw_door_remember(node, slot->record, mw_record_point(slot->record), FALSE);
        else if (node && node->features->count)
            remember_revealed_doors(node);
    }
}
