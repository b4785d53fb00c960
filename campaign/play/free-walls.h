/* A node's walls, doors and windows that are lines and take no cell, as on a picture. */
#pragma once

#include "campaign/model/node.h"

/* Returns the one that lies across the step between two neighbouring cells, or NULL. A door comes
 * before a wall that it is drawn over. It lasts until the next call after a feature has changed. */
JsonObject *mw_free_wall_between(MwNode *node, MwPoint from, MwPoint to);

/* Drops those of `cells`, an array of MwPoint, whose middle they hide from the middle of `eye`. */
void mw_free_walls_hide(MwNode *node, MwPoint eye, GArray *cells);

typedef struct {
    JsonObject *feature;
    /* The cells on either side of its middle. */
    MwPoint sides[2];
} MwFreeDoor;

/* Returns an array of the MwFreeDoor among them, which lasts as long; NULL if there are no lines.
 */
const GArray *mw_free_doors(MwNode *node);
