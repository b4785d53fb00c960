/* The pen for pixels. Tiles are blitted and the rest is drawn by cairo, on the same band. */
#include "scene.h"

#define BAND_PIXELS (1 << 20)
/* A larger tile is scaled smoothly to this side, and from there by the blitter. */
#define LARGEST_STAMP 1024
/* Past this many pixels in all, the stamps are forgotten and made again as they are needed. */
#define MAX_STAMP_PIXELS (1 << 25)

typedef struct {
    Pen pen;
    const Scene *scene;
    MwImage *band;
    int top;
    cairo_t *cairo;
    /* For each palette entry, NULL or its images in the sizes that have come up. */
    GPtrArray **stamps;
    gsize stamp_pixels;
    GError *error;
} Raster;

/* Returns a new context on an image's pixels, whose colours it leaves multiplied by their alpha. */
static cairo_t *
open_image(MwImage *image)
{
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (guchar *)image->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height,
        image->width * (int)sizeof(MwColor));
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

static void
paint_text(cairo_t *cairo, PangoLayout *layout, const Text *text)
{
    text_outline(layout, text, cairo);
    set_color(cairo, text->font->halo);
    cairo_set_line_width(cairo, text->size * HALO_WIDTH);
    cairo_stroke_preserve(cairo);
    set_color(cairo, text->font->color);
    cairo_fill(cairo);
}

static MwImage *
stamp_glyph(const Scene *scene, MwCell cell, int width, int height)
{
    MwImage *image = mw_image_new(width, height, NULL);
    cairo_t *cairo = open_image(image);
    Text text = text_of_glyph(mw_tile_glyph(mw_map_tile(scene->map, cell)), MW_ART_SIDE);

    cairo_scale(cairo, (double)width / MW_ART_SIDE, (double)height / MW_ART_SIDE);
    paint_text(cairo, scene->layout, &text);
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
    for (guint i = 0; i < raster->scene->map->palette->len; i++)
        g_clear_pointer(&raster->stamps[i], g_ptr_array_unref);
    raster->stamp_pixels = 0;
}

/* Returns an image that the raster owns, or NULL once there is an error. */
static const MwImage *
find_stamp(Raster *raster, MwCell index, int width, int height)
{
    const Sprite *sprite = &raster->scene->sprites[index];
    GPtrArray **stamps = &raster->stamps[index];

    for (guint i = 0; *stamps && i < (*stamps)->len; i++) {
        const MwImage *image = (*stamps)->pdata[i];

        if (image->width == width && image->height == height)
            return image;
    }
    if (raster->error)
        return NULL;

    MwImage *image = sprite->art.tileset
                         ? sprite_scale(raster->scene, sprite, width, height, &raster->error)
                         : stamp_glyph(raster->scene, index, width, height);

    if (raster->stamp_pixels > MAX_STAMP_PIXELS)
        forget_stamps(raster);
    if (!*stamps)
        *stamps = g_ptr_array_new_with_free_func((GDestroyNotify)mw_image_unref);
    if (image)
        g_ptr_array_add(*stamps, image);
    raster->stamp_pixels += (gsize)width * height;
    return image;
}

static void
raster_tile(Pen *pen, MwCell cell, MwRect to, double opacity)
{
    Raster *raster = (Raster *)pen;
    const MwImage *stamp = find_stamp(raster, MW_CELL_INDEX(cell), MIN(to.width, LARGEST_STAMP),
                                      MIN(to.height, LARGEST_STAMP));
    MwColor tint = {255, 255, 255, (guint8)(opacity * 255 + 0.5)};

    to.y -= raster->top;
    if (stamp)
        mw_image_blit(raster->band, &(MwBlit){stamp,
                                              {0, 0, stamp->width, stamp->height},
                                              to,
                                              cell & MW_CELL_FLAGS,
                                              .tint = &tint});
}

/* Returns -1 if a step keeps more than `reach` above the band, 1 if below it, and otherwise 0. */
static int
side_of(const Raster *raster, Spot from, const Step *step, double reach)
{
    double least = from.y;
    double most = from.y;

    for (int i = 0; i < step_spots(step); i++) {
        least = MIN(least, step->spots[i].y);
        most = MAX(most, step->spots[i].y);
    }
    return (least > raster->top + raster->band->height + reach) - (most < raster->top - reach);
}

/* Returns the context, with the path and the colour set. A territory's edge crosses many bands, so
 * what lies outside this one is cut short to a straight line. */
static cairo_t *
prepare(Pen *pen, const GArray *path, MwColor color, double reach)
{
    const Raster *raster = (Raster *)pen;
    cairo_t *cairo = raster->cairo;
    Spot last = {0};
    gboolean skipped = FALSE;

    for (guint i = 0; i < path->len; i++) {
        const Step *step = &g_array_index(path, Step, i);
        const Spot *at = step->spots;
        gboolean skip =
            step->verb != 'M' && step->verb != 'Z' && side_of(raster, last, step, reach);

        if (skipped && !skip)
            cairo_line_to(cairo, last.x, last.y);
        skipped = skip;
        last = at[MAX(step_spots(step) - 1, 0)];
        if (skip)
            continue;
        if (step->verb == 'C')
            cairo_curve_to(cairo, at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y);
        else if (step->verb == 'Z')
            cairo_close_path(cairo);
        else
            (step->verb == 'M' ? cairo_move_to : cairo_line_to)(cairo, at->x, at->y);
    }
    set_color(cairo, color);
    return cairo;
}

static void
raster_fill(Pen *pen, const GArray *path, MwColor color)
{
    cairo_fill(prepare(pen, path, color, 0));
}

static void
raster_stroke(Pen *pen, const GArray *path, MwColor color, double width)
{
    cairo_set_line_width(((Raster *)pen)->cairo, width);
    cairo_stroke(prepare(pen, path, color, width));
}

static void
raster_text(Pen *pen, const Text *text)
{
    paint_text(((Raster *)pen)->cairo, ((Raster *)pen)->scene->layout, text);
}

static gboolean
write_band(Raster *raster, MwPngWriter *writer)
{
    const Scene *scene = raster->scene;
    MwRect band = {0, raster->top, scene->width,
                   MIN(raster->band->height, scene->height - raster->top)};

    mw_job_progress(scene->job, (double)raster->top / scene->height, "drawing");
    raster->cairo = open_image(raster->band);
    set_color(raster->cairo, BACKDROP);
    cairo_paint(raster->cairo);
    cairo_translate(raster->cairo, 0, -raster->top);
    scene_draw(scene, band, &raster->pen);

    cairo_status_t status = cairo_status(raster->cairo);

    cairo_destroy(raster->cairo);
    if (status != CAIRO_STATUS_SUCCESS && !raster->error)
        mw_error_set(&raster->error, MW_ERROR_FAILED, "cannot draw: %s",
                     cairo_status_to_string(status));
    return !raster->error &&
           mw_png_writer_rows(writer, raster->band->pixels, band.height, &raster->error);
}

gboolean
png_write_scene(const Scene *scene, MwSink *sink, GError **error)
{
    /* Cairo's limit, which is half of a PNG's here. */
    if (scene->width > G_MAXINT16)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the picture would be %d pixels wide; the most is %d, so lower the scale",
                       scene->width, G_MAXINT16);

    g_autoptr(MwPngWriter) writer =
        mw_png_writer_new(sink, scene->width, scene->height, NULL, error);

    if (!writer)
        return FALSE;

    int rows = MIN(MIN(BAND_PIXELS / scene->width, G_MAXINT16), scene->height);
    g_autoptr(MwImage) band = mw_image_new(scene->width, rows, NULL);
    g_autofree GPtrArray **stamps = g_new0(GPtrArray *, scene->map->palette->len);
    Raster raster = {
        {raster_tile, raster_fill, raster_stroke, raster_text}, scene, band, .stamps = stamps};

    while (raster.top < scene->height && write_band(&raster, writer))
        raster.top += rows;
    forget_stamps(&raster);
    if (raster.error)
        g_propagate_error(error, raster.error);
    return raster.error == NULL;
}
