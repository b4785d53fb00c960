/* A map from a file as a node of which the party has seen all that is not secret. */
#include "campaign/model/doors.h"
#include "core/map/pieces.h"
#include "player-maps.h"

/* All links lead to this node, since the view only has to say which of them are seen. */
#define ELSEWHERE "elsewhere"

static void
link_elsewhere(const MwMap *map, MwNode *node)
{
    JsonObject *record = json_object_new();
    MwCell symbol = mw_campaign_symbol(node->campaign, ELSEWHERE);

    for (guint i = 0; i < map->links->len; i++)
        mw_grid_fill(node->links->cells,
                     mw_rect_intersect(node->bounds, mw_link_area(map->links->pdata[i])), symbol);
    json_object_set_string_member(record, "name", ELSEWHERE);
    mw_json_set_rect(record, (MwRect){0, 0, 1, 1});
    mw_campaign_put(node->campaign, MW_KEY(NODES, ELSEWHERE, ""), record);
}

/* Takes the arm on one side off the wall pieces of a cell. */
static void
trim_wall(const MwNode *node, MwPoint at, MwDirection side)
{
    for (guint i = 0; i < node->layers->len; i++) {
        MwSlot *paint = mw_node_layer(node, i)->paint;
        MwCell cell = mw_plane_get(paint, at);
        MwPiece piece = {mw_campaign_name(node->campaign, cell), cell & MW_CELL_FLAGS};
        guint arms;
        const MwFamily *family = cell ? mw_family_of(piece, &arms) : NULL;

        if (!family || family->network != MW_NETWORK_WALL || !(arms & 1U << side) ||
            mw_catalog_find(piece.name)->meaning != MW_MEANING_WALL)
            continue;
        piece = family->pieces[arms & ~(1U << side)];
        mw_grid_set(paint->cells, at.x, at.y,
                    mw_campaign_symbol(node->campaign, piece.name) | piece.flips);
    }
}

static void
remove_cell(const MwNode *node, const MwSecretAreas *areas, MwPoint at)
{
    g_autofree char *name = mw_cell_name(at);

    for (guint i = 0; i < node->layers->len; i++) {
        MwSlot *paint = mw_node_layer(node, i)->paint;

        mw_grid_set(paint->cells, at.x, at.y,
                    areas->in_rock ? mw_plane_get(paint, areas->rock) : 0);
    }
    for (MwDirection side = MW_NORTH; side <= MW_WEST && !areas->in_rock; side++)
        trim_wall(node, mw_arm_neighbour(&node->projection, at, side), (side + 2) % 4);
    mw_grid_set(node->links->cells, at.x, at.y, 0);
    mw_campaign_put(node->campaign, MW_KEY(CELLS, node->id, name), NULL);
}

static void
remove_areas(const MwMap *map, const MwNode *node, const MwSecretAreas *areas)
{
    g_auto(MwGridIter) it = mw_grid_iter(areas->cells);
    MwPoint at;

    while (mw_grid_next(&it))
        remove_cell(node, areas, (MwPoint){it.x, it.y});
    for (guint i = 0; i < map->features->len; i++)
        if (mw_feature_cell(map->features->pdata[i], &at) && mw_grid_get(areas->cells, at.x, at.y))
            mw_campaign_put(node->campaign,
                            MW_KEY(FEATURES, node->id, mw_feature_id(map->features->pdata[i])),
                            NULL);
}

static void
reveal(const MwNode *node, MwRect area)
{
    mw_grid_fill(node->revealed->cells, mw_rect_intersect(node->bounds, area), 1);
}

/* With their neighbours, since the view joins a wall anew where it is beside fog. */
static void
reveal_tiles(const MwNode *node)
{
    for (guint i = 0; i < node->layers->len; i++) {
        g_auto(MwGridIter) it = mw_grid_iter(mw_node_layer(node, i)->paint->cells);

        while (mw_grid_next(&it))
            reveal(node, mw_projection_reach(&node->projection, (MwRect){it.x, it.y, 1, 1}, 1));
    }
}

/* Pictures, objects and lines belong to no cell, so only fog can keep a part of them back. */
static void
reveal_public(const MwMap *map, const MwNode *node, const MwSecretAreas *areas)
{
    gboolean off_grid = mw_map_has_effects(map) || node->features->lines;
    gint64 cells = (gint64)node->bounds.width * node->bounds.height;
    gsize tiles = 0;
    MwPoint at;

    for (guint i = 0; i < node->layers->len; i++)
        tiles += mw_grid_count(mw_node_layer(node, i)->paint->cells);
    if (cells <= MAX(4 * (gint64)tiles, off_grid ? MW_MAX_PICTURE_CELLS : 0))
        reveal(node, node->bounds);
    else
        reveal_tiles(node);
    for (guint i = 0; i < map->features->len; i++)
        if (mw_feature_cell(map->features->pdata[i], &at))
            reveal(node, (MwRect){at.x, at.y, 1, 1});
    if (!areas || !off_grid)
        return;

    g_auto(MwGridIter) it = mw_grid_iter(areas->cells);

    while (mw_grid_next(&it) && !areas->in_rock)
        mw_grid_set(node->revealed->cells, it.x, it.y, 0);
}

/* That a door stands open is plain to see, but not that it is locked. */
static void
remember_doors(const MwMap *map, MwNode *node)
{
    for (guint i = 0; i < map->features->len; i++) {
        JsonObject *door = map->features->pdata[i];
        const char *state = mw_json_peek_string(door, "state");

        if (mw_feature_kind(door) != MW_FEATURE_DOOR || !state)
            continue;

        g_autofree char *name = mw_door_place_name(door, mw_record_point(door));
        JsonObject *record = json_object_new();

        json_object_set_string_member(record, "state",
                                      g_str_equal(state, "open") ? "open" : "closed");
        mw_campaign_put(node->campaign, MW_KEY(REMEMBERED, node->id, name), record);
    }
}

MwNode *
mw_map_to_public_node(const MwMap *map, const MwSecretAreas *areas, MwBundle **bundle,
                      GError **error)
{
    *bundle = mw_bundle_new();

    MwNode *node = mw_campaign_pack_cells((*bundle)->campaign, map, error);

    if (!node)
        return NULL;
    link_elsewhere(map, node);
    remember_doors(map, node);
    if (areas)
        remove_areas(map, node, areas);
    reveal_public(map, node, areas);
    mw_campaign_keep(node->campaign);
    return mw_campaign_node(node->campaign, node->id);
}

MwView *
mw_bundle_view(MwBundle *bundle)
{
    g_autoptr(GPtrArray) slots = mw_campaign_list(bundle->campaign, MW_TABLE_NODES, NULL);

    for (guint i = 0; i < slots->len; i++) {
        const MwNode *node =
            mw_campaign_node(bundle->campaign, ((const MwSlot *)slots->pdata[i])->key.scope);

        if (node->layers->len == 0)
            reveal(node, (MwRect){node->bounds.x, node->bounds.y, 1, 1});
    }
    return mw_view_new(bundle->campaign);
}
