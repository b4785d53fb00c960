#include "brushes.h"

Brush
mw_skin_brush(const Skinning *skinning, const PatchStyle *style)
{
    Brush brush = {*style, .width = skinning->skin->width, .height = skinning->skin->height};

    for (int i = 0; i < SHADE_COUNT; i++)
        brush.style.colors[i] = mw_skin_palette_fit(skinning->skin->palette, style->colors[i]);
    return brush;
}

MwImage *
mw_skin_brush_texture(const Skinning *skinning, Brush *brush, const Terrain *terrain)
{
    static const int tenths[SHADE_COUNT] = {4, 7, 10, 12};
    g_autoptr(MwImage) texture =
        terrain && skinning->skin->projection.kind == MW_PROJECTION_SQUARE
            ? mw_art_cut((MwArt){terrain->tileset, mw_terrain_plain_tile(terrain)})
            : NULL;
    int count = texture ? texture->width * texture->height : 0;
    gint64 sums[3] = {0};

    for (int i = 0; i < count; i++) {
        sums[0] += texture->pixels[i].r;
        sums[1] += texture->pixels[i].g;
        sums[2] += texture->pixels[i].b;
    }
    for (int i = 0; count && i < SHADE_COUNT; i++)
        brush->style.colors[i] = (MwColor){MIN(255, sums[0] * tenths[i] / 10 / count),
                                           MIN(255, sums[1] * tenths[i] / 10 / count),
                                           MIN(255, sums[2] * tenths[i] / 10 / count), 255};
    MwImage *fitted = mw_patch_paint_pattern(brush);

    if (texture)
        mw_image_blit(fitted, &(MwBlit){texture,
                                        {0, 0, texture->width, texture->height},
                                        {0, 0, fitted->width, fitted->height}});
    brush->texture = fitted;
    return fitted;
}
