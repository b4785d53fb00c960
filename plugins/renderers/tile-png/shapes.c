/* Rectangles, ellipses, polygons, points and text, in the look that Tiled gives them. */
#include "scene.h"

#include <pango/pangocairo.h>

#define LINE_WIDTH 2
#define DOT_WIDTH (4 * LINE_WIDTH)
#define FILL_ALPHA (50 / 255.0)
/* Of a point's pin, and of a shape that has no size. */
#define MARK_RADIUS 10
#define PIN_SWEEP (235 * G_PI / 180)
#define USUAL_TEXT_SIZE 16
#define MAX_TEXT_SIZE 1024
/* Cairo's coordinates have 24 bits. */
#define MAX_POSITION 4e6

static const MwColor usual_color = {160, 160, 164, 255};
static const MwColor black = {0, 0, 0, 255};

typedef struct {
    cairo_t *cairo;
    const MwObject *object;
    JsonObject *rest;
    double width, height, opacity;
    /* Shapes lie along the axes of an isometric map. Pins and text do not. */
    gboolean is_isometric;
    cairo_matrix_t slant;
} Sketch;

static void
use_color(const Sketch *sketch, MwColor color, double alpha)
{
    cairo_set_source_rgba(sketch->cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0,
                          alpha * sketch->opacity);
}

/* A line is as wide at every scale. */
static void
stroke(const Sketch *sketch, MwColor color, double width)
{
    cairo_save(sketch->cairo);
    cairo_identity_matrix(sketch->cairo);
    use_color(sketch, color, color.a / 255.0);
    cairo_set_line_width(sketch->cairo, width);
    cairo_stroke(sketch->cairo);
    cairo_restore(sketch->cairo);
}

static void
trace_pin(cairo_t *cairo)
{
    double start = PIN_SWEEP / 2 - G_PI / 2;

    cairo_arc_negative(cairo, 0, -2 * MARK_RADIUS, MARK_RADIUS, start, start - PIN_SWEEP);
    cairo_line_to(cairo, 0, 0);
    cairo_close_path(cairo);
}

static void
trace_capsule(cairo_t *cairo, Box box)
{
    double radius = MIN(box.width, box.height) / 2;

    for (int corner = 0; corner < 4; corner++)
        cairo_arc(cairo, corner == 0 || corner == 3 ? box.x + box.width - radius : box.x + radius,
                  corner < 2 ? box.y + box.height - radius : box.y + radius, radius,
                  corner * G_PI / 2, (corner + 1) * G_PI / 2);
    cairo_close_path(cairo);
}

static void
trace(const Sketch *sketch)
{
    cairo_t *cairo = sketch->cairo;
    const GArray *points = sketch->object->points;
    Box box = {0, 0, sketch->width, sketch->height};

    if (box.width == 0 && box.height == 0)
        box = (Box){-MARK_RADIUS, -MARK_RADIUS, 2 * MARK_RADIUS, 2 * MARK_RADIUS};
    if (!points && mw_json_peek_bool(sketch->rest, "point", FALSE)) {
        trace_pin(cairo);
        return;
    }
    cairo_save(cairo);
    cairo_transform(cairo, &sketch->slant);
    if (points) {
        for (guint i = 0; i + 1 < points->len; i += 2)
            cairo_line_to(cairo, g_array_index(points, double, i),
                          g_array_index(points, double, i + 1));
        if (sketch->object->closed)
            cairo_close_path(cairo);
    } else if (mw_json_peek_bool(sketch->rest, "capsule", FALSE)) {
        trace_capsule(cairo, box);
    } else if (mw_json_peek_bool(sketch->rest, "ellipse", FALSE) && box.width * box.height != 0) {
        cairo_save(cairo);
        cairo_translate(cairo, box.x + box.width / 2, box.y + box.height / 2);
        cairo_scale(cairo, box.width / 2, box.height / 2);
        cairo_arc(cairo, 0, 0, 1, 0, 2 * G_PI);
        cairo_close_path(cairo);
        cairo_restore(cairo);
    } else {
        cairo_rectangle(cairo, box.x, box.y, box.width, box.height);
    }
    cairo_restore(cairo);
}

/* A dot marks where a polygon or a line starts. On an isometric map an ellipse has a frame. */
static void
draw_outline(const Sketch *sketch, MwColor color, gboolean filled)
{
    const GArray *points = sketch->object->points;

    trace(sketch);
    if (filled && (!points || sketch->object->closed)) {
        use_color(sketch, color, FILL_ALPHA);
        cairo_fill_preserve(sketch->cairo);
    }
    if (sketch->is_isometric && mw_json_peek_bool(sketch->rest, "ellipse", FALSE)) {
        cairo_save(sketch->cairo);
        cairo_transform(sketch->cairo, &sketch->slant);
        cairo_rectangle(sketch->cairo, 0, 0, sketch->width, sketch->height);
        cairo_restore(sketch->cairo);
    }
    stroke(sketch, color, LINE_WIDTH);
    if (points && points->len) {
        MwPointF first = {g_array_index(points, double, 0), g_array_index(points, double, 1)};

        cairo_matrix_transform_point(&sketch->slant, &first.x, &first.y);
        cairo_move_to(sketch->cairo, first.x, first.y);
        cairo_rel_line_to(sketch->cairo, 0, 0);
        stroke(sketch, color, DOT_WIDTH);
    }
}

static void
draw_shape(const Sketch *sketch, MwColor color)
{
    cairo_t *cairo = sketch->cairo;
    gboolean is_point = mw_json_peek_bool(sketch->rest, "point", FALSE);
    gboolean is_lifted = sketch->is_isometric && !is_point;
    MwPointF shadow = {is_lifted ? 0 : LINE_WIDTH / 2.0, is_lifted ? LINE_WIDTH : LINE_WIDTH / 2.0};

    /* Tiled draws nothing for any other isometric shape that has no size. */
    if (is_lifted && !sketch->object->points && sketch->width == 0 && sketch->height == 0)
        return;
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    /* An isometric shape lies above its shadow, which has its true place. */
    if (!is_lifted)
        cairo_translate(cairo, shadow.x, shadow.y);
    draw_outline(sketch, black, FALSE);
    cairo_translate(cairo, -shadow.x, -shadow.y);
    draw_outline(sketch, color, TRUE);
    if (is_point) {
        cairo_arc(cairo, 0, -2 * MARK_RADIUS, MARK_RADIUS / 3.0, 0, 2 * G_PI);
        use_color(sketch, color, color.a / 255.0);
        cairo_fill_preserve(cairo);
        stroke(sketch, color, LINE_WIDTH);
    }
}

static PangoAttrList *
describe_font(JsonObject *text)
{
    PangoAttrList *list = pango_attr_list_new();
    const char *family = mw_json_peek_string(text, "fontfamily");
    double size = mw_json_peek_number(text, "pixelsize", USUAL_TEXT_SIZE);

    pango_attr_list_insert(list, pango_attr_family_new(family ? family : "sans-serif"));
    pango_attr_list_insert(
        list, pango_attr_size_new_absolute((int)(CLAMP(size, 1, MAX_TEXT_SIZE) * PANGO_SCALE)));
    if (mw_json_peek_bool(text, "bold", FALSE))
        pango_attr_list_insert(list, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    if (mw_json_peek_bool(text, "italic", FALSE))
        pango_attr_list_insert(list, pango_attr_style_new(PANGO_STYLE_ITALIC));
    if (mw_json_peek_bool(text, "underline", FALSE))
        pango_attr_list_insert(list, pango_attr_underline_new(PANGO_UNDERLINE_SINGLE));
    if (mw_json_peek_bool(text, "strikeout", FALSE))
        pango_attr_list_insert(list, pango_attr_strikethrough_new(TRUE));
    if (!mw_json_peek_bool(text, "kerning", TRUE))
        pango_attr_list_insert(list, pango_attr_font_features_new("kern=0"));
    return list;
}

/* Returns how much of the spare room lies before the text: 0, a half or 1. */
static double
alignment(JsonObject *text, const char *name, const char *far_side)
{
    const char *side = mw_json_peek_string(text, name);

    return g_strcmp0(side, far_side) == 0 ? 1 : g_strcmp0(side, "center") == 0 ? 0.5 : 0;
}

/* As outlines, so that the desktop's font settings do not change the picture. */
static void
draw_text(const Sketch *sketch, JsonObject *text)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    g_autoptr(PangoLayout) layout = pango_layout_new(context);
    PangoAttrList *font = describe_font(text);
    const char *words = mw_json_peek_string(text, "text");
    double across = alignment(text, "halign", "right");
    MwColor color = black;
    PangoRectangle box;

    g_object_unref(context);
    pango_layout_set_attributes(layout, font);
    pango_attr_list_unref(font);
    pango_layout_set_text(layout, words ? words : "", -1);
    pango_layout_set_alignment(layout, across == 1  ? PANGO_ALIGN_RIGHT
                                       : across > 0 ? PANGO_ALIGN_CENTER
                                                    : PANGO_ALIGN_LEFT);
    pango_layout_set_justify(layout,
                             g_strcmp0(mw_json_peek_string(text, "halign"), "justify") == 0);
    if (mw_json_peek_bool(text, "wrap", FALSE)) {
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_width(layout,
                               (int)CLAMP(sketch->width, 1, MW_IMAGE_MAX_SIDE) * PANGO_SCALE);
    }
    pango_layout_get_pixel_extents(layout, NULL, &box);
    if (sketch->width > 0 && sketch->height > 0) {
        cairo_rectangle(sketch->cairo, 0, 0, sketch->width, sketch->height);
        cairo_clip(sketch->cairo);
    }
    cairo_move_to(sketch->cairo, (sketch->width - box.width) * across - box.x,
                  (sketch->height - box.height) * alignment(text, "valign", "bottom"));
    mw_color_parse(mw_json_peek_string(text, "color"), &color);
    use_color(sketch, color, color.a / 255.0);
    pango_cairo_layout_path(sketch->cairo, layout);
    cairo_fill(sketch->cairo);
}

static void
draw_onto(cairo_surface_t *surface, const Scene *scene, const Plane *plane, const MwObject *object,
          const cairo_matrix_t *matrix)
{
    Sketch sketch = {cairo_create(surface),
                     object,
                     tiled_part(object->carried),
                     or_else(object->width, 0),
                     or_else(object->height, 0),
                     plane->opacity,
                     scene->projection.kind == MW_PROJECTION_ISOMETRIC,
                     scene_slant(scene)};
    JsonObject *text = mw_json_peek_object(sketch.rest, "text");
    MwColor color = usual_color;

    mw_color_parse(mw_json_peek_string(tiled_part(plane->layer->carried), "color"), &color);
    cairo_set_matrix(sketch.cairo, matrix);
    if (text)
        draw_text(&sketch, text);
    else
        draw_shape(&sketch, color);
    cairo_destroy(sketch.cairo);
}

static gboolean
is_in_range(const MwObject *object, const cairo_matrix_t *matrix)
{
    double reach = fmax(fabs(or_else(object->width, 0)), fabs(or_else(object->height, 0)));

    for (guint i = 0; object->points && i < object->points->len; i++)
        reach = fmax(reach, fabs(g_array_index(object->points, double, i)));
    return hypot(matrix->x0, matrix->y0) + reach * hypot(matrix->xx, matrix->xy) < MAX_POSITION;
}

Box
shape_measure(const Scene *scene, const Plane *plane, const MwObject *object,
              const cairo_matrix_t *matrix)
{
    Box box = {-MAX_POSITION, -MAX_POSITION, 0, 0};

    if (!is_in_range(object, matrix))
        return box;

    cairo_surface_t *recording = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, NULL);

    draw_onto(recording, scene, plane, object, matrix);
    cairo_recording_surface_ink_extents(recording, &box.x, &box.y, &box.width, &box.height);
    cairo_surface_destroy(recording);
    return box;
}

static void
draw_part(const Pen *pen, const MwObject *object, cairo_matrix_t matrix, MwRect area)
{
    g_autoptr(MwImage) image = mw_image_new(area.width, area.height, NULL);
    g_autofree guint32 *words = g_new0(guint32, area.width * area.height);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (guchar *)words, CAIRO_FORMAT_ARGB32, area.width, area.height, area.width * 4);

    matrix.x0 -= area.x;
    matrix.y0 -= area.y;
    draw_onto(surface, pen->scene, pen->plane, object, &matrix);
    cairo_surface_destroy(surface);
    for (int i = 0; i < area.width * area.height; i++)
        image->pixels[i] = color_from_cairo(words[i]);
    mw_image_blit(pen->band, &(MwBlit){.source = image,
                                       .from = {0, 0, area.width, area.height},
                                       .to = {area.x, area.y - pen->top, area.width, area.height}});
}

void
shape_draw(const Pen *pen, const MwObject *object, const cairo_matrix_t *matrix, MwRect area)
{
    /* Cairo's surfaces are smaller than our pictures. */
    enum {
        PART = 16384
    };

    for (int y = area.y; y < area.y + area.height; y += PART)
        for (int x = area.x; x < area.x + area.width; x += PART)
            draw_part(pen, object, *matrix, mw_rect_intersect(area, (MwRect){x, y, PART, PART}));
}
