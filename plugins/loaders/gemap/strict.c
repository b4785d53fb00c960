/* Programs write these entries, so nothing is forgiven in them. */
#include "voxels.h"

#include <string.h>

static gboolean
take_constants(JsonObject *object, const char *text, GError **error)
{
    g_autoptr(JsonObject) constants = mw_json_parse_own(text, strlen(text), NULL);
    g_autoptr(GList) names = json_object_get_members(constants);

    for (GList *name = names; name; name = name->next) {
        JsonNode *found = mw_json_member(object, name->data);
        JsonNode *wanted = mw_json_member(constants, name->data);
        g_autofree char *expected = mw_json_text(wanted);

        if (!found || !json_node_equal(found, wanted))
            return mw_json_mismatch(error, name->data, found, expected);
        json_object_remove_member(object, name->data);
    }
    return TRUE;
}

JsonObject *
gemap_parse_entry(GHashTable *entries, const char *name, const char *constants, GError **error)
{
    GBytes *bytes = g_hash_table_lookup(entries, name);
    gsize length = 0;
    const char *text = bytes ? g_bytes_get_data(bytes, &length) : NULL;

    if (!bytes)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "the archive has no such entry");
    if (length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "it begins with a byte order mark");

    g_autoptr(JsonNode) root = mw_json_parse(text, length, error);

    if (root && !JSON_NODE_HOLDS_OBJECT(root))
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "it is not a JSON object");
    return root && take_constants(json_node_get_object(root), constants, error)
               ? json_node_dup_object(root)
               : NULL;
}

static void
append_sorted(GString *out, JsonNode *node)
{
    if (JSON_NODE_HOLDS_OBJECT(node)) {
        JsonObject *object = json_node_get_object(node);
        g_autoptr(GList) names = g_list_sort(json_object_get_members(object), (GCompareFunc)strcmp);

        g_string_append_c(out, '{');
        for (GList *name = names; name; name = name->next) {
            mw_json_append_string(out, name->data);
            g_string_append_c(out, ':');
            append_sorted(out, json_object_get_member(object, name->data));
            g_string_append(out, name->next ? "," : "");
        }
        g_string_append_c(out, '}');
    } else if (JSON_NODE_HOLDS_ARRAY(node)) {
        JsonArray *array = json_node_get_array(node);

        g_string_append_c(out, '[');
        for (guint i = 0; i < mw_json_length(array); i++) {
            g_string_append(out, i ? "," : "");
            append_sorted(out, json_array_get_element(array, i));
        }
        g_string_append_c(out, ']');
    } else {
        mw_json_append(out, node);
    }
}

void
gemap_add_entry(GHashTable *entries, const char *name, const char *constants, JsonObject *object)
{
    g_autoptr(JsonObject) fixed = mw_json_parse_own(constants, strlen(constants), NULL);
    g_autoptr(JsonNode) root = mw_json_take_object(mw_json_clone(object));
    GString *text = g_string_new(NULL);

    mw_json_merge(json_node_get_object(root), fixed);
    append_sorted(text, root);
    g_hash_table_insert(entries, g_strdup(name),
                        g_string_free_to_bytes(g_string_append_c(text, '\n')));
}

gboolean
gemap_ban(JsonObject *object, const char *const *names, GError **error)
{
    for (; *names; names++)
        if (json_object_has_member(object, *names))
            return mw_fail(error, MW_ERROR_INVALID_INPUT, "version 3 does not allow \"%s\" here",
                           *names);
    return TRUE;
}

gboolean
gemap_check_manifest(JsonObject *manifest, GError **error)
{
    return gemap_ban(
        manifest,
        (const char *const[]){"tiles", "layerTiles", "layers", "tileSize", "themeId", NULL}, error);
}

JsonObject *
gemap_need_object(JsonObject *parent, const char *name, GError **error)
{
    JsonObject *object = mw_json_peek_object(parent, name);

    if (!object)
        mw_json_set_mismatch(error, name, mw_json_member(parent, name), "an object");
    return object;
}

gboolean
gemap_parse_key(const char *key, guint count, gint64 *numbers)
{
    for (guint i = 0; i < count; i++) {
        char plain[sizeof "-9223372036854775808"];

        numbers[i] = g_ascii_strtoll(key, NULL, 10);

        int length = g_snprintf(plain, sizeof plain, "%" G_GINT64_FORMAT, numbers[i]);

        if (!g_str_has_prefix(key, plain) || key[length] != (i + 1 < count ? ',' : '\0'))
            return FALSE;
        key += length + 1;
    }
    return TRUE;
}
