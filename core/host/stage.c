/* Outputs appear whole or not at all: each is written under a temporary name beside its place, and
 * none is renamed until the job has written them all. */
#include "host.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    /* As the user knows it, and with links followed. */
    char *path, *real_path;
    /* NULL once renamed. */
    char *temporary;
    /* NULL once sealed. */
    MwSink *sink;
    gboolean replaces;
} MwStagedFile;

static void
staged_file_free(gpointer data)
{
    MwStagedFile *file = data;

    g_clear_pointer(&file->sink, mw_sink_free);
    if (file->temporary)
        unlink(file->temporary);
    g_free(file->path);
    g_free(file->real_path);
    g_free(file->temporary);
    g_free(file);
}

char *
mw_real_path(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    char *real = realpath(path, NULL);

    if (real)
        return real;
    return real_folder ? g_build_filename(real_folder, name, NULL)
                       : g_canonicalize_filename(path, NULL);
}

const MwInputFile *
mw_run_find_input(const MwRun *run, const char *path)
{
    struct stat status;

    if (stat(path, &status) < 0)
        return NULL;
    for (guint i = 0; i < run->inputs->len; i++) {
        const MwInputFile *input = &g_array_index(run->inputs, MwInputFile, i);

        if (input->device == status.st_dev && input->inode == status.st_ino)
            return input;
    }
    return NULL;
}

static int
create_temporary(MwRun *run, MwStagedFile *file)
{
    g_autofree char *folder = g_path_get_dirname(file->real_path);
    g_autofree char *path =
        g_strdup_printf("%s/.mapwright-%08x%08x.part", folder, g_random_int(), g_random_int());
    g_autoptr(JsonObject) details = json_object_new();

    /* The daemon removes it if this process is killed. */
    json_object_set_string_member(details, "path", path);
    run->host->notify("staged", details, run->host->user);

    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

    if (fd >= 0)
        file->temporary = g_steal_pointer(&path);
    return fd;
}

MwSink *
mw_run_stage(MwRun *run, const char *path, GError **error)
{
    MwStagedFile *file = g_new0(MwStagedFile, 1);
    struct stat old;

    if (!run->staged)
        run->staged = g_ptr_array_new_with_free_func(staged_file_free);
    g_ptr_array_add(run->staged, file);
    file->path = g_strdup(path);
    file->real_path = mw_real_path(path);
    file->replaces = stat(path, &old) == 0;
    if (file->replaces && !S_ISREG(old.st_mode))
        return mw_fail_null(error, MW_ERROR_IO, "%s: it exists and is not a plain file", path);

    gboolean writable = file->replaces ? access(path, W_OK) == 0 : errno == ENOENT;
    int fd = writable ? create_temporary(run, file) : -1;

    if (fd < 0) {
        mw_error_set_errno(error, path);
        return NULL;
    }
    if (file->replaces)
        fchmod(fd, old.st_mode & 0777);
    file->sink = mw_sink_new(fd);
    return file->sink;
}

gboolean
mw_run_seal(MwRun *run, MwSink *sink, GError **error)
{
    for (guint i = run->staged->len; i-- > 0;) {
        MwStagedFile *file = run->staged->pdata[i];

        if (file->sink != sink)
            continue;

        g_autoptr(MwSink) closing = g_steal_pointer(&file->sink);

        /* Only a file that takes another's place has anything to lose to a power cut. */
        return mw_sink_flush(closing, file->path, file->replaces, error);
    }
    return TRUE;
}

gboolean
mw_run_stage_bytes(MwRun *run, const char *path, GBytes *bytes, GError **error)
{
    MwSink *sink = mw_run_stage(run, path, error);

    if (!sink)
        return FALSE;
    mw_sink_write(sink, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return mw_run_seal(run, sink, error);
}

gboolean
mw_file_holds(const char *path, GBytes *bytes)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    g_autoptr(GBytes) contents = file ? g_mapped_file_get_bytes(file) : NULL;

    return contents && g_bytes_equal(contents, bytes);
}

gboolean
mw_run_commit(MwRun *run, GError **error)
{
    /* Backwards, so that a map's images are in place before the map. */
    for (guint i = run->staged ? run->staged->len : 0; i-- > 0;) {
        MwStagedFile *file = run->staged->pdata[i];

        if (rename(file->temporary, file->real_path) < 0)
            return mw_fail_errno(error, file->path);
        g_clear_pointer(&file->temporary, g_free);
    }
    return TRUE;
}
