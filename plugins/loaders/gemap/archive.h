/* The narrow kind of ZIP archive that version 3 is. */
#pragma once

#include <mapwright/plugin.h>

typedef struct {
    guint entries, entry_megabytes, total_megabytes, ratio;
    /* For a whole file of each version; 0 for the host's own limit. */
    guint archive_megabytes, json_megabytes;
} GemapLimits;

extern const GemapLimits gemap_default_limits, gemap_http_limits;

/* archive-check.c */

gboolean gemap_is_archive(GBytes *bytes);

/* Returns whether `path` is segments between slashes, none of them empty, "." or "..". */
gboolean gemap_path_is_plain(const char *path);

/* Checks all that the headers tell, before anything is inflated. */
gboolean gemap_check_archive(GBytes *bytes, const GemapLimits *limits, GError **error);

/* archive.c */

/* Returns a new empty table from the names of entries to their GBytes, which it owns. */
GHashTable *gemap_entries_new(void);

/* Returns a new table of every entry, each checked, or NULL. */
GHashTable *gemap_unzip(GBytes *bytes, const GemapLimits *limits, GError **error);

/* Returns the new bytes of an archive, which depend on nothing but the entries, or NULL. */
GBytes *gemap_zip(GHashTable *entries, GError **error);
