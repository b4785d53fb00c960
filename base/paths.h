/* Paths on the disk, and the folders that the environment chooses. Not installed. */
#pragma once

#include <mapwright/text.h>

#include <sys/stat.h>

/* Returns a new absolute path without links: where a write to `path` lands. Neither the file nor
 * its folders need exist. */
char *mw_real_path(const char *path);

/* Returns a new path: what comes before the name of the file at `path`, which may be nothing. */
char *mw_path_folder(const char *path);

/* Returns a new path: the nearest folder above the absolute `path` that exists. */
char *mw_existing_folder(const char *path);

/* Returns a new path that leads from `folder` to `path`. Both are absolute, and without "..". */
char *mw_relative_path(const char *folder, const char *path);

/* Returns whether `path` leads to the very file that `status` was taken of. */
gboolean mw_path_leads_to(const char *path, const struct stat *status);

/* Fails if the real `place` of the output `path` is in the data directory. */
gboolean mw_check_outside_data(const char *path, const char *place, GError **error);

/* Returns a new list of the user's plugin folders, as absolute paths. */
GStrv mw_plugin_folders(void);
