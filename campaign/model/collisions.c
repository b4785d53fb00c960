#include "collisions.h"
#include "core/map/collision-words.h"

struct MwNodeCollisions {
    /* Of MwPoint: each place at which some tile has a mark, in axial coordinates from its own. */
    GArray *offsets;
    int reach;
    /* TileMarks by cell, with its flips. */
    GHashTable *tiles;
};

typedef struct {
    /* Of MwTileMark. */
    GArray *marks;
    guint marker;
    gboolean has_meaning;
} TileMarks;

static void
tile_marks_free(gpointer data)
{
    g_array_unref(((TileMarks *)data)->marks);
    g_free(data);
}

void
mw_node_collisions_free(MwNodeCollisions *collisions)
{
    g_array_unref(collisions->offsets);
    g_hash_table_unref(collisions->tiles);
    g_free(collisions);
}

gboolean
mw_layer_stands_for_objects(JsonObject *record)
{
    return g_strcmp0(mw_json_peek_string(record, "collisions"), "objects") == 0;
}

/* Reads the mark whose numbers begin at `index`. */
static MwTileMark
mark_at(JsonArray *numbers, guint index)
{
    return (MwTileMark){{(int)json_array_get_int_element(numbers, index + 1),
                         (int)json_array_get_int_element(numbers, index + 2)},
                        (guint)json_array_get_int_element(numbers, index + 3)};
}

/* A layer that does not say goes by its name, as it will in a file. */
static MwLayerCollides
read_layer(const MwNodeLayer *layer)
{
    const char *stated = mw_json_peek_string(layer->record, "collisions");
    MwSays says = mw_name_says(stated ? NULL : mw_json_peek_string(layer->record, "name"));

    if (layer->meaning || !layer->holds_tiles || says == MW_SAYS_OPEN ||
        g_strcmp0(stated, "none") == 0)
        return MW_COLLIDES_NEVER;
    return says == MW_SAYS_BLOCKS || (stated && !g_str_equal(stated, "tiles"))
               ? MW_COLLIDES_ALWAYS
               : MW_COLLIDES_BY_TILE;
}

static void
gather_offsets(const MwNode *node, MwNodeCollisions *collisions)
{
    g_autoptr(GPtrArray) tiles = mw_campaign_list(node->campaign, MW_TABLE_TILES, node->id);
    g_autoptr(MwGrid) offsets = mw_grid_new();

    mw_grid_set(offsets, 0, 0, 1);
    for (guint i = 0; i < tiles->len; i++) {
        JsonArray *numbers = mw_json_peek_array(((MwSlot *)tiles->pdata[i])->record, "collides");

        for (guint j = 0; j + MW_MARK_NUMBERS <= mw_json_length(numbers); j += MW_MARK_NUMBERS)
            mw_grid_set(offsets, mark_at(numbers, j).offset.x, mark_at(numbers, j).offset.y, 1);
    }

    g_auto(MwGridIter) it = mw_grid_iter(offsets);

    while (mw_grid_next(&it)) {
        g_array_append_vals(collisions->offsets, &(MwPoint){it.x, it.y}, 1);
        collisions->reach = MAX(collisions->reach, ABS(it.x) + ABS(it.y));
    }
}

void
mw_node_read_collisions(MwNode *node)
{
    gboolean any = mw_json_member(node->record, "collisions") != NULL;

    g_clear_pointer(&node->collisions, mw_node_collisions_free);
    for (guint i = 0; i < node->layers->len; i++) {
        MwNodeLayer *layer = mw_node_layer(node, i);

        layer->collides = read_layer(layer);
        any |= layer->collides == MW_COLLIDES_ALWAYS;
    }
    if (!any)
        return;
    node->collisions = g_new(MwNodeCollisions, 1);
    *node->collisions =
        (MwNodeCollisions){g_array_new(FALSE, FALSE, sizeof(MwPoint)),
                           .tiles = g_hash_table_new_full(NULL, NULL, NULL, tile_marks_free)};
    gather_offsets(node, node->collisions);
}

static const TileMarks *
find_tile(const MwNode *node, MwCell cell)
{
    TileMarks *tile = g_hash_table_lookup(node->collisions->tiles, GUINT_TO_POINTER(cell));

    if (tile)
        return tile;

    const char *name = mw_campaign_name(node->campaign, cell);
    JsonObject *record = mw_campaign_get(node->campaign, MW_KEY(TILES, node->id, name));
    JsonArray *numbers = mw_json_peek_array(record, "collides");
    const char *meaning = mw_json_peek_string(record, "meaning");

    tile = g_new(TileMarks, 1);
    *tile = (TileMarks){g_array_new(FALSE, FALSE, sizeof(MwTileMark)),
                        (guint)mw_json_peek_int(record, "marker", MW_COLLISION_BLOCKED),
                        meaning ? mw_meaning_parse(meaning) != MW_MEANING_NONE
                                : mw_catalog_find(name) && mw_catalog_find(name)->meaning};
    for (guint i = 0; i + MW_MARK_NUMBERS <= mw_json_length(numbers); i += MW_MARK_NUMBERS) {
        gint64 flips = json_array_get_int_element(numbers, i);
        MwTileMark mark = mark_at(numbers, i);

        if (!tile->has_meaning && (flips < 0 || flips == cell >> MW_FLIPS_SHIFT))
            g_array_append_val(tile->marks, mark);
    }
    g_hash_table_insert(node->collisions->tiles, GUINT_TO_POINTER(cell), tile);
    return tile;
}

guint
mw_node_marker(const MwNode *node, MwCell cell)
{
    return node->collisions ? find_tile(node, cell)->marker : MW_COLLISION_BLOCKED;
}

/* Returns what the tiles of one cell mark at `offset` from it. A meaning, such as a bridge's,
 * overrules what the tiles under it say. */
static guint
marks_from(const MwNode *node, MwPoint at, MwPoint offset)
{
    gboolean is_covered = FALSE;
    guint marks = 0;

    for (guint i = node->layers->len; i-- > 0;) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        MwCell cell = mw_plane_get(layer->paint, at);
        const TileMarks *tile = cell ? find_tile(node, cell) : NULL;

        if (!tile)
            continue;
        if (layer->collides == MW_COLLIDES_ALWAYS && !offset.x && !offset.y)
            marks |= tile->marker;
        for (guint j = 0; j < tile->marks->len; j++) {
            MwTileMark mark = g_array_index(tile->marks, MwTileMark, j);

            if (layer->collides == MW_COLLIDES_BY_TILE && !is_covered &&
                mark.offset.x == offset.x && mark.offset.y == offset.y)
                marks |= mark.marks;
        }
        is_covered |= layer->counts && (layer->meaning || tile->has_meaning);
    }
    return marks;
}

guint
mw_node_marks(const MwNode *node, MwPoint at)
{
    guint marks = 0;

    for (guint i = 0; node->collisions && i < node->collisions->offsets->len; i++) {
        MwPoint axial = mw_projection_to_axial(&node->projection, at);
        MwPoint offset = g_array_index(node->collisions->offsets, MwPoint, i);

        marks |=
            marks_from(node,
                       mw_projection_from_axial(&node->projection,
                                                (MwPoint){axial.x - offset.x, axial.y - offset.y}),
                       offset);
    }
    return marks;
}

gboolean
mw_node_is_fenced(const MwNode *node, MwPoint from, MwPoint to)
{
    if (!node->collisions || mw_projection_is_staggered(&node->projection))
        return FALSE;

    MwDirection side = to.x > from.x   ? MW_EAST
                       : to.x < from.x ? MW_WEST
                       : to.y > from.y ? MW_SOUTH
                                       : MW_NORTH;

    return mw_node_marks(node, from) & 1U << side || mw_node_marks(node, to) & 1U << (side + 2) % 4;
}

int
mw_node_collision_reach(const MwNode *node)
{
    return node->collisions ? node->collisions->reach : 0;
}
