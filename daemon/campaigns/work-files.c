#include "work.h"

#include <mapwright/text.h>

#include <unistd.h>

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
    return add_id(task, campaign_directory_create(task->service->folder,
                                                  mw_json_peek_string(task->params, "name"), NULL,
                                                  error));
}

/* Returns the new id of the campaign in the task's bundle, or NULL. */
static char *
adopt_bundle(Task *task, GError **error)
{
    const char *name = mw_json_peek_string(task->params, "name");
    g_autofree char *stem = mw_text_stem(mw_json_peek_string(task->params, "path"));
    g_autoptr(MwBundle) bundle = mw_bundle_decode(task->bundle, error);

    if (!name)
        name = mw_check_name("name", stem, NULL) ? stem : "Campaign";
    mw_json_append(task_add(task, "warnings"),
                   mw_json_member(mw_json_peek_object(task->params, "job"), "warnings"));
    return bundle ? campaign_directory_create(task->service->folder, name, bundle, error) : NULL;
}

gboolean
work_import(Task *task, GError **error)
{
    const char *path = mw_json_peek_string(task->params, "path");
    const char *name = mw_json_peek_string(task->params, "name");

    if (!task->bundle && !campaign_directory_is_backup(path))
        return TRUE;
    if (!task->bundle && name)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, NAME_IS_FOR_EXPORTS, path);
    task->label = task->bundle
                      ? adopt_bundle(task, error)
                      : campaign_directory_import(task->service->folder, path, path, error);
    return add_id(task, g_strdup(task->label));
}

gboolean
work_list(Task *task, GError **error G_GNUC_UNUSED)
{
    const char *folder = task->service->folder;
    gboolean deleted = mw_json_peek_bool(task->params, "deleted", FALSE);
    g_autoptr(JsonNode) list = mw_json_take_array(deleted ? campaign_directory_list_deleted(folder)
                                                          : campaign_directory_list(folder));

    mw_json_append(task_add(task, "campaigns"), list);
    return TRUE;
}

gboolean
work_export(Task *task, GError **error)
{
    const char *target = mw_json_peek_string(task->params, "path");
    g_autofree char *path = campaign_directory_find(
        task->service->folder, mw_json_peek_string(task->params, "campaign"), error);
    gint64 revision;

    if (!path || !campaign_directory_export(path, target, &revision, error))
        return FALSE;
    task_add_int(task, "revision", revision);
    task_add_text(task, "path", target);
    return TRUE;
}

/* Nothing is lost with a campaign that has no map and was never changed. */
static gboolean
remove_unused(const char *path, GError **error)
{
    g_autoptr(JsonObject) facts = json_object_new();

    if (!campaign_directory_describe(facts, path, FALSE, error))
        return FALSE;
    if (mw_json_peek_int(facts, "revision", 0) > 1 || mw_json_peek_int(facts, "maps", 0))
        return mw_fail(error, MW_ERROR_CONFLICT, "\"%s\" has been used",
                       mw_json_peek_string(facts, "name"));
    return unlink(path) == 0 || mw_fail_errno(error, path);
}

gboolean
work_delete(Task *task, GError **error)
{
    g_autofree char *path = campaign_directory_find(task->service->folder, task->thread->id, error);

    if (!path)
        return FALSE;
    return mw_json_peek_bool(task->params, "ifUnused", FALSE)
               ? remove_unused(path, error)
               : campaign_directory_delete(path, error);
}

gboolean
work_undelete(Task *task, GError **error)
{
    return add_id(task, campaign_directory_undelete(task->service->folder,
                                                    mw_json_peek_string(task->params, "campaign"),
                                                    error));
}
