/* Trees, rocks and peaks as pixel art of any size, from the shapes in data/skins/figures.json. They
 * are most of what stands on a map, and the built-in ones do not read well when small. */
#include "core/map/resource.h"
#include "pixels.h"

#include <mapwright/json.h>
#include <mapwright/rng.h>

#include <math.h>

/* A figure is this many units wide, and twice as high. */
#define UNITS 16
#define OUTSIDE (-1)

/* A ball has its middle and radii, a peak its tip, half its width and its height, and a post its
 * corner and size. */
typedef struct {
    char shape;
    double x, y, width, height;
    MwColor colors[SHADE_COUNT];
} Part;

static gpointer
load(gpointer unused G_GNUC_UNUSED)
{
    return mw_resource_json("skins/figures.json");
}

static JsonObject *
section(const char *name)
{
    static GOnce once = G_ONCE_INIT;

    return mw_json_peek_object(g_once(&once, load, NULL), name);
}

const char *
mw_figure_of(const MwCatalogTile *tile)
{
    return tile ? mw_json_peek_string(section("tiles"), tile->family) : NULL;
}

static Part
read_part(SkinPalette *palette, JsonArray *entry)
{
    const char *shape = json_array_get_string_element(entry, 0);
    JsonArray *ramp = mw_json_peek_array(section("ramps"), json_array_get_string_element(entry, 1));
    Part part = {
        g_str_equal(shape, "peak")   ? '^'
        : g_str_equal(shape, "ball") ? 'o'
                                     : '|',
        (double)json_array_get_int_element(entry, 2), (double)json_array_get_int_element(entry, 3),
        (double)json_array_get_int_element(entry, 4), (double)json_array_get_int_element(entry, 5)};

    for (guint i = 0; i < SHADE_COUNT; i++) {
        mw_color_parse(json_array_get_string_element(ramp, i), &part.colors[i]);
        part.colors[i] = mw_skin_palette_fit(palette, part.colors[i]);
    }
    return part;
}

/* Light comes from the north-west. */
static int
shade_at(const Part *part, double x, double y)
{
    double u = (x - part->x) / part->width;
    double v = (y - part->y) / part->height;

    if (fabs(u) > 1 || fabs(v) > 1)
        return OUTSIDE;

    double rough = ((double)mw_variant_at((int)x, (int)y, 9) - 4) / 4;

    if (part->shape == '|')
        return u < 0 || u > 1 || v < 0 || v > 1 ? OUTSIDE
               : u < 0.3                        ? SHADE_LIGHT
               : u < 0.6                        ? SHADE_MIDDLE
                                                : SHADE_DARK;
    if (part->shape == 'o') {
        double light = 0.5 * u + 0.8 * v + 0.22 * rough;

        return u * u + v * v > 1 ? OUTSIDE
               : light < -0.35   ? SHADE_LIGHT
               : light < 0.4     ? SHADE_MIDDLE
                                 : SHADE_DARK;
    }

    /* The ridge zigzags, and the foot is rounded. */
    double ridge = 0.3 * v * (fabs(y - 6 * (int)(y / 6) - 3) / 1.5 - 0.6);

    if (fabs(u) > v + 0.06 || v < 0 || v > 1 - 0.14 * u * u)
        return OUTSIDE;
    return u > ridge                                 ? SHADE_DARK
           : u + 0.25 * rough < -0.3 * v || v < 0.35 ? SHADE_LIGHT
                                                     : SHADE_MIDDLE;
}

/* `rims` gets the colour of the outline beside each pixel. */
static void
paint_part(const Part *part, MwImage *image, MwColor *rims)
{
    double scale = (double)image->height / (2 * UNITS);
    int top = (int)((part->y - (part->shape == 'o' ? part->height : 0)) * scale);
    MwRect rows = mw_rect_intersect(
        (MwRect){0, top, image->width, (int)((part->y + part->height) * scale) + 1 - top},
        (MwRect){0, 0, image->width, image->height});

    MW_FOR_CELLS (at, rows) {
        int shade = shade_at(part, (at.x + 0.5) * UNITS / image->width, (at.y + 0.5) / scale);

        if (shade == OUTSIDE)
            continue;
        image->pixels[at.y * image->width + at.x] = part->colors[shade];
        rims[at.y * image->width + at.x] = part->colors[SHADE_RIM];
    }
}

MwImage *
mw_figure_draw(SkinPalette *palette, const char *name, int width, int height)
{
    JsonArray *parts = mw_json_peek_array(section("figures"), name);
    MwRect all = {0, 0, width, 2 * height};
    const Part shadow = {'o', 8.5, 29.5, 6, 2};

    if (!parts)
        return NULL;

    MwImage *image = mw_image_new(all.width, all.height, NULL);
    g_autofree MwColor *rims = g_new0(MwColor, (gsize)all.width * all.height);

    for (guint i = 0; i < mw_json_length(parts); i++) {
        Part part = read_part(palette, json_array_get_array_element(parts, i));

        paint_part(&part, image, rims);
    }
    MW_FOR_CELLS (at, all) {
        MwColor *pixel = &image->pixels[at.y * width + at.x];
        const MwColor *rim = &rims[at.y * width + at.x];

        if (pixel->a)
            continue;
        if (at.x && rim[-1].a)
            *pixel = rim[-1];
        else if (at.x + 1 < width && rim[1].a)
            *pixel = rim[1];
        else if (at.y && rim[-width].a)
            *pixel = rim[-width];
        else if (at.y + 1 < all.height && rim[width].a)
            *pixel = rim[width];
        if (!pixel->a && 4 * at.y > 3 * all.height &&
            shade_at(&shadow, (at.x + 0.5) * UNITS / width, (at.y + 0.5) * UNITS / height) !=
                OUTSIDE)
            *pixel = (MwColor){20, 10, 30, 64};
    }
    return image;
}
