/* Deltas and bundles as little-endian GVariants.
 *
 * A change is its table's name, scope and name; its record before and after as JSON, or ""; and
 * five numbers for each cell run: x and y from the end of the one before, length, before, after.
 * A bundle is its symbols from 1, a delta, and its assets. */
#include "state.h"

#include <string.h>

#define DELTA_TYPE "a(sssssau)"
#define BUNDLE_TYPE "(as" DELTA_TYPE "a(say))"

G_STATIC_ASSERT(sizeof(MwCellRun) == 5 * sizeof(guint32));

/* Takes over a floating `value`. */
static GBytes *
to_bytes(GVariant *value)
{
    g_autoptr(GVariant) own = g_variant_ref_sink(value);
    g_autoptr(GVariant) little =
        G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref(own) : g_variant_byteswap(own);

    return g_variant_get_data_as_bytes(little);
}

static GVariant *
from_bytes(const char *type, GBytes *bytes)
{
    g_autoptr(GVariant) little =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, FALSE));

    return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref(little) : g_variant_byteswap(little);
}

/* Until a value has been found sound, GLib checks all the offsets before each child that is read.
 */
static GVariant *
checked(GVariant *value)
{
    g_variant_is_normal_form(value);
    return value;
}

static GVariant *
pack_record(JsonObject *record)
{
    return g_variant_new_take_string(record ? mw_json_object_text(record) : g_strdup(""));
}

static GVariant *
pack_cell_runs(const GArray *cell_runs)
{
    guint count = cell_runs ? cell_runs->len : 0;
    MwCellRun *packed = g_new(MwCellRun, count);
    MwPoint end = {0};

    for (guint i = 0; i < count; i++) {
        MwCellRun cell_run = g_array_index(cell_runs, MwCellRun, i);

        packed[i] = cell_run;
        packed[i].at = (MwPoint){cell_run.at.x - end.x, cell_run.at.y - end.y};
        end = (MwPoint){cell_run.at.x + (int)cell_run.length, cell_run.at.y};
    }
    return g_variant_new_from_data(G_VARIANT_TYPE("au"), packed, count * sizeof *packed, TRUE,
                                   g_free, packed);
}

static GVariant *
pack_delta(const MwDelta *delta)
{
    GVariantBuilder changes;

    g_variant_builder_init(&changes, G_VARIANT_TYPE(DELTA_TYPE));
    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];

        g_variant_builder_add(&changes, "(sss@s@s@au)", mw_tables[change->key.table].name,
                              change->key.scope, change->key.name, pack_record(change->before),
                              pack_record(change->after), pack_cell_runs(change->cell_runs));
    }
    return g_variant_builder_end(&changes);
}

GBytes *
mw_delta_encode(const MwDelta *delta)
{
    return to_bytes(pack_delta(delta));
}

gboolean
mw_campaign_knows(const MwCampaign *campaign, MwTable table, MwCell cell)
{
    if (MW_TABLE_IS_MASK(table) || !cell)
        return cell <= 1;
    return MW_CELL_INDEX(cell) && MW_CELL_INDEX(cell) < campaign->symbols->len;
}

static gboolean
unpack_cell_runs(const MwCampaign *campaign, MwChange *change, GVariant *numbers, GError **error)
{
    gsize count;
    const MwCellRun *packed = g_variant_get_fixed_array(numbers, &count, sizeof(guint32));
    gint64 x = 0;
    gint64 y = 0;

    for (gsize i = 0; i < count / 5; i++) {
        MwCellRun cell_run = packed[i];

        x += cell_run.at.x;
        y += cell_run.at.y;
        cell_run.at = (MwPoint){(int)x, (int)y};
        if (MAX(ABS(x), ABS(y)) > MW_MAX_COORDINATE || cell_run.length > MW_MAX_CELL_RUN ||
            !mw_campaign_knows(campaign, change->key.table, cell_run.before) ||
            !mw_campaign_knows(campaign, change->key.table, cell_run.after))
            return mw_fail(error, MW_ERROR_DAMAGED, "cells of \"%s\" are damaged",
                           change->key.scope);
        g_array_append_val(change->cell_runs, cell_run);
        x += cell_run.length;
    }
    return TRUE;
}

static gboolean
unpack_change(const MwCampaign *campaign, MwDelta *delta, GVariant *packed, GError **error)
{
    g_autoptr(GVariant) numbers = NULL;
    const char *table;
    const char *before;
    const char *after;
    MwKey key;

    g_variant_get(packed, "(&s&s&s&s&s@au)", &table, &key.scope, &key.name, &before, &after,
                  &numbers);
    key.table = mw_table_find(table);
    if (key.table == MW_TABLES)
        return mw_fail(error, MW_ERROR_DAMAGED, "a change is damaged");

    MwChange *change = mw_delta_add(delta, key);

    if (change->cell_runs)
        return unpack_cell_runs(campaign, change, numbers, error);
    return (!*before || (change->before = mw_record_parse(key, before, error))) &&
           (!*after || (change->after = mw_record_parse(key, after, error)));
}

static MwDelta *
unpack_delta(const MwCampaign *campaign, GVariant *changes, GError **error)
{
    g_autoptr(MwDelta) delta = mw_delta_new();

    for (gsize i = 0, count = g_variant_n_children(changes); i < count; i++) {
        g_autoptr(GVariant) change = g_variant_get_child_value(changes, i);

        if (!unpack_change(campaign, delta, change, error))
            return NULL;
    }
    return g_steal_pointer(&delta);
}

MwDelta *
mw_delta_decode(const MwCampaign *campaign, GBytes *bytes, GError **error)
{
    g_autoptr(GVariant) changes = checked(from_bytes(DELTA_TYPE, bytes));

    return unpack_delta(campaign, changes, error);
}

MwBundle *
mw_bundle_new(void)
{
    MwBundle *bundle = g_new(MwBundle, 1);

    bundle->campaign = mw_campaign_new();
    bundle->assets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    return bundle;
}

void
mw_bundle_free(MwBundle *bundle)
{
    mw_campaign_free(bundle->campaign);
    g_hash_table_unref(bundle->assets);
    g_free(bundle);
}

const char *
mw_bundle_add_asset(MwBundle *bundle, GBytes *bytes)
{
    char *id = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    gpointer known;

    if (g_hash_table_lookup_extended(bundle->assets, id, &known, NULL)) {
        g_free(id);
        return known;
    }
    g_hash_table_insert(bundle->assets, id, g_bytes_ref(bytes));
    return id;
}

static void
pack_asset(gpointer id, gpointer bytes, gpointer list)
{
    g_variant_builder_add(list, "(s@ay)", id,
                          g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE));
}

GBytes *
mw_bundle_encode(const MwCampaign *campaign, const MwDelta *delta, GHashTable *assets)
{
    GVariantBuilder list;

    g_variant_builder_init(&list, G_VARIANT_TYPE("a(say)"));
    if (assets)
        g_hash_table_foreach(assets, pack_asset, &list);
    return to_bytes(
        g_variant_new("(@as@" DELTA_TYPE "a(say))",
                      g_variant_new_strv((const char *const *)campaign->symbols->pdata + 1,
                                         campaign->symbols->len - 1),
                      pack_delta(delta), &list));
}

MwBundle *
mw_bundle_decode(GBytes *bytes, GError **error)
{
    g_autoptr(GVariant) packed = from_bytes(BUNDLE_TYPE, bytes);
    g_autoptr(MwBundle) bundle = mw_bundle_new();
    g_autoptr(GVariant) names = checked(g_variant_get_child_value(packed, 0));
    g_autoptr(GVariant) changes = checked(g_variant_get_child_value(packed, 1));
    g_autoptr(GVariant) files = g_variant_get_child_value(packed, 2);
    g_autofree const char **symbols = g_variant_get_strv(names, NULL);
    gsize count = g_variant_n_children(files);
    /* Checking visits every byte, which for a few large pictures costs far more than it saves. */
    g_autoptr(GVariantIter) assets =
        g_variant_iter_new(g_variant_get_size(files) < count * count ? checked(files) : files);
    GVariant *contents;
    char *id;

    for (guint i = 0; symbols[i]; i++)
        mw_campaign_symbol(bundle->campaign, symbols[i]);
    while (g_variant_iter_next(assets, "(s@ay)", &id, &contents)) {
        g_hash_table_insert(bundle->assets, id, g_variant_get_data_as_bytes(contents));
        g_variant_unref(contents);
    }

    g_autoptr(MwDelta) delta = unpack_delta(bundle->campaign, changes, error);

    if (!delta)
        return NULL;
    mw_campaign_write(bundle->campaign, delta, bundle->campaign);
    mw_campaign_keep(bundle->campaign);
    return g_steal_pointer(&bundle);
}
