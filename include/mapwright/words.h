/* Named lists of phrases, as docs/room-keys.md describes them. grammar.h makes text of them. It
 * may change between releases. */
#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

typedef struct MwWordList MwWordList;

/* A phrase, or a group of lists that are chosen together. */
typedef struct {
    /* What stands between its square brackets, or in a group's `if`; or NULL. */
    const char *condition;
    /* NULL for a group. */
    const char *text;
    guint member_count;
    MwWordList *members;
} MwWordEntry;

struct MwWordList {
    const char *name;
    /* Its place among the lists, in the order that they were added. */
    guint order;
    /* At least 1. */
    guint count;
    MwWordEntry *entries;
};

typedef struct MwWords MwWords;

/* Returns new, empty words. */
MwWords *mw_words_new(void);
void mw_words_free(MwWords *words);

/* Copies in the lists of `source`, in place of any of the same names. Fails, with an error that
 * names the list, at one that is malformed. */
gboolean mw_words_add(MwWords *words, JsonObject *source, GError **error);

/* Likewise for a built-in file, given its path within data/. Returns `words`. */
MwWords *mw_words_add_built_in(MwWords *words, const char *path);

/* Adds all the lists of `other`, which must outlive `words`. */
void mw_words_include(MwWords *words, const MwWords *other);

/* Returns the list, which `words` own; or NULL. `words` may be NULL. */
const MwWordList *mw_words_find(const MwWords *words, const char *name);

/* Returns whether the first group of a list has a list of that name. */
gboolean mw_words_has_member(const MwWordList *list, const char *name);

/* Checks that `words` may be laid over `base`: a list holds phrases or groups as the one that it
 * replaces does, and each name in braces is a list of either, or is among `variables`, which end in
 * NULL. */
gboolean mw_words_check(const MwWords *words, const MwWords *base, const char *const *variables,
                        GError **error);

/* Returns the first of `stops` in `text` that is within no further braces, or else its end. */
const char *mw_words_skip_to(const char *text, const char *stops);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwWords, mw_words_free)

G_END_DECLS
