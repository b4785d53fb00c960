/* What the stages share that paint terrain. */
#pragma once

#include "field.h"
#include "paints.h"

/* Shadows fall this way, and have this colour. */
#define SUNLIGHT ((MwPointF){0.6, 0.8})
#define SHADE ((MwColor){24, 26, 48, 255})
/* Rock is measured on a coarse lattice, whose steps become its facets. */
#define ROCK_DENSITY 2

typedef enum {
    TERRAIN_NONE,
    TERRAIN_GROUND,
    TERRAIN_SHALLOWS,
    TERRAIN_BOG,
    TERRAIN_WATER,
    TERRAIN_DEEP_WATER,
    TERRAIN_LAVA,
    TERRAIN_CHASM,
    TERRAIN_CLIFF,
    TERRAIN_SLOPE,
    TERRAIN_CRAG,
    TERRAIN_FALL,
} TerrainKind;

#define KIND(name) (1U << TERRAIN_##name)
#define WATERS (KIND(SHALLOWS) | KIND(BOG) | KIND(WATER) | KIND(DEEP_WATER))

/* A cell that has no terrain of its own, or no ground, takes a neighbour's. */
typedef struct {
    MwCell ground_tile;
    guint8 kind;
    /* Its ground's place in mw_ground_paints(), plus one; or 0. */
    guint8 ground;
    /* For a cliff or a slope, the MwDirection of its low side. */
    guint8 downhill;
    /* A wall, a floor or a pavement, whose edge is straight. */
    guint8 built;
} TerrainCell;

typedef struct {
    const Interior *interior;
    /* Unlike the interior's, this runs on far beyond the map's edge. */
    MwRect window;
    TerrainCell *cells;
    /* The kinds and the grounds that may show in the area, as bits. */
    guint kinds, grounds;
    /* From about -1 to 1. They lie on the lattice that all coats are painted on. */
    Field *noises[NOISES];
} Terrain;

static inline const TerrainCell *
terrain_cell(const Terrain *terrain, MwPoint at)
{
    static const TerrainCell nothing;
    MwRect window = terrain->window;

    return mw_rect_contains(window, at)
               ? &terrain->cells[(gsize)(at.y - window.y) * window.width + (at.x - window.x)]
               : &nothing;
}

/* `ground` is a cell's, and not 0. */
static inline const Paint *
ground_paint(guint ground)
{
    return &g_array_index(mw_ground_paints(), Paint, ground - 1);
}

/* terrain.c: the first surveys an area and makes its noises, and the second frees those. */
void mw_terrain_init(Terrain *terrain, const Interior *interior);
void mw_terrain_clear(Terrain *terrain);

/* water.c: returns a new field of the distance into all water. */
Field *mw_shore_measure(const Terrain *terrain);

/* terrain-survey.c: sets `window`, `cells`, `kinds` and `grounds`. */
void mw_terrain_survey(Terrain *terrain);

/* coats.c */

/* Returns a new field, on the noises' lattice, of the distance into a shape. */
Field *mw_terrain_shape(const Terrain *terrain, Shape shape);

/* Some values of TerrainKind. */
typedef struct {
    const Terrain *terrain;
    guint bits;
} Kinds;

/* Returns the shape of the cells of some kinds. It borrows `kinds`. */
Shape mw_shape_of_kinds(const Kinds *kinds, double wander, double range);

/* Lays a paint's coats by the distance into a `shape`, or without one by their noises. They stay
 * inside `within`, if that is given. */
void mw_coats_add(const Terrain *terrain, const Paint *paint, const Field *shape,
                  const Field *within);

/* A line along a contour, which is drawn where the noise is above `least`. */
typedef struct {
    double level, width, least;
} Dashes;

void mw_contour_dashes_add(const Terrain *terrain, const Field *field, Dashes dashes,
                           MwColor color);

/* marks.c */

/* Strews a paint's marks where a field is above 0. Streaks follow the contours of `flow`, if that
 * is given. */
void mw_marks_add(const Terrain *terrain, const Paint *paint, const Field *where,
                  const Field *flow);

/* Adds a sliver that is pointed at both ends, and bent to the left by `bend`. */
void mw_marks_streak(const Interior *interior, GArray *path, MwPointF middle, MwPointF half,
                     double bend, double width);

/* rock-face.c */

/* A line down a face of rock. The face lies between each and the next. */
typedef struct {
    MwPointF top, foot;
    MwPoint seed;
} Rib;

typedef struct RockFace RockFace;

/* Returns a new face, whose colours lie between these two. Its foot is darker by `gloom`, from 0 to
 * 1. */
RockFace *mw_rock_face_new(const Interior *interior, MwColor dark, MwColor light, int tiers,
                           double gloom);
void mw_rock_face_join(RockFace *face, Rib one, Rib next);

/* Draws the face and frees it. */
void mw_rock_face_finish(RockFace *face);

/* The stages, from the bottom. */

void mw_grounds_add(const Terrain *terrain);
void mw_water_add(const Terrain *terrain);
void mw_lava_add(const Terrain *terrain);
void mw_chasms_add(const Terrain *terrain);
void mw_cliffs_add(const Terrain *terrain);
void mw_crags_add(const Terrain *terrain);
void mw_building_shadows_add(const Interior *interior);
