/* Which place the text is about, and so which archetype makes it and how large. */
#include "reading.h"

#define PLAN "plan"

const char *
place_says(const Token *token, const char *member)
{
    return token->value ? mw_json_peek_string(meaning("places", token->value), member) : NULL;
}

const char *
token_kind(const Token *token)
{
    if (token->class == W_PLACE)
        return place_says(token, "room");
    return token->class == W_ROOM ? token->value : NULL;
}

gboolean
is_compass_point(const char *side)
{
    for (MwDirection point = MW_NORTH; point <= MW_WEST; point++)
        if (g_strcmp0(side, mw_side_names[point]) == 0)
            return TRUE;
    return FALSE;
}

gboolean
kinds_match(const char *one, const char *other)
{
    const char *one_like = mw_json_peek_string(meaning("rooms", one), "like");
    const char *other_like = mw_json_peek_string(meaning("rooms", other), "like");

    return g_strcmp0(one_like ? one_like : one, other_like ? other_like : other) == 0;
}

const char *
token_feature(const Token *token)
{
    if (token->class == W_FEATURE)
        return token->value;
    if (token->class == W_PLACE || place_says(token, "feature"))
        return place_says(token, "feature");
    if (token->class == W_ROOM)
        return NULL;
    return list_has(mw_json_peek_array(meaning(NULL, NULL), "features"), token->value)
               ? token->value
               : NULL;
}

JsonNode *
archetype_says(const char *archetype, const char *member, const char *constraint)
{
    JsonObject *entry = meaning("archetypes", archetype);
    JsonNode *found = constraint ? mw_json_member(mw_json_peek_object(entry, "wishes"), constraint)
                                 : mw_json_member(entry, member);
    const char *like = mw_json_peek_string(entry, "like");

    return found || !like ? found : archetype_says(like, member, constraint);
}

gboolean
phrase_is_setting(const Reading *reading, int i)
{
    const Phrase *phrase = phrase_at(reading, i);
    int next = phrases_skip(reading, i + 1, 1, ONE(W_DE));

    /* Neither "a dungeon map" nor "a castle five rooms" is a compound. */
    if (phrase_is(reading, next, SPACES) && !phrase->head->plural &&
        !(phrase_at(reading, next)->classes & DETERMINERS) &&
        !(phrase_at(reading, next)->head &&
          g_str_equal(phrase_at(reading, next)->head->value, "map")))
        return TRUE;
    return phrase_is(reading, i - 1, ONE(W_IN) | ONE(W_AT)) ||
           (phrase_is(reading, i - 1, ONE(W_RELATION)) && !token_kind(phrase->head));
}

/* "Nine rooms, one of them a tavern", or "nine rooms including a tavern". */
static gboolean
is_introduced_as_room(const Reading *reading, int i)
{
    int before = phrases_skip(reading, i - 1, -1, VERBS);

    return phrase_is(reading, before, ONE(W_ROOM)) &&
           (before < i - 1 || (phrase_at(reading, before)->classes & ONE(W_PART)));
}

/* "A prison with six cells" is a map, but in "a prison and a vault" it is a room. */
static gboolean
is_one_of_the_rooms(const Reading *reading, int i, gboolean after_rooms)
{
    const Phrase *phrase = phrase_at(reading, i);
    guint64 joins = JOINS | ONE(W_COMMA) | ONE(W_RELATION) | POSITIONS | ONE(W_OF) | ONE(W_AT);
    /* "The shop is in the north". */
    gboolean placed =
        phrase_is(reading, phrases_skip(reading, i + 1, 1, ONE(W_IS) | ONE(W_IN)), ONE(W_SIDE));
    int next = phrases_skip(reading, i + 1, 1, joins);
    gboolean listed = next > i + 1 && phrase_is(reading, next, SPACES) &&
                      !phrase_is(reading, next - 1, ONE(W_AT)) && phrase_at(reading, next)->head &&
                      token_kind(phrase_at(reading, next)->head) &&
                      !phrase_is_generic(phrase_at(reading, next));
    gboolean several = phrase->count && phrase->count->high != 1;

    /* "A prison, six cells" and 监狱，... open with the map's name. */
    if (listed && phrase_is(reading, i + 1, ONE(W_COMMA)) &&
        (kinds_match(token_kind(phrase->head), token_kind(phrase_at(reading, next)->head)) ||
         !(phrase_at(reading, next)->classes & ONE(W_A)) != !(phrase->classes & ONE(W_A)) ||
         phrase->head->han))
        listed = FALSE;

    return token_kind(phrase->head) && (reading->extending || after_rooms || listed || several ||
                                        placed || is_introduced_as_room(reading, i));
}

static gboolean
is_outdoors(const char *archetype)
{
    return meaning("archetypes", archetype) && !archetype_says(archetype, "indoor", NULL);
}

/* The first place that is named outright, or else a setting, or else just "a map". */
static Phrase *
find_subject(const Reading *reading)
{
    Phrase *best = NULL;
    int best_rank = 0;
    gboolean rooms = FALSE;
    gboolean after_rooms = FALSE;

    for (int i = 0; i < (int)reading->phrases->len; i++)
        rooms = rooms || phrase_is(reading, i, ONE(W_ROOM));
    for (int i = 0; i < (int)reading->phrases->len; i++) {
        Phrase *phrase = phrase_at(reading, i);
        const char *archetype =
            phrase->class == W_PLACE ? place_says(phrase->head, "archetype") : NULL;

        if (!archetype || phrase->negation) {
            after_rooms = after_rooms || (phrase->class == W_ROOM && !phrase_is_generic(phrase));
            continue;
        }

        gboolean setting = phrase_is_setting(reading, i);
        gboolean vague = mw_json_member(meaning("places", phrase->head->value), "vague") != NULL;
        int rank = vague ? 1 : setting ? 2 : 3;

        if (is_one_of_the_rooms(reading, i, after_rooms && !setting)) {
            after_rooms = rooms = TRUE;
            continue;
        }
        if (is_outdoors(archetype) && (reading->extending || after_rooms || (rank < 3 && rooms)))
            continue;
        if (rank > best_rank) {
            best = phrase;
            best_rank = rank;
        }
    }
    return best;
}

static gboolean
offers(const Reading *reading, const char *id)
{
    return list_has(mw_json_peek_array(reading->place, "has"), id) ||
           archetype_says(reading->archetype, NULL, id);
}

/* Returns whether an interior's own archetype would have to ignore a token that a plan heeds. */
static gboolean
needs_plan(const Reading *reading, int i, const Token *token)
{
    const Phrase *phrase = phrase_at(reading, i);
    JsonArray *builds = json_node_get_array(archetype_says(reading->archetype, "builds", NULL));
    gboolean counted = token == phrase->head && phrase->count && phrase->count->class == W_NUMBER &&
                       phrase->count->high != 1;
    gboolean ruled_out = phrase->negation || token->class == W_LACKING;

    if (token->class == W_LEVELS)
        return token->high > 1 && !archetype_says(reading->archetype, "levels", NULL);
    if (!(ONE(token->class) & (NOUNS | ONE(W_TRAIT) | ONE(W_LACKING))) ||
        token == reading->subject->head)
        return FALSE;

    const char *feature = token_feature(token);

    if (ruled_out)
        return list_has(builds, feature ? feature : token->value);
    if (token_kind(token) && token->class == W_PLACE && phrase_is_setting(reading, i))
        return FALSE;
    if (token_kind(token))
        return phrase_is_generic(phrase)
                   ? phrase->count != NULL
                   : !offers(reading, token->value) || (phrase->count && phrase->count->high != 1);
    if (!feature || archetype_says(reading->archetype, NULL, feature))
        return FALSE;
    return !offers(reading, feature) || counted ||
           (phrase->count && phrase->count->class == W_AMOUNT);
}

/* A tower is climbed, so its top floor is its last, unless the text also goes below ground. */
static void
orient_levels(Reading *reading)
{
    gboolean levels = FALSE;

    reading->rises = mw_json_peek_bool(reading->place, "rises", FALSE);
    for (guint i = 0; i < reading->tokens->len; i++) {
        const Token *token = token_at(reading->tokens, i);

        levels = levels || token->class == W_LEVELS || token->class == W_ON_LEVEL;
        if (token->class == W_PLACE && mw_json_member(meaning("places", token->value), "sunken"))
            reading->rises = FALSE;
    }
    for (guint i = 0; i < reading->phrases->len; i++) {
        Phrase *phrase = phrase_at(reading, i);

        for (Token *token = phrase->first; token < phrase->end; token++) {
            gboolean top = g_strcmp0(token->amount, "top") == 0;

            if (top ? !reading->rises && !levels
                    : !reading->rises || g_strcmp0(token->amount, "bottom") != 0)
                continue;
            token->class = W_ON_LEVEL;
            token->low = token->high = top == reading->rises ? LAST_LEVEL : 1;
            if (token == phrase->head)
                phrase->class = W_ON_LEVEL;
        }
    }
}

void
places_choose(Reading *reading)
{
    reading->subject = find_subject(reading);
    reading->archetype = PLAN;
    if (reading->subject)
        reading->place = meaning("places", reading->subject->head->value);
    orient_levels(reading);
    if (!reading->subject || reading->extending)
        return;
    reading->archetype = mw_json_peek_string(reading->place, "archetype");
    if (!archetype_says(reading->archetype, "indoor", NULL))
        return;
    for (int i = 0; i < (int)reading->phrases->len; i++) {
        const Phrase *phrase = phrase_at(reading, i);

        for (const Token *token = phrase->first; token < phrase->end; token++) {
            if (!needs_plan(reading, i, token))
                continue;
            phrase_means(reading->subject, NULL, "not archetype %s, which cannot give \"%s\"",
                         reading->archetype, phrase_words(reading, phrase));
            reading->archetype = PLAN;
            return;
        }
    }
}

const char *
places_scale(Reading *reading)
{
    const Token *said = reading->sides ? reading->sides : reading->scale;
    int width;
    int height;

    if (reading->extending || !mw_job_size(reading->job, &width, &height)) {
        reading->width = reading->sides ? (int)reading->sides->low : 0;
        reading->height = reading->sides ? (int)reading->sides->high : 0;
        return reading->scale ? reading->scale->value : NULL;
    }

    const char *preset = mw_job_size_name(reading->job);
    const char *scale = preset && !meaning("scales", preset) ? "huge" : preset;

    if (said &&
        (scale ? g_strcmp0(said->value, scale) != 0 : said->low != width || said->high != height))
        note(reading->unmet, "\"%s\": the size in the request comes first",
             token_words(reading, said));
    if (!scale) {
        reading->width = width;
        reading->height = height;
    }
    return scale;
}
