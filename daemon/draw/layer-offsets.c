#include "layer-offsets.h"

static const MwNodeLayer *
find_layer(const MwNode *node, const char *id)
{
    for (guint i = 0; id && i < node->layers->len; i++)
        if (g_str_equal(mw_node_layer(node, i)->id, id))
            return mw_node_layer(node, i);
    return NULL;
}

static MwVertex
own_offset(const NodeArt *art, const MwNodeLayer *layer)
{
    for (guint i = 0; i < art->map->layers->len; i++) {
        const MwLayer *stored = art->map->layers->pdata[i];

        if (g_str_equal(stored->key, layer->id))
            return (MwVertex){stored->offset_x, stored->offset_y};
    }
    return (MwVertex){0};
}

/* With those of the groups around it. */
static MwVertex
whole_offset(const NodeArt *art, const MwNode *node, const MwNodeLayer *layer)
{
    MwVertex sum = {0};

    for (; layer; layer = find_layer(node, mw_json_peek_string(layer->record, "group"))) {
        MwVertex own = own_offset(art, layer);

        sum = (MwVertex){sum.x + own.x, sum.y + own.y};
    }
    return sum;
}

void
layer_offsets_apply(MwMap *map, const NodeArt *art, const MwNode *node)
{
    for (guint i = 0; i < node->layers->len; i++) {
        MwLayer *layer = map->layers->pdata[i];
        MwVertex offset = own_offset(art, mw_node_layer(node, i));

        layer->offset_x = offset.x;
        layer->offset_y = offset.y;
    }
}

/* Puts each of a cell's tiles on the added layer that stands for its true one. `stack` is what
 * mw_view_layers_at() gave. */
static void
lift_cell(MwMap *map, const MwNode *seen, const MwNode *truth, MwPoint at, const MwCell *stack)
{
    MwLayer **layers = (MwLayer **)map->layers->pdata;
    guint next = 0;

    for (guint i = 0; i < seen->layers->len; i++) {
        MwCell cell = mw_grid_get(layers[i]->cells, at.x, at.y);
        guint found = next;

        if (!cell)
            continue;
        while (found < truth->layers->len &&
               !(stack[found] && g_str_equal(mw_campaign_name(truth->campaign, stack[found]),
                                             mw_campaign_name(seen->campaign, cell))))
            found++;
        found = MIN(found < truth->layers->len ? found : next, truth->layers->len - 1);
        mw_grid_set(layers[seen->layers->len + found]->cells, at.x, at.y, cell);
        next = found + 1;
    }
}

void
layer_offsets_apply_for_players(MwMap *map, const NodeArt *art, const MwNode *seen, MwNode *truth,
                                MwView *view)
{
    if (!art->map->layers->len || !truth->layers->len)
        return;

    g_autofree MwCell *stack = g_new(MwCell, truth->layers->len);
    g_auto(MwGridIter) it = mw_grid_iter(seen->revealed->cells);

    for (guint i = 0; i < seen->layers->len; i++)
        ((MwLayer *)map->layers->pdata[i])->visible = FALSE;
    for (guint i = 0; i < truth->layers->len; i++) {
        MwLayer *layer = mw_map_add_layer(map, MW_LAYER_TILES, "");
        MwVertex offset = whole_offset(art, truth, mw_node_layer(truth, i));

        layer->offset_x = offset.x;
        layer->offset_y = offset.y;
    }
    while (mw_grid_next(&it)) {
        mw_view_layers_at(view, truth, (MwPoint){it.x, it.y}, stack);
        lift_cell(map, seen, truth, (MwPoint){it.x, it.y}, stack);
    }
}

JsonObject *
layer_offsets_write(const NodeArt *art, const MwNode *node)
{
    JsonObject *offsets = json_object_new();

    for (guint i = 0; i < node->layers->len; i++) {
        MwVertex offset = whole_offset(art, node, mw_node_layer(node, i));

        if (offset.x == 0 && offset.y == 0)
            continue;

        JsonObject *entry = mw_json_add_object(offsets, mw_node_layer(node, i)->id);

        json_object_set_double_member(entry, "x", offset.x);
        json_object_set_double_member(entry, "y", offset.y);
    }
    return offsets;
}
