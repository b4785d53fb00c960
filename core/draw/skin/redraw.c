/* Turns a built-in tile into pixel art: hard edges, few colours and a dark outline. */
#include "pixels.h"

#include <stdlib.h>

/* Shadows are fainter than this, and are left out. */
#define SOLID 200
/* Colours that differ by less become one. */
#define ALIKE 40
#define MAX_INKS 24
/* Sums of the three channels. */
#define WHITE 600
#define DARK 210

static int
difference(MwColor a, MwColor b)
{
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
}

/* Returns the first of a tile's static pixels, and stores the length of their rows. */
static const MwColor *
find_pixels(const MwCatalogTile *tile, gsize *stride)
{
    MwArt art = mw_art_on_strip(tile, MW_ART_SIDE);
    MwImage *strip = art.tileset->image;

    if (!strip->pixels)
        mw_image_decode(strip, NULL);
    *stride = strip->width;
    return strip->pixels + (gsize)art.id * MW_ART_SIDE;
}

/* Returns the pixel of a block that is most like the whole, since a mean would blur. A large block
 * is judged by four of its pixels. */
static MwColor
sample(const MwColor *corner, gsize stride, int width, int height)
{
    const MwColor *top = corner + height / 4 * stride;
    const MwColor *bottom = corner + height * 3 / 4 * stride;
    const MwColor four[] = {top[width / 4], top[width * 3 / 4], bottom[width / 4],
                            bottom[width * 3 / 4]};
    int count = 0;
    int sums[3] = {0};
    int least = G_MAXINT;
    MwColor best = {0};

    if ((four[0].a < SOLID) == (four[3].a < SOLID) &&
        (four[0].a < SOLID || difference(four[0], four[3]) < ALIKE))
        return four[0];
    for (int i = 0; i < 4; i++) {
        if (four[i].a < SOLID)
            continue;
        count++;
        sums[0] += four[i].r;
        sums[1] += four[i].g;
        sums[2] += four[i].b;
    }
    for (int i = 0; i < 4 && count >= 2; i++) {
        int off = abs(four[i].r * count - sums[0]) + abs(four[i].g * count - sums[1]) +
                  abs(four[i].b * count - sums[2]);

        if (four[i].a >= SOLID && off < least) {
            least = off;
            best = four[i];
        }
    }
    return best;
}

static void
shrink(const MwCatalogTile *tile, MwImage *image)
{
    gsize stride;
    const MwColor *source = find_pixels(tile, &stride);
    int width = MAX(1, MW_ART_SIDE / image->width);
    int height = MAX(1, MW_ART_SIDE / image->height);
    /* In 65,536ths of a pixel. */
    int step = (MW_ART_SIDE << 16) / image->width;
    MwColor *pixel = image->pixels;

    for (int y = 0; y < image->height; y++) {
        const MwColor *row = source + y * MW_ART_SIDE / image->height * stride;

        for (int x = 0; x < image->width; x++, pixel++) {
            const MwColor *corner = row + (x * step >> 16);
            MwColor color = width * height == 1 ? *corner : sample(corner, stride, width, height);

            if (color.a >= SOLID)
                *pixel = (MwColor){color.r, color.g, color.b, 255};
        }
    }
}

static void
reduce_colors(SkinPalette *palette, MwImage *image)
{
    MwColor inks[MAX_INKS] = {{0}};
    MwColor fitted[MAX_INKS] = {{0}};
    int count = 0;
    int ink = 0;

    for (int i = 0; i < image->width * image->height; i++) {
        MwColor *pixel = &image->pixels[i];

        if (!pixel->a)
            continue;
        /* Most pixels are like the one before. */
        if (ink == count || difference(inks[ink], *pixel) >= ALIKE / 2)
            for (ink = 0; ink < count && difference(inks[ink], *pixel) >= ALIKE;)
                ink++;
        if (ink == count && count < MAX_INKS) {
            inks[count] = *pixel;
            fitted[count++] = mw_skin_palette_fit(palette, *pixel);
        }
        *pixel = ink < count ? fitted[ink] : mw_skin_palette_fit(palette, *pixel);
    }
}

static int
brightness(MwColor color)
{
    return color.r + color.g + color.b;
}

/* A place's icon has an outline already, inside a white rim that is taken off. The picture goes on
 * past its edge. */
static void
outline(const MwImage *bare, MwImage *image, gboolean has_rim)
{
    int width = bare->width;

    for (int y = 0; y < bare->height; y++) {
        const MwColor *row = bare->pixels + (gsize)y * width;
        const MwColor *above = y ? row - width : row;
        const MwColor *below = y + 1 < bare->height ? row + width : row;

        for (int x = 0; x < width; x++) {
            /* Most pixels lie well inside the shape or well outside it. */
            if (x && x + 1 < width && row[x - 1].a == row[x].a && row[x + 1].a == row[x].a &&
                above[x].a == row[x].a && below[x].a == row[x].a) {
                image->pixels[y * width + x] = row[x];
                continue;
            }

            MwColor left = row[x - (x > 0)];
            MwColor right = row[x + (x + 1 < width)];
            MwColor color = row[x];
            int sides = (left.a + right.a + above[x].a + below[x].a + 4) >> 8;

            if (color.a && sides < 4 && (!sides || (has_rim && brightness(color) > WHITE))) {
                color = (MwColor){0};
            } else if (!color.a && sides && !has_rim) {
                MwColor beside = left.a ? left : right.a ? right : above[x].a ? above[x] : below[x];

                if (brightness(beside) >= DARK)
                    color = (MwColor){beside.r / 4 + 14, beside.g / 4 + 8, beside.b / 4 + 12, 255};
            }
            image->pixels[y * width + x] = color;
        }
    }
}

MwImage *
mw_skin_redraw(SkinPalette *palette, const MwCatalogTile *tile, int width, int height)
{

    g_autoptr(MwImage) bare = mw_image_new(width, height, NULL);
    MwImage *image = mw_image_new(width, height, NULL);
    const char *group = mw_json_to_string(mw_catalog_fact(tile, "group"));

    shrink(tile, bare);
    outline(bare, image, g_strcmp0(group, "places") == 0);
    reduce_colors(palette, image);
    return image;
}
