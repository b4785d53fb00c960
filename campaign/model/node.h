/* A node's records, cached in a form that suits work on its cells. */
#pragma once

#include "state.h"

#include <mapwright/collisions.h>

/* How deep nodes, and groups of layers, may nest. */
#define MW_MAX_NESTING 256

typedef struct {
    MwSlot *paint;
    const char *id;
    JsonObject *record;
    MwMeaning meaning;
    gboolean holds_tiles, holds_picture, shown, locked;
    /* The cells that its picture lies on; all of them, unless its record says. */
    MwRect covered;
    /* Whether the rules go by its meanings, as they do by a hidden layer of walls. */
    gboolean counts;
    MwLayerCollides collides;
} MwNodeLayer;

typedef struct MwNodeCollisions MwNodeCollisions;

/* It stays at its address for good, but after a change to its node, layer or tile records it is
 * out of date until mw_campaign_node() is called again. */
typedef struct {
    MwCampaign *campaign;
    char *id;
    JsonObject *record;
    MwRect bounds;
    MwProjection projection;
    /* Of MwNodeLayer, bottom first. A group's layers follow it. */
    GArray *layers;
    MwSlot *links, *revealed, *sight;
    const MwFeatureIndex *features;
    /* What others have worked out from it, which is freed with it. */
    GData *caches;
    /* Private. */
    GHashTable *tile_rules;
    MwNodeCollisions *collisions;
} MwNode;

/* Returns the node with that id, which the campaign owns, or NULL. `id` may be NULL. */
MwNode *mw_campaign_node(MwCampaign *campaign, const char *id);

/* Like mw_campaign_node(), for an id or a name that only one node has, and with an error. */
MwNode *mw_campaign_find_node(MwCampaign *campaign, const char *word, GError **error);

/* Returns a string that the node's record owns, or NULL. */
static inline const char *
mw_node_text(const MwNode *node, const char *field)
{
    return mw_json_peek_string(node->record, field);
}

/* Returns NULL for a root. */
static inline MwNode *
mw_node_parent(const MwNode *node)
{
    return mw_campaign_node(node->campaign, mw_node_text(node, "parent"));
}

static inline gboolean
mw_node_is_outdoors(const MwNode *node)
{
    return g_strcmp0(mw_node_text(node, "kind"), "interior") != 0;
}

static inline MwNodeLayer *
mw_node_layer(const MwNode *node, guint index)
{
    return &g_array_index(node->layers, MwNodeLayer, index);
}

/* Fails with MW_ERROR_INVALID_INPUT unless the cell is in the node. */
gboolean mw_node_check_point(const MwNode *node, MwPoint at, GError **error);

/* Returns what a tile means in a node. */
MwMeaning mw_node_tile_meaning(MwNode *node, MwCell cell);

/* Returns what a cell means: what its topmost tile with a meaning does, or wall if it is marked as
 * blocked. */
MwMeaning mw_node_meaning(MwNode *node, MwPoint at);

/* Returns what a tile does on a layer. The node owns it, until its records change. */
const MwTraits *mw_node_tile_traits(MwNode *node, const MwNodeLayer *layer, MwCell cell);

/* Returns what a cell does: what the tile that gives it its meaning does, with the traits that any
 * tiles without a meaning state above that. */
MwTraits mw_node_traits(MwNode *node, MwPoint at);

/* Like those two, as if the cell had no trap: no tile that is hidden until found, besides a door.
 */
MwMeaning mw_node_bare_meaning(MwNode *node, MwPoint at);
MwTraits mw_node_bare_traits(MwNode *node, MwPoint at);

/* Returns whether a visible layer has a tile there. */
gboolean mw_node_has_tile(const MwNode *node, MwPoint at);

/* Returns whether it has an image layer that is shown. */
gboolean mw_node_shows_picture(const MwNode *node);

/* Returns whether it shows a picture; or else has free walls and no tiles, as if one lay beneath.
 */
gboolean mw_node_is_picture(const MwNode *node);

/* Returns whether a cell has a tile, or lies on such a picture and so is open ground. */
gboolean mw_node_has_ground(const MwNode *node, MwPoint at);

/* Returns the cell nearest to `near` that can be stood on; in a node with none, the nearest cell.
 */
MwPoint mw_node_find_footing(MwNode *node, MwPoint near);

/* Returns where a party begins. */
MwPoint mw_node_start(MwNode *node);

/* Returns whether a cell is a point that players have yet to discover. */
gboolean mw_node_is_undiscovered(const MwNode *node, MwPoint at);

/* tree.c */

/* Returns the id of a node's parent, which its record owns, or NULL. */
const char *mw_campaign_parent(const MwCampaign *campaign, const char *id);

/* Returns how many nodes lie above a node, or MW_MAX_NESTING if they are that many or a cycle. */
int mw_campaign_depth(const MwCampaign *campaign, const char *id);

/* Returns a new array of the slots of the nodes below `top`, or of all for NULL. Each is followed
 * by those below it, and siblings go by name. */
GPtrArray *mw_campaign_descendants(const MwCampaign *campaign, const char *top);

/* Likewise for a node and those up to `depth` levels below it; if `top` is NULL, for every root. */
GPtrArray *mw_campaign_subtree(const MwCampaign *campaign, const char *top, gint64 depth);

/* Returns a new id for a node or marker that has never been used in the campaign. It is random,
 * so that it tells a player nothing. */
char *mw_campaign_new_id(MwCampaign *campaign, char prefix);

/* Removes the links of a node that lead to `target`. */
void mw_node_unlink(MwNode *node, const char *target);

/* spans.c */

/* Returns the cells that art with that span covers. */
MwRect mw_span_area(const MwNode *node, MwPoint at, int span);

/* Returns the square of the art that covers a cell by its `span`, or an empty rectangle. `anchor`
 * gets the cell that has its tile. */
MwRect mw_node_span_at(const MwNode *node, MwPoint at, MwPoint *anchor);

/* titles.c */

/* If `title` was made from the name `old`, as "Briar Keep (dungeon)" is, returns a new one that is
 * made from `name`; otherwise NULL. `title` and `name` may be NULL. */
char *mw_title_follow(const char *title, const char *old, const char *name);

/* Has the nodes and sites below a node whose titles were made from its `old` name follow its
 * present one. */
void mw_node_retitle_below(MwNode *node, const char *old);
