/* The stages that draw a town in ink. */
#pragma once

#include "../../town/buildings.h"
#include "land.h"

/* Draws the town's path in black and empties it, with a line so many times as wide as a fine one.
 */
static inline void
town_ink(const Town *town, MwColor fill, double weight)
{
    if (town->path->len)
        ink_draw(town->canvas, town->path, fill, weight * town->hair);
}

#define NO_FILL ((MwColor){0})

/* roofs.c: for houses, and for the buildings that are to stand out from them. */
extern const RoofStyle mw_ink_roofs, mw_ink_landmark_roofs;

/* plots.c */
void mw_ink_plots_add(const Town *town);
