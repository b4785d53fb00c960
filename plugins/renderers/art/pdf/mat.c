/* Draws the sheets of mats, and the diagrams by which they are put together. */
#include "mat.h"

#include "type.h"

#include <string.h>

#define CORNER (UNPRINTED + MARK_ROOM)
#define HAIRLINE 0.4
#define MARK_GAP 1.5
#define NEIGHBOUR_SIZE 6
#define DIAGRAM_MARGIN 36.0
#define INSTRUCTION_SIZE 10
#define LARGEST_DIAGRAM_CELL 30

typedef struct {
    const MwMap *map;
    const char *title;
    Tiling tiling;
} Mat;

static void
mat_clear(gpointer mat)
{
    g_free(((Mat *)mat)->tiling.is_printed);
}

/* Returns a new name such as "B2", or NULL where no sheet is printed. */
static char *
sheet_name(const Tiling *tiling, int column, int row)
{
    if (column < 0 || column >= tiling->columns || row < 0 || row >= tiling->rows ||
        !tiling->is_printed[row * tiling->columns + column])
        return NULL;

    GString *name = g_string_new(NULL);

    for (int rest = column + 1; rest; rest = (rest - 1) / 26)
        g_string_prepend_c(name, (char)('A' + (rest - 1) % 26));
    g_string_append_printf(name, "%d", row + 1);
    return g_string_free(name, FALSE);
}

/* Ends at `right`. */
static void
draw_check_bar(Canvas *canvas, MwPointF right)
{
    canvas_fill(canvas, (MwRectF){right.x - INCH, right.y - 2.5, INCH, 1}, BLACK);
    canvas_fill(canvas, (MwRectF){right.x - INCH, right.y - 5, HAIRLINE, 6}, BLACK);
    canvas_fill(canvas, (MwRectF){right.x - HAIRLINE, right.y - 5, HAIRLINE, 6}, BLACK);
    label_draw(canvas, &(Label){"1 inch", FACE_ROMAN, 7, .anchor = MW_ANCHOR_END},
               (MwPointF){right.x - INCH - 4, right.y});
}

/* Marks the edges of the sheet's own share, outside all that is `printed`. */
static void
draw_marks(Canvas *canvas, MwRectF own, MwRectF printed)
{
    const double length = MARK_ROOM - MARK_GAP;

    for (int i = 0; i < 4; i++) {
        double x = own.x + (i & 1 ? own.width : 0) - HAIRLINE / 2;
        double y = own.y + (i & 2 ? own.height : 0) - HAIRLINE / 2;
        double above = i & 2 ? printed.y + printed.height + MARK_GAP : printed.y - MARK_ROOM;
        double beside = i & 1 ? printed.x + printed.width + MARK_GAP : printed.x - MARK_ROOM;

        canvas_fill(canvas, (MwRectF){x, above, HAIRLINE, i & 2 ? length - 2 : length}, BLACK);
        canvas_fill(canvas, (MwRectF){beside, y, length, HAIRLINE}, BLACK);
    }
}

static void
draw_neighbours(Canvas *canvas, const Tiling *tiling, MwPoint sheet, MwRectF printed)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(sheet, side, 1);
        g_autofree char *name = sheet_name(tiling, next.x, next.y);
        gboolean is_cut = side == MW_NORTH || side == MW_WEST;
        gboolean is_upright = side == MW_EAST || side == MW_WEST;
        double half = (is_upright ? printed.width : printed.height) / 2;

        if (!name)
            continue;

        g_autofree char *words = g_strdup_printf(is_cut ? "cut; lay on %s" : "under %s", name);

        cairo_save(canvas->cairo);
        cairo_translate(canvas->cairo, printed.x + printed.width / 2,
                        printed.y + printed.height / 2);
        cairo_rotate(canvas->cairo, is_upright ? -G_PI / 2 : 0);
        label_draw(canvas, &(Label){words, FACE_QUIET, NEIGHBOUR_SIZE},
                   (MwPointF){0, is_cut ? -half - 2.5 : half + NEIGHBOUR_SIZE});
        cairo_restore(canvas->cairo);
    }
}

static gboolean
draw_sheet(Canvas *canvas, const Mat *mat, Plate *plate, MwPoint sheet, GError **error)
{
    const Tiling *tiling = &mat->tiling;
    MwRect all = tiling->bounds;
    MwRectF share = tiling_share(tiling, sheet.x, sheet.y);
    MwRectF cells = {share.x, share.y,
                     MIN(share.width + OVERLAP / INCH, all.x + all.width - share.x),
                     MIN(share.height + OVERLAP / INCH, all.y + all.height - share.y)};
    MwRectF printed = {CORNER, CORNER, cells.width * INCH, cells.height * INCH};
    g_autofree char *name = sheet_name(tiling, sheet.x, sheet.y);
    MwPointF foot = {CORNER + 3, tiling->paper.height - UNPRINTED - 2};

    if (!plate_draw(plate, cells, (MwPointF){CORNER, CORNER}, error))
        return FALSE;
    draw_marks(canvas, (MwRectF){CORNER, CORNER, share.width * INCH, share.height * INCH}, printed);
    draw_neighbours(canvas, tiling, sheet, printed);
    if (tiling->sheets > 1)
        foot.x +=
            6 + label_draw(canvas, &(Label){name, FACE_BOLD, 9, .anchor = MW_ANCHOR_START}, foot);
    label_draw(canvas,
               &(Label){mat->title, FACE_ROMAN, 7, tiling->paper.width * 0.28, MW_ANCHOR_START},
               foot);
    draw_check_bar(canvas,
                   (MwPointF){tiling->paper.width - CORNER - 2 * OVERLAP - INCH / 2, foot.y});
    return TRUE;
}

/* Returns how far down it reaches. */
static double
draw_instructions(Canvas *canvas, const Mat *mat)
{
    MwRect all = mat->tiling.bounds;
    double width = canvas->paper.width - 2 * DIAGRAM_MARGIN;
    double y = DIAGRAM_MARGIN + 22;
    g_auto(Words) words = {0};
    g_autofree char *text = g_strdup_printf(
        "%d sheets make a mat of %d by %d inches (%d by %d cm). Print at actual size (100%%), on "
        "one "
        "side, and check that the bar measures one inch. Cut each sheet along its top and left "
        "edges, from mark to mark. Then, row by row from the top left, lay each cut edge on its "
        "neighbour, in line with that sheet's marks.",
        mat->tiling.sheets, all.width, all.height, (int)lround(all.width * 2.54),
        (int)lround(all.height * 2.54));

    label_draw(canvas,
               &(Label){mat->title, FACE_BOLD | FACE_SMALL_CAPITALS | FACE_ACCENT, 20, width,
                        MW_ANCHOR_START},
               (MwPointF){DIAGRAM_MARGIN, y - 6});
    canvas_fill(canvas, (MwRectF){DIAGRAM_MARGIN, y, width, 1}, canvas->accent);
    words_add(&words, canvas, FACE_ROMAN, 1, text, -1);

    g_autoptr(PangoLayout) layout = words_lay_out(&words, canvas);

    pango_layout_set_width(layout, (int)(width / INSTRUCTION_SIZE * SET_SIZE * PANGO_SCALE));
    y += 3;
    for (GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
        y += INSTRUCTION_SIZE * 1.25;
        type_draw_line(canvas, line->data, INSTRUCTION_SIZE, (MwPointF){DIAGRAM_MARGIN, y});
    }
    draw_check_bar(canvas, (MwPointF){DIAGRAM_MARGIN + width, y + 14});
    return y + 24;
}

static void
outline_sheet(Canvas *canvas, const char *name, MwRectF box, double size)
{
    cairo_t *cairo = canvas->cairo;
    Label label = {name, FACE_BOLD, size};
    double width = label_width(canvas, &label) + size * 0.4;
    MwPointF middle = {box.x + box.width / 2, box.y + box.height / 2};

    cairo_rectangle(cairo, box.x, box.y, box.width, box.height);
    set_color(cairo, canvas->ink ? BLACK : WHITE);
    cairo_set_line_width(cairo, canvas->ink ? 0.8 : 1.4);
    cairo_stroke(cairo);
    canvas_fill(canvas, (MwRectF){middle.x - width / 2, middle.y - size * 0.55, width, size * 1.1},
                WHITE);
    label_draw(canvas, &label, (MwPointF){middle.x, middle.y + size * 0.33});
}

static gboolean
draw_diagram(Canvas *canvas, const Mat *mat, const PlateSubject *subject, GError **error)
{
    const Tiling *tiling = &mat->tiling;
    MwRect all = tiling->bounds;
    double top = draw_instructions(canvas, mat);
    double cell = MIN(MIN((canvas->paper.width - 2 * DIAGRAM_MARGIN) / all.width,
                          (canvas->paper.height - DIAGRAM_MARGIN - top) / all.height),
                      LARGEST_DIAGRAM_CELL);
    MwPointF at = {(canvas->paper.width - all.width * cell) / 2, top};
    g_autoptr(Plate) plate =
        plate_new(canvas, &(PlateSubject){subject->map, .without_names = TRUE}, cell, error);
    MwRect sheets = {0, 0, tiling->columns, tiling->rows};

    if (!plate || !plate_draw(plate, mw_rectf(all), at, error))
        return FALSE;
    /* A veil, for the sheets' names to stand out. */
    if (canvas->ink)
        canvas_fill(canvas, (MwRectF){at.x, at.y, all.width * cell, all.height * cell},
                    (MwColor){255, 255, 255, 150});
    MW_FOR_CELLS (sheet, sheets) {
        g_autofree char *name = sheet_name(tiling, sheet.x, sheet.y);
        MwRectF share = tiling_share(tiling, sheet.x, sheet.y);

        if (name)
            outline_sheet(canvas, name,
                          (MwRectF){at.x + (share.x - all.x) * cell,
                                    at.y + (share.y - all.y) * cell, share.width * cell,
                                    share.height * cell},
                          MIN(14, cell * 2.2));
    }
    return TRUE;
}

static gboolean
wants_key(const Canvas *canvas)
{
    return mw_json_peek_bool(mw_job_options(canvas->job), "key", FALSE);
}

/* A mat lies in front of the players. Returns a map that lasts until the next call, or NULL. */
static const MwMap *
shown_map(const Canvas *canvas, const MwMap *map, GError **error)
{
    return wants_key(canvas) || mw_job_is_for_players(canvas->job)
               ? map
               : mw_job_map_for_table(canvas->job, map, error);
}

static gboolean
draw_mat(Canvas *canvas, const Mat *mat, GError **error)
{
    const Tiling *tiling = &mat->tiling;
    PlateSubject subject = {shown_map(canvas, mat->map, error), .key = wants_key(canvas),
                            .is_mat = TRUE};
    g_autoptr(Plate) plate = subject.map ? plate_new(canvas, &subject, INCH, error) : NULL;
    MwRect sheets = {0, 0, tiling->columns, tiling->rows};
    int bookmark = 0;

    if (!plate)
        return FALSE;
    if (tiling->sheets > 1) {
        canvas_add_page(canvas, tiling->paper);
        bookmark = canvas_add_bookmark(canvas, 0, mat->title, 0);
        if (canvas->cairo && !draw_diagram(canvas, mat, &subject, error))
            return FALSE;
    }
    MW_FOR_CELLS (sheet, sheets) {
        g_autofree char *name = sheet_name(tiling, sheet.x, sheet.y);

        if (!name)
            continue;
        canvas_add_page(canvas, tiling->paper);
        canvas_add_bookmark(canvas, bookmark, tiling->sheets > 1 ? name : mat->title, 0);
        if (canvas->cairo && !draw_sheet(canvas, mat, plate, sheet, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
mats_draw(Canvas *canvas, const MwBook *book, GError **error)
{
    g_autoptr(GArray) mats = g_array_new(FALSE, FALSE, sizeof(Mat));
    int sheets = 0;
    int diagrams = 0;

    g_array_set_clear_func(mats, mat_clear);
    for (guint i = 0; i < book->chapters->len; i++) {
        const MwChapter *chapter = book->chapters->pdata[i];

        for (guint j = 0; j < chapter->floors->len; j++) {
            const MwMap *map = ((const MwChapterFloor *)chapter->floors->pdata[j])->map;
            Mat mat = {map, map->title && *map->title ? map->title : map->name};

            if (!tiling_find(&mat.tiling, canvas, map, MOST_SHEETS - sheets, error))
                return FALSE;
            sheets += mat.tiling.sheets;
            diagrams += mat.tiling.sheets > 1;
            g_array_append_val(mats, mat);
        }
    }
    canvas->at_actual_size = TRUE;
    canvas_begin(canvas, g_array_index(mats, Mat, 0).title, sheets + diagrams);
    for (guint i = 0; i < mats->len; i++)
        if (!draw_mat(canvas, &g_array_index(mats, Mat, i), error))
            return FALSE;
    return TRUE;
}
