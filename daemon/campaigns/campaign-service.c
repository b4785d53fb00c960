#include "campaign-thread.h"
#include "paths.h"

#include <unistd.h>

CampaignService *
campaign_service_new(char *folder, gint64 history)
{
    CampaignService *service = g_new0(CampaignService, 1);

    service->folder = folder;
    service->history = history;
    service->claim = -1;
    service->threads =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)campaign_thread_free);
    return service;
}

void
campaign_service_free(CampaignService *service)
{
    g_hash_table_unref(service->threads);
    g_clear_pointer(&service->transfers, g_hash_table_unref);
    if (service->background_pool)
        g_thread_pool_free(service->background_pool, FALSE, TRUE);
    if (service->claim >= 0)
        close(service->claim);
    g_free(service->folder);
    g_free(service);
}

gboolean
campaign_service_claim(CampaignService *service, GError **error)
{
    struct stat folder;

    /* The claim went along with the folder, if that was moved or deleted. */
    if (service->claim >= 0 &&
        (fstat(service->claim, &folder) < 0 || !mw_path_leads_to(service->folder, &folder))) {
        close(service->claim);
        service->claim = -1;
    }
    if (service->claim < 0)
        service->claim = campaign_directory_claim(service->folder, error);
    return service->claim >= 0;
}

CampaignThread *
campaign_service_find(CampaignService *service, const char *id, GError **error)
{
    CampaignThread *thread = g_hash_table_lookup(service->threads, id);

    if (thread)
        return thread;

    char *path = campaign_service_claim(service, error)
                     ? campaign_directory_find(service->folder, id, error)
                     : NULL;

    if (!path)
        return NULL;
    thread = campaign_thread_new(service, id, path);
    g_hash_table_insert(service->threads, thread->id, thread);
    return thread;
}
