/* The ruled parts of the furniture: the frame, and panels of paper. */
#include "furniture.h"

/* Adds a rectangle that winds the other way, and so is a hole in another. */
static void
add_hole(GArray *path, MwRectF box)
{
    mw_path_box(path, (MwRectF){box.x + box.width, box.y, -box.width, box.height}, 0);
}

static void
paint_band(Sheet *sheet, MwRectF outer, double width, MwColor color)
{
    g_autoptr(GArray) path = mw_path_new();

    mw_path_box(path, outer, 0);
    add_hole(path, box_grown(outer, -width));
    mw_sheet_paint(sheet, path, color, NO_COLOR, 0);
}

/* Fills every second stretch of the band inside `outer`. An odd number leaves both ends light. */
static void
paint_chequers(Sheet *sheet, MwRectF outer, double width, double stretch)
{
    g_autoptr(GArray) path = mw_path_new();
    MwRectF inner = box_grown(outer, -width);
    int columns = (int)(inner.width / stretch) | 1;
    int rows = (int)(inner.height / stretch) | 1;

    for (int far = 0; far <= 1; far++) {
        double x = far ? inner.x + inner.width : outer.x;
        double y = far ? inner.y + inner.height : outer.y;

        for (int i = 1; i < columns; i += 2)
            mw_path_box(
                path,
                (MwRectF){inner.x + inner.width * i / columns, y, inner.width / columns, width}, 0);
        for (int i = 1; i < rows; i += 2)
            mw_path_box(path,
                        (MwRectF){x, inner.y + inner.height * i / rows, width, inner.height / rows},
                        0);
        mw_path_box(path, (MwRectF){x, outer.y, width, width}, 0);
        mw_path_box(path, (MwRectF){x, inner.y + inner.height, width, width}, 0);
    }
    mw_sheet_paint(sheet, path, sheet->inks->ink, NO_COLOR, 0);
}

void
mw_frame_add(Sheet *sheet)
{
    const Inks *inks = sheet->inks;
    double unit = mw_furniture_unit(sheet);
    /* It lies on the map's own cells, so it stays narrower than those if it can. */
    double width = round(CLAMP(sheet->scene->options.scale * 0.6, unit * 0.7, unit * 1.1));
    double rule = fmax(1, round(width * 0.05));
    double band = fmax(3, round(width * 0.34));
    MwRectF chequers = box_grown(sheet->map, band - width);

    paint_band(sheet, sheet->map, width, inks->paper);
    paint_band(sheet, box_grown(sheet->map, -round(width * 0.3)), fmax(1, round(width * 0.12)),
               inks->ink);
    paint_chequers(sheet, chequers, band, unit * 4);
    paint_band(sheet, chequers, rule, inks->ink);
    paint_band(sheet, box_grown(sheet->map, rule - width), rule, inks->ink);
    sheet->inside = box_grown(sheet->map, -width);
}

/* Each corner is cut out by a quarter of a circle. */
static void
paint_notched(Sheet *sheet, MwRectF box, double notch, MwColor fill, MwColor stroke, double width)
{
    g_autoptr(GArray) path = mw_path_new();
    const MwPointF corners[] = {{box.x, box.y},
                                {box.x + box.width, box.y},
                                {box.x + box.width, box.y + box.height},
                                {box.x, box.y + box.height}};

    for (int i = 0; i < 4; i++) {
        double heading = i * G_PI / 2;

        mw_path_round(path, point_from(corners[i], heading, 0, notch),
                      point_from(corners[i], heading, notch, notch),
                      point_from(corners[i], heading, notch, 0));
    }
    mw_path_close(path);
    mw_sheet_paint(sheet, path, fill, stroke, width);
}

void
mw_plate_add(Sheet *sheet, MwRectF box, double unit)
{
    const Inks *inks = sheet->inks;
    MwRectF shadow = {box.x + unit * 0.16, box.y + unit * 0.2, box.width, box.height};

    for (int i = 0; i < 3 && inks->shadow.a; i++)
        paint_notched(sheet, box_grown(shadow, unit * 0.09 * i), unit * 0.7, inks->shadow, NO_COLOR,
                      0);
    paint_notched(sheet, box, unit * 0.7, inks->paper, inks->ink, fmax(1.2, unit * 0.12));
    paint_notched(sheet, box_grown(box, -unit * 0.32), unit * 0.7, NO_COLOR, inks->accent,
                  fmax(0.7, unit * 0.045));
}

static void
add_diamond(GArray *path, MwPointF middle, double west, double east, double height)
{
    mw_path_move(path, (MwPointF){middle.x - west, middle.y});
    mw_path_line(path, (MwPointF){middle.x, middle.y - height / 2});
    mw_path_line(path, (MwPointF){middle.x + east, middle.y});
    mw_path_line(path, (MwPointF){middle.x, middle.y + height / 2});
    mw_path_close(path);
}

void
mw_flourish_add(Sheet *sheet, MwPointF middle, double width, double unit)
{
    g_autoptr(GArray) path = mw_path_new();
    double gap = unit * 0.9;

    add_diamond(path, middle, unit * 0.36, unit * 0.36, unit * 0.56);
    add_diamond(path, (MwPointF){middle.x - gap, middle.y}, width / 2 - gap, unit * 0.3,
                unit * 0.17);
    add_diamond(path, (MwPointF){middle.x + gap, middle.y}, unit * 0.3, width / 2 - gap,
                unit * 0.17);
    mw_sheet_paint(sheet, path, sheet->inks->accent, NO_COLOR, 0);
}
