/* What a generator is told of the place that it fills, and what its map then changes there. */
#pragma once

#include "campaign/model/sites.h"

/* Returns a new {parent, site, guide, guideFeatures, around} for the place that the `node`,
 * `parent` and `at` of `params` name, or NULL. `site` is as mw_site_write() has it, `guide` and
 * `guideFeatures` show the parent's land, and `around` is from mw_node_surroundings(). */
JsonObject *mw_campaign_survey(MwCampaign *campaign, JsonObject *params, GError **error);

/* Gives the block of its parent that leads to `child` the ground that the child shows. */
void mw_node_repaint_block(MwNode *child);

/* Returns a new place for a party that begins in `top`. In a world that is beside its first town.
 */
JsonObject *mw_node_new_beginning(MwNode *top, const GPtrArray *ids);
