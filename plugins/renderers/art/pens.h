/* The pens for PNG and SVG, which play display lists. */
#pragma once

#include <mapwright/picture.h>

#include <math.h>
#include <pango/pangocairo.h>

/* What a pen is given to write. */
typedef struct {
    MwJob *job;
    int width, height;
    MwColor backdrop;
    /* Pixels to a cell. */
    double scale;
    MwSprite *sprites;
    guint sprite_count;
    PangoLayout *layout;
    /* Returns a new list of what shows in some pixels. */
    MwDisplayList *(*list)(MwRect area, gboolean with_undercoat, gpointer user);
    gpointer user;
    /* All that it shows is black, white or grey. */
    gboolean is_grey;
} Picture;

typedef gboolean (*PictureWriter)(const Picture *picture, MwSink *sink, GError **error);

gboolean png_write_picture(const Picture *picture, MwSink *sink, GError **error);
gboolean svg_write_picture(const Picture *picture, MwSink *sink, GError **error);

/* Returns a new image of a sprite that has art, or NULL. */
static inline MwImage *
picture_scale_sprite(const Picture *picture, const MwSprite *sprite, int width, int height,
                     GError **error)
{
    if (mw_sprite_is_picture(sprite))
        return mw_picture_scaled(sprite->art.tileset->image, width, height, error);

    /* A cell that rounding has made a pixel larger still takes the sheet that the others do. */
    int side =
        MAX(width, height) <= ceil(picture->scale) ? (int)picture->scale : MAX(width, height);
    MwArt art = sprite->built_in ? mw_art_on_strip(sprite->built_in, side) : sprite->art;

    return mw_job_scale_art(picture->job, art, width, height, error);
}

/* Adds a path to cairo's. */
static inline void
trace_path(cairo_t *cairo, const GArray *path)
{
    for (guint i = 0; i < path->len; i++) {
        const MwPathStep *step = &g_array_index(path, MwPathStep, i);
        const MwPointF *at = step->points;

        if (step->verb == 'C')
            cairo_curve_to(cairo, at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y);
        else if (step->verb == 'Z')
            cairo_close_path(cairo);
        else
            (step->verb == 'M' ? cairo_move_to : cairo_line_to)(cairo, at->x, at->y);
    }
}

/* undercoats.c */

/* Gives each opaque sprite the colour of its undercoat. */
gboolean picture_find_undercoats(const Picture *picture, GError **error);

/* text.c */

/* Text is laid out at one size and then scaled, since opening a font at each size takes long. */
#define SHAPED_SIZE 256.0

/* Returns a new layout for text_width() and text_outline(). */
PangoLayout *text_layout_new(void);
double text_width(PangoLayout *layout, const MwText *text);

/* Lays the text out at SHAPED_SIZE, and returns where it then begins, from its anchor. */
double text_shape(PangoLayout *layout, const MwText *text);

/* Returns a new context that is only for making paths. */
cairo_t *text_canvas_new(void);

/* Adds the outlines of the letters to cairo's path. */
void text_outline(PangoLayout *layout, const MwText *text, cairo_t *cairo);

/* Adds those of texts of one font and size, and strokes their halos in the present colour. */
void text_stroke_halos(PangoLayout *layout, const MwText *texts, guint count, cairo_t *cairo);

/* svg-letters.c */

/* Writes letters as shapes, which look the same in a viewer that lacks their font. */
typedef struct SvgLetters SvgLetters;

SvgLetters *svg_letters_new(PangoLayout *layout, MwSink *sink);
void svg_letters_free(SvgLetters *letters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SvgLetters, svg_letters_free)

/* Defines a group of the shapes of texts of one size, and returns the number in its id, which
 * begins with "n". The group's own unit is 1 / SHAPED_SIZE of that size. */
guint svg_letters_define(SvgLetters *letters, const MwText *texts, guint count);
