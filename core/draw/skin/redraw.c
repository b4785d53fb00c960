/* Turns a built-in tile into pixel art: hard edges, few colours and a dark outline. */
#include "pixels.h"

#include <stdlib.h>

/* Shadows are fainter than this, and are left out. */
#define SOLID 200
/* Colours that differ by less become one. */
#define ALIKE 40
#define MAX_INKS 24

static int
difference(MwColor a, MwColor b)
{
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
}

static MwImage *
cut_built_in(const MwCatalogTile *tile)
{
    MwArt art = mw_art_on_strip(tile, MW_ART_SIDE);

    if (!art.tileset->image->pixels)
        mw_image_decode(art.tileset->image, NULL);
    return mw_art_cut(art);
}

/* Returns the pixel of a block that is most like the whole, since a mean would blur. */
static MwColor
sample(const MwImage *source, MwRect block)
{
    int count = 0;
    int sums[3] = {0};
    int least = G_MAXINT;
    MwColor best = {0};

    MW_FOR_CELLS (at, block) {
        MwColor color = source->pixels[at.y * source->width + at.x];

        if (color.a < SOLID)
            continue;
        count++;
        sums[0] += color.r;
        sums[1] += color.g;
        sums[2] += color.b;
    }
    if (!count || 2 * count < block.width * block.height)
        return best;

    MwColor mean = {sums[0] / count, sums[1] / count, sums[2] / count, 255};

    MW_FOR_CELLS (at, block) {
        MwColor color = source->pixels[at.y * source->width + at.x];

        if (color.a >= SOLID && difference(color, mean) < least) {
            least = difference(color, mean);
            best = color;
        }
    }
    best.a = 255;
    return best;
}

static void
reduce_colors(SkinPalette *palette, MwImage *image)
{
    MwColor inks[MAX_INKS];
    int count = 0;

    for (int i = 0; i < image->width * image->height; i++) {
        MwColor *pixel = &image->pixels[i];
        int ink = 0;

        if (!pixel->a)
            continue;
        while (ink < count && difference(inks[ink], *pixel) >= ALIKE)
            ink++;
        if (ink == count && count < MAX_INKS)
            inks[count++] = *pixel;
        *pixel = mw_skin_palette_fit(palette, ink < count ? inks[ink] : *pixel);
    }
}

/* Counts the solid pixels beside one, and stores one of them. The picture goes on past its edge. */
static int
count_solid_sides(const MwImage *image, MwPoint at, MwColor *beside)
{
    int count = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);
        MwColor color = image->pixels[CLAMP(next.y, 0, image->height - 1) * image->width +
                                      CLAMP(next.x, 0, image->width - 1)];

        count += color.a != 0;
        *beside = color.a ? color : *beside;
    }
    return count;
}

static gboolean
is_dark(MwColor color)
{
    return color.r + color.g + color.b < 210;
}

/* The white rim of a place's icon is taken off first. */
static void
outline(const MwImage *bare, MwImage *image, gboolean has_rim)
{
    MwRect all = {0, 0, image->width, image->height};

    MW_FOR_CELLS (at, all) {
        MwColor color = bare->pixels[at.y * all.width + at.x];
        MwColor beside = {0};
        int sides = count_solid_sides(bare, at, &beside);

        if (color.a && (!sides || (has_rim && sides < 4 && color.r + color.g + color.b > 600)))
            color = (MwColor){0};
        else if (!color.a && sides && !has_rim && !is_dark(beside))
            color = (MwColor){beside.r / 4 + 14, beside.g / 4 + 8, beside.b / 4 + 12, 255};
        image->pixels[at.y * all.width + at.x] = color;
    }
}

MwImage *
mw_skin_redraw(SkinPalette *palette, const MwCatalogTile *tile, int width, int height)
{
    g_autoptr(MwImage) source = cut_built_in(tile);
    g_autoptr(MwImage) bare = mw_image_new(width, height, NULL);
    MwImage *image = mw_image_new(width, height, NULL);
    MwRect all = {0, 0, width, height};
    const char *group = mw_json_to_string(mw_catalog_fact(tile, "group"));

    MW_FOR_CELLS (at, all) {
        MwRect block = {at.x * MW_ART_SIDE / width, at.y * MW_ART_SIDE / height};

        block.width = MAX(1, (at.x + 1) * MW_ART_SIDE / width - block.x);
        block.height = MAX(1, (at.y + 1) * MW_ART_SIDE / height - block.y);
        bare->pixels[at.y * width + at.x] = sample(source, block);
    }
    outline(bare, image, g_strcmp0(group, "places") == 0);
    reduce_colors(palette, image);
    return image;
}
