/* A node as it lies on the table: fog, exits and tokens become layers, which any renderer can draw.
 */
#include "play.h"

#define MAX_FOGGED_CELLS (1 << 24)
#define SEE_THROUGH 0.55

static void
lay_fog(MwMap *map, MwNode *node, double opacity)
{
    MwLayer *layer = mw_map_add_layer(map, MW_LAYER_TILES, "fog");
    g_autoptr(MwGrid) frontier = mw_fog_frontier(node);
    MwCell fog = mw_map_named_cell(map, "fog");
    MwCell lighter = mw_map_named_cell(map, "fog-frontier");

    layer->opacity = opacity;
    MW_FOR_CELLS (at, node->bounds)
        if (!mw_plane_get(node->revealed, at))
            mw_grid_set(layer->cells, at.x, at.y,
                        mw_grid_get(frontier, at.x, at.y) ? lighter : fog);
}

gboolean
mw_stage_node(MwMap *map, MwNode *node, JsonObject *stage, gboolean can_blend, GError **error)
{
    JsonArray *tokens = mw_json_peek_array(stage, "tokens");
    gboolean blind = mw_json_peek_bool(stage, "blind", TRUE);

    if ((gint64)node->bounds.width * node->bounds.height > MAX_FOGGED_CELLS)
        return mw_fail(error, MW_ERROR_LIMIT, "a map of more than %d cells cannot be drawn in play",
                       MAX_FOGGED_CELLS);
    /* The players' node has none of the details that state it. */
    if (blind && map->tilesets->len) {
        map->tile_width = ((const MwTileset *)map->tilesets->pdata[0])->tile_width;
        map->tile_height = ((const MwTileset *)map->tilesets->pdata[0])->tile_height;
    }
    if (blind || can_blend)
        lay_fog(map, node, blind ? 1 : SEE_THROUGH);

    MwGrid *exits = mw_map_add_layer(map, MW_LAYER_TILES, "exits")->cells;
    MwGrid *others = mw_map_add_layer(map, MW_LAYER_TILES, "tokens")->cells;

    for (guint i = 0; i < mw_json_length(tokens); i++) {
        JsonObject *token = json_array_get_object_element(tokens, i);
        const char *tile = mw_json_peek_string(token, "tile");
        MwPoint at = mw_record_point(token);

        mw_grid_set(g_str_has_prefix(tile, "exit-") ? exits : others, at.x, at.y,
                    mw_map_named_cell(map, tile));
    }
    return TRUE;
}
