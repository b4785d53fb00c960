#include "type.h"

#include <string.h>

static void
add_attribute(Words *words, PangoAttribute *attribute, gsize start)
{
    attribute->start_index = start;
    attribute->end_index = words->text->len;
    pango_attr_list_insert(words->attributes, attribute);
}

/* Chinese and its kin have no italics, and a slanted font only looks broken. */
static gboolean
has_italics(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if ((guchar)*text >= 0x80 && g_unichar_iswide(g_utf8_get_char(text)))
            return FALSE;
    return TRUE;
}

void
words_add(Words *words, const Canvas *canvas, guint face, double size, const char *text,
          gssize length)
{
    g_autofree char *part = g_utf8_make_valid(text, length);
    g_autofree char *printable = mw_text_printable(g_strdelimit(part, "\t\r\n", ' '));
    MwColor color = face & FACE_ACCENT ? canvas->accent : GREY;

    if (!words->text)
        *words = (Words){g_string_new(NULL), pango_attr_list_new()};

    gsize start = words->text->len;

    g_string_append(words->text, printable);
    if (face & FACE_ITALIC && has_italics(printable))
        add_attribute(words, pango_attr_style_new(PANGO_STYLE_ITALIC), start);
    if (face & FACE_BOLD)
        add_attribute(words, pango_attr_weight_new(PANGO_WEIGHT_BOLD), start);
    if (face & FACE_SMALL_CAPITALS)
        add_attribute(words, pango_attr_font_features_new("smcp, liga=0"), start);
    if (face & (FACE_QUIET | FACE_ACCENT))
        add_attribute(words, pango_attr_foreground_new(color.r * 257, color.g * 257, color.b * 257),
                      start);
    if (size != 1)
        add_attribute(words, pango_attr_scale_new(size), start);
}

void
words_join_at(Words *words, gsize space)
{
    PangoAttribute *attribute = pango_attr_allow_breaks_new(FALSE);

    attribute->start_index = space;
    attribute->end_index = space + 2;
    pango_attr_list_insert(words->attributes, attribute);
}

void
words_clear(Words *words)
{
    if (words->text)
        g_string_free(words->text, TRUE);
    g_clear_pointer(&words->attributes, pango_attr_list_unref);
    words->text = NULL;
}

PangoLayout *
words_lay_out(const Words *words, Canvas *canvas)
{
    PangoLayout *layout = pango_layout_new(canvas->context);
    PangoFontDescription *font = pango_font_description_new();
    g_autoptr(PangoAttrList) attributes = pango_attr_list_copy(words->attributes);

    pango_font_description_set_family_static(font, MW_LETTERING_BOLD);
    pango_font_description_set_absolute_size(font, SET_SIZE * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    /* A word that is broken for its length must come back whole when it is copied. */
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_text(layout, words->text->str, (int)words->text->len);
    return layout;
}

void
type_draw_line(Canvas *canvas, PangoLayoutLine *line, double size, MwPointF at)
{
    cairo_t *cairo = canvas->cairo;

    if (!cairo)
        return;
    canvas->lacks_glyphs |= pango_layout_get_unknown_glyphs_count(line->layout) > 0;
    cairo_save(cairo);
    cairo_translate(cairo, at.x, at.y);
    cairo_scale(cairo, size / SET_SIZE, size / SET_SIZE);
    set_color(cairo, BLACK);
    cairo_move_to(cairo, 0, 0);
    pango_cairo_show_layout_line(cairo, line);
    cairo_restore(cairo);
    cairo_new_path(cairo);
}

/* Returns a new layout, and stores its width in points. */
static PangoLayout *
lay_out_label(Canvas *canvas, const Label *label, double *width)
{
    g_auto(Words) words = {0};
    g_autofree char *line = mw_text_one_line(label->text);
    PangoRectangle extent;

    words_add(&words, canvas, label->face, 1, line, -1);

    PangoLayout *layout = words_lay_out(&words, canvas);

    pango_layout_set_single_paragraph_mode(layout, TRUE);
    if (label->room > 0) {
        pango_layout_set_width(layout, (int)(label->room / label->size * SET_SIZE * PANGO_SCALE));
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    }
    pango_layout_line_get_extents(pango_layout_get_line_readonly(layout, 0), NULL, &extent);
    *width = extent.width * label->size / SET_SIZE / PANGO_SCALE;
    return layout;
}

double
label_width(Canvas *canvas, const Label *label)
{
    double width;

    g_object_unref(lay_out_label(canvas, label, &width));
    return width;
}

double
label_draw(Canvas *canvas, const Label *label, MwPointF at)
{
    double width;
    g_autoptr(PangoLayout) layout = lay_out_label(canvas, label, &width);

    if (label->anchor != MW_ANCHOR_START)
        at.x -= label->anchor == MW_ANCHOR_END ? width : width / 2;
    type_draw_line(canvas, pango_layout_get_line_readonly(layout, 0), label->size, at);
    return width;
}
