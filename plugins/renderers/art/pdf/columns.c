/* Pours a galley's lines into columns, page after page. */
#include "galley.h"

#define BALANCING_STEPS 8

static Line *
line_at(const Galley *galley, guint index)
{
    return &g_array_index(galley->lines, Line, index);
}

/* Places lines from `first` in one column, and returns the first that is left over. A column that
 * is not `whole` stays empty if it would have to part lines that belong together. */
static guint
fill_column(Galley *galley, guint first, MwPointF at, double bottom, double size, gboolean whole)
{
    guint fitting = first;
    guint breakable = first;

    for (; fitting < galley->lines->len; fitting++) {
        Line *line = line_at(galley, fitting);

        if (line->may_begin_column)
            breakable = fitting;
        at.y += fitting > first ? line->space * size : 0;
        line->at = at;
        at.y += line->height * size;
        if (at.y > bottom)
            return breakable == first && whole ? MAX(fitting, first + 1) : breakable;
    }
    return fitting;
}

/* Returns the first line that is left over, and stores how far down the others reach. */
static guint
fill_page(Galley *galley, const Frame *frame, guint first, double bottom, TextEnd *end)
{
    end->y = end->page ? frame->top : frame->start;
    for (int column = 0; column < frame->columns; column++) {
        gboolean is_covered = column >= frame->columns - frame->covered;
        double top = end->page ? frame->top : is_covered ? frame->covered_start : frame->start;
        guint next =
            fill_column(galley, first, (MwPointF){frame->left + column * frame->pitch, top}, bottom,
                        frame->size, end->page && bottom == frame->bottom);

        for (; first < next; first++) {
            Line *line = line_at(galley, first);

            line->page = end->page;
            end->y = MAX(end->y, line->at.y + line->height * frame->size);
        }
    }
    return first;
}

TextEnd
galley_pour(Galley *galley, const Frame *frame, gboolean balanced)
{
    TextEnd end = {0};
    guint first = 0;
    guint next;

    while ((next = fill_page(galley, frame, first, frame->bottom, &end)) < galley->lines->len) {
        first = next;
        end.page++;
    }
    if (!balanced)
        return end;

    /* By bisection, the highest bottom above which the last page's lines all fit. */
    double too_high = end.page ? frame->top : frame->start;
    double enough = frame->bottom;

    for (int step = 0; step < BALANCING_STEPS; step++) {
        double middle = (too_high + enough) / 2;

        if (fill_page(galley, frame, first, middle, &end) == galley->lines->len)
            enough = middle;
        else
            too_high = middle;
    }
    fill_page(galley, frame, first, enough, &end);
    return end;
}
