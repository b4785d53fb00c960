/* The pen for SVG. Each tile is a symbol: the built-in shapes, a skin's pixels, or a glyph. */
#include "image-layers.h"

#include <mapwright/shapes.h>

/* A viewer that zooms puts the edges of tiles within pixels, where they would show as hairlines. So
 * a tile is clipped to whole pixels, and drawn a little larger, to fill those. */
#define CLIP                                                                                       \
    "<clipPath id=\"cell\"><path d=\"M0 0h64v64H0z\" shape-rendering=\"crispEdges\"/></clipPath>"
#define BLEED " transform=\"matrix(1.02 0 0 1.02 -.64 -.64)\""
/* A shore has sand under its water right up to the edge, which shows soonest. */
#define SHORE_BLEED " transform=\"matrix(1.06 0 0 1.06 -1.92 -1.92)\""

typedef struct {
    MwPen pen;
    MwSink *sink;
    SvgLetters *letters;
    const Picture *picture;
    /* A bit for each kind of fit whose outline has been written. A picture has one of each. */
    guint clips;
    GError *error;
} Vector;

static void
write_attribute(MwSink *sink, const char *name, double value)
{
    GString *out = g_string_append_c(mw_sink_buffer(sink), ' ');

    mw_append_decimal(g_string_append(g_string_append(out, name), "=\""), value);
    mw_sink_puts(sink, "\"");
}

/* Writes a function of a transform, such as "rotate(30 5 5)". */
static void
write_function(MwSink *sink, const char *name, const double *values, int count)
{
    GString *out = g_string_append(mw_sink_buffer(sink), name);

    for (int i = 0; i < count; i++)
        mw_append_decimal(g_string_append_c(out, i ? ' ' : '('), values[i]);
    mw_sink_puts(sink, ")");
}

/* `role` is "fill" or "stroke". */
static void
write_color(MwSink *sink, const char *role, MwColor color)
{
    g_autofree char *opacity = g_strconcat(role, "-opacity", NULL);

    mw_sink_printf(sink, " %s=\"#%02x%02x%02x\"", role, color.r, color.g, color.b);
    if (color.a < 255)
        write_attribute(sink, opacity, color.a / 255.0);
}

static void
write_stroke(MwSink *sink, MwColor color, double width)
{
    write_color(sink, "stroke", color);
    write_attribute(sink, "stroke-width", width);
    mw_sink_puts(sink, " stroke-linejoin=\"round\"");
}

static void
use_symbol(MwSink *sink, const MwImageItem *item)
{
    MwRectF box = item->box;
    int across = item->cell & MW_CELL_FLIP_X ? -1 : 1;
    int down = item->cell & MW_CELL_FLIP_Y ? -1 : 1;
    int swap = (item->cell & MW_CELL_FLIP_DIAGONAL) != 0;

    mw_sink_puts(sink, "<use href=\"#t");
    mw_append_decimal(mw_sink_buffer(sink), MW_CELL_INDEX(item->cell));
    mw_sink_puts(sink, "\"");
    if (item->cell & MW_CELL_FLAGS || item->angle != 0) {
        const double turn[] = {item->angle, box.x + box.width / 2, box.y + box.height / 2};
        const double matrix[] = {across * !swap,
                                 down * swap,
                                 across * swap,
                                 down * !swap,
                                 box.x + (across < 0) * box.width,
                                 box.y + (down < 0) * box.height};

        mw_sink_puts(sink, " transform=\"");
        if (item->angle != 0)
            write_function(sink, "rotate", turn, G_N_ELEMENTS(turn));
        write_function(sink, item->angle != 0 ? " matrix" : "matrix", matrix, G_N_ELEMENTS(matrix));
        mw_sink_puts(sink, "\"");
    } else {
        write_attribute(sink, "x", box.x);
        write_attribute(sink, "y", box.y);
    }
    write_attribute(sink, "width", swap ? box.height : box.width);
    write_attribute(sink, "height", swap ? box.width : box.height);
    if (item->opacity < 1)
        write_attribute(sink, "opacity", item->opacity);
    mw_sink_puts(sink, "/>\n");
}

/* The symbol is used in a square of its own size, which a group slants or cuts. */
static void
use_fitted_symbol(Vector *vector, const MwImageItem *item)
{
    MwSink *sink = vector->sink;
    MwRectF box = item->box;
    MwImageItem square = {item->cell, {0, 0, MW_ART_SIDE, MW_ART_SIDE}, .opacity = item->opacity};
    MwPointF corners[MW_FIT_CORNERS];
    int count = mw_fit_outline(item->fit, corners);
    const double slant[] = {box.width / 2,  box.height / 2,        -box.width / 2,
                            box.height / 2, box.x + box.width / 2, box.y};
    const double stretch[] = {box.width, 0, 0, box.height, box.x, box.y};

    if (count && !(vector->clips & 1U << item->fit.kind)) {
        vector->clips |= 1U << item->fit.kind;
        mw_sink_printf(sink, "<clipPath id=\"fit%d\"><polygon points=\"", (int)item->fit.kind);
        for (int i = 0; i < 2 * count; i++)
            mw_append_decimal(g_string_append(mw_sink_buffer(sink), i ? " " : ""),
                              MW_ART_SIDE * (i % 2 ? corners[i / 2].y : corners[i / 2].x));
        mw_sink_puts(sink, "\"/></clipPath>\n");
    }
    write_function(sink, "<g transform=\"matrix", count ? stretch : slant, G_N_ELEMENTS(slant));
    mw_sink_puts(sink, " scale(.015625)\"");
    if (count)
        mw_sink_printf(sink, " clip-path=\"url(#fit%d)\"", (int)item->fit.kind);
    mw_sink_puts(sink, ">");
    use_symbol(sink, &square);
    mw_sink_puts(sink, "</g>");
}

static void
vector_image(MwPen *pen, const MwImageItem *item)
{
    Vector *vector = (Vector *)pen;

    if (item->fit.kind)
        use_fitted_symbol(vector, item);
    else if (!mw_sprite_is_picture(&vector->picture->sprites[MW_CELL_INDEX(item->cell)]))
        use_symbol(vector->sink, item);
    else if (!vector->error)
        image_layer_write_svg(vector->picture, item, vector->sink, &vector->error);
}

static void
vector_path(MwPen *pen, const MwPathItem *item)
{
    MwSink *sink = ((Vector *)pen)->sink;

    mw_sink_puts(sink, "<path d=\"");
    mw_path_append_svg(mw_sink_buffer(sink), item->path, (MwPoint){0});
    mw_sink_puts(sink, "\"");
    if (item->stroke.a)
        write_stroke(sink, item->stroke, item->width);
    if (item->fill.a)
        write_color(sink, "fill", item->fill);
    else
        mw_sink_puts(sink, " fill=\"none\"");
    if (pen->layer == MW_DRAW_UNDERCOAT)
        mw_sink_puts(sink, " shape-rendering=\"crispEdges\"");
    mw_sink_puts(sink, "/>\n");
}

/* Writes all of a <text> but its paint. */
static void
open_text(MwSink *sink, const MwText *text)
{
    static const char *const anchors[] = {"middle", "start", "end"};
    MwFace face = mw_font_face(&text->font);
    g_autofree char *family = g_markup_escape_text(text->font.family, face.families_length);

    mw_sink_printf(sink, "<text font-family=\"%s\" font-weight=\"%d\"%s text-anchor=\"%s\"", family,
                   face.weight, face.italic ? " font-style=\"italic\"" : "", anchors[text->anchor]);
    write_attribute(sink, "x", text->at.x);
    write_attribute(sink, "y", text->at.y);
    if (text->angle != 0) {
        write_function(sink, " transform=\"rotate",
                       (const double[]){text->angle, text->at.x, text->at.y}, 3);
        mw_sink_puts(sink, "\"");
    }
    write_attribute(sink, "font-size", text->size);
    write_attribute(sink, "letter-spacing", text->size * text->font.spacing);
}

static void
close_text(MwSink *sink, const MwText *text)
{
    g_autofree char *line = mw_text_one_line(text->words);
    g_autofree char *words = g_markup_escape_text(line, -1);

    mw_sink_printf(sink, ">%s</text>\n", words);
}

/* The letters are shapes. An unseen <text> lies on them, so that they can be found and copied. */
static void
vector_curved_text(MwPen *pen, const MwText *whole, const MwText *letters, guint count)
{
    MwSink *sink = ((Vector *)pen)->sink;
    MwFont font = whole->font;
    int coats = mw_font_face(&font).halo_coats;
    guint group = svg_letters_define(((Vector *)pen)->letters, letters, count);
    char zoom[G_ASCII_DTOSTR_BUF_SIZE];

    mw_sink_printf(sink, "<g transform=\"scale(%s)\">",
                   g_ascii_formatd(zoom, sizeof zoom, "%.8g", whole->size / SHAPED_SIZE));
    for (int coat = coats; coat > 0 && font.halo.a; coat--) {
        mw_sink_printf(sink, "<use href=\"#n%u\" fill=\"none\"", group);
        write_stroke(sink, (MwColor){font.halo.r, font.halo.g, font.halo.b, 255},
                     SHAPED_SIZE * font.halo_width * coat / coats);
        write_attribute(sink, "opacity", font.halo.a / 255.0);
        mw_sink_puts(sink, "/>");
    }
    mw_sink_printf(sink, "<use href=\"#n%u\"", group);
    write_color(sink, "fill", font.color);
    mw_sink_puts(sink, "/></g>\n");
    open_text(sink, whole);
    mw_sink_puts(sink, " fill-opacity=\"0\"");
    close_text(sink, whole);
}

/* Few viewers have the typeface of maps, but all have one like the others. */
static void
vector_text(MwPen *pen, const MwText *text)
{
    MwSink *sink = ((Vector *)pen)->sink;

    if (g_str_has_prefix(text->font.family, MW_LETTERING_BOLD) && text->size > 0) {
        vector_curved_text(pen, text, text, 1);
        return;
    }
    open_text(sink, text);
    write_color(sink, "fill", text->font.color);
    write_stroke(sink, text->font.halo, text->size * text->font.halo_width);
    mw_sink_puts(sink, " paint-order=\"stroke\"");
    close_text(sink, text);
}

static void
write_rectangle(MwSink *sink, int width, int height, MwColor color)
{
    mw_sink_printf(sink, "<rect width=\"%d\" height=\"%d\"", width, height);
    write_color(sink, "fill", color);
    mw_sink_puts(sink, "/>\n");
}

static gboolean
write_pixels(const Picture *picture, const MwSprite *sprite, MwSink *sink, GError **error)
{
    MwBlit whole;

    mw_tileset_locate(sprite->art.tileset, sprite->art.id, &whole);

    g_autoptr(MwImage) image =
        picture_scale_sprite(picture, sprite, whole.from.width, whole.from.height, error);
    g_autoptr(MwSink) file = mw_sink_new(-1);

    if (!image || !mw_image_write_png(image, file, error))
        return FALSE;

    g_autoptr(GBytes) png = mw_sink_steal(file);
    g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));

    mw_sink_printf(sink,
                   "<image width=\"%d\" height=\"%d\" preserveAspectRatio=\"none\"%s "
                   "href=\"data:image/png;base64,%s\"/>",
                   MW_ART_SIDE, MW_ART_SIDE,
                   image->width < MW_ART_SIDE ? " image-rendering=\"optimizeSpeed\"" : "", data);
    return TRUE;
}

static const char *
bleed_of(const MwSprite *sprite)
{
    if (mw_catalog_flag(sprite->built_in, "shore"))
        return SHORE_BLEED;
    return sprite->ground ? "" : BLEED;
}

static gboolean
write_symbol(const Picture *picture, MwCell cell, Vector *vector, GError **error)
{
    const MwSprite *sprite = &picture->sprites[cell];

    mw_sink_printf(vector->sink, "<symbol id=\"t%u\" viewBox=\"0 0 %d %d\"", cell, MW_ART_SIDE,
                   MW_ART_SIDE);
    if (sprite->built_in)
        mw_sink_printf(vector->sink, " class=\"%s\"", sprite->built_in->name);
    mw_sink_puts(vector->sink, " preserveAspectRatio=\"none\" overflow=\"visible\">"
                               "<g clip-path=\"url(#cell)\">");
    if (sprite->paper.a)
        write_rectangle(vector->sink, MW_ART_SIDE, MW_ART_SIDE, sprite->paper);
    if (sprite->built_in) {
        mw_sink_printf(vector->sink, "<g%s>", bleed_of(sprite));
        mw_shapes_append_svg(mw_sink_buffer(vector->sink), sprite->built_in);
        mw_sink_puts(vector->sink, "</g>");
    } else if (!sprite->art.tileset) {
        vector_text(&vector->pen, &sprite->glyph);
    } else if (!write_pixels(picture, sprite, vector->sink, error)) {
        return FALSE;
    }
    mw_sink_puts(vector->sink, "</g></symbol>\n");
    return TRUE;
}

gboolean
svg_write_picture(const Picture *picture, MwSink *sink, GError **error)
{
    g_autoptr(SvgLetters) letters = svg_letters_new(picture->layout, sink);
    Vector vector = {{vector_image, vector_path, vector_text, .curved_text = vector_curved_text},
                     sink,
                     letters,
                     picture};

    /* A picture in greys has no images. */
    if (!picture->is_grey && !picture_find_undercoats(picture, error))
        return FALSE;
    mw_sink_printf(sink,
                   "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                   "viewBox=\"0 0 %d %d\">\n<defs>\n" CLIP "\n",
                   picture->width, picture->height, picture->width, picture->height);
    for (MwCell cell = 0; !picture->is_grey && cell < picture->sprite_count; cell++)
        if (picture->sprites[cell].used && !mw_sprite_is_picture(&picture->sprites[cell]) &&
            !write_symbol(picture, cell, &vector, error))
            return FALSE;
    mw_sink_puts(sink, "</defs>\n");
    write_rectangle(sink, picture->width, picture->height, picture->backdrop);

    g_autoptr(MwDisplayList) list =
        picture->list((MwRect){0, 0, picture->width, picture->height}, TRUE, picture->user);

    mw_display_list_play(list, &vector.pen);
    mw_sink_puts(sink, "</svg>\n");
    if (vector.error)
        g_propagate_error(error, vector.error);
    return vector.error == NULL;
}
