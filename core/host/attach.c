/* Puts the images that a map needs beside it, without destroying any that is already there. */
#include "host.h"

#include <mapwright/codec.h>
#include <mapwright/file-references.h>

#define MAX_NAME_TRIES 1000

static GBytes *
encode(MwJob *job, MwImage *image, GError **error)
{
    if (!image->bytes && image->path)
        image->bytes = mw_job_read(job, image->path, error);
    /* Many maps may share a made sheet. */
    if (!image->bytes && !image->path)
        mw_image_encode(image, error);
    return image->bytes ? g_bytes_ref(image->bytes) : NULL;
}

/* A made sheet is named after its map, and replaces that map's earlier one unless someone has
 * changed it or uses it. A copied sheet may be the last copy of a picture, and is never replaced.
 */
static gboolean
may_write(MwRequestContext *context, const MwImage *image, const char *path, const char *place)
{
    if (mw_context_test(context, path, G_FILE_TEST_IS_SYMLINK))
        return FALSE;
    return !mw_context_test(context, place, G_FILE_TEST_EXISTS) ||
           (!image->path && !mw_context_find_input(context, place) &&
            mw_context_wrote(context, place) && !mw_context_is_in_use(context, place));
}

/* A map whose bytes go back to the client has no folder, unless the request gave one. */
static gboolean
goes_with_the_result(const MwJob *job)
{
    return !job->is_on_disk && !job->context->given && !job->context->has_cwd;
}

static char *
place_image(MwJob *job, const MwImage *image, GBytes *bytes, GError **error)
{
    g_autofree char *stem = image->path ? mw_text_stem(image->path) : g_strdup(job->sheet_name);
    MwImageFormat format = mw_image_format(bytes);
    const char *extension = image->path ? mw_text_extension(image->path)
                                        : mw_image_format_extension(format ? format : MW_IMAGE_PNG);
    g_autofree char *folder = mw_path_folder(job->path);
    GHashTable *claimed = job->context->claimed;

    for (int number = 1; number <= MAX_NAME_TRIES; number++) {
        g_autofree char *ending = number > 1 ? g_strdup_printf("-%d.%s", number, extension)
                                             : g_strconcat(".", extension, NULL);
        g_autofree char *name = mw_text_file_name_ending(stem, ending);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *real = mw_context_real_path(job->context, path);
        GBytes *planned = g_hash_table_lookup(claimed, real);

        /* GLib would compare the megabytes of one sheet with themselves, for each map. */
        if (planned == bytes || (planned && g_bytes_equal(planned, bytes)))
            return g_steal_pointer(&name);
        if (g_hash_table_contains(claimed, real))
            continue;

        gboolean sent = goes_with_the_result(job);
        gboolean to_write = !sent && !mw_context_holds(job->context, real, bytes);

        if (to_write && !may_write(job->context, image, path, real))
            continue;

        /* The picture that was read as a map is no output of its job. */
        if (!sent && !to_write && image->path &&
            g_strcmp0(image->path, job->context->input_path) == 0 &&
            mw_context_find_input(job->context, real))
            return g_steal_pointer(&name);

        JsonObject *file = mw_json_push_object(job->context->files);

        if ((to_write && !mw_context_stage_bytes(job->context, path, FALSE, bytes, error)) ||
            (sent && !mw_inline_file(file, bytes, g_bytes_get_size(bytes), error)))
            return NULL;
        g_hash_table_insert(claimed, g_steal_pointer(&real), g_bytes_ref(bytes));
        json_object_set_string_member(file, "path", sent ? name : path);
        return g_steal_pointer(&name);
    }
    return mw_fail_null(error, MW_ERROR_IO, "no free name is left for %s.%s", stem, extension);
}

/* Takes over both absolute paths. */
static char *
path_between(char *file, char *target)
{
    g_autofree char *folder = g_path_get_dirname(file);
    char *way = mw_relative_path(folder, target);

    g_free(file);
    g_free(target);
    return way;
}

/* Returns a new path that leads from the file being written to `path`. It goes through the links
 * that the user's paths go through, unless ".." would then lead elsewhere. */
static char *
refer(MwJob *job, const char *path)
{
    const MwRequestContext *context = job->context;
    const char *start = context->given ? "/" : NULL;
    g_autofree char *way = path_between(g_canonicalize_filename(job->path, start),
                                        g_canonicalize_filename(path, start));
    g_autofree char *followed = mw_job_resolve(job, NULL, way);
    g_autofree char *reached = mw_context_real_path(context, followed);
    g_autofree char *place = mw_context_real_path(context, path);

    if (g_str_equal(reached, place))
        return g_steal_pointer(&way);
    return path_between(mw_context_real_path(context, job->path), g_steal_pointer(&place));
}

/* Returns the new name by which the file being written finds the image, or NULL. */
static char *
attach(MwJob *job, MwImage *image, GError **error)
{
    if (image->path && !image->bytes && !mw_context_finds(job->context, image->path)) {
        char *reference = refer(job, image->path);

        mw_job_warn(job, "%s is missing, so it was not copied; the map looks for it as %s",
                    image->path, reference);
        return reference;
    }
    if (image->path && job->updates_input && mw_context_find_input(job->context, image->path))
        return refer(job, image->path);

    g_autoptr(GBytes) bytes = encode(job, image, error);

    return bytes ? place_image(job, image, bytes, error) : NULL;
}

const char *
mw_job_attach(MwJob *job, MwImage *image, GError **error)
{
    if (job->images_in_place)
        return image->path;
    if (!job->sheet_name)
        return mw_fail_null(error, MW_ERROR_FAILED, "an image can be attached only while writing");
    if (!job->attached)
        job->attached = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)mw_image_unref, g_free);

    char *name = g_hash_table_lookup(job->attached, image);

    if (!name && (name = attach(job, image, error)))
        g_hash_table_insert(job->attached, mw_image_ref(image), name);
    return name;
}

gboolean
mw_job_updates_input(MwJob *job)
{
    return job->updates_input;
}

char *
mw_job_keep_reference(MwJob *job, const char *reference)
{
    if (!job->context->is_borrowing || job->context->given)
        return g_strdup(reference);

    g_autofree char *path = mw_job_resolve(job, NULL, reference);
    char *absolute = g_canonicalize_filename(path, NULL);

    g_hash_table_insert(job->context->borrowed_references, g_strdup(absolute), g_strdup(reference));
    return absolute;
}

char *
mw_job_redirect(MwJob *job, const char *reference)
{
    const char *input = job->context->input_path;
    const char *borrowed = g_hash_table_lookup(job->context->borrowed_references, reference);

    if (borrowed)
        return job->is_on_disk ? refer(job, reference) : g_strdup(borrowed);
    if (!input || !job->is_on_disk || g_path_is_absolute(reference))
        return g_strdup(reference);

    g_autofree char *target = mw_job_resolve(job, input, reference);
    g_autofree char *unchanged = mw_job_resolve(job, NULL, reference);

    return g_str_equal(target, unchanged) ? g_strdup(reference) : refer(job, target);
}
