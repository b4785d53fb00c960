/* Serves the typeface of maps from this system's files, for browsers that lack it. */
#include "web.h"

/* How many folders deep a font is looked for. */
#define DEPTH 3

static const char *const faces[][2] = {
    {"/fonts/lettering-roman.otf", "LinLibertine_RZ.otf"},
    {"/fonts/lettering-italic.otf", "LinLibertine_RZI.otf"},
    {"/fonts/lettering-bold.otf", "LinLibertine_RB.otf"},
};

/* Returns the new bytes of a file in a folder or below it, or NULL. */
static GBytes *
find_below(const char *folder, const char *name, int depth)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GBytes *found = NULL;
    char *data;
    gsize size;

    if (entries && g_file_get_contents(path, &data, &size, NULL))
        return g_bytes_new_take(data, size);
    for (const char *entry; entries && depth && !found && (entry = g_dir_read_name(entries));) {
        g_autofree char *below = g_build_filename(folder, entry, NULL);

        found = find_below(below, name, depth - 1);
    }
    return found;
}

static GBytes *
find_in(const char *data_folder, const char *name)
{
    g_autofree char *folder = g_build_filename(data_folder, "fonts", NULL);

    return find_below(folder, name, DEPTH);
}

static GBytes *
find_font(const char *name)
{
    GBytes *found = find_in(g_get_user_data_dir(), name);

    for (const char *const *each = g_get_system_data_dirs(); *each && !found; each++)
        found = find_in(*each, name);
    return found ? found : find_in("/usr/share", name);
}

GBytes *
fonts_find(const char *path)
{
    static GBytes *files[G_N_ELEMENTS(faces)];
    static gboolean sought[G_N_ELEMENTS(faces)];

    for (guint i = 0; i < G_N_ELEMENTS(faces); i++) {
        if (!g_str_equal(path, faces[i][0]))
            continue;
        if (!sought[i])
            files[i] = find_font(faces[i][1]);
        sought[i] = TRUE;
        return files[i] ? g_bytes_ref(files[i]) : NULL;
    }
    return NULL;
}
