#include "kinds.h"

#include "core/map/resource.h"

#include <mapwright/json.h>

#include <string.h>

/* What each thing adds to the fit of a name. */
enum {
    FIT_WORD = 1000,
    FIT_HINT = 200,
    FIT_DECIDES = 500,
    FIT_LATER = 10,
};

typedef struct {
    JsonObject *file;
    SkinKind kinds[SKIN_MAX_KINDS];
    int count;
    GHashTable *by_name, *by_family, *by_meaning;
    PatchStyle door;
} Kinds;

static int
index_of(const char *const *names, const char *name)
{
    for (int i = 0; name && names[i]; i++)
        if (g_str_equal(names[i], name))
            return i;
    return 0;
}

static PatchStyle
read_style(JsonObject *entry)
{
    static const char *const patterns[] = {"",       "specks",  "ripples", "bricks",
                                           "planks", "furrows", "crags",   NULL};
    JsonArray *colors = mw_json_peek_array(entry, "colors");
    PatchStyle style = {index_of(patterns, mw_json_peek_string(entry, "pattern")),
                        (int)mw_json_peek_int(entry, "round", 0),
                        (int)mw_json_peek_int(entry, "inset", 0)};

    for (guint i = 0; i < mw_json_length(colors); i++)
        mw_color_parse(json_array_get_string_element(colors, i), &style.colors[i]);
    return style;
}

static void
index_list(GHashTable *table, SkinKind *kind, const char *list)
{
    JsonArray *names = mw_json_peek_array(kind->entry, list);

    for (guint i = 0; i < mw_json_length(names); i++)
        g_hash_table_insert(table, (gpointer)json_array_get_string_element(names, i), kind);
}

static gpointer
load(gpointer unused G_GNUC_UNUSED)
{
    static const char *const roles[] = {"land", "way", "liquid", "deck", "fence", "wall", NULL};
    Kinds *all = g_new0(Kinds, 1);

    all->file = mw_resource_json("skins/kinds.json");
    all->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    all->by_family = g_hash_table_new(g_str_hash, g_str_equal);
    all->by_meaning = g_hash_table_new(g_str_hash, g_str_equal);
    all->door = read_style(mw_json_peek_object(all->file, "door"));

    JsonObject *entries = mw_json_peek_object(all->file, "kinds");
    g_autoptr(GList) names = json_object_get_members(entries);

    for (GList *name = names; name && all->count + 1 < SKIN_MAX_KINDS; name = name->next) {
        JsonObject *entry = mw_json_peek_object(entries, name->data);
        SkinKind *kind = &all->kinds[++all->count];

        *kind = (SkinKind){
            .number = all->count,
            .name = name->data,
            .role = index_of(roles, mw_json_peek_string(entry, "role")),
            .meaning = mw_meaning_parse(mw_json_peek_string(entry, "meaning")),
            .patch = read_style(mw_json_peek_object(entry, "patch")),
            .entry = entry,
        };
        kind->is_water = mw_meaning_traits(kind->meaning)->joins == MW_NETWORK_RIVER &&
                         g_str_equal(kind->name, mw_meaning_name(kind->meaning));
        g_hash_table_insert(all->by_name, name->data, kind);
        index_list(all->by_family, kind, "tiles");
        index_list(all->by_meaning, kind, "meanings");
    }
    return all;
}

static const Kinds *
kinds(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load, NULL);
}

const SkinKind *
mw_skin_kind(int number)
{
    return number >= 1 && number <= kinds()->count ? &kinds()->kinds[number] : NULL;
}

const SkinKind *
mw_skin_kind_named(const char *name)
{
    g_autofree char *plain = g_strdelimit(g_ascii_strdown(name, -1), " _", '-');

    return g_hash_table_lookup(kinds()->by_name, plain);
}

const SkinKind *
mw_skin_kind_like(const SkinKind *kind, guint index)
{
    JsonArray *like = mw_json_peek_array(kind->entry, "like");

    return index < mw_json_length(like)
               ? g_hash_table_lookup(kinds()->by_name, json_array_get_string_element(like, index))
               : NULL;
}

/* Returns the new words of "DarkDirt_01" or "Sand on grass", in lower case without accents. What
 * follows "on" or "to" is the other ground. */
static GStrv
split_words(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, MIN(strlen(text), 200));
    g_autofree char *parted = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKD);
    g_autoptr(GString) plain = g_string_new(" ");
    gboolean after_lower = FALSE;

    for (const char *at = parted; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        gboolean parts = !g_unichar_isalpha(letter) || (after_lower && g_unichar_isupper(letter));

        if (g_unichar_ismark(letter))
            continue;
        if (parts && plain->str[plain->len - 1] != ' ')
            g_string_append_c(plain, ' ');
        if (g_unichar_isalpha(letter))
            g_string_append_unichar(plain, g_unichar_tolower(letter));
        after_lower = g_unichar_islower(letter);
    }
    for (const char *const *link = (const char *const[]){" on ", " to ", " over ", " in ", NULL};
         *link; link++)
        if (strstr(plain->str + 1, *link))
            g_string_truncate(plain, strstr(plain->str + 1, *link) - plain->str);
    return g_strsplit(g_strstrip(plain->str), " ", -1);
}

/* Returns where `words` have one, alone or in the plural; or -1. */
static int
find_word(GStrv words, const char *word, gsize length)
{
    for (int i = 0; words[i]; i++)
        if (strncmp(words[i], word, length) == 0 &&
            (!words[i][length] || g_str_equal(words[i] + length, "s")))
            return i;
    return -1;
}

/* A phrase has one or two words. They may come in any order, or run together. */
static int
fit_phrase(GStrv words, const char *phrase, int worth)
{
    const char *space = strchr(phrase, ' ');
    gsize length = space ? (gsize)(space - phrase) : strlen(phrase);
    int first = find_word(words, phrase, length);
    int second = space ? find_word(words, space + 1, strlen(space + 1)) : 0;

    for (int i = 0; space && words[i]; i++)
        if (strncmp(words[i], phrase, length) == 0 && g_str_equal(words[i] + length, space + 1))
            first = second = i;
    return first < 0 || second < 0 ? 0 : (space ? 2 : 1) * worth + FIT_LATER * MAX(first, second);
}

static int
fit_list(GStrv words, const SkinKind *kind, const char *list, int worth)
{
    JsonArray *phrases = mw_json_peek_array(kind->entry, list);
    int best = 0;

    for (guint i = 0; i < mw_json_length(phrases); i++) {
        int fit = fit_phrase(words, json_array_get_string_element(phrases, i), worth);

        best = MAX(best, fit);
    }
    /* A "dark grass path" is a path, and "Wall, stone" a wall. */
    if (best && worth == FIT_WORD && mw_json_peek_bool(kind->entry, "decides", FALSE))
        best += FIT_DECIDES + (kind->role == ROLE_LAND ? 0 : FIT_WORD);
    return best;
}

const SkinKind *
mw_skin_kind_of_words(const char *text, int *fit)
{
    g_auto(GStrv) words = split_words(text);
    const SkinKind *best = NULL;

    *fit = 0;
    for (const SkinKind *kind = mw_skin_kind(1); kind; kind = mw_skin_kind(kind->number + 1)) {
        int own = fit_list(words, kind, "words", FIT_WORD);

        own = own ? own : fit_list(words, kind, "hints", FIT_HINT);
        if (own > *fit) {
            best = kind;
            *fit = own;
        }
    }
    /* Of two terrains of a kind, the one with the plainer name comes first. */
    *fit = MIN(*fit, FIT_WORD) - (int)g_strv_length(words);
    return best;
}

const SkinKind *
mw_skin_kind_of_tile(const MwTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    const SkinKind *kind = known && known->meaning == tile->meaning
                               ? g_hash_table_lookup(kinds()->by_family, known->family)
                               : NULL;

    if (kind)
        return kind;
    kind = g_hash_table_lookup(kinds()->by_meaning, mw_meaning_name(tile->meaning));
    /* Bushes and rugs mean ground and floor too. */
    return kind && known && (kind->role == ROLE_LAND || mw_catalog_flag(known, "litter")) ? NULL
                                                                                          : kind;
}

gboolean
mw_skin_lists(const char *list, const MwCatalogTile *tile)
{
    JsonArray *families = mw_json_peek_array(kinds()->file, list);

    for (guint i = 0; tile && i < mw_json_length(families); i++)
        if (g_str_equal(json_array_get_string_element(families, i), tile->family))
            return TRUE;
    return FALSE;
}

JsonObject *
mw_skin_strewn(const MwCatalogTile *tile, const SkinKind *kind)
{
    JsonObject *own =
        tile ? mw_json_peek_object(mw_json_peek_object(kinds()->file, "strewn"), tile->family)
             : NULL;

    return own || !kind ? own : mw_json_peek_object(kind->entry, "strewn");
}

const PatchStyle *
mw_skin_door_style(void)
{
    return &kinds()->door;
}
