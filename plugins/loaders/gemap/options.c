/* The options of reading. */
#include "gemap.h"

gboolean
gemap_as_renderer(MwJob *job)
{
    return g_str_equal(mw_job_string(job, "reading"), "render");
}

const GemapLimits *
gemap_limits(MwJob *job)
{
    return g_str_equal(mw_job_string(job, "limits"), "http") ? &gemap_http_limits
                                                             : &gemap_default_limits;
}

gboolean
gemap_wanted_level(MwJob *job, int *z)
{
    *z = mw_job_int(job, "z");
    return mw_json_member(mw_job_options(job), "z") != NULL;
}
