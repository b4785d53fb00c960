#include "paths.h"

#include <mapwright/error.h>

#include <stdlib.h>
#include <string.h>

char *
mw_real_path(const char *path)
{
    char *real = realpath(path, NULL);

    if (real)
        return real;

    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);

    if (g_str_equal(folder, path))
        return g_canonicalize_filename(path, NULL);

    g_autofree char *real_folder = mw_real_path(folder);
    g_autofree char *joined = g_canonicalize_filename(name, real_folder);

    /* After a missing folder and "..", the path may exist again, and be a link. */
    real = strstr(path, "..") ? realpath(joined, NULL) : NULL;
    return real ? real : g_steal_pointer(&joined);
}

char *
mw_path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');

    return g_strndup(path, slash ? slash + 1 - path : 0);
}

char *
mw_existing_folder(const char *path)
{
    char *folder = g_path_get_dirname(path);

    while (folder[1] && !g_file_test(folder, G_FILE_TEST_EXISTS)) {
        g_autofree char *missing = folder;

        folder = g_path_get_dirname(missing);
    }
    return folder;
}

static char *
with_slash(const char *folder)
{
    return g_strconcat(folder, g_str_has_suffix(folder, "/") ? "" : "/", NULL);
}

char *
mw_relative_path(const char *folder, const char *path)
{
    g_autofree char *from = with_slash(folder);
    GString *way = g_string_new(NULL);
    gsize shared = 0;

    for (gsize i = 0; from[i] && from[i] == path[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    for (const char *rest = from + shared; (rest = strchr(rest, '/')); rest++)
        g_string_append(way, "../");
    return g_string_free(g_string_append(way, path + shared), FALSE);
}

gboolean
mw_path_leads_to(const char *path, const struct stat *status)
{
    struct stat now;

    return stat(path, &now) == 0 && now.st_dev == status->st_dev && now.st_ino == status->st_ino;
}

char *
mw_data_folder(const char *name)
{
    const char *chosen = g_getenv("MAPWRIGHT_DATA_DIR");

    return chosen && *chosen ? g_build_filename(chosen, name, NULL)
                             : g_build_filename(g_get_user_data_dir(), "mapwright", name, NULL);
}

gboolean
mw_check_outside_data(const char *path, const char *place, GError **error)
{
    /* The campaigns' folder may be a link to another disk. */
    static const char *const names[] = {"", "campaigns"};
    g_autofree char *inside = g_strconcat(place, "/", NULL);

    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *folder = mw_data_folder(names[i]);
        g_autofree char *real = mw_real_path(folder);
        g_autofree char *prefix = with_slash(real);

        if (g_str_has_prefix(inside, prefix))
            return mw_fail(error, MW_ERROR_IO,
                           "%s: it is in Mapwright's data folder, %s, where it could destroy a "
                           "campaign; choose another place",
                           path, real);
    }
    return TRUE;
}

GStrv
mw_plugin_folders(void)
{
    const char *chosen = g_getenv("MAPWRIGHT_PLUGIN_PATH");
    g_auto(GStrv) paths = g_strsplit(chosen ? chosen : "", G_SEARCHPATH_SEPARATOR_S, -1);
    GPtrArray *folders = g_ptr_array_new();

    for (guint i = 0; paths[i]; i++)
        if (*paths[i])
            g_ptr_array_add(folders, g_canonicalize_filename(paths[i], NULL));
    if (folders->len == 0)
        g_ptr_array_add(folders,
                        g_build_filename(g_get_user_data_dir(), "mapwright", "plugins", NULL));
    g_ptr_array_add(folders, NULL);
    return (GStrv)g_ptr_array_free(folders, FALSE);
}
