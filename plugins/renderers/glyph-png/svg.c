/* The tiles of one look share a path for their squares and a group for their glyphs. A cell is UNIT
 * across at any scale, so that every coordinate is a whole number. */
#include "glyphs.h"

#define UNIT 24
/* How far below the middle of a line of DejaVu Sans Mono its baseline lies, in ems. Not every
 * viewer knows `dominant-baseline`. */
#define BASELINE 0.346
/* So many cells are gathered at a time, which bounds the memory and the length of a path. */
#define BATCH_CELLS (1 << 17)

typedef struct {
    /* The glyph as XML; empty for none. */
    char *glyph;
    GString *squares, *glyphs;
    /* Where the path stands, and how many cells before that it has yet to draw. */
    MwPoint pen;
    int run;
} Group;

static void
append_count(GString *out, const char *before, guint64 count)
{
    char digits[20];
    char *first = digits + sizeof digits;

    do
        *--first = (char)('0' + count % 10);
    while ((count /= 10) > 0);
    g_string_append(out, before);
    g_string_append_len(out, first, digits + sizeof digits - first);
}

static void
write_number(MwSink *sink, const char *before, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    mw_sink_puts(sink, before);
    mw_sink_puts(sink, g_ascii_formatd(text, sizeof text, "%.9g", number));
}

/* Returns a new string. XML cannot hold most control characters, even as references. */
static char *
escape_glyph(const char *glyph)
{
    g_autofree char *valid = g_utf8_make_valid(glyph, -1);
    g_autoptr(GString) kept = g_string_new("");

    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);

        if (!g_unichar_iscntrl(letter) && letter != 0xfffe && letter != 0xffff)
            g_string_append_unichar(kept, letter);
    }
    return g_markup_escape_text(g_strstrip(kept->str), -1);
}

static void
end_run(Group *group)
{
    if (group->run)
        append_count(group->squares, "h", group->run);
    group->run = 0;
}

/* A run of squares is a line one cell thick. */
static void
add_cell(Group *group, MwPoint at)
{
    if (!group->run || at.y != group->pen.y) {
        end_run(group);
        append_count(group->squares, "M", at.x);
        append_count(group->squares, " ", at.y);
    } else if (at.x != group->pen.x) {
        end_run(group);
        append_count(group->squares, "m", at.x - group->pen.x);
        g_string_append(group->squares, " 0");
    }
    group->run++;
    group->pen = (MwPoint){at.x + 1, at.y};
    if (!*group->glyph)
        return;
    append_count(group->glyphs, "<text x=\"", (guint64)at.x * UNIT);
    append_count(group->glyphs, "\" y=\"", (guint64)at.y * UNIT);
    g_string_append(group->glyphs, "\">");
    g_string_append(group->glyphs, group->glyph);
    g_string_append(group->glyphs, "</text>");
}

static void
write_batch(const Page *page, Group *groups, MwSink *sink)
{
    const Look *looks = (const Look *)page->looks->data;
    double font_size = page->font_size * UNIT / page->scale;

    mw_sink_printf(sink,
                   "<g transform=\"translate(0 %d) scale(%d)\" fill=\"none\" "
                   "shape-rendering=\"crispEdges\">\n",
                   UNIT / 2, UNIT);
    for (guint i = 0; i < page->looks->len; i++) {
        end_run(&groups[i]);
        if (groups[i].squares->len)
            mw_sink_printf(sink, "<path stroke=\"#%06x\" d=\"%s\"/>\n",
                           color_bits(looks[i].colors.background), groups[i].squares->str);
        g_string_truncate(groups[i].squares, 0);
    }
    write_number(sink, "</g>\n<g transform=\"translate(", UNIT / 2.0);
    write_number(sink, " ", UNIT / 2.0 + BASELINE * font_size);
    write_number(sink, ")\" font-size=\"", font_size);
    mw_sink_puts(sink, "\" font-family=\"" GLYPH_FONTS "\" text-anchor=\"middle\">\n");
    for (guint i = 0; i < page->looks->len; i++) {
        if (!groups[i].glyphs->len)
            continue;
        mw_sink_printf(sink, "<g fill=\"#%06x\">", color_bits(looks[i].colors.foreground));
        mw_sink_write(sink, groups[i].glyphs->str, groups[i].glyphs->len);
        mw_sink_puts(sink, "</g>\n");
        g_string_truncate(groups[i].glyphs, 0);
    }
    mw_sink_puts(sink, "</g>\n");
}

static void
write_head(const Page *page, MwSink *sink)
{
    long long width = page->width;
    long long height = page->height;

    mw_sink_printf(sink,
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%lld\" height=\"%lld\" "
                   "viewBox=\"0 0 %lld %lld\">\n"
                   "<rect width=\"%lld\" height=\"%lld\" fill=\"#000000\"/>\n",
                   width, height, width, height, width, height);
    write_number(sink, "<g transform=\"translate(", page->left);
    write_number(sink, " ", page->top);
    write_number(sink, ") scale(", page->scale / UNIT);
    mw_sink_puts(sink, ")\">\n");
}

void
page_write_svg(const Page *page, MwSink *sink)
{
    g_autofree Group *groups = g_new0(Group, page->looks->len + 1);
    g_auto(MwGridIter) it = mw_grid_iter(page->cells);
    gsize count = 0;

    for (guint i = 0; i < page->looks->len; i++)
        groups[i] = (Group){escape_glyph(g_array_index(page->looks, Look, i).glyph),
                            g_string_new(""), g_string_new("")};
    write_head(page, sink);
    while (mw_grid_next(&it)) {
        add_cell(&groups[page->look_of[it.cell]],
                 (MwPoint){it.x - page->extent.x, it.y - page->extent.y});
        if (++count % BATCH_CELLS == 0 || count == mw_grid_count(page->cells))
            write_batch(page, groups, sink);
    }
    mw_sink_puts(sink, "</g>\n</svg>\n");
    for (guint i = 0; i < page->looks->len; i++) {
        g_free(groups[i].glyph);
        g_string_free(groups[i].squares, TRUE);
        g_string_free(groups[i].glyphs, TRUE);
    }
}
