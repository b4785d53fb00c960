#include "core/generate/words/cultures.h"
#include "core/generate/words/namer.h"
#include "core/generate/words/spelling.h"
#include "core/map/resource.h"
#include "unit.h"

#define CULTURES 10
#define TRIGRAMS (32 * 32 * 32)

static MwNamer *
top_namer(const char *culture, guint64 seed)
{
    g_autoptr(JsonObject) options = json_object_new();

    json_object_set_string_member(options, "culture", culture);
    return mw_namer_for(options, seed, NULL);
}

/* Returns a new name, and fails if `taken` has it in any case of letters. */
static char *
take(MwNamer *namer, const char *kind, GHashTable *taken)
{
    char *name = mw_namer_next(namer, kind, NULL);

    if (!g_hash_table_add(taken, g_ascii_strdown(name, -1)))
        ck_abort_msg("\"%s\" is given twice", name);
    return name;
}

/* Every map has the same seed and culture, so only their shares keep them apart. Returns how many
 * names are qualified. */
static guint
name_tree(MwNamer *namer, int depth, guint parts, GHashTable *taken)
{
    static const char *const kinds[] = {"gate", "sea", "village", "person", "fish-market"};
    guint qualified = 0;

    for (guint i = 0; i < 10 * G_N_ELEMENTS(kinds); i++) {
        g_autofree char *name = take(namer, kinds[i % G_N_ELEMENTS(kinds)], taken);

        qualified += strchr(name, ',') != NULL;
    }
    for (guint i = 0; depth && i < 4; i++) {
        g_autoptr(JsonObject) options = json_object_new();
        g_autofree char *title = take(namer, "town", taken);

        mw_namer_portion(namer, 1, parts - i);
        mw_namer_hand_down(namer, NULL, options);

        g_autoptr(MwNamer) below = mw_namer_for(options, 1, title);

        if (depth == 1)
            mw_namer_keep_all(below);
        qualified += name_tree(below, depth - 1, parts, taken);
    }
    return qualified;
}

START_TEST(maps_never_share_a_name_however_small_their_shares)
{
    static const guint parts[] = {4, 300, G_MAXUINT};
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(MwNamer) namer = top_namer("english", 1);
    guint qualified = name_tree(namer, 2, parts[_i], taken);

    ck_assert_uint_eq(g_hash_table_size(taken), 21 * 50 + 20);
    ck_assert(_i ? qualified > 0 : qualified == 0);
}
END_TEST

START_TEST(a_top_map_that_runs_out_of_names_numbers_them)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(MwNamer) namer = top_namer("latin", 1);
    g_autofree char *last = NULL;

    for (int i = 0; i < 1000; i++) {
        g_free(last);
        last = take(namer, "world", taken);
    }
    ck_assert(g_str_has_suffix(last, " 1000"));
}
END_TEST

static void
check_list(int culture, const char *list)
{
    const GArray *forms = mw_culture_forms(culture, list);

    for (guint i = 0; i < forms->len; i++) {
        const MwNameForm *form = &g_array_index(forms, MwNameForm, i);

        for (guint j = 0; j < form->count; j++)
            for (guint k = 0; k < form->slots[j]->count; k++)
                if (strpbrk(form->slots[j]->parts[k].text, "," G_CSET_DIGITS))
                    ck_abort_msg("%s has \"%s\"", list, form->slots[j]->parts[k].text);
    }
}

/* Qualified names differ from all others by their commas and digits. */
START_TEST(every_list_compiles_and_has_no_comma_or_digit)
{
    g_autofree char *own = g_strdup_printf("cultures/%s.json", mw_cultures()[_i]);
    const char *const paths[] = {"names.json", "cultures/common.json", own};

    for (guint i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(JsonObject) file = mw_resource_json(paths[i]);
        g_autoptr(GList) keys =
            json_object_get_members(i ? mw_json_peek_object(file, "lists") : file);

        for (const GList *key = keys; key; key = key->next) {
            g_auto(GStrv) lists = g_strsplit(key->data, ", ", -1);

            check_list(_i, lists[0]);
        }
    }
}
END_TEST

/* Adds a name's runs of three letters to `counts`, if it is to `learn`. Returns how many of them
 * were there already. */
static int
match_trigrams(guint8 *counts, const char *name, gboolean learn)
{
    guint trigram = 0;
    int matches = 0;

    for (gsize i = 0; i <= strlen(name); i++) {
        trigram = (trigram * 32 + ((guchar)name[i] & 31U)) % TRIGRAMS;
        matches += counts[trigram];
        counts[trigram] |= learn;
    }
    return matches;
}

START_TEST(a_towns_culture_can_be_told_from_the_letters_of_its_name)
{
    static guint8 known[CULTURES][TRIGRAMS];
    const int samples = 200;
    int right[CULTURES] = {0};

    ck_assert_uint_eq(g_strv_length((char **)mw_cultures()), CULTURES);
    for (int i = 0; i < 2 * CULTURES; i++) {
        g_autoptr(MwNamer) namer = top_namer(mw_cultures()[i % CULTURES], i);
        gboolean learn = i < CULTURES;

        mw_namer_keep_all(namer);
        for (int j = 0; j < samples; j++) {
            g_autofree char *name = mw_namer_next(namer, "town", NULL);
            int own = match_trigrams(known[i % CULTURES], name, learn);
            gboolean is_best = !learn;

            for (int other = 0; other < CULTURES && is_best; other++)
                is_best = other == i % CULTURES || match_trigrams(known[other], name, FALSE) < own;
            right[i % CULTURES] += is_best;
        }
    }
    for (int i = 0; i < CULTURES; i++)
        ck_assert_msg(right[i] >= samples * 9 / 10, "%s: %d", mw_cultures()[i], right[i]);
}
END_TEST

START_TEST(what_reads_badly_is_refused)
{
    static const char *const cases[][3] = {
        {"Wren", "Combe", "Wrencombe"},
        {"Ash", "ham"},
        {"Well", "well"},
        {"Birch", "stead"},
        {"Black", "pool"},
        {"Bol", "lock"},
        {"Weathering", "borough"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        MwNamePart parts[2];
        char name[MW_LONGEST_NAME + 1];

        for (int j = 0; j < 2; j++) {
            guint length = strlen(cases[i][j]);

            parts[j] = (MwNamePart){mw_name_sum(cases[i][j], length), length, cases[i][j]};
        }

        gboolean is_fit = mw_spell_name((const MwNamePart *[]){parts, parts + 1}, 2, name);

        ck_assert_pstr_eq(is_fit ? name : NULL, cases[i][2]);
    }
}
END_TEST

void
add_names_tests(TCase *tests)
{
    tcase_add_loop_test(tests, maps_never_share_a_name_however_small_their_shares, 0, 3);
    tcase_add_test(tests, a_top_map_that_runs_out_of_names_numbers_them);
    tcase_add_loop_test(tests, every_list_compiles_and_has_no_comma_or_digit, 0, CULTURES);
    tcase_add_test(tests, a_towns_culture_can_be_told_from_the_letters_of_its_name);
    tcase_add_test(tests, what_reads_badly_is_refused);
}
