/* A plan's rooms are laid out as a wing, which is then moved into the free space of an old map. */
#pragma once

#include "plan.h"

/* What a cell of the old map is to a wing. */
typedef enum {
    OLD_VOID,
    OLD_WALL,
    /* Nothing new may touch the rest but walls. */
    OLD_DOOR,
    OLD_FLOOR,
    OLD_OTHER,
    /* Void before the map's own way in. */
    OLD_PORCH,
} OldCell;

/* The sorts of place where a wing can be joined, the best first. */
typedef enum {
    JOINT_DOOR,
    JOINT_WALL,
    /* Ground that lies open to the void, as outdoors. */
    JOINT_EDGE,
    JOINT_KINDS,
} JointKind;

typedef struct {
    MwPoint at;
    /* Away from the old floor. */
    MwDirection side;
    JointKind kind;
    gint64 cost;
} Joint;

typedef struct {
    MwJob *job;
    MwMap *map;
    /* Of OldCell. */
    MwGrid *old;
    /* The old map's room features: those that it recorded, or else those found from its tiles. */
    GPtrArray *rooms;
    /* Whether rooms, and the corridor to them, may be cut into old walls. */
    gboolean rooms_dig, corridor_digs;
    /* Of Joint, the best first. */
    GArray *joints;
    /* A wing for each side that one is joined on; NULL until it is needed. */
    Plan *wings[4];

    /* What was chosen: the joint, its wing, and where the wing's cells go. */
    Joint joint;
    Plan *wing;
    MwPoint offset;
    /* Of MwPoint, from the joint to the wing's door. */
    GArray *corridor;
} Extension;

static inline OldCell
old_at(const Extension *extension, MwPoint at)
{
    if (MAX(ABS(at.x), ABS(at.y)) > MW_MAX_COORDINATE)
        return OLD_OTHER;
    return mw_grid_get(extension->old, at.x, at.y);
}

/* old-rooms.c */

/* Returns the topmost tile that counts there, or NULL. With `erase`, none is left. */
const MwTile *map_take_tile(const MwMap *map, MwPoint at, gboolean erase);
/* Returns the old room with that id, number or name; or NULL. */
JsonObject *extension_find_room(const Extension *extension, const char *word, GError **error);
/* Returns the steps from a cell to the nearest of a room's MwRect. */
gint64 room_distance(const GArray *rects, MwPoint at);
/* Returns whether the old room nearest to the joint is lit. */
gboolean extension_is_lit(const Extension *extension);
/* Records the rooms that were found from tiles: a map with some recorded rooms has no others.
 * Raises `*number` to the highest room number. */
gboolean extension_keep_rooms(const Extension *extension, int *number, GError **error);

/* joints.c: surveys the old map, and lists the joints that the options allow. */
gboolean extension_find_joints(Extension *extension, GError **error);

/* wing.c: chooses the first joint that a wing and its corridor fit at. */
gboolean extension_place_wing(Extension *extension, GError **error);
