#include "story.h"

#include "core/generate/words/english.h"
#include "core/generate/words/names.h"
#include "core/map/resource.h"

#include <mapwright/error.h>
#include <mapwright/json.h>

#include <gio/gio.h>
#include <string.h>

/* The words of a place that has no setting, or one that is like no other. */
#define PLAIN_SETTING "ruin"
#define MOST_SHARES 4
#define KEYS_TO_A_LEVEL 5

/* What the code sets, for phrases to use. */
static const char *const variables[] = {
    "a",           "count",   "it",   "wall",  "part",   "where",  "seating", "length",   "width",
    "first",       "second",  "rest", "exits", "ways",   "sides",  "mood",    "floor",    "metal",
    "emblem",      "name",    "note", "door",  "side",   "beyond", "key",     "key-room", "target",
    "target-name", "bearing", "lock", "place", "screen", "chief",  "member",  "members",  NULL};

/* Returns the static words of data/words/NAME.json, over those of the file that it is `like`, or
 * else over the names of places; or NULL if there is no such file. */
static const MwWords *
load_words(GHashTable *loaded, const char *name)
{
    MwWords *words = g_hash_table_lookup(loaded, name);

    if (words)
        return words;

    g_autofree char *path = g_strconcat("/mapwright/words/", name, ".json", NULL);
    g_autoptr(GError) error = NULL;

    if (!g_resources_get_info(path, 0, NULL, NULL, NULL))
        return NULL;

    g_autoptr(JsonObject) source = mw_resource_json(path + strlen("/mapwright/"));
    const char *like = mw_json_peek_string(source, "like");

    words = mw_words_new();
    mw_words_include(words, like ? load_words(loaded, like) : mw_place_words());
    if (!mw_words_add(words, source, &error))
        g_error("%s: %s", path, error->message);
    g_hash_table_insert(loaded, g_strdup(name), words);
    return words;
}

/* Returns the static words of a built-in setting, or NULL. `setting` may be NULL. */
static const MwWords *
built_in_words(const char *setting)
{
    static GMutex mutex;
    static GHashTable *loaded;

    if (!setting)
        return NULL;

    g_autofree char *name = g_strconcat("settings/", setting, NULL);

    g_mutex_lock(&mutex);
    if (!loaded)
        loaded = g_hash_table_new(g_str_hash, g_str_equal);

    const MwWords *words = load_words(loaded, name);

    g_mutex_unlock(&mutex);
    return words;
}

gboolean
mw_story_check_words(JsonNode *words, const char *base, GError **error)
{
    if (!words)
        return TRUE;
    if (!JSON_NODE_HOLDS_OBJECT(words))
        return mw_json_mismatch(error, "words", words, "an object of lists");

    g_autoptr(MwWords) own = mw_words_new();

    if (!mw_words_add(own, json_node_get_object(words), error) ||
        !mw_words_check(own, built_in_words(built_in_words(base) ? base : PLAIN_SETTING), variables,
                        error))
        return mw_fail_in(error, "words: ");
    return TRUE;
}

/* A plan without a setting that begins in a tavern is a tavern. */
static const char *
base_setting(const MwFloorPlan *plan)
{
    const char *name = plan->setting    ? plan->setting->name
                       : plan->entrance ? plan->entrance->type
                                        : NULL;

    if (plan->ruined)
        return "abandoned";
    return built_in_words(name) ? name : PLAIN_SETTING;
}

/* A name with a capital is somebody's own. */
static void
adopt_named(MwStory *story)
{
    const MwFloorPlan *plan = story->plan;
    MwGrammar *grammar = story->grammar;
    GString *text = story->scratch;

    if (plan->leader) {
        g_string_printf(text, "%s%s", g_ascii_islower(*plan->leader) ? "the " : "", plan->leader);
        mw_grammar_set(grammar, "chief", mw_grammar_keep(grammar, text->str, -1));
    }
    if (plan->follower) {
        mw_append_plural(g_string_truncate(text, 0), plan->follower);
        mw_grammar_set(grammar, "member", plan->follower);
        mw_grammar_set(grammar, "members", mw_grammar_keep(grammar, text->str, -1));
    }
    mw_grammar_adopt(grammar, mw_grammar_list(grammar, "named-faction"));
}

/* The keeper comes first, and so has one name under every setting. */
static void
choose_premise(MwStory *story)
{
    static const char *const groups[] = {"origin", "faction",   "rivals", "relic",
                                         "quest",  "household", "trouble"};
    static const char *const names[] = {"kin",    "founder", "village", "leader",
                                        "deputy", "patron",  "prize"};
    MwGrammar *grammar = story->grammar;
    gboolean is_named = !story->home && (story->plan->leader || story->plan->follower);

    mw_grammar_fix(grammar, "keeper");
    if (story->plan->keeper)
        mw_grammar_set(grammar, "keeper", story->plan->keeper);
    for (guint i = 0; i < G_N_ELEMENTS(groups); i++)
        if (is_named && g_str_equal(groups[i], "faction"))
            adopt_named(story);
        else if (!is_named || !g_str_equal(groups[i], "quest"))
            mw_grammar_adopt(grammar, mw_grammar_list(grammar, groups[i]));
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        mw_grammar_fix(grammar, names[i]);
    story->title = mw_grammar_sentence(grammar, "title");
    story->text = mw_grammar_sentence(grammar, "story");
}

/* The floors of a place are made apart, so each takes its own part of what a reader would notice
 * twice. */
static void
take_share(const MwStory *story, const char *list)
{
    const MwFloorPlan *plan = story->plan;
    int floors = plan->level + plan->levels_beyond;
    gboolean is_pair = story->home && floors <= 2;
    guint floor = is_pair ? story->annex : plan->level;

    mw_grammar_share(story->grammar, list, (guint)(plan->story_seed % MOST_SHARES) + floor,
                     is_pair ? 2 : MIN(floors, MOST_SHARES));
}

MwStory *
mw_story_new(MwFloorPlan *plan, const char *stream)
{
    static const char *const shared[] = {"detail",   "ambience", "oddity", "lore",
                                         "stranger", "treasure", "cache"};
    MwStory *story = g_new(MwStory, 1);
    const char *base = base_setting(plan);
    JsonObject *own =
        plan->setting && !plan->ruined ? mw_json_peek_object(plan->setting->source, "words") : NULL;

    *story =
        (MwStory){plan, .rng = mw_rng(plan->story_seed, "story"), .scratch = g_string_new(NULL)};
    /* They were checked when the setting was read. */
    if (own)
        mw_words_add(story->own = mw_words_new(), own, NULL);
    story->grammar = mw_grammar_new(built_in_words(base), story->own, &story->rng);
    story->home = mw_grammar_list(story->grammar, "household") != NULL;
    story->annex = plan->level > 1 || (mw_rect_contains(mw_plan_area(plan), plan->start) &&
                                       mw_plan_cell(plan, plan->start)->marks & MW_MARK_STAIRS);
    mw_grammar_set(story->grammar, base, NULL);
    mw_grammar_flag(story->grammar, "home", story->home);
    mw_grammar_flag(story->grammar, "goal", plan->goal || plan->leads_to_goal);
    choose_premise(story);
    mw_grammar_flag(story->grammar, "annex", story->annex);
    for (guint i = 0; i < G_N_ELEMENTS(shared); i++)
        take_share(story, shared[i]);
    story->rng = mw_rng(plan->seed, stream);
    return story;
}

void
mw_story_free(MwStory *story)
{
    mw_grammar_free(story->grammar);
    g_clear_pointer(&story->own, mw_words_free);
    g_string_free(story->scratch, TRUE);
    g_free(story);
}

void
mw_story_set_number(MwStory *story, const char *name, int number)
{
    mw_append_number(g_string_truncate(story->scratch, 0), number);
    mw_grammar_set(story->grammar, name, mw_grammar_keep(story->grammar, story->scratch->str, -1));
}

void
mw_story_set_count(MwStory *story, int count)
{
    mw_story_set_number(story, "count", count);
    story->grammar->many = count > 1;
}

/* The lengths of the two lists have no common factor, so some hundreds of keys all differ. */
void
mw_story_set_key(MwStory *story, guint index)
{
    MwRng rng = mw_rng(story->plan->story_seed, "keys");
    guint nth =
        (guint)mw_rng_range(&rng, 0, G_MAXINT16) + story->plan->level * KEYS_TO_A_LEVEL + index;

    mw_grammar_set(story->grammar, "metal", mw_grammar_nth(story->grammar, "metals", nth));
    mw_grammar_set(story->grammar, "emblem", mw_grammar_nth(story->grammar, "emblems", nth));
}

/* "flooded-crypt" has the words of "crypt", and "guard-post" of "guard". */
void
mw_story_adopt_kind(MwStory *story, const MwPlanRoom *room)
{
    const MwWordList *list = mw_grammar_list_for(story->grammar, "kind", room->type);

    if (!list && room->blueprint)
        list = mw_grammar_list_for(story->grammar, "kind", room->blueprint->like);
    if (!list && room->type) {
        g_auto(GStrv) parts = g_strsplit_set(room->type, "- ", -1);

        for (guint i = g_strv_length(parts); i-- > 0 && !list;)
            list = mw_grammar_list_for(story->grammar, "kind", parts[i]);
    }
    if (mw_grammar_adopt(story->grammar, list))
        take_share(story, "sense");
}

void
mw_story_describe(const MwStory *story, MwPlanFind *find, const char *list)
{
    const char *text = mw_grammar_sentence(story->grammar, list);
    const char *colon = strstr(text, ": ");
    GString *note = g_string_assign(story->scratch, colon ? colon + 2 : text);

    mw_capitalise(note, 0);
    find->name =
        *text ? g_string_chunk_insert_len(story->plan->strings, text, colon ? colon - text : -1)
              : NULL;
    find->note = colon ? mw_plan_keep(story->plan, note->str) : NULL;
}

const MwWordList *
mw_story_prop_words(const MwStory *story, const char *noun)
{
    const MwWordList *list = mw_grammar_list_for(story->grammar, "prop", noun);

    return list ? list : mw_grammar_list_for(story->grammar, "prop", "any");
}
