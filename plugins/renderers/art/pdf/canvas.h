/* Where pages are drawn: all of them into a PDF, or the one of a preview into a PNG. Lengths are in
 * points, from a page's top left corner, and pages count from 0. */
#pragma once

#include <mapwright/display-list.h>

#include <math.h>
#include <pango/pangocairo.h>

#define INCH 72.0

typedef struct {
    double width, height;
} Paper;

typedef struct {
    MwJob *job;
    gboolean ink;
    /* For headings and rules. */
    MwColor accent;
    /* What measures text. */
    PangoContext *context;
    /* The page that is open, and what draws on it. That is NULL on one that a preview leaves out.
     */
    int page;
    cairo_t *cairo;
    Paper paper;
    /* The page that a preview shows, or -1 for a PDF. */
    int preview;
    /* How finely maps are drawn, in points. */
    double grain;
    /* Set before canvas_begin(), it asks viewers not to scale the pages when they print. */
    gboolean at_actual_size;
    /* Private. */
    cairo_surface_t *surface;
    GString *bytes;
    /* The drawing of each MwCatalogTile that has been used. */
    GHashTable *built_in;
    cairo_status_t status;
    gboolean lacks_glyphs;
    int pages;
} Canvas;

/* Returns a new canvas with no page yet. */
Canvas *canvas_new(MwJob *job);
void canvas_free(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

/* Stores the job's paper in each orientation that the job allows, upright first, and returns how
 * many those are. */
int canvas_papers(const Canvas *canvas, Paper papers[2]);

/* Comes before the first page. */
void canvas_begin(Canvas *canvas, const char *title, int pages);

/* Ends the page that is open, and opens the next. */
void canvas_add_page(Canvas *canvas, Paper paper);

gboolean canvas_finish(Canvas *canvas, MwSink *sink, GError **error);

/* A place that links lead to is known by a number. This puts it on the open page. */
void canvas_add_anchor(Canvas *canvas, guint anchor, double y);
void canvas_add_link(Canvas *canvas, guint anchor, MwRectF box);

/* Adds a bookmark of a place on the open page, and returns it. `parent` is 0 for the top level. */
int canvas_add_bookmark(Canvas *canvas, int parent, const char *title, double y);

void canvas_fill(Canvas *canvas, MwRectF box, MwColor color);

static inline void
set_color(cairo_t *cairo, MwColor color)
{
    cairo_set_source_rgba(cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0,
                          color.a / 255.0);
}

#define BLACK ((MwColor){0, 0, 0, 255})
#define WHITE ((MwColor){255, 255, 255, 255})
#define GREY ((MwColor){84, 84, 84, 255})
