/* How terrain is painted, as data/art/terrain.json says. docs/art.md describes that file. */
#pragma once

#include "outdoor.h"

#define MOST_GROUNDS 31
#define STONES 4

typedef enum {
    NOISE_GRAIN,
    NOISE_BLOTCH,
    NOISE_BROAD,
    NOISE_WAVES,
    NOISES,
} Noise;

/* A colour that is laid `steps` times, where a field is above levels that run `from` one `to`
 * another. The field is the distance into a shape, or for a ground's patches `noise`. */
typedef struct {
    MwColor color;
    double from, to;
    int steps;
    /* How much of the grain, and of the blotches, is added to the field. */
    double rough, uneven;
    Noise noise;
    /* It lies below the levels instead. */
    gboolean below;
} Coat;

typedef enum {
    MARK_TUFT,
    MARK_DAB,
    MARK_LEAF,
    MARK_PEBBLE,
    MARK_STREAK,
    MARK_CRACK,
    MARK_PLATE,
    MARK_FURROW,
} MarkShape;

/* Small things that are strewn over a surface. */
typedef struct {
    MarkShape shape;
    MwColor color;
    /* How many there are to a cell; for cracks and plates, the share that is drawn. */
    double count;
    double size;
    /* For its random choices. */
    guint question;
} Mark;

typedef struct {
    const char *name;
    /* With an alpha of 0, the ground's own tiles are laid instead. */
    MwColor color;
    /* How wide its edge fades, how ragged that is, and how far it strays from the cells. */
    double soft, rough, wander;
    /* The surface that lines the water beside it, or NULL. */
    const char *bank;
    gboolean rutted;
    /* Of Coat, and of Mark. */
    GArray *coats, *marks;
} Paint;

/* The colours of bare rock. */
typedef struct {
    MwColor dark, light, top, cover;
} Stone;

/* Returns the paint that an entry describes. It borrows both, and its arrays are new. */
Paint mw_paint_read(const char *name, JsonObject *entry);

/* Returns the static array of the grounds' paints. Each lies over those before it. */
const GArray *mw_ground_paints(void);

/* Returns the static paint of a surface that is no ground, such as "lava". */
const Paint *mw_surface_paint(const char *name);

/* Returns the number of the stone that lies under a ground; or -1 for other terrain. */
int mw_stone_of(const MwCatalogTile *terrain);

/* Returns the static colours of the stone with a number from mw_stone_of(). */
const Stone *mw_stone_colors(int stone);
