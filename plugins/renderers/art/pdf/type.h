/* The typeface's styles, and text that is set in them. Text is never markup. */
#pragma once

#include "canvas.h"

/* All text is laid out at this size and then scaled, since opening a font at each size takes long.
 */
#define SET_SIZE 64.0

typedef enum {
    FACE_ROMAN = 0,
    FACE_ITALIC = 1,
    FACE_BOLD = 2,
    FACE_SMALL_CAPITALS = 4,
    /* In grey, and in the canvas's accent. */
    FACE_QUIET = 8,
    FACE_ACCENT = 16,
} Face;

/* Runs of text in several faces. */
typedef struct {
    GString *text;
    PangoAttrList *attributes;
} Words;

/* Appends a run on one line, with control characters spelt out. `length` may be -1, and `size` is a
 * share of the size that it is drawn at. Zeroed words are empty. */
void words_add(Words *words, const Canvas *canvas, guint face, double size, const char *text,
               gssize length);

/* Keeps a line from breaking at a space that comes before an ASCII character. */
void words_join_at(Words *words, gsize space);
void words_clear(Words *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)

/* Returns a new layout at SET_SIZE. */
PangoLayout *words_lay_out(const Words *words, Canvas *canvas);

/* Draws a line of such a layout from a point of its baseline. */
void type_draw_line(Canvas *canvas, PangoLayoutLine *line, double size, MwPointF at);

/* One line in one face. */
typedef struct {
    const char *text;
    guint face;
    double size;
    /* It ends in an ellipsis where it would be wider than this; 0 for no limit. */
    double room;
    MwAnchor anchor;
} Label;

double label_width(Canvas *canvas, const Label *label);

/* Returns its width. */
double label_draw(Canvas *canvas, const Label *label, MwPointF at);
