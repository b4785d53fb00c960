/* The copy op: the tiles of a rectangle, and the features in it. */
#include "brush.h"
#include "campaign/model/features.h"

/* Makes a tile of `from` mean in `to` what it does there. */
static gboolean
bring_tile(MwNode *to, const MwNode *from, MwCell cell, GError **error)
{
    const char *name = mw_campaign_name(to->campaign, cell);
    JsonObject *own = mw_campaign_get(to->campaign, MW_KEY(TILES, from->id, name));

    if ((mw_json_member(own, "art") || mw_node_has_sheet_tile(from, name)) &&
        !mw_members_equal(from->record, to->record, "tilesets"))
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
        if (mw_layer_in_stack(mw_node_layer(node, i)) &&
            mw_node_layer(node, i)->meaning == model->meaning)
            return mw_node_layer(node, i)->paint;

    JsonObject *record = json_object_new();

    mw_json_copy_member(record, model->record, "name");
    mw_json_copy_member(record, model->record, "meaning");
    return mw_node_add_layer(node, NULL, record);
}

static gboolean
paste(MwBrush *brush, const MwNode *from, const MwChange *cells, MwPoint shift, MwGrid *cleared,
      GError **error)
{
    MwNodeLayer model = *mw_node_find_layer(from, cells->key.name, NULL);
    MwSlot *only =
        model.meaning && cells->cell_runs->len ? find_meaning_layer(brush->node, &model) : NULL;

    for (guint i = 0; i < cells->cell_runs->len; i++) {
        MwCellRun cell_run = g_array_index(cells->cell_runs, MwCellRun, i);
        MwBrush laying = {
            .node = brush->node, .only = only, .overlay = TRUE, .cell = cell_run.after};

        if (!bring_tile(brush->node, from, cell_run.after, error))
            return FALSE;
        for (MwPoint at = {cell_run.at.x + shift.x, cell_run.at.y + shift.y}; cell_run.length-- > 0;
             at.x++) {
            if (!mw_grid_get(cleared, at.x, at.y))
                mw_brush_clear_stack(brush, at);
            mw_grid_set(cleared, at.x, at.y, 1);
            mw_brush_paint(&laying, at);
        }
    }
    return TRUE;
}

/* Returns the node's feature of the same kind in the very same place, as after pasting twice; or
 * NULL. The campaign owns it. */
static JsonObject *
find_twin(const MwFeatureIndex *index, JsonObject *copy)
{
    g_autoptr(GPtrArray) near = mw_feature_index_find(index, mw_feature_bounds(copy));

    for (guint i = 0; i < near->len; i++)
        if (mw_members_equal(copy, near->pdata[i], "kind") &&
            mw_features_share_place(copy, near->pdata[i]))
            return near->pdata[i];
    return NULL;
}

/* Gives the op's node a copy, `shift` further on, of each feature that lies wholly in `area`. */
static gboolean
copy_features(MwEdit *edit, const GPtrArray *features, MwRect area, MwPoint shift, GError **error)
{
    const MwFeatureIndex *index = edit->node->features;
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    g_autoptr(GHashTable) new_ids = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);

    for (guint i = 0; i < features->len; i++) {
        g_autoptr(JsonObject) copy = mw_feature_lies_within(features->pdata[i], area)
                                         ? mw_feature_moved(features->pdata[i], shift)
                                         : NULL;
        JsonObject *twin = copy ? find_twin(index, copy) : NULL;

        if (!copy)
            continue;
        if (twin)
            mw_json_copy_member(copy, twin, "id");
        else
            mw_edit_name_feature(edit, copy);
        g_hash_table_insert(new_ids, (gpointer)mw_feature_id(features->pdata[i]),
                            g_strdup(mw_feature_id(copy)));
        /* What is there stays, but a door is replaced along with its tile. */
        if (!twin || mw_feature_kind(copy) == MW_FEATURE_DOOR)
            g_ptr_array_add(copies, g_steal_pointer(&copy));
    }
    for (guint i = 0; i < copies->len; i++) {
        JsonObject *copy = copies->pdata[i];
        const char *key =
            mw_feature_kind(copy) == MW_FEATURE_DOOR ? mw_json_peek_string(copy, "key") : NULL;

        if (key && g_hash_table_contains(new_ids, key))
            json_object_set_string_member(copy, "key", g_hash_table_lookup(new_ids, key));
        if (mw_feature_kind(copy) == MW_FEATURE_ROOM && mw_json_member(copy, "number"))
            json_object_set_int_member(copy, "number", mw_feature_index_next_room(index));
        if (!mw_edit_put_feature(edit, copy, error))
            return FALSE;
    }
    return TRUE;
}

/* Rows that were moved by half a cell must land on such rows, or the copy has other neighbours. */
static gboolean
check_stagger(const MwProjection *from, MwRect area, const MwProjection *to, MwPoint corner,
              GError **error)
{
    gboolean columns = from->stagger_columns;

    if (!mw_projection_is_staggered(from) || to->kind != from->kind ||
        to->stagger_columns != columns || (columns ? area.width : area.height) == 1 ||
        mw_projection_shift(from, columns ? area.x : area.y) ==
            mw_projection_shift(to, columns ? corner.x : corner.y))
        return TRUE;
    return mw_fail(error, MW_ERROR_INVALID_INPUT,
                   "every other %s is staggered, so a copy at %d,%d would lose its shape; make %s "
                   "one more or less",
                   columns ? "column" : "row", corner.x, corner.y, columns ? "x" : "y");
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
    g_auto(MwBrush) brush = {.node = edit->node};
    MwRect target;

    mw_json_set_rect(edit->op, (MwRect){corner.x, corner.y, area.width, area.height});
    if (!from || !mw_edit_area(edit, &target, error) ||
        !check_stagger(&from->projection, area, &edit->node->projection, corner, error))
        return FALSE;
    /* All of it is read first, since the two rectangles may overlap. */
    for (guint i = 0; i < from->layers->len; i++)
        if (mw_node_layer(from, i)->shown)
            mw_delta_add_slot(layers, mw_node_layer(from, i)->paint, area);

    g_autoptr(GPtrArray) features = mw_feature_index_find(from->features, mw_rect_grow(area, 1));
    MwPoint shift = {corner.x - area.x, corner.y - area.y};

    mw_brush_gather_spans(&brush);
    for (guint i = 0; i < layers->len; i++)
        if (!paste(&brush, from, layers->pdata[i], shift, cleared, error))
            return FALSE;
    return copy_features(edit, features, area, shift, error);
}
