/* Plain text as CommonMark. All text is escaped here, and may be NULL. */
#pragma once

#include <mapwright/text.h>

void markdown_heading(GString *out, int level, const char *text);

/* Makes a paragraph of each line. `margin` is "", or "> " for a quotation. */
void markdown_paragraphs(GString *out, const char *margin, const char *text);

/* Adds an item to a list. `label` is in bold, and may be NULL. */
void markdown_item(GString *out, const char *label, const char *text);

/* Leaves an empty line, unless there is one. */
void markdown_gap(GString *out);
