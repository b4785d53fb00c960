/* One campaign's file, and the campaign in memory that mirrors it. For one thread at a time.
 * Functions without an error leave any fault in `db`. docs/storage.md describes the file. */
#pragma once

#include "campaign/ops/ops.h"
#include "db.h"

#include <sys/stat.h>

/* What a store knows of its file, which others may move, remove or overwrite while it is open. */
typedef struct {
    /* Holds on to the file whatever becomes of its name. */
    int descriptor;
    /* These two never change, so any thread may read them. */
    char *path;
    struct stat identity;
    /* The file as this store last wrote to it, and the revision and the time of that. */
    struct stat status;
    guint8 header[DB_HEADER_BYTES];
    gint64 revision, seconds;
    /* Its inode is 0 until the first commit. */
    struct stat journal;
    int journal_pages;
    /* Whether there has been a commit since it was opened. */
    gboolean edited;
    /* Of the first commit that is in the journal alone, and of the last; or 0. */
    gint64 first_commit, last_commit;
} StoreFile;

typedef struct {
    Db *db;
    /* NULL while it is not loaded. */
    MwCampaign *campaign;
    guint saved_symbols;
    /* The log's first revision, and its size. */
    gint64 oldest, log_bytes;
    /* Counts only the changes that players can see. It is saved with each change. */
    gint64 players_revision;
    /* Whether the file is still in an older format. */
    gboolean outdated;
    /* NULL for one that is being made. */
    StoreFile *file;
} Store;

/* store.c */

/* Returns a new connection to a campaign's file of a version that is known, or NULL. */
Db *store_connect(const char *path, gboolean read_only, GError **error);

/* Returns a new store that has been checked, brought up to date and loaded, or NULL. */
Store *store_open(const char *path, GError **error);
void store_close(Store *store);

/* Makes an empty file into a campaign, at revision 1. `contents` may be NULL. */
gboolean store_create(const char *path, const char *name, const MwBundle *contents, GError **error);

/* Reads what opening leaves unread, the log, checkpoints and assets, to see that it is whole. */
gboolean store_check_history(Store *store, GError **error);

void store_begin(Store *store);

/* Returns once the transaction is on the disk. If it fails, the campaign is unloaded. */
gboolean store_commit(Store *store, GError **error);

/* Likewise for a transaction that has not changed the campaign, and that can be done without. */
void store_try_commit(Store *store);

/* file.c */

/* Begins and ends the watch on the store's file. */
gboolean store_watch_file(Store *store, const char *path, GError **error);
void store_unwatch_file(Store *store);

/* Notes the file as it is, once the store itself has written to it. */
void store_note_file(Store *store);

/* If the file at `path` has just taken the name of an open store's, or is one under a new name,
 * waits for that store to close. Until it has, the journal beside the file is not the file's own.
 */
gboolean store_wait_for_file(const char *path, GError **error);

typedef enum {
    FILE_IN_PLACE,
    /* Only its journal has been removed. */
    FILE_WITHOUT_JOURNAL,
    FILE_MOVED,
    /* Deleted, or replaced by renaming another. It can still be read. */
    FILE_REMOVED,
    /* Other bytes have been copied into it. */
    FILE_OVERWRITTEN,
} FileState;

FileState store_check_file(Store *store);

/* Copies the journal into the file when it has grown long or old, and empties it once the store is
 * quiet. It leaves a file alone that is not in place. */
void store_tidy(Store *store);

/* Copies all of the journal into the file, and empties it. */
gboolean store_fold_journal(Store *store, gboolean wait);

/* contents.c */

gboolean store_load(Store *store, GError **error);
void store_save(Store *store, const MwDelta *delta);

/* log.c */

typedef struct {
    gint64 revision, time;
    /* `key` may be NULL. */
    const char *client, *label, *key;
    /* "create", "edit", "undo" or "redo"; the last two have a target. */
    const char *action;
    gint64 target;
    /* A player's move, or the undo or redo of one. */
    gboolean player;
} Entry;

#define MAX_LOG_MEGABYTES 256

/* Keeps the campaign's open change as the next revision. Returns its new delta, which the second
 * must then save. */
MwDelta *store_keep_change(Store *store);
void store_record(Store *store, Entry *entry, const MwDelta *delta);

/* Drops the oldest changes if there are more than `most`, or they take too much room. */
void store_compact(Store *store, gint64 most);

/* Gets each change after `since` until it returns FALSE. */
typedef gboolean (*EntryFunc)(const Entry *entry, const MwDelta *delta, gpointer user);
void store_replay(Store *store, gint64 since, EntryFunc func, gpointer user);

/* Returns the new delta in a column of the log, or NULL. */
MwDelta *store_read_delta(Store *store, Rows *rows, int column);

/* Appends up to `count` changes before a revision as JSON, the latest first, with commas between.
 */
void store_describe_log(Store *store, gint64 before, gint64 count, GString *out);

/* Appends the members of an entry but for its revision, each after a comma. */
void entry_describe(const Entry *entry, GString *out);

/* Returns the new text of the result that a key had, or NULL; and saves one. */
char *store_recall(Store *store, const char *key);
void store_remember(Store *store, const char *key, const char *result);

/* old-sight.c */

/* Returns the last revision in the log that format version 1 wrote, or 0. */
gint64 store_last_old_revision(Store *store);

/* Returns a new delta from nothing to all that was in sight at that revision. */
MwDelta *store_sight_at(Store *store, gint64 revision);

/* undo.c */

typedef struct {
    /* Even if others' later work must go with it. */
    gboolean force;
    /* Passes over players' moves. */
    gboolean own;
} RevertOptions;

/* Returns the revision that a client's undo would take back, or 0. */
gint64 store_find_undo(Store *store, const char *client, gboolean own);

/* Takes back the change `entry->target`, or if that is 0 the one that is next for the entry's
 * client and action. Sets the entry's `target` and `player`, and `label` to its new label. */
gboolean store_revert(Store *store, Entry *entry, RevertOptions options, char **label, gint64 *kept,
                      GError **error);

/* old-projections.c: each changes records in place, so they must have just been read. */

void store_add_projections(Store *store, MwCampaign *campaign);
void store_add_projections_to_delta(Store *store, MwDelta *delta);

/* assets.c */

/* Saves a table of GBytes by id. */
void store_add_assets(Store *store, GHashTable *assets);

/* Returns the new bytes of an asset, or NULL. */
GBytes *store_read_asset(Store *store, const char *id, GError **error);

/* Reads each asset in a set of ids into a table that owns its ids and its GBytes. */
gboolean store_read_assets(Store *store, GHashTable *ids, GHashTable *assets, GError **error);

/* Returns the new text that lists the assets that a delta's nodes have or had; NULL for none. */
char *store_list_assets(const MwDelta *delta);

/* Removes those that neither the campaign, its log nor a checkpoint needs. */
void store_sweep_assets(Store *store);

/* exports.c */

/* Notes the features that the nodes of `slots` are being exported with, if the file can be written.
 */
void store_note_export(Store *store, const GPtrArray *slots);

/* Returns a new array of the {features, story} that files of a node's present map are known to have
 * had, for MwImport; or NULL. */
GPtrArray *store_list_versions(Store *store, const MwNode *node, GError **error);

/* checkpoints.c */

gboolean store_add_checkpoint(Store *store, const char *name, gboolean replace, GError **error);
gboolean store_remove_checkpoint(Store *store, const char *name, GError **error);
gboolean store_restore_checkpoint(Store *store, const char *name, GError **error);

/* Appends a JSON list, the oldest first. */
void store_describe_checkpoints(Store *store, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)
