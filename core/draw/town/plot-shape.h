/* The shape of a field or a garden: a polygon with straight sides, whose rows follow one of those.
 */
#pragma once

#include "sketch.h"

typedef struct {
    const Town *town;
    /* Of loops of Stretch. */
    GPtrArray *loops;
    /* In its middle, with `x` along its rows; and how far from that its corners may be. */
    Frame frame;
    double reach;
    MwPoint seed;
} Plot;

typedef struct {
    Frame frame;
    MwPoint seed;
} Spot;

/* Returns a patch's plot, whose `loops` are new. If `turned`, its rows run roughly north. */
Plot mw_plot_shape(const Town *town, const Patch *patch, gboolean turned);

/* Adds lines along the rows, from `offset` to the side of the middle one. */
void mw_plot_sketch_rows(const Plot *plot, double spacing, double offset);

/* Returns a new array of Spot: the points of a lattice that have `room` round them, on a `share` of
 * the bare cells near the area. */
GArray *mw_plot_spots(const Plot *plot, MwPointF spacing, double room, double share);

static inline Spot
spot_at(const GArray *spots, guint index)
{
    return g_array_index(spots, Spot, index);
}

/* plots.c */

/* How each kind of plot is drawn. */
typedef struct {
    void (*field)(const Plot *plot, Role crop);
    void (*garden)(const Plot *plot);
    void (*orchard)(const Plot *plot);
    void (*pasture)(const Plot *plot);
    void (*graves)(const Plot *plot);
} PlotStyle;

void mw_town_plots_draw(const Town *town, const PlotStyle *style);
void mw_plot_sketch_outline(const Plot *plot);

/* Adds to the town's `trees`. */
void mw_fruit_tree_plant(const Town *town, Spot spot, double radius);
