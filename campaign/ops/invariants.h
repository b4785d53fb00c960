/* What holds after every change. */
#pragma once

#include "campaign/model/node.h"

/* Restores what must always hold, where the change may have broken it: nothing belongs to, lies
 * outside of or leads to a node or layer that is not there, and the party stands somewhere. */
void mw_campaign_restore_invariants(MwCampaign *campaign);

/* Removes the layers, tiles, cells, links and entries of a node. */
void mw_campaign_empty_node(MwCampaign *campaign, const char *id);

/* Removes whatever of a node lies outside its bounds. */
void mw_node_crop(MwNode *node);
