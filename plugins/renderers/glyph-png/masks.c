/* The shapes of glyphs. A worker keeps them from job to job, as they take longer to make than a
 * whole picture does. */
#include "glyphs.h"

#include <pango/pangocairo.h>
#include <string.h>

#define CACHE_BYTES (4 << 20)

typedef struct {
    gboolean missing;
    guint8 coverage[];
} Mask;

static PangoLayout *
layout_new(cairo_t *cairo, const char *glyph, int font_size)
{
    PangoLayout *layout = pango_cairo_create_layout(cairo);
    PangoFontDescription *font = pango_font_description_new();
    cairo_font_options_t *smoothing = cairo_font_options_create();

    /* The desktop's own settings must not change the picture. */
    cairo_font_options_set_antialias(smoothing, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(smoothing, CAIRO_HINT_STYLE_SLIGHT);
    pango_cairo_context_set_font_options(pango_layout_get_context(layout), smoothing);
    pango_font_description_set_family(font, GLYPH_FONTS);
    pango_font_description_set_absolute_size(font, font_size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, glyph, -1);
    cairo_font_options_destroy(smoothing);
    pango_font_description_free(font);
    return layout;
}

static void
draw_glyph(Mask *mask, const char *glyph, int side, int font_size)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, side, side);
    cairo_t *cairo = cairo_create(surface);
    PangoLayout *layout = layout_new(cairo, glyph, font_size);
    PangoRectangle box;

    pango_layout_get_pixel_extents(layout, NULL, &box);
    cairo_move_to(cairo, floor((side - box.width) / 2.0), floor((side - box.height) / 2.0));
    pango_cairo_show_layout(cairo, layout);
    mask->missing = pango_layout_get_unknown_glyphs_count(layout) > 0;
    g_object_unref(layout);
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    for (gsize y = 0; y < (gsize)side; y++)
        memcpy(mask->coverage + y * side,
               cairo_image_surface_get_data(surface) + y * cairo_image_surface_get_stride(surface),
               side);
    cairo_surface_destroy(surface);
}

const guint8 *
mask_get(MwJob *job, const char *glyph, int side, int font_size)
{
    static GHashTable *cache;
    static gsize held;
    g_autofree char *key = g_strdup_printf("%d %d %s", side, font_size, glyph);

    if (!cache)
        cache = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    Mask *mask = g_hash_table_lookup(cache, key);

    if (!mask) {
        gsize size = sizeof(Mask) + (gsize)side * side;

        if (held > CACHE_BYTES) {
            g_hash_table_remove_all(cache);
            held = 0;
        }
        mask = g_malloc0(size);
        if (*glyph)
            draw_glyph(mask, glyph, side, font_size);
        held += size + strlen(key);
        g_hash_table_insert(cache, g_steal_pointer(&key), mask);
    }
    if (mask->missing)
        mw_job_warn(job, "no installed font has the glyph \"%s\"; the usual ones are " GLYPH_FONTS,
                    glyph);
    return mask->coverage;
}
