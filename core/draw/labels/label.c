/* Sets a name in type, judges the spot, and writes it. */
#include "labels.h"

/* As shares of the size: the height of a line's box, how far its baseline lies below the middle,
 * and the space that is kept between names. */
#define BODY 1.02
#define BASELINE 0.27
#define MARGIN 0.16

/* What it costs for all of a name to lie on these. */
#define COST_STRAYING 3.0
#define COST_ABROAD 5.0
#define COST_BLANK 1.0
/* And for any of it. */
#define COST_COAST 0.45
#define COST_TOKEN 20.0

void
mw_label_add_level(Label *label, const Phrase *phrase, MwPointF middle)
{
    LabelLine *line = &label->lines[label->count++];

    line->phrase = phrase;
    line->size = label->size;
    line->spacing = label->spacing;
    line->count = 1;
    line->pieces[0] = (Piece){middle, 0, phrase_width(phrase, label->size, label->spacing), {1, 0}};
}

void
mw_label_add_curved(Label *label, const Phrase *phrase, Course course, gconstpointer user)
{
    LabelLine *line = &label->lines[label->count++];
    double distance = -phrase_width(phrase, label->size, label->spacing) / 2;

    line->phrase = phrase;
    line->size = label->size;
    line->spacing = label->spacing;
    line->count = phrase->count;
    for (int i = 0; i < phrase->count; i++) {
        double width = phrase->letters[i].width * label->size;

        line->pieces[i] = course(distance + width / 2, user);
        line->pieces[i].width = width;
        line->pieces[i].way = (MwPointF){cos(line->pieces[i].angle), sin(line->pieces[i].angle)};
        distance += width + (phrase->letters[i].kerning + label->spacing) * label->size;
    }
}

/* A long piece is taken in parts, whose boxes follow it closely when it is turned. */
static int
parts_of(const LabelLine *line, const Piece *piece)
{
    return MAX(1, (int)ceil(piece->width / (1.2 * line->size)));
}

/* Returns the box of a part, with `gap` more along the line. */
static MwRectF
part_box(const LabelLine *line, const Piece *piece, int part, double gap)
{
    double width = piece->width / parts_of(line, piece);
    double cosine = fabs(piece->way.x);
    double sine = fabs(piece->way.y);
    double height = BODY * line->size;
    double ahead = (part + 0.5) * width - piece->width / 2;
    MwPointF middle = {piece->at.x + ahead * piece->way.x, piece->at.y + ahead * piece->way.y};

    return box_around(middle, (width + gap) * cosine + height * sine,
                      (width + gap) * sine + height * cosine);
}

/* A marker may stand between spaced letters, but another name may not. */
static MwRectF
claimed_box(const LabelLine *line, const Piece *piece, int part)
{
    return box_grown(part_box(line, piece, part, (line->spacing + 0.2) * line->size),
                     MARGIN * line->size / 2);
}

/* What a label lies on, counted over its samples. */
typedef struct {
    double clutter;
    int samples, water, blank, abroad;
    gboolean on_token;
} Tally;

static gboolean
has_room(const Sheet *sheet, const Name *name, const Label *label)
{
    for (const LabelLine *line = label->lines; line < label->lines + label->count; line++)
        for (const Piece *piece = line->pieces; piece < line->pieces + line->count; piece++)
            for (int part = parts_of(line, piece); part-- > 0;) {
                MwRectF claimed = claimed_box(line, piece, part);

                if (!box_holds(sheet->inside, claimed) ||
                    mw_obstacles_meet(sheet->labels, claimed, NULL) ||
                    mw_obstacles_meet(sheet->symbols, part_box(line, piece, part, 0),
                                      name->baseline ? NULL : &name->symbol))
                    return FALSE;
            }
    return TRUE;
}

static void
tally_part(Tally *tally, const Sheet *sheet, const Name *name, const LabelLine *line,
           const Piece *piece, int part)
{
    MwRectF box = part_box(line, piece, part, 0);
    MwPointF middle = box_middle(box);

    tally->on_token |= mw_obstacles_meet(sheet->tokens, box, NULL);
    for (int side = -1; side <= 1; side += 2) {
        double below = side * 0.3 * line->size;
        MwPoint cell = mw_sheet_cell(
            sheet, (MwPointF){middle.x - below * piece->way.y, middle.y + below * piece->way.x});
        Ground ground = mw_sheet_ground(sheet, cell);

        tally->samples++;
        tally->clutter += ground.clutter;
        tally->water += ground.water;
        tally->blank += ground.blank;
        tally->abroad += name->territory && scene_group_at(sheet->scene, cell) != name->territory;
    }
}

/* Returns what the ground under a label costs; INFINITY if too much of it is the wrong element. */
static double
judge_ground(const Sheet *sheet, const Name *name, const Label *label)
{
    const NameStyle *style = name->style;
    Tally tally = {0};

    for (const LabelLine *line = label->lines; line < label->lines + label->count; line++)
        for (const Piece *piece = line->pieces; piece < line->pieces + line->count; piece++)
            for (int part = parts_of(line, piece); part-- > 0;)
                tally_part(&tally, sheet, name, line, piece, part);

    int land = tally.samples - tally.water - tally.blank;
    int strays = style->element == ON_LAND ? tally.water : style->element == ON_WATER ? land : 0;

    if (strays > style->strays * tally.samples)
        return INFINITY;
    return (tally.clutter * !style->on_line + COST_STRAYING * strays + COST_ABROAD * tally.abroad +
            COST_BLANK * tally.blank) /
               tally.samples +
           COST_COAST * (land && tally.water) + COST_TOKEN * tally.on_token;
}

void
mw_choice_consider(Choice *choice, const Sheet *sheet, const Name *name, const Label *label,
                   double cost)
{
    if (cost >= choice->cost || !has_room(sheet, name, label))
        return;
    cost += judge_ground(sheet, name, label);
    if (cost < choice->cost) {
        choice->label = *label;
        choice->cost = cost;
    }
}

static MwText
text_of(const LabelLine *line, MwFont font, char *words, Piece piece)
{
    return (MwText){words, font, line->size,
                    point_from(piece.at, piece.angle, 0, BASELINE * line->size),
                    .angle = piece.angle * 180 / G_PI};
}

static void
write_line(Sheet *sheet, const LabelLine *line, MwFont font)
{
    Piece first = line->pieces[0];
    Piece last = line->pieces[line->count - 1];
    Piece chord = {{(first.at.x + last.at.x) / 2, (first.at.y + last.at.y) / 2},
                   line->count > 1 ? atan2(last.at.y - first.at.y, last.at.x - first.at.x)
                                   : first.angle};
    MwText whole = text_of(line, font, line->phrase->words, chord);
    MwText letters[MOST_LETTERS];
    guint count = 0;

    whole.font.spacing = line->phrase->count > 1 ? line->spacing : 0;
    if (line->count == 1) {
        mw_sheet_write(sheet, &whole);
        return;
    }
    font.spacing = 0;
    for (int i = 0; i < line->count; i++)
        if (*line->phrase->letters[i].words != ' ')
            letters[count++] = text_of(line, font, line->phrase->letters[i].words, line->pieces[i]);
    mw_display_list_add_curved_text(sheet->list, MW_DRAW_NAMES, &whole, letters, count);
}

gboolean
mw_choice_write(const Choice *choice, Sheet *sheet, const Name *name)
{
    const Label *label = &choice->label;
    MwFont font = mw_sheet_font(sheet, name->style);

    for (const LabelLine *line = label->lines; line < label->lines + label->count; line++) {
        write_line(sheet, line, font);
        for (const Piece *piece = line->pieces; piece < line->pieces + line->count; piece++)
            for (int part = parts_of(line, piece); part-- > 0;)
                mw_obstacles_add(sheet->labels, claimed_box(line, piece, part));
    }
    return label->count > 0;
}
