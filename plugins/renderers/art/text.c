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

cairo_t *
text_canvas_new(void)
{
    /* It has no bounds, since cairo leaves out the glyphs that lie far beyond those. */
    cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
    cairo_t *cairo = cairo_create(surface);

    cairo_surface_destroy(surface);
    return cairo;
}

/* Lays the text out at SHAPED_SIZE, and returns how wide it is then. */
static double
shape(PangoLayout *layout, const MwText *text)
{
    PangoFontDescription *font = pango_font_description_new();
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    MwFace face = mw_font_face(&text->font);
    g_autofree char *families = g_strndup(text->font.family, face.families_length);
    int width;

    pango_font_description_set_family(font, families);
    pango_font_description_set_weight(font, face.weight);
    pango_font_description_set_style(font, face.italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_font_description_set_absolute_size(font, SHAPED_SIZE * PANGO_SCALE);
    pango_attr_list_insert(attributes, pango_attr_letter_spacing_new(
                                           (int)(text->font.spacing * SHAPED_SIZE * PANGO_SCALE)));
    pango_layout_set_font_description(layout, font);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_text(layout, text->words, -1);
    pango_layout_get_size(layout, &width, NULL);
    pango_font_description_free(font);
    return (double)width / PANGO_SCALE;
}

double
text_shape(PangoLayout *layout, const MwText *text)
{
    static const double before[] = {
        [MW_ANCHOR_MIDDLE] = 0.5, [MW_ANCHOR_START] = 0, [MW_ANCHOR_END] = 1};

    return -shape(layout, text) * before[text->anchor];
}

double
text_width(PangoLayout *layout, const MwText *text)
{
    return shape(layout, text) * text->size / SHAPED_SIZE;
}

void
text_outline(PangoLayout *layout, const MwText *text, cairo_t *cairo)
{
    double start = text_shape(layout, text);
    /* Cairo opens a font anew for each angle, so the outlines are made level and then turned. */
    cairo_t *level = text_canvas_new();

    cairo_move_to(level, start, 0);
    pango_cairo_layout_line_path(level, pango_layout_get_line_readonly(layout, 0));

    cairo_path_t *path = cairo_copy_path(level);

    if (text->size > 0) {
        cairo_save(cairo);
        cairo_translate(cairo, text->at.x, text->at.y);
        cairo_rotate(cairo, text->angle * G_PI / 180);
        cairo_scale(cairo, text->size / SHAPED_SIZE, text->size / SHAPED_SIZE);
        cairo_append_path(cairo, path);
        cairo_restore(cairo);
    }
    cairo_path_destroy(path);
    cairo_destroy(level);
}

void
text_stroke_halos(PangoLayout *layout, const MwText *texts, guint count, cairo_t *cairo)
{
    const MwFont *font = &texts->font;
    int coats = mw_font_face(font).halo_coats;

    for (guint i = 0; i < count; i++)
        text_outline(layout, &texts[i], cairo);
    for (int coat = coats; coat > 0 && font->halo.a; coat--) {
        cairo_set_line_width(cairo, texts->size * font->halo_width * coat / coats);
        cairo_stroke_preserve(cairo);
    }
}
