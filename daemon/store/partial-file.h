/* Campaign files are made under a temporary name, and get theirs once they are whole and synced. */
#pragma once

#include <mapwright/error.h>

#define PART_PREFIX ".mapwright-part-"

/* The path of a temporary file, which goes when this does. */
typedef char Part;

/* Returns a new empty file in `folder`, or NULL. */
Part *part_new(const char *folder, GError **error);
void part_free(Part *path);

/* Renames one that is synced to `path`, for good. Its folders are made if need be. */
gboolean part_rename(const Part *part, const char *path, GError **error);

/* Syncs it, and renames it so. */
gboolean part_commit(const Part *part, const char *path, GError **error);

/* Syncs a file or a folder. */
gboolean sync_path(const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Part, part_free)
