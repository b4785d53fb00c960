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

inline guint64
mw_rng_next(MwRng *rng)
{
    guint64 z = rng->state += G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);

    z = (z ^ (z >> 30)) * G_GUINT64_CONSTANT(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * G_GUINT64_CONSTANT(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

/* Returns a number from `min` to `max`, both included. */
inline int
mw_rng_range(MwRng *rng, int min, int max)
{
    guint64 span = (guint64)((gint64)max - min) + 1;

    /* The bias of the remainder is under one part in four billion. */
    return (int)(min + (gint64)(mw_rng_next(rng) % span));
}

/* Returns TRUE `times` in `out_of`. */
inline gboolean
mw_rng_chance(MwRng *rng, int times, int out_of)
{
    return mw_rng_range(rng, 1, out_of) <= times;
}

/* Shuffles the elements of `array`. */
void mw_rng_shuffle(MwRng *rng, GArray *array);

/* Returns which of `count` look-alike tiles a cell gets, counting from 0. */
guint mw_variant_at(int x, int y, guint count);

G_END_DECLS
