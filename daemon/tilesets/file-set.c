/* A job's files are all made, and all their places checked, before the first is written. */
#include "tilesets.h"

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

FileSet
file_set_new(MwRequestContext *context, const char *folder)
{
    return (FileSet){context, folder, g_ptr_array_new_with_free_func(file_free),
                     g_hash_table_new(g_str_hash, g_str_equal)};
}

void
file_set_clear(FileSet *file_set)
{
    g_hash_table_unref(file_set->names);
    g_ptr_array_unref(file_set->files);
    g_clear_error(&file_set->error);
}

static gboolean
is_free(const FileSet *file_set, const char *name, GBytes *bytes)
{
    if (g_hash_table_contains(file_set->names, name))
        return FALSE;
    if (!file_set->folder)
        return TRUE;

    g_autofree char *path = g_build_filename(file_set->folder, name, NULL);
    g_autofree char *place = mw_context_real_path(file_set->context, path);

    return !mw_context_test(file_set->context, place, G_FILE_TEST_EXISTS) ||
           mw_context_holds(file_set->context, place, bytes) ||
           (mw_context_wrote(file_set->context, place) &&
            !mw_context_find_input(file_set->context, place));
}

char *
file_set_name_sheet(const FileSet *file_set, const char *stem, GBytes *bytes)
{
    for (int tries = 0;; tries++) {
        g_autofree char *name = names_picture(stem, bytes, tries);

        if (is_free(file_set, name, bytes))
            return g_steal_pointer(&name);
    }
}

/* Takes over `bytes`, which are NULL if there is an error. */
static void
add(FileSet *file_set, FileKind kind, const char *folder, const char *name, GBytes *bytes)
{
    g_autofree char *safe = mw_text_file_name(name);
    File *file = g_new0(File, 1);

    *file = (File){g_build_filename(folder ? folder : "", safe, NULL), kind, bytes};
    g_ptr_array_add(file_set->files, file);
    if (!file_set->error && !g_hash_table_add(file_set->names, file->name))
        mw_error_set(&file_set->error, MW_ERROR_CONFLICT,
                     "%s: two outputs would have this name; rename the map or the element", safe);
}

void
file_set_add_json(FileSet *file_set, FileKind kind, const char *name, JsonObject *object)
{
    add(file_set, kind, NULL, name, mw_json_pretty(object));
}

void
file_set_add_map(FileSet *file_set, const char *name, const MwMap *map)
{
    if (!file_set->error)
        add(file_set, FILE_DERIVED, NULL, name,
            mw_context_encode(file_set->context, "tiled-json", name, map, &file_set->error));
}

void
file_set_add_picture(FileSet *file_set, const char *folder, const char *name, const MwImage *image)
{
    g_autoptr(MwSink) sink = mw_sink_new(-1);

    if (!file_set->error && mw_image_write_png(image, sink, &file_set->error))
        add(file_set, FILE_DERIVED, folder, name, mw_sink_steal(sink));
}

void
file_set_add_encoded(FileSet *file_set, const MwImage *image)
{
    add(file_set, FILE_DERIVED, NULL, image->path, g_bytes_ref(image->bytes));
}

void
file_set_add_sheet(FileSet *file_set, FileKind kind, const Sheet *sheet, const char *file)
{
    g_autofree char *stem = mw_text_stem(file);
    g_autofree char *name = mw_text_file_name_ending(stem, "-annotated.png");
    g_autoptr(MwImage) annotated = file_set->error ? NULL : sheet_annotate(sheet, &file_set->error);

    add(file_set, kind, NULL, file, g_bytes_ref(sheet->tileset->image->bytes));
    file_set_add_picture(file_set, NULL, name, annotated);
}

static gboolean
deliver_inline(const FileSet *file_set, GError **error)
{
    gsize total = 0;

    for (guint i = 0; i < file_set->files->len; i++) {
        const File *file = file_set->files->pdata[i];
        JsonObject *entry = mw_json_push_object(file_set->context->files);

        json_object_set_string_member(entry, "name", file->name);
        total += g_bytes_get_size(file->bytes);
        if (!mw_inline_file(entry, file->bytes, total, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
check_place(const FileSet *file_set, File *file, GError **error)
{
    g_autofree char *path = g_build_filename(file_set->folder, file->name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    const MwInputFile *input = mw_context_find_input(file_set->context, path);

    file->is_there = mw_context_holds(file_set->context, path, file->bytes);
    if (file->is_there)
        return TRUE;
    if (mw_context_test(file_set->context, path, G_FILE_TEST_IS_SYMLINK) ||
        (strchr(file->name, '/') &&
         mw_context_test(file_set->context, parent, G_FILE_TEST_IS_SYMLINK)))
        return mw_fail(error, MW_ERROR_IO, MW_IS_LINK, path);
    /* The context itself spares what a derived file would replace. */
    return file->kind == FILE_DERIVED || file_set->context->force || (input && input->is_subject) ||
           !mw_context_test(file_set->context, path, G_FILE_TEST_EXISTS) ||
           mw_fail(error, MW_ERROR_CONFLICT, MW_MAY_HOLD_WORK, path);
}

static gboolean
stage(const FileSet *file_set, const File *file, GError **error)
{
    g_autofree char *path = g_build_filename(file_set->folder, file->name, NULL);
    JsonObject *entry = mw_json_push_object(file_set->context->files);

    json_object_set_string_member(entry, "name", file->name);
    json_object_set_string_member(entry, "path", path);
    g_hash_table_insert(file_set->context->claimed, mw_context_real_path(file_set->context, path),
                        NULL);
    return file->is_there || mw_context_stage_bytes(file_set->context, path,
                                                    file->kind == FILE_SOURCE, file->bytes, error);
}

gboolean
file_set_deliver(FileSet *file_set, GError **error)
{
    if (file_set->error) {
        g_propagate_error(error, g_steal_pointer(&file_set->error));
        return FALSE;
    }
    if (!file_set->folder)
        return deliver_inline(file_set, error);
    for (guint i = 0; i < file_set->files->len; i++)
        if (!check_place(file_set, file_set->files->pdata[i], error))
            return FALSE;
    for (guint i = 0; i < file_set->files->len; i++)
        if (!stage(file_set, file_set->files->pdata[i], error))
            return FALSE;
    return mw_context_commit(file_set->context, error);
}
