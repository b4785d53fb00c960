#include "name-forms.h"

#include <mapwright/rng.h>

#include <stdlib.h>
#include <string.h>

guint32
mw_name_sum(const char *text, gsize length)
{
    static guint32 values[256];
    static gsize filled;
    guint32 sum = 0;

    if (g_once_init_enter(&filled)) {
        MwRng rng = mw_rng(0, "letters");

        for (const char *letter = G_CSET_a_2_z G_CSET_DIGITS; *letter; letter++)
            values[(guchar)*letter] = values[(guchar)g_ascii_toupper(*letter)] =
                (guint32)mw_rng_next(&rng);
        g_once_init_leave(&filled, 1);
    }
    for (gsize i = 0; i < length; i++)
        sum += values[(guchar)text[i]];
    return sum;
}

guint
mw_name_slot_find(const MwNameSlot *slot, guint32 sum)
{
    guint low = 0;

    for (guint count = slot->count; count > 1; count -= count / 2)
        low += slot->parts[low + count / 2 - 1].sum < sum ? count / 2 : 0;
    return low + (slot->parts[low].sum < sum);
}

static int
compare_parts(const void *a, const void *b)
{
    const MwNamePart *first = a;
    const MwNamePart *second = b;

    if (first->sum != second->sum)
        return first->sum < second->sum ? -1 : 1;
    return strcmp(first->text, second->text);
}

/* Appends to `forms` one with a single slot of `texts`, unless there are none. */
static void
add_plain_form(GArray *forms, const char *const *texts, guint count, double weight)
{
    if (!count)
        return;

    MwNameSlot *slot = g_malloc(sizeof *slot + count * sizeof *slot->parts);
    MwNameForm form = {weight, 1, {slot}};

    slot->count = count;
    for (guint i = 0; i < count; i++) {
        guint length = strlen(texts[i]);

        slot->parts[i] = (MwNamePart){mw_name_sum(texts[i], length), length, texts[i]};
    }
    qsort(slot->parts, count, sizeof *slot->parts, compare_parts);
    g_array_append_val(forms, form);
}

static GArray *
new_forms(void)
{
    return g_array_new(FALSE, FALSE, sizeof(MwNameForm));
}

/* Frees `before`, and returns a new array of each of its forms followed by each of `after`. */
static GArray *
multiply(GArray *before, const GArray *after)
{
    GArray *forms = new_forms();

    for (guint i = 0; i < before->len * after->len; i++) {
        MwNameForm form = g_array_index(before, MwNameForm, i / after->len);
        const MwNameForm *more = &g_array_index(after, MwNameForm, i % after->len);

        g_assert(form.count + more->count <= MW_MOST_SLOTS);
        for (guint j = 0; j < more->count; j++)
            form.slots[form.count++] = more->slots[j];
        form.weight *= more->weight;
        g_array_append_val(forms, form);
    }
    g_array_unref(before);
    return forms;
}

/* Returns the forms of plain text, or of choices such as "Upper|Lower". */
static const GArray *
choice_forms(const char *text, gsize length, GHashTable *compiled)
{
    g_autofree char *key = g_strdup_printf("|%.*s", (int)length, text);
    GArray *forms = g_hash_table_lookup(compiled, key);

    if (!forms) {
        g_autofree char **choices = g_strsplit(key + 1, "|", -1);

        forms = new_forms();
        add_plain_form(forms, (const char *const *)choices, g_strv_length(choices), 1);
        g_hash_table_insert(compiled, g_steal_pointer(&key), forms);
    }
    return forms;
}

static void
add_phrase(GArray *forms, const MwWords *words, const char *text, double weight,
           GHashTable *compiled)
{
    GArray *product = g_array_append_vals(new_forms(), &(MwNameForm){weight}, 1);

    while (*text) {
        gboolean braced = *text == '{';
        gsize length = strcspn(text += braced, "{}");
        g_autofree char *piece = g_strndup(text, length);
        const GArray *next = braced && !strchr(piece, '|') ? mw_name_forms(words, piece, compiled)
                                                           : choice_forms(text, length, compiled);

        if (!next)
            g_error("a name has {%s}, but there is no such list", piece);
        product = multiply(product, next);
        text += length + braced;
    }
    g_array_append_vals(forms, product->data, product->len);
    g_array_unref(product);
}

static void
measure(MwNameForm *form, double total_weight)
{
    form->weight /= total_weight;
    form->widest = 0;
    form->fillings = 1;
    for (guint i = 1; i < form->count; i++)
        if (form->slots[i]->count > form->slots[form->widest]->count)
            form->widest = i;
    for (guint i = 0; i < form->count; i++)
        if (i != form->widest)
            form->fillings *= form->slots[i]->count;
}

const GArray *
mw_name_forms(const MwWords *words, const char *list, GHashTable *compiled)
{
    const MwWordList *source = mw_words_find(words, list);
    GArray *forms = g_hash_table_lookup(compiled, list);

    if (forms || !source)
        return forms;

    g_autofree const char **plain = g_new(const char *, source->count);
    guint plain_count = 0;
    double total = 0;

    forms = new_forms();
    for (guint i = 0; i < source->count; i++) {
        const MwWordEntry *entry = &source->entries[i];
        double weight = entry->condition ? g_ascii_strtod(entry->condition, NULL) : 1;

        if (entry->condition || strchr(entry->text, '{'))
            add_phrase(forms, words, entry->text, weight, compiled);
        else
            plain[plain_count++] = entry->text;
        total += weight;
    }
    add_plain_form(forms, plain, plain_count, plain_count);
    for (guint i = 0; i < forms->len; i++)
        measure(&g_array_index(forms, MwNameForm, i), total);
    g_hash_table_insert(compiled, g_strdup(list), forms);
    return forms;
}
