/* Measures the zones that the rules divide a map into. */
#include "explain.h"

static void
zone_free(gpointer data)
{
    Zone *zone = data;

    if (!zone)
        return;
    g_array_unref(zone->things);
    g_array_unref(zone->mouths);
    g_ptr_array_unref(zone->contents);
    g_free(zone);
}

Zone *
survey_add_zone(Survey *survey, MwZoneKind kind)
{
    Zone *zone = g_new(Zone, 1);

    *zone = (Zone){
        .kind = kind,
        .id = survey->zones->len,
        .things = g_array_new(FALSE, FALSE, sizeof(Thing)),
        .mouths = g_array_new(FALSE, FALSE, sizeof(Mouth)),
        .contents = g_ptr_array_new(),
        .steps = -1,
    };
    g_ptr_array_add(survey->zones, zone);
    return zone;
}

static void
measure(Survey *survey)
{
    g_auto(MwGridIter) it = mw_grid_iter(survey->zoning->ids);

    while (mw_grid_next(&it)) {
        Zone *zone = survey->zones->pdata[it.cell];
        MwPoint at = {it.x, it.y};

        if (!zone->cells++)
            zone->first = at;
        zone->walkable += mw_walk_is_open(survey->walk, at);
        zone->doors += meaning_at(survey, at) == MW_MEANING_DOOR;
        zone->natural += tile_has_fact(survey, at, "natural");
        if (zone->kind != MW_ZONE_OUTSIDE)
            things_add(zone->things, survey, at);
    }
}

static void
place_features(Survey *survey)
{
    for (guint i = 0; i < survey->map->features->len; i++) {
        JsonObject *feature = survey->map->features->pdata[i];
        MwPoint at;

        if (mw_feature_kind(feature) != MW_FEATURE_DOOR && mw_feature_cell(feature, &at) &&
            zone_at(survey, at))
            g_ptr_array_add(zone_at(survey, at)->contents, feature);
    }
}

void
survey_init(Survey *survey, const MwWalkMap *walk, guint limit)
{
    *survey = (Survey){
        .map = walk->map,
        .walk = walk,
        .zoning = mw_zoning_new(walk),
        .nouns = nouns_of_palette(walk->map, walk->flat),
        .limit = limit,
        .zones = g_ptr_array_new_with_free_func(zone_free),
        .rooms = g_ptr_array_new(),
        .corridors = g_ptr_array_new(),
    };
    g_ptr_array_add(survey->zones, NULL);
    for (guint id = 1; id < survey->zoning->zones->len; id++) {
        const MwZone *found = mw_zoning_zone(survey->zoning, id);
        Zone *zone = survey_add_zone(survey, found->kind);

        zone->feature = found->feature;
        zone->number = found->number;
        zone->box = found->box;
        zone->steps = found->steps;
    }
    measure(survey);
    place_features(survey);
}

void
survey_clear(Survey *survey)
{
    g_ptr_array_unref(survey->nouns);
    g_ptr_array_unref(survey->zones);
    g_ptr_array_unref(survey->rooms);
    g_ptr_array_unref(survey->corridors);
    mw_zoning_free(survey->zoning);
}
