/* A map laid out in pixels as Tiled lays it out, ready to be drawn a band at a time. */
#pragma once

#include <mapwright/plugin.h>

/* The art of a palette entry. */
typedef struct {
    /* Its source is NULL if there is nothing to draw. */
    MwBlit blit;
    const MwTileset *tileset;
} Sprite;

/* A visible layer, with what its groups add to it. */
typedef struct {
    const MwLayer *layer;
    double offset_x, offset_y;
    MwColor tint;
    MwRect bounds;
} Plane;

typedef struct {
    const MwMap *map;
    double zoom;
    /* The picture's corner, in the map's own pixels, and its size in the picture's. */
    double left, top;
    gint64 width, height;
    /* For each palette entry. */
    Sprite *sprites;
    /* Of Plane, bottom first. */
    GArray *planes;
    /* How many rows of cells a tile can reach beyond its own. */
    int reach;
} Scene;

/* Returns a new scene with its images decoded, or NULL. */
Scene *scene_new(MwJob *job, const MwMap *map, GError **error);
void scene_free(Scene *scene);

/* Draws the rows of the picture from `top` down over `band`. */
void scene_draw(const Scene *scene, MwImage *band, int top);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)
