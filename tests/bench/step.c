/* Times the rule for one step, in this process: step SIDE prints its mean in microseconds. */
#include "campaign/ops/ops.h"
#include "campaign/play/play.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROUNDS 2000
#define STEPS 40

static void
apply(MwCampaign *campaign, int side)
{
    g_autofree char *text = g_strdup_printf(
        "[{'op':'node.create','id':'world','name':'World','width':1,'height':1,'kind':'region'},"
        "{'op':'node.create','id':'a','name':'A','parent':'world','kind':'region',"
        "'width':%d,'height':%d},"
        "{'op':'rect','node':'a','x':0,'y':0,'width':%d,'height':%d,'tile':'grass-1'},"
        "{'op':'party.place','node':'a','x':%d,'y':%d}]",
        side, side, side, side, side / 2 - STEPS / 2, side / 2);
    g_autoptr(JsonNode) ops = mw_json_parse(g_strdelimit(text, "'", '"'), strlen(text), NULL);
    g_autoptr(JsonArray) ids = json_array_new();
    g_autoptr(JsonArray) warnings = json_array_new();
    g_autoptr(GError) error = NULL;

    if (!mw_campaign_begin(campaign, "Bench", &error) ||
        !mw_campaign_apply(campaign, json_node_get_array(ops), ids, warnings, &error))
        g_error("%s", error->message);
    mw_campaign_keep(campaign);
}

int
main(int argc, char **argv)
{
    g_autoptr(MwCampaign) campaign = mw_campaign_new();
    g_autoptr(JsonObject) params = json_object_new();
    gint64 total = 0;

    if (argc != 2)
        return EXIT_FAILURE;
    apply(campaign, (int)strtol(argv[1], NULL, 10));
    json_object_set_string_member(mw_json_add_object(params, "answers"), "night", "go");
    /* Each round is rolled back, so that every step is into fog. */
    for (int round = 0; round < ROUNDS; round++) {
        gint64 start = g_get_monotonic_time();

        for (int step = 0; step < STEPS; step++) {
            g_auto(MwTrip) trip = {.params = params};

            mw_traveller_find(campaign, NULL, &trip.traveller, NULL);
            mw_json_set_point(params, mw_point_step(trip.traveller.place.at, MW_EAST, 1));
            if (!mw_trip_move(&trip, NULL) || trip.questions)
                return EXIT_FAILURE;
        }
        total += g_get_monotonic_time() - start;
        mw_campaign_roll_back(campaign);
    }
    printf("%.2f\n", (double)total / (ROUNDS * STEPS));
    return EXIT_SUCCESS;
}
