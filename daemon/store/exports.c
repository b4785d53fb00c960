/* The features that nodes were exported with. When a file comes back edited, they tell a feature
 * that was deleted in it from one that has been added to the campaign since. */
#include "campaign/model/features.h"
#include "store.h"

#include <string.h>

/* For each node. */
#define EXPORTS_KEPT 32

/* The id of a node's details changes when its map is replaced. That file then stands for all the
 * exports before it, until the change is undone. */
static const char *
details_of(JsonObject *node)
{
    return mw_json_member(node, "details") ? mw_json_peek_string(node, "details") : "";
}

/* Returns the new bytes of a node's {features, story}, or NULL if it has neither. */
static GBytes *
encode_version(const MwSlot *node)
{
    g_autoptr(GPtrArray) features = mw_campaign_list_features(node->campaign, node->key.scope);
    g_autoptr(JsonObject) version = json_object_new();
    JsonArray *list = mw_json_add_array(version, "features");

    if (!features->len && !mw_json_member(node->record, "story"))
        return NULL;
    for (guint i = 0; i < features->len; i++)
        json_array_add_object_element(list, json_object_ref(features->pdata[i]));
    mw_json_copy_member(version, node->record, "story");

    char *text = mw_json_object_text(version);

    return g_bytes_new_take(text, strlen(text));
}

static void
note_node(Db *db, const MwSlot *node)
{
    g_autoptr(GBytes) plain = encode_version(node);

    if (!plain)
        return;

    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, plain);
    g_autoptr(GBytes) bytes = db_compress(plain);

    db_run(db, "INSERT OR IGNORE INTO exports VALUES (?, ?, ?, ?)", "tttb", node->key.scope,
           details_of(node->record), sum, bytes);
    db_run(db,
           "DELETE FROM exports WHERE rowid IN (SELECT rowid FROM exports WHERE node = ?"
           " ORDER BY 1 DESC LIMIT -1 OFFSET " G_STRINGIFY(EXPORTS_KEPT) ")",
           "t", node->key.scope);
}

void
store_note_export(Store *store, const GPtrArray *slots)
{
    if (store->db->read_only)
        return;
    store_begin(store);
    for (guint i = 0; i < slots->len; i++)
        note_node(store->db, slots->pdata[i]);
    store_try_commit(store);
}

/* Takes over `bytes`, which is NULL after a fault. Returns a new object, or NULL. */
static JsonObject *
decode_version(Db *db, GBytes *bytes)
{
    g_autoptr(GBytes) own = bytes;
    g_autoptr(GError) cause = NULL;
    JsonObject *version =
        own ? mw_json_parse_own(g_bytes_get_data(own, NULL), g_bytes_get_size(own), &cause) : NULL;

    if (cause)
        db_damaged(db, cause->message);
    return version;
}

GPtrArray *
store_list_versions(Store *store, const MwNode *node, GError **error)
{
    const char *details = details_of(node->record);
    GBytes *bytes =
        *details ? store_read_asset(store, details, error) : g_bytes_new_static("{}", 2);

    if (!bytes)
        return NULL;

    g_autoptr(JsonObject) original = decode_version(store->db, bytes);
    g_autoptr(GPtrArray) versions =
        g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    g_autoptr(Rows) rows =
        db_query(store->db,
                 "SELECT features FROM exports WHERE node = ? AND details = ? ORDER BY rowid DESC",
                 "tt", node->id, details);

    while (db_step(store->db, rows)) {
        JsonObject *version = decode_version(store->db, db_decompress(store->db, rows, 0));

        if (version)
            g_ptr_array_add(versions, version);
    }
    if (!db_check(store->db, error))
        return NULL;
    /* A map that was generated here has never been a file, unless it was exported. */
    if (!versions->len || !mw_json_peek_bool(original, "generated", FALSE))
        g_ptr_array_add(versions, g_steal_pointer(&original));
    return g_steal_pointer(&versions);
}
