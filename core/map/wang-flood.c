/* Finds what the terrain brush's fill covers. */
#include "wang-index.h"

typedef struct {
    const MwWangSet *set;
    const MwWangLayer *layer;
    MwProjection projection;
    MwGrid *stroke;
    gint64 taken;
    /* The colour that is replaced; or -1, and the tile. */
    int color, tile;
} Flood;

/* Returns a bit for each slot in which a cell has the colour. */
static MwCell
slots_of_color(const Flood *flood, MwWangTile tile)
{
    MwCell slots = 0;
    MwWangId id;

    if (mw_wang_tile_id(flood->set, tile, &id))
        WANG_FOR_SLOTS (slot, flood->set->slots)
            slots |= (MwCell)(mw_wang_id_color(id, slot) == flood->color) << slot;
    return slots;
}

/* Returns whether one of `slots` lies on a side beyond which the flood has come. */
static gboolean
is_joined(const Flood *flood, MwPoint at, MwCell slots)
{
    static const MwCell sides[] = {0x83, 0x0e, 0x38, 0xe0};

    for (int side = 0; side < 4; side++) {
        MwPoint next = mw_projection_neighbour(&flood->projection, at, side);

        if (slots & sides[side] && mw_grid_get(flood->stroke, next.x, next.y))
            return TRUE;
    }
    return FALSE;
}

static gboolean
take_cell(MwPoint at, int distance, gpointer user)
{
    Flood *flood = user;
    const MwWangLayer *layer = flood->layer;

    if (!mw_rect_contains(layer->bounds, at) || mw_grid_get(flood->stroke, at.x, at.y) ||
        flood->taken > layer->limit)
        return FALSE;

    MwWangTile tile = layer->read(at, layer->user);
    MwCell slots = flood->color < 0 ? MW_WANG_WHOLE_CELL : slots_of_color(flood, tile);

    if (flood->color < 0 ? tile.tile != flood->tile : distance && !is_joined(flood, at, slots))
        return FALSE;
    mw_grid_set(flood->stroke, at.x, at.y, slots | MW_WANG_YIELDS);
    flood->taken++;
    return TRUE;
}

MwGrid *
mw_wang_flood(const MwWangSet *set, const MwWangLayer *layer, MwPoint start)
{
    MwWangTile tile = layer->read(start, layer->user);
    Flood flood = {set, layer, wang_projection(layer->projection), mw_grid_new(), 0, -1, tile.tile};
    MwWangId id;

    if (mw_wang_tile_id(set, tile, &id))
        flood.color = mw_wang_main_color(set, id);
    mw_projection_flood(&flood.projection, start, take_cell, &flood);
    return flood.stroke;
}
