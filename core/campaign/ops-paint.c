/* Ops on tiles. A cell's stack is its tiles on the layers that are visible and not locked. */
#include "edit.h"

#include <mapwright/search.h>
#include <mapwright/text.h>

#include <string.h>

#define FLIPS_SHIFT 28

typedef struct {
    MwNode *node;
    /* The one layer to work on, or NULL for the stack. */
    MwSlot *only;
    gboolean overlay;
    MwCell cell;
    /* The cells whose span goes if they are painted over, or NULL. */
    MwGrid *spans;
} Brush;

static void
brush_clear(Brush *brush)
{
    g_clear_pointer(&brush->spans, mw_grid_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Brush, brush_clear)

static gboolean
is_sheet_tile(const MwNode *node, const char *name)
{
    guint sheets = mw_json_length(mw_json_peek_array(node->record, "tilesets"));
    g_auto(GStrv) parts = g_strsplit(name, ":", 3);

    return sheets && g_strv_length(parts) == 2 &&
           g_ascii_string_to_unsigned(parts[0], 10, 0, sheets - 1, NULL, NULL) &&
           g_ascii_string_to_unsigned(parts[1], 10, 0, MW_MAX_TILE_ID, NULL, NULL);
}

/* Returns the tile's cell, or 0. */
static MwCell
find_tile(MwNode *node, const char *name, GError **error)
{
    if (mw_catalog_find(name) || mw_campaign_get(node->campaign, MW_KEY(TILES, node->id, name)) ||
        is_sheet_tile(node, name))
        return mw_campaign_symbol(node->campaign, name);

    g_autoptr(GPtrArray) names = mw_catalog_names();
    g_autoptr(GPtrArray) own = mw_campaign_list(node->campaign, MW_TABLE_TILES, node->id);

    for (guint i = 0; i < own->len; i++)
        g_ptr_array_add(names, (gpointer)((const MwSlot *)own->pdata[i])->key.name);

    g_autofree char *hint = mw_text_suggest(name, names);

    mw_error_set(error, MW_ERROR_NOT_FOUND, "there is no tile \"%.80s\"%s; tile.define adds one",
                 name, hint);
    return 0;
}

static gboolean
take_brush(Brush *brush, MwEdit *edit, GError **error)
{
    const char *word = mw_json_peek_string(edit->op, "layer");
    const char *tile = mw_json_peek_string(edit->op, "tile");
    const MwNodeLayer *layer = word ? mw_node_find_layer(edit->node, word, error) : NULL;

    if (word && !layer)
        return FALSE;
    if (layer && (layer->locked || !layer->holds_tiles))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "layer \"%s\" %s", word,
                       layer->locked ? "is locked" : "holds no tiles");
    brush->node = edit->node;
    brush->only = layer ? layer->paint : NULL;
    brush->overlay = mw_json_peek_bool(edit->op, "overlay", FALSE);
    if (tile && !(brush->cell = find_tile(edit->node, tile, error)))
        return FALSE;
    brush->cell |= (MwCell)mw_json_peek_int(edit->op, "flips", 0) << FLIPS_SHIFT;
    return TRUE;
}

static void
gather_spans(Brush *brush)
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

static gboolean
in_stack(const MwNodeLayer *layer)
{
    return layer->holds_tiles && layer->shown && !layer->locked;
}

/* Returns the lowest layer from `index` up that would not give a tile its own meaning. */
static MwSlot *
find_plain_layer(MwNode *node, guint index)
{
    for (; index < node->layers->len; index++)
        if (in_stack(mw_node_layer(node, index)) && !mw_node_layer(node, index)->meaning)
            return mw_node_layer(node, index)->paint;
    return mw_node_add_plain_layer(node);
}

/* Returns one more than the index of the top of a cell's stack; 0 if it is empty. */
static guint
measure_stack(const MwNode *node, MwPoint at)
{
    guint height = node->layers->len;

    while (height && !(in_stack(mw_node_layer(node, height - 1)) &&
                       mw_plane_get(mw_node_layer(node, height - 1)->paint, at)))
        height--;
    return height;
}

static void
clear_stack(const Brush *brush, MwPoint at)
{
    for (guint i = 0; i < brush->node->layers->len; i++)
        if (in_stack(mw_node_layer(brush->node, i)))
            mw_plane_set(mw_node_layer(brush->node, i)->paint, at, 0);
    if (brush->spans && mw_grid_get(brush->spans, at.x, at.y))
        mw_node_set_span(brush->node, at, 1);
}

static void
dab(const Brush *brush, MwPoint at)
{
    MwNode *node = brush->node;

    if (brush->only) {
        mw_plane_set(brush->only, at, brush->cell);
        return;
    }
    if (!brush->overlay)
        clear_stack(brush, at);
    if (!brush->cell)
        return;

    guint height = brush->overlay ? measure_stack(node, at) : 0;
    MwSlot *top = height ? mw_node_layer(node, height - 1)->paint : NULL;

    /* A brush that is dragged to and fro lays its tile once. */
    if (!top || mw_plane_get(top, at) != brush->cell)
        top = find_plain_layer(node, height);
    mw_plane_set(top, at, brush->cell);
}

gboolean
mw_op_paint(MwEdit *edit, GError **error)
{
    g_auto(Brush) brush = {0};
    MwRect area;

    if (!take_brush(&brush, edit, error) || !mw_edit_area(edit, &area, error))
        return FALSE;
    dab(&brush, (MwPoint){area.x, area.y});
    if (mw_json_member(edit->op, "span") || (!brush.only && !brush.overlay))
        mw_node_set_span(edit->node, (MwPoint){area.x, area.y},
                         (int)mw_json_peek_int(edit->op, "span", 1));
    return TRUE;
}

gboolean
mw_op_rect(MwEdit *edit, GError **error)
{
    g_auto(Brush) brush = {0};
    MwRect area;

    if (!take_brush(&brush, edit, error) || !mw_edit_area(edit, &area, error))
        return FALSE;

    MwRect spared =
        mw_json_peek_bool(edit->op, "outline", FALSE) ? mw_rect_grow(area, -1) : (MwRect){0};

    gather_spans(&brush);
    for (MwPoint at = {0, area.y}; at.y < area.y + area.height; at.y++)
        for (at.x = area.x; at.x < area.x + area.width; at.x++)
            if (!mw_rect_contains(spared, at))
                dab(&brush, at);
    return TRUE;
}

gboolean
mw_op_erase(MwEdit *edit, GError **error)
{
    return (mw_json_member(edit->op, "width") || mw_json_member(edit->op, "height")
                ? mw_op_rect
                : mw_op_paint)(edit, error);
}

typedef struct {
    const Brush *brush;
    MwGrid *region;
    gint64 room;
    /* The first cell's tile, and the last other tile that was found to be like it. */
    MwCell sought, alike;
} Fill;

static MwCell
look_at(const Brush *brush, MwPoint at)
{
    for (guint i = brush->node->layers->len; !brush->only && i-- > 0;) {
        const MwNodeLayer *layer = mw_node_layer(brush->node, i);

        if (layer->shown && mw_plane_get(layer->paint, at))
            return MW_CELL_INDEX(mw_plane_get(layer->paint, at));
    }
    return brush->only ? MW_CELL_INDEX(mw_plane_get(brush->only, at)) : 0;
}

/* Built-in tiles that differ only in a last number, as interior-floor-1 and -2 do, are variants. */
static gboolean
are_variants(const char *a, const char *b)
{
    const char *dash = mw_catalog_find(a) && mw_catalog_find(b) ? strrchr(a, '-') : NULL;

    return dash && g_ascii_isdigit(dash[1]) && strncmp(a, b, dash + 1 - a) == 0 &&
           g_ascii_isdigit(b[dash + 1 - a]);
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
        if (!are_variants(mw_campaign_name(node->campaign, fill->sought),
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
    g_auto(Brush) brush = {0};
    MwPoint start = mw_record_point(edit->op);
    MwRect bounds = edit->node->bounds;
    int weight = MW_EDIT_CHUNK / CLAMP(MIN(bounds.width, bounds.height), 1, MW_EDIT_CHUNK);
    Fill fill = {
        .brush = &brush, .region = region, .room = (MW_MAX_EDITED_CELLS - edit->cells) / weight};

    if (!take_brush(&brush, edit, error) || !mw_node_check_point(edit->node, start, error))
        return FALSE;
    fill.sought = fill.alike = look_at(&brush, start);
    if (!mw_edit_spend(edit, weight * (gint64)mw_flood(start, take_cell, &fill, NULL), error))
        return FALSE;

    g_auto(MwGridIter) it = mw_grid_iter(region);

    gather_spans(&brush);
    while (mw_grid_next(&it))
        dab(&brush, (MwPoint){it.x, it.y});
    return TRUE;
}

static gboolean
stamp_cell(Brush *brush, MwPoint at, JsonNode *item, GError **error)
{
    JsonArray *stack = JSON_NODE_HOLDS_ARRAY(item) ? json_node_get_array(item) : NULL;

    if (JSON_NODE_HOLDS_NULL(item))
        return TRUE;
    if (!mw_node_check_point(brush->node, at, error))
        return FALSE;
    brush->cell = 0;
    brush->overlay = FALSE;
    dab(brush, at);
    brush->overlay = TRUE;
    for (guint i = 0; i < (stack ? mw_json_length(stack) : 1); i++) {
        const char *name = mw_json_to_string(stack ? json_array_get_element(stack, i) : item);

        if (!name || i >= MW_MAX_NESTING)
            return mw_json_mismatch(error, "a cell", item, "a tile, a short list of them, or null");
        if (!(brush->cell = find_tile(brush->node, name, error)))
            return FALSE;
        dab(brush, at);
    }
    return TRUE;
}

gboolean
mw_op_stamp(MwEdit *edit, GError **error)
{
    JsonArray *rows = mw_json_peek_array(edit->op, "rows");
    MwPoint corner = mw_record_point(edit->op);
    g_auto(Brush) brush = {0};

    if (!take_brush(&brush, edit, error))
        return FALSE;
    gather_spans(&brush);
    for (int y = 0; y < (int)mw_json_length(rows); y++) {
        JsonArray *row = json_array_get_array_element(rows, y);

        for (int x = 0; x < (int)mw_json_length(row); x++)
            if (!stamp_cell(&brush, (MwPoint){corner.x + x, corner.y + y},
                            json_array_get_element(row, x), error))
                return mw_fail_in(error, "rows[%d][%d]: ", y, x);
    }
    return TRUE;
}

/* Makes a tile of `from` mean in `to` what it does there. */
static gboolean
bring_tile(MwNode *to, const MwNode *from, MwCell cell, GError **error)
{
    const char *name = mw_campaign_name(to->campaign, cell);
    JsonObject *own = mw_campaign_get(to->campaign, MW_KEY(TILES, from->id, name));

    if ((mw_json_member(own, "art") || is_sheet_tile(from, name)) &&
        !mw_values_equal(mw_json_member(from->record, "tilesets"),
                         mw_json_member(to->record, "tilesets")))
        return mw_fail(error, MW_ERROR_UNSUPPORTED, "tile \"%s\" is from a sheet that \"%s\" lacks",
                       name, mw_node_text(to, "name"));
    if (own && !mw_campaign_get(to->campaign, MW_KEY(TILES, to->id, name)))
        mw_campaign_put(to->campaign, MW_KEY(TILES, to->id, name), json_object_ref(own));
    return TRUE;
}

/* A layer with a meaning is copied to one with that meaning. */
static MwSlot *
find_meaning_layer(MwNode *node, const MwNodeLayer *model)
{
    for (guint i = node->layers->len; i-- > 0;)
        if (in_stack(mw_node_layer(node, i)) && mw_node_layer(node, i)->meaning == model->meaning)
            return mw_node_layer(node, i)->paint;

    JsonObject *record = json_object_new();

    mw_json_copy_member(record, model->record, "name");
    mw_json_copy_member(record, model->record, "meaning");
    return mw_node_add_layer(node, NULL, record);
}

static gboolean
paste(Brush *brush, const MwNode *from, const MwChange *cells, MwPoint shift, MwGrid *cleared,
      GError **error)
{
    MwNodeLayer model = *mw_node_find_layer(from, cells->key.name, NULL);
    MwSlot *only =
        model.meaning && cells->stretches->len ? find_meaning_layer(brush->node, &model) : NULL;

    for (guint i = 0; i < cells->stretches->len; i++) {
        MwStretch stretch = g_array_index(cells->stretches, MwStretch, i);
        Brush laying = {.node = brush->node, .only = only, .overlay = TRUE, .cell = stretch.after};

        if (!bring_tile(brush->node, from, stretch.after, error))
            return FALSE;
        for (MwPoint at = {stretch.at.x + shift.x, stretch.at.y + shift.y}; stretch.length-- > 0;
             at.x++) {
            if (!mw_grid_get(cleared, at.x, at.y))
                clear_stack(brush, at);
            mw_grid_set(cleared, at.x, at.y, 1);
            dab(&laying, at);
        }
    }
    return TRUE;
}

gboolean
mw_op_copy(MwEdit *edit, GError **error)
{
    JsonObject *source = mw_json_peek_object(edit->op, "from");
    const MwNode *from =
        mw_campaign_find_node(edit->campaign, mw_json_peek_string(source, "node"), error);
    MwRect area = mw_record_rect(source);
    MwPoint corner = mw_record_point(edit->op);
    g_autoptr(MwDelta) layers = mw_delta_new();
    g_autoptr(MwGrid) cleared = mw_grid_new();
    g_auto(Brush) brush = {.node = edit->node};
    MwRect target;

    mw_json_set_rect(edit->op, (MwRect){corner.x, corner.y, area.width, area.height});
    if (!from || !mw_edit_area(edit, &target, error))
        return FALSE;
    /* All of it is read first, since the two rectangles may overlap. */
    for (guint i = 0; i < from->layers->len; i++)
        if (mw_node_layer(from, i)->shown)
            mw_delta_add_slot(layers, mw_node_layer(from, i)->paint, area);
    gather_spans(&brush);
    for (guint i = 0; i < layers->len; i++)
        if (!paste(&brush, from, layers->pdata[i], (MwPoint){corner.x - area.x, corner.y - area.y},
                   cleared, error))
            return FALSE;
    return TRUE;
}
