/* Letters as shapes in an SVG. Each glyph is defined once, where it first comes up. */
#include "pens.h"

struct SvgLetters {
    PangoLayout *layout;
    MwSink *sink;
    cairo_t *canvas;
    /* For each PangoFont, a table of the numbers of its glyphs' ids. */
    GHashTable *fonts;
    guint glyphs, groups;
};

SvgLetters *
svg_letters_new(PangoLayout *layout, MwSink *sink)
{
    SvgLetters letters = {
        layout, sink, text_canvas_new(),
        g_hash_table_new_full(NULL, NULL, g_object_unref, (GDestroyNotify)g_hash_table_unref)};

    return g_memdup2(&letters, sizeof letters);
}

void
svg_letters_free(SvgLetters *letters)
{
    cairo_destroy(letters->canvas);
    g_hash_table_unref(letters->fonts);
    g_free(letters);
}

static void
write_outline(SvgLetters *letters, PangoFont *font, PangoGlyphInfo glyph)
{
    static const char verbs[] = {[CAIRO_PATH_MOVE_TO] = 'M',
                                 [CAIRO_PATH_LINE_TO] = 'L',
                                 [CAIRO_PATH_CURVE_TO] = 'C',
                                 [CAIRO_PATH_CLOSE_PATH] = 'Z'};
    int cluster = 0;

    glyph.geometry.x_offset = glyph.geometry.y_offset = 0;
    cairo_new_path(letters->canvas);
    pango_cairo_glyph_string_path(letters->canvas, font, &(PangoGlyphString){1, &glyph, &cluster});

    cairo_path_t *path = cairo_copy_path(letters->canvas);

    mw_sink_printf(letters->sink, "<path id=\"g%u\" d=\"", letters->glyphs);
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *step = &path->data[i];

        g_string_append_c(mw_sink_buffer(letters->sink), verbs[step->header.type]);
        for (int j = 1; j < step->header.length; j++)
            mw_sink_printf(letters->sink, "%s%ld %ld", j > 1 ? " " : "", lround(step[j].point.x),
                           lround(step[j].point.y));
    }
    mw_sink_puts(letters->sink, "\"/>");
    cairo_path_destroy(path);
}

/* Returns the number in the glyph's id, and defines it if it is new. */
static guint
define_glyph(SvgLetters *letters, PangoFont *font, PangoGlyphInfo glyph)
{
    GHashTable *numbers = g_hash_table_lookup(letters->fonts, font);
    gpointer key = GUINT_TO_POINTER(glyph.glyph);

    if (!numbers) {
        numbers = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(letters->fonts, g_object_ref(font), numbers);
    }
    if (!g_hash_table_contains(numbers, key)) {
        g_hash_table_insert(numbers, key, GUINT_TO_POINTER(++letters->glyphs));
        write_outline(letters, font, glyph);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
}

/* Appends the glyphs of one text to `group`. */
static void
add_text(SvgLetters *letters, const MwText *text, GString *group)
{
    double x = text_shape(letters->layout, text);
    double zoom = SHAPED_SIZE / text->size;

    g_string_append_printf(group,
                           "<g transform=\"translate(%" G_GINT64_FORMAT " %" G_GINT64_FORMAT ")",
                           (gint64)round(text->at.x * zoom), (gint64)round(text->at.y * zoom));
    if (text->angle != 0) {
        mw_append_decimal(g_string_append(group, " rotate("), text->angle);
        g_string_append_c(group, ')');
    }
    g_string_append(group, "\">");
    for (GSList *runs = pango_layout_get_line_readonly(letters->layout, 0)->runs; runs;
         runs = runs->next) {
        const PangoGlyphItem *run = runs->data;

        for (int i = 0; i < run->glyphs->num_glyphs && run->item->analysis.font; i++) {
            PangoGlyphInfo glyph = run->glyphs->glyphs[i];

            g_string_append_printf(group, "<use href=\"#g%u\" x=\"%ld\"",
                                   define_glyph(letters, run->item->analysis.font, glyph),
                                   lround(x + (double)glyph.geometry.x_offset / PANGO_SCALE));
            if (glyph.geometry.y_offset)
                g_string_append_printf(group, " y=\"%d\"", glyph.geometry.y_offset / PANGO_SCALE);
            g_string_append(group, "/>");
            x += (double)glyph.geometry.width / PANGO_SCALE;
        }
    }
    g_string_append(group, "</g>");
}

guint
svg_letters_define(SvgLetters *letters, const MwText *texts, guint count)
{
    g_autoptr(GString) group = g_string_new("");

    mw_sink_puts(letters->sink, "<defs>");
    for (guint i = 0; i < count; i++)
        add_text(letters, &texts[i], group);
    mw_sink_printf(letters->sink, "<g id=\"n%u\">%s</g></defs>\n", ++letters->groups, group->str);
    return letters->groups;
}
