/* An adventure or a booklet, as a run of articles. Each has a heading, a map and columns of text.
 */
#pragma once

#include "caption.h"
#include "galley.h"

#define SIDE_MARGIN 30.0
#define TOP_MARGIN 38.0
#define BOTTOM_MARGIN 30.0
#define GUTTER 12.0
/* Room for the numbers of columns and of rows. */
#define RULER_HEIGHT 8.0
#define RULER_WIDTH 13.0

typedef enum {
    HEADING_COVER,
    HEADING_TITLE,
    /* Of a small place, a further floor, or a part of a map. */
    HEADING_MINOR,
    /* Of a further floor of a small place. */
    HEADING_LEAST,
} HeadingRank;

typedef struct {
    /* Both NULL for a cover. */
    const MwChapter *chapter;
    const MwChapterFloor *floor;
    gboolean opens_chapter, begins_page;
    HeadingRank rank;
    /* `aside` stands at the right of the heading, and may be NULL. */
    char *heading, *aside;
    PlateSubject subject;
    MwRectF cells;
    gboolean has_ruler;
    Caption *caption;
    GArray *paragraphs;
    /* The rest is set by fitting. */
    Galley *galley;
    int page;
    double top;
    /* Points to a cell, where the map lies, and where its caption does. */
    double cell;
    MwPointF map_at;
    MwRectF caption_box;
} Article;

typedef struct {
    Canvas *canvas;
    const MwBook *book;
    const char *title;
    gboolean is_booklet;
    /* Of Article. */
    GPtrArray *articles;
    /* Set by fitting. */
    Paper paper;
    double type_size;
    int pages;
} Document;

static inline double
heading_size(HeadingRank rank)
{
    return (const double[]){44, 25, 15.5, 11}[rank];
}

/* From the top of an article to that of its map and text. */
static inline double
heading_height(HeadingRank rank)
{
    return heading_size(rank) * 1.02 + (rank >= HEADING_MINOR ? 7 : 10);
}

/* articles.c */

/* Returns a new document, or NULL. Without keys it has the maps alone. */
Document *document_new(Canvas *canvas, const MwBook *book, gboolean with_keys, GError **error);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* placing.c */

typedef struct {
    Paper paper;
    int columns;
    double type_size;
} Design;

double design_column_width(const Design *design);

/* Gives a place to each article, and to the lines of its galley. Maps get about `cell` points to a
 * cell, as far as they can be read and fit a page. Returns the number of pages. */
int document_place(const Document *document, const Design *design, double cell, gboolean is_final);

/* fitting.c */

/* Chooses the orientation, columns, type size and size of maps, and places all in them. */
void document_fit(Document *document);

/* pages.c */

gboolean document_draw(const Document *document, GError **error);
