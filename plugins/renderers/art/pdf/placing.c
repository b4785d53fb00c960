/* Places articles one under another. A map lies at the top right of its article, over as many
 * columns as it needs, and the text runs beside it and under it. */
#include "document.h"

/* In points to a cell. */
#define SMALLEST_CELL 8.0
#define LARGEST_CELL 60.0
#define LARGEST_BOOKLET_CELL 15.0
/* A town or a land is at least this long, for its names. */
#define SHORTEST_OVERLAND 440.0
#define SHORTEST_MINOR_OVERLAND 300.0
/* A map grows by up to this much to reach the edges of its columns. */
#define STRETCH 1.05
/* Of the page's height: the most that a cover's picture takes, and the most that is left blank to
 * keep an article on one page. */
#define COVER_SHARE 0.8
#define MOST_BLANK 0.4
/* A large place begins on a new page, unless the last has barely been begun. */
#define LOWEST_TITLE 0.36
#define TALLEST_OVERLAND 0.66
#define SPACE_UNDER_MAP 8
#define SPACE_BETWEEN_ARTICLES 14

double
design_column_width(const Design *design)
{
    return (design->paper.width - 2 * SIDE_MARGIN + GUTTER) / design->columns - GUTTER;
}

static double
span_width(const Design *design, int columns)
{
    return columns * (design_column_width(design) + GUTTER) - GUTTER;
}

static double
height_of_caption(const Article *article, double width, double cell)
{
    return article->caption ? caption_height(article->caption, width, cell) : 0;
}

/* Returns the largest cell at which the map fits over some columns, with its ruler and caption. */
static double
fitting_cell(const Article *article, const Design *design, int columns, double height)
{
    double width = span_width(design, columns);

    height -= article->has_ruler * RULER_HEIGHT + height_of_caption(article, width, 14);
    return MIN((width - article->has_ruler * RULER_WIDTH) / article->cells.width,
               height / article->cells.height);
}

static double
wanted_cell(const Document *document, const Article *article, const Design *design, double cell)
{
    double longer = MAX(article->cells.width, article->cells.height);
    gboolean is_overland = map_is_overland(article->subject.map);

    if (article->rank == HEADING_COVER)
        return INFINITY;
    /* Hexes are counted and written in, so they take the page whatever the key needs. */
    if (article->subject.has_margin)
        return LARGEST_CELL;
    if (document->is_booklet && is_overland && article->rank >= HEADING_MINOR)
        return SHORTEST_MINOR_OVERLAND / longer;
    if (document->is_booklet && is_overland)
        return fitting_cell(article, design, design->columns,
                            design->paper.height * TALLEST_OVERLAND);
    if (article->subject.is_part)
        return LARGEST_CELL;
    return CLAMP(cell, is_overland ? MIN(SHORTEST_OVERLAND / longer, LARGEST_CELL) : SMALLEST_CELL,
                 LARGEST_CELL);
}

/* Places an article at `at`, and returns where it ends. If its map does not fit there at `cell`,
 * the page of the result is -1. */
static TextEnd
place_article(const Document *document, Article *article, const Design *design, double cell,
              TextEnd at, gboolean balanced)
{
    double bottom = design->paper.height - BOTTOM_MARGIN;
    double start = at.y + heading_height(article->rank);
    double room = (bottom - start) * (article->rank == HEADING_COVER ? COVER_SHARE : 1);
    double largest = fitting_cell(article, design, design->columns, room);
    int columns = article->galley->lines->len ? 1 : design->columns;

    if (at.y > TOP_MARGIN && largest < cell)
        return (TextEnd){-1};
    cell = MIN(cell, largest);
    if (article->rank == HEADING_COVER)
        columns = design->columns;
    while (columns < design->columns && fitting_cell(article, design, columns, room) < cell)
        columns++;

    double filling = fitting_cell(article, design, columns, room);

    if (filling < cell * STRETCH)
        cell = filling;
    else if (document->is_booklet)
        cell = MAX(cell, MIN(filling, LARGEST_BOOKLET_CELL));

    double width = span_width(design, columns);
    double left = design->paper.width - SIDE_MARGIN - width;
    double ruler = article->has_ruler * RULER_WIDTH;

    article->page = at.page;
    article->top = at.y;
    article->cell = cell;
    article->map_at = (MwPointF){left + ruler + (width - ruler - article->cells.width * cell) / 2,
                                 start + article->has_ruler * RULER_HEIGHT};
    article->caption_box = (MwRectF){left, article->map_at.y + article->cells.height * cell, width,
                                     height_of_caption(article, width, cell)};

    double under_map = article->caption_box.y + article->caption_box.height;
    Frame frame = {design->type_size,
                   design->columns,
                   SIDE_MARGIN,
                   design_column_width(design) + GUTTER,
                   TOP_MARGIN,
                   bottom,
                   start,
                   under_map + SPACE_UNDER_MAP * (article->rank == HEADING_COVER ? 2 : 1),
                   columns};
    TextEnd end = galley_pour(article->galley, &frame, balanced);

    return (TextEnd){at.page + end.page, end.page ? end.y : MAX(end.y, under_map)};
}

int
document_place(const Document *document, const Design *design, double cell, gboolean is_final)
{
    TextEnd end = {-1};

    for (guint i = 0; i < document->articles->len; i++) {
        Article *article = document->articles->pdata[i];
        gboolean balanced = is_final || i + 1 < document->articles->len;
        double wanted = wanted_cell(document, article, design, cell);
        TextEnd below = {end.page, end.y + SPACE_BETWEEN_ARTICLES};
        gboolean follows_cover = i == 1 && document->is_booklet;
        gboolean is_too_low =
            article->rank == HEADING_TITLE && below.y > design->paper.height * LOWEST_TITLE;

        end = !i || follows_cover || is_too_low || article->begins_page
                  ? (TextEnd){-1}
                  : place_article(document, article, design, wanted, below, balanced);
        if (end.page < 0 ||
            (end.page > below.page && below.y > design->paper.height * (1 - MOST_BLANK)))
            end = place_article(document, article, design, wanted,
                                (TextEnd){below.page + 1, TOP_MARGIN}, balanced);
    }
    return end.page + 1;
}
