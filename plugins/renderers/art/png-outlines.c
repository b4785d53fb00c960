/* Draws the thin black lines of ink, which cairo would first turn into polygons. A pixel darkens by
 * its distance from each straight stretch. It keeps the darkest, so joins are no darker. */
#include "png-outlines.h"

#include <math.h>

/* In pixels: how far a curve's straight stretches may stray from it. */
#define TOLERANCE 0.1
#define MOST_STRETCHES 256

typedef struct {
    MwImage *image;
    int top;
    float half;
    MwPointF at;
} Nib;

/* Which ends of a stretch are the ends of its line. */
enum {
    FLAT_START = 1,
    FLAT_END = 2,
};

/* `along` and `off` place a pixel's middle, from the start of a stretch of that length. */
static inline float
coverage(float along, float off, float length, float half, guint flat)
{
    float share = 1;

    if (flat & FLAT_START && along < 0.5F)
        share = MAX(0, along + 0.5F);
    else if (flat & FLAT_END && along > length - 0.5F)
        share = MAX(0, length - along + 0.5F);
    else if (along < 0 || along > length)
        off = sqrtf(off * off + MAX(-along, along - length) * MAX(-along, along - length));
    return share * (MIN(off + half, 0.5F) - MAX(off - half, -0.5F));
}

static void
line_to(Nib *nib, MwPointF end, guint flat)
{
    MwImage *image = nib->image;
    MwPointF from = {nib->at.x - 0.5, nib->at.y - 0.5 - nib->top};
    MwPointF step = {end.x - nib->at.x, end.y - nib->at.y};
    double length = sqrt(step.x * step.x + step.y * step.y);
    double reach = nib->half + 0.5;

    nib->at = end;
    if (length == 0)
        return;

    MwPointF way = {step.x / length, step.y / length};
    double left = CLAMP(from.x + MIN(0, step.x) - reach, -1, image->width);
    double right = CLAMP(from.x + MAX(0, step.x) + reach, -1, image->width - 1);
    /* How far the line moves from one row to the next, and half its width along a row. */
    gboolean is_level = fabs(way.y) < 0.001;
    double slope = is_level ? 0 : way.x / way.y;
    double spread = is_level ? length + reach : reach / fabs(way.y);
    int first_row = (int)CLAMP(from.y + MIN(0, step.y) - reach + 1, 0, image->height);
    int last_row = (int)(CLAMP(from.y + MAX(0, step.y) + reach, -1, image->height - 1) + 1) - 1;

    for (int y = first_row; y <= last_row; y++) {
        double down = y - from.y;
        double middle = from.x + down * slope;
        int last = (int)(CLAMP(middle + spread, -1, right) + 1) - 1;
        MwColor *row = image->pixels + (gsize)y * image->width;

        for (int x = (int)(CLAMP(middle - spread, left, image->width) + 1); x <= last; x++) {
            double across = x - from.x;
            float covered =
                coverage((float)(across * way.x + down * way.y),
                         (float)(down * way.x - across * way.y), (float)length, nib->half, flat);
            int grey = (int)(255.5F - 255 * covered);

            if (grey < row[x].g)
                row[x] = (MwColor){(guint8)grey, (guint8)grey, (guint8)grey, 255};
        }
    }
}

static double
bend(MwPointF a, MwPointF b, MwPointF c)
{
    return fabs(a.x - 2 * b.x + c.x) + fabs(a.y - 2 * b.y + c.y);
}

/* Wang's formula gives the number of stretches. */
static void
curve_to(Nib *nib, const MwPointF *points, guint flat)
{
    const MwPointF a = nib->at, b = points[0], c = points[1], d = points[2];
    double most = MAX(bend(a, b, c), bend(b, c, d));
    int count = (int)MIN(sqrt(0.75 * most / TOLERANCE) + 1, MOST_STRETCHES);

    for (int i = 1; i <= count; i++) {
        double t = (double)i / count;
        double s = 1 - t;
        const double weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};

        line_to(
            nib,
            (MwPointF){a.x * weights[0] + b.x * weights[1] + c.x * weights[2] + d.x * weights[3],
                       a.y * weights[0] + b.y * weights[1] + c.y * weights[2] + d.y * weights[3]},
            flat & ((i == 1 ? FLAT_START : 0) | (i == count ? FLAT_END : 0)));
    }
}

void
png_outline_draw(MwImage *image, int top, const GArray *path, double width)
{
    const MwPathStep *steps = (const MwPathStep *)path->data;
    Nib nib = {image, top, (float)width / 2};
    MwPointF start = {0};

    for (guint i = 0; i < path->len; i++) {
        guint flat = (i && steps[i - 1].verb == 'M' ? FLAT_START : 0) |
                     (i + 1 == path->len || steps[i + 1].verb == 'M' ? FLAT_END : 0);

        if (steps[i].verb == 'M')
            nib.at = start = steps[i].points[0];
        else if (steps[i].verb == 'C')
            curve_to(&nib, steps[i].points, flat);
        else if (steps[i].verb == 'L')
            line_to(&nib, steps[i].points[0], flat);
        else
            line_to(&nib, start, 0);
    }
}
