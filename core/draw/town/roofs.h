/* Roofs and towers from above, for buildings and for walls. */
#pragma once

#include "sketch.h"

typedef enum {
    MATERIAL_THATCH,
    MATERIAL_TILE,
    MATERIAL_SLATE,
    MATERIAL_SHINGLE,
    MATERIAL_FLAT,
    MATERIALS,
} Material;

typedef struct {
    Material material;
    Tones tones;
    MwPoint seed;
} Roofing;

/* A roof with one ridge, which runs along `x` through the origin. */
typedef struct {
    Frame frame;
    double half_length, half_width;
    /* How far short of each end the ridge stops: 0 at a gable, more at a hip, and less where it
     * runs on into another roof. */
    double hips[2];
} Wing;

/* A trapezium. Both of its level edges run the same way. */
typedef struct {
    MwPointF eave[2], top[2];
} Slope;

static inline MwPointF
slope_point(const Slope *slope, int end, double up)
{
    return point_between(slope->eave[end], slope->top[end], up);
}

/* How a style draws a whole wing, and the slopes of a lean-to or a spire. */
struct RoofStyle {
    void (*wing)(const Town *town, const Wing *wing, const Roofing *roofing);
    void (*slopes)(const Town *town, const Slope *slopes, guint count, const Roofing *roofing);
};

/* roofs.c */

extern const RoofStyle mw_painted_roofs;

/* Returns a frame on the first end of the eave, with `x` along it and `y` up the slope; and gives
 * the way from eave to top. */
Frame mw_slope_frame(const Slope *slope, double *run);

/* Returns how a slope is lit, from -1 to 1. */
double mw_slope_light(const Slope *slope);

/* Returns how many slopes a wing has: two long ones, and then its hips. */
guint mw_wing_slopes(const Wing *wing, double inset, Slope slopes[4]);

/* These add to the path: the eaves and gables, which are open where the wing runs into another; and
 * the valleys there, or the hips. */
void mw_wing_sketch_edge(const Town *town, const Wing *wing, const Slope *slopes);
void mw_wing_sketch_creases(const Town *town, const Wing *wing, const Slope *slopes,
                            gboolean valleys);

void mw_wing_add(const Town *town, const Wing *wing, const Roofing *roofing);

/* Adds to the path the shadow of a wing whose eaves are that high. */
void mw_wing_shadow(const Town *town, const Wing *wing, double height);

/* Draws a roof of one slope, which falls towards the frame's `y`. */
void mw_lean_to_add(const Town *town, Frame frame, double half_x, double half_y,
                    const Roofing *roofing);

/* Draws a pointed roof with so many sides, of which the first faces along `x`. */
void mw_spire_add(const Town *town, Frame frame, double radius, guint sides,
                  const Roofing *roofing);

/* towers.c */

void mw_dome_add(const Town *town, MwPointF middle, double radius, Tones tones);

/* Adds to the path the gaps between the merlons along a line. */
void mw_crenels_sketch(const Town *town, MwPointF from, MwPointF to, double half_depth);

/* Each draws a tower with battlements. A round one has a pointed roof inside, unless that is NULL.
 */
void mw_round_tower_add(const Town *town, MwPointF middle, double radius, const Roofing *roofing);
void mw_square_tower_add(const Town *town, Frame frame, double half_x, double half_y);

void mw_banner_add(const Town *town, MwPointF foot, Tones tones);

/* walls.c */

/* Returns a new array of the straight runs of the town's walls that may show. */
GArray *mw_town_wall_runs(const Town *town);

/* Returns a frame on the wall at a gate or any other of its cells, with `x` along the runs that
 * pass there. */
Frame mw_town_gate_frame(const Town *town, const GArray *runs, MwPoint at);
