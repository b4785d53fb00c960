#include "characters.h"

gboolean
task_find_watched(const Task *task, MwTraveller *traveller, GError **error)
{
    const char *named = mw_json_peek_string(task->params, "character");

    return (!named && mw_traveller_find(task->campaign, task->character, traveller, NULL)) ||
           mw_traveller_find(task->campaign, named, traveller, error);
}

gboolean
task_find_mover(const Task *task, MwTrip *trip, GError **error)
{
    const char *named = mw_json_peek_string(task->params, "character");
    MwTraveller own;
    MwTraveller asked;

    if (!trip->seen)
        return mw_traveller_find(task->campaign, named, &trip->traveller, error);
    if (!task->character)
        return mw_fail(error, MW_ERROR_FORBIDDEN,
                       "only the GM moves the party; a player names a character in hello");
    if (!mw_traveller_find(trip->seen, task->character, &own, error) ||
        !mw_traveller_find(trip->seen, named ? named : own.id, &asked, error))
        return FALSE;
    if (!g_str_equal(own.id, asked.id))
        return mw_fail(error, MW_ERROR_FORBIDDEN, "a player moves only their own character");
    return mw_traveller_find(task->campaign, own.id, &trip->traveller, error);
}
