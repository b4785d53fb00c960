/* The noise of noise.h without an edge, for maps that must agree with their neighbours. */
#pragma once

#include <mapwright/grid.h>

G_BEGIN_DECLS

/* Returns a new window on an endless field, so that two windows with one seed agree where they
 * overlap or meet. It is not stretched: it lies between 0 and 1, mostly near a half. The window's x
 * and y may not be negative. */
float *mw_noise_new_window(guint64 seed, MwRect window, float feature, int octaves);

G_END_DECLS
