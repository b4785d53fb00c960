/* A text as it is understood: its phrases, and the rooms, constraints and links that they ask for.
 */
#pragma once

#include "words.h"

#define MOST_ROOMS 100
#define MOST_LEVELS 10
#define MOST_OF_A_FEATURE 1000

/* A noun with the words before it, or one word of grammar. */
typedef struct {
    /* The head's. Without a head it is W_ROOM for "one of them", and W_TRAIT for bare adjectives.
     */
    WordClass class;
    Token *head;
    /* Its tokens are those from `first` up to `end`. */
    Token *first, *end;
    /* A number or an amount, or NULL. */
    Token *count;
    /* The word that rules it out, or NULL. */
    Token *negation;
    /* The set of its tokens' classes. */
    guint64 classes;
    /* What was made of it, for the report. */
    GString *meaning;
} Phrase;

/* Rooms that are alike. */
typedef struct {
    /* NULL if the text does not say. */
    const char *kind;
    /* NULL for rooms that were added. */
    Phrase *phrase;
    int count;
    /* It is one more than a bare count of rooms, which is the whole map's. */
    gboolean particular;
    /* Rooms or a colon follow, which say what it holds. */
    gboolean includes;
    /* It is part of a map that is being extended. */
    gboolean existing;
    Token *size, *title;
    const char *side;
    gboolean farthest, entrance, empty;
    /* 0 if the text does not say; or a level, LAST_LEVEL or EACH_LEVEL. */
    int level;
    /* Of JsonObject: its rooms in the plan. */
    GPtrArray *rooms;
} Group;

typedef struct {
    const char *feature;
    /* "few", "some" or "many"; or NULL for `count`, where 0 rules it out. */
    const char *amount;
    int count;
    /* Where: NULL and 0 for the whole map. */
    Group *room;
    int level;
    /* It is an exception to what the text rules out, or one that allows exceptions. */
    gboolean lenient;
    Phrase *phrase;
} Constraint;

typedef struct {
    /* A side, "near", "leads", "joins" or "behind". */
    const char *kind;
    Group *from, *to;
    Phrase *phrase;
} Link;

typedef struct {
    Token *token;
    Phrase *phrase;
    /* NULL for the whole map. */
    Group *room;
} Mood;

typedef struct {
    MwJob *job;
    const char *text;
    /* The text adds to a map, and so gets no fillers. */
    gboolean extending;
    MwRng rng;
    GArray *tokens, *phrases;
    GStringChunk *strings;

    /* The phrase that names the whole map, and its entry in "places"; or NULL. */
    Phrase *subject;
    JsonObject *place;
    const char *archetype;
    /* What the text says of the whole map, or NULL. */
    Token *scale, *sides, *levels, *title;
    const char *theme;

    /* Of Group, Constraint, Link and Mood. */
    GPtrArray *groups, *constraints, *links, *moods;
    /* Stands for "each room". */
    Group *every;
    /* Of the Phrase for each kind of room that is ruled out. */
    GPtrArray *banned;
    int level_count;
    /* Each level lies above the one before. */
    gboolean rises;
    /* The phrase that asks for stairs or rules them out, or NULL. */
    Phrase *stairs;
    /* Likewise for loops; and the one that asks for a trapped corridor. */
    Phrase *loops, *trap_corridor;

    /* The result: the archetype's options and its size, or 0x0. */
    JsonObject *plan;
    int width, height;
    /* Of strings: what the text did not ask for, and what it asked for in vain. */
    JsonArray *added, *unmet;
} Reading;

/* reading.c */

/* Returns a new reading of the job's `text`, as far as its phrases; or NULL. */
Reading *reading_new(MwJob *job, guint64 seed, gboolean extending, GError **error);
void reading_free(Reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)

/* Takes in a token that is about the whole map: a size, levels, a theme or a title. */
gboolean reading_take(Reading *reading, Phrase *phrase, Token *token, GError **error);

/* phrase-notes.c */

/* Return the user's own words, which the reading owns. */
const char *reading_excerpt(const Reading *reading, int start, int end);
const char *token_words(const Reading *reading, const Token *token);
const char *phrase_words(const Reading *reading, const Phrase *phrase);

/* Notes what a phrase was taken to mean, and that `token` (which may be NULL) had a part in it. */
void phrase_means(Phrase *phrase, Token *token, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds a line to `added` or `unmet`. */
void note(JsonArray *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns a number from a token's range. */
int reading_draw(Reading *reading, const Token *number);

/* Fails, and names two parts of the text that cannot both hold. */
gboolean reading_contradict(const char *one, const char *other, const char *hint, GError **error);

/* report.c */

/* Fails if no phrase has a meaning. */
gboolean reading_check(const Reading *reading, GError **error);

void reading_report(const Reading *reading);

static inline Phrase *
phrase_at(const Reading *reading, int i)
{
    return &g_array_index(reading->phrases, Phrase, i);
}

/* Returns whether phrase `i` is of one of the classes. A text begins and ends with a full stop. */
static inline gboolean
phrase_is(const Reading *reading, int i, guint64 classes)
{
    gboolean inside = i >= 0 && i < (int)reading->phrases->len;

    return (ONE(inside ? phrase_at(reading, i)->class : W_STOP) & classes) != 0;
}

/* Returns the first index from `i` on, going by `step`, whose phrase is of none of the classes. */
static inline int
phrases_skip(const Reading *reading, int i, int step, guint64 classes)
{
    while (phrase_is(reading, i, classes & ~ONE(W_STOP)))
        i += step;
    return i;
}

/* Returns whether the phrase is "rooms" or "one of them", and names no kind. */
static inline gboolean
phrase_is_generic(const Phrase *phrase)
{
    return phrase->class == W_ROOM && (!phrase->head || g_str_equal(phrase->head->value, "room"));
}

/* phrases.c */

/* Groups the tokens into phrases, and finds what each negation covers. */
void phrases_find(Reading *reading);

/* places.c */

/* Finds the subject and the archetype. */
void places_choose(Reading *reading);

/* Returns a member of the entry in "places" for a token, or NULL. */
const char *place_says(const Token *token, const char *member);

/* Returns the kind of room or the feature that a noun stands for in a plan, or NULL. */
const char *token_kind(const Token *token);
const char *token_feature(const Token *token);

/* Returns whether `side`, which may be NULL, is neither a corner nor the center. */
gboolean is_compass_point(const char *side);

/* Returns whether two kinds of room are the same, or alike as a cell and a prison are. */
gboolean kinds_match(const char *one, const char *other);

/* Returns whether phrase `i` says where the map is, as in "under a castle" and "forest shrine". */
gboolean phrase_is_setting(const Reading *reading, int i);

/* Returns a member of an archetype's entry, or with `constraint` of its constraints, or of one that
 * it is like; or NULL. */
JsonNode *archetype_says(const char *archetype, const char *member, const char *constraint);

/* Returns the scale that the request's size or else the text asks for, or NULL. An exact size goes
 * into the reading. */
const char *places_scale(Reading *reading);

/* bind.c */

/* Makes the groups, constraints and links. */
gboolean bind_phrases(Reading *reading, GError **error);

/* groups.c */

/* Returns a new group, which the reading owns. */
Group *group_new(Reading *reading, Phrase *phrase, const char *kind, int count);

/* Returns what the report calls a group, which the reading owns. */
const char *group_label(const Reading *reading, const Group *group);

/* rooms.c */

/* Returns a number from the range `name` of `ranges`. */
int rooms_draw(Reading *reading, JsonObject *ranges, const char *name);

/* Returns the kind of a room of which the text says none. */
const char *rooms_plain(const Reading *reading);

/* Returns whether a party could well come in through a room, as it could not through a vault. */
gboolean group_suits_entrance(const Group *group);

/* Settles how many rooms there are, and the kinds of those that the text leaves open. */
gboolean rooms_settle(Reading *reading, GError **error);

/* levels.c */

/* Settles how many levels there are. */
gboolean levels_count(Reading *reading, GError **error);

/* Gives each room of the plan its level. */
gboolean levels_assign(Reading *reading, GError **error);

/* constraints.c */

/* Returns a new constraint, which the reading owns. `amount` is a word or NULL. */
Constraint *constraint_new(Reading *reading, Phrase *phrase, const char *feature,
                           const char *amount, int count);

/* Likewise for a noun with its count and negation; or NULL. */
Constraint *constraint_of_phrase(Reading *reading, Phrase *phrase, GError **error);

/* Likewise for the same constraint in another room. */
Constraint *constraint_copy(Reading *reading, const Constraint *constraint, Group *room);

/* Returns whether the text rules a feature out, in any room or in all. */
gboolean constraints_forbid(const Reading *reading, const char *feature);

/* Puts the constraints, and then the moods' dressing, into the plan. */
gboolean constraints_write(Reading *reading, GError **error);

/* plan.c */

/* Makes the plan of a text that asks for rooms. */
gboolean plan_write(Reading *reading, GError **error);

/* wing.c */

/* Adds to the plan where on `map` its rooms go. */
void wing_place(Reading *reading, const MwMap *map);

/* other-archetypes.c */

/* Generates the map of a text that asks for another archetype. */
gboolean generate_other_archetype(Reading *reading, MwMap *map, GError **error);
