#include "work.h"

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
                                     mw_json_peek_string(task->params, "name"), error));
}

gboolean
work_import(Task *task, GError **error)
{
    return add_id(task, shelf_import(task->library->folder,
                                     mw_json_peek_string(task->params, "path"), error));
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
