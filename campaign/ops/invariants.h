/* What holds after every change. */
#pragma once

#include "campaign/model/node.h"

/* invariants.c */

/* Restores what must always hold, where the change may have broken it: nothing belongs to, lies
 * outside of or leads to a node or layer that is not there, no door feature outlasts its tile, and
 * the party stands somewhere. */
void mw_campaign_restore_invariants(MwCampaign *campaign);

/* Removes the layers, tiles, cells, features, links and entries of a node. */
void mw_campaign_empty_node(MwCampaign *campaign, const char *id);

/* Removes whatever of a node lies outside its bounds. */
void mw_node_crop(MwNode *node);

/* Cuts a feature's record to its node's bounds, if it has a node. */
void mw_campaign_crop_feature(MwCampaign *campaign, MwKey key);

/* lost-doors.c */

/* Removes the door features whose tiles have been erased or painted over. */
void mw_campaign_remove_lost_doors(MwCampaign *campaign);

/* feature-ids.c */

/* The last step of a change. Where it has brought features with the same id into one place, the
 * newcomers get other ids, and `warnings` says so unless it is NULL. Fails with MW_ERROR_LIMIT if a
 * node has too many features. */
gboolean mw_campaign_finish_change(MwCampaign *campaign, JsonArray *warnings, GError **error);
