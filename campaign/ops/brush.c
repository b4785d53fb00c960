#include "brush.h"

#include <mapwright/text.h>

/* A cell whose piece is picked counts as this many against a batch's limit. */
#define JOINED_WEIGHT 32

void
mw_brush_clear(MwBrush *brush)
{
    g_clear_pointer(&brush->spans, mw_grid_free);
    g_clear_pointer(&brush->changed, mw_grid_free);
}

gboolean
mw_node_has_sheet_tile(const MwNode *node, const char *name)
{
    guint sheets = mw_json_length(mw_json_peek_array(node->record, "tilesets"));
    g_auto(GStrv) parts = g_strsplit(name, ":", 3);

    return sheets && g_strv_length(parts) == 2 &&
           g_ascii_string_to_unsigned(parts[0], 10, 0, sheets - 1, NULL, NULL) &&
           g_ascii_string_to_unsigned(parts[1], 10, 0, MW_MAX_TILE_ID, NULL, NULL);
}

MwCell
mw_node_find_tile(MwNode *node, const char *name, GError **error)
{
    if (mw_catalog_find(name) || mw_campaign_get(node->campaign, MW_KEY(TILES, node->id, name)) ||
        mw_node_has_sheet_tile(node, name))
        return mw_campaign_symbol(node->campaign, name);

    g_autoptr(GPtrArray) names = mw_catalog_names();
    g_autoptr(GPtrArray) own = mw_campaign_list(node->campaign, MW_TABLE_TILES, node->id);

    for (guint i = 0; i < own->len; i++)
        g_ptr_array_add(names, (gpointer)((const MwSlot *)own->pdata[i])->key.name);

    for (guint i = 0; i < mw_families()->len; i++)
        g_ptr_array_add(names, (gpointer)g_array_index(mw_families(), MwFamily, i).name);

    g_autofree char *hint = mw_text_suggest(name, names);

    mw_error_set(error, MW_ERROR_NOT_FOUND, "there is no tile \"%.80s\"%s; tile.define adds one",
                 name, hint);
    return 0;
}

gboolean
mw_brush_choose(MwBrush *brush, const char *name, gboolean join, GError **error)
{
    MwNode *node = brush->node;
    gboolean is_tile =
        mw_catalog_find(name) || mw_campaign_get(node->campaign, MW_KEY(TILES, node->id, name));
    const MwFamily *family = !is_tile ? mw_family_find(name)
                             : join   ? mw_family_of((MwPiece){name}, NULL)
                                      : NULL;

    if (family && !is_tile)
        name = family->ground ? family->ground : family->pieces[MW_ARMS_ACROSS].name;
    if ((family || join) && !brush->changed)
        brush->changed = mw_grid_new();
    brush->family = family;
    brush->cell = mw_node_find_tile(node, name, error);
    return brush->cell != 0;
}

gboolean
mw_brush_draws_way(const MwBrush *brush)
{
    return brush->family && (brush->family->network < MW_WAYS || brush->family->roof);
}

gboolean
mw_brush_take(MwBrush *brush, const MwEdit *edit, GError **error)
{
    const char *word = mw_json_peek_string(edit->op, "layer");
    const char *tile = mw_json_peek_string(edit->op, "tile");
    gboolean join = mw_json_peek_bool(edit->op, "join", FALSE);
    const MwNodeLayer *layer = word ? mw_node_find_layer(edit->node, word, error) : NULL;

    if (word && !layer)
        return FALSE;
    if (layer && (layer->locked || !layer->holds_tiles))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "layer \"%s\" %s", word,
                       layer->locked ? "is locked" : "holds no tiles");
    brush->node = edit->node;
    brush->only = layer ? layer->paint : NULL;
    if (join)
        brush->changed = mw_grid_new();
    if (tile && !mw_brush_choose(brush, tile, join, error))
        return FALSE;
    brush->overlay = mw_json_peek_bool(edit->op, "overlay", mw_brush_draws_way(brush));
    brush->cell |= (MwCell)mw_json_peek_int(edit->op, "flips", 0) << MW_FLIPS_SHIFT;
    return TRUE;
}

void
mw_brush_gather_spans(MwBrush *brush)
{
    g_autoptr(GPtrArray) cells =
        mw_campaign_list(brush->node->campaign, MW_TABLE_CELLS, brush->node->id);
    MwPoint at;

    brush->spans = mw_grid_new();
    for (guint i = 0; i < cells->len; i++) {
        const MwSlot *slot = cells->pdata[i];

        if (mw_json_member(slot->record, "span") && mw_cell_parse(slot->key.name, &at))
            mw_grid_set(brush->spans, at.x, at.y, 1);
    }
}

guint
mw_node_find_plain_layer(MwNode *node, guint index)
{
    for (; index < node->layers->len; index++)
        if (mw_layer_in_stack(mw_node_layer(node, index)) && !mw_node_layer(node, index)->meaning &&
            mw_node_layer(node, index)->collides != MW_COLLIDES_ALWAYS)
            return index;
    mw_node_add_plain_layer(node);
    return node->layers->len - 1;
}

guint
mw_node_measure_stack(const MwNode *node, MwPoint at)
{
    guint height = node->layers->len;

    while (height && !(mw_layer_in_stack(mw_node_layer(node, height - 1)) &&
                       mw_plane_get(mw_node_layer(node, height - 1)->paint, at)))
        height--;
    return height;
}

void
mw_brush_clear_stack(const MwBrush *brush, MwPoint at)
{
    for (guint i = 0; i < brush->node->layers->len; i++)
        if (mw_layer_in_stack(mw_node_layer(brush->node, i)))
            mw_plane_set(mw_node_layer(brush->node, i)->paint, at, 0);
    if (brush->spans && mw_grid_get(brush->spans, at.x, at.y))
        mw_node_set_span(brush->node, at, 1);
}

void
mw_brush_paint(const MwBrush *brush, MwPoint at)
{
    MwNode *node = brush->node;
    MwCell cell = brush->cell;

    if (brush->changed)
        mw_grid_set(brush->changed, at.x, at.y, 1);
    if (brush->family && brush->family->ground)
        cell = mw_campaign_symbol(node->campaign, mw_tile_variant_at(brush->family->ground, at));
    if (brush->only) {
        mw_plane_set(brush->only, at, cell);
        return;
    }
    if (!brush->overlay)
        mw_brush_clear_stack(brush, at);
    /* Joining lays a way, as it may become one piece with another that it crosses. */
    if (!cell || mw_brush_draws_way(brush))
        return;

    guint height = brush->overlay ? mw_node_measure_stack(node, at) : 0;

    /* A brush that is dragged to and fro lays its tile once. */
    if (height && mw_plane_get(mw_node_layer(node, height - 1)->paint, at) == cell)
        return;
    height = mw_node_find_plain_layer(node, height);
    mw_plane_set(mw_node_layer(node, height)->paint, at, cell);
}

static gboolean
reaches(const MwBrush *brush, const MwNodeLayer *layer)
{
    return brush->only ? layer->paint == brush->only : mw_layer_in_stack(layer);
}

static void
read_stack(MwPoint at, GArray *stack, gpointer user)
{
    const MwBrush *brush = user;
    MwNode *node = brush->node;

    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        MwCell cell = reaches(brush, layer) ? mw_plane_get(layer->paint, at) : 0;

        if (!cell)
            continue;

        MwStackTile tile = {{mw_campaign_name(node->campaign, cell), cell & MW_CELL_FLAGS},
                            layer->meaning ? layer->meaning : mw_node_tile_meaning(node, cell),
                            mw_node_tile_traits(node, layer, cell)->joins,
                            (int)i};

        g_array_append_val(stack, tile);
    }
}

/* Each tile stays on its layer, unless a new one below has to take that. */
static void
write_stack(MwPoint at, const GArray *stack, gpointer user)
{
    const MwBrush *brush = user;
    MwNode *node = brush->node;
    guint next = 0;

    if (brush->only && stack->len != 1)
        return;
    for (guint i = 0; i < node->layers->len; i++)
        if (reaches(brush, mw_node_layer(node, i)))
            mw_plane_set(mw_node_layer(node, i)->paint, at, 0);
    for (guint i = 0; i < stack->len; i++) {
        MwStackTile tile = g_array_index(stack, MwStackTile, i);
        guint index =
            tile.layer >= (int)next ? (guint)tile.layer : mw_node_find_plain_layer(node, next);

        mw_plane_set(mw_node_layer(node, index)->paint, at,
                     mw_campaign_symbol(node->campaign, tile.piece.name) | tile.piece.flips);
        next = index + 1;
    }
}

gboolean
mw_brush_join(const MwBrush *brush, MwEdit *edit, GError **error)
{
    MwStacks map = {brush->node->bounds, read_stack, write_stack, (gpointer)brush,
                    brush->node->projection};

    if (!brush->changed)
        return TRUE;
    if (brush->family && !brush->family->ground &&
        !mw_edit_spend(edit, (JOINED_WEIGHT - 1) * (gint64)mw_grid_count(brush->changed), error))
        return FALSE;
    mw_join(&map, brush->changed, brush->family);
    return TRUE;
}
