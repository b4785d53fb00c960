/* Small campaigns, for the tests of the journal and of undo. */
#pragma once

#include "campaign/ops/ops.h"
#include "unit.h"

/* Runs a list of ops, written with ' for ", and leaves the change open. */
static inline gboolean
try_ops(MwCampaign *campaign, const char *ops)
{
    g_autofree char *text = g_strdelimit(g_strconcat("[", ops, "]", NULL), "'", '"');
    g_autoptr(JsonNode) list = mw_json_parse(text, strlen(text), NULL);
    g_autoptr(JsonArray) said = json_array_new();

    ck_assert_ptr_nonnull(list);
    return mw_campaign_apply(campaign, json_node_get_array(list), NULL, said, said, NULL);
}

/* Ends the open change as a revision, and returns its new delta. */
static inline MwDelta *
commit(MwCampaign *campaign)
{
    MwDelta *delta = mw_campaign_delta(campaign);

    mw_campaign_keep(campaign);
    campaign->revision++;
    return delta;
}

static inline MwDelta *
edit(MwCampaign *campaign, const char *ops)
{
    ck_assert_msg(try_ops(campaign, ops), "refused: %s", ops);
    return commit(campaign);
}

/* Returns a new campaign whose node "a" has a floor, and a door with the feature "d" at 2,2. */
static inline MwCampaign *
new_campaign(void)
{
    MwCampaign *campaign = mw_campaign_new();

    g_ptr_array_unref(
        edit(campaign, "{'op':'node.create','id':'a','name':'A','width':8,'height':8},"
                       "{'op':'rect','node':'a','x':0,'y':0,'width':8,'height':8,'tile':'floor'},"
                       "{'op':'paint','node':'a','x':2,'y':2,'tile':'door'},"
                       "{'op':'feature.set','node':'a','id':'d','kind':'door','x':2,'y':2}"));
    return campaign;
}

static inline const char *
tile_at(MwCampaign *campaign, int x, int y)
{
    const MwSlot *ground = mw_node_layer(mw_campaign_node(campaign, "a"), 0)->paint;

    return mw_campaign_name(campaign, mw_plane_get(ground, (MwPoint){x, y}));
}

static inline JsonObject *
feature(const MwCampaign *campaign, const char *id)
{
    return mw_campaign_get(campaign, MW_KEY(FEATURES, "a", id));
}

/* Returns the new bytes of all that a campaign holds. */
static inline GBytes *
contents(const MwCampaign *campaign)
{
    g_autoptr(MwDelta) all = mw_campaign_snapshot(campaign);

    return mw_delta_encode(all);
}

static inline void
assert_contents(const MwCampaign *campaign, GBytes *expected)
{
    g_autoptr(GBytes) actual = contents(campaign);

    ck_assert(g_bytes_equal(actual, expected));
}
