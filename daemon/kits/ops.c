/* Small changes to a kit's content. An op finds a list's items by what they hold, and says what it
 * expects to replace. So it means the same after other clients' changes, or else it fails. */
#include "content.h"

#include <mapwright/error.h>

#define MAX_STEPS 16

static gboolean
holds_object(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_OBJECT(node);
}

static gboolean
holds_array(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_ARRAY(node);
}

static gboolean
is_blank(JsonNode *node)
{
    if (holds_array(node))
        return json_array_get_length(json_node_get_array(node)) == 0;
    if (!holds_object(node))
        return !node || JSON_NODE_HOLDS_NULL(node);

    g_autoptr(GList) values = json_object_get_values(json_node_get_object(node));

    for (GList *value = values; value; value = value->next)
        if (!is_blank(value->data))
            return FALSE;
    return TRUE;
}

/* Returns whether `whole` has each member of `part`. With `names_only`, their values may differ. */
static gboolean
includes(JsonObject *whole, JsonObject *part, gboolean names_only)
{
    JsonObjectIter members;
    const char *name;
    JsonNode *value;

    json_object_iter_init(&members, part);
    while (json_object_iter_next(&members, &name, &value)) {
        JsonNode *other = json_object_get_member(whole, name);

        if (!(names_only && other) && !kit_values_equal(value, other))
            return FALSE;
    }
    return TRUE;
}

gboolean
kit_values_equal(JsonNode *a, JsonNode *b)
{
    if (holds_object(a) && holds_object(b))
        return includes(json_node_get_object(a), json_node_get_object(b), FALSE) &&
               includes(json_node_get_object(b), json_node_get_object(a), TRUE);
    if (is_blank(a) || is_blank(b))
        return is_blank(a) && is_blank(b);
    if (!holds_array(a) || !holds_array(b))
        return json_node_equal(a, b);

    JsonArray *first = json_node_get_array(a);
    JsonArray *second = json_node_get_array(b);
    guint count = json_array_get_length(first);

    if (count != json_array_get_length(second))
        return FALSE;
    for (guint i = 0; i < count; i++)
        if (!kit_values_equal(json_array_get_element(first, i), json_array_get_element(second, i)))
            return FALSE;
    return TRUE;
}

/* One op at work. */
typedef struct {
    JsonObject *op;
    JsonArray *path;
    gboolean force;
    /* The item that each step which is an object has found. */
    JsonObject *items[MAX_STEPS];
    JsonObject *inverse;
} Change;

/* Names the innermost item that the op concerns, or else the member. */
static void
set_conflict(const Change *change, GError **error)
{
    guint count = json_array_get_length(change->path);
    const char *subject = json_array_get_string_element(change->path, count - 1);

    for (guint i = 0; i <= count; i++) {
        JsonNode *step =
            i < count ? json_array_get_element(change->path, i) : mw_json_member(change->op, "was");
        JsonObject *item = holds_object(step) ? json_node_get_object(step) : NULL;
        const char *name =
            mw_json_peek_string(item, mw_json_member(item, "name") ? "name" : "filename");

        subject = name ? name : subject;
    }
    mw_error_set(error, MW_ERROR_CONFLICT, "\"%.200s\" was changed elsewhere in the meantime",
                 subject);
}

#define conflict(change, error) (set_conflict(change, error), FALSE)

/* Returns the only item of the list that has the selector's members, or NULL. */
static JsonNode *
select_item(JsonArray *list, JsonObject *selector)
{
    JsonNode *found = NULL;

    for (guint i = 0; i < json_array_get_length(list); i++) {
        JsonNode *item = json_array_get_element(list, i);

        if (!holds_object(item) || !includes(json_node_get_object(item), selector, FALSE))
            continue;
        if (found)
            return NULL;
        found = item;
    }
    return found;
}

/* Returns the node that the first `count` steps lead to, or NULL. A missing member on the way is
 * made: an object, or a list if it is the last and `wants_list`. */
static JsonNode *
follow(Change *change, JsonNode *node, guint count, gboolean wants_list)
{
    for (guint i = 0; node && i < count; i++) {
        JsonNode *step = json_array_get_element(change->path, i);
        const char *name = mw_json_to_string(step);

        if (name ? !holds_object(node) : !holds_array(node))
            return NULL;
        if (!name) {
            node = select_item(json_node_get_array(node), json_node_get_object(step));
            change->items[i] = node ? json_node_get_object(node) : NULL;
            continue;
        }

        JsonObject *parent = json_node_get_object(node);
        gboolean is_last = i + 1 == count;

        if (!mw_json_member(parent, name) && is_last && wants_list)
            mw_json_add_array(parent, name);
        else if (!mw_json_member(parent, name) &&
                 (is_last || !holds_object(json_array_get_element(change->path, i + 1))))
            mw_json_add_object(parent, name);
        node = mw_json_member(parent, name);
    }
    return node;
}

static void
put(JsonObject *object, const char *name, JsonNode *value)
{
    if (value)
        json_object_set_member(object, name, json_node_copy(value));
    else
        json_object_remove_member(object, name);
}

static gboolean
set_member(Change *change, JsonNode *root, GError **error)
{
    guint last = json_array_get_length(change->path) - 1;
    const char *name = json_array_get_string_element(change->path, last);
    JsonNode *parent = follow(change, root, last, FALSE);
    JsonNode *value = mw_json_member(change->op, "value");

    if (!holds_object(parent))
        return conflict(change, error);

    JsonNode *old = mw_json_member(json_node_get_object(parent), name);

    if (!change->force && !kit_values_equal(old, mw_json_member(change->op, "was")) &&
        !kit_values_equal(old, value))
        return conflict(change, error);
    json_object_set_string_member(change->inverse, "op", "set");
    put(change->inverse, "was", value);
    put(change->inverse, "value", old);
    put(json_node_get_object(parent), name, value);
    return TRUE;
}

static gboolean
insert_item(Change *change, JsonNode *list, GError **error)
{
    JsonNode *value = mw_json_member(change->op, "value");
    JsonArray *old = json_node_get_array(list);
    guint count = json_array_get_length(old);
    guint at = MIN(mw_json_peek_int(change->op, "at", count), count);

    if (!value)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "insert needs a value");

    /* json-glib can only append. */
    JsonArray *items = json_array_sized_new(count + 1);

    for (guint i = 0; i <= count; i++)
        json_array_add_element(items,
                               i == at ? json_node_copy(value)
                                       : json_node_ref(json_array_get_element(old, i - (i > at))));
    json_node_take_array(list, items);
    json_object_set_string_member(change->inverse, "op", "remove");
    json_object_set_int_member(change->inverse, "at", at);
    put(change->inverse, "was", value);
    return TRUE;
}

static gboolean
remove_item(Change *change, JsonNode *list, GError **error)
{
    JsonNode *was = mw_json_member(change->op, "was");
    JsonArray *items = json_node_get_array(list);
    guint count = json_array_get_length(items);
    gint64 hint = mw_json_peek_int(change->op, "at", 0);

    if (!was)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "remove needs the item as it was");
    for (guint i = 0; i < count; i++) {
        guint at = (hint + i) % count;

        if (!kit_values_equal(json_array_get_element(items, at), was))
            continue;
        json_object_set_string_member(change->inverse, "op", "insert");
        json_object_set_int_member(change->inverse, "at", at);
        put(change->inverse, "value", json_array_get_element(items, at));
        json_array_remove_element(items, at);
        return TRUE;
    }
    return conflict(change, error);
}

static gboolean
check_steps(JsonArray *path, GError **error)
{
    guint count = mw_json_length(path);
    gboolean sound = count > 0 && count <= MAX_STEPS;

    for (guint i = 0; sound && i < count; i++) {
        JsonNode *step = json_array_get_element(path, i);

        sound = mw_json_to_string(step) || (holds_object(step) && i + 1 < count);
    }
    return sound || mw_fail(error, MW_ERROR_INVALID_PARAMS,
                            "a path has 1 to %d steps, and ends in a member's name. An item of a "
                            "list is found by its members, as in {\"name\": \"well\"}",
                            MAX_STEPS);
}

/* The op may have renamed an item by which its path goes. */
static void
add_inverse_path(const Change *change)
{
    JsonArray *path = mw_json_add_array(change->inverse, "path");

    for (guint i = 0; i < json_array_get_length(change->path); i++) {
        JsonNode *step = json_array_get_element(change->path, i);

        if (!change->items[i]) {
            json_array_add_element(path, json_node_copy(step));
            continue;
        }

        g_autoptr(GList) names = json_object_get_members(json_node_get_object(step));
        JsonObject *selector = mw_json_push_object(path);

        for (GList *name = names; name; name = name->next)
            mw_json_copy_member(selector, change->items[i], name->data);
    }
}

gboolean
kit_op_apply(JsonObject *content, JsonObject *op, gboolean force, GQueue *inverse, GError **error)
{
    const char *kind = mw_json_peek_string(op, "op");
    g_autoptr(JsonNode) root = mw_json_take_object(json_object_ref(content));
    g_autoptr(JsonObject) back = json_object_new();
    Change change = {op, mw_json_peek_array(op, "path"), force, .inverse = back};

    if (!check_steps(change.path, error))
        return FALSE;
    if (g_strcmp0(kind, "set") == 0) {
        if (!set_member(&change, root, error))
            return FALSE;
    } else {
        JsonNode *list = follow(&change, root, json_array_get_length(change.path), TRUE);

        if (!holds_array(list))
            return conflict(&change, error);
        if (!(g_strcmp0(kind, "insert") == 0 ? insert_item : remove_item)(&change, list, error))
            return FALSE;
    }
    add_inverse_path(&change);
    /* As text, since it shares values with the content, which later ops change. */
    g_queue_push_head(inverse, mw_json_object_text(back));
    return TRUE;
}
