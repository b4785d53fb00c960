/* The folders that hold plugin files. */
#pragma once

#include <glib.h>

/* Changes whenever a file is written or replaced. */
typedef struct {
    gint64 inode, size, modified, changed;
} FileStamp;

typedef struct {
    char *path;
    /* Which of the folders it is in. */
    int folder;
    FileStamp stamp;
} FolderFile;

typedef struct Folders Folders;

/* Returns a new array, ending in NULL: the user's `own` folders, then the bundled one. */
GStrv folders_choose(GStrv own);

/* Watches `paths`, and calls `on_change` soon after anything in them has changed. */
Folders *folders_new(const char *const *paths, void (*on_change)(gpointer user), gpointer user);
void folders_free(Folders *folders);

/* Returns a new array of FolderFile for each *.so, folder by folder. */
GArray *folders_list(const Folders *folders);

gboolean file_stamp_equal(const FileStamp *a, const FileStamp *b);
