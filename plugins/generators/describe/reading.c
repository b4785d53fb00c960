/* A reading's life, and its account of every word: understood, or not used. */
#include "reading.h"

#include <string.h>

static void
free_group(gpointer group)
{
    g_ptr_array_unref(((Group *)group)->rooms);
    g_free(group);
}

static void
clear_phrase(gpointer phrase)
{
    g_string_free(((Phrase *)phrase)->meaning, TRUE);
}

Reading *
reading_new(MwJob *job, guint64 seed, gboolean extending, GError **error)
{
    const char *text = mw_job_string(job, "text");
    GArray *tokens = tokens_read(text, mw_json_peek_object(mw_job_options(job), "words"), error);

    if (!tokens)
        return NULL;

    Reading *reading = g_new(Reading, 1);

    *reading = (Reading){
        .job = job,
        .text = text,
        .extending = extending,
        .rng = mw_rng(seed, "describe"),
        .tokens = tokens,
        .phrases = g_array_new(FALSE, FALSE, sizeof(Phrase)),
        .strings = g_string_chunk_new(LONGEST_TEXT),
        .groups = g_ptr_array_new_with_free_func(free_group),
        .wishes = g_ptr_array_new_with_free_func(g_free),
        .links = g_ptr_array_new_with_free_func(g_free),
        .moods = g_ptr_array_new_with_free_func(g_free),
        .banned = g_ptr_array_new(),
        .plan = json_object_new(),
        .added = json_array_new(),
        .unmet = json_array_new(),
    };
    g_array_set_clear_func(reading->phrases, clear_phrase);
    group_new(reading, NULL, NULL, 0);
    reading->every = g_ptr_array_steal_index(reading->groups, 0);
    phrases_find(reading);
    places_choose(reading);
    return reading;
}

void
reading_free(Reading *reading)
{
    g_array_unref(reading->tokens);
    g_array_unref(reading->phrases);
    g_string_chunk_free(reading->strings);
    g_ptr_array_unref(reading->groups);
    g_ptr_array_unref(reading->wishes);
    g_ptr_array_unref(reading->links);
    g_ptr_array_unref(reading->moods);
    g_ptr_array_unref(reading->banned);
    free_group(reading->every);
    json_object_unref(reading->plan);
    json_array_unref(reading->added);
    json_array_unref(reading->unmet);
    g_free(reading);
}

static const char *
excerpt(const Reading *reading, int start, int end)
{
    return g_string_chunk_insert_len(reading->strings, reading->text + start, end - start);
}

const char *
token_words(const Reading *reading, const Token *token)
{
    return token->class == W_TITLE ? excerpt(reading, token->low, token->high)
                                   : excerpt(reading, token->start, token->end);
}

const char *
phrase_words(const Reading *reading, const Phrase *phrase)
{
    int start = phrase->negation ? phrase->negation->start : G_MAXINT;
    int end = phrase->negation ? phrase->negation->end : 0;

    for (const Token *token = phrase->first; token < phrase->end; token++) {
        start = MIN(start, token->start);
        end = MAX(end, token->end);
    }
    return excerpt(reading, start, end);
}

void
phrase_means(Phrase *phrase, Token *token, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);

    if (!strstr(phrase->meaning->str, text))
        g_string_append_printf(phrase->meaning, "%s%s", phrase->meaning->len ? "; " : "", text);
    if (token)
        token->used = TRUE;
}

void
note(JsonArray *notes, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);

    if (!list_has(notes, text))
        json_array_add_string_element(notes, text);
}

int
reading_draw(Reading *reading, const Token *number)
{
    return mw_rng_range(&reading->rng, MIN(number->low, G_MAXINT / 2),
                        MIN(number->high, G_MAXINT / 2));
}

gboolean
reading_contradict(const char *one, const char *other, const char *hint, GError **error)
{
    return mw_fail(error, MW_ERROR_INVALID_INPUT, "\"%s\" contradicts \"%s\"%s", one, other, hint);
}

static gboolean
take_once(Reading *reading, Token **slot, Token *token, GError **error)
{
    const Token *earlier = *slot;

    if (earlier &&
        (token->class == W_SIZE ? earlier->value != token->value
                                : earlier->low != token->low || earlier->high != token->high))
        return reading_contradict(token_words(reading, token), token_words(reading, earlier), "",
                                  error);
    *slot = token;
    return TRUE;
}

gboolean
reading_take(Reading *reading, Phrase *phrase, Token *token, GError **error)
{
    switch (token->class) {
    case W_SIZE:
        phrase_means(phrase, token, "a %s map", token->value);
        /* "A huge, sprawling dungeon" says one thing twice. */
        if (reading->scale && strchr("hl", *token->value) && strchr("hl", *reading->scale->value))
            return TRUE;
        return take_once(reading, &reading->scale, token, error);
    case W_SIDES:
        if (MIN(token->low, token->high) < 1 ||
            MAX(token->low, token->high) > MW_MAX_GENERATED_SIDE)
            return mw_fail(error, MW_ERROR_LIMIT, "\"%s\": a map is from 1x1 to %dx%d",
                           token_words(reading, token), MW_MAX_GENERATED_SIDE,
                           MW_MAX_GENERATED_SIDE);
        phrase_means(phrase, token, "a map of %dx%d", (int)token->low, (int)token->high);
        return take_once(reading, &reading->sides, token, error);
    case W_LEVELS:
        if (token->low < 1 || token->low > MOST_LEVELS)
            return mw_fail(error, MW_ERROR_LIMIT, "\"%s\": a map has from 1 to %d levels",
                           token_words(reading, token), MOST_LEVELS);
        token->high = MIN(token->high, MOST_LEVELS);
        if (!take_once(reading, &reading->levels, token, error))
            return FALSE;
        reading->level_count = reading_draw(reading, token);
        phrase_means(phrase, token, "levels: %d", reading->level_count);
        return TRUE;
    case W_THEME:
        reading->theme = token->value;
        phrase_means(phrase, token, "theme %s", token->value);
        return TRUE;
    case W_TITLE:
        if (!reading->title) {
            reading->title = token;
            phrase_means(phrase, token, "the title");
        }
        return TRUE;
    default:
        return TRUE;
    }
}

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
        note(unused, "%s", excerpt(reading, start, token_at(tokens, i)->end));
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
    return vague || reading->groups->len || reading->wishes->len || reading->moods->len ||
           reading->stairs ||
           mw_fail(error, MW_ERROR_INVALID_INPUT, "nothing in the text was understood%s%s. Try %s",
                   *left ? ": " : "", left,
                   reading->extending
                       ? "\"add a vault and two cells to the east\" or \"在北边加一个宝库\""
                       : "\"a crypt with a flooded shrine and no traps\", \"a walled "
                         "port town\" or \"有五个房间的地牢\"");
}

static void
tell_notes(MwJob *job, const char *heading, JsonArray *notes)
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
    tell_notes(job, "Added", reading->added);
    tell_notes(job, "Not honoured", reading->unmet);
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
