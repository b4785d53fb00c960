/* What the campaign methods do in a campaign's thread or a background task's. Each is a TaskFunc.
 */
#pragma once

#include "campaign-thread.h"

/* work-read.c */

gboolean work_get(Task *task, GError **error);
gboolean work_subscribe(Task *task, GError **error);
gboolean work_get_node(Task *task, GError **error);
gboolean work_get_data(Task *task, GError **error);
gboolean work_get_asset(Task *task, GError **error);
gboolean work_history(Task *task, GError **error);
gboolean work_list_checkpoints(Task *task, GError **error);

/* Leaves the id of the `node`, if there is one, in the task's label. */
gboolean work_find_node(Task *task, GError **error);

/* Leaves a bundle of the `node`, and of those below it to `depth`; the result lists their ids. */
gboolean work_extract(Task *task, GError **error);

/* `top` is NULL for every root. */
gboolean work_extract_nodes(Task *task, const MwNode *top, gint64 depth, GError **error);

/* Gives the `place` that a generator is to fill, unless the `key` is a repeated one. For a `site`,
 * also what work_insert_nodes() needs. */
gboolean work_survey(Task *task, GError **error);

/* work-play.c */

gboolean work_get_party(Task *task, GError **error);
gboolean work_get_exits(Task *task, GError **error);
gboolean work_get_warnings(Task *task, GError **error);

/* Like work_extract(), for one node, and with the `stage` that mw_stage_node() takes. */
gboolean work_stage(Task *task, GError **error);

gboolean work_move(Task *task, GError **error);
gboolean work_leave(Task *task, GError **error);
gboolean work_teleport(Task *task, GError **error);
gboolean work_split(Task *task, GError **error);
gboolean work_regroup(Task *task, GError **error);

/* work-edit.c */

gboolean work_apply(Task *task, GError **error);
gboolean work_undo(Task *task, GError **error);
gboolean work_redo(Task *task, GError **error);
gboolean work_add_checkpoint(Task *task, GError **error);
gboolean work_remove_checkpoint(Task *task, GError **error);
gboolean work_restore_checkpoint(Task *task, GError **error);

/* Adds the task's bundle. The members of the `job` parameter join the result. */
gboolean work_insert_nodes(Task *task, GError **error);

/* work-files.c */

#define NAME_IS_FOR_EXPORTS "%s: name is for a Campaign Builder export, and this is not one"

gboolean work_create(Task *task, GError **error);
gboolean work_list(Task *task, GError **error);
gboolean work_export(Task *task, GError **error);
gboolean work_delete(Task *task, GError **error);
gboolean work_undelete(Task *task, GError **error);

/* Adds the task's bundle, or else the backup at `path`, as a campaign, and leaves its id in the
 * task's label. It leaves any other file alone, for a worker to read. */
gboolean work_import(Task *task, GError **error);

/* work-transfer.c: each works on the temporary `file` of a transfer. */

#define MAX_TRANSFER_MEGABYTES 1024
#define TRANSFER_PIECE_MEGABYTES 4

gboolean work_make_backup(Task *task, GError **error);
gboolean work_read_piece(Task *task, GError **error);
gboolean work_write_piece(Task *task, GError **error);

/* Leaves the new campaign's id in the task's label. */
gboolean work_restore_backup(Task *task, GError **error);

/* Returns the base64, which `params` owns, of the one of its `files` that `path` names, if that is
 * a backup; otherwise NULL. */
const char *find_sent_backup(JsonObject *params);

/* Adds that backup as a campaign. */
gboolean work_import_sent(Task *task, GError **error);

/* work-replace.c */

gboolean work_get_node_edits(Task *task, GError **error);

/* Returns a new object that says what generating the node anew would remove. */
JsonObject *node_list_losses(Store *store, const MwNode *node);

/* Adds what a request to generate the node anew leaves out, and the node was made with, to the
 * task's result: its size and options. */
void task_add_own_recipe(Task *task, const MwNode *node);
