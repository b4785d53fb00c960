/* The pen for pixels. Tiles are blitted and the rest is drawn by cairo, on the same band. */
#include "image-layers.h"
#include "png-outlines.h"
#include "png-strokes.h"

#include <mapwright/projected.h>

#define BAND_PIXELS (1 << 20)
#define FAINT 20
/* A larger tile is scaled smoothly to this side, and from there by the blitter. */
#define LARGEST_STAMP 1024
/* Past this many pixels in all, the stamps are forgotten and made again as they are needed. */
#define MAX_STAMP_PIXELS (1 << 25)

/* A sprite that is fitted to a cell has its edges smoothed from this many samples a side. */
#define FIT_SAMPLES 3

/* A sprite at one size. One that is fitted has its flips in it. */
typedef struct {
    MwImage *image;
    MwFit fit;
    MwCell flips;
} Stamp;

typedef struct {
    MwPen pen;
    const Picture *picture;
    MwImage *band;
    int top;
    cairo_t *cairo;
    /* For each sprite, NULL or a Stamp for each size and fit that has come up. */
    GArray **stamps;
    gsize stamp_pixels;
    /* Unless NULL, room for a band with a byte to a pixel. */
    guint8 *greys;
    /* For each sprite, NULL or what draws its image layer. */
    MwScaler **scalers;
    GError *error;
} Raster;

/* Returns a new surface on an image's pixels, whose colours it takes as multiplied by their alpha.
 */
static cairo_surface_t *
open_surface(MwImage *image)
{
    return cairo_image_surface_create_for_data((guchar *)image->pixels, CAIRO_FORMAT_ARGB32,
                                               image->width, image->height,
                                               image->width * (int)sizeof(MwColor));
}

/* Returns a new context on such a surface. */
static cairo_t *
open_image(MwImage *image)
{
    cairo_surface_t *surface = open_surface(image);
    cairo_t *cairo = cairo_create(surface);

    cairo_surface_destroy(surface);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    return cairo;
}

/* Cairo's pixels have red and blue the other way round. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static void
set_color(cairo_t *cairo, MwColor color)
{
    cairo_set_source_rgba(cairo, color.b / 255.0, color.g / 255.0, color.r / 255.0,
                          color.a / 255.0);
}

/* The texts have one font and size. */
static void
paint_texts(cairo_t *cairo, PangoLayout *layout, const MwText *texts, guint count)
{
    set_color(cairo, texts->font.halo);
    text_stroke_halos(layout, texts, count, cairo);
    set_color(cairo, texts->font.color);
    cairo_fill(cairo);
}

static MwImage *
stamp_glyph(const Picture *picture, const MwSprite *sprite, int width, int height)
{
    MwImage *image = mw_image_new(width, height, NULL);
    cairo_t *cairo = open_image(image);

    set_color(cairo, sprite->paper);
    cairo_paint(cairo);
    cairo_scale(cairo, (double)width / MW_ART_SIDE, (double)height / MW_ART_SIDE);
    paint_texts(cairo, picture->layout, &sprite->glyph, 1);
    cairo_destroy(cairo);
    for (MwColor *pixel = image->pixels; pixel < image->pixels + width * height; pixel++)
        if (pixel->a)
            *pixel = (MwColor){pixel->r * 255 / pixel->a, pixel->g * 255 / pixel->a,
                               pixel->b * 255 / pixel->a, pixel->a};
    return image;
}

static void
forget_stamps(Raster *raster)
{
    for (guint i = 0; i < raster->picture->sprite_count; i++)
        g_clear_pointer(&raster->stamps[i], g_array_unref);
    raster->stamp_pixels = 0;
}

static void
stamp_clear(gpointer stamp)
{
    mw_image_unref(((Stamp *)stamp)->image);
}

/* Returns a new image, or NULL. */
static MwImage *
draw_stamp(Raster *raster, const MwSprite *sprite, Stamp stamp, int width, int height)
{
    MwPoint size =
        stamp.fit.kind == MW_FIT_SLANT ? (MwPoint){width, width} : (MwPoint){width, height};
    g_autoptr(MwImage) image =
        sprite->art.tileset
            ? picture_scale_sprite(raster->picture, sprite, size.x, size.y, &raster->error)
            : stamp_glyph(raster->picture, sprite, size.x, size.y);

    if (!image || !stamp.fit.kind)
        return g_steal_pointer(&image);
    return mw_image_fit(image, stamp.flips, stamp.fit, (MwPoint){width, height}, FIT_SAMPLES);
}

/* Returns an image that the raster owns, or NULL once there is an error. */
static const MwImage *
find_stamp(Raster *raster, const MwImageItem *item, int width, int height)
{
    GArray **stamps = &raster->stamps[MW_CELL_INDEX(item->cell)];
    Stamp stamp = {NULL, item->fit, item->fit.kind ? item->cell & MW_CELL_FLAGS : 0};

    for (guint i = 0; *stamps && i < (*stamps)->len; i++) {
        const Stamp *made = &g_array_index(*stamps, Stamp, i);

        if (made->image->width == width && made->image->height == height &&
            made->fit.kind == stamp.fit.kind && made->flips == stamp.flips)
            return made->image;
    }
    if (raster->error)
        return NULL;
    stamp.image = draw_stamp(raster, &raster->picture->sprites[MW_CELL_INDEX(item->cell)], stamp,
                             width, height);
    if (raster->stamp_pixels > MAX_STAMP_PIXELS)
        forget_stamps(raster);
    if (!*stamps) {
        *stamps = g_array_new(FALSE, FALSE, sizeof(Stamp));
        g_array_set_clear_func(*stamps, stamp_clear);
    }
    if (stamp.image)
        g_array_append_val(*stamps, stamp);
    raster->stamp_pixels += (gsize)width * height;
    return stamp.image;
}

static MwCell
flips_left(const MwImageItem *item)
{
    return item->fit.kind ? 0 : item->cell & MW_CELL_FLAGS;
}

/* Draws an image that is turned, or does not lie on whole pixels. */
static void
paint_image(Raster *raster, const MwImage *stamp, const MwImageItem *item)
{
    MwRect all = {0, 0, stamp->width, stamp->height};
    g_autoptr(MwImage) image = mw_image_new(all.width, all.height, NULL);
    cairo_t *cairo = raster->cairo;
    MwRectF box = item->box;

    mw_image_blit(image, &(MwBlit){stamp, all, all, flips_left(item), .replace = TRUE});
    for (MwColor *pixel = image->pixels; pixel < image->pixels + all.width * all.height; pixel++)
        *pixel = (MwColor){pixel->r * pixel->a / 255, pixel->g * pixel->a / 255,
                           pixel->b * pixel->a / 255, pixel->a};

    cairo_surface_t *surface = open_surface(image);

    cairo_save(cairo);
    cairo_translate(cairo, box.x + box.width / 2, box.y + box.height / 2);
    cairo_rotate(cairo, item->angle * G_PI / 180);
    cairo_scale(cairo, box.width / all.width, box.height / all.height);
    cairo_set_source_surface(cairo, surface, all.width / -2.0, all.height / -2.0);
    cairo_paint_with_alpha(cairo, item->opacity);
    cairo_restore(cairo);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
}

static void
stamp_image(Raster *raster, const MwImageItem *item)
{
    MwRectF box = item->box;
    MwRect to = {(int)box.x, (int)box.y, (int)box.width, (int)box.height};
    const MwImage *stamp = find_stamp(raster, item, CLAMP(to.width, 1, LARGEST_STAMP),
                                      CLAMP(to.height, 1, LARGEST_STAMP));
    MwColor tint = {255, 255, 255, (guint8)(item->opacity * 255 + 0.5)};

    if (!stamp)
        return;
    if (item->angle != 0 || to.x != box.x || to.y != box.y || to.width != box.width ||
        to.height != box.height) {
        paint_image(raster, stamp, item);
        return;
    }
    to.y -= raster->top;
    mw_image_blit(
        raster->band,
        &(MwBlit){stamp, {0, 0, stamp->width, stamp->height}, to, flips_left(item), .tint = &tint});
}

/* Returns whether a path is an opaque stroke whose figures are each one straight line. */
static gboolean
is_hatching(const MwPathItem *item)
{
    for (guint i = 0; i < item->path->len; i++)
        if (g_array_index(item->path, MwPathStep, i).verb != (i % 2 ? 'L' : 'M'))
            return FALSE;
    return !item->fill.a && item->stroke.a == 255 && item->path->len % 2 == 0;
}

static void
raster_hatching(const Raster *raster, const MwPathItem *item)
{
    for (guint i = 0; i < item->path->len; i += 2) {
        MwPointF from = g_array_index(item->path, MwPathStep, i).points[0];
        MwPointF to = g_array_index(item->path, MwPathStep, i + 1).points[0];

        png_stroke_draw(raster->band, (MwPointF){from.x, from.y - raster->top},
                        (MwPointF){to.x, to.y - raster->top}, item->width, item->stroke);
    }
}

static void
raster_image(MwPen *pen, const MwImageItem *item)
{
    Raster *raster = (Raster *)pen;
    MwCell index = MW_CELL_INDEX(item->cell);

    if (!mw_sprite_is_picture(&raster->picture->sprites[index]))
        stamp_image(raster, item);
    else if (!raster->error)
        image_layer_blend(raster->picture, item, &raster->scalers[index], raster->band, raster->top,
                          &raster->error);
}

static void
raster_path(MwPen *pen, const MwPathItem *item)
{
    const Raster *raster = (Raster *)pen;
    cairo_t *cairo = raster->cairo;

    if (raster->picture->is_grey && is_hatching(item)) {
        raster_hatching(raster, item);
        return;
    }

    trace_path(cairo, item->path);
    /* Soft shadows and glows are many faint coats, whose edges do not show. */
    cairo_set_antialias(cairo, MAX(item->fill.a, item->stroke.a) <= FAINT
                                   ? CAIRO_ANTIALIAS_NONE
                                   : CAIRO_ANTIALIAS_DEFAULT);
    if (item->fill.a) {
        set_color(cairo, item->fill);
        cairo_fill_preserve(cairo);
    }
    if (raster->picture->is_grey && item->stroke.a == 255 && !item->stroke.g &&
        item->width <= WIDEST_OUTLINE) {
        png_outline_draw(raster->band, raster->top, item->path, item->width);
    } else if (item->stroke.a) {
        set_color(cairo, item->stroke);
        cairo_set_line_width(cairo, item->width);
        cairo_stroke_preserve(cairo);
    }
    cairo_new_path(cairo);
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_DEFAULT);
}

static void
raster_curved_text(MwPen *pen, const MwText *whole G_GNUC_UNUSED, const MwText *letters,
                   guint count)
{
    paint_texts(((Raster *)pen)->cairo, ((Raster *)pen)->picture->layout, letters, count);
}

static void
raster_text(MwPen *pen, const MwText *text)
{
    raster_curved_text(pen, text, text, 1);
}

static void
copy_greys(guint8 *restrict greys, const MwColor *restrict pixels, gsize count)
{
    for (gsize i = 0; i < count; i++)
        greys[i] = pixels[i].g;
}

static gboolean
write_band(Raster *raster, MwPngWriter *writer)
{
    const Picture *picture = raster->picture;
    MwRect band = {0, raster->top, picture->width,
                   MIN(raster->band->height, picture->height - raster->top)};
    g_autoptr(MwDisplayList) list = picture->list(band, FALSE, picture->user);

    mw_job_progress(picture->job, (double)raster->top / picture->height, "drawing");
    raster->cairo = open_image(raster->band);
    set_color(raster->cairo, picture->backdrop);
    cairo_paint(raster->cairo);
    cairo_translate(raster->cairo, 0, -raster->top);
    mw_display_list_play(list, &raster->pen);

    cairo_status_t status = cairo_status(raster->cairo);

    cairo_destroy(raster->cairo);
    if (status != CAIRO_STATUS_SUCCESS && !raster->error)
        mw_error_set(&raster->error, MW_ERROR_FAILED, "cannot draw: %s",
                     cairo_status_to_string(status));
    if (raster->greys)
        copy_greys(raster->greys, raster->band->pixels, (gsize)band.width * band.height);
    return !raster->error &&
           mw_png_writer_rows(writer, raster->greys ? (void *)raster->greys : raster->band->pixels,
                              band.height, &raster->error);
}

/* Returns a new table of the 256 greys, if the picture has no other colours; or NULL. */
static MwColorTable *
grey_table_new(const Picture *picture)
{
    if (!picture->is_grey)
        return NULL;

    MwColorTable *table = mw_color_table_new();

    for (int i = 0; i < 256; i++)
        mw_color_table_index(table, &(MwColor){i, i, i, 255}, 1, NULL);
    return table;
}

gboolean
png_write_picture(const Picture *picture, MwSink *sink, GError **error)
{
    /* Cairo's limit, which is half of a PNG's here. */
    if (picture->width > G_MAXINT16)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the picture would be %d pixels wide; the most is %d, so lower the scale",
                       picture->width, G_MAXINT16);

    g_autofree MwColorTable *table = grey_table_new(picture);
    g_autoptr(MwPngWriter) writer =
        mw_png_writer_new(sink, picture->width, picture->height, table, error);

    if (!writer)
        return FALSE;

    int rows = MIN(MIN(BAND_PIXELS / picture->width, G_MAXINT16), picture->height);
    g_autoptr(MwImage) band = mw_image_new(picture->width, rows, NULL);
    g_autofree GArray **stamps = g_new0(GArray *, picture->sprite_count);
    g_autofree guint8 *greys = table ? g_malloc((gsize)picture->width * rows) : NULL;
    g_autofree MwScaler **scalers = g_new0(MwScaler *, picture->sprite_count);
    Raster raster = {{raster_image, raster_path, raster_text, .curved_text = raster_curved_text},
                     picture,
                     band,
                     .stamps = stamps,
                     .scalers = scalers,
                     .greys = greys};

    while (raster.top < picture->height && write_band(&raster, writer))
        raster.top += rows;
    forget_stamps(&raster);
    for (guint i = 0; i < picture->sprite_count; i++)
        g_clear_pointer(&scalers[i], mw_scaler_free);
    if (raster.error)
        g_propagate_error(error, raster.error);
    return raster.error == NULL;
}
