/* Finds a drawn grid. A thin line is a ridge in brightness, and summing ridges down each column and
 * along each row leaves two profiles with a peak at every grid line. A comb filter finds their
 * period and phases, and these count only if far more teeth meet peaks than chance would have. */
#include "picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The picture is shrunk to this side, and of a larger one only so many pixels are read. */
#define MAX_SIDE 4096
#define MAX_READ_PIXELS (1 << 25)
/* A file that must be read to its end takes about a second for so many pixels, of which each of its
 * bytes counts as four. */
#define MAX_WORK 1e8
/* A pixel is compared with those so far to each side. The cap keeps a wall from outweighing lines.
 */
#define REACH 2
#define RIDGE_CAP 16
/* Shorter periods are searched too, so that a multiple of a JPEG's blocks or of hatching loses. */
#define MIN_PERIOD 6
#define MIN_CELL 11
#define MIN_LINES 4
/* The least noise of a profile, in grey levels. */
#define MIN_NOISE 0.05
/* Natural logarithms of the odds against chance, for each axis and for both. */
#define MIN_AXIS_SURPRISE 8
#define MIN_SURPRISE 28
/* The share of the lines between the first and the last that must be seen. */
#define MIN_COVERAGE 0.6

typedef struct {
    int length;
    /* Positive where a dark line runs. */
    double *ridges;
    /* The ridges of the sign that is sought: in deviations, and then compressed and standardised.
     */
    double *strength, *score;
} Profile;

typedef struct {
    Profile axes[2];
    /* The brightness of the last rows. */
    gint16 *ring;
} Survey;

typedef struct {
    double period, phases[2], score;
} Comb;

#define RING_ROWS (2 * REACH + 1)

static inline int
ridge(int before, int at, int after)
{
    return CLAMP(before + after - 2 * at, -RIDGE_CAP, RIDGE_CAP);
}

static gboolean
survey_row(int y, const MwColor *row, gpointer data, GError **error G_GNUC_UNUSED)
{
    const Survey *survey = data;
    gsize width = survey->axes[0].length;
    gint16 *grey = survey->ring + y % RING_ROWS * width;

    for (gsize x = 0; x < width; x++)
        grey[x] = (gint16)((row[x].r + 2 * row[x].g + row[x].b - 510) * row[x].a / 1024);
    for (gsize x = REACH; x + REACH < width; x++)
        survey->axes[0].ridges[x] += ridge(grey[x - REACH], grey[x], grey[x + REACH]);
    if (y < 2 * REACH)
        return TRUE;

    const gint16 *middle = survey->ring + (y - REACH) % RING_ROWS * width;
    const gint16 *above = survey->ring + (y - 2 * REACH) % RING_ROWS * width;
    int sum = 0;

    for (gsize x = 0; x < width; x++)
        sum += ridge(above[x], middle[x], grey[x]);
    survey->axes[1].ridges[y - REACH] = sum;
    return TRUE;
}

static int
compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* `across` pixels were summed for each entry. A `sign` of -1 seeks light lines. */
static void
prepare(Profile *profile, int across, int sign)
{
    int count = profile->length;
    double mean = 0;
    double squares = 0;

    for (int i = 0; i < count; i++) {
        const double *ridges = profile->ridges;

        profile->strength[i] =
            sign * (ridges[MAX(i - 1, 0)] + 2 * ridges[i] + ridges[MIN(i + 1, count - 1)]) / 4 /
            across;
        profile->score[i] = fabs(profile->strength[i]);
    }
    qsort(profile->score, count, sizeof(double), compare_numbers);

    /* Of normal noise, a third is within 0.43 deviations. The rest may be lines and their flanks.
     */
    double noise = MAX(profile->score[count / 3] / 0.43, MIN_NOISE);

    for (int i = 0; i < count; i++) {
        profile->strength[i] /= noise;
        profile->score[i] = sqrt(1 + MAX(profile->strength[i], 0));
        mean += profile->score[i] / count;
    }
    for (int i = 0; i < count; i++)
        squares += (profile->score[i] - mean) * (profile->score[i] - mean);
    for (int i = 0; i < count; i++)
        profile->score[i] = (profile->score[i] - mean) / sqrt(squares / count + 1e-9);
}

/* Returns the best score of a comb of that period, and gives its phase. */
static double
fold(const Profile *profile, double period, double *sums, double *phase)
{
    int bins = (int)ceil(period);
    int best = 0;

    memset(sums, 0, bins * sizeof *sums);
    for (int line = 0, start = 0; start < profile->length; start = (int)(++line * period + 0.5)) {
        const double *restrict from = profile->score + start;
        int count = MIN(bins, profile->length - start);

        for (int i = 0; i < count; i++)
            sums[i] += from[i];
    }
    for (int i = 1; i < bins; i++)
        if (sums[i] > sums[best])
            best = i;
    *phase = best;
    return sums[best] / sqrt(profile->length / period);
}

static Comb
find_comb(const Profile axes[2])
{
    int longer = MAX(axes[0].length, axes[1].length);
    double longest_period = (double)MIN(axes[0].length, axes[1].length) / MIN_LINES;
    g_autofree double *sums = g_new(double, longer);
    Comb best = {0};

    /* Each step moves the last tooth by a pixel. */
    for (Comb comb = {MIN_PERIOD}; comb.period <= longest_period;
         comb.period += comb.period / longer) {
        comb.score = fold(&axes[0], comb.period, sums, &comb.phases[0]) +
                     fold(&axes[1], comb.period, sums, &comb.phases[1]);
        if (comb.score > best.score)
            best = comb;
    }
    return best;
}

/* Returns the place of a peak within a pixel of `index`, between pixels; or -1. */
static double
find_peak(const Profile *profile, int index, double height)
{
    for (int i = MAX(index - 1, 1); i <= MIN(index + 1, profile->length - 2); i++) {
        const double *at = profile->strength + i;

        if (*at >= height && *at > at[-1] && *at >= at[1])
            return i + (at[1] - at[-1]) / (2 * (2 * *at - at[-1] - at[1]));
    }
    return -1;
}

/* The teeth that meet peaks, with the sums for a least-squares line through them. */
typedef struct {
    /* The least height of a peak, in deviations of the noise. */
    double height;
    int hits, first, last;
    double lines, places, line_squares, products;
} Fit;

static Fit
fit_teeth(const Profile *profile, double period, double phase, double height)
{
    Fit fit = {height};

    for (int line = 0; phase + line * period < profile->length; line++) {
        double place = find_peak(profile, (int)lround(phase + line * period), height);

        if (place < 0)
            continue;
        fit.first = fit.hits++ ? fit.first : line;
        fit.last = line;
        fit.lines += line;
        fit.places += place;
        fit.line_squares += (double)line * line;
        fit.products += line * place;
    }
    return fit;
}

/* Returns the logarithm of the odds against so many hits by chance, by the Chernoff bound. */
static double
surprise(const Profile *profile, const Fit *fit, double period, double phase)
{
    int first = MAX((int)(phase + (fit->first - 1) * period), 0);
    int end = MIN((int)(phase + (fit->last + 1) * period), profile->length);
    double lines = fit->last - fit->first + 1;
    double seen = fit->hits / lines;
    double near_peaks = 1;

    for (int i = first; i < end; i++)
        near_peaks += find_peak(profile, i, fit->height) >= 0;

    double chance = near_peaks / (end - first + 2);

    if (fit->hits < MIN_LINES || seen < MIN_COVERAGE || seen <= chance)
        return 0;
    return lines * (seen * log(seen / chance) +
                    (seen < 1 ? (1 - seen) * log((1 - seen) / (1 - chance)) : 0));
}

/* Faint lines need low peaks, and lines among much else need high ones. Returns the surprise. */
static double
best_fit(const Profile *profile, double period, double phase, Fit *best)
{
    static const double heights[] = {0.5, 1.2, 2.5, 6};
    double most = -1;

    for (guint i = 0; i < G_N_ELEMENTS(heights); i++) {
        Fit fit = fit_teeth(profile, period, phase, heights[i]);
        double odds = surprise(profile, &fit, period, phase);

        if (odds > most) {
            most = odds;
            *best = fit;
        }
    }
    return most;
}

/* Moves the comb onto its peaks. Returns whether it is a grid. */
static gboolean
confirm(const Profile axes[2], Comb *comb)
{
    Fit fits[2];
    double total = 0;
    double covariance = 0;
    double variance = 0;

    for (int i = 0; i < 2; i++) {
        const Fit *fit = &fits[i];
        double odds = best_fit(&axes[i], comb->period, comb->phases[i], &fits[i]);

        if (odds < MIN_AXIS_SURPRISE)
            return FALSE;
        total += odds;
        covariance += fit->products - fit->lines * fit->places / fit->hits;
        variance += fit->line_squares - fit->lines * fit->lines / fit->hits;
    }
    comb->period = covariance / variance;
    for (int i = 0; i < 2; i++)
        comb->phases[i] = (fits[i].places - fits[i].lines * comb->period) / fits[i].hits;
    return total >= MIN_SURPRISE && comb->period >= MIN_CELL;
}

/* Most pictures are a whole number of cells, or have a whole number of pixels to one. */
static MwPictureGrid
round_off(const MwImageInfo *info, double cell, double x, double y, double tolerance)
{
    double columns = round(info->width / cell);
    double rows = round(info->height / cell);

    if (fabs(remainder(x, cell)) <= tolerance && fabs(remainder(y, cell)) <= tolerance &&
        fabs(columns * cell - info->width) <= 2 * tolerance &&
        fabs(rows * cell - info->height) <= 2 * tolerance)
        return (MwPictureGrid){info->width / columns, info->height / rows};

    double rounded = fabs(cell - round(cell)) * MAX(columns, rows) <= tolerance / 2
                         ? round(cell)
                         : round(cell * 1000) / 1000;

    return (MwPictureGrid){rounded, rounded, round(x), round(y)};
}

static gboolean
is_slow_to_read(GBytes *bytes, const MwImageInfo *info)
{
    double size = (double)g_bytes_get_size(bytes);

    if (info->is_progressive)
        return (double)info->width * info->height + 4 * size > MAX_WORK;
    return info->orientation > 2 && size > MAX_WORK / 2;
}

gboolean
detect_grid(GBytes *bytes, const MwImageInfo *info, MwPictureGrid *grid)
{
    MwRect region = {0, 0, info->width, MIN(info->height, MAX_READ_PIXELS / info->width / 8 * 8)};
    int shrink = 1;

    while (MAX(region.width, region.height) > MAX_SIDE * shrink)
        shrink *= 2;

    int width = mw_image_shrunk(region.width, shrink);
    int height = mw_image_shrunk(region.height, shrink);

    if (MIN(width, height) < MIN_LINES * MIN_CELL || is_slow_to_read(bytes, info))
        return FALSE;

    gsize both = (gsize)width + height;
    g_autofree double *room = g_new0(double, 3 * both);
    g_autofree gint16 *ring = g_new(gint16, (gsize)RING_ROWS * width);
    Survey survey = {{{width, room, room + both, room + 2 * both},
                      {height, room + width, room + both + width, room + 2 * both + width}},
                     ring};
    Comb best = {0};

    /* A damaged file is refused by whoever goes on to use it. */
    if (!mw_image_decode_rows(bytes, region, shrink, survey_row, &survey, NULL))
        return FALSE;
    for (int sign = 1; sign >= -1; sign -= 2) {
        prepare(&survey.axes[0], height, sign);
        prepare(&survey.axes[1], width, sign);

        Comb comb = find_comb(survey.axes);

        /* The flanks of a line are weaker ridges of the other sign, and must not win. */
        if (comb.score > best.score) {
            best = comb;
            best.period = confirm(survey.axes, &comb) ? comb.period : 0;
            memcpy(best.phases, comb.phases, sizeof best.phases);
        }
    }
    if (best.period > 0)
        *grid = round_off(info, best.period * shrink, (best.phases[0] + 0.5) * shrink,
                          (best.phases[1] + 0.5) * shrink, 1 + shrink / 2.0);
    return best.period > 0;
}
