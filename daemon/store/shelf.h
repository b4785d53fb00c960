/* The folder of campaign files, and whole files on their way in and out. Any thread may call these.
 */
#pragma once

#include "store.h"

#define SHELF_DELETED ".deleted"

gboolean shelf_is_claimed(const char *folder);

/* Makes the folder if need be, and claims it against other daemons. Returns a descriptor that holds
 * the claim, or -1. */
int shelf_claim(const char *folder, GError **error);

/* Returns the new path of a campaign's file, or NULL with MW_ERROR_NOT_FOUND. */
char *shelf_find(const char *folder, const char *id, GError **error);

/* Returns a new list of {campaign, name, revision}, or {campaign, problem}. */
JsonArray *shelf_list(const char *folder);

/* Returns whether a file begins as an SQLite database does. */
gboolean shelf_is_backup(const char *path);

/* Each returns the new id of the new campaign, or NULL. `contents` may be NULL. */
char *shelf_create(const char *folder, const char *name, const MwParcel *contents, GError **error);
char *shelf_import(const char *folder, const char *source, GError **error);

/* Copies a campaign's file as it is at one moment, which it stores in `revision`. */
gboolean shelf_export(const char *path, const char *target, gint64 *revision, GError **error);

/* Returns a new path that is free: `path` with `ending`, and if need be a number. */
char *shelf_name_aside(const char *path, const char *ending);

/* Closes a store whose file has been moved, removed or overwritten, and sees to it that the changes
 * which it has answered are in some file. Returns a new sentence that says what became of them. */
char *shelf_rescue(Store *store, FileState state);

/* Sets a campaign's file, which must be closed, aside. */
gboolean shelf_delete(const char *path, GError **error);
