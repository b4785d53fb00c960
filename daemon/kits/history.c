/* Changes to a kit. The log holds, for each, the ops that take it back. */
#include "store.h"

#include <string.h>

#define MAX_OPS 20000
#define KEPT_CHANGES 1000
#define KEPT_BYTES ((gint64)128 << 20)

/* The JSON of ops, in the order in which they take a change back. */
typedef GQueue Inverse;

static void
inverse_clear(Inverse *inverse)
{
    g_queue_clear_full(inverse, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inverse, inverse_clear)

static void
trim_log(KitTransaction *tx)
{
    gint64 last =
        db_number(tx->db,
                  "SELECT max(revision) FROM (SELECT revision, count(*) OVER later AS changes,"
                  " sum(weight) OVER later AS bytes FROM log WHERE kit = ?"
                  " WINDOW later AS (ORDER BY revision DESC)) WHERE changes > ? OR bytes > ?",
                  "iii", tx->id, (gint64)KEPT_CHANGES, KEPT_BYTES);
    gint64 with_pictures = db_number(tx->db,
                                     "SELECT count(*) FROM log WHERE kit = ? AND revision <= ? AND "
                                     "instr(inverse, '\"pictures\"')",
                                     "ii", tx->id, last);

    db_run(tx->db, "DELETE FROM log WHERE kit = ? AND revision <= ?", "ii", tx->id, last);
    if (with_pictures)
        kit_pictures_collect(tx->db);
}

/* Saves the content as a new revision, and logs it. */
static gboolean
commit(KitTransaction *tx, const char *action, Inverse *inverse, GError **error)
{
    const char *run = mw_json_peek_string(tx->params, "run");
    gint64 weight = kit_pictures_update(tx, inverse);
    g_autoptr(GString) ops = g_string_new(NULL);

    if (!kit_save(tx, error))
        return FALSE;
    for (GList *op = inverse->head; op; op = op->next)
        g_string_append(g_string_append(ops, op->prev ? "," : ""), op->data);
    weight += (gint64)ops->len;
    /* The latest change takes this one in, if they are of one run. */
    db_run(tx->db,
           "UPDATE log SET revision = ?2, weight = weight + ?5, inverse = ?6 || ',' || inverse"
           " WHERE kit = ?1 AND revision = ?2 - 1 AND client = ?3 AND run = ?4",
           "iittit", tx->id, tx->revision, tx->client, run, weight, ops->str);
    db_run(tx->db, "INSERT OR IGNORE INTO log VALUES (?, ?, ?, ?, ?, NULL, ?, ?)", "iitttit",
           tx->id, tx->revision, tx->client, action, run, weight, ops->str);
    trim_log(tx);
    return TRUE;
}

static gboolean
edit(KitTransaction *tx, JsonArray *ops, gboolean force, GError **error)
{
    g_auto(Inverse) inverse = G_QUEUE_INIT;
    guint count = mw_json_length(ops);

    if (count == 0 || count > MAX_OPS)
        return mw_fail(error, count ? MW_ERROR_LIMIT : MW_ERROR_INVALID_PARAMS,
                       "a change has 1 to %d ops", MAX_OPS);
    if (!kit_load(tx, FALSE, error))
        return FALSE;
    for (guint i = 0; i < count; i++)
        if (!kit_op_apply(tx->content, json_array_get_object_element(ops, i), force, &inverse,
                          error))
            return mw_fail_in(error, "ops[%u]: ", i);
    if (!commit(tx, "edit", &inverse, error))
        return FALSE;
    kit_report(tx);
    return TRUE;
}

gboolean
kit_apply(KitTransaction *tx, GError **error)
{
    return edit(tx, mw_json_peek_array(tx->params, "ops"),
                mw_json_peek_bool(tx->params, "force", FALSE), error);
}

gboolean
kit_rename(KitTransaction *tx, GError **error)
{
    g_autoptr(JsonArray) ops = json_array_new();
    JsonObject *op = mw_json_push_object(ops);

    json_object_set_string_member(op, "op", "set");
    json_array_add_string_element(mw_json_add_array(op, "path"), "name");
    json_object_set_string_member(op, "value", mw_json_peek_string(tx->params, "name"));
    return edit(tx, ops, TRUE, error);
}

/* Returns a new list of the ops that take back a revision, or NULL. If that was undone and redone,
 * `revision` becomes the redo. */
static JsonArray *
read_inverse(KitTransaction *tx, gint64 *revision, GError **error)
{
    for (gint64 at = *revision, turns = 0;; turns++) {
        g_autoptr(Rows) rows =
            db_query(tx->db,
                     "SELECT reverted_by, '{\"ops\":[' || inverse || ']}' FROM log"
                     " WHERE kit = ? AND revision = ?",
                     "ii", tx->id, at);

        if (!db_step(tx->db, rows))
            return mw_fail_null(error, MW_ERROR_NOT_FOUND,
                                "that change is not in the kit's history");
        if (sqlite3_column_int64(rows, 0) > at) {
            at = sqlite3_column_int64(rows, 0);
            continue;
        }
        if (turns % 2)
            return mw_fail_null(error, MW_ERROR_CONFLICT, "that change was taken back already");

        g_autoptr(JsonObject) entry =
            mw_json_parse_own(db_text(rows, 1), strlen(db_text(rows, 1)), error);

        *revision = at;
        return entry ? json_array_ref(mw_json_peek_array(entry, "ops")) : NULL;
    }
}

/* A picture leaves with its sheet, and that may have to stay. */
static gboolean
drops_picture(JsonObject *op)
{
    JsonArray *path = mw_json_peek_array(op, "path");

    return mw_json_length(path) > 0 && !mw_json_member(op, "value") &&
           g_strcmp0(mw_json_to_string(json_array_get_element(path, 0)), "pictures") == 0;
}

static gboolean
revert(KitTransaction *tx, const char *action, gint64 (*find_next)(KitTransaction *tx),
       GError **error)
{
    if (!kit_load(tx, FALSE, error))
        return FALSE;

    gint64 named = mw_json_peek_int(tx->params, "revision", 0);
    gint64 target = named ? named : find_next(tx);

    if (!target)
        return mw_fail(error, MW_ERROR_NOT_FOUND, "there is nothing to %s", action);

    g_autoptr(JsonArray) ops = read_inverse(tx, &target, error);
    g_auto(Inverse) inverse = G_QUEUE_INIT;
    gint64 kept = 0;

    if (!ops)
        return FALSE;
    for (guint i = 0; i < json_array_get_length(ops); i++) {
        JsonObject *op = json_array_get_object_element(ops, i);

        kept += op && !drops_picture(op) && !kit_op_apply(tx->content, op, FALSE, &inverse, NULL);
    }
    /* Without a revision it succeeds all the same, so that the next undo gets further. */
    if (named && g_queue_is_empty(&inverse))
        return mw_fail(error, MW_ERROR_CONFLICT,
                       "that cannot be taken back, because it has been changed since");
    if (!commit(tx, action, &inverse, error))
        return FALSE;
    db_run(tx->db, "UPDATE log SET reverted_by = ? WHERE kit = ? AND revision = ?", "iii",
           tx->revision, tx->id, target);
    kit_report(tx);
    json_object_set_int_member(tx->result, "target", target);
    json_object_set_int_member(tx->result, "kept", kept);
    return TRUE;
}

gboolean
kit_undo(KitTransaction *tx, GError **error)
{
    return revert(tx, "undo", kit_next_undo, error);
}

gboolean
kit_redo(KitTransaction *tx, GError **error)
{
    return revert(tx, "redo", kit_next_redo, error);
}
