/* A modern client hears of changes only while a subscriptions/listen request of its own is open.
 * That request's id marks every message of the subscription. */
#include "mcp.h"

#define TOOLS_FILTER "toolsListChanged"

struct Subscriptions {
    /* Held while sending, so that nothing precedes an acknowledgement or follows a cancellation. */
    GMutex lock;
    /* Of JsonObject: the open requests. */
    GPtrArray *open;
    /* The tools as they were last seen, or NULL. */
    char *tools;
};

Subscriptions *
subscriptions_new(void)
{
    Subscriptions *subscriptions = g_new0(Subscriptions, 1);

    g_mutex_init(&subscriptions->lock);
    subscriptions->open = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    return subscriptions;
}

static JsonObject *
filter_of(JsonObject *message)
{
    return mw_json_peek_object(mw_json_peek_object(message, "params"), "notifications");
}

static gboolean
wants_tools(JsonObject *message)
{
    return mw_json_peek_bool(filter_of(message), TOOLS_FILTER, FALSE);
}

static gboolean
has_id(gconstpointer message, gconstpointer id)
{
    return json_node_equal(mw_json_member((JsonObject *)message, "id"), id);
}

/* Returns a new object whose `_meta` names the subscription that `message` opened. */
static JsonObject *
tagged_object(JsonObject *message)
{
    JsonObject *object = json_object_new();

    json_object_set_member(mw_json_add_object(object, "_meta"), META_KEY("subscriptionId"),
                           json_object_dup_member(message, "id"));
    return object;
}

static void
acknowledge(JsonObject *message)
{
    g_autoptr(JsonObject) params = tagged_object(message);
    JsonObject *granted = mw_json_add_object(params, "notifications");

    if (wants_tools(message))
        json_object_set_boolean_member(granted, TOOLS_FILTER, TRUE);
    message_send(mw_message_request(NULL, "notifications/subscriptions/acknowledged", params));
}

gboolean
subscriptions_listen(Subscriptions *subscriptions, JsonObject *message, GError **error)
{
    JsonNode *id = mw_json_member(message, "id");

    if (!filter_of(message))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "notifications must be an object");
    g_mutex_lock(&subscriptions->lock);

    gboolean taken = g_ptr_array_find_with_equal_func(subscriptions->open, id, has_id, NULL);

    if (!taken) {
        g_ptr_array_add(subscriptions->open, json_object_ref(message));
        acknowledge(message);
    }
    g_mutex_unlock(&subscriptions->lock);
    return !taken || mw_fail(error, MW_ERROR_INVALID_REQUEST, "a subscription has this id already");
}

void
subscriptions_cancel(Subscriptions *subscriptions, JsonNode *id)
{
    guint index;

    g_mutex_lock(&subscriptions->lock);
    if (id && g_ptr_array_find_with_equal_func(subscriptions->open, id, has_id, &index))
        g_ptr_array_remove_index(subscriptions->open, index);
    g_mutex_unlock(&subscriptions->lock);
}

void
subscriptions_update_tools(Subscriptions *subscriptions, const char *tools)
{
    g_mutex_lock(&subscriptions->lock);

    gboolean changed = subscriptions->tools && !g_str_equal(subscriptions->tools, tools);

    for (guint i = 0; changed && i < subscriptions->open->len; i++) {
        JsonObject *message = subscriptions->open->pdata[i];
        g_autoptr(JsonObject) params = tagged_object(message);

        if (wants_tools(message))
            message_send(mw_message_request(NULL, "notifications/tools/list_changed", params));
    }
    g_free(subscriptions->tools);
    subscriptions->tools = g_strdup(tools);
    g_mutex_unlock(&subscriptions->lock);
}

/* The specification asks for both: a result, which marks a clean end, and a cancellation. */
static void
send_end(JsonObject *message)
{
    g_autoptr(JsonObject) result = tagged_object(message);
    g_autoptr(JsonObject) params = tagged_object(message);

    message_send(revision_reply(ERA_MODERN, message, result, NULL));
    json_object_set_member(params, "requestId", json_object_dup_member(message, "id"));
    message_send(mw_message_request(NULL, "notifications/cancelled", params));
}

void
subscriptions_close(Subscriptions *subscriptions)
{
    for (guint i = 0; i < subscriptions->open->len; i++)
        send_end(subscriptions->open->pdata[i]);
    g_ptr_array_unref(subscriptions->open);
    g_mutex_clear(&subscriptions->lock);
    g_free(subscriptions->tools);
    g_free(subscriptions);
}
