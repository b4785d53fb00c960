/* What a map need not say of itself: whether it lies in the open air, and where the way in is. */
#include "setting.h"

#include <mapwright/validate.h>
#include <mapwright/walking.h>

static const MwGrid *
cells_of(const MwMap *flat)
{
    return ((const MwLayer *)flat->layers->pdata[0])->cells;
}

static gboolean
borders_void(const MwGrid *cells, MwPoint at)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);

        if (!mw_grid_get(cells, next.x, next.y))
            return TRUE;
    }
    return FALSE;
}

gboolean
mw_flat_has_meanings(const MwMap *flat)
{
    for (guint i = 1; i < flat->palette->len; i++)
        if (mw_map_tile(flat, i)->meaning != MW_MEANING_NONE)
            return TRUE;
    return FALSE;
}

/* Open air is where grass and trees outnumber floors, or where they grow at all and the map ends
 * mostly in nature, not in masonry. */
gboolean
mw_flat_seems_open_air(const MwMap *flat)
{
    g_auto(MwGridIter) it = mw_grid_iter(cells_of(flat));
    gssize green = 0;
    gssize floors = 0;
    gssize natural_edge = 0;

    while (mw_grid_next(&it)) {
        MwMeaning meaning = mw_map_tile(flat, it.cell)->meaning;
        gboolean grows = meaning == MW_MEANING_GROUND || meaning == MW_MEANING_TREE;
        gboolean sea = meaning == MW_MEANING_WATER || meaning == MW_MEANING_DEEP_WATER;

        green += grows;
        floors += meaning == MW_MEANING_FLOOR;
        if (meaning && borders_void(cells_of(flat), (MwPoint){it.x, it.y}))
            natural_edge += grows || sea ? 1 : -1;
    }
    return green > floors || (green > 0 && natural_edge > 0);
}

static MwSetting
guess_setting(const MwMap *flat)
{
    return !mw_flat_has_meanings(flat) || mw_flat_seems_open_air(flat) ? MW_SETTING_OPEN_AIR
                                                                       : MW_SETTING_INDOOR;
}

MwSetting
mw_walk_setting(const MwWalkMap *walk)
{
    return walk->map->setting ? walk->map->setting : guess_setting(walk->flat);
}

MwSetting
mw_map_guess_setting(const MwMap *map)
{
    if (map->setting != MW_SETTING_UNKNOWN)
        return map->setting;

    g_autoptr(MwMap) flat = mw_map_flatten(map, MW_FLATTEN_MEANINGS);

    return guess_setting(flat);
}

/* How likely a cell is to be the way in; 0 if it cannot be. */
static int
rate_entrance(const MwWalkMap *walk, MwPoint at, MwMeaning meaning)
{
    if (meaning == MW_MEANING_DOOR && mw_walk_borders_void(walk, at))
        return mw_feature_is_secret(mw_walk_door(walk, at)) ? 2 : 4;
    return meaning == MW_MEANING_STAIRS_UP ? 3 : meaning == MW_MEANING_STAIRS_DOWN;
}

gboolean
mw_walk_find_entrance(const MwWalkMap *walk, MwPoint *entrance)
{
    int best = 0;

    *entrance = walk->map->start;
    if (walk->map->has_start && mw_walk_is_open(walk, *entrance))
        return TRUE;
    if (mw_walk_setting(walk) == MW_SETTING_OPEN_AIR)
        return FALSE;

    g_auto(MwGridIter) it = mw_grid_iter(walk->cells);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        int rating = rate_entrance(walk, at, mw_map_tile(walk->flat, it.cell)->meaning);

        if (rating > best && mw_walk_is_open(walk, at)) {
            *entrance = at;
            best = rating;
        }
    }
    return best > 0;
}
