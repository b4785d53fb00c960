/* Nodes as places in their parents: the cells that lead to them, and sites with no map yet. */
#pragma once

#include "node.h"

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

/* Returns whether a site's record, which may be NULL, is that of a stretch of land. */
gboolean mw_site_is_region(JsonObject *site);

/* Returns the way that a link on this cell leads. */
MwWay mw_node_way_at(MwNode *node, MwPoint at);

/* Returns a new {parent, site}, from which a worker generates the site. */
JsonObject *mw_site_new_place(const MwSlot *site);
