/* Whole kits: listing, reading, making and deleting them. */
#include "store.h"

#include <mapwright/text.h>

#define MAX_KITS 1000
#define KEPT_DELETED 100
/* Leaves room for a number. */
#define MAX_NUMBERED_CHARACTERS 190

gboolean
kit_list(KitTransaction *tx, GError **error G_GNUC_UNUSED)
{
    JsonArray *kits = mw_json_add_array(tx->result, "kits");
    g_autoptr(Rows) rows =
        db_query(tx->db, "SELECT " KIT_SUMMARY " FROM kits WHERE (deleted > 0) = ? ORDER BY id",
                 "i", (gint64)mw_json_peek_bool(tx->params, "deleted", FALSE));

    while (db_step(tx->db, rows))
        kit_describe(rows, mw_json_push_object(kits));
    return TRUE;
}

static gboolean
read_kit(KitTransaction *tx, gboolean with_pictures, GError **error)
{
    if (!kit_load(tx, FALSE, error))
        return FALSE;
    kit_report(tx);
    json_object_set_object_member(tx->result, "content", json_object_ref(tx->content));
    if (with_pictures)
        kit_pictures_read(tx, mw_json_add_object(tx->result, "pictures"));
    return TRUE;
}

gboolean
kit_get(KitTransaction *tx, GError **error)
{
    return read_kit(tx, mw_json_peek_bool(tx->params, "withPictures", FALSE), error);
}

gboolean
kit_read_whole(KitTransaction *tx, GError **error)
{
    return read_kit(tx, TRUE, error);
}

static gboolean
check_room(KitTransaction *tx, GError **error)
{
    return db_number(tx->db, "SELECT count(*) FROM kits WHERE deleted = 0", "") < MAX_KITS ||
           mw_fail(error, MW_ERROR_LIMIT, "there are %d kits already; delete one first", MAX_KITS);
}

/* Returns a new copy of a name, cut short if a number would not fit after it. */
static char *
shorten(const char *name)
{
    return g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), MAX_NUMBERED_CHARACTERS));
}

/* Gives the content the name that was asked for, or its own, or that of its first sheet. One that
 * another kit has gets a number. */
static void
choose_name(KitTransaction *tx)
{
    const char *sheet =
        mw_json_length(kit_sheets(tx->content)) ? kit_sheet_filename(tx->content, 0) : NULL;
    const char *given =
        mw_json_peek_string(mw_json_member(tx->params, "name") ? tx->params : tx->content, "name");
    g_autofree char *stem = mw_text_stem(sheet ? sheet : "Untitled");
    g_autofree char *usual = shorten(*g_strstrip(stem) ? stem : "Untitled");
    const char *wanted = given ? given : usual;
    g_autofree char *start = shorten(wanted);
    g_autofree char *name = g_strdup(wanted);

    for (int number = 2;
         db_number(tx->db, "SELECT 1 FROM kits WHERE name = ? AND deleted = 0", "t", name);
         number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", start, number);
    }
    json_object_set_string_member(tx->content, "name", name);
}

gboolean
kit_create(KitTransaction *tx, GError **error)
{
    GQueue unused = G_QUEUE_INIT;

    if (!check_room(tx, error))
        return FALSE;
    tx->content = mw_json_clone(mw_json_peek_object(tx->params, "content"));
    kit_content_complete(tx->content);
    choose_name(tx);
    kit_pictures_update(tx, &unused);
    g_queue_clear_full(&unused, g_free);
    db_script(tx->db, "INSERT INTO kits DEFAULT VALUES");
    tx->id = sqlite3_last_insert_rowid(tx->db->handle);
    if (!kit_save(tx, error))
        return FALSE;
    kit_report(tx);
    mw_json_copy_member(tx->result, tx->params, "warnings");
    return TRUE;
}

/* A kit's `deleted` is 0, or its place in the order of deletions. */
static gboolean
set_deleted(KitTransaction *tx, gboolean deleted, GError **error)
{
    if (!kit_load(tx, !deleted, error))
        return FALSE;
    db_run(tx->db, "UPDATE kits SET deleted = ? * (SELECT max(deleted) + 1 FROM kits) WHERE id = ?",
           "ii", (gint64)deleted, tx->id);
    tx->changed = TRUE;
    kit_report(tx);
    return TRUE;
}

gboolean
kit_delete(KitTransaction *tx, GError **error)
{
    if (!set_deleted(tx, TRUE, error))
        return FALSE;

    gint64 oldest = db_number(
        tx->db, "SELECT id FROM kits WHERE deleted > 0 ORDER BY deleted DESC LIMIT 1 OFFSET ?", "i",
        (gint64)KEPT_DELETED);

    if (oldest) {
        db_run(tx->db, "DELETE FROM kits WHERE id = ?", "i", oldest);
        db_run(tx->db, "DELETE FROM log WHERE kit = ?", "i", oldest);
        kit_pictures_collect(tx->db);
    }
    return TRUE;
}

gboolean
kit_undelete(KitTransaction *tx, GError **error)
{
    return check_room(tx, error) && set_deleted(tx, FALSE, error);
}
