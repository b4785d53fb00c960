/* Measures and shapes text as an SVG viewer does: without hinting. */
#include "pens.h"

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
text_width(PangoLayout *layout, const MwText *text)
{
    PangoFontDescription *font = pango_font_description_new();
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    int width;

    pango_font_description_set_family(font, text->font.family);
    pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    pango_font_description_set_absolute_size(font, text->size * PANGO_SCALE);
    pango_attr_list_insert(attributes, pango_attr_letter_spacing_new(
                                           (int)(text->font.spacing * text->size * PANGO_SCALE)));
    pango_layout_set_font_description(layout, font);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_text(layout, text->words, -1);
    pango_layout_get_size(layout, &width, NULL);
    pango_font_description_free(font);
    return (double)width / PANGO_SCALE;
}

void
text_outline(PangoLayout *layout, const MwText *text, cairo_t *cairo)
{
    static const double before[] = {
        [MW_ANCHOR_MIDDLE] = 0.5, [MW_ANCHOR_START] = 0, [MW_ANCHOR_END] = 1};
    double shift = text_width(layout, text) * before[text->anchor];

    cairo_save(cairo);
    if (text->angle != 0) {
        cairo_translate(cairo, text->at.x, text->at.y);
        cairo_rotate(cairo, text->angle * G_PI / 180);
        cairo_translate(cairo, -text->at.x, -text->at.y);
    }
    cairo_move_to(cairo, text->at.x - shift, text->at.y);
    pango_cairo_layout_line_path(cairo, pango_layout_get_line_readonly(layout, 0));
    cairo_restore(cairo);
}
