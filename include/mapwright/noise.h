/* The one noise. It only adds, multiplies and divides, so every machine gets the same values. */
#pragma once

#include <mapwright/rng.h>

G_BEGIN_DECLS

/* Returns a new field of smooth value noise, row after row, stretched to run from 0 to 1. It has
 * about one feature to `feature` cells, and each further octave adds detail of half the size. */
float *mw_noise_new(MwRng *rng, int width, int height, float feature, int octaves);

/* Stretches `count` values to run from 0 to 1; if they are all alike, they become a half. */
void mw_noise_stretch(float *field, gsize count);

G_END_DECLS
