/* The version of what Mapwright keeps under `mapwright` in other programs' files. Data that states
 * no version is read as version 1. */
#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

#define MW_FILE_VERSION 1

/* Gives `data` today's version, unless it is empty and so will not be written. */
void mw_file_version_write(JsonObject *data);

/* Fails if `data`, which may be NULL, is of a later version. */
gboolean mw_file_version_check(JsonObject *data, GError **error);

G_END_DECLS
