/* The folder of campaign files, and whole files on their way in and out. Any thread may call these.
 */
#pragma once

#include "partial-file.h"
#include "store.h"

#define CAMPAIGN_FILE_EXTENSION ".sqlite"
#define CAMPAIGN_FILE_DELETED ".deleted"
/* With its closing zero, the start of every backup. */
#define SQLITE_MAGIC "SQLite format 3"

/* campaign-directory.c */

gboolean campaign_directory_is_claimed(const char *folder);

/* Makes the folder if need be, and claims it against other daemons. Returns a descriptor that holds
 * the claim, or -1. */
int campaign_directory_claim(const char *folder, GError **error);

/* Returns the new path of a campaign's file, or NULL with MW_ERROR_NOT_FOUND. */
char *campaign_directory_find(const char *folder, const char *id, GError **error);

/* Adds the name, revision, changed, maps and firstMap of a campaign's file to `entry`. */
gboolean campaign_directory_describe(JsonObject *entry, const char *path, gboolean read_only,
                                     GError **error);

/* Returns a new list of such entries, each with its `campaign`; or of {campaign, problem}. */
JsonArray *campaign_directory_list(const char *folder);

/* Each returns the new id of the new campaign, or NULL. `contents` may be NULL. The second takes a
 * whole `part`, and the third a synced `file`, whose id is `stem` with a number if need be. */
char *campaign_directory_create(const char *folder, const char *name, const MwBundle *contents,
                                GError **error);
char *campaign_directory_add(const char *folder, const Part *part, const char *name,
                             GError **error);
char *campaign_directory_admit(const char *folder, const char *file, const char *stem,
                               GError **error);

/* Returns a new path that is free: `path` with `ending`, and if need be a number. */
char *campaign_directory_name_aside(const char *path, const char *ending);

/* Renames a closed file together with its journal, for good. */
gboolean campaign_directory_rename(const char *path, const char *target, GError **error);

/* backup.c */

/* Returns whether a file begins as an SQLite database does. */
gboolean campaign_directory_is_backup(const char *path);

/* Checks all of a backup, which errors name as `called`, and adds a copy. Returns its new id, or
 * NULL. */
char *campaign_directory_import(const char *folder, const char *source, const char *called,
                                GError **error);

/* Each copies a campaign's file as it is at one moment, which it stores in `revision`. */
gboolean campaign_directory_export(const char *path, const char *target, gint64 *revision,
                                   GError **error);
gboolean campaign_directory_copy(const char *path, const Part *part, gint64 most_bytes,
                                 gint64 *revision, GError **error);

/* deleted.c */

/* Sets a campaign's file, which must be closed, aside. */
gboolean campaign_directory_delete(const char *path, GError **error);

/* Like campaign_directory_list(), the latest first, and with the time at which each was `deleted`.
 */
JsonArray *campaign_directory_list_deleted(const char *folder);

/* Brings back the one that is listed as `word`. Returns its new id, which is the old one unless
 * that has been taken; or NULL. */
char *campaign_directory_undelete(const char *folder, const char *word, GError **error);

/* rescue.c */

/* Closes a store whose file has been moved, removed or overwritten, and sees to it that the changes
 * which it has answered are in some file. Returns a new sentence that says what became of them. */
char *campaign_directory_rescue(Store *store, FileState state);
