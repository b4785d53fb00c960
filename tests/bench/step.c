/* Times the rules of play in this process, and prints means in microseconds.
 *
 *     step walk SIDE       a step into fog on an overland map
 *     step sight PERCENT   the sight from the middle of a lit hall with that many pillars in a
 *                          hundred cells, and then a whole step there */
#include "campaign/ops/ops.h"
#include "campaign/play/line-of-sight.h"
#include "campaign/play/play.h"

#include <mapwright/rng.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ROUNDS 2000
#define STEPS 40
#define RADIUS 24

/* The ops are written with ' for ". */
G_GNUC_PRINTF(2, 3)
static void
apply(MwCampaign *campaign, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);

    g_autoptr(JsonNode) ops = mw_json_parse(g_strdelimit(text, "'", '"'), strlen(text), NULL);
    g_autoptr(JsonArray) said = json_array_new();
    g_autoptr(GError) error = NULL;

    if (!mw_campaign_apply(campaign, json_node_get_array(ops), NULL, said, said, &error))
        g_error("%s", error->message);
    mw_campaign_keep(campaign);
}

static void
step(MwCampaign *campaign, JsonObject *params, MwDirection side)
{
    g_auto(MwTrip) trip = {.params = params};

    mw_traveller_find(campaign, NULL, &trip.traveller, NULL);
    mw_json_set_point(params, mw_point_step(trip.traveller.place.at, side, 1));
    if (!mw_trip_move(&trip, NULL) || trip.questions)
        g_error("the step was not taken");
    mw_campaign_look(campaign);
}

static double
mean_since(gint64 start, int count)
{
    return (double)(((gint64)clock()) - start) / count;
}

static void
time_walk(MwCampaign *campaign, JsonObject *params, int side)
{
    double total = 0;

    apply(campaign,
          "[{'op':'node.create','id':'a','name':'A','scale':'1.5 mi','width':%d,'height':%d},"
          "{'op':'rect','node':'a','x':0,'y':0,'width':%d,'height':%d,'tile':'grass-1'},"
          "{'op':'party.place','node':'a','x':%d,'y':%d}]",
          side, side, side, side, side / 2 - STEPS / 2, side / 2);
    json_object_set_string_member(mw_json_add_object(params, "answers"), "night", "go");
    /* Each round is rolled back, so that every step is into fog. */
    for (int round = 0; round < ROUNDS; round++) {
        gint64 start = ((gint64)clock());

        for (int i = 0; i < STEPS; i++)
            step(campaign, params, MW_EAST);
        total += mean_since(start, STEPS);
        mw_campaign_roll_back(campaign);
    }
    printf("%.2f\n", total / ROUNDS);
}

static void
time_sight(MwCampaign *campaign, JsonObject *params, int percent)
{
    MwRect hall = {0, 0, 2 * RADIUS + 1, 2 * RADIUS + 1};
    MwRng rng = mw_rng(1, "pillars");

    apply(campaign,
          "[{'op':'node.create','id':'a','name':'A','kind':'interior','lit':true,'width':%d,"
          "'height':%d},{'op':'room','node':'a','x':0,'y':0,'width':%d,'height':%d},"
          "{'op':'party.place','node':'a','x':%d,'y':%d}]",
          hall.width, hall.height, hall.width, hall.height, RADIUS, RADIUS);
    MW_FOR_CELLS (at, hall)
        if (at.y != RADIUS && mw_rng_chance(&rng, percent, 100))
            apply(campaign, "[{'op':'paint','node':'a','x':%d,'y':%d,'tile':'pillar'}]", at.x,
                  at.y);

    MwNode *node = mw_campaign_node(campaign, "a");
    gint64 start = ((gint64)clock());

    for (int round = 0; round < ROUNDS; round++)
        mw_node_see(node, (MwPoint){RADIUS + round % 3 - 1, RADIUS}, NULL);
    printf("%.2f\n", mean_since(start, ROUNDS));
    start = ((gint64)clock());
    for (int round = 0; round < ROUNDS; round++) {
        step(campaign, params, round % 2 ? MW_WEST : MW_EAST);
        mw_campaign_keep(campaign);
    }
    printf("%.2f\n", mean_since(start, ROUNDS));
}

int
main(int argc, char **argv)
{
    g_autoptr(MwCampaign) campaign = mw_campaign_new();
    g_autoptr(JsonObject) params = json_object_new();

    if (argc != 3 || !mw_campaign_begin(campaign, "Bench", NULL))
        return EXIT_FAILURE;
    (g_str_equal(argv[1], "sight") ? time_sight : time_walk)(campaign, params,
                                                             (int)strtol(argv[2], NULL, 10));
    return EXIT_SUCCESS;
}
