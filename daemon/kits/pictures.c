/* Sheets' pictures, each stored once under its SHA-256. A worker has checked them. */
#include "store.h"

/* Has the content name a picture by its hash, or for NULL no longer. */
static void
name_picture(KitTransaction *tx, const char *filename, const char *hash, GQueue *inverse)
{
    g_autoptr(JsonObject) op = json_object_new();
    JsonArray *path = mw_json_add_array(op, "path");

    json_array_add_string_element(path, "pictures");
    json_array_add_string_element(path, filename);
    json_object_set_string_member(op, "op", "set");
    json_object_set_string_member(op, "value", hash);
    kit_op_apply(tx->content, op, TRUE, inverse, NULL);
}

/* Returns a new list of the names of the members of `holder`'s pictures, which own them. */
static GList *
filenames_in(JsonObject *holder)
{
    JsonObject *pictures = mw_json_peek_object(holder, "pictures");

    return pictures ? json_object_get_members(pictures) : NULL;
}

static const char *
picture_in(JsonObject *holder, const char *filename)
{
    return mw_json_peek_string(mw_json_peek_object(holder, "pictures"), filename);
}

static gboolean
is_used(JsonObject *content, const char *filename)
{
    for (guint i = 0; i < mw_json_length(kit_sheets(content)); i++)
        if (g_strcmp0(kit_sheet_filename(content, i), filename) == 0)
            return TRUE;
    return FALSE;
}

gint64
kit_pictures_update(KitTransaction *tx, GQueue *inverse)
{
    g_autoptr(GList) given = filenames_in(tx->params);
    gint64 stored = 0;

    for (GList *name = given; name; name = name->next) {
        if (!is_used(tx->content, name->data))
            continue;

        gsize size;
        guchar *data = g_base64_decode(picture_in(tx->params, name->data), &size);
        g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
        g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);

        db_run(tx->db, "INSERT OR IGNORE INTO pictures VALUES (?, ?)", "tb", hash, bytes);
        name_picture(tx, name->data, hash, inverse);
        stored += (gint64)size;
    }

    g_autoptr(GList) held = filenames_in(tx->content);

    for (GList *name = held; name; name = name->next)
        if (!is_used(tx->content, name->data))
            name_picture(tx, name->data, NULL, inverse);
    return stored;
}

gboolean
kit_pictures_check(KitTransaction *tx, GError **error)
{
    g_autoptr(GList) names = filenames_in(tx->content);
    gint64 total = 0;

    for (GList *name = names; name; name = name->next) {
        gint64 size = db_number(tx->db, "SELECT length(bytes) FROM pictures WHERE hash = ?", "t",
                                picture_in(tx->content, name->data));

        if (!size)
            return mw_fail(error, MW_ERROR_NOT_FOUND,
                           "the picture of \"%s\" is not stored; send it in pictures",
                           (const char *)name->data);
        total += size;
    }
    return kit_check_picture_bytes(total, error);
}

void
kit_pictures_read(KitTransaction *tx, JsonObject *into)
{
    g_autoptr(GList) names = filenames_in(tx->content);

    for (GList *name = names; name; name = name->next) {
        const char *hash = picture_in(tx->content, name->data);
        g_autoptr(Rows) rows =
            db_query(tx->db, "SELECT bytes FROM pictures WHERE hash = ?", "t", hash);
        g_autoptr(GBytes) bytes = db_step(tx->db, rows) ? db_bytes(rows, 0) : g_bytes_new(NULL, 0);
        g_autofree char *found = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
        g_autofree char *data =
            g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

        if (g_strcmp0(found, hash) != 0)
            db_damaged(tx->db, "a picture is not as it was stored");
        json_object_set_string_member(into, name->data, data);
    }
}

void
kit_pictures_collect(Db *db)
{
    db_script(db, "DELETE FROM pictures WHERE hash NOT IN"
                  " (SELECT value FROM kits, json_each(content, '$.pictures'))"
                  " AND NOT EXISTS (SELECT 1 FROM log WHERE instr(inverse, hash))");
}
