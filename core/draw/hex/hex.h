/* Draws a hex map of built-in land as a hex-crawl map. docs/hex-maps.md describes the look. */
#pragma once

#include "../scene.h"

#include <mapwright/hex-art.h>

/* How many squares away a changed tile may show. */
#define HEX_REACH (MW_HEX_WAYS_REACH + 4)

/* Draws all the layers that lie under the fog, with the hexes' lines and numbers. */
void mw_hex_add(const MwScene *scene, const Area *area);

/* Draws the borders between territories. */
void mw_hex_borders_add(const MwScene *scene, const Area *area);

/* Draws the paper that the hexes lie on, with a frame, a title and a legend in its margin. */
void mw_hex_key_add(const MwScene *scene, const Area *area);

/* Returns the pixels of the symbol of a cell's place, or an empty box if it has none. */
MwRectF mw_hex_place_box(const MwScene *scene, MwPoint at);
