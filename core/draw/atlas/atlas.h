/* Draws a world or a region as a page of an atlas. docs/art.md describes the look. */
#pragma once

#include "../scene.h"

/* How far from an area a cell may be that has a say in it, but for the course of a river. */
#define ATLAS_REACH 16

/* Returns what is known of a scene's tiles and rivers as a whole. */
Atlas *mw_atlas_new(const MwScene *scene);
void mw_atlas_free(Atlas *atlas);

/* Returns how many cells away a changed tile may show. */
int mw_atlas_reach(const Atlas *atlas);

/* Draws all the layers that lie under the fog. */
void mw_atlas_add(const MwScene *scene, const Area *area);

/* Draws a territory's borders on land. */
void mw_atlas_realm_add(const MwScene *scene, const Group *group, const Area *area);

/* Adds the dot that marks a point of interest to a path. */
void mw_atlas_point_add(const MwScene *scene, MwRect cells, GArray *path);

/* Returns the cells that the symbol of a cell's marker covers; without one, that cell. */
MwRectF mw_atlas_marker_box(const MwScene *scene, MwPoint at);
