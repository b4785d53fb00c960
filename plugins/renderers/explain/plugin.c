/* A map in words: its rooms, how they connect and what they hold. */
#include "explain.h"

#include <mapwright/validate.h>

static void
survey_clear(Survey *survey)
{
    g_ptr_array_unref(survey->nouns);
    g_ptr_array_unref(survey->zones);
    g_ptr_array_unref(survey->rooms);
    g_ptr_array_unref(survey->corridors);
    mw_grid_free(survey->zone_ids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

static gboolean
explain_render(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    g_autoptr(MwMap) flat = mw_map_flatten(map, MW_FLATTEN_MEANINGS);
    guint meant = 0;

    for (guint i = 1; i < flat->palette->len; i++)
        meant += mw_map_tile(flat, i)->meaning != MW_MEANING_NONE;
    if (!meant)
        return mw_fail(error, MW_ERROR_UNSUPPORTED, "%s",
                       flat->palette->len == 1
                           ? "the map is empty, so there is nothing to explain"
                           : "no tile has a meaning, so there is nothing to explain; give tiles a "
                             "\"meaning\" property such as floor or wall");

    g_auto(Survey) survey = {
        .map = map,
        .flat = flat,
        .cells = ((const MwLayer *)flat->layers->pdata[0])->cells,
        .nouns = things_name(map, flat),
        .extent = mw_map_extent(flat),
        .open_air = mw_map_guess_setting(map) == MW_SETTING_OPEN_AIR,
        .limit = mw_job_int(job, "limit"),
        .zones = g_ptr_array_new_with_free_func(zone_free),
        .zone_ids = mw_grid_new(),
        .rooms = g_ptr_array_new(),
        .corridors = g_ptr_array_new(),
    };
    /* The job's own may hold what a generator reported. */
    g_autoptr(JsonObject) report = json_object_new();
    JsonObject *shared = mw_job_report(job);

    g_ptr_array_add(survey.zones, NULL);
    zones_find(&survey);
    routes_trace(&survey);
    report_write(&survey, report);
    words_write(report, mw_sink_buffer(sink));
    mw_json_merge(json_object_get_size(shared) ? mw_json_add_object(shared, "explain") : shared,
                  report);
    return TRUE;
}

static const MwOption options[] = {
    {"limit", MW_OPTION_INT, .fallback = "30", .max = 10000,
     .help = "The most rooms, corridors, places and notes to describe; the rest are counted"},
    {0},
};

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "explain",
    .version = 1,
    .summary = "Rooms, connections, features and terrain in words",
    .options = options,
    .render = explain_render,
};

MW_MODULE(&plugin);
