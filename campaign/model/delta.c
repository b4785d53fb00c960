#include "state.h"

#include <string.h>

static void
change_free(gpointer data)
{
    MwChange *change = data;

    g_free((char *)change->key.scope);
    g_free((char *)change->key.name);
    g_clear_pointer(&change->before, json_object_unref);
    g_clear_pointer(&change->after, json_object_unref);
    g_clear_pointer(&change->cell_runs, g_array_unref);
    g_free(change);
}

MwDelta *
mw_delta_new(void)
{
    return g_ptr_array_new_with_free_func(change_free);
}

MwChange *
mw_delta_add(MwDelta *delta, MwKey key)
{
    MwChange *change = g_new0(MwChange, 1);

    change->key = (MwKey){key.table, g_strdup(key.scope), g_strdup(key.name)};
    if (MW_TABLE_IS_PLANE(key.table))
        change->cell_runs = g_array_new(FALSE, FALSE, sizeof(MwCellRun));
    g_ptr_array_add(delta, change);
    return change;
}

static void
add_cell(GArray *cell_runs, MwPoint at, MwCell before, MwCell after)
{
    MwCellRun *last =
        cell_runs->len ? &g_array_index(cell_runs, MwCellRun, cell_runs->len - 1) : NULL;

    if (last && last->at.y == at.y && last->at.x + (int)last->length == at.x &&
        last->before == before && last->after == after && last->length < MW_MAX_CELL_RUN)
        last->length++;
    else
        g_array_append_vals(cell_runs, &(MwCellRun){at, 1, before, after}, 1);
}

static JsonObject *
share(JsonObject *record)
{
    return record ? json_object_ref(record) : NULL;
}

static void
add_written(GArray *cell_runs, const MwSlot *plane)
{
    g_auto(MwGridIter) it = mw_grid_iter(plane->written);

    while (mw_grid_next(&it))
        add_cell(cell_runs, (MwPoint){it.x, it.y}, mw_grid_get(plane->old, it.x, it.y),
                 mw_grid_get(plane->cells, it.x, it.y));
}

static int
compare_changes(gconstpointer a, gconstpointer b)
{
    return mw_key_compare(&(*(MwChange *const *)a)->key, &(*(MwChange *const *)b)->key, NULL);
}

MwDelta *
mw_campaign_delta(const MwCampaign *campaign)
{
    MwDelta *delta = mw_delta_new();

    for (guint i = 0; i < campaign->touched->len; i++) {
        const MwSlot *slot = campaign->touched->pdata[i];

        if (!slot->cells && !slot->before && !slot->record)
            continue;

        MwChange *change = mw_delta_add(delta, slot->key);

        change->before = share(slot->before);
        change->after = share(slot->record);
        if (slot->cells)
            add_written(change->cell_runs, slot);
    }
    g_ptr_array_sort(delta, compare_changes);
    return delta;
}

static void
add_filled(GArray *cell_runs, const MwGrid *grid, MwRect area)
{
    /* A small window costs what it shows, and not what the map holds. */
    if (area.width && (gint64)area.width * area.height < (gint64)mw_grid_count(grid)) {
        for (MwPoint at = {0, area.y}; at.y < area.y + area.height; at.y++)
            for (at.x = area.x; at.x < area.x + area.width; at.x++)
                if (mw_grid_get(grid, at.x, at.y))
                    add_cell(cell_runs, at, 0, mw_grid_get(grid, at.x, at.y));
        return;
    }

    g_auto(MwGridIter) it = mw_grid_iter(grid);

    while (mw_grid_next(&it))
        if (!area.width || mw_rect_contains(area, (MwPoint){it.x, it.y}))
            add_cell(cell_runs, (MwPoint){it.x, it.y}, 0, it.cell);
}

GArray *
mw_find_cell_runs(const MwGrid *grid, MwRect area)
{
    GArray *cell_runs = g_array_new(FALSE, FALSE, sizeof(MwCellRun));

    add_filled(cell_runs, grid, area);
    return cell_runs;
}

void
mw_delta_add_slot(MwDelta *delta, const MwSlot *slot, MwRect area)
{
    MwChange *change = mw_delta_add(delta, slot->key);

    change->after = share(slot->record);
    if (slot->cells)
        add_filled(change->cell_runs, slot->cells, area);
}

MwDelta *
mw_campaign_snapshot(const MwCampaign *campaign)
{
    MwDelta *delta = mw_delta_new();

    for (MwTable table = 0; table < MW_TABLES; table++) {
        g_autoptr(GPtrArray) slots = mw_campaign_list(campaign, table, NULL);

        for (guint i = 0; i < slots->len; i++)
            mw_delta_add_slot(delta, slots->pdata[i], (MwRect){0});
    }
    return delta;
}

MwCell
mw_campaign_translate(MwCampaign *campaign, const MwCampaign *source, MwTable table, MwCell cell)
{
    if (!cell || MW_TABLE_IS_MASK(table))
        return cell;
    return mw_campaign_symbol(campaign, mw_campaign_name(source, cell)) | (cell & MW_CELL_FLAGS);
}

void
mw_campaign_write(MwCampaign *campaign, const MwDelta *delta, const MwCampaign *source)
{
    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];
        MwSlot *plane = change->cell_runs ? mw_campaign_plane(campaign, change->key) : NULL;

        if (!plane)
            mw_campaign_put(campaign, change->key, share(change->after));
        for (guint j = 0; plane && j < change->cell_runs->len; j++) {
            MwCellRun cell_run = g_array_index(change->cell_runs, MwCellRun, j);
            MwCell cell =
                mw_campaign_translate(campaign, source, change->key.table, cell_run.after);

            for (; cell_run.length > 0; cell_run.length--, cell_run.at.x++)
                mw_plane_set(plane, cell_run.at, cell);
        }
    }
}

gboolean
mw_values_equal(JsonNode *a, JsonNode *b)
{
    if (a == b || !a || !b)
        return a == b;

    /* By their text, so that 1 and 1.0 stay the same when a stored record is read back. */
    g_autofree char *p = mw_json_text(a);
    g_autofree char *q = mw_json_text(b);

    return g_str_equal(p, q);
}

gboolean
mw_records_equal(JsonObject *a, JsonObject *b)
{
    if (a == b || !a || !b)
        return a == b;

    g_autoptr(GList) names = json_object_get_members(a);

    for (GList *name = names; name; name = name->next)
        if (!mw_values_equal(json_object_get_member(a, name->data),
                             json_object_get_member(b, name->data)))
            return FALSE;
    return json_object_get_size(a) == json_object_get_size(b);
}

gboolean
mw_members_equal(JsonObject *a, JsonObject *b, const char *name)
{
    return mw_values_equal(mw_json_member(a, name), mw_json_member(b, name));
}
