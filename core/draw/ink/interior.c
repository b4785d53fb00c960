/* Draws an area of a floor plan or a battle map in ink. */
#include "plan.h"

#include <mapwright/ink.h>

gboolean
mw_scene_has_floors(const MwScene *scene)
{
    return scene->interior_reach > 0;
}

/* Land is cut off at the map's edge. The line lies outside, so a picture of just the cells lacks
 * it. */
static void
add_frame(const Interior *interior)
{
    const MwScene *scene = interior->scene;
    MwRectF map = mw_rectf(scene_pixels(scene, mw_rectf(scene->extent)));
    double width = ink_width(scene->options.scale, INK_OUTLINE);
    g_autoptr(GArray) path = mw_path_new();

    mw_path_box(
        path,
        (MwRectF){map.x - width / 2, map.y - width / 2, map.width + width, map.height + width}, 0);
    ink_stroke(interior, path, INK_OUTLINE);
}

void
mw_ink_interior_add(const MwScene *scene, const Area *area)
{
    g_auto(Interior) interior = mw_interior_of(scene, area);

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
        add_frame(&interior);
    }
    mw_ink_fittings_add(&interior);
}
