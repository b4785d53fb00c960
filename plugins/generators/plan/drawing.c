/* Reads the rows of a preset. */
#include "presets.h"

static Tile
tile_named(const char *name)
{
    Tile tile = TILE_VOID;

    while (tile < TILES && !g_str_equal(tile_info[tile].name, name))
        tile++;
    return tile;
}

/* Returns TILES for a character that stands for nothing. */
static Tile
tile_drawn_as(const char *glyph, JsonObject *legend)
{
    const char *named = mw_json_peek_string(legend, glyph);

    if (named)
        return tile_named(named);
    if (g_str_equal(glyph, " "))
        return TILE_VOID;
    for (Tile tile = TILE_WALL; tile < TILES; tile++)
        if (g_str_equal(mw_catalog_find(tile_info[tile].name)->text_glyph, glyph))
            return tile;
    return TILES;
}

static gboolean
read_row(MwStamp *stamp, int y, const char *text, JsonObject *legend, GError **error)
{
    for (MwPoint at = {0, y}; *text; text = g_utf8_next_char(text), at.x++) {
        g_autofree char *glyph = g_utf8_substring(text, 0, 1);
        const char *named = mw_json_peek_string(legend, glyph);
        Tile tile = tile_drawn_as(glyph, legend);
        MwStampCell cell = {tile};

        if (tile == TILES && named)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "legend: \"%s\" is \"%s\"; expected a .gemap tile such as lava", glyph,
                           named);
        if (tile == TILES)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "row %d, column %d: \"%s\" is no tile's glyph, and not in the legend",
                           y + 1, at.x + 1, glyph);
        if (tile_is_door(tile) && !mw_rect_contains(mw_stamp_inside(stamp), at))
            cell = (MwStampCell){TILE_WALL, MW_STAMP_DOORWAY};
        if (tile_is_stairs(tile) && mw_rect_contains(mw_stamp_inside(stamp), at))
            cell = (MwStampCell){TILE_FLOOR, tile == TILE_STAIRS_UP ? MW_STAMP_UP : MW_STAMP_DOWN};
        *mw_stamp_cell(stamp, at) = cell;
    }
    return TRUE;
}

MwStamp *
stamp_parse(JsonObject *preset, GError **error)
{
    JsonArray *rows = mw_json_peek_array(preset, "rows");
    int height = (int)mw_json_length(rows);
    int width = 0;

    for (int y = 0; y < height; y++)
        width = MAX(width, (int)g_utf8_strlen(json_array_get_string_element(rows, y), -1));
    if (MIN(width, height) < 3 || MAX(width, height) > MW_LONGEST_STAMP)
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                            "its rows make %dx%d cells; expected sides from 3 to %d", width, height,
                            MW_LONGEST_STAMP);

    g_autofree MwStamp *stamp =
        mw_stamp_new(&(MwStamp){.legend = &palette_get(FALSE)->legend,
                                .passage = mw_json_peek_bool(preset, "passage", FALSE),
                                .natural = mw_json_peek_bool(preset, "natural", FALSE)},
                     width, height);

    for (int y = 0; y < height; y++)
        if (!read_row(stamp, y, json_array_get_string_element(rows, y),
                      mw_json_peek_object(preset, "legend"), error))
            return NULL;
    MW_FOR_CELLS (at, mw_stamp_area(stamp))
        if (mw_stamp_tile(stamp, at) >= TILE_FLOOR && mw_stamp_touches_void(stamp, at))
            return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                                "row %d, column %d: %s needs walls all round it, corners included",
                                at.y + 1, at.x + 1, tile_info[mw_stamp_tile(stamp, at)].name);
    return g_steal_pointer(&stamp);
}
