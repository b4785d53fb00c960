/* The other maps of a job, for a writer that takes them along. */
#include "host.h"

#include <mapwright/job-maps.h>

const MwMap *
mw_job_take_map(MwJob *job, const char *name)
{
    for (guint i = 0; i < job->context->maps->len && !job->is_alone; i++) {
        MwMap *map = job->context->maps->pdata[i];

        if (g_strcmp0(map->name, name) != 0)
            continue;
        g_hash_table_add(job->context->taken_maps, map);
        return map;
    }
    return NULL;
}

const MwMap *
mw_job_take_next_map(MwJob *job)
{
    for (guint i = 0; i < job->context->maps->len && !job->is_alone; i++)
        if (g_hash_table_add(job->context->taken_maps, job->context->maps->pdata[i]))
            return job->context->maps->pdata[i];
    return NULL;
}

const char *
mw_job_title_of_all(MwJob *job)
{
    return job->context->title_of_all;
}

char *
mw_job_file_of_map(MwJob *job, const char *name)
{
    /* Bytes that go back to the client are named after their map, without an extension. */
    gboolean named =
        job->path &&
        (job->is_on_disk || g_strv_contains(job->plugin->extensions, mw_text_extension(job->path)));
    const char *extension = named ? mw_text_extension(job->path) : job->plugin->extensions[0];
    g_autofree char *ending = g_strconcat(*extension ? "." : "", extension, NULL);

    return mw_text_file_name_ending(name, ending);
}
