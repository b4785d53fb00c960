/* A node's features as a map has them. Most are records of their own, but a creature is kept as a
 * marker, so that it can move and be shown. That has the feature as it came in its `feature`. */
#pragma once

#include "node.h"

/* features.c */

/* Returns a new reference to the node's feature with that id, or NULL. `id` may be NULL. */
JsonObject *mw_campaign_get_feature(MwCampaign *campaign, const char *node, const char *id);

/* Returns a new array with a reference to each of a node's features. */
GPtrArray *mw_campaign_list_features(MwCampaign *campaign, const char *node);

/* Adds or replaces a feature that has passed mw_feature_check(), and takes a reference to it. */
void mw_campaign_put_feature(MwCampaign *campaign, const char *node, JsonObject *feature);

void mw_campaign_remove_feature(MwCampaign *campaign, const char *node, const char *id);

/* Gives a feature an id that is free. Doors that name it as their key do not follow. */
void mw_campaign_rename_feature(MwCampaign *campaign, const char *node, const char *id,
                                const char *new_id);

/* Returns a new feature for the creature that a marker stands for, or NULL if it stands for none.
 */
JsonObject *mw_marker_to_feature(JsonObject *marker);

/* Fails with MW_ERROR_LIMIT if a node has more features or room cells than a map may. */
gboolean mw_campaign_check_feature_limits(MwCampaign *campaign, const char *node, GError **error);

/* Returns whether all of a feature is in an area, as one that has no place is. */
gboolean mw_feature_lies_within(JsonObject *feature, MwRect area);

/* Returns whether two features have the same cell, rects and points. Either may be NULL. */
gboolean mw_features_share_place(JsonObject *a, JsonObject *b);

/* floors.c */

/* Returns the ids of the floors of the place that a node is part of, from the top. An interior and
 * the interiors within it are one place. The array lasts until a node's record changes. */
const GPtrArray *mw_campaign_floors(MwCampaign *campaign, const char *node);

/* Returns the id of the floor of a node's place that has a feature with that id, or NULL. */
const char *mw_campaign_find_feature_floor(MwCampaign *campaign, const char *node, const char *id);
