/* The party and its characters, and where they stand. */
#include "campaign/model/order.h"
#include "play.h"

gboolean
mw_campaign_is_split(const MwCampaign *campaign)
{
    return mw_json_peek_bool(mw_campaign_get(campaign, MW_KEY(CAMPAIGN, "", "")), "splitParty",
                             FALSE);
}

static MwPlace
place_of(MwCampaign *campaign, JsonObject *record)
{
    return (MwPlace){mw_campaign_node(campaign, mw_json_peek_string(record, "node")),
                     mw_record_point(record)};
}

static const MwSlot *
find_character(const MwCampaign *campaign, const char *word, GError **error)
{
    g_autoptr(GPtrArray) markers = mw_campaign_list_markers(campaign, "character");
    const MwSlot *named = NULL;
    int count = 0;

    for (guint i = 0; i < markers->len; i++) {
        const MwSlot *marker = markers->pdata[i];

        if (g_str_equal(marker->key.scope, word))
            return marker;
        if (g_strcmp0(mw_json_peek_string(marker->record, "name"), word) == 0) {
            named = marker;
            count++;
        }
    }
    if (count > 1)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                            "several characters are called \"%s\"; use an id", word);
    return named ? named
                 : mw_fail_null(error, MW_ERROR_NOT_FOUND, "there is no character \"%s\"", word);
}

gboolean
mw_traveller_find(MwCampaign *campaign, const char *word, MwTraveller *traveller, GError **error)
{
    const MwSlot *marker = word ? find_character(campaign, word, error) : NULL;
    JsonObject *own = marker ? mw_json_peek_object(marker->record, "at") : NULL;

    if (word && !marker)
        return FALSE;
    traveller->id =
        marker ? mw_campaign_name(campaign, mw_campaign_symbol(campaign, marker->key.scope))
               : MW_PARTY;
    traveller->place = place_of(campaign, own && mw_campaign_is_split(campaign)
                                              ? own
                                              : mw_campaign_get(campaign, MW_KEY(PARTY, "", "")));
    return traveller->place.node ||
           mw_fail(error, MW_ERROR_NOT_FOUND, "the party is nowhere: the campaign has no map yet");
}

GArray *
mw_campaign_travellers(MwCampaign *campaign)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(MwTraveller));
    g_autoptr(GPtrArray) markers = mw_campaign_list_markers(campaign, "character");
    MwTraveller each;

    if (mw_traveller_find(campaign, NULL, &each, NULL))
        g_array_append_val(all, each);
    for (guint i = 0; i < markers->len && mw_campaign_is_split(campaign); i++) {
        const MwSlot *marker = markers->pdata[i];

        each = (MwTraveller){marker->key.scope,
                             place_of(campaign, mw_json_peek_object(marker->record, "at"))};
        if (each.place.node)
            g_array_append_val(all, each);
    }
    return all;
}

void
mw_campaign_recall_characters(MwCampaign *campaign)
{
    g_autoptr(GPtrArray) markers = mw_campaign_list_markers(campaign, "character");

    for (guint i = 0; i < markers->len; i++) {
        const MwSlot *marker = markers->pdata[i];

        if (!mw_json_member(marker->record, "at"))
            continue;

        g_autoptr(GPtrArray) entries = mw_campaign_list(campaign, MW_TABLE_ENTRIES, NULL);

        mw_campaign_put_member(campaign, marker->key, "at", NULL);
        for (guint j = 0; j < entries->len; j++)
            if (g_str_equal(((const MwSlot *)entries->pdata[j])->key.name, marker->key.scope))
                mw_slot_clear(entries->pdata[j]);
    }
}

JsonObject *
mw_traveller_marker(const MwTraveller *traveller)
{
    return mw_campaign_get(traveller->place.node->campaign, MW_KEY(MARKERS, traveller->id, ""));
}

void
mw_traveller_put(MwTraveller *traveller, MwPlace place)
{
    MwCampaign *campaign = place.node->campaign;
    JsonObject *record = mw_record_new_place(place.node->id, place.at);

    traveller->place = place;
    if (!g_str_equal(traveller->id, MW_PARTY)) {
        mw_campaign_put_member(campaign, MW_KEY(MARKERS, traveller->id, ""), "at",
                               mw_json_take_object(record));
        return;
    }
    mw_campaign_put(campaign, MW_KEY(PARTY, "", ""), record);
    if (!mw_campaign_is_split(campaign))
        mw_campaign_recall_characters(campaign);
}

/* A character who has not come in alone came in with the party. */
gboolean
mw_traveller_entry(const MwTraveller *traveller, MwPoint *through)
{
    const MwNode *node = traveller->place.node;
    JsonObject *entry = mw_campaign_get(node->campaign, MW_KEY(ENTRIES, node->id, traveller->id));

    if (!entry)
        entry = mw_campaign_get(node->campaign, MW_KEY(ENTRIES, node->id, MW_PARTY));
    *through = mw_record_point(entry);
    return entry != NULL;
}

void
mw_traveller_set_entry(const MwTraveller *traveller, const MwPoint *through)
{
    const MwNode *node = traveller->place.node;

    mw_campaign_put(node->campaign, MW_KEY(ENTRIES, node->id, traveller->id),
                    through ? mw_json_set_point(json_object_new(), *through) : NULL);
}
