#include "stamps.h"

#include <math.h>
#include <pango/pangocairo.h>

#define FONTS "DejaVu Sans Mono, WenQuanYi Micro Hei Mono, monospace"
#define GLYPH_SHARE 0.75
#define SMALLEST_GLYPH 4
#define MAX_SHADES 32

/* Returns a new square mask with the glyph in its middle. */
static cairo_surface_t *
draw_glyph(MwJob *job, const char *glyph, int side, double size)
{
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, side, side);

    if (size < SMALLEST_GLYPH)
        return mask;

    cairo_t *cairo = cairo_create(mask);
    PangoLayout *layout = pango_cairo_create_layout(cairo);
    PangoFontDescription *font = pango_font_description_new();
    cairo_font_options_t *smoothing = cairo_font_options_create();
    PangoRectangle box;

    /* The desktop's own settings must not change the picture. */
    cairo_font_options_set_antialias(smoothing, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(smoothing, CAIRO_HINT_STYLE_SLIGHT);
    pango_cairo_context_set_font_options(pango_layout_get_context(layout), smoothing);
    pango_font_description_set_family(font, FONTS);
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, glyph, -1);
    pango_layout_get_pixel_extents(layout, NULL, &box);
    cairo_move_to(cairo, floor((side - box.width) / 2.0), floor((side - box.height) / 2.0));
    pango_cairo_show_layout(cairo, layout);
    if (pango_layout_get_unknown_glyphs_count(layout))
        mw_job_warn(job, "no installed font has the glyph \"%s\"; the usual ones are " FONTS,
                    glyph);
    cairo_font_options_destroy(smoothing);
    pango_font_description_free(font);
    g_object_unref(layout);
    cairo_destroy(cairo);
    cairo_surface_flush(mask);
    return mask;
}

static guint8
mix(guint8 from, guint8 to, int step, int steps)
{
    return (from * (steps - step) + to * step + steps / 2) / steps;
}

/* Returns a new square of indexes. */
static guint8 *
color_mask(Stamps *stamps, cairo_surface_t *mask, MwTileColors colors, int shades)
{
    const guint8 *coverage = cairo_image_surface_get_data(mask);
    gsize stride = cairo_image_surface_get_stride(mask);
    gsize side = stamps->side;
    guint8 *square = g_malloc(side * side);
    MwColor ink = colors.foreground;
    MwColor paper = colors.background;
    guint8 ramp[MAX_SHADES];
    int steps = shades - 1;

    for (int i = 0; i < shades; i++) {
        MwColor shade = {mix(paper.r, ink.r, i, steps), mix(paper.g, ink.g, i, steps),
                         mix(paper.b, ink.b, i, steps), 255};

        mw_color_table_index(stamps->colors, &shade, 1, &ramp[i]);
    }
    for (gsize y = 0; y < side; y++)
        for (gsize x = 0; x < side; x++)
            square[y * side + x] = ramp[(coverage[y * stride + x] * steps + 127) / 255];
    return square;
}

/* As many shades between paper and ink as let every pair of colours into one PNG palette. A theme
 * has 26 pairs, so there are never fewer than 9. */
static int
count_shades(const MwMap *flat)
{
    g_autoptr(GHashTable) pairs = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 1; i < flat->palette->len; i++) {
        const char *name = mw_tile_gemap(mw_map_tile(flat, i));

        g_hash_table_add(pairs, (gpointer)(name ? name : "?"));
    }
    return CLAMP(255 / MAX((int)g_hash_table_size(pairs), 1), 2, MAX_SHADES);
}

static const char *
choose_glyph(MwJob *job, const MwMap *flat, const MwTile *tile)
{
    JsonObject *glyphs = mw_json_peek_object(mw_job_options(job), "glyphs");
    const char *glyph = mw_json_peek_string(glyphs, tile->name);

    if (!glyph && mw_tile_gemap(tile))
        glyph = mw_json_peek_string(glyphs, mw_tile_gemap(tile));
    /* A map with a theme came from a .gemap, and looks as GlyphWeave draws that file. */
    if (!glyph && flat->theme && !tile->glyph && mw_tile_gemap(tile))
        glyph = mw_catalog_find(mw_tile_gemap(tile))->glyph;
    return glyph ? glyph : mw_tile_glyph(tile);
}

Stamps *
stamps_new(MwJob *job, const MwMap *flat, const MwTheme *theme, double scale)
{
    Stamps *stamps = g_new0(Stamps, 1);
    int shades = count_shades(flat);

    stamps->side = (int)ceil(scale);
    stamps->colors = mw_color_table_new();
    stamps->squares = g_new0(guint8 *, flat->palette->len);
    stamps->by_look = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    mw_color_table_index(stamps->colors, &(MwColor){0, 0, 0, 255}, 1, NULL);
    for (guint i = 1; i < flat->palette->len; i++) {
        const char *name = mw_tile_gemap(mw_map_tile(flat, i));
        const char *glyph = choose_glyph(job, flat, mw_map_tile(flat, i));
        g_autofree char *look = g_strconcat(name ? name : "", " ", glyph, NULL);

        stamps->squares[i] = g_hash_table_lookup(stamps->by_look, look);
        if (stamps->squares[i])
            continue;

        cairo_surface_t *mask = draw_glyph(job, glyph, stamps->side, round(GLYPH_SHARE * scale));

        stamps->squares[i] = color_mask(stamps, mask, mw_theme_colors(theme, name), shades);
        g_hash_table_insert(stamps->by_look, g_steal_pointer(&look), stamps->squares[i]);
        cairo_surface_destroy(mask);
    }
    return stamps;
}

void
stamps_free(Stamps *stamps)
{
    g_free(stamps->colors);
    g_free(stamps->squares);
    g_hash_table_unref(stamps->by_look);
    g_free(stamps);
}
