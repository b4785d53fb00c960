/* Draws one peak, volcano, hill or mesa, seen from the side and lit from the left. */
#include "peak-shape.h"

/* From this scale, rock has rough edges and hatching. */
#define LEAST_CRAGGY 44

typedef struct {
    const Page *page;
    const Figure *figure;
    GArray *path;
    /* The path's last point, in cells. */
    MwPointF *pen;
    PeakShape shape;
} Peak;

static gboolean
is_open(const GArray *path)
{
    return path->len && g_array_index(path, MwPathStep, path->len - 1).verb != 'Z';
}

static void
add_point(const Peak *peak, MwPointF at)
{
    if (peak->page->detail >= LEAST_CRAGGY)
        at = warp(at, 0.13, peak->figure->terrain->kind == TERRAIN_HILLS ? 0.008 : 0.028, 149);
    mw_path_line(peak->path, mw_brush_pixel(&peak->page->canvas, at));
}

/* At a large scale a line is roughened. Lines between the same points are roughened alike. */
static void
line_to(const Peak *peak, MwPointF to)
{
    MwPointF at = point_add(peak->figure->foot, to, 1);
    int parts = peak->page->detail >= LEAST_CRAGGY && is_open(peak->path) &&
                        peak->figure->terrain->kind != TERRAIN_HILLS
                    ? 3
                    : 1;

    for (int i = 1; i <= parts; i++)
        add_point(peak, point_between(*peak->pen, at, (double)i / parts));
    *peak->pen = at;
}

/* Follows some points from one place to another, either way. */
static void
follow(const Peak *peak, const MwPointF *points, int from, int to)
{
    for (int i = from; i != to; i += from < to ? 1 : -1)
        line_to(peak, points[i]);
    line_to(peak, points[to]);
}

static void
add_triangle(const Peak *peak, MwPointF a, MwPointF b, MwPointF c)
{
    follow(peak, (MwPointF[]){a, b, c}, 0, 2);
    mw_path_close(peak->path);
}

static void
fill(const Peak *peak, MwColor color)
{
    if (is_open(peak->path))
        mw_path_close(peak->path);
    mw_brush_fill(&peak->page->canvas, peak->path, color);
}

/* Adds a pen's stroke through some points, which thins to nothing at the last. */
static void
add_stroke(const Peak *peak, const MwPointF *points, int count, double width)
{
    for (int step = 0; step < 2 * count - 1; step++) {
        int i = step < count ? step : 2 * count - 2 - step;
        MwPointF left = left_normal(points[MAX(0, i - 1)], points[MIN(count - 1, i + 1)]);
        double half = width / 2 * sqrt(1 - (double)i / (count - 1));

        line_to(peak, point_add(points[i], left, step < count ? half : -half));
    }
    mw_path_close(peak->path);
}

static double
pen_width(const Peak *peak)
{
    return page_width(peak->page,
                      (0.022 + 0.012 * peak->shape.width) *
                          (peak->page->detail < LEAST_CRAGGY ? 1 : 0.78),
                      peak->page->detail < 10 ? 0.8 : 1.3);
}

static void
add_body(const Peak *peak)
{
    const AtlasTerrain *terrain = peak->figure->terrain;

    follow(peak, peak->shape.left, PEAK_STEPS - 1, 0);
    follow(peak, peak->shape.right, 0, PEAK_STEPS - 1);
    line_to(peak, peak->shape.ridge[PEAK_STEPS - 1]);
    fill(peak, mw_color_between(terrain->wash, terrain->face, 0.35));
    follow(peak, peak->shape.left, PEAK_STEPS - 2, 0);
    follow(peak, peak->shape.right, 0, 2);
    line_to(peak, peak->shape.ridge[PEAK_STEPS - 2]);
    line_to(peak, point_between(peak->shape.left[3], peak->shape.ridge[5], 0.6));
    line_to(peak, point_between(peak->shape.left[6], peak->shape.ridge[6], 0.45));
    line_to(peak, point_between(peak->shape.left[4], peak->shape.ridge[5], 0.3));
    fill(peak, terrain->face);
}

/* A cap with a ragged hem, down to a step of the flanks. */
static void
add_snow(const Peak *peak, int step)
{
    const int teeth = 7;

    follow(peak, peak->shape.left, step, 0);
    follow(peak, peak->shape.right, 0, step);
    for (int i = 1; i <= teeth; i++) {
        MwPointF at =
            point_between(peak->shape.right[step], peak->shape.left[step], i / (teeth + 1.0));

        at.y +=
            peak->shape.height * ((i % 2 ? 0.11 : -0.03) + 0.05 * peak_luck(peak->figure, 60 + i));
        line_to(peak, at);
    }
    fill(peak, page_color(peak->page, COLOR_SNOW, 255));
}

static void
add_shade(const Peak *peak)
{
    const Page *page = peak->page;

    follow(peak, peak->shape.ridge, PEAK_STEPS - 1, 0);
    follow(peak, peak->shape.right, 0, PEAK_STEPS - 1);
    line_to(peak, point_between(peak->shape.right[5], peak->shape.ridge[5], 0.35));
    line_to(peak, point_between(peak->shape.right[6], peak->shape.ridge[6], 0.5));
    line_to(peak, point_between(peak->shape.right[5], peak->shape.ridge[5], 0.75));
    mw_path_close(peak->path);
    /* Gullies on the lit side. */
    for (int i = 2; i < PEAK_STEPS - 2 && page->detail >= 14; i++)
        add_triangle(peak, peak->shape.left[i],
                     point_between(peak->shape.left[i + 1], peak->shape.ridge[i + 1], 0.3),
                     point_between(peak->shape.left[i + 2], peak->shape.ridge[i + 2],
                                   0.34 + 0.1 * peak_luck(peak->figure, 70 + i)));
    fill(peak, page_color(page, COLOR_SHADE, 104));
    if (page->detail < 14)
        return;
    /* Spurs that run down from the ridge. */
    for (int i = 0; i < PEAK_STEPS - 2; i++)
        add_triangle(peak, peak->shape.ridge[i],
                     point_between(peak->shape.ridge[i + 2], peak->shape.right[i + 2],
                                   0.55 + 0.2 * peak_luck(peak->figure, 80 + i)),
                     peak->shape.ridge[i + 1]);
    fill(peak, page_color(page, COLOR_SHADE, 62));
}

/* Short strokes down the shaded side, from the ridge and from the flank. */
static void
add_hatching(const Peak *peak)
{
    for (int i = 2; i < 3 * (PEAK_STEPS - 2); i++) {
        double share = i % 3 / 3.0;
        MwPointF ridge =
            point_between(peak->shape.ridge[i / 3], peak->shape.ridge[i / 3 + 1], share);
        MwPointF flank =
            point_between(peak->shape.right[i / 3], peak->shape.right[i / 3 + 1], share);
        double length =
            peak->shape.height * (0.1 + 0.008 * i) * (1 + 0.5 * peak_luck(peak->figure, 200 + i));

        add_stroke(peak, (MwPointF[]){ridge, point_add(ridge, (MwPointF){0.65, 0.75}, length)}, 2,
                   pen_width(peak) * 0.4);
        if (i % 2)
            add_stroke(peak, (MwPointF[]){flank, point_add(flank, (MwPointF){0.1, 1}, length)}, 2,
                       pen_width(peak) * 0.4);
    }
    fill(peak, page_color(peak->page, COLOR_INK, 130));
}

static void
add_outline(const Peak *peak)
{
    MwPointF top = peak->shape.right[0];
    double pen = pen_width(peak);

    if (peak->page->detail >= LEAST_CRAGGY) {
        add_hatching(peak);
        /* The flat ends of the strokes would leave a notch. */
        add_triangle(peak, (MwPointF){top.x - 0.55 * pen, top.y},
                     (MwPointF){top.x, top.y - 0.9 * pen}, (MwPointF){top.x + 0.65 * pen, top.y});
    }
    add_stroke(peak, peak->shape.left, PEAK_STEPS, pen_width(peak));
    add_stroke(peak, peak->shape.right, PEAK_STEPS, pen_width(peak) * 1.2);
    if (peak->page->detail >= 14)
        add_stroke(peak, peak->shape.ridge, PEAK_STEPS - 1, pen_width(peak) * 0.6);
    fill(peak, page_color(peak->page, COLOR_INK, 235));
}

static void
add_crater(const Peak *peak)
{
    const Page *page = peak->page;
    MwPointF middle = point_between(peak->shape.left[0], peak->shape.right[0], 0.5);
    double half = peak->shape.right[0].x - middle.x;
    MwPointF flow[] = {middle, point_between(peak->shape.left[1], peak->shape.ridge[1], 0.7),
                       point_between(peak->shape.left[2], peak->shape.ridge[2], 0.5),
                       point_between(peak->shape.left[4], peak->shape.ridge[4], 0.7)};

    add_stroke(peak, flow, G_N_ELEMENTS(flow), half * 0.6);
    fill(peak, page_color(page, COLOR_LAVA, 255));
    for (int i = 0; i < 8; i++)
        line_to(peak, (MwPointF){middle.x + half * cos(i * G_PI / 4),
                                 middle.y + half * 0.35 * sin(i * G_PI / 4)});
    mw_path_close(peak->path);
    mw_display_list_add_path(
        page->canvas.area->list, MW_DRAW_TILES,
        &(MwPathItem){peak->path, page_color(page, COLOR_LAVA, 255),
                      page_color(page, COLOR_INK, 255),
                      0.6 * pen_width(peak) * page->canvas.scene->options.scale});
    g_array_set_size(peak->path, 0);
    for (int i = 1; i <= 4; i++) {
        MwPointF puff = {middle.x + half * 0.16 * i * i, middle.y - half * (0.25 + 0.5 * i)};

        mw_brush_disc(&page->canvas, peak->path, point_add(peak->figure->foot, puff, 1),
                      half * (0.3 + 0.13 * i));
        fill(peak, page_color(page, COLOR_LIGHT, 210 - 35 * i));
    }
}

static void
add_mountain(const Peak *peak)
{
    add_body(peak);
    if (peak->figure->terrain->kind == TERRAIN_SNOWY_PEAKS)
        add_snow(peak, 3);
    add_shade(peak);
    add_outline(peak);
    if (peak->shape.has_crater)
        add_crater(peak);
}

static void
add_hill(const Peak *peak)
{
    const Page *page = peak->page;

    follow(peak, peak->shape.left, PEAK_STEPS - 1, 1);
    follow(peak, peak->shape.right, 0, PEAK_STEPS - 1);
    line_to(peak, (MwPointF){0, 0.12 * peak->shape.height});
    fill(peak, peak->figure->terrain->face);
    follow(peak, peak->shape.right, 0, PEAK_STEPS - 1);
    line_to(peak, (MwPointF){0.24 * peak->shape.width, 0.1 * peak->shape.height});
    line_to(peak, (MwPointF){0.04 * peak->shape.width, 0.08 * peak->shape.height});
    line_to(peak, (MwPointF){peak->shape.right[0].x + 0.11 * peak->shape.width,
                             -0.25 * peak->shape.height});
    line_to(peak, (MwPointF){peak->shape.right[0].x + 0.09 * peak->shape.width,
                             -0.65 * peak->shape.height});
    fill(peak, page_color(page, COLOR_SHADE, 50));
    add_stroke(peak, peak->shape.left, PEAK_STEPS, pen_width(peak) * 0.75);
    add_stroke(peak, peak->shape.right, PEAK_STEPS, pen_width(peak) * 0.85);
    for (int i = 2; i < PEAK_STEPS - 2 && page->detail >= 28; i++)
        add_stroke(peak,
                   (MwPointF[]){
                       point_add(peak->shape.right[i], (MwPointF){-0.02, 0.04}, 1),
                       point_add(peak->shape.right[i], (MwPointF){-0.03, 0.13}, peak->shape.width)},
                   2, pen_width(peak) * 0.5);
    fill(peak, page_color(page, COLOR_INK, 170));
}

void
mw_relief_add(gconstpointer page, const Figure *figure)
{
    g_autoptr(GArray) path = mw_path_new();
    Peak peak = {page, figure, path, &(MwPointF){0}, mw_peak_shape(figure)};

    if (figure->terrain->kind >= TERRAIN_PEAKS)
        add_mountain(&peak);
    else
        add_hill(&peak);
}
