#include "collision-words.h"
#include "resource.h"

#include <mapwright/json.h>

#include <string.h>

static gpointer
load_lists(gpointer unused G_GNUC_UNUSED)
{
    return mw_resource_json("catalog/collisions.json");
}

static JsonArray *
words_of(const char *list)
{
    static GOnce once = G_ONCE_INIT;

    return mw_json_peek_array(g_once(&once, load_lists, NULL), list);
}

static gboolean
is_listed(const char *word, const char *list, gboolean as_prefix)
{
    JsonArray *words = words_of(list);

    for (guint i = 0; i < mw_json_length(words); i++) {
        const char *listed = json_array_get_string_element(words, i);

        if (as_prefix ? g_str_has_prefix(word, listed) : g_str_equal(word, listed))
            return TRUE;
    }
    return FALSE;
}

/* Returns a new list in lower case. Words end at all but letters, and as in "noCollision". */
static GStrv
split_words(const char *name)
{
    g_autofree char *plain = g_str_to_ascii(name ? name : "", "C");
    g_autoptr(GString) spaced = g_string_new("");

    for (const char *at = plain; *at; at++) {
        if (!g_ascii_isalpha(*at))
            continue;
        if (spaced->len &&
            (!g_ascii_isalpha(at[-1]) || (g_ascii_islower(at[-1]) && g_ascii_isupper(*at))))
            g_string_append_c(spaced, ' ');
        g_string_append_c(spaced, g_ascii_tolower(*at));
    }
    return g_strsplit(spaced->str, " ", -1);
}

static guint
count_listed(GStrv words, const char *list, gboolean as_prefix)
{
    guint count = 0;

    for (guint i = 0; words[i]; i++)
        count += is_listed(words[i], list, as_prefix);
    return count;
}

gboolean
mw_name_has_word(const char *name, const char *list)
{
    g_auto(GStrv) words = split_words(name);

    return count_listed(words, list, FALSE) > 0;
}

static gboolean
are_only(GStrv words, const char *list, guint others)
{
    guint count = count_listed(words, list, FALSE);

    return count && count + count_listed(words, "fillers", FALSE) + others == g_strv_length(words);
}

gboolean
mw_name_is_word(const char *name, const char *list)
{
    g_auto(GStrv) words = split_words(name);

    return are_only(words, list, 0);
}

MwSays
mw_name_says(const char *name)
{
    if (!name || !*name)
        return MW_SAYS_NOTHING;

    g_auto(GStrv) words = split_words(name);
    g_autofree char *joined = g_strjoinv("", words);
    guint negations = count_listed(words, "negations", FALSE);

    if (count_listed(words, "stems", TRUE) || are_only(words, "wholeNames", negations))
        return negations ? MW_SAYS_OPEN : MW_SAYS_BLOCKS;
    if (is_listed(joined, "stems", TRUE) || is_listed(joined, "wholeNames", FALSE))
        return MW_SAYS_BLOCKS;
    return g_str_has_prefix(joined, "no") &&
                   (is_listed(joined + strlen("no"), "stems", TRUE) ||
                    (joined[2] == 'n' && is_listed(joined + strlen("non"), "stems", TRUE)))
               ? MW_SAYS_OPEN
               : MW_SAYS_NOTHING;
}

/* "Is_Solid" is "solid". */
static gboolean
is_property_of(const char *name, const char *list)
{
    g_auto(GStrv) words = split_words(name);
    g_autofree char *joined = g_strjoinv("", words);
    JsonArray *prefixes = words_of("propertyPrefixes");

    for (guint i = 0; i < mw_json_length(prefixes); i++) {
        const char *prefix = json_array_get_string_element(prefixes, i);

        if (g_str_has_prefix(joined, prefix) && is_listed(joined + strlen(prefix), list, FALSE))
            return TRUE;
    }
    return FALSE;
}

/* An empty text is true, since many games only ask whether a property is there. */
static gboolean
is_true(JsonNode *value)
{
    const char *text = mw_json_to_string(value);
    g_autofree char *lower = text ? g_strstrip(g_ascii_strdown(text, -1)) : NULL;
    gboolean truth;
    double number;

    if (mw_json_to_bool(value, &truth))
        return truth;
    if (mw_json_to_number(value, &number))
        return number != 0;
    return lower && !is_listed(lower, "falseValues", FALSE);
}

MwSays
mw_named_property_says(const char *name, JsonNode *value)
{
    return is_true(value) != is_property_of(name, "openProperties") ? MW_SAYS_BLOCKS : MW_SAYS_OPEN;
}

MwSays
mw_property_says(const char *name, JsonNode *value)
{
    if (is_property_of(name, "sensors"))
        return is_true(value) ? MW_SAYS_OPEN : MW_SAYS_NOTHING;
    return is_property_of(name, "blockingProperties") || is_property_of(name, "openProperties")
               ? mw_named_property_says(name, value)
               : MW_SAYS_NOTHING;
}

const char *
mw_carried_text(JsonObject *carried, const char *field)
{
    const char *text = mw_json_peek_string(mw_json_peek_object(carried, "tiled"), field);

    return text && *text ? text : NULL;
}
