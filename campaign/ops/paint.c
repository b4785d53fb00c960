/* Ops on tiles. */
#include "brush.h"

#include <mapwright/search.h>

gboolean
mw_op_paint(MwEdit *edit, GError **error)
{
    g_auto(MwBrush) brush = {0};
    MwRect area;

    if (!mw_brush_take(&brush, edit, error) || !mw_edit_area(edit, &area, error))
        return FALSE;
    mw_brush_paint(&brush, (MwPoint){area.x, area.y});
    if (mw_json_member(edit->op, "span") || (!brush.only && !brush.overlay))
        mw_node_set_span(edit->node, (MwPoint){area.x, area.y},
                         (int)mw_json_peek_int(edit->op, "span", 1));
    return mw_brush_join(&brush, edit, error);
}

gboolean
mw_op_rect(MwEdit *edit, GError **error)
{
    g_auto(MwBrush) brush = {0};
    MwRect area;

    if (!mw_brush_take(&brush, edit, error) || !mw_edit_area(edit, &area, error))
        return FALSE;

    MwRect spared =
        mw_json_peek_bool(edit->op, "outline", FALSE) ? mw_rect_grow(area, -1) : (MwRect){0};

    mw_brush_gather_spans(&brush);
    for (MwPoint at = {0, area.y}; at.y < area.y + area.height; at.y++)
        for (at.x = area.x; at.x < area.x + area.width; at.x++)
            if (!mw_rect_contains(spared, at))
                mw_brush_paint(&brush, at);
    return mw_brush_join(&brush, edit, error);
}

gboolean
mw_op_erase(MwEdit *edit, GError **error)
{
    return (mw_json_member(edit->op, "width") || mw_json_member(edit->op, "height")
                ? mw_op_rect
                : mw_op_paint)(edit, error);
}

typedef struct {
    const MwBrush *brush;
    MwGrid *region;
    gint64 room;
    /* The first cell's tile, and the last other tile that was found to be like it. */
    MwCell sought, alike;
} Fill;

/* A brush that joins looks through shores, since it makes them anew. */
static MwCell
look_at(const MwBrush *brush, MwPoint at)
{
    for (guint i = brush->node->layers->len; !brush->only && i-- > 0;) {
        const MwNodeLayer *layer = mw_node_layer(brush->node, i);
        MwCell cell = layer->shown ? mw_plane_get(layer->paint, at) : 0;

        if (cell &&
            !(brush->changed && mw_tile_is_shore(mw_campaign_name(brush->node->campaign, cell))))
            return MW_CELL_INDEX(cell);
    }
    return brush->only ? MW_CELL_INDEX(mw_plane_get(brush->only, at)) : 0;
}

/* To a brush that joins, all pieces of a wall or a road are one tile. */
static gboolean
are_alike(const MwBrush *brush, const char *a, const char *b)
{
    const MwFamily *family = a && b && brush->changed ? mw_family_of((MwPiece){a}, NULL) : NULL;

    return family ? family == mw_family_of((MwPiece){b}, NULL) : mw_tiles_are_variants(a, b);
}

static gboolean
take_cell(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Fill *fill = user;
    const MwNode *node = fill->brush->node;

    if (!mw_rect_contains(node->bounds, at) || mw_grid_get(fill->region, at.x, at.y) ||
        fill->room < 0)
        return FALSE;

    MwCell cell = look_at(fill->brush, at);

    if (cell != fill->sought && cell != fill->alike) {
        if (!are_alike(fill->brush, mw_campaign_name(node->campaign, fill->sought),
                       mw_campaign_name(node->campaign, cell)))
            return FALSE;
        fill->alike = cell;
    }
    mw_grid_set(fill->region, at.x, at.y, 1);
    fill->room--;
    return TRUE;
}

gboolean
mw_op_fill(MwEdit *edit, GError **error)
{
    g_autoptr(MwGrid) region = mw_grid_new();
    g_auto(MwBrush) brush = {0};
    MwPoint start = mw_record_point(edit->op);
    MwRect bounds = edit->node->bounds;
    int weight = MW_EDIT_CHUNK / CLAMP(MIN(bounds.width, bounds.height), 1, MW_EDIT_CHUNK);
    Fill fill = {
        .brush = &brush, .region = region, .room = (MW_MAX_EDITED_CELLS - edit->cells) / weight};

    if (!mw_brush_take(&brush, edit, error) || !mw_node_check_point(edit->node, start, error))
        return FALSE;
    fill.sought = fill.alike = look_at(&brush, start);

    gsize count = mw_projection_flood(&edit->node->projection, start, take_cell, &fill);

    if (!mw_edit_spend(edit, weight * (gint64)count, error))
        return FALSE;

    g_auto(MwGridIter) it = mw_grid_iter(region);

    mw_brush_gather_spans(&brush);
    while (mw_grid_next(&it))
        mw_brush_paint(&brush, (MwPoint){it.x, it.y});
    return mw_brush_join(&brush, edit, error);
}

static gboolean
stamp_cell(MwBrush *brush, MwPoint at, JsonNode *item, GError **error)
{
    JsonArray *stack = JSON_NODE_HOLDS_ARRAY(item) ? json_node_get_array(item) : NULL;

    if (JSON_NODE_HOLDS_NULL(item))
        return TRUE;
    if (!mw_node_check_point(brush->node, at, error))
        return FALSE;
    brush->cell = 0;
    brush->overlay = FALSE;
    mw_brush_paint(brush, at);
    brush->overlay = TRUE;
    for (guint i = 0; i < (stack ? mw_json_length(stack) : 1); i++) {
        const char *name = mw_json_to_string(stack ? json_array_get_element(stack, i) : item);

        if (!name || i >= MW_MAX_NESTING)
            return mw_json_mismatch(error, "a cell", item, "a tile, a short list of them, or null");
        if (!(brush->cell = mw_node_find_tile(brush->node, name, error)))
            return FALSE;
        mw_brush_paint(brush, at);
    }
    return TRUE;
}

gboolean
mw_op_stamp(MwEdit *edit, GError **error)
{
    JsonArray *rows = mw_json_peek_array(edit->op, "rows");
    MwPoint corner = mw_record_point(edit->op);
    g_auto(MwBrush) brush = {0};

    if (!mw_brush_take(&brush, edit, error))
        return FALSE;
    mw_brush_gather_spans(&brush);
    for (int y = 0; y < (int)mw_json_length(rows); y++) {
        JsonArray *row = json_array_get_array_element(rows, y);

        for (int x = 0; x < (int)mw_json_length(row); x++)
            if (!stamp_cell(&brush, (MwPoint){corner.x + x, corner.y + y},
                            json_array_get_element(row, x), error))
                return mw_fail_in(error, "rows[%d][%d]: ", y, x);
    }
    return TRUE;
}
