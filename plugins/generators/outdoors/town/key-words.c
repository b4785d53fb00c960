/* The sentences of a town's key, none of which is said twice. */
#include "key-parts.h"

#include <string.h>

#define TRIES 4

static gpointer
load_words(gpointer unused G_GNUC_UNUSED)
{
    static const char *const paths[] = {"words/town/keepers.json", "words/town/places.json",
                                        "words/town/rumours.json", "words/town/story.json"};
    MwWords *words = mw_words_new();

    for (guint i = 0; i < G_N_ELEMENTS(paths); i++)
        mw_words_add_built_in(words, paths[i]);
    return words;
}

const MwWords *
key_words(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_words, NULL);
}

void
key_set_name(const Key *key, const char *variable, const char *name)
{
    g_autofree char *whole = strstr(name, " of ") && !g_str_has_prefix(name, "The ")
                                 ? g_strconcat("the ", name, NULL)
                                 : NULL;

    mw_grammar_set(key->grammar, variable, whole ? mw_grammar_keep(key->grammar, whole, -1) : name);
}

void
key_set_number(const Key *key, const char *variable, int number)
{
    char digits[16];

    g_snprintf(digits, sizeof digits, "%d", number);
    mw_grammar_set(key->grammar, variable, mw_grammar_keep(key->grammar, digits, -1));
    key->grammar->many = number != 1;
}

const char *
key_say(const Key *key, const char *prefix, const char *kind)
{
    g_autofree char *own = g_strconcat(prefix, ".", kind, NULL);
    g_autofree char *any = g_strconcat(prefix, ".any", NULL);
    const char *list = mw_grammar_has_unused(key->grammar, own) ? own : any;

    for (int i = 0; i < TRIES; i++) {
        const char *sentence = mw_grammar_sentence(key->grammar, list);

        if (g_hash_table_add(key->said, (gpointer)sentence))
            return sentence;
    }
    return "";
}

const char *
key_join(const Key *key, const char *first, const char *second)
{
    g_autofree char *both = g_strconcat(first, *first && *second ? " " : "", second, NULL);

    return mw_grammar_keep(key->grammar, both, -1);
}
