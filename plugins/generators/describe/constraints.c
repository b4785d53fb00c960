/* Features: what the text asks for and rules out, and the dressing that its moods add. */
#include "reading.h"

static gboolean
is_listed(const char *list, const char *feature)
{
    return list_has(mw_json_peek_array(meaning(NULL, NULL), list), feature);
}

Constraint *
constraint_new(Reading *reading, Phrase *phrase, const char *feature, const char *amount, int count)
{
    return constraint_copy(reading, &(Constraint){feature, amount, count, .phrase = phrase}, NULL);
}

Constraint *
constraint_copy(Reading *reading, const Constraint *constraint, Group *room)
{
    Constraint *copy = g_memdup2(constraint, sizeof(Constraint));

    copy->room = room;
    g_ptr_array_add(reading->constraints, copy);
    return copy;
}

Constraint *
constraint_of_phrase(Reading *reading, Phrase *phrase, GError **error)
{
    const char *feature = token_feature(phrase->head);
    Token *count = phrase->count;
    Constraint *constraint = constraint_new(reading, phrase, feature, NULL, 0);
    gboolean spread = is_listed("spread", feature) || g_str_equal(feature, "door");

    phrase->head->used = TRUE;
    if (count && count->class == W_NUMBER && count->low > MOST_OF_A_FEATURE)
        return mw_fail_null(error, MW_ERROR_LIMIT, "\"%s\": the most is %d",
                            phrase_words(reading, phrase), MOST_OF_A_FEATURE);
    if (phrase->negation) {
        phrase->negation->used = TRUE;
    } else if (count && count->class == W_AMOUNT) {
        constraint->amount = count->value;
        count->used = TRUE;
    } else if (count && !spread) {
        /* A plan counts cells, and "two pools" are not two of those. */
        constraint->count = reading_draw(reading, count);
        count->used = TRUE;
    } else if (!spread && !phrase->head->plural &&
               (phrase->classes & ONE(W_A) || is_listed("single", feature))) {
        constraint->count = 1;
    } else {
        constraint->amount = "some";
    }
    return constraint;
}

static gboolean
rules_out(const Constraint *constraint)
{
    return !constraint->amount && constraint->count == 0;
}

/* Ruling out water rules out deep water too. */
static const char *
related_features(const char *feature)
{
    return mw_json_peek_string(mw_json_peek_object(meaning(NULL, NULL), "alsoRulesOut"), feature);
}

static gboolean
forbids(const Constraint *constraint, const char *feature)
{
    return rules_out(constraint) &&
           (g_strcmp0(constraint->feature, feature) == 0 ||
            (feature && g_strcmp0(related_features(constraint->feature), feature) == 0));
}

gboolean
constraints_forbid(const Reading *reading, const char *feature)
{
    for (guint i = 0; i < reading->constraints->len; i++)
        if (forbids(reading->constraints->pdata[i], feature))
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
is_everywhere(const Reading *reading, const Constraint *constraint)
{
    return (!constraint->room && !constraint->level) || constraint->room == reading->every;
}

/* Fails if a constraint that rules something out meets one that asks for it, or a room that is
 * nothing without it. Sets `*excepted` if the text allows that. */
static gboolean
check_ban(const Reading *reading, const Constraint *ban, gboolean *excepted, GError **error)
{
    static const char hint[] = "; say \"no ... except in the ...\" to allow it in one room";
    gboolean everywhere = is_everywhere(reading, ban);

    for (guint i = 0; i < reading->constraints->len; i++) {
        const Constraint *constraint = reading->constraints->pdata[i];
        gboolean same = constraint->room == ban->room && constraint->level == ban->level;

        if (rules_out(constraint) || !forbids(ban, constraint->feature) || !(everywhere || same))
            continue;
        if (!same && !is_everywhere(reading, constraint) && (constraint->lenient || ban->lenient))
            *excepted = TRUE;
        else
            return reading_contradict(phrase_words(reading, constraint->phrase),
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
put(JsonObject *owner, const Constraint *constraint)
{
    JsonObject *features = features_of(owner);
    JsonNode *earlier = mw_json_member(features, constraint->feature);

    if (rules_out(constraint)) {
        const char *kin = related_features(constraint->feature);

        if (!earlier)
            json_object_set_int_member(features, constraint->feature, 0);
        if (kin && !mw_json_member(features, kin))
            json_object_set_int_member(features, kin, 0);
    } else if (!constraint->amount) {
        /* "A chest and two piles of gold" are three. */
        json_object_set_int_member(features, constraint->feature,
                                   constraint->count +
                                       mw_json_peek_int(features, constraint->feature, 0));
    } else if (!earlier || g_str_equal(constraint->amount, "many") ||
               mw_json_peek_int(features, constraint->feature, -1) == 0) {
        json_object_set_string_member(features, constraint->feature, constraint->amount);
    }
}

static int
level_of(JsonObject *room)
{
    return (int)mw_json_peek_int(room, "level", 1);
}

/* On a level, a ban holds in every room, and anything else goes into the last. */
static void
put_on_level(Reading *reading, const Constraint *constraint, int level)
{
    for (guint i = reading->every->rooms->len; i-- > 0;) {
        JsonObject *room = reading->every->rooms->pdata[i];

        if (level_of(room) != level)
            continue;
        put(room, constraint);
        if (!rules_out(constraint))
            return;
    }
}

static void
write_constraint(Reading *reading, const Constraint *constraint, gboolean excepted)
{
    g_autofree char *count = g_strdup_printf("%d", constraint->count);
    const char *amount = rules_out(constraint) ? "none"
                         : constraint->amount  ? constraint->amount
                                               : count;
    Group *room = excepted ? reading->every : constraint->room;

    if (constraint->phrase->negation)
        constraint->phrase->negation->used = TRUE;
    if (g_str_equal(constraint->feature, "door")) {
        if (rules_out(constraint) && is_everywhere(reading, constraint))
            put(reading->plan, constraint);
        if (rules_out(constraint) && !is_everywhere(reading, constraint))
            note(reading->unmet, "\"%s\": doors can only be left out of the whole map",
                 phrase_words(reading, constraint->phrase));
        else
            phrase_means(constraint->phrase, NULL,
                         rules_out(constraint) ? "no doors" : "rooms have doors");
        return;
    }
    if (room && room->existing) {
        note(reading->unmet, "\"%s\": a room that is on the map is not changed",
             phrase_words(reading, constraint->phrase));
        return;
    }
    for (guint i = 0; room && i < room->rooms->len; i++)
        put(room->rooms->pdata[i], constraint);
    for (int level = 1; !room && constraint->level && level <= reading->level_count; level++)
        if (constraint->level == level || constraint->level == EACH_LEVEL ||
            (constraint->level == LAST_LEVEL && level == reading->level_count))
            put_on_level(reading, constraint, level);
    if (!room && !constraint->level)
        put(reading->plan, constraint);
    phrase_means(constraint->phrase, NULL, "%s: %s in %s", constraint->feature, amount,
                 excepted            ? "other rooms"
                 : room              ? group_label(reading, room)
                 : constraint->level ? "that level"
                                     : "the map");
}

static gboolean
is_mentioned(const Reading *reading, const char *feature)
{
    for (guint i = 0; i < reading->constraints->len; i++)
        if (g_str_equal(((Constraint *)reading->constraints->pdata[i])->feature, feature))
            return TRUE;
    return constraints_forbid(reading, feature);
}

/* What the text says of a feature, anywhere, is all that is said of it. */
static void
dress(Reading *reading, JsonObject *dressing, Group *room, const char *words)
{
    g_autoptr(GList) names = dressing ? json_object_get_members(dressing) : NULL;

    for (GList *name = names; name; name = name->next) {
        Constraint constraint = {name->data, mw_json_peek_string(dressing, name->data),
                                 (int)mw_json_peek_int(dressing, name->data, 0)};

        if (is_mentioned(reading, constraint.feature))
            continue;
        for (guint i = 0; room && i < room->rooms->len; i++)
            put(room->rooms->pdata[i], &constraint);
        if (!room)
            put(reading->plan, &constraint);
        note(reading->added, "%s%s, for \"%s\"", rules_out(&constraint) ? "no " : "",
             constraint.feature, words);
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
            Constraint constraint = {json_array_get_string_element(features, k)};

            if (!g_str_equal(constraint.feature, "door") &&
                g_strcmp0(mw_json_peek_string(meaning("rooms", room->kind), "needs"),
                          constraint.feature) != 0)
                put(room->rooms->pdata[i], &constraint);
        }
}

gboolean
constraints_write(Reading *reading, GError **error)
{
    for (guint i = 0; i < reading->constraints->len; i++)
        if (!rules_out(reading->constraints->pdata[i]))
            write_constraint(reading, reading->constraints->pdata[i], FALSE);
    for (guint i = 0; i < reading->constraints->len; i++) {
        const Constraint *constraint = reading->constraints->pdata[i];
        gboolean excepted = FALSE;

        if (!rules_out(constraint))
            continue;
        if (!check_ban(reading, constraint, &excepted, error))
            return FALSE;
        write_constraint(reading, constraint, excepted);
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
