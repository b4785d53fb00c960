/* Every name has a sum, which follows from its letters alone, and the sums lie on a circle of 2^32.
 * A map's share is an arc of that circle, cut from its parent's. It uses only names whose sums lie
 * in its own part of the arc, so no two maps spell one name, whatever its kind, culture or parts.
 *
 * Sums add, so such a name is found quickly: all its parts but one are drawn, and the last is
 * looked up by the sum that is missing. */
#include "namer.h"

#include "cultures.h"
#include "spelling.h"

#include <string.h>

/* A map keeps one part in so many of its share, and may hand down the rest. */
#define KEPT 4
#define USUAL_PORTION 16
/* For one name: the forms that are tried, the first of which avoid parts that were used lately. */
#define FORMS_TRIED 16
#define FORMS_TRIED_FRESH 5
#define FILLINGS_TRIED 32
/* After so many searches in a row have failed, a kind's share is spent. */
#define MOST_FAILURES 4
/* A form that fails is so many times less likely to be tried, until it next succeeds. */
#define SETBACK 8
#define RECENT_BITS 11
/* A slot with fewer parts holds words such as "Street", which may come again at once. */
#define FEWEST_VARIED 10

typedef struct {
    guint32 from, size;
} Arc;

/* One kind of name in one culture. */
typedef struct {
    const GArray *forms;
    double *weights;
    /* For a kind that has no list: what follows a family's name, such as " Tannery". */
    char *ending;
    guint failures;
} Kind;

struct MwNamer {
    MwRng rng;
    int culture;
    /* The second, which is what is left to hand down, follows the first. */
    Arc own, spare;
    guint part, whole;
    /* What sets its names apart once its share is spent: the title of a map that was handed one. */
    char *home;
    /* Sets of the sums of the names that it has given, plain and with `home`. */
    GHashTable *given, *given_at_home;
    /* Of Kind, by the culture's index as a letter and then the kind. */
    GHashTable *kinds;
    /* How many names it has given, and that count when a part was last used, by the part's sum. */
    guint count;
    guint last_used[1 << RECENT_BITS];
};

const MwOption mw_naming_fields[] = {
    {"from", MW_OPTION_INT, .required = TRUE, .max = G_MAXUINT32},
    {"size", MW_OPTION_INT, .required = TRUE, .max = G_MAXUINT32},
    {0},
};

static void
kind_free(gpointer data)
{
    Kind *kind = data;

    g_free(kind->weights);
    g_free(kind->ending);
    g_free(kind);
}

/* Returns the land tile, or "coast", that the options of a map imply. */
static const char *
ground_of(JsonObject *options)
{
    static const char *const environs[][2] = {{"grassland", "grass"}, {"tundra", "snow"}};
    const char *ground = mw_json_peek_string(options, "ground");
    const char *biome = mw_json_peek_string(options, "biome");
    const char *setting = mw_json_peek_string(options, "environ");

    if (ground && !g_str_equal(ground, "grass"))
        return ground;
    if (biome && !g_str_equal(biome, "none"))
        return biome;
    for (guint i = 0; i < G_N_ELEMENTS(environs); i++)
        if (g_strcmp0(setting, environs[i][0]) == 0)
            return environs[i][1];
    return setting && !ground ? setting : "grass";
}

MwNamer *
mw_namer_for(JsonObject *options, guint64 seed, const char *title)
{
    MwNamer *namer = g_rc_box_new0(MwNamer);
    JsonObject *share = mw_json_peek_object(options, "naming");
    const char *culture = mw_json_peek_string(options, "culture");
    MwRng culture_rng = mw_rng(seed, "culture");

    namer->rng = mw_rng(seed, "names");

    guint32 from = mw_json_peek_int(share, "from", (guint32)mw_rng_next(&namer->rng));
    guint32 size = mw_json_peek_int(share, "size", G_MAXUINT32);

    if (mw_culture_index(culture) < 0)
        culture = mw_culture_choose(ground_of(options), &culture_rng);
    namer->culture = mw_culture_index(culture);
    namer->own = (Arc){from, size / KEPT};
    namer->spare = (Arc){from + size / KEPT, size - size / KEPT};
    namer->home = share ? g_strdup(title) : NULL;
    namer->given = g_hash_table_new(NULL, NULL);
    namer->given_at_home = g_hash_table_new(NULL, NULL);
    namer->kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, kind_free);
    if (title)
        g_hash_table_add(namer->given, GUINT_TO_POINTER(mw_name_sum(title, strlen(title))));
    return namer;
}

MwNamer *
mw_namer_ref(MwNamer *namer)
{
    return g_rc_box_acquire(namer);
}

static void
namer_clear(gpointer data)
{
    MwNamer *namer = data;

    g_free(namer->home);
    g_hash_table_unref(namer->given);
    g_hash_table_unref(namer->given_at_home);
    g_hash_table_unref(namer->kinds);
}

void
mw_namer_unref(MwNamer *namer)
{
    g_rc_box_release_full(namer, namer_clear);
}

const char *
mw_namer_culture(const MwNamer *namer)
{
    return mw_culture_ids[namer->culture];
}

void
mw_namer_portion(MwNamer *namer, guint part, guint whole)
{
    namer->part = MIN(part, whole);
    namer->whole = whole;
}

void
mw_namer_hand_down(MwNamer *namer, const char *culture, JsonObject *site_options)
{
    guint32 size = namer->whole ? (guint64)namer->spare.size * namer->part / namer->whole
                                : namer->spare.size / USUAL_PORTION;
    JsonObject *share = mw_json_add_object(site_options, "naming");

    /* From the far end, so that what is left still follows the map's own arc. */
    namer->spare.size -= size;
    namer->whole = 0;
    json_object_set_int_member(share, "from", (guint32)(namer->spare.from + namer->spare.size));
    json_object_set_int_member(share, "size", size);
    json_object_set_string_member(site_options, "culture",
                                  culture ? culture : mw_namer_culture(namer));
}

void
mw_namer_keep_all(MwNamer *namer)
{
    namer->own.size += namer->spare.size;
    namer->spare.size = 0;
}

/* A name that is being looked for. */
typedef struct {
    MwNamer *namer;
    Arc arc;
    GHashTable *given;
    gboolean fresh;
    const MwNamePart *parts[MW_MOST_SLOTS];
    char text[MW_LONGEST_NAME + 1];
} Search;

static guint
draw_below(MwNamer *namer, guint count)
{
    return count > 1 ? (mw_rng_next(&namer->rng) >> 32) * count >> 32 : 0;
}

static guint
draw_form(MwNamer *namer, const Kind *kind)
{
    double total = 0;
    guint index = 0;

    for (guint i = 0; i < kind->forms->len; i++)
        total += kind->weights[i];

    double left = total * draw_below(namer, G_MAXINT32) / G_MAXINT32;

    while (index + 1 < kind->forms->len && (left -= kind->weights[index]) >= 0)
        index++;
    return index;
}

static void
reset_weights(Kind *kind)
{
    for (guint i = 0; i < kind->forms->len; i++)
        kind->weights[i] = g_array_index(kind->forms, MwNameForm, i).weight;
}

static guint *
last_use(MwNamer *namer, const MwNamePart *part)
{
    return &namer->last_used[part->sum >> (32 - RECENT_BITS)];
}

static gboolean
has_recent_part(const Search *search, const MwNameForm *form)
{
    for (guint i = 0; i < form->count; i++) {
        guint used = *last_use(search->namer, search->parts[i]);
        guint choices = form->slots[i]->count;

        if (used && choices >= FEWEST_VARIED && search->namer->count - used < choices / 3)
            return TRUE;
    }
    return FALSE;
}

/* Returns one of the parts whose sums lie in `arc`, or NULL. */
static const MwNamePart *
draw_part_within(MwNamer *namer, const MwNameSlot *slot, Arc arc)
{
    guint first = mw_name_slot_find(slot, arc.from);

    if (slot->parts[first < slot->count ? first : 0].sum - arc.from >= arc.size)
        return NULL;

    guint32 end = arc.from + arc.size;
    guint past = mw_name_slot_find(slot, end) + (end < arc.from ? slot->count : 0);

    return &slot->parts[(first + draw_below(namer, past - first)) % slot->count];
}

static gboolean
fill_form(Search *search, const MwNameForm *form, guint32 sum)
{
    MwNamer *namer = search->namer;

    for (guint i = 0; i < form->count; i++) {
        if (i == form->widest)
            continue;
        search->parts[i] = &form->slots[i]->parts[draw_below(namer, form->slots[i]->count)];
        sum += search->parts[i]->sum;
    }

    const MwNamePart *last = draw_part_within(namer, form->slots[form->widest],
                                              (Arc){search->arc.from - sum, search->arc.size});

    if (!last)
        return FALSE;
    search->parts[form->widest] = last;
    sum += last->sum;
    if ((search->fresh && has_recent_part(search, form)) ||
        g_hash_table_contains(search->given, GUINT_TO_POINTER(sum)) ||
        !mw_spell_name(search->parts, form->count, search->text))
        return FALSE;
    g_hash_table_add(search->given, GUINT_TO_POINTER(sum));
    for (guint i = 0; i < form->count; i++)
        *last_use(namer, search->parts[i]) = namer->count;
    return TRUE;
}

/* Returns a new name whose sum lies in `arc` and is not among `given`, and adds it there; or NULL.
 */
static char *
find_name(MwNamer *namer, Kind *kind, Arc arc, GHashTable *given, int forms)
{
    Search search = {namer, arc, given};
    guint32 sum = mw_name_sum(kind->ending, strlen(kind->ending));

    for (int i = 0; i < forms; i++) {
        guint index = draw_form(namer, kind);
        const MwNameForm *form = &g_array_index(kind->forms, MwNameForm, index);

        search.fresh = i < FORMS_TRIED_FRESH;
        for (int j = 0; j < FILLINGS_TRIED && j < 4 * form->fillings; j++) {
            if (fill_form(&search, form, sum)) {
                kind->weights[index] = form->weight;
                return *kind->ending ? g_strconcat(search.text, kind->ending, NULL)
                                     : g_strdup(search.text);
            }
        }
        kind->weights[index] /= SETBACK;
    }
    reset_weights(kind);
    return NULL;
}

/* "fish-market" ends its names in " Fish Market". Returns a new string. */
static char *
ending_of(const char *kind)
{
    char *ending = g_strconcat(" ", kind, NULL);

    for (char *at = ending + 1; *at; at++) {
        if (!g_ascii_isalpha(*at))
            *at = ' ';
        else if (at[-1] == ' ')
            *at = g_ascii_toupper(*at);
    }
    return g_strchomp(ending);
}

static Kind *
find_kind(MwNamer *namer, const char *name, int culture)
{
    char key[64] = {(char)('a' + culture)};

    g_strlcpy(key + 1, name, sizeof key - 1);

    Kind *kind = g_hash_table_lookup(namer->kinds, key);

    if (kind)
        return kind;
    kind = g_new0(Kind, 1);
    kind->forms = mw_culture_forms(culture, name);
    kind->ending = ending_of(kind->forms ? "" : name);
    if (!kind->forms)
        kind->forms = mw_culture_forms(culture, "family");
    kind->weights = g_new(double, kind->forms->len);
    reset_weights(kind);
    g_hash_table_insert(namer->kinds, g_strdup(key), kind);
    return kind;
}

/* No list has a comma or a digit. So "The Red Boar, Kelby" is only Kelby's, and "The Red Boar 12"
 * only the top map's. */
static char *
qualified_name(MwNamer *namer, Kind *kind)
{
    const Arc all = {0, G_MAXUINT32};
    gboolean is_spent = !namer->home || kind->failures >= 2 * MOST_FAILURES;
    g_autofree char *name = is_spent ? NULL : find_name(namer, kind, all, namer->given_at_home, 4);

    if (name)
        return g_strconcat(name, ", ", namer->home, NULL);
    kind->failures += !is_spent;

    g_autoptr(GHashTable) none = g_hash_table_new(NULL, NULL);

    name = find_name(namer, kind, all, none, FORMS_TRIED);
    return g_strdup_printf("%s %u%s%s", name ? name : "Place", namer->count,
                           namer->home ? ", " : "", namer->home ? namer->home : "");
}

char *
mw_namer_next(MwNamer *namer, const char *kind_name, const char *culture)
{
    int index = mw_culture_index(culture);
    Kind *kind = find_kind(namer, kind_name, index < 0 ? namer->culture : index);

    namer->count++;
    if (kind->failures < MOST_FAILURES) {
        char *name = find_name(namer, kind, namer->own, namer->given, FORMS_TRIED);

        kind->failures = name ? 0 : kind->failures + 1;
        if (name)
            return name;
    }
    return qualified_name(namer, kind);
}
