/* A composite is read for every seed, so a worker keeps its recent small files as parsed. They are
 * found by their bytes, so a changed file can never be mistaken for the old one. What they name is
 * still looked for anew. */
#include "tiled.h"

/* Of the files' own bytes. A tree can take twenty times that. */
#define BUDGET (1 << 20)

typedef struct {
    GBytes *bytes;
    JsonObject *root;
    /* As a Reader's. */
    GHashTable *streamed;
} Parsed;

/* Of Parsed, the latest first. */
static GQueue recent;
static gsize held;
static GMutex lock;

static JsonObject *copy_object(JsonObject *object, GHashTable *from, GHashTable *into);

/* Reading takes a tree apart, so each reader needs its own. The cells are shared. */
static JsonNode *
copy_node(JsonNode *node, GHashTable *from, GHashTable *into)
{
    if (JSON_NODE_HOLDS_OBJECT(node))
        return mw_json_take_object(copy_object(json_node_get_object(node), from, into));
    if (!JSON_NODE_HOLDS_ARRAY(node))
        return json_node_copy(node);

    JsonArray *items = json_node_get_array(node);
    JsonArray *copies = json_array_sized_new(json_array_get_length(items));
    JsonNode *copy = mw_json_take_array(copies);
    const Gids *gids = g_hash_table_lookup(from, node);

    for (guint i = 0; i < json_array_get_length(items); i++)
        json_array_add_element(copies, copy_node(json_array_get_element(items, i), from, into));
    if (gids)
        g_hash_table_insert(into, json_node_ref(copy), gids_share(gids));
    return copy;
}

static JsonObject *
copy_object(JsonObject *object, GHashTable *from, GHashTable *into)
{
    JsonObject *copy = json_object_new();
    g_autoptr(GList) names = json_object_get_members(object);

    for (GList *name = names; name; name = name->next)
        json_object_set_member(copy, name->data,
                               copy_node(json_object_get_member(object, name->data), from, into));
    return copy;
}

JsonObject *
tiled_cache_lookup(Reader *reader, GBytes *bytes)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

    for (GList *each = recent.head; each; each = each->next) {
        const Parsed *parsed = each->data;

        if (g_bytes_equal(parsed->bytes, bytes)) {
            g_queue_unlink(&recent, each);
            g_queue_push_head_link(&recent, each);
            return copy_object(parsed->root, parsed->streamed, reader->streamed);
        }
    }
    return NULL;
}

void
tiled_cache_store(const Reader *reader, GBytes *bytes, JsonObject *root)
{
    if (g_bytes_get_size(bytes) > BUDGET)
        return;

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    Parsed *parsed = g_new(Parsed, 1);

    *parsed = (Parsed){g_bytes_ref(bytes), .streamed = tiled_streamed_new()};
    parsed->root = copy_object(root, reader->streamed, parsed->streamed);
    g_queue_push_head(&recent, parsed);
    for (held += g_bytes_get_size(bytes); held > BUDGET;) {
        g_autofree Parsed *oldest = g_queue_pop_tail(&recent);

        held -= g_bytes_get_size(oldest->bytes);
        g_bytes_unref(oldest->bytes);
        json_object_unref(oldest->root);
        g_hash_table_unref(oldest->streamed);
    }
}
