/* `names` lists the tiles, and `flips`, if any is turned or mirrored, how each is. `rows` has a
 * table for each layer's id, from the "x,y" of a row's first such cell to a text that goes right
 * from there: an index of `names` for a cell, or +N to skip N. Texts keep a large map within the
 * count of JSON values that a file may have. */
#include "gemap.h"

#include <stdio.h>
#include <string.h>

#define FLAT_ID ""
/* Flips are numbered as in a campaign: a cell's top four bits. */
#define FLIPS_SHIFT 28
#define WAYS_TO_FLIP 16

/* Returns what follows the number and any spaces after it, or NULL if there is no number. */
static const char *
parse_coordinate(const char *text, gint64 *out)
{
    char *end;

    *out = g_ascii_strtoll(text, &end, 10);
    return end == text ? NULL : end + strspn(end, " ");
}

gboolean
gemap_parse_cell(const char *key, MwPoint *at, GError **error)
{
    gint64 x;
    gint64 y;
    const char *rest = parse_coordinate(key, &x);

    rest = rest && *rest == ',' ? parse_coordinate(rest + 1, &y) : NULL;
    if (!rest || *rest)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "a cell is called \"%.40s\"; expected two whole numbers, such as \"3,4\"",
                       key);
    if (MIN(x, y) < -MW_MAX_COORDINATE || MAX(x, y) > MW_MAX_COORDINATE)
        return mw_fail(error, MW_ERROR_LIMIT, "cell %.40s is more than %d cells from 0,0", key,
                       MW_MAX_COORDINATE);
    *at = (MwPoint){(int)x, (int)y};
    return TRUE;
}

static void
end_row(JsonObject *rows, MwPoint start, GString *row)
{
    g_autofree char *key = g_strdup_printf("%d,%d", start.x, start.y);

    if (row->len)
        json_object_set_string_member(rows, key, row->str + 1);
    g_string_truncate(row, 0);
}

/* A legend that grows as rows are written. */
typedef struct {
    const MwMap *plain;
    /* Whether to leave out the cells that the tables hold as they are. */
    gboolean only_replaced;
    GemapLegend legend;
    gboolean has_flips;
    /* For each palette entry with each of its flips: two more than its index, 1 if it is left out,
     * or 0 until it is met. */
    int *indexes;
} Namer;

static Namer
namer_new(const MwMap *plain, gboolean only_replaced)
{
    return (Namer){plain,
                   only_replaced,
                   {json_array_new(), json_array_new()},
                   .indexes = g_new0(int, (gsize)plain->palette->len *WAYS_TO_FLIP)};
}

/* Returns the cell's index in the legend, or -1. */
static int
index_of(Namer *namer, MwCell cell)
{
    guint flips = cell >> FLIPS_SHIFT;
    int *slot = &namer->indexes[(gsize)MW_CELL_INDEX(cell) * WAYS_TO_FLIP + flips];

    if (*slot)
        return *slot - 2;

    const char *name = mw_map_tile(namer->plain, cell)->name;
    const MwCatalogTile *known = mw_catalog_find(name);

    *slot = 1;
    if (!namer->only_replaced || (known && (flips || !g_str_equal(name, known->gemap)))) {
        *slot = (int)mw_json_length(namer->legend.names) + 2;
        json_array_add_string_element(namer->legend.names, name);
        json_array_add_int_element(namer->legend.flips, flips);
        namer->has_flips |= flips != 0;
    }
    return *slot - 2;
}

/* Gives `entry`, unless it is NULL, the legend. */
static void
namer_finish(Namer *namer, JsonObject *entry)
{
    if (entry)
        json_object_set_array_member(entry, "names", json_array_ref(namer->legend.names));
    if (entry && namer->has_flips)
        json_object_set_array_member(entry, "flips", json_array_ref(namer->legend.flips));
    json_array_unref(namer->legend.names);
    json_array_unref(namer->legend.flips);
    g_free(namer->indexes);
}

/* Returns a new table of rows. */
static JsonObject *
write_rows(Namer *namer, const MwGrid *cells)
{
    JsonObject *rows = json_object_new();
    g_autoptr(GString) row = g_string_new(NULL);
    g_auto(MwGridIter) it = mw_grid_iter(cells);
    MwPoint start = {0};
    int next = 0;

    while (mw_grid_next(&it)) {
        int index = index_of(namer, it.cell);
        char word[16];

        if (index < 0)
            continue;
        if (!row->len || it.y != start.y) {
            end_row(rows, start, row);
            start = (MwPoint){it.x, it.y};
        } else if (it.x > next) {
            g_string_append_printf(row, " +%d", it.x - next);
        }
        g_string_append_len(row, word, snprintf(word, sizeof word, " %d", index));
        next = it.x + 1;
    }
    end_row(rows, start, row);
    return rows;
}

void
gemap_write_cells(JsonObject *entry, const MwMap *plain, const MwGrid *cells, int z)
{
    Namer namer = namer_new(plain, FALSE);
    JsonObject *rows = write_rows(&namer, cells);

    namer_finish(&namer, entry);
    json_object_set_int_member(entry, "z", z);
    json_object_set_object_member(entry, "rows", rows);
}

void
gemap_write_names(JsonObject *notes, const MwMap *plain, gboolean flat)
{
    g_autoptr(JsonObject) tables = json_object_new();
    Namer namer = namer_new(plain, TRUE);

    for (guint i = 0; i < plain->layers->len; i++) {
        const MwLayer *layer = plain->layers->pdata[i];

        json_object_set_object_member(tables, flat ? FLAT_ID : layer->key,
                                      write_rows(&namer, layer->cells));
    }

    gboolean is_needed = mw_json_length(namer.legend.names) > 0;

    namer_finish(&namer, is_needed ? notes : NULL);
    if (is_needed)
        json_object_set_object_member(notes, "rows", g_steal_pointer(&tables));
}

static void
restore_cell(MwPoint at, const char *name, MwCell flips, gpointer user)
{
    const GemapTarget *target = user;
    const MwCatalogTile *known = mw_catalog_find(name);
    const MwTile *tile = mw_map_tile(target->map, mw_grid_get(target->cells, at.x, at.y));

    if (known && g_strcmp0(tile->name, known->gemap) == 0)
        mw_grid_set(target->cells, at.x, at.y, mw_map_named_cell(target->map, name) | flips);
}

/* A program that knows no flips may have kept them beside other names. */
static MwCell
flips_at(GemapLegend legend, guint index)
{
    gint64 flips = 0;

    if (mw_json_length(legend.flips) == mw_json_length(legend.names))
        mw_json_to_int(json_array_get_element(legend.flips, index), &flips);
    return flips > 0 && flips < WAYS_TO_FLIP ? (MwCell)flips << FLIPS_SHIFT : 0;
}

static gboolean
read_row(GemapLegend legend, MwPoint start, const char *text, GemapVisit visit, gpointer user)
{
    gint64 x = start.x;

    while (*(text += strspn(text, " "))) {
        gboolean skips = *text == '+';
        char *end;
        guint64 number = g_ascii_strtoull(text + skips, &end, 10);

        if (!g_ascii_isdigit(text[skips]) || x > MW_MAX_COORDINATE ||
            number >= (skips ? 2U * MW_MAX_COORDINATE : mw_json_length(legend.names)))
            return FALSE;
        if (!skips)
            visit((MwPoint){(int)x, start.y},
                  mw_json_to_string(json_array_get_element(legend.names, number)),
                  flips_at(legend, number), user);
        x += skips ? (gint64)number : 1;
        text = end;
    }
    return TRUE;
}

gboolean
gemap_read_rows(JsonObject *rows, GemapLegend legend, GemapVisit visit, gpointer user,
                GError **error)
{
    g_autoptr(GList) keys = rows ? json_object_get_members(rows) : NULL;

    for (GList *key = keys; key; key = key->next) {
        const char *text = mw_json_peek_string(rows, key->data);
        MwPoint start;

        if (!gemap_parse_cell(key->data, &start, error))
            return FALSE;
        if (!text || !read_row(legend, start, text, visit, user))
            return mw_json_mismatch(error, key->data, mw_json_member(rows, key->data),
                                    "indexes of \"names\", and +N to skip cells");
    }
    return TRUE;
}

gboolean
gemap_restore_names(MwMap *map, JsonObject *notes, GError **error)
{
    MwFields fields = {.object = notes, .error = error};
    g_autoptr(JsonArray) names = NULL;
    g_autoptr(JsonArray) flips = NULL;
    g_autoptr(JsonObject) tables = NULL;

    mw_fields_array(&fields, "names", &names);
    mw_fields_array(&fields, "flips", &flips);
    mw_fields_object(&fields, "rows", &tables);
    if (fields.failed)
        return FALSE;
    for (guint i = 0; tables && i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        JsonObject *rows = layer->key ? mw_json_peek_object(tables, layer->key) : NULL;

        /* An editor may have made a flat file's tiles its first layer. */
        if (!rows && i == 0)
            rows = mw_json_peek_object(tables, FLAT_ID);
        if (!gemap_read_rows(rows, (GemapLegend){names, flips}, restore_cell,
                             &(GemapTarget){map, layer->cells}, error))
            return mw_fail_in(error, "rows: ");
    }
    /* A map with a theme is drawn in glyphs, whatever its tiles. */
    if (tables && !map->theme)
        map->theme = g_strdup(MW_DEFAULT_THEME);
    return TRUE;
}
