/* Who follows a campaign. It is not stored, and has no revisions. */
#include "requests.h"

static void
set_text(JsonObject *object, const char *name, const char *text)
{
    if (text)
        json_object_set_string_member(object, name, text);
}

JsonObject *
presence_describe(const CampaignThread *thread, Audience audience)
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
    g_autoptr(JsonObject) presence =
        presence_describe(subscription->thread, subscription->audience);

    client_notify(subscription->client, "presence.changed", presence);
}
