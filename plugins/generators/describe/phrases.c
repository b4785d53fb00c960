/* Groups tokens into phrases, and finds what each negation covers. */
#include "reading.h"

#include <string.h>

/* What a negation can rule out. */
#define ITEMS (NOUNS | STRANGE | ONE(W_TRAIT))

static gboolean
is_vessel(const GArray *tokens, int i)
{
    return token_is(tokens, i, SPACES) &&
           (g_str_equal(token_at(tokens, i)->value, "lake") ||
            mw_json_member(meaning("places", token_at(tokens, i)->value), "vessel"));
}

static gboolean
is_liquid(const GArray *tokens, int i)
{
    return token_is(tokens, i, ONE(W_THING)) ||
           (token_is(tokens, i, ONE(W_FEATURE)) &&
            list_has(mw_json_peek_array(meaning(NULL, NULL), "spread"),
                     token_at(tokens, i)->value));
}

/* Returns whether a noun only says what sort the next word is: "water elemental", "blood moon". */
static gboolean
is_prefix(const Reading *reading, int i)
{
    const GArray *tokens = reading->tokens;
    const Token *noun = token_at(tokens, i);

    if (!token_is(tokens, i + 1, STRANGE) || noun->plural || noun[1].start - noun->end > 1)
        return FALSE;
    if (noun[1].class == W_THING)
        return TRUE;

    const char *word = token_words(reading, noun + 1);

    /* A verb may follow, and it is safer to rule out too much than too little. */
    return noun->class == W_FEATURE && !noun->han && g_ascii_isalpha(*word) &&
           !token_is(tokens, i - 1, ONE(W_NOT) | ONE(W_OR)) && !g_str_has_suffix(word, "s") &&
           !g_str_has_suffix(word, "ed") && !g_str_has_suffix(word, "ing") &&
           !g_str_has_suffix(word, "ly");
}

/* A pool of lava and an acid pool hold no water. */
static void
join_compounds(Reading *reading)
{
    GArray *tokens = reading->tokens;

    for (int i = 0; i < (int)tokens->len; i++) {
        Token *token = token_at(tokens, i);

        if (is_vessel(tokens, i) && token_is(tokens, i + 1, ONE(W_OF)) &&
            (is_liquid(tokens, i + 2) || token_is(tokens, i + 2, STRANGE))) {
            token->value = token[2].value;
            tokens_merge(tokens, i, 3, token[2].class);
        } else if (is_liquid(tokens, i) && !token->plural && is_vessel(tokens, i + 1)) {
            tokens_merge(tokens, i, 2, token->class);
        } else if (token_is(tokens, i, NOUNS) && is_prefix(reading, i)) {
            token->plural = token[1].plural;
            tokens_merge(tokens, i, 2, W_THING);
        } else if (token->class == W_FEATURE && !token->plural && token_is(tokens, i + 1, SPACES) &&
                   token[1].start - token->end <= 1 && token[1].start >= token->end) {
            /* "A lava room". */
            token->class = W_TRAIT;
            token->amount = "some";
        }
    }
}

/* Returns whether an unknown word describes a noun to come, as in "three goblin barracks". */
static gboolean
leads_to_noun(const GArray *tokens, int i)
{
    int next = token_at(tokens, i)->han ? tokens_skip(tokens, i + 1, 1, ONE(W_DE)) : i + 1;

    if (token_at(tokens, i)->plural && !token_is(tokens, next, SPACES))
        return FALSE;
    return token_is(tokens, tokens_skip(tokens, next, 1, ADJECTIVES), NOUNS) ||
           (!token_at(tokens, i)->han && token_is(tokens, next, STRANGE) &&
            leads_to_noun(tokens, next));
}

/* Returns whether a position describes the next noun, as in "the northern vault". */
static gboolean
is_attribute(const GArray *tokens, int i)
{
    /* 入口在南边宝库在北边 has no commas. */
    if (token_is(tokens, i - 1, ONE(W_IN)) && token_is(tokens, i - 2, SPACES))
        return FALSE;
    if (token_is(tokens, i + 1, ONE(W_NUMBER)))
        return token_at(tokens, i + 1)->high == 1;
    return token_is(tokens, tokens_skip(tokens, i + 1, 1, ADJECTIVES | STRANGE), SPACES);
}

/* Returns whether token `i` belongs to the words before a noun, of which `seen` came earlier. */
static gboolean
is_modifier(const GArray *tokens, int i, guint64 seen)
{
    if (token_is(tokens, i, ONE(W_A) | ONE(W_THE)))
        return !(seen & ~(ONE(W_EACH) | ONE(W_TOTAL) | ONE(W_THE) | ONE(W_AMOUNT)));
    /* In "a small five-room dungeon" it is the dungeon that is small. */
    if (token_is(tokens, i, QUANTITIES))
        return !(seen & ADJECTIVES) &&
               (!(seen & QUANTITIES) || token_at(tokens, i - 1)->high == 1 ||
                (token_is(tokens, i, ONE(W_AMOUNT)) && !(seen & ONE(W_AMOUNT))));
    if (token_is(tokens, i, POSITIONS))
        return is_attribute(tokens, i);
    if (token_is(tokens, i, STRANGE))
        return leads_to_noun(tokens, i);
    /* "A small, dark vault". */
    if (token_is(tokens, i, ONE(W_COMMA) | ONE(W_AND) | ONE(W_BUT)))
        return (seen & DETERMINERS) && token_is(tokens, i - 1, ADJECTIVES | ONE(W_UNKNOWN)) &&
               token_is(tokens, i + 1, ADJECTIVES | ONE(W_UNKNOWN));
    if (token_is(tokens, i, ONE(W_DE)))
        return token_is(tokens, i - 1, ONE(W_THING)) && (seen & ONE(W_THING));
    return token_is(tokens, i, DETERMINERS | ADJECTIVES);
}

/* Adds the phrase that starts at token `i`, and returns where the next one does. */
static int
add_phrase(Reading *reading, int i)
{
    const GArray *tokens = reading->tokens;
    Phrase phrase = {W_TRAIT, .first = token_at(tokens, i), .meaning = g_string_new(NULL)};
    int end = i;

    for (; is_modifier(tokens, end, phrase.classes); end++) {
        phrase.classes |= ONE(token_at(tokens, end)->class);
        if (token_is(tokens, end, QUANTITIES))
            phrase.count = token_at(tokens, end);
    }
    if (end == i || token_is(tokens, end, NOUNS | STRANGE) ||
        (phrase.classes == ONE(W_THE) && token_is(tokens, end, POSITIONS))) {
        phrase.head = token_at(tokens, end++);
        phrase.class = phrase.head->class;
        phrase.classes |= ONE(phrase.class);
    }
    phrase.end = token_at(tokens, end);
    if (phrase.count && phrase.count->class == W_NUMBER && phrase.count->high == 0)
        phrase.negation = phrase.count;
    g_array_append_val(reading->phrases, phrase);
    return end;
}

/* A count without a noun is that of the noun before it ("traps: 3", 陷阱很多), or stands for some
 * of the rooms ("one with a fountain", "two of them flooded"). */
static void
settle_count(Reading *reading, int i, gboolean after_rooms)
{
    Phrase *phrase = phrase_at(reading, i);
    int before = phrases_skip(reading, i - 1, -1, VERBS | ONE(W_AT));
    Phrase *noun = phrase_is(reading, before, NOUNS) ? phrase_at(reading, before) : NULL;
    gboolean bare = !(phrase->classes & ~QUANTITIES);

    if (bare && noun && !noun->count && !(noun->classes & ONE(W_A)) &&
        !phrase_is(reading, i + 1, VERBS)) {
        noun->count = phrase->count;
        noun->negation = phrase->negation;
        if (before == i - 1)
            noun->end = phrase->end;
        phrase->class = W_FILLER;
    } else if (after_rooms &&
               (phrase->classes & (ONE(W_NUMBER) | ONE(W_EACH) | ONE(W_PART) | ONE(W_MORE))) &&
               (!bare || !phrase_is(reading, i + 1, BREAKS))) {
        phrase->class = W_ROOM;
    }
}

static gboolean
is_bare(const Reading *reading, int i)
{
    return phrase_is(reading, i, ITEMS) &&
           !(phrase_at(reading, i)->classes & (QUANTITIES | ONE(W_A) | ONE(W_THE)));
}

/* Returns the next item of a negated list after item `i`, or -1. In "no traps, lava or water" the
 * comma parts items; in "no traps, water everywhere" it ends the list. */
static int
next_negated(const Reading *reading, int i)
{
    int next = phrases_skip(reading, i + 1, 1, JOINS | ONE(W_COMMA));
    int after = phrases_skip(reading, next + 1, 1, ONE(W_COMMA));

    if (phrase_is(reading, next - 1, ONE(W_OR)))
        return phrase_is(reading, next, ITEMS) ? next : -1;
    if (!is_bare(reading, next))
        return -1;
    /* 没有陷阱和宝库在北边: the second noun has its own verb. */
    if (phrase_is(reading, next + 1, ONE(W_IS)) && !phrase_is(reading, next + 2, BREAKS))
        return -1;
    if (next == i + 1)
        return phrase_is(reading, next, NOUNS) && phrase_is(reading, i, NOUNS) ? next : -1;
    if (phrase_is(reading, next - 1, JOINS))
        return next;
    if (phrase_is(reading, after, JOINS) || after > next + 1)
        return next_negated(reading, next) >= 0 ? next : -1;
    return -1;
}

static void
negate(Reading *reading, int at)
{
    Token *negation = phrase_at(reading, at)->head;
    int i = phrases_skip(reading, at + 1, 1, VERBS | ONE(W_OF) | ONE(W_IT) | ONE(W_UNKNOWN));
    int before = phrases_skip(reading, at - 1, -1, VERBS | ONE(W_BUT) | ONE(W_AND));

    /* "Don't forget the traps". */
    if (phrase_is(reading, i, ONE(W_NOT)) && i == at + 1) {
        negation->used = phrase_at(reading, i)->head->used = TRUE;
        phrase_at(reading, at)->class = phrase_at(reading, i)->class = W_FILLER;
        return;
    }
    /* "No spiders or traps". */
    if (phrase_is(reading, i - 1, ONE(W_UNKNOWN)) && !phrase_is(reading, i, ITEMS))
        i--;
    /* "No room has traps". */
    if (phrase_is(reading, i, ONE(W_ROOM)) && phrase_is_generic(phrase_at(reading, i)) &&
        phrase_is(reading, i + 1, VERBS)) {
        phrase_at(reading, i)->negation = negation;
        i = phrases_skip(reading, i + 1, 1, VERBS);
    }
    if (phrase_is(reading, i, POSITIONS | ONE(W_RELATION)))
        phrase_at(reading, i)->negation = negation;
    else if (phrase_is(reading, i, ONE(W_IN) | ONE(W_AT)) && phrase_is(reading, i + 1, POSITIONS))
        phrase_at(reading, i + 1)->negation = negation;
    else if (phrase_is(reading, i, ONE(W_IN)))
        phrase_at(reading, at)->class = W_EXCEPT;
    else if (phrase_is(reading, i, ITEMS))
        for (; i >= 0; i = next_negated(reading, i))
            phrase_at(reading, i)->negation = negation;
    else if (phrase_is(reading, i, BREAKS | ONE(W_BUT)))
        /* "Traps and lava are not allowed". */
        for (; is_bare(reading, before); before -= 2) {
            phrase_at(reading, before)->negation = negation;
            if (!phrase_is(reading, before - 1, JOINS))
                break;
        }
}

void
phrases_find(Reading *reading)
{
    gboolean after_rooms = FALSE;

    join_compounds(reading);
    for (int i = 0; i < (int)reading->tokens->len;)
        i = add_phrase(reading, i);
    for (int i = 0; i < (int)reading->phrases->len; i++) {
        if (!phrase_at(reading, i)->head)
            settle_count(reading, i, after_rooms);
        after_rooms = after_rooms || phrase_is(reading, i, SPACES);
    }
    for (int i = 0; i < (int)reading->phrases->len; i++)
        if (phrase_is(reading, i, ONE(W_NOT)))
            negate(reading, i);
}
