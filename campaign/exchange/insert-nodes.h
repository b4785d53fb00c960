/* Brings generated or imported nodes into a campaign. */
#pragma once

#include "campaign/model/node.h"

typedef void (*MwDeltaFunc)(const MwDelta *delta, gpointer user);

/* Nodes from mw_bundle_pack() on their way in. */
typedef struct {
    const MwCampaign *nodes;
    JsonArray *warnings;
    /* The rest is set only if they revise the `node`, rather than take its place. The first calls
     * `func` for each edit in the campaign's `history`. */
    void (*replay)(gpointer history, MwDeltaFunc func, gpointer user);
    gpointer history;
    /* Of JsonObject: the {features, story} of each file that theirs may have been made from. */
    const GPtrArray *versions;
} MwImport;

/* Adds them where the `parent`, `at`, `node`, `site` and `name` of `params` say. Returns the top
 * node, which the campaign owns, or NULL. */
MwNode *mw_campaign_insert_nodes(MwCampaign *campaign, const MwImport *import, JsonObject *params,
                                 GError **error);
