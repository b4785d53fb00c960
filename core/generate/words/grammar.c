#include "english.h"

#include <mapwright/grammar.h>

#include <string.h>

/* These stop a list that names itself. */
#define DEEPEST 16
#define MOST_STEPS 300
#define LONGEST_TEXT 2000
#define LONGEST_NAME 128
#define USUAL_BINDINGS 128

/* A variable has a `value`, a list of an adopted group a `list`, and a flag neither. */
typedef struct {
    guint bucket;
    /* The index, plus one, of the binding below it in its bucket; or 0. */
    guint below;
    gsize length;
    const char *name, *value;
    const MwWordList *list;
} Binding;

MwGrammar *
mw_grammar_new(const MwWords *words, const MwWords *own, MwRng *rng)
{
    MwGrammar *grammar = g_new(MwGrammar, 1);

    *grammar =
        (MwGrammar){rng,
                    .words = words,
                    .own = own,
                    .bindings = g_array_sized_new(FALSE, FALSE, sizeof(Binding), USUAL_BINDINGS),
                    .uses = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                    .strings = g_string_chunk_new(1000),
                    .out = g_string_new(NULL)};
    return grammar;
}

void
mw_grammar_free(MwGrammar *grammar)
{
    g_array_unref(grammar->bindings);
    g_hash_table_unref(grammar->uses);
    g_string_chunk_free(grammar->strings);
    g_string_free(grammar->out, TRUE);
    g_free(grammar);
}

static guint
bucket_of(const char *name, gsize length)
{
    return length ? (guint)(length * 31 + (guchar)name[0] * 7 + (guchar)name[length - 1]) %
                        MW_GRAMMAR_BUCKETS
                  : 0;
}

static void
bind(MwGrammar *grammar, const char *name, const char *value, const MwWordList *list)
{
    gsize length = strlen(name);
    guint bucket = bucket_of(name, length);
    Binding binding = {bucket, grammar->tops[bucket], length, name, value, list};

    g_array_append_val(grammar->bindings, binding);
    grammar->tops[bucket] = grammar->bindings->len;
}

static const Binding *
find_binding(const MwGrammar *grammar, const char *name, gsize length, gboolean flags_too)
{
    for (guint at = grammar->tops[bucket_of(name, length)]; at;) {
        const Binding *binding = &g_array_index(grammar->bindings, Binding, at - 1);

        if (binding->length == length && (flags_too || binding->value || binding->list) &&
            memcmp(binding->name, name, length) == 0)
            return binding;
        at = binding->below;
    }
    return NULL;
}

void
mw_grammar_set(MwGrammar *grammar, const char *name, const char *value)
{
    bind(grammar, name, value, NULL);
}

void
mw_grammar_flag(MwGrammar *grammar, const char *name, gboolean holds)
{
    if (holds)
        bind(grammar, name, NULL, NULL);
}

guint
mw_grammar_mark(const MwGrammar *grammar)
{
    return grammar->bindings->len;
}

void
mw_grammar_forget(MwGrammar *grammar, guint mark)
{
    for (guint i = grammar->bindings->len; i-- > mark;) {
        const Binding *binding = &g_array_index(grammar->bindings, Binding, i);

        grammar->tops[binding->bucket] = binding->below;
    }
    g_array_set_size(grammar->bindings, mark);
}

static const MwWordList *
find_unbound(const MwGrammar *grammar, const char *name)
{
    const MwWordList *own = mw_words_find(grammar->own, name);

    return own ? own : mw_words_find(grammar->words, name);
}

const MwWordList *
mw_grammar_list(const MwGrammar *grammar, const char *name)
{
    const Binding *binding = find_binding(grammar, name, strlen(name), FALSE);

    return binding ? binding->list : find_unbound(grammar, name);
}

const MwWordList *
mw_grammar_list_for(const MwGrammar *grammar, const char *prefix, const char *name)
{
    char whole[LONGEST_NAME];

    if (!name || strlen(prefix) + 1 + strlen(name) >= sizeof whole)
        return NULL;
    g_stpcpy(g_stpcpy(g_stpcpy(whole, prefix), "."), name);
    return find_unbound(grammar, whole);
}

/* "a|b, !c" holds if a or b is set, and c is not. */
static gboolean
holds(const MwGrammar *grammar, const char *condition)
{
    gboolean any = FALSE;

    for (const char *at = condition; at; at++) {
        while (*at == ' ')
            at++;

        gboolean negated = *at == '!';
        const char *name = at += negated;

        while (*at && *at != '|' && *at != ',')
            at++;
        any = any || (find_binding(grammar, name, at - name, TRUE) == NULL) == negated;
        if (*at == '|')
            continue;
        if (!any || !*at)
            return any;
        any = FALSE;
    }
    return TRUE;
}

static guint *
uses_of(MwGrammar *grammar, const MwWordList *list)
{
    guint *uses = g_hash_table_lookup(grammar->uses, list);

    if (!uses)
        g_hash_table_insert(grammar->uses, (gpointer)list, uses = g_new0(guint, list->count));
    return uses;
}

/* Returns NULL if no entry's condition holds. */
static const MwWordEntry *
choose(MwGrammar *grammar, const MwWordList *list)
{
    guint at = mw_rng_range(grammar->rng, 1, (int)list->count) - 1;

    if (grammar->repeats || list->count == 1)
        return holds(grammar, list->entries[at].condition) ? &list->entries[at] : NULL;

    guint *uses = uses_of(grammar, list);
    const MwWordEntry *best = NULL;
    guint least = G_MAXUINT;
    int equals = 0;

    for (guint i = 0; i < list->count; i++) {
        const MwWordEntry *entry = &list->entries[at];

        if (uses[at] <= least && holds(grammar, entry->condition)) {
            equals = uses[at] < least ? 1 : equals + 1;
            least = uses[at];
            /* Among equals, the entry after a run of unfit ones gets no more than its share. */
            if (equals == 1 || mw_rng_chance(grammar->rng, 1, equals))
                best = entry;
            if (!least && !i)
                break;
        }
        at = at + 1 < list->count ? at + 1 : 0;
    }
    if (best)
        uses[best - list->entries]++;
    return best;
}

gboolean
mw_grammar_has_unused(MwGrammar *grammar, const char *name)
{
    const MwWordList *list = mw_grammar_list(grammar, name);
    const guint *uses = list ? g_hash_table_lookup(grammar->uses, list) : NULL;

    for (guint i = 0; list && i < list->count; i++)
        if (!(uses && uses[i]) && holds(grammar, list->entries[i].condition))
            return TRUE;
    return FALSE;
}

void
mw_grammar_share(MwGrammar *grammar, const char *name, guint share, guint shares)
{
    const MwWordList *list = shares > 1 ? mw_grammar_list(grammar, name) : NULL;
    guint *uses = list ? uses_of(grammar, list) : NULL;

    for (guint i = 0; list && i < list->count; i++)
        if (i % shares != share % shares)
            uses[i] = MAX(uses[i], 1);
}

gboolean
mw_grammar_adopt(MwGrammar *grammar, const MwWordList *list)
{
    const MwWordEntry *group = list ? choose(grammar, list) : NULL;
    gboolean is_own = group && mw_words_find(grammar->own, list->name) == list;

    for (guint i = 0; group && i < group->member_count; i++)
        if (is_own || !mw_words_find(grammar->own, group->members[i].name))
            bind(grammar, group->members[i].name, NULL, &group->members[i]);
    return group != NULL;
}

/* Closes up the gap that an empty phrase leaves, and settles a waiting "a". */
static void
append_text(MwGrammar *grammar, const char *text, gsize length)
{
    GString *out = grammar->out;
    gboolean after_space = !out->len || out->str[out->len - 1] == ' ';

    if (length && after_space && *text == ' ') {
        text++;
        length--;
    }
    if (!length || out->len > LONGEST_TEXT)
        return;
    if (out->len && after_space && (*text == ',' || *text == '.' || *text == ';'))
        g_string_truncate(out, out->len - 1);
    if (grammar->article && (*text != ' ' || length > 1)) {
        if (mw_takes_an(text + (*text == ' ')))
            g_string_insert_c(out, grammar->article, 'n');
        grammar->article = 0;
    }
    g_string_append_len(out, text, length);
}

static void expand(MwGrammar *grammar, const char *text, const char *end, int depth);

static void
expand_entry(MwGrammar *grammar, const MwWordEntry *entry, int depth)
{
    if (entry && entry->text)
        expand(grammar, entry->text, entry->text + strlen(entry->text), depth);
}

static void
expand_name(MwGrammar *grammar, const char *name, gsize length, int depth)
{
    if (length == 1 && *name == 'a') {
        append_text(grammar, "a", 1);
        grammar->article = grammar->out->len;
        return;
    }

    const Binding *binding = find_binding(grammar, name, length, FALSE);
    const MwWordList *list = binding ? binding->list : NULL;
    char whole[LONGEST_NAME];

    if (binding && binding->value) {
        append_text(grammar, binding->value, strlen(binding->value));
    } else if (!binding && length < sizeof whole) {
        memcpy(whole, name, length);
        whole[length] = '\0';
        list = find_unbound(grammar, whole);
    }
    if (list)
        expand_entry(grammar, choose(grammar, list), depth);
}

/* `text` follows an opening brace. Returns the closing one. */
static const char *
expand_braces(MwGrammar *grammar, const char *text, int depth)
{
    const char *stop = mw_words_skip_to(text, "|}");
    int options = 1;

    for (; *stop == '|'; options++)
        stop = mw_words_skip_to(stop + 1, "|}");
    if (depth > DEEPEST || ++grammar->steps > MOST_STEPS)
        return stop;
    if (options > 1) {
        for (int skipped = mw_rng_range(grammar->rng, 0, options - 1); skipped > 0; skipped--)
            text = mw_words_skip_to(text, "|") + 1;
        expand(grammar, text, mw_words_skip_to(text, "|}"), depth);
        return stop;
    }

    const char *slash = mw_words_skip_to(text, "/}");

    if (slash == stop)
        expand_name(grammar, text, stop - text, depth);
    else
        expand(grammar, grammar->many ? slash + 1 : text, grammar->many ? stop : slash, depth);
    return stop;
}

static void
expand(MwGrammar *grammar, const char *text, const char *end, int depth)
{
    GString *out = grammar->out;

    for (const char *open; (open = memchr(text, '{', end - text));) {
        append_text(grammar, text, open - text);

        gsize start = out->len;
        gboolean begins = start > 1 && out->str[start - 2] == '.' && out->str[start - 1] == ' ';

        text = expand_braces(grammar, open + 1, depth + 1) + 1;
        if (begins && start < out->len)
            mw_capitalise(out, start);
    }
    append_text(grammar, text, end - text);
}

const char *
mw_grammar_keep(MwGrammar *grammar, const char *text, gssize length)
{
    return g_string_chunk_insert_len(grammar->strings, text, length);
}

static void
begin_text(MwGrammar *grammar)
{
    g_string_truncate(grammar->out, 0);
    grammar->article = 0;
    grammar->steps = 0;
}

static const char *
finish_text(MwGrammar *grammar)
{
    const GString *out = grammar->out;

    return mw_grammar_keep(grammar, out->str,
                           out->len - (out->len && out->str[out->len - 1] == ' '));
}

const char *
mw_grammar_phrase(MwGrammar *grammar, const char *name)
{
    begin_text(grammar);
    expand_name(grammar, name, strlen(name), 0);
    return finish_text(grammar);
}

const char *
mw_grammar_sentence(MwGrammar *grammar, const char *name)
{
    begin_text(grammar);
    expand_name(grammar, name, strlen(name), 0);
    mw_capitalise(grammar->out, 0);
    return finish_text(grammar);
}

const char *
mw_grammar_nth(MwGrammar *grammar, const char *name, guint index)
{
    const MwWordList *list = mw_grammar_list(grammar, name);

    begin_text(grammar);
    if (list)
        expand_entry(grammar, &list->entries[index % list->count], 0);
    return finish_text(grammar);
}

const char *
mw_grammar_fix(MwGrammar *grammar, const char *name)
{
    const char *value = mw_grammar_phrase(grammar, name);

    mw_grammar_set(grammar, name, value);
    return value;
}
