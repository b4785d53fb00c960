/* Splitting the party, and gathering it. */
#include "play.h"

gboolean
mw_trip_regroup(MwTrip *trip, GError **error G_GNUC_UNUSED)
{
    MwTraveller *party = &trip->traveller;
    MwPoint through;
    gboolean entered = mw_traveller_entry(party, &through);

    party->id = MW_PARTY;
    mw_traveller_put(party, party->place);
    mw_campaign_recall_characters(party->place.node->campaign);
    mw_traveller_set_entry(party, entered ? &through : NULL);
    mw_fog_arrive(party->place);
    return TRUE;
}

/* The switch never goes off with characters apart. */
gboolean
mw_trip_split(MwTrip *trip, GError **error)
{
    MwCampaign *campaign = trip->traveller.place.node->campaign;
    gboolean split = mw_json_peek_bool(trip->params, "split", TRUE);
    g_autoptr(GArray) all = mw_campaign_travellers(campaign);
    g_autoptr(GPtrArray) choices = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    for (guint i = 0; i < all->len; i++) {
        const char *id = g_array_index(all, MwTraveller, i).id;
        JsonObject *marker = mw_campaign_get(campaign, MW_KEY(MARKERS, id, ""));

        g_ptr_array_add(choices, (gpointer)id);
        g_ptr_array_add(choices, i ? (gpointer)mw_json_peek_string(marker, "name") : "The party");
    }
    if (!split && all->len > 1) {
        const char *answer = mw_trip_ask(trip, "regroup", (const char *const *)choices->pdata,
                                         "Around whom does the party gather?");

        if (!answer)
            return TRUE;
        if (!mw_traveller_find(campaign, g_str_equal(answer, MW_PARTY) ? NULL : answer,
                               &trip->traveller, error))
            return FALSE;
        mw_trip_regroup(trip, NULL);
    }
    mw_campaign_put_member(campaign, MW_KEY(CAMPAIGN, "", ""), "splitParty", mw_json_bool(split));
    return TRUE;
}
