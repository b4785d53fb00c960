/* The stages that draw the terrain of a battle map in ink, from the bottom. Ground that is walked
 * is white, what slows is pale, and what cannot be walked is grey or hatched. */
#pragma once

#include "../../outdoor/terrain.h"
#include "land.h"

/* grounds.c */

/* Draws a surface's symbols, cracks and furrows where a field is above 0. */
void mw_ink_marks_add(const Terrain *terrain, const char *name, const Field *where);

void mw_ink_grounds_add(const Terrain *terrain);
void mw_ink_waters_add(const Terrain *terrain);
void mw_ink_lava_add(const Terrain *terrain);

/* cliffs.c */

void mw_ink_cliffs_add(const Terrain *terrain);
void mw_ink_chasms_add(const Terrain *terrain);
void mw_ink_crags_add(const Terrain *terrain);
