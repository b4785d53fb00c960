/* Makes the articles of a book's chapters. */
#include "document.h"

#include <mapwright/ink.h>

/* A map whose cells would be smaller on a whole page is printed again in parts, with these. */
#define SMALLEST_WHOLE_CELL 5.0
#define PART_CELL 8.0
#define PART_OVERLAP 2
#define MOST_PARTS 64
#define MOST_PARTS_ACROSS 26
/* Beside a projected map, for the numbers of its rows and columns: a share of its longer side. */
#define NUMBERS_ROOM 0.03
/* In a booklet, places with no more cells than these have no legend, and may share a page. */
#define MOST_PLAIN_CELLS 500
#define MOST_MINOR_CELLS 1300
#define SMALLEST_HEADING 12
/* The contents of these leave most of the cover to its picture. */
#define FEW_CHAPTERS 32

static void
article_free(gpointer data)
{
    Article *article = data;

    g_free(article->heading);
    g_free(article->aside);
    g_clear_pointer(&article->caption, caption_free);
    g_clear_pointer(&article->galley, galley_free);
    g_array_unref(article->paragraphs);
    g_free(article);
}

void
document_free(Document *document)
{
    g_ptr_array_unref(document->articles);
    g_free(document);
}

static Paper
text_area(const Document *document)
{
    Paper papers[2];

    canvas_papers(document->canvas, papers);
    return (Paper){papers->width - 2 * SIDE_MARGIN, papers->height - TOP_MARGIN - BOTTOM_MARGIN};
}

/* Returns a copy of `model`, which the document owns. */
static Article *
add_article(Document *document, const Article *model, const char *heading, const char *aside)
{
    Article *article = g_memdup2(model, sizeof *model);

    article->heading = g_strdup(heading);
    article->aside = g_strdup(aside);
    article->caption = NULL;
    article->paragraphs = paragraphs_new();
    g_ptr_array_add(document->articles, article);
    /* A heading has one line, so what may be cut short there is given in full below. */
    if (!article->subject.is_part && g_utf8_strlen(heading, -1) > 16 &&
        label_width(document->canvas, &(Label){heading, FACE_BOLD | FACE_SMALL_CAPITALS,
                                               SMALLEST_HEADING}) > text_area(document).width * 0.6)
        paragraphs_add_story(article->paragraphs, document->canvas, heading);
    return article;
}

/* Returns the cells to show: all that are worth it, with room for the rock round them. */
static MwRectF
frame_map(const Canvas *canvas, const MwMap *map)
{
    MwRect all = map_picture_squares(map);
    MwRectF sheet = map_picture_sheet(canvas->job, map);

    if (sheet.width > 0)
        return sheet;
    if (map_is_overland(map) || map_is_projected(map) || mw_map_has_effects(map))
        return map_picture_frame(map);

    g_auto(Substance) substance = map_substance(map);
    MwRect grown = mw_rect_grow(substance.bounds, MW_INK_MARGIN);

    return mw_rectf(canvas->ink ? grown : mw_rect_intersect(grown, all));
}

static void
add_parts(Document *document, const Article *whole)
{
    Paper room = text_area(document);
    MwRectF all = whole->cells;
    double longer = MAX(all.width, all.height) / MAX(room.width, room.height);
    double shorter = MIN(all.width, all.height) / MIN(room.width, room.height);
    int across = (int)ceil(all.width / (room.width / PART_CELL - 2 * PART_OVERLAP));
    int down = (int)ceil(all.height / (room.height / PART_CELL - 2 * PART_OVERLAP - 6));

    if (1 / MAX(longer, shorter) >= SMALLEST_WHOLE_CELL || (gint64)across * down > MOST_PARTS ||
        across > MOST_PARTS_ACROSS || map_is_overland(whole->subject.map) ||
        !whole->floor->rooms->len)
        return;

    double width = MIN(all.width, ceil(all.width / across) + 2 * PART_OVERLAP);
    double height = MIN(all.height, ceil(all.height / down) + 2 * PART_OVERLAP);

    for (int i = 0; i < across * down; i++) {
        int column = i % across;
        int row = i / across;
        g_autofree char *aside = g_strdup_printf("Part %c%d of the map", 'A' + column, row + 1);
        Article part = *whole;

        part.opens_chapter = FALSE;
        part.subject.is_part = part.begins_page = TRUE;
        part.has_ruler = !map_is_projected(whole->subject.map);
        part.rank = HEADING_MINOR;
        part.cells =
            (MwRectF){all.x + round((all.width - width) * column / MAX(1, across - 1)),
                      all.y + round((all.height - height) * row / MAX(1, down - 1)), width, height};
        add_article(document, &part, whole->heading, aside);
    }
}

static gboolean
add_floor(Document *document, const MwChapter *chapter, guint index, gboolean with_keys,
          GError **error)
{
    Canvas *canvas = document->canvas;
    JsonObject *options = mw_job_options(canvas->job);
    const MwChapterFloor *floor = chapter->floors->pdata[index];
    Article model = {chapter,
                     floor,
                     index == 0,
                     .subject = {floor->map, floor->rooms, mw_json_peek_bool(options, "key", TRUE)},
                     .cells = frame_map(canvas, floor->map),
                     .has_ruler = mw_json_peek_bool(options, "coordinates", floor->cites_cells)};

    model.subject.has_margin = map_picture_sheet(canvas->job, floor->map).width > 0;
    model.has_ruler &= !model.subject.has_margin;
    if (model.has_ruler && map_is_projected(floor->map)) {
        double room = MAX(model.cells.width, model.cells.height) * NUMBERS_ROOM;

        model.has_ruler = FALSE;
        model.subject.has_numbers = TRUE;
        model.cells =
            (MwRectF){-room, -room, model.cells.width + 2 * room, model.cells.height + room};
    }

    gboolean is_minor = document->is_booklet && (chapter->parent || !map_is_overland(floor->map)) &&
                        model.cells.width * model.cells.height <= MOST_MINOR_CELLS;
    g_autofree char *where =
        chapter->parent ? g_strconcat("in ", chapter->parent->title, NULL) : NULL;

    model.rank = HEADING_TITLE + (index > 0) + is_minor;
    /* A handout is given out a page at a time. */
    model.begins_page = !with_keys || (mw_job_is_for_players(canvas->job) && !is_minor);

    const char *label = chapter->floors->len > 1 ? floor->label : NULL;
    Article *article = index ? add_article(document, &model, label, chapter->title)
                             : add_article(document, &model, chapter->title, where ? where : label);

    article->caption =
        caption_new(canvas, &article->subject,
                    !is_minor || model.cells.width * model.cells.height > MOST_PLAIN_CELLS, error);
    if (!article->caption)
        return FALSE;
    if (with_keys && !index)
        paragraphs_add_story(article->paragraphs, canvas, chapter->story);
    paragraphs_add_key(article->paragraphs, canvas, floor->blocks);
    if (with_keys)
        add_parts(document, article);
    return TRUE;
}

/* Players may see the cover, so it has a town or a land if there is one. */
static const MwMap *
cover_map(const MwBook *book)
{
    const MwMap *first = NULL;

    for (guint i = 0; i < book->chapters->len; i++) {
        const MwChapter *chapter = book->chapters->pdata[i];
        const MwMap *map = ((const MwChapterFloor *)chapter->floors->pdata[0])->map;

        if (map_is_overland(map))
            return map;
        first = first ? first : map;
    }
    return first;
}

static void
add_cover(Document *document)
{
    const MwMap *map = cover_map(document->book);
    Article model = {.begins_page = TRUE,
                     .rank = HEADING_COVER,
                     .subject = {map, .without_names = TRUE},
                     .cells = frame_map(document->canvas, map)};
    double height =
        MIN(model.cells.height,
            model.cells.width * (document->book->chapters->len > FEW_CHAPTERS ? 0.6 : 1.05));

    /* A strip of the map, across the page. */
    model.cells.y += (model.cells.height - height) / 2;
    model.cells.height = height;
    paragraphs_add_contents(add_article(document, &model, document->title, NULL)->paragraphs,
                            document->canvas, document->book);
}

Document *
document_new(Canvas *canvas, const MwBook *book, gboolean with_keys, GError **error)
{
    g_autoptr(Document) document = g_new(Document, 1);
    const MwChapter *first = book->chapters->pdata[0];
    gboolean is_many = book->chapters->len > 1;

    *document = (Document){canvas, book, is_many && book->title ? book->title : first->title,
                           is_many && with_keys, g_ptr_array_new_with_free_func(article_free)};
    if (document->is_booklet)
        add_cover(document);
    for (guint i = 0; i < book->chapters->len; i++) {
        MwChapter *chapter = book->chapters->pdata[i];

        /* Players' rooms have neither names nor text, and their map says all the rest. */
        if (with_keys && !mw_chapter_write_key(chapter, !mw_job_is_for_players(canvas->job), error))
            return NULL;
        for (guint j = 0; j < chapter->floors->len; j++)
            if (!add_floor(document, chapter, j, with_keys, error))
                return NULL;
    }
    return g_steal_pointer(&document);
}
