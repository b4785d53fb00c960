/* A map in words: its rooms, how they connect and what they hold. */
#include "explain.h"

#include <mapwright/collisions.h>

static gboolean
explain_render(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    g_autoptr(MwWalkMap) walk = mw_walk_map_new(map, error);

    if (!walk)
        return FALSE;

    const MwMap *flat = walk->flat;
    guint meant = 0;

    for (guint i = 1; i < flat->palette->len; i++)
        meant += mw_map_tile(flat, i)->meaning != MW_MEANING_NONE;
    if (!meant)
        return mw_fail(error, MW_ERROR_UNSUPPORTED, "%s",
                       flat->palette->len == 1
                           ? "the map is empty, so there is nothing to explain"
                           : "no tile has a meaning, so there is nothing to explain; give tiles a "
                             "\"meaning\" property such as floor or wall, or name the layer, class "
                             "or property that blocks with --collisions");

    g_auto(Survey) survey = {0};
    /* The job's own may hold what a generator reported. */
    g_autoptr(JsonObject) report = json_object_new();
    JsonObject *shared = mw_job_report(job);

    survey_init(&survey, walk, mw_job_int(job, "limit"));
    routes_trace(&survey);
    report_write(&survey, report);
    if (mw_flat_collisions(flat))
        json_object_set_object_member(report, "collisions",
                                      json_object_ref(mw_flat_collisions(flat)));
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
