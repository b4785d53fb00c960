/* Chooses how a single tile is drawn in ink: as a symbol, a prop or a letter, or in its own art. */
#include "symbols.h"

#include <string.h>

/* Returns the built-in tile for a meaning that says what a tile looks like; or NULL. */
static const MwCatalogTile *
tile_of_meaning(MwMeaning meaning)
{
    if (!meaning || meaning == MW_MEANING_FEATURE || meaning == MW_MEANING_OBSTACLE)
        return NULL;
    return mw_catalog_find(meaning == MW_MEANING_SHALLOWS ? "interior-shallows"
                                                          : mw_meaning_tile(meaning));
}

MwSprite *
mw_ink_sprites_new(const MwMap *map, const MwSprite *sprites)
{
    MwSprite *copy = g_memdup2(sprites, map->palette->len * sizeof *sprites);

    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(map, cell);
        const MwCatalogTile *known = copy[cell].used ? mw_catalog_find(tile->name) : NULL;

        if (copy[cell].used && (!known || known->meaning != tile->meaning) &&
            tile_of_meaning(tile->meaning))
            known = tile_of_meaning(tile->meaning);
        if (known && known != copy[cell].built_in)
            copy[cell] = (MwSprite){TRUE,
                                    known->name,
                                    mw_art_built_in(known, MW_ART_SIDE),
                                    .built_in = known,
                                    .ground = mw_art_ground(known),
                                    .box = {0, 0, 1, 1},
                                    .aspect = 1};
    }
    return copy;
}

gboolean
mw_scene_keeps_art(const MwScene *scene)
{
    for (MwCell cell = 1; cell < scene->map->palette->len; cell++)
        if (scene->sprites[cell].used && scene->sprites[cell].art.tileset &&
            !scene->sprites[cell].built_in)
            return TRUE;
    return FALSE;
}

MwInkSymbol
mw_ink_mark_of(const MwCatalogTile *tile)
{
    if (!tile)
        return MW_INK_SYMBOLS;
    if (mw_meaning_is_stairs(tile->meaning) && strstr(tile->name, "stairs"))
        return tile->meaning == MW_MEANING_STAIRS_UP ? MW_INK_STAIRS_UP : MW_INK_STAIRS_DOWN;
    if (g_str_equal(tile->name, "trap"))
        return MW_INK_TRAP;
    if (g_str_equal(tile->name, "treasure"))
        return MW_INK_TREASURE;
    return g_str_equal(tile->name, "play-key") ? MW_INK_KEY : MW_INK_SYMBOLS;
}

static gboolean
is_open(const MwScene *scene, MwPoint at)
{
    gboolean has_tile = FALSE;

    for (guint i = 0; i < scene->own_layers; i++) {
        MwCell cell = mw_grid_get(scene_layer(scene, i)->source->cells, at.x, at.y);

        if (mw_map_tile(scene->map, cell)->meaning == MW_MEANING_WALL)
            return FALSE;
        has_tile |= cell != 0;
    }
    return has_tile;
}

/* Stairs lead the way that their tile faces, unless nobody could step onto them so. */
static MwDirection
way_of_stairs(const MwScene *scene, const MwImageItem *image)
{
    MwPoint at = mw_cell_at(scene, (MwPointF){image->box.x + image->box.width / 2,
                                              image->box.y + image->box.height / 2});
    MwDirection faced = flip_side(MW_NORTH, image->cell);

    for (guint turns = 0; turns < 4; turns++)
        if (is_open(scene, mw_point_step(at, opposite_of((faced + turns) % 4), 1)))
            return (faced + turns) % 4;
    return faced;
}

static void
add_glyph(const Area *area, const MwSprite *sprite, MwRectF box)
{
    MwText text = sprite->glyph;

    text.font = (MwFont){text.font.family, 0, INK_BLACK, INK_WHITE, MW_HALO_WIDTH};
    text.size *= box.height / MW_ART_SIDE;
    text.at = (MwPointF){box.x + text.at.x * box.width / MW_ART_SIDE,
                         box.y + text.at.y * box.height / MW_ART_SIDE};
    mw_display_list_add_text(area->list, MW_DRAW_TILES, &text);
}

/* Floors and lawns are bare paper, and a stage draws bridges. */
static gboolean
is_blank(const MwScene *scene, MwCell cell)
{
    const MwCatalogTile *tile = scene->sprites[cell].built_in;
    const TileLook *look = &scene->looks[cell];

    return (tile->meaning == MW_MEANING_FLOOR && !look->litter && !look->covering) ||
           (scene->interior_reach && look->look == LOOK_BRIDGE) ||
           ((scene->interior_reach || scene->projected) && g_str_equal(tile->family, "grass"));
}

void
mw_tile_add(const MwScene *scene, const Area *area, const MwImageItem *image)
{
    const MwSprite *sprite = &scene->sprites[MW_CELL_INDEX(image->cell)];

    if (!scene->options.ink || (sprite->art.tileset && !sprite->built_in)) {
        mw_display_list_add_image(area->list, MW_DRAW_TILES, image);
        return;
    }

    MwInkSymbol mark = mw_ink_mark_of(sprite->built_in);

    if (!sprite->built_in) {
        add_glyph(area, sprite, image->box);
    } else if (mark != MW_INK_SYMBOLS) {
        InkFrame frame = ink_frame(area, image->box, side_vector(way_of_stairs(scene, image)));

        mw_ink_mark_add(&frame, mark);
    } else if (!is_blank(scene, MW_CELL_INDEX(image->cell))) {
        mw_ink_prop_add(area->list, sprite->built_in, image, mw_cell_pitch(scene));
    }
}
