/* The compass rose. */
#include "furniture.h"

/* In units. */
#define RADIUS 4.2
#define NORTH (-G_PI / 2)

static void
paint_ring(Sheet *sheet, MwPointF middle, double radius, MwColor fill, MwColor stroke, double width)
{
    mw_sheet_box(sheet, box_around(middle, 2 * radius, 2 * radius), radius, fill, stroke, width);
}

/* Each point has a light half and a dark one. */
static void
paint_points(Sheet *sheet, MwPointF middle, int count, double first, double length, double waist,
             MwColor dark, double rule)
{
    const Inks *inks = sheet->inks;

    for (int side = -1; side <= 1; side += 2) {
        g_autoptr(GArray) path = mw_path_new();

        for (int i = 0; i < count; i++) {
            double heading = first + 2 * G_PI * i / count;

            mw_path_move(path, middle);
            mw_path_line(path, point_from(middle, heading, length, 0));
            mw_path_line(path, point_from(middle, heading + side * G_PI / count, waist, 0));
            mw_path_close(path);
        }
        mw_sheet_paint(sheet, path, side < 0 ? inks->paper : dark, inks->ink, rule);
    }
}

static void
paint_dial(Sheet *sheet, MwPointF middle, double radius, double rule)
{
    const Inks *inks = sheet->inks;
    g_autoptr(GArray) ticks = mw_path_new();

    paint_ring(sheet, middle, radius * 0.94, inks->veil, inks->paper, radius * 0.12);
    paint_ring(sheet, middle, radius, NO_COLOR, inks->ink, rule * 1.8);
    paint_ring(sheet, middle, radius * 0.88, NO_COLOR, inks->ink, rule);
    for (int i = 0; i < 64; i++) {
        mw_path_move(ticks, point_from(middle, i * G_PI / 32, radius, 0));
        mw_path_line(ticks, point_from(middle, i * G_PI / 32, radius * 0.88, 0));
    }
    mw_sheet_paint(sheet, ticks, NO_COLOR, inks->ink, rule * 0.8);
}

static gboolean
try_compass(Sheet *sheet, const GArray *names, double radius, double most_cost)
{
    const Inks *inks = sheet->inks;
    double size = fmax(radius * 0.36, SMALLEST_TYPE);
    double rule = fmax(0.6, radius * 0.011);
    MwFont font = mw_sheet_font(sheet, mw_name_style("country", "city"));
    MwRectF box;

    if (!mw_furniture_claim(sheet, names,
                            (Wanted){2 * radius, 2 * radius + size, {1, 1}, TRUE, most_cost}, &box))
        return FALSE;

    MwPointF middle = {box.x + radius, box.y + size + radius};

    paint_dial(sheet, middle, radius * 0.7, rule);
    paint_points(sheet, middle, 8, NORTH + G_PI / 8, radius * 0.56, radius * 0.2, inks->ink, rule);
    paint_points(sheet, middle, 4, NORTH + G_PI / 4, radius * 0.76, radius * 0.17, inks->accent,
                 rule);
    paint_points(sheet, middle, 4, NORTH, radius, radius * 0.19, inks->ink, rule);
    paint_ring(sheet, middle, radius * 0.05, inks->accent, inks->paper, rule * 1.5);
    mw_sheet_write(sheet, &(MwText){(char *)"N", font, size, {middle.x, box.y + size * 0.8}});
    return TRUE;
}

void
mw_compass_add(Sheet *sheet, const GArray *names)
{
    double radius = RADIUS * mw_furniture_unit(sheet);

    if (!try_compass(sheet, names, radius, 0.55) && !try_compass(sheet, names, radius * 0.8, 1.4))
        try_compass(sheet, names, radius * 0.62, INFINITY);
}
