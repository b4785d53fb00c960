/* The tileset commands as jobs: the files that they write. Workers run this. */
#pragma once

#include "core/host/host.h"
#include "core/sheets/stages.h"

/* host.c */

/* Returns what lets the work on sheets report to a request and read its files. */
SheetsHost sheets_host(MwRequestContext *context);

/* file-set.c */

/* The files of a job, which all lie in one folder. */
typedef struct {
    MwRequestContext *context;
    /* NULL to have them sent back. */
    const char *folder;
    GPtrArray *files;
    GHashTable *names;
    /* The first file that could not be made. Later ones are then skipped. */
    GError *error;
} FileSet;

typedef enum {
    /* Made from the inputs, and made again at will unless someone has changed it. */
    FILE_DERIVED,
    /* A state or a sheet, which may hold someone's work. */
    FILE_SOURCE,
} FileKind;

FileSet file_set_new(MwRequestContext *context, const char *folder);
void file_set_clear(FileSet *file_set);

/* Returns a new name for a sheet with these bytes that no other file of the file set has, and no
 * file of the user's in its folder. */
char *file_set_name_sheet(const FileSet *file_set, const char *stem, GBytes *bytes);

/* Each makes `name` safe. A `folder` (which may be NULL) is taken as it is. */
void file_set_add_json(FileSet *file_set, FileKind kind, const char *name, JsonObject *object);
void file_set_add_map(FileSet *file_set, const char *name, const MwMap *map);
void file_set_add_picture(FileSet *file_set, const char *folder, const char *name,
                          const MwImage *image);

/* Adds a picture that has its bytes, under its path. */
void file_set_add_encoded(FileSet *file_set, const MwImage *image);

/* Adds a sheet's picture as `file`, and its annotated picture. */
void file_set_add_sheet(FileSet *file_set, FileKind kind, const Sheet *sheet, const char *file);

/* Writes every file into the folder, or without one into the context's list of files. Unless the
 * context is forced, a FILE_SOURCE replaces no different file, not even one that we wrote. */
gboolean file_set_deliver(FileSet *file_set, GError **error);

/* build.c */

/* Adds everything that a generator needs, and lists the composites' configs, first that of all
 * the sheets together. */
gboolean session_build(const Session *session, JsonObject *options, FileSet *file_set,
                       JsonArray *configs, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileSet, file_set_clear)
