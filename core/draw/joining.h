/* Gives walls, doors, roads, rivers, shores and roofs the pieces that meet their neighbours. */
#pragma once

#include "stacks.h"

/* Fits the pieces on and around the filled cells of `changed`. If those were `drawn` with a family,
 * they join every neighbour of their kind; a way is laid on them here, over what they hold.
 *
 * Other pieces change only if they disagree with a changed cell, so two roads that run side by
 * side stay apart. */
void mw_join(const MwStacks *map, const MwGrid *changed, const MwFamily *drawn);
