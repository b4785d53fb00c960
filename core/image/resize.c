/* A picture at any size, a row at a time: shrunk by a whole factor as it is decoded, and then by a
 * separable Catmull-Rom filter on colours that are multiplied by their alpha. */
#include <mapwright/codec.h>
#include <mapwright/error.h>

#include <math.h>
#include <string.h>

#define COPY_QUALITY 92
/* The PNG writer finds repeats only within one call. */
#define BAND_PIXELS (1 << 19)

typedef float Pixel __attribute__((vector_size(16)));

/* For each pixel that goes out, the weights of `taps` that come in, from `first` on. */
typedef struct {
    int taps;
    int *first;
    float *weights;
} Kernel;

typedef struct {
    int source_width, width, height;
    Kernel across, down;
    /* The row that has come in, and a ring of the last rows at their new width. */
    Pixel *source, *ring, *sums;
    MwColor *row;
    int next;
    MwRowFunc take;
    gpointer data;
} Resizer;

static double
catmull_rom(double distance)
{
    double x = fabs(distance);

    return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

static Kernel
make_kernel(int pixels, int shrink, int count)
{
    int available = mw_image_shrunk(pixels, shrink);
    double step = (double)pixels / shrink / count;
    double stretch = MAX(step, 1);
    int taps = MIN((int)ceil(4 * stretch), available);
    Kernel kernel = {taps, g_new(int, count), g_new(float, (gsize)count *taps)};

    for (int i = 0; i < count; i++) {
        double middle = (i + 0.5) * step - 0.5;
        int first = CLAMP((int)floor(middle - 2 * stretch) + 1, 0, available - taps);
        double total = 0;

        kernel.first[i] = first;
        for (int tap = 0; tap < taps; tap++)
            total += catmull_rom((first + tap - middle) / stretch);
        for (int tap = 0; tap < taps; tap++)
            kernel.weights[(gsize)i * taps + tap] =
                (float)(catmull_rom((first + tap - middle) / stretch) / total);
    }
    return kernel;
}

static void
resize_across(Resizer *resizer, const MwColor *row, Pixel *out)
{
    const Kernel *kernel = &resizer->across;

    for (int x = 0; x < resizer->source_width; x++)
        resizer->source[x] = (Pixel){row[x].r, row[x].g, row[x].b, 1} * (float)row[x].a;
    for (int x = 0; x < resizer->width; x++) {
        const Pixel *from = resizer->source + kernel->first[x];
        const float *weights = kernel->weights + (gsize)x * kernel->taps;
        Pixel sum = {0};

        for (int tap = 0; tap < kernel->taps; tap++)
            sum += from[tap] * weights[tap];
        out[x] = sum;
    }
}

static inline guint8
to_byte(float value)
{
    int rounded = (int)(value + 0.5F);

    return CLAMP(rounded, 0, 255);
}

static void
resize_down(Resizer *resizer, int y)
{
    const Kernel *kernel = &resizer->down;
    gsize width = resizer->width;

    memset(resizer->sums, 0, width * sizeof(Pixel));
    for (int tap = 0; tap < kernel->taps; tap++) {
        const Pixel *from = resizer->ring + (kernel->first[y] + tap) % kernel->taps * width;
        float weight = kernel->weights[(gsize)y * kernel->taps + tap];

        for (gsize x = 0; x < width; x++)
            resizer->sums[x] += from[x] * weight;
    }
    for (gsize x = 0; x < width; x++) {
        float alpha = resizer->sums[x][3];
        Pixel color = resizer->sums[x] * (alpha >= 0.5F ? 1 / alpha : 0);

        resizer->row[x] =
            (MwColor){to_byte(color[0]), to_byte(color[1]), to_byte(color[2]), to_byte(alpha)};
    }
}

static gboolean
resize_row(int y, const MwColor *row, gpointer data, GError **error)
{
    Resizer *resizer = data;
    const Kernel *down = &resizer->down;

    resize_across(resizer, row, resizer->ring + (gsize)(y % down->taps) * resizer->width);
    for (; resizer->next < resizer->height && down->first[resizer->next] + down->taps == y + 1;
         resizer->next++) {
        resize_down(resizer, resizer->next);
        if (!resizer->take(resizer->next, resizer->row, resizer->data, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
mw_image_resize_rows(GBytes *bytes, int width, int height, MwRowFunc take, gpointer data,
                     GError **error)
{
    MwImageInfo info;

    if (!mw_image_probe(bytes, &info, error) ||
        !mw_image_check_size(width, height, MW_PICTURE_MAX_PIXELS, error))
        return FALSE;

    MwRect whole = {0, 0, info.width, info.height};
    int shrink = CLAMP(MIN(info.width / width, info.height / height), 1, MW_IMAGE_MAX_SHRINK);

    if (width * shrink == info.width && height * shrink == info.height)
        return mw_image_decode_rows(bytes, whole, shrink, take, data, error);
    /* A JPEG is decoded faster at a power of two. */
    while (shrink & (shrink - 1))
        shrink &= shrink - 1;

    Resizer resizer = {mw_image_shrunk(info.width, shrink),
                       width,
                       height,
                       make_kernel(info.width, shrink, width),
                       make_kernel(info.height, shrink, height),
                       .take = take,
                       .data = data};
    gsize ring = (gsize)width * resizer.down.taps;
    Pixel *room = g_aligned_alloc(ring + width + resizer.source_width, sizeof *room, sizeof *room);

    resizer.ring = room;
    resizer.sums = room + ring;
    resizer.source = resizer.sums + width;
    resizer.row = g_new(MwColor, width);

    gboolean done = mw_image_decode_rows(bytes, whole, shrink, resize_row, &resizer, error);

    g_aligned_free(room);
    g_free(resizer.row);
    g_free(resizer.across.first);
    g_free(resizer.across.weights);
    g_free(resizer.down.first);
    g_free(resizer.down.weights);
    return done;
}

static gboolean
keep_row(int y, const MwColor *row, gpointer data, GError **error G_GNUC_UNUSED)
{
    MwImage *band = data;

    memcpy(band->pixels + (gsize)(y % band->height) * band->width, row, sizeof *row * band->width);
    return TRUE;
}

MwImage *
mw_image_decode_resized(GBytes *bytes, int width, int height, GError **error)
{
    g_autoptr(MwImage) image = mw_image_new(width, height, error);

    return image && mw_image_resize_rows(bytes, width, height, keep_row, image, error)
               ? g_steal_pointer(&image)
               : NULL;
}

/* It has one of the writers. */
typedef struct {
    MwJpegWriter *jpeg;
    MwPngWriter *png;
    MwImage *band;
    int height;
} Copy;

static gboolean
write_row(int y, const MwColor *row, gpointer data, GError **error)
{
    const Copy *copy = data;
    int count = y % copy->band->height + 1;

    if (copy->jpeg)
        return mw_jpeg_writer_rows(copy->jpeg, row, 1, error);
    keep_row(y, row, copy->band, error);
    return (count < copy->band->height && y + 1 < copy->height) ||
           mw_png_writer_rows(copy->png, copy->band->pixels, count, error);
}

gboolean
mw_image_write_resized(GBytes *bytes, int width, int height, MwImageFormat format, MwSink *sink,
                       GError **error)
{
    g_autoptr(MwJpegWriter) jpeg = NULL;
    g_autoptr(MwPngWriter) png = NULL;

    if (format == MW_IMAGE_JPEG)
        jpeg = mw_jpeg_writer_new(sink, width, height, COPY_QUALITY, (MwColor){255, 255, 255, 255},
                                  error);
    else
        png = mw_png_writer_new(sink, width, height, NULL, error);
    if (!jpeg && !png)
        return FALSE;

    g_autoptr(MwImage) band = mw_image_new(width, MIN(BAND_PIXELS / width, height), NULL);

    return mw_image_resize_rows(bytes, width, height, write_row, &(Copy){jpeg, png, band, height},
                                error);
}
