/* How a sheet is cut into tiles. */
#include "session.h"

#include <string.h>

gboolean
grid_check_size(gint64 columns, gint64 rows, GError **error)
{
    return (columns * rows <= MAX_SHEET_TILES && MAX(columns, rows) <= MAX_SHEET_SIDE) ||
           mw_fail(error, MW_ERROR_LIMIT,
                   "that makes %" G_GINT64_FORMAT "x%" G_GINT64_FORMAT
                   " tiles; the most on a sheet is %d, and %d a side",
                   columns, rows, MAX_SHEET_TILES, MAX_SHEET_SIDE);
}

MwTileset *
grid_new(MwImage *image, JsonObject *figures, GError **error)
{
    g_autoptr(MwTileset) tileset =
        mw_tileset_new("", (int)mw_json_peek_int(figures, "tileWidth", 1),
                       (int)mw_json_peek_int(figures, "tileHeight", 1));

    tileset->margin = (int)mw_json_peek_int(figures, "margin", 0);
    tileset->spacing = (int)mw_json_peek_int(figures, "spacing", 0);
    mw_tileset_set_sheet(tileset, image);
    if (tileset->tile_count == 0)
        mw_error_set(error, MW_ERROR_INVALID_INPUT, "not one tile fits inside the margin of %d",
                     tileset->margin);
    else if (grid_check_size(tileset->columns, tileset->tile_count / tileset->columns, error))
        return g_steal_pointer(&tileset);
    g_prefix_error(error, "the picture is %dx%d pixels and a tile %dx%d: ", image->width,
                   image->height, tileset->tile_width, tileset->tile_height);
    return NULL;
}

void
grid_describe(const MwTileset *tileset, JsonObject *sheet)
{
    json_object_set_int_member(sheet, "imageWidth", tileset->image_width);
    json_object_set_int_member(sheet, "imageHeight", tileset->image_height);
    json_object_set_int_member(sheet, "tileWidth", tileset->tile_width);
    json_object_set_int_member(sheet, "tileHeight", tileset->tile_height);
    json_object_set_int_member(sheet, "margin", tileset->margin);
    json_object_set_int_member(sheet, "spacing", tileset->spacing);
    json_object_set_int_member(sheet, "tilesetColumns", tileset->columns);
    json_object_set_int_member(sheet, "tileRows", tileset->tile_count / tileset->columns);
    json_object_set_int_member(sheet, "tileCount", tileset->tile_count);
    json_object_set_int_member(sheet, "originalTileWidth", tileset->tile_width);
    json_object_set_int_member(sheet, "originalTileHeight", tileset->tile_height);
    json_object_set_int_member(sheet, "resizeOption", 0);
}

MwRect
grid_area(const MwTileset *tileset, MwPoint tile)
{
    MwBlit blit = {0};

    mw_tileset_locate(tileset, tile.y * tileset->columns + tile.x, &blit);
    return blit.from;
}

void
grid_draw(const MwTileset *tileset, MwPoint tile, MwImage *target, MwRect to)
{
    MwBlit blit = {.to = to};

    if (mw_tileset_locate(tileset, tile.y * tileset->columns + tile.x, &blit))
        mw_image_blit(target, &blit);
}

void
grid_draw_all(const MwTileset *tileset, MwImage *target, MwRect first)
{
    for (int i = 0; i < tileset->tile_count; i++) {
        MwPoint at = {i % tileset->columns, i / tileset->columns};

        grid_draw(tileset, at, target,
                  (MwRect){first.x + at.x * first.width, first.y + at.y * first.height, first.width,
                           first.height});
    }
}

MwTileset *
grid_scale(const MwTileset *tileset, int width, int height, GError **error)
{
    int rows = tileset->tile_count / tileset->columns;
    g_autoptr(MwImage) image =
        mw_image_new((gint64)tileset->columns * width, (gint64)rows * height, error);

    if (!image)
        return NULL;
    grid_draw_all(tileset, image, (MwRect){0, 0, width, height});
    if (!mw_image_encode(image, error))
        return NULL;

    MwTileset *scaled = mw_tileset_new("", width, height);

    mw_tileset_set_sheet(scaled, image);
    return scaled;
}

gboolean
grid_parse_color(const char *text, MwColor *out)
{
    const char *digits = text + (*text == '#');

    if (strlen(digits) != 3)
        return mw_color_parse(text, out);
    return mw_color_parse(
        (char[]){digits[0], digits[0], digits[1], digits[1], digits[2], digits[2], '\0'}, out);
}
