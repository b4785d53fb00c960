/* The files of data/ that are compiled in. */
#pragma once

#include <json-glib/json-glib.h>

/* Returns the new object that a file holds, given its path within data/. */
JsonObject *mw_resource_json(const char *name);

/* Likewise for its bytes. */
GBytes *mw_resource_bytes(const char *name);
