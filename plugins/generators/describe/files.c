/* Reads the files of data/vocabulary, which are compiled in. */
#include "words.h"

#include <gio/gio.h>

GBytes *
vocabulary_file(const char *name)
{
    g_autofree char *path = g_strconcat("/mapwright/vocabulary/", name, NULL);

    return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

char **
vocabulary_entries(const char *name)
{
    g_autoptr(GBytes) bytes = vocabulary_file(name);
    g_autoptr(GString) text = g_string_new(g_bytes_get_data(bytes, NULL));
    g_autoptr(GStrvBuilder) entries = g_strv_builder_new();

    g_string_replace(text, "\n  ", " ", 0);

    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);

    for (char **line = lines; *line; line++)
        if (**line && **line != '#')
            g_strv_builder_add(entries, *line);
    return g_strv_builder_end(entries);
}
