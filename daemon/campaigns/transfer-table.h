/* Files that travel over the protocol in pieces. Each waits in a temporary file, under an id that
 * outlives its connection, so that a lost link does not end the transfer. */
#pragma once

#include "campaign-thread.h"
#include "daemon/store/partial-file.h"

typedef struct {
    CampaignService *service;
    char *id;
    Part *file;
    guint timer;
    /* Of an upload: what its file is called, and its size. NULL and 0 for a download. */
    char *name;
    gint64 size;
    /* Of a backup: the requests that wait for it to be restored, and then its campaign. */
    GQueue restoring;
    char *campaign;
} Transfer;

/* Returns a new transfer with an empty file, which the service owns; or NULL. */
Transfer *transfer_add(CampaignService *service, GError **error);

/* Returns the transfer of that id, and restarts its idle time; or NULL. */
Transfer *transfer_find(CampaignService *service, const char *id, GError **error);

/* One that is being restored stays. Returns whether it went. */
gboolean transfer_discard(Transfer *transfer);

/* Tells a worker where the transfers of a job's parameters are: each of its `files` that names one
 * gets its `file` and `size`, and its own `transfer` becomes `transferFile`. */
gboolean transfers_locate(CampaignService *service, JsonObject *params, GError **error);
