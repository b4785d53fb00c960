/* Features: what the text asks for and rules out, and the dressing that its moods add. */
#include "reading.h"

static gboolean
is_listed(const char *list, const char *feature)
{
    return list_has(mw_json_peek_array(meaning(NULL, NULL), list), feature);
}

Wish *
wish_new(Reading *reading, Phrase *phrase, const char *feature, const char *amount, int count)
{
    return wish_copy(reading, &(Wish){feature, amount, count, .phrase = phrase}, NULL);
}

Wish *
wish_copy(Reading *reading, const Wish *wish, Group *room)
{
    Wish *copy = g_memdup2(wish, sizeof(Wish));

    copy->room = room;
    g_ptr_array_add(reading->wishes, copy);
    return copy;
}

Wish *
wish_of_phrase(Reading *reading, Phrase *phrase, GError **error)
{
    const char *feature = token_feature(phrase->head);
    Token *count = phrase->count;
    Wish *wish = wish_new(reading, phrase, feature, NULL, 0);
    gboolean spread = is_listed("spread", feature) || g_str_equal(feature, "door");

    phrase->head->used = TRUE;
    if (count && count->class == W_NUMBER && count->low > MOST_OF_A_FEATURE)
        return mw_fail_null(error, MW_ERROR_LIMIT, "\"%s\": the most is %d",
                            phrase_words(reading, phrase), MOST_OF_A_FEATURE);
    if (phrase->negation) {
        phrase->negation->used = TRUE;
    } else if (count && count->class == W_AMOUNT) {
        wish->amount = count->value;
        count->used = TRUE;
    } else if (count && !spread) {
        /* A plan counts cells, and "two pools" are not two of those. */
        wish->count = reading_draw(reading, count);
        count->used = TRUE;
    } else if (!spread && !phrase->head->plural &&
               (phrase->classes & ONE(W_A) || is_listed("single", feature))) {
        wish->count = 1;
    } else {
        wish->amount = "some";
    }
    return wish;
}

static gboolean
rules_out(const Wish *wish)
{
    return !wish->amount && wish->count == 0;
}

/* Ruling out water rules out deep water too. */
static const char *
kin_of(const char *feature)
{
    return mw_json_peek_string(mw_json_peek_object(meaning(NULL, NULL), "alsoRulesOut"), feature);
}

static gboolean
forbids(const Wish *wish, const char *feature)
{
    return rules_out(wish) && (g_strcmp0(wish->feature, feature) == 0 ||
                               (feature && g_strcmp0(kin_of(wish->feature), feature) == 0));
}

gboolean
wishes_shun(const Reading *reading, const char *feature)
{
    for (guint i = 0; i < reading->wishes->len; i++)
        if (forbids(reading->wishes->pdata[i], feature))
            return TRUE;
    for (guint i = 0; i < reading->banned->len && feature; i++) {
        JsonObject *kind =
            meaning("rooms", token_kind(((Phrase *)reading->banned->pdata[i])->head));

        if (g_strcmp0(mw_json_peek_string(kind, "needs"), feature) == 0 ||
            g_strcmp0(mw_json_peek_string(kind, "holds"), feature) == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_everywhere(const Reading *reading, const Wish *wish)
{
    return (!wish->room && !wish->level) || wish->room == reading->every;
}

/* Fails if a wish that rules something out meets one that asks for it, or a room that is nothing
 * without it. Sets `*excepted` if the text allows that. */
static gboolean
check_ban(const Reading *reading, const Wish *ban, gboolean *excepted, GError **error)
{
    static const char hint[] = "; say \"no ... except in the ...\" to allow it in one room";
    gboolean everywhere = is_everywhere(reading, ban);

    for (guint i = 0; i < reading->wishes->len; i++) {
        const Wish *wish = reading->wishes->pdata[i];
        gboolean same = wish->room == ban->room && wish->level == ban->level;

        if (rules_out(wish) || !forbids(ban, wish->feature) || !(everywhere || same))
            continue;
        if (!same && !is_everywhere(reading, wish) && (wish->lenient || ban->lenient))
            *excepted = TRUE;
        else
            return reading_contradict(phrase_words(reading, wish->phrase),
                                      phrase_words(reading, ban->phrase), same ? "" : hint, error);
    }
    for (guint i = 0; i < reading->groups->len; i++) {
        const Group *room = reading->groups->pdata[i];

        if (!room->phrase ||
            !forbids(ban, mw_json_peek_string(meaning("rooms", room->kind), "needs")) ||
            !(everywhere || ban->room == room))
            continue;
        if (!ban->lenient && !(everywhere && *excepted))
            return reading_contradict(phrase_words(reading, room->phrase),
                                      phrase_words(reading, ban->phrase), "", error);
        *excepted = TRUE;
    }
    return TRUE;
}

static JsonObject *
features_of(JsonObject *owner)
{
    JsonObject *features = mw_json_peek_object(owner, "features");

    return features ? features : mw_json_add_object(owner, "features");
}

static void
put(JsonObject *owner, const Wish *wish)
{
    JsonObject *features = features_of(owner);
    JsonNode *earlier = mw_json_member(features, wish->feature);

    if (rules_out(wish)) {
        const char *kin = kin_of(wish->feature);

        if (!earlier)
            json_object_set_int_member(features, wish->feature, 0);
        if (kin && !mw_json_member(features, kin))
            json_object_set_int_member(features, kin, 0);
    } else if (!wish->amount) {
        /* "A chest and two piles of gold" are three. */
        json_object_set_int_member(features, wish->feature,
                                   wish->count + mw_json_peek_int(features, wish->feature, 0));
    } else if (!earlier || g_str_equal(wish->amount, "many") ||
               mw_json_peek_int(features, wish->feature, -1) == 0) {
        json_object_set_string_member(features, wish->feature, wish->amount);
    }
}

static int
level_of(JsonObject *room)
{
    return (int)mw_json_peek_int(room, "level", 1);
}

/* On a level, a ban holds in every room, and anything else goes into the last. */
static void
put_on_level(Reading *reading, const Wish *wish, int level)
{
    for (guint i = reading->every->rooms->len; i-- > 0;) {
        JsonObject *room = reading->every->rooms->pdata[i];

        if (level_of(room) != level)
            continue;
        put(room, wish);
        if (!rules_out(wish))
            return;
    }
}

static void
write_wish(Reading *reading, const Wish *wish, gboolean excepted)
{
    g_autofree char *count = g_strdup_printf("%d", wish->count);
    const char *amount = rules_out(wish) ? "none" : wish->amount ? wish->amount : count;
    Group *room = excepted ? reading->every : wish->room;

    if (wish->phrase->negation)
        wish->phrase->negation->used = TRUE;
    if (g_str_equal(wish->feature, "door")) {
        if (rules_out(wish) && is_everywhere(reading, wish))
            put(reading->plan, wish);
        if (rules_out(wish) && !is_everywhere(reading, wish))
            note(reading->unmet, "\"%s\": doors can only be left out of the whole map",
                 phrase_words(reading, wish->phrase));
        else
            phrase_means(wish->phrase, NULL, rules_out(wish) ? "no doors" : "rooms have doors");
        return;
    }
    if (room && room->existing) {
        note(reading->unmet, "\"%s\": a room that is on the map is not changed",
             phrase_words(reading, wish->phrase));
        return;
    }
    for (guint i = 0; room && i < room->rooms->len; i++)
        put(room->rooms->pdata[i], wish);
    for (int level = 1; !room && wish->level && level <= reading->level_count; level++)
        if (wish->level == level || wish->level == EACH_LEVEL ||
            (wish->level == LAST_LEVEL && level == reading->level_count))
            put_on_level(reading, wish, level);
    if (!room && !wish->level)
        put(reading->plan, wish);
    phrase_means(wish->phrase, NULL, "%s: %s in %s", wish->feature, amount,
                 excepted      ? "other rooms"
                 : room        ? group_label(reading, room)
                 : wish->level ? "that level"
                               : "the map");
}

static gboolean
is_mentioned(const Reading *reading, const char *feature)
{
    for (guint i = 0; i < reading->wishes->len; i++)
        if (g_str_equal(((Wish *)reading->wishes->pdata[i])->feature, feature))
            return TRUE;
    return wishes_shun(reading, feature);
}

/* What the text says of a feature, anywhere, is all that is said of it. */
static void
dress(Reading *reading, JsonObject *dressing, Group *room, const char *words)
{
    g_autoptr(GList) names = dressing ? json_object_get_members(dressing) : NULL;

    for (GList *name = names; name; name = name->next) {
        Wish wish = {name->data, mw_json_peek_string(dressing, name->data),
                     (int)mw_json_peek_int(dressing, name->data, 0)};

        if (is_mentioned(reading, wish.feature))
            continue;
        for (guint i = 0; room && i < room->rooms->len; i++)
            put(room->rooms->pdata[i], &wish);
        if (!room)
            put(reading->plan, &wish);
        note(reading->added, "%s%s, for \"%s\"", rules_out(&wish) ? "no " : "", wish.feature,
             words);
    }
}

static void
write_mood(Reading *reading, const Mood *mood)
{
    JsonObject *entry = meaning("moods", mood->token->value);
    const char *theme = mw_json_peek_string(entry, "theme");
    const char *words = token_words(reading, mood->token);

    phrase_means(mood->phrase, mood->token, "mood %s", mood->token->value);
    if (theme && !reading->theme && !reading->extending) {
        reading->theme = theme;
        note(reading->added, "theme %s, for \"%s\"", theme, words);
    }
    dress(reading, mw_json_peek_object(entry, "dressing"), mood->room, words);
}

/* An empty room loses whatever its kind would bring, and keeps what the text puts there. */
static void
clear_room(const Group *room)
{
    JsonArray *features = mw_json_peek_array(meaning(NULL, NULL), "features");

    for (guint i = 0; i < room->rooms->len; i++)
        for (guint k = 0; k < mw_json_length(features); k++) {
            Wish wish = {json_array_get_string_element(features, k)};

            if (!g_str_equal(wish.feature, "door") &&
                g_strcmp0(mw_json_peek_string(meaning("rooms", room->kind), "needs"),
                          wish.feature) != 0)
                put(room->rooms->pdata[i], &wish);
        }
}

gboolean
wishes_write(Reading *reading, GError **error)
{
    for (guint i = 0; i < reading->wishes->len; i++)
        if (!rules_out(reading->wishes->pdata[i]))
            write_wish(reading, reading->wishes->pdata[i], FALSE);
    for (guint i = 0; i < reading->wishes->len; i++) {
        const Wish *wish = reading->wishes->pdata[i];
        gboolean excepted = FALSE;

        if (!rules_out(wish))
            continue;
        if (!check_ban(reading, wish, &excepted, error))
            return FALSE;
        write_wish(reading, wish, excepted);
    }
    for (guint i = 0; i < reading->groups->len; i++)
        if (((Group *)reading->groups->pdata[i])->empty)
            clear_room(reading->groups->pdata[i]);
    for (guint i = 0; i < reading->moods->len; i++)
        write_mood(reading, reading->moods->pdata[i]);
    if (reading->subject && !reading->extending)
        dress(reading, mw_json_peek_object(reading->place, "dressing"), NULL,
              token_words(reading, reading->subject->head));
    return TRUE;
}
