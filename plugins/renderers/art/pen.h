/* What a picture is drawn with, whatever its format. All lengths are in the picture's pixels. */
#pragma once

#include <mapwright/art.h>

#include <math.h>
#include <pango/pangocairo.h>

typedef struct {
    double x, y;
} Spot;

typedef struct {
    double x, y, width, height;
} Box;

/* path.c: a path is a GArray of Step. */

typedef struct {
    /* As in SVG: M, L, C or Z. */
    char verb;
    /* A curve has all three, and ends at the last. */
    Spot spots[3];
} Step;

/* Returns how many of its spots a step uses. */
static inline int
step_spots(const Step *step)
{
    return step->verb == 'C' ? 3 : step->verb != 'Z';
}

GArray *path_new(void);

/* Begins a figure there, if none is open. */
void path_line(GArray *path, Spot to);
void path_curve(GArray *path, Spot first, Spot second, Spot to);
void path_close(GArray *path);

/* Draws a line to `from`, and from there a curve to `to` that rounds off `corner`. */
void path_round(GArray *path, Spot from, Spot corner, Spot to);
void path_box(GArray *path, Box box, double radius);

/* text.c */

typedef struct {
    const char *family;
    /* The space added between letters, as a share of the size. */
    double spacing;
    MwColor color, halo;
} Font;

/* The width of the line that draws a halo, as a share of the size. */
#define HALO_WIDTH 0.26

/* One bold line, with the middle of its baseline at `at`. */
typedef struct {
    char *words;
    const Font *font;
    double size;
    Spot at;
} Text;

/* Returns a new string of one line that XML can hold, cut short if it is very long. */
char *text_tidy(const char *words);

/* Returns the text, which borrows `glyph`, that stands for a tile without art in a square at 0,0.
 */
Text text_of_glyph(const char *glyph, double side);

/* Returns a new layout for text_width() and text_outline(). */
PangoLayout *text_layout_new(void);
double text_width(PangoLayout *layout, const Text *text);

/* Makes the outlines of the letters cairo's path. */
void text_outline(PangoLayout *layout, const Text *text, cairo_t *cairo);

typedef struct Pen Pen;

struct Pen {
    /* Draws the sprite of a cell, with its flips, stretched over `to`. */
    void (*tile)(Pen *pen, MwCell cell, MwRect to, double opacity);
    void (*fill)(Pen *pen, const GArray *path, MwColor color);
    void (*stroke)(Pen *pen, const GArray *path, MwColor color, double width);
    void (*text)(Pen *pen, const Text *text);
};
