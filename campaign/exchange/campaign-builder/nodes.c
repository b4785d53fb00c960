/* The tree of nodes. */
#include "builder.h"

#define MAX_NODES 10000

typedef struct Entry Entry;

struct Entry {
    /* The campaign owns it, as a symbol. */
    const char *id;
    JsonObject *rest;
    Entry *parent;
};

/* Returns the new entries of the usable nodes, and leaves only the others in the file's list. */
static GPtrArray *
take_entries(Builder *builder, JsonObject *root, GHashTable *by_id)
{
    g_autoptr(JsonArray) nodes = json_array_ref(mw_json_peek_array(root, "nodes"));
    JsonArray *left = mw_json_add_array(root, "nodes");
    GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < mw_json_length(nodes); i++) {
        JsonObject *rest = builder_object(json_array_get_element(nodes, i));
        const char *id = mw_json_peek_string(rest, "id");
        const char *fault = NULL;

        if (!id || !mw_check_name("id", id, NULL))
            fault = "it needs an id of 1 to " G_STRINGIFY(BUILDER_MAX_NAME) " characters";
        else if (g_hash_table_contains(by_id, id))
            fault = "an earlier node has its id";
        else if (entries->len == MAX_NODES)
            fault = "the limit is " G_STRINGIFY(MAX_NODES) " nodes";
        if (fault) {
            builder_warn(builder, "nodes[%u] is left out: %s", i, fault);
            json_array_add_element(left, json_array_dup_element(nodes, i));
            continue;
        }

        Entry *entry = g_new0(Entry, 1);

        entry->id = mw_campaign_name(builder->campaign, mw_campaign_symbol(builder->campaign, id));
        entry->rest = json_object_ref(rest);
        json_object_remove_member(rest, "id");
        g_hash_table_insert(by_id, (gpointer)entry->id, entry);
        g_ptr_array_add(entries, entry);
    }
    builder_prune(root, "nodes");
    return entries;
}

/* Returns how many entries lie above, up to `most`; or -1 if the entry is one of them. */
static int
count_ancestors(const Entry *entry, int most)
{
    int count = 0;

    for (const Entry *above = entry->parent; above && count < most; above = above->parent, count++)
        if (above == entry)
            return -1;
    return count;
}

static void
find_parents(Builder *builder, const GPtrArray *entries, GHashTable *by_id)
{
    /* The tree is sound before each parent is added, so a loop is cut where it would close. */
    for (guint i = entries->len; i-- > 0;) {
        Entry *entry = entries->pdata[i];
        const char *parent = mw_json_peek_string(entry->rest, "parentId");

        entry->parent = parent ? g_hash_table_lookup(by_id, parent) : NULL;
        if (count_ancestors(entry, MAX_NODES) < 0)
            entry->parent = NULL;
    }
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];

        if (count_ancestors(entry, MW_MAX_NESTING) == MW_MAX_NESTING)
            entry->parent = NULL;
        if (entry->parent || !mw_json_member(entry->rest, "parentId"))
            json_object_remove_member(entry->rest, "parentId");
        else
            builder_warn(builder,
                         "node \"%s\" is made a root: its parent is missing, below it or too deep",
                         entry->id);
        if (!entry->parent && !builder->first_root)
            builder->first_root = entry->id;
    }
}

static void
read_lock(JsonObject *record, JsonObject *rest)
{
    JsonObject *given = mw_json_peek_object(rest, "lock");

    if (given) {
        JsonObject *lock = mw_json_add_object(record, "lock");

        builder_move_text(lock, "requires", given, "requires", BUILDER_MAX_NAME);
        json_object_set_boolean_member(lock, "open", builder_take_flag(given, "open"));
    }
    builder_prune(rest, "lock");
}

static gboolean
add_record(Builder *builder, const Entry *entry, GError **error)
{
    JsonObject *rest = entry->rest;
    JsonObject *record = json_object_new();
    MwFields fields = {.object = rest, .error = error};
    MwRect bounds = {0, 0, -1, -1};
    const char *kind = mw_json_peek_string(rest, "kind");

    json_object_set_string_member(record, "name", entry->id);
    builder_move_text(record, "name", rest, "name", BUILDER_MAX_NAME);
    if (entry->parent)
        json_object_set_string_member(record, "parent", entry->parent->id);
    json_object_set_string_member(record, "kind", "region");
    if (!kind || g_str_equal(kind, "region") || g_str_equal(kind, "interior"))
        builder_move_text(record, "kind", rest, "kind", BUILDER_MAX_NAME);
    builder_move_text(record, "environ", rest, "environ", BUILDER_MAX_NAME);
    read_lock(record, rest);
    mw_fields_int(&fields, "width", 0, MW_MAX_COORDINATE, &bounds.width);
    mw_fields_int(&fields, "height", 0, MW_MAX_COORDINATE, &bounds.height);
    mw_json_set_rect(record, (MwRect){0, 0, MAX(bounds.width, 1), MAX(bounds.height, 1)});
    mw_campaign_put(builder->campaign, MW_KEY(NODES, entry->id, ""), record);
    if (!fields.failed && MIN(bounds.width, bounds.height) < 0)
        return mw_json_mismatch(error, bounds.width < 0 ? "width" : "height", NULL,
                                "a whole number");
    return !fields.failed;
}

static gboolean
read_entries(Builder *builder, const GPtrArray *entries, GError **error)
{
    /* All records first, since a link is kept only if its node is there. */
    for (guint i = 0; i < 2 * entries->len; i++) {
        const Entry *entry = entries->pdata[i % entries->len];

        mw_context_progress(builder->context, i / (2.0 * entries->len), "reading");
        if (i < entries->len ? !add_record(builder, entry, error)
                             : !builder_read_cells(builder, entry->id, entry->rest, error))
            return mw_fail_in(error, "node \"%s\": ", entry->id);
    }
    return entries->len ||
           mw_fail(error, MW_ERROR_INVALID_INPUT, "none of its \"nodes\" is a map with an id");
}

gboolean
builder_read_nodes(Builder *builder, JsonObject *root, GError **error)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) entries = take_entries(builder, root, by_id);
    g_autoptr(JsonObject) rests = json_object_new();

    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];

        json_object_set_object_member(rests, entry->id, entry->rest);
    }
    find_parents(builder, entries, by_id);
    if (!read_entries(builder, entries, error))
        return FALSE;
    for (guint i = 0; i < entries->len; i++)
        builder_prune(rests, ((const Entry *)entries->pdata[i])->id);
    builder_keep(builder, BUILDER_NAMESPACE ".nodes", rests);
    return TRUE;
}
