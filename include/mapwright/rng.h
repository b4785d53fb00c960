/* The project's own random numbers (SplitMix64), so that a seed outlives library upgrades. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Seeds fit a JavaScript number. */
#define MW_MAX_SEED G_GINT64_CONSTANT(9007199254740991)

typedef struct {
    guint64 state;
} MwRng;

/* Returns the stream of `seed` with the given name. Draws from one never move another. */
MwRng mw_rng(guint64 seed, const char *stream);

guint64 mw_rng_next(MwRng *rng);

/* Returns a number from `min` to `max`, both included. */
int mw_rng_range(MwRng *rng, int min, int max);

/* Returns TRUE `times` in `out_of`. */
gboolean mw_rng_chance(MwRng *rng, int times, int out_of);

/* Shuffles the elements of `array`. */
void mw_rng_shuffle(MwRng *rng, GArray *array);

/* Returns which of `count` look-alike tiles a cell gets, counting from 0. */
guint mw_variant_at(int x, int y, guint count);

G_END_DECLS
