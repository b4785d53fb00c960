/* Made ids are random, so nothing that must come out the same twice may go by them. */
#pragma once

#include "state.h"

/* Returns a new array of the slots of all nodes or all markers, by name. Those of one name are in
 * the order in which they were made. */
GPtrArray *mw_campaign_list_by_name(const MwCampaign *campaign, MwTable table);

/* Likewise for the markers of one kind: "character" or "handout". */
GPtrArray *mw_campaign_list_markers(const MwCampaign *campaign, const char *kind);

/* A GCompareDataFunc for two ids of `campaign`, by the order in which they were made. */
int mw_ids_compare_age(gconstpointer a, gconstpointer b, gpointer campaign);
