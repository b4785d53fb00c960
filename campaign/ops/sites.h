/* Nodes as places in their parents: sites that have no map yet, and what a generator is told of the
 * place that it fills. */
#pragma once

#include "campaign/model/node.h"

/* In a bundle, what a link back to the top node's parent leads to. */
#define MW_BUNDLE_PARENT "parent"

/* The warning about a link that leads nowhere, given its target. */
#define MW_LINK_DROPPED "the link to \"%s\" was dropped, as that map is not here"

/* blocks.c */

/* Cells of a parent that lead to one child; with a `link` of 0, all of `box`. */
typedef struct {
    MwNode *parent;
    MwCell link;
    /* Empty if there are none. */
    MwRect box;
    /* One of them. */
    MwPoint cell;
} MwBlock;

/* Return all that lead to the child, and those that touch a linked cell and lead where it does. */
MwBlock mw_block_find(MwNode *parent, const char *child);
MwBlock mw_block_around(MwNode *parent, MwPoint at);

gboolean mw_block_has(const MwBlock *block, MwPoint at);

/* sites.c */

/* Returns whether a link of the node `id` may lead to `target`: a node, or one of its own sites. */
gboolean mw_campaign_leads(const MwCampaign *campaign, const char *id, const char *target);

/* Returns the slot of the node's site that `word` names by id, by title or by X,Y; or NULL. */
const MwSlot *mw_node_find_site(const MwNode *node, const char *word, GError **error);

/* Returns the way that a link on this cell leads. */
MwWay mw_node_way_at(MwNode *node, MwPoint at);

/* Returns a new {parent, site}, from which a worker generates the site. */
JsonObject *mw_site_new_place(const MwSlot *site);

/* Returns a new {parent, site, guide} for the place that the `node`, `parent` and `at` of `params`
 * name, or NULL. `site` is as mw_site_write() has it, and `guide` shows the parent's land. */
JsonObject *mw_campaign_survey(MwCampaign *campaign, JsonObject *params, GError **error);

/* Gives the block of its parent that leads to `child` the ground that the child shows. */
void mw_node_repaint_block(MwNode *child);

/* Returns a new place for a party that begins in `top`. In a world that is beside its first town.
 */
JsonObject *mw_node_new_beginning(MwNode *top, const GPtrArray *ids);
