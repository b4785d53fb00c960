/* A job's files are all made, and all their places checked, before the first is written. */
#include "stages.h"

#include <string.h>

typedef struct {
    /* From the output folder. */
    char *name;
    FileKind kind;
    GBytes *bytes;
    /* These very bytes are in its place already. */
    gboolean is_there;
} File;

static void
file_free(gpointer data)
{
    File *file = data;

    g_free(file->name);
    g_bytes_unref(file->bytes);
    g_free(file);
}

Bundle
bundle_new(MwRun *run, const char *folder)
{
    return (Bundle){run, folder, g_ptr_array_new_with_free_func(file_free),
                    g_hash_table_new(g_str_hash, g_str_equal)};
}

void
bundle_clear(Bundle *bundle)
{
    g_hash_table_unref(bundle->names);
    g_ptr_array_unref(bundle->files);
    g_clear_error(&bundle->error);
}

static gboolean
is_free(const Bundle *bundle, const char *name, GBytes *bytes)
{
    if (g_hash_table_contains(bundle->names, name))
        return FALSE;
    if (!bundle->folder)
        return TRUE;

    g_autofree char *path = g_build_filename(bundle->folder, name, NULL);
    g_autofree char *place = mw_run_real_path(bundle->run, path);

    return !mw_run_test(bundle->run, place, G_FILE_TEST_EXISTS) ||
           mw_run_holds(bundle->run, place, bytes) ||
           (mw_run_wrote(bundle->run, place) && !mw_run_find_input(bundle->run, place));
}

char *
bundle_name_sheet(const Bundle *bundle, const char *stem, GBytes *bytes)
{
    for (int tries = 0;; tries++) {
        g_autofree char *name = names_picture(stem, tries);

        if (is_free(bundle, name, bytes))
            return g_steal_pointer(&name);
    }
}

/* Takes over `bytes`, which are NULL if there is an error. */
static void
add(Bundle *bundle, FileKind kind, const char *folder, const char *name, GBytes *bytes)
{
    g_autofree char *safe = mw_text_file_name(name);
    File *file = g_new0(File, 1);

    *file = (File){g_build_filename(folder ? folder : "", safe, NULL), kind, bytes};
    g_ptr_array_add(bundle->files, file);
    if (!bundle->error && !g_hash_table_add(bundle->names, file->name))
        mw_error_set(&bundle->error, MW_ERROR_CONFLICT,
                     "%s: two outputs would have this name; rename the map or the element", safe);
}

void
bundle_add_json(Bundle *bundle, FileKind kind, const char *name, JsonObject *object)
{
    add(bundle, kind, NULL, name, mw_json_pretty(object));
}

void
bundle_add_map(Bundle *bundle, const char *name, const MwMap *map)
{
    if (!bundle->error)
        add(bundle, FILE_DERIVED, NULL, name,
            mw_run_encode(bundle->run, "tiled-json", name, map, &bundle->error));
}

void
bundle_add_picture(Bundle *bundle, const char *folder, const char *name, const MwImage *image)
{
    g_autoptr(MwSink) sink = mw_sink_new(-1);

    if (!bundle->error && mw_image_write_png(image, sink, &bundle->error))
        add(bundle, FILE_DERIVED, folder, name, mw_sink_steal(sink));
}

void
bundle_add_encoded(Bundle *bundle, const MwImage *image)
{
    add(bundle, FILE_DERIVED, NULL, image->path, g_bytes_ref(image->bytes));
}

void
bundle_add_sheet(Bundle *bundle, FileKind kind, const Sheet *sheet, const char *file)
{
    g_autofree char *stem = mw_text_stem(file);
    g_autofree char *name = mw_text_file_name_ending(stem, "-annotated.png");
    g_autoptr(MwImage) annotated = bundle->error ? NULL : sheet_annotate(sheet, &bundle->error);

    add(bundle, kind, NULL, file, g_bytes_ref(sheet->tileset->image->bytes));
    bundle_add_picture(bundle, NULL, name, annotated);
}

static gboolean
deliver_inline(const Bundle *bundle, GError **error)
{
    gsize total = 0;

    for (guint i = 0; i < bundle->files->len; i++) {
        const File *file = bundle->files->pdata[i];
        JsonObject *entry = mw_json_push_object(bundle->run->files);

        json_object_set_string_member(entry, "name", file->name);
        total += g_bytes_get_size(file->bytes);
        if (!mw_inline_file(entry, file->bytes, total, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
check_place(const Bundle *bundle, File *file, GError **error)
{
    g_autofree char *path = g_build_filename(bundle->folder, file->name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    const MwInputFile *input = mw_run_find_input(bundle->run, path);

    file->is_there = mw_run_holds(bundle->run, path, file->bytes);
    if (file->is_there)
        return TRUE;
    if (mw_run_test(bundle->run, path, G_FILE_TEST_IS_SYMLINK) ||
        (strchr(file->name, '/') && mw_run_test(bundle->run, parent, G_FILE_TEST_IS_SYMLINK)))
        return mw_fail(error, MW_ERROR_IO, MW_IS_LINK, path);
    /* The run itself spares what a derived file would replace. */
    return file->kind == FILE_DERIVED || bundle->run->force || (input && input->is_subject) ||
           !mw_run_test(bundle->run, path, G_FILE_TEST_EXISTS) ||
           mw_fail(error, MW_ERROR_CONFLICT, MW_MAY_HOLD_WORK, path);
}

static gboolean
stage(const Bundle *bundle, const File *file, GError **error)
{
    g_autofree char *path = g_build_filename(bundle->folder, file->name, NULL);
    JsonObject *entry = mw_json_push_object(bundle->run->files);

    json_object_set_string_member(entry, "name", file->name);
    json_object_set_string_member(entry, "path", path);
    g_hash_table_insert(bundle->run->claimed, mw_run_real_path(bundle->run, path), NULL);
    return file->is_there ||
           mw_run_stage_bytes(bundle->run, path, file->kind == FILE_SOURCE, file->bytes, error);
}

gboolean
bundle_deliver(Bundle *bundle, GError **error)
{
    if (bundle->error) {
        g_propagate_error(error, g_steal_pointer(&bundle->error));
        return FALSE;
    }
    if (!bundle->folder)
        return deliver_inline(bundle, error);
    for (guint i = 0; i < bundle->files->len; i++)
        if (!check_place(bundle, bundle->files->pdata[i], error))
            return FALSE;
    for (guint i = 0; i < bundle->files->len; i++)
        if (!stage(bundle, bundle->files->pdata[i], error))
            return FALSE;
    return mw_run_commit(bundle->run, error);
}
