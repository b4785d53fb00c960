/* What a game engine needs of a map: tiles that collide, collision shapes, and typed objects. It is
 * all made anew on writing and taken out on reading. docs/engines.md describes it for people. */
#pragma once

#include "art-view.h"
#include "feature-layers.h"

#include <mapwright/projection.h>
#include <mapwright/walking.h>

/* The most cells that a map may span to get it, and the most objects on either layer. */
#define ENGINE_MAX_CELLS (1 << 22)
#define ENGINE_MAX_OBJECTS 40000

/* The class and the name of the object where a game begins. */
#define ENGINE_SPAWN "spawn"

/* engine-shapes.c */

/* The objects of one layer, as they are made. */
typedef struct {
    const MwWalkMap *walk;
    Projection plane;
    MwProjection grid;
    JsonArray *objects;
    gint64 next_id;
} EngineLayer;

static inline gboolean
engine_layer_is_full(const EngineLayer *layer)
{
    return json_array_get_length(layer->objects) > ENGINE_MAX_OBJECTS;
}

/* What the objects for one thing share. `owner`, which may be NULL, has their `properties`. */
typedef struct {
    const char *type, *name;
    JsonObject *owner;
} EngineThing;

/* Adds rectangles that cover the filled cells; where cells are staggered, each one's outline. */
void engine_add_cells(EngineLayer *layer, EngineThing thing, const MwGrid *cells);

/* Adds a point in the middle of a cell. */
void engine_add_point(EngineLayer *layer, EngineThing thing, MwPoint cell);

/* Adds a polyline through points that are given in cells. */
void engine_add_line(EngineLayer *layer, EngineThing thing, const MwVertex *points, guint count);

/* Returns the cell that a point of an object layer lies in. */
MwPoint engine_cell_at(const MwMap *map, JsonObject *header, MwVertex pixels);

/* Returns what an object adds to the sum that tells whether a made layer has been edited. `entry`
 * has its properties. */
guint32 engine_checksum(JsonObject *entry, MwVertex at, MwVertex size);

/* engine-spawn.c */

/* Returns whether a cell can be walked on and has a door. */
gboolean engine_is_door(const MwWalkMap *walk, MwPoint at);

/* Finds open ground near the map's way in. Returns FALSE if it has no open cell. */
gboolean engine_find_spawn(const MwWalkMap *walk, MwPoint *spawn);

/* engine-links.c */

/* Adds the map's links, and the points where one arrives from their targets. */
void engine_add_links(EngineLayer *layer, MwJob *job);

/* engine-collisions.c */

void engine_add_collisions(EngineLayer *layer);

/* engine-twins.c */

/* An engine collides with the tiles of every layer, but here the top one decides. So a tile that
 * does not decide its cell, as the water under a bridge, gives way to a twin from another tileset
 * of the same sheet, with the other value of `collides`. */
void engine_add_twins(ArtView *view, const MwWalkMap *walk);

/* engine-layers.c */

/* Returns whether the map is to have what engines need. */
gboolean engine_is_wanted(MwJob *job, const MwMap *map);

/* Adds the layers Collisions and Objects on top of those in `header`. */
void engine_write_layers(const Writer *writer, const MwWalkMap *walk, JsonObject *header);

/* engine-remove.c */

/* Takes all that was made on writing out of a map that has been read. Returns the first id that its
 * objects had, or 0. */
gint64 engine_remove(MwJob *job, MwMap *map, JsonObject *header);
