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
