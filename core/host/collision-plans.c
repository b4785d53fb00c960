#include "collision-plans.h"

#include <mapwright/collisions.h>
#include <mapwright/stage.h>

static gboolean
is_staged(const MwMap *map, const MwLayer *layer)
{
    const MwStage *stage = map->stage;

    return stage && (layer == stage->fog || layer == stage->exits || layer == stage->tokens);
}

/* Adds those of the map's layers that play has added, or those that it has not. */
static void
pick_layers(GPtrArray *layers, const MwMap *map, gboolean staged)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (is_staged(map, map->layers->pdata[i]) == staged)
            g_ptr_array_add(layers, map->layers->pdata[i]);
}

/* Returns a new layer in the palette of `map`, or NULL. `marked` is the map with its hidden layers.
 */
static MwLayer *
draw_plan(MwMap *map, const MwMap *marked)
{
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    MwMap bare = *marked;

    pick_layers(layers, marked, FALSE);
    bare.layers = layers;

    g_autoptr(MwCollisions) collisions = map->tilesets->len ? mw_map_collisions(&bare) : NULL;

    if (!collisions || collisions->has_meanings)
        return NULL;

    g_autoptr(MwMap) flat = mw_map_flatten(&bare, MW_FLATTEN_LOOKS);
    g_autofree MwCell *known = g_new0(MwCell, flat->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(((const MwLayer *)flat->layers->pdata[0])->cells);
    MwLayer *layer = mw_layer_new(MW_LAYER_TILES, "Tiles");

    while (mw_grid_next(&it))
        mw_grid_set(layer->cells, it.x, it.y, mw_map_name_cell(map, flat, layer, it.cell, known));
    return layer;
}

GPtrArray *
mw_context_draft_plans(MwRequestContext *context, const MwOutputs *outputs)
{
    GPtrArray *maps = g_ptr_array_new();

    g_ptr_array_extend(maps, context->maps, NULL, NULL);
    for (guint i = 0; i < maps->len; i++) {
        MwMap *map = maps->pdata[i];
        MwLayer *layer = draw_plan(map, context->for_players
                                            ? outputs->for_table(context, map, outputs->user, NULL)
                                            : map);

        if (!layer)
            continue;

        /* It borrows all else. */
        MwMap *plan = g_memdup2(map, sizeof *map);

        plan->setting = map->setting ? map->setting : MW_SETTING_OPEN_AIR;
        plan->tilesets = g_ptr_array_new();
        plan->layers = g_ptr_array_new();
        g_ptr_array_add(plan->layers, layer);
        pick_layers(plan->layers, map, TRUE);
        context->maps->pdata[i] = plan;
    }
    return maps;
}

void
mw_context_restore_maps(MwRequestContext *context, GPtrArray *maps)
{
    for (guint i = 0; i < maps->len; i++) {
        MwMap *plan = context->maps->pdata[i];

        if (plan == maps->pdata[i])
            continue;
        mw_layer_free(plan->layers->pdata[0]);
        g_ptr_array_unref(plan->layers);
        g_ptr_array_unref(plan->tilesets);
        context->maps->pdata[i] = maps->pdata[i];
        /* Its name may have been set anew. */
        ((MwMap *)maps->pdata[i])->name = plan->name;
        g_free(plan);
    }
    g_ptr_array_unref(maps);
}
