/* What tiles are called in a sentence, and the word lists of data/explain.json. */
#include "explain.h"

#include <gio/gio.h>
#include <string.h>

#define LONGEST_NOUN 60

static gpointer
load_lists(gpointer unused G_GNUC_UNUSED)
{
    g_autoptr(GBytes) bytes = g_resources_lookup_data("/mapwright/explain.json", 0, NULL);

    return mw_json_parse_file(bytes, NULL, NULL, NULL);
}

JsonArray *
nouns_list(const char *name)
{
    static GOnce once = G_ONCE_INIT;

    return mw_json_peek_array(g_once(&once, load_lists, NULL), name);
}

gboolean
nouns_list_has(const char *name, const char *word)
{
    JsonArray *list = nouns_list(name);

    for (guint i = 0; i < mw_json_length(list); i++)
        if (g_str_equal(json_array_get_string_element(list, i), word))
            return TRUE;
    return FALSE;
}

char *
text_clip(const char *text, int most)
{
    gboolean long_text = g_utf8_strlen(text, -1) > most;
    g_autofree char *start = long_text ? g_utf8_substring(text, 0, most - 1) : g_strdup(text);
    g_autofree char *whole =
        g_strconcat(g_strdelimit(start, "\r\n\t", ' '), long_text ? "…" : "", NULL);

    return mw_text_printable(whole);
}

/* Returns a new string. Unless the catalog gives it a noun, a tile goes by its family's name. */
static char *
name_catalog_tile(const MwCatalogTile *tile)
{
    const char *noun = mw_json_to_string(mw_catalog_fact(tile, "noun"));

    return noun ? g_strdup(noun) : g_strdelimit(g_strdup(tile->family), "-", ' ');
}

GPtrArray *
nouns_of_palette(const MwMap *map, const MwMap *flat)
{
    GPtrArray *nouns = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 1; i < map->palette->len; i++)
        if (mw_map_tile(map, i)->name)
            g_hash_table_add(named, mw_map_tile(map, i)->name);
    g_ptr_array_add(nouns, g_strdup("void"));
    for (guint i = 1; i < flat->palette->len; i++) {
        const MwTile *tile = mw_map_tile(flat, i);

        /* Flattening lends a nameless tile a name, and not every feature is a table. */
        if (!g_hash_table_contains(named, tile->name))
            g_ptr_array_add(nouns,
                            g_strdelimit(g_strdup(mw_meaning_name(tile->meaning)), "-", ' '));
        else if (mw_catalog_find(tile->name))
            g_ptr_array_add(nouns, name_catalog_tile(mw_catalog_find(tile->name)));
        else
            g_ptr_array_add(nouns, text_clip(tile->name, LONGEST_NOUN));
    }
    return nouns;
}

const char *
nouns_article(const char *noun)
{
    return *noun && strchr("aeiouAEIOU", *noun) ? "an" : "a";
}

static char *
pluralize(const char *noun)
{
    int stem = (int)strlen(noun) - 1;

    if (g_str_has_suffix(noun, "shelf"))
        return g_strdup_printf("%.*sves", stem, noun);
    if (g_str_has_suffix(noun, "sis"))
        return g_strdup_printf("%.*ses", stem - 1, noun);
    if (g_str_has_suffix(noun, "phagus"))
        return g_strdup_printf("%.*si", stem - 1, noun);
    if (stem > 0 && noun[stem] == 'y' && !strchr("aeiou", noun[stem - 1]))
        return g_strdup_printf("%.*sies", stem, noun);
    if (g_str_has_suffix(noun, "ch") || g_str_has_suffix(noun, "sh") || g_str_has_suffix(noun, "x"))
        return g_strconcat(noun, "es", NULL);
    return g_strconcat(noun, g_str_has_suffix(noun, "s") ? "" : "s", NULL);
}

char *
nouns_phrase(JsonObject *feature)
{
    const char *noun = mw_json_peek_string(feature, "name");
    int count = (int)mw_json_peek_int(feature, "count", 0);

    if (nouns_list_has("countedInCells", noun))
        return count == 1 ? g_strdup(noun) : g_strdup_printf("%s (%d cells)", noun, count);
    if (nouns_list_has("alreadyPlural", noun))
        return count == 1 ? g_strdup(noun) : g_strdup_printf("%d %s", count, noun);
    if (count == 1)
        return g_strdup_printf("%s %s", nouns_article(noun), noun);

    /* It is "heaps of sacks". */
    const char *rest = strstr(noun, " of ");
    g_autofree char *head = rest ? g_strndup(noun, rest - noun) : g_strdup(noun);
    g_autofree char *plural = pluralize(head);

    return g_strdup_printf("%d %s%s", count, plural, rest ? rest : "");
}
