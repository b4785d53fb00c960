/* Opens a way on a map that marks collisions, in that map's own habit and with its own art. */
#include "repair.h"

#include <mapwright/scenery.h>

/* How far round a cell the look of open ground is sought, at first and at most. */
#define NEAREST 2
#define FARTHEST 64

static gboolean
is_open_ground(const Repair *repair, MwPoint at)
{
    return cell_is(repair, at, IS_FOOTING) && !mw_grid_get(repair->changed, at.x, at.y);
}

void
collisions_survey(Repair *repair)
{
    repair->collisions = mw_map_collisions(repair->map);

    g_autoptr(MwWalkMap) walk = repair->collisions ? mw_walk_map_new(repair->map, NULL) : NULL;

    if (!walk)
        return;

    g_autoptr(MwGrid) scenery = mw_walk_find_scenery(walk);
    g_auto(MwGridIter) it = mw_grid_iter(walk->cells);

    repair->has_fences = walk->flat->features->len > 0;
    if (walk->is_picture)
        MW_FOR_CELLS (at, walk->extent)
            if (cell_is(repair, at, IS_VOID))
                mw_grid_set(repair->cells, at.x, at.y, IS(NONE));
    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        const MwTile *tile = mw_map_tile(walk->flat, it.cell);

        if (mw_grid_get(scenery, at.x, at.y))
            mw_grid_set(repair->cells, at.x, at.y, IS(NONE));
        else if (mw_flat_tile_is_unmarked(tile))
            mw_grid_set(repair->cells, at.x, at.y, IS(GROUND) | IS_FOOTING);
        else if (tile->meaning == MW_MEANING_WALL && mw_collisions_block(repair->collisions, at))
            mw_grid_set(repair->cells, at.x, at.y, IS(WALL) | IS_BLOCKING);
    }
}

/* Returns the tile, or 0 for none, that a layer mostly has on the open ground near a cell. The
 * cell's `own` comes first if it is among them. */
static MwCell
choose_open_tile(const Repair *repair, const MwLayer *layer, MwPoint at, MwCell own)
{
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    MwCell best = 0;
    guint most = 0;

    for (int reach = NEAREST; !most && reach <= FARTHEST; reach *= 2) {
        MwRect around = mw_rect_grow((MwRect){at.x, at.y, 1, 1}, reach);

        MW_FOR_CELLS (near, around) {
            MwCell cell = mw_grid_get(layer->cells, near.x, near.y);
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, GUINT_TO_POINTER(cell))) + 1;

            if (!is_open_ground(repair, near) ||
                (cell && mw_collisions_tile(repair->collisions, cell)))
                continue;
            if (cell == own)
                return own;
            g_hash_table_insert(uses, GUINT_TO_POINTER(cell), GUINT_TO_POINTER(count));
            if (count > most) {
                most = count;
                best = cell;
            }
        }
    }
    return best;
}

static gboolean
has_tile_under(const MwMap *map, guint index, MwPoint at)
{
    while (index-- > 0)
        if (mw_grid_get(((const MwLayer *)map->layers->pdata[index])->cells, at.x, at.y))
            return TRUE;
    return FALSE;
}

/* The lowest tile is not simply erased, unless it blocks. */
static void
replace_tile(const Repair *repair, guint index, MwPoint at)
{
    const MwLayer *layer = repair->map->layers->pdata[index];
    MwCell own = mw_grid_get(layer->cells, at.x, at.y);
    MwCell other = choose_open_tile(repair, layer, at, own);

    if (other || has_tile_under(repair->map, index, at) ||
        mw_collisions_tile(repair->collisions, own))
        mw_grid_set(layer->cells, at.x, at.y, other);
}

static gboolean
marks_cell(const Repair *repair, MwCell tile, MwPoint from, MwPoint at, guint marks)
{
    const GArray *all = tile ? mw_collisions_tile(repair->collisions, tile) : NULL;
    MwPoint own = mw_projection_to_axial(&repair->projection, from);
    MwPoint other = mw_projection_to_axial(&repair->projection, at);

    for (guint i = 0; all && i < all->len; i++) {
        MwTileMark mark = g_array_index(all, MwTileMark, i);

        if (mark.marks & marks && own.x + mark.offset.x == other.x &&
            own.y + mark.offset.y == other.y)
            return TRUE;
    }
    return FALSE;
}

/* Replaces the tiles that give a cell any of those marks. A large one may stand on another. */
static void
replace_marking_tiles(Repair *repair, MwPoint at, guint marks)
{
    MwRect around = mw_rect_grow((MwRect){at.x, at.y, 1, 1}, repair->collisions->reach);

    for (guint i = 0; i < repair->map->layers->len; i++) {
        const MwLayer *layer = repair->map->layers->pdata[i];

        if (!mw_grid_count(layer->cells) ||
            mw_collisions_layer(repair->collisions, layer) != MW_COLLIDES_BY_TILE)
            continue;
        MW_FOR_CELLS (from, around)
            if (marks_cell(repair, mw_grid_get(layer->cells, from.x, from.y), from, at, marks))
                replace_tile(repair, i, from);
    }
}

/* A marker or a shape is only half of a wall: the other is its picture. */
static void
replace_art(Repair *repair, MwPoint at)
{
    for (guint i = 0; i < repair->map->layers->len; i++) {
        const MwLayer *layer = repair->map->layers->pdata[i];
        MwCell cell = mw_grid_get(layer->cells, at.x, at.y);

        if (cell && mw_layer_is_shown(layer) && !mw_map_cell_meaning(repair->map, layer, cell) &&
            mw_collisions_layer(repair->collisions, layer) == MW_COLLIDES_BY_TILE)
            replace_tile(repair, i, at);
    }
}

static void
erase_markers(Repair *repair, MwPoint at)
{
    for (guint i = 0; i < repair->map->layers->len; i++) {
        const MwLayer *layer = repair->map->layers->pdata[i];

        if (mw_grid_get(layer->cells, at.x, at.y) &&
            mw_collisions_layer(repair->collisions, layer) == MW_COLLIDES_ALWAYS)
            mw_grid_set(layer->cells, at.x, at.y,
                        layer->meaning ? 0 : repair->collisions->open_tile);
    }
}

void
collisions_open_cell(Repair *repair, MwPoint at)
{
    MwCollisions *collisions = repair->collisions;

    erase_markers(repair, at);
    if (mw_grid_get(collisions->object_cells, at.x, at.y))
        mw_collisions_cut_cell(collisions, repair->map, at);
    replace_marking_tiles(repair, at, MW_COLLISION_BLOCKED);
    replace_art(repair, at);
    mw_grid_set(collisions->cells, at.x, at.y, 0);
    /* A shape that was wider than the cell may now be a fence beside it. */
    repair->has_fences = TRUE;
}

gboolean
collisions_open_fence(Repair *repair, MwPoint at, int side)
{
    JsonObject *barrier = mw_walk_barrier(repair->walk, at, side);

    if (!g_ptr_array_find(repair->walk->flat->features, barrier, NULL))
        return FALSE;
    mw_collisions_cut_fence(repair->collisions, repair->map, at, side);
    replace_marking_tiles(repair, at, 1U << side);
    replace_marking_tiles(repair, mw_point_step(at, side, 1), 1U << (side + 2) % 4);
    return TRUE;
}
