#include "edit.h"

#include <string.h>

#define MAX_NAME_CHARACTERS 200
#define MAX_RECORD_KILOBYTES 1024

gboolean
mw_check_name(const char *field, const char *text, GError **error)
{
    if (text && !text[strspn(text, " \t\r\n")])
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s is empty", field);
    if (text && g_utf8_strlen(text, -1) > MAX_NAME_CHARACTERS)
        return mw_fail(error, MW_ERROR_LIMIT, "%s is over %d characters", field,
                       MAX_NAME_CHARACTERS);
    return TRUE;
}

gboolean
mw_edit_spend(MwEdit *edit, gint64 cells, GError **error)
{
    edit->cells += cells;
    return edit->cells <= MW_MAX_EDITED_CELLS ||
           mw_fail(error, MW_ERROR_LIMIT, "a batch may cover up to %d cells", MW_MAX_EDITED_CELLS);
}

gboolean
mw_edit_spend_area(MwEdit *edit, MwRect area, GError **error)
{
    MwPoint first = {area.x / MW_EDIT_CHUNK, area.y / MW_EDIT_CHUNK};
    MwRect chunks = {first.x, first.y, (area.x + area.width - 1) / MW_EDIT_CHUNK - first.x + 1,
                     (area.y + area.height - 1) / MW_EDIT_CHUNK - first.y + 1};
    MwCell mark = g_str_hash(edit->node->id) | 1;

    if (!mw_edit_spend(edit, (gint64)area.width * area.height, error))
        return FALSE;
    if (!edit->chunks)
        return TRUE;
    MW_FOR_CELLS (at, chunks) {
        edit->chunk_count += mw_grid_get(edit->chunks, at.x, at.y) != mark;
        if (edit->chunk_count > MW_MAX_EDITED_CHUNKS)
            return mw_fail(error, MW_ERROR_LIMIT,
                           "a batch may reach into %d squares of %dx%d cells", MW_MAX_EDITED_CHUNKS,
                           MW_EDIT_CHUNK, MW_EDIT_CHUNK);
        mw_grid_set(edit->chunks, at.x, at.y, mark);
    }
    return TRUE;
}

gboolean
mw_edit_area(MwEdit *edit, MwRect *area, GError **error)
{
    *area = mw_record_rect(edit->op);
    return mw_node_check_point(edit->node, (MwPoint){area->x, area->y}, error) &&
           mw_node_check_point(edit->node,
                               (MwPoint){area->x + area->width - 1, area->y + area->height - 1},
                               error) &&
           mw_edit_spend_area(edit, *area, error);
}

JsonObject *
mw_edit_patch(const MwEdit *edit, MwKey key, const MwOption *fields)
{
    JsonObject *record = mw_json_clone(mw_campaign_get(edit->campaign, key));

    for (const MwOption *field = fields; field->name; field++) {
        if (mw_json_member(edit->op, field->name))
            mw_json_copy_member(record, edit->op, field->name);
        else if (json_object_has_member(edit->given, field->name) && !field->required)
            json_object_remove_member(record, field->name);
    }
    return record;
}

gboolean
mw_edit_put(MwEdit *edit, MwKey key, JsonObject *record, GError **error)
{
    g_autofree char *text = mw_json_object_text(record);

    mw_campaign_put(edit->campaign, key, record);
    return strlen(text) <= MAX_RECORD_KILOBYTES << 10 ||
           mw_fail(error, MW_ERROR_LIMIT, "a record may take up to %d KiB", MAX_RECORD_KILOBYTES);
}
