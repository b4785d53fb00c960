#include "order.h"

/* An id becomes a symbol when it is made, and symbols are numbered in turn and stored. */
int
mw_ids_compare_age(gconstpointer a, gconstpointer b, gpointer campaign)
{
    GHashTable *numbers = ((const MwCampaign *)campaign)->numbers;

    return GPOINTER_TO_INT(g_hash_table_lookup(numbers, a)) -
           GPOINTER_TO_INT(g_hash_table_lookup(numbers, b));
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
    const MwSlot *p = *(MwSlot *const *)a;
    const MwSlot *q = *(MwSlot *const *)b;
    int order =
        g_strcmp0(mw_json_peek_string(p->record, "name"), mw_json_peek_string(q->record, "name"));

    return order ? order : mw_ids_compare_age(p->key.scope, q->key.scope, p->campaign);
}

GPtrArray *
mw_campaign_list_by_name(const MwCampaign *campaign, MwTable table)
{
    GPtrArray *slots = mw_campaign_list(campaign, table, NULL);

    g_ptr_array_sort(slots, compare_names);
    return slots;
}

GPtrArray *
mw_campaign_list_markers(const MwCampaign *campaign, const char *kind)
{
    GPtrArray *slots = g_ptr_array_new();
    GHashTableIter it;
    gpointer slot;

    g_hash_table_iter_init(&it, campaign->non_creatures);
    while (g_hash_table_iter_next(&it, &slot, NULL))
        if (mw_marker_is(((const MwSlot *)slot)->record, kind))
            g_ptr_array_add(slots, slot);
    g_ptr_array_sort(slots, compare_names);
    return slots;
}
