/* What a printed map has besides its names: a frame, a title, a compass rose, a scale bar and a
 * key.
 */
#pragma once

#include "labels.h"

#define NO_COLOR ((MwColor){0})

/* corners.c */

/* Returns the length that furniture is measured in. */
double mw_furniture_unit(const Sheet *sheet);

typedef struct {
    double width, height;
    /* The corner that it goes to if nothing speaks against that, as shares of the sides. */
    MwPointF home;
    /* It may stand away from the frame. */
    gboolean floats;
    /* It gives up where its position and what it hides cost more than this; mountains are about 1.
     */
    double most_cost;
} Wanted;

/* Finds the spot that hides least and keeps names off it. Returns FALSE if there is none. */
gboolean mw_furniture_claim(Sheet *sheet, const GArray *names, Wanted wanted, MwRectF *box);

/* plate.c */

/* Draws the frame, and narrows the sheet's inside. */
void mw_frame_add(Sheet *sheet);

/* Draws a panel of paper with a double rule and notched corners. */
void mw_plate_add(Sheet *sheet, MwRectF box, double unit);

/* Draws a rule that tapers from a diamond in its middle. */
void mw_flourish_add(Sheet *sheet, MwPointF middle, double width, double unit);

/* Each is in the file of its name. `names` are of Name. */
void mw_cartouche_add(Sheet *sheet, const GArray *names);
void mw_compass_add(Sheet *sheet, const GArray *names);
void mw_scale_bar_add(Sheet *sheet, const GArray *names);

/* key.c */

/* Draws the badges of the numbered names, and makes those their symbols. A name whose badge finds
 * no room loses its number. */
void mw_badges_add(Sheet *sheet, GArray *names);

/* Lists the numbered names. Returns FALSE if there is no room for that. */
gboolean mw_legend_add(Sheet *sheet, const GArray *names);
