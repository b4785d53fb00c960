/* The files of data/ that are compiled in. */
#pragma once

#include <json-glib/json-glib.h>

/* Returns the new object that a file holds, given its path within data/. */
JsonObject *mw_resource_json(const char *name);
