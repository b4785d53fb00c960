#pragma once

#include <glib.h>

typedef struct {
    /* The worker's limit. */
    int megabytes;
    /* The thread that frees the last job's maps, or NULL. */
    GThread *freeing;
} Cleanup;

/* Takes over the maps of a job that has had its reply. Returns once the memory is given back, or
 * the next job has come. If they `share_nothing` with it, that may begin while they are freed. */
void cleanup_after_job(Cleanup *cleanup, GPtrArray *maps, gboolean share_nothing);
