/* Maps from a description, and rooms added from one. Both become a plan for another plugin. */
#include "reading.h"

#define TEXT_OPTIONS(example)                                                                      \
    {"text", .required = TRUE, .help = "In English or Chinese, such as \"" example "\""},          \
    {                                                                                              \
        "words", MW_OPTION_OBJECT,                                                                 \
            .items = &(const MwOption){.type = MW_OPTION_STRING},                                  \
            .help = "Your own words, each with the known words that it means"                      \
    }

static gboolean
describe_generate(MwJob *job, MwMap *map, GError **error)
{
    g_autoptr(Reading) reading = reading_new(job, mw_job_seed(job), FALSE, error);

    if (!reading)
        return FALSE;
    if (!g_str_equal(reading->archetype, "plan")) {
        if (!generate_other_archetype(reading, map, error))
            return FALSE;
    } else if (!plan_write(reading, error) ||
               !mw_job_generate(job, "plan", map, reading->width, reading->height, reading->plan,
                                error)) {
        return FALSE;
    }
    reading_report(reading);
    return TRUE;
}

static gboolean
extend_text(MwJob *job, MwMap *map, GError **error)
{
    gint64 seed = mw_json_peek_int(mw_job_options(job), "seed", 0);
    g_autoptr(Reading) reading = reading_new(job, seed, TRUE, error);

    if (!reading || !plan_write(reading, error))
        return FALSE;
    wing_place(reading, map);
    json_object_set_int_member(reading->plan, "seed", seed);
    if (!mw_job_optimize(job, "extend", map, reading->plan, error))
        return FALSE;
    reading_report(reading);
    return TRUE;
}

static const MwPlugin describe = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "describe",
    .version = 4,
    .summary = "The map that a text describes",
    .options = (const MwOption[]){TEXT_OPTIONS("a crypt with a flooded shrine and no traps"), {0}},
    .generate = describe_generate,
};

static const MwPlugin extend = {
    .kind = MW_PLUGIN_OPTIMIZER,
    .id = "extend-text",
    .flags = MW_PLUGIN_CELLS_ONLY,
    .version = 3,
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
