/* campaign.ping: pointing at a cell. It is not stored, and has no revision. */
#include "characters.h"
#include "requests.h"

/* A connection may send this many at once, and then one in each interval. */
#define PING_BURST 10
#define PING_INTERVAL (250 * G_TIME_SPAN_MILLISECOND)

gboolean
work_ping(Task *task, GError **error)
{
    MwNode *node =
        mw_campaign_find_node(task->campaign, mw_json_peek_string(task->params, "node"), error);

    if (!node || !mw_node_check_point(node, mw_record_point(task->params), error))
        return FALSE;
    task->label = g_strdup(node->id);
    /* As it was before a hidden character's own node was put into the view. */
    task->known_to_players =
        mw_campaign_get_before(players_view_get(task->thread), MW_KEY(NODES, node->id, "")) != NULL;
    return TRUE;
}

/* Returns the new parameters of campaign.pinged. */
static JsonObject *
describe_ping(const Task *task, gboolean with_character)
{
    const Request *request = task->user;
    JsonObject *ping = mw_record_new_place(task->label, mw_record_point(request->params));

    json_object_set_string_member(ping, "campaign", task->thread->id);
    json_object_set_string_member(ping, "role", role_names[request->role - ROLE_SPECTATOR]);
    if (request->client->name)
        json_object_set_string_member(ping, "client", request->client->name);
    if (task->character && with_character)
        json_object_set_string_member(ping, "character", task->character);
    return ping;
}

static void
send_ping(const Task *task)
{
    g_autoptr(JsonObject) for_gm = describe_ping(task, TRUE);
    g_autoptr(JsonObject) for_players =
        describe_ping(task, characters_is_shown(task->characters, task->character));

    for (GList *each = task->thread->subscriptions.head; each; each = each->next) {
        const Subscription *subscription = each->data;
        Client *client = subscription->client;
        gboolean gm = subscription->audience == AUDIENCE_GM;
        const char *own_node = characters_find(task->characters, client->character)->node;

        /* A ping is of no use later, so one who has no room goes without. */
        if ((gm || task->known_to_players || g_strcmp0(own_node, task->label) == 0) &&
            client_has_room(client))
            client_notify(client, "campaign.pinged", gm ? for_gm : for_players);
    }
}

static void
on_checked(Task *task)
{
    if (!task->error)
        send_ping(task);
    task_answer(task);
}

/* The generic cell rate algorithm. */
static gboolean
admit_ping(Client *client)
{
    gint64 now = g_get_monotonic_time();
    gint64 paid_until = MAX(client->pings_paid_until, now) + PING_INTERVAL;

    if (paid_until > now + PING_BURST * PING_INTERVAL)
        return FALSE;
    client->pings_paid_until = paid_until;
    return TRUE;
}

void
handle_ping(Request *request)
{
    g_autoptr(GError) error = NULL;

    if (admit_ping(request->client)) {
        request_start_task(request, TASK_READ, on_checked);
        return;
    }
    mw_error_set(&error, MW_ERROR_LIMIT, "too many pings; wait a moment");
    request_fail(request, error, NULL);
}
