/* Open country: wilderness, highlands, frontier, desert, wetlands and island. */
#include "wilds.h"

/* Farther than this from every settlement, a crossing is a ford. */
#define BRIDGE_REACH 3

static void
mark_fords(Land *land, const GArray *places)
{
    for (gsize i = 0; i < land_area(land); i++)
        land->cells[i].remote = TRUE;
    for (guint i = 0; i < places->len; i++) {
        Place place = g_array_index(places, Place, i);
        MwRect window = land_window(land, place.at, BRIDGE_REACH);

        MW_FOR_CELLS (at, window)
            land_at(land, at)->remote &= g_str_equal(place.tile, "castle");
    }
}

gboolean
wilds_generate(MwJob *job, MwMap *map, GError **error)
{
    JsonArray *guide = mw_json_peek_array(mw_job_options(job), "guide");
    g_auto(Land) land = {0};
    gboolean has_exit = FALSE;

    if (!land_init(&land, job, map, mw_preset_side("large"), error))
        return FALSE;
    mw_set_string(&map->scale, "1.5 mi");
    if (!mw_json_length(guide))
        terrain_shape(&land);
    else if (!guide_follow(&land, guide, error))
        return FALSE;

    g_autoptr(GArray) places = wilds_settle(&land, &has_exit);

    mark_fords(&land, places);
    /* After the roads, so that none runs over them. */
    wilds_add_asked_landmarks(&land, places);
    if (!wilds_check_asked(&land, places, error))
        return FALSE;
    wilds_hide_dungeons(&land, places);
    wilds_scatter_landmarks(&land, places);
    if (!has_exit) {
        g_auto(Areas) masses = land_masses(&land);

        land_start_in_south(&land, &masses);
    }
    coast_lay_shoals(&land);
    wilds_open_sites(&land, places);
    land_draw(&land);
    mw_job_title(job, map, mw_job_string(job, "names"));
    return TRUE;
}
