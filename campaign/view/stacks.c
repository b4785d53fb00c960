/* A cell's tiles as a list, which can be changed without touching the campaign. */
#include "seen.h"

#include <mapwright/draw.h>

void
mw_stack_read(MwNode *node, MwPoint at, GArray *stack)
{
    g_array_set_size(stack, 0);
    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        MwCell cell = layer->shown ? mw_plane_get(layer->paint, at) : 0;

        if (!cell)
            continue;

        MwSeenTile tile = {{mw_campaign_name(node->campaign, cell), cell & MW_CELL_FLAGS},
                           mw_node_tile_meaning(node, cell),
                           mw_node_tile_traits(node, &(MwNodeLayer){0}, cell),
                           i};

        if (layer->meaning && tile.meaning != MW_MEANING_DOOR && !tile.traits->hidden_until_found) {
            tile.meaning = layer->meaning;
            tile.traits = mw_node_tile_traits(node, layer, cell);
        }
        g_array_append_val(stack, tile);
    }
}

void
mw_stack_add_pictures(GArray *stack, const MwNode *node)
{
    for (guint i = 0, count = 0, place = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);

        if (!layer->shown || !layer->holds_picture)
            continue;

        g_autofree char *name = g_strdup_printf(MW_PICTURE_TILE "%u", count++);
        MwSeenTile tile = {
            {g_intern_string(name)}, MW_MEANING_NONE, mw_meaning_traits(MW_MEANING_NONE), i};

        while (place < stack->len && mw_stack_tile(stack, place)->layer <= i)
            place++;
        g_array_insert_val(stack, place, tile);
    }
}

int
mw_stack_find(const GArray *stack, MwMeaning meaning)
{
    int index = (int)stack->len - 1;

    while (index >= 0 && mw_stack_tile(stack, index)->meaning != meaning)
        index--;
    return index;
}

int
mw_stack_subject(const GArray *stack)
{
    int index = (int)stack->len - 1;

    while (index > 0 &&
           mw_catalog_flag(mw_catalog_find(mw_stack_tile(stack, index)->piece.name), "overlay"))
        index--;
    return index;
}
