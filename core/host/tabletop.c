/* What the host does for the writers of virtual tabletops. */
#include "host.h"

#include <mapwright/tabletop.h>

const MwMap *
mw_job_undisguised_map(MwJob *job)
{
    return job->undisguised;
}

/* Returns a new copy of a name in which all but letters, digits and underscores are hyphens. */
static char *
plain_name(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    GString *plain = g_string_new(NULL);

    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);

        if (g_unichar_isalnum(letter) || g_unichar_ismark(letter) || letter == '_')
            g_string_append_unichar(plain, letter);
        else if (plain->len && plain->str[plain->len - 1] != '-')
            g_string_append_c(plain, '-');
    }
    return g_string_free(plain, FALSE);
}

const char *
mw_job_attach_for_web(MwJob *job, MwImage *image, const char *suffix, GError **error)
{
    const char *usual = job->sheet_name;

    if (!usual)
        return mw_job_attach(job, image, error);

    g_autofree char *stem = mw_text_stem(job->path);
    g_autofree char *whole = g_strconcat(stem, "-", suffix, NULL);
    g_autofree char *plain = plain_name(whole);

    job->sheet_name = plain;

    const char *name = mw_job_attach(job, image, error);

    job->sheet_name = usual;
    return name;
}
