#pragma once

#include <glib.h>
#include <syslog.h>

/* Writes one line to standard error. The journal is also given its `priority`, such as LOG_INFO. */
void log_line(int priority, const char *format, ...) G_GNUC_PRINTF(2, 3);
