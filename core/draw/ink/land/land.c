/* Battle maps, towns and atlases in ink. */
#include "../../atlas/atlas.h"
#include "../../outdoor/outdoor.h"
#include "../ink.h"

void
mw_ink_terrain_add(const Interior *interior)
{
    mw_terrain_add(interior);
}

void
mw_ink_decks_add(const Interior *interior)
{
    mw_decks_add(interior);
}

void
mw_ink_canopy_add(const Interior *interior)
{
    mw_rigging_add(interior);
    mw_crowns_add(interior);
}

void
mw_ink_town_add(const MwScene *scene, const Area *area)
{
    mw_town_add(scene, area);
}

void
mw_ink_atlas_add(const MwScene *scene, const Area *area)
{
    mw_atlas_add(scene, area);
}
