/* The atlas's colours and terrains, from data/art/atlas.json, and its symbols, from symbols.json.
 */
#pragma once

#include "symbols.h"

#define MOST_TERRAINS 32
#define CROPS 5

typedef enum {
    COLOR_PARCHMENT,
    COLOR_INK,
    COLOR_COAST,
    COLOR_BEACH,
    COLOR_SHELF,
    COLOR_SEA,
    COLOR_DEEP,
    COLOR_RIVER,
    COLOR_ROAD,
    COLOR_VERGE,
    COLOR_SHADE,
    COLOR_LIGHT,
    COLOR_STAIN,
    COLOR_SNOW,
    COLOR_LAVA,
    COLOR_HEDGE,
    COLOR_BORDER,
    COLORS,
} AtlasColor;

typedef enum {
    TERRAIN_FLAT,
    TERRAIN_FIELDS,
    TERRAIN_WATER,
    TERRAIN_DEEP_WATER,
    TERRAIN_HILLS,
    TERRAIN_MESAS,
    TERRAIN_PEAKS,
    TERRAIN_SNOWY_PEAKS,
    TERRAIN_VOLCANOES,
} TerrainKind;

typedef struct AtlasTerrain {
    /* The family of its tiles. */
    const char *name;
    TerrainKind kind;
    /* The colours of its ground, and of the lit side of its hills or peaks. */
    MwColor wash, face;
    double height;
    Strewn strewn[MOST_STREWN];
} AtlasTerrain;

typedef struct {
    MwColor colors[COLORS], crops[CROPS];
    /* The first stands for no terrain. */
    AtlasTerrain terrains[MOST_TERRAINS];
    guint terrain_count;
    /* Of Symbol, by name. */
    GHashTable *symbols;
} Legend;

/* Returns the static legend. */
const Legend *mw_atlas_legend(void);

static inline gboolean
terrain_is_water(const AtlasTerrain *terrain)
{
    return terrain->kind == TERRAIN_WATER || terrain->kind == TERRAIN_DEEP_WATER;
}
