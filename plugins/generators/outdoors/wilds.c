/* Open country: wilderness, highlands, frontier, desert, wetlands and island. */
#include "wilds.h"

/* Farther than this from every settlement, a crossing is a ford. */
#define BRIDGE_REACH 3

static void
country_clear(Country *country)
{
    geography_clear(&country->geography);
    g_array_unref(country->places);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Country, country_clear)

/* Where the parent map shows a road over a river, it has a bridge. */
static void
mark_fords(const Country *country)
{
    Land *land = country->land;

    for (gsize i = 0; i < land_area(land); i++)
        land->cells[i].remote = !land->cells[i].highway;
    for (guint i = 0; i < country->places->len; i++) {
        const Place *place = place_at(country->places, i);
        MwRect window = land_window(land, place->at, BRIDGE_REACH);

        if (is_town_tile(place->tile))
            MW_FOR_CELLS (at, window)
                land_at(land, at)->remote = FALSE;
    }
}

gboolean
wilds_generate(MwJob *job, MwMap *map, GError **error)
{
    JsonArray *guide = mw_json_peek_array(mw_job_options(job), "guide");
    g_auto(Land) land = {0};

    if (!land_init(&land, job, map, mw_preset_side("large"), error))
        return FALSE;
    mw_set_string(&map->scale, "1.5 mi");
    if (!mw_json_length(guide))
        terrain_shape(&land);
    else if (!guide_follow(&land, guide, error))
        return FALSE;

    g_auto(Country) country = {&land, geography_new(&land), places_new(), .side = land.side};

    if (!wilds_inherit(&country, error))
        return FALSE;
    geography_survey(&country.geography);
    wilds_settle(&country);
    mark_fords(&country);
    /* After the roads, so that none runs over them. */
    wilds_add_asked_landmarks(&land, country.places);
    if (!wilds_check_asked(&land, country.places, error))
        return FALSE;
    wilds_hide_dungeons(&country);
    wilds_scatter_landmarks(&country);
    if (!country.has_exit) {
        g_auto(Areas) masses = land_masses(&land);

        land_start_in_south(&land, &masses);
    }
    coast_lay_shoals(&land);
    mw_job_title(job, map, mw_job_string(job, "names"));
    geography_label(&country.geography, NULL, NULL);
    wilds_name_places(&country);
    gazetteer_write(&country.geography, country.places);
    wilds_open_sites(&country);
    land_draw(&land);
    return TRUE;
}
