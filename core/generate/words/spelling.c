#include "spelling.h"

#include "core/map/resource.h"

#include <mapwright/json.h>

#include <string.h>

#define LONGEST_WORD 14
#define MOST_CONSONANTS 4
#define LETTER_PAIRS (32 * 32)

typedef struct {
    /* What no made-up word may hold, by its first two letters. */
    GSList *fragments[LETTER_PAIRS];
    /* The sums of known places. Their anagrams are lost with them. */
    GHashTable *places;
} Avoided;

static guint
pair_at(const char *text)
{
    return ((guchar)text[0] & 31U) * 32 + ((guchar)text[1] & 31U);
}

static gpointer
load_avoided(gpointer unused G_GNUC_UNUSED)
{
    g_autoptr(JsonObject) source = mw_resource_json("cultures/avoided.json");
    JsonArray *fragments = mw_json_peek_array(source, "fragments");
    JsonArray *places = mw_json_peek_array(source, "names");
    Avoided *avoided = g_new0(Avoided, 1);

    for (guint i = 0; i < mw_json_length(fragments); i++) {
        char *text = g_strdup(json_array_get_string_element(fragments, i));
        GSList **list = &avoided->fragments[pair_at(text)];

        *list = g_slist_prepend(*list, text);
    }
    avoided->places = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < mw_json_length(places); i++) {
        const char *text = json_array_get_string_element(places, i);

        g_hash_table_add(avoided->places, GUINT_TO_POINTER(mw_name_sum(text, strlen(text))));
    }
    return avoided;
}

static gboolean
is_known_place(const Avoided *avoided, const char *text, gsize length)
{
    return g_hash_table_contains(avoided->places, GUINT_TO_POINTER(mw_name_sum(text, length)));
}

static gboolean
is_vowel(char letter)
{
    const guint vowels = 1U << ('a' & 31) | 1U << ('e' & 31) | 1U << ('i' & 31) | 1U << ('o' & 31) |
                         1U << ('u' & 31) | 1U << ('y' & 31);

    return (vowels >> ((guchar)letter & 31U) & 1) != 0;
}

/* Judges the word around a seam between two parts. A word from one list has been read already. */
static gboolean
is_fit_word(const Avoided *avoided, const char *name, const char *seam)
{
    const char *start = seam;
    const char *end = seam;
    int consonants = 0;

    while (start > name && g_ascii_isalpha(start[-1]))
        start--;
    while (g_ascii_isalpha(*end))
        end++;
    if (end - start > LONGEST_WORD || seam[0] == seam[-1] ||
        is_known_place(avoided, start, end - start))
        return FALSE;
    /* A stutter, as in "Tatara" or "Wellwell". */
    for (int run = 2; run <= MIN(seam - start, end - seam); run++)
        if (g_ascii_strncasecmp(seam - run, seam, run) == 0)
            return FALSE;
    for (const char *at = start; at < end; at++) {
        consonants = is_vowel(*at) ? 0 : consonants + 1;
        if (consonants > MOST_CONSONANTS)
            return FALSE;
        for (const GSList *each = avoided->fragments[pair_at(at)]; each; each = each->next)
            if (g_ascii_strncasecmp(at, each->data, strlen(each->data)) == 0)
                return FALSE;
    }
    return TRUE;
}

/* As in "The Fox and Fox". */
static gboolean
repeats_part(const MwNamePart *const *parts, guint index)
{
    for (guint i = 0; i < index && parts[index]->length > 2; i++)
        if (parts[i]->sum == parts[index]->sum && parts[i]->sum)
            return TRUE;
    return FALSE;
}

gboolean
mw_spell_name(const MwNamePart *const *parts, guint count, char out[MW_LONGEST_NAME + 1])
{
    static GOnce once = G_ONCE_INIT;
    const Avoided *avoided = g_once(&once, load_avoided, NULL);
    const char *seams[MW_MOST_SLOTS + 1];
    guint seam_count = 0;
    guint length = 0;

    for (guint i = 0; i < count; i++) {
        char *at = out + length;

        length += parts[i]->length;
        if (length > MW_LONGEST_NAME || repeats_part(parts, i))
            return FALSE;
        memcpy(at, parts[i]->text, parts[i]->length + 1);
        if (at > out && g_ascii_isalpha(at[-1]) && g_ascii_isalpha(*at)) {
            *at = g_ascii_tolower(*at);
            seams[seam_count++] = at;
        }
    }
    *out = g_ascii_toupper(*out);
    for (guint i = 0; i < seam_count; i++)
        if (!is_fit_word(avoided, out, seams[i]))
            return FALSE;
    return !is_known_place(avoided, out, length);
}
