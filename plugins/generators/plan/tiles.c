#include "tiles.h"

const TileInfo tile_info[TILES + 1] = {
    [TILE_VOID] = {"void"},
    [TILE_WALL] = {"wall"},
    [TILE_FLOOR] = {"floor"},
    [TILE_DOOR] = {"door"},
    [TILE_DOOR_OPEN] = {"doorOpen"},
    [TILE_STAIRS_UP] = {"stairsUp", PLACEMENT_WALLS, 0, {"stairs-up"}},
    [TILE_STAIRS_DOWN] = {"stairsDown", PLACEMENT_WALLS, 0, {"stairs-down"}},
    [TILE_THRONE] = {"throne", PLACEMENT_MIDDLE, 4, {"throne"}},
    [TILE_ALTAR] = {"altar", PLACEMENT_MIDDLE, 4, {"altar", "high-altar"}},
    [TILE_FOUNTAIN] = {"fountain", PLACEMENT_MIDDLE, 4, {"basin", "great-fountain"}},
    [TILE_PILLAR] = {"pillar", PLACEMENT_ROWS, 16, {"pillar", "broken-pillar"}},
    [TILE_LAVA] = {"lava", PLACEMENT_POOL, 40, {"lava"}},
    [TILE_DEEP_WATER] = {"deepWater", PLACEMENT_POOL, 36, {"deep-water"}},
    [TILE_WATER] = {"water", PLACEMENT_POOL, 44, {"shallows"}},
    [TILE_BRIDGE] = {"bridge", PLACEMENT_SPAN, 8, {"planks"}},
    [TILE_TREE] = {"tree", PLACEMENT_SCATTER, 22},
    [TILE_BAR] = {"bar", PLACEMENT_WALLS, 14},
    [TILE_SHOP] = {"shop", PLACEMENT_WALLS, 8, {"counter-till"}},
    [TILE_TABLE] = {"table",
                    PLACEMENT_ROWS,
                    18,
                    {"table", "round-table", "dining-table", "long-table", "worktable", "map-table",
                     "alchemy-table"}},
    [TILE_CAGE] = {"cage", PLACEMENT_WALLS, 18, {"cage"}},
    [TILE_GRAVE] = {"grave", PLACEMENT_ROWS, 22, {NULL, "sarcophagus", "coffin", "tomb"}},
    [TILE_TREASURE] = {"treasure", PLACEMENT_WALLS, 20, {"chest", "hoard"}},
    [TILE_TRAP] = {"trap", PLACEMENT_SCATTER, 22},
    [TILE_BLOOD] = {"blood", PLACEMENT_SCATTER, 22, {"stain"}},
    [TILE_GRASS] = {"grass", PLACEMENT_PATCH, 55, {"moss"}},
    [TILE_FLOOR_ALT] = {"floorAlt", PLACEMENT_PATCH, 45, {"marble-1"}},
};

/* The Tile that each catalog tile is a piece of, by MwPlanTile; 0 for none. */
static guint8 tiles_by_id[MW_PLAN_TILE_ID + 1];

static void
count_as(const MwProp *prop, Tile tile)
{
    for (int i = 0; prop && i < prop->width * prop->depth; i++)
        tiles_by_id[mw_plan_tile(prop->pieces[i], MW_NORTH)] = tile;
}

static gpointer
make_palettes(gpointer unused G_GNUC_UNUSED)
{
    static Palette palettes[2];

    for (int i = 0; i < 2; i++)
        palettes[i] =
            (Palette){{LIQUIDS | PATCHES | 1U << TILE_BRIDGE, PATCHES, 0, TILE_BRIDGE}, i};
    for (Tile tile = TILE_WALL; tile < TILES; tile++) {
        const TileInfo *info = &tile_info[tile];
        const MwProp *glyph = mw_prop_of_tile(mw_catalog_find(info->name));

        palettes[0].props[tile] = glyph;
        palettes[1].props[tile] = info->props[0] ? mw_prop_find(info->props[0]) : glyph;
        count_as(glyph, tile);
        for (guint i = 0; i < G_N_ELEMENTS(info->props); i++)
            count_as(info->props[i] ? mw_prop_find(info->props[i]) : NULL, tile);
        for (int i = 0; i < 2; i++)
            palettes[i].legend.blocking |= (guint32)palettes[i].props[tile]->blocks << tile;
    }
    return palettes;
}

const Palette *
palette_get(gboolean is_interior)
{
    static GOnce once = G_ONCE_INIT;

    return (const Palette *)g_once(&once, make_palettes, NULL) + is_interior;
}

static Tile
tile_of(MwPlanTile piece, Tile otherwise)
{
    return tiles_by_id[piece & MW_PLAN_TILE_ID] ? tiles_by_id[piece & MW_PLAN_TILE_ID] : otherwise;
}

Tile
tile_of_prop(const MwProp *prop)
{
    return tile_of(mw_plan_tile(prop->pieces[0], MW_NORTH), TILE_OTHER);
}

Tile
tile_at(const MwFloorPlan *plan, MwPoint at)
{
    if (mw_plan_use(plan, at) < MW_USE_DOOR)
        return TILE_WALL;

    const MwPlanCell *cell = mw_plan_cell(plan, at);

    if (cell->prop)
        return tile_of(cell->prop, TILE_OTHER);
    return tile_of(cell->covering,
                   tile_of(cell->ground, cell->marks & MW_MARK_BLOCKED ? TILE_OTHER : TILE_FLOOR));
}

int
room_count(const MwPlanRoom *room, guint32 tiles)
{
    int count = 0;

    for (guint i = 0; i < room->props->len; i++)
        count += tiles >> tile_of_prop(room_prop(room, i)->prop) & 1;
    return count;
}

int
count_open_sides(const MwFloorPlan *plan, MwPoint at)
{
    int count = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        count += cell_is_open(plan, mw_point_step(at, side, 1));
    return count;
}

/* A prop has its back to a wall beside it, or else faces the way in. */
void
room_put(MwFloorPlan *plan, const Palette *palette, Tile tile, MwPoint at)
{
    const MwProp *prop = palette->props[tile];
    MwDirection back = mw_plan_room_at(plan, at)->heading;

    for (int i = 0; i < 4 && tile_at(plan, mw_point_step(at, back, 1)) != TILE_WALL; i++)
        back = (back + 1) % 4;
    for (int i = 0;
         i < 4 && tile_is_stairs(tile) && !cell_is_open(plan, mw_point_step(at, back, -1)); i++)
        back = (back + 1) % 4;
    if (!tile_info[tile].props[0] || tile_info[tile].placement >= PLACEMENT_PATCH)
        back = MW_NORTH;
    (tile_is_stairs(tile) ? mw_plan_put_stairs : mw_plan_put_prop)(plan, prop, at, back);
    if (tile_is_ground(tile) && !prop->covering) {
        mw_plan_cell(plan, at)->ground = mw_plan_cell(plan, at)->prop;
        mw_plan_cell(plan, at)->prop = 0;
    }
}

void
room_take(MwFloorPlan *plan, MwPlanRoom *room, guint index)
{
    const MwPlanProp *placed = room_prop(room, index);

    MW_FOR_CELLS (at, placed->cells) {
        MwPlanCell *cell = mw_plan_cell(plan, at);

        *(placed->prop->covering ? &cell->covering : cell->prop ? &cell->prop : &cell->ground) = 0;
        if (!placed->prop->covering || placed->prop->blocks)
            cell->marks &= ~MW_MARK_BLOCKED;
        /* It was a bridge. */
        if (cell->covering && !mw_plan_tile_entry(cell->covering)->traits.walkable)
            cell->marks |= MW_MARK_BLOCKED;
    }
    g_array_remove_index(room->props, index);
}
