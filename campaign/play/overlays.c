/* A node as it lies on the table. Fog, exits and tokens become layers, which any renderer or writer
 * can take; doors, sight and names go on the map's stage. */
#include "play.h"

#include <mapwright/draw.h>

#define MAX_FOGGED_CELLS (1 << 24)
/* How much of the map is hidden by the GM's fog, and by the tint of what is only remembered. */
#define SEE_THROUGH 0.62
#define REMEMBERED_BY_PLAYERS 0.5
#define REMEMBERED_BY_GM 0.34

static void
lay_fog(MwMap *map, MwNode *node, double opacity)
{
    MwLayer *layer = mw_map_add_layer(map, MW_LAYER_TILES, "fog");
    g_autoptr(MwGrid) frontier = mw_fog_frontier(node);
    MwCell fog = mw_map_named_cell(map, "fog");
    MwCell lighter = mw_map_named_cell(map, "fog-frontier");

    map->stage->fog = layer;
    layer->opacity = opacity;
    MW_FOR_CELLS (at, node->bounds)
        if (!mw_plane_get(node->revealed, at))
            mw_grid_set(layer->cells, at.x, at.y,
                        mw_grid_get(frontier, at.x, at.y) ? lighter : fog);
}

static void
dim_remembered(MwMap *map, const MwNode *node, double opacity)
{
    MwLayer *layer = map->stage->remembered;
    MwCell tint = mw_map_named_cell(map, "fog-remembered");
    g_auto(MwGridIter) it = mw_grid_iter(node->revealed->cells);

    layer->opacity = opacity;
    while (mw_grid_next(&it))
        if (!mw_grid_get(node->sight->cells, it.x, it.y))
            mw_grid_set(layer->cells, it.x, it.y, tint);
}

static void
show_features(MwMap *map, MwRect bounds)
{
    g_autoptr(GArray) areas = g_array_new(FALSE, FALSE, sizeof(MwRect));
    g_autofree MwCell *cells = g_new(MwCell, g_strv_length((char **)mw_feature_tile_names));

    for (guint i = 0; mw_feature_tile_names[i]; i++)
        cells[i] = mw_map_named_cell(map, mw_feature_tile_names[i]);
    g_array_append_val(areas, bounds);
    mw_stage_show_features(map, areas, map->features, cells);
}

static void
lay_tokens(MwMap *map, JsonArray *tokens)
{
    MwLayer *exits = mw_map_add_layer(map, MW_LAYER_TILES, "exits");
    MwLayer *others = mw_map_add_layer(map, MW_LAYER_TILES, "tokens");

    map->stage->exits = exits;
    map->stage->tokens = others;
    for (guint i = 0; i < mw_json_length(tokens); i++) {
        JsonObject *token = json_array_get_object_element(tokens, i);
        const char *tile = mw_json_peek_string(token, "tile");
        MwLayer *layer = g_str_has_prefix(tile, "exit-") ? exits : others;
        MwPoint at = mw_record_point(token);

        mw_grid_set(layer->cells, at.x, at.y, mw_map_named_cell(map, tile));
        if (layer == others)
            g_array_append_val(map->stage->names,
                               ((MwTokenName){at, g_strdup(mw_json_peek_string(token, "name"))}));
    }
}

gboolean
mw_stage_node(MwMap *map, MwNode *node, JsonObject *stage, gboolean can_blend, GError **error)
{
    gboolean blind = mw_json_peek_bool(stage, "blind", TRUE);

    if ((gint64)node->bounds.width * node->bounds.height > MAX_FOGGED_CELLS)
        return mw_fail(error, MW_ERROR_LIMIT, "a map of more than %d cells cannot be drawn in play",
                       MAX_FOGGED_CELLS);
    map->stage = mw_stage_new();
    /* Another format's picture, such as a Universal VTT file's, is shown to players. */
    map->stage->pictured = blind || can_blend;
    map->stage->known = blind ? node->revealed->cells : NULL;
    show_features(map, node->bounds);
    if (mw_node_has_line_of_sight(node))
        dim_remembered(map, node, blind ? REMEMBERED_BY_PLAYERS : REMEMBERED_BY_GM);
    if (map->stage->pictured)
        lay_fog(map, node, blind ? 1 : SEE_THROUGH);
    lay_tokens(map, mw_json_peek_array(stage, "tokens"));
    return TRUE;
}
