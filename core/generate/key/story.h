/* The premise of a place, with the words in which its rooms are stocked and keyed. */
#pragma once

#include <mapwright/grammar.h>

#include <mapwright/room-maker.h>

typedef struct {
    MwFloorPlan *plan;
    /* The premise is set in it, and is the same for all floors of a place. */
    MwGrammar *grammar;
    MwRng rng;
    /* People live or work here. */
    gboolean home;
    /* The floor is entered by stairs. */
    gboolean annex;
    const char *title, *text;
    /* Free for any use between calls. */
    GString *scratch;
    /* Private. */
    MwWords *own;
} MwStory;

/* Returns the new story of a plan, which goes on with that stream of the plan's seed. */
MwStory *mw_story_new(MwFloorPlan *plan, const char *stream);
void mw_story_free(MwStory *story);

/* Checks the `words`, which may be NULL, of a user's setting that is like the built-in `base`, or
 * with NULL like none. */
gboolean mw_story_check_words(JsonNode *words, const char *base, GError **error);

/* Sets `name` to a number in words. */
void mw_story_set_number(MwStory *story, const char *name, int number);

/* Sets `count`, and whether phrases are plural. */
void mw_story_set_count(MwStory *story, int count);

/* Sets `metal` and `emblem` for the key of the link with that index among the locked ones. */
void mw_story_set_key(MwStory *story, guint index);

/* Adopts the words for a room's kind, or for the nearest kind that has some. */
void mw_story_adopt_kind(MwStory *story, const MwPlanRoom *room);

/* Gives a find the name and the note of an entry "NAME: NOTE" of a list. */
void mw_story_describe(const MwStory *story, MwPlanFind *find, const char *list);

/* Returns the words for the prop with that noun, or else those for any prop. */
const MwWordList *mw_story_prop_words(const MwStory *story, const char *noun);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwStory, mw_story_free)
