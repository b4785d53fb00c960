/* Keeps the records of how the party last saw each door. */
#pragma once

#include "campaign/model/doors.h"

/* Has the party remember a door as it now is. Only one that has been `tried` shows its lock. */
void mw_door_remember(MwNode *node, JsonObject *door, MwPoint at, gboolean tried);

/* Likewise for the doors that the change under way has shown to players, in sight or not. */
void mw_campaign_remember_shown_doors(MwCampaign *campaign);

/* Likewise for the doors that are lines and lie beside one of `cells`. */
void mw_node_remember_free_doors(MwNode *node, const MwGrid *cells);
