/* What a store has answered must outlast whatever is done to its file while it is open. */
#include "campaign-directory.h"
#include "partial-file.h"
#include "paths.h"

#include <unistd.h>

/* Returns whether the file that is now at the store's path has all of a node's assets. */
static gboolean
borrow_assets(Store *source, JsonObject *node, GHashTable *assets)
{
    g_autoptr(GHashTable) needed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter ids;

    mw_record_gather_assets(node, needed);
    g_hash_table_iter_init(&ids, needed);
    for (gpointer id; g_hash_table_iter_next(&ids, &id, NULL);) {
        if (g_hash_table_contains(assets, id))
            continue;

        GBytes *bytes = source->db ? store_read_asset(source, id, NULL) : NULL;

        if (!bytes)
            return FALSE;
        g_hash_table_insert(assets, g_strdup(id), bytes);
    }
    return TRUE;
}

/* Memory holds all but the history and the assets. The file that took their place is most often a
 * backup of the same campaign, and so has the assets. */
static gboolean
copy_from_memory(Store *store, const Part *part, GError **error)
{
    static const char *const asset_fields[] = {"details", "tilesets", "images"};

    if (!store->campaign)
        return mw_fail(error, MW_ERROR_IO, "the campaign is not in memory");

    g_autoptr(Db) db = db_open_without_journal(store->file->path);
    g_autoptr(GHashTable) assets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GPtrArray) nodes = mw_campaign_list(store->campaign, MW_TABLE_NODES, NULL);
    JsonObject *record = mw_campaign_get(store->campaign, MW_KEY(CAMPAIGN, "", ""));

    for (guint i = 0; i < nodes->len; i++) {
        const MwSlot *node = nodes->pdata[i];

        if (borrow_assets(&(Store){db}, node->record, assets))
            continue;
        for (guint j = 0; j < G_N_ELEMENTS(asset_fields); j++)
            mw_campaign_put_member(store->campaign, node->key, asset_fields[j], NULL);
    }
    mw_campaign_keep(store->campaign);
    return store_create(part, mw_json_peek_string(record, "name"),
                        &(MwBundle){store->campaign, assets}, error);
}

static gboolean
set_aside(Store *store, FileState state, const char *target, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(target);

    if (g_mkdir_with_parents(folder, 0700) < 0)
        return mw_fail_errno(error, folder);

    g_autoptr(Part) part = part_new(folder, error);

    if (!part || (state == FILE_OVERWRITTEN && !copy_from_memory(store, part, error)))
        return FALSE;
    if (state != FILE_OVERWRITTEN)
        db_run(store->db, "VACUUM INTO ?", "t", part);
    return db_check(store->db, error) && part_commit(part, target, error);
}

/* Whatever file has the name next would take the journal for its own, and be damaged by it. */
static void
close_and_drop_journal(Store *store)
{
    const char *name = sqlite3_db_filename(store->db->handle, "main");
    g_autofree char *journal = g_strdup(sqlite3_filename_wal(name));
    g_autofree char *index = g_strconcat(name, "-shm", NULL);
    gboolean is_ours = mw_path_leads_to(journal, &store->file->journal);

    sqlite3_db_config(store->db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    g_clear_pointer(&store->db, db_close);
    if (is_ours) {
        unlink(journal);
        unlink(index);
    }
    store_close(store);
}

char *
campaign_directory_rescue(Store *store, FileState state)
{
    const char *path = store->file->path;
    gboolean replaced = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *target =
        campaign_directory_name_aside(path, replaced ? ".replaced" : CAMPAIGN_FILE_DELETED);
    g_autoptr(GError) error = NULL;
    GString *story = g_string_new(path);

    g_string_append_printf(story, " was %s while it was open",
                           state == FILE_MOVED ? "moved"
                           : replaced          ? "replaced"
                                               : "deleted");
    if (!store->file->edited || (state == FILE_MOVED && store_fold_journal(store, TRUE)))
        g_string_append(story, state == FILE_MOVED ? "; the moved file has every change" : "");
    else if (set_aside(store, state, target, &error))
        g_string_append_printf(story, "; the campaign as it was is kept in %s", target);
    else
        g_string_append_printf(story, ", and no copy could be kept: %s", error->message);
    close_and_drop_journal(store);
    return g_string_free(story, FALSE);
}
