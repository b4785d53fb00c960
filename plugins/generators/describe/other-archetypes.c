/* A text that asks for a town, an island or an inn. Constraints become that archetype's options
 * where it has them, and the finished map's tiles say which came true. */
#include "reading.h"

/* A constraint to look for on the map. */
typedef struct {
    Phrase *phrase;
    Token *token;
    const char *id;
    gboolean wanted;
    /* An option was set for it, or the place has it anyway. */
    gboolean arranged;
} Check;

typedef struct {
    Reading *reading;
    GArray *checks;
    /* The shortest side that the constraints need. */
    int least_side;
} Request;

static void
set_options(Reading *reading, const Check *check, JsonObject *options)
{
    g_autoptr(GList) names = options ? json_object_get_members(options) : NULL;

    mw_json_merge(reading->plan, options);
    for (GList *name = names; name; name = name->next) {
        const char *word = mw_json_peek_string(options, name->data);
        char number[G_ASCII_DTOSTR_BUF_SIZE];

        phrase_means(check->phrase, NULL, "%s=%s", (const char *)name->data,
                     word ? word
                          : g_ascii_formatd(number, sizeof number, "%g",
                                            json_object_get_double_member(options, name->data)));
    }
}

/* Returns the side in "the sea to the west" or "a northern river", or NULL. */
static Token *
find_side(const Reading *reading, int i)
{
    int after = phrases_skip(reading, i + 1, 1, ONE(W_AT) | ONE(W_IN) | ONE(W_IS));
    int before = phrases_skip(reading, i - 1, -1, VERBS);
    int where = phrase_is(reading, after, ONE(W_SIDE))    ? after
                : phrase_is(reading, before, ONE(W_SIDE)) ? before
                                                          : i;

    for (Token *token = phrase_at(reading, where)->first; token < phrase_at(reading, where)->end;
         token++)
        if (token->class == W_SIDE && !token->used && is_compass_point(token->value))
            return token;
    return NULL;
}

static void
arrange_wanted(Request *request, int i, const Check *check, JsonObject *constraint)
{
    Reading *reading = request->reading;
    Token *count = check->token == check->phrase->head ? check->phrase->count : NULL;
    const char *amount = count && count->class == W_AMOUNT ? count->value : check->token->amount;
    const char *counter = mw_json_peek_string(constraint, "count");
    const char *at = mw_json_peek_string(constraint, "at");
    Token *side = at ? find_side(reading, i) : NULL;
    JsonObject *amounts = mw_json_peek_object(constraint, "amount");
    g_autoptr(GList) names = amounts ? json_object_get_members(amounts) : NULL;
    g_autoptr(JsonObject) options = mw_json_clone(mw_json_peek_object(constraint, "yes"));
    guint step = g_strcmp0(amount, "few") == 0 ? 0 : g_strcmp0(amount, "many") == 0 ? 2 : 1;

    for (GList *name = names; name; name = name->next)
        json_object_set_member(
            options, name->data,
            json_array_dup_element(mw_json_peek_array(amounts, name->data), step));
    if (count && count->class == W_AMOUNT)
        count->used = TRUE;
    if (counter && count && count->class == W_NUMBER) {
        /* "Two towns and three villages" are five settlements. */
        json_object_set_int_member(options, counter,
                                   reading_draw(reading, count) +
                                       mw_json_peek_int(reading->plan, counter, 0));
        count->used = TRUE;
    }
    if (side) {
        json_object_set_string_member(options, at, side->value);
        side->used = TRUE;
    }
    request->least_side = MAX(request->least_side, mw_json_peek_int(constraint, "side", 0));
    set_options(reading, check, options);
}

static void
arrange_unwanted(Reading *reading, const Check *check, JsonObject *constraint)
{
    g_autoptr(JsonObject) options = mw_json_clone(mw_json_peek_object(constraint, "no"));
    const char *counter = mw_json_peek_string(constraint, "count");

    if (counter)
        json_object_set_int_member(options, counter, 0);
    set_options(reading, check, options);
}

static gboolean
add_constraint(Request *request, int i, Token *token, GError **error)
{
    Reading *reading = request->reading;
    Phrase *phrase = phrase_at(reading, i);
    Check check = {phrase, token, token->value, !phrase->negation && token->class != W_LACKING};
    JsonNode *constraint = archetype_says(reading->archetype, NULL, check.id);

    if (!constraint &&
        !mw_json_member(mw_json_peek_object(meaning(NULL, NULL), "tiles"), check.id) &&
        token_feature(token)) {
        check.id = token_feature(token);
        constraint = archetype_says(reading->archetype, NULL, check.id);
    }
    for (guint k = 0; k < request->checks->len; k++) {
        const Check *other = &g_array_index(request->checks, Check, k);

        if (g_str_equal(other->id, check.id) && other->wanted != check.wanted)
            return reading_contradict(phrase_words(reading, phrase),
                                      phrase_words(reading, other->phrase), "", error);
    }
    /* "A desert island" is an island, and "a port town" a town. */
    check.arranged = constraint || list_has(mw_json_peek_array(reading->place, "has"), check.id) ||
                     g_strcmp0(place_says(token, "archetype"), reading->archetype) == 0;
    if (constraint && check.wanted)
        arrange_wanted(request, i, &check, json_node_get_object(constraint));
    else if (constraint)
        arrange_unwanted(reading, &check, json_node_get_object(constraint));
    g_array_append_val(request->checks, check);
    return TRUE;
}

static gboolean
take_token(Request *request, int i, Token *token, GError **error)
{
    Reading *reading = request->reading;
    Phrase *phrase = phrase_at(reading, i);
    gboolean of_the_map = phrase == reading->subject || !(ONE(phrase->class) & (NOUNS | STRANGE)) ||
                          (phrase->class == W_PLACE && phrase < reading->subject);

    if (token == reading->subject->head ||
        (token->class == W_PLACE && g_str_equal(token->value, "map"))) {
        phrase_means(phrase, token, "archetype %s", reading->archetype);
    } else if (token->class == W_MOOD && !phrase->negation) {
        const char *theme = mw_json_peek_string(meaning("moods", token->value), "theme");

        if (archetype_says(reading->archetype, NULL, token->value))
            return add_constraint(request, i, token, error);
        if (theme && !reading->theme) {
            reading->theme = theme;
            phrase_means(phrase, token, "theme %s", theme);
        }
    } else if (ONE(token->class) & (NOUNS | ONE(W_TRAIT) | ONE(W_LACKING))) {
        return add_constraint(request, i, token, error);
    } else if (token->class == W_LEVELS && !archetype_says(reading->archetype, "levels", NULL)) {
        token->used = token->high == 1;
    } else if ((of_the_map || token->class == W_SIDES) && !phrase->negation) {
        return reading_take(reading, phrase, token, error);
    }
    return TRUE;
}

static void
choose_size(Request *request)
{
    Reading *reading = request->reading;
    const char *scale = places_scale(reading);
    JsonNode *scales = archetype_says(reading->archetype, "scales", NULL);
    JsonArray *size = mw_json_peek_array(reading->place, "size");

    if (reading->width)
        return;
    if (scale)
        size = scales ? mw_json_peek_array(json_node_get_object(scales), scale)
                      : mw_json_peek_array(meaning("scales", scale), "size");
    else if (!size)
        size = json_node_get_array(archetype_says(reading->archetype, "size", NULL));
    reading->width = MAX(json_array_get_int_element(size, 0), request->least_side);
    reading->height = MAX(json_array_get_int_element(size, 1), request->least_side);
    if (!scale || reading->height > json_array_get_int_element(size, 1))
        note(reading->added, "a size of %dx%d", reading->width, reading->height);
}

static gboolean
map_has(const MwMap *map, JsonArray *prefixes)
{
    g_autofree gboolean *used = mw_map_used_tiles(map);

    for (guint i = 1; i < map->palette->len; i++)
        for (guint k = 0; k < mw_json_length(prefixes) && used[i]; k++)
            if (g_str_has_prefix(mw_map_tile(map, i)->name,
                                 json_array_get_string_element(prefixes, k)))
                return TRUE;
    return FALSE;
}

static void
check_on_map(Reading *reading, const MwMap *map, const Check *check)
{
    JsonArray *tiles =
        mw_json_peek_array(mw_json_peek_object(meaning(NULL, NULL), "tiles"), check->id);
    gboolean there = map_has(map, tiles);
    const char *words = phrase_words(reading, check->phrase);

    if (!tiles || (check->wanted && list_has(mw_json_peek_array(reading->place, "has"), check->id)))
        there = check->wanted && check->arranged;
    if (check->phrase->negation)
        check->phrase->negation->used = TRUE;
    check->token->used = TRUE;
    if (check->token->class == W_TRAIT && check->phrase->head)
        words = token_words(reading, check->token);
    if (there == check->wanted)
        phrase_means(check->phrase, NULL, "%s%s", there ? "" : "no ", check->id);
    else if (!check->wanted)
        note(reading->unmet, "\"%s\": archetype %s cannot leave that out", words,
             reading->archetype);
    else if (check->arranged)
        note(reading->unmet, "\"%s\": this %s came out without it; try another seed or size", words,
             reading->archetype);
    else
        note(reading->unmet, "\"%s\": archetype %s has no way to ask for that", words,
             reading->archetype);
}

gboolean
generate_other_archetype(Reading *reading, MwMap *map, GError **error)
{
    g_autoptr(GArray) checks = g_array_new(FALSE, FALSE, sizeof(Check));
    Request request = {reading, checks};

    mw_json_merge(reading->plan, mw_json_peek_object(reading->place, "options"));
    for (int i = 0; i < (int)reading->phrases->len; i++) {
        const Phrase *phrase = phrase_at(reading, i);

        for (Token *token = phrase->first; token < phrase->end; token++)
            if (!(ONE(phrase->class) & STRANGE) && !take_token(&request, i, token, error))
                return FALSE;
    }
    if (reading->levels)
        json_object_set_int_member(reading->plan, "levels", reading->level_count);
    choose_size(&request);
    if (reading->title)
        mw_set_string(&map->title, token_words(reading, reading->title));
    if (!mw_job_generate(reading->job, reading->archetype, map, reading->width, reading->height,
                         reading->plan, error))
        return FALSE;
    if (reading->theme)
        mw_set_string(&map->theme, reading->theme);
    for (guint i = 0; i < checks->len; i++)
        check_on_map(reading, map, &g_array_index(checks, Check, i));
    return TRUE;
}
