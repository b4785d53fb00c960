/* The crown of a tree from above, for towns and battle maps. */
#include "land.h"

/* A crown of fewer pixels in radius has no strokes inside. */
#define SMALLEST_TEXTURED 6
/* Shade lies in this direction, in radians. */
#define SHADED 0.93

static double
luck(const Foliage *foliage, guint question)
{
    return 2 * chance(foliage->seed, 410 + question) - 1;
}

/* Returns the pixel in a direction, at a share of the radius. */
static MwPointF
polar(const Interior *canvas, const Foliage *foliage, double angle, double share)
{
    return mw_brush_pixel(canvas, point_add(foliage->middle, (MwPointF){cos(angle), sin(angle)},
                                            foliage->radius * share));
}

static guint
lobes_of(const Interior *canvas, const Foliage *foliage)
{
    double pixels = foliage->radius * canvas->scene->options.scale;

    return (guint)MIN(4.5 + pixels / 4, 4.5 + 7 * foliage->radius);
}

/* Returns the direction of one of `count` things round the middle. */
static double
spoke(const Foliage *foliage, guint index, guint count)
{
    return 3 * luck(foliage, 0) +
           (index + 0.3 * luck(foliage, 1 + index % count)) * 2 * G_PI / count;
}

/* Adds a bow from the path's last point, which swells to the left. */
static void
add_lobe(GArray *path, MwPointF from, MwPointF to, double swell)
{
    MwPointF out = {to.y - from.y, from.x - to.x};

    mw_path_curve(path, point_add(point_between(from, to, 0.1), out, swell),
                  point_add(point_between(from, to, 0.9), out, swell), to);
}

static void
add_leaves(const Interior *canvas, GArray *path, const Foliage *foliage)
{
    guint count = lobes_of(canvas, foliage);
    double depth = 1 - 1.5 / count;
    MwPointF from = {0};

    for (guint i = 0; i <= count; i++) {
        MwPointF to = polar(canvas, foliage, spoke(foliage, i, count),
                            depth + 0.08 * luck(foliage, 40 + i % count));

        if (i)
            add_lobe(path, from, to, 0.45);
        else
            mw_path_move(path, to);
        from = to;
    }
}

static void
add_needles(const Interior *canvas, GArray *path, const Foliage *foliage)
{
    guint count = 2 * (lobes_of(canvas, foliage) * 4 / 3);

    for (guint i = 0; i < count; i++)
        mw_path_line(path, polar(canvas, foliage, spoke(foliage, i, count),
                                 (i % 2 ? 0.72 : 0.98) + 0.07 * luck(foliage, 80 + i)));
}

static guint
fronds_of(const Foliage *foliage)
{
    return foliage->radius > 0.9 ? 9 : 7;
}

static void
add_fronds(const Interior *canvas, GArray *path, const Foliage *foliage)
{
    guint count = fronds_of(foliage);
    double half = G_PI / count;

    for (guint i = 0; i < count; i++) {
        double way = spoke(foliage, i, count);
        double next = (way + spoke(foliage, i + 1, count)) / 2;
        MwPointF tip = polar(canvas, foliage, way + 0.12, 1 + 0.08 * luck(foliage, 40 + i));

        if (!i)
            mw_path_move(path, polar(canvas, foliage, way - half, 0.25));
        mw_path_curve(path, polar(canvas, foliage, way - half, 0.55),
                      polar(canvas, foliage, way - half / 2, 0.85), tip);
        mw_path_curve(path, polar(canvas, foliage, way + half * 0.7, 0.75),
                      polar(canvas, foliage, way + half * 0.8, 0.5),
                      polar(canvas, foliage, next, 0.25));
    }
}

/* Each bough is an outline with no room inside, and forks twice. */
static void
add_boughs(const Interior *canvas, GArray *path, const Foliage *foliage)
{
    const guint count = 6;

    for (guint i = 0; i < count; i++) {
        double angle = spoke(foliage, i, count);
        MwPointF bough[4] = {foliage->middle};

        for (guint j = 1; j < G_N_ELEMENTS(bough); j++) {
            double turned = angle + 0.45 * luck(foliage, 40 + 4 * i + j);
            double aside = turned + ((i + j) % 2 ? 0.8 : -0.8);

            bough[j] =
                point_add(bough[j - 1], (MwPointF){cos(turned), sin(turned)}, foliage->radius / 3);
            if (j > 1)
                mw_ink_taper(
                    canvas, path,
                    (MwPointF[]){bough[j - 1],
                                 point_add(bough[j - 1], (MwPointF){cos(aside), sin(aside)},
                                           foliage->radius * (0.6 - 0.11 * j))},
                    2, 0.05);
        }
        mw_ink_taper(canvas, path, bough, G_N_ELEMENTS(bough), 0.13);
    }
}

void
mw_foliage_outline(const Interior *canvas, GArray *path, const Foliage *foliage)
{
    static void (*const adders[])(const Interior *, GArray *,
                                  const Foliage *) = {add_leaves, add_needles, add_fronds};

    if (foliage->shape == CROWN_CAP) {
        mw_brush_disc(canvas, path, foliage->middle, 0.92 * foliage->radius);
    } else if (foliage->shape == CROWN_BOUGHS) {
        add_boughs(canvas, path, foliage);
    } else {
        adders[foliage->shape](canvas, path, foliage);
        mw_path_close(path);
    }
}

/* Adds a run of small lobes round the middle. */
static void
add_scallops(const Interior *canvas, GArray *path, const Foliage *foliage, double share,
             double middle, guint count, double step)
{
    MwPointF from = polar(canvas, foliage, middle - step * count / 2, share);

    mw_path_move(path, from);
    for (guint i = 1; i <= count; i++) {
        MwPointF to = polar(canvas, foliage, middle + step * (i - count / 2.0),
                            share + 0.06 * luck(foliage, 120 + i + count));

        add_lobe(path, from, to, 0.42);
        from = to;
    }
}

static void
add_ray(const Interior *canvas, GArray *path, const Foliage *foliage, double angle, double from,
        double to)
{
    mw_path_move(path, polar(canvas, foliage, angle, from));
    mw_path_line(path, polar(canvas, foliage, angle, to));
}

void
mw_foliage_texture(const Interior *canvas, GArray *path, const Foliage *foliage)
{
    guint lobes = lobes_of(canvas, foliage);
    guint points = 2 * (lobes * 4 / 3);

    if (foliage->radius * canvas->scene->options.scale < SMALLEST_TEXTURED)
        return;
    if (foliage->shape == CROWN_LEAVES && lobes < 11) {
        add_scallops(canvas, path, foliage, 0.45, SHADED + 0.4 * luck(foliage, 110), 2, 0.95);
    } else if (foliage->shape == CROWN_LEAVES) {
        add_scallops(canvas, path, foliage, 0.67, SHADED + 0.4 * luck(foliage, 110), lobes / 3 + 1,
                     5.4 / lobes);
        add_scallops(canvas, path, foliage, 0.42, SHADED + luck(foliage, 111), 3, 7.0 / lobes);
        add_scallops(canvas, path, foliage, 0.55, SHADED + G_PI + luck(foliage, 112), 2,
                     5.4 / lobes);
    }
    for (guint i = 0; foliage->shape == CROWN_NEEDLES && i < points; i++) {
        double angle = spoke(foliage, i, points);

        if (i % 2 ? cos(angle - SHADED) > 0.2 && lobes >= 11 : lobes >= 11 || i % 4 == 0)
            add_ray(canvas, path, foliage, angle,
                    lobes < 11 ? 0 : 0.33 + 0.12 * luck(foliage, 130 + i), i % 2 ? 0.72 : 0.62);
    }
    for (guint i = 0; foliage->shape == CROWN_FRONDS && i < fronds_of(foliage); i++)
        add_ray(canvas, path, foliage, spoke(foliage, i, fronds_of(foliage)), 0, 0.75);
    for (guint i = 0; foliage->shape == CROWN_CAP && i < 6; i++) {
        double angle = spoke(foliage, i, 6);

        mw_brush_disc(canvas, path,
                      point_add(foliage->middle, (MwPointF){cos(angle), sin(angle)},
                                foliage->radius * (0.6 + 0.1 * luck(foliage, 140 + i))),
                      foliage->radius * (0.11 + 0.04 * luck(foliage, 150 + i)));
    }
}
