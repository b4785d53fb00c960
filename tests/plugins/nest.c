/* A generator with two sites, whose own generators run at once: one waits, and one goes wrong. */
#include <mapwright/plugin.h>

#include <signal.h>
#include <stdatomic.h>

static atomic_bool is_waiting, is_acting;

static gboolean
open_sites(MwJob *job, MwMap *map, GError **error G_GNUC_UNUSED)
{
    g_autoptr(JsonObject) options = json_object_new();

    mw_json_copy_member(options, mw_job_options(job), "act");
    mw_job_add_site(job, map, &(MwSitePlan){"nest-bystander", 1, 1});
    mw_job_add_site(job, map, &(MwSitePlan){"nest-culprit", 1, 1, options});
    return TRUE;
}

static void
wait_for(const atomic_bool *flag)
{
    while (!*flag)
        g_usleep(G_TIME_SPAN_MILLISECOND);
}

/* It ends only once the other hangs, so it is the older of the two when that crashes. */
static gboolean
stand_by(MwJob *job G_GNUC_UNUSED, MwMap *map G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    is_waiting = TRUE;
    wait_for(&is_acting);
    return TRUE;
}

static gboolean
go_wrong(MwJob *job, MwMap *map G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    static const atomic_bool never;

    wait_for(&is_waiting);
    if (g_str_equal(mw_job_string(job, "act"), "crash"))
        raise(SIGSEGV);
    is_acting = TRUE;
    wait_for(&never);
    return TRUE;
}

static const MwOption options[] = {
    {"act", .fallback = "hang", .help = "What the second site does"},
    {"threads", MW_OPTION_INT, .fallback = "2", .max = 2, .help = "How many run at once"},
    {0},
};

#define GENERATOR(name, function)                                                                  \
    static const MwPlugin name = {.kind = MW_PLUGIN_GENERATOR,                                     \
                                  .id = "nest-" #name,                                             \
                                  .version = 1,                                                    \
                                  .flags = MW_PLUGIN_REENTRANT,                                    \
                                  .summary = "Runs beside another",                                \
                                  .options = options,                                              \
                                  .generate = (function)}

GENERATOR(parent, open_sites);
GENERATOR(bystander, stand_by);
GENERATOR(culprit, go_wrong);

MW_MODULE(&parent, &bystander, &culprit);
