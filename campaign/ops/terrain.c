/* The terrain brush. */
#include "brush.h"
#include "terrain-sets.h"

#include <string.h>

/* A cell whose tile is fitted counts as this many against a batch's limit. */
#define FITTED_WEIGHT 8
#define TOP_LEFT_CORNER (1U << 7)

typedef struct {
    MwNode *node;
    MwNodeTerrain terrain;
    MwSlot *plane;
    /* A skin's layer of blank tiles that overrule the meanings of those below, or NULL. */
    MwSlot *overruling;
    /* For each symbol that has come up, its tile's id plus two. */
    GHashTable *tiles;
    /* The name of each tile that has one, by its art. */
    GHashTable *names;
} TerrainBrush;

static void
terrain_brush_clear(TerrainBrush *brush)
{
    g_hash_table_unref(brush->tiles);
    g_hash_table_unref(brush->names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TerrainBrush, terrain_brush_clear)

static void
gather_names(TerrainBrush *brush)
{
    g_autoptr(GPtrArray) records =
        mw_campaign_list(brush->node->campaign, MW_TABLE_TILES, brush->node->id);

    for (guint i = 0; i < records->len; i++) {
        const MwSlot *slot = records->pdata[i];
        const char *art = mw_json_peek_string(slot->record, "art");

        if (art)
            g_hash_table_insert(brush->names, (gpointer)art, (gpointer)slot->key.name);
    }
}

/* Returns the id of a cell's tile in the terrain's tileset, or a number of its own below -1. */
static int
find_tile(const TerrainBrush *brush, MwCell symbol)
{
    const char *name = mw_campaign_name(brush->node->campaign, symbol);
    const char *art = mw_json_peek_string(
        mw_campaign_get(brush->node->campaign, MW_KEY(TILES, brush->node->id, name)), "art");
    g_autofree char *prefix = g_strdup_printf("%u:", brush->terrain.sheet);
    guint64 id;

    art = art ? art : name;
    return g_str_has_prefix(art, prefix) && g_ascii_string_to_unsigned(art + strlen(prefix), 10, 0,
                                                                       MW_MAX_TILE_ID, &id, NULL)
               ? (int)id
               : -2 - (int)symbol;
}

static MwWangTile
tile_of(const TerrainBrush *brush, MwCell cell)
{
    gpointer key = GUINT_TO_POINTER(MW_CELL_INDEX(cell));

    if (!cell)
        return (MwWangTile){-1, 0};
    if (!g_hash_table_lookup(brush->tiles, key))
        g_hash_table_insert(brush->tiles, key,
                            GINT_TO_POINTER(find_tile(brush, MW_CELL_INDEX(cell)) + 2));
    return (MwWangTile){GPOINTER_TO_INT(g_hash_table_lookup(brush->tiles, key)) - 2,
                        cell & MW_CELL_FLAGS};
}

static MwWangTile
read_tile(MwPoint at, gpointer user)
{
    const TerrainBrush *brush = user;

    return tile_of(brush, brush->plane ? mw_plane_get(brush->plane, at) : 0);
}

static void
write_tile(MwPoint at, MwWangTile tile, gpointer user)
{
    const TerrainBrush *brush = user;
    char art[sizeof "4294967295:-2147483648"];

    g_snprintf(art, sizeof art, "%u:%d", brush->terrain.sheet, tile.tile);

    const char *name = g_hash_table_lookup(brush->names, art);

    /* It was there for the old tile, and would leave a wall or a gap that nobody can see. */
    if (brush->overruling && mw_plane_get(brush->overruling, at))
        mw_plane_set(brush->overruling, at, 0);
    mw_plane_set(brush->plane, at,
                 tile.tile < 0
                     ? 0
                     : mw_campaign_symbol(brush->node->campaign, name ? name : art) | tile.flips);
}

/* Returns 0 for a cell without a tile of the set, 2 if it has the brush's colour, and otherwise 1.
 */
static int
rate_cell(const TerrainBrush *brush, MwCell cell)
{
    MwWangId id;

    if (!cell || !mw_wang_tile_id(brush->terrain.set, tile_of(brush, cell), &id))
        return 0;
    return brush->terrain.color && memchr(&id, brush->terrain.color, sizeof id) ? 2 : 1;
}

/* Returns the layer of the stack that has the most of the set's tiles in `area`, or NULL. */
static MwSlot *
find_layer_in(const TerrainBrush *brush, MwRect area)
{
    MwSlot *best = NULL;
    gint64 most = 1;

    for (guint i = 0; i < brush->node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(brush->node, i);
        gint64 score = 0;

        if (mw_layer_in_stack(layer))
            MW_FOR_CELLS (at, area)
                score += rate_cell(brush, mw_plane_get(layer->paint, at));
        if (score >= most) {
            best = layer->paint;
            most = score;
        }
    }
    return best;
}

static gboolean
has_set_anywhere(const TerrainBrush *brush, const MwSlot *plane, MwEdit *edit)
{
    g_auto(MwGridIter) it = mw_grid_iter(plane->cells);

    for (; mw_grid_next(&it); edit->cells++)
        if (rate_cell(brush, it.cell))
            return TRUE;
    return FALSE;
}

/* Where there is none of the set yet, ground goes to the bottom. An overlay goes above all that is
 * there, and if it can to a layer that has the set elsewhere. */
static MwSlot *
choose_layer(const TerrainBrush *brush, MwEdit *edit, const MwGrid *stroke)
{
    MwNode *node = brush->node;
    MwRect area = mw_rect_intersect(mw_rect_grow(mw_grid_bounds(stroke), 2), node->bounds);
    MwSlot *near = find_layer_in(brush, area);
    guint height = 0;

    if (near || !brush->terrain.color)
        return near;
    if (brush->terrain.set->base == 0)
        MW_FOR_CELLS (at, area)
            height = MAX(height, mw_node_measure_stack(node, at));
    for (guint i = height; i < node->layers->len; i++)
        if (mw_layer_in_stack(mw_node_layer(node, i)) &&
            has_set_anywhere(brush, mw_node_layer(node, i)->paint, edit))
            return mw_node_layer(node, i)->paint;
    height = mw_node_find_plain_layer(node, height);
    return mw_node_layer(node, height)->paint;
}

static gboolean
read_cells(const MwEdit *edit, MwGrid *stroke, MwCell mark, GError **error)
{
    JsonArray *cells = mw_json_peek_array(edit->op, "cells");

    for (guint i = 0; i < mw_json_length(cells); i++) {
        JsonArray *pair = json_array_get_array_element(cells, i);

        if (mw_json_length(pair) != 2)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS, "cells[%u]: expected [x, y]", i);

        MwPoint at = {(int)json_array_get_int_element(pair, 0),
                      (int)json_array_get_int_element(pair, 1)};

        if (!mw_node_check_point(edit->node, at, error))
            return mw_fail_in(error, "cells[%u]: ", i);
        mw_grid_set(stroke, at.x, at.y, mark);
    }
    return TRUE;
}

static gboolean
read_stroke(MwEdit *edit, const MwNodeTerrain *terrain, MwGrid *stroke, GError **error)
{
    JsonObject *op = edit->op;
    gboolean narrow = mw_json_peek_bool(op, "narrow", FALSE) &&
                      terrain->set->colors[terrain->color].slots == MW_WANG_CORNERS;
    MwCell mark = narrow ? TOP_LEFT_CORNER : MW_WANG_WHOLE_CELL;
    gboolean has_cells = mw_json_member(op, "cells") != NULL;
    gboolean fills = mw_json_peek_bool(op, "fill", FALSE);
    gboolean has_size = mw_json_member(op, "width") || mw_json_member(op, "height");
    int coordinates = (mw_json_member(op, "x") != NULL) + (mw_json_member(op, "y") != NULL);
    MwRect area;

    if (coordinates != (has_cells ? 0 : 2) || has_cells + fills + has_size > 1)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "give either cells, or x and y with a width and height or with fill");
    if (has_cells)
        return read_cells(edit, stroke, mark, error);
    if (!mw_edit_area(edit, &area, error))
        return FALSE;
    mw_grid_fill(stroke, area, mark);
    return TRUE;
}

static gboolean
spend_on(MwEdit *edit, const MwGrid *stroke, GError **error)
{
    MwRect area = mw_grid_bounds(stroke);

    return !area.width || mw_edit_spend_area(edit, area, error);
}

gboolean
mw_op_terrain(MwEdit *edit, GError **error)
{
    g_auto(TerrainBrush) brush = {.node = edit->node,
                                  .tiles = g_hash_table_new(NULL, NULL),
                                  .names = g_hash_table_new(g_str_hash, g_str_equal)};
    g_autoptr(MwGrid) stroke = mw_grid_new();
    g_auto(MwBrush) plain = {0};

    if (!mw_brush_take(&plain, edit, error) ||
        !mw_edit_find_terrain(edit, mw_json_peek_string(edit->op, "terrain"), &brush.terrain,
                              error) ||
        !read_stroke(edit, &brush.terrain, stroke, error) || !spend_on(edit, stroke, error))
        return FALSE;
    if (!mw_grid_count(stroke) ||
        !(brush.plane = plain.only ? plain.only : choose_layer(&brush, edit, stroke)))
        return TRUE;
    gather_names(&brush);

    const MwNodeLayer *meanings = mw_node_find_layer(edit->node, "meanings", NULL);

    brush.overruling = meanings && !meanings->locked ? meanings->paint : NULL;

    MwWangLayer layer = {edit->node->projection,
                         edit->node->bounds,
                         read_tile,
                         write_tile,
                         &brush,
                         (MW_MAX_EDITED_CELLS - edit->cells) / FITTED_WEIGHT};

    if (mw_json_peek_bool(edit->op, "fill", FALSE)) {
        mw_grid_free(stroke);
        stroke = mw_wang_flood(brush.terrain.set, &layer, mw_record_point(edit->op));
        if (!spend_on(edit, stroke, error))
            return FALSE;
    }
    return mw_edit_spend(
        edit, FITTED_WEIGHT * mw_wang_paint(brush.terrain.set, &layer, stroke, brush.terrain.color),
        error);
}
