/* Collects the rooms, doors and finds that a generator makes on one floor, and adds them to its map
 * as features, in the order in which a party meets them. */
#pragma once

#include <mapwright/map.h>

G_BEGIN_DECLS

typedef struct MwRecorder MwRecorder;

/* The fields of a room. The strings may be NULL, and must outlast the recorder. */
typedef struct {
    const char *type, *name, *text, *note;
    gboolean lit;
    gconstpointer reserved[4];
} MwRoomFields;

/* Returns a new `floor` for the ids of a map that is reached by that way, at that level and with
 * that seed, which no other floor of its place has. NULL is that of the floor with the way in. */
char *mw_floor_name(MwWay way, int level, guint64 seed);

/* Returns a new recorder for what lies in `area`. `floor` is as for mw_map_add_feature(). */
MwRecorder *mw_recorder_new(MwMap *map, MwRect area, const char *floor);
void mw_recorder_free(MwRecorder *recorder);

/* Adds a room with no floor yet, and returns its handle, which is never 0. One that gets no floor
 * is left out. */
guint mw_recorder_add_room(MwRecorder *recorder, const MwRoomFields *fields);

/* Gives a cell to a room, unless another has it. */
void mw_recorder_add_floor(MwRecorder *recorder, guint room, MwPoint at);

void mw_recorder_add_door(MwRecorder *recorder, MwPoint at, gboolean open);

/* Adds a key, treasure, trap, creature or light. `name` may be NULL, and must outlast the recorder.
 */
void mw_recorder_add_find(MwRecorder *recorder, MwFeatureKind kind, MwPoint at, const char *name);

/* Has the feature of what was last added stored in `*feature`, when and if it is made. */
void mw_recorder_keep(MwRecorder *recorder, JsonObject **feature);

/* Has what was last added recorded even if the map is too large for a feature each. */
void mw_recorder_insist(MwRecorder *recorder);

/* Returns whether a party can cross a cell of the recorder's area. */
typedef gboolean (*MwCrossableFunc)(MwPoint at, gpointer user);

/* Adds the features, nearest on foot from `entrance` first. Rooms are numbered on from `*number`,
 * which is left at the last one's. A map too large for a feature each keeps the nearest; returns
 * how many were left out. */
guint mw_recorder_finish(MwRecorder *recorder, MwPoint entrance, MwCrossableFunc is_crossable,
                         gpointer user, int *number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwRecorder, mw_recorder_free)

G_END_DECLS
