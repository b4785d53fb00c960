/* The paints and colours of towns, as data/art/town.json has them. docs/art.md describes it. */
#pragma once

#include "../outdoor/paints.h"

typedef struct {
    MwColor dark, color, light;
} Tones;

typedef struct {
    Paint paint;
    /* The families of the tiles that it paints. */
    JsonArray *tiles;
    /* The names of the tones of its leaves, and of the shape of its trees. */
    const char *leaves, *tree;
    /* Those of the stone that is built with on it, and of the roofs of its wall towers. */
    const char *stone, *spires;
    /* How many trees stand on a cell. */
    double trees;
    /* It may be the land that lies under a whole town; and then it covers roofs and fields. */
    gboolean open, snowy;
} Land;

/* Returns the static array of Land. Each lies over those before it. */
const GArray *mw_town_lands(void);

/* Returns the place there of the land that paints a tile, or -1. */
int mw_town_land_of(const MwCatalogTile *tile);

/* Returns the static paint of a surface, such as "street". */
const Paint *mw_town_surface(const char *name);

/* Returns the tones of a roof's material, a crop or any other thing. */
Tones mw_town_tones(const char *name);

/* Returns the static entry that says how a kind of building looks, or NULL. */
JsonObject *mw_town_kind(const char *name);

static inline const Land *
town_land(guint index)
{
    return &g_array_index(mw_town_lands(), Land, index);
}

/* Returns a colour from the dark tone, at -1, to the light one, at 1. */
static inline MwColor
tone_at(Tones tones, double level)
{
    return mw_color_between(tones.color, level < 0 ? tones.dark : tones.light, MIN(1, fabs(level)));
}

static inline Tones
tones_between(Tones a, Tones b, double share)
{
    return (Tones){mw_color_between(a.dark, b.dark, share),
                   mw_color_between(a.color, b.color, share),
                   mw_color_between(a.light, b.light, share)};
}
