#include "names.h"

#include <mapwright/grammar.h>

static gpointer
load_lists(gpointer unused G_GNUC_UNUSED)
{
    return mw_words_add_built_in(mw_words_new(), "names.json");
}

const MwWords *
mw_place_words(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_lists, NULL);
}

char *
mw_place_name(const char *kind, MwRng *rng)
{
    g_autoptr(MwGrammar) grammar = mw_grammar_new(mw_place_words(), NULL, rng);

    grammar->repeats = TRUE;
    if (mw_grammar_list(grammar, kind))
        return g_strdup(mw_grammar_sentence(grammar, kind));

    char *name = g_strdelimit(g_strdup(kind), "-", ' ');

    name[0] = g_ascii_toupper(name[0]);
    return name;
}
