/* The kits' file, and the work of each method on it. All of this runs on the kit thread. */
#pragma once

#include "content.h"
#include "daemon/store/db.h"
#include "service.h"

/* One request's transaction. */
struct KitTransaction {
    Db *db;
    const char *client;
    JsonObject *params, *result;
    /* The kit, once it has been loaded or made. */
    gint64 id, revision;
    JsonObject *content;
    /* Whether subscribers are to hear of it. */
    gboolean changed;
};

/* The columns that kit_describe() reads. */
#define KIT_SUMMARY "id, name, revision, time, sheets, deleted"

/* store.c */

/* Runs a method's work in one transaction, which is on the disk when this returns. Returns the new
 * JSON of the result, or NULL. If a kit changed, sets `notice` to the new JSON of its summary. */
char *kit_store_run(KitWork work, const char *method, const char *client, const char *params,
                    char **notice, GError **error);

/* Loads the kit that the request names: a live one, or with `deleted` a deleted one. */
gboolean kit_load(KitTransaction *tx, gboolean deleted, GError **error);

/* Checks the content, and stores it as the next revision. */
gboolean kit_save(KitTransaction *tx, GError **error);

/* Puts a row of KIT_SUMMARY into `entry`. */
void kit_describe(Rows *rows, JsonObject *entry);

/* Puts the kit's summary into the result, with whether the client can undo and redo. */
void kit_report(KitTransaction *tx);

/* Return the revision that the client's undo or redo would take back, or 0. */
gint64 kit_next_undo(KitTransaction *tx);
gint64 kit_next_redo(KitTransaction *tx);

/* pictures.c */

/* Stores the request's `pictures`, and names them in the content. Drops from the content those that
 * no sheet uses. Returns the bytes that were stored. `inverse` is as for kit_op_apply(). */
gint64 kit_pictures_update(KitTransaction *tx, GQueue *inverse);

/* Fails unless the content's pictures are all stored, and within the limit. */
gboolean kit_pictures_check(KitTransaction *tx, GError **error);

/* Adds the content's pictures to `into` in base64, by their filenames. */
void kit_pictures_read(KitTransaction *tx, JsonObject *into);

/* Removes the pictures that neither a kit nor a change in the history has. */
void kit_pictures_collect(Db *db);

/* history.c */

gboolean kit_apply(KitTransaction *tx, GError **error);
gboolean kit_rename(KitTransaction *tx, GError **error);
gboolean kit_undo(KitTransaction *tx, GError **error);
gboolean kit_redo(KitTransaction *tx, GError **error);

/* list.c */

gboolean kit_list(KitTransaction *tx, GError **error);
gboolean kit_get(KitTransaction *tx, GError **error);
gboolean kit_create(KitTransaction *tx, GError **error);
gboolean kit_delete(KitTransaction *tx, GError **error);
gboolean kit_undelete(KitTransaction *tx, GError **error);

/* Gives the `content` and the `pictures`, for a worker. */
gboolean kit_read_whole(KitTransaction *tx, GError **error);
