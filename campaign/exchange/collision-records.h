/* A map's collisions into a node's records, and the GM's changes back into the map. */
#pragma once

#include "campaign/model/collisions.h"

/* Adds to the node `id`, whose `record` is not yet shared, and to its layers and tiles. `cells` has
 * the campaign's cell for each palette entry. Fails if the shapes pass their limit. */
gboolean mw_campaign_pack_collisions(MwCampaign *campaign, const char *id, JsonObject *record,
                                     const MwMap *map, const MwCell *cells, GError **error);

/* Adds `guessedStart` to the details of a game's map that states no start. Returns that object,
 * which `rest` owns, or NULL. */
JsonObject *mw_details_guess_start(JsonObject *rest, const MwMap *map);

/* Makes `map`, which has a layer for each of the node's, block as the node does. That takes out the
 * layer which stands for collision objects, and changes those. */
void mw_map_unpack_collisions(MwMap *map, const MwNode *node);
