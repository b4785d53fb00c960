/* Draws one peak, volcano, hill or mesa in ink: a white body, hatched on the right. */
#include "../../atlas/peak-shape.h"
#include "land.h"

#define HATCH_SPACING 0.085
#define CLOSEST_HATCHES 2.4
#define LAST (PEAK_STEPS - 1)

typedef struct {
    const Interior *canvas;
    PeakShape shape;
    const Figure *figure;
    GArray *path;
    /* The width of its outline. */
    double pen;
} Relief;

/* Returns the point at a share of the way down a flank or a ridge. */
static MwPointF
down(const MwPointF *points, double share)
{
    double place = CLAMP(share, 0, 0.9999) * LAST;

    return point_between(points[(int)place], points[(int)place + 1], place - floor(place));
}

static void
add_hatch(const Relief *relief, MwPointF from, MwPointF to)
{
    mw_ink_taper(relief->canvas, relief->path, (MwPointF[]){from, to}, 2, 0.8 * relief->pen);
}

static void
add_body(const Relief *relief)
{
    const PeakShape *shape = &relief->shape;
    MwPointF corners[2 * PEAK_STEPS + 1];

    for (int i = 0; i < PEAK_STEPS; i++) {
        corners[LAST - i] = shape->left[i];
        corners[PEAK_STEPS + i] = shape->right[i];
    }
    corners[G_N_ELEMENTS(corners) - 1] =
        point_add(relief->figure->foot, (MwPointF){0, 0.12}, shape->height);
    mw_brush_polygon(relief->canvas, relief->path, corners, G_N_ELEMENTS(corners));
    mw_brush_fill(relief->canvas, relief->path, INK_WHITE);
}

/* Strokes run from the ridge down the shaded side, from a share of its height on. */
static void
add_shading(const Relief *relief, double first)
{
    const PeakShape *shape = &relief->shape;
    double spacing = at_least(relief->canvas, HATCH_SPACING, CLOSEST_HATCHES);
    guint count = (guint)(0.72 * shape->height / spacing) + 1;

    for (guint i = 0; i < count; i++) {
        double share = 0.88 * (i + 0.7) / count;
        MwPointF from = down(shape->ridge, share);
        MwPointF to = point_between(shape->right[LAST], shape->ridge[LAST], share);

        if (share >= first)
            add_hatch(relief, from,
                      point_between(from, to, 0.78 + 0.2 * peak_luck(relief->figure, 200 + i)));
    }
    /* Gullies on the lit side. */
    for (int i = 3; i < LAST - 1 && count > 5; i++)
        add_hatch(relief, point_between(shape->left[i], shape->ridge[i], i == 3 ? 0.1 : 0.55),
                  point_between(shape->left[i + 1], shape->ridge[i + 1], i == 3 ? 0.35 : 0.4));
}

static void
add_snow_line(const Relief *relief)
{
    const int teeth = 6;
    MwPointF from = relief->shape.left[3];

    for (int i = 1; i <= teeth; i++) {
        MwPointF to =
            point_between(relief->shape.left[3], relief->shape.right[3], (double)i / teeth);

        to.y += i % 2 * relief->shape.height * (0.12 + 0.04 * peak_luck(relief->figure, 60 + i));
        mw_brush_line(relief->canvas, relief->path, from, to);
        from = to;
    }
    ink_stroke(relief->canvas, relief->path, 0.45 * relief->pen);
}

/* A black mouth, and a plume of smoke. */
static void
add_crater(const Relief *relief)
{
    MwPointF middle = point_between(relief->shape.left[0], relief->shape.right[0], 0.5);
    double half = relief->shape.right[0].x - middle.x;
    MwPointF rim[8];

    for (guint i = 0; i < G_N_ELEMENTS(rim); i++)
        rim[i] = point_add(middle, (MwPointF){cos(i * G_PI / 4), 0.35 * sin(i * G_PI / 4)}, half);
    mw_brush_polygon(relief->canvas, relief->path, rim, G_N_ELEMENTS(rim));
    ink_draw(relief->canvas, relief->path, INK_BLACK, relief->pen);
    for (int i = 3; i > 0; i--) {
        mw_foliage_outline(
            relief->canvas, relief->path,
            &(Foliage){CROWN_LEAVES,
                       point_add(middle, (MwPointF){0.22 * i * i, -0.3 - 0.7 * i}, half),
                       half * (0.35 + 0.2 * i), relief->figure->seed});
        ink_draw(relief->canvas, relief->path, INK_WHITE, 0.45 * relief->pen);
    }
}

static void
add_hill_shading(const Relief *relief)
{
    const PeakShape *shape = &relief->shape;
    guint count =
        (guint)(0.32 * shape->width / at_least(relief->canvas, HATCH_SPACING, CLOSEST_HATCHES));

    for (guint i = 0; i < count; i++) {
        MwPointF from = down(shape->right, 0.2 + 0.62 * (i + 0.5) / count);
        double drop = (relief->figure->foot.y - from.y) * 0.62 + 0.02;

        add_hatch(relief, from, point_add(from, (MwPointF){-0.25, 1}, drop));
    }
}

void
mw_ink_relief_add(gconstpointer canvas, const Figure *figure)
{
    g_autoptr(GArray) path = mw_path_new();
    TerrainKind kind = figure->terrain->kind;
    Relief relief = {canvas, mw_peak_shape(figure), figure, path};
    PeakShape *shape = &relief.shape;

    relief.pen = at_least(canvas, 0.03 + 0.014 * figure->size, kind >= TERRAIN_PEAKS ? 1.5 : 1.1);
    for (int i = 0; i < PEAK_STEPS; i++) {
        shape->left[i] = point_add(shape->left[i], figure->foot, 1);
        shape->right[i] = point_add(shape->right[i], figure->foot, 1);
        shape->ridge[i] = point_add(shape->ridge[i], figure->foot, 1);
    }
    add_body(&relief);
    if (kind == TERRAIN_SNOWY_PEAKS)
        add_snow_line(&relief);
    if (kind >= TERRAIN_PEAKS) {
        add_shading(&relief, kind == TERRAIN_SNOWY_PEAKS ? 0.4 : 0);
        mw_ink_taper(canvas, path, shape->ridge, LAST, 0.8 * relief.pen);
    } else {
        add_hill_shading(&relief);
    }
    mw_ink_taper(canvas, path, shape->left, PEAK_STEPS, 1.15 * relief.pen);
    mw_ink_taper(canvas, path, shape->right, PEAK_STEPS, 1.4 * relief.pen);
    mw_brush_fill(canvas, path, INK_BLACK);
    if (shape->has_crater)
        add_crater(&relief);
}
