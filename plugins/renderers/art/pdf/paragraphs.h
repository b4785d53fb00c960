/* A key, or a booklet's contents, as paragraphs of type. */
#pragma once

#include "type.h"

#include <mapwright/book.h>

typedef enum {
    STYLE_STORY,
    STYLE_SECTION,
    STYLE_ENTRY,
    STYLE_READ_ALOUD,
    STYLE_NOTE,
    STYLE_ITEM,
    STYLE_WAYS,
    STYLE_CONTENTS,
} ParagraphStyle;

typedef struct {
    ParagraphStyle style;
    Words words;
    /* About how long it would be on one line, in ems. */
    double length;
    /* How many steps it is set in by. */
    guint depth;
    /* The chapter whose page it gives, or NULL. */
    const MwChapter *leads_to;
} Paragraph;

/* Returns a new empty array of Paragraph. */
GArray *paragraphs_new(void);

/* `text` may be NULL. */
void paragraphs_add_story(GArray *paragraphs, const Canvas *canvas, const char *text);

/* Adds the MwKeyBlock of a floor. */
void paragraphs_add_key(GArray *paragraphs, const Canvas *canvas, const GPtrArray *blocks);
void paragraphs_add_contents(GArray *paragraphs, const Canvas *canvas, const MwBook *book);
