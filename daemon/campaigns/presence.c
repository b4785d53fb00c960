/* Who follows a campaign. It is not stored, and has no revisions. */
#include "characters.h"
#include "requests.h"

static void
set_text(JsonObject *object, const char *name, const char *text)
{
    if (text)
        json_object_set_string_member(object, name, text);
}

/* A GM may be looking at what players do not know of, and so may a hidden character's player. That
 * one is listed just as if there were no such character. */
gboolean
presence_is_public(const Subscription *subscription)
{
    const char *character = subscription->client->character;

    return subscription->audience == AUDIENCE_PLAYERS &&
           (!character ||
            characters_is_shown(subscription->thread->announced_characters, character));
}

JsonObject *
presence_describe(const CampaignThread *thread, const Client *reader)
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
        if (reader->role == ROLE_GM || reader == other->client || presence_is_public(other)) {
            set_text(entry, "character", other->client->character);
            set_text(entry, "node", other->node);
        }
    }
    return presence;
}

void
presence_send(const Subscription *subscription)
{
    g_autoptr(JsonObject) presence = presence_describe(subscription->thread, subscription->client);

    client_notify(subscription->client, "presence.changed", presence);
}
