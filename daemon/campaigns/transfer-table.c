#include "transfer-table.h"

#define MAX_TRANSFERS 16
#define IDLE_SECONDS 600

static void
transfer_free(gpointer data)
{
    Transfer *transfer = data;

    g_clear_handle_id(&transfer->timer, g_source_remove);
    g_clear_pointer(&transfer->file, part_free);
    g_free(transfer->id);
    g_free(transfer->name);
    g_free(transfer->campaign);
    g_free(transfer);
}

gboolean
transfer_discard(Transfer *transfer)
{
    return !transfer->restoring.length &&
           g_hash_table_remove(transfer->service->transfers, transfer->id);
}

static gboolean
on_idle(gpointer transfer)
{
    return transfer_discard(transfer) ? G_SOURCE_REMOVE : G_SOURCE_CONTINUE;
}

static void
keep_alive(Transfer *transfer)
{
    g_clear_handle_id(&transfer->timer, g_source_remove);
    transfer->timer = g_timeout_add_seconds(IDLE_SECONDS, on_idle, transfer);
}

Transfer *
transfer_add(CampaignService *service, GError **error)
{
    if (!service->transfers)
        service->transfers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, transfer_free);
    if (g_hash_table_size(service->transfers) >= MAX_TRANSFERS)
        return mw_fail_null(error, MW_ERROR_LIMIT,
                            "%d files are on their way already; try again in %d minutes",
                            MAX_TRANSFERS, IDLE_SECONDS / 60);

    Part *file = campaign_service_claim(service, error) ? part_new(service->folder, error) : NULL;

    if (!file)
        return NULL;

    Transfer *transfer = g_new(Transfer, 1);

    *transfer = (Transfer){service, g_uuid_string_random(), file};
    g_hash_table_insert(service->transfers, transfer->id, transfer);
    keep_alive(transfer);
    return transfer;
}

Transfer *
transfer_find(CampaignService *service, const char *id, GError **error)
{
    Transfer *transfer = service->transfers ? g_hash_table_lookup(service->transfers, id) : NULL;

    if (!transfer)
        return mw_fail_null(error, MW_ERROR_NOT_FOUND,
                            "the file's transfer was cut off, as by a restart; begin it again");
    keep_alive(transfer);
    return transfer;
}

gboolean
transfers_locate(CampaignService *service, JsonObject *params, GError **error)
{
    JsonArray *files = mw_json_peek_array(params, "files");

    if (mw_json_member(params, "transfer")) {
        const Transfer *own =
            transfer_find(service, mw_json_peek_string(params, "transfer"), error);

        if (!own)
            return FALSE;
        if (own->size || !own->name)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "the transfer holds a file; begin one of size 0 for a job's outputs");
        json_object_set_string_member(params, "transferFile", own->file);
    }
    for (guint i = 0; i < mw_json_length(files); i++) {
        JsonObject *file = json_array_get_object_element(files, i);
        const char *id = mw_json_peek_string(file, "transfer");
        const Transfer *transfer = id ? transfer_find(service, id, error) : NULL;

        if (!id)
            continue;
        if (!transfer)
            return mw_fail_in(error, "%s: ", mw_json_peek_string(file, "path"));
        json_object_set_string_member(file, "file", transfer->file);
        json_object_set_int_member(file, "size", transfer->size);
    }
    return TRUE;
}
