/* Measures and shapes text as an SVG viewer does: without hinting. */
#include "pen.h"

#define MAX_LETTERS 80

char *
text_tidy(const char *words)
{
    g_autofree char *valid = g_utf8_make_valid(words, -1);
    GString *tidy = g_string_new("");
    const char *at = g_strstrip(valid);

    for (int count = 0; *at && count < MAX_LETTERS; at = g_utf8_next_char(at), count++) {
        gunichar c = g_utf8_get_char(at);

        if (!g_unichar_isspace(c) && !g_unichar_iscntrl(c) && c != 0xfffe && c != 0xffff)
            g_string_append_unichar(tidy, c);
        else if (!g_str_has_suffix(tidy->str, " "))
            g_string_append_c(tidy, ' ');
    }
    return g_string_free(g_string_append(tidy, *at ? "…" : ""), FALSE);
}

Text
text_of_glyph(const char *glyph, double side)
{
    static const Font font = {"DejaVu Sans Mono, WenQuanYi Micro Hei Mono, monospace",
                              0,
                              {250, 244, 226, 255},
                              {34, 28, 30, 255}};
    double size = side * 0.7 / MAX(1, g_utf8_strlen(glyph, -1) * 0.6);

    return (Text){(char *)glyph, &font, size, {side / 2, side / 2 + size * 0.36}};
}

PangoLayout *
text_layout_new(void)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();

    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    pango_context_set_round_glyph_positions(context, FALSE);

    PangoLayout *layout = pango_layout_new(context);

    pango_layout_set_single_paragraph_mode(layout, TRUE);
    cairo_font_options_destroy(options);
    g_object_unref(context);
    return layout;
}

double
text_width(PangoLayout *layout, const Text *text)
{
    PangoFontDescription *font = pango_font_description_new();
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    int width;

    pango_font_description_set_family(font, text->font->family);
    pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    pango_font_description_set_absolute_size(font, text->size * PANGO_SCALE);
    pango_attr_list_insert(attributes, pango_attr_letter_spacing_new(
                                           (int)(text->font->spacing * text->size * PANGO_SCALE)));
    pango_layout_set_font_description(layout, font);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_text(layout, text->words, -1);
    pango_layout_get_size(layout, &width, NULL);
    pango_font_description_free(font);
    return (double)width / PANGO_SCALE;
}

void
text_outline(PangoLayout *layout, const Text *text, cairo_t *cairo)
{
    cairo_move_to(cairo, text->at.x - text_width(layout, text) / 2, text->at.y);
    pango_cairo_layout_line_path(cairo, pango_layout_get_line_readonly(layout, 0));
}
