/* What the files that letter a map share. Lengths are in pixels, and angles in radians. */
#pragma once

#include "../scene.h"

#define SMALLEST_TYPE 10.0
/* Of a line, from mw_text_one_line(). */
#define MOST_LETTERS 82
/* From one line to the next, as a share of the size. */
#define LEADING 1.08

/* styles.c reads data/lettering.json. */

typedef enum {
    /* Level, next to a symbol. */
    SET_BESIDE,
    /* Spaced out on an arc over an area. */
    SET_ACROSS,
    /* Following a line. */
    SET_ALONG,
} Manner;

typedef enum {
    ON_EITHER,
    ON_LAND,
    ON_WATER,
} Element;

typedef struct {
    /* Names are placed from the lowest. */
    int order;
    Manner manner;
    MwFont font;
    gboolean capitals;
    /* In ems of the sheet; and the widest letter spacing, as a share of the size. */
    double size, spread;
    /* Where it belongs, and the share of it that may lie elsewhere. */
    Element element;
    double strays;
    /* The angle that it bends through where its baseline is straight. */
    double arch;
    /* Unless 0, words up to "of" go above the rest, at this share of its size. */
    double overline;
    /* It lies on its line, and not next to it. */
    gboolean on_line;
    /* It is written on the map even when a legend has it. */
    gboolean prominent;
} NameStyle;

typedef struct {
    /* `veil` lies under a compass rose. */
    MwColor ink, paper, accent, shadow, veil;
    /* For names on a dark picture. */
    MwColor light, light_halo;
} Inks;

/* `table` is "country", "town" or "labels". An unknown type gets the table's "other". */
const NameStyle *mw_name_style(const char *table, const char *type);
const Inks *mw_lettering_inks(gboolean black_and_white);

/* Returns how much a tile of the catalog gets in the way of a name, from 0. */
double mw_tile_clutter(const MwCatalogTile *tile);

/* obstacles.c: boxes in a spatial hash. */

typedef struct Obstacles Obstacles;

Obstacles *mw_obstacles_new(MwRectF bounds, double bucket_side);
void mw_obstacles_free(Obstacles *obstacles);
void mw_obstacles_add(Obstacles *obstacles, MwRectF box);

/* Returns whether the box meets any but `except`, which may be NULL. */
gboolean mw_obstacles_meet(const Obstacles *obstacles, MwRectF box, const MwRectF *except);

/* sheet.c: the picture that is being lettered. */

/* What lies under a point. */
typedef struct {
    double clutter;
    gboolean water, blank, roof;
} Ground;

typedef struct {
    const MwScene *scene;
    MwDisplayList *list;
    /* The map's pixels, and those within its frame. */
    MwRectF map, inside;
    /* The size of a village's name, which all others follow. */
    double em;
    const Inks *inks;
    gboolean is_town, is_dark;
    /* How many arcs the names of areas have tried. */
    gsize arcs_tried;
    /* Markers and badges; names and furniture; and what is to be left in view if it can be. */
    Obstacles *symbols, *labels, *tokens;
    /* For each sprite. */
    Ground *grounds;
} Sheet;

void mw_sheet_init(Sheet *sheet, const MwScene *scene);
void mw_sheet_clear(Sheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, mw_sheet_clear)

MwPoint mw_sheet_cell(const Sheet *sheet, MwPointF pixel);
MwPointF mw_sheet_pixel(const Sheet *sheet, MwPointF cell);
Ground mw_sheet_ground(const Sheet *sheet, MwPoint cell);

/* Returns whether a box is inside the frame, and meets no symbol and no label. */
gboolean mw_sheet_has_room(const Sheet *sheet, MwRectF box);

/* Returns the size of a style's letters, times `share`, within the sheet's limits. */
double mw_sheet_type_size(const Sheet *sheet, const NameStyle *style, double share);

/* Returns a style's font, in the colours that it has on this sheet. */
MwFont mw_sheet_font(const Sheet *sheet, const NameStyle *style);

/* Each draws on top. */
void mw_sheet_paint(Sheet *sheet, const GArray *path, MwColor fill, MwColor stroke, double width);
void mw_sheet_box(Sheet *sheet, MwRectF box, double radius, MwColor fill, MwColor stroke,
                  double width);
void mw_sheet_write(Sheet *sheet, const MwText *text);

/* names.c */

typedef struct {
    const NameStyle *style;
    char *words;
    /* Among names of one order, the heavier comes first. */
    double weight;
    /* For a place: its marker or badge, or else an empty box at its middle. */
    MwRectF symbol;
    /* In a town's key; or 0. */
    gint64 number;
    /* For any other name: of MwPointF, at least two; and the cells that it names, or NULL. */
    GArray *baseline;
    const Group *territory;
} Name;

/* Returns a new array of Name, the most important first, and adds all markers to the symbols. */
GArray *mw_names_gather(Sheet *sheet);

/* baseline.c: polylines, as arrays of MwPointF. */

double mw_baseline_length(const GArray *line);

/* Returns the point that far along it. Past an end, the line goes straight on. */
MwPointF mw_baseline_point(const GArray *line, double distance);

/* Returns a new line of equal steps, whose corners are rounded over about `radius`. */
GArray *mw_baseline_smooth(const GArray *line, double radius);

/* Like mw_baseline_point() but in constant time, for such a line and its length. */
MwPointF mw_baseline_even_point(const GArray *line, double length, double distance);

/* Returns a new line along the longest axis of a territory. */
GArray *mw_baseline_of_territory(const Sheet *sheet, const Group *territory);

/* label.c: a name set in type at one of the spots that it may take. */

typedef struct {
    char *words;
    /* As shares of the size. `kerning` moves the next letter. */
    double width, kerning;
} Letter;

/* A line of words, measured. In a script whose letters join, it is all one letter. */
typedef struct {
    char *words;
    Letter letters[MOST_LETTERS];
    int count;
    /* Without spacing, as a share of the size. */
    double width;
} Phrase;

/* A name on one line; and on two, if `can_break`. */
typedef struct {
    Phrase whole, halves[2];
    gboolean can_break;
    /* The first half is a style such as "Kingdom of". */
    gboolean has_overline;
} Wording;

void mw_wording_init(Wording *wording, const Sheet *sheet, const Name *name);
void mw_wording_clear(Wording *wording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wording, mw_wording_clear)

/* Returns a new copy of the second half, and ends `words` before it, at the space nearest to the
 * middle; or NULL. */
char *mw_words_break(char *words);

static inline double
phrase_width(const Phrase *phrase, double size, double spacing)
{
    return size * (phrase->width + spacing * (phrase->count - 1));
}

/* The middle of a letter, or of a whole line that is straight. */
typedef struct {
    MwPointF at;
    double angle, width;
    /* The cosine and sine of the angle. */
    MwPointF way;
} Piece;

typedef struct {
    const Phrase *phrase;
    double size, spacing;
    Piece pieces[MOST_LETTERS];
    int count;
} LabelLine;

typedef struct {
    /* Of the next line that is added. */
    double size, spacing;
    LabelLine lines[2];
    int count;
} Label;

/* Gives the point and the heading of a course at a distance from the middle of the text. */
typedef Piece (*Course)(double distance, gconstpointer user);

/* Each adds a line. */
void mw_label_add_level(Label *label, const Phrase *phrase, MwPointF middle);
void mw_label_add_curved(Label *label, const Phrase *phrase, Course course, gconstpointer user);

/* The best label so far. */
typedef struct {
    Label label;
    double cost;
} Choice;

/* Takes the label if it has room, and if `cost` and what it hides come to less than the choice's.
 */
void mw_choice_consider(Choice *choice, const Sheet *sheet, const Name *name, const Label *label,
                        double cost);

/* Writes the chosen label. Returns FALSE if there is none. */
gboolean mw_choice_write(const Choice *choice, Sheet *sheet, const Name *name);

/* Each of these is in the file of its name, and returns FALSE if the name finds no room. */
gboolean mw_name_set_beside(Sheet *sheet, const Name *name);
gboolean mw_name_set_across(Sheet *sheet, const Name *name);
gboolean mw_name_set_along(Sheet *sheet, const Name *name);

static inline MwRectF
box_around(MwPointF middle, double width, double height)
{
    return (MwRectF){middle.x - width / 2, middle.y - height / 2, width, height};
}

static inline MwRectF
box_grown(MwRectF box, double by)
{
    return (MwRectF){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

static inline MwPointF
box_middle(MwRectF box)
{
    return (MwPointF){box.x + box.width / 2, box.y + box.height / 2};
}

static inline gboolean
box_holds(MwRectF outer, MwRectF box)
{
    return box.x >= outer.x && box.y >= outer.y && box.x + box.width <= outer.x + outer.width &&
           box.y + box.height <= outer.y + outer.height;
}

/* Returns the point that lies `ahead` along a heading, and `below` on its right. */
static inline MwPointF
point_from(MwPointF from, double heading, double ahead, double below)
{
    double cosine = cos(heading);
    double sine = sin(heading);

    return (MwPointF){from.x + ahead * cosine - below * sine,
                      from.y + ahead * sine + below * cosine};
}
