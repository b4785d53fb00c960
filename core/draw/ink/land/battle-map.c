/* The stages of an outdoor battle map in ink. */
#include "terrain.h"

void
mw_ink_terrain_add(const Interior *interior)
{
    Terrain terrain;

    if (interior->scene->has_windows)
        mw_ink_yards_add(interior);
    if (!interior->scene->has_terrain)
        return;
    mw_terrain_init(&terrain, interior);
    mw_ink_grounds_add(&terrain);
    if (terrain.kinds & WATERS)
        mw_ink_waters_add(&terrain);
    if (terrain.kinds & KIND(LAVA))
        mw_ink_lava_add(&terrain);
    if (terrain.kinds & (KIND(CLIFF) | KIND(SLOPE) | KIND(FALL)))
        mw_ink_cliffs_add(&terrain);
    if (terrain.kinds & KIND(CHASM))
        mw_ink_chasms_add(&terrain);
    if (terrain.kinds & KIND(CRAG))
        mw_ink_crags_add(&terrain);
    mw_terrain_clear(&terrain);
}

/* Trees lie under the grid, so that cells can be counted in a wood. */
void
mw_ink_decks_add(const Interior *interior)
{
    LineWork work;

    mw_decks_add(mw_line_work_begin(&work, interior));
    mw_line_work_end(&work);
    mw_ink_trees_add(interior);
}

void
mw_ink_canopy_add(const Interior *interior)
{
    LineWork work;

    mw_rigging_add(mw_line_work_begin(&work, interior));
    mw_line_work_end(&work);
}
