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

/* roofs.c */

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
