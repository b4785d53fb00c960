/* Draws short straight strokes. Hatching has tens of thousands, and cairo, which sweeps all of a
 * path's edges together, takes several times as long. */
#include "png-strokes.h"

/* Returns how much of a pixel lies within `half` of a line that is `off` from its middle. */
static inline float
overlap(float off, float half)
{
    float inside = MIN(off + half, 0.5F) - MAX(off - half, -0.5F);

    return MAX(0, inside);
}

static inline guint8
blend(guint8 under, guint8 over, int share)
{
    return (guint8)((under * (256 - share) + over * share + 128) >> 8);
}

void
png_stroke_draw(MwImage *image, MwPointF from, MwPointF to, double width, MwColor color)
{
    double length = sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));

    if (length == 0)
        return;

    MwPointF way = {(to.x - from.x) / length, (to.y - from.y) / length};
    MwPointF middle = {(from.x + to.x) / 2 - 0.5, (from.y + to.y) / 2 - 0.5};
    /* Half the sides of the rectangle in which a pixel's middle must lie, and of the box round it.
     */
    MwPointF reach = {length / 2 + 0.5, width / 2 + 0.5};
    MwPointF box = {fabs(way.x) * reach.x + fabs(way.y) * reach.y,
                    fabs(way.y) * reach.x + fabs(way.x) * reach.y};
    /* How far the stroke moves from one row to the next, and half its width along a row. */
    gboolean is_level = fabs(way.y) < 0.01;
    double slope = is_level ? 0 : way.x / way.y;
    double spread = is_level ? box.x : reach.y / fabs(way.y);
    int last_row = (int)CLAMP(floor(middle.y + box.y), -1, image->height - 1);

    for (int y = (int)CLAMP(ceil(middle.y - box.y), 0, image->height); y <= last_row; y++) {
        double down = y - middle.y;
        int first =
            (int)CLAMP(ceil(middle.x + MAX(-box.x, down * slope - spread)), 0, image->width);
        int last =
            (int)CLAMP(floor(middle.x + MIN(box.x, down * slope + spread)), -1, image->width - 1);
        MwColor *row = image->pixels + (gsize)y * image->width;

        for (int x = first; x <= last; x++) {
            double across = x - middle.x;
            int share =
                (int)(256 * overlap((float)(across * way.x + down * way.y), (float)length / 2) *
                      overlap((float)(down * way.x - across * way.y), (float)width / 2));

            row[x] = (MwColor){blend(row[x].r, color.r, share), blend(row[x].g, color.g, share),
                               blend(row[x].b, color.b, share), 255};
        }
    }
}
