/* What the server holds of kits. */
#pragma once

#include <glib.h>

typedef struct KitTransaction KitTransaction;
typedef gboolean (*KitWork)(KitTransaction *tx, GError **error);

/* Starts as all zeroes. */
typedef struct {
    /* One thread, so that requests keep their order; NULL until first needed. */
    GThreadPool *thread;
    int open_tasks;
} KitService;

/* It must have no open tasks. */
void kit_service_clear(KitService *service);
