/* Draws an area of a map that has walls, in ink. */
#include "ink.h"

void
mw_ink_interior_add(const MwScene *scene, const Area *area)
{
    mw_interior_add(scene, area);
}
