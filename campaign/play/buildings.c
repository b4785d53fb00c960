/* Outdoors, a building shows whole as soon as a part of it is seen. An undiscovered point does not,
 * since its outline would give it away; but a roof does, since it shows in any case. */
#include "campaign/model/roofs.h"
#include "play.h"

#include <mapwright/search.h>

static gboolean
leads_indoors(const MwNode *node, MwCell link)
{
    const char *id = mw_campaign_name(node->campaign, link);
    const MwNode *target = mw_campaign_node(node->campaign, id);
    JsonObject *site = mw_campaign_get(node->campaign, MW_KEY(SITES, node->id, id));

    return target ? !mw_node_is_outdoors(target) : site && !mw_site_is_region(site);
}

static void
reveal_block(const MwBlock *block)
{
    MW_FOR_CELLS (at, block->box)
        if (mw_block_has(block, at))
            mw_fog_set_cell(block->parent, at, TRUE);
}

static void
reveal_linked(MwNode *node, MwPoint at)
{
    MwBlock block = mw_block_around(node, at);

    if ((gint64)block.box.width * block.box.height <= MW_LARGEST_BUILDING &&
        !mw_node_is_undiscovered(node, (MwPoint){block.box.x, block.box.y}))
        reveal_block(&block);
}

/* A building from a tileset: solid tiles side by side, and the roof on the layers above them. */
typedef struct {
    MwNode *node;
    guint lowest;
    MwGrid *cells;
} Structure;

static gboolean
has_part(const Structure *structure, guint index, MwPoint at)
{
    MwNode *node = structure->node;
    const MwNodeLayer *layer = mw_node_layer(node, index);
    MwCell cell = layer->shown ? mw_plane_get(layer->paint, at) : 0;
    const MwTraits *traits = cell ? mw_node_tile_traits(node, layer, cell) : NULL;

    return traits && !traits->hidden_until_found &&
           (traits->blocks_sight ||
            (index > structure->lowest && !layer->meaning && !mw_node_tile_meaning(node, cell)));
}

static gboolean
take_part(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    const Structure *structure = user;
    MwNode *node = structure->node;

    if (mw_grid_get(structure->cells, at.x, at.y) ||
        mw_grid_count(structure->cells) > MW_LARGEST_BUILDING)
        return FALSE;
    for (guint i = structure->lowest; i < node->layers->len; i++) {
        if (has_part(structure, i, at) && !mw_node_is_undiscovered(node, at)) {
            mw_grid_set(structure->cells, at.x, at.y, 1);
            return TRUE;
        }
    }
    return FALSE;
}

/* Returns the lowest layer on which a tile of a tileset stops sight, or the number of layers. */
static guint
find_solid_layer(MwNode *node, MwPoint at)
{
    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        MwCell cell = layer->shown ? mw_plane_get(layer->paint, at) : 0;
        const MwTraits *traits = cell ? mw_node_tile_traits(node, layer, cell) : NULL;

        if (traits && traits->blocks_sight && !traits->hidden_until_found &&
            !mw_catalog_find(mw_campaign_name(node->campaign, cell)))
            return i;
    }
    return node->layers->len;
}

/* It must fill most of its bounds, since the walls of an open plan would show its rooms. */
static void
reveal_structure(MwNode *node, MwPoint at)
{
    guint lowest = find_solid_layer(node, at);

    if (lowest == node->layers->len)
        return;

    g_autoptr(MwGrid) cells = mw_grid_new();
    gsize count =
        mw_projection_flood(&node->projection, at, take_part, &(Structure){node, lowest, cells});
    MwRect box = mw_grid_bounds(cells);

    if (count > MW_LARGEST_BUILDING || 3 * count < 2 * (gsize)box.width * box.height)
        return;
    MW_FOR_CELLS (each, box)
        if (mw_grid_get(cells, each.x, each.y))
            mw_fog_set_cell(node, each, TRUE);
}

static gboolean
is_far_from_fog(const MwNode *node, MwPoint at)
{
    MW_FOR_AROUND (near, &node->projection, at)
        if (!mw_plane_get(node->revealed, near))
            return FALSE;
    return TRUE;
}

void
mw_fog_reveal_seen(MwNode *node, MwPoint at)
{
    mw_fog_set_cell(node, at, TRUE);
    /* Most of what a step shows was seen on the step before. */
    if (!mw_node_is_outdoors(node) || is_far_from_fog(node, at))
        return;

    g_autoptr(GArray) roof = mw_node_roof_cells(node, at);

    if (roof) {
        for (guint i = 0; i < roof->len; i++)
            mw_fog_set_cell(node, g_array_index(roof, MwPoint, i), TRUE);
        return;
    }

    MwCell link = mw_plane_get(node->links, at);
    MwPoint anchor;
    MwRect art = mw_node_span_at(node, at, &anchor);

    if (art.width && !mw_node_is_undiscovered(node, anchor))
        reveal_block(&(MwBlock){node, 0, art});
    else if (link && leads_indoors(node, link) && !mw_node_is_undiscovered(node, at))
        reveal_linked(node, at);
    reveal_structure(node, at);
}
