/* Names that cannot be mistaken for each other. */
#include "session.h"

#include <mapwright/codec.h>

#include <string.h>

/* The generator finds where an element's name ends by one of these after it. */
static const char *const known_types[] = {
    "collisions-over-player", "collisions", "over-player", "below-player", "path", "base", NULL,
};

/* Without a known type, the generator takes a layer's first two words for its element. */
static char *
element_key(const Item *item)
{
    const GPtrArray *layers = ((const Element *)item)->layers;
    char *key = g_strconcat(item->name, strchr(item->name, '-') ? "" : "-001", NULL);

    for (guint i = 0; i < layers->len; i++)
        if (g_strv_contains(known_types, ((const ElementLayer *)layers->pdata[i])->type))
            return key;
    while (layers->len && strchr(key, '-') != strrchr(key, '-'))
        *strchr(key, '-') = '_';
    return key;
}

static char *
spot_key(const Item *item)
{
    /* The keys of a spot with such a name would be those of the paths or the frame. */
    static const char *const reserved[] = {"path", "corner", "border", NULL};
    const char *ending = g_strv_contains(reserved, item->name) ? "_spot" : "";

    return g_strdelimit(g_strconcat(item->name, ending, NULL), "-,", '_');
}

/* Returns a new key: `key` with the lowest number that is free. */
static char *
renumber(GHashTable *taken, GHashTable *last_numbers, const char *key)
{
    gsize length = strlen(key);

    while (length > 0 && g_ascii_isdigit(key[length - 1]))
        length--;

    char *stem = key[length] ? g_strndup(key, length) : g_strconcat(key, "_", NULL);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(last_numbers, stem));
    char *free_key = NULL;

    do {
        g_free(free_key);
        free_key = g_strdup_printf("%s%03d", stem, ++number);
    } while (g_hash_table_contains(taken, free_key));
    g_hash_table_insert(last_numbers, stem, GINT_TO_POINTER(number));
    return free_key;
}

/* The first to have a name keeps it. */
static void
assign(const Session *session, const GPtrArray *items, char *(*asked)(const Item *item))
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) last = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) doubles = g_ptr_array_new();

    for (guint i = 0; i < items->len; i++) {
        Item *item = items->pdata[i];

        g_free(item->key);
        item->key = asked(item);
        if (g_hash_table_contains(taken, item->key))
            g_ptr_array_add(doubles, item);
        else
            g_hash_table_add(taken, item->key);
    }
    for (guint i = 0; i < doubles->len; i++) {
        Item *item = doubles->pdata[i];
        g_autofree char *wanted = item->key;

        item->key = renumber(taken, last, wanted);
        item->is_renumbered = TRUE;
        g_hash_table_add(taken, item->key);
        if (i == 0)
            session_warn(session, item->sheet,
                         "the name \"%s\" is taken, so this one is \"%s\" (%u renumbered in all)",
                         item->name, item->key, doubles->len);
    }
}

void
names_assign_keys(const Session *session, const GPtrArray *sheets)
{
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    g_autoptr(GPtrArray) spots = g_ptr_array_new();

    for (guint i = 0; i < sheets->len; i++) {
        const Sheet *sheet = sheets->pdata[i];

        g_ptr_array_extend(elements, sheet->elements, NULL, NULL);
        g_ptr_array_extend(spots, sheet->spots, NULL, NULL);
    }
    assign(session, elements, element_key);
    assign(session, spots, spot_key);
}

char *
names_picture(const char *stem, GBytes *bytes, int tries)
{
    const char *extension = mw_image_format_extension(mw_image_format(bytes));
    g_autofree char *ending = tries == 0    ? g_strconcat(".", extension, NULL)
                              : tries <= 26 ? g_strdup_printf("-%c.%s", 'a' + tries - 1, extension)
                                            : g_strdup_printf("-%d.%s", tries - 1, extension);

    return mw_text_file_name_ending(stem, ending);
}

char *
names_free_picture(GHashTable *taken, const char *stem, GBytes *bytes)
{
    for (int tries = 0;; tries++) {
        g_autofree char *name = names_picture(stem, bytes, tries);

        if (!g_hash_table_contains(taken, name))
            return g_steal_pointer(&name);
    }
}

char *
sheet_stem(const char *file)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(file), "\\", '/');

    return mw_text_stem(slashed);
}

char *
sheet_map_name(const Sheet *sheet)
{
    const char *given = mw_json_peek_string(sheet->values, "mapName");

    return given && *given ? g_strdup(given) : names_map_name(sheet->name);
}

char *
names_map_name(const char *file)
{
    g_autofree char *stem = sheet_stem(file);
    g_auto(GStrv) words = g_str_tokenize_and_fold(stem, NULL, NULL);

    return words[0] ? g_strjoinv("-", words) : g_strdup("map");
}

char *
names_map_title(const char *map_name)
{
    char *title = g_strdelimit(g_strdup(map_name), "-", ' ');

    for (char *at = title; *at; at++)
        if (at == title || at[-1] == ' ')
            *at = g_ascii_toupper(*at);
    return title;
}
