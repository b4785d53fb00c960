/* The methods that run in a worker. */
#pragma once

#include "host.h"

/* Runs a method whose parameters the daemon has checked, and fills in its result. */
gboolean operation_run(MwRun *run, const char *method, JsonObject *params, JsonObject *result,
                       GError **error);
