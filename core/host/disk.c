/* What a context sees of files: the disk, or if it is sealed only those that came with its request.
 */
#include "host.h"

#include <string.h>
#include <sys/stat.h>

#define MAX_FILE_MEGABYTES 1024

void
mw_context_give(MwRequestContext *context, const char *path, GBytes *bytes)
{
    if (!context->given)
        context->given =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    if (bytes)
        g_hash_table_insert(context->given, mw_context_real_path(context, path), bytes);
}

/* Files that are dropped on a page lose their folders, so a name that only one has will do. */
static GBytes *
find_given(const MwRequestContext *context, const char *path)
{
    g_autofree char *wanted = mw_context_real_path(context, path);
    GBytes *found = g_hash_table_lookup(context->given, wanted);
    GHashTableIter files;
    gpointer name;
    gpointer bytes;

    if (found)
        return found;
    g_hash_table_iter_init(&files, context->given);
    while (g_hash_table_iter_next(&files, &name, &bytes)) {
        if (!g_str_has_suffix(name, strrchr(wanted, '/')))
            continue;
        if (found)
            return NULL;
        found = bytes;
    }
    return found;
}

static void
protect(MwRequestContext *context, const char *path, const struct stat *status, gboolean is_subject)
{
    MwInputFile input = {status->st_dev, status->st_ino, is_subject};
    struct stat name;

    if (is_subject && lstat(path, &name) == 0)
        input.name_inode = name.st_ino;
    g_array_append_val(context->inputs, input);
}

GBytes *
mw_context_read(MwRequestContext *context, const char *path, gboolean is_subject, GError **error)
{
    g_autoptr(GError) cause = NULL;
    struct stat status;
    char *contents;
    gsize length;

    if (context->given && find_given(context, path))
        return g_bytes_ref(find_given(context, path));
    if (context->given)
        return mw_fail_null(error, MW_ERROR_NOT_FOUND,
                            "%s: not among the files that were sent; send it along", path);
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
    protect(context, path, &status, is_subject);
    return g_bytes_new_take(contents, length);
}

void
mw_context_protect(MwRequestContext *context, const char *path)
{
    struct stat status;

    if (context->given || stat(path, &status) < 0)
        return;

    MwInputFile *known = (MwInputFile *)mw_context_find_input(context, path);

    if (known)
        known->is_subject = FALSE;
    else
        protect(context, path, &status, FALSE);
}

gboolean
mw_context_finds(const MwRequestContext *context, const char *path)
{
    return context->given ? find_given(context, path) != NULL
                          : g_file_test(path, G_FILE_TEST_EXISTS);
}

gboolean
mw_context_test(const MwRequestContext *context, const char *path, GFileTest test)
{
    return !context->given && g_file_test(path, test);
}

GBytes *
mw_context_peek(const MwRequestContext *context, const char *path)
{
    g_autoptr(GMappedFile) file = mw_context_test(context, path, G_FILE_TEST_IS_REGULAR)
                                      ? g_mapped_file_new(path, FALSE, NULL)
                                      : NULL;

    return file ? g_mapped_file_get_bytes(file) : NULL;
}

gboolean
mw_context_holds(const MwRequestContext *context, const char *path, GBytes *bytes)
{
    g_autoptr(GBytes) contents = mw_context_peek(context, path);

    return contents && g_bytes_equal(contents, bytes);
}

char *
mw_context_real_path(const MwRequestContext *context, const char *path)
{
    return context->given ? g_canonicalize_filename(path, "/") : mw_real_path(path);
}

const MwInputFile *
mw_context_find_input(const MwRequestContext *context, const char *path)
{
    struct stat status;

    if (context->given || stat(path, &status) < 0)
        return NULL;
    for (guint i = 0; i < context->inputs->len; i++) {
        const MwInputFile *input = &g_array_index(context->inputs, MwInputFile, i);

        if (input->device == status.st_dev && input->inode == status.st_ino)
            return input;
    }
    return NULL;
}
