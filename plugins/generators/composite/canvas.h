/* A map that is being drawn with a kit's tiles. */
#pragma once

#include "kit.h"

typedef struct {
    const Kit *kit;
    MwMap *map;
    /* The map's cell for each of the kit's; 0 until it is first used. */
    MwCell *cells;
    /* The layers' names so far. The engine finds layers by name. */
    GHashTable *names;
} Canvas;

/* Gives `map`, which has its name, a size and the kit's tilesets. */
void canvas_init(Canvas *canvas, const Kit *kit, MwMap *map, MwRect area);
void canvas_clear(Canvas *canvas);

/* Returns a new layer with a name like no other: one that belongs to no map, or one on top. */
MwLayer *canvas_new_layer(Canvas *canvas, const char *name);
MwLayer *canvas_add_layer(Canvas *canvas, const char *name);

/* Adds a layer like `source`, with its cells moved by `shift`; and all `tile`, unless that is 0. */
MwLayer *canvas_copy_layer(Canvas *canvas, const char *name, const MwLayer *source, MwPoint shift,
                           MwCell tile);

/* Takes a cell of the kit; does nothing for 0. */
void canvas_put(Canvas *canvas, MwLayer *layer, MwPoint at, MwCell cell);

/* Adds a ring's tiles to the terrain set `name`, unless that is NULL. */
void canvas_add_terrain(Canvas *canvas, const char *name, const Ring *ring);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Canvas, canvas_clear)
