/* A list's entry may take from another list, as in "The {adjective} {thing}". */
#include "names.h"

#include "core/map/resource.h"

#include <mapwright/json.h>

#include <string.h>

static gpointer
load_lists(gpointer unused G_GNUC_UNUSED)
{
    return mw_resource_json("names.json");
}

static gboolean
append_from(GString *out, const char *list, MwRng *rng)
{
    static GOnce once = G_ONCE_INIT;
    JsonArray *entries = mw_json_peek_array(g_once(&once, load_lists, NULL), list);

    if (!entries)
        return FALSE;

    const char *text = json_array_get_string_element(
        entries, mw_rng_range(rng, 1, (int)json_array_get_length(entries)) - 1);

    for (const char *open; (open = strchr(text, '{')); text = strchr(open, '}') + 1) {
        g_autofree char *inner = g_strndup(open + 1, strcspn(open + 1, "}"));

        g_string_append_len(out, text, open - text);
        append_from(out, inner, rng);
    }
    g_string_append(out, text);
    return TRUE;
}

char *
mw_place_name(const char *kind, MwRng *rng)
{
    GString *name = g_string_new(NULL);

    if (!append_from(name, kind, rng))
        g_strdelimit(g_string_append(name, kind)->str, "-", ' ');
    name->str[0] = g_ascii_toupper(name->str[0]);
    return g_string_free(name, FALSE);
}
