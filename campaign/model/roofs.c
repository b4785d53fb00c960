#include "roofs.h"

#include "core/map/pieces.h"

static MwPiece
piece_at(const MwNode *node, guint index, MwPoint at)
{
    const MwNodeLayer *layer = mw_node_layer(node, index);
    MwCell cell = layer->shown ? mw_plane_get(layer->paint, at) : 0;

    return (MwPiece){mw_campaign_name(node->campaign, cell), cell & MW_CELL_FLAGS};
}

/* Returns whether the cell has a roof, and if so stores the sides on which that goes on. */
static gboolean
find_roof(const MwNode *node, MwPoint at, guint *arms)
{
    for (guint i = node->layers->len; i-- > 0;) {
        MwPiece piece = piece_at(node, i, at);
        const MwFamily *family = piece.name ? mw_family_of(piece, arms) : NULL;

        if (family && family->roof)
            return TRUE;
    }
    return FALSE;
}

GArray *
mw_node_roof_cells(const MwNode *node, MwPoint at)
{
    guint arms;

    if (!find_roof(node, at, &arms))
        return NULL;

    GArray *cells = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(MwPoint)), at);
    g_autoptr(MwGrid) met = mw_grid_new();

    mw_grid_set(met, at.x, at.y, 1 + arms);
    for (guint i = 0; i < 4 * cells->len && cells->len < MW_LARGEST_BUILDING; i++) {
        MwPoint here = g_array_index(cells, MwPoint, i / 4);
        MwPoint next = mw_point_step(here, i % 4, 1);

        if ((mw_grid_get(met, here.x, here.y) - 1) & 1U << i % 4 &&
            !mw_grid_get(met, next.x, next.y) && find_roof(node, next, &arms)) {
            mw_grid_set(met, next.x, next.y, 1 + arms);
            g_array_append_val(cells, next);
        }
    }
    return cells;
}

MwPoint
mw_node_front_door(const MwNode *node, MwPoint at)
{
    g_autoptr(GArray) cells = mw_node_roof_cells(node, at);

    for (guint i = 0; cells && i < cells->len; i++)
        for (guint layer = 0; layer < node->layers->len; layer++)
            if (g_strcmp0(piece_at(node, layer, g_array_index(cells, MwPoint, i)).name,
                          "town-door") == 0)
                return g_array_index(cells, MwPoint, i);
    return at;
}
