#include "core/map/resource.h"

#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/words.h>

#include <string.h>

#define LONGEST_PHRASE 1000
#define MOST_ENTRIES 1000
#define MOST_MEMBERS 100

struct MwWords {
    /* Of MwWordList, by name. */
    GHashTable *lists;
    /* Every list, those within groups too. */
    GPtrArray *all;
    GPtrArray *blocks;
    GStringChunk *strings;
};

MwWords *
mw_words_new(void)
{
    MwWords *words = g_new(MwWords, 1);

    *words = (MwWords){g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new(),
                       g_ptr_array_new_with_free_func(g_free), g_string_chunk_new(4096)};
    return words;
}

void
mw_words_free(MwWords *words)
{
    g_hash_table_unref(words->lists);
    g_ptr_array_unref(words->all);
    g_ptr_array_unref(words->blocks);
    g_string_chunk_free(words->strings);
    g_free(words);
}

static gpointer
allocate(MwWords *words, gsize count, gsize size)
{
    gpointer block = g_malloc0_n(count, size);

    g_ptr_array_add(words->blocks, block);
    return block;
}

const char *
mw_words_skip_to(const char *text, const char *stops)
{
    for (int depth = 0; *(text += strcspn(text, "{}|/")); text++) {
        if (!depth && strchr(stops, *text))
            break;
        depth += (*text == '{') - (*text == '}');
    }
    return text;
}

static gboolean
has_paired_braces(const char *text)
{
    int depth = 0;

    for (; depth >= 0 && *(text += strcspn(text, "{}")); text++)
        depth += *text == '{' ? 1 : -1;
    return depth == 0;
}

static gboolean
read_phrase(MwWords *words, MwWordEntry *entry, const char *name, JsonNode *node, GError **error)
{
    const char *text = mw_json_to_string(node);

    if (!text || strlen(text) > LONGEST_PHRASE)
        return mw_json_mismatch(error, name, node,
                                "a phrase of up to " G_STRINGIFY(LONGEST_PHRASE) " bytes");
    if (!has_paired_braces(text))
        return mw_json_mismatch(error, name, node, "braces in pairs");
    if (*text == '[') {
        const char *close = strchr(text, ']');

        if (!close)
            return mw_json_mismatch(error, name, node, "a ] after its condition");
        entry->condition = g_string_chunk_insert_len(words->strings, text + 1, close - text - 1);
        text = close + 1 + (close[1] == ' ');
    }
    entry->text = g_string_chunk_insert(words->strings, text);
    return TRUE;
}

static gboolean read_list(MwWords *words, MwWordList *list, const char *name, JsonNode *node,
                          GError **error);

static gboolean
read_group(MwWords *words, MwWordEntry *entry, const char *name, JsonNode *node, GError **error)
{
    JsonObject *group = json_node_get_object(node);
    JsonObjectIter iter;
    const char *key;
    JsonNode *value;

    if (json_object_get_size(group) > MOST_MEMBERS)
        return mw_json_mismatch(error, name, node,
                                "up to " G_STRINGIFY(MOST_MEMBERS) " lists in a group");
    entry->members = allocate(words, json_object_get_size(group), sizeof(MwWordList));
    json_object_iter_init_ordered(&iter, group);
    while (json_object_iter_next_ordered(&iter, &key, &value)) {
        if (strcmp(key, "if") == 0 && mw_json_to_string(value))
            entry->condition = g_string_chunk_insert(words->strings, mw_json_to_string(value));
        else if (!read_list(words, &entry->members[entry->member_count++], key, value, error))
            return mw_fail_in(error, "%s: ", name);
    }
    return TRUE;
}

/* One entry may stand for a list of one. */
static gboolean
read_list(MwWords *words, MwWordList *list, const char *name, JsonNode *node, GError **error)
{
    JsonArray *array = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    guint count = array ? json_array_get_length(array) : 1;

    if (!count || count > MOST_ENTRIES)
        return mw_json_mismatch(error, name, node,
                                "from 1 to " G_STRINGIFY(MOST_ENTRIES) " entries");
    *list = (MwWordList){g_string_chunk_insert(words->strings, name), words->all->len, count,
                         allocate(words, count, sizeof(MwWordEntry))};
    g_ptr_array_add(words->all, list);

    gboolean groups = JSON_NODE_HOLDS_OBJECT(array ? json_array_get_element(array, 0) : node);

    for (guint i = 0; i < count; i++) {
        JsonNode *item = array ? json_array_get_element(array, i) : node;

        if (groups && !JSON_NODE_HOLDS_OBJECT(item))
            return mw_json_mismatch(error, name, item, "a group, like its first entry");
        if (!(groups ? read_group : read_phrase)(words, &list->entries[i], name, item, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
mw_words_add(MwWords *words, JsonObject *source, GError **error)
{
    JsonObjectIter iter;
    const char *key;
    JsonNode *value;

    json_object_iter_init_ordered(&iter, source);
    while (json_object_iter_next_ordered(&iter, &key, &value)) {
        MwWordList *list = allocate(words, 1, sizeof *list);
        /* "kind.kitchen, scullery" is kind.kitchen and kind.scullery. */
        g_auto(GStrv) names = g_strsplit(key, ", ", -1);
        const char *dot = strchr(key, '.');

        if (!read_list(words, list, key, value, error))
            return FALSE;
        for (guint i = 0; names[i]; i++) {
            g_autofree char *prefix = g_strndup(key, i && dot ? dot + 1 - key : 0);
            g_autofree char *name = g_strconcat(prefix, names[i], NULL);

            g_hash_table_insert(words->lists, g_string_chunk_insert(words->strings, name), list);
        }
    }
    return TRUE;
}

MwWords *
mw_words_add_built_in(MwWords *words, const char *path)
{
    g_autoptr(JsonObject) source = mw_resource_json(path);
    g_autoptr(GError) error = NULL;

    if (!mw_words_add(words, source, &error))
        g_error("%s: %s", path, error->message);
    return words;
}

void
mw_words_include(MwWords *words, const MwWords *other)
{
    GHashTableIter iter;
    gpointer name, list;

    g_ptr_array_extend(words->all, other->all, NULL, NULL);
    g_hash_table_iter_init(&iter, other->lists);
    while (g_hash_table_iter_next(&iter, &name, &list))
        g_hash_table_insert(words->lists, name, list);
}

const MwWordList *
mw_words_find(const MwWords *words, const char *name)
{
    return words ? g_hash_table_lookup(words->lists, name) : NULL;
}

gboolean
mw_words_has_member(const MwWordList *list, const char *name)
{
    for (guint i = 0; i < list->entries->member_count; i++)
        if (strcmp(list->entries->members[i].name, name) == 0)
            return TRUE;
    return FALSE;
}

static void
add_phrase_lists(GHashTable *known, const MwWords *words)
{
    GHashTableIter iter;
    gpointer name, value;

    for (guint i = 0; i < words->all->len; i++) {
        const MwWordList *list = words->all->pdata[i];

        if (list->entries->text)
            g_hash_table_add(known, (gpointer)list->name);
    }
    g_hash_table_iter_init(&iter, words->lists);
    while (g_hash_table_iter_next(&iter, &name, &value))
        if (((const MwWordList *)value)->entries->text)
            g_hash_table_add(known, name);
}

static gboolean
check_names(const MwWordList *list, const char *text, GHashTable *known, GError **error)
{
    while (text && (text = strchr(text, '{'))) {
        const char *end = mw_words_skip_to(++text, "}|/");
        g_autofree char *name = g_strndup(text, end - text);

        if (*end == '}' && !g_hash_table_contains(known, name))
            return mw_fail(error, MW_ERROR_INVALID_INPUT,
                           "%s has {%s}, but no list of phrases has that name", list->name, name);
    }
    return TRUE;
}

gboolean
mw_words_check(const MwWords *words, const MwWords *base, const char *const *variables,
               GError **error)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);

    add_phrase_lists(known, base);
    add_phrase_lists(known, words);
    for (; *variables; variables++)
        g_hash_table_add(known, (gpointer)*variables);
    for (guint i = 0; i < words->all->len; i++) {
        const MwWordList *list = words->all->pdata[i];
        const MwWordList *old = mw_words_find(base, list->name);

        if (old && !old->entries->text != !list->entries->text)
            return mw_fail(error, MW_ERROR_INVALID_INPUT, "%s holds %s", list->name,
                           old->entries->text ? "groups; expected phrases"
                                              : "phrases; expected groups");
        for (guint j = 0; j < list->count; j++)
            if (!check_names(list, list->entries[j].text, known, error))
                return FALSE;
    }
    return TRUE;
}
