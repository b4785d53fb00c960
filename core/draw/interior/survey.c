/* Finds what each cell of the window is, and lends floors to those that have none. */
#include "core/map/pieces.h"
#include "interior.h"

#define BIT(n) (1U << (n))

static InteriorCell *
cell_at(Interior *interior, MwPoint at)
{
    return &interior->cells[interior_index(interior, at)];
}

static CellKind
kind_of(Look look)
{
    if (look == LOOK_PARTITION)
        return CELL_PARTITION;
    return look == LOOK_DOOR ? CELL_DOOR : look == LOOK_GAP ? CELL_FLOOR : CELL_WALL;
}

static void
take_structure(InteriorCell *cell, const MwSprite *sprite, MwCell tile, Look look, guint layers)
{
    guint arms = 0;

    if (look == LOOK_PARTITION || look == LOOK_WINDOW)
        mw_family_of((MwPiece){sprite->built_in->name, tile & MW_CELL_FLAGS}, &arms);
    *cell = (InteriorCell){
        .low_layers = layers, .kind = kind_of(look), .look = look, .arms = arms, .replaced = TRUE};
}

static OutdoorTiles
with_part(OutdoorTiles tiles, MwCell tile, OutdoorPart part, guint layers)
{
    if (part == PART_TERRAIN)
        return (OutdoorTiles){tile, .buried_layers = layers};
    if (part == PART_DECK)
        tiles.deck = tile;
    if (part == PART_CROWN)
        tiles.crown = tile;
    return tiles;
}

/* Takes in the tile of the next higher layer, which makes so many `layers`. */
static void
take_tile(const MwScene *scene, InteriorCell *cell, MwCell tile, MwMeaning meaning, guint layers)
{
    const MwSprite *sprite = &scene->sprites[MW_CELL_INDEX(tile)];
    const TileLook *look = &scene->looks[MW_CELL_INDEX(tile)];
    gboolean outdoors =
        meaning == MW_MEANING_GROUND || sprite->ground || look->part == PART_TERRAIN;
    OutdoorTiles parts = with_part(cell->outdoor, tile, look->part, layers);

    if (look->look && look->look <= LOOK_GAP) {
        take_structure(cell, sprite, tile, look->look, layers);
    } else if (look->look == LOOK_BRIDGE) {
        cell->bridge = TRUE;
    } else if (look->look && cell->kind != CELL_DOOR) {
        *cell = (InteriorCell){cell->floor, .low_layers = layers, .pool = look->look,
                               .kind = cell->kind == CELL_OUTDOORS ? CELL_OUTDOORS : CELL_FLOOR,
                               .replaced = TRUE};
    } else if (look->covering) {
        cell->littered = TRUE;
        cell->low_layers = cell->replaced ? cell->low_layers : layers;
    } else if (look->litter) {
        cell->littered = TRUE;
    } else if (look->part ? look->part == PART_TERRAIN : outdoors || meaning == MW_MEANING_FLOOR) {
        *cell = (InteriorCell){tile, .low_layers = layers,
                               .kind = outdoors ? CELL_OUTDOORS : CELL_FLOOR};
    } else if (sprite->built_in) {
        cell->furniture = tile;
    }
    cell->outdoor = parts;
    if (look->light_radius)
        cell->lamp = tile;
    if (cell->kind == CELL_VOID)
        cell->kind = CELL_FLOOR;
}

static void
read_layer(Interior *interior, guint index)
{
    const MwScene *scene = interior->scene;
    const TileLayer *layer = &g_array_index(scene->layers, TileLayer, index);
    MwRect window = interior->window;
    MwRect inside = mw_rect_intersect(window, scene->extent);
    g_autofree MwCell *row = g_new(MwCell, inside.width);
    g_autofree MwCell *covered = g_new(MwCell, inside.width);

    for (int y = inside.y; y < inside.y + inside.height; y++) {
        InteriorCell *cell = cell_at(interior, (MwPoint){inside.x, y});

        mw_grid_read_row(layer->source->cells, inside.x, y, inside.width, row);
        mw_grid_read_row(layer->covered, inside.x, y, inside.width, covered);
        for (int i = 0; i < inside.width; i++, cell++) {
            if (row[i] && !covered[i] && layer->opacity == 1)
                take_tile(scene, cell, row[i], mw_map_tile(scene->map, row[i])->meaning, index + 1);
            else if (row[i] && cell->kind == CELL_VOID)
                cell->kind = CELL_FLOOR;
        }
    }
}

static gboolean
is_beside(const Interior *interior, MwPoint at, guint sides, Look look)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (sides & BIT(side) && interior_beside(interior, at, side)->look == look)
            return TRUE;
    return FALSE;
}

static void
settle_wall(const Interior *interior, MwPoint at, InteriorCell *cell)
{
    const guint both = BIT(CELL_FLOOR) | BIT(CELL_OUTDOORS);
    /* In ink, thin black walls would not go with the hatched ones that they join. */
    gboolean has_houses = !interior->scene->options.ink || interior->scene->has_terrain;

    if (cell->look == LOOK_WINDOW && is_beside(interior, at, cell->arms, LOOK_PARTITION))
        cell->kind = CELL_PARTITION;
    /* A tower's wall fills its cells, and so does a window in it. */
    else if (cell->look == LOOK_WINDOW && interior->scene->has_terrain &&
             (is_beside(interior, at, 15, LOOK_ROUND_WALL) ||
              is_beside(interior, at, 15, LOOK_SLANT_WALL)))
        cell->kind = CELL_WALL;
    else if (has_houses &&
             (cell->look == LOOK_WALL || cell->look == LOOK_WINDOW || cell->look == LOOK_DOOR) &&
             (kinds_around(interior, at) & both) == both)
        cell->kind = cell->look == LOOK_DOOR ? CELL_HOUSE_DOOR : CELL_HOUSE_WALL;
}

static Look
own_pool(const InteriorCell *cell)
{
    return cell->replaced && cell->kind != CELL_DOOR ? cell->pool : LOOK_NONE;
}

/* A pool runs on under a door, and under a bridge that has taken the place of its tile. */
static Look
pool_beneath(const Interior *interior, MwPoint at)
{
    gboolean is_bridge = interior_cell(interior, at)->bridge;
    Look pool = LOOK_NONE;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        const InteriorCell *next = interior_beside(interior, at, side);
        const InteriorCell *other = interior_beside(interior, at, opposite_of(side));

        if (own_pool(other) || (is_bridge && (other->bridge || other->kind <= CELL_WALL)))
            pool = MAX(pool, own_pool(next));
    }
    return pool;
}

/* Returns the nearest floor of a kind that is a cell's own, up to two cells away; or 0. */
static MwCell
find_floor(const Interior *interior, MwPoint at, CellKind kind, int reach)
{
    for (int i = 0; i < 4 * (reach + 1); i++) {
        MwDirection side = i % 4;
        MwPoint place = i / 4 == 1 ? across_corner(at, side) : mw_point_step(at, side, 1 + i / 8);
        const InteriorCell *other = interior_cell(interior, place);

        if (other->floor && !other->borrowed && other->kind == kind)
            return other->floor;
    }
    return 0;
}

static MwCell
floor_to_borrow(const Interior *interior, MwPoint at, const InteriorCell *cell)
{
    if (cell->kind >= CELL_HOUSE_WALL)
        return find_floor(interior, at, CELL_OUTDOORS, 1);
    if (cell->kind == CELL_WALL && (cell->look == LOOK_WALL || cell->look == LOOK_WINDOW) &&
        !is_beside(interior, at, 15, LOOK_ROUND_WALL))
        return 0;
    if (!cell->replaced && !cell->furniture && !cell->littered && !cell->bridge)
        return 0;

    int reach = cell->kind == CELL_WALL ? 1 : 2;
    int lead = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST && !cell->look; side++) {
        const InteriorCell *next = interior_beside(interior, at, side);

        if (next->floor && !next->borrowed)
            lead += next->kind == CELL_OUTDOORS ? 1 : -1;
    }

    /* A tree beside a path stands on the grass. */
    MwCell floor = lead > 0 ? 0 : find_floor(interior, at, CELL_FLOOR, reach);

    return floor ? floor : find_floor(interior, at, CELL_OUTDOORS, reach);
}

/* Ink draws walls where they meet a floor. So on a map that has none, the paper is the floor. */
static gboolean
is_paper_floor(const MwScene *scene)
{
    if (!scene->options.ink || scene->has_terrain || (scene->stage && scene->stage->known))
        return FALSE;
    for (MwCell cell = 1; cell < scene->map->palette->len; cell++) {
        const MwCatalogTile *tile = scene->sprites[cell].built_in;

        if (scene->sprites[cell].used &&
            (!tile || tile->meaning == MW_MEANING_FLOOR || tile->meaning == MW_MEANING_GROUND))
            return FALSE;
    }
    return TRUE;
}

void
mw_interior_survey(Interior *interior)
{
    const MwScene *scene = interior->scene;
    MwRect window = interior->window;

    interior->cells = g_new0(InteriorCell, (gsize)window.width * window.height);
    for (guint i = 0; i < MIN(scene->own_layers, G_MAXUINT16); i++)
        read_layer(interior, i);
    if (is_paper_floor(scene))
        MW_FOR_CELLS (at, window)
            if (cell_at(interior, at)->kind == CELL_VOID)
                cell_at(interior, at)->kind = CELL_FLOOR;
    /* A wall or a floor at the map's edge runs on beyond it. */
    MW_FOR_CELLS (at, window) {
        if (mw_rect_contains(scene->extent, at))
            continue;
        *cell_at(interior, at) = *cell_at(interior, mw_rect_clamp(scene->extent, at));
        cell_at(interior, at)->outdoor.crown = 0;
    }
    MW_FOR_CELLS (at, window) {
        InteriorCell *cell = cell_at(interior, at);

        if (cell->look)
            settle_wall(interior, at, cell);
        if ((cell->bridge || cell->kind == CELL_DOOR) && !cell->pool)
            cell->pool = pool_beneath(interior, at);
        if (cell->kind != CELL_VOID && !cell->floor) {
            cell->floor = floor_to_borrow(interior, at, cell);
            cell->borrowed = cell->floor != 0;
        }
    }
}
