#include "work.h"

#include <mapwright/text.h>

/* Takes over `id`, which may be NULL. */
static gboolean
add_id(Task *task, char *id)
{
    g_autofree char *own = id;

    if (own)
        task_add_text(task, "campaign", own);
    return own != NULL;
}

gboolean
work_create(Task *task, GError **error)
{
    return add_id(task, shelf_create(task->library->folder,
                                     mw_json_peek_string(task->params, "name"), NULL, error));
}

/* Returns the new id of the campaign in the task's parcel, or NULL. */
static char *
adopt_parcel(Task *task, GError **error)
{
    const char *name = mw_json_peek_string(task->params, "name");
    g_autofree char *stem = mw_text_stem(mw_json_peek_string(task->params, "path"));
    g_autoptr(MwParcel) parcel = mw_parcel_decode(task->parcel, error);

    if (!name)
        name = mw_check_name("name", stem, NULL) ? stem : "Campaign";
    mw_json_append(task_add(task, "warnings"),
                   mw_json_member(mw_json_peek_object(task->params, "job"), "warnings"));
    return parcel ? shelf_create(task->library->folder, name, parcel, error) : NULL;
}

gboolean
work_import(Task *task, GError **error)
{
    const char *path = mw_json_peek_string(task->params, "path");
    const char *name = mw_json_peek_string(task->params, "name");

    if (!task->parcel && !shelf_is_backup(path))
        return TRUE;
    if (!task->parcel && name)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "%s: name is for a Campaign Builder export, and this is not one", path);
    task->label =
        task->parcel ? adopt_parcel(task, error) : shelf_import(task->library->folder, path, error);
    return add_id(task, g_strdup(task->label));
}

gboolean
work_list(Task *task, GError **error G_GNUC_UNUSED)
{
    g_autoptr(JsonNode) list = mw_json_take_array(shelf_list(task->library->folder));

    mw_json_append(task_add(task, "campaigns"), list);
    return TRUE;
}

gboolean
work_export(Task *task, GError **error)
{
    const char *target = mw_json_peek_string(task->params, "path");
    g_autofree char *path =
        shelf_find(task->library->folder, mw_json_peek_string(task->params, "campaign"), error);
    gint64 revision;

    if (!path || !shelf_export(path, target, &revision, error))
        return FALSE;
    task_add_int(task, "revision", revision);
    task_add_text(task, "path", target);
    return TRUE;
}

gboolean
work_delete(Task *task, GError **error)
{
    g_autofree char *path = shelf_find(task->library->folder, task->keeper->id, error);

    return path && shelf_delete(path, error);
}
