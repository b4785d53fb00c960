/* The scene of a node, kept beside it and brought up to date when it is next drawn. */
#pragma once

#include "campaign/model/node.h"
#include "campaign/view/view.h"
#include "node-art.h"

typedef struct {
    MwScene *scene;
    /* For each entry of the map's palette. */
    MwSprite *sprites;
    NodeArt art;

    /* Private. The map shares the node's cells, so its palette is by the campaign's symbols; the
     * entries belong to `tiles`. */
    MwMap *map, *tiles;
    /* The map's cell for each of mw_feature_tile_names. */
    MwCell *feature_cells;
    /* All that the scene's regions and places were found from. */
    GString *links_and_notes;
    gint64 revision;
    const MwTheme *theme;
} NodeScene;

/* Returns the scene, which the node owns, in art or with a `theme` in glyphs; or NULL. It reads the
 * node's own cells until node_scene_release(), which must come before the node changes. */
NodeScene *node_scene_borrow(MwNode *node, Store *store, MwView *view, const MwTheme *theme,
                             GError **error);

/* Readies the scene for lists of the tiles in some areas, of MwRect: doors and the like are laid
 * out only where they are asked for. */
void node_scene_stage(NodeScene *scene, const MwNode *node, const GArray *areas);

void node_scene_release(NodeScene *scene, MwNode *node);
