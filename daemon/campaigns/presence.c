/* Who follows a campaign. It is not stored, and has no revisions. */
#include "requests.h"

static void
set_text(JsonObject *object, const char *name, const char *text)
{
    if (text)
        json_object_set_string_member(object, name, text);
}

static JsonObject *
describe(const CampaignThread *thread, Audience audience)
{
    JsonObject *presence = json_object_new();

    json_object_set_string_member(presence, "campaign", thread->id);

    JsonArray *list = mw_json_add_array(presence, "clients");

    for (GList *each = thread->subscriptions.head; each; each = each->next) {
        const Subscription *other = each->data;
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_int_member(entry, "id", other->number);
        set_text(entry, "role", role_names[other->client->role - ROLE_SPECTATOR]);
        set_text(entry, "client", other->client->name);
        /* A GM may be looking at what players do not know of. */
        if (audience == AUDIENCE_GM || other->audience == AUDIENCE_PLAYERS) {
            set_text(entry, "character", other->client->character);
            set_text(entry, "node", other->node);
        }
    }
    return presence;
}

void
presence_send(const Subscription *subscription)
{
    g_autoptr(JsonObject) presence = describe(subscription->thread, subscription->audience);

    client_notify(subscription->client, "presence.changed", presence);
}

static void
announce(CampaignThread *thread, gboolean players_too)
{
    for (GList *each = thread->subscriptions.head; each; each = each->next) {
        Subscription *subscription = each->data;

        subscription->presence_due |=
            subscription->wants_presence && (players_too || subscription->audience == AUDIENCE_GM);
        subscription_feed(subscription);
    }
}

void
presence_changed(CampaignThread *thread)
{
    announce(thread, TRUE);
}

static void
on_node_found(Task *task)
{
    Subscription *own = subscription_find(((Request *)task->user)->client, task->thread);

    if (!task->error && (!own || own->audience != task->audience))
        mw_error_set(&task->error, MW_ERROR_INVALID_INPUT, "subscribe to the campaign first");
    if (own && !task->error && g_strcmp0(own->node, task->label) != 0) {
        mw_set_string(&own->node, task->label);
        announce(task->thread, own->audience == AUDIENCE_PLAYERS);
    }
    task_answer(task);
}

void
handle_presence_set(Request *request)
{
    request_start_task(request, TASK_READ, on_node_found);
}

static void
on_ready_to_list(Task *task)
{
    if (task->error)
        task_answer(task);
    else
        request_succeed(task->user, describe(task->thread, task->audience));
}

void
handle_presence_list(Request *request)
{
    request_start_task(request, TASK_READ, on_ready_to_list);
}
