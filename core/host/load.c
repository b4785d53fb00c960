/* Reading files, and finding the loader that knows them. */
#include "host.h"

#include <string.h>
#include <sys/stat.h>

#define MAX_FILE_MEGABYTES 1024

static void
protect(MwRun *run, const struct stat *status, gboolean is_subject)
{
    MwInputFile input = {status->st_dev, status->st_ino, is_subject};

    g_array_append_val(run->inputs, input);
}

GBytes *
mw_run_read(MwRun *run, const char *path, gboolean is_subject, GError **error)
{
    g_autoptr(GError) cause = NULL;
    struct stat status;
    char *contents;
    gsize length;

    if (stat(path, &status) < 0) {
        mw_error_set_errno(error, path);
        return NULL;
    }
    if (!S_ISREG(status.st_mode))
        return mw_fail_null(error, MW_ERROR_IO, "%s: not a file%s", path,
                            S_ISDIR(status.st_mode) ? " but a folder" : "");
    if (status.st_size > (off_t)MAX_FILE_MEGABYTES << 20)
        return mw_fail_null(error, MW_ERROR_LIMIT, "%s: larger than %d MiB", path,
                            MAX_FILE_MEGABYTES);
    if (!g_file_get_contents(path, &contents, &length, &cause))
        return mw_fail_null(error, MW_ERROR_IO, "%s", cause->message);
    protect(run, &status, is_subject);
    return g_bytes_new_take(contents, length);
}

GBytes *
mw_job_read(MwJob *job, const char *path, GError **error)
{
    return mw_run_read(job->run, path, FALSE, error);
}

char *
mw_job_resolve(MwJob *job, const char *from, const char *reference)
{
    g_autofree char *path = g_strdelimit(g_strdup(reference), "\\", '/');
    g_autofree char *folder = g_path_get_dirname(from ? from : job->path ? job->path : "");

    if (g_path_is_absolute(path) || g_str_equal(folder, "."))
        return g_steal_pointer(&path);
    return g_build_filename(folder, path, NULL);
}

/* Sets `*found` to the first of `candidates` that recognises the bytes. */
static gboolean
ask_loaders(MwRun *run, const GPtrArray *candidates, GBytes *bytes, const MwPlugin **found,
            GError **error)
{
    for (guint i = 0; i < candidates->len && !*found; i++) {
        const MwPlugin *loader = mw_run_open(run, candidates->pdata[i], error);

        if (!loader)
            return FALSE;

        const char *caller = mw_run_enter(run, loader->id);

        if (loader->recognise(bytes))
            *found = loader;
        mw_run_enter(run, caller);
    }
    return TRUE;
}

/* Content decides. Loaders that claim the extension are asked first, so that a faulty loader is
 * left out of other formats' jobs, and one of them gets to say what is wrong with a damaged file.
 */
static const MwPlugin *
choose_loader(MwRun *run, const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(GPtrArray) likely = mw_host_select(run->host, "reads", mw_text_extension(path));
    g_autoptr(GPtrArray) all = mw_host_select(run->host, "reads", NULL);
    const MwPlugin *loader = NULL;

    if (!ask_loaders(run, likely, bytes, &loader, error) ||
        !ask_loaders(run, all, bytes, &loader, error))
        return NULL;
    if (loader)
        return loader;
    if (likely->len)
        return mw_run_open(run, likely->pdata[0], error);

    g_autofree char *known = mw_host_name_all(run->host, "reads");

    return mw_fail_null(error, MW_ERROR_UNSUPPORTED, "%s: not in a format that can be read: %s",
                        path, known);
}

static void
protect_sheets(MwRun *run, const MwMap *map)
{
    for (guint i = 0; i < map->tilesets->len; i++) {
        const MwImage *image = ((const MwTileset *)map->tilesets->pdata[i])->image;
        struct stat status;

        if (image && image->path && stat(image->path, &status) == 0)
            protect(run, &status, FALSE);
    }
}

MwMap *
mw_run_load(MwRun *run, const char *path, GBytes *bytes, const char **format, GError **error)
{
    const MwPlugin *loader = choose_loader(run, path, bytes, error);
    g_autofree char *name = mw_text_stem(path);
    g_autoptr(MwMap) map = mw_map_new(name);
    MwJob job;

    if (!loader || !mw_job_begin(&job, run, loader, NULL, error))
        return NULL;
    job.path = path;
    if (!mw_job_end(&job, loader->read(&job, bytes, map, error), path, error))
        return NULL;
    protect_sheets(run, map);
    if (format)
        *format = loader->id;
    return g_steal_pointer(&map);
}

MwMap *
mw_job_load(MwJob *job, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = mw_job_read(job, path, error);

    return bytes ? mw_run_load(job->run, path, bytes, NULL, error) : NULL;
}
