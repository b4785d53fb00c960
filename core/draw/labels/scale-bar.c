/* A bar of a round length, in the unit of the map's scale. */
#include "furniture.h"

/* In units. */
#define LONGEST_BAR 17
#define BAR_HEIGHT 0.42

typedef struct {
    double length;
    int parts;
} Round;

/* Returns the largest round number up to `most`. */
static Round
round_down(double most)
{
    static const Round rounds[] = {{10, 4}, {8, 4}, {6, 6}, {5, 5}, {4, 4}, {3, 6}, {2, 4}, {1, 4}};
    double power = pow(10, floor(log10(most)));
    guint i = 0;

    while (i + 1 < G_N_ELEMENTS(rounds) && rounds[i].length * power > most)
        i++;
    return (Round){rounds[i].length * power, rounds[i].parts};
}

static void
write_number(Sheet *sheet, MwText text, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    text.words = g_ascii_formatd(digits, sizeof digits, "%.10g", number);
    mw_sheet_write(sheet, &text);
}

static gboolean
try_bar(Sheet *sheet, const GArray *names, double longest)
{
    const Inks *inks = sheet->inks;
    double unit = mw_furniture_unit(sheet);
    double a_cell;
    const char *plural = mw_scale_unit(sheet->scene->map->scale, &a_cell);
    double pixels_each = mw_cell_pitch(sheet->scene) / a_cell;
    Round shown = round_down(longest / pixels_each);
    double length = shown.length * pixels_each;
    double size = fmax(unit * 0.92, SMALLEST_TYPE);
    double margin = size * (1.1 + 0.25 * (fabs(log10(shown.length)) + 1));
    MwRectF box;

    if (!mw_furniture_claim(
            sheet, names, (Wanted){length + 2 * margin, size * 3.7, {0, 1}, FALSE, INFINITY}, &box))
        return FALSE;

    MwRectF bar = {box.x + margin, box.y + size * 1.65, length, size * BAR_HEIGHT};
    MwText text = {NULL, {MW_LETTERING_ROMAN, 0, inks->ink}, size, {bar.x, bar.y - size * 0.3}};
    int step = shown.parts % 2 || length < 9 * size ? shown.parts : shown.parts / 2;

    mw_plate_add(sheet, box, size * 0.7);
    mw_sheet_box(sheet, bar, 0, inks->paper, inks->ink, fmax(0.8, unit * 0.06));
    for (int i = 0; i < shown.parts; i += 2)
        mw_sheet_box(
            sheet,
            (MwRectF){bar.x + length * i / shown.parts, bar.y, length / shown.parts, bar.height}, 0,
            inks->ink, NO_COLOR, 0);
    for (int i = 0; i <= shown.parts; i += step) {
        text.at.x = bar.x + length * i / shown.parts;
        write_number(sheet, text, shown.length * i / shown.parts);
    }
    mw_sheet_write(sheet, &(MwText){(char *)plural,
                                    {MW_LETTERING_ITALIC, 0.08, inks->ink},
                                    size,
                                    {box_middle(bar).x, bar.y + bar.height + size * 0.95}});
    return TRUE;
}

void
mw_scale_bar_add(Sheet *sheet, const GArray *names)
{
    double longest = LONGEST_BAR * mw_furniture_unit(sheet);

    if (mw_map_cell_feet(sheet->scene->map) > 0 && !try_bar(sheet, names, longest))
        try_bar(sheet, names, longest / 2);
}
