/* Frees what a job leaves behind, and gives the memory back to the system. */
#include "cleanup.h"

#include "worker.h"

#include <malloc.h>
#include <poll.h>
#include <sys/resource.h>

/* A job that comes within this time reuses the pages of the one before. */
#define LINGER_MILLISECONDS 50
/* What one job has left counts against the next one's limit, so it must be a small part of that. */
#define PARTS_OF_LIMIT 8

static gpointer
free_maps(gpointer maps)
{
    g_ptr_array_unref(maps);
    return NULL;
}

static gboolean
has_room_to_spare(int megabytes)
{
    struct rusage usage;

    return getrusage(RUSAGE_SELF, &usage) == 0 &&
           usage.ru_maxrss / 1024 < megabytes / PARTS_OF_LIMIT;
}

static void
finish_freeing(Cleanup *cleanup)
{
    if (cleanup->freeing)
        g_thread_join(g_steal_pointer(&cleanup->freeing));
}

void
cleanup_after_job(Cleanup *cleanup, GPtrArray *maps, gboolean share_nothing)
{
    struct pollfd jobs = {WORKER_SOCKET_FD, POLLIN};
    gboolean may_linger = has_room_to_spare(cleanup->megabytes);

    finish_freeing(cleanup);
    if (may_linger && share_nothing && maps->len > 1)
        cleanup->freeing = g_thread_try_new("freeing", free_maps, maps, NULL);
    if (!cleanup->freeing)
        free_maps(maps);
    if (may_linger && poll(&jobs, 1, LINGER_MILLISECONDS) > 0 && jobs.revents == POLLIN)
        return;
    finish_freeing(cleanup);
    malloc_trim(0);
}
