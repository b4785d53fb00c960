/* Makes text from lists of phrases that name each other, as in "The {adjective} {thing}".
 * docs/room-keys.md has the notation. Text that is returned lasts as long as the grammar. It may
 * change between releases. */
#pragma once

#include <mapwright/rng.h>
#include <mapwright/words.h>

G_BEGIN_DECLS

#define MW_GRAMMAR_BUCKETS 256

typedef struct {
    MwRng *rng;
    /* Which half of "{stands/stand}" is taken. */
    gboolean many;
    /* Any entry may come at any time. Otherwise those that have been used least come first. */
    gboolean repeats;

    /* Private. */
    const MwWords *words, *own;
    GArray *bindings;
    guint tops[MW_GRAMMAR_BUCKETS];
    GHashTable *uses;
    GStringChunk *strings;
    GString *out;
    gsize article;
    int steps;
} MwGrammar;

/* Returns a new grammar that borrows its arguments. `own`, which may be NULL, hide lists of `words`
 * and of their groups. */
MwGrammar *mw_grammar_new(const MwWords *words, const MwWords *own, MwRng *rng);
void mw_grammar_free(MwGrammar *grammar);

/* Has `{name}` give `value` as it stands, and makes the condition `[name]` true. With a NULL value
 * it does only that. Both strings are borrowed. */
void mw_grammar_set(MwGrammar *grammar, const char *name, const char *value);

/* Makes the condition `[name]` true if `holds`. */
void mw_grammar_flag(MwGrammar *grammar, const char *name, gboolean holds);

/* Expands a list once, and sets its name to the result, which it returns. */
const char *mw_grammar_fix(MwGrammar *grammar, const char *name);

/* Chooses a group of a list, whose lists then hide those of their names. `list` may be NULL.
 * Returns whether there was one. */
gboolean mw_grammar_adopt(MwGrammar *grammar, const MwWordList *list);

/* The second undoes what was set and adopted since the first. */
guint mw_grammar_mark(const MwGrammar *grammar);
void mw_grammar_forget(MwGrammar *grammar, guint mark);

/* Return the list NAME, or PREFIX.NAME; or NULL. The second's `name` may be NULL. */
const MwWordList *mw_grammar_list(const MwGrammar *grammar, const char *name);
const MwWordList *mw_grammar_list_for(const MwGrammar *grammar, const char *prefix,
                                      const char *name);

/* Returns whether a list has an entry that has not been used, and whose condition holds. */
gboolean mw_grammar_has_unused(MwGrammar *grammar, const char *name);

/* Counts all of a list as used but for one entry in each `shares`, so that grammars with different
 * values of `share` begin with different entries. */
void mw_grammar_share(MwGrammar *grammar, const char *name, guint share, guint shares);

/* Return the expansion of a list, or "" if there is none. The second begins with a capital. */
const char *mw_grammar_phrase(MwGrammar *grammar, const char *name);
const char *mw_grammar_sentence(MwGrammar *grammar, const char *name);

/* Returns the expansion of that entry of a list, counting round and round. */
const char *mw_grammar_nth(MwGrammar *grammar, const char *name, guint index);

/* Returns a copy of the first `length` bytes of `text`, or with -1 of all. */
const char *mw_grammar_keep(MwGrammar *grammar, const char *text, gssize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwGrammar, mw_grammar_free)

G_END_DECLS
