/* What stands for a tile in a picture: its own art, the built-in art, or its glyph. */
#include <mapwright/draw.h>

#define MONOSPACE "DejaVu Sans Mono, WenQuanYi Micro Hei Mono, monospace"

static MwSprite
glyph_sprite(const MwTile *tile, MwFont font, double share)
{
    const double side = MW_ART_SIDE;
    const char *glyph = mw_tile_glyph(tile);
    double size = side * share / MAX(1, g_utf8_strlen(glyph, -1) * 0.6);

    return (MwSprite){TRUE, tile->name,
                      .glyph = {(char *)glyph, font, size, {side / 2, side / 2 + size * 0.36}},
                      .box = {0, 0, 1, 1}, .aspect = 1};
}

MwSprite
mw_sprite_in_theme(const MwTile *tile, const MwTheme *theme)
{
    MwTileColors colors = mw_tile_colors(tile, theme);
    MwSprite sprite = glyph_sprite(tile, (MwFont){MONOSPACE, .color = colors.foreground}, 0.78);

    sprite.paper = colors.background;
    return sprite;
}

/* As Tiled has it: a tile stands on the bottom left corner of its cell. */
static MwRectF
natural_box(const MwMap *map, const MwTileset *tileset, MwRect pixels)
{
    double across = map->tile_width;
    double down = map->tile_height;
    JsonObject *settings = mw_json_peek_object(tileset->carried, "tiled");

    if (g_strcmp0(mw_json_peek_string(settings, "tilerendersize"), "grid") == 0)
        return (MwRectF){tileset->offset.x / across, tileset->offset.y / down, 1, 1};
    return (MwRectF){tileset->offset.x / across, 1 + (tileset->offset.y - pixels.height) / down,
                     pixels.width / across, pixels.height / down};
}

MwSprite
mw_sprite_of_tile(const MwMap *map, const MwTile *tile, MwArt art, gboolean is_built_in)
{
    static const MwFont font = {
        MONOSPACE, 0, {250, 244, 226, 255}, {34, 28, 30, 255}, MW_HALO_WIDTH};
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    MwSprite sprite = glyph_sprite(tile, font, 0.7);
    MwBlit blit = {0};

    is_built_in = is_built_in && known && art.tileset;
    if (is_built_in)
        blit.from = (MwRect){0, 0, art.tileset->tile_width, art.tileset->tile_height};
    if (is_built_in || (art.tileset && mw_tileset_locate(art.tileset, art.id, &blit)))
        sprite.art = art;
    /* A projected map's own tiles are made for its cells, even those that are found by name. */
    if (sprite.art.tileset &&
        (art.tileset == tile->tileset ||
         (map->orientation && g_ptr_array_find(map->tilesets, art.tileset, NULL)))) {
        sprite.box = natural_box(map, art.tileset, blit.from);
        sprite.aspect = (double)map->tile_width / map->tile_height;
    }
    if (is_built_in || (known && !sprite.art.tileset)) {
        sprite.art = mw_art_built_in(known, MW_ART_SIDE);
        sprite.built_in = known;
        sprite.ground = mw_art_ground(known);
    }
    return sprite;
}
