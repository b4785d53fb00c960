/* Compiled once for each large target. Reading GLib's headers is a third of a file's time. */
#include <json-glib/json-glib.h>
