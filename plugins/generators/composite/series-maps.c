/* Gives a series its maps, each with a name of its own. */
#include "series.h"

MwMap *
series_add_map(Series *series, const char *name, GError **error)
{
    if (g_hash_table_size(series->names) == MAX_MAPS)
        return mw_fail_null(error, MW_ERROR_LIMIT, "a job can make at most %d maps", MAX_MAPS);
    if (!g_hash_table_add(series->names, g_utf8_casefold(name, -1)))
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "two maps are called \"%s\"", name);
    if (!series->first)
        return mw_job_add_map(series->job, name);
    mw_set_string(&series->first->name, name);
    return g_steal_pointer(&series->first);
}
