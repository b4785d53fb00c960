/* `names` lists the tiles. `rows` has a table for each layer's id, from the "x,y" of a row's first
 * such cell to a text that goes right from there: an index of `names` for a cell, or +N to skip N.
 * Texts keep a large map within the count of JSON values that a file may have. */
#include "gemap.h"

#include <stdio.h>
#include <string.h>

#define FLAT_ID ""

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

JsonObject *
gemap_write_rows(const MwGrid *cells, const int *indexes)
{
    JsonObject *rows = json_object_new();
    g_autoptr(GString) row = g_string_new(NULL);
    g_auto(MwGridIter) it = mw_grid_iter(cells);
    MwPoint start = {0};
    int next = 0;

    while (mw_grid_next(&it)) {
        char word[16];

        if (indexes[it.cell] < 0)
            continue;
        if (!row->len || it.y != start.y) {
            end_row(rows, start, row);
            start = (MwPoint){it.x, it.y};
        } else if (it.x > next) {
            g_string_append_printf(row, " +%d", it.x - next);
        }
        g_string_append_len(row, word, snprintf(word, sizeof word, " %d", indexes[it.cell]));
        next = it.x + 1;
    }
    end_row(rows, start, row);
    return rows;
}

void
gemap_write_cells(JsonObject *entry, const MwMap *plain, const MwGrid *cells, int z)
{
    JsonArray *names = mw_json_add_array(entry, "names");
    g_autofree int *indexes = g_new(int, plain->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    for (guint i = 0; i < plain->palette->len; i++)
        indexes[i] = -1;
    while (mw_grid_next(&it)) {
        if (indexes[it.cell] >= 0)
            continue;
        indexes[it.cell] = (int)mw_json_length(names);
        json_array_add_string_element(names, mw_map_tile(plain, it.cell)->name);
    }
    json_object_set_int_member(entry, "z", z);
    json_object_set_object_member(entry, "rows", gemap_write_rows(cells, indexes));
}

void
gemap_write_names(JsonObject *notes, const MwMap *plain, gboolean flat)
{
    g_autoptr(JsonArray) names = json_array_new();
    g_autofree int *indexes = g_new(int, plain->palette->len);

    for (guint i = 0; i < plain->palette->len; i++) {
        const MwCatalogTile *known = mw_catalog_find(mw_map_tile(plain, i)->name);

        indexes[i] =
            known && !g_str_equal(known->name, known->gemap) ? (int)mw_json_length(names) : -1;
        if (indexes[i] >= 0)
            json_array_add_string_element(names, known->name);
    }
    if (mw_json_length(names) == 0)
        return;
    json_object_set_array_member(notes, "names", g_steal_pointer(&names));

    JsonObject *tables = mw_json_add_object(notes, "rows");

    for (guint i = 0; i < plain->layers->len; i++) {
        const MwLayer *layer = plain->layers->pdata[i];

        json_object_set_object_member(tables, flat ? FLAT_ID : layer->key,
                                      gemap_write_rows(layer->cells, indexes));
    }
}

static void
restore_cell(MwPoint at, const char *name, gpointer user)
{
    const GemapTarget *target = user;
    const MwCatalogTile *known = mw_catalog_find(name);
    const MwTile *tile = mw_map_tile(target->map, mw_grid_get(target->cells, at.x, at.y));

    if (known && g_strcmp0(tile->name, known->gemap) == 0)
        mw_grid_set(target->cells, at.x, at.y, mw_map_named_cell(target->map, name));
}

static gboolean
read_row(JsonArray *names, MwPoint start, const char *text, GemapVisit visit, gpointer user)
{
    gint64 x = start.x;

    while (*(text += strspn(text, " "))) {
        gboolean skips = *text == '+';
        char *end;
        guint64 number = g_ascii_strtoull(text + skips, &end, 10);

        if (!g_ascii_isdigit(text[skips]) || x > MW_MAX_COORDINATE ||
            number >= (skips ? 2U * MW_MAX_COORDINATE : mw_json_length(names)))
            return FALSE;
        if (!skips)
            visit((MwPoint){(int)x, start.y},
                  mw_json_to_string(json_array_get_element(names, number)), user);
        x += skips ? (gint64)number : 1;
        text = end;
    }
    return TRUE;
}

gboolean
gemap_read_rows(JsonObject *rows, JsonArray *names, GemapVisit visit, gpointer user, GError **error)
{
    g_autoptr(GList) keys = rows ? json_object_get_members(rows) : NULL;

    for (GList *key = keys; key; key = key->next) {
        const char *text = mw_json_peek_string(rows, key->data);
        MwPoint start;

        if (!gemap_parse_cell(key->data, &start, error))
            return FALSE;
        if (!text || !read_row(names, start, text, visit, user))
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
    g_autoptr(JsonObject) tables = NULL;

    mw_fields_array(&fields, "names", &names);
    mw_fields_object(&fields, "rows", &tables);
    if (fields.failed)
        return FALSE;
    for (guint i = 0; tables && i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        JsonObject *rows = layer->key ? mw_json_peek_object(tables, layer->key) : NULL;

        /* An editor may have made a flat file's tiles its first layer. */
        if (!rows && i == 0)
            rows = mw_json_peek_object(tables, FLAT_ID);
        if (!gemap_read_rows(rows, names, restore_cell, &(GemapTarget){map, layer->cells}, error))
            return mw_fail_in(error, "rows: ");
    }
    /* A map with a theme is drawn in glyphs, whatever its tiles. */
    if (tables && !map->theme)
        map->theme = g_strdup(MW_DEFAULT_THEME);
    return TRUE;
}
