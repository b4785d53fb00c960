/* Draws an area of a floor plan or a battle map in ink. */
#include "plan.h"

#include <mapwright/ink.h>

gboolean
mw_scene_has_floors(const MwScene *scene)
{
    return scene->interior_reach > 0;
}

void
mw_ink_interior_add(const MwScene *scene, const Area *area)
{
    g_auto(Interior) interior = mw_interior_of(scene, area);

    if (scene->has_terrain)
        mw_ink_terrain_add(&interior);
    if (interior.detailed)
        mw_ink_shadows_add(&interior);
    mw_low_tiles_add(&interior);
    mw_ink_water_add(&interior);
    if (scene->has_outdoors)
        mw_ink_decks_add(&interior);
    if (area->has_grid)
        mw_ink_grid_add(&interior);
    mw_ink_hazards_add(&interior);
 mw_ink_bridges_add(&interior);
    if (interior.detailed)
        mw_ink_grit_add(&interior);
    mw_brush_cover_margin(&interior);
    mw_ink_walls_add(&interior);
    mw_high_tiles_add(&interior);
    if (scene->has_outdoors) {
        mw_ink_canopy_add(&interior);
        mw_brush_cover_margin(&interior);
    }
    mw_ink_fittings_add(&interior);
}
