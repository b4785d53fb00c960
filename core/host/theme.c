/* Finds the theme that a job draws in: the one asked for, or else the map's. */
#include "host.h"

#include <string.h>

static const MwTheme *
adopt(MwJob *job, JsonObject *source, const char *origin, GError **error)
{
    MwTheme *theme = source ? mw_theme_read(source, error) : NULL;

    if (!theme) {
        g_prefix_error(error, "%s: ", origin);
        return NULL;
    }
    job->themes = g_slist_prepend(job->themes, theme);
    return theme;
}

/* A map that brings a theme will do as that theme's file. */
static const MwTheme *
parse(MwJob *job, GBytes *bytes, const char *origin, GError **error)
{
    g_autoptr(JsonObject) root = mw_json_parse_file(bytes, NULL, NULL, error);
    JsonObject *inner = mw_json_member(root, "colors") ? NULL : mw_json_peek_object(root, "theme");

    if (root && (inner || mw_json_member(root, "colors")))
        return adopt(job, inner ? inner : root, origin, error);
    /* Whatever else a file is, the JSON parser's complaint about it would help nobody. */
    if (!root && !mw_json_starts_as_object(bytes))
        g_clear_error(error);
    if (*error)
        g_prefix_error(error, "%s cannot be read as a theme, since its JSON is broken: ", origin);
    else
        mw_error_set(error, MW_ERROR_INVALID_INPUT,
                     "%s is not a theme. A theme is a JSON file that lists the colours of tiles "
                     "under \"colors\"",
                     origin);
    return NULL;
}

static const MwTheme *
find_asked(MwJob *job, JsonNode *asked, GError **error)
{
    const char *text = mw_json_to_string(asked);

    if (JSON_NODE_HOLDS_OBJECT(asked))
        return adopt(job, json_node_get_object(asked), "theme", error);
    if (!text) {
        mw_json_set_mismatch(error, "theme", asked, "an id, the path of a file, or an object");
        return NULL;
    }
    if (text[strspn(text, " \t\r\n")] == '{') {
        g_autoptr(GBytes) typed = g_bytes_new(text, strlen(text));

        return parse(job, typed, "theme", error);
    }
    if (!strpbrk(text, "./"))
        return mw_theme_find(text, error);

    g_autoptr(GBytes) bytes = mw_job_read(job, text, error);

    return bytes ? parse(job, bytes, text, error) : NULL;
}

const MwTheme *
mw_job_theme(MwJob *job, const MwMap *map, GError **error)
{
    JsonNode *asked = mw_json_member(job->options, "theme");
    JsonObject *carried = mw_json_peek_object(map->carried, "gemap");
    const char *id = mw_json_peek_string(carried, "theme");

    if (asked)
        return find_asked(job, asked, error);
    if (mw_json_peek_object(carried, "theme"))
        return adopt(job, mw_json_peek_object(carried, "theme"), "the map's theme", error);

    /* What a map says is never taken for a path. */
    id = id ? id : map->theme;

    const MwTheme *own = id ? mw_theme_find(id, NULL) : NULL;

    if (id && !own)
        mw_job_warn(job, "the map's theme \"%s\" is not known, so " MW_DEFAULT_THEME " is used",
                    id);
    return own ? own : mw_theme_find(MW_DEFAULT_THEME, error);
}
