/* Draws a document that has been fitted: headings, maps, text, running heads, links and bookmarks.
 */
#include "document.h"

#define RUNNING_HEAD_SIZE 8
#define RUNNING_HEAD_BASELINE 27
#define ASIDE_SIZE 9.5
#define SMALLEST_HEADING 11
#define RULER_SIZE 5.5
#define LEAST_RULER_STEP 18
#define HEADING_FACE (FACE_BOLD | FACE_SMALL_CAPITALS | FACE_ACCENT)

typedef struct {
    const Document *document;
    Canvas *canvas;
    /* The first page of each chapter, and its bookmark. */
    int *pages, *bookmarks;
} Press;

static void
turn_page(const Press *press, const Article *article)
{
    const Document *document = press->document;
    Canvas *canvas = press->canvas;
    double width = document->paper.width - 2 * SIDE_MARGIN;

    canvas_add_page(canvas, document->paper);
    if (!canvas->page || !canvas->cairo)
        return;

    g_autofree char *number = g_strdup_printf("%d", canvas->page + 1);
    Label label = {document->title, FACE_SMALL_CAPITALS | FACE_QUIET, RUNNING_HEAD_SIZE,
                   width * 0.45, MW_ANCHOR_START};
    MwPointF right = {SIDE_MARGIN + width, RUNNING_HEAD_BASELINE};
    const MwChapter *chapter = article->chapter;

    label_draw(canvas, &label, (MwPointF){SIDE_MARGIN, RUNNING_HEAD_BASELINE});
    label.anchor = MW_ANCHOR_END;
    label.text = !chapter ? "Contents"
                 : g_str_equal(chapter->title, document->title)
                     ? chapter->floors->len > 1 ? article->floor->label : ""
                     : chapter->title;
    label_draw(canvas, &label, (MwPointF){right.x - 22, right.y});
    label_draw(canvas, &(Label){number, FACE_BOLD, RUNNING_HEAD_SIZE + 1, .anchor = MW_ANCHOR_END},
               right);
}

/* Returns its width. It links to the place that the article's lies in. */
static double
draw_aside(const Press *press, const Article *article, MwPointF right, double room)
{
    const MwChapter *parent = article->opens_chapter ? article->chapter->parent : NULL;
    Label label = {article->aside, FACE_ITALIC | FACE_QUIET, ASIDE_SIZE, room, MW_ANCHOR_END};
    g_autofree char *page =
        parent ? g_strdup_printf(", p. %d", press->pages[parent->index] + 1) : g_strdup("");
    double page_width = label_width(press->canvas, &(Label){page, label.face, label.size});

    label.room -= page_width;

    double width =
        page_width + label_draw(press->canvas, &label, (MwPointF){right.x - page_width, right.y});

    label.text = page;
    label_draw(press->canvas, &label, right);
    if (parent)
        canvas_add_link(press->canvas, parent->index,
                        (MwRectF){right.x - width, right.y - ASIDE_SIZE, width, ASIDE_SIZE * 1.3});
    return width;
}

static void
draw_heading(const Press *press, const Article *article)
{
    Canvas *canvas = press->canvas;
    double width = canvas->paper.width - 2 * SIDE_MARGIN;
    double size = heading_size(article->rank);
    double baseline = article->top + size * 0.74;
    double rule = baseline + size * 0.28;
    gboolean is_cover = article->rank == HEADING_COVER;
    Label label = {article->heading, HEADING_FACE, size,
                   .anchor = is_cover ? MW_ANCHOR_MIDDLE : MW_ANCHOR_START};
    double natural = label_width(canvas, &label);
    double aside_room = width * 0.35;
    Label aside = {article->aside, FACE_ITALIC, ASIDE_SIZE, aside_room};

    label.room =
        width - (article->aside ? MIN(label_width(canvas, &aside) + 32, aside_room) + 8 : 0);
    label.size = CLAMP(size * (label.room - 1) / natural, SMALLEST_HEADING, size);
    label_draw(canvas, &label, (MwPointF){SIDE_MARGIN + (is_cover ? width / 2 : 0), baseline});
    if (article->aside)
        draw_aside(press, article, (MwPointF){SIDE_MARGIN + width, baseline}, aside_room);
    canvas_fill(
        canvas,
        (MwRectF){SIDE_MARGIN, rule, width, (const double[]){1.4, 1.4, 1, 0.4}[article->rank]},
        canvas->accent);
    if (article->rank < HEADING_MINOR)
        canvas_fill(canvas, (MwRectF){SIDE_MARGIN, rule + 2.6, width, 0.4}, canvas->accent);
}

/* Numbers every 2nd, 5th, 10th... column or row, so that a cell which the key cites can be found.
 */
static void
draw_ruler(Canvas *canvas, const Article *article, gboolean down)
{
    double first = down ? article->cells.y : article->cells.x;
    double count = down ? article->cells.height : article->cells.width;
    MwPointF at = article->map_at;
    int step = 1;

    canvas_fill(canvas,
                down ? (MwRectF){at.x - 0.4, at.y, 0.4, count * article->cell}
                     : (MwRectF){at.x, at.y - 0.4, count * article->cell, 0.4},
                GREY);
    for (int i = 0; step * article->cell < LEAST_RULER_STEP; i++)
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    for (int i = (int)ceil(first / step) * step; i < first + count; i += step) {
        g_autofree char *number = g_strdup_printf("%d", i);
        double along = (i + 0.5 - first) * article->cell;
        Label label = {number, FACE_QUIET, RULER_SIZE,
                       .anchor = down ? MW_ANCHOR_END : MW_ANCHOR_MIDDLE};

        label_draw(canvas, &label,
                   down ? (MwPointF){at.x - 3, at.y + along + RULER_SIZE * 0.33}
                        : (MwPointF){at.x + along, at.y - 3});
        canvas_fill(canvas,
                    down ? (MwRectF){at.x - 2, at.y + along - 0.2, 2, 0.4}
                         : (MwRectF){at.x + along - 0.2, at.y - 2, 0.4, 2},
                    GREY);
    }
}

/* Each place on the map is one link, over all of its cells. */
static void
link_sub_maps(Canvas *canvas, const Article *article)
{
    const MwMap *map = article->floor->map;
    const GPtrArray *links = map->links;
    MwRectF shown = article->cells;
    MwRect all = {(int)shown.x, (int)shown.y, (int)shown.width, (int)shown.height};

    for (guint i = 0; i < links->len; i++) {
        const MwLink *link = links->pdata[i];
        const MwChapter *chapter = g_hash_table_lookup(article->floor->sub_maps, link->target);
        MwRect box = mw_link_area(link);

        for (; i + 1 < links->len &&
               g_str_equal(((const MwLink *)links->pdata[i + 1])->target, link->target);
             i++)
            box = mw_rect_union(box, mw_link_area(links->pdata[i + 1]));
        box = mw_rect_intersect(box, map_is_projected(map) ? map_picture_extent(map) : all);
        if (!chapter || !box.width)
            continue;

        MwRectF place = map_picture_box(map, box);

        canvas_add_link(canvas, chapter->index,
                        (MwRectF){article->map_at.x + (place.x - shown.x) * article->cell,
                                  article->map_at.y + (place.y - shown.y) * article->cell,
                                  place.width * article->cell, place.height * article->cell});
    }
}

static gboolean
draw_map(Canvas *canvas, const Article *article, GError **error)
{
    g_autoptr(Plate) plate = plate_new(canvas, &article->subject, article->cell, error);
    MwRectF under = article->caption_box;
    double inset = article->map_at.x - under.x;

    /* A caption begins where its map does, if it then takes no more rows. */
    if (article->caption &&
        caption_height(article->caption, under.width - inset, article->cell) <= under.height)
        under = (MwRectF){under.x + inset, under.y, under.width - inset, under.height};
    if (!plate || !plate_draw(plate, article->cells, article->map_at, error))
        return FALSE;
    for (int down = FALSE; article->has_ruler && down <= TRUE; down++)
        draw_ruler(canvas, article, down);
    if (article->caption)
        caption_draw(article->caption, canvas, (MwPointF){under.x, under.y}, under.width,
                     article->cell);
    if (article->floor)
        link_sub_maps(canvas, article);
    return TRUE;
}

static void
add_bookmarks(const Press *press, const Article *article)
{
    const MwChapter *chapter = article->chapter;
    Canvas *canvas = press->canvas;
    double y = article->top - 6;

    if (!chapter) {
        canvas_add_bookmark(canvas, 0, "Contents", y);
        return;
    }

    int *bookmark = &press->bookmarks[chapter->index];

    if (article->opens_chapter && press->document->articles->len > 1) {
        canvas_add_anchor(canvas, chapter->index, y);
        *bookmark = canvas_add_bookmark(
            canvas, chapter->parent ? press->bookmarks[chapter->parent->index] : 0, chapter->title,
            y);
    } else if (!article->opens_chapter) {
        canvas_add_bookmark(canvas, *bookmark,
                            article->subject.is_part ? article->aside : article->heading, y);
    }
}

static gboolean
draw_article(const Press *press, const Article *article, GError **error)
{
    Canvas *canvas = press->canvas;
    const GArray *lines = article->galley->lines;

    if (canvas->page < article->page)
        turn_page(press, article);
    add_bookmarks(press, article);
    if (canvas->cairo) {
        draw_heading(press, article);
        if (!draw_map(canvas, article, error))
            return FALSE;
    }
    for (guint i = 0; i < lines->len; i++) {
        if (canvas->page < article->page + g_array_index(lines, Line, i).page)
            turn_page(press, article);
        galley_draw_line(article->galley, i, canvas, press->document->type_size, press->pages);
    }
    return TRUE;
}

gboolean
document_draw(const Document *document, GError **error)
{
    const GPtrArray *articles = document->articles;
    g_autofree int *pages = g_new0(int, document->book->chapters->len);
    g_autofree int *bookmarks = g_new0(int, document->book->chapters->len);
    Press press = {document, document->canvas, pages, bookmarks};

    for (guint i = 0; i < articles->len; i++) {
        const Article *article = articles->pdata[i];

        if (article->opens_chapter)
            pages[article->chapter->index] = article->page;
    }
    canvas_begin(document->canvas, document->title, document->pages);
    for (guint i = 0; i < articles->len; i++)
        if (!draw_article(&press, articles->pdata[i], error))
            return FALSE;
    return TRUE;
}
