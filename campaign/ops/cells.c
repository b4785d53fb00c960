/* Ops on what cells hold besides tiles: links, fog and notes. */
#include "campaign/play/play.h"
#include "ops.h"

#define LARGEST_ROOM 65536

void
mw_plane_fill(MwSlot *plane, MwRect area, MwCell cell)
{
    for (MwPoint at = {0, area.y}; at.y < area.y + area.height; at.y++)
        for (at.x = area.x; at.x < area.x + area.width; at.x++)
            mw_plane_set(plane, at, cell);
}

static gboolean
area_or_all(MwEdit *edit, MwRect *area, GError **error)
{
    gboolean has_x = mw_json_member(edit->op, "x") != NULL;
    gboolean has_y = mw_json_member(edit->op, "y") != NULL;

    if (has_x && has_y)
        return mw_edit_area(edit, area, error);
    if (has_x || has_y || mw_json_member(edit->op, "width") || mw_json_member(edit->op, "height"))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "a rectangle needs both x and y");
    *area = edit->node->bounds;
    return TRUE;
}

/* Clears the cells of `area` that hold `cell`, or anything if that is 0. */
static void
clear_area(MwSlot *plane, MwRect area, MwCell cell)
{
    g_autoptr(GArray) cell_runs = mw_find_cell_runs(plane->cells, area);

    for (guint i = 0; i < cell_runs->len; i++) {
        MwCellRun cell_run = g_array_index(cell_runs, MwCellRun, i);

        if (!cell || cell_run.after == cell)
            mw_plane_fill(plane, (MwRect){cell_run.at.x, cell_run.at.y, (int)cell_run.length, 1},
                          0);
    }
}

gboolean
mw_op_link(MwEdit *edit, GError **error)
{
    const MwNode *to =
        mw_campaign_find_node(edit->campaign, mw_json_peek_string(edit->op, "to"), error);
    MwRect area;

    if (!to || !mw_edit_area(edit, &area, error))
        return FALSE;
    if (to == edit->node)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "a node cannot lead to itself");
    mw_plane_fill(edit->node->links, area, mw_campaign_symbol(edit->campaign, to->id));
    return TRUE;
}

gboolean
mw_op_unlink(MwEdit *edit, GError **error)
{
    const char *word = mw_json_peek_string(edit->op, "to");
    const MwNode *to = word ? mw_campaign_find_node(edit->campaign, word, error) : NULL;
    MwRect area;

    if ((word && !to) || !area_or_all(edit, &area, error))
        return FALSE;
    clear_area(edit->node->links, area, to ? mw_campaign_symbol(edit->campaign, to->id) : 0);
    return TRUE;
}

static gboolean
has_shape(const MwEdit *edit)
{
    return mw_json_member(edit->op, "radius") || mw_json_peek_bool(edit->op, "room", FALSE);
}

/* A brush, or a room, around one cell. */
static gboolean
fog_shape(MwEdit *edit, gboolean revealed, GError **error)
{
    MwPoint at = mw_record_point(edit->op);
    int radius = (int)mw_json_peek_int(edit->op, "radius", 0);
    gboolean room = mw_json_peek_bool(edit->op, "room", FALSE);

    if (!mw_json_member(edit->op, "x") || !mw_json_member(edit->op, "y") ||
        mw_json_member(edit->op, "width") || mw_json_member(edit->op, "height"))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "a brush or a room needs just x and y");
    if (!mw_node_check_point(edit->node, at, error) ||
        !mw_edit_spend(edit, room ? LARGEST_ROOM : (gint64)4 * radius * radius, error))
        return FALSE;
    mw_fog_set_disc(edit->node, at, radius, revealed);
    return !room || mw_fog_set_room(edit->node, at, LARGEST_ROOM, revealed) ||
           mw_fail(error, MW_ERROR_LIMIT, "the room has more than %d cells", LARGEST_ROOM);
}

gboolean
mw_op_reveal(MwEdit *edit, GError **error)
{
    MwRect area;

    if (has_shape(edit))
        return fog_shape(edit, TRUE, error);
    if (!area_or_all(edit, &area, error) ||
        (!mw_json_member(edit->op, "x") && !mw_edit_spend_area(edit, area, error)))
        return FALSE;
    mw_plane_fill(edit->node->revealed, area, 1);
    return TRUE;
}

gboolean
mw_op_hide(MwEdit *edit, GError **error)
{
    MwRect area;

    if (has_shape(edit))
        return fog_shape(edit, FALSE, error);
    if (!area_or_all(edit, &area, error))
        return FALSE;
    clear_area(edit->node->revealed, area, 0);
    return TRUE;
}

/* Returns the record without its fields that say nothing, or NULL in place of an empty one. */
static JsonObject *
trim(JsonObject *record)
{
    if (g_strcmp0(mw_json_peek_string(record, "note"), "") == 0)
        json_object_remove_member(record, "note");
    if (mw_json_peek_int(record, "span", 0) == 1)
        json_object_remove_member(record, "span");
    if (json_object_get_size(record) == 0)
        g_clear_pointer(&record, json_object_unref);
    return record;
}

void
mw_node_set_span(MwNode *node, MwPoint at, int span)
{
    g_autofree char *name = mw_cell_name(at);
    JsonObject *record = mw_campaign_get(node->campaign, MW_KEY(CELLS, node->id, name));

    if (mw_json_peek_int(record, "span", 1) == span)
        return;
    record = mw_json_clone(record);
    json_object_set_int_member(record, "span", span);
    mw_campaign_put(node->campaign, MW_KEY(CELLS, node->id, name), trim(record));
}

gboolean
mw_op_cell(MwEdit *edit, GError **error)
{
    g_autofree char *name = mw_cell_name(mw_record_point(edit->op));
    MwKey key = MW_KEY(CELLS, edit->node->id, name);

    if (!mw_node_check_point(edit->node, mw_record_point(edit->op), error))
        return FALSE;

    g_autofree char *subject =
        g_strdup_printf("cell %s of \"%s\"", name, mw_node_text(edit->node, "name"));

    mw_edit_merge_text(edit, key, "note", "baseNote", subject);

    JsonObject *record = trim(mw_edit_patch(edit, key, mw_tables[MW_TABLE_CELLS].fields));

    if (!record)
        mw_campaign_put(edit->campaign, key, NULL);
    return !record || mw_edit_put(edit, key, record, error);
}

gboolean
mw_op_note(MwEdit *edit, GError **error)
{
    json_object_set_string_member(edit->op, "note", mw_json_peek_string(edit->op, "text"));
    if (mw_json_member(edit->op, "baseText"))
        json_object_set_string_member(edit->op, "baseNote",
                                      mw_json_peek_string(edit->op, "baseText"));
    return mw_op_cell(edit, error);
}

/* A crossing gives a tile its meaning, unless it has been given one or is built in. */
static void
derive_meaning(const MwEdit *edit, MwKey key, JsonObject *record)
{
    JsonObject *old = mw_campaign_get(edit->campaign, key);
    const char *had = mw_json_peek_string(old, "meaning");
    MwMeaning derived = mw_meaning_of_traits(mw_json_peek_object(record, "traits"));
    gboolean was_derived =
        mw_meaning_parse(had) == mw_meaning_of_traits(mw_json_peek_object(old, "traits"));

    if (derived && !mw_json_member(edit->op, "meaning") && !mw_catalog_find(key.name) &&
        (was_derived || !mw_json_member(record, "meaning")))
        json_object_set_string_member(record, "meaning", mw_meaning_name(derived));
}

gboolean
mw_op_tile_define(MwEdit *edit, GError **error)
{
    MwKey key = MW_KEY(TILES, edit->node->id, mw_json_peek_string(edit->op, "name"));
    g_autoptr(JsonObject) traits = mw_traits_check(mw_json_peek_object(edit->op, "traits"), error);

    if (!traits || !mw_check_name("glyph", mw_json_peek_string(edit->op, "glyph"), error))
        return FALSE;

    JsonObject *record = mw_edit_patch(edit, key, mw_tables[MW_TABLE_TILES].fields);

    derive_meaning(edit, key, record);
    return mw_edit_put(edit, key, record, error);
}
