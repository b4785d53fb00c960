/* Gives each cell the tile that looks most like it from afar. Whole numbers throughout, so that
 * every machine makes the same map. */
#include "glyphs.h"

#include <string.h>

/* How much of its cell a glyph's ink is taken to cover, in hundredths. GlyphWeave reckons so. */
#define USUAL_INK 32
static const struct {
    const char *glyphs;
    int ink;
} inks[] = {{".,';", 18}, {"#█", 42}};

static MwColor
color_from_afar(const Choice *choice)
{
    const MwCatalogTile *known = mw_catalog_find(choice->name);
    MwColor ink = choice->colors.foreground;
    MwColor paper = choice->colors.background;
    int share = choice->name ? USUAL_INK : 0;

    for (guint i = 0; known && i < G_N_ELEMENTS(inks); i++)
        if (strstr(inks[i].glyphs, known->glyph))
            share = inks[i].ink;
    return (MwColor){(paper.r * (100 - share) + ink.r * share + 50) / 100,
                     (paper.g * (100 - share) + ink.g * share + 50) / 100,
                     (paper.b * (100 - share) + ink.b * share + 50) / 100, 255};
}

/* The channels count as they do towards brightness. */
static guint
find_nearest(const MwColor *colors, guint count, MwColor color)
{
    int least = G_MAXINT;
    guint nearest = 0;

    for (guint i = 0; i < count; i++) {
        int red = colors[i].r - color.r;
        int green = colors[i].g - color.g;
        int blue = colors[i].b - color.b;
        int distance = 30 * red * red + 59 * green * green + 11 * blue * blue;

        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* Along one axis a pixel is `cells` units long and a cell `pixels`. Returns how many they share. */
static inline guint64
overlap(int pixel, int pixels, int cell, int cells)
{
    return MIN((pixel + 1) * cells, (cell + 1) * pixels) - MAX(pixel * cells, cell * pixels);
}

/* Returns the average of the part of the picture that a cell covers, laid over black. */
static MwColor
average(const Reading *reading, MwPoint at)
{
    const MwImage *image = reading->image;
    guint64 whole = (guint64)image->width * image->height * 255;
    guint64 sums[4] = {whole / 2, whole / 2, whole / 2, whole / 2};

    for (int y = at.y * image->height / reading->height;
         y * reading->height < (at.y + 1) * image->height; y++) {
        const MwColor *row = image->pixels + (gsize)y * image->width;
        guint64 tall = overlap(y, image->height, at.y, reading->height);

        for (int x = at.x * image->width / reading->width;
             x * reading->width < (at.x + 1) * image->width; x++) {
            guint64 weight = tall * overlap(x, image->width, at.x, reading->width) * row[x].a;

            sums[0] += weight * row[x].r;
            sums[1] += weight * row[x].g;
            sums[2] += weight * row[x].b;
            sums[3] += weight * 255;
        }
    }
    return (MwColor){sums[0] / whole, sums[1] / whole, sums[2] / whole, sums[3] / whole};
}

void
read_nearest(const Reading *reading, double alpha_threshold)
{
    const Choice *choices = (const Choice *)reading->choices->data;
    guint count = reading->choices->len;
    g_autofree MwColor *colors = g_new(MwColor, count);
    MwRect grid = {0, 0, reading->width, reading->height};
    const char **tile = reading->tiles;

    for (guint i = 0; i < count; i++)
        colors[i] = color_from_afar(&choices[i]);
    MW_FOR_CELLS (at, grid) {
        MwColor color = average(reading, at);

        *tile++ =
            color.a > alpha_threshold ? choices[find_nearest(colors, count, color)].name : NULL;
    }
}
