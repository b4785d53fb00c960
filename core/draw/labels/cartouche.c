/* The map's title, on a panel. */
#include "furniture.h"

/* In units. A wider title goes on two lines, and then gets smaller. */
#define TITLE_SIZE 1.95
#define WIDEST_TITLE 21
#define PADDING 1.7

static gboolean
try_cartouche(Sheet *sheet, const GArray *names, const char *title, double unit, double most_cost)
{
    MwFont font = {MW_LETTERING_BOLD, 0.1, sheet->inks->ink};
    g_autofree char *first = g_strdup(title);
    MwText lines[] = {{first, font, TITLE_SIZE * unit}, {NULL, font, TITLE_SIZE * unit}};
    double widest = WIDEST_TITLE * unit;
    g_autofree char *second =
        scene_text_width(sheet->scene, &lines[0]) > widest ? mw_words_break(first) : NULL;
    int count = second ? 2 : 1;
    double width = 0;
    MwRectF box;

    lines[1].words = second;
    for (int i = 0; i < count; i++)
        width = fmax(width, scene_text_width(sheet->scene, &lines[i]));

    double size = fmax(lines[0].size * fmin(1, widest / width), SMALLEST_TYPE);

    width = fmax(width * size / lines[0].size, 7 * unit);

    Wanted wanted = {round(width + 2 * PADDING * unit), round(size * LEADING * count + 3 * unit),
                     .most_cost = most_cost};

    if (!mw_furniture_claim(sheet, names, wanted, &box))
        return FALSE;
    mw_plate_add(sheet, box, unit);
    for (int i = 0; i < count; i++) {
        lines[i].size = size;
        lines[i].at = (MwPointF){box_middle(box).x, box.y + unit + size * (0.82 + LEADING * i)};
        mw_sheet_write(sheet, &lines[i]);
    }
    mw_flourish_add(sheet, (MwPointF){box_middle(box).x, box.y + box.height - 1.4 * unit},
                    width * 0.85, unit);
    return TRUE;
}

void
mw_cartouche_add(Sheet *sheet, const GArray *names)
{
    const char *stated = sheet->scene->map->title;
    g_autofree char *line = mw_text_one_line(stated ? stated : "");
    g_autofree char *capitals = g_utf8_strup(line, -1);
    g_autofree char *title = mw_text_one_line(capitals);
    double unit = mw_furniture_unit(sheet);

    if (*title && !try_cartouche(sheet, names, title, unit, 0.75) &&
        !try_cartouche(sheet, names, title, unit * 0.82, INFINITY))
        try_cartouche(sheet, names, title, unit * 0.62, INFINITY);
}
