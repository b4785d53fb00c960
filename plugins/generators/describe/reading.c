/* Starts a reading, and takes in what the text says of the whole map. */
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
        .constraints = g_ptr_array_new_with_free_func(g_free),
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
    g_ptr_array_unref(reading->constraints);
    g_ptr_array_unref(reading->links);
    g_ptr_array_unref(reading->moods);
    g_ptr_array_unref(reading->banned);
    free_group(reading->every);
    json_object_unref(reading->plan);
    json_array_unref(reading->added);
    json_array_unref(reading->unmet);
    g_free(reading);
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
