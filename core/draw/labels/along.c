/* Writes the name of a river or a street along the straightest stretch of it that has room. */
#include "labels.h"

#define STRETCHES 17
/* The most that a letter may turn from the one before. */
#define SHARPEST 0.24
/* A name may be this much longer than its line. */
#define MOST_FILL 1.25
#define COST_SIDE 0.1

typedef struct {
    const GArray *line;
    double length;
    /* How far along the line the name's middle is; 1, or -1 to read against the line. */
    double middle, way;
    /* How far below the line it lies, and the length over which a heading is taken. */
    double below, reach;
} Stretch;

static Piece
along_stretch(double distance, gconstpointer user)
{
    const Stretch *stretch = user;
    double at = stretch->middle + stretch->way * distance;
    MwPointF from =
        mw_baseline_even_point(stretch->line, stretch->length, at - stretch->way * stretch->reach);
    MwPointF to =
        mw_baseline_even_point(stretch->line, stretch->length, at + stretch->way * stretch->reach);
    double angle = atan2(to.y - from.y, to.x - from.x);

    return (Piece){
        point_from((MwPointF){(from.x + to.x) / 2, (from.y + to.y) / 2}, angle, 0, stretch->below),
        angle};
}

/* Returns how much the letters turn in all; INFINITY if two crowd or one hangs upside down. */
static double
judge_bends(const Label *label)
{
    const LabelLine *line = &label->lines[0];
    double total = 0;

    for (const Piece *piece = line->pieces + 1; piece < line->pieces + line->count; piece++) {
        double turn = fabs(piece->angle - piece[-1].angle);
        double apart = hypot(piece->at.x - piece[-1].at.x, piece->at.y - piece[-1].at.y);

        if (turn > SHARPEST || fabs(piece->angle) > 2 ||
            apart < 0.43 * (piece->width + piece[-1].width))
            return INFINITY;
        total += turn;
    }
    return total;
}

/* A river that is as wide as a cell has its name on the water, and any other beside it. */
static void
try_stretch(Choice *choice, const Sheet *sheet, const Name *name, const Phrase *phrase, double size,
            Stretch stretch, double cost)
{
    static const double sides[] = {-1, 1, -1.5, 1.5, -2.1, 2.1};
    MwPointF middle = mw_baseline_even_point(stretch.line, stretch.length, stretch.middle);
    gboolean on_line = name->style->on_line || sheet->is_town;
    double clear = 0.55 * size + 0.2 * sheet->scene->options.scale;
    Label label;

    if (!box_holds(sheet->inside, box_around(middle, 0, 0)))
        return;
    label.size = size;
    label.spacing = name->style->font.spacing;
    for (guint i = 0;
         i < (on_line ? 1 : G_N_ELEMENTS(sides)) && cost + COST_SIDE * i < choice->cost; i++) {
        stretch.below = on_line ? 0 : sides[i] * clear;
        label.count = 0;
        mw_label_add_curved(&label, phrase, along_stretch, &stretch);
        mw_choice_consider(choice, sheet, name, &label,
                           cost + COST_SIDE * i + 0.5 * judge_bends(&label));
    }
}

static void
try_line(Choice *choice, const Sheet *sheet, const Name *name, const Phrase *phrase,
         const GArray *line, double cost)
{
    static const double shares[] = {1, 0.86, 0.74};
    double length = mw_baseline_length(line);

    for (guint i = 0; i < G_N_ELEMENTS(shares); i++) {
        double size = mw_sheet_type_size(sheet, name->style, shares[i]);
        double width = phrase_width(phrase, size, name->style->font.spacing);
        int count = width > length * MOST_FILL ? 0 : width > length ? 1 : STRETCHES;

        for (int j = 0; j < count; j++) {
            double share = (j + 0.5) / count - 0.5;
            double middle = length / 2 + share * (length - width);
            MwPointF from = mw_baseline_even_point(line, length, middle - width / 2);
            MwPointF to = mw_baseline_even_point(line, length, middle + width / 2);
            double steepness = fabs(to.y - from.y) / fmax(width, 1);

            try_stretch(
                choice, sheet, name, phrase, size,
                (Stretch){line, length, middle, to.x >= from.x ? 1 : -1, .reach = size * 0.6},
                cost + 2 * (1 - shares[i]) + 0.5 * fabs(share) + 0.3 * steepness);
        }
    }
}

/* Beside a winding river, a name may also cut across the bends. */
gboolean
mw_name_set_along(Sheet *sheet, const Name *name)
{
    g_auto(Wording) wording;
    Choice choice = {.cost = INFINITY};
    double radius =
        fmax(mw_sheet_type_size(sheet, name->style, 1), sheet->scene->options.scale / 2);

    mw_wording_init(&wording, sheet, name);
    for (int loose = FALSE; loose <= !name->style->on_line; loose++) {
        g_autoptr(GArray) line = mw_baseline_smooth(name->baseline, radius * (loose ? 3 : 1.2));

        try_line(&choice, sheet, name, &wording.whole, line, 0.25 * loose);
    }
    return mw_choice_write(&choice, sheet, name);
}
