#include "peak-shape.h"

/* A flank is steepest at the top, and most have a shoulder. `top` is half of the summit's width. */
static void
shape_flank(PeakShape *peak, const Figure *figure, MwPointF *points, int side, double top,
            double rough)
{
    guint question = side < 0 ? 10 : 30;
    int shoulder = 3 + (int)floor(1.5 * peak_luck(figure, question) + 0.5);
    double lean = 0.07 * peak->width * peak_luck(figure, 0);

    for (int i = 0; i < PEAK_STEPS; i++) {
        double share = (double)i / (PEAK_STEPS - 1);
        double loose = i && i < PEAK_STEPS - 1 ? rough : 0;
        double out =
            0.8 * share + 0.2 * share * share + 0.035 * loose * peak_luck(figure, question + 1 + i);
        double up =
            (1 - share) * (1 - 0.22 * share) + 0.04 * loose * peak_luck(figure, question + 8 + i);

        if (i == shoulder)
            up += loose * (0.13 + 0.07 * peak_luck(figure, question + 15));
        points[i] = (MwPointF){lean * (1 - share) + side * (top + (peak->width / 2 - top) * out),
                               -peak->height * up};
    }
}

static void
shape_peak(PeakShape *peak, const Figure *figure, double top, double rough)
{
    double drift = 0.05 + 0.09 * peak_luck(figure, 1);
    double first = peak_luck(figure, 2) < 0 ? -1 : 1;

    shape_flank(peak, figure, peak->left, -1, top, rough);
    shape_flank(peak, figure, peak->right, 1, top, rough);
    for (int i = 0; i < PEAK_STEPS; i++) {
        double share = (double)i / (PEAK_STEPS - 1);
        double zigzag = (i % 2 ? first : -first) * (0.035 + 0.025 * peak_luck(figure, 50 + i));

        peak->ridge[i] = (MwPointF){peak->right[0].x - top * 0.6 +
                                        peak->width * (drift * share + zigzag * MIN(1, share * 3)),
                                    -peak->height * (1 - 1.12 * share)};
    }
}

/* A bell, or for a mesa a flat top with cliffs and scree. */
static void
shape_hill(PeakShape *peak, const Figure *figure)
{
    static const MwPointF shapes[2][PEAK_STEPS] = {
        {{0, 1}, {0.19, 0.96}, {0.37, 0.85}, {0.53, 0.67}, {0.68, 0.43}, {0.83, 0.18}, {1, 0}},
        {{0, 1}, {0.22, 1.02}, {0.45, 0.98}, {0.52, 0.5}, {0.64, 0.36}, {0.82, 0.14}, {1, 0}},
    };
    const MwPointF *shape = shapes[figure->terrain->kind == TERRAIN_MESAS];
    double lean = 0.09 * peak->width * peak_luck(figure, 0);

    for (int i = 0; i < PEAK_STEPS; i++) {
        MwPointF middle = {lean * shape[i].y, -peak->height * shape[i].y};

        peak->left[i] = (MwPointF){middle.x - shape[i].x * peak->width / 2, middle.y};
        peak->right[i] = (MwPointF){middle.x + shape[i].x * peak->width / 2, middle.y};
    }
}

PeakShape
mw_peak_shape(const Figure *figure)
{
    TerrainKind kind = figure->terrain->kind;
    PeakShape peak = {figure->size,
                      figure->size * relief_steepness(figure->terrain) *
                          (1 + 0.14 * peak_luck(figure, 3)),
                      .has_crater = kind == TERRAIN_VOLCANOES && figure->size > 1.2 &&
                                    peak_luck(figure, 4) > -0.4};

    peak.height *= peak.has_crater ? 0.8 : 1;
    if (kind >= TERRAIN_PEAKS)
        shape_peak(&peak, figure, peak.has_crater ? 0.09 * peak.width : 0,
                   peak.has_crater ? 0.3 : 1);
    else
        shape_hill(&peak, figure);
    return peak;
}
