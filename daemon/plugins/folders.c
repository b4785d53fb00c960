#include "folders.h"

#include <gio/gio.h>
#include <string.h>
#include <sys/stat.h>

/* Long enough for a `cp` to be over, as a rule. If it is not, its next write brings another look.
 */
#define QUIET_MILLISECONDS 100

struct Folders {
    GStrv paths;
    GPtrArray *monitors;
    guint timer;
    void (*on_change)(gpointer user);
    gpointer user;
};

static char *
find_bundled(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "");
    g_autofree char *installed = g_canonicalize_filename(MW_PLUGINS_FROM_BINDIR, folder);

    if (g_file_test(installed, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&installed);
    return g_canonicalize_filename("../plugins", folder);
}

GStrv
folders_choose(GStrv own)
{
    g_autofree char *bundled = find_bundled();
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();

    /* So that there is a place to drop a plugin into. */
    if (!g_getenv("MAPWRIGHT_PLUGIN_PATH") || !*g_getenv("MAPWRIGHT_PLUGIN_PATH"))
        g_mkdir_with_parents(own[0], 0700);
    g_strv_builder_addv(all, (const char **)own);
    g_strv_builder_add(all, bundled);
    return g_strv_builder_end(all);
}

static gboolean
on_quiet(gpointer user)
{
    Folders *folders = user;

    folders->timer = 0;
    folders->on_change(folders->user);
    return G_SOURCE_REMOVE;
}

static void
on_event(Folders *folders)
{
    g_clear_handle_id(&folders->timer, g_source_remove);
    folders->timer = g_timeout_add(QUIET_MILLISECONDS, on_quiet, folders);
}

Folders *
folders_new(const char *const *paths, void (*on_change)(gpointer user), gpointer user)
{
    Folders *folders = g_new0(Folders, 1);

    folders->paths = g_strdupv((char **)paths);
    folders->monitors = g_ptr_array_new_with_free_func(g_object_unref);
    folders->on_change = on_change;
    folders->user = user;
    for (guint i = 0; paths[i]; i++) {
        g_autoptr(GFile) folder = g_file_new_for_path(paths[i]);
        GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);

        if (!monitor)
            continue;
        g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_event), folders);
        g_ptr_array_add(folders->monitors, monitor);
    }
    return folders;
}

void
folders_free(Folders *folders)
{
    for (guint i = 0; i < folders->monitors->len; i++)
        g_file_monitor_cancel(folders->monitors->pdata[i]);
    g_ptr_array_unref(folders->monitors);
    g_clear_handle_id(&folders->timer, g_source_remove);
    g_strfreev(folders->paths);
    g_free(folders);
}

static gint64
nanoseconds(struct timespec time)
{
    return (gint64)((guint64)time.tv_sec * 1000000000 + time.tv_nsec);
}

static void
folder_file_clear(gpointer data)
{
    g_free(((FolderFile *)data)->path);
}

GArray *
folders_list(const Folders *folders)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(FolderFile));

    g_array_set_clear_func(files, folder_file_clear);
    for (int i = 0; folders->paths[i]; i++) {
        g_autoptr(GDir) folder = g_dir_open(folders->paths[i], 0, NULL);

        for (const char *name; folder && (name = g_dir_read_name(folder));) {
            g_autofree char *path = g_build_filename(folders->paths[i], name, NULL);
            struct stat status;

            if (*name == '.' || !g_str_has_suffix(name, ".so") || stat(path, &status) < 0)
                continue;

            FolderFile file = {g_steal_pointer(&path),
                               i,
                               {(gint64)status.st_ino, status.st_size, nanoseconds(status.st_mtim),
                                nanoseconds(status.st_ctim)}};

            g_array_append_val(files, file);
        }
    }
    return files;
}

gboolean
file_stamp_equal(const FileStamp *a, const FileStamp *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}
