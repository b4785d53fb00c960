/* The words and meanings of data/vocabulary. */
#include "words.h"

#include <string.h>

/* clang-format off */
static const char *const class_names[W_CLASSES] = {
    [W_THING] = "thing", "room", "feature", "place", "trait", "lacking", "mood", "theme", "empty",
    "size", [W_LEVELS] = "levels", "side", "far", "start", "on-level", "number", "amount", "a",
    "the", "more", "each", "part", "total", "times", "ordinal", "nth", "rank", "level", "bound",
    "feet", [W_RELATION] = "relation", "not", "filler", "plural", "measure", "suffix", "after",
    "to", "by", "except", "but", "and", "or", "with", "is", "in", "at", "of", "de", "it",
    "everywhere", "called",
};
/* clang-format on */

GHashTable *
vocabulary_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
}

/* Returns the new key of an English noun's plural: "cells", "pits of lava", "galleries". */
static char *
plural_of(const char *key)
{
    const char *of = strstr(key, " of ");
    g_autofree char *noun = of ? g_strndup(key, of - key) : g_strdup(key);
    gsize last = strlen(noun) - 1;
    const char *ending = "s";

    if (strchr("sxz", noun[last]) || g_str_has_suffix(noun, "ch") || g_str_has_suffix(noun, "sh"))
        ending = "es";
    if (last && noun[last] == 'y' && !strchr("aeiou", noun[last - 1])) {
        noun[last] = 'i';
        ending = "es";
    }
    return g_strconcat(noun, ending, of, NULL);
}

static GArray *
spell(const GArray *senses, const char *word, gboolean plural)
{
    GArray *copy = g_array_copy((GArray *)senses);

    for (guint i = 0; i < copy->len; i++) {
        token_at(copy, i)->lemma = word;
        token_at(copy, i)->plural = plural;
    }
    return copy;
}

void
vocabulary_add(GHashTable *words, const char *word, const GArray *senses)
{
    g_autoptr(GArray) atoms = atoms_split(word);
    char *key = atoms_key(atoms, 0, atoms->len);

    if (token_is(senses, senses->len - 1, NOUNS | ONE(W_THING) | ONE(W_LEVEL)) &&
        g_array_index(atoms, Atom, atoms->len - 1).type == ATOM_WORD) {
        g_autofree char *plural = plural_of(key);

        if (!g_hash_table_contains(words, plural))
            g_hash_table_insert(words, g_steal_pointer(&plural), spell(senses, word, TRUE));
    }
    g_hash_table_insert(words, key, spell(senses, word, token_is(senses, 0, ONE(W_PLURAL))));
}

/* Returns the new tokens of "CLASS [VALUE [AMOUNT]] + ...". */
static GArray *
parse_senses(const char *text)
{
    GArray *senses = g_array_new(FALSE, FALSE, sizeof(Token));
    g_auto(GStrv) parts = g_strsplit(text, " + ", -1);

    for (char **part = parts; *part; part++) {
        g_auto(GStrv) fields = g_strsplit(*part, " ", 3);
        Token token = {.value = g_intern_string(fields[1])};

        while (g_strcmp0(class_names[token.class], fields[0]) != 0)
            if (++token.class == W_CLASSES)
                g_error("vocabulary: \"%s\" is not a class of word", fields[0]);
        if (fields[1]) {
            token.amount = g_intern_string(fields[2]);
            token.low = token.high = g_ascii_strtoll(fields[1], NULL, 10);
        }
        g_array_append_val(senses, token);
    }
    return senses;
}

typedef struct {
    GHashTable *words;
    /* For suggestions, in the files' order. */
    GPtrArray *nouns;
    GStringChunk *lemmas;
} BuiltIn;

static void
load_language(BuiltIn *built_in, const char *name)
{
    g_auto(GStrv) entries = vocabulary_entries(name);

    for (char **entry = entries; *entry; entry++) {
        g_auto(GStrv) halves = g_strsplit(*entry, ": ", 2);
        g_auto(GStrv) words = g_strsplit(halves[1], ", ", -1);
        g_autoptr(GArray) senses = parse_senses(halves[0]);

        for (char **word = words; *word; word++) {
            const char *lemma = g_string_chunk_insert_const(built_in->lemmas, *word);

            vocabulary_add(built_in->words, lemma, senses);
            if (token_is(senses, senses->len - 1, NOUNS) && g_str_is_ascii(*word))
                g_ptr_array_add(built_in->nouns, (gpointer)lemma);
        }
    }
}

static gpointer
load_words(gpointer unused G_GNUC_UNUSED)
{
    static BuiltIn built_in;

    built_in = (BuiltIn){vocabulary_new(), g_ptr_array_new(), g_string_chunk_new(4096)};
    load_language(&built_in, "en.txt");
    load_language(&built_in, "zh.txt");
    return &built_in;
}

static const BuiltIn *
built_in(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_words, NULL);
}

const GArray *
vocabulary_find(GHashTable *own, const char *key)
{
    const GArray *senses = own ? g_hash_table_lookup(own, key) : NULL;

    return senses ? senses : g_hash_table_lookup(built_in()->words, key);
}

char *
vocabulary_suggest(const char *word)
{
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    const GPtrArray *nouns = built_in()->nouns;

    /* Among so many words, anything short is near one, and so is anything with another initial. */
    for (guint i = 0; i < nouns->len && strlen(word) > 5 && g_str_is_ascii(word); i++)
        if (*(const char *)nouns->pdata[i] == g_ascii_tolower(*word))
            g_ptr_array_add(alike, nouns->pdata[i]);
    return mw_text_suggest(word, alike);
}

static gpointer
load_meanings(gpointer unused G_GNUC_UNUSED)
{
    g_autoptr(GBytes) bytes = vocabulary_file("meanings.json");
    g_autoptr(GError) error = NULL;
    JsonObject *meanings = mw_json_parse_file(bytes, NULL, NULL, &error);

    if (!meanings)
        g_error("meanings.json: %s", error->message);
    return meanings;
}

JsonObject *
meaning(const char *table, const char *id)
{
    static GOnce once = G_ONCE_INIT;
    JsonObject *all = g_once(&once, load_meanings, NULL);

    return table ? mw_json_peek_object(mw_json_peek_object(all, table), id ? id : "") : all;
}

gboolean
list_has(JsonArray *list, const char *id)
{
    for (guint i = 0; i < mw_json_length(list); i++)
        if (g_strcmp0(json_array_get_string_element(list, i), id) == 0)
            return TRUE;
    return FALSE;
}
