/* Fuses layers whose names share a key, where that changes neither the picture nor the game. */
#include "draw.h"

#include <string.h>

/* What the engine reads in a layer's name. */
static const char *const traits[] = {
    "collisions", "change-points", "over-player", "below-player", "respawn-area", "pathfinder",
};

/* Returns a new string that layers share if they may be fused; NULL if no key matches. */
static char *
kinship(const MwLayer *layer, JsonArray *keys)
{
    guint bits = 0;

    for (guint i = 0; i < G_N_ELEMENTS(traits); i++)
        bits |= (guint)(strstr(layer->name, traits[i]) != NULL) << i;
    for (guint i = 0; i < mw_json_length(keys); i++)
        if (strstr(layer->name, json_array_get_string_element(keys, i)))
            return g_strdup_printf("%u %u %d %a %a %a %d,%d,%d,%d", i, bits, layer->meaning,
                                   layer->opacity, layer->offset_x, layer->offset_y, layer->tint.r,
                                   layer->tint.g, layer->tint.b, layer->tint.a);
    return NULL;
}

/* `heights` has, for each cell, one more than the index of the top layer that fills it. */
static guint
lowest_index(const MwLayer *layer, const MwGrid *heights)
{
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);
    guint lowest = 0;

    while (mw_grid_next(&it))
        lowest = MAX(lowest, mw_grid_get(heights, it.x, it.y));
    return lowest;
}

static void
raise_heights(const MwLayer *layer, MwGrid *heights, guint index)
{
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

    while (mw_grid_next(&it))
        mw_grid_set(heights, it.x, it.y, index + 1);
}

static void
absorb(MwLayer *host, const MwLayer *layer)
{
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

    while (mw_grid_next(&it))
        mw_grid_set(host->cells, it.x, it.y, it.cell);
    for (guint i = 0; i < layer->properties->len; i++) {
        const MwProperty *property = layer->properties->pdata[i];

        if (is_link_property(property))
            mw_properties_add(host->properties, property->name, property->type,
                              json_node_copy(property->value));
    }
    if (g_str_has_prefix(host->name, "merge-"))
        return;

    g_autofree char *name = g_strconcat("merge-", host->name, NULL);

    mw_set_string(&host->name, name);
    mw_properties_remove(host->properties, "quantity");
}

void
fuse_layers(Drawing *drawing)
{
    JsonArray *keys = mw_json_peek_array(drawing->options, "autoMergeLayersByKeys");
    GPtrArray *layers = drawing->canvas.map->layers;

    if (!mw_json_length(keys))
        return;

    g_autoptr(MwGrid) heights = mw_grid_new();
    /* The indexes, rising, of the layers that were kept of each kinship. */
    g_autoptr(GHashTable) hosts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    gsize count;
    g_autofree MwLayer **all = (MwLayer **)g_ptr_array_steal(layers, &count);

    for (gsize i = 0; i < count; i++) {
        g_autofree char *kin = kinship(all[i], keys);
        guint lowest = lowest_index(all[i], heights);
        guint index = layers->len;

        if (kin && !g_hash_table_contains(hosts, kin))
            g_hash_table_insert(hosts, g_strdup(kin), g_array_new(FALSE, FALSE, sizeof(guint)));

        GArray *kept = kin ? g_hash_table_lookup(hosts, kin) : NULL;

        for (guint j = kept ? kept->len : 0; j-- > 0 && g_array_index(kept, guint, j) >= lowest;)
            index = g_array_index(kept, guint, j);
        raise_heights(all[i], heights, index);
        if (index < layers->len) {
            absorb(layers->pdata[index], all[i]);
            mw_layer_free(all[i]);
            continue;
        }
        g_ptr_array_add(layers, all[i]);
        if (kept)
            g_array_append_val(kept, index);
    }
}
