/* How many rooms there are: exactly as many as the text counts, or else its own and a few more. */
#include "reading.h"

#define ROOMS_PER_LEVEL 2

static int
range_end(JsonObject *ranges, const char *name, guint end)
{
    return (int)json_array_get_int_element(mw_json_peek_array(ranges, name), end);
}

int
rooms_draw(Reading *reading, JsonObject *ranges, const char *name)
{
    return mw_rng_range(&reading->rng, range_end(ranges, name, 0), range_end(ranges, name, 1));
}

static int
count_all(const Reading *reading)
{
    int count = 0;

    for (guint i = 0; i < reading->groups->len; i++) {
        const Group *group = reading->groups->pdata[i];

        count += group->existing ? 0 : group->count;
    }
    return count;
}

static int
index_of(const Reading *reading, const Phrase *phrase)
{
    return (int)(phrase - phrase_at(reading, 0));
}

static gboolean
has_constraints(const Reading *reading, const Group *group)
{
    for (guint i = 0; i < reading->constraints->len; i++)
        if (((Constraint *)reading->constraints->pdata[i])->room == group)
            return TRUE;
    return FALSE;
}

static gboolean
says_total(const Reading *reading, int i)
{
    int before = phrases_skip(reading, i - 1, -1, VERBS);

    return (phrase_at(reading, i)->classes & ONE(W_TOTAL)) ||
           (phrase_is(reading, i + 1, ONE(W_TRAIT)) &&
            phrase_at(reading, i + 1)->classes == ONE(W_TOTAL)) ||
           (before >= 0 && phrase_at(reading, before)->classes == ONE(W_TOTAL));
}

/* Returns how surely a group counts all the map's rooms, and not just some more: 0 for not. */
static int
rate_as_total(const Reading *reading, const Group *group)
{
    if (group->kind || !group->phrase->count || !group->phrase->head)
        return 0;

    int i = index_of(reading, group->phrase);
    int others = count_all(reading) - group->count;
    gboolean joined =
        (phrase_is(reading, i - 1, ONE(W_AND)) && phrase_is(reading, i - 2, SPACES)) ||
        (phrase_is(reading, i + 1, ONE(W_AND)) && phrase_is(reading, i + 2, SPACES));
    gboolean few = others && (group->count <= others || group->count <= 2);

    /* "Six rooms plus a vault" are seven. */
    if (phrase_is(reading, i + 1, ONE(W_AND)) && phrase_is(reading, i + 2, SPACES) &&
        g_strcmp0(phrase_at(reading, i + 1)->head->value, "+") == 0)
        return 0;
    if (says_total(reading, i) || group->includes ||
        (phrase_is(reading, i + 1, ONE(W_PLACE) | ONE(W_DE)) &&
         !(group->phrase->classes & ONE(W_MORE))))
        return 3;
    /* "A hall and two rooms". */
    if (group->particular || (few && (joined || reading->extending)))
        return 0;
    /* "Five rooms with lava", but not "a hall, and two rooms with fountains". */
    if (has_constraints(reading, group))
        return group == reading->groups->pdata[0] && !few && group->count > 1;
    return group->count > 1 || !others ? 2 : 0;
}

/* Stores the group that counts the whole map, or NULL. */
static gboolean
find_total(Reading *reading, Group **total, GError **error)
{
    int best = 0;

    for (guint i = 0; i < reading->groups->len; i++) {
        Group *group = reading->groups->pdata[i];
        int rating = rate_as_total(reading, group);

        if (rating > 1 && best > 1 && group->phrase->count->low != (*total)->phrase->count->low)
            return reading_contradict(phrase_words(reading, group->phrase),
                                      phrase_words(reading, (*total)->phrase), "", error);
        if (rating > 1 && best > 1) {
            phrase_means(group->phrase, group->phrase->head, "the count again");
            group->count = 0;
        } else if (rating > best) {
            best = rating;
            *total = group;
        }
    }
    return TRUE;
}

/* "Several cells" give way to a count. */
static void
shrink_vague_groups(Reading *reading, const Group *total, int excess)
{
    for (guint i = 0; i < reading->groups->len; i++) {
        Group *group = reading->groups->pdata[i];
        const Token *count = group->phrase->count;
        int least = count && count->class == W_NUMBER ? (int)count->low : 2;

        for (; group != total && group->count > least && excess > 0; excess--)
            group->count--;
    }
}

/* Leaves in `total` the rooms that nothing else names, and gives its constraints to the map. */
static gboolean
share_total(Reading *reading, Group *total, GError **error)
{
    const Token *count = total->phrase->count;
    int times = total->level == EACH_LEVEL ? reading->level_count : 1;
    int wanted = total->count;
    int most = (int)MIN(count->high, MOST_ROOMS) * times;

    if (count->class == W_AMOUNT && !reading->extending)
        wanted = rooms_draw(reading, meaning("roomCounts", "all"), count->value);
    if (count->class == W_AMOUNT)
        most = MOST_ROOMS;
    total->count = total->level = 0;
    shrink_vague_groups(reading, total, count_all(reading) - most);

    int named = count_all(reading);

    if (MAX(named, reading->level_count) > most)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "\"%s\" contradicts the %d %s that the text names",
                       phrase_words(reading, total->phrase), MAX(named, reading->level_count),
                       named > most ? "rooms" : "levels");
    total->count = MAX(wanted, reading->level_count) - named;
    total->count = MAX(total->count, 0);
    phrase_means(total->phrase, total->phrase->head, "rooms in all: %d", named + total->count);
    for (guint i = 0; i < reading->constraints->len; i++) {
        Constraint *constraint = reading->constraints->pdata[i];

        if (constraint->room == total)
            constraint->room = constraint->phrase == total->phrase ? reading->every : NULL;
    }
    for (guint i = 0; i < reading->moods->len; i++)
        if (((Mood *)reading->moods->pdata[i])->room == total)
            ((Mood *)reading->moods->pdata[i])->room = NULL;
    return TRUE;
}

static gboolean
has_kind(const Reading *reading, const char *kind)
{
    for (guint i = 0; i < reading->groups->len; i++)
        if (kinds_match(((Group *)reading->groups->pdata[i])->kind, kind))
            return TRUE;
    return FALSE;
}

static const Phrase *
find_ban(const Reading *reading, const char *kind)
{
    for (guint i = 0; i < reading->banned->len; i++)
        if (kinds_match(token_kind(((Phrase *)reading->banned->pdata[i])->head), kind))
            return reading->banned->pdata[i];
    return NULL;
}

static gboolean
may_add(const Reading *reading, const char *kind)
{
    JsonObject *entry = meaning("rooms", kind);

    return !find_ban(reading, kind) &&
           !constraints_forbid(reading, mw_json_peek_string(entry, "needs")) &&
           !constraints_forbid(reading, mw_json_peek_string(entry, "holds"));
}

static gboolean
has_entrance(const Reading *reading)
{
    for (guint i = 0; i < reading->groups->len; i++)
        if (((Group *)reading->groups->pdata[i])->entrance)
            return TRUE;
    return has_kind(reading, "entrance-hall");
}

/* Returns the room without which the place would not be what it is, unless the map has one. */
static const char *
missing_core(const Reading *reading)
{
    const char *kind = mw_json_peek_string(reading->place, "room");

    return mw_json_member(reading->place, "core") && !has_kind(reading, kind) &&
                   !find_ban(reading, kind)
               ? kind
               : NULL;
}

static const char *
place_kind(const Reading *reading, const char *member, const char *otherwise)
{
    const char *kind = reading->extending ? NULL : mw_json_peek_string(reading->place, member);

    return kind ? kind : otherwise;
}

const char *
rooms_plain(const Reading *reading)
{
    return place_kind(reading, "plain", "room");
}

gboolean
group_suits_entrance(const Group *group)
{
    return !group->farthest && (group->level == 0 || group->level == 1) &&
           (!group->kind ||
            list_has(mw_json_peek_array(meaning(NULL, NULL), "gates"), group->kind));
}

/* Returns whether the text names a kind, so that one more would upset its count. */
static gboolean
is_named(const Reading *reading, const char *kind)
{
    for (guint i = 0; i < reading->groups->len; i++) {
        const Group *group = reading->groups->pdata[i];

        if (group->phrase && kinds_match(group->kind, kind))
            return TRUE;
    }
    return FALSE;
}

static void
add_fillers(Reading *reading, int count, Token *size)
{
    JsonArray *kinds = mw_json_peek_array(reading->place, "fill");
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    gboolean lacks_entrance = !has_entrance(reading) && count_all(reading) + count > 1;

    if (!kinds)
        kinds = mw_json_peek_array(meaning(NULL, NULL), "fill");
    for (guint next = 0; (int)added->len < count;) {
        const char *kind = reading->extending ? "room" : missing_core(reading);
        const char *gate = place_kind(reading, "entrance", "entrance-hall");
        gboolean entrance = lacks_entrance && (!kind || g_str_equal(kind, gate));

        if (!kind) {
            kind = entrance ? gate
                            : json_array_get_string_element(kinds, next++ % mw_json_length(kinds));
            if (!may_add(reading, kind) || is_named(reading, kind))
                kind = rooms_plain(reading);
        }

        Group *group = group_new(reading, NULL, kind, 1);

        group->size = size;
        group->entrance = entrance;
        lacks_entrance = lacks_entrance && !entrance;
        g_ptr_array_add(added, (gpointer)kind);
    }

    g_autofree char *list = mw_text_join(added);

    if (count > 0)
        note(reading->added, "%s %s", count > 1 ? "rooms" : "room", list);
}

/* Returns how many rooms to add to a text that gives no count. */
static int
count_fillers(Reading *reading, const char *scale)
{
    int named = count_all(reading);
    int least = scale ? rooms_draw(reading, meaning("scales", scale), "rooms")
                      : rooms_draw(reading, meaning("roomCounts", "all"),
                                   !named             ? "unsaid"
                                   : reading->subject ? "named"
                                                      : "alone");
    gboolean has_gate = has_entrance(reading);
    int empty_levels = reading->level_count;
    guint taken = 0;

    for (guint i = 0; i < reading->groups->len; i++) {
        const Group *group = reading->groups->pdata[i];
        gboolean counted = group->phrase->count && group->phrase->count->class == W_NUMBER &&
                           !phrase_is(reading, index_of(reading, group->phrase) + 1, ONE(W_IS));

        /* "Two flooded rooms", or just "a room with a fountain". */
        if (!group->kind && !scale &&
            (named > 1 ? counted && group->count > 1
                       : !reading->subject && group->phrase->class == W_ROOM))
            least = 0;
        if (group->level > 0 && !(taken & 1U << group->level))
            empty_levels--;
        has_gate = has_gate || group_suits_entrance(group);
        taken |= 1U << MAX(group->level, 0);
        empty_levels -= group->level > 0 ? 0 : group->count;
    }
    if (!least)
        return MAX(empty_levels, 0);

    int needed = missing_core(reading) != NULL;

    needed +=
        !has_gate && (!scale || named + needed < range_end(meaning("scales", scale), "rooms", 1));
    least = MAX(least, reading->level_count * ROOMS_PER_LEVEL);
    return MAX(MAX(least - named, empty_levels), needed);
}

/* An exact size takes the room count of the largest scale that fits in it. */
static const char *
scale_within(int width, int height)
{
    static const char *const scales[] = {"large", "medium"};

    for (gsize i = 0; i < G_N_ELEMENTS(scales); i++) {
        JsonObject *scale = meaning("scales", scales[i]);

        if (width * height >= range_end(scale, "size", 0) * range_end(scale, "size", 1))
            return scales[i];
    }
    return "small";
}

static void
write_scale(Reading *reading, const char *scale)
{
    JsonObject *entry = meaning("scales", scale);
    const char *name = mw_json_peek_string(entry, "as");
    int rooms = count_all(reading);

    if (rooms > range_end(entry, "rooms", 1) * reading->level_count && !name &&
        !g_str_equal(scale, "large"))
        note(reading->unmet, "%d rooms are too many for a %s map, so it is larger", rooms, scale);
    else
        json_object_set_string_member(reading->plan, "scale", name ? name : scale);
}

gboolean
rooms_settle(Reading *reading, GError **error)
{
    const char *scale = places_scale(reading);
    Group *total = NULL;

    for (guint i = 0; i < reading->groups->len; i++) {
        Group *group = reading->groups->pdata[i];
        const Phrase *ban = group->kind ? find_ban(reading, group->kind) : NULL;

        if (ban && !(ban->classes & (ONE(W_MORE) | ADJECTIVES)))
            return reading_contradict(phrase_words(reading, group->phrase),
                                      phrase_words(reading, ban), "", error);
        if (group->level == EACH_LEVEL)
            group->count *= reading->level_count;
    }
    if (!find_total(reading, &total, error) || (total && !share_total(reading, total, error)))
        return FALSE;
    if (total) {
        int count = total->count;

        total->count = 0;
        add_fillers(reading, count, total->size);
    } else if (!reading->extending) {
        gboolean by_size = reading->width && !scale && count_all(reading) == 0;

        add_fillers(
            reading,
            count_fillers(reading, by_size ? scale_within(reading->width, reading->height) : scale),
            NULL);
    }
    if (count_all(reading) > MOST_ROOMS)
        return mw_fail(error, MW_ERROR_LIMIT, "the text asks for %d rooms; the most is %d",
                       count_all(reading), MOST_ROOMS);
    if (scale && !reading->width && !reading->extending)
        write_scale(reading, scale);
    return TRUE;
}
