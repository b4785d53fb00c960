/* Image layers in a scene. In one of mw_job_lay_pictures() such a layer has its image and cells. In
 * the daemon's it has only the cells, and is drawn like any tiles. */
#pragma once

#include "scene.h"

typedef enum {
    PICTURE_UNDER_TILES,
    PICTURE_AMONG_TILES,
    PICTURE_OVER_TILES,
} PictureHeight;

gboolean mw_scene_has_picture(const MwScene *scene);

/* Draws the layers with an image that lie under all tiles, or over them. */
void mw_pictures_add(const MwScene *scene, const Area *area, PictureHeight height);

/* Draws a layer with an image in its turn, if it is neither. */
void mw_picture_layer_add(const MwScene *scene, const TileLayer *layer, const Area *area);

/* fog-walls.c. `runs` has the MwRect of the shaded cells within two of the area. On a picture, it
 * keeps only those from which the shade fades out, and the rest is returned as a new path.
 * Otherwise the path is empty. */
GArray *mw_fog_follow_walls(const MwScene *scene, const Area *area, GArray *runs);
