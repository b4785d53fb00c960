/* A map as a picture of coloured glyphs, laid out as GlyphWeave's render service does it. */
#pragma once

#include <mapwright/plugin.h>

#include <math.h>

#define GLYPH_FONTS "DejaVu Sans Mono, WenQuanYi Micro Hei Mono, monospace"

#define SCALE_OPTION                                                                               \
    {                                                                                              \
        "scale", MW_OPTION_NUMBER,                                                                 \
            .min = 0.001, .max = 1024,                                                             \
            .help = "Pixels to a cell; by default the file's own, or 24, or what fits 4096"        \
    }
#define PADDING_OPTION                                                                             \
    {                                                                                              \
        "padding", MW_OPTION_NUMBER,                                                               \
            .max = 64,                                                                             \
            .help = "The margin, in units of 24 pixels; by default the file's own, or 1"           \
    }

/* Returns 0xRRGGBB. */
static inline guint
color_bits(MwColor color)
{
    return color.r << 16 | color.g << 8 | color.b;
}

/* How some tiles are drawn. */
typedef struct {
    MwTileColors colors;
    /* Empty where the scale is too small for one. */
    char *glyph;
} Look;

/* page.c: what goes where, whatever the format. */

typedef struct {
    MwMap *flat;
    /* The one layer of `flat`, and the part of it that is shown. */
    const MwGrid *cells;
    MwRect extent;
    /* The rest are in pixels. The extent lies in the middle of the picture. */
    double scale, left, top;
    gint64 width, height;
    int font_size;
    /* Of Look, no two alike; and the place among them of each entry of the palette. */
    GArray *looks;
    guint *look_of;
} Page;

extern const MwOption page_options[];

/* Returns a new page for a job that has `page_options`, or NULL. */
Page *page_new(MwJob *job, const MwMap *map, GError **error);
void page_free(Page *page);

/* masks.c */

/* Returns how much of each pixel of a square the glyph covers, from 0 to 255. It is valid until the
 * next call. */
const guint8 *mask_get(MwJob *job, const char *glyph, int side, int font_size);

/* png.c and svg.c */

gboolean page_write_png(MwJob *job, const Page *page, MwSink *sink, GError **error);
void page_write_svg(const Page *page, MwSink *sink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)
