/* Small helpers for text that people wrote or will read. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns a new copy of `text` with control characters spelt out, safe to print on a terminal. */
char *mw_text_printable(const char *text);

/* Returns a new copy of a message as valid UTF-8, without its middle if it is very long. */
char *mw_text_abridge(const char *message);

/* Returns a new string: ` (did you mean "x"?)` if one of `names` (strings) is near `word`, or "".
 */
char *mw_text_suggest(const char *word, const GPtrArray *names);

/* Returns a new string of `names` (strings) joined by commas. */
char *mw_text_join(const GPtrArray *names);

/* Returns a new file name made from `name` that cannot lead out of its folder. If it would be
 * longer than a file's name may be, its end gives way to a hash of all of it. */
char *mw_text_file_name(const char *name);

/* Likewise for `name` followed by `ending`, such as "-2.png", which is kept whole. */
char *mw_text_file_name_ending(const char *name, const char *ending);

/* Returns a new path: the folder `name` in Mapwright's data directory, which need not exist. */
char *mw_data_folder(const char *name);

/* Returns a new string: the last part of `path` without its extension. */
char *mw_text_stem(const char *path);

/* Returns the extension within `path`, without its dot; "" if it has none. */
const char *mw_text_extension(const char *path);

G_END_DECLS
