#include "galley.h"

/* A ragged line falls this far short of the measure, on average. */
#define RAG 1.2
/* Room for "p. 123" beside a paragraph. */
#define REFERENCE_WIDTH 2.7
#define DEPTH_STEP 0.8
#define READ_ALOUD_TINT ((MwColor){247, 241, 227, 255})
#define READ_ALOUD_INK_TINT ((MwColor){241, 241, 241, 255})

typedef struct {
    /* Above it, and above it where it follows another of its style. */
    double space, space_within;
    double leading;
    /* How far all of its lines are set in, and those after the first further. */
    double inset, hang;
    gboolean is_heading;
    /* Up to this many lines, it is never parted between columns. */
    guint kept_lines;
} Metrics;

static const Metrics metrics[] = {
    [STYLE_STORY] = {0, 0.3, 1.27},
    [STYLE_SECTION] = {1.1, 1.1, 1.45, .is_heading = TRUE},
    [STYLE_ENTRY] = {0.75, 0.75, 1.27, .is_heading = TRUE},
    [STYLE_READ_ALOUD] = {0.2, 0.15, 1.16, 0.55, .kept_lines = 5},
    [STYLE_NOTE] = {0.25, 0.2, 1.16},
    [STYLE_ITEM] = {0.25, 0.15, 1.16, .hang = 0.8},
    [STYLE_WAYS] = {0.2, 0.2, 1.1},
    [STYLE_CONTENTS] = {0.3, 0, 1.25, .hang = 0.8},
};

static double
inset_of(const Paragraph *paragraph)
{
    return metrics[paragraph->style].inset + paragraph->depth * DEPTH_STEP;
}

static double
width_of(const Paragraph *paragraph, double measure)
{
    return measure - inset_of(paragraph) - (paragraph->leads_to ? REFERENCE_WIDTH : 0) -
           (paragraph->style == STYLE_READ_ALOUD ? 0.2 : 0);
}

/* Returns the layout's own list of its lines. */
static GSList *
break_lines(Galley *galley, const Paragraph *paragraph, Canvas *canvas)
{
    const double em = SET_SIZE * PANGO_SCALE;
    PangoLayout *layout = words_lay_out(&paragraph->words, canvas);

    g_ptr_array_add(galley->layouts, layout);
    pango_layout_set_width(layout, (int)(width_of(paragraph, galley->measure) * em));
    pango_layout_set_indent(layout, (int)(-metrics[paragraph->style].hang * em));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    return pango_layout_get_lines_readonly(layout);
}

static guint
estimate_lines(const Paragraph *paragraph, double measure)
{
    double width = width_of(paragraph, measure);

    return 1 + (guint)ceil(MAX(0, paragraph->length - width) /
                           (width - RAG - metrics[paragraph->style].hang));
}

static void
add_paragraph(Galley *galley, const Paragraph *paragraph, const Paragraph *before, Canvas *canvas)
{
    const Metrics *style = &metrics[paragraph->style];
    GSList *set = canvas ? break_lines(galley, paragraph, canvas) : NULL;
    guint count = canvas ? g_slist_length(set) : estimate_lines(paragraph, galley->measure);
    /* Ways out are not left alone at the top of a column, nor a heading at the bottom of one. */
    gboolean is_kept = before && (paragraph->style == STYLE_WAYS ||
                                  (metrics[before->style].is_heading &&
                                   (!style->is_heading || before->style < paragraph->style)));

    for (guint i = 0; i < count; i++, set = g_slist_next(set)) {
        Line line = {paragraph, set ? set->data : NULL, .height = style->leading, .is_first = !i};

        if (!i && before)
            line.space = before->style == paragraph->style ? style->space_within : style->space;
        if (!i && before && before->style == STYLE_SECTION)
            line.space = 0.35;
        line.may_begin_column =
            i ? count > style->kept_lines && i >= 2 && count - i >= 2 : !is_kept;
        g_array_append_val(galley->lines, line);
    }
}

Galley *
galley_new(const GArray *paragraphs, double measure, Canvas *canvas)
{
    Galley *galley = g_new(Galley, 1);

    *galley = (Galley){g_array_new(FALSE, FALSE, sizeof(Line)),
                       g_ptr_array_new_with_free_func(g_object_unref), measure};
    for (guint i = 0; i < paragraphs->len; i++) {
        const Paragraph *paragraph = &g_array_index(paragraphs, Paragraph, i);

        add_paragraph(galley, paragraph, i ? paragraph - 1 : NULL, canvas);
    }
    return galley;
}

void
galley_free(Galley *galley)
{
    g_array_unref(galley->lines);
    g_ptr_array_unref(galley->layouts);
    g_free(galley);
}

/* Returns whether the line after `index` is of the same style, and lies under it. */
static gboolean
runs_on(const Galley *galley, guint index)
{
    const Line *line = &g_array_index(galley->lines, Line, index);

    return index + 1 < galley->lines->len && line[1].paragraph->style == line->paragraph->style &&
           line[1].page == line->page && line[1].at.x == line->at.x;
}

/* Tints all of the text to be read aloud that begins at a line, as far as its column goes. */
static void
draw_panel(const Galley *galley, guint index, Canvas *canvas, double size)
{
    const Line *first = &g_array_index(galley->lines, Line, index);

    while (runs_on(galley, index))
        index++;

    const Line *last = &g_array_index(galley->lines, Line, index);
    MwRectF box = {first->at.x, first->at.y - 0.08 * size, galley->measure * size,
                   last->at.y - first->at.y + (last->height + 0.18) * size};

    canvas_fill(canvas, box, canvas->ink ? READ_ALOUD_INK_TINT : READ_ALOUD_TINT);
    box.width = 0.13 * size;
    canvas_fill(canvas, box, canvas->accent);
}

static void
draw_leader(Canvas *canvas, double from, double to, double y, double size)
{
    const double step = size * 0.4;
    cairo_t *cairo = canvas->cairo;

    if (to - from < step)
        return;
    cairo_save(cairo);
    set_color(cairo, GREY);
    cairo_set_line_width(cairo, size * 0.08);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_dash(cairo, (const double[]){0, step}, 2, 0);
    cairo_move_to(cairo, floor(to / step) * step, y - size * 0.04);
    cairo_line_to(cairo, from, y - size * 0.04);
    cairo_stroke(cairo);
    cairo_restore(cairo);
}

/* Gives the page of the chapter that a line leads to, and makes the line a link. */
static void
draw_reference(const Galley *galley, const Line *line, Canvas *canvas, double size, MwPointF start,
               const int *pages)
{
    guint chapter = line->paragraph->leads_to->index;
    gboolean is_contents = line->paragraph->style == STYLE_CONTENTS;
    g_autofree char *page = g_strdup_printf("%s%d", is_contents ? "" : "p. ", pages[chapter] + 1);
    Label label = {page, is_contents ? FACE_ROMAN : FACE_ITALIC | FACE_ACCENT, size,
                   .anchor = MW_ANCHOR_END};
    double right = line->at.x + galley->measure * size;
    double width = label_draw(canvas, &label, (MwPointF){right, start.y});
    PangoRectangle extent;

    pango_layout_line_get_extents(line->set, NULL, &extent);
    if (is_contents)
        draw_leader(canvas, start.x + (extent.width / SET_SIZE / PANGO_SCALE + 0.3) * size,
                    right - width - 0.3 * size, start.y, size);
    canvas_add_link(canvas, chapter,
                    (MwRectF){line->at.x, line->at.y, right - line->at.x, line->height * size});
}

void
galley_draw_line(const Galley *galley, guint index, Canvas *canvas, double size, const int *pages)
{
    const Line *line = &g_array_index(galley->lines, Line, index);
    const Paragraph *paragraph = line->paragraph;
    double inset = inset_of(paragraph) + (line->is_first ? 0 : metrics[paragraph->style].hang);
    MwPointF start = {line->at.x + inset * size, line->at.y + (line->height / 2 + 0.28) * size};

    if (!canvas->cairo)
        return;
    if (paragraph->style == STYLE_READ_ALOUD && !(index && runs_on(galley, index - 1)))
        draw_panel(galley, index, canvas, size);
    if (paragraph->style == STYLE_SECTION && !runs_on(galley, index))
        canvas_fill(canvas,
                    (MwRectF){line->at.x, start.y + 0.36 * size, galley->measure * size, 0.4},
                    canvas->accent);
    type_draw_line(canvas, line->set, size, start);
    if (line->is_first && paragraph->leads_to)
        draw_reference(galley, line, canvas, size, start, pages);
}
