/* The stages that give a map its physical geography. */
#pragma once

#include "../land.h"

#include <math.h>

typedef struct {
    Land *land;
    MwRng rng;
    /* Cells across a lake, a range or a wood. */
    float feature;
    /* How many cells of the border are kept under water. */
    int sea_margin;
    /* For each cell. Above 0 is land, and a shore rises by about 1 a cell. */
    float *height;
    /* From 0 on the plains to about 1 on the crest of a range. */
    float *uplift;
    /* From 0 to 1; NULL until the rain has fallen. */
    float *moisture;
    /* The biome that the option `lands` asks for, or BIOMES; NULL without that option. */
    guint8 *asked;
} Terrain;

static inline float
draw_between(MwRng *rng, float low, float high)
{
    return low + (high - low) * (float)(mw_rng_next(rng) >> 40) / (float)(1 << 24);
}

static inline float
draw_sign(MwRng *rng)
{
    return mw_rng_next(rng) >> 63 ? 1.0F : -1.0F;
}

/* fields.c */

/* A point that moves along a curve. */
typedef struct {
    float x, y;
    /* Its heading, of length 1. */
    float dx, dy;
} Walker;

/* Returns a walker with any heading. */
Walker walker_new(MwRng *rng, float x, float y);

/* Turns by the angle whose tangent is `turn`, and then moves on. */
void walker_step(Walker *walker, float turn, float length);

/* Returns new noise from 0 to 1, with as many octaves as are at least `finest` cells across. */
float *field_noise(Terrain *terrain, float coarsest, float finest);

/* Returns the value that `below` of the `count` values are less than. */
float field_quantile(const float *values, gsize count, double below);

/* Raises the cells within `radius` of a point to a cone, where they are lower. */
void field_raise_cone(const Land *land, float *field, const Walker *at, float radius, float peak,
                      float foot);

/* continent.c: adds the outline of a continent to the heights, as `weight` times the distance from
 * its shore. */
void continent_raise(Terrain *terrain, float weight);

/* heights.c */

/* Makes the heights, so that about the asked share of the map lies below 0. */
void heights_raise(Terrain *terrain);

/* Lets the ranges push out capes, and widens them to what the coast pieces can show. */
void heights_add_uplift(Terrain *terrain);

/* Makes each cell water or grass by its height. Returns the share that is water. */
double heights_flood(Terrain *terrain);

/* Likewise, and moves the heights until the asked share of water comes out. */
void heights_settle_sea(Terrain *terrain);

/* Marks the deep water. */
void heights_mark_depths(Terrain *terrain);

/* islands.c */
void islands_scatter(Terrain *terrain);
void inlets_cut(Terrain *terrain);
void lakes_scatter(Terrain *terrain);

/* ranges.c */

/* Makes the uplift. */
void ranges_raise(Terrain *terrain);

/* Marks the mountains and the hills, each as its share of `area` cells. */
void ranges_mark(Terrain *terrain, gsize area);

/* lands.c: moves the heights and the uplift to suit the option `lands`, if that is given. */
void lands_raise(Terrain *terrain);

/* climate.c */

/* Makes the moisture. */
void climate_rain(Terrain *terrain);

/* Turns grass, hills and mountains into the biomes of their climate. */
void climate_cover(Terrain *terrain);

/* drainage.c */

/* In `drain`: a cell from which water goes no farther, or that none reaches. */
#define DRAIN_END 4
#define DRAIN_NONE 5

/* Gives the land its `drain` and `flow`. Water ends in the sea, in a river or off the map, and
 * keeps out of cells that are blank or taken. `moisture` may be NULL. Returns a new array of the
 * cells' indices (guint), each after the one that it drains into. */
GArray *drainage_route(Land *land, const float *ground, const float *moisture);

/* The flow that a cell of middling moisture adds. */
#define USUAL_RAIN 4

/* rivers.c */

/* Lays the `count` largest rivers, and each tributary that drains `basin` cells. */
void rivers_trace(Land *land, const float *ground, const float *moisture, int count, float basin);

/* Makes hills of the mountains that rivers cross. */
void rivers_cut_valleys(Land *land);

/* terrain.c: gives the dry cells of a guided map the heights and biomes of the job's options. */
void terrain_cover(Land *land);
