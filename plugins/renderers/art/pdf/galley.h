/* Paragraphs broken into lines, and those poured into columns. A galley's lengths are in ems. */
#pragma once

#include "paragraphs.h"

typedef struct {
    const Paragraph *paragraph;
    /* NULL in an estimate. */
    PangoLayoutLine *set;
    /* The space above it, which the top of a column leaves out; and its own height. */
    double space, height;
    gboolean is_first, may_begin_column;
    /* Where it was last poured: the page, counted from the first of its frame, and the corner. */
    int page;
    MwPointF at;
} Line;

typedef struct {
    /* Of Line, and of the PangoLayout that hold them. */
    GArray *lines;
    GPtrArray *layouts;
    double measure;
} Galley;

/* Returns a new galley whose lines are `measure` long. Without a canvas it is an estimate, which is
 * quick, and cannot be drawn. */
Galley *galley_new(const GArray *paragraphs, double measure, Canvas *canvas);
void galley_free(Galley *galley);

/* Draws a line that has been poured. `pages` has the page of each chapter. */
void galley_draw_line(const Galley *galley, guint index, Canvas *canvas, double size,
                      const int *pages);

/* columns.c */

/* The columns that a galley is poured into, in points. */
typedef struct {
    double size;
    int columns;
    double left, pitch;
    /* On every page. */
    double top, bottom;
    /* On the first, where they begin: the last `covered` of them lower, under a map. */
    double start, covered_start;
    int covered;
} Frame;

/* Where text ends: a page, counted from the first of its frame, and the lowest line on it. */
typedef struct {
    int page;
    double y;
} TextEnd;

/* Gives each line its place. If `balanced`, the columns of the last page end about level. */
TextEnd galley_pour(Galley *galley, const Frame *frame, gboolean balanced);
