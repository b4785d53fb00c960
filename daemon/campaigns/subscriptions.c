/* A subscriber that keeps up is handed each change as it is made. One that does not is left behind,
 * at no cost, and later reads the log at its own pace. */
#include "characters.h"
#include "requests.h"

/* Less than the backlog at which a client's requests wait. */
#define ROOM_BYTES (512 << 10)
#define MAX_WAITING_BYTES (1 << 20)

static void
subscription_clear(gpointer data)
{
    g_free(((Subscription *)data)->node);
}

Subscription *
subscription_find(const Client *client, const CampaignThread *thread)
{
    for (GList *each = client->subscriptions.head; each; each = each->next)
        if (((Subscription *)each->data)->thread == thread)
            return each->data;
    return NULL;
}

void
subscription_end(Subscription *subscription, const char *reason)
{
    CampaignThread *thread = subscription->thread;
    Client *client = g_steal_pointer(&subscription->client);

    if (reason) {
        g_autoptr(JsonObject) params = json_object_new();

        json_object_set_string_member(params, "campaign", thread->id);
        json_object_set_string_member(params, "reason", reason);
        client_notify(client, "campaign.closed", params);
    }
    g_queue_remove(&client->subscriptions, subscription);
    g_queue_remove(&thread->subscriptions, subscription);
    g_atomic_int_add(&thread->listening[subscription->audience], -1);
    g_queue_clear_full(&subscription->lines, (GDestroyNotify)g_bytes_unref);
    g_rc_box_release_full(subscription, subscription_clear);
    presence_announce(thread, TRUE);
}

void
subscriptions_end_all(CampaignThread *thread, const char *reason)
{
    while (thread->subscriptions.head)
        subscription_end(thread->subscriptions.head->data, reason);
}

void
subscriptions_on_file_lost(CampaignThread *thread)
{
    subscriptions_end_all(thread, "the campaign's file was moved, replaced or deleted");
}

static void
take_lines(Subscription *subscription, const Task *task)
{
    const GPtrArray *lines = task->lines[subscription->audience];

    for (guint i = 0; lines && i < lines->len; i++) {
        g_queue_push_tail(&subscription->lines, g_bytes_ref(lines->pdata[i]));
        subscription->bytes += g_bytes_get_size(lines->pdata[i]);
    }
    subscription->revision = task->revisions[subscription->audience];
}

static void
on_fetched(Task *task)
{
    Subscription *subscription = task->user;

    subscription->fetching = FALSE;
    if (subscription->client && task->error) {
        subscription_end(subscription, "the campaign cannot be read");
    } else if (subscription->client) {
        take_lines(subscription, task);
        subscription->behind = !task->current;
        subscription_feed(subscription);
    }
    g_rc_box_release_full(subscription, subscription_clear);
}

static void
fetch(Subscription *subscription)
{
    g_autoptr(JsonObject) params = json_object_new();

    json_object_set_int_member(params, "since", subscription->revision);

    Task *task = task_new(subscription->thread->service, subscription->thread, TASK_READ, params);

    subscription->fetching = TRUE;
    task->audience = subscription->audience;
    task->work = notifications_catch_up;
    task->done = on_fetched;
    task->user = g_rc_box_acquire(subscription);
    task_start(task);
}

gboolean
client_has_room(const Client *client)
{
    return client->channel && channel_backlog(client->channel) < ROOM_BYTES;
}

static void
send_character(Subscription *subscription, const char *marker)
{
    g_autoptr(GString) line = g_string_new(
        "{\"jsonrpc\":\"2.0\",\"method\":\"character.changed\",\"params\":{\"campaign\":");

    mw_json_append_string(line, subscription->thread->id);
    g_string_append_printf(line, ",\"character\":%s}}", marker ? marker : "null");
    client_send_text(subscription->client, line->str, line->len);
    subscription->character_due = FALSE;
}

void
subscription_feed(Subscription *subscription)
{
    Client *client = subscription->client;
    const char *own =
        subscription->character_due
            ? characters_find(subscription->thread->announced_characters, client->character)->text
            : NULL;

    /* It comes before the change that hides it and goes after the one that shows it, so that its
     * player is never without it. */
    if (own && client_has_room(client))
        send_character(subscription, own);
    while (subscription->lines.head && client_has_room(client)) {
        g_autoptr(GBytes) line = g_queue_pop_head(&subscription->lines);

        subscription->bytes -= g_bytes_get_size(line);
        client_send_text(client, g_bytes_get_data(line, NULL), g_bytes_get_size(line));
    }
    if (!client_has_room(client))
        return;
    if (subscription->character_due && !subscription->behind)
        send_character(subscription, own);
    if (subscription->presence_due)
        presence_send(subscription);
    subscription->presence_due = FALSE;
    if (subscription->behind && !subscription->fetching && !client->server->stopping)
        fetch(subscription);
}

/* Notes whose own character the task has found changed. Returns whether a subscriber's was hidden
 * or shown, which changes the players' list of subscribers. */
static gboolean
take_characters(const Task *task)
{
    CampaignThread *thread = task->thread;

    if (!task->characters || task->characters == thread->announced_characters)
        return FALSE;

    g_autoptr(GHashTable) before = thread->announced_characters;
    GHashTable *after = thread->announced_characters = g_hash_table_ref(task->characters);
    gboolean turned = FALSE;

    for (GList *each = thread->subscriptions.head; each; each = each->next) {
        Subscription *subscription = each->data;
        const char *word = subscription->client->character;

        if (subscription->audience != AUDIENCE_PLAYERS)
            continue;
        subscription->character_due |=
            g_strcmp0(characters_find(before, word)->text, characters_find(after, word)->text) != 0;
        turned |= characters_is_shown(before, word) != characters_is_shown(after, word);
    }
    return turned;
}

void
subscriptions_publish(const Task *task)
{
    gboolean turned = take_characters(task);

    for (GList *each = task->thread->subscriptions.head; each; each = each->next) {
        Subscription *subscription = each->data;
        gint64 made = task->revisions[subscription->audience];

        subscription->behind |=
            made && (!task->lines[subscription->audience] || made != subscription->revision + 1 ||
                     subscription->bytes > MAX_WAITING_BYTES);
        if (made && !subscription->behind)
            take_lines(subscription, task);
        subscription->presence_due |=
            turned && subscription->wants_presence && subscription->audience == AUDIENCE_PLAYERS;
        subscription_feed(subscription);
    }
}

Subscription *
subscription_new(Client *client, const Task *task, JsonObject *params)
{
    Subscription *subscription = g_rc_box_new0(Subscription);
    gint64 latest = task->revisions[task->audience];

    take_characters(task);
    subscription->thread = task->thread;
    subscription->client = client;
    subscription->audience = task->audience;
    subscription->revision = mw_json_peek_bool(params, "snapshot", FALSE)
                                 ? -1
                                 : mw_json_peek_int(params, "since", latest);
    subscription->behind = subscription->revision != latest;
    subscription->number = ++task->thread->arrivals;
    subscription->wants_presence = mw_json_peek_bool(params, "presence", FALSE);
    g_queue_push_tail(&client->subscriptions, subscription);
    g_queue_push_tail(&task->thread->subscriptions, subscription);
    g_atomic_int_inc(&task->thread->listening[task->audience]);
    return subscription;
}

void
client_feed(Client *client)
{
    for (GList *each = client->subscriptions.head; each; each = each->next)
        subscription_feed(each->data);
}

void
client_unsubscribe_all(Client *client, const char *reason)
{
    while (client->subscriptions.head)
        subscription_end(client->subscriptions.head->data, reason);
}

void
presence_announce(CampaignThread *thread, gboolean players_too)
{
    for (GList *each = thread->subscriptions.head; each; each = each->next) {
        Subscription *subscription = each->data;

        subscription->presence_due |=
            subscription->wants_presence && (players_too || subscription->audience == AUDIENCE_GM);
        subscription_feed(subscription);
    }
}
