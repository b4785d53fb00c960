/* Accounts for every word: understood, or not used. */
#include "reading.h"

#include <string.h>

/* Articles and the like say nothing by themselves. */
static gboolean
is_unused(const Token *token)
{
    gboolean article = token->class == W_NUMBER && token->high == 1;

    return !token->used && !article && token->class < W_FILLER &&
           !(ONE(token->class) & RUN(W_A, W_TOTAL));
}

static int
by_place(gconstpointer a, gconstpointer b)
{
    return ((const Token *)a)->start - ((const Token *)b)->start;
}

/* Returns a new list of the runs of words that went into nothing. */
static JsonArray *
find_unused(const Reading *reading)
{
    g_autoptr(GArray) tokens = g_array_copy(reading->tokens);
    JsonArray *unused = json_array_new();

    g_array_sort(tokens, by_place);
    for (int i = 0; i < (int)tokens->len; i++) {
        int start = token_at(tokens, i)->start;

        if (!is_unused(token_at(tokens, i)))
            continue;
        while (i + 1 < (int)tokens->len && is_unused(token_at(tokens, i + 1)))
            i++;
        note(unused, "%s", reading_excerpt(reading, start, token_at(tokens, i)->end));
    }
    return unused;
}

/* Returns the new text of a list of unused words, with a suggestion for each near miss. */
static char *
list_unused(JsonArray *unused)
{
    GString *out = g_string_new(NULL);

    for (guint i = 0; i < mw_json_length(unused); i++) {
        const char *words = json_array_get_string_element(unused, i);
        const char *last = strrchr(words, ' ') ? strrchr(words, ' ') + 1 : words;
        g_autofree char *key = g_utf8_strdown(last, -1);
        g_autofree char *near = vocabulary_find(NULL, key) ? NULL : vocabulary_suggest(key);

        g_string_append_printf(out, "%s\"%s\"%s", i ? ", " : "", words, near ? near : "");
    }
    return g_string_free(out, FALSE);
}

/* "A map of the moon" is no better understood for its first words. */
static gboolean
says_something(const Phrase *phrase)
{
    gboolean only_map = phrase->class == W_PLACE && g_str_equal(phrase->head->value, "map") &&
                        !(phrase->classes & ADJECTIVES);

    return phrase->meaning->len && phrase->class != W_TITLE && !only_map;
}

gboolean
reading_check(const Reading *reading, GError **error)
{
    g_autoptr(JsonArray) unused = find_unused(reading);
    g_autofree char *left = list_unused(unused);
    gboolean vague = reading->subject && !*left;

    for (guint i = 0; i < reading->phrases->len; i++)
        if (says_something(phrase_at(reading, i)))
            return TRUE;
    return vague || reading->groups->len || reading->constraints->len || reading->moods->len ||
           reading->stairs ||
           mw_fail(error, MW_ERROR_INVALID_INPUT, "nothing in the text was understood%s%s. Try %s",
                   *left ? ": " : "", left,
                   reading->extending
                       ? "\"add a vault and two cells to the east\" or \"在北边加一个宝库\""
                       : "\"a crypt with a flooded shrine and no traps\", \"a walled "
                         "port town\" or \"有五个房间的地牢\"");
}

static void
summarize_notes(MwJob *job, const char *heading, JsonArray *notes)
{
    for (guint i = 0; i < mw_json_length(notes); i++)
        mw_job_tell(job, "%s: %s", heading, json_array_get_string_element(notes, i));
}

void
reading_report(const Reading *reading)
{
    MwJob *job = reading->job;
    JsonObject *report = mw_job_report(job);
    JsonArray *understood = mw_json_add_array(report, "understood");
    JsonArray *unused = find_unused(reading);
    g_autofree char *left = list_unused(unused);
    g_autofree char *size = g_strdup_printf("%dx%d", reading->width, reading->height);

    mw_job_tell(job, "Understood:");
    for (guint i = 0; i < reading->phrases->len; i++) {
        const Phrase *phrase = phrase_at(reading, i);

        if (phrase->meaning->len == 0)
            continue;

        JsonObject *entry = mw_json_push_object(understood);
        const char *words = phrase_words(reading, phrase);

        json_object_set_string_member(entry, "words", words);
        json_object_set_string_member(entry, "meaning", phrase->meaning->str);
        mw_job_tell(job, "  \"%s\": %s", words, phrase->meaning->str);
    }
    summarize_notes(job, "Added", reading->added);
    summarize_notes(job, "Not honoured", reading->unmet);
    if (*left)
        mw_job_tell(job, "Not used: %s", left);
    json_object_set_array_member(report, "unused", unused);
    json_object_set_array_member(report, "added", json_array_ref(reading->added));
    json_object_set_array_member(report, "unmet", json_array_ref(reading->unmet));
    json_object_set_object_member(report, "plan", json_object_ref(reading->plan));
    if (!reading->extending)
        json_object_set_string_member(report, "archetype", reading->archetype);
    if (reading->width)
        json_object_set_string_member(report, "size", size);
}
