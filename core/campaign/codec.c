/* Deltas and parcels as little-endian GVariants.
 *
 * A change is its table's name, scope and name; its record before and after as JSON, or ""; and
 * five numbers for each stretch: x and y from the end of the one before, length, before, after.
 * A parcel is its symbols from 1, a delta, and its assets. */
#include "state.h"

#include <string.h>

#define DELTA_TYPE "a(sssssau)"
#define PARCEL_TYPE "(as" DELTA_TYPE "a(say))"

G_STATIC_ASSERT(sizeof(MwStretch) == 5 * sizeof(guint32));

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

static GVariant *
pack_record(JsonObject *record)
{
    return g_variant_new_take_string(record ? mw_json_object_text(record) : g_strdup(""));
}

static GVariant *
pack_stretches(const GArray *stretches)
{
    guint count = stretches ? stretches->len : 0;
    MwStretch *packed = g_new(MwStretch, count);
    MwPoint end = {0};

    for (guint i = 0; i < count; i++) {
        MwStretch stretch = g_array_index(stretches, MwStretch, i);

        packed[i] = stretch;
        packed[i].at = (MwPoint){stretch.at.x - end.x, stretch.at.y - end.y};
        end = (MwPoint){stretch.at.x + (int)stretch.length, stretch.at.y};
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
                              pack_record(change->after), pack_stretches(change->stretches));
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
    if (table == MW_TABLE_REVEALED || !cell)
        return cell <= 1;
    return MW_CELL_INDEX(cell) && MW_CELL_INDEX(cell) < campaign->symbols->len;
}

static gboolean
unpack_stretches(const MwCampaign *campaign, MwChange *change, GVariant *numbers, GError **error)
{
    gsize count;
    const MwStretch *packed = g_variant_get_fixed_array(numbers, &count, sizeof(guint32));
    gint64 x = 0;
    gint64 y = 0;

    for (gsize i = 0; i < count / 5; i++) {
        MwStretch stretch = packed[i];

        x += stretch.at.x;
        y += stretch.at.y;
        stretch.at = (MwPoint){(int)x, (int)y};
        if (MAX(ABS(x), ABS(y)) > MW_MAX_COORDINATE || stretch.length > MW_MAX_STRETCH ||
            !mw_campaign_knows(campaign, change->key.table, stretch.before) ||
            !mw_campaign_knows(campaign, change->key.table, stretch.after))
            return mw_fail(error, MW_ERROR_DAMAGED, "cells of \"%s\" are damaged",
                           change->key.scope);
        g_array_append_val(change->stretches, stretch);
        x += stretch.length;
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

    if (change->stretches)
        return unpack_stretches(campaign, change, numbers, error);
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
    g_autoptr(GVariant) changes = from_bytes(DELTA_TYPE, bytes);

    return unpack_delta(campaign, changes, error);
}

MwParcel *
mw_parcel_new(void)
{
    MwParcel *parcel = g_new(MwParcel, 1);

    parcel->campaign = mw_campaign_new();
    parcel->assets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    return parcel;
}

void
mw_parcel_free(MwParcel *parcel)
{
    mw_campaign_free(parcel->campaign);
    g_hash_table_unref(parcel->assets);
    g_free(parcel);
}

const char *
mw_parcel_add_asset(MwParcel *parcel, GBytes *bytes)
{
    char *id = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    gpointer known;

    if (g_hash_table_lookup_extended(parcel->assets, id, &known, NULL)) {
        g_free(id);
        return known;
    }
    g_hash_table_insert(parcel->assets, id, g_bytes_ref(bytes));
    return id;
}

static void
pack_asset(gpointer id, gpointer bytes, gpointer list)
{
    g_variant_builder_add(list, "(s@ay)", id,
                          g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE));
}

GBytes *
mw_parcel_encode(const MwCampaign *campaign, const MwDelta *delta, GHashTable *assets)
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

MwParcel *
mw_parcel_decode(GBytes *bytes, GError **error)
{
    g_autoptr(GVariant) packed = from_bytes(PARCEL_TYPE, bytes);
    g_autoptr(MwParcel) parcel = mw_parcel_new();
    g_autofree const char **symbols = NULL;
    g_autoptr(GVariant) changes = NULL;
    g_autoptr(GVariantIter) assets = NULL;
    GVariant *contents;
    char *id;

    g_variant_get(packed, "(^a&s@" DELTA_TYPE "a(say))", &symbols, &changes, &assets);
    for (guint i = 0; symbols[i]; i++)
        mw_campaign_symbol(parcel->campaign, symbols[i]);
    while (g_variant_iter_next(assets, "(s@ay)", &id, &contents)) {
        g_hash_table_insert(parcel->assets, id, g_variant_get_data_as_bytes(contents));
        g_variant_unref(contents);
    }

    g_autoptr(MwDelta) delta = unpack_delta(parcel->campaign, changes, error);

    if (!delta)
        return NULL;
    mw_campaign_write(parcel->campaign, delta, parcel->campaign);
    mw_campaign_keep(parcel->campaign);
    return g_steal_pointer(&parcel);
}
