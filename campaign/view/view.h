/* What clients are told of a campaign. */
#pragma once

#include "campaign/model/node.h"

/* delta-json.c */

/* Returns the new texts of the JSON lists of the items that tell `delta`; docs/campaigns.md has
 * their form. There is one list unless it would be very long. What has not changed is left out. */
GPtrArray *mw_delta_to_json(const MwCampaign *campaign, const MwDelta *delta);

/* Appends the `palette` and `rows` members for what a plane holds in `area`, or in all of it. */
void mw_plane_to_json(GString *out, const MwSlot *plane, MwRect area);

/* describe.c: each appends the members of a result. */

void mw_campaign_describe(GString *out, const MwCampaign *campaign);
void mw_node_describe(GString *out, MwNode *node, MwRect area);

/* Appends `blocked` and `fences`. */
void mw_node_describe_blocked(GString *out, MwNode *node, MwRect area);

/* Appends an object of the records that have `scope`, by name. */
void mw_campaign_describe_scope(GString *out, const MwCampaign *campaign, MwTable table,
                                const char *scope);

/* players.c */

/* What players may know, kept as a campaign of its own. They are answered from that alone. */
typedef struct MwView MwView;

/* Returns a new view of `campaign`, which must outlive it. */
MwView *mw_view_new(MwCampaign *campaign);
void mw_view_free(MwView *view);

/* Returns the campaign as players know it, which the view owns. */
MwCampaign *mw_view_campaign(const MwView *view);

/* Follows a change that has been kept. Returns a new delta of the view's own campaign, which is
 * empty if nothing has changed for players. */
MwDelta *mw_view_follow(MwView *view, const MwDelta *delta);

/* seen-cells.c */

/* Stores what players see of a cell in `cells`, which has room for each layer of `node`: the tile
 * that belongs on that layer, or 0. `node` and the symbols are the real campaign's, which may gain
 * some. */
void mw_view_layers_at(MwView *view, MwNode *node, MwPoint at, MwCell *cells);
