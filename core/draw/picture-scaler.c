/* A box filter, first down and then across. Colours are weighted by their alpha. */
#include <mapwright/codec.h>
#include <mapwright/picture.h>

#include <math.h>
#include <string.h>

/* With so few pixels to a cell a picture is pixel art, and is enlarged with hard edges. */
#define LARGEST_PIXEL_ART 32
/* In pixels: a smaller share of one is only rounding. */
#define SLACK 1e-4

typedef float Sum __attribute__((vector_size(4 * sizeof(float))));
typedef int Whole __attribute__((vector_size(4 * sizeof(int))));

/* The source's pixels that make one of the target's. Those between the two ends count in full. */
typedef struct {
    int first, count;
    float head, tail;
    /* One over the sum of the weights. */
    float share;
    MwReach reach;
} Taps;

struct MwScaler {
    Taps *across, *down;
    int width;
    /* The source's columns that are read, and a sum for each. */
    int left, count;
    Sum *sums;
    /* Whether each column is one of the source's, in order. */
    gboolean copies;
    MwRowSource read;
    gpointer source;
    /* The source, if it is the scaler's own. */
    MwPictureRows *rows;
};

/* One direction, in the picture's own pixels. */
typedef struct {
    int length, shrink;
    /* Where the target begins, and the length of one of its pixels. */
    double start, step;
    gboolean repeats, is_pixel_art;
} Axis;

/* A picture that repeats is sampled at single points. */
static Taps
find_repeated_tap(const Axis *axis, double middle)
{
    double pixel = floor(middle);
    double within = pixel - floor(pixel / axis->length) * axis->length;

    return (Taps){(int)fmax(0, fmin(within, axis->length - 1)) / axis->shrink,
                  1,
                  1,
                  1,
                  1,
                  {pixel, pixel + 1}};
}

static Taps
find_taps(const Axis *axis, int index)
{
    double middle = axis->start + (index + 0.5) * axis->step;
    double half = MAX(axis->step, axis->is_pixel_art ? 0 : 1) / 2;

    if (axis->repeats)
        return find_repeated_tap(axis, middle);
    if (!(middle >= 0 && middle < axis->length))
        return (Taps){0};

    double from = MAX(middle - half, 0) / axis->shrink;
    double to = MIN(middle + half, axis->length) / axis->shrink;
    int first = MIN((int)(from + SLACK), (axis->length - 1) / axis->shrink);
    int last = MAX(first, (int)(to - SLACK));
    Taps taps = {
        first, last - first + 1,
        1,     1,
        1,     {(double)first * axis->shrink, MIN((last + 1.0) * axis->shrink, axis->length)}};

    if (last > first) {
        taps.head = (float)(first + 1 - from);
        taps.tail = (float)(to - last);
        taps.share = (float)(1 / (to - from));
    }
    return taps;
}

static Taps *
list_taps(Axis axis, int count)
{
    Taps *taps = g_new(Taps, count);

    for (int i = 0; i < count; i++)
        taps[i] = find_taps(&axis, i);
    return taps;
}

int
mw_picture_shrink(const MwPicture *picture, double scale)
{
    double step = MIN(picture->cell.x, picture->cell.y) / scale;
    int shrink = 1;

    while (2 * shrink <= step + SLACK && shrink < MW_IMAGE_MAX_SHRINK && !picture->repeats_across &&
           !picture->repeats_down)
        shrink *= 2;
    return shrink;
}

MwScaler *
mw_scaler_new(const MwPicture *picture, MwRectF cells, int width, int height, int shrink,
              MwRowSource read, gpointer source)
{
    MwScaler *scaler = g_new(MwScaler, 1);
    MwPointF cell = picture->cell;
    gboolean is_pixel_art = MAX(cell.x, cell.y) <= LARGEST_PIXEL_ART;
    Axis across = {picture->width,
                   shrink,
                   (cells.x - picture->corner.x) * cell.x,
                   cells.width * cell.x / width,
                   picture->repeats_across,
                   is_pixel_art};
    Axis down = {picture->height,
                 shrink,
                 (cells.y - picture->corner.y) * cell.y,
                 cells.height * cell.y / height,
                 picture->repeats_down,
                 is_pixel_art};
    int right = 0;

    *scaler = (MwScaler){list_taps(across, width),
                         list_taps(down, height),
                         width,
                         G_MAXINT,
                         .copies = TRUE,
                         .read = read,
                         .source = source};
    for (int x = 0; x < width; x++) {
        Taps taps = scaler->across[x];

        scaler->copies &= taps.count == 1 && taps.first == scaler->across->first + x;
        if (taps.count) {
            scaler->left = MIN(scaler->left, taps.first);
            right = MAX(right, taps.first + taps.count);
        }
    }
    scaler->count = MAX(0, right - scaler->left);
    scaler->sums = g_new(Sum, scaler->count);
    return scaler;
}

MwScaler *
mw_picture_scaler_new(const MwPicture *picture, MwRectF cells, int width, int height)
{
    int shrink = picture->image->pixels || picture->has_key
                     ? 1
                     : mw_picture_shrink(picture, MAX(width / cells.width, height / cells.height));
    MwPictureRows *rows = mw_picture_rows_new(picture, shrink);
    MwScaler *scaler =
        mw_scaler_new(picture, cells, width, height, shrink, mw_picture_rows_read, rows);

    scaler->rows = rows;
    return scaler;
}

void
mw_scaler_free(MwScaler *scaler)
{
    g_clear_pointer(&scaler->rows, mw_picture_rows_free);
    g_free(scaler->across);
    g_free(scaler->down);
    g_free(scaler->sums);
    g_free(scaler);
}

MwReach
mw_scaler_reach_across(const MwScaler *scaler, int x)
{
    return scaler->across[x].reach;
}

MwReach
mw_scaler_reach_down(const MwScaler *scaler, int y)
{
    return scaler->down[y].reach;
}

static float
weight_of(const Taps *taps, int index)
{
    return (index == 0 ? taps->head : index == taps->count - 1 ? taps->tail : 1) * taps->share;
}

static void
add_row(Sum *restrict sums, const MwColor *restrict row, int count, float weight)
{
    for (int x = 0; x < count; x++)
        sums[x] += __builtin_convertvector((Whole){row[x].r, row[x].g, row[x].b, 1}, Sum) *
                   (weight * (float)row[x].a);
}

static MwColor
mean_of(const Sum *sums, const Taps *taps)
{
    Sum sum = {0};

    for (int i = 0; i < taps->count; i++)
        sum += sums[i] * weight_of(taps, i);
    if (sum[3] < 0.5F)
        return (MwColor){0};

    Whole color = __builtin_convertvector(sum / sum[3] + 0.5F, Whole);

    return (MwColor){color[0], color[1], color[2], (guint8)(sum[3] + 0.5F)};
}

gboolean
mw_scaler_row(MwScaler *scaler, int y, MwColor *row, GError **error)
{
    const Taps *down = &scaler->down[y];

    memset(row, 0, scaler->width * sizeof *row);
    if (!scaler->count || !down->count)
        return TRUE;
    memset(scaler->sums, 0, scaler->count * sizeof(Sum));
    for (int i = 0; i < down->count; i++) {
        const MwColor *line =
            scaler->read(scaler->source, down->first + i, scaler->left, scaler->count, error);

        if (!line)
            return FALSE;
        if (scaler->copies && down->count == 1) {
            memcpy(row, line, scaler->width * sizeof *row);
            return TRUE;
        }
        add_row(scaler->sums, line, scaler->count, weight_of(down, i));
    }
    for (int x = 0; x < scaler->width; x++)
        if (scaler->across[x].count)
            row[x] = mean_of(scaler->sums + (scaler->across[x].first - scaler->left),
                             &scaler->across[x]);
    return TRUE;
}

MwImage *
mw_picture_scaled(MwImage *image, int width, int height, GError **error)
{
    MwPicture picture = {image, image->width, image->height, .cell = {image->width, image->height}};
    g_autoptr(MwImage) scaled = mw_image_new(width, height, error);
    g_autoptr(MwScaler) scaler =
        scaled ? mw_picture_scaler_new(&picture, (MwRectF){0, 0, 1, 1}, width, height) : NULL;

    for (int y = 0; scaled && y < height; y++)
        if (!mw_scaler_row(scaler, y, scaled->pixels + (gsize)y * width, error))
            return NULL;
    return g_steal_pointer(&scaled);
}

gboolean
mw_image_is_opaque(const MwImage *image)
{
    guint8 alpha = 255;

    for (gsize i = 0; i < (gsize)image->width * image->height; i++)
        alpha &= image->pixels[i].a;
    return alpha == 255;
}
