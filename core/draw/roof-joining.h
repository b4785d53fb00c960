/* Picks the pieces of roofs. Buildings may touch, so a piece joins only its own building's. */
#pragma once

#include "stacks.h"

/* Returns the static family of a roof's piece, or NULL for any other tile. See mw_family_of(). */
const MwFamily *mw_roof_family(const MwStackTile *tile, guint *arms);

/* Fits the roof and the door of a cell that is `changed`, or is beside one. If those were `drawn`
 * with a roof they become one building, together with any of that material that they overlap; a
 * single cell joins all that it touches. `stack` and `scratch` are arrays to work in. */
void mw_roof_fit(const MwStacks *map, const MwGrid *changed, const MwFamily *drawn, MwPoint at,
                 GArray *stack, GArray *scratch);
