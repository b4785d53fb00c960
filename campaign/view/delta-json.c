/* Deltas as JSON. Each item has its own palette, so it says nothing of tiles that are not in it. */
#include "core/map/pieces.h"
#include "view.h"

/* Where an item and a list are cut, well below the longest line. */
#define ITEM_BYTES (1 << 20)
#define LIST_BYTES (8 << 20)

typedef struct {
    const MwCampaign *campaign;
    const MwChange *change;
    /* The next cell run. */
    guint next;
    /* One more than each cell's place in the palette. */
    GHashTable *places;
    GString *palette;
} DeltaWriter;

static void
append_entry(const DeltaWriter *writer, MwCell cell)
{
    GString *out = writer->palette;

    if (!cell || MW_TABLE_IS_MASK(writer->change->key.table)) {
        g_string_append(out, cell ? "true" : "null");
        return;
    }
    if (cell & MW_CELL_FLAGS)
        g_string_append_printf(out, "{\"flips\":%u,\"tile\":", cell >> MW_FLIPS_SHIFT);
    mw_json_append_string(out, mw_campaign_name(writer->campaign, cell));
    if (cell & MW_CELL_FLAGS)
        g_string_append_c(out, '}');
}

static guint
find_place(DeltaWriter *writer, MwCell cell)
{
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(writer->places, GUINT_TO_POINTER(cell)));

    if (place)
        return place - 1;
    place = g_hash_table_size(writer->places);
    g_hash_table_insert(writer->places, GUINT_TO_POINTER(cell), GUINT_TO_POINTER(place + 1));
    if (place)
        g_string_append_c(writer->palette, ',');
    append_entry(writer, cell);
    return place;
}

/* Takes the next cells that have changed to one value. Returns FALSE if there are none. */
static gboolean
take_run(DeltaWriter *writer, MwCellRun *run)
{
    const GArray *cell_runs = writer->change->cell_runs;

    for (run->length = 0; writer->next < cell_runs->len; writer->next++) {
        const MwCellRun *next = &g_array_index(cell_runs, MwCellRun, writer->next);

        if (next->before == next->after)
            continue;
        if (run->length == 0)
            *run = *next;
        else if (next->after == run->after && next->at.y == run->at.y &&
                 next->at.x == run->at.x + (int)run->length)
            run->length += next->length;
        else
            break;
    }
    return run->length > 0;
}

/* A large map has millions of these, and printf would be most of its time. */
static void
append_number(GString *out, guint number)
{
    if (number >= 10)
        append_number(out, number / 10);
    g_string_append_c(out, (char)('0' + number % 10));
}

/* Stops after about `room` bytes. Returns whether there was a cell to tell of. */
static gboolean
append_cells(GString *out, DeltaWriter *writer, gsize room)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) palette = g_string_new(NULL);
    gsize start = g_string_append(out, "\"rows\":[")->len;
    MwPoint end = {0};
    MwCellRun run = {0};

    writer->places = places;
    writer->palette = palette;
    while (out->len - start < room && take_run(writer, &run)) {
        if (out->len == start || run.at.y != end.y || run.at.x != end.x)
            g_string_append_printf(out, "%s[%d,%d", out->len == start ? "" : "],", run.at.x,
                                   run.at.y);
        g_string_append(out, run.length > 1 ? ",[" : ",");
        append_number(out, find_place(writer, run.after));
        if (run.length > 1) {
            append_number(g_string_append_c(out, ','), run.length);
            g_string_append_c(out, ']');
        }
        end = (MwPoint){run.at.x + (int)run.length, run.at.y};
    }
    g_string_append_printf(out, "%s],\"palette\":[%s]", palette->len ? "]" : "", palette->str);
    writer->places = NULL;
    writer->palette = NULL;
    return palette->len > 0;
}

void
mw_plane_to_json(GString *out, const MwSlot *plane, MwRect area)
{
    g_autoptr(MwDelta) delta = mw_delta_new();

    mw_delta_add_slot(delta, plane, area);
    append_cells(out, &(DeltaWriter){.campaign = plane->campaign, .change = delta->pdata[0]},
                 G_MAXSIZE);
}

static void
begin_item(GString *out, MwKey key)
{
    g_string_append_printf(out, "%s{\"path\":[\"%s\"", out->len > 1 ? "," : "",
                           mw_tables[key.table].name);
    if (*key.scope)
        mw_json_append_string(g_string_append_c(out, ','), key.scope);
    if (*key.name)
        mw_json_append_string(g_string_append_c(out, ','), key.name);
    g_string_append(out, "],");
}

/* Returns whether it appended one. A plane may have more. */
static gboolean
append_item(GString *out, DeltaWriter *writer)
{
    const MwChange *change = writer->change;
    gsize start = out->len;

    if (!change->cell_runs && (writer->next++ || mw_records_equal(change->before, change->after)))
        return FALSE;
    begin_item(out, change->key);
    if (change->cell_runs && !append_cells(out, writer, ITEM_BYTES)) {
        g_string_truncate(out, start);
        return FALSE;
    }
    if (!change->cell_runs)
        g_string_append(out, change->after ? "\"value\":" : "\"value\":null");
    if (change->after)
        mw_json_append_object(out, change->after);
    g_string_append_c(out, '}');
    return TRUE;
}

GPtrArray *
mw_delta_to_json(const MwCampaign *campaign, const MwDelta *delta)
{
    GPtrArray *lists = g_ptr_array_new_with_free_func(g_free);
    GString *out = g_string_new("[");

    for (guint i = 0; i < delta->len; i++) {
        DeltaWriter writer = {.campaign = campaign, .change = delta->pdata[i]};

        while (append_item(out, &writer)) {
            if (out->len < LIST_BYTES)
                continue;
            g_ptr_array_add(lists, g_string_free(g_string_append_c(out, ']'), FALSE));
            out = g_string_new("[");
        }
    }
    g_ptr_array_add(lists, g_string_free(g_string_append_c(out, ']'), FALSE));
    return lists;
}
