/* The pen for SVG. Each tile is a symbol: the built-in shapes, a skin's pixels, or a glyph. */
#include "scene.h"

#include <string.h>

/* A viewer that zooms puts the edges of tiles within pixels, where they would show as hairlines. So
 * a tile is clipped to whole pixels, and drawn a little larger, to fill those. */
#define CLIP                                                                                       \
    "<clipPath id=\"cell\"><path d=\"M0 0h64v64H0z\" shape-rendering=\"crispEdges\"/></clipPath>"
#define BLEED " transform=\"matrix(1.02 0 0 1.02 -.64 -.64)\""
/* A shore has sand under its water right up to the edge, which shows soonest. */
#define SHORE_BLEED " transform=\"matrix(1.06 0 0 1.06 -1.92 -1.92)\""

typedef struct {
    Pen pen;
    MwSink *sink;
} Vector;

/* Two decimals at most, and a point whatever the locale. */
static void
write_number(MwSink *sink, const char *before, double value)
{
    gint64 hundredths = llround(fabs(value) * 100);
    int fraction = (int)(hundredths % 100);

    mw_sink_printf(sink, "%s%s%" G_GINT64_FORMAT, before, value < 0 ? "-" : "", hundredths / 100);
    if (fraction)
        mw_sink_printf(sink, ".%02d", fraction);
}

static void
write_attribute(MwSink *sink, const char *name, double value)
{
    mw_sink_printf(sink, " %s=", name);
    write_number(sink, "\"", value);
    mw_sink_puts(sink, "\"");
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
vector_tile(Pen *pen, MwCell cell, MwRect to, double opacity)
{
    MwSink *sink = ((Vector *)pen)->sink;
    int across = cell & MW_CELL_FLIP_X ? -1 : 1;
    int down = cell & MW_CELL_FLIP_Y ? -1 : 1;
    int swap = (cell & MW_CELL_FLIP_DIAGONAL) != 0;

    if (cell & MW_CELL_FLAGS)
        mw_sink_printf(sink,
                       "<use href=\"#t%u\" transform=\"matrix(%d %d %d %d %d %d)\" width=\"%d\" "
                       "height=\"%d\"",
                       MW_CELL_INDEX(cell), across * !swap, down * swap, across * swap,
                       down * !swap, to.x + (across < 0) * to.width, to.y + (down < 0) * to.height,
                       swap ? to.height : to.width, swap ? to.width : to.height);
    else
        mw_sink_printf(sink, "<use href=\"#t%u\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"",
                       cell, to.x, to.y, to.width, to.height);
    if (opacity < 1)
        write_attribute(sink, "opacity", opacity);
    mw_sink_puts(sink, "/>\n");
}

static void
open_path(MwSink *sink, const GArray *path)
{
    mw_sink_puts(sink, "<path d=\"");
    for (guint i = 0; i < path->len; i++) {
        const Step *step = &g_array_index(path, Step, i);

        mw_sink_write(sink, &step->verb, 1);
        for (int j = 0; j < step_spots(step); j++) {
            write_number(sink, j ? " " : "", step->spots[j].x);
            write_number(sink, " ", step->spots[j].y);
        }
    }
    mw_sink_puts(sink, "\"");
}

static void
vector_fill(Pen *pen, const GArray *path, MwColor color)
{
    MwSink *sink = ((Vector *)pen)->sink;

    open_path(sink, path);
    write_color(sink, "fill", color);
    mw_sink_puts(sink, "/>\n");
}

static void
vector_stroke(Pen *pen, const GArray *path, MwColor color, double width)
{
    MwSink *sink = ((Vector *)pen)->sink;

    open_path(sink, path);
    write_stroke(sink, color, width);
    mw_sink_puts(sink, " fill=\"none\"/>\n");
}

static void
vector_text(Pen *pen, const Text *text)
{
    MwSink *sink = ((Vector *)pen)->sink;
    g_autofree char *line = text_tidy(text->words);
    g_autofree char *words = g_markup_escape_text(line, -1);

    mw_sink_printf(sink, "<text font-family=\"%s\" font-weight=\"bold\" text-anchor=\"middle\"",
                   text->font->family);
    write_attribute(sink, "x", text->at.x);
    write_attribute(sink, "y", text->at.y);
    write_attribute(sink, "font-size", text->size);
    write_attribute(sink, "letter-spacing", text->size * text->font->spacing);
    write_color(sink, "fill", text->font->color);
    write_stroke(sink, text->font->halo, text->size * HALO_WIDTH);
    mw_sink_printf(sink, " paint-order=\"stroke\">%s</text>\n", words);
}

static gboolean
write_pixels(const Scene *scene, const Sprite *sprite, MwSink *sink, GError **error)
{
    MwBlit whole;

    mw_tileset_locate(sprite->art.tileset, sprite->art.id, &whole);

    g_autoptr(MwImage) image =
        sprite_scale(scene, sprite, whole.from.width, whole.from.height, error);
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
bleed_of(const Sprite *sprite)
{
    if (g_str_has_prefix(sprite->built_in->name, "coast-"))
        return SHORE_BLEED;
    return sprite->ground ? "" : BLEED;
}

static gboolean
write_symbol(const Scene *scene, MwCell cell, Vector *vector, GError **error)
{
    const Sprite *sprite = &scene->sprites[cell];
    Text glyph = text_of_glyph(mw_tile_glyph(mw_map_tile(scene->map, cell)), MW_ART_SIDE);

    mw_sink_printf(vector->sink, "<symbol id=\"t%u\" viewBox=\"0 0 %d %d\"", cell, MW_ART_SIDE,
                   MW_ART_SIDE);
    if (sprite->built_in)
        mw_sink_printf(vector->sink, " class=\"%s\"", sprite->built_in->name);
    mw_sink_puts(vector->sink, " preserveAspectRatio=\"none\" overflow=\"visible\">"
                               "<g clip-path=\"url(#cell)\">");
    if (sprite->built_in)
        mw_sink_printf(vector->sink, "<g%s>%s</g>", bleed_of(sprite),
                       mw_art_shapes(sprite->built_in));
    else if (!sprite->art.tileset)
        vector_text(&vector->pen, &glyph);
    else if (!write_pixels(scene, sprite, vector->sink, error))
        return FALSE;
    mw_sink_puts(vector->sink, "</g></symbol>\n");
    return TRUE;
}

/* Returns a new array with the colour of each opaque tile, and none for the others; or NULL. */
static MwColor *
find_undercoats(const Scene *scene, GError **error)
{
    g_autofree MwColor *colors = g_new0(MwColor, scene->map->palette->len);

    for (MwCell cell = 1; cell < scene->map->palette->len; cell++) {
        const Sprite *sprite = &scene->sprites[cell];

        if (!sprite->art.tileset)
            continue;

        g_autoptr(MwImage) mean = sprite_scale(scene, sprite, 1, 1, error);

        if (!mean)
            return NULL;
        if (mean->pixels->a == 255)
            colors[cell] = sprite->ground ? sprite->ground->color : *mean->pixels;
    }
    return g_steal_pointer(&colors);
}

static MwColor
undercoat_at(const Scene *scene, const MwColor *colors, int x, int y)
{
    for (guint i = scene->planes->len; i-- > 0;) {
        const Plane *plane = &g_array_index(scene->planes, Plane, i);
        MwColor color = colors[MW_CELL_INDEX(mw_grid_get(plane->layer->cells, x, y))];

        if (color.a && plane->opacity == 1 && !mw_grid_get(plane->covered, x, y))
            return color;
    }
    return (MwColor){0};
}

/* Should a viewer still let something through between two tiles, it is their own colour. */
static void
write_undercoat(const Scene *scene, const MwColor *colors, MwSink *sink)
{
    MwRect all = scene->extent;

    mw_sink_puts(sink, "<g shape-rendering=\"crispEdges\">\n");
    for (int y = all.y; y < all.y + all.height; y++) {
        for (int x = all.x, end; x < all.x + all.width; x = end) {
            MwColor color = undercoat_at(scene, colors, x, y);

            for (end = x + 1; end < all.x + all.width; end++) {
                MwColor next = undercoat_at(scene, colors, end, y);

                if (memcmp(&next, &color, sizeof color) != 0)
                    break;
            }

            MwRect run = scene_pixels(scene, (Box){x, y, end - x, 1});

            if (color.a)
                mw_sink_printf(sink, "<path d=\"M%d %dh%dv%dh-%dz\" fill=\"#%02x%02x%02x\"/>\n",
                               run.x, run.y, run.width, run.height, run.width, color.r, color.g,
                               color.b);
        }
    }
    mw_sink_puts(sink, "</g>\n");
}

gboolean
svg_write_scene(const Scene *scene, MwSink *sink, GError **error)
{
    Vector vector = {{vector_tile, vector_fill, vector_stroke, vector_text}, sink};
    g_autofree MwColor *undercoats = find_undercoats(scene, error);

    if (!undercoats)
        return FALSE;
    mw_sink_printf(sink,
                   "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                   "viewBox=\"0 0 %d %d\">\n<defs>\n" CLIP "\n",
                   scene->width, scene->height, scene->width, scene->height);
    for (MwCell cell = 1; cell < scene->map->palette->len; cell++)
        if (scene->sprites[cell].used && !write_symbol(scene, cell, &vector, error))
            return FALSE;
    mw_sink_printf(sink, "</defs>\n<rect width=\"%d\" height=\"%d\"", scene->width, scene->height);
    write_color(sink, "fill", BACKDROP);
    mw_sink_puts(sink, "/>\n");
    write_undercoat(scene, undercoats, sink);
    scene_draw(scene, (MwRect){0, 0, scene->width, scene->height}, &vector.pen);
    mw_sink_puts(sink, "</svg>\n");
    return TRUE;
}
