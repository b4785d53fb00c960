/* Colours are weighted by their alpha, so that a transparent pixel's does not show. */
#include "box-filter.h"

#include <string.h>

/* Returns how many pixels the first square lacks. */
static int
lead(int pixels, int factor, gboolean from_far_edge)
{
    return from_far_edge ? (factor - pixels % factor) % factor : 0;
}

/* Columns are summed first, in a loop that the compiler can vectorize. */
static void
add_row(guint32 *restrict sums, const MwColor *restrict row, gsize width)
{
    for (gsize x = 0; x < width; x++) {
        sums[4 * x] += (guint16)(row[x].r * row[x].a);
        sums[4 * x + 1] += (guint16)(row[x].g * row[x].a);
        sums[4 * x + 2] += (guint16)(row[x].b * row[x].a);
        sums[4 * x + 3] += row[x].a;
    }
}

static void
average_squares(MwBoxFilter *filter)
{
    MwColor *out = filter->row;

    for (int x = -lead(filter->width, filter->factor, filter->from_right); x < filter->width;
         x += filter->factor) {
        int first = MAX(x, 0);
        int end = MIN(x + filter->factor, filter->width);
        guint32 count = (end - first) * filter->rows_summed;
        guint32 sum[4] = {0};

        for (gsize column = first; column < (gsize)end; column++)
            for (int i = 0; i < 4; i++)
                sum[i] += filter->sums[4 * column + i];

        double share = sum[3] ? 1.0 / sum[3] : 0;

        *out++ = (MwColor){(guint8)(sum[0] * share + 0.5), (guint8)(sum[1] * share + 0.5),
                           (guint8)(sum[2] * share + 0.5), (sum[3] + count / 2) / count};
    }
}

gboolean
mw_box_filter_take(int y, const MwColor *row, gpointer data, GError **error)
{
    MwBoxFilter *filter = data;
    int place = y + lead(filter->height, filter->factor, filter->from_bottom);

    if (filter->factor == 1)
        return filter->take(y, row, filter->data, error);
    if (!filter->sums) {
        filter->sums = g_new0(guint32, 4 * (gsize)filter->width);
        filter->row = g_new(MwColor, mw_image_shrunk(filter->width, filter->factor));
    }
    add_row(filter->sums, row, filter->width);
    filter->rows_summed++;
    if ((place + 1) % filter->factor && y + 1 < filter->height)
        return TRUE;
    average_squares(filter);
    memset(filter->sums, 0, 4 * sizeof(guint32) * filter->width);
    filter->rows_summed = 0;
    return filter->take(place / filter->factor, filter->row, filter->data, error);
}

void
mw_box_filter_clear(MwBoxFilter *filter)
{
    g_free(filter->sums);
    g_free(filter->row);
}
