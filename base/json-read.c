/* Builds json-glib trees from yajl's events, within fixed bounds. */
#include "json-fault.h"

#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/text.h>

#include <math.h>
#include <string.h>
#include <yajl/yajl_parse.h>

/* Room to wrap whatever was let in. */
#define OWN_MAX_DEPTH (2 * MW_JSON_MAX_DEPTH)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
    guint depth, values, objects;
} Bounds;

static const Bounds usual = {MW_JSON_MAX_DEPTH, MW_JSON_MAX_VALUES, MW_JSON_MAX_OBJECTS};
static const Bounds of_own = {OWN_MAX_DEPTH, G_MAXUINT, G_MAXUINT};

typedef struct {
    const MwJsonStream *stream;
    gpointer user;
    /* A person may have typed it, so it may have comments, and its keys are checked. */
    gboolean typed;
    yajl_handle parser;
    /* Where the last key begins, and where the error is if not at the parser's position. */
    gsize key_offset, error_offset;
    JsonNode *root;
    /* The containers that are open, and the member being read in each. */
    JsonNode *open[OWN_MAX_DEPTH];
    char *keys[OWN_MAX_DEPTH];
    Bounds most;
    guint depth, values, objects;
    gboolean streaming;
    GString *streamed_key;
    GError *error;
} Reader;

static gboolean
check_text(Reader *reader, const unsigned char *text, gsize length)
{
    /* Escapes can spell a NUL or half a surrogate pair, which no C string of UTF-8 can hold. */
    if (g_utf8_validate_len((const char *)text, length, NULL))
        return TRUE;
    return mw_fail(&reader->error, MW_ERROR_PARSE, "a string holds %s",
                   memchr(text, 0, length) ? "the NUL character" : "an invalid character");
}

/* Keeping either of two values for one key would lose the other unseen. */
static gboolean
check_repeat(Reader *reader, JsonObject *object, JsonNode *node)
{
    const char *key = reader->keys[reader->depth - 1];
    JsonNode *earlier = json_object_get_member(object, key);
    /* A container is still empty here, so it cannot be compared. */
    gboolean whole =
        !reader->streaming && (JSON_NODE_HOLDS_VALUE(node) || JSON_NODE_HOLDS_NULL(node));

    if (!earlier || (whole && json_node_equal(earlier, node)))
        return TRUE;

    g_autofree char *shown = mw_text_printable(key);

    reader->error_offset = reader->key_offset;
    return mw_fail(&reader->error, MW_ERROR_PARSE,
                   "the key \"%s\" is given twice in one object; keep one, or join them", shown);
}

static gboolean
store(Reader *reader, JsonNode *node)
{
    JsonNode *parent = reader->depth ? reader->open[reader->depth - 1] : NULL;

    if (reader->typed && parent && JSON_NODE_HOLDS_OBJECT(parent) &&
        !check_repeat(reader, json_node_get_object(parent), node)) {
        json_node_unref(node);
        return FALSE;
    }
    if (!parent)
        reader->root = node;
    else if (JSON_NODE_HOLDS_ARRAY(parent))
        json_array_add_element(json_node_get_array(parent), node);
    else
        json_object_set_member(json_node_get_object(parent), reader->keys[reader->depth - 1], node);
    if (++reader->values > reader->most.values)
        return mw_fail(&reader->error, MW_ERROR_LIMIT, "more than %u values", reader->most.values);
    if (JSON_NODE_HOLDS_OBJECT(node) && ++reader->objects > reader->most.objects)
        return mw_fail(&reader->error, MW_ERROR_LIMIT, "more than %u objects",
                       reader->most.objects);
    return TRUE;
}

static gboolean
pass_on(Reader *reader, MwJsonScalar value)
{
    const char *key = reader->streamed_key->len ? reader->streamed_key->str + 1 : NULL;

    return reader->stream->take(key, &value, reader->user, &reader->error);
}

static int
on_null(void *context)
{
    Reader *reader = context;

    if (reader->streaming)
        return pass_on(reader, (MwJsonScalar){MW_JSON_NULL, "null", 4});
    return store(reader, json_node_new(JSON_NODE_NULL));
}

static int
on_boolean(void *context, int value)
{
    Reader *reader = context;
    const char *text = value ? "true" : "false";

    if (reader->streaming)
        return pass_on(reader, (MwJsonScalar){MW_JSON_BOOLEAN, text, strlen(text)});
    return store(reader, mw_json_bool(value));
}

static int
on_number(void *context, const char *digits, size_t length)
{
    Reader *reader = context;

    if (reader->streaming)
        return pass_on(reader, (MwJsonScalar){MW_JSON_NUMBER, digits, length});

    g_autofree char *text = g_strndup(digits, length);
    gint64 whole;

    if (!strpbrk(text, ".eE") &&
        g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &whole, NULL))
        return store(reader, mw_json_int(whole));

    double value = g_ascii_strtod(text, NULL);

    if (!isfinite(value))
        return mw_fail(&reader->error, MW_ERROR_PARSE, "the number %.24s is too large", text);
    return store(reader, json_node_init_double(json_node_alloc(), value));
}

static int
on_string(void *context, const unsigned char *bytes, size_t length)
{
    Reader *reader = context;

    if (!check_text(reader, bytes, length))
        return FALSE;
    if (reader->streaming)
        return pass_on(reader, (MwJsonScalar){MW_JSON_STRING, (const char *)bytes, length});

    g_autofree char *text = g_strndup((const char *)bytes, length);

    return store(reader, mw_json_string(text));
}

static int
on_key(void *context, const unsigned char *bytes, size_t length)
{
    Reader *reader = context;

    if (!check_text(reader, bytes, length))
        return FALSE;
    if (reader->streaming) {
        /* The leading mark tells an empty key from none. */
        g_string_assign(reader->streamed_key, ":");
        g_string_append_len(reader->streamed_key, (const char *)bytes, (gssize)length);
    } else {
        reader->key_offset = yajl_get_bytes_consumed(reader->parser) - length - 2;
        g_free(reader->keys[reader->depth - 1]);
        reader->keys[reader->depth - 1] = g_strndup((const char *)bytes, length);
    }
    return TRUE;
}

static int
open_container(Reader *reader, gboolean is_object)
{
    JsonNode *node = NULL;

    if (reader->streaming)
        return mw_fail(&reader->error, MW_ERROR_PARSE, "%s stands where a tile should be",
                       is_object ? "an object" : "a list");
    if (reader->depth == reader->most.depth)
        return mw_fail(&reader->error, MW_ERROR_LIMIT, "nested more than %d levels deep",
                       MW_JSON_MAX_DEPTH);
    if (reader->stream)
        node = reader->stream->claim((const char *const *)reader->keys, reader->depth, is_object,
                                     reader->user);
    if (node) {
        reader->streaming = TRUE;
        g_string_truncate(reader->streamed_key, 0);
        return store(reader, node);
    }
    node =
        is_object ? mw_json_take_object(json_object_new()) : mw_json_take_array(json_array_new());
    if (!store(reader, node))
        return FALSE;
    reader->open[reader->depth++] = node;
    return TRUE;
}

static int
on_object(void *context)
{
    return open_container(context, TRUE);
}

static int
on_array(void *context)
{
    return open_container(context, FALSE);
}

static int
on_close(void *context)
{
    Reader *reader = context;

    if (reader->streaming) {
        reader->streaming = FALSE;
    } else {
        reader->depth--;
        g_clear_pointer(&reader->keys[reader->depth], g_free);
    }
    return TRUE;
}

static void
prefix_position(GError **error, const char *text, gsize offset)
{
    g_autofree char *position = json_position(text, offset);

    g_prefix_error(error, "%s: ", position);
}

/* Returns a new error for a parse that stopped at `offset`. */
static GError *
explain(Reader *reader, const char *text, gsize length, gsize offset)
{
    g_autoptr(GError) error = g_steal_pointer(&reader->error);
    /* A damaged map may have come to a reader that stores its cells, and so passed a limit. */
    gboolean too_many = reader->typed && reader->values > reader->most.values;
    GError *fault = !error || too_many ? json_find_fault(text, length, reader->typed) : NULL;

    if (fault)
        return fault;
    if (!error) {
        unsigned char *message = yajl_get_error(reader->parser, 0, NULL, 0);
        char *colon = strstr((char *)message, ": ");

        mw_error_set(&error, MW_ERROR_PARSE, "not valid JSON: %s",
                     g_strchomp(colon ? colon + 2 : (char *)message));
        yajl_free_error(reader->parser, message);
    }
    prefix_position(&error, text, reader->error_offset ? reader->error_offset : MAX(offset, 1) - 1);
    return g_steal_pointer(&error);
}

static JsonNode *
parse(Reader *reader, const char *text, gsize length, GError **error)
{
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_close,
        .yajl_start_array = on_array,
        .yajl_end_array = on_close,
    };

    reader->parser = yajl_alloc(&callbacks, NULL, reader);
    yajl_config(reader->parser, yajl_allow_comments, reader->typed);

    gboolean done =
        yajl_parse(reader->parser, (const unsigned char *)text, length) == yajl_status_ok;
    gsize offset = done ? length : MIN(yajl_get_bytes_consumed(reader->parser), length);

    if (!done || yajl_complete_parse(reader->parser) != yajl_status_ok) {
        g_propagate_error(error, explain(reader, text, length, offset));
        g_clear_pointer(&reader->root, json_node_unref);
    }
    yajl_free(reader->parser);
    for (guint i = 0; i < reader->depth; i++)
        g_free(reader->keys[i]);
    return reader->root;
}

JsonNode *
mw_json_parse(const char *text, gsize length, GError **error)
{
    guint values;

    return mw_json_parse_counting(text, length, &values, error);
}

JsonNode *
mw_json_parse_counting(const char *text, gsize length, guint *values, GError **error)
{
    Reader reader = {.most = usual};
    JsonNode *root = parse(&reader, text, length, error);

    *values = reader.values;
    return root;
}

JsonObject *
mw_json_parse_own(const char *text, gsize length, GError **error)
{
    Reader reader = {.most = of_own};
    g_autoptr(JsonNode) root = parse(&reader, text, length, error);

    if (root && !JSON_NODE_HOLDS_OBJECT(root))
        return mw_fail_null(error, MW_ERROR_PARSE, "not a JSON object");
    return root ? json_node_dup_object(root) : NULL;
}

static const char *
file_text(GBytes *bytes, gsize *length)
{
    const char *text = g_bytes_get_data(bytes, length);

    if (*length >= 3 && memcmp(text, BYTE_ORDER_MARK, 3) == 0) {
        *length -= 3;
        return text + 3;
    }
    return text ? text : "";
}

static JsonNode *
parse_file(GBytes *bytes, const MwJsonStream *stream, gpointer user, GError **error)
{
    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GError) cause = NULL;
    JsonNode *root;
    Reader reader = {
        .stream = stream, .user = user, .typed = TRUE, .most = usual, .streamed_key = key};
    gsize length;
    const char *text = file_text(bytes, &length);
    const char *end;

    if (length == 0) {
        mw_error_set(&cause, MW_ERROR_PARSE, "the file is empty");
    } else if (!g_utf8_validate_len(text, length, &end)) {
        mw_error_set(&cause, MW_ERROR_PARSE, "not UTF-8 text; save the file as UTF-8");
        prefix_position(&cause, text, end - text);
    } else if ((root = parse(&reader, text, length, &cause))) {
        return root;
    }
    if (cause && cause->code == MW_ERROR_PARSE)
        cause->code = MW_ERROR_INVALID_INPUT;
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

JsonNode *
mw_json_parse_any_file(GBytes *bytes, GError **error)
{
    return parse_file(bytes, NULL, NULL, error);
}

JsonObject *
mw_json_parse_file(GBytes *bytes, const MwJsonStream *stream, gpointer user, GError **error)
{
    g_autoptr(JsonNode) root = parse_file(bytes, stream, user, error);

    if (root && JSON_NODE_HOLDS_OBJECT(root))
        return json_node_dup_object(root);
    if (root)
        mw_json_set_mismatch(error, "the file's content", root, "a JSON object");
    return NULL;
}

typedef struct {
    const char *const *keys;
    guint depth;
    gboolean is_object, found;
} Search;

static int
search_enter(void *context)
{
    return ++((Search *)context)->depth <= MW_JSON_MAX_DEPTH;
}

static int
search_enter_object(void *context)
{
    Search *search = context;

    search->is_object |= search->depth == 0;
    return search_enter(search);
}

static int
search_leave(void *context)
{
    return --((Search *)context)->depth > 0;
}

static int
search_key(void *context, const unsigned char *key, size_t length)
{
    Search *search = context;

    for (guint i = 0; search->depth == 1 && search->keys[i]; i++)
        if (strlen(search->keys[i]) == length && memcmp(search->keys[i], key, length) == 0)
            search->found = TRUE;
    return !search->found;
}

gboolean
mw_json_has_key(GBytes *bytes, const char *const *keys)
{
    static const yajl_callbacks callbacks = {
        .yajl_start_map = search_enter_object,
        .yajl_map_key = search_key,
        .yajl_end_map = search_leave,
        .yajl_start_array = search_enter,
        .yajl_end_array = search_leave,
    };
    Search search = {.keys = keys};
    yajl_handle parser = yajl_alloc(&callbacks, NULL, &search);
    gsize length;
    const char *text = file_text(bytes, &length);

    yajl_config(parser, yajl_allow_comments, 1);

    yajl_status status = yajl_parse(parser, (const unsigned char *)text, length);

    if (status == yajl_status_ok)
        status = yajl_complete_parse(parser);
    yajl_free(parser);
    return search.found || (search.is_object && status == yajl_status_error);
}

gboolean
mw_json_starts_as_object(GBytes *bytes)
{
    gsize length, at = 0;
    const char *text = file_text(bytes, &length);

    while (at < length && g_ascii_isspace(text[at]))
        at++;
    return at < length && text[at] == '{';
}
