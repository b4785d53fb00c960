/* Sites, as a generator declares them. Their seeds and names never depend on which of them get
 * maps, so a map is the same with or without its sub-maps. */
#include "core/generate/words/namer.h"
#include "core/generate/words/names.h"
#include "host.h"

#include <string.h>

/* Leaves room in a file name for the levels of a stack, and an extension. */
#define LONGEST_NAME 200
#define KEPT_OF_NAME 40

static const struct {
    const char *name;
    int side;
} presets[] = {{"small", 8}, {"medium", 14}, {"large", 22}, {"huge", 32}, {"vast", 48}};

int
mw_preset_side(const char *preset)
{
    for (guint i = 0; i < G_N_ELEMENTS(presets); i++)
        if (g_ascii_strcasecmp(preset, presets[i].name) == 0)
            return presets[i].side;
    return 0;
}

int
mw_guided_factor(int width, int height)
{
    int longest = MAX(width, height);

    return longest <= 2 ? 12 : longest <= 5 ? 6 : longest <= 64 ? 3 : 2;
}

const MwApproach *
mw_job_approach(MwJob *job)
{
    return &job->context->approach;
}

static MwNamer *
namer_of(MwJob *job)
{
    if (!job->namer)
        job->namer = mw_namer_for(job->options, job->context->seed, job->context->title);
    return job->namer;
}

MwNamer *
mw_namer_new(MwJob *job)
{
    return mw_namer_ref(namer_of(job));
}

void
mw_job_title(MwJob *job, MwMap *map, const char *kind)
{
    MwRng rng = mw_rng(job->context->seed, "name");
    /* It is drawn in any case, so that a given title changes no other name. */
    g_autofree char *title = mw_options_find(job->plugin->options, "culture")
                                 ? mw_namer_next(namer_of(job), kind, NULL)
                                 : mw_place_name(kind, &rng);

    if (!map->title)
        map->title = g_steal_pointer(&title);
}

/* Returns a new string of the words of `text`, in lower case, with a hyphen before each. */
static char *
hyphenate(const char *text)
{
    GString *out = g_string_new(NULL);

    for (gboolean begins = TRUE; *text; text++) {
        if (g_ascii_isalnum(*text) && begins)
            g_string_append_c(out, '-');
        if (g_ascii_isalnum(*text))
            g_string_append_c(out, g_ascii_tolower(*text));
        if (*text != '\'')
            begins = !g_ascii_isalnum(*text);
    }
    return g_string_free(out, FALSE);
}

/* A level is called after the top of its stack, so the label of the one above comes off. */
static void
name_level(const MwJob *job, const MwMap *map, MwSite *site, const char *label)
{
    g_autofree char *name = g_strdup(map->name);
    g_autofree char *title = g_strdup(map->title ? map->title : map->name);
    g_autofree char *suffix = hyphenate(label);
    char *above = job->context->approach.way == MW_WAY_IN ? NULL : g_strrstr(title, " (");

    if (above) {
        g_autofree char *old = hyphenate(above);

        if (g_str_has_suffix(name, old))
            name[strlen(name) - strlen(old)] = '\0';
        *above = '\0';
    }
    site->name = g_strconcat(name, suffix, NULL);
    site->title = g_strdup_printf("%s (%s)", title, label);
}

static void
take_title(const MwMap *map, MwSite *site, char *title)
{
    g_autofree char *words = hyphenate(title);

    g_free(site->name);
    g_free(site->title);
    site->title = title;
    site->name = g_strconcat(map->name, ".", words + (*words != '\0'), NULL);
}

static void
number_twin(const MwJob *job, MwSite *site)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(job->site_names, site->name)) + 1;
    g_autofree char *plain = g_steal_pointer(&site->name);

    if (strlen(plain) > LONGEST_NAME)
        site->name = g_strdup_printf("%.*s.%" G_GUINT64_FORMAT,
                                     (int)(g_utf8_prev_char(plain + KEPT_OF_NAME + 1) - plain),
                                     plain, site->seed);
    else
        site->name = count > 1 ? g_strdup_printf("%s_%u", plain, count) : g_strdup(plain);
    g_hash_table_replace(job->site_names, g_steal_pointer(&plain), GUINT_TO_POINTER(count));
}

const char *
mw_job_add_site(MwJob *job, MwMap *map, const MwSitePlan *plan)
{
    MwRng seeds = mw_rng(job->context->seed, "site");
    MwSite *site = mw_map_add_site(map, NULL, NULL);
    const char *label = plan->label ? plan->label : plan->archetype;

    if (!job->site_names)
        job->site_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    seeds.state += map->sites->len;
    site->archetype = g_strdup(plan->archetype);
    site->seed = mw_rng_next(&seeds) & MW_MAX_SEED;
    site->size_name = g_intern_string(plan->size_name);
    site->width = plan->size_name ? mw_preset_side(plan->size_name) : plan->width;
    site->height = plan->size_name ? site->width : plan->height;
    site->options = plan->options ? json_object_ref(plan->options) : NULL;
    site->way = plan->way;
    site->level =
        plan->way == MW_WAY_IN ? 1 : job->context->approach.level + (plan->way == MW_WAY_DOWN);
    if (plan->way == MW_WAY_IN && plan->title)
        take_title(map, site, g_strdup(plan->title));
    else if (plan->way == MW_WAY_IN)
        take_title(map, site, mw_namer_next(namer_of(job), label, NULL));
    else
        name_level(job, map, site, label);
    number_twin(job, site);
    return site->name;
}
