/* Draws built-in tiles and glyphs on diamonds and hexes, painted or in ink. */
#include "../ink/ink.h"
#include "projected.h"

#define LIT_FACE ((MwColor){104, 99, 110, 255})
#define SHADED_FACE ((MwColor){72, 66, 80, 255})
#define BLOCK_TOP ((MwColor){143, 138, 146, 255})
/* As a share of the hex. */
#define HEX_BLOCK_TOP 0.86
#define DOOR_WOOD ((MwColor){186, 128, 76, 255})
#define DOOR_PLANKS 4
#define WALL_EDGE ((MwColor){46, 38, 48, 255})
/* In cells. */
#define WALL_EDGE_WIDTH 0.025
/* In pixels: how far a tile laps over its neighbours, so that no seam shows. */
#define LAP 0.75

/* A tile on its way into a list. */
typedef struct {
    const MwScene *scene;
    const TileLayer *layer;
    const Area *area;
    MwPoint at;
    MwCell cell;
    MwRectF box;
    MwPointF corners[MW_MAX_SIDES];
    int sides;
} Tile;

static void
paint(const Tile *tile, GArray *path, MwColor fill, MwColor stroke, double width)
{
    fill.a = (guint8)lround(fill.a * tile->layer->opacity);
    stroke.a = (guint8)lround(stroke.a * tile->layer->opacity);
    mw_display_list_add_path(tile->area->list, MW_DRAW_TILES,
                             &(MwPathItem){path, fill, stroke, width});
}

/* A line of the same colour closes the seams. */
static void
fill_polygon(const Tile *tile, const MwPointF *corners, int count, MwColor color)
{
    g_autoptr(GArray) path = mw_path_new();

    for (int i = 0; i < count; i++)
        mw_path_line(path, corners[i]);
    mw_path_close(path);
    paint(tile, path, color, tile->layer->opacity < 1 ? (MwColor){0} : color, 1);
}

static void
add_image(const Tile *tile, MwStance stance)
{
    MwImageItem image = mw_projection_fit(&tile->scene->projection, stance, tile->box);
    MwRectF box = image.box;
    gboolean laps = image.fit.kind && stance != MW_STANCE_LANDSCAPE && tile->layer->opacity == 1;
    double down = laps ? LAP : 0;
    double across = image.fit.kind == MW_FIT_SLANT ? down * box.width / box.height : down;
    MwPointF size = {MAX(1, round(box.width + 2 * across)), MAX(1, round(box.height + 2 * down))};

    /* All have one size, so that a pen fits each sprite once. */
    image.box = (MwRectF){floor(box.x + (box.width - size.x) / 2 + 0.5),
                          floor(box.y + (box.height - size.y) / 2 + 0.5), size.x, size.y};
    image.cell = stance >= MW_STANCE_LANDSCAPE ? tile->cell & ~(MW_CELL_FLAGS & ~MW_CELL_FLIP_X)
                                               : tile->cell & ~MW_CELL_TURN_120;
    image.opacity = tile->layer->opacity;
    mw_tile_add(tile->scene, tile->area, &image);
}

/* Returns whether a door that stands in a wall's cell has taken the wall's place. */
static gboolean
is_breached(const Tile *tile, MwPoint at)
{
    const MwStage *stage = tile->scene->stage;
    const MwLayer *doorways = stage ? stage->layers[MW_STAGE_DOORWAYS] : NULL;

    return doorways && mw_grid_get(doorways->cells, at.x, at.y) && tile->layer->source != doorways;
}

/* Returns whether the layer's tile across a side has the same meaning. */
static gboolean
is_joined(const Tile *tile, int side)
{
    const MwScene *scene = tile->scene;
    MwPoint at = mw_projection_neighbour(&scene->projection, tile->at, side);
    MwCell other = mw_grid_get(tile->layer->source->cells, at.x, at.y);
    const MwCatalogTile *beside = scene->sprites[MW_CELL_INDEX(other)].built_in;

    return beside && !is_breached(tile, at) &&
           beside->meaning == scene->sprites[MW_CELL_INDEX(tile->cell)].built_in->meaning;
}

/* Draws a line along each side where the tile's sort ends. */
static void
add_edges(const Tile *tile, MwColor color, double width)
{
    g_autoptr(GArray) path = mw_path_new();

    for (int side = 0; side < tile->sides; side++) {
        if (is_joined(tile, side))
            continue;
        mw_path_move(path, tile->corners[side]);
        mw_path_line(path, tile->corners[(side + 1) % tile->sides]);
        mw_path_close(path);
    }
    paint(tile, path, (MwColor){0}, color, width);
}

/* Draws the two faces of a block that look towards the viewer, and moves the tile to its top. */
static void
raise_block(Tile *tile, MwColor lit, MwColor shaded, gboolean outlined)
{
    double height = round(tile->box.height * WALL_HEIGHT);

    for (int side = MW_EAST; side <= MW_SOUTH; side++) {
        MwPointF from = tile->corners[side], to = tile->corners[side + 1];
        const MwPointF face[] = {{from.x, from.y - height}, from, to, {to.x, to.y - height}};
        g_autoptr(GArray) foot = mw_path_new();

        if (is_joined(tile, side))
            continue;
        fill_polygon(tile, face, G_N_ELEMENTS(face), side == MW_EAST ? shaded : lit);
        for (int i = is_joined(tile, side - 1); outlined && i < 4 - is_joined(tile, side + 1); i++)
            mw_path_line(foot, face[i]);
        paint(tile, foot, (MwColor){0}, INK_BLACK, ink_width(tile->box.height, INK_OUTLINE));
    }
    tile->box.y -= height;
    for (int i = 0; i < tile->sides; i++)
        tile->corners[i].y -= height;
}

static gboolean
is_diamond(const Tile *tile)
{
    return tile->sides == 4;
}

/* A closed door stands across the middle of its diamond, from wall to wall. */
static void
stand_door(const Tile *tile, MwColor color, MwColor edge)
{
    const MwCatalogTile *known = tile->scene->sprites[MW_CELL_INDEX(tile->cell)].built_in;
    gboolean is_leaf = g_str_has_prefix(known->name, "play-door") &&
                       !g_str_has_prefix(known->name, "play-doorway") &&
                       !g_str_has_prefix(known->name, "play-door-open");

    if (!is_diamond(tile) ||
        !(is_leaf || (known->meaning == MW_MEANING_DOOR && known->traits.blocks_sight &&
                      !mw_catalog_flag(known, "gap"))))
        return;

    /* Its art lies along x, which on the page runs down to the right. */
    int way =
        g_str_has_suffix(known->name, "-v") != ((tile->cell & MW_CELL_FLIP_DIAGONAL) != 0) ? -1 : 1;
    MwRectF box = tile->box;
    double height = round(box.height * WALL_HEIGHT);
    g_autoptr(GArray) planks = mw_path_new();

    for (int plank = 0; plank < DOOR_PLANKS; plank++) {
        for (int corner = 0; corner < 4; corner++) {
            double along = ((double)(plank + (corner == 1 || corner == 2)) / DOOR_PLANKS - 0.5) / 2;

            (corner ? mw_path_line : mw_path_move)(
                planks, (MwPointF){box.x + box.width * (0.5 + way * along),
                                   box.y + box.height * (0.5 + along) - (corner < 2 ? 0 : height)});
        }
        mw_path_close(planks);
    }
    paint(tile, planks, color, edge, ink_width(box.height, INK_DETAIL));
}

/* The pieces of a wall are drawn to join on squares, so on a hex each is a plain block. */
static void
add_hex_block(const Tile *tile)
{
    MwPointF middle = {tile->box.x + tile->box.width / 2, tile->box.y + tile->box.height / 2};
    MwPointF top[MW_MAX_SIDES];

    for (int i = 0; i < tile->sides; i++)
        top[i] = (MwPointF){middle.x + (tile->corners[i].x - middle.x) * HEX_BLOCK_TOP,
                            middle.y + (tile->corners[i].y - middle.y) * HEX_BLOCK_TOP};
    fill_polygon(tile, tile->corners, tile->sides, SHADED_FACE);
    fill_polygon(tile, top, tile->sides, BLOCK_TOP);
}

/* A prop that has nothing under it borrows the floor of a cell beside it, as on squares. */
static void
borrow_floor(const Tile *tile)
{
    const MwScene *scene = tile->scene;

    for (const TileLayer *below = scene_layer(scene, 0); below < tile->layer; below++)
        if (below->source->image || mw_grid_get(below->source->cells, tile->at.x, tile->at.y))
            return;
    for (int side = 0; side < tile->sides; side++) {
        MwPoint at = mw_projection_neighbour(&scene->projection, tile->at, side);
        Tile floor = *tile;

        floor.cell = MW_CELL_INDEX(mw_grid_get(tile->layer->source->cells, at.x, at.y));

        const MwSprite *sprite = &scene->sprites[floor.cell];

        if (sprite->built_in && scene->stances[floor.cell] == MW_STANCE_FLAT &&
            (sprite->built_in->meaning == MW_MEANING_FLOOR || sprite->ground ||
             g_str_equal(sprite->built_in->name, "grass"))) {
            add_image(&floor, MW_STANCE_FLAT);
            return;
        }
    }
}

static void
add_painted(Tile *tile, MwStance stance)
{
    const MwScene *scene = tile->scene;
    const MwCatalogTile *known = scene->sprites[MW_CELL_INDEX(tile->cell)].built_in;

    if (stance == MW_STANCE_LYING || stance == MW_STANCE_STANDING ||
        mw_meaning_is_stairs(known->meaning))
        borrow_floor(tile);
    if (stance == MW_STANCE_WALL && is_diamond(tile))
        raise_block(tile, LIT_FACE, SHADED_FACE, FALSE);
    if (stance == MW_STANCE_LANDSCAPE && is_diamond(tile))
        fill_polygon(tile, tile->corners, tile->sides,
                     scene->sprites[MW_CELL_INDEX(tile->cell)].ground->color);
    if (stance == MW_STANCE_WALL && !is_diamond(tile) && mw_catalog_flag(known, "pieces"))
        add_hex_block(tile);
    else
        add_image(tile, stance);
    stand_door(tile, DOOR_WOOD, WALL_EDGE);
    if (stance == MW_STANCE_WALL && scene->options.scale >= SMALLEST_BORDERED)
        add_edges(tile, WALL_EDGE, MAX(1, mw_cell_pitch(scene) * WALL_EDGE_WIDTH));
}

/* Walls and water are flat greys with an outline. All else is its symbol. */
static void
add_in_ink(Tile *tile, MwStance stance)
{
    const MwCatalogTile *known = tile->scene->sprites[MW_CELL_INDEX(tile->cell)].built_in;
    double pitch = mw_cell_pitch(tile->scene);
    gboolean is_wall = stance == MW_STANCE_WALL;
    gboolean is_water =
        (known->meaning == MW_MEANING_WATER || known->meaning == MW_MEANING_SHALLOWS ||
         known->meaning == MW_MEANING_DEEP_WATER) &&
        stance == MW_STANCE_FLAT && !mw_catalog_flag(known, "overlay");

    if (is_wall && is_diamond(tile))
        raise_block(tile, INK_WHITE, INK_PALE, TRUE);
    if (is_wall || is_water) {
        fill_polygon(tile, tile->corners, tile->sides, is_wall ? INK_GREY : INK_PALE);
        add_edges(tile, INK_BLACK, ink_width(pitch, is_wall ? INK_OUTLINE : INK_DETAIL));
        return;
    }
    /* A symbol cannot be cut to a hex, so it keeps within one. */
    if (stance == MW_STANCE_LANDSCAPE || (stance == MW_STANCE_FLAT && tile->sides == 6))
        stance = MW_STANCE_BADGE;
    add_image(tile, stance);
    stand_door(tile, INK_WHITE, INK_BLACK);
}

/* A glyph is there to be read, so it is never flipped or slanted. Its paper fills the cell. */
static void
add_glyph(Tile *tile)
{
    MwColor paper = tile->scene->sprites[MW_CELL_INDEX(tile->cell)].paper;
    MwRectF box = tile->box;
    /* The side of the largest square within a diamond. */
    double side = is_diamond(tile) ? box.width * box.height / (box.width + box.height)
                                   : MIN(box.width, box.height) * 0.68;

    tile->cell = MW_CELL_INDEX(tile->cell);
    if (!paper.a) {
        add_image(tile, MW_STANCE_BADGE);
        return;
    }
    side = MAX(1, round(side));
    if (!tile->scene->options.ink)
        fill_polygon(tile, tile->corners, tile->sides, paper);
    box = (MwRectF){round(box.x + (box.width - side) / 2), round(box.y + (box.height - side) / 2),
                    side, side};
    mw_tile_add(tile->scene, tile->area, &(MwImageItem){tile->cell, box, 0, tile->layer->opacity});
}

void
mw_projected_built_in_add(const MwScene *scene, const TileLayer *layer, const Area *area,
                          MwPoint at, MwCell cell, MwRectF box)
{
    Tile tile = {scene, layer, area, at, cell, box};
    MwRectF unmoved = mw_cell_box(scene, at);
    const MwCatalogTile *known = scene->sprites[MW_CELL_INDEX(cell)].built_in;
    MwStance stance = scene->stances[MW_CELL_INDEX(cell)];

    if (known && (stance == MW_STANCE_WALL || known->meaning == MW_MEANING_DOOR) &&
        is_breached(&tile, at))
        return;
    tile.sides = mw_cell_corners(scene, at, tile.corners);
    for (int i = 0; i < tile.sides; i++) {
        tile.corners[i].x += box.x - unmoved.x;
        tile.corners[i].y += box.y - unmoved.y;
    }
    if (!known)
        add_glyph(&tile);
    else
        (scene->options.ink ? add_in_ink : add_painted)(&tile, stance);
}
