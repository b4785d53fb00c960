/* Areas that grow from labelled cells. */
#pragma once

#include "land.h"

/* Gives each cell whose label is 0 that of the nearest cell that has one, by steps over the cells
 * that `open` marks; if that is NULL, over all. */
void labels_spread(const Land *land, guint *labels, const guint8 *open);
