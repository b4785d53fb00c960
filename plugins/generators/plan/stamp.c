#include "stamp.h"

const TileInfo tile_info[TILES] = {
    [TILE_VOID] = {"void"},
    [TILE_WALL] = {"wall"},
    [TILE_FLOOR] = {"floor"},
    [TILE_DOOR] = {"door"},
    [TILE_DOOR_OPEN] = {"doorOpen"},
    [TILE_STAIRS_UP] = {"stairsUp", PLACEMENT_CORNER, .on_floor = TRUE},
    [TILE_STAIRS_DOWN] = {"stairsDown", PLACEMENT_CORNER, .on_floor = TRUE},
    [TILE_THRONE] = {"throne", PLACEMENT_MIDDLE, 4, .on_floor = TRUE},
    [TILE_ALTAR] = {"altar", PLACEMENT_MIDDLE, 4, .on_floor = TRUE},
    [TILE_FOUNTAIN] = {"fountain", PLACEMENT_MIDDLE, 4, .on_floor = TRUE},
    [TILE_PILLAR] = {"pillar", PLACEMENT_ROWS, 16, .on_floor = TRUE},
    [TILE_LAVA] = {"lava", PLACEMENT_POOL, 40},
    [TILE_DEEP_WATER] = {"deepWater", PLACEMENT_POOL, 36},
    [TILE_WATER] = {"water", PLACEMENT_POOL, 44},
    [TILE_BRIDGE] = {"bridge", PLACEMENT_SPAN, 8},
    [TILE_TREE] = {"tree", PLACEMENT_SCATTER, 22, .on_floor = TRUE},
    [TILE_BAR] = {"bar", PLACEMENT_WALLS, 14, .on_floor = TRUE},
    [TILE_SHOP] = {"shop", PLACEMENT_WALLS, 8, .on_floor = TRUE},
    [TILE_TABLE] = {"table", PLACEMENT_ROWS, 18, .on_floor = TRUE},
    [TILE_CAGE] = {"cage", PLACEMENT_WALLS, 18, .on_floor = TRUE},
    [TILE_GRAVE] = {"grave", PLACEMENT_ROWS, 22, .on_floor = TRUE},
    [TILE_TREASURE] = {"treasure", PLACEMENT_WALLS, 20, .on_floor = TRUE},
    [TILE_TRAP] = {"trap", PLACEMENT_SCATTER, 22, .on_floor = TRUE},
    [TILE_BLOOD] = {"blood", PLACEMENT_SCATTER, 22, .on_floor = TRUE},
    [TILE_GRASS] = {"grass", PLACEMENT_PATCH, 55, .on_floor = TRUE},
    [TILE_FLOOR_ALT] = {"floorAlt", PLACEMENT_PATCH, 45},
};

guint32 walkable_tiles;

void
tiles_read_traits(void)
{
    static gsize done;

    if (!g_once_init_enter(&done))
        return;
    for (Tile tile = TILE_WALL; tile < TILES; tile++)
        if (mw_catalog_find(tile_info[tile].name)->traits.walkable)
            walkable_tiles |= 1U << tile;
    g_once_init_leave(&done, TRUE);
}

Stamp *
stamp_new(int width, int height)
{
    Stamp *stamp = g_malloc0(sizeof(Stamp) + sizeof(Spot) * width * height);

    stamp->width = width;
    stamp->height = height;
    return stamp;
}

void
stamp_mirror(Stamp **stamp, gboolean across, gboolean down, gboolean diagonal)
{
    g_autofree Stamp *old = *stamp;

    *stamp = diagonal ? stamp_new(old->height, old->width) : stamp_new(old->width, old->height);
    MW_FOR_CELLS (at, stamp_area(old)) {
        int x = across ? old->width - 1 - at.x : at.x;
        int y = down ? old->height - 1 - at.y : at.y;

        *stamp_spot(*stamp, diagonal ? (MwPoint){y, x} : (MwPoint){x, y}) = *stamp_spot(old, at);
    }
}

int
stamp_count(const Stamp *stamp, Tile tile)
{
    int count = 0;

    MW_FOR_CELLS (at, stamp_inside(stamp))
        count += stamp_spot(stamp, at)->tile == tile;
    return count;
}

int
stamp_count_floor(const Stamp *stamp)
{
    return (stamp->width - 2) * (stamp->height - 2) - stamp_count(stamp, TILE_VOID) -
           stamp_count(stamp, TILE_WALL);
}

gboolean
stamp_touches_void(const Stamp *stamp, MwPoint at)
{
    MW_FOR_CELLS (near, cells_around(at))
        if (stamp_tile(stamp, near) == TILE_VOID)
            return TRUE;
    return FALSE;
}

int
stamp_count_walkable_sides(const Stamp *stamp, MwPoint at)
{
    int count = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        count += tile_is_walkable(stamp_tile(stamp, mw_point_step(at, side, 1)));
    return count;
}

gboolean
stamp_takes_door(const Stamp *stamp, const Preset *preset, MwPoint at, MwDirection *side)
{
    if (stamp_tile(stamp, at) != TILE_WALL || mw_rect_contains(stamp_inside(stamp), at))
        return FALSE;
    *side = at.y == 0 ? MW_NORTH : at.x == 0 ? MW_WEST : MW_EAST;
    if (at.y == stamp->height - 1)
        *side = MW_SOUTH;
    return tile_is_inside(stamp_tile(stamp, mw_point_step(at, *side, -1))) &&
           (!preset->passage || stamp_spot(stamp, at)->marks & MARK_DOORWAY);
}

int
stamp_count_doorways(const Stamp *stamp, const Preset *preset)
{
    MwPoint last[4] = {{-2, -2}, {-2, -2}, {-2, -2}, {-2, -2}};
    MwDirection side;
    int count = 0;

    MW_FOR_CELLS (at, stamp_area(stamp)) {
        if (stamp_takes_door(stamp, preset, at, &side) && mw_steps_between(at, last[side]) > 1) {
            last[side] = at;
            count++;
        }
    }
    return count;
}

void
stamp_wall_in(Stamp *stamp)
{
    MW_FOR_CELLS (at, stamp_inside(stamp)) {
        if (!tile_is_inside(stamp_tile(stamp, at)))
            continue;
        MW_FOR_CELLS (near, cells_around(at))
            if (stamp_tile(stamp, near) == TILE_VOID)
                stamp_spot(stamp, near)->tile = TILE_WALL;
    }
}

gboolean
stamp_has_mark(const Stamp *stamp, Mark mark)
{
    MW_FOR_CELLS (at, stamp_area(stamp))
        if (stamp_spot(stamp, at)->marks & mark)
            return TRUE;
    return FALSE;
}
