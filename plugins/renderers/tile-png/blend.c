/* The blend modes of Tiled's layers. They are those of SVG, which cairo has too. */
#include "scene.h"

static const struct {
    const char *name;
    cairo_operator_t blend;
} modes[] = {
    {"normal", CAIRO_OPERATOR_OVER},           {"add", CAIRO_OPERATOR_ADD},
    {"multiply", CAIRO_OPERATOR_MULTIPLY},     {"screen", CAIRO_OPERATOR_SCREEN},
    {"overlay", CAIRO_OPERATOR_OVERLAY},       {"darken", CAIRO_OPERATOR_DARKEN},
    {"lighten", CAIRO_OPERATOR_LIGHTEN},       {"color-dodge", CAIRO_OPERATOR_COLOR_DODGE},
    {"color-burn", CAIRO_OPERATOR_COLOR_BURN}, {"hard-light", CAIRO_OPERATOR_HARD_LIGHT},
    {"soft-light", CAIRO_OPERATOR_SOFT_LIGHT}, {"difference", CAIRO_OPERATOR_DIFFERENCE},
    {"exclusion", CAIRO_OPERATOR_EXCLUSION},
};

cairo_operator_t
blend_find(MwJob *job, const MwLayer *layer)
{
    for (; layer; layer = layer->parent) {
        const char *mode = mw_json_peek_string(tiled_part(layer->carried), "mode");
        guint i = 0;

        while (mode && i < G_N_ELEMENTS(modes) && !g_str_equal(mode, modes[i].name))
            i++;
        if (i == G_N_ELEMENTS(modes))
            mw_job_warn(job, "layer \"%s\": Tiled has no blend mode \"%s\", so it was ignored",
                        layer->name, mode);
        else if (modes[i].blend != CAIRO_OPERATOR_OVER)
            return modes[i].blend;
    }
    return CAIRO_OPERATOR_OVER;
}

/* Cairo keeps a pixel as one word, with the colour multiplied by the alpha. */
MwColor
color_from_cairo(guint32 word)
{
    guint alpha = word >> 24;

    if (alpha == 0)
        return (MwColor){0};
    return (MwColor){((word >> 16 & 255) * 255 + alpha / 2) / alpha,
                     ((word >> 8 & 255) * 255 + alpha / 2) / alpha,
                     ((word & 255) * 255 + alpha / 2) / alpha, alpha};
}

static guint32
color_to_cairo(MwColor color)
{
    guint32 alpha = color.a;

    return alpha << 24 | (color.r * alpha + 127) / 255 << 16 | (color.g * alpha + 127) / 255 << 8 |
           (color.b * alpha + 127) / 255;
}

/* Returns a new surface of one row, which uses `words` for its pixels. */
static cairo_surface_t *
row_surface(const MwColor *pixels, int count, guint32 *words)
{
    for (int i = 0; i < count; i++)
        words[i] = color_to_cairo(pixels[i]);
    return cairo_image_surface_create_for_data((guchar *)words, CAIRO_FORMAT_ARGB32, count, 1,
                                               count * 4);
}

void
blend_onto(MwImage *band, const MwImage *layer, cairo_operator_t blend)
{
    /* Cairo's surfaces are narrower than our pictures, so the pixels go through in runs. */
    enum {
        RUN = 4096
    };
    guint32 over[RUN];
    guint32 under[RUN];
    int total = band->width * band->height;

    for (int done = 0; done < total; done += RUN) {
        int count = MIN(RUN, total - done);
        cairo_surface_t *source = row_surface(layer->pixels + done, count, over);
        cairo_surface_t *target = row_surface(band->pixels + done, count, under);
        cairo_t *cairo = cairo_create(target);

        cairo_set_operator(cairo, blend);
        cairo_set_source_surface(cairo, source, 0, 0);
        cairo_paint(cairo);
        cairo_destroy(cairo);
        cairo_surface_destroy(target);
        cairo_surface_destroy(source);
        for (int i = 0; i < count; i++)
            if (over[i])
                band->pixels[done + i] = color_from_cairo(under[i]);
    }
}
