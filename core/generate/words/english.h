/* The little English that made-up sentences need. */
#pragma once

#include <glib.h>

/* Appends a number in words, or from 1,000 in digits. */
void mw_append_number(GString *out, int number);

/* Appends the regular plural of a noun, such as "heaps of sacks" or "shelves". */
void mw_append_plural(GString *out, const char *noun);

/* Appends what goes before item `index` of `count` in "a, b and c". */
void mw_append_separator(GString *out, guint index, guint count);

/* Makes a capital of the letter at a byte of `out`, which may be its end. */
void mw_capitalise(GString *out, gsize at);

/* Returns whether "an" goes before a word. */
gboolean mw_takes_an(const char *word);
