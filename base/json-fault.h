/* Says why a text is not JSON. yajl only says that it is not, and often blames a later character.
 */
#pragma once

#include <glib.h>

/* Returns a new error that gives the line, column and cause of the first fault of syntax in `text`;
 * or NULL if it finds none. */
GError *json_find_fault(const char *text, gsize length, gboolean comments);

/* Returns a new "line 3, column 7" for the character at `offset`. */
char *json_position(const char *text, gsize offset);
