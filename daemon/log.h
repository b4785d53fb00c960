#pragma once

#include <glib.h>

/* Writes one line to standard error. */
void log_line(const char *format, ...) G_GNUC_PRINTF(1, 2);
