/* Maps from a description, and rooms added from one. Both become options for another plugin. */
#include "requirements.h"

#include <string.h>

#define TEXT_OPTIONS(example)                                                                      \
    {"text", .required = TRUE, .help = "In English or Chinese, such as \"" example "\""},          \
    {                                                                                              \
        "words", MW_OPTION_OBJECT,                                                                 \
            .items = &(const MwOption){.type = MW_OPTION_STRING},                                  \
            .help = "Your own words, each with the known words that it means"                      \
    }

static gboolean
write_options(Reading *reading, GError **error)
{
    const char *archetype = reading->archetype;
    gboolean done;

    if (reading_is_for(reading, "scene"))
        done = scene_write(reading, error);
    else if (list_has(mw_json_peek_array(meaning(NULL, NULL), "indoorArchetypes"), archetype))
        done = indoors_write(reading, error);
    else
        done = region_write(reading, error);
    if (done && reading->subject && reading->subject->head && !reading->subject->head->used)
        phrase_means(reading->subject, reading->subject->head, "archetype %s", reading->archetype);
    if (done)
        kind_note_archetype(reading);
    if (done && reading->theme && reading_is_for(reading, "plan"))
        json_object_set_string_member(reading->plan, "theme", reading->theme);
    return done;
}

/* Returns a new reading for one of the archetypes that the text allows; or NULL. */
static Reading *
read_for(MwJob *job, int choice, GError **error)
{
    g_autoptr(Reading) reading = reading_new(job, mw_job_seed(job), FALSE, error);

    if (!reading || !subject_find(reading, error))
        return NULL;
    archetypes_choose(reading, choice);
    return write_options(reading, error) ? g_steal_pointer(&reading) : NULL;
}

static int
shortfall(const Reading *reading, Faults faults)
{
    return faults.all + (int)mw_json_length(reading->unmet);
}

/* A building as a plan has no outline, which only a better layout of its rooms makes up for. */
static gboolean
is_worth_trying(const Reading *best, Faults faults, const char *archetype)
{
    if (g_str_equal(archetype, "plan"))
        return !reading_is_for(best, "plan") && (best->rises ? faults.layout : faults.all) > 0 &&
               !reading_is_for(best, "scene");
    return shortfall(best, faults) > 0 && (best->rises || best->only_room);
}

/* Returns the new reading whose map meets the most, or NULL. */
static Reading *
find_best(MwJob *job, MwMap *map, const char *title, gboolean *is_shown, GError **error)
{
    g_autoptr(Reading) first = read_for(job, 0, error);
    g_autoptr(Reading) best = NULL;
    g_autoptr(GError) failure = NULL;
    const char *archetypes[MOST_ARCHETYPES + 1] = {0};
    Faults least = {0};

    if (!first)
        return NULL;
    memcpy(archetypes, first->archetypes, sizeof archetypes);
    for (int i = 0; archetypes[i] && (!best || is_worth_trying(best, least, archetypes[i])); i++) {
        g_autoptr(Reading) reading = i ? read_for(job, i, NULL) : g_steal_pointer(&first);
        Faults faults;

        if (!reading)
            continue;
        if (attempts_run(reading, map, title, &faults, is_shown, failure ? NULL : &failure) &&
            (!best || shortfall(reading, faults) < shortfall(best, least))) {
            g_clear_pointer(&best, reading_free);
            best = g_steal_pointer(&reading);
            least = faults;
        } else {
            *is_shown = FALSE;
        }
    }
    if (!best)
        g_propagate_error(error, g_steal_pointer(&failure));
    return g_steal_pointer(&best);
}

static gboolean
describe_generate(MwJob *job, MwMap *map, GError **error)
{
    g_autofree char *title = g_strdup(map->title);
    gboolean is_shown = FALSE;
    g_autoptr(Reading) reading = find_best(job, map, title, &is_shown, error);

    if (!reading)
        return FALSE;

    const GPtrArray *maps =
        is_shown ? mw_job_floors(job, error) : attempt_generate(reading, map, title, error);

    if (!maps)
        return FALSE;
    check_maps(reading, maps, TRUE);
    kind_note_map(reading, map);
    /* A map with a theme is drawn in glyphs, so it has one only if the text names it. */
    for (guint i = 0; i < maps->len; i++)
        mw_set_string(&((MwMap *)maps->pdata[i])->theme, reading->theme);
    reading_report(reading);
    return TRUE;
}

static gboolean
extend_text(MwJob *job, MwMap *map, GError **error)
{
    gint64 seed = mw_json_peek_int(mw_job_options(job), "seed", 0);
    g_autoptr(Reading) reading = reading_new(job, seed, TRUE, error);
    g_autoptr(GPtrArray) maps = g_ptr_array_new();

    if (!reading)
        return FALSE;
    wing_prepare(reading, map);
    if (!indoors_write(reading, error))
        return FALSE;
    wing_place(reading, map);
    json_object_set_int_member(reading->plan, "seed", seed);
    if (!mw_job_optimize(job, "extend", map, reading->plan, error))
        return FALSE;
    g_ptr_array_add(maps, map);
    check_maps(reading, maps, TRUE);
    reading_report(reading);
    return TRUE;
}

static const MwPlugin describe = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "describe",
    .version = 7,
    .summary = "The map that a text describes",
    .options = (const MwOption[]){TEXT_OPTIONS("a bandit camp in the woods, with 5 tents"), {0}},
    .generate = describe_generate,
};

static const MwPlugin extend = {
    .kind = MW_PLUGIN_OPTIMIZER,
    .id = "extend-text",
    .flags = MW_PLUGIN_CELLS_ONLY,
    .version = 4,
    .summary = "Adds the rooms that a text describes",
    .options =
        (const MwOption[]){
            TEXT_OPTIONS("add a vault and two prison cells to the east"),
            {"seed", MW_OPTION_INT, .fallback = "1", .max = MW_MAX_SEED,
             .help = "Picks the layout"},
            {0},
        },
    .optimize = extend_text,
};

MW_MODULE(&describe, &extend);
